#include "engine/server/clients/clients.h"

#include "engine/base/text.h"
#include "engine/net/extensions/pext.h"
#include "engine/net/link.h"
#include "engine/net/messages.h"
#include "engine/server/builtins/builtins_particles.h"
#include "engine/server/builtins/extensions.h"
#include "engine/server/clients/bots.h"
#include "engine/server/clients/catch_up.h"
#include "engine/server/clients/deltas/delta_updates.h"
#include "engine/server/clients/messages.h"
#include "engine/server/clients/mod_stats.h"
#include "engine/server/clients/reserved_slots.h"
#include "engine/server/clients/split_screen.h"
#include "engine/server/clients/updates.h"
#include "engine/server/downloads/uploads.h"
#include "engine/server/entities.h"
#include "engine/server/level.h"
#include "engine/server/server_private.h"

#include <string.h>

enum { CLASSIC_LIGHT_STYLES = 64 };

static void send_reliable(ServerClient *client, Bytes message)
{
    if (message.size > 0 && !client->link->send(client->link, LINK_RELIABLE, message))
        client->leaving = true;
}

static void flush(ServerClient *client)
{
    client->leaving |= client->reliable.failed;
    client->link->short_of_memory |= client->reliable.failed;
    if (!client->reliable.failed)
        send_reliable(client, writer_bytes(&client->reliable));
    writer_clear(&client->reliable);
}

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

static void send_server_info(Level *level, ServerClient *client)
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
    if (client->link->other_engine && client->protocol.extensions)
        csqc_entities_announce_program(level, out);
    write_stage(client, 1);
    flush(client);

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
    send_server_info(level, client);
}

static void close_client(ServerClient *client)
{
    static const uint8_t disconnect[] = {SVC_DISCONNECT};
    flush(client);
    send_reliable(client, (Bytes){disconnect, sizeof disconnect});
    client->link->close(client->link);
    writer_free(&client->reliable);
    writer_free(&client->unreliable);
    uploads_free(client);
    csqc_entities_free(&client->csqc);
    delta_updates_destroy(client->deltas);
    *client = (ServerClient){0};
}

void clients_enter_level(Level *level, bool keep_clients)
{
    Server *server = level->server;
    level_destroy(server->level);
    server->level = level;
    for (size_t i = 0; i < SERVER_MAX_CLIENTS; i++) {
        ServerClient *client = &server->clients[i];
        if (client->link && !keep_clients) {
            close_client(client);
        } else if (client->link && client->stage != CLIENT_NEGOTIATING) {
            /* Other engines' clients need this to start counting the signon afresh, and run it only in their next
             * frame. */
            flush(client);
            messages_text(&client->reliable, SVC_STUFF_TEXT, "reconnect\n");
            client->leaving |= !client->link->send(client->link, LINK_BARRIER, writer_bytes(&client->reliable));
            writer_clear(&client->reliable);
            send_server_info(level, client);
        }
    }
}

/* Makes the clients fit `room` slots. The local clients are closed, since they join again, and the first slots are left
 * for them. Remote clients that have been silent for longest are dropped first. */
static void drop_surplus_clients(Level *old, int room)
{
    ServerClient *clients = old->server->clients, staying[SERVER_MAX_CLIENTS];
    int first = 0, count = 0;
    for (ServerClient *client = NULL; level_next_client(old, &client);) {
        first = client->link->local ? int_clamp(old->server->local_players, 1, room) : first;
        if (client->link->local || client->is_bot)
            close_client(client);
        else
            staying[count++] = *client;
    }
    while (first + count > room) {
        int last = 0;
        for (int i = 1; i < count; i++)
            last = floorf(staying[i].link->silent_seconds) >= floorf(staying[last].link->silent_seconds) ? i : last;
        messages_print(&staying[last], "The host's next game has no room for you\n");
        close_client(&staying[last]);
        memmove(staying + last, staying + last + 1, (size_t)(--count - last) * sizeof *staying);
    }
    memset(clients, 0, sizeof old->server->clients);
    for (int i = 0; i < count; i++) {
        clients[first + i] = staying[i];
        clients[first + i].entity = (QcEntity)(first + i) + 1;
    }
}

void clients_enter_new_game(Level *level)
{
    if (level->server->level)
        drop_surplus_clients(level->server->level, level->info.max_clients);
    clients_enter_level(level, true);
    for (ServerClient *client = NULL; level_next_client(level, &client);) {
        qc_call(level->qc, level->globals->set_new_parms);
        memcpy(client->parms, level->globals->parms, sizeof client->parms);
    }
}

