// Shared by brush.vert and brush.frag, which define VARYING as `out` and `in`.
#include "frame.glsl"

// How many taps the lightmap takes: see renderer_gl/world/lightmaps.h.
#define LIGHTMAP (LIGHTMAP_BIT_0 + 2 * LIGHTMAP_BIT_1)
#define DYNAMIC_LIGHTS (FEW_LIGHTS + MANY_LIGHTS)
#define PER_PIXEL (ONE_LIGHT + LIGHT_LIST + DIRECTED)
// Baked light alone needs only the way to the eye, so that is given in the texture's axes, and the axes are not given.
#define TANGENT_SPACE (DIRECTED && !ONE_LIGHT && !LIGHT_LIST && !DYNAMIC_LIGHTS && !REFLECTIVE)

layout(std140) uniform Brushes {
    vec4 motion;   // the warp's phase, the sky's scroll, and the alpha of its front layer
    vec4 switches; // the limit of light, gl_fullbrights, r_fullbright and r_lightmap
    vec4 wind;     // a SceneWind
} brushes;

// With multisampling, a pixel's centre may lie outside its face, and so in another's lightmap or past a fence's edge.
// Without it, the two places are alike and share one slot, which makes a small triangle a tenth cheaper on llvmpipe.
#if MULTISAMPLED
#define WITHIN_FACE centroid
#else
#define WITHIN_FACE
#endif

#if FENCE
WITHIN_FACE VARYING vec2 texture_place;
#else
VARYING vec2 texture_place;
#endif
flat VARYING vec4 face; // the texture's layer, the lightmap's layer, the first style's value, and alpha
#if MOVING
flat VARYING vec3 tint;
#endif
#if LIGHTMAP > 0
WITHIN_FACE VARYING vec2 lightmap_place;
#endif
#if LIGHTMAP > 1
flat VARYING vec4 style_values;
#endif
#if REFLECTIVE
VARYING vec2 mirror; // whether the face looks up, and how much sky lies over it
#endif
#if SKY || PER_PIXEL || REFLECTIVE
VARYING vec3 from_eye;
#endif
#if DYNAMIC_LIGHTS
VARYING vec3 world_place;
#endif
#if MANY_LIGHTS
VARYING vec4 slab_place;
flat VARYING int slab_tables; // four bits for each direction
#endif
#if (DYNAMIC_LIGHTS || PER_PIXEL) && !TANGENT_SPACE
flat VARYING vec3 world_normal;
#endif
#if BUMPED && !TANGENT_SPACE
flat VARYING vec3 texture_right;
flat VARYING vec3 texture_up;
#endif
