/* A model's mesh in all its poses, as the builder of levels of detail reads it. It is a copy, so the model may be freed
 * while another thread works on it. No GL. */
#pragma once

#include "engine/base/arena.h"
#include "engine/formats/models/model.h"
#include "renderer_gl/models/lod/triangle_tree.h"

/* A model outside these gets no levels. */
enum {
    LOD_FEWEST_TRIANGLES = 32,
    LOD_MOST_TRIANGLES = 1 << 17,
    LOD_MOST_VERTICES = 1 << 18,
    LOD_MOST_POSED_VERTICES = 1 << 22,
    LOD_MOST_PARTS = 64
};

enum { BLOCK_POSES = 4 };

/* One vertex in four poses. */
typedef struct {
    float axes[3][BLOCK_POSES];
} PoseBlock;

typedef struct {
    Model model;
    uint32_t vertex_count, triangle_count, pose_count, part_count;
    uint32_t *indices; /* part by part, where a part is one of the model's meshes */
    uint32_t *parts;   /* of each vertex */

    /* lod_mesh_pose fills the rest. */
    PoseBlock *blocks; /* block_count for each vertex; the last pose repeats to fill them */
    uint32_t block_count;
    SurfacePoint *points; /* in the first pose */
    uint32_t *welds;      /* a number that vertices share if they stand together in every pose, as on a seam */
    float size;           /* the diagonal of the first pose's box */
} LodMesh;

/* This is quick. False if the model is outside the limits, its meshes share vertices, or memory runs out. */
bool lod_mesh_copy(LodMesh *mesh, const Model *model, Arena *arena);
/* False if the model is too large or too small to measure in floats, or memory runs out. */
bool lod_mesh_pose(LodMesh *mesh, Arena *arena);

static inline Vec3 lod_mesh_position(const LodMesh *mesh, uint32_t vertex, uint32_t pose)
{
    const PoseBlock *block = &mesh->blocks[(size_t)vertex * mesh->block_count + pose / BLOCK_POSES];
    const uint32_t lane = pose % BLOCK_POSES;
    return vec3(block->axes[0][lane], block->axes[1][lane], block->axes[2][lane]);
}
