/* Moves a body by its velocity: sliding along planes, climbing steps and falling. */
#include "engine/move/move.h"

#include "engine/base/angles.h"

enum { MAX_CONTACTS = 4 };
/* Of the BSP's contents values: water, and all below it, can be swum in. */
enum { AIR = -1, FIRST_LIQUID = -3 };

/* The planes that a body has met since it last got anywhere. */
typedef struct {
    Vec3 normals[MAX_CONTACTS];
    int count;
    Vec3 arrival; /* its velocity before the first of them */
} Corner;

Vec3 move_deflect(Vec3 velocity, Vec3 normal, float bounce)
{
    Vec3 result = vec3_sub(velocity, vec3_scale(normal, vec3_dot(velocity, normal) * bounce));
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(result.v[axis]) < 0.1)
            result.v[axis] = 0;
    return result;
}

Vec3 move_fall(Vec3 velocity, const MoveRules *rules, float scale, double step)
{
    return vec3(velocity.x, velocity.y, (float)(velocity.z - scale * rules->gravity * step));
}

static Trace push(Body *body, const MoveWorld *world, Vec3 offset)
{
    if (world->push)
        return world->push(world->user, body, offset);
    const Trace trace = world->trace(world->user, body->origin, vec3_add(body->origin, offset));
    body->origin = trace.end;
    return trace;
}

static bool enters_other_plane(const Corner *corner, int along, Vec3 velocity)
{
    for (int i = 0; i < corner->count; i++)
        if (i != along && vec3_dot(velocity, corner->normals[i]) < 0)
            return true;
    return false;
}

/* Finds a velocity along one plane, or along the crease between two. False if there is none. */
static bool leave_corner(const Corner *corner, Vec3 *velocity)
{
    for (int i = 0; i < corner->count; i++) {
        const Vec3 along = move_deflect(corner->arrival, corner->normals[i], 1);
        if (!enters_other_plane(corner, i, along)) {
            *velocity = along;
            return true;
        }
    }
    if (corner->count != 2)
        return false;
    const Vec3 crease = vec3_cross(corner->normals[0], corner->normals[1]);
    *velocity = vec3_scale(crease, vec3_dot(crease, *velocity));
    return true;
}

static void note_contact(Body *body, const MoveWorld *world, const Trace *trace, Slide *slide)
{
    if (move_is_floor(trace->normal)) {
        slide->hit_floor = true;
        if (world->is_ground(world->user, trace->entity)) {
            body->on_ground = true;
            body->ground_entity = trace->entity;
        }
    } else if (trace->normal.z == 0) {
        slide->hit_wall = true;
        slide->wall_normal = trace->normal;
    }
}

static Slide wedge(Body *body, Slide slide)
{
    body->velocity = vec3(0, 0, 0);
    slide.hit_floor = slide.hit_wall = true;
    return slide;
}

Slide move_slide(Body *body, const MoveWorld *world, float seconds)
{
    const Vec3 heading = body->velocity;
    Corner corner = {.arrival = heading};
    Slide slide = {0};

    for (int leg = 0; leg < MAX_CONTACTS && !vec3_equal(body->velocity, vec3(0, 0, 0)); leg++) {
        const Vec3 goal = vec3_add_scaled(body->origin, body->velocity, seconds);
        const Trace trace = world->trace(world->user, body->origin, goal);
        if (trace.all_solid)
            return wedge(body, slide);
        if (trace.fraction > 0) {
            body->origin = trace.end;
            corner = (Corner){.arrival = body->velocity};
        }
        if (trace.fraction == 1)
            break;

        note_contact(body, world, &trace, &slide);
        if (world->hit && !world->hit(world->user, body, trace.entity))
            break;
        seconds -= seconds * trace.fraction;
        corner.normals[corner.count++] = trace.normal;
        if (!leave_corner(&corner, &body->velocity))
            return wedge(body, slide);
        /* Reversing would make the body jitter between sloped walls. */
        if (vec3_dot(body->velocity, heading) <= 0)
            body->velocity = vec3(0, 0, 0);
    }
    return slide;
}

