/* Flick stick: pushing the look stick to its rim turns the view to face that way, and rolling it along the rim turns
 * the view by as much. The gyro does the looking up and down. */
#pragma once

#include "engine/host/input/pad_state.h"

typedef struct Console Console;

/* Starts zeroed. Angles are in degrees, leftwards. */
typedef struct {
    bool enabled;
    float seconds, deadzone, levelling, noise, follow_rate;

    bool at_rim;
    float heading;   /* of the stick, as far as the view has been told to follow it */
    float flick;     /* the whole of the last flick */
    float time_left; /* of that flick, from 1 to 0 */
    float owed;      /* what rolling has asked for, and the view has not turned yet */
} FlickStick;

typedef struct {
    float yaw;
    float level; /* the share of the view's pitch to take away */
} FlickTurn;

bool flick_stick_declare(FlickStick *flick, Console *console);
FlickTurn flick_stick_turn(FlickStick *flick, Stick stick, float seconds);
