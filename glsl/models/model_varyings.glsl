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
#if FLAT
flat VARYING vec4 light; // a: the entity's alpha
#else
VARYING vec4 light;
#endif
#if PER_PIXEL
VARYING vec3 from_eye;
VARYING vec3 world_normal;
flat VARYING vec4 baked; // towards the map's light, and the most that light may multiply the skin by
#endif
#if DYED
flat VARYING vec2 dyes; // the palette rows of shirt and pants
#endif
#endif
