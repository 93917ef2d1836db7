/* Stores a skeletal model's poses vertex by vertex, as an MD3's are. A distant crowd is then drawn with no joints to
 * work out. Vertices move in straight lines between two poses, where a skeleton swings them along arcs, so that
 * difference is measured too. No GL. */
#pragma once

#include "engine/formats/models/skeletal.h"
#include "renderer_gl/models/lod/lod_error.h"

typedef struct {
    KeyframePoint *points; /* pose by pose; each stands at corner + position × step */
    Vec3 corner;
    float step;
    float *blend_errors; /* for each pose, on the way to the next; infinite for the last */
} BakedPoses;

/* For a posed mesh of an IQM or MD5. False if the budget is spent or memory runs out. */
bool lod_bake(BakedPoses *baked, const LodMesh *mesh, LodBudget *budget, Arena *arena);
