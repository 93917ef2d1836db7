#include "engine/ui/painting.h"

#include "engine/base/scalar.h"

#include <string.h>

enum { LIT_SHADE = 12, UNLIT_SHADE = 38 };
/* Models whose triangles' boxes would cover the picture more often than this are left unfinished. */
enum { MOST_OVERDRAW = 64 };

bool painting_begin(Painting *painting, const Palette *palette, int width, int height, Arena *arena)
{
    const size_t size = (size_t)width * (size_t)height;
    *painting = (Painting){palette,
                           .width = width,
                           .height = height,
                           .pixels = ARENA_NEW(arena, uint8_t, size),
                           .nearness = ARENA_NEW(arena, float, size),
                           .budget = (int64_t)size * MOST_OVERDRAW};
    if (!painting->pixels || !painting->nearness)
        return false;
    memset(painting->pixels, PALETTE_TRANSPARENT, size);
    return true;
}

float painting_shade(MdlPoint point, Vec3 to_light)
{
    return float_lerp(UNLIT_SHADE, LIT_SHADE, float_max(vec3_dot(mdl_normals[point.normal], to_light), 0));
}

/* Twice the area of the triangle, above 0 if it is clockwise in the picture. */
static float area_of(const PaintedCorner *a, const PaintedCorner *b, float x, float y)
{
    return (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
}

static int index_at(float place, int count)
{
    return place > 0 ? (int)float_min(place, (float)(count - 1)) : 0;
}

static uint8_t colour_at(const Painting *painting, float s, float t, float shade)
{
    const Image *skin = painting->skin;
    const size_t row = (size_t)index_at(t * (float)skin->height, skin->height) * (size_t)skin->width;
    const uint8_t texel = skin->pixels[row + (size_t)index_at(s * (float)skin->width, skin->width)];
    return painting->palette->shades[index_at(shade, COLORMAP_SHADES)][painting->dyes ? painting->dyes[texel] : texel];
}

/* Narrows a row of the picture to the side of an edge that the triangle lies on. `share` is the opposite corner's at
 * the row's first pixel, and `slope` is what it gains with each. The slack leaves no gap between neighbours. */
static void clip_row(float share, float slope, float *first, float *last)
{
    const float slack = 0.001f, crossing = -share / slope;
    if (slope > 0)
        *first = float_max(crossing - slack, *first);
    else if (slope < 0)
        *last = float_min(crossing + slack, *last);
    else if (share < 0)
        *last = -1;
}

static void paint_triangle(Painting *painting, const PaintedCorner *a, const PaintedCorner *b, const PaintedCorner *c)
{
    const int width = painting->width, height = painting->height;
    const float area = area_of(a, b, c->x, c->y);
    if (!(area > 0))
        return;
    const int left = index_at(float_min(a->x, float_min(b->x, c->x)), width),
              right = index_at(float_max(a->x, float_max(b->x, c->x)), width);
    const int top = index_at(float_min(a->y, float_min(b->y, c->y)), height),
              bottom = index_at(float_max(a->y, float_max(b->y, c->y)), height);
    painting->budget -= (int64_t)(right - left + 1) * (bottom - top + 1);
    const Vec3 slopes = vec3_scale(vec3(b->y - c->y, c->y - a->y, a->y - b->y), 1 / area);
    const Vec3 values[] = {vec3(a->nearness, b->nearness, c->nearness), vec3(a->s, b->s, c->s), vec3(a->t, b->t, c->t),
                           vec3(a->shade, b->shade, c->shade)};
    float steps[COUNT_OF(values)];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        steps[i] = vec3_dot(slopes, values[i]);
    for (int y = top; y <= bottom; y++) {
        const float across = (float)left + 0.5f, down = (float)y + 0.5f;
        const Vec3 shares = vec3_scale(
            vec3(area_of(b, c, across, down), area_of(c, a, across, down), area_of(a, b, across, down)), 1 / area);
        float first = 0, last = (float)(right - left), starts[COUNT_OF(values)];
        for (int corner = 0; corner < 3; corner++)
            clip_row(shares.v[corner], slopes.v[corner], &first, &last);
        if (!(first <= last))
            continue;
        for (size_t i = 0; i < COUNT_OF(values); i++)
            starts[i] = vec3_dot(shares, values[i]);
        const size_t row = (size_t)y * (size_t)width + (size_t)left;
        for (int x = (int)first + ((float)(int)first < first); x <= (int)last; x++) {
            const float along = (float)x, nearness = starts[0] + along * steps[0];
            if (painting->pixels[row + x] != PALETTE_TRANSPARENT && nearness <= painting->nearness[row + x])
                continue;
            painting->nearness[row + x] = nearness;
            painting->pixels[row + x] = colour_at(painting, starts[1] + along * steps[1], starts[2] + along * steps[2],
                                                  starts[3] + along * steps[3]);
        }
    }
}

void painting_add(Painting *painting, const Mdl *mdl, uint32_t image, const PaintedCorner *corners)
{
    painting->skin = &mdl->images[image];
    for (size_t i = 0; i < mdl->triangle_count && painting->budget > 0; i++) {
        const uint16_t *indices = &mdl->indices[3 * i];
        paint_triangle(painting, &corners[indices[0]], &corners[indices[1]], &corners[indices[2]]);
    }
}

Image painting_image(const Painting *painting)
{
    return (Image){painting->width, painting->height, IMAGE_INDEXED, painting->pixels};
}
