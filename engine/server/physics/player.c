#include "engine/server/physics/player.h"

#include "engine/base/angles.h"
#include "engine/entity_world/collide.h"
#include "engine/entity_world/volumes.h"
#include "engine/server/clients/predicted_moves.h"
#include "engine/server/entities.h"
#include "engine/server/physics/mover.h"
#include "engine/server/physics/own_moves.h"
#include "engine/server/physics/physics.h"
#include "engine/server/server_private.h"

enum { PUNCH_DEGREES_PER_SECOND = 10 };

static void settle_punch(Fields *fields, double step)
{
    const float left = (float)(vec3_length(fields->punchangle) - PUNCH_DEGREES_PER_SECOND * step);
    fields->punchangle = vec3_scale(vec3_normalize(fields->punchangle), float_max(left, 0));
}

static void turn_model(Fields *fields)
{
    fields->angles = move_lean(fields->angles, fields->velocity);
    if (fields->fixangle == 0)
        fields->angles = move_face(fields->angles, vec3_add(fields->v_angle, fields->punchangle));
}

MoveWish player_wish_of(Vec3 speeds)
{
    if (!vec3_is_finite(speeds))
        return (MoveWish){0};
    return (MoveWish){float_clamp(speeds.x, INT16_MIN, INT16_MAX), float_clamp(speeds.y, INT16_MIN, INT16_MAX),
                      float_clamp(speeds.z, INT16_MIN, INT16_MAX)};
}

void player_steer(Level *level, const ServerClient *client)
{
    if (!level->info.run_client_command)
        player_steer_by(level, client->entity, client->wish);
}

void player_steer_by(Level *level, QcEntity player, MoveWish wish)
{
    Fields *fields = entity_fields(level, player);
    if (fields->movetype == MOVETYPE_NONE)
        return;
    settle_punch(fields, level->sim.step);
    if (fields->health <= 0)
        return;
    turn_model(fields);

    Mover mover;
    mover_begin(&mover, level, player);
    mover.body.on_ladder = fields->movetype == MOVETYPE_WALK && volumes_on_ladder(&level->world, player);
    if (mover.body.on_ladder && fields->button2 != 0)
        wish.up = level_settings(level)->rules.max_speed;
    move_steer(&mover.body, &mover.world, &level_settings(level)->rules, wish, level->sim.time, level->sim.step);
    mover_end(&mover);
}

static bool fits_at(Level *level, QcEntity player, Vec3 origin)
{
    entity_fields(level, player)->origin = origin;
    if (collide_is_stuck(&level->world, player))
        return false;
    entity_link_and_touch(level, player);
    return true;
}

/* A player in a wall goes back to the last good place, or else to the first free spot within a step above. */
static void free_if_stuck(Level *level, QcEntity player)
{
    Fields *fields = entity_fields(level, player);
    const Vec3 origin = fields->origin;
    if (!collide_is_stuck(&level->world, player)) {
        fields->oldorigin = origin;
        return;
    }
    if (fits_at(level, player, fields->oldorigin))
        return;
    for (int z = 0; z < MOVE_STEP_HEIGHT; z++)
        for (int x = -1; x <= 1; x++)
            for (int y = -1; y <= 1; y++)
                if (fits_at(level, player, vec3_add(origin, vec3((float)x, (float)y, (float)z))))
                    return;
    fields->origin = origin;
}

static void walk(Level *level, QcEntity player)
{
    Fields *fields = entity_fields(level, player);
    Mover mover;
    mover_begin(&mover, level, player);
    const bool swimming = move_check_water(&mover.body, &mover.world);
    fields->waterlevel = mover.body.water_level;
    fields->watertype = (float)mover.body.water_contents;
    if (!swimming && !mover.body.water_jumping && !volumes_on_ladder(&level->world, player))
        physics_fall(level, player);
    free_if_stuck(level, player);

    mover_begin(&mover, level, player);
    move_walk(&mover.body, &mover.world, &level_settings(level)->rules, level->sim.step);
    mover_end(&mover);
}

void player_move(Level *level, QcEntity player, int movetype)
{
    Fields *fields = entity_fields(level, player);
    if (movetype == MOVETYPE_WALK)
        walk(level, player);
    else if (movetype == MOVETYPE_FLY)
        physics_slide(level, player);
    else if (movetype == MOVETYPE_NOCLIP)
        fields->origin = vec3_add_scaled(fields->origin, fields->velocity, (float)level->sim.step);
}

/* False if its think removed it. */
static bool think_and_move(Level *level, QcEntity player)
{
    const ServerClient *client = level_client(level, player);
    const int movetype = float_to_int(entity_fields(level, player)->movetype);
    if (movetype == MOVETYPE_TOSS || movetype == MOVETYPE_BOUNCE || movetype == MOVETYPE_GIB)
        physics_toss(level, player);
    else if (!physics_think(level, player))
        return false;
    else if (!level->info.run_client_command)
        player_move(level, player, movetype);
    else if (client && client->stage >= CLIENT_SPAWNED)
        own_moves_run(level, client);
    return true;
}

void player_run(Level *level, QcEntity player)
{
    predicted_moves_pre_think(level, player);
    physics_limit_velocity(&level_settings(level)->rules, entity_fields(level, player));
    if (!physics_run_custom(level, player) && !think_and_move(level, player))
        return;
    entity_link_and_touch(level, player);
    entity_call(level, player, level->globals->player_post_think);
}

void player_set_ideal_pitch(Level *level, QcEntity player)
{
    enum { PROBES = 6, NEAREST = 36, SPACING = 12, DEPTH = 160 };
    Fields *fields = entity_fields(level, player);
    if (!bits_any(fields->flags, FL_ONGROUND))
        return;

    const Vec3 ahead = angles_to_axes(vec3(0, fields->angles.v[YAW], 0)).forward;
    int rise = 0, stairs = 0;
    float last_floor = 0;
    for (int i = 0; i < PROBES; i++) {
        Vec3 top = vec3_add_scaled(fields->origin, ahead, (float)(NEAREST + i * SPACING));
        top.z += fields->view_ofs.z;
        const Trace trace = collide_ray(&level->world, top, vec3(top.x, top.y, top.z - DEPTH), COLLIDE_BRUSHES, player);
        if (trace.all_solid || trace.fraction == 1)
            return;
        const int change = i > 0 ? float_to_int(trace.end.z - last_floor) : 0;
        last_floor = trace.end.z;
        if (change == 0)
            continue;
        if (stairs++ > 0 && change != rise)
            return;
        rise = change;
    }
    if (stairs != 1)
        fields->idealpitch = stairs ? -(float)rise * level_settings(level)->ideal_pitch_scale : 0;
}
