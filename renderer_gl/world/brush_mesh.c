#include "renderer_gl/world/brush_mesh.h"

#include "renderer_gl/gpu/attributes.h"
#include "renderer_gl/world/reflections.h"

#include <stdlib.h>

/* A liquid's texture covers this many units whatever its size, and its waves are twice as long. */
#define LIQUID_SIDE 64.0

enum { VERTICES_IN_A_BATCH = 16384 };

/* As glsl/world/brush_vertex.glsl reads it. A word's parts are listed from its lowest bits. */
typedef struct {
    Vec3 position;
    float texture[2];
    uint32_t lightmap; /* s and t, in 16 bits each */
    uint32_t numbers;  /* a byte for the texture's layer, one for the lightmap's, and two for the part */
    uint32_t styles;
    int8_t normal[4]; /* the last is from normal_map_pack_axes, or else from reflections_open_sky */
} BrushVertex;

static const Attribute attributes[] = {
    {0, 4, GL_UNSIGNED_INT, offsetof(BrushVertex, position), .raw = true},
    {1, 4, GL_UNSIGNED_INT, offsetof(BrushVertex, texture[1]), .raw = true},
    {2, 4, GL_BYTE, offsetof(BrushVertex, normal)},
};
static const VertexLayout layout = LAYOUT_OF(BrushVertex, attributes, false);

/* Clusters whose vertices and indices are worked out at once. */
typedef struct {
    const Bsp *bsp;
    const BrushClusters *clusters;
    const BrushTextures *textures;
    const Lightmaps *lightmaps;
    bool finds_open_sky;
    const BrushCluster *first;
    ARRAY(uint32_t) first_vertices; /* in the mesh, for each cluster of the batch */
    ARRAY(BrushVertex) vertices;
    ARRAY(uint32_t) indices;
    GLuint staging;
} Batch;

static void map_texture(const Batch *batch, const BspFace *face, BrushVertex *vertices)
{
    const BspTexture *texture = &batch->bsp->textures[face->texture];
    const BspMapping *mapping = &batch->bsp->mappings[face->mapping];
    const bool liquid = face->flags & SURFACE_LIQUID;
    for (int i = 0; i < 2; i++) {
        /* An animation's frames may be tiled differently, so its draws scale for that. */
        const int repeats = brush_texture_animates(texture) ? 1 : batch->textures->textures[face->texture].repeats[i];
        const double scale = 1 / (liquid ? LIQUID_SIDE : (double)(i ? texture->height : texture->width) * repeats);
        /* Whole periods are dropped, to keep the coordinates precise far from the origin. */
        double offset = liquid ? 0 : mapping->offsets[i] * scale;
        offset -= 2 * floor((vec3_dot_double(vertices[0].position, mapping->axes[i]) * scale + offset) / 2);
        for (uint32_t corner = 0; corner < face->corner_count; corner++) {
            const double along = vec3_dot_double(vertices[corner].position, mapping->axes[i]) * scale + offset;
            vertices[corner].texture[i] = (float)(fabs(along) < 1e9 ? along : 0);
        }
    }
}

static void map_lightmap(const Batch *batch, const BspFace *face, LightmapPlace place, BrushVertex *vertices)
{
    const LightmapAtlas *atlas = &batch->lightmaps->atlases[lightmap_kind(face)];
    const BspMapping mapping = bsp_luxel_mapping(batch->bsp, face);
    for (int i = 0; i < 2; i++) {
        const float start = (i ? place.y : place.x) + 0.5f,
                    scale = UINT16_MAX / (float)(i ? atlas->height : atlas->width);
        for (uint32_t corner = 0; corner < face->corner_count; corner++) {
            const float luxel = bsp_map_point(&mapping, i, vertices[corner].position);
            const float along = start + float_clamp(luxel, 0, (float)(face->light_size[i] - 1));
            vertices[corner].lightmap |= (uint32_t)(along * scale + 0.5f) << 16 * i;
        }
    }
}

static void find_open_sky(const Bsp *bsp, const BspFace *face, BrushVertex *vertices)
{
    Vec3 centre = vec3(0, 0, 0);
    for (uint32_t corner = 0; corner < face->corner_count; corner++)
        centre = vec3_add_scaled(centre, vertices[corner].position, 1.0f / (float)face->corner_count);
    for (uint32_t corner = 0; corner < face->corner_count; corner++)
        vertices[corner].normal[3] = reflections_open_sky(bsp, vertices[corner].position, centre);
}

