#include "renderer_gl/models/model_store.h"

#include "engine/base/text.h"
#include "engine/formats/models/md3.h"
#include "engine/formats/models/mdl.h"
#include "renderer_gl/models/model_shelf.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

static const Attribute instance_attributes[] = {
    {5, 4, GL_FLOAT, offsetof(ModelInstance, clip[0])},         {6, 4, GL_FLOAT, offsetof(ModelInstance, clip[1])},
    {7, 4, GL_FLOAT, offsetof(ModelInstance, clip[2])},         {8, 4, GL_FLOAT, offsetof(ModelInstance, light)},
    {9, 4, GL_FLOAT, offsetof(ModelInstance, light_direction)}, {10, 4, GL_FLOAT, offsetof(ModelInstance, pose)},
};
const VertexLayout model_instance_layout = LAYOUT_OF(ModelInstance, instance_attributes, true);

_Static_assert(offsetof(MdlVertex, s) == 4 && offsetof(MdlVertex, t) == 8, "model.vert reads them after the point");
_Static_assert(offsetof(SkeletalVertex, normal) == 12 && offsetof(SkeletalVertex, s) == 24 &&
                   offsetof(SkeletalVertex, t) == 28,
               "model.vert reads them after the position");

/* Neighbouring fields share an attribute, since each one takes a GPU the same time to fetch. */
static const Attribute mdl_attributes[] = {{0, 3, GL_UNSIGNED_INT, offsetof(MdlVertex, point), .raw = true}};
static const VertexLayout mdl_layout = LAYOUT_OF(MdlVertex, mdl_attributes, false);

static const Attribute skeletal_attributes[] = {
    {0, 4, GL_FLOAT, offsetof(SkeletalVertex, position)},
    {1, 4, GL_FLOAT, offsetof(SkeletalVertex, normal.y)},
    {3, 4, GL_UNSIGNED_SHORT, offsetof(SkeletalVertex, joints)},
    {4, 4, GL_FLOAT, offsetof(SkeletalVertex, weights)},
};
static const VertexLayout skeletal_layout = LAYOUT_OF(SkeletalVertex, skeletal_attributes, false);

/* Vertices that the CPU has posed are pointed elsewhere for position and normal. */
static const Attribute unweighted_attributes[] = {
    {0, 3, GL_FLOAT, offsetof(SkeletalVertex, position)},
    {1, 2, GL_FLOAT, offsetof(SkeletalVertex, s)},
    {2, 3, GL_FLOAT, offsetof(SkeletalVertex, normal)},
};
static const VertexLayout unweighted_layout = LAYOUT_OF(SkeletalVertex, unweighted_attributes, false);

static bool is_off_skin(float s, float t)
{
    return fabsf(s - 0.5f) > 0.5f || fabsf(t - 0.5f) > 0.5f;
}

static bool is_fire(const char *name)
{
    static const char *const fires[] = {"progs/flame.mdl", "progs/flame2.mdl", "progs/boss.mdl"};
    for (size_t i = 0; name && i < COUNT_OF(fires); i++)
        if (text_equal_fold(name, fires[i]))
            return true;
    return false;
}

/* Fills a new texture with `count` texels of `texel_size` bytes, row by row. */
static void upload_poses(StoredModel *stored, Gpu *gpu, GLint storage, GLenum format, GLenum type, const void *texels,
                         size_t count, size_t texel_size)
{
    const size_t lines = count / POSE_TEXTURE_WIDTH, rest = count % POSE_TEXTURE_WIDTH;
    gpu_edit_texture(gpu, GL_TEXTURE_2D, &stored->poses);
    glTexImage2D(GL_TEXTURE_2D, 0, storage, POSE_TEXTURE_WIDTH, (GLsizei)(lines + (rest > 0)), 0, format, type, NULL);
    if (lines > 0)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, POSE_TEXTURE_WIDTH, (GLsizei)lines, format, type, texels);
    if (rest > 0)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)lines, (GLsizei)rest, 1, format, type,
                        (const uint8_t *)texels + (count - rest) * texel_size);
    gpu->stats.bytes_uploaded += count * texel_size;
}

