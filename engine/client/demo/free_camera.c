#include "engine/client/demo/free_camera.h"

#include "engine/base/angles.h"

void free_camera_fly(Placement *eye, Controls *controls, const ClientInput *input, float seconds)
{
    controls_tilt(controls, input);
    controls_turn(controls, input, seconds, &eye->angles);
    eye->angles.v[ROLL] = 0;
    const MoveCommand move = controls_take_move(controls);
    const Axes axes = angles_to_axes(eye->angles);
    const float rise = move.up + (move.buttons & BUTTON_JUMP ? controls->settings.up_speed : 0);
    const Vec3 velocity =
        vec3_add_scaled(vec3_add_scaled(vec3(0, 0, rise), axes.forward, move.forward), axes.right, move.side);
    const Vec3 moved = vec3_add_scaled(eye->origin, velocity, seconds);
    if (vec3_is_finite(moved))
        eye->origin = moved;
}
