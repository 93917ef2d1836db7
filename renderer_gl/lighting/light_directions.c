#include "renderer_gl/lighting/light_directions.h"

/* How far the light's direction tilts for a given relative gradient of the lightmap, assuming a light about 64 units
 * from the wall. */
#define LEAN_PER_GROWTH 80.0f
/* Limits the tilt: a shadow's edge has a steep gradient, but says little of the light's direction. */
#define MOST_LEAN 1.0f
/* Where the lightmap has no gradient, light is assumed to come from above and a little from one side. */
#define USUAL_LEAN vec3(0.3f, 0.2f, 0.6f)

enum { LUXELS_ASIDE = 2, DIMMEST = 16 };

float light_brightness_at(const Bsp *bsp, size_t luxel)
{
    const Vec3 colour = bsp_luxel(bsp, luxel);
    return (colour.x + colour.y + colour.z) / 3;
}

/* The lightmap's relative gradient at a luxel, in a line of `count` luxels that lie `step` apart. */
static float growth(const Bsp *bsp, size_t line, size_t step, int at, int count)
{
    const int low = int_max(at - LUXELS_ASIDE, 0), high = int_min(at + LUXELS_ASIDE, count - 1);
    const float from = light_brightness_at(bsp, line + step * (size_t)low);
    const float to = light_brightness_at(bsp, line + step * (size_t)high);
    return (to - from) / ((from + to) / 2 + DIMMEST) / (float)int_max(high - low, 1);
}

static Vec3 guess(const Bsp *bsp, const BspFace *face, size_t first, int x, int y)
{
    const BspMapping luxels = bsp_luxel_mapping(bsp, face);
    const size_t width = face->light_size[0];
    Vec3 lean = vec3_scale(luxels.axes[0], growth(bsp, first + (size_t)y * width, 1, x, face->light_size[0]));
    lean = vec3_add_scaled(lean, luxels.axes[1], growth(bsp, first + (size_t)x, width, y, face->light_size[1]));
    lean = vec3_add_scaled(USUAL_LEAN, lean, MOST_LEAN / float_max(vec3_length(lean), MOST_LEAN / LEAN_PER_GROWTH));
    const Vec3 *axes = bsp->mappings[face->mapping].axes;
    return vec3(vec3_dot(lean, vec3_normalize(axes[0])), -vec3_dot(lean, vec3_normalize(axes[1])), 1);
}

Vec3 light_direction_at(const Bsp *bsp, const BspFace *face, size_t first, int x, int y)
{
    const size_t luxel = first + (size_t)y * face->light_size[0] + (size_t)x;
    const uint8_t *noted = bsp->light_directions ? bsp->light_directions + 3 * luxel : NULL;
    /* Some compilers leave zeros, which would be light from behind. */
    if (noted && noted[2] > 0)
        return vec3_normalize(vec3((float)noted[0] - 128, (float)noted[1] - 128, (float)int_max(noted[2] - 128, 1)));
    return vec3_normalize(guess(bsp, face, first, x, y));
}
