/* What the parsers of skeletal models share: each fills in a draft, which is then checked and completed. */
#pragma once

#include "engine/formats/models/skeletal.h"

/* The counts are in `model`. */
typedef struct {
    Skeletal *model;
    SkeletalVertex *vertices; /* their weights need not add up to 1 */
    bool has_normals;
    const JointMatrix *binds; /* from each joint's space to the model's, in the bind pose */
    JointPose *poses;
    Box *pose_bounds; /* these two are NULL if the file states none */
    float *pose_radii;
} SkeletalDraft;

bool skeletal_check_counts(uint32_t joint_count, uint32_t pose_count, Error *error);
bool skeletal_check_parent(uint32_t joint, int32_t parent, Error *error);
/* For formats that store only x, y and z. */
void skeletal_restore_w(float rotation[4]);
/* Makes the quaternion's length 1. False if a number is out of range. */
bool skeletal_settle_pose(JointPose *pose);
/* Keeps the SKELETAL_WEIGHTS largest, in order. */
void skeletal_add_weight(SkeletalVertex *vertex, uint16_t joint, float weight);
void skeletal_chain_joints(const Skeletal *model, const JointPose *poses, JointMatrix *joints);

bool skeletal_finish(SkeletalDraft *draft, Arena *arena, Arena *scratch, Error *error);
