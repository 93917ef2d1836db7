/* Which side of a BSP's plane something lies on, for the walks in this module. */
#pragma once

#include "engine/formats/bsp/bsp.h"

/* The signed distance, positive in front. Sloped planes need double precision, or bodies catch on their seams. */
static inline float plane_height(const BspPlane *plane, const Vec3 *point)
{
    if (plane->axis < BSP_SLOPED)
        return point->v[plane->axis] - plane->distance;
    return (float)(vec3_dot_double(plane->normal, *point) - plane->distance);
}

/* Follows a point down from `node`, and returns the negative child where it ends. */
static inline int32_t plane_descend(const BspNode *nodes, int32_t node, Vec3 point)
{
    while (node >= 0)
        node = nodes[node].children[plane_height(&nodes[node].plane, &point) < 0];
    return node;
}
