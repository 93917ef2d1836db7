/* Makes a model's levels of detail: ever shorter lists of triangles over the model's own vertices. No GL.
 *
 * meshoptimizer simplifies one pose and knows nothing of the skin, so each mesh that it offers is measured
 * (lod_error.h). Where the error is over the level's tolerance, the nearest vertex that was removed is locked, and
 * meshoptimizer tries again. */
#pragma once

#include "renderer_gl/models/lod/lod_bake.h"

enum { LOD_MOST_LEVELS = 20 };

/* The first level's tolerance, as a share of the model's size. */
#define LOD_LEAST_TOLERANCE (1 / 400.0f)

typedef struct {
    float error;                              /* in the model's units; it never falls from one level to the next */
    uint32_t part_starts[LOD_MOST_PARTS + 1]; /* in triangles; a part ends where the next starts */
} LodLevel;

typedef struct Simplifier Simplifier;

typedef struct {
    Arena arena;
    LodMesh mesh;
    LodBudget budget;
    bool keeps_order; /* of triangles, which shows if they are blended */
    Simplifier *simplifier;
    float wanted_tolerance; /* a run stops when it has made the levels up to this; infinite at first */
    bool is_finished;

    BakedPoses baked;
    bool is_baked;

    LodLevel levels[LOD_MOST_LEVELS];
    uint32_t level_count;
    ARRAY(uint32_t) indices; /* of all the levels */
} LodBuild;

/* Copies what it needs of the model. NULL if the model can have no levels, or memory runs out. */
LodBuild *lod_build_create(const Model *model, bool keeps_order);
/* Call it again until `is_finished`. A model gives the same levels however many runs it takes, and may give none. */
void lod_build_run(LodBuild *build);
/* Makes a running build end soon. Any thread may call it. */
void lod_build_cancel(LodBuild *build);
/* Takes NULL. */
void lod_build_destroy(LodBuild *build);
