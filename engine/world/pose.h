/* A skeleton at a blend of two poses. Turns blend as quaternions, the shorter way round, so limbs keep their length.
 * Any thread may call these. The poses must be below the model's pose_count; a CyclePoint's blend is from 0 to 1. */
#pragma once

#include "engine/formats/models/skeletal.h"

/* For each of the model's joints: from the joint's space to the model's. */
void pose_joints(const Skeletal *skeletal, CyclePoint pose, JointMatrix *joints);
/* The same for one joint, visiting only its ancestors. */
JointMatrix pose_joint(const Skeletal *skeletal, CyclePoint pose, uint32_t joint);
/* For each joint: from a vertex in the bind pose to where that joint takes it. */
void pose_palette(const Skeletal *skeletal, CyclePoint pose, JointMatrix *palette);
