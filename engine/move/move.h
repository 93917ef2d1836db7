/* How a body slides, walks and swims, in a world that it knows only through callbacks. The server runs players with
 * it, and a client can run the same code to predict. Every operation keeps Quake's precision and order. */
#pragma once

#include "engine/base/trace.h"

enum { MOVE_STEP_HEIGHT = 18 };

typedef enum { MOVE_WALKING, MOVE_FLYING, MOVE_NOCLIP } MoveMode;
typedef enum { WATER_NONE, WATER_FEET, WATER_WAIST, WATER_EYES } WaterDepth;

typedef struct {
    Vec3 origin, velocity;
    Box box; /* relative to the origin */
    MoveMode mode;
    bool on_ground;
    int32_t ground_entity;

    /* Only players use the rest. */
    Vec3 angles; /* the model's, which steer a walk */
    Vec3 view_angles;
    float eye_height;
    float water_level; /* a WaterDepth, unless game code changed it */
    int water_contents;
    bool on_ladder;
    bool water_jumping;
    Vec3 water_jump_velocity;
    float hold_until; /* when a water jump ends; until then the player cannot walk backwards */
} Body;

/* The speeds that a player asks for, in units a second. */
typedef struct {
    float forward, side, up;
} MoveWish;

typedef struct {
    float gravity, max_velocity;
    float max_speed, accelerate;
    float friction, edge_friction, stop_speed;
    bool no_step;
    bool free_noclip; /* noclip flies where the player looks */
} MoveRules;

typedef struct {
    /* Sweeps the body's box against all that stops it. */
    Trace (*trace)(void *user, Vec3 start, Vec3 end);
    /* A ray against brushes alone. */
    Trace (*trace_brushes)(void *user, Vec3 start, Vec3 end);
    /* A BSP contents value. */
    int (*contents)(void *user, Vec3 point);
    /* Whether an entity can be stood on. */
    bool (*is_ground)(void *user, int32_t entity);
    /* These two may be NULL. They run game code, and so may change the body. */
    /* A slide has met an entity. False if the body is gone. */
    bool (*hit)(void *user, Body *body, int32_t entity);
    /* Moves the body straight on until something is in the way, touching what it meets. */
    Trace (*push)(void *user, Body *body, Vec3 offset);
    void *user;
} MoveWorld;

/* Whether a surface is level enough to stand on. */
static inline bool move_is_floor(Vec3 normal)
{
    return normal.z > 0.7;
}

/* The velocity after meeting a plane: a `bounce` of 1 slides along it, and 2 would mirror. */
Vec3 move_deflect(Vec3 velocity, Vec3 normal, float bounce);
/* The velocity after a step of falling. `scale` multiplies gravity for this body. */
Vec3 move_fall(Vec3 velocity, const MoveRules *rules, float scale, double step);

typedef struct {
    bool hit_floor;
    bool hit_wall; /* an upright one, or the body is wedged */
    Vec3 wall_normal;
} Slide;

/* Follows the velocity for `seconds`, sliding along what it meets. */
Slide move_slide(Body *body, const MoveWorld *world, float seconds);
/* Slides, and climbs a step if one is in the way. */
void move_walk(Body *body, const MoveWorld *world, const MoveRules *rules, double step);
/* Sets the water level and contents. True if the body is deep enough to swim. */
bool move_check_water(Body *body, const MoveWorld *world);

/* A player's model leans into a sidestep, and shows a third of the view's pitch. These give its new angles. */
Vec3 move_lean(Vec3 angles, Vec3 velocity);
Vec3 move_face(Vec3 angles, Vec3 view_angles);
/* Turns a player's wish into velocity, with friction. `now` is the game's time. */
void move_steer(Body *body, const MoveWorld *world, const MoveRules *rules, MoveWish wish, double now, double step);
