#include "engine/server/clients/updates.h"

#include "engine/formats/bsp/bsp.h"
#include "engine/net/link.h"
#include "engine/net/messages.h"
#include "engine/server/builtins/builtins_particles.h"
#include "engine/server/builtins/extensions.h"
#include "engine/server/entities.h"
#include "engine/server/physics/player.h"
#include "engine/server/precache.h"
#include "engine/server/server_private.h"
#include "engine/world/visibility.h"

#include <stdlib.h>

enum { ITEMS2_SHIFT = 23, RUNES_SHIFT = 28 };

static uint32_t bits_of(float value)
{
    return (uint32_t)float_to_int(value);
}

static uint8_t byte_of(float value)
{
    return (uint8_t)float_clamp(value, 0, 255);
}

void updates_write_stat(Writer *out, uint32_t stat, float value)
{
    writer_u8(out, SVC_UPDATE_STAT);
    writer_u8(out, stat);
    writer_u32(out, bits_of(value));
}

static uint8_t lowest_bit(uint32_t bits)
{
    for (uint8_t bit = 0; bit < 32; bit++)
        if (bits >> bit & 1)
            return bit;
    return 0;
}

ClientData updates_describe_player(const Level *level, QcEntity player)
{
    const Fields *fields = entity_fields(level, player);
    const uint32_t more_items = level->info.offsets.items2 >= 0
                                    ? bits_of(entity_optional(level, player, level->info.offsets.items2))
                                          << ITEMS2_SHIFT
                                    : bits_of(level->globals->serverflags) << RUNES_SHIFT;
    const uint32_t weapon = bits_of(fields->weapon);
    return (ClientData){
        .view_height = fields->view_ofs.z,
        .ideal_pitch = fields->idealpitch,
        .punch_angles = fields->punchangle,
        .velocity = fields->velocity,
        .items = bits_of(fields->items) | more_items,
        /* The flag outlasts take-off in noclip, where the client would take each rise for a stair. */
        .on_ground = bits_any(fields->flags, FL_ONGROUND) && fields->movetype != MOVETYPE_NOCLIP,
        .in_water = fields->waterlevel >= WATER_WAIST,
        .health = float_to_int(fields->health),
        .armour = float_to_int(fields->armorvalue),
        .ammo = float_to_int(fields->currentammo),
        .ammo_counts = {float_to_int(fields->ammo_shells), float_to_int(fields->ammo_nails),
                        float_to_int(fields->ammo_rockets), float_to_int(fields->ammo_cells)},
        .weapon_model = (int)precache_find(&level->precache.models, qc_text(level->qc, fields->weaponmodel)),
        .weapon_frame = float_to_int(fields->weaponframe),
        .weapon_alpha = net_encode_alpha(entity_optional(level, player, level->info.offsets.alpha)),
        .active_weapon = level->info.dialect.mission_pack ? lowest_bit(weapon) : (uint8_t)weapon,
    };
}

void updates_write_player(Level *level, const ServerClient *client, Writer *out)
{
    Fields *fields = entity_fields(level, client->entity);
    if (fields->dmg_take != 0 || fields->dmg_save != 0) {
        const Vec3 from = entity_centre(entity_fields(level, qc_entity_or_world(level->qc, fields->dmg_inflictor)));
        net_write_damage(out, level->info.protocol,
                         &(Damage){byte_of(fields->dmg_save), byte_of(fields->dmg_take), from});
        fields->dmg_take = fields->dmg_save = 0;
    }
    if (fields->fixangle != 0) {
        writer_u8(out, SVC_SET_ANGLE);
        net_write_angles(out, level->info.protocol, fields->angles);
        fields->fixangle = 0;
    }
    player_set_ideal_pitch(level, client->entity);
    if (protocol_has_predinfo(client->protocol))
        return;
    const ClientData data = updates_describe_player(level, client->entity);
    net_write_client_data(out, level->info.protocol, &data);
    if (!level->info.dialect.mission_pack && bits_of(fields->weapon) != data.active_weapon)
        updates_write_stat(out, STAT_ACTIVE_WEAPON, fields->weapon);
}

const uint8_t *updates_player_pvs(Level *level, QcEntity player)
{
    PlayerPvs *pvs = &level->net.player_pvs[player - 1];
    const Vec3 eye = entity_eye(entity_fields(level, player));
    if (!pvs->valid || (level->info.bsp->vis.size > 0 && !vec3_equal(eye, pvs->eye))) {
        visibility_fat_row(level->info.bsp, eye, pvs->row);
        if (level->info.sky_room.exists)
            visibility_add_fat_row(level->info.bsp, sky_room_eye(&level->info.sky_room, eye), pvs->row);
        pvs->eye = eye;
        pvs->valid = true;
    }
    return pvs->row;
}

bool updates_is_drawn(const Level *level, const Fields *fields)
{
    return fields->modelindex != 0 && qc_text(level->qc, fields->model)[0];
}

bool updates_is_meant_for(const Level *level, QcEntity entity, QcEntity player)
{
    const QcEntity only = entity_optional_link(level, entity, level->info.offsets.only_for);
    const QcEntity holder = entity_optional_link(level, entity, level->info.offsets.view_model_for);
    return (!only || only == player) && (!holder || holder == player) &&
           entity_optional_link(level, entity, level->info.offsets.not_for) != player;
}

/* An attached entity is in view when what it hangs from is. `row` is NULL for a map with no vis. */
static bool is_in_view(Level *level, QcEntity entity, QcEntity player, const uint8_t *row)
{
    enum { LONGEST_CHAIN = 8 };
    for (int depth = 0; depth <= LONGEST_CHAIN && updates_is_meant_for(level, entity, player); depth++) {
        const QcEntity parent = entity_optional_link(level, entity, level->info.offsets.tag_entity);
        if (!parent)
            return !row || entity == player || entity_is_in_pvs(&level->world, entity, row) ||
                   entity_optional_link(level, entity, level->info.offsets.view_model_for);
        entity = parent;
    }
    return false;
}

