/* The BSPX lumps LIGHTGRID_OCTREE and LIGHTGRIDS: the baked light at evenly spaced points in the air, for models.
 * The points are stored in boxes, which are the leafs of an octree; those in solid have no light. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"
#include "engine/base/vec.h"

enum { LIGHT_GRID_MAX_SIZE = 1 << 20 }; /* points along an axis */

typedef struct LightGridNode LightGridNode;
typedef struct LightGridLeaf LightGridLeaf;

typedef struct LightGrid {
    Vec3 origin; /* of point (0, 0, 0) */
    Vec3 step;   /* finite, and above 0 */
    int32_t size[3];

    uint32_t root;
    const LightGridNode *nodes;
    const LightGridLeaf *leafs;

    const struct LightGrid *next; /* serves the places that this one has no light for; may be NULL */
} LightGrid;

typedef enum {
    LIGHT_GRID_OCTREE, /* one grid, with a colour for each point and style */
    LIGHT_GRID_CUBES,  /* several, each after its size, with a colour for each side of a cube; the brightest is kept */
} LightGridFormat;

/* The colour is in a lightmap's units. */
typedef struct {
    uint8_t style;
    uint8_t colour[3];
} GridLight;

typedef struct {
    const GridLight *lights; /* NULL for a point in solid, or outside the grid */
    size_t count;            /* 0 for one in the dark */
} GridPoint;

/* Copies all that it keeps into `arena`: at most six times the lump's size. */
bool light_grid_parse(Bytes lump, LightGridFormat format, Arena *arena, LightGrid *grid, Error *error);
/* Any coordinates are safe. */
GridPoint light_grid_point(const LightGrid *grid, const int32_t at[3]);
