/* The builtins that make particles, beams and flashes. A program may ask at any point of a frame, even after its last
 * scene, so they wait for the next one. */
#include "engine/base/text.h"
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

static void play(CsqcProgram *program, const CsqcEffect *effect)
{
    Game *game = program->game;
    const double time = game->state.time;
    const EffectMessage *message = &effect->message;
    Error error;
    if (effect->kind == CSQC_EFFECT_SPRAY)
        effects_add_spray(&game->effects, &effect->spray, time);
    else if (effect->kind == CSQC_EFFECT_WEATHER)
        effectinfo_system_play_weather(&game->effects.effectinfo, message, time);
    else if (effect->kind == CSQC_EFFECT_NAMED)
        named_effects_play(&game->effects, message->name,
                           &(EffectCall){time, message->origin, message->end, message->velocity, message->count});
    else if (!effects_add_temp_entity(&game->effects, &game->media, &effect->temp, time, &error))
        qc_fault(program->qc, "%s", error.text);
}

void csqc_play_effects(CsqcProgram *program)
{
    for (size_t i = 0; i < program->effects.count; i++)
        play(program, &program->effects.items[i]);
    program->effects.count = 0;
}

static void queue_named(CsqcProgram *program, const char *name, Vec3 origin, Vec3 end, Vec3 velocity, float count)
{
    CsqcEffect effect = {CSQC_EFFECT_NAMED, .message = {.origin = origin,
                                                        .end = end,
                                                        .velocity = velocity,
                                                        .count = float_clamp(qc_finite(count), 0, UINT16_MAX)}};
    if (*name && text_copy(effect.message.name, sizeof effect.message.name, name))
        queue(program, effect);
}

/* The server's numbers serve too, so that it can send them to the program. */
static const char *effect_name(const CsqcProgram *program, int32_t number)
{
    const size_t own = (size_t)number - NET_MAX_EFFECTS;
    if (number >= NET_MAX_EFFECTS && own < program->effect_names.count)
        return program->effect_names.items[own];
    return effectinfo_system_name(&program->game->effects.effectinfo, (uint32_t)number);
}

static void particleeffectnum(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    const char *name = qc_arg_text(qc, 0);
    uint32_t number = 0;
    if (net_is_effect_name(name) && !name_map_find(&program->effect_numbers, name, &number)) {
        number = NET_MAX_EFFECTS + (uint32_t)program->effect_names.count;
        const char *kept = arena_copy_text(&program->texts, name);
        if (program->effect_names.count == MAX_OWN_EFFECTS)
            qc_fault(qc, "names more than the limit of %d effects", MAX_OWN_EFFECTS);
        else if (!kept || !array_push(&program->effect_names, kept) ||
                 !name_map_set(&program->effect_numbers, kept, number))
            qc_fault(qc, "out of memory");
    }
    qc_return_float(qc, (float)number);
}

static void pointparticles(Qc *qc, void *program)
{
    const Vec3 origin = qc_arg_point(qc, 1), velocity = qc->argument_count > 2 ? qc_arg_point(qc, 2) : (Vec3){0};
    queue_named(program, effect_name(program, qc_arg_int(qc, 0)), origin, origin, velocity, qc_arg_float_or(qc, 3, 1));
}

/* DarkPlaces takes the entity first, and the other engines the effect. An entity's bits make a tiny number. */
static void trailparticles(Qc *qc, void *program)
{
    const int32_t number = qc_arg_int(qc, qc_has_entity(qc, qc_parameter(qc, 0)->entity) ? 1 : 0);
    queue_named(program, effect_name(program, number), qc_arg_point(qc, 2), qc_arg_point(qc, 3), (Vec3){0}, 1);
}

static uint8_t byte_argument(const Qc *qc, uint32_t index)
{
    return (uint8_t)int_clamp(qc_arg_int(qc, index), 0, UINT8_MAX);
}

static void particle(Qc *qc, void *program)
{
    queue(program, (CsqcEffect){CSQC_EFFECT_SPRAY, .spray = {qc_arg_point(qc, 0), qc_arg_point(qc, 1),
                                                             byte_argument(qc, 3), byte_argument(qc, 2)}});
}

static void queue_point(Qc *qc, CsqcProgram *program, TempKind kind)
{
    queue(program, (CsqcEffect){CSQC_EFFECT_TEMP, {kind, qc_arg_point(qc, 0)}});
}

/* The owners of the program's beams come after the server's entities. */
static void queue_beam(Qc *qc, CsqcProgram *program, TempKind kind)
{
    const QcEntity entity = qc_arg_entity(qc, 0);
    const uint32_t server_number = program->slots.items[entity].server_number;
    const uint32_t owner = server_number ? server_number : NET_MAX_ENTITIES + entity;
    queue(program, (CsqcEffect){CSQC_EFFECT_TEMP, {kind, qc_arg_point(qc, 1), owner, qc_arg_point(qc, 2)}});
}

#define TEMP_BUILTIN(name, queue_kind, kind)                                                                           \
    static void name(Qc *qc, void *program)                                                                            \
    {                                                                                                                  \
        queue_kind(qc, program, kind);                                                                                 \
    }

