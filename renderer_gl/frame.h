/* One frame as the passes see it: the scene, what follows from its view, and the lists that they share. */
#pragma once

#include "renderer_gl/gpu/stream.h"
#include "renderer_gl/lighting/shadow_plan.h"
#include "renderer_gl/sort.h"

#define FRAME_NEAR_PLANE 4.0f

/* Something to be blended in its turn, back to front. */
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

typedef struct {
    const Scene *scene;
    const RenderSettings *settings;

    Vec3 eye;
    Axes axes;
    float slope_x, slope_y; /* the tangents of half the view's angles */
    Frustum frustum;
    int width, height; /* of the view as it is drawn, after r_scale */

    /* For the stage being drawn: OR `variant` into a shader's own switches, and blend with `blend`. */
    uint32_t variant;
    BlendMode blend;

    PixelLights lights; /* `collect` marks those that are used */
    ShadowPlan shadows; /* made between `collect` and `prepare` */

    bool has_soft_particles; /* in view; `collect` sets it */
    GLuint soft_depth;       /* then, after the opaque stages, the texture that soft.glsl reads; or else 0 */

    Stream stream; /* for vertices, instances and blocks; uploaded after `prepare` */
    SortItems translucent;
    uint32_t pass; /* the one being called */

    /* Alive when their passes last collected; scripted particles are GPU particles too. They share `cl_maxparticles`.
     */
    uint32_t classic_particles, particles;

    SortItems sorting_room;         /* for any pass to lend to sort_items */
    ARRAY(TranslucentPlace) places; /* for each translucent item, until they are sorted */
    ARRAY(TranslucentSheet) sheets;
    size_t block_offset;
} Frame;

/* Has the current pass called back to draw item `index`. Of two at one distance, the higher `key` is drawn on top. */
void frame_add_translucent(Frame *frame, Vec3 centre, uint32_t key, uint32_t index);
/* The same for a flat sheet of liquid, which is too wide to sort by its centre. What lies beyond it is drawn first. */
void frame_add_sheet(Frame *frame, Box bounds, uint32_t key, uint32_t index);

/* The shared switches that a scene's view needs, and those that translucent things in it need. */
uint32_t frame_variant(const Scene *scene);
uint32_t frame_translucent_variant(const Scene *scene);
/* A colour as finish() in frame.glsl leaves it, but for fog. */
Vec3 frame_tone(const Frame *frame, Vec3 colour);

/* The view's place in the window as GL counts it, from the bottom left. */
Rect frame_window_rect(const Scene *scene);

/* For the renderer itself. */
void frame_begin(Frame *frame, Gpu *gpu, const Scene *scene);
void frame_sort_translucent(Frame *frame);
void frame_upload(Frame *frame, Gpu *gpu);
void frame_free(Frame *frame);
