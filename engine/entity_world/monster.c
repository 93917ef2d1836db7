#include "engine/entity_world/monster.h"

#include "engine/base/angles.h"
#include "engine/entity_world/collide.h"
#include "engine/entity_world/volumes.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/move/move.h"

enum { CORNERS = 4, NO_HEADING = -1, MAX_HEADINGS = 13 };

/* Into 0 to 360, in 65,536 steps. */
static float wrap_angle(float degrees)
{
    return (float)(360.0 / 65536 * (float_to_int(degrees * (65536 / 360.0)) & 65535));
}

static Vec3 corner_of(Box box, int corner, float z)
{
    return vec3(corner & 2 ? box.maxs.x : box.mins.x, corner & 1 ? box.maxs.y : box.mins.y, z);
}

static Trace probe_floor(EntityWorld *world, QcEntity monster, Vec3 from)
{
    const Sweep ray = {from, vec3(from.x, from.y, from.z - 2 * MOVE_STEP_HEIGHT)};
    return collide_as_owner(world, &ray, COLLIDE_BRUSHES, monster);
}

static Trace sweep_body(EntityWorld *world, QcEntity monster, Vec3 start, Vec3 end)
{
    return collide_as_owner(world, &(Sweep){start, end, ENTITY_BOX(world, monster, mins)}, COLLIDE_ALL, monster);
}

/* A trace that is all solid may lack the rest. */
static Trace sweep_body_quickly(EntityWorld *world, QcEntity monster, Vec3 start, Vec3 end)
{
    return world->desc.trace ? sweep_body(world, monster, start, end)
                             : collide_entity_quickly(world, monster, start, end);
}

bool monster_check_bottom(EntityWorld *world, QcEntity monster)
{
    const Box box = box_move(ENTITY_BOX(world, monster, mins), ENTITY_VECTOR(world, monster, origin));
    int solid = 0;
    while (solid < CORNERS && hull_point_contents(world->bsp, corner_of(box, solid, box.mins.z - 1)) == CONTENTS_SOLID)
        solid++;
    if (solid == CORNERS)
        return true;

    const Vec3 centre = box_centre(box);
    const Trace middle = probe_floor(world, monster, vec3(centre.x, centre.y, box.mins.z));
    if (middle.fraction == 1)
        return false;
    for (int corner = 0; corner < CORNERS; corner++) {
        const Trace trace = probe_floor(world, monster, corner_of(box, corner, box.mins.z));
        if (trace.fraction == 1 || middle.end.z - trace.end.z > MOVE_STEP_HEIGHT)
            return false;
    }
    return true;
}

void monster_change_yaw(const EntityWorld *world, QcEntity monster)
{
    float *facing = &ENTITY_VECTOR(world, monster, angles).v[YAW];
    const float yaw = wrap_angle(*facing), ideal = ENTITY_FLOAT(world, monster, ideal_yaw);
    if (yaw == ideal)
        return;
    const float speed = ENTITY_FLOAT(world, monster, yaw_speed);
    float turn = ideal - yaw;
    if (fabsf(turn) >= 180)
        turn -= copysignf(360, turn);
    turn = turn > 0 ? float_min(turn, speed) : float_max(turn, -speed);
    *facing = wrap_angle(yaw + turn);
}

/* A flier or swimmer tries to keep 30 to 40 units above its enemy, and goes level if that way is shut. */
static bool fly_step(EntityWorld *world, QcEntity monster, Vec3 offset)
{
    Vec3 *origin = &ENTITY_VECTOR(world, monster, origin);
    const Vec3 level_goal = vec3_add(*origin, offset);
    Vec3 goal = level_goal;
    const QcEntity enemy = qc_entity_or_world(world->qc, ENTITY_FIELD(world, monster, enemy)->entity);
    if (enemy) {
        const float above = origin->z - ENTITY_VECTOR(world, enemy, origin).z;
        goal.z += above > 40 ? -8.0f : above < 30 ? 8.0f : 0.0f;
    }

    Trace trace = sweep_body(world, monster, *origin, goal);
    if (trace.fraction < 1 && goal.z != level_goal.z)
        trace = sweep_body(world, monster, *origin, level_goal);
    if (trace.fraction < 1)
        return false;
    if (bits_any(ENTITY_FLOAT(world, monster, flags), FL_SWIM) && volumes_contents(world, trace.end) == CONTENTS_EMPTY)
        return false;
    *origin = trace.end;
    return true;
}

typedef enum { STEP_REFUSED, STEP_TAKEN, STEP_INTO_AIR } StepResult;

/* A walker is dropped onto its goal from a step above. The path to the goal is never tested. */
static StepResult walk_step(EntityWorld *world, QcEntity monster, Vec3 offset)
{
    Vec3 *origin = &ENTITY_VECTOR(world, monster, origin);
    const Vec3 before = *origin, goal = vec3_add(before, offset);
    Vec3 top = vec3(goal.x, goal.y, goal.z + MOVE_STEP_HEIGHT);
    const Vec3 bottom = vec3(top.x, top.y, top.z - 2 * MOVE_STEP_HEIGHT);

    Trace trace = sweep_body_quickly(world, monster, top, bottom);
    if (trace.start_solid && !trace.all_solid) {
        top.z -= MOVE_STEP_HEIGHT;
        trace = sweep_body_quickly(world, monster, top, bottom);
    }
    if (trace.start_solid)
        return STEP_REFUSED;

    /* A monster whose floor has been taken away may step anywhere, to find another. */
    float *flags = &ENTITY_FLOAT(world, monster, flags);
    const bool partial_ground = bits_any(*flags, FL_PARTIALGROUND);
    if (trace.fraction == 1) {
        *origin = partial_ground ? goal : before;
        return partial_ground ? STEP_INTO_AIR : STEP_REFUSED;
    }
    *origin = trace.end;
    if (monster_check_bottom(world, monster)) {
        bits_set(flags, FL_PARTIALGROUND, false);
        ENTITY_FIELD(world, monster, groundentity)->entity = (QcEntity)trace.entity;
    } else if (!partial_ground) {
        *origin = before;
        return STEP_REFUSED;
    }
    return STEP_TAKEN;
}

