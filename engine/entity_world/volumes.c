#include "engine/entity_world/volumes.h"

#include "engine/server/entities.h"
#include "engine/world/hull.h"

/* Leaves in Level.nearby the volumes whose boxes overlap `box`. */
static const AreaHits *find_volumes(Level *level, Box box)
{
    AreaHits *nearby = &level->nearby;
    nearby->count = 0;
    if (!area_query(&level->area, AREA_BRUSHES, box, nearby) || !area_query(&level->area, AREA_TRIGGERS, box, nearby))
        qc_fault(level->qc, "out of memory");
    const size_t candidates = nearby->count;
    nearby->count = 0;
    for (size_t i = 0; i < candidates; i++)
        if (volumes_include(level, entity_fields(level, (QcEntity)nearby->items[i].entity)))
            nearby->items[nearby->count++] = nearby->items[i];
    area_sort(nearby->items, nearby->count);
    return nearby;
}

static bool holds(const Level *level, const Fields *volume, Vec3 origin, Box box)
{
    const LevelModel *model = entity_brush(level, volume);
    if (!model)
        return box_overlaps(box_move(volume->box, volume->origin), box_move(box, origin));
    return hull_model_holds(model->model->bsp, model->part, volume->origin, entity_brush_angles(level, volume), origin,
                            box);
}

int volumes_contents_over(Level *level, Vec3 point, int in_world)
{
    if (!level->has_volumes || in_world != CONTENTS_EMPTY)
        return in_world;
    const AreaHits *volumes = find_volumes(level, (Box){point, point});
    for (size_t i = 0; i < volumes->count; i++) {
        const Fields *volume = entity_fields(level, (QcEntity)volumes->items[i].entity);
        if (volume->skin <= CONTENTS_WATER && volume->skin >= CONTENTS_LAVA && holds(level, volume, point, (Box){0}))
            return (int)volume->skin;
    }
    return in_world;
}

int volumes_contents(Level *level, Vec3 point)
{
    return volumes_contents_over(level, point, hull_point_contents(level->bsp, point));
}

bool volumes_on_ladder(Level *level, QcEntity entity)
{
    if (!level->has_volumes)
        return false;
    const Fields *fields = entity_fields(level, entity);
    const AreaHits *volumes = find_volumes(level, box_move(fields->box, fields->origin));
    for (size_t i = 0; i < volumes->count; i++) {
        const Fields *volume = entity_fields(level, (QcEntity)volumes->items[i].entity);
        if (volume->skin == CONTENTS_LADDER && holds(level, volume, fields->origin, fields->box))
            return true;
    }
    return false;
}

bool volumes_near(Level *level, Box box)
{
    return level->has_volumes && find_volumes(level, box)->count > 0;
}
