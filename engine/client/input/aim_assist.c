#include "engine/client/input/aim_assist.h"

#include "engine/base/angles.h"
#include "engine/world/hull.h"

static const float cone_degrees = 8, reach = 1500, chest_height = 12;
/* At full strength, as shares of the stick's own turn. */
static const float most_slowing = 0.6f, most_pull = 0.3f;

/* The protocols do not say what is alive. Monsters move in steps, and only the dead ones hold a pose for long. */
static bool is_live_monster(const Game *game, const Entity *entity)
{
    const double still_seconds = 0.4;
    return entity->walker && entity->state.alpha != NET_ALPHA_INVISIBLE &&
           media_model(&game->media, entity->state.model) && entity->animation.previous_began > 0 &&
           game->timeline.time - entity->animation.began < still_seconds;
}

/* The pitch and yaw to turn by, to face the monster in sight that is nearest the crosshair. */
static bool find_target(const Game *game, Vec3 *turn)
{
    const Vec3 eye = game->view.eye.origin, aim = game->state.view_angles;
    const Vec3 forward = angles_to_axes(aim).forward;
    float best = cosf(radians(cone_degrees));
    bool found = false;
    for (size_t i = 0; i < game->entities.present.count; i++) {
        const Entity *entity = &game->entities.all.items[game->entities.present.items[i]];
        const Vec3 chest = vec3_add(entity->origin, vec3(0, 0, chest_height)), way = vec3_sub(chest, eye);
        const float distance = vec3_length(way);
        if (!is_live_monster(game, entity) || distance > reach || vec3_dot(way, forward) <= best * distance ||
            hull_trace_line(game->media.world->bsp, eye, chest).fraction < 1)
            continue;
        const Vec3 facing = angles_facing(way);
        best = vec3_dot(way, forward) / distance;
        *turn = vec3(angle_difference(facing.v[PITCH], aim.v[PITCH]), angle_difference(facing.v[YAW], aim.v[YAW]), 0);
        found = true;
    }
    return found;
}

void aim_assist_apply(const Game *game, float strength, ClientInput *input)
{
    const Vec3 look = vec3(input->look_pitch, input->look_yaw, 0);
    Vec3 turn = vec3(0, 0, 0);
    if (strength <= 0 || vec3_length(look) == 0 || !find_target(game, &turn))
        return;
    const float closeness = strength * float_clamp(1 - vec3_length(turn) / cone_degrees, 0, 1);
    const float pull = float_min(closeness * most_pull * vec3_length(look), vec3_length(turn));
    const Vec3 helped = vec3_add_scaled(vec3_scale(look, 1 - closeness * most_slowing), vec3_normalize(turn), pull);
    input->look_pitch = helped.v[PITCH];
    input->look_yaw = helped.v[YAW];
}
