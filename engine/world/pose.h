/* Computes a skeleton's joint matrices at a blend of two poses. Rotations blend as quaternions along the shorter arc,
 * so limbs keep their length. Any thread may call these. Pose indices must be below the model's pose_count, and a
 * CyclePoint's blend is from 0 to 1. */
#pragma once

#include "engine/formats/models/skeletal.h"

/* For each of the model's joints: from the joint's space to the model's. */
void pose_joints(const Skeletal *skeletal, CyclePoint pose, JointMatrix *joints);
/* The same for one joint, visiting only its ancestors. */
JointMatrix pose_joint(const Skeletal *skeletal, CyclePoint pose, uint32_t joint);
/* For each joint: from a vertex in the bind pose to where that joint takes it. */
void pose_palette(const Skeletal *skeletal, CyclePoint pose, JointMatrix *palette);
