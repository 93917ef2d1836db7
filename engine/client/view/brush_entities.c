#include "engine/client/view/brush_entities.h"

#include "engine/formats/bsp/bsp.h"
#include "engine/world/hull.h"

enum { FOOT_DEPTH = 24, WIDEST_BODY = 32 }; /* from the origin of a body that stands */

void brush_entities_free(BrushEntities *brushes)
{
    array_free(&brushes->placed);
}

static void begin_list(BrushEntities *brushes, const Media *media)
{
    brushes->bsp = media->world->bsp;
    brushes->placed.count = 0;
}

/* If memory runs out, the brush is left off the list. */
static void add(BrushEntities *brushes, const Media *media, const EntityState *state, Vec3 origin, uint32_t entity)
{
    const MediaModel *model = media_model(media, state->model);
    if (model && model->submodel && model->model == media->world && vec3_equal(state->angles, vec3(0, 0, 0)))
        (void)array_push(&brushes->placed,
                         (PlacedBrush){model->submodel, entity, origin,
                                       box_move(brushes->bsp->models[model->submodel].bounds, origin)});
}

void brush_entities_list_drawn(BrushEntities *brushes, const Media *media, const Entities *entities,
                               const StaticEntities *statics)
{
    begin_list(brushes, media);
    for (size_t i = 0; i < entities->present.count; i++) {
        const Entity *entity = &entities->all.items[entities->present.items[i]];
        add(brushes, media, &entity->state, entity->origin, entities->present.items[i]);
    }
    for (const StaticEntity *entity = statics->all.items; entity && entity < statics->all.items + statics->all.count;
         entity++)
        add(brushes, media, &entity->state, entity->state.origin, 0);
}

void brush_entities_list_moved(BrushEntities *brushes, const Media *media, const Entities *entities,
                               const uint32_t *numbers, size_t count)
{
    begin_list(brushes, media);
    for (size_t i = 0; i < count; i++) {
        const Entity *entity = &entities->all.items[numbers[i]];
        if (!entity->steps && !vec3_equal(entity->from_origin, entity->state.origin))
            add(brushes, media, &entity->state, entity->state.origin, numbers[i]);
    }
}

static float brightness(const LightSample *sample)
{
    float sum = 0;
    for (size_t i = 0; i < sample->style_count; i++)
        sum += sample->colours[i].x + sample->colours[i].y + sample->colours[i].z;
    return sum;
}

/* A bridge that was compiled inside a wall is black, and must not darken what the floor below it lights. */
void brush_entities_light(const BrushEntities *brushes, Vec3 point, LightSample *sample)
{
    if (sample->hit && point.z - sample->floor_z <= FOOT_DEPTH + 1)
        return;
    LightSample highest = *sample;
    for (const PlacedBrush *brush = brushes->placed.items;
         brush && brush < brushes->placed.items + brushes->placed.count; brush++) {
        const Box drop = {vec3(point.x, point.y, highest.hit ? highest.floor_z : -INFINITY), point};
        if (!box_overlaps(brush->bounds, drop))
            continue;
        const LightSample found = light_sample_brush(brushes->bsp, brush->submodel, brush->origin, point);
        if (found.hit && (!highest.hit || found.floor_z > highest.floor_z))
            highest = found;
    }
    if (!brushes->bsp->light_grid && brightness(&highest) > brightness(sample))
        *sample = highest;
    sample->hit = highest.hit;
    sample->floor_z = highest.floor_z;
}

uint32_t brush_entities_underfoot(const BrushEntities *brushes, Vec3 origin)
{
    static const float half_widths[] = {16, WIDEST_BODY};
    const Vec3 above = vec3_add(origin, vec3(0, 0, 1)), below = vec3_sub(origin, vec3(0, 0, 1));
    const Box feet = {vec3_sub(below, vec3(WIDEST_BODY, WIDEST_BODY, FOOT_DEPTH)),
                      vec3_add(above, vec3(WIDEST_BODY, WIDEST_BODY, -FOOT_DEPTH))};
    for (const PlacedBrush *brush = brushes->placed.items;
         brush && brush < brushes->placed.items + brushes->placed.count; brush++) {
        for (size_t i = 0; i < COUNT_OF(half_widths) && box_overlaps(brush->bounds, feet); i++) {
            const float half = half_widths[i];
            const Sweep sweep = {above, below, {vec3(-half, -half, -FOOT_DEPTH), vec3(half, half, 2 * half)}};
            const Trace trace = hull_trace_model(brushes->bsp, brush->submodel, brush->origin, &sweep);
            if (trace.fraction < 1 && !trace.start_solid)
                return brush->entity;
        }
    }
    return 0;
}
