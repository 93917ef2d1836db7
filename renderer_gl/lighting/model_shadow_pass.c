/* The pieces are drawn twice, each time in one call: into the atlas, and then over the world. The model pass draws the
 * casters, after this one has bound the atlas. */
#include "renderer_gl/lighting/model_shadow_pass.h"

#include "renderer_gl/gpu/attributes.h"
#include "renderer_gl/gpu/small_target.h"
#include "renderer_gl/lighting/model_shadows.h"

typedef struct {
    ModelShadows shadows;
    SmallTarget atlas;
    GLuint vertex_array;
    size_t offset;
} ModelShadowPass;

enum { INTO_ATLAS = 1 << 0 };

static const Shader shader = {"model_shadow.vert", "model_shadow.frag", {"INTO_ATLAS"}, {"atlas"}};

static const Attribute attributes[] = {
    {0, 4, GL_FLOAT, offsetof(ReceiverVertex, from_eye)},
    {1, 4, GL_FLOAT, offsetof(ReceiverVertex, in_atlas)},
    {2, 4, GL_FLOAT, offsetof(ReceiverVertex, from_feet)},
};
static const VertexLayout layout = LAYOUT_OF(ReceiverVertex, attributes, false);

static void destroy(void *self, Gpu *gpu)
{
    ModelShadowPass *pass = self;
    model_shadows_free(&pass->shadows);
    small_target_free(&pass->atlas, gpu);
    gpu_delete_vertex_array(gpu, &pass->vertex_array);
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    if (settings->settings->model_shadows > 0 || settings->settings->ambient_occlusion) {
        program_start(gpu, &shader, INTO_ATLAS);
        program_start(gpu, &shader, frame_variant(settings));
    }
    return true;
}

static void collect(void *self, Gpu *gpu, Frame *frame)
{
    ModelShadowPass *pass = self;
    model_shadows_plan(&pass->shadows, frame);
    if (pass->shadows.count > 0 &&
        !small_target_fit(&pass->atlas, gpu, GL_DEPTH24_STENCIL8, MODEL_SHADOW_WIDTH, MODEL_SHADOW_HEIGHT))
        pass->shadows.count = 0;
    frame->model_shadows = &pass->shadows;
}

static void prepare(void *self, Gpu *gpu, Frame *frame)
{
    ModelShadowPass *pass = self;
    ModelShadows *shadows = &pass->shadows;
    if (shadows->count > 0 && !stream_put(&frame->stream, shadows->vertices.items,
                                          shadows->vertices.count * sizeof(ReceiverVertex), 16, &pass->offset))
        shadows->count = 0;
}

static void draw_pieces(ModelShadowPass *pass, Gpu *gpu, const Frame *frame, uint32_t variant, DrawState state)
{
    if (!program_use(gpu, &shader, variant))
        return;
    if (!pass->vertex_array)
        attributes_enable(gpu, &pass->vertex_array, &layout);
    gpu_bind_vertex_array(gpu, pass->vertex_array);
    attributes_point(&layout, frame->stream.buffer, pass->offset);
    gpu_set_state(gpu, state);
    gpu_draw_arrays(gpu, GL_TRIANGLES, 0, pass->shadows.vertices.count, 1);
}

/* Clears only the rows that are in use. */
static void begin_atlas(const ModelShadowPass *pass, Gpu *gpu)
{
    const int rows = ((int)pass->shadows.count + MODEL_SHADOW_COLUMNS - 1) / MODEL_SHADOW_COLUMNS;
    glBindFramebuffer(GL_FRAMEBUFFER, pass->atlas.framebuffer);
    glViewport(0, 0, MODEL_SHADOW_WIDTH, MODEL_SHADOW_HEIGHT);
    gpu_set_state(gpu, (DrawState){0});
    program_use_none(gpu);
    glScissor(0, 0, MODEL_SHADOW_WIDTH, rows * MODEL_SHADOW_TILE);
    glEnable(GL_SCISSOR_TEST);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    ModelShadowPass *pass = self;
    if (pass->shadows.count == 0)
        return;
    if (stage == STAGE_CASTERS) {
        begin_atlas(pass, gpu);
        draw_pieces(pass, gpu, frame, INTO_ATLAS, (DrawState){.two_sided = true});
    } else if (stage == STAGE_WORLD) {
        gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, pass->atlas.texture, SAMPLER_SHADOW);
        draw_pieces(pass, gpu, frame, frame->variant,
                    (DrawState){.blend = BLEND_PREMULTIPLIED, .depth = DEPTH_TEST, .bias = BIAS_NEARER});
    }
}

const PassType model_shadow_pass = {
    .size = sizeof(ModelShadowPass),
    .destroy = destroy,
    .upload = upload,
    .collect = collect,
    .prepare = prepare,
    .draw = draw,
};
