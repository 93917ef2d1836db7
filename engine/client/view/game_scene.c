/* Turns a Game into a scene and a sound listener: game_build_scene and game_update_sound of game.h. */
#include "engine/base/angles.h"
#include "engine/client/effects/entity_effects.h"
#include "engine/client/game.h"
#include "engine/console/cvar.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/sound/mixer.h"
#include "engine/world/flush.h"
#include "engine/world/hull.h"
#include "engine/world/visibility.h"

#include <string.h>

enum { PICKUP_DEGREES_A_SECOND = 100 };
/* A body that pitched as far as its aim would lie flat. */
static const float body_pitch_share = 0.3f;

/* Whether a brush entity shares no plane with the world. It is tested when it comes to rest, and keeps that result
 * while it moves. */
static bool is_not_coplanar(const Game *game, Entity *entity, const MediaModel *model)
{
    if (model->model != game->media.world || !vec3_equal(entity->angles, vec3(0, 0, 0)) ||
        net_decode_scale(entity->state.scale) != 1)
        return false;
    if (!entity->coplanar_tested && vec3_equal(entity->from_origin, entity->state.origin)) {
        entity->not_coplanar = !flush_with_world(model->model->bsp, model->submodel, entity->state.origin);
        entity->coplanar_tested = true;
    }
    return entity->not_coplanar;
}

static bool is_seen_from_outside(const Game *game)
{
    return game->view.settings.chase || game->view.is_free;
}

static bool shows_weapon(const Game *game)
{
    const ClientState *state = &game->state;
    return game->draw_weapon && !is_seen_from_outside(game) && !state->intermission && state->stats[STAT_HEALTH] > 0 &&
           !(state->items & ITEM_INVISIBILITY);
}

static bool shows_anchored(const Game *game, Anchor anchor)
{
    if (anchor == ANCHOR_BODY)
        return is_seen_from_outside(game) && !game->state.intermission;
    return anchor == ANCHOR_WORLD || (anchor == ANCHOR_EYE && shows_weapon(game));
}

static bool shows_own_shadow(const Game *game, const Scene *scene, const Model *model)
{
    return !game->state.intermission && scene->settings && scene->settings->model_shadows > 0 &&
           (model->kind == MODEL_MDL || model->kind == MODEL_SKELETAL);
}

static void add_entity(Game *game, const SceneBuilder *builder, uint32_t number)
{
    const ClientState *state = &game->state;
    Entity *entity = &game->entities.all.items[number];
    const MediaModel *model = media_model(&game->media, entity->state.model);
    if (entity->anchor == ANCHOR_MISSING)
        return;
    entity_effects_add_to_scene(&game->effects, entity, number, model, game->styles.flat, builder->scene);
    const bool is_viewer = number == (uint32_t)state->view_entity;
    const Anchor anchor = is_viewer ? ANCHOR_BODY : entity->anchor;
    const bool is_hidden = !shows_anchored(game, anchor);
    if (!model || number == 0 ||
        (is_hidden && !(anchor == ANCHOR_BODY && shows_own_shadow(game, builder->scene, model->model))) ||
        (!entity->emitted_effect && entity_effects_hide_model(&game->effects, model)))
        return;

    EntityDesc desc = {.model = model,
                       .state = &entity->state,
                       .origin = entity->origin,
                       .angles = entity->angles,
                       .animation = &entity->animation,
                       .light = &entity->light,
                       /* One light sample serves for the whole of a monster's step. */
                       .light_point = entity->steps && !entity->is_attached ? entity->state.origin : entity->origin,
                       .key = number,
                       .flags = number <= (uint32_t)state->max_players ? ENTITY_PLAYER : 0};
    if (is_hidden)
        desc.flags |= ENTITY_SHADOW_ONLY;
    if (is_not_coplanar(game, entity, model))
        desc.flags |= ENTITY_NOT_COPLANAR;
    if (entity->anchor == ANCHOR_EYE)
        desc.flags |= ENTITY_WEAPON;
    if (entity_model_flags(entity, model->model->flags) & MODEL_ROTATES)
        desc.angles.v[YAW] = (float)fmod(state->time * PICKUP_DEGREES_A_SECOND, 360);
    if (is_viewer && state->stats[STAT_HEALTH] > 0)
        desc.angles = vec3(-state->view_angles.v[PITCH] * body_pitch_share, state->view_angles.v[YAW], 0);

    SceneEntity *added = scene_builder_add(builder, &desc);
    if (added)
        added->colormod = entity->colormod;
    if (added && entity->state.colormap >= 1 && entity->state.colormap <= state->max_players) {
        added->flags |= ENTITY_RECOLOURED;
        added->shirt = state->scores[entity->state.colormap - 1].shirt;
        added->pants = state->scores[entity->state.colormap - 1].pants;
    }
}

static void add_weapon_model(Game *game, const SceneBuilder *builder)
{
    const ClientState *state = &game->state;
    const MediaModel *model = media_model(&game->media, (size_t)state->stats[STAT_WEAPON_MODEL]);
    if (!model || !shows_weapon(game))
        return;
    /* It goes along with a camera that is not at the eye. */
    const SceneView *view = scene_last_view(builder->scene);
    const Placement eye = game->view.eye, weapon = game->view.weapon;
    const Vec3 turn = vec3_sub(view->angles, eye.angles);
    const Vec3 origin = vec3_add(weapon.origin, vec3_sub(view->origin, eye.origin));
    scene_builder_add(builder, &(EntityDesc){.model = model,
                                             .state = &(EntityState){.alpha = game->player.data.weapon_alpha},
                                             .origin = origin,
                                             .angles = vec3_add(weapon.angles, vec3(-turn.x, turn.y, turn.z)),
                                             .animation = &game->player.weapon_animation,
                                             .light = &game->player.weapon_light,
                                             .light_point = game->view.weapon.origin,
                                             .key = KEY_WEAPON,
                                             .flags = ENTITY_WEAPON});
}

