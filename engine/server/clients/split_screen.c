#include "engine/server/clients/split_screen.h"

#include "engine/base/local_players.h"
#include "engine/console/play_cvars.h"
#include "engine/server/server_private.h"

void server_set_local_players(Server *server, int count, PlayerId first)
{
    server->local_players = count;
    server->first_local_player = first;
}

bool server_is_private(const Server *server)
{
    return server->level && server->is_private;
}

bool server_is_public(const Server *server)
{
    return server_max_clients(server) > 1 && !server_is_private(server);
}

void server_make_public(Server *server)
{
    if (server_is_private(server))
        server->next_max_clients = server->level->info.max_clients;
    server->is_private = false;
}

bool server_has_remote_players(const Server *server)
{
    for (ServerClient *client = NULL; server->level && level_next_client(server->level, &client);)
        if (!client->link->local && !client->is_bot)
            return true;
    return false;
}

bool server_keeps_slot_for(const Server *server, PlayerId player)
{
    for (int slot = 0; server->level && slot < server->level->info.max_clients; slot++) {
        const ReservedSlot *reserved = &server->level->sim.reserved_slots[slot];
        if (reserved->kept && player_id_equal(reserved->owner, player))
            return true;
    }
    return false;
}

int split_screen_slots(const Server *server, int slots)
{
    return server->local_players > slots ? MAX_LOCAL_PLAYERS : slots;
}

void split_screen_set_rules(const Server *server, bool is_private)
{
    Console *console = server->services.console;
    Cvar *coop = cvar_find(console, "coop");
    if (server->is_private)
        play_cvars_end_one(console, coop);
    if (is_private && server->settings.deathmatch == 0 && server->settings.coop == 0)
        cvar_set_for_game(console, coop, "1");
}
