#include "engine/client/predict/motion.h"

#include "engine/base/text.h"
#include "engine/client/game.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/world/hull.h"

enum { LARGEST_NUMBER = 1 << 24, SOLID_REACH = 256, USUAL_JUMP_SPEED = 270 };

static const float shortest_step = 0.001f, longest_step = 0.1f, usual_step = 1.0f / 72;
static const Box player_box = {{{-16, -16, -24}}, {{16, 16, 32}}};
static const MoveRules usual_rules = {.gravity = 800,
                                      .max_velocity = 2000,
                                      .max_speed = 320,
                                      .accelerate = 10,
                                      .friction = 4,
                                      .edge_friction = 2,
                                      .stop_speed = 100};

static float bounded(float number)
{
    return isnan(number) ? 0 : float_clamp(number, -LARGEST_NUMBER, LARGEST_NUMBER);
}

static Vec3 bounded_vector(Vec3 vector)
{
    return vec3(bounded(vector.x), bounded(vector.y), bounded(vector.z));
}

void motion_take_rule(MotionGuesses *guesses, const char *name, const char *value)
{
    const float number = bounded(text_to_float(value));
    if (text_equal(name, "sv_maxspeed")) {
        guesses->max_speed = number;
    } else if (text_equal(name, "sv_friction")) {
        guesses->friction = number;
    } else if (text_equal(name, "sv_gravity")) {
        guesses->gravity = number;
        guesses->has_gravity = true;
    }
}

static float stat(const Game *game, int index)
{
    return bounded(game->state.float_stats[index]);
}

static void take_stated_rules(Motion *motion, const Game *game, const DeltaState *player)
{
    const int flags = game->state.stats[STAT_MOVE_FLAGS], type = player->move_type & DELTA_MOVE_TYPE_MASK;
    motion->predictable = type == DELTA_MOVE_WALK || type == DELTA_MOVE_FLY || type == DELTA_MOVE_NOCLIP;
    motion->rules = (MoveRules){
        .gravity = bounded(stat(game, STAT_GRAVITY) * stat(game, STAT_GRAVITY_SCALE)),
        .max_velocity = fabsf(stat(game, STAT_MAX_VELOCITY)),
        .max_speed = stat(game, STAT_MAX_SPEED),
        .accelerate = stat(game, STAT_ACCELERATE),
        .friction = stat(game, STAT_FRICTION),
        .edge_friction = stat(game, STAT_EDGE_FRICTION),
        .stop_speed = stat(game, STAT_STOP_SPEED),
        .no_step = (flags & MOVE_FLAG_NO_STEP) != 0,
        .free_noclip = (flags & MOVE_FLAG_FREE_NOCLIP) != 0,
    };
    motion->step = float_clamp(stat(game, STAT_TICK_SECONDS), shortest_step, longest_step);
    motion->jump_speed = stat(game, STAT_JUMP_SPEED);
    motion->jump_held = (player->move_type & DELTA_MOVE_JUMP_HELD) != 0;
    motion->jump_repeats = (flags & MOVE_FLAG_JUMP_REPEATS) != 0;

    Body *body = &motion->body;
    body->mode = type == DELTA_MOVE_NOCLIP ? MOVE_NOCLIP : type == DELTA_MOVE_FLY ? MOVE_FLYING : MOVE_WALKING;
    body->water_jumping = (flags & MOVE_FLAG_WATER_JUMPING) != 0;
    body->water_jump_velocity = vec3(stat(game, STAT_WATER_JUMP), stat(game, STAT_WATER_JUMP + 1), 0);
    body->hold_until = bounded((float)(stat(game, STAT_HOLD_UNTIL) - game->timeline.latest));
}

/* Gravity is measured in flight, and believed when two measurements in a row agree and differ from the last belief. */
static void learn_from_update(MotionGuesses *guesses, const Game *game, const Body *body, const MoveCommand *last_run)
{
    const float slack = 25;
    const double seconds = game->timeline.latest - guesses->time;
    if (seconds < shortest_step)
        return;
    const bool falls = !body->on_ground && !guesses->on_ground &&
                       hull_point_contents(game->media.world->bsp, body->origin) == CONTENTS_EMPTY;
    const float measured = falls ? (float)((guesses->rise - body->velocity.z) / seconds) : INFINITY;
    if (falls && fabsf(measured - guesses->measured_gravity) < slack && fabsf(measured - guesses->gravity) > slack)
        guesses->gravity = bounded((measured + guesses->measured_gravity) / 2);
    guesses->jump_held |= guesses->on_ground && !body->on_ground && body->velocity.z > 0;
    guesses->jump_held &= (last_run->buttons & BUTTON_JUMP) != 0;

    guesses->time = game->timeline.latest;
    guesses->on_ground = body->on_ground;
    guesses->rise = body->velocity.z;
    guesses->measured_gravity = measured;
}

