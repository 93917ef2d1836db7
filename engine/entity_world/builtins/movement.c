/* The builtins that place entities and move monsters. */
#include "engine/entity_world/builtins/builtins.h"

#include "engine/base/angles.h"
#include "engine/entity_world/collide.h"
#include "engine/entity_world/monster.h"

enum { DROP_DEPTH = 256 };

static QcEntity self_of(const EntityWorld *world)
{
    return qc_entity_or_world(world->qc, *world->desc.self);
}

static QcEntity argument_or_self(Qc *qc, const EntityWorld *world)
{
    return qc->argument_count > 0 ? qc_arg_entity(qc, 0) : self_of(world);
}

static void setorigin(Qc *qc, void *owner)
{
    EntityWorld *world = owner;
    const QcEntity entity = qc_arg_entity(qc, 0);
    ENTITY_VECTOR(world, entity, origin) = qc_arg_vector(qc, 1);
    entity_link(world, entity);
}

/* The entity is first moved if a place is given. */
static void touchtriggers(Qc *qc, void *owner)
{
    EntityWorld *world = owner;
    const QcEntity entity = argument_or_self(qc, world);
    if (entity && qc->argument_count > 1)
        ENTITY_VECTOR(world, entity, origin) = qc_arg_vector(qc, 1);
    world->desc.link_and_touch(world->desc.user, entity);
}

static void droptofloor(Qc *qc, void *owner)
{
    EntityWorld *world = owner;
    const QcEntity self = self_of(world);
    Vec3 *origin = &ENTITY_VECTOR(world, self, origin);
    const Vec3 start = qc_finite_vector(*origin);
    const Sweep fall = {start, vec3_sub(start, vec3(0, 0, DROP_DEPTH)), ENTITY_BOX(world, self, mins)};
    const Trace trace = collide_as_owner(world, &fall, COLLIDE_ALL, self);
    const bool lands = self && trace.fraction < 1 && !trace.all_solid;
    if (lands) {
        *origin = trace.end;
        entity_link(world, self);
        entity_land_on(world, self, trace.entity);
    }
    qc_return_float(qc, lands);
}

static void walkmove(Qc *qc, void *world)
{
    qc_return_float(qc, monster_walk(world, self_of(world), qc_arg_float(qc, 0), qc_arg_float(qc, 1)));
}

static void movetogoal(Qc *qc, void *world)
{
    monster_move_to_goal(world, self_of(world), qc_arg_float(qc, 0));
}

static void checkbottom(Qc *qc, void *world)
{
    qc_return_float(qc, monster_check_bottom(world, qc_arg_entity(qc, 0)));
}

static void changeyaw(Qc *qc, void *world)
{
    monster_change_yaw(world, self_of(world));
}

/* Turns towards `idealpitch` by up to `pitch_speed`. */
static void changepitch(Qc *qc, void *owner)
{
    const EntityWorld *world = owner;
    const QcEntity entity = argument_or_self(qc, world);
    const int offset = qc_field_offset(qc, "pitch_speed", PROGS_FLOAT);
    const float speed = offset < 0 ? 0 : qc_entity(qc, entity)[offset].number;
    float *pitch = &ENTITY_VECTOR(world, entity, angles).v[PITCH];
    const float turn = float_clamp(angle_difference(ENTITY_FLOAT(world, entity, idealpitch), *pitch), -speed, speed);
    const float turned = *pitch + turn;
    if (entity && turn != 0)
        *pitch = turned - 360 * floorf(turned / 360);
}

static const QcBuiltinSpec builtins[] = {
    {2, "setorigin", setorigin},      {32, "walkmove", walkmove},
    {34, "droptofloor", droptofloor}, {40, "checkbottom", checkbottom},
    {49, "ChangeYaw", changeyaw},     {63, "changepitch", changepitch},
    {67, "movetogoal", movetogoal},   {279, "touchtriggers", touchtriggers},
};

const QcBuiltinTable entity_world_movement = {"Movement", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_CHANGEPITCH")};
