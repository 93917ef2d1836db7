/* What the passes draw from: the scene, the view that is being drawn, and the lists that the passes share. The renderer
 * fills it afresh for each view. */
#pragma once

#include "renderer_gl/gpu/stream.h"
#include "renderer_gl/lighting/shadow_plan.h"
#include "renderer_gl/occlusion/occlusion.h"
#include "renderer_gl/sort.h"

#define FRAME_NEAR_PLANE 4.0f

/* A translucent item, to be drawn in back-to-front order. */
typedef SortItem Translucent;

typedef struct {
    Vec3 from_eye;
    float distance;
} TranslucentPlace;

typedef struct {
    Box from_eye;
    int axis;       /* along which it is flat */
    float distance; /* to its farthest corner */
} TranslucentSheet;

struct Frame {
    const Scene *scene;
    const RenderSettings *settings;
    GLuint window; /* as in Gpu */

    SceneView view;     /* zeroed in a scene that has only the overlay */
    size_t view_index;  /* its place in the scene; a pass keeps a cache for each index */
    bool is_first_view; /* nothing has been drawn in the window yet */
    GLuint sky_room;    /* the finished picture that the sky shows, of the view's size; or 0 */
    SceneEntities entities;
    SceneLights scene_lights;

    Vec3 eye;
    Axes axes;
    float slope_x, slope_y; /* the tangents of half the view's angles */
    float near_plane;
    bool draws_world;
    Frustum frustum;
    Occlusion *occlusion; /* the world's pass fills it, and so collects first */
    int width, height;    /* of the view as it is drawn, after r_scale */

    /* For the stage being drawn: OR `variant` into a shader's own switches, and blend with `blend`. */
    uint32_t variant;
    BlendMode blend;

    PixelLights lights;                       /* `collect` marks those that are used */
    const ShadowPlan *shadows;                /* made between `collect` and `prepare` */
    const struct ModelShadows *model_shadows; /* their pass makes them, and so collects before that of models */

    bool has_soft_particles; /* in view; `collect` sets it */
    GLuint soft_depth;       /* then, after the opaque stages, the texture that soft.glsl reads; or else 0 */
    bool has_reflections;    /* likewise; they read that depth too */
    GLuint opaque_colour;

    Stream stream; /* for vertices, instances and blocks; uploaded after `prepare` */
    SortItems translucent;
    uint32_t pass; /* the one being called */

    SortItems sorting_room;         /* scratch space that any pass may give to sort_items */
    ARRAY(TranslucentPlace) places; /* for each translucent item, until they are sorted */
    ARRAY(TranslucentSheet) sheets;
    size_t block_offset;
};

/* Adds a translucent item. The current pass's draw_translucent will be called with `index`. Of two at one distance, the
 * higher `key` is drawn on top. */
void frame_add_translucent(Frame *frame, Vec3 centre, uint32_t key, uint32_t index);
/* The same for a flat sheet of liquid, which is too wide to sort by its centre. What lies beyond it is drawn first. */
void frame_add_sheet(Frame *frame, Box bounds, uint32_t key, uint32_t index);

/* The VARIANT_ shader switches that the scene needs, for opaque and for translucent things. */
uint32_t frame_variant(const Scene *scene);
uint32_t frame_translucent_variant(const Scene *scene);
/* The interface's switches. */
uint32_t frame_overlay_variant(const Scene *scene);
/* The view's tint and the contrast together are one multiplication, by the fourth number, and one addition. */
void frame_tone(const Frame *frame, float tone[4]);
/* The colour of pixels that nothing covers: `r_clearcolor`, with the view's tint, contrast and gamma. */
Vec3 frame_clear_colour(const Frame *frame, const Gpu *gpu);

/* The view's place in the window as GL counts it, from the bottom left. */
Rect frame_window_rect(const Frame *frame);

/* The rest is for gl_renderer.c. A `view_index` past the scene's views begins a frame for the overlay alone. */
void frame_begin(Frame *frame, Gpu *gpu, const Scene *scene, size_t view_index);
void frame_sort_translucent(Frame *frame);
void frame_upload(Frame *frame, Gpu *gpu);
void frame_free(Frame *frame);
