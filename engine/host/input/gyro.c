#include "engine/host/input/gyro.h"

#include "engine/base/scalar.h"
#include "engine/console/command.h"
#include "engine/console/cvar.h"

#include <math.h>

/* A calibration gives the player time to lay the controller down, and then measures. */
static const float SETTLE_SECONDS = 2, MEASURE_SECONDS = 2;
/* In degrees a second. A sensor at rest wavers less than this, and a hand more. */
static const float MOST_WAVER = 5;

#define SETTING(field) CVAR_FIELD(Gyro, field), .flags = CVAR_SAVED | CVAR_PERSONAL

static const CvarSpec cvars[] = {
    {"gyro_enable", "0", "Aim by turning the controller", SETTING(enabled)},
    {"gyro_mode", "2", "Holding +gyroaction: 0 does nothing, 1 enables the gyro, 2 disables it, 3 inverts it",
     SETTING(button), .max = GYRO_BUTTON_INVERTS},
    {"gyro_turning_axis", "0", "The view turns with the controller's 0 yaw, 1 roll", SETTING(turns_by_roll)},
    {"gyro_yawsensitivity", "2.5", "Degrees turned for each degree that the controller turns", SETTING(yaw_scale),
     .min = -20, .max = 20},
    {"gyro_pitchsensitivity", "2.5", "Degrees looked up for each degree that the controller tilts",
     SETTING(pitch_scale), .min = -20, .max = 20},
    {"gyro_noise_thresh", "1.5", "Gyro movement slower than this, in degrees a second, is damped", SETTING(noise),
     .max = 10},
    {"gyro_calibration_x", "0", "The gyro's pitch at rest, in radians a second", SETTING(bias_pitch), .min = -1,
     .max = 1},
    {"gyro_calibration_y", "0", "The gyro's yaw at rest, in radians a second", SETTING(bias_yaw), .min = -1, .max = 1},
    {"gyro_calibration_z", "0", "The gyro's roll at rest, in radians a second", SETTING(bias_roll), .min = -1,
     .max = 1},
};

static void hold_button(void *owner, const Args *args)
{
    Gyro *gyro = owner;
    gyro->button_held = args->words[0][0] == '+';
}

static void begin_calibration(void *owner, const Args *args)
{
    Gyro *gyro = owner;
    if (command_is_players(args->source))
        gyro->calibration = (GyroCalibration){.is_running = true};
}

bool gyro_declare(Gyro *gyro, Console *console)
{
    static const CommandSpec commands[] = {
        {"+gyroaction", hold_button, "Switch the gyro while held, as gyro_mode says"},
        {"-gyroaction", hold_button, "End +gyroaction"},
        {"gyro_calibrate", begin_calibration, "Measure the gyro's drift while the controller lies still",
         COMMAND_NOT_FROM_SERVER | COMMAND_FROM_ANY_KEY},
    };
    gyro->console = console;
    return cvar_declare(console, cvars, COUNT_OF(cvars), gyro) &&
           command_declare(console, commands, COUNT_OF(commands), gyro);
}

/* 1, 0 or -1. */
static float direction(const Gyro *gyro)
{
    switch (gyro->button) {
    case GYRO_BUTTON_ENABLES:
        return gyro->button_held ? 1 : 0;
    case GYRO_BUTTON_DISABLES:
        return gyro->button_held ? 0 : 1;
    case GYRO_BUTTON_INVERTS:
        return gyro->button_held ? -1 : 1;
    default:
        return 1;
    }
}

GyroTurn gyro_turn(const Gyro *gyro, const PadState *state, float seconds)
{
    if (!gyro->enabled || !state->has_gyro || gyro->calibration.is_running)
        return (GyroTurn){0};
    const float up = state->gyro[GYRO_PITCH] - gyro->bias_pitch / radians(1);
    /* Rolling has the opposite sign, as in Ironwail, so that an imported sensitivity turns the same way. */
    const float left = gyro->turns_by_roll ? gyro->bias_roll / radians(1) - state->gyro[GYRO_ROLL]
                                           : state->gyro[GYRO_YAW] - gyro->bias_yaw / radians(1);
    const float speed = hypotf(up, left);
    const float scale = (speed < gyro->noise ? speed / gyro->noise : 1) * direction(gyro) * seconds;
    return (GyroTurn){-up * gyro->pitch_scale * scale, left * gyro->yaw_scale * scale};
}

/* False once the controller has moved. */
static bool measure(GyroCalibration *calibration, const PadState *state, float seconds)
{
    bool is_still = true;
    for (int axis = 0; axis < GYRO_AXES; axis++) {
        const float rate = state->gyro[axis];
        calibration->lowest[axis] = calibration->measured > 0 ? float_min(calibration->lowest[axis], rate) : rate;
        calibration->highest[axis] = calibration->measured > 0 ? float_max(calibration->highest[axis], rate) : rate;
        calibration->sum[axis] += rate * seconds;
        is_still &= calibration->highest[axis] - calibration->lowest[axis] <= MOST_WAVER;
    }
    calibration->measured += seconds;
    return is_still;
}

const char *gyro_calibrate(Gyro *gyro, const PadState *state, float seconds)
{
    static const char *const names[GYRO_AXES] = {"gyro_calibration_x", "gyro_calibration_y", "gyro_calibration_z"};
    GyroCalibration *calibration = &gyro->calibration;
    if (!calibration->is_running || seconds <= 0)
        return NULL;
    calibration->is_running = state->has_gyro;
    if (!state->has_gyro)
        return "There is no controller with a gyro.";
    const bool is_first = calibration->elapsed == 0;
    calibration->elapsed += seconds;
    if (is_first || calibration->elapsed < SETTLE_SECONDS)
        return is_first ? "Calibrating. Lay the controller down, and leave it for four seconds." : NULL;
    calibration->is_running = measure(calibration, state, seconds);
    if (!calibration->is_running)
        return "The controller moved, so the gyro was not calibrated.";
    if (calibration->measured < MEASURE_SECONDS)
        return NULL;
    calibration->is_running = false;
    for (int axis = 0; axis < GYRO_AXES; axis++)
        cvar_choose_number(gyro->console, cvar_find(gyro->console, names[axis]),
                           radians(calibration->sum[axis] / calibration->measured));
    return "The gyro is calibrated.";
}