static bool is_liquid(int contents)
{
    return contents == CONTENTS_WATER || contents == CONTENTS_SLIME || contents == CONTENTS_LAVA;
}

/* A brush entity whose skin is a kind of liquid is made of it. */
static int contents_at(const Game *game, Vec3 eye)
{
    for (size_t i = 0; i < game->entities.present.count; i++) {
        const Entity *entity = &game->entities.all.items[game->entities.present.items[i]];
        const int contents = entity->state.skin - 256;
        const MediaModel *brush = is_liquid(contents) ? media_model(&game->media, entity->state.model) : NULL;
        if (brush && brush->model->kind == MODEL_BRUSH &&
            hull_model_holds(brush->model->bsp, brush->submodel, entity->origin, entity->angles, eye, (Box){0}))
            return contents;
    }
    return hull_point_contents(game->media.world->bsp, eye);
}

static bool ignores_vis(const Game *game)
{
    return cvar_number(cvar_find(game->services->console, "r_novis")) != 0;
}

static SceneBuilder add_entities(Game *game, unsigned parts, Scene *scene)
{
    SceneBuilder builder = scene_builder_over(scene, game->entities.blend_poses);
    builder.brushes = &game->brushes;
    builder.baked_lights = map_lights_baked(&game->map_lights, scene);
    for (size_t i = 0; (parts & GAME_ENTITIES) && i < game->entities.present.count; i++)
        add_entity(game, &builder, game->entities.present.items[i]);
    return builder;
}

static void add_fixtures(Game *game, const SceneBuilder *builder)
{
    static_entities_add_models(&game->statics, &game->media, &game->effects, builder, ignores_vis(game));
    map_lights_add_to_scene(&game->map_lights, game->state.max_players > 1 && !game->state.deathmatch, builder->scene);
}

/* The scene's last view, which is still empty, becomes the room's, and the player's follows it. The room keeps its
 * place while no sky shows, so that the renderer's caches stay with their views. */
static bool add_sky_room(Game *game, unsigned parts, Scene *scene)
{
    const SkyRoom *room = &game->atmosphere.room;
    const SceneView own = *scene_last_view(scene);
    const SceneBuilder outlook = scene_builder_over(scene, 0);
    const bool shows = !(scene->settings && scene->settings->fast_sky) &&
                       sky_sight_has_sky(&game->sky_sight, scene->world->bsp, &outlook, ignores_vis(game));
    SceneView *view = &scene->views.items[scene->views.count - 1];
    view->is_sky_room = true;
    view->origin = sky_room_eye(room, own.origin);
    view->angles = sky_room_angles(room, own.angles, scene->time);
    if (shows) {
        const size_t bursts = scene->bursts.count;
        const SceneBuilder builder = add_entities(game, parts, scene);
        add_fixtures(game, &builder);
        scene->bursts.count = bursts; /* which the player's view adds too */
    } else {
        view->viewport = (Rect){0};
    }
    if (scene_add_view(scene, own))
        return true;
    scene->views.count--;
    return false;
}

bool game_add_view(Game *game, SceneView view, unsigned parts, Scene *scene, SceneBuilder *builder)
{
    const int contents = view.omits_world ? CONTENTS_EMPTY : contents_at(game, view.origin);
    view.underwater = !view.omits_world && (is_liquid(contents) || game->player.forced_underwater);
    if (!game->view.is_free && !view.omits_world)
        tint_blend(&game->tint, &game->state, contents, view.tint);
    if (!scene_add_view(scene, view))
        return false;
    /* All views are lit by one set of styles, which is the first player's. */
    if (!scene->world)
        light_styles_evaluate(&game->styles, game->state.time, scene->styles);
    scene->world = game->media.world;
    scene->time = game->state.time;
    atmosphere_add_to_scene(&game->atmosphere, scene);
    media_follow_lighting(&game->media, scene);

    brush_entities_list_drawn(&game->brushes, &game->media, &game->entities, &game->statics);
    if (game->atmosphere.room.exists && !view.omits_world && !add_sky_room(game, parts, scene))
        return false;
    *builder = add_entities(game, parts, scene);
    if (!view.omits_world) {
        effects_add_models(&game->effects, builder, (uint32_t)game->state.view_entity, game_player_body(game).origin);
        add_fixtures(game, builder);
    }
    if (parts & GAME_WEAPON)
        add_weapon_model(game, builder);
    return true;
}

void game_build_scene(Game *game, Rect viewport, Scene *scene)
{
    SceneBuilder builder;
    game_add_view(game, view_describe(&game->view, game->view.eye, viewport, scene), GAME_ENTITIES | GAME_WEAPON, scene,
                  &builder);
}

void game_update_sound(const Game *game)
{
    const Bsp *bsp = game->media.world->bsp;
    const GameListener ears = game->listener.is_set ? game->listener
                                                    : (GameListener){true, game->view.eye.origin,
                                                                     angles_to_axes(game->view.eye.angles).right};
    Listener listener = {.origin = ears.origin,
                         .right = ears.right,
                         .entity = game->state.view_entity,
                         .underwater = is_liquid(contents_at(game, ears.origin)),
                         .player = game->services->player};
    memcpy(listener.ambient_levels, bsp->leafs[visibility_leaf_at(bsp, ears.origin)].ambient, AMBIENT_COUNT);
    mixer_set_listener(game->services->mixer, &listener);
}
