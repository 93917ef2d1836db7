#include "renderer_gl/occlusion/occlusion.h"

#include "renderer_gl/frame.h"
#include "renderer_gl/occlusion/solid_space.h"

bool occlusion_begin(Occlusion *occlusion, int mode, double now)
{
    occlusion->report.seconds = now - occlusion->began_at;
    const bool is_useful = governor_wants_culling(&occlusion->governor, occlusion->report);
    occlusion->report = (CullReport){mode == OCCLUSION_ALWAYS || (mode == OCCLUSION_WHEN_USEFUL && is_useful)};
    occlusion->began_at = now;
    occlusion->is_on = false;
    return occlusion->report.was_culled;
}

void occlusion_draw(Occlusion *occlusion, Frame *frame, const Bsp *world, const Occluders *occluders)
{
    const float near_corner = frame->near_plane * vec3_length(vec3(1, frame->slope_x, frame->slope_y));
    if (!array_reserve(&occlusion->order, occluders->boxes.count) ||
        !solid_space_is_open(world, box_grow((Box){frame->eye, frame->eye}, near_corner)))
        return;

    /* Near boxes go first, so that those that they hide need not be drawn. */
    SortItems *order = &occlusion->order;
    order->count = 0;
    for (uint32_t i = 0; i < occluders->boxes.count; i++) {
        const Vec3 gap = box_gap(occluders->boxes.items[i], frame->eye);
        if (frustum_sees_box(&frame->frustum, occluders->boxes.items[i]))
            (void)array_push(order, (SortItem){float_bits(vec3_dot(gap, gap)) >> 16, .index = i});
    }
    sort_items(order->items, order->count, &frame->sorting_room);
    depth_buffer_clear(&occlusion->buffer, frame->eye, frame->axes, frame->slope_x, frame->slope_y);
    for (size_t i = 0; i < order->count; i++)
        depth_buffer_draw(&occlusion->buffer, occluders->boxes.items[order->items[i].index]);
    occlusion->is_on = true;
}

void occlusion_free(Occlusion *occlusion)
{
    array_free(&occlusion->order);
}
