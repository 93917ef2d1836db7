#include "engine/entity_world/collide.h"

#include "engine/entity_world/entity_pose.h"
#include "engine/entity_world/volumes.h"
#include "engine/world/sweep_cull.h"

/* How far outside its box a posed limb can still be hit. */
enum { LIMB_REACH = 256 };
enum { FEWEST_TO_CULL = 8 };
/* For qc_spend. */
enum { STEPS_A_SWEEP = 100, STEPS_A_CANDIDATE = 8, STEPS_AN_OBSTACLE = 48, STEPS_A_HIT = 256 };

typedef struct {
    Sweep sweep, against_monsters;
    CollideMode mode;
    QcEntity mover;
    QcEntity movers_owner;
    float movers_solid;
    bool mover_is_point;
} Query;

/* A corpse stops shots, but not players, monsters or other corpses. */
static bool passes_as_corpse(float solid, float movers_solid)
{
    return solid == SOLID_CORPSE ? movers_solid == SOLID_SLIDEBOX || movers_solid == SOLID_CORPSE
                                 : solid == SOLID_SLIDEBOX && movers_solid == SOLID_CORPSE;
}

static bool is_obstacle(const EntityWorld *world, const Query *query, QcEntity entity)
{
    const float solid = ENTITY_FLOAT(world, entity, solid);
    if (solid == SOLID_NOT || solid == SOLID_TRIGGER || volumes_include(world, entity))
        return false;
    if (query->mode == COLLIDE_BRUSHES && solid != SOLID_BSP)
        return false;
    if (passes_as_corpse(solid, query->movers_solid))
        return false;
    if (!query->mover_is_point && ENTITY_VECTOR(world, entity, size).x == 0)
        return false;
    return entity != query->mover && ENTITY_FIELD(world, entity, owner)->entity != query->mover &&
           query->movers_owner != entity;
}

static Trace trace_obstacle(EntityWorld *world, const Query *query, QcEntity entity)
{
    const bool is_wider = query->mode == COLLIDE_AS_MISSILE && bits_any(ENTITY_FLOAT(world, entity, flags), FL_MONSTER);
    const Sweep *sweep = is_wider ? &query->against_monsters : &query->sweep;
    if (query->mode == COLLIDE_POSED && entity_pose_skeleton(world, ENTITY_FLOAT(world, entity, modelindex))) {
        const EntityPose pose = entity_pose_of(world, entity);
        return entity_pose_trace(world, &pose, sweep->start, sweep->end);
    }
    const Vec3 origin = ENTITY_VECTOR(world, entity, origin);
    const EntityModel *model = ENTITY_FLOAT(world, entity, solid) == SOLID_BSP ? entity_brush(world, entity) : NULL;
    if (model)
        return hull_trace_turned(model->model->bsp, model->part, origin, entity_brush_angles(world, entity), sweep);
    return hull_trace_box(ENTITY_BOX(world, entity, mins), origin, sweep);
}

static void find_nearby(EntityWorld *world, const Query *query)
{
    const Sweep *sweep = &query->against_monsters;
    const Box path = {vec3_add(vec3_min(sweep->start, sweep->end), sweep->box.mins),
                      vec3_add(vec3_max(sweep->start, sweep->end), sweep->box.maxs)};
    const Box reach = box_grow(path, query->mode == COLLIDE_POSED ? LIMB_REACH : 1);
    world->nearby.count = 0;
    if (!area_query(&world->area, AREA_BRUSHES, reach, &world->nearby) ||
        (query->mode != COLLIDE_BRUSHES && !area_query(&world->area, AREA_BODIES, reach, &world->nearby)))
        qc_fault(world->qc, "out of memory");
}

/* Removes from EntityWorld.nearby the boxes that are clear of the sweep's path. */
static void cull_nearby(EntityWorld *world, const Query *query)
{
    SweepCull cull = sweep_cull_for(&query->sweep);
    if (query->mode == COLLIDE_AS_MISSILE)
        cull.half_width += sweep_cull_reach(&cull, query->against_monsters.box);
    AreaHits *nearby = &world->nearby;
    const EntityLayout layout = world->desc.layout;
    size_t kept = 0;
    for (size_t i = 0; i < nearby->count; i++) {
        const QcWord *fields = qc_entity(world->qc, (QcEntity)nearby->items[i].entity);
        nearby->items[kept] = nearby->items[i];
        kept += fields[layout.solid].number == SOLID_BSP ||
                !sweep_cull_misses(&cull, *(const Box *)&fields[layout.mins], qc_read_vector(&fields[layout.origin]));
    }
    nearby->count = kept;
}

