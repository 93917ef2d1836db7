/* Aiming by turning the controller, and the calibration that takes out the sensor's drift. */
#pragma once

#include "engine/host/input/pad_state.h"

typedef struct Console Console;

/* What +gyroaction does while it is held. */
typedef enum { GYRO_BUTTON_IGNORED, GYRO_BUTTON_ENABLES, GYRO_BUTTON_DISABLES, GYRO_BUTTON_INVERTS } GyroButton;

typedef struct {
    bool is_running;
    float elapsed, measured; /* seconds */
    float sum[GYRO_AXES], lowest[GYRO_AXES], highest[GYRO_AXES];
} GyroCalibration;

/* Starts zeroed. */
typedef struct {
    bool enabled, turns_by_roll;
    int button; /* a GyroButton */
    float yaw_scale, pitch_scale, noise;
    float bias_pitch, bias_yaw, bias_roll; /* radians a second, as Ironwail stores them */

    Console *console;
    bool button_held;
    GyroCalibration calibration;
} Gyro;

/* Degrees to add to the view's angles. */
typedef struct {
    float pitch, yaw;
} GyroTurn;

bool gyro_declare(Gyro *gyro, Console *console);
GyroTurn gyro_turn(const Gyro *gyro, const PadState *state, float seconds);
/* Carries on a calibration that `gyro_calibrate` began. Returns what to tell the player in this frame, or NULL. */
const char *gyro_calibrate(Gyro *gyro, const PadState *state, float seconds);
