#include "engine/client/view/view.h"

#include "engine/base/angles.h"
#include "engine/console/command.h"
#include "engine/world/hull.h"

enum { DEAD_ROLL = 80, STAIR_RISE_A_SECOND = 80, MOST_STAIR_LAG = 12, CHASE_SIGHT = 1 << 16, CHASE_CLEARANCE = 4 };
/* How far the eye may be from the origin and stay inside the usual player's box. */
enum { EYE_REACH = 14, LOWEST_EYE = -22, HIGHEST_EYE = 30 };

/* Keeps the eye off the planes that coordinates are rounded to, where a water surface would vanish. */
static const float eye_nudge = 1.0f / 32;
static const float punch_seconds = 0.03f;

#define SETTING(field) CVAR_FIELD(View, settings.field)

static const CvarSpec cvars[] = {
    {"fov", "90", "Field of view across a 4:3 picture, in degrees", SETTING(fov), CVAR_SAVED | CVAR_PERSONAL, 10, 170},
    {"fov_adapt", "1", "Widen the field of view on a wide display", SETTING(fov_adapts), CVAR_SAVED},
    {"zoom_fov", "30", "Field of view while zoomed in, in degrees", SETTING(zoom_fov), CVAR_SAVED, 10, 170},
    {"zoom_speed", "8", "A zoom takes one second divided by this; 0 is at once", SETTING(zoom_speed), CVAR_SAVED},
    {"cl_bob", "0.02", "How far the view bobs when running", SETTING(bob), CVAR_SAVED},
    {"cl_bobcycle", "0.6", "Seconds that one bob takes", SETTING(bob_cycle), .max = 100},
    {"cl_bobup", "0.5", "The share of a bob that is spent rising", SETTING(bob_rise), .min = 0.01f, .max = 0.99f},
    {"cl_rollangle", "2.0", "Degrees that the view leans when strafing", SETTING(roll_angle), CVAR_SAVED, -90, 90},
    {"cl_rollspeed", "200", "The sideways speed at which the view leans fully", SETTING(roll_speed), 0, 1, 10000},
    {"v_kicktime", "0.5", "Seconds that a blow tilts the view for", SETTING(kick_seconds), CVAR_SAVED, 0, 10},
    {"v_kickroll", "0.6", "How far a blow rolls the view", SETTING(kick_roll), CVAR_SAVED, -10, 10},
    {"v_kickpitch", "0.6", "How far a blow pitches the view", SETTING(kick_pitch), CVAR_SAVED, -10, 10},
    {"v_gunkick", "1", "Recoil: 0 none, 1 sudden, 2 smooth", SETTING(gun_kick), CVAR_SAVED, 0, 2},
    {"v_idlescale", "0", "How much the view sways", SETTING(idle_scale), 0, -1000, 1000},
    {"v_ipitch_cycle", "1", "Speed of the sway up and down", SETTING(idle_rates.x)},
    {"v_iyaw_cycle", "2", "Speed of the sway from side to side", SETTING(idle_rates.y)},
    {"v_iroll_cycle", "0.5", "Speed of the sway's roll", SETTING(idle_rates.z)},
    {"v_ipitch_level", "0.3", "Degrees of sway up and down", SETTING(idle_sizes.x), 0, -360, 360},
    {"v_iyaw_level", "0.3", "Degrees of sway from side to side", SETTING(idle_sizes.y), 0, -360, 360},
    {"v_iroll_level", "0.1", "Degrees of the sway's roll", SETTING(idle_sizes.z), 0, -360, 360},
    {"scr_ofsx", "0", "Moves the eye forwards, in single player", SETTING(eye_offset.x), 0, -100, 100},
    {"scr_ofsy", "0", "Moves the eye to the right, in single player", SETTING(eye_offset.y), 0, -100, 100},
    {"scr_ofsz", "0", "Moves the eye up, in single player", SETTING(eye_offset.z), 0, -100, 100},
    {"r_viewmodel_quake", "0", "Hold the weapon higher, as the original did", SETTING(weapon_follows_size), CVAR_SAVED},
    {"chase_active", "0", "Watch the player from behind", SETTING(chase), CVAR_PERSONAL},
    {"chase_back", "100", "How far behind the chase camera is", SETTING(chase_back), 0, -4096, 4096},
    {"chase_up", "16", "How far above the eye the chase camera is", SETTING(chase_up), 0, -4096, 4096},
    {"chase_right", "0", "How far to the right the chase camera is", SETTING(chase_right), 0, -4096, 4096},
};

static void run_zoom(void *owner, const Args *args)
{
    View *view = owner;
    const char sign = args->words[0][0];
    view->wants_zoom = sign == '+' || (sign != '-' && !view->wants_zoom);
}

static const CommandSpec commands[] = {
    {"+zoom", run_zoom, "Zoom in to zoom_fov while held"},
    {"-zoom", run_zoom, "End +zoom"},
    {"togglezoom", run_zoom, "Zoom in to zoom_fov, or back out"},
};

