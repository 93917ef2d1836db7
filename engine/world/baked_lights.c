#include "engine/world/baked_lights.h"

#include "engine/base/angles.h"
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/entity_text.h"
#include "engine/world/hull.h"
#include "engine/world/light.h"
#include "engine/world/morton.h"

#include <stdlib.h>

/* The light compilers' constants: a light's default level, the luxels for each unit of it, and the distance at which
 * the inverse falloffs give that level. */
#define DEFAULT_LEVEL 300.0f
#define LUXELS_PER_LEVEL 0.5f
#define UNIT_DISTANCE 128.0f

#define FAINTEST_LEVEL 8.0f
#define LONGEST_REACH 1024.0f
#define SUN_DISTANCE 16384.0f
#define GRADIENT_STEP 24.0f
/* In a crowd of lights, a search gives up after this many nodes. */
enum { MOST_VISITS = 1024, TREE_DEPTH = 64 };

enum { FALLOFF_LINEAR, FALLOFF_INVERSE, FALLOFF_SQUARE, FALLOFF_NONE, FALLOFF_MINIMUM, FALLOFF_SOFT_SQUARE };

static Vec3 read_vector(const char *text)
{
    Vec3 vector = vec3(0, 0, 0);
    text_to_floats(text, vector.v, 3);
    return vec3_is_finite(vector) ? vec3_max(vec3_min(vector, vec3(1e6f, 1e6f, 1e6f)), vec3(-1e6f, -1e6f, -1e6f))
                                  : vec3(0, 0, 0);
}

static void read_world(BakedLights *lights, EntityText *text)
{
    lights->to_sun = vec3(0, 0, 1);
    while (entity_text_next_pair(text)) {
        const Vec3 value = read_vector(text->value);
        if (text_equal_fold(text->key, "_sunlight"))
            lights->sun = float_clamp(value.x * LUXELS_PER_LEVEL, 0, 255);
        else if (text_equal_fold(text->key, "_sunlight_mangle") || text_equal_fold(text->key, "_sun_mangle"))
            lights->to_sun = vec3_scale(angles_to_axes(vec3(-value.y, value.x, 0)).forward, -1);
        else if (text_equal_fold(text->key, "_dirt"))
            lights->has_dirt = value.x > 0;
    }
}

static float reach_of(const BakedLight *light)
{
    const float ratio = light->level / FAINTEST_LEVEL;
    const float scaled = light->falloff == FALLOFF_LINEAR    ? light->level
                         : light->falloff == FALLOFF_INVERSE ? UNIT_DISTANCE * ratio
                                                             : UNIT_DISTANCE * sqrtf(ratio);
    return light->falloff == FALLOFF_NONE ? LONGEST_REACH : float_min(scaled / light->attenuation, LONGEST_REACH);
}

/* False for any other entity, and for those that only describe a sun or the light of a texture. */
static bool read_light(EntityText *text, BakedLight *light)
{
    *light = (BakedLight){.level = DEFAULT_LEVEL, .attenuation = 1};
    bool is_light = false, is_template = false;
    while (entity_text_next_pair(text)) {
        const char *key = text->key + (text->key[0] == '_');
        if (text_equal_fold(key, "classname"))
            is_light = text_starts(text->value, "light");
        else if (text_equal_fold(key, "origin"))
            light->origin = read_vector(text->value);
        else if (text_equal_fold(key, "light") && read_vector(text->value).x != 0)
            light->level = read_vector(text->value).x;
        else if (text_equal_fold(key, "wait") && read_vector(text->value).x > 0)
            light->attenuation = float_max(read_vector(text->value).x, 1e-3f);
        else if (text_equal_fold(key, "delay"))
            light->falloff = (uint8_t)int_clamp(text_to_int(text->value), FALLOFF_LINEAR, FALLOFF_SOFT_SQUARE);
        else if (text_equal_fold(key, "style"))
            light->style = (uint8_t)int_clamp(text_to_int(text->value), 0, UINT8_MAX);
        else if (text_equal_fold(key, "surface") || text_starts(key, "sun"))
            is_template |= !text_equal_fold(text->value, "0");
    }
    if (!is_light || is_template || light->level < 1 || light->falloff == FALLOFF_MINIMUM)
        return false;
    light->reach = reach_of(light);
    return true;
}

