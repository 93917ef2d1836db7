/* Where the eye and the weapon are: bob, roll, kicks, sway, stairs, the chase camera and the field of view. */
#pragma once

#include "engine/client/state.h"
#include "engine/console/cvar.h"
#include "engine/scene/scene.h"

typedef struct {
    Vec3 origin, angles;
} Placement;

typedef struct {
    float fov, zoom_fov, zoom_speed;
    bool fov_adapts;
    float bob, bob_cycle, bob_rise;
    float roll_angle, roll_speed;
    float kick_seconds, kick_roll, kick_pitch;
    int gun_kick;
    float idle_scale;
    Vec3 idle_rates, idle_sizes;
    Vec3 eye_offset;
    bool weapon_follows_size;
    bool chase;
    float chase_back, chase_up, chase_right;
} ViewSettings;

typedef struct {
    ViewSettings settings; /* cvars */
    Console *console;

    float widening; /* the share that split screen adds to the view's breadth */
    Vec3 kick;      /* from damage, at its strongest */
    float kick_left;
    bool wants_zoom;
    float zoom;      /* from 0 to 1 */
    float game_zoom; /* game code's `viewzoom`, which multiplies the view's breadth; 0 for none */
    Vec3 punch;
    float stair_z; /* the player's height, as the eye has caught up with it */

    Placement eye, weapon; /* the weapon's angles are a model's */
    bool is_free;          /* the eye has left the player, and stays where it is put */
} View;

/* The player, at the time of the picture. */
typedef struct {
    const ClientState *state;
    const Bsp *map;
    Placement body;
    float lift_rise; /* how much of the body's rise since the last picture was a lift's */
    float view_height;
    Vec3 punch;
    double seconds; /* since the last picture */
} ViewSubject;

bool view_declare(View *view, Console *console);
void view_clear(View *view);
/* Knocks the view away from a blow that came from `direction`. */
void view_kick(View *view, Vec3 view_angles, Vec3 direction, float severity);
/* Sets `eye` and `weapon`. */
void view_place(View *view, const ViewSubject *subject);
/* `fov`, as far as the player has zoomed. */
float view_fov(const View *view);
/* How much slower to aim, so that the picture moves as fast as it does without the zoom. */
float view_aim_scale(const View *view);
/* A view from `eye`, in a window of the scene's size. */
SceneView view_describe(const View *view, Placement eye, Rect viewport, const Scene *scene);
/* Adds a view from `eye` to the scene. Returns NULL when memory runs out. */
SceneView *view_add_to_scene(const View *view, Placement eye, Rect viewport, Scene *scene);
