#include "engine/client/parse/player_messages.h"

enum { LEAST_SEVERITY = 10 };

static const double pain_face_seconds = 0.2;

static void set_items(Game *game, uint32_t items)
{
    ClientState *state = &game->state;
    const uint32_t gained = game_is_running(game) ? items & ~state->items : 0;
    for (int bit = 0; gained && bit < ITEM_BITS; bit++)
        if (gained >> bit & 1)
            state->item_times[bit] = timeline_event_time(&game->timeline);
    state->items = items;
}

void player_set_stat(Game *game, size_t index, int32_t value)
{
    if (index == STAT_ITEMS)
        set_items(game, (uint32_t)value);
    game->state.stats[index] = value;
    game->state.float_stats[index] = (float)value;
}

void player_set_sent_stat(Game *game, size_t index, int32_t whole, float number)
{
    player_set_stat(game, index, whole);
    game->state.float_stats[index] = number;
    if (!protocol_has_predinfo(game->protocol))
        return;
    ClientData *data = &game->player.data;
    const float bounded = float_clamp(number, INT16_MIN, INT16_MAX);
    if (index == STAT_VIEW_HEIGHT)
        data->view_height = bounded;
    else if (index == STAT_IDEAL_PITCH)
        data->ideal_pitch = bounded;
    else if (index >= STAT_PUNCH_ANGLES && index < STAT_PUNCH_ANGLES + 3)
        data->punch_angles.v[index - STAT_PUNCH_ANGLES] = bounded;
}

void player_follow_deltas(Game *game, bool is_new_update)
{
    const DeltaState *body = delta_entities_find(&game->deltas, (uint32_t)game->state.view_entity);
    if (!body)
        return;
    player_follow_entity(game, game_view_entity(game));
    if (!protocol_has_predinfo(game->protocol))
        return;
    Player *player = &game->player;
    player->previous_velocity = is_new_update ? player->data.velocity : player->previous_velocity;
    player->data.velocity = net_delta_velocity(body);
    player->data.weapon_alpha = body->state.alpha;
    game->state.on_ground = player->data.on_ground = (body->flags & DELTA_FLAG_ON_GROUND) != 0;
}

void player_set_data(Game *game, const ClientData *data)
{
    Player *player = &game->player;
    player->previous_velocity = player->data.velocity;
    player->data = *data;
    game->state.on_ground = data->on_ground;
    game->state.in_water = data->in_water;

    player_set_stat(game, STAT_ITEMS, (int32_t)data->items);
    player_set_stat(game, STAT_HEALTH, data->health);
    player_set_stat(game, STAT_ARMOUR, data->armour);
    player_set_stat(game, STAT_AMMO, data->ammo);
    for (size_t kind = 0; kind < NET_AMMO_KINDS; kind++)
        player_set_stat(game, STAT_SHELLS + kind, data->ammo_counts[kind]);
    player_set_stat(game, STAT_WEAPON_MODEL, data->weapon_model);
    player_set_stat(game, STAT_WEAPON_FRAME, data->weapon_frame);
    player_set_stat(game, STAT_ACTIVE_WEAPON,
                    game->mission_pack ? (int32_t)(1U << data->active_weapon % ITEM_BITS) : data->active_weapon);
}

void player_follow_entity(Game *game, const Entity *entity)
{
    Player *player = &game->player;
    const uint16_t frame = (uint16_t)game->state.stats[STAT_WEAPON_FRAME];
    const bool flash = (entity->state.effects & EFFECT_MUZZLE_FLASH) != 0;
    if (player->weapon_model != game->state.stats[STAT_WEAPON_MODEL])
        player->weapon_animation = (Animation){.frame = frame, .began = timeline_event_time(&game->timeline)};
    player->weapon_model = game->state.stats[STAT_WEAPON_MODEL];
    animation_set_frame(&player->weapon_animation, frame,
                        (Transition){timeline_event_time(&game->timeline), entity->think_interval},
                        flash && game->entities.blend_poses != 2);
    game->events.kinds |= flash ? CLIENT_FIRED : 0;
}

void player_force_aim(Game *game, Vec3 angles)
{
    Player *player = &game->player;
    if (game->state.demo)
        return;
    player->forced_twice = game_is_running(game) && player->forced_sequence + 1 == game->timeline.sequence;
    player->forced_sequence = game->timeline.sequence;
    player->previous_aim = player->aim;
    player->aim = game->state.view_angles = angles;
}

void player_take_damage(Game *game, const Damage *damage)
{
    const float points = (float)(damage->armour + damage->blood);
    const float severity = float_max(points / 2, LEAST_SEVERITY);
    const Entity *entity = game_view_entity(game);
    game->state.face_pain_until = timeline_event_time(&game->timeline) + pain_face_seconds;
    tint_flash_damage(&game->tint, damage, severity);
    if (entity)
        view_kick(&game->view, game->state.view_angles, vec3_sub(damage->from, entity->state.origin), severity);
    game->events.kinds |= CLIENT_HURT;
    game->events.damage += points;
}