bool view_declare(View *view, Console *console)
{
    view->console = console;
    return cvar_declare(console, cvars, COUNT_OF(cvars), view) &&
           command_declare(console, commands, COUNT_OF(commands), view);
}

void view_clear(View *view)
{
    view->wants_zoom = false;
    view->zoom = view->game_zoom = view->kick_left = 0;
    view->punch = vec3(0, 0, 0);
    view->stair_z = INFINITY;
}

void view_kick(View *view, Vec3 view_angles, Vec3 direction, float severity)
{
    const Axes axes = angles_to_axes(view_angles);
    const Vec3 blow = vec3_scale(vec3_normalize(direction), severity);
    if (!vec3_is_finite(blow))
        return;
    view->kick = vec3(vec3_dot(blow, axes.forward) * view->settings.kick_pitch, 0,
                      vec3_dot(blow, axes.right) * view->settings.kick_roll);
    view->kick_left = view->settings.kick_seconds;
}

static float bob_height(const ViewSettings *settings, const ClientState *state)
{
    if (settings->bob_cycle <= 0)
        return 0;
    const float phase = (float)(fmod(state->time, settings->bob_cycle) / settings->bob_cycle);
    const float rise = settings->bob_rise;
    const float half_turns = phase < rise ? phase / rise : 1 + (phase - rise) / (1 - rise);
    const float size = hypotf(state->velocity.x, state->velocity.y) * settings->bob;
    return float_clamp(size * (0.3f + 0.7f * sinf(half_turns * (float)PI)), -7, 4);
}

static Vec3 sway(const ViewSettings *settings, double time, float scale)
{
    Vec3 angles;
    for (int axis = 0; axis < 3; axis++)
        angles.v[axis] = scale * (float)sin(time * settings->idle_rates.v[axis]) * settings->idle_sizes.v[axis];
    return angles;
}

/* The aim, with the lean of a strafe and the kick of a blow. */
static Vec3 tilted_aim(View *view, const ViewSubject *subject, const Axes *axes)
{
    const ViewSettings *settings = &view->settings;
    const ClientState *state = subject->state;
    Vec3 angles = state->view_angles;
    angles.v[ROLL] +=
        settings->roll_angle * float_clamp(vec3_dot(state->velocity, axes->right) / settings->roll_speed, -1, 1);
    if (view->kick_left > 0 && settings->kick_seconds > 0)
        angles = vec3_add_scaled(angles, view->kick, float_min(view->kick_left / settings->kick_seconds, 1));
    view->kick_left = float_max(view->kick_left - (float)subject->seconds, 0);
    if (state->stats[STAT_HEALTH] <= 0)
        angles.v[ROLL] = DEAD_ROLL;
    return angles;
}

static Vec3 recoil(View *view, const ViewSubject *subject)
{
    const float share = view->settings.gun_kick == 2 ? 1 - expf(-(float)subject->seconds / punch_seconds) : 1;
    view->punch = vec3_lerp(view->punch, subject->punch, share);
    return view->settings.gun_kick ? view->punch : vec3(0, 0, 0);
}

/* How far the eye is below where it would be, having not yet caught up with a step. */
static float stair_lag(View *view, const ViewSubject *subject)
{
    const float z = subject->body.origin.z;
    const float risen = view->stair_z + subject->lift_rise + (float)subject->seconds * STAIR_RISE_A_SECOND;
    view->stair_z = subject->state->on_ground ? float_clamp(risen, z - MOST_STAIR_LAG, z) : z;
    return z - view->stair_z;
}

static bool is_usual_height(float height)
{
    return height >= LOWEST_EYE && height <= HIGHEST_EYE;
}

/* Game code may give its player another shape. An eye outside the usual box stops short of the ceiling or the floor. */
static float eye_height(const ViewSubject *subject)
{
    enum { CLEARANCE = 12 };
    const float wanted = subject->view_height;
    if (is_usual_height(wanted))
        return wanted;
    const Vec3 from = subject->body.origin;
    const float clearance = copysignf(CLEARANCE, wanted);
    const Trace trace = hull_trace_line(subject->map, from, vec3_add(from, vec3(0, 0, wanted + clearance)));
    const float room = trace.fraction * (wanted + clearance) - clearance;
    return wanted > 0 ? float_max(room, HIGHEST_EYE) : float_min(room, LOWEST_EYE);
}

static Vec3 eye_offset(const ViewSettings *settings, const ViewSubject *subject, const Axes *axes, float height,
                       float bob)
{
    Vec3 offset = vec3(eye_nudge, eye_nudge, eye_nudge + (height + bob));
    if (subject->state->max_players == 1) {
        offset = vec3_add_scaled(offset, axes->forward, settings->eye_offset.x);
        offset = vec3_add_scaled(offset, axes->right, settings->eye_offset.y);
        offset = vec3_add_scaled(offset, axes->up, settings->eye_offset.z);
    }
    /* Inside the player's box, so never inside a wall. */
    const float middle = is_usual_height(height) ? 0 : height;
    return vec3_min(vec3_max(offset, vec3(-EYE_REACH, -EYE_REACH, middle + LOWEST_EYE)),
                    vec3(EYE_REACH, EYE_REACH, middle + HIGHEST_EYE));
}

