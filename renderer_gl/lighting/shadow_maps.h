/* A view's shadow maps: a depth array texture with a layer for each slot of a ShadowPlan. Zeroed, it is ready. */
#pragma once

#include "renderer_gl/lighting/shadow_plan.h"

typedef struct {
    GLuint texture, framebuffers[MOST_SHADOW_SLOTS];
    int side, layers;
    int slots; /* that can be drawn into */
} ShadowMaps;

/* Allocates the maps that the settings ask for, which in the classic look is none. Returns true if their contents were
 * lost. */
bool shadow_maps_follow(ShadowMaps *maps, Gpu *gpu, const RenderSettings *settings);
void shadow_maps_free(ShadowMaps *maps, Gpu *gpu);

/* Between these two, each view of the plan is entered in turn and its casters are drawn. */
void shadow_maps_begin(const ShadowMaps *maps, Gpu *gpu, const ShadowPlan *plan);
void shadow_maps_enter(const ShadowMaps *maps, const ShadowPlan *plan, size_t view);
void shadow_maps_end(void);
