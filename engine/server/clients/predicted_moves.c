#include "engine/server/clients/predicted_moves.h"

#include "engine/base/text.h"
#include "engine/entity_world/volumes.h"
#include "engine/net/link.h"
#include "engine/server/clients/clients.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

/* The flag by which most game code remembers that the jump button has been let go. */
enum { FL_JUMP_RELEASED = 1 << 12 };
enum { USUAL_JUMP_SPEED = 270, SOLID_REACH = 256, UNPREDICTABLE_REACH = 32 };

void predicted_moves_offer(ServerClient *client)
{
    char line[32];
    text_format(line, sizeof line, "//sconce_predict %d\n", NET_PREDICTION_VERSION);
    if (!client->link->local)
        messages_text(&client->reliable, SVC_STUFF_TEXT, line);
}

void predicted_moves_ask(Level *level, ServerClient *client, const Args *args)
{
    client->prediction.asked = text_to_int(args->words[1]) == NET_PREDICTION_VERSION;
}

void predicted_moves_read(ServerClient *client, Reader *in)
{
    const NumberedMoves moves = net_read_numbered_moves(in);
    if (!in->failed && client->prediction.asked && client->stage == CLIENT_PLAYING)
        move_queue_add(&client->prediction.moves, &moves);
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

static uint16_t describe_flags(const Level *level, const ServerClient *client)
{
    const Fields *fields = entity_fields(level, client->entity);
    const MoveRules *rules = &level_settings(level)->rules;
    const bool flying = fields->movetype == MOVETYPE_FLY, noclip = fields->movetype == MOVETYPE_NOCLIP;
    const bool steers = fields->health > 0 && (flying || noclip || fields->movetype == MOVETYPE_WALK);
    const bool needs_release = client->prediction.jump_needs_release;
    return (uint16_t)((steers && !level->sim.paused ? MOTION_PREDICTABLE : 0) | (flying ? MOTION_FLYING : 0) |
                      (noclip ? MOTION_NOCLIP : 0) | (bits_any(fields->flags, FL_ONGROUND) ? MOTION_ON_GROUND : 0) |
                      (bits_any(fields->flags, FL_WATERJUMP) ? MOTION_WATER_JUMPING : 0) |
                      (needs_release && !bits_any(fields->flags, FL_JUMP_RELEASED) ? MOTION_JUMP_HELD : 0) |
                      (needs_release ? 0 : MOTION_JUMP_REPEATS) | (rules->no_step ? MOTION_NO_STEP : 0) |
                      (rules->free_noclip ? MOTION_FREE_NOCLIP : 0));
}

static float gap_between(Box a, Box b)
{
    const Vec3 gaps = vec3_max(vec3_sub(a.mins, b.maxs), vec3_sub(b.mins, a.maxs));
    return vec3_length(vec3_max(gaps, vec3(0, 0, 0)));
}

static Solid describe_solid(const Level *level, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    const bool is_brush = fields->solid == SOLID_BSP && entity_brush(&level->world, entity);
    return (Solid){(uint16_t)entity, is_brush ? (uint16_t)fields->modelindex : 0, fields->origin, fields->box};
}

/* The nearest things in the player's way, nearest first. */
static void list_solids(Level *level, QcEntity player, Motion *motion)
{
    const Fields *own = entity_fields(level, player);
    const Box reach = box_grow(own->absolute, SOLID_REACH);
    AreaHits *nearby = &level->world.nearby;
    nearby->count = 0;
    if (!area_query(&level->world.area, AREA_BRUSHES, reach, nearby) ||
        !area_query(&level->world.area, AREA_BODIES, reach, nearby))
        return;

    float gaps[NET_MAX_SOLIDS];
    for (size_t i = 0; i < nearby->count; i++) {
        const QcEntity entity = (QcEntity)nearby->items[i].entity;
        const Fields *fields = entity_fields(level, entity);
        if (entity == player || fields->solid < SOLID_BBOX || volumes_include(&level->world, entity) ||
            fields->size.x == 0 || fields->owner == player || own->owner == entity)
            continue;
        const float gap = gap_between(own->absolute, fields->absolute);
        size_t at = motion->solid_count;
        for (; at > 0 && gaps[at - 1] > gap; at--) {
            if (at < NET_MAX_SOLIDS) {
                gaps[at] = gaps[at - 1];
                motion->solids[at] = motion->solids[at - 1];
            }
        }
        if (at < NET_MAX_SOLIDS) {
            gaps[at] = gap;
            motion->solids[at] = describe_solid(level, entity);
            motion->solid_count = size_min(motion->solid_count + 1, NET_MAX_SOLIDS);
        }
    }
}

/* A client's prediction handles neither rotated brushes nor volumes, so it is switched off near them. */
static bool is_near_unpredictable(Level *level, const Fields *player, const Motion *motion)
{
    const Box reach = box_grow(player->absolute, UNPREDICTABLE_REACH);
    for (size_t i = 0; i < motion->solid_count; i++) {
        const Fields *solid = entity_fields(level, motion->solids[i].entity);
        if (motion->solids[i].model &&
            !vec3_equal(entity_brush_angles(&level->world, motion->solids[i].entity), vec3(0, 0, 0)) &&
            box_overlaps(solid->absolute, reach))
            return true;
    }
    return volumes_near(&level->world, reach);
}

void predicted_moves_write(Level *level, const ServerClient *client, Writer *out)
{
    if (!client->prediction.asked)
        return;
    const Fields *fields = entity_fields(level, client->entity);
    const MoveRules *rules = &level_settings(level)->rules;
    Motion motion = {
        .last_move = client->prediction.moves.last_taken,
        .flags = describe_flags(level, client),
        .player = (uint16_t)client->entity,
        .ground_entity = (uint16_t)fields->groundentity,
        .water_level = (uint8_t)float_clamp(fields->waterlevel, WATER_NONE, WATER_EYES),
        .origin = fields->origin,
        .velocity = fields->velocity,
        .angles = fields->angles,
        .box = fields->box,
        .eye_height = fields->view_ofs.z,
        .hold_seconds = (float)(fields->teleport_time - level->sim.time),
        .water_jump_x = fields->movedir.x,
        .water_jump_y = fields->movedir.y,
        .step = (float)level->sim.step,
        .gravity = rules->gravity * entity_gravity_scale(level, client->entity),
        .max_velocity = rules->max_velocity,
        .max_speed = rules->max_speed,
        .accelerate = rules->accelerate,
        .friction = rules->friction,
        .edge_friction = rules->edge_friction,
        .stop_speed = rules->stop_speed,
        .jump_speed = client->prediction.jump_speed > 0 ? client->prediction.jump_speed : USUAL_JUMP_SPEED,
    };
    list_solids(level, client->entity, &motion);
    if (is_near_unpredictable(level, fields, &motion))
        motion.flags &= (uint16_t)~MOTION_PREDICTABLE;
    net_write_motion(out, &motion);
}
