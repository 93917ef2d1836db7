#include "engine/server/physics/physics.h"

#include "engine/base/angles.h"
#include "engine/entity_world/candidates.h"
#include "engine/entity_world/collide.h"
#include "engine/entity_world/entity_pose.h"
#include "engine/entity_world/volumes.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/physics/mover.h"
#include "engine/server/physics/player.h"
#include "engine/server/server_private.h"

enum { BOUNCE_REST_SPEED = 60 };

/* Clients assume that frames and steps last a tenth of a second, which is 25.5 in the protocol's units. */
static bool is_unusual_interval(float seconds)
{
    const int units = float_to_int(seconds * 255 + 0.5);
    return units >= 0 && units <= 255 && units != 25 && units != 26;
}

bool physics_think(Level *level, QcEntity entity)
{
    Fields *fields = entity_fields(level, entity);
    if (fields->nextthink <= 0 || fields->nextthink > level->sim.time + level->sim.step)
        return true;

    const float now = fields->nextthink < level->sim.time ? (float)level->sim.time : fields->nextthink;
    const float frame = fields->frame;
    fields->nextthink = 0;
    level->globals->time = now;
    level->globals->self = entity;
    level->globals->other = 0;
    qc_call(level->qc, fields->think);
    if (level->world.is_free[entity])
        return false;

    const bool animates = fields->movetype == MOVETYPE_STEP || fields->frame != frame;
    level->sim.entities[entity].has_interval = animates && is_unusual_interval(fields->nextthink - now);
    return true;
}

void physics_limit_velocity(const MoveRules *rules, Fields *fields)
{
    const float limit = rules->max_velocity;
    for (int axis = 0; axis < 3; axis++) {
        const float speed = fields->velocity.v[axis];
        fields->velocity.v[axis] = isfinite(speed) ? float_clamp(speed, -limit, limit) : 0;
        if (!isfinite(fields->origin.v[axis]))
            fields->origin.v[axis] = 0;
    }
}

void physics_fall(const Level *level, QcEntity entity)
{
    Fields *fields = entity_fields(level, entity);
    fields->velocity = move_fall(fields->velocity, &level_settings(level)->rules, entity_gravity_scale(level, entity),
                                 level->sim.step);
}

static CollideMode push_mode(const Fields *fields)
{
    if (fields->movetype == MOVETYPE_FLYMISSILE)
        return COLLIDE_AS_MISSILE;
    return fields->solid == SOLID_NOT || fields->solid == SOLID_TRIGGER ? COLLIDE_BRUSHES : COLLIDE_ALL;
}

Trace physics_push(Level *level, QcEntity entity, Vec3 offset)
{
    Fields *fields = entity_fields(level, entity);
    const Sweep sweep = {fields->origin, vec3_add(fields->origin, offset), fields->box};
    const Trace trace = collide_sweep(&level->world, &sweep, push_mode(fields), entity);
    fields->origin = trace.end;
    entity_link_and_touch(level, entity);
    if (trace.entity != TRACE_NO_ENTITY)
        entity_run_impact(level, entity, (QcEntity)trace.entity);
    return trace;
}

void physics_slide(Level *level, QcEntity entity)
{
    Mover mover;
    mover_begin(&mover, level, entity);
    move_slide(&mover.body, &mover.world, (float)level->sim.step);
    mover_end(&mover);
}

static void update_water_state(Level *level, QcEntity entity)
{
    Fields *fields = entity_fields(level, entity);
    const int contents = volumes_contents_at_entity(&level->world, entity);
    const bool wet = contents <= CONTENTS_WATER, first_look = fields->watertype == 0;
    if (!first_look && wet == (fields->watertype == CONTENTS_EMPTY))
        messages_sound(level, entity, 0, "misc/h2ohit1.wav", 1, 1);

    /* Out of water, Quake sets `waterlevel` to the contents value and not to 0, and game code expects that. */
    fields->watertype = (float)(wet || first_look ? contents : CONTENTS_EMPTY);
    fields->waterlevel = (float)(wet || first_look ? 1 : contents);
}

static void bounce(Level *level, QcEntity entity, const Trace *trace)
{
    Fields *fields = entity_fields(level, entity);
    const bool bounces = fields->movetype == MOVETYPE_BOUNCE || fields->movetype == MOVETYPE_GIB;
    fields->velocity = move_deflect(fields->velocity, trace->normal, bounces ? 1.5f : 1);
    if (move_is_floor(trace->normal) && (!bounces || fields->velocity.z < BOUNCE_REST_SPEED)) {
        entity_land_on(&level->world, entity, trace->entity);
        fields->velocity = fields->avelocity = vec3(0, 0, 0);
    }
}

