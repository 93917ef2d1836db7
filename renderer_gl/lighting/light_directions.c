#include "renderer_gl/lighting/light_directions.h"

/* How far the light's direction tilts for a given relative gradient of the lightmap, assuming a light about 64 units
 * from the wall. */
#define LEAN_PER_GROWTH 80.0f
/* Limits the tilt: a shadow's edge has a steep gradient, but says little of the light's direction. */
#define MOST_LEAN 1.0f
/* Where the lightmap has no gradient, light is assumed to come from above and a little from one side. */
#define USUAL_LEAN vec3(0.45f, 0.3f, 0.8f)
/* Light that falls head on would show no relief, so the tilt of the map's lights is exaggerated. */
#define EXAGGERATION 1.5f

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

FaceLights face_lights_find(const BakedLights *lights, const Bsp *bsp, const BspFace *face)
{
    const BspMapping luxels = bsp_luxel_mapping(bsp, face);
    const Vec3 *axes = bsp->mappings[face->mapping].axes;
    FaceLights found = {bsp, face, luxel_grid_of(bsp, face), .luxel_axes = {luxels.axes[0], luxels.axes[1]}};
    const Vec3 normal = found.grid.normal;
    found.near = baked_lights_near(lights, found.grid.bounds, normal);
    found.right = vec3_normalize(vec3_add_scaled(axes[0], normal, -vec3_dot(axes[0], normal)));
    found.up = vec3_cross(normal, found.right);
    found.up = vec3_scale(found.up, vec3_dot(found.up, axes[1]) > 0 ? -1.0f : 1.0f);
    const float sunlit = lights->sun > 0 ? float_clamp(4 * vec3_dot(lights->to_sun, normal), 0, 0.75f) : 0;
    found.usual_lean = vec3_lerp(USUAL_LEAN, vec3_scale(lights->to_sun, EXAGGERATION), sunlit);
    return found;
}

static Vec3 guess(const FaceLights *lights, size_t first, int x, int y)
{
    const uint16_t *size = lights->face->light_size;
    Vec3 lean = vec3_scale(lights->luxel_axes[0], growth(lights->bsp, first + (size_t)y * size[0], 1, x, size[0]));
    lean = vec3_add_scaled(lean, lights->luxel_axes[1], growth(lights->bsp, first + (size_t)x, size[0], y, size[1]));
    lean = vec3_add_scaled(lights->usual_lean, lean,
                           MOST_LEAN / float_max(vec3_length(lean), MOST_LEAN / LEAN_PER_GROWTH));
    return vec3_normalize(vec3(vec3_dot(lean, lights->right), vec3_dot(lean, lights->up), 1));
}

/* Weights are squared, so that the strongest light leads. */
static Vec3 derive(const FaceLights *lights, size_t style, size_t first, int x, int y)
{
    const Vec3 place = luxel_grid_point(&lights->grid, x, y);
    const Vec3 colour = bsp_luxel(lights->bsp, first + (size_t)y * lights->face->light_size[0] + (size_t)x);
    const float seen = float_max(colour.x, float_max(colour.y, colour.z)) + 1;
    Vec3 sum = vec3(0, 0, 0);
    float explained = 0;
    for (size_t i = 0; i < lights->near.count; i++) {
        const BakedLight *light = lights->near.items[i];
        if (light->style != lights->face->styles[style])
            continue;
        const Vec3 way = vec3_sub(light->origin, place);
        const float distance = vec3_length(way) + 1, nearness = 1 / distance;
        const float slant = 0.5f + 0.5f * vec3_dot(way, lights->grid.normal) * nearness;
        const float expected = float_min(baked_light_at(light, distance) * slant, 255);
        const float likely = seen / float_max(expected, seen), share = expected * likely * likely;
        sum = vec3_add_scaled(sum, way, share * share * nearness);
        explained += share;
    }
    Vec3 local = vec3(EXAGGERATION * vec3_dot(sum, lights->right), EXAGGERATION * vec3_dot(sum, lights->up),
                      float_max(vec3_dot(sum, lights->grid.normal), 0));
    const float rest = (seen - explained) / 2;
    if (rest > 0)
        local = vec3_add_scaled(local, guess(lights, first, x, y), rest * rest);
    return vec3_is_finite(local) ? vec3_normalize(local) : vec3(0, 0, 1);
}

Vec3 light_direction_at(const FaceLights *lights, size_t style, int x, int y)
{
    const Bsp *bsp = lights->bsp;
    const BspFace *face = lights->face;
    const size_t first = face->first_luxel + style * face->light_size[0] * face->light_size[1];
    const size_t luxel = first + (size_t)y * face->light_size[0] + (size_t)x;
    const uint8_t *noted = bsp->light_directions ? bsp->light_directions + 3 * luxel : NULL;
    /* Some compilers leave zeros, which would be light from behind. */
    if (noted && noted[2] > 0)
        return vec3_normalize(vec3((float)noted[0] - 128, (float)noted[1] - 128, (float)int_max(noted[2] - 128, 1)));
    return derive(lights, style, first, x, y);
}
