#include "renderer_gl/world/brush_clusters.h"

#include "engine/world/morton.h"
#include "renderer_gl/sort.h"

#include <stdlib.h>

/* A small map gets small cells, which sort well from near to far. A huge one gets large cells, few enough to cull. */
enum { CELLS_WANTED = 256, FEWEST_IN_CELL = 24, MOST_IN_CELL = 768 };
/* Liquids may be sorted among translucent things, each cluster by its centre. */
enum { MOST_IN_LIQUID_CELL = 16 };
/* A fuller cell is split by the way that its faces look, so that those that look away are never sent. */
enum { FEWEST_TO_SPLIT_BY_FACING = 48 };

/* Faces may share corners, so a small file could otherwise ask for gigabytes. */
enum { MAX_INDICES = 3 << 24 };

enum { FACES_IN_A_JOB = 4096, CLUSTERS_IN_A_JOB = 64 };

typedef struct {
    const Bsp *bsp;
    const Jobs *jobs;
    const BrushTextures *textures;
    BrushClusters *out;
    SortItems faces, room; /* of one part; `pass` is a face's facing */
    uint32_t *owners;      /* for each face, its part + 1 */
    size_t cell_size;
    uint16_t part;
} Builder;

uint32_t *brush_face_indices(const BspFace *face, uint32_t first_vertex, uint32_t *indices)
{
    for (uint32_t i = 2; i < face->corner_count; i++) {
        *indices++ = first_vertex;
        *indices++ = first_vertex + i - 1;
        *indices++ = first_vertex + i;
    }
    return indices;
}

static uint32_t facing_of(Vec3 normal)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        if (normal.v[(axis + 1) % 3] == 0 && normal.v[(axis + 2) % 3] == 0)
            return 2 * axis + (normal.v[axis] < 0);
    return FACING_ANY;
}

static bool add_cluster(Builder *builder, const SortItem *faces, size_t count)
{
    BrushClusters *out = builder->out;
    const BspFace *first = &builder->bsp->faces[faces[0].index];
    BrushCluster cluster = {
        .bounds = box_empty(),
        .first_index = (uint32_t)out->index_count,
        .first_face = (uint32_t)out->faces.count,
        .face_count = (uint32_t)count,
        .group = builder->textures->textures[first->texture].group,
        .lightmap = (uint8_t)lightmap_kind(first),
        .facing = (uint8_t)faces[0].pass,
        .part = builder->part,
    };
    for (size_t i = 0; i < count; i++) {
        const BspFace *face = &builder->bsp->faces[faces[i].index];
        if (faces[i].pass != cluster.facing)
            cluster.facing = FACING_ANY;
        out->faces.items[out->faces.count++] = faces[i].index;
        out->vertex_count += face->corner_count;
        out->index_count += 3 * ((size_t)face->corner_count - 2);
        if (out->index_count > MAX_INDICES)
            return false;
    }
    cluster.index_count = (uint32_t)out->index_count - cluster.first_index;
    return array_push(&out->clusters, cluster);
}

/* Makes a cluster of each run of faces that have one order. */
static bool add_runs(Builder *builder, const SortItem *faces, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && faces[end].order == faces[first].order)
            end++;
        if (!add_cluster(builder, faces + first, end - first))
            return false;
    }
    return true;
}

static bool add_cell(Builder *builder, SortItem *faces, size_t count, bool liquid)
{
    if (!liquid && count < FEWEST_TO_SPLIT_BY_FACING)
        return add_cluster(builder, faces, count);
    for (size_t i = 0; i < count; i++) {
        const uint64_t plane = liquid ? builder->bsp->faces[faces[i].index].plane : 0;
        faces[i].order = plane << 3 | faces[i].pass;
    }
    sort_items(faces, count, &builder->room);
    return add_runs(builder, faces, count);
}

/* Halves faces at the highest bit in which their orders differ, until each half is a cell of one material. */
static bool split(Builder *builder, SortItem *faces, size_t count)
{
    const uint64_t differing = faces[0].order ^ faces[count - 1].order;
    const bool liquid = builder->bsp->faces[faces[0].index].flags & SURFACE_LIQUID;
    if (differing >> MORTON_BITS == 0 && count <= (liquid ? MOST_IN_LIQUID_CELL : builder->cell_size))
        return add_cell(builder, faces, count, liquid);
    size_t half = count / 2;
    if (differing != 0) {
        int bit = 63;
        while (!(differing >> bit))
            bit--;
        for (half = 1; !(faces[half].order >> bit & 1);)
            half++;
    }
    return split(builder, faces, half) && split(builder, faces + half, count - half);
}