/* Quake raised the weapon by as much as the status bar hid of it. */
static float weapon_lift(const View *view)
{
    if (!view->settings.weapon_follows_size)
        return 0;
    const float size = cvar_number(cvar_find(view->console, "viewsize"));
    return size == 100 ? 2 : size == 110 || size == 90 ? 1 : size == 80 ? 0.5f : 0;
}

/* Backs away as far as the walls allow, and looks at what the player aims at. */
static Placement chase_camera(const ViewSettings *settings, const ViewSubject *subject, Vec3 head, const Axes *axes)
{
    Vec3 wanted = vec3_add_scaled(head, axes->forward, -settings->chase_back);
    wanted = vec3_add_scaled(wanted, axes->right, settings->chase_right);
    wanted.z = head.z + settings->chase_up;
    const Trace back = hull_trace_line(subject->map, head, wanted);
    const Vec3 origin = vec3_add_scaled(back.end, back.normal, CHASE_CLEARANCE);
    const Vec3 target = hull_trace_line(subject->map, head, vec3_add_scaled(head, axes->forward, CHASE_SIGHT)).end;
    const Vec3 sight = vec3_sub(target, origin);
    Vec3 angles = angles_facing(sight);
    if (hypotf(sight.x, sight.y) < 1)
        angles.v[YAW] = subject->state->view_angles.v[YAW];
    return (Placement){origin, angles};
}

void view_place(View *view, const ViewSubject *subject)
{
    const ViewSettings *settings = &view->settings;
    const ClientState *state = subject->state;
    const float zoom_step = settings->zoom_speed > 0 ? settings->zoom_speed * (float)subject->seconds : 1;
    view->zoom = float_clamp(view->zoom + (view->wants_zoom && !state->intermission ? zoom_step : -zoom_step), 0, 1);
    if (view->is_free)
        return;
    view->game_zoom = state->intermission ? 0 : float_clamp((float)state->stats[STAT_VIEW_ZOOM] / UINT8_MAX, 0, 4);
    if (state->intermission) {
        view->eye = (Placement){subject->body.origin, vec3_add(subject->body.angles, sway(settings, state->time, 1))};
        return;
    }
    const Axes axes = angles_to_axes(state->view_angles);
    const float height = eye_height(subject), bob = bob_height(settings, state);
    const Vec3 feet = vec3_sub(subject->body.origin, vec3(0, 0, stair_lag(view, subject)));
    const Vec3 aim = tilted_aim(view, subject, &axes);
    const Vec3 swayed = sway(settings, state->time, settings->idle_scale);

    view->eye.origin = vec3_add(feet, eye_offset(settings, subject, &axes, height, bob));
    view->eye.angles = vec3_add(vec3_add(aim, swayed), recoil(view, subject));

    view->weapon.origin = vec3_add_scaled(feet, axes.forward, bob * 0.4f);
    view->weapon.origin.z += height + bob + weapon_lift(view);
    view->weapon.angles =
        vec3(-aim.v[PITCH] - 2 * swayed.v[PITCH], aim.v[YAW], state->view_angles.v[ROLL] - swayed.v[ROLL]);

    if (settings->chase)
        view->eye = chase_camera(settings, subject, vec3_add(feet, vec3(0, 0, height)), &axes);
}

static float whole_angle(float half_tangent)
{
    return (float)(atanf(half_tangent) * 360 / PI);
}

float view_fov(const View *view)
{
    const float eased = view->zoom * view->zoom * (3 - 2 * view->zoom);
    const float fov = float_lerp(view->settings.fov, view->settings.zoom_fov, eased);
    return view->game_zoom > 0 ? whole_angle(tanf(radians(fov) / 2) * view->game_zoom) : fov;
}

float view_aim_scale(const View *view)
{
    return tanf(radians(view_fov(view)) / 2) / tanf(radians(view->settings.fov) / 2);
}

SceneView view_describe(const View *view, Placement eye, Rect viewport, const Scene *scene)
{
    const float window_shape = (float)int_max(scene->width, 1) / (float)int_max(scene->height, 1);
    const float across = tanf(radians(view_fov(view)) / 2) * (view->settings.fov_adapts ? window_shape * 0.75f : 1) *
                         (1 + view->widening);
    const float down = across * (float)int_max(viewport.height, 1) / (float)int_max(viewport.width, 1);
    return (SceneView){eye.origin, eye.angles, whole_angle(across), whole_angle(down), viewport};
}

SceneView *view_add_to_scene(const View *view, Placement eye, Rect viewport, Scene *scene)
{
    return scene_add_view(scene, view_describe(view, eye, viewport, scene));
}