void physics_toss(Level *level, QcEntity entity)
{
    Fields *fields = entity_fields(level, entity);
    /* An entity that has landed never checks its floor again. Mappers rely on that to make items float. */
    if (!physics_think(level, entity) || bits_any(fields->flags, FL_ONGROUND))
        return;

    physics_limit_velocity(&level_settings(level)->rules, fields);
    if (fields->movetype != MOVETYPE_FLY && fields->movetype != MOVETYPE_FLYMISSILE)
        physics_fall(level, entity);
    fields->angles = vec3_add_scaled(fields->angles, fields->avelocity, (float)level->sim.step);
    const Trace trace = physics_push(level, entity, vec3_scale(fields->velocity, (float)level->sim.step));
    if (trace.fraction < 1 && !level->world.is_free[entity]) {
        bounce(level, entity, &trace);
        update_water_state(level, entity);
    }
}

/* A monster moves itself from QuakeC. The engine only lets it fall. */
static void run_monster(Level *level, QcEntity entity)
{
    Fields *fields = entity_fields(level, entity);
    if (!bits_any(fields->flags, FL_SUPPORTED)) {
        const bool falls_hard = fields->velocity.z < level_settings(level)->rules.gravity * -0.1;
        physics_fall(level, entity);
        physics_limit_velocity(&level_settings(level)->rules, fields);
        physics_slide(level, entity);
        entity_link_and_touch(level, entity);
        if (falls_hard && bits_any(fields->flags, FL_ONGROUND))
            messages_sound(level, entity, 0, "demon/dland2.wav", 1, 1);
    }
    physics_think(level, entity);
    update_water_state(level, entity);
}

static void run_noclip(Level *level, QcEntity entity)
{
    if (!physics_think(level, entity))
        return;
    Fields *fields = entity_fields(level, entity);
    fields->angles = vec3_add_scaled(fields->angles, fields->avelocity, (float)level->sim.step);
    fields->origin = vec3_add_scaled(fields->origin, fields->velocity, (float)level->sim.step);
    entity_link(&level->world, entity);
}

static Axes model_axes(Vec3 angles)
{
    return angles_to_axes(vec3(-angles.x, angles.y, angles.z));
}

/* It keeps the place `view_ofs` that it had from `aiment` when that had the angles `punchangle`. */
static void run_follower(Level *level, QcEntity entity)
{
    if (!physics_think(level, entity))
        return;
    Fields *fields = entity_fields(level, entity);
    const Fields *leader = entity_fields(level, qc_entity_or_world(level->qc, fields->aiment));
    Vec3 offset = fields->view_ofs;
    if (!vec3_equal(leader->angles, fields->punchangle)) {
        const Axes then = model_axes(fields->punchangle), now = model_axes(leader->angles);
        offset = axes_turn(&now, axes_undo_turn(&then, offset));
    }
    fields->origin = vec3_add(leader->origin, offset);
    fields->angles = vec3_add(leader->angles, fields->v_angle);
    entity_link_and_touch(level, entity);
}

bool physics_run_custom(Level *level, QcEntity entity)
{
    const int field = level->info.offsets.custom_physics;
    const QcFunction function = field < 0 ? 0 : qc_entity(level->qc, entity)[field].function;
    if (function)
        entity_call(level, entity, function);
    return function != 0;
}

static void run_entity(Level *level, QcEntity entity)
{
    if (physics_run_custom(level, entity))
        return;
    switch (float_to_int(entity_fields(level, entity)->movetype)) {
    case MOVETYPE_PUSH:
        pusher_run(level, entity);
        break;
    case MOVETYPE_STEP:
    case MOVETYPE_WALK:
        run_monster(level, entity);
        break;
    case MOVETYPE_FOLLOW:
        run_follower(level, entity);
        break;
    case MOVETYPE_NOCLIP:
        run_noclip(level, entity);
        break;
    case MOVETYPE_FLY:
    case MOVETYPE_TOSS:
    case MOVETYPE_FLYMISSILE:
    case MOVETYPE_BOUNCE:
    case MOVETYPE_GIB:
        physics_toss(level, entity);
        break;
    default:
        physics_think(level, entity);
    }
}

void physics_run(Level *level)
{
    Globals *globals = level->globals;
    qc_reset_work(level->qc);
    candidates_clear_dirty(&level->world);
    globals->other = 0;
    entity_call(level, 0, globals->start_frame);

    const bool frozen = level->sim.running && level_settings(level)->freeze_non_clients;
    const QcEntity last_client = (QcEntity)level->info.max_clients;
    /* An entity that is added at the end waits for the next step. */
    const QcEntity count = frozen ? last_client + 1 : level->qc->entity_count;
    for (QcEntity entity = 0; entity < count && !level->qc->faulted; entity++) {
        if (level->world.is_free[entity])
            continue;
        if (globals->force_retouch != 0)
            entity_link_and_touch(level, entity);
        if (entity == 0 || entity > last_client)
            run_entity(level, entity);
        else if (level_client(level, entity))
            player_run(level, entity);
        entity_pose_watch_frame(&level->world, entity);
    }

    if (globals->force_retouch != 0)
        globals->force_retouch--;
    if (level->info.end_frame) {
        globals->other = 0;
        entity_call(level, 0, level->info.end_frame);
    }
    if (!frozen)
        level->sim.time += level->sim.step;
}
