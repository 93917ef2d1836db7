/* Nothing is drawn twice, and no step touches every pixel. As the view is drawn, opaque surfaces leave the strength of
 * their own light in the window's alpha, and whatever is blended over them dims it: see emit_opaque in output.glsl.
 * The view is then copied small, blurred smaller still, and added back in only those tiles that have any haze. */
#include "renderer_gl/post/bloom_pass.h"

#include "renderer_gl/gpu/small_target.h"

enum { COPY_HEIGHT = 270, COPY_TEXELS_TO_HAZE = 4, HAZE_TEXELS_TO_TILE = 2 };
enum { BLUR_GATHERS = 1 << 0 };

typedef struct {
    bool window_has_alpha, warned;
    SmallTarget copy, across, haze;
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
    small_target_free(&pass->copy, gpu);
    small_target_free(&pass->across, gpu);
    small_target_free(&pass->haze, gpu);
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

/* `view` counts from the window's bottom left. The haze reaches over the same share of a view of any size. */
static bool make_haze(BloomPass *pass, Gpu *gpu, Rect view)
{
    const int height = COPY_HEIGHT / COPY_TEXELS_TO_HAZE;
    const int width = int_clamp(height * view.width / view.height, 1, 8 * height);
    if (!small_target_fit(&pass->copy, gpu, GL_RGBA8, COPY_TEXELS_TO_HAZE * width, COPY_TEXELS_TO_HAZE * height) ||
        !small_target_fit(&pass->across, gpu, GL_R11F_G11F_B10F, width, height) ||
        !small_target_fit(&pass->haze, gpu, GL_R11F_G11F_B10F, width, height))
        return false;
    small_target_copy(&pass->copy, 0, view);
    gpu_set_state(gpu, (DrawState){.depth = DEPTH_IGNORE, .two_sided = true});
    gpu_bind_vertex_array(gpu, gpu->no_vertices);
    return blur(gpu, BLUR_GATHERS, &pass->copy, &pass->across) && blur(gpu, 0, &pass->across, &pass->haze);
}

static void add_haze(const BloomPass *pass, Gpu *gpu, Rect view, float strength)
{
    const Program *program = program_use(gpu, &add_shader, 0);
    if (!program)
        return;
    const int columns = divide_up(pass->haze.width, HAZE_TEXELS_TO_TILE);
    const int rows = divide_up(pass->haze.height, HAZE_TEXELS_TO_TILE);
    glViewport(view.x, view.y, view.width, view.height);
    glUniform2i(program->uniforms[0], columns, HAZE_TEXELS_TO_TILE);
    glUniform1f(program->uniforms[1], strength);
    gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, pass->haze.texture, SAMPLER_LINEAR);
    gpu_set_state(gpu, (DrawState){.blend = BLEND_SCREEN, .depth = DEPTH_IGNORE, .two_sided = true});
    gpu_draw_arrays(gpu, GL_TRIANGLES, 0, 6 * (size_t)columns * (size_t)rows, 1);
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    BloomPass *pass = self;
    const Scene *scene = frame->scene;
    const Rect view = frame_window_rect(scene);
    if (stage != STAGE_OVERLAY || !(frame->variant & VARIANT_BLOOM) || !scene->has_view || view.width < 1 ||
        view.height < 1)
        return;
    if (!pass->window_has_alpha) {
        if (!pass->warned)
            log_warning(&gpu->log, "r_bloom needs a window with alpha, which this driver does not give");
        pass->warned = true;
        return;
    }
    const bool made = make_haze(pass, gpu, view);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (made)
        add_haze(pass, gpu, view, frame->settings->bloom);
    glViewport(0, 0, scene->width, scene->height);
}

const PassType bloom_pass = {
    .size = sizeof(BloomPass),
    .create = create,
    .destroy = destroy,
    .upload = upload,
    .draw = draw,
};
