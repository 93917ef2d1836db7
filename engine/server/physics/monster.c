#include "engine/server/physics/monster.h"

#include "engine/base/angles.h"
#include "engine/entity_world/collide.h"
#include "engine/entity_world/volumes.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/move/move.h"
#include "engine/server/entities.h"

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
    return collide_ray(world, from, vec3(from.x, from.y, from.z - 2 * MOVE_STEP_HEIGHT), COLLIDE_BRUSHES, monster);
}

bool monster_check_bottom(Level *level, QcEntity monster)
{
    const Fields *fields = entity_fields(level, monster);
    const Box box = box_move(fields->box, fields->origin);
    int solid = 0;
    while (solid < CORNERS &&
           hull_point_contents(level->info.bsp, corner_of(box, solid, box.mins.z - 1)) == CONTENTS_SOLID)
        solid++;
    if (solid == CORNERS)
        return true;

    const Vec3 centre = box_centre(box);
    const Trace middle = probe_floor(&level->world, monster, vec3(centre.x, centre.y, box.mins.z));
    if (middle.fraction == 1)
        return false;
    for (int corner = 0; corner < CORNERS; corner++) {
        const Trace trace = probe_floor(&level->world, monster, corner_of(box, corner, box.mins.z));
        if (trace.fraction == 1 || middle.end.z - trace.end.z > MOVE_STEP_HEIGHT)
            return false;
    }
    return true;
}

void monster_change_yaw(Fields *fields)
{
    const float yaw = wrap_angle(fields->angles.v[YAW]);
    if (yaw == fields->ideal_yaw)
        return;
    float turn = fields->ideal_yaw - yaw;
    if (fabsf(turn) >= 180)
        turn -= copysignf(360, turn);
    turn = turn > 0 ? float_min(turn, fields->yaw_speed) : float_max(turn, -fields->yaw_speed);
    fields->angles.v[YAW] = wrap_angle(yaw + turn);
}

/* A flier or swimmer tries to keep 30 to 40 units above its enemy, and goes level if that way is shut. */
static bool fly_step(Level *level, QcEntity monster, Vec3 offset)
{
    Fields *fields = entity_fields(level, monster);
    const Vec3 level_goal = vec3_add(fields->origin, offset);
    Vec3 goal = level_goal;
    const QcEntity enemy = entity_checked(level, fields->enemy);
    if (enemy) {
        const float above = fields->origin.z - entity_fields(level, enemy)->origin.z;
        goal.z += above > 40 ? -8.0f : above < 30 ? 8.0f : 0.0f;
    }

    Trace trace = collide_entity(&level->world, monster, fields->origin, goal);
    if (trace.fraction < 1 && goal.z != level_goal.z)
        trace = collide_entity(&level->world, monster, fields->origin, level_goal);
    if (trace.fraction < 1)
        return false;
    if (bits_any(fields->flags, FL_SWIM) && volumes_contents(&level->world, trace.end) == CONTENTS_EMPTY)
        return false;
    fields->origin = trace.end;
    return true;
}

typedef enum { STEP_REFUSED, STEP_TAKEN, STEP_INTO_AIR } StepResult;

/* A walker is dropped onto its goal from a step above. The path to the goal is never tested. */
static StepResult walk_step(Level *level, QcEntity monster, Vec3 offset)
{
    Fields *fields = entity_fields(level, monster);
    const Vec3 origin = fields->origin, goal = vec3_add(origin, offset);
    Vec3 top = vec3(goal.x, goal.y, goal.z + MOVE_STEP_HEIGHT);
    const Vec3 bottom = vec3(top.x, top.y, top.z - 2 * MOVE_STEP_HEIGHT);

    Trace trace = collide_entity_quickly(&level->world, monster, top, bottom);
    if (trace.start_solid && !trace.all_solid) {
        top.z -= MOVE_STEP_HEIGHT;
        trace = collide_entity_quickly(&level->world, monster, top, bottom);
    }
    if (trace.start_solid)
        return STEP_REFUSED;

    /* A monster whose floor has been taken away may step anywhere, to find another. */
    const bool partial_ground = bits_any(fields->flags, FL_PARTIALGROUND);
    if (trace.fraction == 1) {
        fields->origin = partial_ground ? goal : origin;
        return partial_ground ? STEP_INTO_AIR : STEP_REFUSED;
    }
    fields->origin = trace.end;
    if (monster_check_bottom(level, monster)) {
        bits_set(&fields->flags, FL_PARTIALGROUND, false);
        fields->groundentity = (QcEntity)trace.entity;
    } else if (!partial_ground) {
        fields->origin = origin;
        return STEP_REFUSED;
    }
    return STEP_TAKEN;
}

static StepResult take_step(Level *level, QcEntity monster, float yaw, float distance)
{
    const double angle = (float)(yaw * PI * 2 / 360);
    const Vec3 offset = vec3((float)(cos(angle) * distance), (float)(sin(angle) * distance), 0);
    if (bits_any(entity_fields(level, monster)->flags, FL_FLY | FL_SWIM))
        return fly_step(level, monster, offset) ? STEP_TAKEN : STEP_REFUSED;
    return walk_step(level, monster, offset);
}

bool monster_walk(Level *level, QcEntity monster, float yaw, float distance)
{
    Fields *fields = entity_fields(level, monster);
    const StepResult result =
        bits_any(fields->flags, FL_SUPPORTED) ? take_step(level, monster, yaw, distance) : STEP_REFUSED;
    if (result == STEP_REFUSED)
        return false;
    entity_link_and_touch(level, monster);
    if (result == STEP_INTO_AIR)
        bits_set(&fields->flags, FL_ONGROUND, false);
    return true;
}

/* Turns towards the heading, and says whether the way is open. It goes only once it faces that way, more or less. */
static bool try_heading(Level *level, QcEntity monster, float yaw, float distance)
{
    Fields *fields = entity_fields(level, monster);
    const Vec3 origin = fields->origin;
    fields->ideal_yaw = yaw;
    monster_change_yaw(fields);

    const StepResult result = take_step(level, monster, yaw, distance);
    if (result == STEP_INTO_AIR)
        bits_set(&fields->flags, FL_ONGROUND, false);
    const float left_to_turn = fields->angles.v[YAW] - yaw;
    if (left_to_turn > 45 && left_to_turn < 315)
        fields->origin = origin;
    entity_link_and_touch(level, monster);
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

void monster_move_to_goal(Level *level, QcEntity monster, float distance)
{
    Fields *fields = entity_fields(level, monster);
    const Fields *goal = entity_fields(level, entity_checked(level, fields->goalentity));
    if (!bits_any(fields->flags, FL_SUPPORTED))
        return;
    if (fields->enemy && box_overlaps(goal->absolute, box_grow(fields->absolute, distance)))
        return;

    Random *random = &level->sim.random;
    const bool picks_new_heading = random_below(random, 4) == 0;
    if (!picks_new_heading && try_heading(level, monster, fields->ideal_yaw, distance))
        return;

    const float before = wrap_angle(truncf(fields->ideal_yaw / 45) * 45);
    float headings[MAX_HEADINGS];
    const size_t count = rank_headings(random, vec3_sub(goal->origin, fields->origin), before, headings);
    for (size_t i = 0; i < count; i++)
        if (try_heading(level, monster, headings[i], distance))
            return;

    fields->ideal_yaw = before;
    if (!monster_check_bottom(level, monster))
        bits_set(&fields->flags, FL_PARTIALGROUND, true);
}
