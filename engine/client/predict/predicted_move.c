#include "engine/client/predict/predicted_move.h"

#include "engine/formats/bsp/bsp.h"
#include "engine/formats/models/model.h"
#include "engine/world/hull.h"

/* What Quake's game code does in a liquid, and few mods change. */
enum { RISE_IN_WATER = 100, RISE_IN_SLIME = 80, RISE_IN_LAVA = 50 };
static const float drag_for_each_water_level = 0.8f;

static const Solid *find_solid(const Motion *motion, int32_t entity)
{
    for (size_t i = 0; i < motion->solid_count; i++)
        if (motion->solids[i].entity == entity)
            return &motion->solids[i];
    return NULL;
}

static Trace trace_solid(const Media *media, const Solid *solid, const Sweep *sweep)
{
    if (!solid->model)
        return hull_trace_box(solid->box, solid->origin, sweep);
    const MediaModel *brush = media_model(media, solid->model);
    if (!brush || brush->model->kind != MODEL_BRUSH)
        return (Trace){.fraction = 1, .end = sweep->end, .entity = TRACE_NO_ENTITY};
    return hull_trace_model(brush->model->bsp, brush->submodel, solid->origin, sweep);
}

static Trace sweep_all(const PredictedMove *predicted_move, const Sweep *sweep, bool brushes_only)
{
    const Motion *motion = predicted_move->motion;
    Trace nearest = hull_trace_model(predicted_move->media->world->bsp, 0, vec3(0, 0, 0), sweep);
    for (const Solid *solid = motion->solids; solid < motion->solids + motion->solid_count; solid++) {
        if (nearest.all_solid || (brushes_only && !solid->model))
            continue;
        const Trace trace = trace_solid(predicted_move->media, solid, sweep);
        if (trace.start_solid || trace.fraction < nearest.fraction) {
            nearest = trace;
            nearest.entity = solid->entity;
        }
    }
    return nearest;
}

static Trace trace(void *user, Vec3 start, Vec3 end)
{
    const PredictedMove *predicted_move = user;
    return sweep_all(predicted_move, &(Sweep){start, end, predicted_move->body.box}, false);
}

static Trace trace_brushes(void *user, Vec3 start, Vec3 end)
{
    return sweep_all(user, &(Sweep){.start = start, .end = end}, true);
}

static int contents(void *user, Vec3 point)
{
    const PredictedMove *predicted_move = user;
    return hull_point_contents(predicted_move->media->world->bsp, point);
}

static bool is_ground(void *user, int32_t entity)
{
    const PredictedMove *predicted_move = user;
    const Solid *solid = find_solid(predicted_move->motion, entity);
    return !solid || solid->model;
}

PredictedMove predicted_move_from(const Motion *motion, const Media *media)
{
    return (PredictedMove){motion, media, motion->body, motion->jump_held};
}

/* Tries the places round the origin, nearest first and upwards before downwards. The wire rounds the player and each
 * obstacle by up to a sixteenth of a unit. */
static bool find_free_place(PredictedMove *start, Vec3 *origin)
{
    static const float signs[] = {0, 1, -1}, distances[] = {1.0f / 32, 1.0f / 16, 5.0f / 32};
    if (!trace(start, *origin, *origin).start_solid)
        return true;
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        for (int way = 1; way < 27; way++) {
            const Vec3 place =
                vec3_add_scaled(*origin, vec3(signs[way / 9], signs[way / 3 % 3], signs[way % 3]), distances[i]);
            if (!trace(start, place, place).start_solid) {
                *origin = place;
                return true;
            }
        }
    }
    return false;
}

/* What the player is deep inside cannot be solid, whatever was guessed. */
static void drop_overlapping_solids(Motion *motion, const Media *media)
{
    const Sweep still = {motion->body.origin, motion->body.origin, motion->body.box};
    size_t kept = 0;
    for (size_t i = 0; i < motion->solid_count; i++)
        if (!trace_solid(media, &motion->solids[i], &still).start_solid)
            motion->solids[kept++] = motion->solids[i];
    motion->solid_count = kept;
}

void predicted_move_prepare(Motion *motion, const Media *media)
{
    Body *body = &motion->body;
    if (!motion->predictable || body->mode == MOVE_NOCLIP)
        return;
    PredictedMove start = predicted_move_from(motion, media);
    if (!find_free_place(&start, &body->origin)) {
        drop_overlapping_solids(motion, media);
        motion->predictable = find_free_place(&start, &body->origin);
    }
    if (body->on_ground)
        body->ground_entity = trace(&start, body->origin, vec3_sub(body->origin, vec3(0, 0, 1))).entity;
    if (body->mode == MOVE_WALKING)
        move_check_water(body, &(MoveWorld){.contents = contents, .user = &start});
}

static void guess_game_code(PredictedMove *predicted_move, bool jump)
{
    const Motion *motion = predicted_move->motion;
    Body *body = &predicted_move->body;
    if (body->mode != MOVE_NOCLIP && !body->water_jumping)
        body->velocity = vec3_scale(body->velocity, 1 - drag_for_each_water_level * body->water_level * motion->step);

    predicted_move->jump_held &= jump;
    if (!jump || body->water_jumping)
        return;
    if (body->water_level >= WATER_WAIST) {
        const int rise = body->water_contents == CONTENTS_SLIME ? RISE_IN_SLIME : RISE_IN_LAVA;
        body->velocity.z = (float)(body->water_contents == CONTENTS_WATER ? RISE_IN_WATER : rise);
    } else if (body->on_ground && !predicted_move->jump_held) {
        body->on_ground = false;
        body->velocity.z += motion->jump_speed;
        predicted_move->jump_held = !motion->jump_repeats;
    }
}

void predicted_move_run(PredictedMove *predicted_move, const MoveCommand *move)
{
    const Motion *motion = predicted_move->motion;
    const MoveWorld world = {trace, trace_brushes, contents, is_ground, .user = predicted_move};
    const MoveRules rules = motion->rules;
    Body *body = &predicted_move->body;
    body->view_angles = move->angles;
    body->angles = move_face(move_lean(body->angles, body->velocity), move->angles);
    move_steer(body, &world, &rules, (MoveWish){move->forward, move->side, move->up}, predicted_move->seconds,
               motion->step);
    guess_game_code(predicted_move, (move->buttons & BUTTON_JUMP) != 0);
    for (int axis = 0; axis < 3; axis++)
        body->velocity.v[axis] = float_clamp(body->velocity.v[axis], -rules.max_velocity, rules.max_velocity);

    if (body->mode == MOVE_NOCLIP) {
        body->origin = vec3_add_scaled(body->origin, body->velocity, motion->step);
    } else if (body->mode == MOVE_FLYING) {
        move_slide(body, &world, motion->step);
    } else {
        if (!move_check_water(body, &world) && !body->water_jumping)
            body->velocity = move_fall(body->velocity, &rules, 1, motion->step);
        move_walk(body, &world, &rules, motion->step);
    }
    predicted_move->seconds += motion->step;
}

const Solid *predicted_move_ground(const PredictedMove *predicted_move)
{
    return predicted_move->body.on_ground ? find_solid(predicted_move->motion, predicted_move->body.ground_entity)
                                          : NULL;
}
