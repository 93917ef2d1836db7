/* Large boxes inside a map's walls, floors and buildings. Whatever lies behind one is hidden. No GL.
 *
 * Boxes serve better than faces here. One stands for hundreds of faces, and has no seams to leave cracks in a coarse
 * depth buffer. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/jobs.h"
#include "engine/formats/bsp/bsp.h"

/* Starts zeroed. */
typedef struct {
    bool found;
    ARRAY(Box) boxes;
    size_t work; /* that finding them took, as solid_space.h counts it */
} Occluders;

/* Does nothing the second time. When memory runs out there are fewer boxes. */
void occluders_find(Occluders *occluders, const Bsp *bsp, const Jobs *jobs);
void occluders_free(Occluders *occluders);