static float level_distance(Vec3 a, Vec3 b)
{
    return float_max(fabsf(a.x - b.x), fabsf(a.y - b.y));
}

/* Rounding at a hull's seams can block a body that has room. This nudges it 2 units in each direction, and retries. */
static bool try_unstick(Body *body, const MoveWorld *world, Vec3 velocity)
{
    static const float nudges[][2] = {{2, 0}, {0, 2}, {-2, 0}, {0, -2}, {2, 2}, {-2, 2}, {2, -2}, {-2, -2}};
    const Vec3 held_at = body->origin;
    for (size_t i = 0; i < COUNT_OF(nudges); i++) {
        push(body, world, vec3(nudges[i][0], nudges[i][1], 0));
        body->velocity = velocity;
        const Slide slide = move_slide(body, world, 0.1f);
        if (level_distance(body->origin, held_at) > 4)
            return slide.hit_wall;
        body->origin = held_at;
    }
    body->velocity = vec3(0, 0, 0);
    return true;
}

/* A wall drags on a player who faces it within 60 degrees. */
static void apply_wall_friction(Body *body, Vec3 normal)
{
    const float facing = vec3_dot(normal, angles_to_axes(body->view_angles).forward) + 0.5f;
    if (facing >= 0)
        return;
    const Vec3 along = vec3_sub(body->velocity, vec3_scale(normal, vec3_dot(normal, body->velocity)));
    body->velocity.x = along.x * (1 + facing);
    body->velocity.y = along.y * (1 + facing);
}

/* Makes the move again from a step higher. False if that does not end on a floor. */
static bool climb(Body *body, const MoveWorld *world, Vec3 origin, Vec3 velocity, Vec3 wall, double step)
{
    const Vec3 level_velocity = vec3(velocity.x, velocity.y, 0);
    body->origin = origin;
    push(body, world, vec3(0, 0, MOVE_STEP_HEIGHT));

    body->velocity = level_velocity;
    Slide slide = move_slide(body, world, (float)step);
    if (!vec3_equal(slide.wall_normal, vec3(0, 0, 0)))
        wall = slide.wall_normal;
    if ((slide.hit_floor || slide.hit_wall) && level_distance(body->origin, origin) < 1.0f / 32)
        slide.hit_wall = try_unstick(body, world, level_velocity);
    if (slide.hit_wall)
        apply_wall_friction(body, wall);

    /* The body stays off the ground until the next step finds the floor, as in Quake. */
    const float drop = (float)(-MOVE_STEP_HEIGHT + velocity.z * step);
    return move_is_floor(push(body, world, vec3(0, 0, drop)).normal);
}

void move_walk(Body *body, const MoveWorld *world, const MoveRules *rules, double step)
{
    const Vec3 origin = body->origin, velocity = body->velocity;
    const bool was_on_ground = body->on_ground;
    body->on_ground = false;
    const Slide slide = move_slide(body, world, (float)step);
    if (!slide.hit_wall)
        return;

    const bool has_footing = was_on_ground || body->water_level != WATER_NONE;
    if (!has_footing || body->mode != MOVE_WALKING || body->water_jumping || rules->no_step)
        return;
    const Vec3 blocked_origin = body->origin, blocked_velocity = body->velocity;
    if (!climb(body, world, origin, velocity, slide.wall_normal, step)) {
        body->origin = blocked_origin;
        body->velocity = blocked_velocity;
    }
}

bool move_check_water(Body *body, const MoveWorld *world)
{
    const float heights[] = {
        body->origin.z + body->box.mins.z + 1,
        (float)(body->origin.z + (body->box.mins.z + body->box.maxs.z) * 0.5),
        body->origin.z + body->eye_height,
    };
    int depth = WATER_NONE;
    body->water_contents = AIR;
    for (; depth < WATER_EYES; depth++) {
        const int contents = world->contents(world->user, vec3(body->origin.x, body->origin.y, heights[depth]));
        if (contents > FIRST_LIQUID)
            break;
        if (depth == WATER_NONE)
            body->water_contents = contents;
    }
    body->water_level = (float)depth;
    return depth >= WATER_WAIST;
}
