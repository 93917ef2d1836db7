/* A controller's raw state, as the platform reads it. */
#pragma once

#include "engine/base/common.h"

/* From -1 to 1; right and down are positive. */
typedef struct {
    float x, y;
} Stick;

/* SDL's axes: a positive rate tilts the controller up, swings it to the left, and leans it to the left. */
enum { GYRO_PITCH, GYRO_YAW, GYRO_ROLL, GYRO_AXES };

enum { MAX_CONTROLLERS = 8 };

typedef struct {
    int id;           /* above 0, and as far as can be told the same whenever this controller is connected */
    uint32_t buttons; /* bit N is the key KEY_PAD_A + N; the triggers' bits are not used */
    Stick left, right;
    float left_trigger, right_trigger; /* from 0 to 1 */
    bool has_gyro;
    float gyro[GYRO_AXES]; /* degrees a second */
} PadState;