static void write_face(const Batch *batch, uint32_t index, uint16_t part, BrushVertex *vertices)
{
    const Bsp *bsp = batch->bsp;
    const BspFace *face = &bsp->faces[index];
    const LightmapPlace place = batch->lightmaps->places[index];
    const bool animates = brush_texture_animates(&bsp->textures[face->texture]);
    const Vec3 normal = vec3_normalize(bsp_face_normal(bsp, face));
    const uint32_t layer = animates ? 0 : batch->textures->textures[face->texture].layer;
    BrushVertex shared = {.numbers = layer | (uint32_t)place.layer << 8 | (uint32_t)part << 16};
    for (int i = 0; i < face->style_count; i++)
        shared.styles |= (uint32_t)face->styles[i] << 8 * i;
    for (int axis = 0; axis < 3; axis++)
        shared.normal[axis] = (int8_t)((int)(float_clamp(normal.v[axis], -1, 1) * 127 + 127.5f) - 127);
    const Vec3 *axes = bsp->mappings[face->mapping].axes;
    const bool is_bumped = batch->textures->arrays.items[batch->textures->textures[face->texture].array].normal_map;
    if (is_bumped)
        shared.normal[3] = normal_map_pack_axes(shared.normal, axes[0], vec3_scale(axes[1], -1));
    for (uint32_t corner = 0; corner < face->corner_count; corner++) {
        vertices[corner] = shared;
        vertices[corner].position = bsp->vertices[bsp->corners[face->first_corner + corner]];
    }
    if (batch->finds_open_sky && reflections_show_on(face->flags) && normal.z > 0 && !is_bumped)
        find_open_sky(bsp, face, vertices);
    map_texture(batch, face, vertices);
    if (lightmap_kind(face) != LIGHTMAP_NONE)
        map_lightmap(batch, face, place, vertices);
}

static void write_cluster(void *context, size_t index)
{
    const Batch *batch = context;
    const BrushCluster *cluster = &batch->first[index];
    uint32_t vertex = batch->first_vertices.items[index];
    uint32_t *indices = batch->indices.items + (cluster->first_index - batch->first->first_index);
    for (uint32_t i = 0; i < cluster->face_count; i++) {
        const uint32_t face = batch->clusters->faces.items[cluster->first_face + i];
        write_face(batch, face, cluster->part, batch->vertices.items + (vertex - batch->first_vertices.items[0]));
        indices = brush_face_indices(&batch->bsp->faces[face], vertex, indices);
        vertex += batch->bsp->faces[face].corner_count;
    }
}

/* A driver keeps data that is written straight into a new buffer in system memory, until it is first drawn. */
static void send_part(Batch *batch, Gpu *gpu, GLenum target, const void *items, size_t item_size, size_t first,
                      size_t count)
{
    gpu_fill_buffer(gpu, GL_COPY_READ_BUFFER, &batch->staging, items, count * item_size, GL_STREAM_DRAW);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, target, 0, (GLintptr)(first * item_size), (GLsizeiptr)(count * item_size));
}

/* In batches, so that a huge map is never in memory twice. */
static bool fill_buffers(Batch *batch, Gpu *gpu)
{
    const BrushClusterList *clusters = &batch->clusters->clusters;
    uint32_t vertex = 0;
    for (size_t next = 0; next < clusters->count;) {
        const size_t first_vertex = vertex;
        size_t index_count = 0;
        batch->first = &clusters->items[next];
        batch->first_vertices.count = 0;
        for (; next < clusters->count && vertex - first_vertex < VERTICES_IN_A_BATCH; next++) {
            if (!array_push(&batch->first_vertices, vertex))
                return false;
            vertex += clusters->items[next].index_count / 3 + 2 * clusters->items[next].face_count;
            index_count += clusters->items[next].index_count;
        }
        if (!array_reserve(&batch->vertices, vertex - first_vertex) || !array_reserve(&batch->indices, index_count))
            return false;
        jobs_run(&gpu->jobs, write_cluster, batch, batch->first_vertices.count);
        send_part(batch, gpu, GL_ARRAY_BUFFER, batch->vertices.items, sizeof(BrushVertex), first_vertex,
                  vertex - first_vertex);
        send_part(batch, gpu, GL_ELEMENT_ARRAY_BUFFER, batch->indices.items, sizeof(uint32_t),
                  batch->first->first_index, index_count);
    }
    return true;
}

GLuint brush_mesh_vertex_array(const BrushMesh *mesh, Gpu *gpu)
{
    GLuint vertex_array = 0;
    attributes_enable(gpu, &vertex_array, &layout);
    attributes_point(&layout, mesh->vertices, 0);
    return vertex_array;
}

bool brush_mesh_create(BrushMesh *mesh, Gpu *gpu, const Bsp *bsp, const BrushClusters *clusters,
                       const BrushTextures *textures, const Lightmaps *lightmaps, Error *error)
{
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &mesh->vertices, NULL, clusters->vertex_count * sizeof(BrushVertex),
                    GL_STATIC_DRAW);
    mesh->vertex_array = brush_mesh_vertex_array(mesh, gpu);
    gpu_fill_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, &mesh->indices, NULL, 4 * clusters->index_count, GL_STATIC_DRAW);
    Batch batch = {bsp, clusters, textures, lightmaps, gpu->finds_open_sky && textures->sky};
    const bool filled = fill_buffers(&batch, gpu);
    array_free(&batch.first_vertices);
    array_free(&batch.vertices);
    array_free(&batch.indices);
    gpu_delete_buffer(&batch.staging);
    return filled || error_out_of_memory(error);
}

void brush_mesh_free(BrushMesh *mesh, Gpu *gpu)
{
    gpu_delete_vertex_array(gpu, &mesh->vertex_array);
    gpu_delete_buffer(&mesh->vertices);
    gpu_delete_buffer(&mesh->indices);
}
