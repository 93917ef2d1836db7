#include "renderer_gl/world/brush_chunks.h"

enum { CLUSTERS_IN_A_JOB = 32, CHUNKS_IN_A_JOB = 1024 };

/* A test of a chunk takes about as long as a GPU spends on ten faces, or a software renderer on a fraction of one. */
static const ChunkSize for_gpu = {4, 12, 96}, for_software = {1, 3, 12};

typedef struct {
    const Bsp *bsp;
    const BrushClusters *clusters;
    BrushChunks *out;
} Builder;

static float surface_of(Box box)
{
    const Vec3 size = vec3_sub(box.maxs, box.mins);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/* Faces lie along a Morton curve. A chunk ends where the curve jumps, which shows as a sudden growth of its box. */
static void cut_clusters(void *context, size_t first, size_t end)
{
    const Builder *builder = context;
    for (size_t i = first; i < end; i++) {
        const BrushCluster *cluster = &builder->clusters->clusters.items[i];
        BrushChunk *chunk = &builder->out->chunks.items[builder->out->starts.items[i]];
        *chunk = (BrushChunk){box_empty()};
        for (uint32_t at = cluster->first_face; at < cluster->first_face + cluster->face_count; at++) {
            const BspFace *face = &builder->bsp->faces[builder->clusters->faces.items[at]];
            const Box bounds = bsp_face_bounds(builder->bsp, face);
            if (chunk->face_count == builder->out->size.most_faces ||
                (chunk->face_count >= builder->out->size.fewest_faces &&
                 surface_of(box_union(chunk->bounds, bounds)) > 2 * surface_of(chunk->bounds)))
                *++chunk = (BrushChunk){box_empty()};
            chunk->bounds = box_union(chunk->bounds, bounds);
            chunk->face_count++;
            chunk->index_count += 3 * (face->corner_count - 2);
        }
    }
}

void brush_chunks_create(BrushChunks *chunks, const Bsp *bsp, const BrushClusters *clusters, const Gpu *gpu)
{
    const size_t count = clusters->parts.items[0].cluster_count;
    if (chunks->starts.count > 0 || !array_extend(&chunks->starts, count + 1))
        return;
    chunks->size = gpu->extensions.is_software ? for_software : for_gpu;
    /* Each cluster is cut in room of its own, and the gaps are closed afterwards. */
    uint32_t *starts = chunks->starts.items;
    for (size_t i = 0; i < count; i++)
        starts[i + 1] = starts[i] + clusters->clusters.items[i].face_count / chunks->size.fewest_faces + 1;
    if (!array_extend(&chunks->chunks, starts[count])) {
        chunks->starts.count = 0;
        return;
    }
    jobs_run_spans(&gpu->jobs, cut_clusters, &(Builder){bsp, clusters, chunks}, count, CLUSTERS_IN_A_JOB);
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t first = starts[i];
        starts[i] = kept;
        for (uint32_t at = first; at < starts[i + 1] && chunks->chunks.items[at].face_count > 0; at++)
            chunks->chunks.items[kept++] = chunks->chunks.items[at];
    }
    chunks->chunks.count = starts[count] = kept;
}

void brush_chunks_free(BrushChunks *chunks)
{
    array_free(&chunks->chunks);
    array_free(&chunks->starts);
}

typedef struct {
    ChunkCull *out;
    const BrushChunks *chunks;
    const BrushCluster *clusters;
    const Frame *frame;
} Culler;

static VisibleRuns cull_cluster(const Culler *culler, size_t index)
{
    const BrushChunks *chunks = culler->chunks;
    const DepthBuffer *depths = &culler->frame->occlusion->buffer;
    const BrushCluster *cluster = &culler->clusters[index];
    IndexRun *const runs = &culler->out->runs.items[chunks->starts.items[index]];
    VisibleRuns visible = {runs};
    if (depth_buffer_hides(depths, cluster->bounds))
        return visible;
    uint32_t at = cluster->first_index, run_end = 0;
    for (uint32_t i = chunks->starts.items[index]; i < chunks->starts.items[index + 1]; i++) {
        const BrushChunk *chunk = &chunks->chunks.items[i];
        if (!depth_buffer_hides(depths, chunk->bounds)) {
            if (visible.run_count == 0 || at - run_end >= chunks->size.shortest_gap)
                runs[visible.run_count++] = (IndexRun){run_end = at};
            const uint32_t added = at + chunk->index_count - run_end;
            runs[visible.run_count - 1].index_count += added;
            visible.index_count += added;
            run_end += added;
        }
        at += chunk->index_count;
    }
    return visible;
}

static void cull_clusters(void *context, size_t first, size_t end)
{
    const Culler *culler = context;
    for (size_t i = first; i < end; i++)
        if (!brush_cluster_faces_away(&culler->clusters[i], culler->frame->eye) &&
            frustum_sees_box(&culler->frame->frustum, culler->clusters[i].bounds))
            culler->out->clusters.items[i] = cull_cluster(culler, i);
}

bool brush_chunks_cull(ChunkCull *cull, const BrushChunks *chunks, const BrushCluster *clusters, const Frame *frame,
                       const Jobs *jobs)
{
    const size_t count = chunks->starts.count - 1, job_count = chunks->chunks.count / CHUNKS_IN_A_JOB + 1;
    if (!array_extend(&cull->clusters, count) || !array_extend(&cull->runs, chunks->chunks.count))
        return false;
    jobs_run_spans(jobs, cull_clusters, &(Culler){cull, chunks, clusters, frame}, count, count / job_count + 1);
    return true;
}

void brush_chunk_cull_free(ChunkCull *cull)
{
    array_free(&cull->clusters);
    array_free(&cull->runs);
}