/* The entities that a sweep hits. */
typedef struct {
    Trace nearest; /* if several tie, the first in Quake's order */
    AreaHit owner; /* the entity that it hit */
    bool begins_inside;
} Hits;

static void record_hit(Hits *hits, bool prevails, const Trace *trace, AreaHit owner)
{
    if (prevails || trace->fraction < hits->nearest.fraction ||
        (trace->fraction == hits->nearest.fraction && owner.rank < hits->owner.rank)) {
        hits->nearest = *trace;
        hits->owner = owner;
    }
    hits->begins_inside |= trace->start_solid;
}

/* Leaves in EntityWorld.nearby the entities that the sweep hits. With `stop_if_all_solid`, an entity that holds the
 * whole sweep ends the search, and counts as the nearest. */
static Hits find_hits(EntityWorld *world, const Query *query, bool stop_if_all_solid)
{
    find_nearby(world, query);
    AreaHits *nearby = &world->nearby;
    const size_t candidates = nearby->count;
    if (candidates >= FEWEST_TO_CULL && query->mode != COLLIDE_POSED)
        cull_nearby(world, query);
    Hits hits = {0};
    size_t tried = 0, met = 0;
    for (size_t i = 0; i < nearby->count && !(stop_if_all_solid && hits.nearest.all_solid); i++) {
        const QcEntity entity = (QcEntity)nearby->items[i].entity;
        if (!is_obstacle(world, query, entity))
            continue;
        const Trace trace = trace_obstacle(world, query, entity);
        tried++;
        if (trace.entity != TRACE_NO_ENTITY) {
            record_hit(&hits, met == 0 || trace.all_solid, &trace, nearby->items[i]);
            nearby->items[met++] = nearby->items[i];
        }
    }
    nearby->count = met;
    qc_spend(world->qc, STEPS_A_SWEEP + STEPS_A_CANDIDATE * candidates + STEPS_AN_OBSTACLE * tried + STEPS_A_HIT * met);
    return hits;
}

static Trace sweep_all(EntityWorld *world, const Sweep *sweep, CollideMode mode, QcEntity mover, bool stop_if_all_solid)
{
    Query query = {*sweep,
                   *sweep,
                   mode,
                   mover,
                   ENTITY_FIELD(world, mover, owner)->entity,
                   ENTITY_FLOAT(world, mover, solid),
                   ENTITY_VECTOR(world, mover, size).x == 0};
    if (mode == COLLIDE_AS_MISSILE)
        query.against_monsters.box = (Box){vec3(-15, -15, -15), vec3(15, 15, 15)};
    const Hits hits = find_hits(world, &query, stop_if_all_solid);
    if (stop_if_all_solid && hits.nearest.all_solid)
        return hits.nearest;

    Trace result = hull_trace_model(world->bsp, 0, vec3(0, 0, 0), sweep);
    const AreaHits *met = &world->nearby;
    if (met->count > 1 && hits.begins_inside) {
        /* Only then can any but the nearest change the result. */
        area_sort(met->items, met->count);
        for (size_t i = 0; i < met->count; i++)
            collide_merge(&result, trace_obstacle(world, &query, (QcEntity)met->items[i].entity), met->items[i].entity);
    } else if (met->count > 0) {
        collide_merge(&result, hits.nearest, hits.owner.entity);
    }
    return result;
}

Trace collide_sweep(EntityWorld *world, const Sweep *sweep, CollideMode mode, QcEntity mover)
{
    return sweep_all(world, sweep, mode, mover, false);
}

Trace collide_ray(EntityWorld *world, Vec3 start, Vec3 end, CollideMode mode, QcEntity mover)
{
    return collide_sweep(world, &(Sweep){.start = start, .end = end}, mode, mover);
}

Trace collide_entity(EntityWorld *world, QcEntity entity, Vec3 start, Vec3 end)
{
    return collide_sweep(world, &(Sweep){start, end, ENTITY_BOX(world, entity, mins)}, COLLIDE_ALL, entity);
}

Trace collide_entity_quickly(EntityWorld *world, QcEntity entity, Vec3 start, Vec3 end)
{
    return sweep_all(world, &(Sweep){start, end, ENTITY_BOX(world, entity, mins)}, COLLIDE_ALL, entity, true);
}

bool collide_is_stuck(EntityWorld *world, QcEntity entity)
{
    const Vec3 origin = ENTITY_VECTOR(world, entity, origin);
    return collide_entity_quickly(world, entity, origin, origin).start_solid;
}
