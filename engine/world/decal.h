/* Cuts a decal to the faces of the world that lie under it, so that it ends at an edge and bends over a fold. */
#pragma once

#include "engine/base/vec.h"

typedef struct Bsp Bsp;

enum { DECAL_MOST_CORNERS = 256 };

typedef struct {
    Vec3 position; /* just off the face */
    float s, t;    /* from 0 to 1 across the decal */
    int before;    /* how many corners of the same polygon come before it */
} DecalCorner;

/* A square of twice `size`, turned by `angle` degrees about the unit `normal`. It reaches `size` each way along that.
 */
typedef struct {
    Vec3 centre, normal;
    float size, angle;
} Decal;

/* Moves the decal to the nearest wall within `reach`, and sets its normal. False if there is none. */
bool decal_find_wall(const Bsp *bsp, float reach, Decal *decal);
/* Returns how many corners it wrote. Faces for which there is no room are left out. */
size_t decal_cut(const Bsp *bsp, const Decal *decal, DecalCorner corners[DECAL_MOST_CORNERS]);
