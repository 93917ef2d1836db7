/* Turns a controller's raw state into key presses, movement and turning: dead zones, curves, repeats and aids. */
#pragma once

#include "engine/console/input_event.h"
#include "engine/host/input/flick_stick.h"
#include "engine/host/input/gyro.h"

typedef struct {
    float forward, side; /* shares of full speed; right is positive */
    float pitch, yaw;    /* degrees that the look stick adds to the view's angles */
    GyroTurn gyro;
    FlickTurn flick;
    Stick look; /* the look stick, past its dead zone */
} PadMotion;

/* Starts zeroed. */
typedef struct {
    bool enabled, invert, swap_sticks;
    float deadzone_look, deadzone_move, deadzone_trigger;
    float outer_look, outer_move;
    float exponent_look, exponent_move;
    float yaw_speed, pitch_speed;
    float rumble;
    Gyro gyro;
    FlickStick flick;

    uint32_t held;
    uint32_t repeating;
    double repeat_at;
} Pad;

bool pad_declare(Pad *pad, Console *console);

/* Writes an event for each key that changed since the last call, and returns how many.
 * In a menu the move stick acts as the direction pad, and a held direction repeats. */
size_t pad_events(Pad *pad, const PadState *state, bool in_menu, double now, InputEvent events[PAD_BUTTONS]);
PadMotion pad_motion(Pad *pad, const PadState *state, float seconds);
