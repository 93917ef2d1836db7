#include "renderer_gl/post/targets.h"

#include "renderer_gl/post/colour_cube.h"

enum { PRESENT_WARP = 1 << 0, PRESENT_PALETTE = 1 << 1 };
enum { WEIGHTED_MARKS = 1 << 0, WEIGHTED_WIPES = 1 << 1 };
/* In the stencil buffer: a pixel that something translucent has touched. */
enum { STENCIL_TOUCHED = 0x80 };

static const Shader present_shader = {"screen.vert",
                                      "present.frag",
                                      {"WARP", "PALETTE"},
                                      {"view", "colour_cube"},
                                      {"warp_phase", "tone", "dither_strength"}};
static const Shader backdrop_shader = {"screen.vert", "backdrop.frag", .uniforms = {"colour"}};
static const Shader weighted_shader = {
    "screen.vert", "weighted.frag", {"MARKS", "WIPES"}, {"colours", "weights", "added"}};

static const GLenum attachments[TARGET_MAX_COLOURS] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                                       GL_COLOR_ATTACHMENT2};

static void free_target(Gpu *gpu, Target *target)
{
    glDeleteFramebuffers(1, &target->drawn);
    glDeleteFramebuffers(1, &target->resolved);
    glDeleteRenderbuffers(TARGET_MAX_COLOURS, target->sampled);
    for (int i = 0; i < TARGET_MAX_COLOURS; i++)
        gpu_delete_texture(gpu, &target->textures[i]);
    *target = (Target){0};
}

void targets_free(Targets *targets, Gpu *gpu)
{
    free_target(gpu, &targets->view);
    free_target(gpu, &targets->weighted);
    glDeleteRenderbuffers(1, &targets->depth);
    *targets = (Targets){0};
}

static GLuint create_renderbuffer(const Targets *targets, GLenum format)
{
    GLuint name;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, targets->samples, format, targets->width, targets->height);
    return name;
}

static GLuint create_framebuffer(void)
{
    GLuint name;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    return name;
}

static void create_target(Targets *targets, Gpu *gpu, Target *target, const GLenum *formats, int count)
{
    target->colour_count = count;
    target->drawn = create_framebuffer();
    for (int i = 0; i < count; i++) {
        gpu_edit_texture(gpu, GL_TEXTURE_2D, &target->textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)formats[i], targets->width, targets->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachments[i], GL_TEXTURE_2D, target->textures[i], 0);
    }
    if (targets->samples > 0) {
        target->resolved = target->drawn;
        target->drawn = create_framebuffer();
        for (int i = 0; i < count; i++) {
            target->sampled[i] = create_renderbuffer(targets, formats[i]);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, target->sampled[i]);
        }
    }
    if (!targets->depth)
        targets->depth = create_renderbuffer(targets, GL_DEPTH24_STENCIL8);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, targets->depth);
    glDrawBuffers(count, attachments);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        log_warning(&gpu->log, "The driver cannot draw into %d by %d pixels with %d samples: some effects are off",
                    targets->width, targets->height, int_max(targets->samples, 1));
        targets->refused = true;
    }
}

