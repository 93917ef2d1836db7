#include "renderer_gl/gpu/extensions.h"

#include "engine/base/text.h"

enum { MAX_TEXTURE_MAX_ANISOTROPY = 0x84FF };
/* By default NVIDIA's driver starts a compiler thread for each core, and each keeps about 15 MB. */
enum { COMPILER_THREADS = 2 };

typedef void(GLAD_API_PTR *SetDebugCallback)(GLDEBUGPROC callback, const void *user);
typedef void(GLAD_API_PTR *SetCompilerThreads)(GLuint count);

static bool has_extension(const char *name)
{
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *extension = (const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i);
        if (extension && text_equal(extension, name))
            return true;
    }
    return false;
}

static bool driver_says(GLenum question, const char *word)
{
    const char *answer = (const char *)glGetString(question);
    return answer && text_find_fold(answer, word);
}

/* llvmpipe's filter visits every texel of a pixel's footprint. That makes a frame several times slower, and on a sliver
 * of a triangle, where the footprint has no bound, it runs for minutes. */
static bool anisotropy_is_usable(const GlRendererOptions *options)
{
    if (driver_says(GL_RENDERER, "llvmpipe") && !options->any_anisotropy)
        return false;
    return has_extension("GL_EXT_texture_filter_anisotropic") || has_extension("GL_ARB_texture_filter_anisotropic");
}

/* The driver then compiles on threads of its own, until it is asked for a result. */
static bool start_compiler_threads(const GlRendererOptions *options)
{
    GlFunction set_threads = NULL;
    if (has_extension("GL_ARB_parallel_shader_compile"))
        set_threads = options->find_function("glMaxShaderCompilerThreadsARB");
    else if (has_extension("GL_KHR_parallel_shader_compile"))
        set_threads = options->find_function("glMaxShaderCompilerThreadsKHR");
    if (set_threads)
        ((SetCompilerThreads)set_threads)(COMPILER_THREADS);
    return set_threads != NULL;
}

static bool has_version(GLint major, GLint minor)
{
    GLint found_major = 0, found_minor = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &found_major);
    glGetIntegerv(GL_MINOR_VERSION, &found_minor);
    return GLAD_MAKE_VERSION(found_major, found_minor) >= GLAD_MAKE_VERSION(major, minor);
}

Extensions extensions_find(const GlRendererOptions *options)
{
    Extensions found = {0};
    if (options->debug && has_extension("GL_KHR_debug"))
        found.set_debug_callback = (SetDebugCallback)options->find_function("glDebugMessageCallback");
    if (options->minimum_limits)
        return found;
    if (anisotropy_is_usable(options))
        glGetFloatv(MAX_TEXTURE_MAX_ANISOTROPY, &found.most_anisotropy);
    found.compiles_in_parallel = start_compiler_threads(options);
    const bool nvidia = options->like_nvidia || driver_says(GL_VENDOR, "NVIDIA");
    /* Some NVIDIA chips have no fast clear, but reject hidden pixels almost for free. */
    found.slow_clears = nvidia;
    found.late_waits = nvidia;
    found.is_software = driver_says(GL_RENDERER, "llvmpipe");
    /* NVIDIA's driver gives exactly the version that is asked for, but follows the later rule. */
    found.resolves_any_format = nvidia || has_version(4, 4);
    return found;
}
