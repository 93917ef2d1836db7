/* The part of frame.h that sorts translucent things. They are sorted by the distance to their centres. A flat sheet of
 * liquid counts as being at its farthest corner, so that everything on the eye's side is drawn after it. That distance
 * is also added to whatever is seen through the sheet, which is then drawn before it. */
#include "renderer_gl/frame.h"

/* Sheets past this are sorted by distance alone, which keeps the work linear. */
enum { MOST_SHEETS = 256 };

static void add_item(Frame *frame, TranslucentPlace place, uint32_t key, uint32_t index)
{
    if (array_reserve(&frame->places, frame->places.count + 1) &&
        array_push(&frame->translucent, (Translucent){key, frame->pass, index}))
        frame->places.items[frame->places.count++] = place;
}

void frame_add_translucent(Frame *frame, Vec3 centre, uint32_t key, uint32_t index)
{
    const Vec3 from_eye = vec3_sub(centre, frame->eye);
    add_item(frame, (TranslucentPlace){from_eye, vec3_length(from_eye)}, key, index);
}

void frame_add_sheet(Frame *frame, Box bounds, uint32_t key, uint32_t index)
{
    const Box box = box_move(bounds, vec3_scale(frame->eye, -1));
    for (int axis = 0; axis < 3 && frame->sheets.count < MOST_SHEETS; axis++) {
        if (box.maxs.v[axis] - box.mins.v[axis] >= 1)
            continue;
        const TranslucentSheet sheet = {box, axis, vec3_length(box_reach(box))};
        if (array_push(&frame->sheets, sheet))
            add_item(frame, (TranslucentPlace){box_centre(box), sheet.distance}, key, index);
        return;
    }
    frame_add_translucent(frame, box_centre(bounds), key, index);
}

static bool is_seen_through(const TranslucentSheet *sheet, Vec3 point)
{
    const float level = sheet->from_eye.mins.v[sheet->axis], reach = point.v[sheet->axis];
    if (!(level * reach > 0 && fabsf(reach) > fabsf(level) + 1))
        return false;
    Vec3 crossing = vec3_scale(point, level / reach);
    crossing.v[sheet->axis] = level;
    return box_overlaps(sheet->from_eye, (Box){crossing, crossing});
}

void frame_sort_translucent(Frame *frame)
{
    for (size_t i = 0; i < frame->translucent.count; i++) {
        const TranslucentPlace *place = &frame->places.items[i];
        float distance = float_max(place->distance, 0);
        for (size_t sheet = 0; sheet < frame->sheets.count; sheet++)
            if (is_seen_through(&frame->sheets.items[sheet], place->from_eye))
                distance += frame->sheets.items[sheet].distance;
        /* Positive floats sort as their bits do. The lowest bits are dropped, so that near ties are decided by the key
         * and not by rounding. */
        frame->translucent.items[i].order |= (uint64_t)(~float_bits(distance) >> 8) << 32;
    }
    sort_items(frame->translucent.items, frame->translucent.count, &frame->sorting_room);
}