static int compare_order(const void *first, const void *second)
{
    const BakedLight *a = first, *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

static void sort_by_place(BakedLights *lights)
{
    Box bounds = box_empty();
    for (size_t i = 0; i < lights->all.count; i++)
        bounds = box_add_point(bounds, lights->all.items[i].origin);
    for (size_t i = 0; i < lights->all.count; i++)
        lights->all.items[i].order = morton_code(lights->all.items[i].origin, bounds);
    qsort(lights->all.items, lights->all.count, sizeof *lights->all.items, compare_order);
}

static void build_tree(BakedLights *lights)
{
    size_t leaves = 1;
    while (leaves < lights->all.count)
        leaves *= 2;
    if (lights->all.count == 0 || !array_extend(&lights->tree, 2 * leaves))
        return;
    sort_by_place(lights);
    Box *tree = lights->tree.items;
    for (size_t i = 0; i < leaves; i++) {
        const BakedLight *light = i < lights->all.count ? &lights->all.items[i] : NULL;
        tree[leaves + i] = light ? box_grow((Box){light->origin, light->origin}, light->reach) : box_empty();
    }
    for (size_t node = leaves - 1; node > 0; node--)
        tree[node] = box_union(tree[2 * node], tree[2 * node + 1]);
}

/* A fault in the text is the server's to report. */
void baked_lights_read(BakedLights *lights, const char *entities)
{
    baked_lights_free(lights);
    Error ignored;
    EntityText text = entity_text_over(entities ? entities : "");
    if (entity_text_next_block(&text))
        read_world(lights, &text);
    for (BakedLight light; entity_text_next_block(&text);)
        if (read_light(&text, &light))
            (void)array_push(&lights->all, light);
    entity_text_finish(&text, &ignored);
    build_tree(lights);
}

void baked_lights_free(BakedLights *lights)
{
    array_free(&lights->all);
    array_free(&lights->tree);
    *lights = (BakedLights){0};
}

float baked_light_at(const BakedLight *light, float distance)
{
    const float scaled = distance * light->attenuation;
    float level = light->level;
    if (light->falloff == FALLOFF_LINEAR) {
        level -= scaled;
    } else if (light->falloff != FALLOFF_NONE) {
        const float ratio = UNIT_DISTANCE / (scaled + (light->falloff == FALLOFF_SOFT_SQUARE ? UNIT_DISTANCE : 1));
        level *= light->falloff == FALLOFF_INVERSE ? ratio : ratio * ratio;
    }
    /* Every light fades to nothing at its reach, so that no edge shows there. */
    return float_clamp(level, 0, float_max(4 * (light->reach - distance), 0)) * LUXELS_PER_LEVEL;
}

static void keep_if_strong(NearLights *near, float strengths[BAKED_LIGHTS_NEAR], const BakedLight *light,
                           float strength)
{
    if (strength <= 0 || (near->count == BAKED_LIGHTS_NEAR && strength <= strengths[BAKED_LIGHTS_NEAR - 1]))
        return;
    near->count = size_min(near->count + 1, BAKED_LIGHTS_NEAR);
    size_t at = near->count - 1;
    for (; at > 0 && strengths[at - 1] < strength; at--) {
        strengths[at] = strengths[at - 1];
        near->items[at] = near->items[at - 1];
    }
    strengths[at] = strength;
    near->items[at] = light;
}

NearLights baked_lights_near(const BakedLights *lights, Box box, Vec3 side)
{
    NearLights near = {0};
    float strengths[BAKED_LIGHTS_NEAR] = {0};
    const size_t leaves = lights->tree.count / 2;
    const Vec3 centre = box_centre(box);
    size_t stack[TREE_DEPTH] = {1}, depth = leaves > 0;
    for (int visits = 0; depth > 0 && visits < MOST_VISITS; visits++) {
        const size_t node = stack[--depth];
        if (!box_overlaps(lights->tree.items[node], box))
            continue;
        if (node < leaves) {
            stack[depth++] = 2 * node;
            stack[depth++] = 2 * node + 1;
        } else if (node - leaves < lights->all.count) {
            const BakedLight *light = &lights->all.items[node - leaves];
            const Vec3 gap = vec3_sub(light->origin, vec3_max(box.mins, vec3_min(box.maxs, light->origin)));
            if (vec3_dot(vec3_sub(light->origin, centre), side) >= 0)
                keep_if_strong(&near, strengths, light, baked_light_at(light, vec3_length(gap)));
        }
    }
    return near;
}

static void add_source(LightSources *sources, Vec3 way, float strength, uint8_t style)
{
    sources->styles[sources->count] = style;
    sources->towards[sources->count++] = vec3_scale(vec3_normalize(way), float_min(strength, 255));
}

static float floor_brightness(const Bsp *bsp, Vec3 point, float otherwise)
{
    const LightSample sample = light_sample(bsp, point);
    const Vec3 colour = light_apply_styles(&sample, NULL, 0);
    return sample.hit && hull_point_contents(bsp, point) != CONTENTS_SOLID ? colour.x + colour.y + colour.z : otherwise;
}

static Vec3 floor_gradient(const Bsp *bsp, Vec3 point)
{
    const float here = floor_brightness(bsp, point, 0);
    Vec3 way = vec3(0, 0, 1);
    for (int axis = 0; axis < 2; axis++) {
        Vec3 low = point, high = point;
        low.v[axis] -= GRADIENT_STEP;
        high.v[axis] += GRADIENT_STEP;
        const float growth = floor_brightness(bsp, high, here) - floor_brightness(bsp, low, here);
        way.v[axis] = float_clamp(2 * growth / (here + 48), -1, 1);
    }
    return way;
}

LightSources baked_lights_find_sources(const BakedLights *lights, const Bsp *bsp, Vec3 point)
{
    /* A light often lies on its wall, or just inside it. */
    const float margin = 8;
    LightSources sources = {0};
    if (lights->sun > 0) {
        const Trace trace = hull_trace_line(bsp, point, vec3_add_scaled(point, lights->to_sun, SUN_DISTANCE));
        if (hull_point_contents(bsp, trace.end) == CONTENTS_SKY)
            add_source(&sources, lights->to_sun, 2 * lights->sun, 0);
    }
    const NearLights near = baked_lights_near(lights, (Box){point, point}, vec3(0, 0, 0));
    for (size_t i = 0; i < near.count && sources.count < LIGHT_SOURCES; i++) {
        const BakedLight *light = near.items[i];
        const Vec3 way = vec3_sub(light->origin, point);
        const float distance = vec3_length(way);
        const Trace trace = hull_trace_line(bsp, point, light->origin);
        if (!trace.all_solid && (1 - trace.fraction) * distance < margin)
            add_source(&sources, way, baked_light_at(light, distance), light->style);
    }
    if (sources.count == 0)
        add_source(&sources, floor_gradient(bsp, point), 24, 0);
    return sources;
}

/* Weights are squared, so that the strongest light leads. Some light always comes from above, having bounced. */
Vec3 light_sources_direction(const LightSources *sources, const float *styles)
{
    const float bounced = 16 * 16;
    Vec3 sum = vec3(0, 0, bounced / 2);
    float total = bounced;
    for (size_t i = 0; i < sources->count; i++) {
        const Vec3 towards = vec3_scale(sources->towards[i], styles[sources->styles[i]]);
        const float strength = vec3_length(towards);
        sum = vec3_add_scaled(sum, towards, strength);
        total += strength * strength;
    }
    return vec3_scale(sum, 1 / total);
}
