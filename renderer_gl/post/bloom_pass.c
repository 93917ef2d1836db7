/* Nothing is drawn twice, and no step touches every pixel. As the view is drawn, opaque surfaces leave the strength of
 * their own light in the window's alpha, and whatever is blended over them dims it: see emit_opaque in output.glsl.
 * The view is then copied small, blurred smaller still, and added back in only those tiles that have any haze. */
#include "renderer_gl/post/bloom_pass.h"

#include "renderer_gl/gpu/small_target.h"

enum { COPY_HEIGHT = 270, COPY_TEXELS_TO_HAZE = 4, HAZE_TEXELS_TO_TILE = 2 };
enum { BLUR_GATHERS = 1 << 0 };

typedef struct {
    SmallTarget alone; /* see isolate_view */
    SmallTarget copy, across, haze;
} BloomTargets;

typedef struct {
    bool window_has_alpha, warned;
    ARRAY(BloomTargets) views;
} BloomPass;

static const Shader blur_shader = {"screen.vert", "bloom_blur.frag", {"GATHER"}, {"source"}};
static const Shader add_shader = {"bloom.vert", "bloom.frag", .samplers = {"haze"}, .uniforms = {"tiles", "strength"}};

static bool create(void *self, Gpu *gpu, Error *error)
{
    BloomPass *pass = self;
    GLint bits = 0;
    glGetIntegerv(GL_DRAW_BUFFER, &bits);
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, bits == GL_FRONT ? GL_FRONT_LEFT : GL_BACK_LEFT,
                                          GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE, &bits);
    pass->window_has_alpha = bits >= 8;
    return true;
}

static void destroy(void *self, Gpu *gpu)
{
    BloomPass *pass = self;
    for (size_t i = 0; i < pass->views.count; i++) {
        BloomTargets *targets = &pass->views.items[i];
        small_target_free(&targets->alone, gpu);
        small_target_free(&targets->copy, gpu);
        small_target_free(&targets->across, gpu);
        small_target_free(&targets->haze, gpu);
    }
    array_free(&pass->views);
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    if (frame_variant(settings) & VARIANT_BLOOM) {
        program_warm(gpu, &blur_shader, BLUR_GATHERS);
        program_warm(gpu, &blur_shader, 0);
        program_warm(gpu, &add_shader, 0);
    }
    return true;
}

static int divide_up(int number, int by)
{
    return (number + by - 1) / by;
}

static bool blur(Gpu *gpu, uint32_t variant, const SmallTarget *from, const SmallTarget *to)
{
    if (!program_use(gpu, &blur_shader, variant))
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
    glViewport(0, 0, to->width, to->height);
    gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, from->texture, SAMPLER_LINEAR);
    gpu_draw_arrays(gpu, GL_TRIANGLES, 0, 3, 1);
    return true;
}

/* Enlarging a small view filters in the pixels just outside it, which may be another view's. So it is first copied to
 * an empty window. Returns the framebuffer to read the view from. */
static GLuint isolate_view(SmallTarget *alone, Gpu *gpu, const Frame *frame)
{
    if (!small_target_fit(alone, gpu, GL_RGBA8, frame->scene->width, frame->scene->height))
        return frame->window;
    const Rect view = frame_window_rect(frame);
    const int right = view.x + view.width, top = view.y + view.height;
    const Vec3 colour = frame_clear_colour(frame, gpu);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame->window);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, alone->framebuffer);
    program_use_none(gpu);
    glClearColor(colour.x, colour.y, colour.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBlitFramebuffer(view.x, view.y, right, top, view.x, view.y, right, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return alone->framebuffer;
}

/* The haze reaches over the same share of a view of any size. */
static bool make_haze(BloomTargets *targets, Gpu *gpu, const Frame *frame)
{
    const Rect view = frame_window_rect(frame);
    const int height = COPY_HEIGHT / COPY_TEXELS_TO_HAZE;
    const int width = int_clamp(height * view.width / view.height, 1, 8 * height);
    if (!small_target_fit(&targets->copy, gpu, GL_RGBA8, COPY_TEXELS_TO_HAZE * width, COPY_TEXELS_TO_HAZE * height) ||
        !small_target_fit(&targets->across, gpu, GL_R11F_G11F_B10F, width, height) ||
        !small_target_fit(&targets->haze, gpu, GL_R11F_G11F_B10F, width, height))
        return false;
    const bool enlarged = view.width < targets->copy.width || view.height < targets->copy.height;
    const GLuint source =
        enlarged && frame->scene->views.count > 1 ? isolate_view(&targets->alone, gpu, frame) : frame->window;
    small_target_copy(&targets->copy, source, view);
    gpu_set_state(gpu, (DrawState){.depth = DEPTH_IGNORE, .two_sided = true});
    gpu_bind_vertex_array(gpu, gpu->no_vertices);
    return blur(gpu, BLUR_GATHERS, &targets->copy, &targets->across) && blur(gpu, 0, &targets->across, &targets->haze);
}

static void add_haze(const SmallTarget *haze, Gpu *gpu, Rect view, float strength)
{
    const Program *program = program_use(gpu, &add_shader, 0);
    if (!program)
        return;
    const int columns = divide_up(haze->width, HAZE_TEXELS_TO_TILE);
    const int rows = divide_up(haze->height, HAZE_TEXELS_TO_TILE);
    glViewport(view.x, view.y, view.width, view.height);
    glUniform2i(program->uniforms[0], columns, HAZE_TEXELS_TO_TILE);
    glUniform1f(program->uniforms[1], strength);
    gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, haze->texture, SAMPLER_LINEAR);
    gpu_set_state(gpu, (DrawState){.blend = BLEND_SCREEN, .depth = DEPTH_IGNORE, .two_sided = true});
    gpu_draw_arrays(gpu, GL_TRIANGLES, 0, 6 * (size_t)columns * (size_t)rows, 1);
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    BloomPass *pass = self;
    if (stage != STAGE_POST || !(frame->variant & VARIANT_BLOOM) || !array_extend(&pass->views, frame->view_index + 1))
        return;
    if (!pass->window_has_alpha && !frame->window) {
        if (!pass->warned)
            log_warning(&gpu->log, "r_bloom needs a window with alpha, which this driver does not give");
        pass->warned = true;
        return;
    }
    BloomTargets *targets = &pass->views.items[frame->view_index];
    const bool made = make_haze(targets, gpu, frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame->window);
    if (made)
        add_haze(&targets->haze, gpu, frame_window_rect(frame), frame->settings->bloom);
}

const PassType bloom_pass = {
    .size = sizeof(BloomPass),
    .create = create,
    .destroy = destroy,
    .upload = upload,
    .draw = draw,
};
