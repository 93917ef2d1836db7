#include "engine/client/game.h"

#include "engine/base/angles.h"
#include "engine/base/text.h"
#include "engine/client/effects/entity_effects.h"
#include "engine/client/effects/named_effects.h"
#include "engine/client/effects/steady_effects.h"
#include "engine/client/view/attachments.h"
#include "engine/console/console.h"
#include "engine/console/play_cvars.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/world/hull.h"

enum { CUT_DEGREES = 45 };

const Entity *game_view_entity(const Game *game)
{
    const size_t number = (size_t)game->state.view_entity;
    return number < game->entities.all.count ? &game->entities.all.items[number] : NULL;
}

Placement game_player_body(const Game *game)
{
    const Entity *entity = game_view_entity(game);
    return entity ? (Placement){entity->origin, entity->angles} : (Placement){0};
}

static void print_position(const Game *game)
{
    const Vec3 origin = game_player_body(game).origin, angles = game->state.view_angles;
    log_info(&game->services->log, "Viewpos: (%.0f %.0f %.0f) %.0f %.0f %.0f", origin.x, origin.y, origin.z, angles.x,
             angles.y, angles.z);
}

static void run_view_position(void *owner, const Args *args)
{
    const Game *game = owner;
    if (game_is_running(game))
        print_position(game);
    else
        log_error(&game->services->log, "viewpos: no map is running");
}

static void run_trace_position(void *owner, const Args *args)
{
    enum { REACH = 1 << 16 };
    const Game *game = owner;
    if (!game_is_running(game)) {
        log_error(&game->services->log, "tracepos: no map is running");
        return;
    }
    const Placement eye = game->view.eye;
    const Vec3 far_end = vec3_add_scaled(eye.origin, angles_to_axes(eye.angles).forward, REACH);
    const Trace trace = hull_trace_line(game->media.world->bsp, eye.origin, far_end);
    if (trace.fraction < 1)
        log_info(&game->services->log, "Tracepos: (%.0f %.0f %.0f)", trace.end.x, trace.end.y, trace.end.z);
    else
        log_info(&game->services->log, "Tracepos: nothing is ahead");
}

static void run_list_entities(void *owner, const Args *args)
{
    const Game *game = owner;
    for (size_t i = 0; game_is_running(game) && i < game->entities.present.count; i++) {
        const uint32_t number = game->entities.present.items[i];
        const EntityState *state = &game->entities.all.items[number].state;
        const MediaModel *model = media_model(&game->media, state->model);
        log_info(&game->services->log, "%5u %-24s frame %3d at (%.1f %.1f %.1f) facing (%.1f %.1f %.1f)",
                 (unsigned)number, model && model->name ? model->name : "", state->frame, state->origin.x,
                 state->origin.y, state->origin.z, state->angles.x, state->angles.y, state->angles.z);
    }
}

static const CommandSpec commands[] = {
    {"viewpos", run_view_position, "Show where the player is and aims, as setpos takes them"},
    {"tracepos", run_trace_position, "Show the point of the map that is straight ahead"},
    {"entities", run_list_entities, "List the entities that the server is sending"},
};

static const CvarSpec cvars[] = {

    {"r_drawviewmodel", "1", "Draw the player's weapon", CVAR_FIELD(Game, draw_weapon), CVAR_SAVED},
    {"r_lerpmodels", "1", "Blend poses: 0 never, 1 except for flames and muzzle flashes, 2 always",
     CVAR_FIELD(Game, entities.blend_poses), CVAR_SAVED, 0, 2},
    {"r_lerpmove", "1", "Smooth the steps of monsters", CVAR_FIELD(Game, entities.blend_steps), CVAR_SAVED},
    {"cl_nolerp", "0", "Show the server's latest update as it is", CVAR_FIELD(Game, no_lerp)},
    {"r_pos", "0", "Print viewpos in every frame", CVAR_FIELD(Game, show_position)},
};

