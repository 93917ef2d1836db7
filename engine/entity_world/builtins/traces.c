/* The builtins that trace, and that ask what lies at a point or can be seen from it. */
#include "engine/entity_world/builtins/builtins.h"

#include "engine/entity_world/collide.h"
#include "engine/entity_world/volumes.h"
#include "engine/world/visibility.h"

enum { STEPS_A_LOOK = 256, STEPS_A_POINT = 64 }; /* for qc_spend */

/* Real mods trace from and to NaN. */
static Vec3 point_argument(const Qc *qc, uint32_t index)
{
    const Vec3 point = qc_arg_vector(qc, index);
    return vec3_is_finite(point) ? point : vec3(0, 0, 0);
}

static CollideMode mode_argument(const Qc *qc, uint32_t index)
{
    const int mode = qc_arg_int(qc, index);
    return mode == COLLIDE_BRUSHES || mode == COLLIDE_AS_MISSILE || mode == COLLIDE_POSED ? (CollideMode)mode
                                                                                          : COLLIDE_ALL;
}

void entity_world_report_trace(const EntityWorld *world, Trace trace)
{
    WorldGlobals *globals = world->desc.globals;
    globals->trace_allsolid = trace.all_solid;
    globals->trace_startsolid = trace.start_solid;
    globals->trace_fraction = trace.fraction;
    globals->trace_endpos = trace.end;
    globals->trace_plane_normal = trace.normal;
    globals->trace_plane_dist = trace.plane_distance;
    globals->trace_ent = trace.entity == TRACE_NO_ENTITY ? 0 : (QcEntity)trace.entity;
    globals->trace_inopen = trace.in_open;
    globals->trace_inwater = trace.in_water;
}

/* The mode and the mover are the arguments from `first` on. */
static void trace(Qc *qc, EntityWorld *world, const Sweep *sweep, uint32_t first)
{
    const QcEntity mover = qc_arg_entity(qc, first + 1);
    const bool is_ray = vec3_equal(sweep->box.mins, vec3(0, 0, 0)) && vec3_equal(sweep->box.maxs, vec3(0, 0, 0));
    const CollideMode asked = mode_argument(qc, first), mode = asked == COLLIDE_POSED && !is_ray ? COLLIDE_ALL : asked;
    entity_world_report_trace(world, world->desc.trace
                                         ? world->desc.trace(world->desc.user, sweep, qc_arg_int(qc, first), mover)
                                         : collide_sweep(world, sweep, mode, mover));
}

void entity_world_trace_toss(EntityWorld *world, QcEntity entity, QcEntity ignored, Toss toss)
{
    enum { STEPS = 200 };
    static const float step = 0.05f;
    Trace trace = {.end = ENTITY_VECTOR(world, entity, origin), .entity = TRACE_NO_ENTITY};
    for (int i = 0; i < STEPS && !world->qc->faulted; i++) {
        toss.velocity.z -= toss.gravity * step;
        const Sweep sweep = {trace.end, vec3_add_scaled(trace.end, toss.velocity, step),
                             ENTITY_BOX(world, entity, mins)};
        if (!vec3_is_finite(sweep.end))
            break;
        trace = collide_as_owner(world, &sweep, COLLIDE_ALL, entity);
        if (trace.fraction < 1 && (trace.entity == 0 || trace.entity != (int32_t)ignored))
            break;
        if (vec3_length(toss.velocity) > toss.most_speed)
            toss.velocity = vec3_scale(vec3_normalize(toss.velocity), toss.most_speed);
    }
    trace.fraction = 0;
    entity_world_report_trace(world, trace);
}

static void traceline(Qc *qc, void *world)
{
    trace(qc, world, &(Sweep){point_argument(qc, 0), point_argument(qc, 1)}, 2);
}

/* Against brushes, the box counts as the nearest of the map's three hulls. */
static void tracebox(Qc *qc, void *world)
{
    trace(qc, world,
          &(Sweep){point_argument(qc, 0), point_argument(qc, 3), {point_argument(qc, 1), point_argument(qc, 2)}}, 4);
}

static void pointcontents(Qc *qc, void *world)
{
    qc_spend(qc, STEPS_A_POINT);
    qc_return_float(qc, (float)volumes_contents(world, qc_arg_vector(qc, 0)));
}

static void checkpvs(Qc *qc, void *owner)
{
    EntityWorld *world = owner;
    visibility_row(world->bsp, visibility_leaf_at(world->bsp, point_argument(qc, 0)), world->pvs_row);
    qc_spend(qc, STEPS_A_LOOK + visibility_row_size(world->bsp));
    qc_return_float(qc, entity_is_in_pvs(world, qc_arg_entity(qc, 1), world->pvs_row));
}

static const QcBuiltinSpec builtins[] = {
    {16, "traceline", traceline},
    {41, "pointcontents", pointcontents},
    {90, "tracebox", tracebox},
    {240, "checkpvs", checkpvs},
};

const QcBuiltinTable entity_world_traces = {
    "The world", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_TRACEBOX", "DP_QC_TRACE_MOVETYPES", "FTE_QC_CHECKPVS")};

const QcBuiltinTable *const entity_world_tables[] = {&entity_world_traces, &entity_world_movement,
                                                     &entity_world_surfaces, &entity_world_models, NULL};