/* Makes the textures hold what was drawn. */
static void resolve(const Targets *targets, const Target *target)
{
    if (!target->resolved)
        return;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->drawn);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved);
    for (int i = 0; i < TARGET_MAX_COLOURS && target->textures[i]; i++) {
        glReadBuffer(attachments[i]);
        glDrawBuffer(attachments[i]);
        glBlitFramebuffer(0, 0, targets->width, targets->height, 0, 0, targets->width, targets->height,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
}

static bool ripples(const RenderSettings *settings)
{
    return ceilf(settings->water_warp) == WATER_WARP_RIPPLE;
}

static bool is_warped(const Frame *frame)
{
    return frame->view.underwater && ripples(frame->settings);
}

static bool is_weighted(const Frame *frame)
{
    return frame->settings->order_independent && frame->translucent.count > 0;
}

static void bind_viewport_in_window(const Frame *frame)
{
    const Rect rect = frame_window_rect(frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame->window);
    glViewport(rect.x, rect.y, rect.width, rect.height);
}

/* With multisampling, a faint touch on one sample can vanish in the mean, and would never be wiped. */
static bool marks_touched_pixels(const Gpu *gpu, int samples)
{
    return gpu->extensions.slow_clears && samples <= 1;
}

static uint32_t palette_variant(const Scene *scene)
{
    return scene->settings->palette_look ? PRESENT_PALETTE | frame_overlay_variant(scene) : 0;
}

static uint32_t glowing_variant(const Scene *scene)
{
    return frame_variant(scene) & VARIANT_BLOOM ? VARIANT_GLOWING : 0;
}

void targets_warm_up(Gpu *gpu, const Scene *settings)
{
    if (gpu->extensions.slow_clears)
        program_start(gpu, &backdrop_shader, 0);
    if (ripples(settings->settings))
        program_warm(gpu, &present_shader, PRESENT_WARP | palette_variant(settings));
    if (settings->settings->palette_look) {
        program_start(gpu, &present_shader, palette_variant(settings));
        colour_cube_texture(gpu);
    }
    if (settings->settings->order_independent) {
        program_warm(gpu, &present_shader, 0);
        const bool marks = marks_touched_pixels(gpu, int_min(settings->settings->samples, gpu->limits.samples));
        program_warm(gpu, &weighted_shader, (marks ? WEIGHTED_MARKS : 0) | glowing_variant(settings));
        if (marks)
            program_warm(gpu, &weighted_shader, WEIGHTED_WIPES);
    }
}

/* Whether a shader has to put the view into the window. */
static bool is_filtered(const Frame *frame)
{
    return frame->settings->scale > 1 || frame->settings->palette_look || is_warped(frame);
}

static bool lies_over_others(const Frame *frame)
{
    return frame->view.omits_world && !frame->is_first_view;
}

static bool choose_own_target(Targets *targets, Gpu *gpu, const Frame *frame)
{
    static const GLenum formats[] = {GL_RGBA8};
    const int samples = frame->settings->samples > 1 ? int_min(frame->settings->samples, gpu->limits.samples) : 0;
    if (lies_over_others(frame) ||
        (samples == 0 && !is_filtered(frame) && !is_weighted(frame) && !frame->view.is_sky_room))
        return false;
    if (targets->width != frame->width || targets->height != frame->height || targets->samples != samples) {
        targets_free(targets, gpu);
        *targets = (Targets){.width = frame->width, .height = frame->height, .samples = samples};
        create_target(targets, gpu, &targets->view, formats, COUNT_OF(formats));
    }
    return !targets->refused;
}

static bool fills_window(const Frame *frame)
{
    return frame->view.viewport.width >= frame->scene->width && frame->view.viewport.height >= frame->scene->height;
}

/* Clears ignore the viewport, and wide points can spill over its edge. */
static void scissor_to_view(const Frame *frame)
{
    const Rect rect = frame_window_rect(frame);
    glScissor(rect.x, rect.y, rect.width, rect.height);
    glEnable(GL_SCISSOR_TEST);
}

static bool has_backdrop(const Targets *targets, const Gpu *gpu, const Frame *frame)
{
    return gpu->extensions.slow_clears && !lies_over_others(frame) && (targets->in_use || fills_window(frame));
}

void targets_begin_view(Targets *targets, Gpu *gpu, const Frame *frame)
{
    const Scene *scene = frame->scene;
    const Vec3 colour = frame_clear_colour(frame, gpu);
    glClearColor(colour.x, colour.y, colour.z, 1);
    gpu_set_state(gpu, (DrawState){0});
    program_use_none(gpu);

    targets->in_use = choose_own_target(targets, gpu, frame);
    targets->scissored = !targets->in_use && scene->views.count > 1;
    bind_viewport_in_window(frame);
    if (frame->is_first_view && (targets->in_use || targets->scissored) && !fills_window(frame))
        glClear(GL_COLOR_BUFFER_BIT);
    if (targets->scissored)
        scissor_to_view(frame);
    if (targets->in_use) {
        glBindFramebuffer(GL_FRAMEBUFFER, targets->view.drawn);
        glViewport(0, 0, targets->width, targets->height);
    }
    /* Other drivers clear depth faster if the stencil that is packed with it goes too. */
    const bool stencil = !gpu->extensions.slow_clears || scene->model_settings->shadows > 0;
    glClear(GL_DEPTH_BUFFER_BIT | (stencil ? GL_STENCIL_BUFFER_BIT : 0) |
            (has_backdrop(targets, gpu, frame) || lies_over_others(frame) ? 0 : GL_COLOR_BUFFER_BIT));
}

static void cover_viewport(Gpu *gpu, BlendMode blend, DepthMode depth)
{
    gpu_set_state(gpu, (DrawState){.blend = blend, .depth = depth, .two_sided = true});
    gpu_bind_vertex_array(gpu, gpu->no_vertices);
    gpu_draw_arrays(gpu, GL_TRIANGLES, 0, 3, 1);
}

/* A draw that replaces a clear is not counted: the frame's counts are then the same on every driver. */
static void cover_in_place_of_clear(Gpu *gpu, DepthMode depth)
{
    const RenderStats counts = gpu->stats;
    cover_viewport(gpu, BLEND_NONE, depth);
    gpu->stats = counts;
}

void targets_end_opaque(const Targets *targets, Gpu *gpu, const Frame *frame)
{
    const Program *program = has_backdrop(targets, gpu, frame) ? program_use(gpu, &backdrop_shader, 0) : NULL;
    if (!program)
        return;
    const Vec3 colour = frame_clear_colour(frame, gpu);
    glUniform3fv(program->uniforms[0], 1, colour.v);
    cover_in_place_of_clear(gpu, DEPTH_TEST);
}

bool targets_begin_weighted(Targets *targets, Gpu *gpu, const Frame *frame)
{
    static const GLenum formats[] = {GL_RGBA16F, GL_R16F, GL_RGBA8};
    static const float nothing[4] = {0, 0, 0, 1};
    if (!targets->in_use || !is_weighted(frame))
        return false;
    if (!targets->weighted.drawn)
        create_target(targets, gpu, &targets->weighted, formats, COUNT_OF(formats));
    glBindFramebuffer(GL_FRAMEBUFFER, targets->refused ? targets->view.drawn : targets->weighted.drawn);
    if (targets->refused)
        return false;
    program_use_none(gpu);
    for (GLint i = 0; i < targets->weighted.colour_count && !targets->weighted_is_clear; i++)
        glClearBufferfv(GL_COLOR, i, nothing);
    return true;
}

/* Empties the marked pixels for the next frame, and removes their marks. A stray mark does no harm. */
static bool wipe_weighted(const Targets *targets, Gpu *gpu)
{
    if (!program_use(gpu, &weighted_shader, WEIGHTED_WIPES))
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, targets->weighted.drawn);
    glStencilFunc(GL_EQUAL, STENCIL_TOUCHED, STENCIL_TOUCHED);
    glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
    cover_in_place_of_clear(gpu, DEPTH_IGNORE);
    glBindFramebuffer(GL_FRAMEBUFFER, targets->view.drawn);
    return true;
}

