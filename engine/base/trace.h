/* The result of sweeping a point or a box along a line. */
#pragma once

#include "engine/base/vec.h"

enum { TRACE_NO_ENTITY = -1 };

typedef struct {
    float fraction; /* how much of the move was made; 1 if nothing stopped it */
    Vec3 end;
    Vec3 normal; /* of the plane that stopped it, or zero */
    float plane_distance;
    int32_t entity;   /* what it hit or began in: 0 is the world */
    bool start_solid; /* it began inside something */
    bool all_solid;   /* and never came out; `fraction` is then 1 */
    bool in_open;     /* some of it lay in air */
    bool in_water;    /* some of it lay in a liquid or in sky */
} Trace;
