#include "engine/server/server.h"

#include "engine/console/console.h"
#include "engine/console/play_cvars.h"
#include "engine/net/link.h"
#include "engine/qclib/qclib.h"
#include "engine/server/cheat_watch.h"
#include "engine/server/clients/bots.h"
#include "engine/server/clients/clients.h"
#include "engine/server/clients/predicted_moves.h"
#include "engine/server/clients/reserved_slots.h"
#include "engine/server/clients/split_screen.h"
#include "engine/server/downloads/uploads.h"
#include "engine/server/entities.h"
#include "engine/server/history/history.h"
#include "engine/server/level.h"
#include "engine/server/physics/physics.h"
#include "engine/server/physics/player.h"
#include "engine/server/server_private.h"
#include "engine/server/settings.h"

#include <stdlib.h>
#include <string.h>

Server *server_create(ServerServices services)
{
    Server *server = calloc(1, sizeof *server);
    if (!server)
        return NULL;
    server->services = services;
    server->random.state = services.seed;
    server->created_at = clock_seconds(&services.clock);
    server->next_max_clients = 1;
    if (settings_declare(server))
        return server;
    server_destroy(server);
    return NULL;
}

void server_destroy(Server *server)
{
    if (!server)
        return;
    server_stop(server);
    console_forget(server->services.console, server);
    writer_free(&server->entry_rules);
    free(server);
}

void server_set_dialect(Server *server, ServerDialect dialect)
{
    server->dialect = dialect;
}

/* Runs SetChangeParms to learn what each player takes to the next level. That also changes the player's fields, which
 * are put back, so that this level can go on if the next one fails to load. */
static void take_change_parms(Level *level, ReservedSlot *reserved_slots)
{
    const size_t size = level->qc->entity_words * sizeof(QcWord);
    void *original = arena_alloc(&level->arena, 1, size);
    if (!original) {
        qc_fault(level->qc, "out of memory");
        return;
    }
    reserved_slots_swap_bodies(level);
    for (QcEntity player = 1; player <= (QcEntity)level->info.max_clients; player++) {
        ReservedSlot *reserved = &reserved_slots[player - 1];
        if (!reserved->has_body)
            continue;
        memcpy(original, qc_entity(level->qc, player), size);
        entity_call(level, player, level->globals->set_change_parms);
        memcpy(qc_entity(level->qc, player), original, size);
        memcpy(reserved->parms, level->globals->parms, sizeof reserved->parms);
    }
    reserved_slots_swap_bodies(level);
}

/* In co-op each player finds their reserved slot again, whenever they arrive. Otherwise it stays with the client. */
static void carry_over_slots(Level *level, const ReservedSlot *reserved_slots)
{
    for (int slot = 0; slot < level->info.max_clients; slot++) {
        if (level_is_coop(level)) {
            level->sim.reserved_slots[slot] = reserved_slots[slot];
            level->sim.reserved_slots[slot].has_body = false;
        } else if (reserved_slots[slot].has_body) {
            memcpy(level->server->clients[slot].parms, reserved_slots[slot].parms, sizeof reserved_slots[slot].parms);
        }
    }
}

/* Resets the cvars whose scope ends with the last level, and spawns. If spawning fails, they get their values back. */
static bool spawn_with_fresh_cvars(Level *level, ServerStart how, Error *error)
{
    Server *server = level->server;
    Console *console = server->services.console;
    Writer before = {0}, entry_rules = {0};
    play_cvars_copy(console, SCOPES_SAVED, &before);
    play_cvars_end(console, SCOPES_LEVEL | (how == SERVER_CHANGE_LEVEL ? 0 : SCOPES_RULES));
    if (how == SERVER_RESTART)
        play_cvars_put_back(console, writer_bytes(&server->entry_rules));
    play_cvars_copy(console, SCOPES_RULES, &entry_rules);

    const bool spawned = level_spawn(level, error);
    if (spawned) {
        writer_free(&server->entry_rules);
        server->entry_rules = entry_rules;
    } else {
        writer_free(&entry_rules);
        play_cvars_end(console, SCOPES_SAVED);
        play_cvars_put_back(console, writer_bytes(&before));
    }
    writer_free(&before);
    return spawned;
}

