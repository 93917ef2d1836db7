#include "engine/server/clients/clients.h"

#include "engine/base/text.h"
#include "engine/net/extensions/pext.h"
#include "engine/net/link.h"
#include "engine/server/builtins/builtins_particles.h"
#include "engine/server/builtins/extensions.h"
#include "engine/server/clients/catch_up.h"
#include "engine/server/clients/deltas/delta_updates.h"
#include "engine/server/clients/messages.h"
#include "engine/server/clients/mod_stats.h"
#include "engine/server/clients/reserved_slots.h"
#include "engine/server/clients/updates.h"
#include "engine/server/downloads/uploads.h"
#include "engine/server/entities.h"
#include "engine/server/level.h"
#include "engine/server/server_private.h"

#include <string.h>

void clients_flush(ServerClient *client)
{
    client->leaving |= client->reliable.failed;
    client->link->short_of_memory |= client->reliable.failed;
    if (!client->reliable.failed && client->reliable.size > 0)
        client->leaving |= !client->link->send(client->link, LINK_RELIABLE, writer_bytes(&client->reliable));
    writer_clear(&client->reliable);
}

static void close_client(ServerClient *client)
{
    if (client->reliable.failed)
        clients_flush(client);
    /* The goodbye shares a message with its reason, by which the client knows the two to belong together. */
    writer_u8(&client->reliable, SVC_DISCONNECT);
    clients_flush(client);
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
            clients_flush(client);
            messages_text(&client->reliable, SVC_STUFF_TEXT, "reconnect\n");
            client->leaving |= !client->link->send(client->link, LINK_BARRIER, writer_bytes(&client->reliable));
            writer_clear(&client->reliable);
            clients_greet(level, client);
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
        clients_flush(client);
    }
    return true;
}

void clients_drop(Level *level, ServerClient *client)
{
    const QcEntity entity = client->entity;
    if (client->has_borrowed || client->link->is_split)
        reserved_slots_keep(level, client);
    if (client->stage >= CLIENT_SPAWNED) {
        /* The news of the parting is for those who stay, and would come between the goodbye and its reason. */
        const size_t said = client->reliable.size;
        client->leaving = true;
        entity_call(level, entity, level->globals->client_disconnect);
        client->reliable.size = size_min(client->reliable.size, said);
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

/* They cannot be cut apart, so they go whole or not at all. */
static void send_multicasts(ServerClient *client)
{
    const Writer *out = &client->unreliable;
    if (out->size > 0 && !out->failed && client->stage == CLIENT_PLAYING &&
        (client->link->local || out->size <= CLIENT_PACKET_BYTES))
        client->link->send(client->link, LINK_UNRELIABLE, writer_bytes(out));
    writer_clear(&client->unreliable);
}

static void end_tick(Level *level)
{
    writer_clear(&level->net.broadcast);
    writer_clear(&level->net.datagram);
    writer_clear(&level->net.updates);
    level->net.written.count = 0;
    particles_end_tick(&level->net);
    updates_clear_muzzle_flashes(level);
}

void clients_discard_tick(Level *level)
{
    csqc_entities_clear_flags(level);
    for (ServerClient *client = NULL; level_next_client(level, &client);) {
        if (!client->is_bot)
            updates_write_player(level, client, &client->unreliable);
        writer_clear(&client->unreliable);
        writer_clear(&client->reliable);
    }
    end_tick(level);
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
        /* Other engines' clients treat any message as an error while they load the level, and ours one before it. */
        if (client->stage > CLIENT_GREETED || (client->stage == CLIENT_GREETED && client->link->local))
            clients_flush(client);
    }
    end_tick(level);
}
