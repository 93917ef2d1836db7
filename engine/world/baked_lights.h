/* The lights that a map's lightmaps were baked from, read back from its entities. They say which way baked light comes
 * from. How bright a place is stays the lightmap's to say. A zeroed BakedLights has none. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/vec.h"

typedef struct Bsp Bsp;

enum { BAKED_LIGHTS_NEAR = 12, LIGHT_SOURCES = 4 };

typedef struct {
    Vec3 origin;
    float level;       /* the key "light" */
    float attenuation; /* "wait" */
    float reach;
    uint8_t falloff; /* "delay" */
    uint8_t style;
    uint32_t order;
} BakedLight;

typedef struct BakedLights {
    ARRAY(BakedLight) all;
    ARRAY(Box)
    tree; /* bounds of their reach: node n has the children 2n and 2n + 1, and the last half are the lights */
    Vec3 to_sun;
    float sun;     /* in luxels; 0 if there is none */
    bool has_dirt; /* the compiler darkened the corners */
} BakedLights;

/* The strongest first. */
typedef struct {
    const BakedLight *items[BAKED_LIGHTS_NEAR];
    size_t count;
} NearLights;

/* What shines on a point. Each vector points to a light, and is as long as that light is strong. */
typedef struct {
    Vec3 towards[LIGHT_SOURCES];
    uint8_t styles[LIGHT_SOURCES];
    uint8_t count;
} LightSources;

/* Replaces what `lights` held. If memory runs out, there are none. */
void baked_lights_read(BakedLights *lights, const char *entities);
void baked_lights_free(BakedLights *lights);

/* The luxels that a light gives a surface that faces it. */
float baked_light_at(const BakedLight *light, float distance);
/* Those that reach into a box, walls aside. Unless `side` is zero, only those on that side of the box's centre. */
NearLights baked_lights_near(const BakedLights *lights, Box box, Vec3 side);

/* The strongest lights that no wall hides. With none, it goes by how the floor's lightmap grows brighter. */
LightSources baked_lights_find_sources(const BakedLights *lights, const Bsp *bsp, Vec3 point);
/* Their mean direction, given the values of all 256 styles. It is shorter than 1 as far as they disagree. */
Vec3 light_sources_direction(const LightSources *sources, const float *styles);