TEMP_BUILTIN(te_gunshot, queue_point, TEMP_GUNSHOT)
TEMP_BUILTIN(te_spike, queue_point, TEMP_SPIKE)
TEMP_BUILTIN(te_superspike, queue_point, TEMP_SUPER_SPIKE)
TEMP_BUILTIN(te_explosion, queue_point, TEMP_EXPLOSION)
TEMP_BUILTIN(te_tarexplosion, queue_point, TEMP_BLOB_EXPLOSION)
TEMP_BUILTIN(te_wizspike, queue_point, TEMP_WIZARD_SPIKE)
TEMP_BUILTIN(te_knightspike, queue_point, TEMP_KNIGHT_SPIKE)
TEMP_BUILTIN(te_lavasplash, queue_point, TEMP_LAVA_SPLASH)
TEMP_BUILTIN(te_teleport, queue_point, TEMP_TELEPORT)
TEMP_BUILTIN(te_lightning1, queue_beam, TEMP_SHAMBLER_BOLT)
TEMP_BUILTIN(te_lightning2, queue_beam, TEMP_PLAYER_BOLT)
TEMP_BUILTIN(te_lightning3, queue_beam, TEMP_BOSS_BOLT)
TEMP_BUILTIN(te_beam, queue_beam, TEMP_GRAPPLE_BEAM)

static void te_explosion2(Qc *qc, void *program)
{
    queue(program, (CsqcEffect){CSQC_EFFECT_TEMP,
                                {TEMP_MAPPED_EXPLOSION, qc_arg_point(qc, 0), .colour = byte_argument(qc, 1),
                                 .colour_count = byte_argument(qc, 2)}});
}

static void queue_weather(Qc *qc, CsqcProgram *program, EffectMessageKind kind)
{
    queue(program, (CsqcEffect){CSQC_EFFECT_WEATHER,
                                .message = {kind, .colour = byte_argument(qc, 4), .origin = qc_arg_point(qc, 0),
                                            .end = qc_arg_point(qc, 1), .velocity = qc_arg_point(qc, 2),
                                            .count = (float)int_clamp(qc_arg_int(qc, 3), 0, UINT16_MAX)}});
}

TEMP_BUILTIN(te_particlerain, queue_weather, EFFECT_MESSAGE_RAIN)
TEMP_BUILTIN(te_particlesnow, queue_weather, EFFECT_MESSAGE_SNOW)

static void te_blood(Qc *qc, void *program)
{
    const Vec3 origin = qc_arg_point(qc, 0);
    queue_named(program, "TE_BLOOD", origin, origin, qc_arg_point(qc, 1), qc_arg_float(qc, 2));
}

static void te_bloodshower(Qc *qc, void *program)
{
    const Vec3 centre = box_centre((Box){qc_arg_point(qc, 0), qc_arg_point(qc, 1)});
    queue_named(program, "TE_BLOOD", centre, centre, (Vec3){0}, qc_arg_float(qc, 3));
}

static void te_spark(Qc *qc, void *owner)
{
    enum { SPARK_COLOUR = 107 };
    CsqcProgram *program = owner;
    const Vec3 origin = qc_arg_point(qc, 0);
    if (effectinfo_system_has(&program->game->effects.effectinfo, "TE_SPARK"))
        queue_named(program, "TE_SPARK", origin, origin, qc_arg_point(qc, 1), qc_arg_float(qc, 2));
    else
        queue(program,
              (CsqcEffect){CSQC_EFFECT_SPRAY,
                           .spray = {origin, .colour = SPARK_COLOUR,
                                     .count = (uint8_t)int_min(byte_argument(qc, 2), NET_PARTICLE_EXPLOSION - 1)}});
}

/* A light that shrinks to nothing. It takes the origin, the radius, the seconds and the colour. */
static void te_customflash(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    program->flashes[program->flash_count++ % CSQC_MAX_FLASHES] =
        (CsqcFlash){csqc_light_argument(qc, 3), (float)program->game->state.time,
                    float_clamp(qc_finite(qc_arg_float(qc, 2)), 1.0f / 256, 1)};
}

static void lightstyle(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    const int32_t style = qc_arg_int(qc, 0);
    if (style >= 0 && style < SCENE_LIGHT_STYLES)
        light_styles_set(&program->game->styles, (uint8_t)style, qc_arg_text(qc, 1));
}

/* DarkPlaces' quad and coloured kinds show as the plain ones. */
static const QcBuiltinSpec builtins[] = {
    {35, "lightstyle", lightstyle},
    {48, "particle", particle},
    {335, "particleeffectnum", particleeffectnum},
    {336, "trailparticles", trailparticles},
    {337, "pointparticles", pointparticles},
    {405, "te_blood", te_blood},
    {406, "te_bloodshower", te_bloodshower},
    {407, "te_explosionrgb", te_explosion},
    {409, "te_particlerain", te_particlerain},
    {410, "te_particlesnow", te_particlesnow},
    {411, "te_spark", te_spark},
    {412, "te_gunshotquad", te_gunshot},
    {413, "te_spikequad", te_spike},
    {414, "te_superspikequad", te_superspike},
    {415, "te_explosionquad", te_explosion},
    {417, "te_customflash", te_customflash},
    {418, "te_gunshot", te_gunshot},
    {419, "te_spike", te_spike},
    {420, "te_superspike", te_superspike},
    {421, "te_explosion", te_explosion},
    {422, "te_tarexplosion", te_tarexplosion},
    {423, "te_wizspike", te_wizspike},
    {424, "te_knightspike", te_knightspike},
    {425, "te_lavasplash", te_lavasplash},
    {426, "te_teleport", te_teleport},
    {427, "te_explosion2", te_explosion2},
    {428, "te_lightning1", te_lightning1},
    {429, "te_lightning2", te_lightning2},
    {430, "te_lightning3", te_lightning3},
    {431, "te_beam", te_beam},
};

const QcBuiltinTable csqc_effect_builtins = {
    "Effects", QC_SPECS(builtins),
    QC_EXTENSIONS("DP_TE_STANDARDEFFECTBUILTINS", "DP_TE_PARTICLERAIN", "DP_TE_PARTICLESNOW", "FTE_PART_NAMESPACES",
                  "FTE_PART_NAMESPACE_EFFECTINFO", "FTE_PART_SCRIPT", "FTE_SV_POINTPARTICLES")};
