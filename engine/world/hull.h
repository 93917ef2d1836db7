/* Collision with a map's brushes and with boxes. Game code sees the results, so they are Quake's to the last bit. */
#pragma once

#include "engine/base/trace.h"

typedef struct Bsp Bsp;

/* A move from `start` to `end` of a box that is given relative to them. A zeroed box is a point. */
typedef struct {
    Vec3 start, end;
    Box box;
} Sweep;

/* What fills the world at a point, as one of the BSP's contents values. Currents count as water. */
int hull_point_contents(const Bsp *bsp, Vec3 point);

/* These set the trace's entity to 0 if it hit or began in the obstacle, and to TRACE_NO_ENTITY if not. */

/* A ray through the world. */
Trace hull_trace_line(const Bsp *bsp, Vec3 start, Vec3 end);
/* A sweep against one of a BSP's models (0 is the world), which stands at `origin`.
 * A BSP has hulls for three sizes only: the box's width picks one, and the box's low corner places it. */
Trace hull_trace_model(const Bsp *bsp, size_t model, Vec3 origin, const Sweep *sweep);
/* The same against a model that is rotated about its origin. The hull's built-in expansion rotates with it. */
Trace hull_trace_turned(const Bsp *bsp, size_t model, Vec3 origin, Vec3 angles, const Sweep *sweep);
/* Whether a box at `place` overlaps such a model's brushes. Liquid brushes count only if the box is a point. */
bool hull_model_holds(const Bsp *bsp, size_t model, Vec3 origin, Vec3 angles, Vec3 place, Box box);
/* A sweep against a solid box that is given relative to `origin`. */
Trace hull_trace_box(Box obstacle, Vec3 origin, const Sweep *sweep);