void updates_list_visible(Level *level, QcEntity player)
{
    const uint8_t *row = level->info.bsp->vis.size > 0 ? updates_player_pvs(level, player) : NULL;
    const CsqcEntities *described = &level->server->clients[player - 1].csqc;
    /* Most games have none of these fields. */
    const bool is_plain = !described->is_enabled && level->info.offsets.only_for < 0 &&
                          level->info.offsets.not_for < 0 && level->info.offsets.view_model_for < 0 &&
                          level->info.offsets.tag_entity < 0;
    level->scratch.visible.count = 0;
    if (!array_reserve(&level->scratch.visible, level->qc->entity_count))
        return;
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++) {
        const Fields *fields = entity_fields(level, entity);
        if (entity == player ||
            (updates_is_drawn(level, fields) &&
             (is_plain ? !row || entity_is_in_pvs(&level->world, entity, row)
                       : !csqc_entities_include(described, level, entity) && is_in_view(level, entity, player, row))))
            level->scratch.visible.items[level->scratch.visible.count++] = (VisibleEntity){entity, 0};
    }
}

static int compare_distances(const void *a, const void *b)
{
    const VisibleEntity *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return first->entity < second->entity ? -1 : 1;
}

static void put_nearest_first(Level *level, QcEntity player)
{
    const Vec3 eye = entity_eye(entity_fields(level, player));
    for (size_t i = 0; i < level->scratch.visible.count; i++) {
        VisibleEntity *visible = &level->scratch.visible.items[i];
        const Box box = entity_fields(level, visible->entity)->absolute;
        const Vec3 nearest = vec3_min(vec3_max(eye, box.mins), box.maxs);
        visible->distance = visible->entity == player ? -1 : float_max(vec3_length(vec3_sub(nearest, eye)), 0);
    }
    qsort(level->scratch.visible.items, level->scratch.visible.count, sizeof(VisibleEntity), compare_distances);
}

static void write_entity(const Level *level, const ServerClient *client, QcEntity entity, Writer *out)
{
    const QcEntity player = client->entity;
    const Fields *fields = entity_fields(level, entity);
    const EntityUpdate update = {
        .number = entity,
        .state = extensions_entity_state(level, client, entity),
        .steps = fields->movetype == MOVETYPE_STEP,
        .has_interval = level->sim.entities[entity].has_interval,
        .interval = float_clamp((float)(fields->nextthink - level->sim.time), 0, 1),
    };
    /* These protocols cannot say that a place is relative to something. */
    const bool is_placed = !entity_optional_link(level, entity, level->info.offsets.tag_entity) &&
                           !entity_optional_link(level, entity, level->info.offsets.view_model_for) &&
                           entity_optional_link(level, entity, level->info.offsets.exterior_for) != player;
    if ((is_placed && (update.state.alpha != NET_ALPHA_INVISIBLE || update.state.effects)) || entity == player)
        net_write_update(out, level->info.protocol, &level->net.baselines[entity], &update);
}

/* Whether all the players at one screen get the same update of it. */
static bool is_same_for_all(const Level *level, QcEntity entity)
{
    return entity > (QcEntity)level->info.max_clients &&
           !entity_optional_link(level, entity, level->info.offsets.exterior_for);
}

static void write_shared_entity(Level *level, const ServerClient *client, QcEntity entity, Writer *out)
{
    LevelNet *net = &level->net;
    WrittenUpdate *written = &net->written.items[entity];
    if (written->size == 0) {
        written->start = (uint32_t)net->updates.size;
        write_entity(level, client, entity, &net->updates);
        written->size = (uint32_t)net->updates.size - written->start;
    }
    out->failed |= net->updates.failed;
    if (written->size > 0)
        writer_put(out, net->updates.data + written->start, written->size);
}

Bytes updates_build(Level *level, ServerClient *client)
{
    Writer *out = &level->scratch.message;
    writer_clear(out);
    net_write_time(out, client->protocol, (float)level_clients_time(level));
    updates_write_player(level, client, out);

    /* Sounds and effects cannot be cut apart, so they go whole if they leave half the room, or not at all. */
    const size_t room = client->link->local ? SIZE_MAX : CLIENT_PACKET_BYTES;
    const size_t effects = level->net.datagram.size <= room / 2 ? level->net.datagram.size : 0;
    const size_t limit = room - effects - NET_MAX_UPDATE_BYTES;

    updates_list_visible(level, client->entity);
    if (out->size + level->scratch.visible.count * NET_MAX_UPDATE_BYTES > limit)
        put_nearest_first(level, client->entity);
    const bool shares = client->link->local && level->server->local_players > 1 &&
                        array_extend(&level->net.written, level->qc->entity_count);
    for (size_t i = 0; i < level->scratch.visible.count && out->size <= limit; i++) {
        const QcEntity entity = level->scratch.visible.items[i].entity;
        if (shares && is_same_for_all(level, entity))
            write_shared_entity(level, client, entity, out);
        else
            write_entity(level, client, entity, out);
    }
    particles_write(level, client, out, room - effects);
    writer_put(out, level->net.datagram.data, effects);
    return out->failed ? (Bytes){0} : writer_bytes(out);
}

void updates_clear_muzzle_flashes(Level *level)
{
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++) {
        float *effects = &entity_fields(level, entity)->effects;
        if (*effects != 0)
            bits_set(effects, EFFECT_MUZZLE_FLASH, false);
    }
}
