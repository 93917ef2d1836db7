/* Orders a BSP's faces into clusters: neighbours that one draw can hold. A frame culls and sorts clusters alone. */
#pragma once

#include "renderer_gl/world/brush_textures.h"
#include "renderer_gl/world/lightmaps.h"

/* A vertex names its model in 16 bits, and no protocol can name more. */
enum { BRUSH_MAX_PARTS = 65536 };
/* Below this, 2 × axis for faces that look along an axis, and one more for those that look against it. */
enum { FACING_ANY = 6 };

typedef struct {
    Box bounds;
    uint32_t first_index, index_count;
    uint32_t first_face, face_count; /* in BrushClusters.faces */
    uint32_t group;                  /* see BrushTexture */
    uint8_t lightmap;                /* a LightmapKind */
    uint8_t facing;
    uint16_t part;
} BrushCluster;

/* One of the BSP's models. Two that have the same faces share their clusters. */
typedef struct {
    Box bounds;
    uint32_t first_cluster, cluster_count;
} BrushPart;

typedef ARRAY(BrushCluster) BrushClusterList;

typedef struct {
    ARRAY(BrushPart) parts;
    BrushClusterList clusters;
    ARRAY(uint32_t) faces; /* the BSP's, cluster by cluster */
    size_t vertex_count, index_count;
} BrushClusters;

/* After a failure, `clusters` must still be freed. */
bool brush_clusters_create(BrushClusters *clusters, const Bsp *bsp, const BrushTextures *textures, const Jobs *jobs,
                           Error *error);
void brush_clusters_free(BrushClusters *clusters);

/* Writes the triangles of a face whose vertices start at `first_vertex`, and returns the end of them. */
uint32_t *brush_face_indices(const BspFace *face, uint32_t first_vertex, uint32_t *indices);

/* Whether every face of the cluster has its back to `eye`, which is in the model's space. */
static inline bool brush_cluster_faces_away(const BrushCluster *cluster, Vec3 eye)
{
    const int axis = cluster->facing / 2;
    if (cluster->facing == FACING_ANY)
        return false;
    return cluster->facing % 2 ? eye.v[axis] > cluster->bounds.maxs.v[axis]
                               : eye.v[axis] < cluster->bounds.mins.v[axis];
}
