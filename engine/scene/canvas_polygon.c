#include "engine/scene/canvas_polygon.h"

#include "engine/base/scalar.h"

/* Each of a rectangle's sides can add a corner to a triangle. Rounding may seem to add more. */
enum { MOST_CORNERS = 12 };

typedef struct {
    DrawCorner corners[MOST_CORNERS];
    size_t count;
} Outline;

static uint8_t blend_channel(uint8_t from, uint8_t to, float share)
{
    return (uint8_t)(float_lerp(from, to, share) + 0.5f);
}

static DrawCorner blend_corners(const DrawCorner *from, const DrawCorner *to, float share)
{
    const Colour a = from->colour, b = to->colour;
    return (DrawCorner){float_lerp(from->x, to->x, share),
                        float_lerp(from->y, to->y, share),
                        float_lerp(from->s, to->s, share),
                        float_lerp(from->t, to->t, share),
                        {blend_channel(a.red, b.red, share), blend_channel(a.green, b.green, share),
                         blend_channel(a.blue, b.blue, share), blend_channel(a.alpha, b.alpha, share)}};
}

/* Keeps the part where x × `across` + y × `down` is at least `least`. */
static Outline clip(const Outline *whole, float across, float down, float least)
{
    Outline kept = {.count = 0};
    for (size_t i = 0; i < whole->count && kept.count + 2 <= MOST_CORNERS; i++) {
        const DrawCorner *from = &whole->corners[i], *to = &whole->corners[(i + 1) % whole->count];
        const float from_gap = from->x * across + from->y * down - least,
                    to_gap = to->x * across + to->y * down - least;
        if (from_gap >= 0)
            kept.corners[kept.count++] = *from;
        if ((from_gap >= 0) != (to_gap >= 0))
            kept.corners[kept.count++] = blend_corners(from, to, float_clamp(from_gap / (from_gap - to_gap), 0, 1));
    }
    return kept;
}

void canvas_triangle(const Canvas *canvas, const DrawCorner corners[3], const Picture *picture, Arena *arena)
{
    const float width = (float)canvas->clip.width, height = (float)canvas->clip.height;
    const float left = (float)canvas->clip.x, top = (float)canvas->clip.y;
    if (width <= 0 || height <= 0)
        return;
    Outline outline = {{corners[0], corners[1], corners[2]}, 3};
    for (DrawCorner *corner = outline.corners; corner < outline.corners + 3; corner++) {
        corner->x = (canvas->left + corner->x * canvas->scale - left) / width;
        corner->y = (canvas->top + corner->y * canvas->scale - top) / height;
    }
    outline = clip(&outline, 1, 0, 0);
    outline = clip(&outline, -1, 0, -1);
    outline = clip(&outline, 0, 1, 0);
    outline = clip(&outline, 0, -1, -1);
    for (size_t i = 2; i < outline.count; i++) {
        const DrawCorner fan[3] = {outline.corners[0], outline.corners[i - 1], outline.corners[i]};
        const DrawCorner *kept = arena_copy(arena, fan, sizeof fan);
        if (kept)
            (void)array_push(canvas->list, (DrawQuad){picture, left, top, left + width, top + height, 0, 0, 1, 1,
                                                      COLOUR_WHITE, kept});
    }
}

static void add_part(DrawList *list, const DrawQuad *quad, float left, float top, float right, float bottom)
{
    if (!(left < right && top < bottom))
        return;
    const float across = (quad->s1 - quad->s0) / (quad->right - quad->left);
    const float down = (quad->t1 - quad->t0) / (quad->bottom - quad->top);
    (void)array_push(list, (DrawQuad){quad->picture, left, top, right, bottom, quad->s0 + (left - quad->left) * across,
                                      quad->t0 + (top - quad->top) * down, quad->s0 + (right - quad->left) * across,
                                      quad->t0 + (bottom - quad->top) * down, quad->colour});
}

void draw_list_erase(DrawList *list, Rect hole)
{
    const size_t count = list->count;
    for (size_t i = 0; i < count; i++) {
        const DrawQuad quad = list->items[i];
        const float left = float_max(quad.left, (float)hole.x),
                    right = float_min(quad.right, (float)(hole.x + hole.width));
        const float top = float_max(quad.top, (float)hole.y),
                    bottom = float_min(quad.bottom, (float)(hole.y + hole.height));
        if (quad.triangle || left >= right || top >= bottom) {
            (void)array_push(list, quad);
            continue;
        }
        add_part(list, &quad, quad.left, quad.top, quad.right, top);
        add_part(list, &quad, quad.left, top, left, bottom);
        add_part(list, &quad, right, top, quad.right, bottom);
        add_part(list, &quad, quad.left, bottom, quad.right, quad.bottom);
    }
    if (count > 0)
        array_remove(list, 0, count);
}
