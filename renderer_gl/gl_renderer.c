/* Takes the passes through a frame. */
#include "renderer_gl/gl_renderer.h"

#include "renderer_gl/gpu/shader_swap.h"
#include "renderer_gl/gpu/texture.h"
#include "renderer_gl/lighting/shadow_maps.h"
#include "renderer_gl/particles/depth_copy.h"
#include "renderer_gl/pass.h"
#include "renderer_gl/post/film_target.h"
#include "renderer_gl/post/targets.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PASSES = 16 };
/* A timer's result is read this many frames later, when it no longer stalls. */
enum { TIMERS = 4 };
enum { FRAMES_IN_FLIGHT = 2 };

typedef struct {
    const PassType *type;
    void *state;
} Pass;

/* What a view keeps between frames. Each view has its own, so that none evicts another's. */
typedef struct {
    Targets targets;
    DepthCopy depth_copy;
    ShadowMaps shadow_maps;
    ShadowPlan shadows;
    Occlusion occlusion;
} ViewCache;

typedef struct {
    Renderer base;
    Gpu gpu;
    Frame frame;
    ARRAY(ViewCache) views; /* by the view's place in the scene; never empty */
    ParticleCounts particles;
    FilmTarget film;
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
    renderer->particles.classic = 0;
    for (size_t i = 0; i < renderer->views.count; i++)
        shadow_plan_forget(&renderer->views.items[i].shadows);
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
    for (size_t i = 0; i < renderer->views.count; i++) {
        ViewCache *cache = &renderer->views.items[i];
        if (shadow_maps_follow(&cache->shadow_maps, &renderer->gpu, settings))
            shadow_plan_forget(&cache->shadows);
    }
}

static bool upload_models(Renderer *base, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    GlRenderer *renderer = (GlRenderer *)base;
    follow_settings(renderer, settings->settings);
    for (const Pass *pass = renderer->passes; pass->type; pass++)
        if (pass->type->upload && !pass->type->upload(pass->state, &renderer->gpu, uploads, count, settings, error))
            return false;
    targets_warm_up(&renderer->gpu, settings);
    program_continue_warming(&renderer->gpu);
    if (gpu_check(&renderer->gpu))
        return true;
    const Palette palette = renderer->gpu.palette;
    set_palette(base, &palette);
    return error_set(error, ERROR_MEMORY, "the graphics driver has no room for the models and their textures");
}

static bool replace_shaders(Renderer *base, const ShaderText *texts, size_t count, Error *error)
{
    return shader_swap(&((GlRenderer *)base)->gpu, texts, count, error);
}

static void advance(GlRenderer *renderer, const Scene *scene)
{
    for (const Pass *pass = renderer->passes; pass->type; pass++)
        if (pass->type->advance)
            pass->type->advance(pass->state, &renderer->gpu, scene, &renderer->particles);
}

