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
// NVIDIA's chips set up a triangle much sooner if it carries at most four numbers, and sooner still if none is flat.
// So the light is the sum of its channels, and one whole number that is the same at every corner: ten bits each for
// the shares of red and green, and then 1 if light may double the skin.
#if FLAT
flat VARYING float light_sum;
#else
VARYING float light_sum;
#endif
noperspective VARYING float light_hue;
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
