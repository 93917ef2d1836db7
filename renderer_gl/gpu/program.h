/* Shader programs: variants of the files in glsl/, compiled the first time that they are asked for.
 *
 * A file has no #version line, and may `#include "name.glsl"`, each of which is taken once. Every switch is defined
 * as 0 or 1, so test it with #if. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

enum { SHADER_SWITCHES = 21, SHADER_UNIFORMS = 8, SHADER_BLOCKS = 4, SHADER_FEEDBACK = 4 };

/* The switches that every shader is given. A shader's own are the bits below these. */
enum {
    VARIANT_FOG = 1 << SHADER_SWITCHES,
    VARIANT_GAMMA = VARIANT_FOG << 1,
    VARIANT_OIT = VARIANT_FOG << 2,
    VARIANT_DITHER = VARIANT_FOG << 3,
    VARIANT_BLOOM = VARIANT_FOG << 4,
    VARIANT_MULTISAMPLED = VARIANT_FOG << 5, /* set by the passes that need it, not by the frame */
    VARIANT_GLOWING = VARIANT_FOG << 6,      /* for BLEND_GLOWING */
};

/* The block `Frame` is at binding 0. A shader's own blocks take the bindings from this one on. */
enum { FIRST_OWN_BLOCK = 1 };

/* A shader's description. It is looked up by its address, so it must be a static constant. The lists need not be full.
 */
typedef struct {
    const char *vertex;
    const char *fragment;                    /* NULL for transform feedback alone */
    const char *switches[SHADER_SWITCHES];   /* by bit of the variant */
    const char *samplers[GPU_TEXTURE_UNITS]; /* by texture unit */
    const char *uniforms[SHADER_UNIFORMS];
    const char *blocks[SHADER_BLOCKS];
    const char *feedback[SHADER_FEEDBACK]; /* outputs to capture, interleaved */
} Shader;

struct Program {
    const Shader *shader;
    uint32_t variant;
    const ShaderFile *own_files; /* see Gpu.own_shaders */
    bool queued;                 /* warmed, and not yet given to the driver */
    GLuint name;
    GLuint stages[2];                /* kept until the driver has been asked whether they compiled */
    GLint uniforms[SHADER_UNIFORMS]; /* the locations of the shader's `uniforms`; -1 where this variant has none */
};

/* Makes a variant current. NULL if it does not compile, which is logged and counted once: then skip the draw. */
const Program *program_use(Gpu *gpu, const Shader *shader, uint32_t variant);
/* Starts to compile a variant that the first frame is likely to need: call it at load. */
void program_start(Gpu *gpu, const Shader *shader, uint32_t variant);
/* The same for one that some later frame may need. It waits its turn. */
void program_warm(Gpu *gpu, const Shader *shader, uint32_t variant);
/* Call it after a load and once a frame. It builds warmed variants until one goes to the driver's threads or comes back
 * from them, and never waits for those. So with a driver that has none, it returns when all are ready. */
void program_continue_warming(Gpu *gpu);
/* Whether the program's source has changed since it was built. */
bool program_is_outdated(const Gpu *gpu, const Program *program);
/* NVIDIA compiles the current vertex shader again for a clear, so none should be current then. */
void program_use_none(Gpu *gpu);
void program_free_all(Gpu *gpu);