/* Where clears are slow, only the pixels that were touched are laid over the view, marked, and emptied again. */
void targets_end_weighted(Targets *targets, Gpu *gpu, const Frame *frame)
{
    resolve(targets, &targets->weighted);
    glBindFramebuffer(GL_FRAMEBUFFER, targets->view.drawn);
    for (int i = 0; i < targets->weighted.colour_count; i++)
        gpu_bind_texture(gpu, i, GL_TEXTURE_2D, targets->weighted.textures[i], SAMPLER_NEAREST);
    const bool marks = marks_touched_pixels(gpu, targets->samples);
    targets->weighted_is_clear = false;
    const uint32_t glowing = glowing_variant(frame->scene);
    if (!program_use(gpu, &weighted_shader, (marks ? WEIGHTED_MARKS : 0) | glowing))
        return;
    if (marks) {
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_ALWAYS, STENCIL_TOUCHED, STENCIL_TOUCHED);
        glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    }
    cover_viewport(gpu, glowing ? BLEND_GLOWING : BLEND_PREMULTIPLIED, DEPTH_IGNORE);
    targets->weighted_is_clear = marks && wipe_weighted(targets, gpu);
    glDisable(GL_STENCIL_TEST);
}

/* Saves a pass over every pixel. */
static void resolve_into_window(const Targets *targets, const Frame *frame)
{
    const Rect rect = frame_window_rect(frame);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, targets->view.drawn);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, frame->window);
    glBlitFramebuffer(0, 0, rect.width, rect.height, rect.x, rect.y, rect.x + rect.width, rect.y + rect.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    bind_viewport_in_window(frame);
}

static void set_palette_inputs(const Program *program, Gpu *gpu, const Frame *frame)
{
    static const float dither_strengths[] = {
        [PALETTE_LOOK_SUBTLE] = 0.05f, [PALETTE_LOOK_BALANCED] = 0.025f, [PALETTE_LOOK_RAW] = 0};
    float tone[4];
    frame_tone(frame, tone);
    gpu_bind_texture(gpu, 1, GL_TEXTURE_3D, gpu->colour_cube_texture, SAMPLER_NEAREST);
    glUniform4fv(program->uniforms[1], 1, tone);
    glUniform1f(program->uniforms[2], dither_strengths[frame->settings->palette_look]);
}

GLuint targets_keep_view(const Targets *targets)
{
    if (targets->scissored)
        glDisable(GL_SCISSOR_TEST);
    if (!targets->in_use)
        return 0;
    resolve(targets, &targets->view);
    return targets->view.textures[0];
}

void targets_end_view(Targets *targets, Gpu *gpu, const Frame *frame)
{
    if (targets->scissored)
        glDisable(GL_SCISSOR_TEST);
    if (!targets->in_use)
        return;
    if (targets->samples > 0 && gpu->extensions.resolves_any_format && !is_filtered(frame)) {
        resolve_into_window(targets, frame);
        return;
    }
    resolve(targets, &targets->view);
    bind_viewport_in_window(frame);
    const bool smooth =
        is_warped(frame) && frame->settings->scale <= 1 && frame->settings->palette_look < PALETTE_LOOK_BALANCED;
    const uint32_t palette =
        frame->settings->palette_look && colour_cube_texture(gpu) ? palette_variant(frame->scene) : 0;
    gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, targets->view.textures[0], smooth ? SAMPLER_LINEAR : SAMPLER_NEAREST);
    const Program *program = program_use(gpu, &present_shader, (is_warped(frame) ? PRESENT_WARP : 0) | palette);
    if (!program)
        return;
    if (palette)
        set_palette_inputs(program, gpu, frame);
    glUniform1f(program->uniforms[0], (float)fmod(frame->scene->time, 2 * PI));
    cover_viewport(gpu, BLEND_NONE, DEPTH_IGNORE);
}
