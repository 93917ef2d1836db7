#include "engine/entity_world/collide.h"

#include "engine/entity_world/entity_pose.h"
#include "engine/entity_world/volumes.h"
#include "engine/server/entities.h"
#include "engine/world/sweep_cull.h"

/* How far outside its box a posed limb can still be hit. */
enum { LIMB_REACH = 256 };
enum { FEWEST_TO_THIN_OUT = 8 };
/* For qc_spend. */
enum { STEPS_A_SWEEP = 100, STEPS_A_CANDIDATE = 8, STEPS_AN_OBSTACLE = 48, STEPS_A_HIT = 256 };

typedef struct {
    Sweep sweep, against_monsters;
    CollideMode mode;
    QcEntity mover;
    const Fields *mover_fields;
} Query;

static bool is_obstacle(const Level *level, const Query *query, QcEntity entity, const Fields *fields)
{
    if (fields->solid == SOLID_NOT || fields->solid == SOLID_TRIGGER || volumes_include(level, fields))
        return false;
    if (query->mode == COLLIDE_BRUSHES && fields->solid != SOLID_BSP)
        return false;
    if (query->mover_fields->size.x != 0 && fields->size.x == 0)
        return false;
    return entity != query->mover && fields->owner != query->mover && query->mover_fields->owner != entity;
}

static Trace trace_obstacle(Level *level, const Query *query, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    const Sweep *sweep = bits_any(fields->flags, FL_MONSTER) ? &query->against_monsters : &query->sweep;
    if (query->mode == COLLIDE_POSED && entity_pose_skeleton(level, fields->modelindex)) {
        const EntityPose pose = entity_pose_of(level, entity);
        return entity_pose_trace(level, &pose, sweep->start, sweep->end);
    }
    const LevelModel *model = fields->solid == SOLID_BSP ? entity_brush(level, fields) : NULL;
    if (model)
        return hull_trace_turned(model->model->bsp, model->part, fields->origin, entity_brush_angles(level, fields),
                                 sweep);
    return hull_trace_box(fields->box, fields->origin, sweep);
}

/* A trace that begins in the entity replaces even a shorter one, which is why the order matters. */
static void merge(Trace *result, Trace trace, int32_t entity)
{
    if (result->all_solid || !(trace.start_solid || trace.fraction < result->fraction))
        return;
    trace.entity = entity;
    trace.start_solid |= result->start_solid;
    *result = trace;
}

static void find_nearby(Level *level, const Query *query)
{
    const Sweep *sweep = &query->against_monsters;
    const Box path = {vec3_add(vec3_min(sweep->start, sweep->end), sweep->box.mins),
                      vec3_add(vec3_max(sweep->start, sweep->end), sweep->box.maxs)};
    const Box reach = box_grow(path, query->mode == COLLIDE_POSED ? LIMB_REACH : 1);
    level->nearby.count = 0;
    if (!area_query(&level->area, AREA_BRUSHES, reach, &level->nearby) ||
        (query->mode != COLLIDE_BRUSHES && !area_query(&level->area, AREA_BODIES, reach, &level->nearby)))
        qc_fault(level->qc, "out of memory");
}

/* Drops from Level.nearby the bodies that stand clear of the sweep's line. */
static void thin_out_nearby(Level *level, const Query *query)
{
    SweepCull cull = sweep_cull_for(&query->sweep);
    if (query->mode == COLLIDE_AS_MISSILE)
        cull.half_width += sweep_cull_reach(&cull, query->against_monsters.box);
    AreaHits *nearby = &level->nearby;
    size_t kept = 0;
    for (size_t i = 0; i < nearby->count; i++) {
        const Fields *fields = entity_fields(level, (QcEntity)nearby->items[i].entity);
        nearby->items[kept] = nearby->items[i];
        kept += fields->solid == SOLID_BSP || !sweep_cull_misses(&cull, fields->box, fields->origin);
    }
    nearby->count = kept;
}

/* What a sweep meets among entities. */
typedef struct {
    Trace nearest; /* of equals, the first in Quake's order */
    AreaHit owner; /* of that trace */
    bool begins_inside;
} Hits;

static void note_hit(Hits *hits, bool prevails, const Trace *trace, AreaHit owner)
{
    if (prevails || trace->fraction < hits->nearest.fraction ||
        (trace->fraction == hits->nearest.fraction && owner.rank < hits->owner.rank)) {
        hits->nearest = *trace;
        hits->owner = owner;
    }
    hits->begins_inside |= trace->start_solid;
}