/* Resets all of the level's state except its media. */
static void forget_level(Game *game)
{
    CLIENT_TELL(game, end_level);
    game->state = (ClientState){.level_number = game->state.level_number + 1, .demo = game->state.demo};
    game->signon = 0;
    /* From 1, so that no entity seems to have been in an update already. */
    game->timeline = (Timeline){.sequence = 1, .exact = game->timeline.exact};
    game->player = (Player){.data.view_height = NET_DEFAULT_VIEW_HEIGHT};
    game->prediction = (Prediction){0};
    game->loops.count = 0;
    game->rewinding = false;
    writer_clear(&game->setup);
    game->static_messages.count = 0;
    entities_clear(&game->entities);
    delta_entities_clear(&game->deltas);
    static_entities_clear(&game->statics);
    sky_sight_free(&game->sky_sight);
    effects_clear(&game->effects);
    effectinfo_system_free(&game->effects.effectinfo);
    light_styles_clear(&game->styles);
    view_clear(&game->view);
    tint_clear(&game->tint);
}

bool game_init(Game *game, const ClientServices *services)
{
    Console *console = services->console;
    game->services = services;
    game->protocol = protocol_of_version(PROTOCOL_NETQUAKE);
    forget_level(game);
    return cvar_declare(console, cvars, COUNT_OF(cvars), game) &&
           command_declare(console, commands, COUNT_OF(commands), game) && media_declare(&game->media, services) &&
           effects_declare(&game->effects, console) && light_styles_declare(&game->styles, console) &&
           atmosphere_declare(&game->atmosphere, services, &game->timeline) && view_declare(&game->view, console) &&
           tint_declare(&game->tint, console) && named_effects_declare(game);
}

void game_free(Game *game)
{
    const void *const owners[] = {game,        &game->media, &game->effects,    &game->styles,
                                  &game->view, &game->tint,  &game->atmosphere, &game->atmosphere.wind};
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        console_forget(game->services->console, owners[i]);
    media_stop_sharing(&game->media);
    writer_free(&game->setup);
    array_free(&game->static_messages);
    array_free(&game->message_ends);
    entities_free(&game->entities);
    delta_entities_free(&game->deltas);
    map_lights_free(&game->map_lights);
    static_entities_free(&game->statics);
    sky_sight_free(&game->sky_sight);
    brush_entities_free(&game->brushes);
    effects_free(&game->effects);
}

bool game_begin_level(Game *game, const ServerInfo *info, Reader *in, Error *error)
{
    forget_level(game);
    if (!media_load(&game->media, in, error) ||
        !effectinfo_system_load(&game->effects.effectinfo, game->services, game->media.world, error))
        return false;
    ClientState *state = &game->state;
    const Model *world = game->media.world;
    game->protocol = info->protocol;
    /* A stat is 0 until it is sent. */
    game->player.data.view_height = protocol_has_predinfo(info->protocol) ? 0 : NET_DEFAULT_VIEW_HEIGHT;
    state->max_players = info->max_players;
    state->deathmatch = info->deathmatch;
    text_copy(state->level_name, sizeof state->level_name, info->level_name);
    path_with_extension(state->map_name, sizeof state->map_name,
                        world->name + (text_starts_fold(world->name, "maps/") ? strlen("maps/") : 0), "");
    atmosphere_reset(&game->atmosphere, world->bsp->entities);
    const Scene *last = game->media.services->settings;
    Scene coming = {.settings = last ? last->settings : NULL, .model_settings = last ? last->model_settings : NULL};
    atmosphere_add_to_scene(&game->atmosphere, &coming);
    effectinfo_system_add_to_scene(&game->effects.effectinfo, &coming);
    return media_upload_level(&game->media, &coming, error);
}

void game_end_level(Game *game)
{
    forget_level(game);
    atmosphere_reset(&game->atmosphere, "");
    media_unload(&game->media);
}

void game_keep_message(Game *game, Bytes message)
{
    writer_u32(&game->setup, (uint32_t)message.size);
    writer_put(&game->setup, message.data, message.size);
    static_messages_note(game, message);
}

bool game_aim_is_forced(const Game *game)
{
    const Player *player = &game->player;
    /* If a weapon is in view this is not a cutscene, but a seamless teleporter that turns the player. */
    return player->forced_twice && player->forced_sequence + 1 >= game->timeline.sequence &&
           game->state.stats[STAT_WEAPON_MODEL] == 0;
}

