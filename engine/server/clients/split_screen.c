#include "engine/server/clients/split_screen.h"

#include "engine/base/local_players.h"
#include "engine/console/play_cvars.h"
#include "engine/entity_world/collide.h"
#include "engine/server/entities.h"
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

static bool is_player(const Level *level, QcEntity entity)
{
    const ServerClient *client = level_client(level, entity);
    return client && client->stage >= CLIENT_SPAWNED;
}

/* Game code telefrags with a trigger that the arriving player owns. */
static bool is_crowded(const Level *level, QcEntity player)
{
    const Box box = entity_fields(level, player)->absolute;
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++) {
        const Fields *other = entity_fields(level, entity);
        const QcEntity owner = other->solid == SOLID_TRIGGER ? other->owner : entity;
        if (!level->world.is_free[entity] && other->solid != SOLID_NOT && owner != player && is_player(level, owner) &&
            box_overlaps(box, other->absolute))
            return true;
    }
    return false;
}

static bool try_place(Level *level, QcEntity player, Vec3 home, Vec3 offset)
{
    enum { DEEPEST_DROP = 96 };
    Fields *fields = entity_fields(level, player);
    const Sweep aside = {home, vec3_add(home, offset), fields->box};
    fields->origin = collide_sweep(&level->world, &aside, COLLIDE_BRUSHES, player).end;
    entity_link(&level->world, player);
    const Sweep down = {fields->origin, vec3_add(fields->origin, vec3(0, 0, -DEEPEST_DROP)), fields->box};
    return !is_crowded(level, player) && !collide_is_stuck(&level->world, player) &&
           collide_sweep(&level->world, &down, COLLIDE_BRUSHES, player).fraction < 1;
}

static void step_aside(Level *level, QcEntity player)
{
    enum { RINGS = 4, RING_WIDTH = 40 };
    Fields *fields = entity_fields(level, player);
    const Vec3 home = fields->origin;
    if (fields->movetype != MOVETYPE_WALK || !is_crowded(level, player))
        return;
    for (int ring = 1; ring <= RINGS; ring++)
        for (int x = -ring; x <= ring; x += ring)
            for (int y = -ring; y <= ring; y += ring)
                if (try_place(level, player, home, vec3_scale(vec3((float)x, (float)y, 0), RING_WIDTH)))
                    return;
    fields->origin = home;
    entity_link(&level->world, player);
}

void split_screen_spread_out(Level *level, QcEntity newcomer)
{
    bool is_split = false;
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        is_split |= client->link->is_split;
    if (!is_split || !level_is_coop(level))
        return;
    step_aside(level, newcomer);
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        if (client->stage >= CLIENT_SPAWNED)
            step_aside(level, client->entity);
}
