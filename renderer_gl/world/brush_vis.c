#include "renderer_gl/world/brush_vis.h"

#include "engine/world/visibility.h"

#include <string.h>

static bool create(BrushVis *vis, Gpu *gpu, const Bsp *bsp, const BrushClusters *clusters, const BrushMesh *mesh)
{
    /* Faces that are not the world's belong to one more cluster, which is never drawn. */
    const uint32_t cluster_count = clusters->parts.items[0].cluster_count;
    vis->faces = ARENA_NEW(&vis->arena, VisFace, clusters->faces.count);
    vis->face_clusters = ARENA_NEW(&vis->arena, uint32_t, bsp->face_count);
    vis->seen_faces = ARENA_NEW(&vis->arena, uint8_t, bsp->face_count);
    vis->seen_clusters = ARENA_NEW(&vis->arena, uint8_t, (size_t)cluster_count + 1);
    vis->row = ARENA_NEW(&vis->arena, uint8_t, visibility_row_size(bsp));
    vis->next_row = ARENA_NEW(&vis->arena, uint8_t, visibility_row_size(bsp));
    vis->indices = ARENA_NEW(&vis->arena, uint32_t, clusters->index_count);
    if (!vis->faces || !vis->face_clusters || !vis->seen_faces || !vis->seen_clusters || !vis->row || !vis->next_row ||
        !vis->indices || !array_reserve(&vis->clusters, cluster_count)) {
        arena_free(&vis->arena);
        return false;
    }
    for (uint32_t i = 0; i < bsp->face_count; i++)
        vis->face_clusters[i] = cluster_count;
    uint32_t vertex = 0;
    for (uint32_t index = 0; index < cluster_count; index++) {
        const BrushCluster *cluster = &clusters->clusters.items[index];
        for (uint32_t i = cluster->first_face; i < cluster->first_face + cluster->face_count; i++) {
            const BspFace *face = &bsp->faces[clusters->faces.items[i]];
            vis->face_clusters[clusters->faces.items[i]] = index;
            vis->faces[i] = (VisFace){bsp_face_bounds(bsp, face), vertex};
            vertex += face->corner_count;
        }
    }
    vis->vertex_array = brush_mesh_vertex_array(mesh, gpu);
    return true;
}

static void mark_faces(BrushVis *vis, const Bsp *bsp)
{
    for (uint32_t leaf = 1; leaf <= bsp->vis_leaf_count; leaf++) {
        if (vis->row[(leaf - 1) / 8] == 0)
            leaf += 7;
        else if (visibility_row_has(vis->row, leaf))
            for (uint32_t i = 0; i < bsp->leafs[leaf].mark_count; i++) {
                const uint32_t face = bsp->marks[bsp->leafs[leaf].first_mark + i];
                vis->seen_faces[face] = vis->seen_clusters[vis->face_clusters[face]] = 1;
            }
    }
}

/* Writes the indices of the marked faces in a run of the clusters' faces, and clears their marks. */
static BrushChunk gather_faces(BrushVis *vis, const Bsp *bsp, const BrushClusters *clusters, uint32_t first,
                               uint32_t count, uint32_t *indices)
{
    BrushChunk seen = {box_empty()};
    uint32_t *end = indices;
    for (uint32_t i = first; i < first + count; i++) {
        const uint32_t face = clusters->faces.items[i];
        if (!vis->seen_faces[face])
            continue;
        vis->seen_faces[face] = 0;
        seen.bounds = box_union(seen.bounds, vis->faces[i].bounds);
        end = brush_face_indices(&bsp->faces[face], vis->faces[i].first_vertex, end);
    }
    seen.index_count = (uint32_t)(end - indices);
    return seen;
}

/* Returns how many indices there are. */
static size_t gather_clusters(BrushVis *vis, const Bsp *bsp, const BrushClusters *clusters, const BrushChunks *chunks)
{
    BrushChunks *kept = &vis->chunks;
    const bool has_chunks = chunks->starts.count > 0 && array_reserve(&kept->starts, chunks->starts.count) &&
                            array_reserve(&kept->chunks, chunks->chunks.count);
    uint32_t index_count = 0;
    kept->size = chunks->size;
    vis->clusters.count = kept->chunks.count = kept->starts.count = 0;
    if (has_chunks)
        kept->starts.items[kept->starts.count++] = 0;
    for (uint32_t index = 0; index < clusters->parts.items[0].cluster_count; index++) {
        if (!vis->seen_clusters[index])
            continue;
        vis->seen_clusters[index] = 0;
        BrushCluster cluster = clusters->clusters.items[index];
        /* A liquid keeps its bounds, so that its place among translucent things does not change from leaf to leaf. */
        if (!(bsp->textures[cluster.group].kind & SURFACE_LIQUID))
            cluster.bounds = box_empty();
        cluster.first_index = index_count;
        const BrushChunk whole = {.face_count = cluster.face_count};
        const BrushChunk *chunk = has_chunks ? &chunks->chunks.items[chunks->starts.items[index]] : &whole;
        for (uint32_t done = 0; done < cluster.face_count; done += chunk++->face_count) {
            const BrushChunk seen = gather_faces(vis, bsp, clusters, cluster.first_face + done, chunk->face_count,
                                                 vis->indices + index_count);
            index_count += seen.index_count;
            cluster.bounds = box_union(cluster.bounds, seen.bounds);
            if (has_chunks && seen.index_count > 0)
                kept->chunks.items[kept->chunks.count++] = seen;
        }
        cluster.index_count = index_count - cluster.first_index;
        vis->clusters.items[vis->clusters.count++] = cluster;
        if (has_chunks)
            kept->starts.items[kept->starts.count++] = (uint32_t)kept->chunks.count;
    }
    return index_count;
}

bool brush_vis_update(BrushVis *vis, Gpu *gpu, const Bsp *bsp, const BrushClusters *clusters, const BrushChunks *chunks,
                      const BrushMesh *mesh, Vec3 eye)
{
    if (bsp->vis.size == 0 || (!vis->vertex_array && !create(vis, gpu, bsp, clusters, mesh)))
        return false;
    visibility_fat_row(bsp, eye, vis->next_row);
    if (vis->is_current && memcmp(vis->row, vis->next_row, visibility_row_size(bsp)) == 0)
        return true;
    memcpy(vis->row, vis->next_row, visibility_row_size(bsp));
    vis->is_current = true;
    mark_faces(vis, bsp);
    const size_t index_count = gather_clusters(vis, bsp, clusters, chunks);
    gpu_bind_vertex_array(gpu, vis->vertex_array);
    gpu_fill_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, &vis->index_buffer, vis->indices, 4 * index_count, GL_STREAM_DRAW);
    return true;
}

void brush_vis_free(BrushVis *vis, Gpu *gpu)
{
    gpu_delete_vertex_array(gpu, &vis->vertex_array);
    gpu_delete_buffer(&vis->index_buffer);
    array_free(&vis->clusters);
    brush_chunks_free(&vis->chunks);
    arena_free(&vis->arena);
    *vis = (BrushVis){0};
}