/* Leaves in Level.nearby the entities that the sweep meets. With `stop_if_buried`, a trace that lies wholly in one ends
 * the search, and counts as the nearest. */
static Hits find_hits(Level *level, const Query *query, bool stop_if_buried)
{
    find_nearby(level, query);
    AreaHits *nearby = &level->nearby;
    const size_t candidates = nearby->count;
    if (candidates >= FEWEST_TO_THIN_OUT && query->mode != COLLIDE_POSED)
        thin_out_nearby(level, query);
    Hits hits = {0};
    size_t tried = 0, met = 0;
    for (size_t i = 0; i < nearby->count && !(stop_if_buried && hits.nearest.all_solid); i++) {
        const QcEntity entity = (QcEntity)nearby->items[i].entity;
        if (!is_obstacle(level, query, entity, entity_fields(level, entity)))
            continue;
        const Trace trace = trace_obstacle(level, query, entity);
        tried++;
        if (trace.entity != TRACE_NO_ENTITY) {
            note_hit(&hits, met == 0 || trace.all_solid, &trace, nearby->items[i]);
            nearby->items[met++] = nearby->items[i];
        }
    }
    nearby->count = met;
    qc_spend(level->qc, STEPS_A_SWEEP + STEPS_A_CANDIDATE * candidates + STEPS_AN_OBSTACLE * tried + STEPS_A_HIT * met);
    return hits;
}

static Trace sweep_all(Level *level, const Sweep *sweep, CollideMode mode, QcEntity mover, bool stop_if_buried)
{
    Query query = {*sweep, *sweep, mode, mover, entity_fields(level, mover)};
    if (mode == COLLIDE_AS_MISSILE)
        query.against_monsters.box = (Box){vec3(-15, -15, -15), vec3(15, 15, 15)};
    const Hits hits = find_hits(level, &query, stop_if_buried);
    if (stop_if_buried && hits.nearest.all_solid)
        return hits.nearest;

    Trace result = hull_trace_model(level->bsp, 0, vec3(0, 0, 0), sweep);
    const AreaHits *met = &level->nearby;
    if (met->count > 1 && hits.begins_inside) {
        /* Only then can any but the nearest change the result. */
        area_sort(met->items, met->count);
        for (size_t i = 0; i < met->count; i++)
            merge(&result, trace_obstacle(level, &query, (QcEntity)met->items[i].entity), met->items[i].entity);
    } else if (met->count > 0) {
        merge(&result, hits.nearest, hits.owner.entity);
    }
    return result;
}

Trace collide_sweep(Level *level, const Sweep *sweep, CollideMode mode, QcEntity mover)
{
    return sweep_all(level, sweep, mode, mover, false);
}

Trace collide_ray(Level *level, Vec3 start, Vec3 end, CollideMode mode, QcEntity mover)
{
    return collide_sweep(level, &(Sweep){.start = start, .end = end}, mode, mover);
}

Trace collide_entity(Level *level, QcEntity entity, Vec3 start, Vec3 end)
{
    return collide_sweep(level, &(Sweep){start, end, entity_fields(level, entity)->box}, COLLIDE_ALL, entity);
}

Trace collide_entity_quickly(Level *level, QcEntity entity, Vec3 start, Vec3 end)
{
    return sweep_all(level, &(Sweep){start, end, entity_fields(level, entity)->box}, COLLIDE_ALL, entity, true);
}

bool collide_is_stuck(Level *level, QcEntity entity)
{
    const Vec3 origin = entity_fields(level, entity)->origin;
    return collide_entity_quickly(level, entity, origin, origin).start_solid;
}

static CollideMode push_mode(const Fields *fields)
{
    if (fields->movetype == MOVETYPE_FLYMISSILE)
        return COLLIDE_AS_MISSILE;
    return fields->solid == SOLID_NOT || fields->solid == SOLID_TRIGGER ? COLLIDE_BRUSHES : COLLIDE_ALL;
}

Trace collide_push(Level *level, QcEntity entity, Vec3 offset)
{
    Fields *fields = entity_fields(level, entity);
    const Sweep sweep = {fields->origin, vec3_add(fields->origin, offset), fields->box};
    const Trace trace = collide_sweep(level, &sweep, push_mode(fields), entity);
    fields->origin = trace.end;
    entity_link_and_touch(level, entity);
    if (trace.entity != TRACE_NO_ENTITY)
        entity_collide(level, entity, (QcEntity)trace.entity);
    return trace;
}