bool server_attach(Server *server, Link *link, Error *error)
{
    Level *level = server->level;
    int slot = 0;
    while (level && slot < level->info.max_clients && server->clients[slot].link)
        slot++;
    if (!level || slot == level->info.max_clients) {
        link->close(link);
        return level ? error_set(error, ERROR_LIMIT, "the server is full")
                     : error_set(error, ERROR_MISSING, "no game is running");
    }

    ServerClient *client = &server->clients[slot];
    ServerClient joined = {.link = link, .entity = (QcEntity)slot + 1, .name = "unconnected"};
    if (level->info.max_clients > 1)
        joined.player = player_id_is_set(link->player) ? link->player : player_id_generate();
    if (!level->sim.from_save)
        qc_call(level->qc, level->globals->set_new_parms);
    memcpy(joined.parms, level->sim.from_save ? client->parms : level->globals->parms, sizeof joined.parms);
    *client = joined;
    /* In this process nothing is lost and nothing need be saved, and a plain protocol's demos play in any engine. */
    if (link->local && !extensions_need_deltas(level->qc)) {
        clients_agree_extensions(level, client, 0);
    } else {
        messages_text(&client->reliable, SVC_STUFF_TEXT, PEXT_QUESTION "\n");
        flush(client);
    }
    return true;
}

void clients_drop(Level *level, ServerClient *client)
{
    const QcEntity entity = client->entity;
    if (client->has_borrowed || client->link->is_split)
        reserved_slots_keep(level, client);
    if (client->stage >= CLIENT_SPAWNED) {
        client->leaving = true;
        entity_call(level, entity, level->globals->client_disconnect);
        level->sim.infos[entity][0] = '\0';
    }
    close_client(client);
    messages_score(&level->net.broadcast, level, entity);
}

void server_drop_if_silent(Server *server, const Link *link)
{
    /* A client with a proved identity is dropped after a short silence. Any other gets longer, since it may be another
     * player at the same address who is loading. */
    static const float proved_seconds = 0.5f, playing_seconds = 1.5f, loading_seconds = 8;
    for (ServerClient *client = NULL; server->level && level_next_client(server->level, &client);) {
        const float unproved_seconds = client->stage >= CLIENT_AWAY ? playing_seconds : loading_seconds;
        if (client->link == link && link->silent_seconds > (link->player.proved ? proved_seconds : unproved_seconds)) {
            qc_reset_work(server->level->qc);
            reserved_slots_keep(server->level, client);
            clients_drop(server->level, client);
        }
    }
}

bool server_has_player(const Server *server, PlayerId player)
{
    for (ServerClient *client = NULL; server->level && level_next_client(server->level, &client);)
        if (player_id_equal(client->player, player))
            return true;
    return false;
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
    split_screen_spread_out(level, client->entity);
}

static void write_game_state(Level *level, Protocol protocol, Writer *out)
{
    net_write_time(out, protocol, (float)level->sim.time);
    for (int player = 1; player <= level->info.max_clients; player++)
        messages_score(out, level, (QcEntity)player);
    for (size_t style = 0; style < NET_MAX_LIGHT_STYLES; style++)
        if (style < CLASSIC_LIGHT_STYLES || level->sim.styles[style][0])
            messages_light_style(out, &level->sim, style);

    const Globals *globals = level->globals;
    const float counts[] = {globals->total_secrets, globals->total_monsters, globals->found_secrets,
                            globals->killed_monsters};
    for (uint32_t i = 0; i < COUNT_OF(counts); i++)
        updates_write_stat(out, STAT_TOTAL_SECRETS + i, counts[i]);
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

/* They cannot be cut apart, so they go whole or not at all. */
static void send_multicasts(ServerClient *client)
{
    const Writer *out = &client->unreliable;
    if (out->size > 0 && !out->failed && client->stage == CLIENT_PLAYING &&
        (client->link->local || out->size <= CLIENT_PACKET_BYTES))
        client->link->send(client->link, LINK_UNRELIABLE, writer_bytes(out));
    writer_clear(&client->unreliable);
}

void clients_send(Level *level)
{
    for (ServerClient *client = NULL; level_next_client(level, &client);) {
        const int frags = float_to_int(entity_fields(level, client->entity)->frags);
        if (frags != client->shown_frags && client->stage != CLIENT_AWAY) {
            client->shown_frags = frags;
            messages_score(&level->net.broadcast, level, client->entity);
        }
    }
    csqc_entities_collect(level);
    for (ServerClient *client = NULL; level_next_client(level, &client);) {
        send_multicasts(client);
        if (client->is_bot) {
            writer_clear(&client->reliable);
            continue;
        }
        if (client->stage >= CLIENT_LOADING)
            catch_up_send(level, client);
        if (client->stage >= CLIENT_SPAWNED)
            mod_stats_send(level, client);
        if (client->stage == CLIENT_PLAYING && client->deltas)
            client->reliable.failed |= !delta_updates_send(level, client);
        else if (client->stage == CLIENT_PLAYING)
            client->link->send(client->link, LINK_UNRELIABLE, updates_build(level, client));
        if (!client->deltas)
            csqc_entities_write(level, client->entity, NULL, NULL);
        writer_put(&client->reliable, level->net.broadcast.data, level->net.broadcast.size);
        client->reliable.failed |= level->net.broadcast.failed || level->net.signon.failed;
        /* Other engines' clients treat any message as an error while they load the level. */
        if (client->stage > CLIENT_GREETED || client->link->local)
            flush(client);
    }
    writer_clear(&level->net.broadcast);
    writer_clear(&level->net.datagram);
    particles_end_tick(&level->net);
    updates_clear_muzzle_flashes(level);
}