static void order_faces(void *context, size_t first, size_t end)
{
    const Builder *builder = context;
    const Bsp *bsp = builder->bsp;
    for (size_t i = first; i < end; i++) {
        SortItem *item = &builder->faces.items[i];
        const BspFace *face = &bsp->faces[item->index];
        const uint64_t material = (uint64_t)builder->textures->textures[face->texture].group << 2 | lightmap_kind(face);
        const Vec3 centre = box_centre(bsp_face_bounds(bsp, face));
        /* By what it is drawn with, and then by its place in its model. */
        item->order = material << MORTON_BITS | morton_code(centre, bsp->models[builder->part].bounds);
        item->pass = facing_of(bsp_face_normal(bsp, face));
    }
}

static void bound_clusters(void *context, size_t first, size_t end)
{
    const Builder *builder = context;
    const BrushClusters *out = builder->out;
    for (size_t i = first; i < end; i++) {
        BrushCluster *cluster = &out->clusters.items[out->parts.items[builder->part].first_cluster + i];
        const uint32_t *faces = out->faces.items + cluster->first_face;
        for (uint32_t face = 0; face < cluster->face_count; face++)
            cluster->bounds =
                box_union(cluster->bounds, bsp_face_bounds(builder->bsp, &builder->bsp->faces[faces[face]]));
    }
}

static bool add_part(Builder *builder, uint16_t part)
{
    const Bsp *bsp = builder->bsp;
    const BspModel *model = &bsp->models[part];
    BrushPart *out = &builder->out->parts.items[part];
    if (model->face_count > 0 && builder->owners[model->first_face]) {
        *out = builder->out->parts.items[builder->owners[model->first_face] - 1];
        return true;
    }
    *out = (BrushPart){box_empty(), (uint32_t)builder->out->clusters.count};
    builder->part = part;
    builder->faces.count = 0;
    for (uint32_t i = model->first_face; i < model->first_face + model->face_count && !builder->owners[i]; i++) {
        builder->owners[i] = part + 1U;
        if (bsp->faces[i].corner_count > 0)
            builder->faces.items[builder->faces.count++].index = i;
    }
    jobs_run_spans(builder->jobs, order_faces, builder, builder->faces.count, FACES_IN_A_JOB);
    sort_items(builder->faces.items, builder->faces.count, &builder->room);
    if (builder->faces.count > 0 && !split(builder, builder->faces.items, builder->faces.count))
        return false;
    out->cluster_count = (uint32_t)builder->out->clusters.count - out->first_cluster;
    jobs_run_spans(builder->jobs, bound_clusters, builder, out->cluster_count, CLUSTERS_IN_A_JOB);
    for (uint32_t i = 0; i < out->cluster_count; i++)
        out->bounds = box_union(out->bounds, builder->out->clusters.items[out->first_cluster + i].bounds);
    return true;
}

bool brush_clusters_create(BrushClusters *clusters, const Bsp *bsp, const BrushTextures *textures, const Jobs *jobs,
                           Error *error)
{
    Builder builder = {
        .bsp = bsp,
        .jobs = jobs,
        .textures = textures,
        .out = clusters,
        .owners = calloc((size_t)bsp->face_count + 1, sizeof *builder.owners),
        .cell_size = size_min(size_max(bsp->face_count / CELLS_WANTED, FEWEST_IN_CELL), MOST_IN_CELL),
    };
    bool ok = builder.owners && array_reserve(&builder.faces, bsp->face_count) &&
              array_reserve(&builder.room, bsp->face_count) && array_reserve(&clusters->faces, bsp->face_count) &&
              array_extend(&clusters->parts, size_min(bsp->model_count, BRUSH_MAX_PARTS));
    for (size_t part = 0; ok && part < clusters->parts.count; part++)
        ok = add_part(&builder, (uint16_t)part);
    free(builder.owners);
    array_free(&builder.faces);
    array_free(&builder.room);
    if (clusters->index_count > MAX_INDICES)
        return error_set(error, ERROR_LIMIT, "has more than %d triangles", MAX_INDICES / 3);
    return ok || error_out_of_memory(error);
}

void brush_clusters_free(BrushClusters *clusters)
{
    array_free(&clusters->parts);
    array_free(&clusters->clusters);
    array_free(&clusters->faces);
}
