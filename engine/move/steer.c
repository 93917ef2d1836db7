/* Turns a player's input into velocity on the ground, in the air and in water, with friction. */
#include "engine/move/move.h"

#include "engine/base/angles.h"

enum { AIR_SPEED = 30, SINK_SPEED = 60, LADDER_STEEPNESS = 4, LEDGE_AHEAD = 16, LEDGE_DEPTH = 34 };
enum { LEAN_DEGREES = 2, LEAN_SPEED = 200, MODEL_LEAN_FACTOR = 4 };

Vec3 move_lean(Vec3 angles, Vec3 velocity)
{
    const float sideways = vec3_dot(velocity, angles_to_axes(angles).right);
    const float lean = float_clamp(sideways * LEAN_DEGREES / LEAN_SPEED, -LEAN_DEGREES, LEAN_DEGREES);
    angles.v[ROLL] = lean * MODEL_LEAN_FACTOR;
    return angles;
}

Vec3 move_face(Vec3 angles, Vec3 view_angles)
{
    return vec3(-view_angles.v[PITCH] / 3, view_angles.v[YAW], angles.v[ROLL]);
}

static Vec3 wish_along(Vec3 angles, float forward, float side)
{
    const Axes axes = angles_to_axes(angles);
    return vec3_add(vec3_scale(axes.forward, forward), vec3_scale(axes.right, side));
}

/* Scales `wish` down to `limit`, and returns its length. */
static float limit_speed(Vec3 *wish, float limit)
{
    const float speed = vec3_length(*wish);
    if (!(speed > limit))
        return speed;
    *wish = vec3_scale(*wish, limit / speed);
    return limit;
}

static void gain_speed(Body *body, Vec3 direction, float missing, double most)
{
    if (missing > 0)
        body->velocity = vec3_add_scaled(body->velocity, direction, float_min((float)most, missing));
}

static bool nears_ledge(const Body *body, const MoveWorld *world, float speed)
{
    const Vec3 toe = vec3(body->origin.x + body->velocity.x / speed * LEDGE_AHEAD,
                          body->origin.y + body->velocity.y / speed * LEDGE_AHEAD, body->origin.z + body->box.mins.z);
    return world->trace_brushes(world->user, toe, vec3(toe.x, toe.y, toe.z - LEDGE_DEPTH)).fraction == 1;
}

static void brake_on_ground(Body *body, const MoveWorld *world, const MoveRules *rules, double step)
{
    const float speed = sqrtf(body->velocity.x * body->velocity.x + body->velocity.y * body->velocity.y);
    if (speed == 0)
        return;
    const float friction = nears_ledge(body, world, speed) ? rules->friction * rules->edge_friction : rules->friction;
    const float slower = (float)(speed - step * float_max(speed, rules->stop_speed) * friction);
    body->velocity = vec3_scale(body->velocity, float_max(slower, 0) / speed);
}

static void steer_dry(Body *body, const MoveWorld *world, const MoveRules *rules, MoveWish keys, double step)
{
    Vec3 wish = wish_along(body->angles, keys.forward, keys.side);
    wish.z = body->mode == MOVE_WALKING ? 0 : keys.up;
    const Vec3 direction = vec3_normalize(wish);
    const float speed = limit_speed(&wish, rules->max_speed);

    if (body->mode == MOVE_NOCLIP) {
        body->velocity = wish;
    } else if (body->on_ground) {
        brake_on_ground(body, world, rules, step);
        gain_speed(body, direction, speed - vec3_dot(body->velocity, direction), rules->accelerate * step * speed);
    } else {
        /* Only the speed along the wish is capped, which is what makes strafe-jumping work. */
        const Vec3 air_direction = vec3_normalize(wish);
        const float missing = float_min(vec3_length(wish), AIR_SPEED) - vec3_dot(body->velocity, air_direction);
        gain_speed(body, air_direction, missing, rules->accelerate * speed * step);
    }
}

/* Ladders use the swimming code, except that the player does not sink, and a slight pitch is enough to climb. */
static void steer_swimming(Body *body, const MoveRules *rules, MoveWish keys, double step)
{
    Vec3 wish = wish_along(body->view_angles, keys.forward, keys.side);
    const bool idle = keys.forward == 0 && keys.side == 0 && keys.up == 0;
    if (body->on_ladder)
        wish.z = wish.z * LADDER_STEEPNESS + keys.up;
    else
        wish.z += idle ? -SINK_SPEED : keys.up;
    const float wanted = (float)(limit_speed(&wish, rules->max_speed) * 0.7);

    const float speed = vec3_length(body->velocity);
    const float slower = float_max((float)(speed - step * speed * rules->friction), 0);
    if (speed != 0)
        body->velocity = vec3_scale(body->velocity, slower / speed);
    gain_speed(body, vec3_normalize(wish), wanted - slower, rules->accelerate * wanted * step);
}

static void steer_freely(Body *body, const MoveRules *rules, MoveWish keys)
{
    body->velocity = wish_along(body->view_angles, keys.forward, keys.side);
    body->velocity.z += keys.up * 2;
    if (vec3_length(body->velocity) > rules->max_speed)
        body->velocity = vec3_scale(vec3_normalize(body->velocity), rules->max_speed);
}

static void follow_water_jump(Body *body, double now)
{
    if (now > body->hold_until || body->water_level == WATER_NONE) {
        body->water_jumping = false;
        body->hold_until = 0;
    }
    body->velocity.x = body->water_jump_velocity.x;
    body->velocity.y = body->water_jump_velocity.y;
}

void move_steer(Body *body, const MoveWorld *world, const MoveRules *rules, MoveWish wish, double now, double step)
{
    if (body->water_jumping) {
        follow_water_jump(body, now);
    } else if (body->mode == MOVE_NOCLIP && rules->free_noclip) {
        steer_freely(body, rules, wish);
    } else if (body->mode != MOVE_NOCLIP && (body->water_level >= WATER_WAIST || body->on_ladder)) {
        steer_swimming(body, rules, wish, step);
    } else {
        /* So that a player does not back into the teleporter just left. */
        if (now < body->hold_until && wish.forward < 0)
            wish.forward = 0;
        steer_dry(body, world, rules, wish, step);
    }
}
