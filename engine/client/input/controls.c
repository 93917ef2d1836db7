#include "engine/client/input/controls.h"

#include "engine/base/angles.h"
#include "engine/console/cvar.h"

static bool held(const Controls *controls, ButtonName control)
{
    return buttons_held(&controls->buttons, control);
}

static bool is_running(const Controls *controls)
{
    return held(controls, CONTROL_SPEED) != controls->settings.always_run;
}

static bool mouse_looks(const Controls *controls)
{
    return controls->settings.free_look || held(controls, CONTROL_MOUSE_LOOK);
}

void controls_clear(Controls *controls)
{
    controls->mouse_forward = controls->mouse_side = 0;
    controls->buttons.wheel_notches = 0;
    controls->drift_speed = controls->running_seconds = 0;
    buttons_end_move(&controls->buttons);
}

/* Degrees of pitch and yaw. */
static Vec3 key_turn(const Controls *controls, float seconds)
{
    const ControlSettings *settings = &controls->settings;
    const float scale = seconds * (is_running(controls) ? settings->fast_turn_scale : 1);
    float down = buttons_axis(&controls->buttons, CONTROL_LOOK_DOWN, CONTROL_LOOK_UP);
    if (held(controls, CONTROL_KEY_LOOK))
        down += buttons_axis(&controls->buttons, CONTROL_BACK, CONTROL_FORWARD);
    const float left =
        held(controls, CONTROL_STRAFE) ? 0 : buttons_axis(&controls->buttons, CONTROL_TURN_LEFT, CONTROL_TURN_RIGHT);
    return vec3(down * scale * settings->pitch_speed, left * scale * settings->yaw_speed, 0);
}

/* The same. Motion that does not turn the view moves the player. */
static Vec3 mouse_turn(Controls *controls, const ClientInput *input)
{
    const ControlSettings *settings = &controls->settings;
    const float x = input->mouse_x * settings->sensitivity, y = input->mouse_y * settings->sensitivity;
    const bool strafing = held(controls, CONTROL_STRAFE);
    Vec3 turn = vec3(0, 0, 0);
    if (strafing || (settings->look_strafe && mouse_looks(controls)))
        controls->mouse_side += x * settings->mouse_side;
    else
        turn.v[YAW] = -x * settings->mouse_yaw;
    if (mouse_looks(controls) && !strafing)
        turn.v[PITCH] = y * settings->mouse_pitch;
    else
        controls->mouse_forward -= y * settings->mouse_forward;
    return turn;
}

static void start_drift(Controls *controls)
{
    if (controls->drift_speed == 0)
        controls->drift_speed = controls->settings.centre_speed;
}

void controls_tilt(Controls *controls, const ClientInput *input)
{
    controls->stick_forward = float_clamp(input->move_forward, -1, 1);
    controls->stick_side = float_clamp(input->move_right, -1, 1);
}

void controls_slow_aim(ClientInput *input, float scale)
{
    input->mouse_x *= scale;
    input->mouse_y *= scale;
    input->look_yaw *= scale;
    input->look_pitch *= scale;
    input->gyro_yaw *= scale;
    input->gyro_pitch *= scale;
}

void controls_turn(Controls *controls, const ClientInput *input, float seconds, Vec3 *angles)
{
    const ControlSettings *settings = &controls->settings;
    const float wheeled = (float)controls->buttons.wheel_notches * settings->wheel_pitch;
    controls->buttons.wheel_notches = 0;

    const Vec3 turn = vec3_add(vec3_add(key_turn(controls, seconds), mouse_turn(controls, input)),
                               vec3(input->look_pitch + wheeled, input->look_yaw + input->flick_yaw, 0));
    /* A gyro is never quite still, so it does not stop the view from levelling, as other aiming does. */
    const Vec3 whole =
        vec3_add(turn, vec3(input->gyro_pitch - angles->v[PITCH] * input->flick_level, input->gyro_yaw, 0));
    if (!vec3_is_finite(whole))
        return;
    angles->v[YAW] = remainderf(angles->v[YAW] + whole.v[YAW], 360);
    angles->v[PITCH] = float_clamp(angles->v[PITCH] + whole.v[PITCH], settings->min_pitch, settings->max_pitch);

    if (turn.v[PITCH] != 0)
        controls->drift_speed = controls->running_seconds = 0;
    if (controls->was_looking && !mouse_looks(controls) && settings->look_spring)
        start_drift(controls);
    controls->was_looking = mouse_looks(controls);
}

void controls_drift(Controls *controls, float ideal_pitch, float seconds, Vec3 *angles)
{
    const ControlSettings *settings = &controls->settings;
    const bool moving = buttons_axis(&controls->buttons, CONTROL_FORWARD, CONTROL_BACK) != 0;
    controls->running_seconds = moving && !mouse_looks(controls) ? controls->running_seconds + seconds : 0;
    if (settings->look_spring && controls->running_seconds > settings->centre_delay)
        start_drift(controls);
    if (controls->drift_speed == 0)
        return;

    const float left = ideal_pitch - angles->v[PITCH], reach = controls->drift_speed * seconds;
    angles->v[PITCH] += float_clamp(left, -reach, reach);
    controls->drift_speed = fabsf(left) <= reach ? 0 : controls->drift_speed + settings->centre_speed * seconds;
}