static StepResult take_step(EntityWorld *world, QcEntity monster, float yaw, float distance)
{
    const double angle = (float)(yaw * PI * 2 / 360);
    const Vec3 offset = vec3((float)(cos(angle) * distance), (float)(sin(angle) * distance), 0);
    if (bits_any(ENTITY_FLOAT(world, monster, flags), FL_FLY | FL_SWIM))
        return fly_step(world, monster, offset) ? STEP_TAKEN : STEP_REFUSED;
    return walk_step(world, monster, offset);
}

bool monster_walk(EntityWorld *world, QcEntity monster, float yaw, float distance)
{
    float *flags = &ENTITY_FLOAT(world, monster, flags);
    const StepResult result = bits_any(*flags, FL_SUPPORTED) ? take_step(world, monster, yaw, distance) : STEP_REFUSED;
    if (result == STEP_REFUSED)
        return false;
    world->desc.link_and_touch(world->desc.user, monster);
    if (result == STEP_INTO_AIR)
        bits_set(flags, FL_ONGROUND, false);
    return true;
}

/* Turns towards the heading, and says whether the way is open. It goes only once it faces that way, more or less. */
static bool try_heading(EntityWorld *world, QcEntity monster, float yaw, float distance)
{
    const Vec3 before = ENTITY_VECTOR(world, monster, origin);
    ENTITY_FLOAT(world, monster, ideal_yaw) = yaw;
    monster_change_yaw(world, monster);

    const StepResult result = take_step(world, monster, yaw, distance);
    if (result == STEP_INTO_AIR)
        bits_set(&ENTITY_FLOAT(world, monster, flags), FL_ONGROUND, false);
    const float left_to_turn = ENTITY_VECTOR(world, monster, angles).v[YAW] - yaw;
    if (left_to_turn > 45 && left_to_turn < 315)
        ENTITY_VECTOR(world, monster, origin) = before;
    world->desc.link_and_touch(world->desc.user, monster);
    return result != STEP_REFUSED;
}

static float heading_along(float gap, float towards_positive, float towards_negative)
{
    return gap > 10 ? towards_positive : gap < -10 ? towards_negative : NO_HEADING;
}

/* Lists the headings to try, best first: at the goal, along each axis, as before, every other way, and back. */
static size_t rank_headings(Random *random, Vec3 gap, float before, float headings[MAX_HEADINGS])
{
    const float back = wrap_angle(before - 180);
    const float along_x = heading_along(gap.x, 0, 180), along_y = heading_along(gap.y, 90, 270);
    /* South-west has always been 215, not 225. */
    const float diagonal = gap.x > 0 ? (gap.y > 0 ? 45.0f : 315.0f) : (gap.y > 0 ? 135.0f : 215.0f);
    const bool y_first = random_below(random, 2) || truncf(fabsf(gap.y)) > truncf(fabsf(gap.x));
    const bool clockwise = random_below(random, 2);

    float wanted[MAX_HEADINGS - 1] = {along_x != NO_HEADING && along_y != NO_HEADING ? diagonal : NO_HEADING,
                                      y_first ? along_y : along_x, y_first ? along_x : along_y, before};
    for (int i = 0; i < 8; i++)
        wanted[4 + i] = (float)(clockwise ? 315 - 45 * i : 45 * i);

    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        if (wanted[i] != NO_HEADING && wanted[i] != back)
            headings[count++] = wanted[i];
    headings[count] = back;
    return count + 1;
}

void monster_move_to_goal(EntityWorld *world, QcEntity monster, float distance)
{
    const QcEntity goal = qc_entity_or_world(world->qc, ENTITY_FIELD(world, monster, goalentity)->entity);
    float *flags = &ENTITY_FLOAT(world, monster, flags), *ideal_yaw = &ENTITY_FLOAT(world, monster, ideal_yaw);
    if (!bits_any(*flags, FL_SUPPORTED))
        return;
    if (ENTITY_FIELD(world, monster, enemy)->entity &&
        box_overlaps(ENTITY_BOX(world, goal, absmin), box_grow(ENTITY_BOX(world, monster, absmin), distance)))
        return;

    Random *random = world->desc.random;
    const bool picks_new_heading = random_below(random, 4) == 0;
    if (!picks_new_heading && try_heading(world, monster, *ideal_yaw, distance))
        return;

    const float before = wrap_angle(truncf(*ideal_yaw / 45) * 45);
    float headings[MAX_HEADINGS];
    const Vec3 gap = vec3_sub(ENTITY_VECTOR(world, goal, origin), ENTITY_VECTOR(world, monster, origin));
    const size_t count = rank_headings(random, gap, before, headings);
    for (size_t i = 0; i < count; i++)
        if (try_heading(world, monster, headings[i], distance))
            return;

    *ideal_yaw = before;
    if (!monster_check_bottom(world, monster))
        bits_set(flags, FL_PARTIALGROUND, true);
}
