/* The inside of a Server, and how a level reaches its settings, its log and its clients. Code outside engine/server
 * uses server.h. */
#pragma once

#include "engine/server/clients/server_client.h"
#include "engine/server/level.h"
#include "engine/server/settings.h"

struct Server {
    ServerServices services;
    ServerDialect dialect;
    Settings settings;
    Random random;     /* between levels; a running level has its own in Simulation */
    double created_at; /* on the services' clock */
    int next_max_clients;
    int local_players; /* see server_set_local_players */
    PlayerId first_local_player;
    bool is_private;    /* the running game, or the last one */
    Writer entry_rules; /* the cvars that game code had set as the level began, for a restart: see play_cvars.h */
    ServerClient clients[SERVER_MAX_CLIENTS];
    Level *level; /* NULL when nothing runs */
};

/* The two halves of a tick. `read` applies one client's input. The second sends the result, or stops the server after a
 * fault. */
void level_run_tick(Level *level, double step, void (*read)(Level *level, ServerClient *client));
bool server_end_tick(Server *server, double step, Error *error);

/* The time that clients are told. */
static inline double level_clients_time(const Level *level)
{
    return level->sim.time + level->net.clock_lead;
}

static inline const Log *level_log(const Level *level)
{
    return level->qc ? qc_log(level->qc) : &level->server->services.log;
}

static inline const Settings *level_settings(const Level *level)
{
    return &level->server->settings;
}

static inline bool level_is_coop(const Level *level)
{
    return level->info.max_clients > 1 && level->globals->deathmatch == 0;
}

/* The connected client whose entity this is, or NULL. A level that is still spawning has none. */
static inline ServerClient *level_client(const Level *level, QcEntity entity)
{
    if (entity < 1 || entity > (QcEntity)level->info.max_clients || level->server->level != level)
        return NULL;
    ServerClient *client = &level->server->clients[entity - 1];
    return client->link ? client : NULL;
}

/* Steps through the connected clients: `for (ServerClient *client = NULL; level_next_client(level, &client);)`. */
static inline bool level_next_client(const Level *level, ServerClient **client)
{
    const QcEntity last = *client ? (QcEntity)(*client - level->server->clients) + 1 : 0;
    *client = NULL;
    for (QcEntity entity = last + 1; entity <= (QcEntity)level->info.max_clients && !*client; entity++)
        *client = level_client(level, entity);
    return *client != NULL;
}
