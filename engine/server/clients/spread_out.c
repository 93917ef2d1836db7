#include "engine/server/clients/spread_out.h"

#include "engine/base/text.h"
#include "engine/entity_world/collide.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

static bool is_player(const Level *level, QcEntity entity)
{
    const ServerClient *client = level_client(level, entity);
    return client && client->stage >= CLIENT_SPAWNED;
}

/* Game code telefrags with a trigger that the arriving player owns. */
static QcEntity owner_of(const Level *level, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    return level->world.is_free[entity] ? 0 : fields->solid == SOLID_TRIGGER ? fields->owner : entity;
}

static bool is_crowded(const Level *level, QcEntity player)
{
    const Box box = entity_fields(level, player)->absolute;
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++) {
        const QcEntity owner = owner_of(level, entity);
        if (owner != player && is_player(level, owner) && box_overlaps(box, entity_fields(level, entity)->absolute))
            return true;
    }
    return false;
}

static float floor_below(Level *level, QcEntity player, Vec3 place)
{
    enum { DEEPEST = 8192 };
    const Sweep down = {place, vec3_add(place, vec3(0, 0, -DEEPEST)), entity_fields(level, player)->box};
    return collide_sweep(&level->world, &down, COLLIDE_BRUSHES, player).end.z;
}

/* The place must be free, clear of `home`, and not over a ledge. */
static bool try_place(Level *level, QcEntity player, Vec3 home, Vec3 offset)
{
    enum { STEP_UP = 18, DEEPEST_DROP = 96, CLEARANCE = 6 };
    Fields *fields = entity_fields(level, player);
    const Sweep up = {home, vec3_add(home, vec3(0, 0, STEP_UP)), fields->box};
    const Vec3 raised = collide_sweep(&level->world, &up, COLLIDE_BRUSHES, player).end;
    const Sweep aside = {raised, vec3_add(raised, offset), fields->box};
    fields->origin = collide_sweep(&level->world, &aside, COLLIDE_BRUSHES, player).end;
    entity_link(&level->world, player);
    const float distance = float_max(fabsf(fields->origin.x - home.x), fabsf(fields->origin.y - home.y));
    return distance >= fields->size.x + CLEARANCE && !is_crowded(level, player) &&
           !collide_is_stuck(&level->world, player) &&
           floor_below(level, player, fields->origin) > floor_below(level, player, home) - DEEPEST_DROP;
}

static void bring_triggers(Level *level, QcEntity player, Vec3 home)
{
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++) {
        if (entity != player && owner_of(level, entity) == player &&
            vec3_equal(entity_fields(level, entity)->origin, home)) {
            entity_fields(level, entity)->origin = entity_fields(level, player)->origin;
            entity_link(&level->world, entity);
        }
    }
}

static void step_aside(Level *level, QcEntity player)
{
    enum { RINGS = 4, RING_WIDTH = 44 };
    static const int ways[][2] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    Fields *fields = entity_fields(level, player);
    const Vec3 home = fields->origin;
    for (int ring = 1; ring <= RINGS; ring++) {
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            const Vec3 offset =
                vec3_scale(vec3((float)ways[way][0], (float)ways[way][1], 0), (float)(ring * RING_WIDTH));
            if (try_place(level, player, home, offset)) {
                bring_triggers(level, player, home);
                return;
            }
        }
    }
    fields->origin = home;
    entity_link(&level->world, player);
}

static int count_coop_starts(const Level *level)
{
    int count = 0;
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++)
        count += !level->world.is_free[entity] &&
                 text_equal(qc_text(level->qc, entity_fields(level, entity)->classname), "info_player_coop");
    return count;
}

void spread_out_newcomer(Level *level, QcEntity newcomer)
{
    if (!level_is_coop(level))
        return;
    bool others_follow = false;
    int players = 0;
    for (ServerClient *client = NULL; level_next_client(level, &client); players++)
        others_follow |= client->link->local && client->stage < CLIENT_SPAWNED;
    /* The start is cleared ahead, since some mods hold a player back while it is taken. */
    if (is_crowded(level, newcomer) || (others_follow && count_coop_starts(level) < players))
        step_aside(level, newcomer);
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        if (client->stage >= CLIENT_SPAWNED && is_crowded(level, client->entity))
            step_aside(level, client->entity);
}

void spread_out_returner(Level *level, QcEntity player)
{
    entity_link(&level->world, player);
    if (entity_fields(level, player)->movetype == MOVETYPE_WALK && collide_is_stuck(&level->world, player))
        step_aside(level, player);
}
