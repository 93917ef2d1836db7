#include "engine/client/effects/named_effects.h"

#include "engine/base/angles.h"
#include "engine/base/text.h"
#include "engine/client/effects/entity_effects.h"
#include "engine/console/console.h"
#include "engine/files/files.h"
#include "engine/world/hull.h"

static bool play_named(Effects *effects, const char *name, const EffectCall *call)
{
    const char *plain = effectinfo_system_plain_name(name);
    return effectinfo_system_play(&effects->effectinfo, name, call) || effects_add_classic(effects, plain, call) ||
           entity_effects_add_classic_trail(effects, plain, call);
}

void named_effects_play_message(Effects *effects, const char *name, const EffectMessage *message, double time)
{
    const bool is_line = message->kind == EFFECT_MESSAGE_LINE;
    if (message->kind == EFFECT_MESSAGE_FLASH)
        effects_add_flash(effects, message, time);
    else if (message->kind == EFFECT_MESSAGE_RAIN || message->kind == EFFECT_MESSAGE_SNOW)
        effectinfo_system_play_weather(&effects->effectinfo, message, time);
    else
        play_named(effects, name,
                   &(EffectCall){time, message->origin, is_line ? message->end : message->origin, message->velocity,
                                 is_line ? 1 : message->count});
}

bool named_effects_take_note(Game *game, const EffectMessage *note, Error *error)
{
    EffectinfoSystem *effectinfo = &game->effects.effectinfo;
    if (note->kind == EFFECT_MESSAGE_NAME)
        return effectinfo_system_learn_name(effectinfo, note) || error_out_of_memory(error);
    if (note->kind != EFFECT_MESSAGE_ENTITY) {
        named_effects_play_message(&game->effects, effectinfo_system_name(effectinfo, note->effect), note,
                                   timeline_event_time(&game->timeline));
    } else if (note->entity < game->entities.all.count) {
        game->entities.all.items[note->entity].trail_effect = (uint16_t)note->effect;
        game->entities.all.items[note->entity].emitted_effect = (uint16_t)note->emitted;
    }
    return true;
}

void named_effects_restate(const Game *game, uint32_t number, Writer *out)
{
    EffectMessage note = {EFFECT_MESSAGE_NAME, number};
    text_copy(note.name, sizeof note.name, effectinfo_system_name(&game->effects.effectinfo, number));
    if (*note.name)
        net_write_effect_comment(out, &note);
}

static bool check_running(const Game *game, const Args *args)
{
    if (!game_is_running(game))
        log_error(&game->services->log, "%s: no map is running", args->words[0]);
    return game_is_running(game);
}

static void run_reload(void *owner, const Args *args)
{
    Game *game = owner;
    const ClientServices *services = game->services;
    Error error;
    if (check_running(game, args) &&
        !(files_refresh(services->files, &error) &&
          effectinfo_system_load(&game->effects.effectinfo, services, game->media.world, &error)))
        log_error(&services->log, "%s: %s", args->words[0], error.text);
}

static void run_show(void *owner, const Args *args)
{
    enum { REACH = 128, GAP = 4 };
    Game *game = owner;
    if (!check_running(game, args))
        return;
    const Placement eye = game->view.eye;
    const Axes axes = angles_to_axes(eye.angles);
    const Trace trace =
        hull_trace_line(game->media.world->bsp, eye.origin, vec3_add_scaled(eye.origin, axes.forward, REACH + GAP));
    const Vec3 place = vec3_add_scaled(trace.end, axes.forward, -GAP);
    const Vec3 half = vec3_scale(axes.right, float_clamp(text_to_float(args->words[3]), 0, 4096) / 2);
    const EffectCall call = {game->timeline.time, vec3_sub(place, half), vec3_add(place, half),
                             .count = args->count > 2 ? text_to_float(args->words[2]) : 1, .has_no_direction = true};
    if (!effectinfo_system_play(&game->effects.effectinfo, args->words[1], &call))
        log_error(&game->services->log, "showeffect: no script defines \"%s\"", args->words[1]);
}

static void run_rule(void *owner, const Args *args)
{
    Game *game = owner;
    ScriptRule rule;
    Error error;
    if (!script_rule_read(args->words, (size_t)args->count, &rule, &error) ||
        !effectinfo_system_add_rule(&game->effects.effectinfo, &rule, &error))
        log_error(&game->services->log, "%s", error.text);
}

static const CommandSpec commands[] = {
    {"cl_particles_reloadeffects", run_reload, "Read effectinfo.txt and the particle scripts again",
     COMMAND_NOT_FROM_SERVER},
    {"showeffect", run_show, "NAME [COUNT [LENGTH]]: play a scripted effect ahead, as a trail if it has a length"},
    {"r_trail", run_rule, "MODEL EFFECT: give a model a scripted trail; \"\" takes it away"},
    {"r_effect", run_rule, "MODEL EFFECT [replace] [forwards]: make a model give off a scripted effect; \"\" stops it"},
    {"r_partredirect", run_rule, "NAME EFFECT: play another scripted effect in place of one; \"\" undoes it"},
};

bool named_effects_declare(Game *game)
{
    return command_declare(game->services->console, commands, COUNT_OF(commands), game);
}
