/* Questions about the inside of a map's walls. Any thread may call these. No GL.
 *
 * A map's tree alone does not say what blocks sight: grates and invisible brushes can be solid too. So the answers also
 * go by the faces. A query that takes too much work gives up, with the answer that hides nothing. Those that have
 * `work` add theirs to it, in nodes and corners visited. */
#pragma once

#include "engine/formats/bsp/bsp.h"

/* A box's sides are numbered 2 × axis for the high one, and one more for the low one. */
enum { BOX_SIDES = 6 };
/* The work past which a box is not worth growing or checking any further. */
enum { SOLID_SPACE_WORK_FOR_A_BOX = 1 << 17 };

/* How far one side of `box` can move outwards, up to `most`, through solid that holds no face. */
float solid_space_clearance(const Bsp *bsp, Box box, int side, float most, size_t *work);
/* Whether no part of `box` is in solid or in sky. */
bool solid_space_is_open(const Bsp *bsp, Box box);
/* For a box that lies in solid and holds no face: whether opaque faces stand between it and all open space. */
bool solid_space_is_sealed(const Bsp *bsp, Box box, size_t *work);
