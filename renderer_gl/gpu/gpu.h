/* The GL context as the passes share it: its limits, a cache of its state, and draws and uploads that are counted.
 * Programs, vertex arrays, textures, samplers and all that DrawState covers are set through here alone.
 * Buffer bindings are not cached. */
#pragma once

#include "engine/base/arena.h"
#include "glsl/shader_files.h"
#include "renderer_gl/gpu/extensions.h"

enum { GPU_TEXTURE_UNITS = 13 };

typedef struct {
    int texture_size, buffer_texels;
    int uniform_block_bytes, uniform_alignment;
    int samples;
    float anisotropy; /* 1 without the extension */
} GpuLimits;

typedef enum {
    BLEND_NONE,
    BLEND_PREMULTIPLIED, /* what emit() in output.glsl writes; an alpha of 0 adds */
    BLEND_WEIGHTED,      /* the same, gathered for order-independent transparency */
    BLEND_GLOWING,       /* as BLEND_PREMULTIPLIED, and leaves its glow in alpha; for shaders with VARIANT_GLOWING */
    BLEND_SCREEN,        /* adds a share of the way to white, and so never clips */
    BLEND_DARKEN,        /* multiplies the picture by 1 less the colour */
} BlendMode;

typedef enum {
    DEPTH_WRITE, /* less or equal passes, and is written */
    DEPTH_TEST,  /* tested but not written */
    DEPTH_IGNORE,
} DepthMode;

typedef enum {
    BIAS_NONE,
    BIAS_NEARER,          /* decals and lines, over the surface that they lie on */
    BIAS_FARTHER,         /* doors, behind the wall that they lie flush with */
    BIAS_SLIGHTLY_NEARER, /* panels, in front of a wall that is too close for depth to separate them from afar */
} DepthBias;

/* Zeroed, it is opaque geometry whose front faces wind clockwise, as Quake's do. */
typedef struct {
    BlendMode blend;
    DepthMode depth;
    DepthBias bias;
    bool two_sided;
    bool in_front; /* squeezed into the nearest depths, so that no wall cuts it */
} DrawState;

typedef enum {
    SAMPLER_SURFACE,        /* follows gl_texturemode and anisotropy; repeats; the texture needs mipmaps */
    SAMPLER_SURFACE_CLAMP,  /* the same, clamped to the edge */
    SAMPLER_UNMIPPED,       /* as sharp or smooth as gl_texturemode, from the top level alone; repeats */
    SAMPLER_UNMIPPED_CLAMP, /* the same, clamped to the edge */
    SAMPLER_TRILINEAR,      /* whatever gl_texturemode says; clamped */
    SAMPLER_BILINEAR,       /* the same, but from the nearest mip level alone */
    SAMPLER_LINEAR,         /* no mipmaps, clamped */
    SAMPLER_NEAREST,        /* no mipmaps, clamped; the one for integer and buffer textures */
    SAMPLER_SHADOW,         /* compares depths, and blends the four answers */
    SAMPLER_KINDS
} SamplerKind;

typedef struct Program Program;
typedef ARRAY(Program *) Programs;

typedef struct {
    GLuint texture;
    GLuint sampler;
} TextureUnit;

typedef struct {
    Log log;
    Jobs jobs, spare_jobs;
    Clock clock;
    Extensions extensions;
    GpuLimits limits;
    Palette palette;
    GLuint palette_texture;     /* 256 × 1 */
    GLuint shades_texture;      /* 256 × 64: the colormap's colours; see palette.glsl */
    GLuint colour_cube_texture; /* 0 until it is needed; see colour_cube.h */
    RenderStats stats;
    bool debug;

    Programs programs;
    const ShaderFile *own_shaders; /* NULL, or a list that is searched before the built-in one */
    Arena own_shader_arena;
    GLuint samplers[SAMPLER_KINDS];
    GLuint no_vertices; /* a vertex array with no attributes */
    GLenum filter;
    int skipped_mips;
    bool makes_normal_maps, guesses_normal_maps; /* for what is uploaded next; see normal_maps.h */
    bool finds_open_sky;                         /* likewise; see reflections.h */
    float anisotropy;

    GLuint window; /* the framebuffer that stands for the window in this frame: 0, or a film's */
    DrawState state;
    GLuint program, vertex_array;
    int active_unit;
    TextureUnit units[GPU_TEXTURE_UNITS];
} Gpu;

/* `gpu` starts zeroed and must not move. */
bool gpu_open(Gpu *gpu, const GlRendererOptions *options, Error *error);
void gpu_close(Gpu *gpu);
void gpu_set_palette(Gpu *gpu, const Palette *palette);
/* Updates the samplers for gl_texturemode, gl_picmip and anisotropy, and notes which normal maps to make. */
void gpu_follow_settings(Gpu *gpu, const RenderSettings *settings);
/* Logs and counts the errors that the driver has noted, and returns false if one was for want of memory. */
bool gpu_check(Gpu *gpu);

void gpu_reset_state(Gpu *gpu);
void gpu_set_state(Gpu *gpu, DrawState state);
void gpu_bind_vertex_array(Gpu *gpu, GLuint vertex_array);
void gpu_bind_texture(Gpu *gpu, int unit, GLenum target, GLuint texture, SamplerKind sampler);
/* Binds a texture for glTexImage and the like, and first makes it if `*texture` is 0. */
void gpu_edit_texture(Gpu *gpu, GLenum target, GLuint *texture);

/* These accept a name of 0, and set the name to 0. */
void gpu_delete_texture(Gpu *gpu, GLuint *texture);
void gpu_delete_vertex_array(Gpu *gpu, GLuint *vertex_array);
void gpu_delete_buffer(GLuint *buffer);

/* Gives a buffer new storage and contents, and first makes it if `*buffer` is 0. It stays bound to `target`. */
void gpu_fill_buffer(Gpu *gpu, GLenum target, GLuint *buffer, const void *data, size_t size, GLenum usage);

void gpu_draw_arrays(Gpu *gpu, GLenum mode, size_t first, size_t count, size_t instances);
/* Triangles, from the index `first` of the bound vertex array's indices. */
void gpu_draw_elements(Gpu *gpu, GLenum index_type, size_t first, size_t count, size_t instances);

/* GL takes an offset into a buffer as a pointer. */
static inline const void *gpu_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}
