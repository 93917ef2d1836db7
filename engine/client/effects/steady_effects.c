#include "engine/client/effects/steady_effects.h"

#include "engine/client/effects/entity_effects.h"

static void play_brush(Game *game, const EntityState *state, Vec3 origin)
{
    const MediaModel *model = media_model(&game->media, state->model);
    if (model && model->inline_brush && vec3_equal(state->angles, vec3(0, 0, 0)))
        surface_effects_play(&game->effects.effectinfo, model->submodel, origin, game->view.eye.origin,
                             game->timeline.time);
}

static void play_surfaces(Game *game)
{
    EffectinfoSystem *effectinfo = &game->effects.effectinfo;
    const Timeline *timeline = &game->timeline;
    const size_t count = effectinfo->surfaces.patches.count;
    if (count == 0 || !effectinfo->weather ||
        floor(timeline->time / SURFACE_EFFECT_SECONDS) <= floor(timeline->previous_time / SURFACE_EFFECT_SECONDS))
        return;
    effectinfo->surfaces.work = 0;
    surface_effects_play(effectinfo, 0, vec3(0, 0, 0), game->view.eye.origin, timeline->time);
    if (effectinfo->surfaces.patches.items[count - 1].submodel == 0)
        return;
    for (size_t i = 0; i < game->entities.present.count; i++) {
        const Entity *entity = &game->entities.all.items[game->entities.present.items[i]];
        play_brush(game, &entity->state, entity->origin);
    }
    for (size_t i = 0; i < game->statics.all.count; i++) {
        const StaticEntity *entity = &game->statics.all.items[i];
        if (static_entities_was_in_view(&game->statics, entity))
            play_brush(game, &entity->state, entity->state.origin);
    }
}

static void play_statics(Game *game, EffectSteps steps)
{
    if (game->effects.effectinfo.library.scripts.rules_from[RULE_EMIT].count == 0)
        return;
    for (size_t i = 0; i < game->statics.all.count; i++) {
        const StaticEntity *entity = &game->statics.all.items[i];
        if (static_entities_was_in_view(&game->statics, entity))
            entity_effects_emit_still(&game->effects, &entity->state, media_model(&game->media, entity->state.model),
                                      steps);
    }
}

static void play_beams(Game *game, EffectSteps steps)
{
    Effects *effects = &game->effects;
    for (size_t i = 0; i < effects->beams.count; i++) {
        const Beam *beam = &effects->beams.items[i];
        const Vec3 start =
            beam->owner == (uint32_t)game->state.view_entity ? game_player_body(game).origin : beam->start;
        for (int step = 0; beam->effect && step < steps.count; step++) {
            EffectCall call = effects_step_call(effects, steps, step);
            call.origin = start;
            call.end = beam->end;
            effectinfo_system_play(&effects->effectinfo, beam->effect, &call);
        }
    }
}

void steady_effects_update(Game *game)
{
    if (!game->effects.effectinfo.in_use)
        return;
    play_surfaces(game);
    const EffectSteps steps = effects_steps_due(&game->effects, &game->timeline);
    if (steps.count == 0)
        return;
    play_statics(game, steps);
    play_beams(game, steps);
}
