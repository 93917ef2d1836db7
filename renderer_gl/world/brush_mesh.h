/* A BSP's faces in static buffers, cluster by cluster, each face with vertices of its own. */
#pragma once

#include "renderer_gl/world/brush_clusters.h"

typedef struct {
    GLuint vertices, indices;
    GLuint vertex_array;
} BrushMesh;

/* After a failure, `mesh` must still be freed. */
bool brush_mesh_create(BrushMesh *mesh, Gpu *gpu, const Bsp *bsp, const BrushClusters *clusters,
                       const BrushTextures *textures, const Lightmaps *lightmaps, Error *error);
/* A new vertex array over the mesh's vertices, left bound, with no indices. */
GLuint brush_mesh_vertex_array(const BrushMesh *mesh, Gpu *gpu);
void brush_mesh_free(BrushMesh *mesh, Gpu *gpu);
