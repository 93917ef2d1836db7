/* Plays the effects that the program makes. It may ask at any point of a frame, even after its last scene, so they wait
 * for the next one. */
#include "engine/client/effects/named_effects.h"
#include "engine/csqc/program.h"

enum { MAX_WAITING_EFFECTS = 4096, MAX_OWN_EFFECTS = 2048 };

static void queue(CsqcProgram *program, CsqcEffect effect)
{
    if (program->game->seeking)
        return;
    if (program->effects.count == MAX_WAITING_EFFECTS)
        qc_fault(program->qc, "asks for over %d effects in one frame", MAX_WAITING_EFFECTS);
    else if (!array_push(&program->effects, effect))
        qc_fault(program->qc, "out of memory");
}

/* The server's numbers serve too, so that it can send them to the program. */
static const char *effect_name(const CsqcProgram *program, uint32_t number)
{
    const size_t own = (size_t)number - NET_MAX_EFFECTS;
    if (number >= NET_MAX_EFFECTS && own < program->effect_names.count)
        return program->effect_names.items[own];
    return effectinfo_system_name(&program->game->effects.effectinfo, number);
}

static void play_message(CsqcProgram *program, const EffectMessage *message)
{
    named_effects_play_message(&program->game->effects, effect_name(program, message->effect), message,
                               program->game->state.time);
}

void csqc_play_effects(CsqcProgram *program)
{
    Game *game = program->game;
    Error error;
    for (size_t i = 0; i < program->effects.count; i++) {
        const CsqcEffect *effect = &program->effects.items[i];
        if (effect->kind == CSQC_EFFECT_SPRAY)
            effects_add_spray(&game->effects, &effect->spray, game->state.time);
        else if (effect->kind == CSQC_EFFECT_MESSAGE)
            play_message(program, &effect->message);
        else if (!effects_add_temp_entity(&game->effects, &game->media, &effect->temp, game->state.time, &error))
            qc_fault(program->qc, "%s", error.text);
    }
    program->effects.count = 0;
}

static void queue_spray(void *program, ParticleSpray spray, int32_t count)
{
    spray.count = (uint8_t)(count == NET_PARTICLE_EXPLOSION ? count : int_clamp(count, 0, NET_PARTICLE_EXPLOSION - 1));
    queue(program, (CsqcEffect){CSQC_EFFECT_SPRAY, .spray = spray});
}

/* The owners of the program's beams come after the server's entities. */
static void queue_temp_entity(void *user, const TempEntity *temp)
{
    CsqcProgram *program = user;
    CsqcEffect effect = {CSQC_EFFECT_TEMP, *temp};
    const uint32_t server_number = program->slots.items[temp->owner].server_number;
    effect.temp.owner = server_number ? server_number : NET_MAX_ENTITIES + temp->owner;
    queue(program, effect);
}

static void queue_message(void *program, const EffectMessage *message)
{
    CsqcEffect effect = {CSQC_EFFECT_MESSAGE, .message = *message};
    effect.message.count = float_clamp(message->count, 0, UINT16_MAX);
    queue(program, effect);
}

static uint32_t number_effect(void *user, const char *name)
{
    CsqcProgram *program = user;
    uint32_t number = 0;
    if (net_is_effect_name(name) && !name_map_find(&program->effect_numbers, name, &number)) {
        number = NET_MAX_EFFECTS + (uint32_t)program->effect_names.count;
        const char *kept = arena_copy_text(&program->texts, name);
        if (program->effect_names.count == MAX_OWN_EFFECTS)
            qc_fault(program->qc, "names more than the limit of %d effects", MAX_OWN_EFFECTS);
        else if (!kept || !array_push(&program->effect_names, kept) ||
                 !name_map_set(&program->effect_numbers, kept, number))
            qc_fault(program->qc, "out of memory");
    }
    return number;
}

static bool is_scripted(void *user, const char *name)
{
    const CsqcProgram *program = user;
    return effectinfo_system_has(&program->game->effects.effectinfo, name);
}

QcEffectSink csqc_effect_sink(CsqcProgram *program)
{
    return (QcEffectSink){program, queue_spray, queue_temp_entity, queue_message, number_effect, is_scripted};
}

static void lightstyle(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    const int32_t style = qc_arg_int(qc, 0);
    if (style >= 0 && style < SCENE_LIGHT_STYLES)
        light_styles_set(&program->game->styles, (uint8_t)style, qc_arg_text(qc, 1));
}

static const QcBuiltinSpec builtins[] = {{35, "lightstyle", lightstyle}};

const QcBuiltinTable csqc_effect_builtins = {"Scenes", QC_SPECS(builtins)};
