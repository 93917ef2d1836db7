/* Compares pictures with and without occlusion culling. */
#pragma once

#include "tests/renderer_gl/gl_fixture.h"

typedef struct {
    size_t triangles, triangles_culled; /* the first is the count without culling */
    size_t draws_saved;
} OcclusionTally;

/* Draws the scene both ways, and fails unless every pixel is the same. */
void occlusion_fixture_compare(GlFixture *gl, OcclusionTally *tally);
/* Shows `world` with its brush entities, and compares `count` views. The eye drifts and turns for a few frames, and
 * then jumps to another leaf. */
OcclusionTally occlusion_fixture_tour(GlFixture *gl, const Model *world, int count);
