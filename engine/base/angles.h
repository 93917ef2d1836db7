/* Quake's Euler angles, in degrees: pitch (positive looks down), yaw (anticlockwise from +X) and roll. */
#pragma once

#include "engine/base/vec.h"

enum { PITCH, YAW, ROLL };

/* At zero angles: +X, -Y and +Z. */
typedef struct {
    Vec3 forward, right, up;
} Axes;

Axes angles_to_axes(Vec3 angles);
/* From the space of something that has these axes to the world's, and back. */
Vec3 axes_turn(const Axes *axes, Vec3 own);
Vec3 axes_undo_turn(const Axes *axes, Vec3 in_world);
/* The pitch and yaw whose forward axis is `direction`. */
Vec3 angles_facing(Vec3 direction);
/* The same with the roll that brings the up axis nearest to `up`, and each angle from -180 to 180. Facing straight up
 * or down, `up` gives the yaw. */
Vec3 angles_facing_with_up(Vec3 direction, Vec3 up);
/* The shorter turn, from -180 to 180. */
float angle_difference(float to, float from);
/* Blends each angle the shorter way round. */
Vec3 angles_lerp(Vec3 from, Vec3 to, float blend);