/* Places in the texture reach the shader as floats, which count exactly up to 2^24. */
static size_t most_pose_texels(const Gpu *gpu)
{
    return size_min((size_t)gpu->limits.texture_size * POSE_TEXTURE_WIDTH, 1 << 24);
}

size_t model_store_pack_indices(const StoredModel *stored, uint32_t *indices, size_t count)
{
    if (stored->index_type == GL_UNSIGNED_INT)
        return sizeof(uint32_t);
    for (size_t i = 0; i < count; i++)
        memcpy((uint8_t *)indices + 2 * i, &(uint16_t){(uint16_t)indices[i]}, 2);
    return sizeof(uint16_t);
}

/* Orders triangles so that each vertex is used again while the GPU still has it shaded. This is the quicker of
 * meshoptimizer's two methods, whose time is linear for any mesh. */
static void order_triangles(uint32_t *indices, size_t triangle_count, size_t vertex_count)
{
    enum { CACHED_VERTICES = 12 };
    meshopt_optimizeVertexCacheFifo(indices, indices, 3 * triangle_count, vertex_count, CACHED_VERTICES);
}

/* For the vertex array that is bound. Overwrites `indices`. */
static void upload_indices(StoredModel *stored, Gpu *gpu, uint32_t *indices, size_t vertex_count)
{
    const size_t count = 3 * (size_t)stored->triangle_count;
    stored->index_type = vertex_count <= UINT16_MAX ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    const size_t size = count * model_store_pack_indices(stored, indices, count);
    gpu_fill_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, &stored->indices, indices, size, GL_STATIC_DRAW);
}

static void upload_vertices(StoredModel *stored, Gpu *gpu, const VertexLayout *layout, const void *vertices,
                            size_t vertex_count)
{
    attributes_enable(gpu, &stored->vertex_array, layout);
    attributes_enable(gpu, &stored->vertex_array, &model_instance_layout);
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &stored->vertices, vertices, vertex_count * layout->stride, GL_STATIC_DRAW);
    attributes_point(layout, stored->vertices, 0);
}

/* `point_size` is that of an MdlPoint or of a KeyframePoint: four bytes, or four shorts. */
static void upload_points(StoredModel *stored, Gpu *gpu, const void *points, size_t point_size, uint32_t pose_count)
{
    const bool wide = point_size == sizeof(KeyframePoint);
    stored->pose_count = (uint32_t)size_min(pose_count, most_pose_texels(gpu) / size_max(stored->point_count, 1));
    if (stored->pose_count < pose_count)
        log_warning(&gpu->log, "%s: only %u of its %u poses fit in a texture", stored->model->name, stored->pose_count,
                    pose_count);
    upload_poses(stored, gpu, wide ? GL_RGBA16UI : GL_RGBA8UI, GL_RGBA_INTEGER,
                 wide ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE, points, (size_t)stored->pose_count * stored->point_count,
                 point_size);
}

static bool upload_mdl_mesh(StoredModel *stored, Gpu *gpu, Arena *scratch)
{
    const Mdl *mdl = stored->model->mdl;
    uint32_t *indices = ARENA_NEW(scratch, uint32_t, 3 * (size_t)mdl->triangle_count);
    if (!indices)
        return false;
    for (size_t i = 0; i < 3 * (size_t)mdl->triangle_count; i++)
        indices[i] = mdl->indices[i];
    order_triangles(indices, mdl->triangle_count, mdl->vertex_count);
    stored->triangle_count = mdl->triangle_count;
    stored->grid = (PointGrid){mdl->origin, mdl->scale};
    upload_vertices(stored, gpu, &mdl_layout, mdl->vertices, mdl->vertex_count);
    upload_indices(stored, gpu, indices, mdl->vertex_count);
    return true;
}

/* Meshes are not reordered if they share triangles, or are so many that it would slow loading. */
static bool meshes_can_be_reordered(const Skeletal *skeletal)
{
    const SkeletalMesh *meshes = skeletal->meshes;
    bool apart = skeletal->mesh_count <= 64;
    for (uint32_t i = 1; apart && i < skeletal->mesh_count; i++)
        apart = meshes[i].first_triangle >= meshes[i - 1].first_triangle + meshes[i - 1].triangle_count;
    return apart;
}

