/* How much nearby walls darken a luxel. It is worked out at load and multiplied into the lightmaps, so it costs a frame
 * nothing, and cannot shimmer or leave halos. No GL.
 *
 * A luxel casts a few short rays. They walk a small tree, which is the map's own with all that is far from the face
 * pruned away. */
#pragma once

#include "renderer_gl/lighting/luxel_grid.h"

enum { SURROUNDINGS_NODES = 255 };

typedef struct {
    Vec3 normal; /* along the face's own axes, of which the third is out of it */
    float distance;
    int children[2];
} SurroundingsNode;

/* What is solid near one face. */
typedef struct {
    SurroundingsNode nodes[SURROUNDINGS_NODES];
    int node_count, root;
    LuxelGrid grid; /* along those axes too */
    float strength;
} Surroundings;

/* `root` is that of the face's model, in hull 0. */
void surroundings_find(Surroundings *near, const Bsp *bsp, int32_t root, const BspFace *face);
/* From 0 in the open to 1 in a corner. */
float surroundings_occlusion(const Surroundings *near, int x, int y);
