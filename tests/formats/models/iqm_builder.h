/* Builds real IQM files in memory. Any failure fails the test. What is returned lasts as long as `arena`. */
#pragma once

#include "engine/formats/models/skeletal.h"

/* The format's own numbers, plus 1. */
typedef enum {
    IQM_USUAL, /* floats, but for joints and weights, which are bytes, or shorts past 256 joints */
    IQM_BYTE,
    IQM_UBYTE,
    IQM_SHORT,
    IQM_USHORT,
    IQM_INT,
    IQM_UINT,
    IQM_HALF,
    IQM_FLOAT,
    IQM_DOUBLE,
} IqmNumber;

typedef struct {
    const char *name;
    int32_t parent;
    JointPose bind;
} BuiltJoint;

typedef struct {
    int version; /* 1 or 2 */
    SkeletalVertex *vertices;
    uint32_t *indices;
    SkeletalMesh *meshes;
    BuiltJoint *joints;
    JointPose *poses; /* pose by pose; the file keeps 16 bits of each number's range */
    SkeletalAnimation *animations;
    const Box *bounds; /* NULL, or one for each pose */
    uint32_t vertex_count, triangle_count, mesh_count, joint_count, pose_count, animation_count;
    IqmNumber position_format, texcoord_format, normal_format, joint_format, weight_format;
    bool without_normals;
} IqmBuilder;

enum { IQM_TUBE_LENGTH = 64, IQM_TUBE_RADIUS = 8, IQM_TUBE_SIDES = 8 };

/* An open tube that stands on the origin, with a corner on +X, of about `triangle_count` triangles (at least 16).
 * Its one material is "tube". A chain of joints, "joint0" and on, runs up it: joint i stands at height
 * IQM_TUBE_LENGTH × i / joint_count, and each vertex is weighted to up to four joints near it.
 * Its one animation, "bend", loops at 10 poses a second. In pose p of n, each joint turns about Y, from +Z towards +X,
 * by 90° × p / (n - 1) / joint_count. Either count of joints or poses may be 0. Change anything before building. */
IqmBuilder iqm_builder_tube(uint32_t joint_count, uint32_t triangle_count, uint32_t pose_count, Arena *arena);

Bytes iqm_builder_bytes(const IqmBuilder *builder, Arena *arena);
/* The file, parsed, with a skin of plain grey. */
Skeletal *iqm_builder_skeletal(const IqmBuilder *builder, Arena *arena);
/* The same, with `skin` on every mesh unless it is zeroed. Give each of several models an `id` of its own. */
Model *iqm_builder_model(const IqmBuilder *builder, Replacement skin, Arena *arena);