/* Lines of 256, in the order of the numbers that a model's points give their normals by. */
static bool upload_normals(GLuint *texture, Gpu *gpu, bool md3)
{
    const int count = md3 ? 1 << 16 : MDL_NORMALS, lines = (count + 255) / 256;
    int8_t(*texels)[4] = calloc((size_t)lines * 256, sizeof *texels);
    if (!texels)
        return false;
    for (int i = 0; i < count; i++) {
        const Vec3 normal = md3 ? md3_normal((uint16_t)i) : mdl_normals[i];
        for (int axis = 0; axis < 3; axis++)
            texels[i][axis] = (int8_t)lroundf(127 * normal.v[axis]);
    }
    gpu_edit_texture(gpu, GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8_SNORM, 256, lines, 0, GL_RGBA, GL_BYTE, texels);
    free(texels);
    return true;
}

static bool share_normals(ModelStore *store, Gpu *gpu, StoredModel *stored)
{
    const bool md3 = stored->model->kind != MODEL_MDL;
    GLuint *texture = md3 ? &store->md3_normals : &store->mdl_normals;
    if (stored->point_count && !*texture && !upload_normals(texture, gpu, md3))
        return false;
    stored->normals = *texture;
    return true;
}

bool model_store_upload_keyframes(ModelStore *store, StoredModel *stored, Gpu *gpu, const KeyframePoint *points,
                                  Arena *scratch)
{
    const Skeletal *skeletal = stored->model->skeletal;
    MdlVertex *vertices = ARENA_NEW(scratch, MdlVertex, skeletal->vertex_count);
    if (!vertices)
        return false;
    for (uint32_t i = 0; i < skeletal->vertex_count; i++)
        vertices[i] = (MdlVertex){i, skeletal->vertices[i].s, skeletal->vertices[i].t};
    upload_vertices(stored, gpu, &mdl_layout, vertices, skeletal->vertex_count);
    stored->point_count = skeletal->vertex_count;
    upload_points(stored, gpu, points, sizeof *points, skeletal->pose_count);
    return share_normals(store, gpu, stored);
}

static bool upload_skeletal_mesh(ModelStore *store, StoredModel *stored, Gpu *gpu, Arena *scratch)
{
    const Skeletal *skeletal = stored->model->skeletal;
    uint32_t *indices = arena_copy(scratch, skeletal->indices, 3 * (size_t)skeletal->triangle_count * sizeof *indices);
    if (!indices)
        return false;
    for (uint32_t i = 0; meshes_can_be_reordered(skeletal) && i < skeletal->mesh_count; i++)
        order_triangles(indices + 3 * (size_t)skeletal->meshes[i].first_triangle, skeletal->meshes[i].triangle_count,
                        skeletal->vertex_count);
    stored->triangle_count = skeletal->triangle_count;
    if (skeletal->keyframes) {
        const float step = 1.0f / KEYFRAME_STEPS_PER_UNIT;
        stored->grid = (PointGrid){keyframe_position((KeyframePoint){{0}}), vec3(step, step, step)};
        if (!model_store_upload_keyframes(store, stored, gpu, skeletal->keyframes, scratch))
            return false;
        upload_indices(stored, gpu, indices, skeletal->vertex_count);
        return true;
    }
    stored->grid = (PointGrid){.steps = vec3(1, 1, 1)};
    upload_vertices(stored, gpu, &skeletal_layout, skeletal->vertices, skeletal->vertex_count);
    upload_indices(stored, gpu, indices, skeletal->vertex_count);
    attributes_enable(gpu, &stored->skinned_array, &unweighted_layout);
    attributes_enable(gpu, &stored->skinned_array, &model_instance_layout);
    attributes_point(&unweighted_layout, stored->vertices, 0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, stored->indices);
    return true;
}

/* There are never more skins than parts. */
static bool make_room_for_parts(StoredModel *stored, uint32_t looks, uint32_t parts)
{
    stored->skins = calloc((size_t)looks * parts, sizeof *stored->skins);
    stored->parts = calloc((size_t)looks * parts, sizeof *stored->parts);
    stored->part_count = parts;
    return stored->skins && stored->parts;
}

