/* The part of gpu.h that is done once or seldom: starting GL, its limits, samplers, and errors. */
#include "renderer_gl/gpu/program.h"
#include "renderer_gl/gpu/texture.h"

/* From KHR_debug. */
enum {
    DEBUG_OUTPUT = 0x92E0,
    DEBUG_OUTPUT_SYNCHRONOUS = 0x8242,
    DEBUG_TYPE_PERFORMANCE = 0x8250,
    DEBUG_SEVERITY_NOTIFICATION = 0x826B,
};

/* Some Intel drivers offer 16 samples, and crash on them. */
enum { MAX_SAMPLES = 8, MAX_ERRORS_LOGGED = 32 };

static int limit(GLenum name, int promised, bool minimum)
{
    GLint value = promised;
    if (!minimum)
        glGetIntegerv(name, &value);
    return value;
}

static GpuLimits find_limits(bool minimum, const Extensions *extensions)
{
    return (GpuLimits){
        .texture_size = limit(GL_MAX_TEXTURE_SIZE, 1024, minimum),
        .buffer_texels = limit(GL_MAX_TEXTURE_BUFFER_SIZE, 65536, minimum),
        .uniform_block_bytes = limit(GL_MAX_UNIFORM_BLOCK_SIZE, 16384, minimum),
        .uniform_alignment = int_max(limit(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, 256, minimum), 16),
        .samples = int_min(limit(GL_MAX_SAMPLES, 4, minimum), MAX_SAMPLES),
        .anisotropy = float_max(extensions->most_anisotropy, 1),
    };
}

static void GLAD_API_PTR take_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                      const GLchar *text, const void *user)
{
    Gpu *gpu = (Gpu *)user;
    if (severity == DEBUG_SEVERITY_NOTIFICATION)
        return;
    if (type == DEBUG_TYPE_PERFORMANCE)
        log_debug(&gpu->log, "OpenGL: %s", text);
    else if (gpu->stats.total_driver_errors++ < MAX_ERRORS_LOGGED)
        log_error(&gpu->log, "OpenGL: %s", text);
}

static void listen_to_driver(Gpu *gpu)
{
    gpu->extensions.set_debug_callback(take_message, gpu);
    glEnable(DEBUG_OUTPUT);
    glEnable(DEBUG_OUTPUT_SYNCHRONOUS);
}

static void set_filters(GLuint sampler, GLenum shrinking, GLenum enlarging)
{
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, (GLint)shrinking);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, (GLint)enlarging);
}

