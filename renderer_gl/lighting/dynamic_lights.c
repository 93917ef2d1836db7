#include "renderer_gl/lighting/dynamic_lights.h"

#include <string.h>

enum { SLABS = 80, WORD_BITS = 32, GROUP_WORDS = 4, GROUP_LIGHTS = GROUP_WORDS * WORD_BITS };

typedef struct {
    float sphere[4], colour[4];
} LightRecord;

typedef struct {
    Vec3 slab_origin;
    float groups;
    Vec3 slab_scale;
    float unused;
    uint32_t masks[MOST_LIGHTS / GROUP_LIGHTS][3][SLABS][GROUP_WORDS];
    LightRecord records[MOST_LIGHTS];
} ManyLights;

_Static_assert(sizeof(ManyLights) <= 16384, "a block may be no larger");
_Static_assert(offsetof(SceneLight, owner) == sizeof(LightRecord), "a record is the start of a SceneLight");

static Box reach_of(const SceneLight *light)
{
    return box_grow((Box){light->origin, light->origin}, light->radius);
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

/* The first and last slab of each axis stay empty, for all that lies outside. */
static void mark_slabs(const DynamicLights *lights, ManyLights *block)
{
    const size_t groups = (lights->visible.count + GROUP_LIGHTS - 1) / GROUP_LIGHTS;
    block->groups = (float)groups;
    for (int axis = 0; axis < 3; axis++) {
        const float slab = (lights->bounds.maxs.v[axis] - lights->bounds.mins.v[axis]) / (SLABS - 2);
        block->slab_origin.v[axis] = lights->bounds.mins.v[axis] - slab;
        block->slab_scale.v[axis] = 1 / slab;
    }
    for (size_t i = 0; i < lights->visible.count; i++) {
        const Box reach = box_move(reach_of(&lights->visible.items[i]), vec3_scale(block->slab_origin, -1));
        for (int axis = 0; axis < 3; axis++) {
            const int last = (int)float_clamp(reach.maxs.v[axis] * block->slab_scale.v[axis], 1, SLABS - 2);
            int slab = (int)float_clamp(reach.mins.v[axis] * block->slab_scale.v[axis], 1, SLABS - 2);
            for (; slab <= last; slab++)
                block->masks[i / GROUP_LIGHTS][axis][slab][i / WORD_BITS % GROUP_WORDS] |= 1U << i % WORD_BITS;
        }
    }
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
