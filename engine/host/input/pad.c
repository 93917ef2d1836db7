#include "engine/host/input/pad.h"

#include "engine/base/scalar.h"
#include "engine/console/cvar.h"

#include <math.h>

#define KEY_BIT(key) (1U << ((key)-KEY_PAD_A))
#define DIRECTION_BITS (KEY_BIT(KEY_PAD_UP) | KEY_BIT(KEY_PAD_DOWN) | KEY_BIT(KEY_PAD_LEFT) | KEY_BIT(KEY_PAD_RIGHT))

static const double FIRST_REPEAT_SECONDS = 0.4;
static const double REPEAT_SECONDS = 0.08;
static const float MENU_TILT = 0.6f;
/* A trigger or stick that acts as a key lets go at this share of the travel that pressed it, so it cannot chatter. */
static const float RELEASE_SHARE = 0.75f;

#define SETTING(field) CVAR_FIELD(Pad, field), .flags = CVAR_SAVED | CVAR_PERSONAL

static const CvarSpec cvars[] = {
    {"joy_enable", "1", "Use a game controller", SETTING(enabled)},
    {"joy_invert", "0", "Push the look stick forward to look down", SETTING(invert)},
    {"joy_swapmovelook", "0", "Move with the right stick and look with the left", SETTING(swap_sticks)},
    {"joy_deadzone_look", "0.175", "Travel of the look stick that is ignored", SETTING(deadzone_look), .max = 0.6f},
    {"joy_deadzone_move", "0.175", "Travel of the move stick that is ignored", SETTING(deadzone_move), .max = 0.6f},
    {"joy_deadzone_trigger", "0.2", "Travel at which a trigger counts as pressed", SETTING(deadzone_trigger),
     .max = 0.9f},
    {"joy_outer_threshold_look", "0.02", "Travel at the look stick's rim that counts as full", SETTING(outer_look),
     .max = 0.3f},
    {"joy_outer_threshold_move", "0.02", "Travel at the move stick's rim that counts as full", SETTING(outer_move),
     .max = 0.3f},
    {"joy_exponent", "2", "Response curve of the look stick: higher is finer near the centre", SETTING(exponent_look),
     .min = 1, .max = 5},
    {"joy_exponent_move", "2", "Response curve of the move stick", SETTING(exponent_move), .min = 1, .max = 5},
    {"joy_sensitivity_yaw", "240", "Fastest turn with the look stick, in degrees a second", SETTING(yaw_speed),
     .min = 10, .max = 1440},
    {"joy_sensitivity_pitch", "130", "Fastest look up or down with the stick, in degrees a second",
     SETTING(pitch_speed), .min = 10, .max = 1440},
    {"joy_rumble", "0.5", "Strength of the controller's rumble", SETTING(rumble), .max = 1},
};

bool pad_declare(Pad *pad, Console *console)
{
    return cvar_declare(console, cvars, COUNT_OF(cvars), pad) && gyro_declare(&pad->gyro, console) &&
           flick_stick_declare(&pad->flick, console);
}

static uint32_t analogue_key(const Pad *pad, Key key, float travel, float threshold)
{
    const bool was_held = pad->held & KEY_BIT(key);
    return travel > threshold * (was_held ? RELEASE_SHARE : 1) ? KEY_BIT(key) : 0;
}

static uint32_t held_keys(const Pad *pad, const PadState *state, bool in_menu)
{
    uint32_t held = state->buttons;
    held |= analogue_key(pad, KEY_PAD_LEFT_TRIGGER, state->left_trigger, pad->deadzone_trigger);
    held |= analogue_key(pad, KEY_PAD_RIGHT_TRIGGER, state->right_trigger, pad->deadzone_trigger);
    if (!in_menu)
        return held;
    const Stick stick = pad->swap_sticks ? state->right : state->left;
    if (fabsf(stick.x) > fabsf(stick.y))
        return held | analogue_key(pad, stick.x < 0 ? KEY_PAD_LEFT : KEY_PAD_RIGHT, fabsf(stick.x), MENU_TILT);
    return held | analogue_key(pad, stick.y < 0 ? KEY_PAD_UP : KEY_PAD_DOWN, fabsf(stick.y), MENU_TILT);
}

size_t pad_events(Pad *pad, const PadState *state, bool in_menu, double now, InputEvent events[PAD_BUTTONS])
{
    const uint32_t held = pad->enabled ? held_keys(pad, state, in_menu) : 0;
    const uint32_t changed = held ^ pad->held;
    pad->held = held;

    uint32_t repeated = 0;
    pad->repeating &= in_menu ? held : 0;
    if (changed & held & DIRECTION_BITS) {
        pad->repeating = changed & held & DIRECTION_BITS;
        pad->repeat_at = now + FIRST_REPEAT_SECONDS;
    } else if (now >= pad->repeat_at) {
        repeated = pad->repeating;
        pad->repeat_at = now + REPEAT_SECONDS;
    }

    size_t count = 0;
    for (Key key = KEY_PAD_A; key < KEY_PAD_ALT_A; key++)
        if ((changed | repeated) & KEY_BIT(key))
            events[count++] = (InputEvent){.kind = held & KEY_BIT(key) ? INPUT_KEY_DOWN : INPUT_KEY_UP,
                                           .key = key,
                                           .repeat = repeated & KEY_BIT(key)};
    return count;
}

/* The dead zone is round and the curve bends only the distance, so the stick's direction is kept. */
static Stick shape(Stick stick, float deadzone, float outer, float exponent)
{
    const float travel = hypotf(stick.x, stick.y);
    if (travel <= deadzone)
        return (Stick){0, 0};
    const float strength = powf(float_min((travel - deadzone) / (1 - outer - deadzone), 1), exponent);
    return (Stick){stick.x * strength / travel, stick.y * strength / travel};
}

PadMotion pad_motion(Pad *pad, const PadState *state, float seconds)
{
    if (!pad->enabled)
        return (PadMotion){0};
    const Stick look_stick = pad->swap_sticks ? state->left : state->right;
    const Stick move_stick = pad->swap_sticks ? state->right : state->left;
    const Stick look = shape(look_stick, pad->deadzone_look, pad->outer_look, pad->exponent_look);
    const Stick move = shape(move_stick, pad->deadzone_move, pad->outer_move, pad->exponent_move);
    PadMotion motion = {
        .forward = -move.y,
        .side = move.x,
        .pitch = (pad->invert ? -look.y : look.y) * pad->pitch_speed * seconds,
        .yaw = -look.x * pad->yaw_speed * seconds,
        .look = shape(look_stick, pad->deadzone_look, pad->outer_look, 1),
        .gyro = gyro_turn(&pad->gyro, state, seconds),
    };
    /* Without a gyro, a flick stick would leave no way to look up or down. */
    if (pad->flick.enabled && pad->gyro.enabled && state->has_gyro) {
        motion.flick = flick_stick_turn(&pad->flick, look_stick, seconds);
        motion.pitch = motion.yaw = 0;
    }
    return motion;
}
