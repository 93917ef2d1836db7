#include "renderer_gl/lighting/dynamic_lights.h"

#include "renderer_gl/lighting/light_slabs.h"

#include <string.h>

/* Each direction has this many masks, which the groups of lights share out. */
enum { DIRECTIONS = 9, MASKS = 54 };
enum { WORD_BITS = 32, GROUP_WORDS = 4, GROUP_LIGHTS = GROUP_WORDS * WORD_BITS };

typedef struct {
    float sphere[4], colour[4];
} LightRecord;

typedef struct {
    float groups, slabs, unused[2];
    float planes[DIRECTIONS][4];                    /* from a point to its slab */
    uint32_t masks[DIRECTIONS][MASKS][GROUP_WORDS]; /* group by group */
    LightRecord records[MOST_LIGHTS];
} ManyLights;

_Static_assert(sizeof(ManyLights) <= 16384, "a block may be no larger");
_Static_assert(offsetof(SceneLight, owner) == sizeof(LightRecord), "a record is the start of a SceneLight");

static Box reach_of(const SceneLight *light)
{
    return box_grow((Box){light->origin, light->origin}, light->radius);
}

/* The shader fades a light out 8 units past its minimum. */
static float reach_on_faces(const SceneLight *light)
{
    return light->radius - float_max(light->min_light - 8, 0);
}

/* The shader stops adding lights once a pixel is saturated, so the strongest come first. */
static void put_strongest_first(SortItems *seen, Frame *frame)
{
    for (size_t i = 0; i < seen->count; i++)
        seen->items[i].order = ~float_bits(frame->scene_lights.items[seen->items[i].index].radius);
    sort_items(seen->items, seen->count, &frame->sorting_room);
}

void dynamic_lights_collect(DynamicLights *lights, Frame *frame)
{
    const Scene *scene = frame->scene;
    SortItems *seen = &lights->order;
    lights->visible.count = seen->count = 0;
    lights->bounds = box_empty();
    if (!frame->settings->dynamic_lights || frame->settings->unlit || scene->model_settings->flash_blend ||
        render_settings_light_pixels(frame->settings))
        return;
    for (uint32_t i = 0; i < frame->scene_lights.count; i++) {
        const SceneLight *light = &frame->scene_lights.items[i];
        if (!(light->radius > float_max(light->min_light, 0)) ||
            !frustum_sees_sphere(&frame->frustum, light->origin, light->radius))
            continue;
        const float distance = float_min(vec3_length(vec3_sub(light->origin, frame->eye)), 1e9f);
        (void)array_push(seen, (SortItem){(uint64_t)distance, .index = i});
    }
    if (seen->count > MOST_LIGHTS)
        sort_items(seen->items, seen->count, &frame->sorting_room);
    seen->count = size_min(seen->count, MOST_LIGHTS);
    put_strongest_first(seen, frame);
    for (size_t i = 0; i < seen->count; i++) {
        const SceneLight *light = &frame->scene_lights.items[seen->items[i].index];
        if (array_push(&lights->visible, *light))
            lights->bounds = box_union(lights->bounds, reach_of(light));
    }
}

bool dynamic_lights_touch(const DynamicLights *lights, Box box)
{
    if (!box_overlaps(box, lights->bounds))
        return false;
    for (size_t i = 0; i < lights->visible.count; i++) {
        const SceneLight *light = &lights->visible.items[i];
        const Vec3 gap = box_gap(box, light->origin);
        if (vec3_dot(gap, gap) < light->radius * light->radius)
            return true;
    }
    return false;
}

static void mark_direction(const DynamicLights *lights, Vec3 direction, ManyLights *block, size_t index)
{
    float least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < lights->visible.count; i++) {
        const SceneLight *light = &lights->visible.items[i];
        least = float_min(vec3_dot(light->origin, direction) - light->radius, least);
        most = float_max(vec3_dot(light->origin, direction) + light->radius, most);
    }
    const LightSlabs slabs = light_slabs_fit(least, most, (int)block->slabs);
    memcpy(block->planes[index], vec3_scale(direction, slabs.scale).v, sizeof direction.v);
    block->planes[index][3] = slabs.offset;
    for (size_t i = 0; i < lights->visible.count; i++) {
        const SceneLight *light = &lights->visible.items[i];
        const SlabRange range = light_slabs_reached(slabs, vec3_dot(light->origin, direction), reach_on_faces(light));
        uint32_t(*masks)[GROUP_WORDS] = &block->masks[index][i / GROUP_LIGHTS * (size_t)slabs.count];
        for (int slab = range.first; slab <= range.last; slab++)
            masks[slab][i / WORD_BITS % GROUP_WORDS] |= 1U << i % WORD_BITS;
    }
}

static void mark_slabs(const DynamicLights *lights, ManyLights *block)
{
    /* In the order that light_block.glsl knows. */
    static const Vec3 directions[DIRECTIONS] = {{{1, 0, 0}}, {{0, 1, 0}},  {{0, 0, 1}}, {{1, 1, 0}}, {{1, -1, 0}},
                                                {{0, 1, 1}}, {{0, 1, -1}}, {{1, 0, 1}}, {{1, 0, -1}}};
    const size_t groups = (lights->visible.count + GROUP_LIGHTS - 1) / GROUP_LIGHTS, slabs = MASKS / groups;
    block->groups = (float)groups;
    block->slabs = (float)slabs;
    for (size_t i = 0; i < DIRECTIONS; i++)
        mark_direction(lights, directions[i], block, i);
}

static size_t block_size(const DynamicLights *lights)
{
    return dynamic_lights_are_many(lights) ? sizeof(ManyLights) : FEW_LIGHTS * sizeof(LightRecord);
}

bool dynamic_lights_prepare(DynamicLights *lights, const Gpu *gpu, Frame *frame)
{
    if (lights->visible.count == 0)
        return true;
    void *block =
        stream_add(&frame->stream, block_size(lights), (size_t)gpu->limits.uniform_alignment, &lights->block_offset);
    if (!block)
        return false;
    LightRecord *records = memset(block, 0, block_size(lights));
    if (dynamic_lights_are_many(lights)) {
        mark_slabs(lights, block);
        records = ((ManyLights *)block)->records;
    }
    for (size_t i = 0; i < lights->visible.count; i++)
        memcpy(&records[i], &lights->visible.items[i], sizeof *records);
    return true;
}

void dynamic_lights_bind(const DynamicLights *lights, const Frame *frame, GLuint block)
{
    if (lights->visible.count > 0)
        glBindBufferRange(GL_UNIFORM_BUFFER, block, frame->stream.buffer, (GLintptr)lights->block_offset,
                          (GLsizeiptr)block_size(lights));
}

void dynamic_lights_free(DynamicLights *lights)
{
    array_free(&lights->visible);
    array_free(&lights->order);
}
