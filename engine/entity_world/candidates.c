#include "engine/entity_world/candidates.h"

#include "engine/server/entities.h"

#include <string.h>

/* Searching this much floor, in square units, costs about as much as looking at one entity. */
enum { AREA_PER_ENTITY = 1600 };

bool candidates_init(Level *level)
{
    Qc *qc = level->qc;
    qc_watch_field(qc, offsetof(Fields, origin) / sizeof(QcWord), sizeof(Vec3) / sizeof(QcWord));
    qc_watch_field(qc, offsetof(Fields, box) / sizeof(QcWord), sizeof(Box) / sizeof(QcWord));
    qc_watch_field(qc, offsetof(Fields, absolute) / sizeof(QcWord), sizeof(Box) / sizeof(QcWord));
    qc_watch_field(qc, offsetof(Fields, groundentity) / sizeof(QcWord), 1);
    qc_watch_field(qc, offsetof(Fields, solid) / sizeof(QcWord), 1);
    qc_watch_field(qc, offsetof(Fields, movetype) / sizeof(QcWord), 1);
    level->candidates = arena_alloc(&level->arena, qc->max_entities, sizeof *level->candidates);
    return level->candidates != NULL;
}

static bool is_settled(const Level *level, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    const AreaLink *link = &level->area.links[entity];
    if (!link->grid)
        return fields->solid == SOLID_NOT && fields->movetype == MOVETYPE_NONE;
    const Vec3 centre = entity_centre(fields);
    return !fields->groundentity && box_overlaps(link->box, (Box){centre, centre}) &&
           vec3_equal(link->box.mins, fields->absolute.mins) && vec3_equal(link->box.maxs, fields->absolute.maxs);
}

void candidates_notice(Level *level, QcEntity entity)
{
    level->qc->written[entity] = true;
}

static QcEntity next_marked(const Level *level, const bool *marks, QcEntity after)
{
    const QcEntity count = level->qc->entity_count;
    const bool *mark = after + 1 < count ? memchr(marks + after + 1, true, count - after - 1) : NULL;
    return mark ? (QcEntity)(mark - marks) : 0;
}

void candidates_tidy(Level *level)
{
    bool *strays = level->qc->written;
    for (QcEntity entity = 0; (entity = next_marked(level, strays, entity)) != 0;)
        strays[entity] = !level->is_free[entity] && !is_settled(level, entity);
}

void candidates_gather(Level *level, Box box)
{
    const QcEntity count = level->qc->entity_count;
    const Vec3 size = vec3_sub(box.maxs, box.mins);
    if (!(size.x * size.y < (float)count * AREA_PER_ENTITY && vec3_is_finite(size))) {
        memset(level->candidates, true, count);
        return;
    }

    memcpy(level->candidates, level->qc->written, count);
    memset(level->candidates + 1, true, (size_t)level->max_clients);
    level->nearby.count = 0;
    for (int layer = 0; layer < AREA_LAYER_COUNT; layer++)
        if (!area_query(&level->area, (AreaLayer)layer, box, &level->nearby))
            qc_fault(level->qc, "out of memory");
    for (size_t i = 0; i < level->nearby.count; i++)
        level->candidates[level->nearby.items[i].entity] = true;
}

QcEntity candidates_after(const Level *level, QcEntity entity)
{
    do
        entity = next_marked(level, level->candidates, entity);
    while (entity && level->is_free[entity]);
    return entity;
}