/* The controls from CONTROL_ATTACK on are in the order of their bits. */
static uint8_t button_bits(const Buttons *buttons)
{
    uint8_t bits = 0;
    for (int control = CONTROL_ATTACK; control < CONTROL_COUNT; control++)
        bits |= (uint8_t)((buttons_amount(buttons, (ButtonName)control) > 0) << (control - CONTROL_ATTACK));
    return bits;
}

static float amount_axis(const Buttons *buttons, ButtonName positive, ButtonName negative)
{
    return buttons_amount(buttons, positive) - buttons_amount(buttons, negative);
}

MoveCommand controls_take_move(Controls *controls)
{
    const ControlSettings *settings = &controls->settings;
    const Buttons *buttons = &controls->buttons;
    const float scale = is_running(controls) ? settings->run_scale : 1;

    float forward = controls->stick_forward * settings->forward_speed;
    if (!held(controls, CONTROL_KEY_LOOK))
        forward += buttons_amount(buttons, CONTROL_FORWARD) * settings->forward_speed -
                   buttons_amount(buttons, CONTROL_BACK) * settings->back_speed;
    float side = amount_axis(buttons, CONTROL_MOVE_RIGHT, CONTROL_MOVE_LEFT);
    if (held(controls, CONTROL_STRAFE))
        side += amount_axis(buttons, CONTROL_TURN_RIGHT, CONTROL_TURN_LEFT);
    /* A stick has one speed for every direction, so that the player goes where it points. */
    side = side * settings->side_speed + controls->stick_side * settings->forward_speed;

    const MoveCommand move = {
        .forward = forward * scale + controls->mouse_forward,
        .side = side * scale + controls->mouse_side,
        .up = amount_axis(buttons, CONTROL_MOVE_UP, CONTROL_MOVE_DOWN) * settings->up_speed * scale,
        .buttons = button_bits(buttons),
        .impulse = buttons->impulse,
    };
    controls->mouse_forward = controls->mouse_side = 0;
    buttons_end_move(&controls->buttons);
    return move;
}

static void run_centre_view(void *owner, const Args *args)
{
    start_drift(owner);
}

#define SETTING(field) CVAR_FIELD(Controls, settings.field)

static const CvarSpec cvars[] = {
    {"cl_forwardspeed", "200", "Walking speed forwards", SETTING(forward_speed), CVAR_SAVED},
    {"cl_backspeed", "200", "Walking speed backwards", SETTING(back_speed), CVAR_SAVED},
    {"cl_sidespeed", "350", "Walking speed sideways", SETTING(side_speed)},
    {"cl_upspeed", "200", "Swimming speed up and down", SETTING(up_speed)},
    {"cl_movespeedkey", "2.0", "How much faster running is than walking", SETTING(run_scale)},
    {"cl_alwaysrun", "0", "Run unless +speed is held", SETTING(always_run), CVAR_SAVED},
    {"cl_yawspeed", "140", "Degrees a second that keys turn the view", SETTING(yaw_speed)},
    {"cl_pitchspeed", "150", "Degrees a second that keys tilt the view", SETTING(pitch_speed)},
    {"cl_anglespeedkey", "1.5", "How much faster keys turn the view when running", SETTING(fast_turn_scale)},
    {"cl_minpitch", "-90", "How far up the player can look", SETTING(min_pitch), CVAR_SAVED, -90, 0},
    {"cl_maxpitch", "90", "How far down the player can look", SETTING(max_pitch), CVAR_SAVED, 0, 90},
    {"cl_mwheelpitch", "5", "Degrees for each notch of a mouse wheel that is bound to +lookup or +lookdown",
     SETTING(wheel_pitch), CVAR_SAVED, -90, 90},
    {"sensitivity", "3", "Speed of the mouse", SETTING(sensitivity), CVAR_SAVED},
    {"m_yaw", "0.022", "Degrees that one count of the mouse turns", SETTING(mouse_yaw), CVAR_SAVED},
    {"m_pitch", "0.022", "Degrees that one count of the mouse tilts; negative inverts", SETTING(mouse_pitch),
     CVAR_SAVED},
    {"m_forward", "1", "Speed at which the mouse walks, when it does not look", SETTING(mouse_forward), CVAR_SAVED},
    {"m_side", "0.8", "Speed at which the mouse steps sideways", SETTING(mouse_side), CVAR_SAVED},
    {"freelook", "1", "Look up and down with the mouse, without holding +mlook", SETTING(free_look), CVAR_SAVED},
    {"lookspring", "0", "Level the view when mouse look ends, and when running", SETTING(look_spring), CVAR_SAVED},
    {"lookstrafe", "0", "Step sideways with the mouse during mouse look", SETTING(look_strafe), CVAR_SAVED},
    {"v_centermove", "0.15", "Seconds of running before lookspring levels the view", SETTING(centre_delay)},
    {"v_centerspeed", "500", "Degrees a second at which the view levels", SETTING(centre_speed), 0, 1, 100000},
};

static const CommandSpec commands[] = {{"centerview", run_centre_view, "Level the view"}};

bool controls_declare(Controls *controls, Console *console)
{
    return buttons_declare(&controls->buttons, console) && cvar_declare(console, cvars, COUNT_OF(cvars), controls) &&
           command_declare(console, commands, COUNT_OF(commands), controls);
}
