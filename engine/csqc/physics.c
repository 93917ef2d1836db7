/* Runs the program's entities, as far as its global `physics_mode` asks: 0 not at all, 1 thinking, and 2 moving too. */
#include "engine/console/cvar.h"
#include "engine/csqc/program.h"
#include "engine/entity_world/collide.h"
#include "engine/move/move.h"

enum { PHYSICS_MOVES = 2, BOUNCE_REST_SPEED = 60, STEPS_A_TRIGGER = 64 };

/* A longer frame would carry things through thin walls' corners, and off in one bounce. */
static const float longest_step = 0.1f;

static void touch(CsqcProgram *program, QcEntity self, QcEntity other)
{
    const QcFunction function = CSQC_FIELD(program, self, touch)->function;
    if (function && !program->world.is_free[self] && CSQC_FLOAT(program, self, solid) != SOLID_NOT)
        csqc_call_on(program, self, other, function);
}

void csqc_link_and_touch(void *user, QcEntity entity)
{
    CsqcProgram *program = user;
    entity_link(&program->world, entity);
    if (!entity || CSQC_FLOAT(program, entity, solid) == SOLID_NOT)
        return;
    AreaHits met = {0}; /* its own, since a touch may trace */
    if (!area_query(&program->world.area, AREA_TRIGGERS, ENTITY_BOX(&program->world, entity, absmin), &met))
        qc_fault(program->qc, "out of memory");
    qc_spend(program->qc, STEPS_A_TRIGGER * met.count);
    for (size_t i = 0; i < met.count; i++)
        if ((QcEntity)met.items[i].entity != entity)
            touch(program, (QcEntity)met.items[i].entity, entity);
    array_free(&met);
}

static void think(CsqcProgram *program, QcEntity entity)
{
    const float due = CSQC_FLOAT(program, entity, nextthink);
    if (!(due > 0 && due <= program->names.globals.time->number))
        return;
    CSQC_FLOAT(program, entity, nextthink) = 0;
    const QcFunction function = CSQC_FIELD(program, entity, think)->function;
    if (function)
        csqc_call_on(program, entity, 0, function);
}

static void bounce(CsqcProgram *program, QcEntity entity, const Trace *trace)
{
    const bool bounces = CSQC_FLOAT(program, entity, movetype) == MOVETYPE_BOUNCE;
    Vec3 *velocity = &CSQC_VECTOR(program, entity, velocity);
    *velocity = move_deflect(*velocity, trace->normal, bounces ? 1.5f : 1);
    if (move_is_floor(trace->normal) && (!bounces || velocity->z < BOUNCE_REST_SPEED)) {
        entity_land_on(&program->world, entity, trace->entity);
        *velocity = CSQC_VECTOR(program, entity, avelocity) = vec3(0, 0, 0);
    }
}

static void move(CsqcProgram *program, QcEntity entity, const MoveRules *rules, float seconds)
{
    const int type = float_to_int(CSQC_FLOAT(program, entity, movetype));
    if (type == MOVETYPE_NONE || bits_any(CSQC_FLOAT(program, entity, flags), FL_ONGROUND))
        return;
    const bool is_blocked = type != MOVETYPE_NOCLIP && type != MOVETYPE_PUSH;
    const float gravity = CSQC_FLOAT(program, entity, gravity);
    Vec3 *origin = &CSQC_VECTOR(program, entity, origin), *velocity = &CSQC_VECTOR(program, entity, velocity);
    Vec3 *angles = &CSQC_VECTOR(program, entity, angles);
    if (is_blocked && type != MOVETYPE_FLY && type != MOVETYPE_FLYMISSILE)
        *velocity = move_fall(*velocity, rules, gravity != 0 ? gravity : 1, seconds);
    *angles = vec3_add_scaled(*angles, CSQC_VECTOR(program, entity, avelocity), seconds);

    const Sweep sweep = {qc_finite_vector(*origin), qc_finite_vector(vec3_add_scaled(*origin, *velocity, seconds)),
                         ENTITY_BOX(&program->world, entity, mins)};
    const CollideMode mode = CSQC_FLOAT(program, entity, solid) > SOLID_TRIGGER ? COLLIDE_ALL : COLLIDE_BRUSHES;
    const Trace trace = is_blocked ? csqc_trace(program, &sweep, (int)mode, entity) : (Trace){1, sweep.end};
    *origin = trace.end;
    csqc_link_and_touch(program, entity);
    if (trace.fraction == 1 || trace.entity == TRACE_NO_ENTITY)
        return;
    touch(program, entity, (QcEntity)trace.entity);
    touch(program, (QcEntity)trace.entity, entity);
    if (!program->world.is_free[entity])
        bounce(program, entity, &trace);
}

void csqc_run_entities(CsqcProgram *program, float seconds)
{
    const Qc *qc = program->qc;
    const float mode = program->names.globals.physics_mode->number;
    if (mode == 0 || qc->entity_count == 1)
        return;
    const MoveRules rules = {.gravity = cvar_number(cvar_find(program->game->services->console, "sv_gravity"))};
    /* An entity that is added at the end waits for the next frame. */
    const QcEntity count = qc->entity_count;
    qc_spend(program->qc, count);
    for (QcEntity entity = 1; entity < count && !qc->faulted; entity++) {
        if (program->world.is_free[entity])
            continue;
        const QcFunction custom = mode >= PHYSICS_MOVES ? CSQC_FIELD(program, entity, customphysics)->function : 0;
        if (custom) {
            csqc_call_on(program, entity, 0, custom);
            continue;
        }
        think(program, entity);
        if (mode >= PHYSICS_MOVES && seconds > 0 && !program->world.is_free[entity])
            move(program, entity, &rules, float_min(seconds, longest_step));
    }
}
