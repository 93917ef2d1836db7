#include "renderer_gl/lighting/corona_pass.h"

#include "renderer_gl/gpu/attributes.h"

/* A glow reaches this share of its light's radius. */
#define BALL_SIZE 0.35f
#define CORONA_SIZE 0.25f

typedef struct {
    Vec3 offset; /* from the eye */
    float radius;
    Vec3 colour;
    float tightness; /* 0 fades evenly to the rim; 1 has a bright core */
} Glow;

typedef struct {
    GLuint vertex_array;
    size_t offset, count;
} CoronaPass;

static const Shader shader = {"corona.vert", "corona.frag"};

static const Attribute attributes[] = {
    {0, 4, GL_FLOAT, offsetof(Glow, offset)},
    {1, 4, GL_FLOAT, offsetof(Glow, colour)},
};
static const VertexLayout layout = LAYOUT_OF(Glow, attributes, true);

static bool create(void *self, Gpu *gpu, Error *error)
{
    CoronaPass *pass = self;
    attributes_enable(gpu, &pass->vertex_array, &layout);
    return true;
}

static void destroy(void *self, Gpu *gpu)
{
    CoronaPass *pass = self;
    gpu_delete_vertex_array(gpu, &pass->vertex_array);
}

static bool is_wanted(const ModelSettings *settings)
{
    return settings->flash_blend || settings->coronas > 0;
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    if (is_wanted(settings->model_settings))
        program_warm(gpu, &shader, frame_variant(settings));
    return true;
}

static Glow glow_of(const Frame *frame, const SceneLight *light)
{
    const ModelSettings *settings = frame->scene->model_settings;
    const Vec3 offset = vec3_sub(light->origin, frame->eye), tint = light->colour;
    if (settings->flash_blend)
        return (Glow){offset, BALL_SIZE * light->radius, vec3(0.2f * tint.x, 0.1f * tint.y, 0.02f * tint.z), 0};
    /* A corona fades as the eye enters it, or the player's own muzzle flash would be blinding. */
    const float radius = CORONA_SIZE * light->radius;
    const float strength = 0.6f * settings->coronas * float_clamp(vec3_length(offset) / radius - 0.75f, 0, 1);
    return (Glow){offset, radius, vec3_scale(vec3(tint.x, 0.8f * tint.y, 0.55f * tint.z), strength), 1};
}

static void prepare(void *self, Gpu *gpu, Frame *frame)
{
    CoronaPass *pass = self;
    const Scene *scene = frame->scene;
    pass->count = 0;
    if (!is_wanted(scene->model_settings))
        return;
    Glow *glows = stream_add(&frame->stream, frame->scene_lights.count * sizeof *glows, 16, &pass->offset);
    for (size_t i = 0; glows && i < frame->scene_lights.count; i++) {
        const SceneLight *light = &frame->scene_lights.items[i];
        const Glow glow = glow_of(frame, light);
        if (glow.radius > 0 && frustum_sees_sphere(&frame->frustum, light->origin, glow.radius))
            glows[pass->count++] = glow;
    }
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    const CoronaPass *pass = self;
    if (stage != STAGE_EFFECTS || pass->count == 0 || !program_use(gpu, &shader, frame->variant))
        return;
    gpu_set_state(gpu, (DrawState){.blend = BLEND_PREMULTIPLIED, .depth = DEPTH_TEST, .two_sided = true});
    gpu_bind_vertex_array(gpu, pass->vertex_array);
    attributes_point(&layout, frame->stream.buffer, pass->offset);
    gpu_draw_arrays(gpu, GL_TRIANGLES, 0, 12, pass->count);
}

const PassType corona_pass = {
    .size = sizeof(CoronaPass),
    .create = create,
    .destroy = destroy,
    .upload = upload,
    .prepare = prepare,
    .draw = draw,
};
