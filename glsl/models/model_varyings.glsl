// What model.vert hands to model.frag. They define VARYING as `out` and `in`.
#define PER_PIXEL (ONE_LIGHT + LIGHT_LIST + DIRECTED)

#if SHADOW
flat VARYING float darkness;
#elif !WIRE
#if AFFINE
noperspective VARYING vec2 skin_place;
#else
VARYING vec2 skin_place;
#endif
// NVIDIA's chips set up a triangle much sooner if it carries at most four numbers. So only the light's strength varies,
// and its hue takes one word: ten bits for each channel, and two for the most that light may multiply the skin by.
#if FLAT
flat VARYING float strength;
#else
VARYING float strength;
#endif
flat VARYING uint hue;
const uvec3 HUE_SHIFTS = uvec3(0u, 10u, 20u);
#if BLENDED
flat VARYING float entity_alpha;
#endif
#if PER_PIXEL
VARYING vec3 from_eye;
VARYING vec3 world_normal;
flat VARYING vec3 to_baked_light;
#endif
#if DYED
flat VARYING vec2 dyes; // the palette rows of shirt and pants
#endif
#endif
