/* The steps by which a client comes into a level. */
#include "engine/net/extensions/stats.h"
#include "engine/net/link.h"
#include "engine/net/messages.h"
#include "engine/server/clients/clients.h"
#include "engine/server/clients/deltas/delta_updates.h"
#include "engine/server/clients/messages.h"
#include "engine/server/clients/reserved_slots.h"
#include "engine/server/clients/spread_out.h"
#include "engine/server/clients/updates.h"
#include "engine/server/downloads/uploads.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

#include <string.h>

enum { CLASSIC_LIGHT_STYLES = 64 };

static void write_stage(ServerClient *client, uint32_t stage)
{
    writer_u8(&client->reliable, SVC_SIGNON);
    writer_u8(&client->reliable, stage);
}

static size_t write_names(Writer *out, const Precache *list)
{
    for (size_t i = 1; i < list->names.count; i++)
        writer_text(out, list->names.items[i]);
    writer_text(out, "");
    return list->names.count;
}

void clients_greet(Level *level, ServerClient *client)
{
    const Fields *world = entity_fields(level, 0);
    Writer *out = &client->reliable;
    char mods[PATH_SIZE];
    files_list_mods(level->server->services.files, mods, sizeof mods);
    client->protocol.version = level->info.protocol.version;
    client->protocol.flags = level->info.protocol.flags;
    const ServerInfo info = {
        .protocol = client->protocol,
        .game_folders = mods,
        .max_players = level->info.max_clients,
        .deathmatch = level->globals->deathmatch != 0,
        .level_name = localization_text(level->info.dialect.localization, qc_text(level->qc, world->message)),
    };
    client->loading_seconds = client->stage == CLIENT_NEGOTIATING ? client->loading_seconds : 0;
    uploads_announce(level, client);
    net_write_server_info(out, &info);
    client->known_models = write_names(out, &level->precache.models);
    client->known_sounds = write_names(out, &level->precache.sounds);

    writer_u8(out, SVC_MUSIC_TRACK);
    const int track = level->net.track >= 0 ? level->net.track : float_to_int(world->sounds);
    writer_u8(out, (uint32_t)track);
    writer_u8(out, (uint32_t)track);
    writer_u8(out, SVC_SET_VIEW);
    writer_u16(out, client->entity);
    uploads_announce_program(level, client);
    write_stage(client, 1);
    clients_flush(client);

    uploads_stop(client);
    client->stage = CLIENT_GREETED;
    client->has_borrowed = false;
    client->known_signon_bytes = client->known_signon_entities = 0;
    client->known_effects = 1;
    memset(client->shown_stats, 0, sizeof client->shown_stats);
    client->wish = (MoveWish){0};
    client->prediction = (ClientPrediction){0};
    csqc_entities_free(&client->csqc);
    delta_updates_destroy(client->deltas);
    client->deltas = client->protocol.extensions ? delta_updates_create(level, client) : NULL;
    client->leaving |= client->protocol.extensions && !client->deltas;
}

void clients_agree_extensions(Level *level, ServerClient *client, uint32_t extensions)
{
    if (client->stage != CLIENT_NEGOTIATING)
        return;
    /* What has been queued so far may need a level. */
    writer_clear(&client->reliable);
    client->protocol.extensions = extensions;
    clients_greet(level, client);
}

void clients_prespawn(Level *level, ServerClient *client)
{
    if (client->stage != CLIENT_GREETED)
        return;
    client->stage = CLIENT_LOADING;
    write_stage(client, 2);
}

void clients_reset_entity(Level *level, QcEntity entity, const char *name, uint8_t colours)
{
    qc_clear_entity(level->qc, entity);
    level->world.is_free[entity] = false;
    Fields *fields = entity_fields(level, entity);
    fields->colormap = (float)entity;
    fields->team = (float)((colours & 15) + 1);
    fields->netname = qc_string_keep(level->qc, name);
}

static void put_in_game(Level *level, ServerClient *client)
{
    clients_reset_entity(level, client->entity, client->name, client->colours);
    memcpy(level->globals->parms, client->parms, sizeof client->parms);
    entity_call(level, client->entity, level->globals->client_connect);
    if (client->stage != CLIENT_SPAWNED) /* game code may have dropped it */
        return;
    entity_call(level, client->entity, level->globals->put_client_in_server);
    spread_out_newcomer(level, client->entity);
}

static void write_game_state(Level *level, Protocol protocol, Writer *out)
{
    net_write_time(out, protocol, (float)level_clients_time(level));
    if (level->net.clock_lead != 0)
        net_write_clock_lead(out, level->net.clock_lead);
    for (int player = 1; player <= level->info.max_clients; player++)
        messages_score(out, level, (QcEntity)player);
    for (size_t style = 0; style < NET_MAX_LIGHT_STYLES; style++)
        if (style < CLASSIC_LIGHT_STYLES || level->sim.styles[style][0])
            messages_light_style(out, &level->sim, style);
    messages_counts(out, level);
}

/* Each line is a message of its own, since other engines' clients cannot take a long text. */
static void write_look(LevelNet *net, Writer *out)
{
    for (const char *line = writer_as_text(&net->look), *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        writer_u8(out, SVC_STUFF_TEXT);
        writer_put(out, line, (size_t)(end - line) + 1);
        writer_u8(out, 0);
    }
}

void clients_spawn(Level *level, ServerClient *client)
{
    if (client->stage != CLIENT_LOADING)
        return;
    const bool resumes = level->sim.from_save;
    if (resumes)
        level->sim.paused = level->sim.from_save = false;
    if (reserved_slots_any(level))
        client->stage = CLIENT_AWAITING_SLOT;
    else
        clients_enter_game(level, client, resumes);
}

void clients_enter_game(Level *level, ServerClient *client, bool resumes)
{
    client->stage = CLIENT_SPAWNED;
    Writer *out = &client->reliable;
    write_game_state(level, client->protocol, out);
    if (level->sim.paused && !level->sim.awaits_players)
        messages_pause(out, &level->sim);
    if (level->info.max_clients > 1) {
        /* The client's slot may have changed since it was greeted. */
        writer_u8(out, SVC_SET_VIEW);
        writer_u16(out, client->entity);
        write_look(&level->net, out);
    }
    if (level->net.in_intermission)
        writer_u8(out, SVC_INTERMISSION);

    const Fields *fields = entity_fields(level, client->entity);
    if (!resumes)
        put_in_game(level, client);

    /* The roll is left out, because a client would keep it for ever. */
    const Vec3 angles = resumes ? fields->v_angle : fields->angles;
    writer_u8(out, SVC_SET_ANGLE);
    net_write_angles(out, level->info.protocol, vec3(angles.x, angles.y, 0));
    updates_write_player(level, client, out);
    write_stage(client, 3);
}

void clients_begin(Level *level, ServerClient *client)
{
    if (client->stage != CLIENT_SPAWNED)
        return;
    client->stage = CLIENT_PLAYING;
}