static void update_player(Game *game)
{
    ClientState *state = &game->state;
    const Player *player = &game->player;
    const float blend = game->timeline.blend;
    state->velocity = vec3_lerp(player->previous_velocity, player->data.velocity, blend);
    if (state->demo || game->rewinding) {
        state->view_angles = angles_lerp(player->previous_aim, player->aim, blend);
    } else if (game_aim_is_forced(game)) {
        const bool cut = fabsf(angle_difference(player->aim.v[YAW], player->previous_aim.v[YAW])) > CUT_DEGREES;
        const bool arrived = cut || player->forced_sequence != game->timeline.sequence;
        state->view_angles = arrived ? player->aim : angles_lerp(player->previous_aim, player->aim, blend);
    }
}

static void show_prediction(Game *game)
{
    const Prediction *prediction = &game->prediction;
    const size_t number = (size_t)game->state.view_entity;
    if (!prediction->shown || number >= game->entities.all.count)
        return;
    game->entities.all.items[number].origin = prediction->origin;
    game->state.velocity = prediction->velocity;
    game->state.on_ground = prediction->on_ground;
}

void game_describe_look(const Game *game, unsigned scopes, Writer *out)
{
    const ClientServices *services = game->services;
    const Shift *shift = &game->tint.in_air;
    atmosphere_describe(&game->atmosphere, out);
    if (shift->strength > 0)
        writer_format(out, "v_cshift %g %g %g %g\n", shift->red, shift->green, shift->blue, shift->strength);
    if (services->describe_music)
        services->describe_music(services->music_user, out);

    Writer changed = {0};
    play_cvars_copy(services->console, scopes, &changed);
    for (Reader in = reader_over(writer_bytes(&changed)); reader_remaining(&in) > 0 && !in.failed;) {
        const char *name = reader_text(&in);
        play_cvars_write_line(services->console, scopes, name, reader_text(&in), out);
    }
    out->failed |= changed.failed;
    writer_free(&changed);
}

static void end_update(Game *game)
{
    if (!game->entities.unsettled)
        return;
    const Entities *entities = &game->entities;
    const bool has_deltas = protocol_has_deltas(game->protocol);
    brush_entities_list_moved(&game->brushes, &game->media, entities,
                              has_deltas ? game->deltas.changed.items : entities->present.items,
                              has_deltas ? game->deltas.changed.count : entities->present.count);
    entities_settle(&game->entities, &game->brushes, (uint32_t)game->state.view_entity, &game->timeline);
}

void game_begin_update(Game *game, double time)
{
    end_update(game);
    timeline_add_update(&game->timeline, time);
    if (protocol_has_deltas(game->protocol))
        delta_entities_begin_update(&game->deltas, &game->entities);
    else
        game->entities.present.count = 0;
}

/* How far a lift has raised the player since the last picture. */
static float lift_rise(const Game *game)
{
    const Entity *body = game_view_entity(game);
    const Entity *lift = body && body->carrier ? &game->entities.all.items[body->carrier] : NULL;
    return lift ? lift->origin.z - lift->previous_origin.z : 0;
}

void game_update(Game *game, double seconds)
{
    end_update(game);
    game->state.time = game->timeline.time;
    update_player(game);
    entities_interpolate(&game->entities, &game->timeline);
    show_prediction(game);
    tint_fade(&game->tint, seconds);
    view_place(&game->view, &(ViewSubject){.state = &game->state,
                                           .map = game->media.world->bsp,
                                           .body = game_player_body(game),
                                           .lift_rise = lift_rise(game),
                                           .view_height = game->player.data.view_height,
                                           .punch = game->player.data.punch_angles,
                                           .seconds = fmax(game->timeline.time - game->timeline.previous_time, 0)});
    attachments_place(game);
    for (size_t i = 0; i < game->entities.present.count; i++) {
        Entity *entity = &game->entities.all.items[game->entities.present.items[i]];
        entity_effects_lay_trail(&game->effects, entity, media_model(&game->media, entity->state.model),
                                 &game->timeline);
    }
    steady_effects_update(game);
    if (game->show_position)
        print_position(game);
}