static bool upload_mdl(StoredModel *stored, Gpu *gpu, const Replacement *replacements)
{
    const Mdl *mdl = stored->model->mdl;
    stored->point_count = mdl->point_count;
    upload_points(stored, gpu, mdl->points, sizeof *mdl->points, mdl->pose_count);

    bool repeats = false;
    for (uint32_t i = 0; i < mdl->vertex_count; i++)
        repeats |= is_off_skin(mdl->vertices[i].s, mdl->vertices[i].t);
    if (!make_room_for_parts(stored, mdl->image_count, 1))
        return false;
    for (uint32_t i = 0; i < mdl->image_count; i++) {
        stored->parts[i] = (ModelPart){0, mdl->triangle_count, i};
        if (!model_skin_create(&stored->skins[stored->skin_count++], gpu, mdl->images[i],
                               replacements ? replacements[i] : (Replacement){0}, stored->model->flags & MODEL_HOLEY,
                               repeats))
            return false;
    }
    return true;
}

/* In the layout that glsl/models/joint_palette.vert describes. If they do not fit, the CPU poses the model. */
static void upload_keyframes(StoredModel *stored, Gpu *gpu)
{
    const Skeletal *skeletal = stored->model->skeletal;
    const size_t joints = skeletal->joint_count, count = joints * (skeletal->pose_count + 1);
    JointPose *all =
        joints <= MOST_GPU_JOINTS && 3 * count <= most_pose_texels(gpu) ? malloc(count * sizeof *all) : NULL;
    if (!all)
        return;
    _Static_assert(sizeof(JointPose) == sizeof(JointMatrix), "both are three texels");
    memcpy(all, skeletal->inverse_binds, joints * sizeof *all);
    for (size_t i = joints; i < count; i++) {
        all[i] = skeletal->poses[i - joints];
        all[i].translation[3] = (float)skeletal->parents[i % joints];
    }
    upload_poses(stored, gpu, GL_RGBA32F, GL_RGBA, GL_FLOAT, all, 3 * count, sizeof *all / 3);
    free(all);
}

static bool are_alike(const Replacement *a, const Replacement *b)
{
    return a->colour.pixels == b->colour.pixels && a->glow.pixels == b->glow.pixels &&
           a->shirt.pixels == b->shirt.pixels && a->pants.pixels == b->pants.pixels &&
           a->normal.pixels == b->normal.pixels && a->bump.pixels == b->bump.pixels &&
           a->gloss.pixels == b->gloss.pixels;
}

/* The first of the materials with the same images as this one. */
static size_t first_alike(const Replacement *materials, size_t index)
{
    size_t first = 0;
    while (!are_alike(&materials[first], &materials[index]))
        first++;
    return first;
}

static bool upload_materials(StoredModel *stored, Gpu *gpu)
{
    const Skeletal *skeletal = stored->model->skeletal;
    bool repeats = false;
    for (uint32_t i = 0; i < skeletal->vertex_count; i++)
        repeats |= is_off_skin(skeletal->vertices[i].s, skeletal->vertices[i].t);
    if (!make_room_for_parts(stored, skeletal->look_count, skeletal->mesh_count))
        return false;
    for (size_t i = 0; i < (size_t)skeletal->look_count * skeletal->mesh_count; i++) {
        const SkeletalMesh *mesh = &skeletal->meshes[i % skeletal->mesh_count];
        const Replacement *material = &skeletal->materials[i];
        const size_t alike = first_alike(skeletal->materials, i);
        const bool holes = stored->model->flags & MODEL_HOLEY || material->colour.format == IMAGE_RGBA;
        stored->parts[i] = (ModelPart){mesh->first_triangle, mesh->triangle_count,
                                       alike < i ? stored->parts[alike].skin : stored->skin_count};
        Replacement layers = *material;
        layers.colour = (Image){0};
        if (alike == i &&
            !model_skin_create(&stored->skins[stored->skin_count++], gpu, material->colour, layers, holes, repeats))
            return false;
    }
    return true;
}