static bool replace_level(Server *server, const char *map, ServerStart how, Error *error)
{
    Level *old = how == SERVER_NEW_GAME ? NULL : server->level;
    const int slots = old ? old->info.max_clients : server->next_max_clients;
    Level *level = level_load(server, map, split_screen_slots(server, slots), error);
    if (!level)
        return false;
    const bool is_private = (old && server->is_private) || (slots == 1 && level->info.max_clients > 1);
    split_screen_set_rules(server, is_private);
    if (old && slots == 1 && is_private)
        server->clients[0].player = server->first_local_player;

    ReservedSlot reserved_slots[SERVER_MAX_CLIENTS] = {0};
    for (int slot = 0; old && slot < old->info.max_clients; slot++)
        reserved_slots[slot] = reserved_slots_describe(old, slot);
    if (old)
        level->info.serverflags = how == SERVER_CHANGE_LEVEL ? old->globals->serverflags : old->info.serverflags;
    if (old && how == SERVER_CHANGE_LEVEL)
        take_change_parms(old, reserved_slots);
    if (old)
        memcpy(level->sim.infos, old->sim.infos, sizeof level->sim.infos);
    level->sim.follows_another = old != NULL;
    if ((old && !level_check(old, error)) || !spawn_with_fresh_cvars(level, old ? how : SERVER_NEW_GAME, error)) {
        split_screen_set_rules(server, server_is_private(server));
        level_destroy(level);
        return false;
    }

    server->is_private = is_private;
    carry_over_slots(level, reserved_slots);
    level->sim.cheats = old ? cheat_watch_carry_over(old->sim.cheats, how == SERVER_RESTART) : 0;
    if (old || level->info.max_clients == 1)
        clients_enter_level(level, old != NULL);
    else
        clients_enter_new_game(level);
    bots_seat_waiting(level);
    return true;
}

bool server_start(Server *server, const char *map, ServerStart how, Error *error)
{
    if (replace_level(server, map, how, error))
        return true;
    /* An exit to a missing map must not shut the others. The wait keeps it from failing again in every tick. */
    Level *level = server->level;
    if (level && level->sim.exit_taken) {
        history_note_change(level);
        level->sim.exit_taken = false;
        level->sim.exits_open_at = level->sim.time + 2;
    }
    return false;
}

void server_stop(Server *server)
{
    Level *level = server->level;
    if (!level)
        return;
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        clients_drop(level, client);
    server->random = level->sim.random;
    level_destroy(level);
    server->level = NULL;
    play_cvars_end(server->services.console, SCOPES_LEVEL | SCOPES_RULES);
}

/* Any packet keeps a link alive, so without this a peer that never signs on would hold its slot for good. */
enum { MAX_LOADING_SECONDS = 300 };

static const double long_tick = 0.1, long_tick_before = 1.25, entry_time = 1.31, reconnected_entry_time = 1.32;

/* In other engines, a tick of 0.1 s and a normal one pass while the first player signs on to a new map. Items land and
 * monsters start in those ticks, so they run here too, however fast the signon is. After a change of level there is one
 * more, for reconnecting. */
static double choose_step(const Level *level, double step)
{
    const double until = level->sim.follows_another ? reconnected_entry_time : entry_time;
    for (ServerClient *client = NULL; level->sim.time < until && level_next_client(level, &client);)
        if (client->stage < CLIENT_SPAWNED && !level->sim.paused)
            return level->sim.time < long_tick_before ? long_tick : 1.0 / 72;
    return step;
}

static void read_client(Level *level, ServerClient *client)
{
    if (!level->sim.follows_another || level->sim.time >= entry_time || level_settings(level)->freeze_non_clients)
        clients_read(level, client);
}

