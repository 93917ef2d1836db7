#include "engine/entity_world/candidates.h"

#include <string.h>

/* Searching this much floor, in square units, costs about as much as looking at one entity. */
enum { AREA_PER_ENTITY = 1600 };
enum { STEPS_AN_ENTITY = 4, MARKS_A_STEP = 16 }; /* for qc_spend */

void candidates_watch_fields(EntityWorld *world)
{
    Qc *qc = world->qc;
    const EntityLayout *layout = &world->desc.layout;
    qc_watch_field(qc, layout->origin, sizeof(Vec3) / sizeof(QcWord));
    qc_watch_field(qc, layout->mins, sizeof(Box) / sizeof(QcWord));
    qc_watch_field(qc, layout->absmin, sizeof(Box) / sizeof(QcWord));
    qc_watch_field(qc, layout->groundentity, 1);
    qc_watch_field(qc, layout->solid, 1);
    qc_watch_field(qc, layout->movetype, 1);
}

static bool is_clean(const EntityWorld *world, QcEntity entity)
{
    const AreaLink *link = &world->area.links[entity];
    if (!link->grid)
        return ENTITY_FLOAT(world, entity, solid) == SOLID_NOT &&
               ENTITY_FLOAT(world, entity, movetype) == MOVETYPE_NONE;
    const Vec3 centre = vec3_add(ENTITY_VECTOR(world, entity, origin), box_centre(ENTITY_BOX(world, entity, mins)));
    const Box absolute = ENTITY_BOX(world, entity, absmin);
    return !ENTITY_FIELD(world, entity, groundentity)->entity && box_overlaps(link->box, (Box){centre, centre}) &&
           vec3_equal(link->box.mins, absolute.mins) && vec3_equal(link->box.maxs, absolute.maxs);
}

static QcEntity next_marked(const EntityWorld *world, const bool *marks, QcEntity after)
{
    const QcEntity count = world->qc->entity_count;
    const bool *mark = after + 1 < count ? memchr(marks + after + 1, true, count - after - 1) : NULL;
    return mark ? (QcEntity)(mark - marks) : 0;
}

void candidates_clear_dirty(EntityWorld *world)
{
    bool *dirty = world->qc->written;
    for (QcEntity entity = 0; (entity = next_marked(world, dirty, entity)) != 0;)
        dirty[entity] = !world->is_free[entity] && !is_clean(world, entity);
}

void candidates_gather(EntityWorld *world, Box box)
{
    const QcEntity count = world->qc->entity_count;
    const Vec3 size = vec3_sub(box.maxs, box.mins);
    if (!(size.x * size.y < (float)count * AREA_PER_ENTITY && vec3_is_finite(size))) {
        memset(world->candidates, true, count);
        qc_spend(world->qc, STEPS_AN_ENTITY * (size_t)count);
        return;
    }

    memcpy(world->candidates, world->qc->written, count);
    memset(world->candidates + 1, true, world->desc.always_dirty);
    world->nearby.count = 0;
    for (int layer = 0; layer < AREA_LAYER_COUNT; layer++)
        if (!area_query(&world->area, (AreaLayer)layer, box, &world->nearby))
            qc_fault(world->qc, "out of memory");
    qc_spend(world->qc, count / MARKS_A_STEP + STEPS_AN_ENTITY * world->nearby.count);
    for (size_t i = 0; i < world->nearby.count; i++)
        world->candidates[world->nearby.items[i].entity] = true;
}

QcEntity candidates_after(const EntityWorld *world, QcEntity entity)
{
    do
        entity = next_marked(world, world->candidates, entity);
    while (entity && world->is_free[entity]);
    return entity;
}
