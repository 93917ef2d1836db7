/* Turns buttons, the mouse and sticks into aim, in every frame, and into a move, in every tick. */
#pragma once

#include "engine/client/client.h"
#include "engine/client/input/buttons.h"
#include "engine/net/messages.h"

typedef struct {
    float forward_speed, back_speed, side_speed, up_speed, run_scale;
    float yaw_speed, pitch_speed, fast_turn_scale;
    bool always_run;
    float sensitivity, mouse_yaw, mouse_pitch, mouse_forward, mouse_side;
    bool free_look, look_spring, look_strafe;
    float min_pitch, max_pitch, wheel_pitch;
    float centre_delay, centre_speed;
} ControlSettings;

typedef struct {
    ControlSettings settings; /* cvars */
    Buttons buttons;

    float mouse_forward, mouse_side; /* gathered since the last move */
    float stick_forward, stick_side;

    bool was_looking;
    float drift_speed;     /* 0 unless the pitch is drifting to the ideal one */
    float running_seconds; /* since the player last stood, or looked up or down */
} Controls;

bool controls_declare(Controls *controls, Console *console);
/* Forgets motion that has not been sent. Held buttons stay held. */
void controls_clear(Controls *controls);

/* Stores the move stick's position, which holds until the next call. */
void controls_tilt(Controls *controls, const ClientInput *input);
/* Scales all aiming but a flick, which faces a direction. */
void controls_slow_aim(ClientInput *input, float scale);
/* `angles` is the aim, which this turns. */
void controls_turn(Controls *controls, const ClientInput *input, float seconds, Vec3 *angles);
/* For a player on the ground: moves the pitch towards that of the slope ahead, if the player has let it. */
void controls_drift(Controls *controls, float ideal_pitch, float seconds, Vec3 *angles);
/* Builds a move, except for its time and angles. */
MoveCommand controls_take_move(Controls *controls);
