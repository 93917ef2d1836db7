/* Occlusion culling for one view. The map's occluders are drawn into a small depth buffer from this frame's eye, and
 * passes test their boxes against it. Nothing is taken from earlier frames but whether the work is worth doing. */
#pragma once

#include "renderer_gl/occlusion/depth_buffer.h"
#include "renderer_gl/occlusion/governor.h"
#include "renderer_gl/occlusion/occluders.h"
#include "renderer_gl/sort.h"

typedef struct Frame Frame;

/* Zeroed, it is ready. */
typedef struct {
    bool is_on; /* in this frame */
    DepthBuffer buffer;
    SortItems order;

    Governor governor;
    CullReport report; /* of this frame, so far */
    double began_at;
} Occlusion;

/* Switches it off for a new frame, and returns whether to call occlusion_draw. */
bool occlusion_begin(Occlusion *occlusion, int mode, double now);
/* Switches it on, unless the eye is in a wall or so near one as to see through it. */
void occlusion_draw(Occlusion *occlusion, Frame *frame, const Bsp *world, const Occluders *occluders);
void occlusion_free(Occlusion *occlusion);

static inline void occlusion_count(Occlusion *occlusion, size_t triangles, size_t hidden)
{
    occlusion->report.triangles += triangles;
    occlusion->report.hidden += hidden;
}

/* For what is in the frustum. `triangles` is what drawing it would cost. */
static inline bool occlusion_hides(Occlusion *occlusion, Box box, size_t triangles)
{
    const bool hidden = occlusion->is_on && depth_buffer_hides(&occlusion->buffer, box);
    occlusion_count(occlusion, triangles, hidden ? triangles : 0);
    return hidden;
}

static inline bool occlusion_hides_sphere(Occlusion *occlusion, Vec3 centre, float radius, size_t triangles)
{
    return occlusion_hides(occlusion, box_grow((Box){centre, centre}, radius), triangles);
}

/* Particles grow with distance, so they may reach a little way out of the sphere that holds their centres. */
static inline bool occlusion_hides_particles(Occlusion *occlusion, Vec3 eye, Vec3 centre, float radius, size_t count)
{
    const float margin = occlusion->is_on ? 2 + 0.02f * (vec3_length(vec3_sub(centre, eye)) + radius) : 0;
    return occlusion_hides_sphere(occlusion, centre, radius + margin, count);
}
