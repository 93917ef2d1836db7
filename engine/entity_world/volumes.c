#include "engine/entity_world/volumes.h"

#include "engine/world/hull.h"

enum { STEPS_A_CANDIDATE = 8, STEPS_A_VOLUME = 64 }; /* for qc_spend */

/* Leaves in EntityWorld.nearby the volumes whose boxes overlap `box`. */
static const AreaHits *find_volumes(EntityWorld *world, Box box)
{
    AreaHits *nearby = &world->nearby;
    nearby->count = 0;
    if (!area_query(&world->area, AREA_BRUSHES, box, nearby) || !area_query(&world->area, AREA_TRIGGERS, box, nearby))
        qc_fault(world->qc, "out of memory");
    const size_t candidates = nearby->count;
    nearby->count = 0;
    for (size_t i = 0; i < candidates; i++)
        if (volumes_include(world, (QcEntity)nearby->items[i].entity))
            nearby->items[nearby->count++] = nearby->items[i];
    qc_spend(world->qc, STEPS_A_CANDIDATE * candidates + STEPS_A_VOLUME * nearby->count);
    area_sort(nearby->items, nearby->count);
    return nearby;
}

static bool holds(const EntityWorld *world, QcEntity volume, Vec3 origin, Box box)
{
    const Vec3 place = ENTITY_VECTOR(world, volume, origin);
    const EntityModel *model = entity_brush(world, volume);
    if (!model)
        return box_overlaps(box_move(ENTITY_BOX(world, volume, mins), place), box_move(box, origin));
    return hull_model_holds(model->model->bsp, model->part, place, entity_brush_angles(world, volume), origin, box);
}

static int liquid_at(EntityWorld *world, Vec3 point)
{
    const AreaHits *volumes = find_volumes(world, (Box){point, point});
    for (size_t i = 0; i < volumes->count; i++) {
        const QcEntity volume = (QcEntity)volumes->items[i].entity;
        const float skin = ENTITY_FLOAT(world, volume, skin);
        if (skin <= CONTENTS_WATER && skin >= CONTENTS_LAVA && holds(world, volume, point, (Box){0}))
            return (int)skin;
    }
    return CONTENTS_EMPTY;
}

static int add_volumes(EntityWorld *world, Vec3 point, int in_map)
{
    return world->has_volumes && in_map == CONTENTS_EMPTY ? liquid_at(world, point) : in_map;
}

int volumes_contents(EntityWorld *world, Vec3 point)
{
    return add_volumes(world, point, point_cache_contents(world->points, world->bsp, point));
}

int volumes_contents_at_entity(EntityWorld *world, QcEntity entity)
{
    const Vec3 origin = ENTITY_VECTOR(world, entity, origin);
    EntityCache *cache = &world->caches[entity];
    if (!cache->contents || !vec3_equal(cache->contents_origin, origin)) {
        cache->contents = (int8_t)hull_point_contents(world->bsp, origin);
        cache->contents_origin = origin;
    }
    return add_volumes(world, origin, cache->contents);
}

bool volumes_on_ladder(EntityWorld *world, QcEntity entity)
{
    if (!world->has_volumes)
        return false;
    const Vec3 origin = ENTITY_VECTOR(world, entity, origin);
    const Box box = ENTITY_BOX(world, entity, mins);
    const AreaHits *volumes = find_volumes(world, box_move(box, origin));
    for (size_t i = 0; i < volumes->count; i++) {
        const QcEntity volume = (QcEntity)volumes->items[i].entity;
        if (ENTITY_FLOAT(world, volume, skin) == CONTENTS_LADDER && holds(world, volume, origin, box))
            return true;
    }
    return false;
}

bool volumes_near(EntityWorld *world, Box box)
{
    return world->has_volumes && find_volumes(world, box)->count > 0;
}
