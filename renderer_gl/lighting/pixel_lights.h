/* A view's lights under r_pixellight, and the uniforms that tell glsl/lighting/interaction.glsl which of them reach a
 * draw. A surface that no light reaches, and that shows no normal map, takes none of these switches and is drawn as in
 * the classic look. */
#pragma once

#include "renderer_gl/frustum.h"
#include "renderer_gl/gpu/program.h"
#include "renderer_gl/lighting/normal_maps.h"

enum { MOST_PIXEL_LIGHTS = 64, MOST_LIGHTS_IN_A_DRAW = 32 };

/* The brush and model shaders give these the same bits, texture units and places among their uniforms. */
enum { FIRST_PIXEL_SWITCH = SHADER_SWITCHES - 4 };
enum {
    PIXEL_ONE_LIGHT = 1 << FIRST_PIXEL_SWITCH,
    PIXEL_LIGHT_LIST = PIXEL_ONE_LIGHT << 1,
    PIXEL_BUMPED = PIXEL_ONE_LIGHT << 2,   /* there is a texture of normals and gloss */
    PIXEL_DIRECTED = PIXEL_ONE_LIGHT << 3, /* the normal map also shades the baked light */
    PIXEL_ANY = 15 * PIXEL_ONE_LIGHT,
};
enum { UNIT_NORMAL_MAP = GPU_TEXTURE_UNITS - 3, UNIT_DIRECTIONS, UNIT_SHADOWS };
enum { UNIFORM_PIXEL_LIGHTS = SHADER_UNIFORMS - 4, UNIFORM_GLOSS, UNIFORM_SLAB_MASKS, UNIFORM_SLAB_AXES };
#define PIXEL_SWITCH_NAMES [FIRST_PIXEL_SWITCH] = "ONE_LIGHT", "LIGHT_LIST", "BUMPED", "DIRECTED"
#define PIXEL_SAMPLER_NAMES [UNIT_NORMAL_MAP] = "normal_map", "directions", "shadow_maps"
#define PIXEL_UNIFORM_NAMES [UNIFORM_PIXEL_LIGHTS] = "pixel_lights", "gloss", "slab_masks", "slab_axes"

/* A bit for each of the frame's lights. */
typedef uint64_t LightSet;

typedef struct {
    SceneLight source;
    float distance; /* from the eye */
    float shadow;   /* how dark its shadows are; without any, the rest is unset */
    int layer, side;
} PixelLight;

typedef struct {
    PixelLight items[MOST_PIXEL_LIGHTS]; /* in view, nearest first */
    size_t count;
    LightSet used; /* those that reach something that is drawn */
    Vec3 eye;
    float gloss, gloss_power;
    GLuint shadow_texture;
    int shadow_side; /* the most that a light's `side` can be */
} PixelLights;

void pixel_lights_collect(PixelLights *lights, const Scene *scene, SceneLights candidates, Vec3 eye,
                          const Frustum *frustum);
/* Those that reach into a box. Add to `used` the ones that are then drawn with. */
LightSet pixel_lights_reaching(const PixelLights *lights, Box box);
uint32_t pixel_lights_switches(LightSet set, NormalMapKind normal_map, const RenderSettings *settings);
/* For the current program, if it has any of the switches. */
void pixel_lights_bind(const PixelLights *lights, Gpu *gpu, const Program *program, LightSet set,
                       NormalMapKind normal_map);

static inline bool light_set_has(LightSet set, size_t index)
{
    return set >> index & 1;
}

/* A side of a shadow cube sees a little over 90 degrees, so that filtering at its edge reads none of its neighbour. */
static inline float shadow_inset(int side)
{
    return (float)(side - 2) / (float)side;
}
