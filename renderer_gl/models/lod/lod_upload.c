#include "renderer_gl/models/lod/lod_upload.h"

#include <stdlib.h>
#include <string.h>

static void point_at_indices(Gpu *gpu, GLuint vertex_array, GLuint indices)
{
    if (!vertex_array)
        return;
    gpu_bind_vertex_array(gpu, vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
}

/* The full mesh is copied into a new buffer, and the levels follow it. */
static void upload_levels(StoredModel *stored, Gpu *gpu, const LodBuild *build, Arena *scratch)
{
    uint32_t *indices = arena_copy(scratch, build->indices.items, build->indices.count * sizeof *indices);
    if (!indices || (!stored->levels && !(stored->levels = malloc(sizeof build->levels))))
        return;
    memcpy(stored->levels, build->levels, sizeof build->levels);
    stored->level_count = build->level_count;
    const size_t index_size = model_store_pack_indices(stored, indices, build->indices.count);
    const size_t full = 3 * index_size * stored->triangle_count, added = index_size * build->indices.count;

    GLuint old = stored->indices;
    stored->indices = 0;
    gpu_fill_buffer(gpu, GL_COPY_WRITE_BUFFER, &stored->indices, NULL, full + added, GL_STATIC_DRAW);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)full, (GLsizeiptr)added, indices);
    glBindBuffer(GL_COPY_READ_BUFFER, old);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)full);
    gpu_delete_buffer(&old);
    gpu->stats.bytes_uploaded += added;
}

static size_t count_baked_points(const StoredModel *models, size_t count)
{
    size_t points = 0;
    for (size_t i = 0; i < count; i++)
        if (models[i].baked)
            points += (size_t)models[i].baked->twin.point_count * models[i].baked->twin.pose_count;
    return points;
}

static void upload_baked(ModelStore *store, StoredModel *stored, Gpu *gpu, const BakedPoses *poses, Arena *scratch)
{
    const size_t errors_size = stored->model->skeletal->pose_count * sizeof *poses->blend_errors;
    const size_t points = (size_t)stored->model->skeletal->pose_count * stored->model->skeletal->vertex_count;
    const size_t held = count_baked_points(store->models.items, store->models.count) +
                        count_baked_points(store->shelf.items, store->shelf.count);
    const bool fits =
        points <= (size_t)gpu->limits.texture_size * POSE_TEXTURE_WIDTH && held + points <= LOD_MOST_BAKED_POINTS;
    BakedModel *baked = fits ? malloc(sizeof *baked + errors_size) : NULL;
    if (!baked)
        return;
    memcpy(baked->blend_errors, poses->blend_errors, errors_size);
    StoredModel *twin = &baked->twin;
    *twin = *stored;
    twin->vertex_array = twin->skinned_array = twin->vertices = twin->poses = 0;
    twin->grid = (PointGrid){poses->corner, vec3(poses->step, poses->step, poses->step)};
    stored->baked = baked;
    if (!model_store_upload_keyframes(store, twin, gpu, poses->points, scratch))
        model_store_drop_baked(stored, gpu);
}

void lod_upload(ModelStore *store, StoredModel *stored, Gpu *gpu, const LodBuild *build)
{
    Arena scratch = {0};
    if (build->level_count > stored->level_count)
        upload_levels(stored, gpu, build, &scratch);
    if (build->is_baked && !stored->baked)
        upload_baked(store, stored, gpu, &build->baked, &scratch);
    arena_free(&scratch);
    point_at_indices(gpu, stored->vertex_array, stored->indices);
    point_at_indices(gpu, stored->skinned_array, stored->indices);
    if (stored->baked) {
        stored->baked->twin.levels = stored->levels;
        point_at_indices(gpu, stored->baked->twin.vertex_array, stored->indices);
    }
}
