/* Skinning on the CPU, to draw a skeletal model or to hit it with a ray. All is in the model's own space. */
#pragma once

#include "engine/base/array.h"
#include "engine/formats/models/skeletal.h"

typedef struct {
    Vec3 position;
    Vec3 normal; /* not brought back to unit length */
} SkinnedVertex;

/* Writes each of the model's vertices once, in order, and reads none back, so `out` may be a mapped buffer.
 * `palette` is from pose_palette. Any thread may call it. */
void skin_vertices(const Skeletal *skeletal, const JointMatrix *palette, SkinnedVertex *out);

/* Working memory that skin_positions and skin_trace reuse. A zeroed one is ready. */
typedef struct {
    ARRAY(JointMatrix) palette;
    ARRAY(SkinnedVertex) vertices;
} SkinScratch;

/* Puts the posed positions in `scratch->vertices`, for an MD3 too. False when memory runs out. */
bool skin_positions(SkinScratch *scratch, const Skeletal *skeletal, CyclePoint pose);

typedef struct {
    float fraction; /* of the way from the ray's start to its end */
    Vec3 normal;    /* the triangle's, of unit length, on the side that the ray came from */
    uint32_t triangle;
    uint32_t joint; /* the one that most moves the nearest corner */
} SkinHit;

/* Finds the first posed triangle that the segment crosses, from either side. False if there is none, or no memory.
 * It skins the model only if the segment comes near it. */
bool skin_trace(SkinScratch *scratch, const Skeletal *skeletal, CyclePoint pose, Vec3 start, Vec3 end, SkinHit *hit);
void skin_scratch_free(SkinScratch *scratch);