static void create_samplers(Gpu *gpu)
{
    glGenSamplers(SAMPLER_KINDS, gpu->samplers);
    for (int kind = 0; kind < SAMPLER_KINDS; kind++) {
        const GLint wrap = kind == SAMPLER_SURFACE || kind == SAMPLER_UNMIPPED ? GL_REPEAT : GL_CLAMP_TO_EDGE;
        const GLenum filter = kind == SAMPLER_NEAREST ? GL_NEAREST : GL_LINEAR;
        glSamplerParameteri(gpu->samplers[kind], GL_TEXTURE_WRAP_S, wrap);
        glSamplerParameteri(gpu->samplers[kind], GL_TEXTURE_WRAP_T, wrap);
        set_filters(gpu->samplers[kind], filter, filter);
    }
    set_filters(gpu->samplers[SAMPLER_TRILINEAR], GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
    set_filters(gpu->samplers[SAMPLER_BILINEAR], GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
    glSamplerParameteri(gpu->samplers[SAMPLER_SHADOW], GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

bool gpu_open(Gpu *gpu, const GlRendererOptions *options, Error *error)
{
    const int version = gladLoadGL(options->find_function);
    if (version == 0)
        return error_set(error, ERROR_SYSTEM, "OpenGL 3.3 is needed, but the driver offers no OpenGL");
    if (version < GLAD_MAKE_VERSION(3, 3))
        return error_set(error, ERROR_UNSUPPORTED, "OpenGL 3.3 is needed, but the driver (%s) offers only %d.%d",
                         (const char *)glGetString(GL_RENDERER), GLAD_VERSION_MAJOR(version),
                         GLAD_VERSION_MINOR(version));
    gpu->log = options->log;
    gpu->jobs = options->jobs;
    gpu->clock = options->clock;
    gpu->spare_jobs = options->spare_jobs;
    gpu->debug = options->debug;
    gpu->extensions = extensions_find(options);
    gpu->limits = find_limits(options->minimum_limits, &gpu->extensions);
    log_info(&gpu->log, "OpenGL %s on %s", (const char *)glGetString(GL_VERSION),
             (const char *)glGetString(GL_RENDERER));
    if (gpu->extensions.set_debug_callback)
        listen_to_driver(gpu);

    create_samplers(gpu);
    glGenVertexArrays(1, &gpu->no_vertices);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glFrontFace(GL_CW);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_DITHER);
    gpu_reset_state(gpu);
    return true;
}

void gpu_close(Gpu *gpu)
{
    program_free_all(gpu);
    arena_free(&gpu->own_shader_arena);
    glDeleteSamplers(SAMPLER_KINDS, gpu->samplers);
    gpu_delete_vertex_array(gpu, &gpu->no_vertices);
    gpu_delete_texture(gpu, &gpu->palette_texture);
    gpu_delete_texture(gpu, &gpu->shades_texture);
    gpu_delete_texture(gpu, &gpu->colour_cube_texture);
    if (gpu->extensions.set_debug_callback)
        gpu->extensions.set_debug_callback(NULL, NULL);
}

void gpu_set_palette(Gpu *gpu, const Palette *palette)
{
    uint8_t indices[PALETTE_COLOURS];
    for (int i = 0; i < PALETTE_COLOURS; i++)
        indices[i] = (uint8_t)i;
    gpu->palette = *palette;
    gpu_delete_texture(gpu, &gpu->palette_texture);
    gpu_delete_texture(gpu, &gpu->shades_texture);
    gpu_delete_texture(gpu, &gpu->colour_cube_texture);
    const Image colours = {PALETTE_COLOURS, 1, IMAGE_INDEXED, indices};
    const Image shades = {PALETTE_COLOURS, COLORMAP_SHADES, IMAGE_INDEXED, (const uint8_t *)palette->shades};
    gpu->palette_texture = texture_from_image(gpu, colours, EXPAND_PLAIN, 0);
    gpu->shades_texture = texture_from_image(gpu, shades, EXPAND_PLAIN, 0);
}

void gpu_follow_settings(Gpu *gpu, const RenderSettings *settings)
{
    static const GLenum filters[TEXTURE_MODES] = {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR,
                                                  GL_LINEAR,  GL_LINEAR_MIPMAP_NEAREST,  GL_LINEAR_MIPMAP_LINEAR};
    const bool software = render_settings_use_colormap(settings);
    const TextureMode mode = software                                          ? TEXTURE_NEAREST_MIPMAP_NEAREST
                             : settings->palette_look == PALETTE_LOOK_BALANCED ? TEXTURE_NEAREST_MIPMAP_LINEAR
                                                                               : settings->texture_mode;
    const float anisotropy = software ? 1 : float_clamp(settings->anisotropy, 1, gpu->limits.anisotropy);
    gpu->makes_normal_maps = render_settings_light_pixels(settings);
    gpu->finds_open_sky = settings->reflections;
    gpu->guesses_normal_maps = settings->normal_map != NORMAL_MAP_NOWHERE;
    if (filters[mode] == gpu->filter && anisotropy == gpu->anisotropy && settings->skipped_mips == gpu->skipped_mips)
        return;
    gpu->filter = filters[mode];
    gpu->anisotropy = anisotropy;
    gpu->skipped_mips = settings->skipped_mips;
    const GLenum enlarging = mode < TEXTURE_LINEAR ? GL_NEAREST : GL_LINEAR;
    for (int kind = SAMPLER_SURFACE; kind <= SAMPLER_UNMIPPED_CLAMP; kind++) {
        const bool mipped = kind <= SAMPLER_SURFACE_CLAMP;
        set_filters(gpu->samplers[kind], mipped ? gpu->filter : enlarging, enlarging);
        if (mipped)
            glSamplerParameteri(gpu->samplers[kind], GL_TEXTURE_MIN_LOD, gpu->skipped_mips ? gpu->skipped_mips : -1000);
        if (mipped && gpu->limits.anisotropy > 1)
            glSamplerParameterf(gpu->samplers[kind], EXTENSION_TEXTURE_MAX_ANISOTROPY, anisotropy);
    }
}

bool gpu_check(Gpu *gpu)
{
    bool had_room = true;
    /* A lost context reports errors for ever. */
    for (int count = 0; count < MAX_ERRORS_LOGGED; count++) {
        const GLenum code = glGetError();
        if (code == GL_NO_ERROR)
            break;
        had_room &= code != GL_OUT_OF_MEMORY;
        if (gpu->stats.total_driver_errors++ < MAX_ERRORS_LOGGED)
            log_error(&gpu->log, "OpenGL: %s (0x%04X)", code == GL_OUT_OF_MEMORY ? "out of memory" : "error", code);
    }
    return had_room;
}
