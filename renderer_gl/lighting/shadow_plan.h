/* Which lights have shadows in a frame, and which sides of their shadow cubes must be drawn. No GL.
 *
 * A light keeps its slot from frame to frame. One that drops out of the budget fades its shadows out in a spare slot,
 * while the one that takes its place fades them in. A side is drawn only if the view sees into it, and only if the
 * light, or something in that side, has changed. A zeroed ShadowPlan is ready. */
#pragma once

#include "renderer_gl/lighting/pixel_lights.h"

enum { SPARE_SHADOW_SLOTS = 2, MOST_SHADOW_SLOTS = MOST_SHADOW_LIGHTS + SPARE_SHADOW_SLOTS };
/* A slot's sides lie in three columns, for X, Y and Z, and two rows: along the axis, and against it. */
enum { SHADOW_COLUMNS = 3, SHADOW_ROWS = 2, SHADOW_SIDES = SHADOW_COLUMNS * SHADOW_ROWS };
enum { MOST_SHADOW_VIEWS = MOST_SHADOW_SLOTS * SHADOW_SIDES };

/* One side of one light's cube. */
typedef struct {
    Vec3 origin;
    float reach;
    Vec3 rows[3]; /* transform a position, relative to `origin`, to clip x, y and w */
    int slot, side, texels;
    size_t first_caster, caster_count;
} ShadowView;

/* Identifies a light from one frame to the next. */
typedef struct {
    uint32_t owner;
    Vec3 origin;
} LightId;

typedef struct {
    bool held;
    LightId light;
    float darkness;
    uint64_t contents[SHADOW_SIDES]; /* a hash of what each side shows */
} ShadowSlot;

typedef struct {
    const SceneEntity *entity;
    Box bounds;
} ShadowCaster;

typedef struct {
    ShadowView views[MOST_SHADOW_VIEWS]; /* to be drawn in this frame, slot by slot */
    size_t view_count;
    ARRAY(const SceneEntity *) casters; /* for each view in turn */

    ShadowSlot slots[MOST_SHADOW_SLOTS];
    LightId shown[MOST_PIXEL_LIGHTS]; /* in the last frame */
    size_t shown_count;
    double time;
    ARRAY(ShadowCaster) near; /* scratch: the casters near one light */
} ShadowPlan;

/* Call it once `lights->used` is complete. Sets each light's shadow. */
void shadow_plan_make(ShadowPlan *plan, PixelLights *lights, const Scene *scene, SceneEntities entities,
                      const Frustum *frustum, int slot_count);
/* For when the maps, or the models in them, are gone. */
void shadow_plan_forget(ShadowPlan *plan);
void shadow_plan_free(ShadowPlan *plan);

Box shadow_caster_bounds(const SceneEntity *entity);
bool shadow_view_sees(const ShadowView *view, Box box);
