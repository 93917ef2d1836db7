#include "engine/server/clients/predicted_moves.h"

#include "engine/entity_world/volumes.h"
#include "engine/net/extensions/deltas.h"
#include "engine/net/link.h"
#include "engine/server/clients/clients.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

/* The flag by which most game code remembers that the jump button has been let go. */
enum { FL_JUMP_RELEASED = 1 << 12 };
enum { USUAL_JUMP_SPEED = 270, UNPREDICTABLE_REACH = 32 };

/* Only a client that has been told the tick's length makes one move for each tick. */
void predicted_moves_add(Level *level, ServerClient *client, const MoveCommand *move)
{
    MoveQueue *queue = &client->prediction.moves;
    move_queue_add(queue, move);
    while (queue->count > 0 && (!client->prediction.move_type || level->sim.paused || level->net.is_rewinding))
        clients_take_move(level, client, move_queue_pop(queue));
}

void predicted_moves_apply_next(Level *level, ServerClient *client)
{
    MoveCommand move;
    if (move_queue_take(&client->prediction.moves, level->sim.step, &move))
        clients_take_move(level, client, move);
}

void predicted_moves_pre_think(Level *level, QcEntity player)
{
    const Fields *fields = entity_fields(level, player);
    const bool may_jump = fields->button2 != 0 && bits_any(fields->flags, FL_ONGROUND);
    const float rise = fields->velocity.z;
    entity_call(level, player, level->globals->player_pre_think);

    ServerClient *client = level_client(level, player);
    if (!client)
        return;
    client->prediction.jump_needs_release |= bits_any(fields->flags, FL_JUMP_RELEASED);
    if (may_jump && !bits_any(fields->flags, FL_ONGROUND) && fields->velocity.z > rise)
        client->prediction.jump_speed = fields->velocity.z - rise;
}

static bool game_code_has_taken_the_stats(const Level *level)
{
    for (size_t index = STAT_MOVE_FLAGS; index < NET_MAX_STATS; index++)
        if (level->sim.mod_stats[index].type != PROGS_VOID)
            return true;
    return false;
}

/* A client's prediction handles neither rotated brushes nor volumes, so it is switched off near them. */
static bool is_near_unpredictable(Level *level, const Fields *player)
{
    const Box reach = box_grow(player->absolute, UNPREDICTABLE_REACH);
    AreaHits *nearby = &level->world.nearby;
    nearby->count = 0;
    if (!area_query(&level->world.area, AREA_BRUSHES, reach, nearby))
        return true;
    for (size_t i = 0; i < nearby->count; i++) {
        const QcEntity entity = (QcEntity)nearby->items[i].entity;
        if (entity_fields(level, entity)->solid == SOLID_BSP && entity_brush(&level->world, entity) &&
            !vec3_equal(entity_brush_angles(&level->world, entity), vec3(0, 0, 0)))
            return true;
    }
    return volumes_near(&level->world, reach);
}

static uint8_t describe_move_type(Level *level, const ServerClient *client)
{
    const Fields *fields = entity_fields(level, client->entity);
    const float type = fields->movetype;
    const bool steers =
        fields->health > 0 && (type == MOVETYPE_WALK || type == MOVETYPE_FLY || type == MOVETYPE_NOCLIP);
    const int custom = level->info.offsets.custom_physics;
    const bool moved_by_game_code =
        level->info.run_client_command || (custom >= 0 && qc_entity(level->qc, client->entity)[custom].function);
    if (!steers || moved_by_game_code || level->sim.paused || level->net.is_rewinding ||
        is_near_unpredictable(level, fields))
        return DELTA_MOVE_TOSS;
    const bool jump_held = client->prediction.jump_needs_release && !bits_any(fields->flags, FL_JUMP_RELEASED);
    return (uint8_t)((int)type | (jump_held ? DELTA_MOVE_JUMP_HELD : 0));
}

void predicted_moves_update(Level *level, ServerClient *client)
{
    const bool is_told = !client->link->local && !client->link->other_engine && !game_code_has_taken_the_stats(level);
    client->prediction.move_type = is_told ? describe_move_type(level, client) : 0;
}

uint16_t predicted_moves_describe_solid(const Level *level, const ServerClient *client, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    if (!client->prediction.move_type)
        return DELTA_SOLID_NOT;
    if (entity == client->entity)
        return net_encode_solid(fields->box);
    if (fields->solid < SOLID_BBOX || fields->size.x == 0 || fields->owner == client->entity ||
        entity_fields(level, client->entity)->owner == entity || volumes_include(&level->world, entity))
        return DELTA_SOLID_NOT;
    /* A box that is a brush model's own, as an exploding crate's is, is not about the origin. Its model stands in. */
    const uint16_t box = fields->solid == SOLID_BSP ? DELTA_SOLID_NOT : net_encode_solid(fields->box);
    return box || !entity_brush(&level->world, entity) ? box : DELTA_SOLID_BRUSH;
}

void predicted_moves_describe_rules(const Level *level, const ServerClient *client, float stats[NET_MAX_STATS])
{
    if (!client->prediction.move_type)
        return;
    const Fields *fields = entity_fields(level, client->entity);
    const MoveRules *rules = &level_settings(level)->rules;
    const bool water_jumping = bits_any(fields->flags, FL_WATERJUMP);
    stats[STAT_MOVE_FLAGS] =
        (float)((water_jumping ? MOVE_FLAG_WATER_JUMPING : 0) |
                (client->prediction.jump_needs_release ? 0 : MOVE_FLAG_JUMP_REPEATS) |
                (rules->no_step ? MOVE_FLAG_NO_STEP : 0) | (rules->free_noclip ? MOVE_FLAG_FREE_NOCLIP : 0));
    stats[STAT_MAX_VELOCITY] = rules->max_velocity;
    stats[STAT_HOLD_UNTIL] = fields->teleport_time;
    stats[STAT_WATER_JUMP] = water_jumping ? fields->movedir.x : 0;
    stats[STAT_WATER_JUMP + 1] = water_jumping ? fields->movedir.y : 0;
    stats[STAT_FRICTION] = rules->friction;
    stats[STAT_TICK_SECONDS] = (float)level->sim.step;
    stats[STAT_GRAVITY] = rules->gravity;
    stats[STAT_STOP_SPEED] = rules->stop_speed;
    stats[STAT_MAX_SPEED] = rules->max_speed;
    stats[STAT_ACCELERATE] = rules->accelerate;
    stats[STAT_GRAVITY_SCALE] = entity_gravity_scale(level, client->entity);
    stats[STAT_JUMP_SPEED] = client->prediction.jump_speed > 0 ? client->prediction.jump_speed : USUAL_JUMP_SPEED;
    stats[STAT_EDGE_FRICTION] = rules->edge_friction;
}
