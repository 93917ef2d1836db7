/* The world's clusters cut down to the faces that vis lets the eye see. They are worked out again, and their indices
 * uploaded, only when that set of leafs changes. A zeroed BrushVis is ready. */
#pragma once

#include "renderer_gl/world/brush_chunks.h"
#include "renderer_gl/world/brush_mesh.h"

typedef struct {
    Box bounds;
    uint32_t first_vertex;
} VisFace;

typedef struct {
    BrushClusterList clusters; /* with their own bounds, and runs of the indices in `vertex_array` */
    BrushChunks chunks;        /* of those, if the map's clusters have any */
    GLuint vertex_array;

    Arena arena;
    VisFace *faces;          /* in the clusters' order */
    uint32_t *face_clusters; /* for each of the BSP's faces */
    uint8_t *seen_faces, *seen_clusters;
    uint8_t *row, *next_row;
    uint32_t *indices;
    GLuint index_buffer;
    bool is_current;
} BrushVis;

/* False if the map has no vis, or memory runs out: then draw all of the world's clusters. */
bool brush_vis_update(BrushVis *vis, Gpu *gpu, const Bsp *bsp, const BrushClusters *clusters, const BrushChunks *chunks,
                      const BrushMesh *mesh, Vec3 eye);
void brush_vis_free(BrushVis *vis, Gpu *gpu);
