/* Takes the passes through a frame. */
#include "renderer_gl/gl_renderer.h"

#include "renderer_gl/gpu/shader_swap.h"
#include "renderer_gl/gpu/texture.h"
#include "renderer_gl/lighting/shadow_maps.h"
#include "renderer_gl/particles/depth_copy.h"
#include "renderer_gl/pass.h"
#include "renderer_gl/post/targets.h"

#include <stdlib.h>

enum { MAX_PASSES = 16 };
/* A timer's result is read this many frames later, when it no longer stalls. */
enum { TIMERS = 4 };
enum { FRAMES_IN_FLIGHT = 2 };

typedef struct {
    const PassType *type;
    void *state;
} Pass;

typedef struct {
    Renderer base;
    Gpu gpu;
    Frame frame;
    Targets targets;
    DepthCopy depth_copy;
    ShadowMaps shadow_maps;
    Pass passes[MAX_PASSES + 1]; /* ends with a NULL type */
    int width, height;
    GLuint timers[TIMERS];
    size_t frames_timed;
    bool pace_frames;
    GLuint stamps[FRAMES_IN_FLIGHT];
    size_t frames_paced;
} GlRenderer;

static void release_models(Renderer *base)
{
    GlRenderer *renderer = (GlRenderer *)base;
    for (const Pass *pass = renderer->passes; pass->type; pass++)
        if (pass->type->release)
            pass->type->release(pass->state, &renderer->gpu);
    renderer->frame.classic_particles = 0;
    shadow_plan_forget(&renderer->frame.shadows);
}

static void set_palette(Renderer *base, const Palette *palette)
{
    GlRenderer *renderer = (GlRenderer *)base;
    release_models(base);
    gpu_set_palette(&renderer->gpu, palette);
    for (const Pass *pass = renderer->passes; pass->type; pass++)
        if (pass->type->set_palette)
            pass->type->set_palette(pass->state, &renderer->gpu);
}

static void follow_settings(GlRenderer *renderer, const RenderSettings *settings)
{
    gpu_follow_settings(&renderer->gpu, settings);
    if (shadow_maps_follow(&renderer->shadow_maps, &renderer->gpu, settings))
        shadow_plan_forget(&renderer->frame.shadows);
    renderer->frame.lights.shadow_texture = renderer->shadow_maps.texture;
    renderer->frame.lights.shadow_side = renderer->shadow_maps.side;
}

static bool upload_models(Renderer *base, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    GlRenderer *renderer = (GlRenderer *)base;
    follow_settings(renderer, settings->settings);
    for (const Pass *pass = renderer->passes; pass->type; pass++)
        if (pass->type->upload && !pass->type->upload(pass->state, &renderer->gpu, uploads, count, settings, error))
            return false;
    targets_warm_up(&renderer->gpu, settings);
    program_finish_warming(&renderer->gpu);
    if (gpu_check(&renderer->gpu))
        return true;
    release_models(base);
    return error_set(error, ERROR_MEMORY, "the graphics driver has no room for the models and their textures");
}

static bool replace_shaders(Renderer *base, const ShaderText *texts, size_t count, Error *error)
{
    return shader_swap(&((GlRenderer *)base)->gpu, texts, count, error);
}

static void gather(GlRenderer *renderer, bool has_view)
{
    Frame *frame = &renderer->frame;
    for (const Pass *pass = renderer->passes; pass->type; pass++) {
        frame->pass = (uint32_t)(pass - renderer->passes);
        if (pass->type->collect && (has_view || pass->type->needs_no_view))
            pass->type->collect(pass->state, &renderer->gpu, frame);
    }
    frame_sort_translucent(frame);
    shadow_plan_make(&frame->shadows, &frame->lights, frame->scene, &frame->frustum, renderer->shadow_maps.slots);
    for (const Pass *pass = renderer->passes; pass->type; pass++) {
        frame->pass = (uint32_t)(pass - renderer->passes);
        if (pass->type->prepare && (has_view || pass->type->needs_no_view))
            pass->type->prepare(pass->state, &renderer->gpu, frame);
    }
    frame_upload(frame, &renderer->gpu);
}

