/* The builtins that ask what is where in the world. */
#include "engine/console/cvar.h"
#include "engine/csqc/program.h"
#include "engine/entity_world/builtins/builtins.h"
#include "engine/entity_world/collide.h"
#include "engine/formats/bsp/bsp.h"

enum { MODE_KIND = 3, MODE_OTHER_ONLY = 256 };
enum { STEPS_AN_ENTITY = 4, STEPS_A_BRUSH = 100 }; /* for qc_spend */

static Box reach_of(const Sweep *sweep)
{
    return (Box){vec3_add(vec3_min(sweep->start, sweep->end), sweep->box.mins),
                 vec3_add(vec3_max(sweep->start, sweep->end), sweep->box.maxs)};
}

/* Shortens the trace at the server's brush entities, as they are drawn. Returns the number of the one hit, or 0. */
static uint32_t clip_to_server_brushes(CsqcProgram *program, const Sweep *sweep, Trace *trace)
{
    const Game *game = program->game;
    const Box reach = box_grow(reach_of(sweep), 1);
    uint32_t hit = 0;
    qc_spend(program->qc, STEPS_AN_ENTITY * game->entities.present.count);
    for (size_t i = 0; i < game->entities.present.count; i++) {
        const Entity *entity = &game->entities.all.items[game->entities.present.items[i]];
        const MediaModel *brush = media_model(&game->media, entity->state.model);
        if (!brush || !brush->inline_brush || entity->state.skin > INT8_MAX) /* a negative skin makes it a liquid */
            continue;
        const Bsp *bsp = brush->model->bsp;
        if (vec3_equal(entity->angles, vec3(0, 0, 0)) &&
            !box_overlaps(reach, box_move(bsp->models[brush->submodel].bounds, entity->origin)))
            continue;
        qc_spend(program->qc, STEPS_A_BRUSH);
        const Trace own = hull_trace_turned(bsp, brush->submodel, entity->origin, entity->angles, sweep);
        if (collide_merge(trace, own, 0))
            hit = game->entities.present.items[i];
    }
    return hit;
}

static Trace trace_other(CsqcProgram *program, const Sweep *sweep)
{
    const QcEntity other = qc_entity_or_world(program->world.qc, program->names.globals.other->entity);
    const EntityModel *brush = entity_brush(&program->world, other);
    const Vec3 origin = qc_finite_vector(CSQC_VECTOR(program, other, origin));
    qc_spend(program->qc, STEPS_A_BRUSH);
    Trace trace = brush ? hull_trace_turned(brush->model->bsp, brush->part, origin,
                                            entity_brush_angles(&program->world, other), sweep)
                        : hull_trace_box(ENTITY_BOX(&program->world, other, mins), origin, sweep);
    if (trace.entity != TRACE_NO_ENTITY)
        trace.entity = (int32_t)other;
    return trace;
}

Trace csqc_trace(void *owner, const Sweep *sweep, int mode, QcEntity mover)
{
    CsqcProgram *program = owner;
    QcWord *server_entity = program->names.globals.trace_networkentity;
    server_entity->number = 0;
    if (mode & MODE_OTHER_ONLY)
        return trace_other(program, sweep);
    /* DarkPlaces' number for the world alone. */
    if ((mode & MODE_KIND) == MODE_KIND) {
        qc_spend(program->qc, STEPS_A_BRUSH);
        return hull_trace_model(program->world.bsp, 0, vec3(0, 0, 0), sweep);
    }
    Trace trace = collide_sweep(&program->world, sweep, (CollideMode)(mode & MODE_KIND), mover);
    server_entity->number = (float)clip_to_server_brushes(program, sweep, &trace);
    return trace;
}

static void tracetoss(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    Console *console = program->game->services->console;
    const QcEntity entity = qc_arg_entity(qc, 0);
    const float scale = CSQC_FLOAT(program, entity, gravity);
    const Toss toss = {CSQC_VECTOR(program, entity, velocity),
                       (scale != 0 ? scale : 1) * cvar_number(cvar_find(console, "sv_gravity")),
                       cvar_number(cvar_find(console, "sv_maxvelocity"))};
    entity_world_trace_toss(&program->world, entity, qc_arg_entity(qc, 1), toss);
}

static void findradius(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    const Vec3 centre = qc_arg_vector(qc, 0);
    const float radius = qc_arg_float(qc, 1);
    QcEntity chain = 0;
    qc_spend(qc, STEPS_AN_ENTITY * (size_t)qc->entity_count);
    for (QcEntity entity = 1; entity < qc->entity_count; entity++) {
        if (program->world.is_free[entity] || CSQC_FLOAT(program, entity, solid) == SOLID_NOT)
            continue;
        const Box box = box_move(ENTITY_BOX(&program->world, entity, mins), CSQC_VECTOR(program, entity, origin));
        const Vec3 gap = vec3_sub(centre, box_centre(box));
        if (vec3_dot(gap, gap) <= radius * radius) {
            CSQC_FIELD(program, entity, chain)->entity = chain;
            chain = entity;
        }
    }
    qc_return_entity(qc, chain);
}

/* 1 is a luxel of 256, or for DarkPlaces of 128. */
Vec3 csqc_light_at(const CsqcProgram *program, Vec3 point)
{
    float styles[SCENE_LIGHT_STYLES];
    light_styles_evaluate(&program->game->styles, program->game->state.time, styles);
    const LightSample sample = light_sample(program->world.bsp, qc_finite_vector(point));
    qc_spend(program->qc, SCENE_LIGHT_STYLES + STEPS_A_BRUSH);
    return vec3_scale(light_apply_styles(&sample, styles, SCENE_LIGHT_STYLES),
                      program->for_darkplaces ? 1.0f / 128 : 1.0f / 256);
}

static void getlight(Qc *qc, void *program)
{
    qc_return_vector(qc, csqc_light_at(program, qc_arg_vector(qc, 0)));
}

static const QcBuiltinSpec builtins[] = {
    {22, "findradius", findradius},
    {64, "tracetoss", tracetoss},
    {92, "getlight", getlight},
};

const QcBuiltinTable csqc_trace_builtins = {"The world", QC_SPECS(builtins),
                                            QC_EXTENSIONS("DP_QC_GETLIGHT", "DP_QC_TRACETOSS")};