static void guess_rules(Motion *motion, MotionGuesses *guesses, const Game *game, const MoveCommand *last_run)
{
    guesses->gravity = guesses->has_gravity ? guesses->gravity : usual_rules.gravity;
    guesses->has_gravity = true;
    learn_from_update(guesses, game, &motion->body, last_run);
    motion->predictable = game->state.view_entity <= game->state.max_players && game->state.stats[STAT_HEALTH] > 0 &&
                          motion->body.eye_height != 0;
    motion->rules = usual_rules;
    motion->rules.gravity = guesses->gravity;
    motion->rules.max_speed = guesses->max_speed > 0 ? guesses->max_speed : usual_rules.max_speed;
    motion->rules.friction = guesses->friction > 0 ? guesses->friction : usual_rules.friction;
    motion->jump_speed = USUAL_JUMP_SPEED;
    motion->jump_held = guesses->jump_held;
}

/* Doors and lifts are taken for solid. A monster or a player cannot be told from a corpse. */
static uint16_t guess_solid(const MediaModel *model)
{
    return model && model->inline_brush ? DELTA_SOLID_BRUSH : DELTA_SOLID_NOT;
}

/* False if the entity is not in the way, or is a turned brush, which prediction does not handle. */
static bool describe_solid(const Game *game, uint32_t number, bool is_stated, Solid *solid)
{
    const DeltaState *entity = &game->deltas.all.items[number].state;
    const MediaModel *model = media_model(&game->media, entity->state.model);
    const uint16_t form = is_stated ? entity->solid : guess_solid(model);
    if (form == DELTA_SOLID_NOT)
        return false;
    *solid = (Solid){(uint16_t)number, 0, bounded_vector(entity->state.origin), net_decode_solid(form)};
    if (form != DELTA_SOLID_BRUSH)
        return true;
    if (!model || model->model->kind != MODEL_BRUSH || !vec3_equal(entity->state.angles, vec3(0, 0, 0)))
        return false;
    solid->model = entity->state.model;
    solid->box = model->model->bsp->models[model->submodel].bounds;
    return true;
}

static float gap_between(Box a, Box b)
{
    const Vec3 gaps = vec3_max(vec3_sub(a.mins, b.maxs), vec3_sub(b.mins, a.maxs));
    return vec3_length(vec3_max(gaps, vec3(0, 0, 0)));
}

static void list_solids(Motion *motion, const Game *game, bool is_stated)
{
    const Box own = box_move(motion->body.box, motion->body.origin);
    float gaps[MOTION_MOST_SOLIDS] = {0};
    for (size_t i = 0; i < game->entities.present.count; i++) {
        const uint32_t number = game->entities.present.items[i];
        Solid solid;
        if (number == (uint32_t)game->state.view_entity || !describe_solid(game, number, is_stated, &solid))
            continue;
        const float gap = gap_between(own, box_move(solid.box, solid.origin));
        if (!(gap < (motion->solid_count < MOTION_MOST_SOLIDS ? SOLID_REACH : gaps[MOTION_MOST_SOLIDS - 1])))
            continue;
        motion->solid_count = size_min(motion->solid_count + 1, MOTION_MOST_SOLIDS);
        size_t at = motion->solid_count - 1;
        for (; at > 0 && gaps[at - 1] > gap; at--) {
            gaps[at] = gaps[at - 1];
            motion->solids[at] = motion->solids[at - 1];
        }
        gaps[at] = gap;
        motion->solids[at] = solid;
    }
}

void motion_gather(Motion *motion, MotionGuesses *guesses, const Game *game, bool is_sconce,
                   const MoveCommand *last_run)
{
    const DeltaState *player = delta_entities_find(&game->deltas, (uint32_t)game->state.view_entity);
    const bool is_stated =
        is_sconce && game->state.float_stats[STAT_TICK_SECONDS] > 0 && (!player || player->move_type);
    /* Moves keep the server's pace even while the view is from a camera. */
    *motion = (Motion){.step = motion->step > 0 ? motion->step : usual_step};
    if (!player)
        return;
    motion->body = (Body){
        .origin = bounded_vector(player->state.origin),
        .velocity = net_delta_velocity(player),
        .box = is_stated ? net_decode_solid(player->solid) : player_box,
        .on_ground = (player->flags & DELTA_FLAG_ON_GROUND) != 0,
        .angles = bounded_vector(player->state.angles),
        .eye_height = game->player.data.view_height,
    };
    if (is_stated)
        take_stated_rules(motion, game, player);
    else
        guess_rules(motion, guesses, game, last_run);
    list_solids(motion, game, is_stated);
}
