/* Effects that a map's textures give off, such as rain from its sky. A texture has the effect that worldspawn's key
 * "_texpart_TEXTURE" names, or else the one called "tex_TEXTURE". */
#pragma once

#include "engine/world/visibility.h"

typedef struct EffectinfoSystem EffectinfoSystem;

/* A small triangle of a face. */
typedef struct {
    uint32_t submodel, effect, order;
    uint32_t leaf;
    unsigned contents;
    Vec3 corner, edges[2], centre, normal;
    float area;
} SurfacePatch;

/* A zeroed one is empty and ready. */
typedef struct {
    ARRAY(SurfacePatch) patches; /* in the order of their first three fields */
    VisibilityCache seen;
    size_t work;         /* triangles looked at: while building, and then in a frame. Its user resets it */
    ARRAY(float) shares; /* scratch space */
} SurfaceEffects;

/* The particles of this many seconds are called for at once, and are born one by one. */
#define SURFACE_EFFECT_SECONDS 0.2

/* Reads the scripts that worldspawn names. */
void surface_effects_read_scripts(EffectinfoSystem *effectinfo);
/* False when memory runs out. */
bool surface_effects_build(EffectinfoSystem *effectinfo);
void surface_effects_free(SurfaceEffects *surfaces);
/* Plays those of one of the map's models, which stands at `origin`, for an eye that is near enough. */
void surface_effects_play(EffectinfoSystem *effectinfo, uint32_t submodel, Vec3 origin, Vec3 eye, double time);
