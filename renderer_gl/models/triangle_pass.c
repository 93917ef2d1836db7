#include "renderer_gl/models/triangle_pass.h"

#include "renderer_gl/gpu/attributes.h"
#include "renderer_gl/gpu/texture.h"

static const Attribute attributes[] = {
    {0, 3, GL_FLOAT, offsetof(SceneCorner, position)},
    {1, 2, GL_FLOAT, offsetof(SceneCorner, s)},
    {2, 4, GL_UNSIGNED_BYTE, offsetof(SceneCorner, colour), true},
};
static const VertexLayout layout = LAYOUT_OF(SceneCorner, attributes, false);

typedef struct {
    Handle id;
    GLuint texture;
} TrianglePicture;

typedef struct {
    GLuint texture;
    bool is_solid, adds_light;
    size_t first, count;
} TriangleRun;

typedef struct {
    ARRAY(TrianglePicture) pictures; /* by slot */
    GLuint white;
    ARRAY(TriangleRun) runs;
    size_t offset;
    GLuint vertex_array;
} TrianglePass;

static const Shader shader = {"triangle.vert", "triangle.frag", .samplers = {"picture"}, .uniforms = {"adds_light"}};

static bool create(void *self, Gpu *gpu, Error *error)
{
    TrianglePass *pass = self;
    attributes_enable(gpu, &pass->vertex_array, &layout);
    return true;
}

static void forget_pictures(void *self, Gpu *gpu)
{
    TrianglePass *pass = self;
    for (size_t i = 0; i < pass->pictures.count; i++)
        gpu_delete_texture(gpu, &pass->pictures.items[i].texture);
    pass->pictures.count = 0;
    gpu_delete_texture(gpu, &pass->white);
}

static void destroy(void *self, Gpu *gpu)
{
    TrianglePass *pass = self;
    forget_pictures(pass, gpu);
    array_free(&pass->pictures);
    array_free(&pass->runs);
    gpu_delete_vertex_array(gpu, &pass->vertex_array);
}

/* 0 when memory runs out. */
static GLuint find_texture(TrianglePass *pass, Gpu *gpu, const Picture *picture)
{
    if (!picture) {
        if (!pass->white)
            pass->white = texture_from_texels(gpu, (uint8_t[]){255, 255, 255, 255}, 1, 1, TEXTURE_MIPMAPS);
        return pass->white;
    }
    if (!array_extend(&pass->pictures, (size_t)picture->id.slot + 1))
        return 0;
    TrianglePicture *known = &pass->pictures.items[picture->id.slot];
    if (!known->texture || !handle_equal(known->id, picture->id)) {
        gpu_delete_texture(gpu, &known->texture);
        *known = (TrianglePicture){
            picture->id, texture_from_image(gpu, picture->image, EXPAND_HOLES, TEXTURE_MIPMAPS | TEXTURE_HOLES)};
    }
    return known->texture;
}

static bool is_solid(const SceneTriangle *triangle)
{
    const SceneCorner *corners = triangle->corners;
    return !triangle->adds_light &&
           (corners[0].colour.alpha & corners[1].colour.alpha & corners[2].colour.alpha) == UINT8_MAX;
}

static bool is_alike(const TriangleRun *a, const TriangleRun *b)
{
    return a->texture == b->texture && a->is_solid == b->is_solid && a->adds_light == b->adds_light;
}

static void prepare(void *self, Gpu *gpu, Frame *frame)
{
    TrianglePass *pass = self;
    const SceneTriangles triangles = scene_view_triangles(frame->scene, frame->view_index);
    pass->runs.count = 0;
    if (!triangles.items)
        return;
    SceneCorner *corners = stream_add(&frame->stream, 3 * triangles.count * sizeof *corners, 16, &pass->offset);
    for (size_t i = 0; corners && i < triangles.count; i++) {
        const SceneTriangle *triangle = &triangles.items[i];
        const TriangleRun run = {find_texture(pass, gpu, triangle->picture), is_solid(triangle), triangle->adds_light,
                                 3 * i, 3};
        memcpy(corners + 3 * i, triangle->corners, sizeof triangle->corners);
        if (pass->runs.count > 0 && is_alike(&pass->runs.items[pass->runs.count - 1], &run))
            pass->runs.items[pass->runs.count - 1].count += 3;
        else if (!array_push(&pass->runs, run))
            return;
    }
}

/* Solid ones hide what is drawn after them, and the rest lie over all that is translucent. */
static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    const TrianglePass *pass = self;
    const bool solid = stage == STAGE_DECALS;
    const Program *program =
        pass->runs.count > 0 && (solid || stage == STAGE_EFFECTS) ? program_use(gpu, &shader, frame->variant) : NULL;
    if (!program)
        return;
    gpu_bind_vertex_array(gpu, pass->vertex_array);
    attributes_point(&layout, frame->stream.buffer, pass->offset);
    gpu_set_state(gpu, (DrawState){.blend = BLEND_PREMULTIPLIED,
                                   .depth = solid ? DEPTH_WRITE : DEPTH_TEST,
                                   .bias = BIAS_NEARER,
                                   .two_sided = true});
    for (const TriangleRun *run = pass->runs.items; run < pass->runs.items + pass->runs.count; run++) {
        if (run->is_solid != solid || !run->texture)
            continue;
        glUniform1i(program->uniforms[0], run->adds_light);
        gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, run->texture, SAMPLER_SURFACE);
        gpu_draw_arrays(gpu, GL_TRIANGLES, run->first, run->count, 1);
    }
}

const PassType triangle_pass = {
    .size = sizeof(TrianglePass),
    .create = create,
    .destroy = destroy,
    .set_palette = forget_pictures,
    .prepare = prepare,
    .draw = draw,
};
