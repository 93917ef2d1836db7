/* Compares pictures of a model with and without levels of detail. */
#pragma once

#include "tests/renderer_gl/models/entity_fixture.h"

/* Sums over many pairs of pictures. */
typedef struct {
    size_t full_triangles, triangles;
    size_t covered; /* pixels of the full mesh */
    size_t
        strays; /* pixels of either picture that lie over 32 in 255 outside the colours within a pixel in the other */
    double change;             /* the differences between the two, pixel by pixel */
    double change_from_a_step; /* the same, between the full mesh and itself moved by one pixel */
    int pictures_over_a_step;  /* pairs that differ by more than that and one white pixel */
} LodTally;

/* Draws an uploaded model often enough to get its levels, and leaves the scene with no entities. */
void lod_fixture_build(GlFixture *gl, const Model *model);
/* Draws it at many distances, angles, poses and places in the view, with `r_lod` at `pixels` and at 0. */
LodTally lod_fixture_compare(GlFixture *gl, const Model *model, float pixels);
/* The bound that docs/rendering.md states for one model. Strays are left out: a part thinner than a pixel comes and
 * goes with any change, so only their share among many pixels means anything. */
bool lod_tally_is_within_bound(LodTally tally);