static void draw_stage(GlRenderer *renderer, PassStage stage)
{
    for (const Pass *pass = renderer->passes; pass->type; pass++)
        if (pass->type->draw)
            pass->type->draw(pass->state, &renderer->gpu, &renderer->frame, stage);
}

static void draw_shadows(GlRenderer *renderer)
{
    const ShadowPlan *plan = &renderer->frame.shadows;
    if (plan->view_count == 0)
        return;
    shadow_maps_begin(&renderer->shadow_maps, &renderer->gpu, plan);
    for (size_t view = 0; view < plan->view_count; view++) {
        shadow_maps_enter(&renderer->shadow_maps, plan, view);
        for (const Pass *pass = renderer->passes; pass->type; pass++)
            if (pass->type->cast)
                pass->type->cast(pass->state, &renderer->gpu, &renderer->frame, view);
    }
    shadow_maps_end();
}

static void draw_translucent(GlRenderer *renderer)
{
    Frame *frame = &renderer->frame;
    const bool weighted = targets_begin_weighted(&renderer->targets, &renderer->gpu, frame);
    if (weighted) {
        frame->variant |= VARIANT_OIT;
        frame->blend = BLEND_WEIGHTED;
    }
    const Translucent *items = frame->translucent.items;
    for (size_t first = 0, end = 0; first < frame->translucent.count; first = end) {
        while (end < frame->translucent.count && items[end].pass == items[first].pass)
            end++;
        const Pass *pass = &renderer->passes[items[first].pass];
        pass->type->draw_translucent(pass->state, &renderer->gpu, frame, items + first, end - first);
    }
    if (weighted) {
        frame->variant &= ~(uint32_t)VARIANT_OIT;
        frame->blend = BLEND_PREMULTIPLIED;
        targets_end_weighted(&renderer->targets, &renderer->gpu);
    }
}

static void draw_view(GlRenderer *renderer)
{
    draw_stage(renderer, STAGE_SIMULATE);
    draw_shadows(renderer);
    targets_begin_view(&renderer->targets, &renderer->gpu, &renderer->frame);
    for (PassStage stage = STAGE_WEAPON; stage <= STAGE_OPAQUE; stage++)
        draw_stage(renderer, stage);
    targets_end_opaque(&renderer->targets, &renderer->gpu, &renderer->frame);
    depth_copy_take(&renderer->depth_copy, &renderer->targets, &renderer->gpu, &renderer->frame);
    draw_stage(renderer, STAGE_DECALS);
    draw_translucent(renderer);
    draw_stage(renderer, STAGE_EFFECTS);
    if (renderer->frame.settings->show_triangles) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        draw_stage(renderer, STAGE_WIREFRAME);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    targets_end_view(&renderer->targets, &renderer->gpu, &renderer->frame);
}

static void start_timer(GlRenderer *renderer)
{
    const GLuint timer = renderer->timers[renderer->frames_timed % TIMERS];
    if (renderer->frames_timed++ >= TIMERS) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(timer, GL_QUERY_RESULT, &nanoseconds);
        renderer->gpu.stats.gpu_seconds = (double)nanoseconds * 1e-9;
    }
    glBeginQuery(GL_TIME_ELAPSED, timer);
}

static void wait_for_stamp(const Gpu *gpu, GLuint stamp)
{
    /* A failed call leaves `ready` as it is, so a lost context ends the loop. */
    for (GLuint ready = !gpu->extensions.late_waits; !ready;) {
        ready = GL_TRUE;
        glGetQueryObjectuiv(stamp, GL_QUERY_RESULT_AVAILABLE, &ready);
    }
    GLuint64 nanoseconds;
    glGetQueryObjectui64v(stamp, GL_QUERY_RESULT, &nanoseconds);
}

/* Waits for an earlier frame to end. A time stamp marks that as well as a fence, which would drain the GPU. */
static void pace(GlRenderer *renderer)
{
    const GLuint stamp = renderer->stamps[renderer->frames_paced % FRAMES_IN_FLIGHT];
    if (renderer->frames_paced++ >= FRAMES_IN_FLIGHT)
        wait_for_stamp(&renderer->gpu, stamp);
    glQueryCounter(stamp, GL_TIMESTAMP);
}

