/* Turns a controller's raw state into key presses, movement and turning: dead zones, curves, repeats and gyro. */
#pragma once

#include "engine/console/input_event.h"

typedef struct Console Console;

enum { PAD_BUTTONS = KEY_COUNT - KEY_PAD_A };

/* From -1 to 1; right and down are positive. */
typedef struct {
    float x, y;
} Stick;

typedef struct {
    uint32_t buttons; /* bit N is the key KEY_PAD_A + N; the triggers' bits are not used */
    Stick left, right;
    float left_trigger, right_trigger; /* from 0 to 1 */
    float gyro_pitch, gyro_yaw;        /* degrees a second; up and left are positive */
} PadState;

typedef struct {
    float forward, side; /* shares of full speed; right is positive */
    float pitch, yaw;    /* degrees to add to the view's angles */
    Stick look;          /* the look stick, past its dead zone */
} PadMotion;

/* Starts zeroed. */
typedef struct {
    bool enabled, invert, swap_sticks;
    float deadzone_look, deadzone_move, deadzone_trigger;
    float outer_look, outer_move;
    float exponent_look, exponent_move;
    float yaw_speed, pitch_speed;
    float rumble;
    bool gyro_enabled;
    float gyro_yaw, gyro_pitch, gyro_noise;

    uint32_t held;
    uint32_t repeating;
    double repeat_at;
} Pad;

bool pad_declare(Pad *pad, Console *console);

/* Writes an event for each key that changed since the last call, and returns how many.
 * In a menu the move stick acts as the direction pad, and a held direction repeats. */
size_t pad_events(Pad *pad, const PadState *state, bool in_menu, double now, InputEvent events[PAD_BUTTONS]);
PadMotion pad_motion(const Pad *pad, const PadState *state, float seconds);