/* Meshes that follow one another with one skin are drawn together. */
static void join_parts(ModelPart *parts, uint32_t count)
{
    for (uint32_t i = count; i-- > 1;) {
        ModelPart *before = &parts[i - 1];
        if (before->skin == parts[i].skin &&
            before->first_triangle + before->triangle_count == parts[i].first_triangle) {
            before->triangle_count += parts[i].triangle_count;
            before->joined_meshes = parts[i].joined_meshes + 1;
            parts[i].triangle_count = 0;
        }
    }
}

static bool upload_skeletal(StoredModel *stored, Gpu *gpu)
{
    const Skeletal *skeletal = stored->model->skeletal;
    if (!skeletal->keyframes)
        upload_keyframes(stored, gpu);
    if (!upload_materials(stored, gpu))
        return false;
    for (uint32_t i = 0; i < stored->skin_count; i++)
        stored->has_soft_skin |= stored->skins[i].soft;
    for (uint32_t look = 0; look < skeletal->look_count; look++)
        join_parts(stored->parts + (size_t)look * stored->part_count, stored->part_count);
    return true;
}

void model_store_drop_baked(StoredModel *stored, Gpu *gpu)
{
    if (!stored->baked)
        return;
    gpu_delete_vertex_array(gpu, &stored->baked->twin.vertex_array);
    gpu_delete_buffer(&stored->baked->twin.vertices);
    gpu_delete_texture(gpu, &stored->baked->twin.poses);
    free(stored->baked);
    stored->baked = NULL;
}

void model_store_drop(StoredModel *stored, Gpu *gpu)
{
    model_store_drop_baked(stored, gpu);
    for (uint32_t i = 0; i < stored->skin_count; i++)
        model_skin_destroy(&stored->skins[i], gpu);
    free(stored->skins);
    free(stored->parts);
    free(stored->levels);
    gpu_delete_vertex_array(gpu, &stored->skinned_array);
    gpu_delete_vertex_array(gpu, &stored->vertex_array);
    gpu_delete_buffer(&stored->vertices);
    gpu_delete_buffer(&stored->indices);
    gpu_delete_texture(gpu, &stored->poses);
    *stored = (StoredModel){0};
}

StoredModel *model_store_add(ModelStore *store, Gpu *gpu, const ModelUpload *upload)
{
    const Model *model = upload->model;
    if (!array_extend(&store->models, (size_t)model->id.slot + 1))
        return NULL;
    StoredModel *stored = &store->models.items[model->id.slot];
    if (handle_equal(stored->id, model->id))
        return stored;
    model_store_drop(stored, gpu);
    *stored = (StoredModel){model->id, model, .is_flame = is_fire(model->name)};
    stored->is_reusable = !upload->replacements; /* which have no handle by which to tell that they are the same */
    stored->normal_maps = gpu->makes_normal_maps ? 1 + gpu->guesses_normal_maps : 0;
    if (model_shelf_take(store, gpu, stored))
        return stored;
    Arena scratch = {0};
    const bool uploaded = model->kind == MODEL_MDL
                              ? upload_mdl_mesh(stored, gpu, &scratch) && upload_mdl(stored, gpu, upload->replacements)
                              : upload_skeletal_mesh(store, stored, gpu, &scratch) && upload_skeletal(stored, gpu);
    arena_free(&scratch);
    if (uploaded && share_normals(store, gpu, stored))
        return stored;
    model_store_drop(stored, gpu);
    return NULL;
}

StoredModel *model_store_find(const ModelStore *store, const Model *model)
{
    StoredModel *stored = model->id.slot < store->models.count ? &store->models.items[model->id.slot] : NULL;
    return stored && handle_equal(stored->id, model->id) ? stored : NULL;
}

void model_store_free(ModelStore *store, Gpu *gpu)
{
    for (size_t i = 0; i < store->shelf.count; i++)
        model_store_drop(&store->shelf.items[i], gpu);
    array_free(&store->shelf);
    for (size_t i = 0; i < store->models.count; i++)
        model_store_drop(&store->models.items[i], gpu);
    array_free(&store->models);
    gpu_delete_texture(gpu, &store->mdl_normals);
    gpu_delete_texture(gpu, &store->md3_normals);
}
