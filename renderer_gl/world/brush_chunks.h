/* Cuts the world's clusters into chunks: runs of a few neighbouring faces, small enough to be hidden as a whole. Only
 * occlusion culling uses them. */
#pragma once

#include "renderer_gl/frame.h"
#include "renderer_gl/world/brush_clusters.h"

typedef struct {
    Box bounds;
    uint32_t face_count, index_count;
} BrushChunk;

typedef struct {
    uint32_t fewest_faces, most_faces;
    uint32_t shortest_gap; /* fewer hidden indices than this cost less to draw than the start of another run */
} ChunkSize;

/* Starts zeroed. */
typedef struct {
    ChunkSize size;
    ARRAY(BrushChunk) chunks;
    ARRAY(uint32_t) starts; /* in `chunks`, for each cluster and one more; empty until they are made */
} BrushChunks;

/* Does nothing the second time, or when memory runs out. */
void brush_chunks_create(BrushChunks *chunks, const Bsp *bsp, const BrushClusters *clusters, const Gpu *gpu);
void brush_chunks_free(BrushChunks *chunks);

typedef struct {
    uint32_t first_index, index_count;
} IndexRun;

typedef struct {
    const IndexRun *runs;
    uint32_t run_count, index_count;
} VisibleRuns;

/* Zeroed, it is ready. */
typedef struct {
    ARRAY(VisibleRuns) clusters; /* filled only for those that are in the frustum and face the eye */
    ARRAY(IndexRun) runs;
} ChunkCull;

/* Finds what may show of each cluster that has chunks. False when memory runs out. */
bool brush_chunks_cull(ChunkCull *cull, const BrushChunks *chunks, const BrushCluster *clusters, const Frame *frame,
                       const Jobs *jobs);
void brush_chunk_cull_free(ChunkCull *cull);