static void draw(Renderer *base, const Scene *scene)
{
    GlRenderer *renderer = (GlRenderer *)base;
    Gpu *gpu = &renderer->gpu;
    RenderStats *stats = &gpu->stats;
    stats->draws = stats->triangles = stats->entities = stats->particles = 0;
    stats->bytes_uploaded = 0;
    renderer->width = int_max(scene->width, 0);
    renderer->height = int_max(scene->height, 0);
    if (scene->settings->speeds)
        start_timer(renderer);

    const bool has_view = scene->has_view && scene->view.viewport.width > 0 && scene->view.viewport.height > 0;
    follow_settings(renderer, scene->settings);
    frame_begin(&renderer->frame, gpu, scene);
    gather(renderer, has_view);
    if (has_view) {
        draw_view(renderer);
    } else {
        program_use_none(gpu);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glViewport(0, 0, renderer->width, renderer->height);
    draw_stage(renderer, STAGE_OVERLAY);

    if (scene->settings->speeds)
        glEndQuery(GL_TIME_ELAPSED);
    if (scene->settings->finish)
        glFinish();
    else if (renderer->pace_frames)
        pace(renderer);
    if (gpu->debug)
        gpu_check(gpu);
}

static void read_frame(Renderer *base, uint8_t *pixels)
{
    const GlRenderer *renderer = (GlRenderer *)base;
    const size_t row = 4 * (size_t)renderer->width, rows = (size_t)renderer->height;
    glReadPixels(0, 0, renderer->width, renderer->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t y = 0; y < rows / 2; y++) {
        uint8_t *upper = pixels + y * row, *lower = pixels + (rows - 1 - y) * row;
        for (size_t i = 0; i < row; i++) {
            const uint8_t byte = upper[i];
            upper[i] = lower[i];
            lower[i] = byte;
        }
    }
    texels_make_opaque(pixels, (size_t)renderer->width * rows);
}

static RenderStats get_stats(const Renderer *base)
{
    return ((const GlRenderer *)base)->gpu.stats;
}

static bool create_passes(GlRenderer *renderer, Error *error)
{
    for (size_t i = 0; i < MAX_PASSES && pass_type_at(i); i++) {
        const Pass pass = {pass_type_at(i), calloc(1, size_max(pass_type_at(i)->size, 1))};
        if (!pass.state)
            return error_out_of_memory(error);
        renderer->passes[i] = pass;
        if (pass.type->create && !pass.type->create(pass.state, &renderer->gpu, error))
            return false;
    }
    return true;
}

Renderer *gl_renderer_create(const GlRendererOptions *options, Error *error)
{
    GlRenderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (!gpu_open(&renderer->gpu, options, error)) {
        free(renderer);
        return NULL;
    }
    renderer->base = (Renderer){
        .set_palette = set_palette,
        .upload_models = upload_models,
        .release_models = release_models,
        .replace_shaders = replace_shaders,
        .draw = draw,
        .read_frame = read_frame,
        .stats = get_stats,
    };
    renderer->pace_frames = options->pace_frames;
    glGenQueries(TIMERS, renderer->timers);
    glGenQueries(FRAMES_IN_FLIGHT, renderer->stamps);
    if (!create_passes(renderer, error)) {
        gl_renderer_destroy(&renderer->base);
        return NULL;
    }
    return &renderer->base;
}

void gl_renderer_destroy(Renderer *renderer)
{
    GlRenderer *gl = (GlRenderer *)renderer;
    if (!renderer)
        return;
    release_models(renderer);
    for (const Pass *pass = gl->passes; pass->type; pass++)
        if (pass->type->destroy)
            pass->type->destroy(pass->state, &gl->gpu);
    for (const Pass *pass = gl->passes; pass->type; pass++)
        free(pass->state);
    glDeleteQueries(FRAMES_IN_FLIGHT, gl->stamps);
    glDeleteQueries(TIMERS, gl->timers);
    targets_free(&gl->targets, &gl->gpu);
    depth_copy_free(&gl->depth_copy, &gl->gpu);
    shadow_maps_free(&gl->shadow_maps, &gl->gpu);
    frame_free(&gl->frame);
    gpu_close(&gl->gpu);
    free(gl);
}
