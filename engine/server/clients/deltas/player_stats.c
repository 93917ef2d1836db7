#include "engine/server/clients/deltas/player_stats.h"

#include "engine/net/extensions/stats.h"
#include "engine/server/clients/predicted_moves.h"
#include "engine/server/clients/updates.h"
#include "engine/server/entities.h"

void player_stats_start(PlayerStats *stats, const Level *level)
{
    *stats = (PlayerStats){qc_field_offset(level->qc, "viewzoom", PROGS_FLOAT)};
}

static void describe(const ClientData *data, const Fields *fields, float values[NET_MAX_STATS])
{
    values[STAT_HEALTH] = (float)data->health;
    values[STAT_WEAPON_MODEL] = (float)data->weapon_model;
    values[STAT_AMMO] = (float)data->ammo;
    values[STAT_ARMOUR] = (float)data->armour;
    values[STAT_WEAPON_FRAME] = (float)data->weapon_frame;
    for (int kind = 0; kind < NET_AMMO_KINDS; kind++)
        values[STAT_SHELLS + kind] = (float)data->ammo_counts[kind];
    values[STAT_ACTIVE_WEAPON] = fields->weapon;
    values[STAT_VIEW_HEIGHT] = data->view_height;
    values[STAT_IDEAL_PITCH] = data->ideal_pitch;
    /* Whole degrees, as in the plain protocols, so that a weapon kicks alike for the host and the guests. */
    for (int axis = 0; axis < 3; axis++)
        values[STAT_PUNCH_ANGLES + axis] = truncf(data->punch_angles.v[axis]);
}

void player_stats_write(PlayerStats *stats, const Level *level, const ServerClient *client, uint32_t packet,
                        Writer *out)
{
    const ClientData data = updates_describe_player(level, client->entity);
    const float zoom = entity_optional(level, client->entity, stats->zoom_offset);
    float values[NET_MAX_STATS] = {[STAT_VIEW_ZOOM] = zoom != 0 ? float_max(zoom * UINT8_MAX, 1) : 0};
    describe(&data, entity_fields(level, client->entity), values);
    predicted_moves_describe_rules(level, client, values);

    for (uint32_t index = 0; index < NET_MAX_STATS; index++) {
        const float value = isfinite(values[index]) ? values[index] : 0;
        if (index == STAT_ITEMS ? data.items != stats->items : value != stats->values[index])
            stats->changed_in[index] = packet;
        stats->values[index] = value;
        if (stats->changed_in[index] <= stats->confirmed)
            continue;
        if (index == STAT_ITEMS)
            net_write_whole_stat(out, index, (int32_t)data.items);
        else
            net_write_float_stat(out, index, value);
    }
    stats->items = data.items;
}
