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
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const float across = (float)x + 0.5f, down = (float)y + 0.5f;
            const Vec3 areas =
                vec3(area_of(b, c, across, down), area_of(c, a, across, down), area_of(a, b, across, down));
            if (float_min(areas.x, float_min(areas.y, areas.z)) < 0)
                continue;
            const Vec3 shares = vec3_scale(areas, 1 / area);
            const float nearness = vec3_dot(shares, vec3(a->nearness, b->nearness, c->nearness));
            const size_t at = (size_t)y * (size_t)width + (size_t)x;
            if (painting->pixels[at] != PALETTE_TRANSPARENT && nearness <= painting->nearness[at])
                continue;
            painting->nearness[at] = nearness;
            painting->pixels[at] =
                colour_at(painting, vec3_dot(shares, vec3(a->s, b->s, c->s)), vec3_dot(shares, vec3(a->t, b->t, c->t)),
                          vec3_dot(shares, vec3(a->shade, b->shade, c->shade)));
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