/* Collects, prepares and uploads for one view. The overlay goes with the last view, which saves it an upload. */
static void gather(GlRenderer *renderer, const Scene *scene, size_t view_index, bool with_overlay)
{
    Frame *frame = &renderer->frame;
    const bool has_view = view_index < scene->views.count;
    ViewCache *cache = &renderer->views.items[has_view ? view_index : 0];
    frame_begin(frame, &renderer->gpu, scene, view_index);
    frame->shadows = &cache->shadows;
    frame->occlusion = &cache->occlusion;
    frame->lights.shadow_texture = cache->shadow_maps.texture;
    frame->lights.shadow_side = cache->shadow_maps.side;
    for (const Pass *pass = renderer->passes; pass->type; pass++) {
        frame->pass = (uint32_t)(pass - renderer->passes);
        if (pass->type->collect && (pass->type->is_overlay ? with_overlay : has_view))
            pass->type->collect(pass->state, &renderer->gpu, frame);
    }
    frame_sort_translucent(frame);
    shadow_plan_make(&cache->shadows, &frame->lights, scene, frame->entities, &frame->frustum,
                     cache->shadow_maps.slots);
    for (const Pass *pass = renderer->passes; pass->type; pass++) {
        frame->pass = (uint32_t)(pass - renderer->passes);
        if (pass->type->prepare && (pass->type->is_overlay ? with_overlay : has_view))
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

static void draw_shadows(GlRenderer *renderer, const ViewCache *cache)
{
    const ShadowPlan *plan = &cache->shadows;
    if (plan->view_count == 0)
        return;
    shadow_maps_begin(&cache->shadow_maps, &renderer->gpu, plan);
    for (size_t view = 0; view < plan->view_count; view++) {
        shadow_maps_enter(&cache->shadow_maps, plan, view);
        for (const Pass *pass = renderer->passes; pass->type; pass++)
            if (pass->type->cast)
                pass->type->cast(pass->state, &renderer->gpu, &renderer->frame, view);
    }
    shadow_maps_end();
}

static void draw_translucent(GlRenderer *renderer, Targets *targets)
{
    Frame *frame = &renderer->frame;
    const bool weighted = targets_begin_weighted(targets, &renderer->gpu, frame);
    if (weighted) {
        frame->variant |= VARIANT_OIT;
        frame->blend = BLEND_WEIGHTED;
    } else if (frame->variant & VARIANT_BLOOM) {
        frame->variant |= VARIANT_GLOWING;
        frame->blend = BLEND_GLOWING;
    }
    const Translucent *items = frame->translucent.items;
    for (size_t first = 0, end = 0; first < frame->translucent.count; first = end) {
        while (end < frame->translucent.count && items[end].pass == items[first].pass)
            end++;
        const Pass *pass = &renderer->passes[items[first].pass];
        pass->type->draw_translucent(pass->state, &renderer->gpu, frame, items + first, end - first);
    }
    frame->variant &= ~(uint32_t)(VARIANT_OIT | VARIANT_GLOWING);
    frame->blend = BLEND_PREMULTIPLIED;
    if (weighted)
        targets_end_weighted(targets, &renderer->gpu, frame);
}

static void draw_view(GlRenderer *renderer, ViewCache *cache)
{
    draw_stage(renderer, STAGE_FEEDBACK);
    draw_shadows(renderer, cache);
    draw_stage(renderer, STAGE_CASTERS);
    targets_begin_view(&cache->targets, &renderer->gpu, &renderer->frame);
    for (PassStage stage = STAGE_WEAPON; stage <= STAGE_OPAQUE; stage++)
        draw_stage(renderer, stage);
    targets_end_opaque(&cache->targets, &renderer->gpu, &renderer->frame);
    depth_copy_take(&cache->depth_copy, &cache->targets, &renderer->gpu, &renderer->frame);
    draw_stage(renderer, STAGE_DECALS);
    draw_translucent(renderer, &cache->targets);
    draw_stage(renderer, STAGE_EFFECTS);
    if (renderer->frame.settings->show_triangles) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        draw_stage(renderer, STAGE_WIREFRAME);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    if (renderer->frame.view.is_sky_room) {
        renderer->frame.sky_room = targets_keep_view(&cache->targets);
        return;
    }
    targets_end_view(&cache->targets, &renderer->gpu, &renderer->frame);
    renderer->frame.sky_room = 0;
    renderer->frame.is_first_view = false;
    draw_stage(renderer, STAGE_POST);
}

static bool has_area(const SceneView *view)
{
    return view->viewport.width > 0 && view->viewport.height > 0;
}

/* Leaves the window bound, and the overlay prepared. */
static void draw_views(GlRenderer *renderer, const Scene *scene)
{
    size_t count = size_min(scene->views.count, renderer->views.count);
    while (count > 0 && (!has_area(&scene->views.items[count - 1]) || scene->views.items[count - 1].is_sky_room))
        count--;
    if (count == 0) {
        gather(renderer, scene, scene->views.count, true);
        program_use_none(&renderer->gpu);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        if (scene->target == SCENE_OVER_FILM)
            film_target_preview(&renderer->film, renderer->width, renderer->height);
        return;
    }
    advance(renderer, scene);
    renderer->frame.is_first_view = true;
    renderer->frame.sky_room = 0;
    for (size_t i = 0; i < count; i++) {
        if (!has_area(&scene->views.items[i]))
            continue;
        gather(renderer, scene, i, i == count - 1);
        draw_view(renderer, &renderer->views.items[i]);
    }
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

/* Waits for an earlier frame to finish. It uses a timestamp query, because a fence would drain the GPU's pipeline. */
static void pace(GlRenderer *renderer)
{
    const GLuint stamp = renderer->stamps[renderer->frames_paced % FRAMES_IN_FLIGHT];
    if (renderer->frames_paced++ >= FRAMES_IN_FLIGHT)
        wait_for_stamp(&renderer->gpu, stamp);
    glQueryCounter(stamp, GL_TIMESTAMP);
}

static void choose_window(Gpu *gpu, GLuint framebuffer)
{
    if (gpu->window || framebuffer)
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gpu->window = framebuffer;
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

    if (!array_extend(&renderer->views, scene->views.count))
        log_warning(&gpu->log, "Out of memory: only %zu views are drawn", renderer->views.count);
    follow_settings(renderer, scene->settings);
    choose_window(gpu, scene->target == SCENE_INTO_FILM ? renderer->film.picture.framebuffer : 0);
    draw_views(renderer, scene);
    glViewport(0, 0, renderer->width, renderer->height);
    draw_stage(renderer, STAGE_OVERLAY);
    program_continue_warming(gpu);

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
        uint8_t held[256];
        for (size_t at = 0; at < row; at += sizeof held) {
            const size_t size = size_min(row - at, sizeof held);
            memcpy(held, upper + at, size);
            memcpy(upper + at, lower + at, size);
            memcpy(lower + at, held, size);
        }
    }
    texels_make_opaque(pixels, (size_t)renderer->width * rows);
}

static void end_film(Renderer *base)
{
    GlRenderer *renderer = (GlRenderer *)base;
    choose_window(&renderer->gpu, 0);
    film_target_free(&renderer->film, &renderer->gpu);
}

static bool begin_film(Renderer *base, int width, int height, Error *error)
{
    GlRenderer *renderer = (GlRenderer *)base;
    end_film(base);
    return film_target_create(&renderer->film, &renderer->gpu, width, height, error);
}

static void queue_film_frame(Renderer *base)
{
    GlRenderer *renderer = (GlRenderer *)base;
    film_target_queue(&renderer->film, &renderer->gpu);
}

static const uint8_t *take_film_frame(Renderer *base)
{
    return film_target_take(&((GlRenderer *)base)->film);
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
        .begin_film = begin_film,
        .end_film = end_film,
        .queue_film_frame = queue_film_frame,
        .take_film_frame = take_film_frame,
    };
    renderer->pace_frames = options->pace_frames;
    glGenQueries(TIMERS, renderer->timers);
    glGenQueries(FRAMES_IN_FLIGHT, renderer->stamps);
    if (!(array_extend(&renderer->views, 1) || error_out_of_memory(error)) || !create_passes(renderer, error)) {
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
    for (size_t i = 0; i < gl->views.count; i++) {
        ViewCache *cache = &gl->views.items[i];
        targets_free(&cache->targets, &gl->gpu);
        depth_copy_free(&cache->depth_copy, &gl->gpu);
        shadow_maps_free(&cache->shadow_maps, &gl->gpu);
        shadow_plan_free(&cache->shadows);
        occlusion_free(&cache->occlusion);
    }
    array_free(&gl->views);
    end_film(renderer);
    frame_free(&gl->frame);
    gpu_close(&gl->gpu);
    free(gl);
}