void level_run_tick(Level *level, double step, void (*read)(Level *level, ServerClient *client))
{
    qc_reset_work(level->qc);
    qclib_sync_cvars(level->qclib);
    if (step > 0) {
        /* Game code is told the step as a float, and the engine must take that same step. The long tick is exact, as
         * the map's first two are. */
        level->sim.step = step == long_tick ? step : (float)step;
        level->globals->frametime = (float)step;
    }

    for (ServerClient *client = NULL; level_next_client(level, &client);) {
        client->busy_seconds = fmax(client->busy_seconds - step, 0);
        if (client->stage < CLIENT_AWAITING_SLOT && !client->link->local)
            client->loading_seconds += step;
        client->leaving |= client->loading_seconds > MAX_LOADING_SECONDS;
        read(level, client);
        if (client->stage == CLIENT_PLAYING && step > 0 && !level->sim.paused) {
            if (!level->scratch.is_replaying) {
                client->seconds_joined += step;
                predicted_moves_apply_next(level, client);
            }
            player_steer(level, client);
        }
    }
    if (level->info.max_clients > 1)
        reserved_slots_assign(level);
    if (step > 0 && !level->sim.paused) {
        const CheatWatch watch = cheat_watch_begin(level);
        physics_run(level);
        cheat_watch_end(level, watch);
    }
}

bool server_end_tick(Server *server, double step, Error *error)
{
    Level *level = server->level;
    /* After a fault, game code may have left half a message. */
    if (level_check(level, error)) {
        clients_send(level);
        uploads_send(level, step);
        return true;
    }
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        writer_clear(&client->reliable);
    server_stop(server);
    return false;
}

bool server_tick(Server *server, double step, Error *error)
{
    Level *level = server->level;
    if (!level)
        return true;
    step = choose_step(level, step);
    const double began = level->sim.time;
    history_begin_tick(level, step);
    level_run_tick(level, step, read_client);
    if (!server_end_tick(server, step, error))
        return false;
    history_end_tick(level, level->sim.time != began);
    return true;
}

bool server_active(const Server *server)
{
    return server->level != NULL;
}

bool server_is_deathmatch(const Server *server)
{
    return server->level && server->level->globals->deathmatch != 0;
}

bool server_paused(const Server *server)
{
    return server->level && server->level->sim.paused;
}

int server_max_clients(const Server *server)
{
    return server->level ? server->level->info.max_clients : server->next_max_clients;
}

const char *server_map_name(const Server *server)
{
    return server->level ? server->level->info.name : "";
}

double server_time(const Server *server)
{
    return server->level ? server->level->sim.time : 0;
}

float server_gravity(const Server *server)
{
    return server->settings.rules.gravity;
}

ServerScore server_score(const Server *server)
{
    const Level *level = server->level;
    if (!level)
        return (ServerScore){0};
    const Globals *globals = level->globals;
    return (ServerScore){
        .is_solo = level->info.max_clients == 1 && globals->deathmatch == 0 && globals->coop == 0 &&
                   entity_fields(level, 1)->health > 0,
        .cheated = (level->sim.cheats & ~(unsigned)REWOUND_IN_LEVEL) != 0,
        .rewound = (level->sim.cheats & REWOUND_IN_LEVEL) != 0,
        .skill = level->info.skill,
        .kills = int_max(float_to_int(globals->killed_monsters), 0),
        .monsters = int_max(float_to_int(globals->total_monsters), 0),
        .secrets_found = int_max(float_to_int(globals->found_secrets), 0),
        .secrets = int_max(float_to_int(globals->total_secrets), 0),
    };
}

bool server_player(const Server *server, size_t index, ServerPlayer *player)
{
    for (ServerClient *client = NULL; server->level && level_next_client(server->level, &client);) {
        if (index-- == 0) {
            *player = (ServerPlayer){client->name,        client->colours,
                                     client->shown_frags, client->seconds_joined,
                                     (int)client->entity, client->link->local ? NULL : client->link->address,
                                     client->link->player};
            return true;
        }
    }
    return false;
}
