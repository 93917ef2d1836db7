#include "engine/client/effects/entity_effects.h"

#include "engine/base/angles.h"
#include "engine/base/text.h"

enum { TRAIL_PATTERN_LENGTH = 1 << 14, MAX_TRAIL_PARTICLES = 1024, FLICKER_RANGE = 32 };

typedef struct {
    uint32_t flag;
    BurstKind burst;
    float spacing;
    const char *name; /* in effectinfo.txt */
} Trail;

/* Checked in order: the first match is used. */
static const Trail trails[] = {
    {MODEL_TRAIL_GIB, BURST_TRAIL_BLOOD, 3, "TR_BLOOD"},
    {MODEL_TRAIL_ZOMBIE, BURST_TRAIL_LIGHT_BLOOD, 6, "TR_SLIGHTBLOOD"},
    {MODEL_TRAIL_WIZARD, BURST_TRAIL_WIZARD, 3, "TR_WIZSPIKE"},
    {MODEL_TRAIL_KNIGHT, BURST_TRAIL_KNIGHT, 3, "TR_KNIGHTSPIKE"},
    {MODEL_TRAIL_ROCKET, BURST_TRAIL_ROCKET, 3, "TR_ROCKET"},
    {MODEL_TRAIL_GRENADE, BURST_TRAIL_GRENADE, 3, "TR_GRENADE"},
    {MODEL_TRAIL_VORE, BURST_TRAIL_VORE, 3, "TR_VORESPIKE"},
};

static const Trail *trail_of(uint32_t model_flags)
{
    for (size_t i = 0; i < COUNT_OF(trails); i++)
        if (model_flags & trails[i].flag)
            return &trails[i];
    return NULL;
}

/* An entity's trail: an effectinfo.txt effect, a classic one, or none. */
typedef struct {
    const char *effect_name;
    const Trail *classic;
    const Trail *replaced; /* the model's own, if the effect stands in for it */
} TrailChoice;

static const Trail *trail_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(trails); i++)
        if (text_equal_fold(trails[i].name, name))
            return &trails[i];
    return NULL;
}

static const ScriptRule *rule_for(const EffectinfoSystem *effectinfo, ScriptRuleKind kind, const MediaModel *model)
{
    const ParticleScripts *scripts = &effectinfo->library.scripts;
    const ScriptRule *rule =
        scripts->rules.count > 0 && model ? particle_scripts_rule(scripts, kind, model->name) : NULL;
    return rule && effectinfo_system_has(effectinfo, rule->to) ? rule : NULL;
}

bool entity_effects_hide_model(const Effects *effects, const MediaModel *model)
{
    const ScriptRule *rule = rule_for(&effects->effectinfo, RULE_EMIT, model);
    return rule && rule->hides_model;
}

/* What an entity gives off where it stands. It has no name if that is nothing. */
typedef struct {
    const char *name;
    bool forwards; /* or else downwards */
} Emission;

static Emission choose_emission(const EffectinfoSystem *effectinfo, uint32_t number, const MediaModel *model)
{
    if (number)
        return (Emission){effectinfo_system_name(effectinfo, number), true};
    const ScriptRule *rule = rule_for(effectinfo, RULE_EMIT, model);
    return rule ? (Emission){rule->to, rule->forwards} : (Emission){0};
}

static void emit(Effects *effects, Emission emission, EffectCall call, Vec3 origin, Vec3 angles)
{
    const Axes axes = angles_to_axes(angles);
    call.origin = call.end = origin;
    call.velocity = emission.forwards ? axes.forward : vec3_scale(axes.up, -1);
    effectinfo_system_play(&effects->effectinfo, emission.name, &call);
}

void entity_effects_emit_still(Effects *effects, const EntityState *state, const MediaModel *model, EffectSteps steps)
{
    const Emission emission = choose_emission(&effects->effectinfo, 0, model);
    for (int i = 0; emission.name && i < steps.count; i++)
        emit(effects, emission, effects_step_call(effects, steps, i), state->origin, state->angles);
}

/* The trail that game code chose overrides the model's, unless no effect has that name. */
static TrailChoice choose_trail(const EffectinfoSystem *effectinfo, const Entity *entity, const MediaModel *model)
{
    if (entity->trail_effect) {
        const char *name = effectinfo_system_name(effectinfo, entity->trail_effect);
        if (effectinfo_system_has(effectinfo, name))
            return (TrailChoice){name};
        const Trail *classic = trail_named(effectinfo_system_plain_name(name));
        if (classic)
            return (TrailChoice){.classic = classic};
    }
    const ScriptRule *rule = rule_for(effectinfo, RULE_TRAIL, model);
    if (rule)
        return (TrailChoice){rule->to};
    const uint32_t flags = entity_model_flags(entity, media_model_flags(model));
    const Trail *trail = flags ? trail_of(flags) : NULL;
    return trail && effectinfo->replacing && effectinfo_system_has(effectinfo, trail->name)
               ? (TrailChoice){trail->name, .replaced = trail}
               : (TrailChoice){.classic = trail};
}

/* Lays a whole number of particle spacings, and returns how far it got. The remainder waits for the next step. */
static Vec3 extend_trail(Effects *effects, const Trail *trail, Vec3 from, Vec3 to, double time)
{
    const Vec3 way = vec3_sub(to, from);
    const float length = vec3_length(way), count = floorf(length / trail->spacing);
    if (!(count <= MAX_TRAIL_PARTICLES))
        return to;
    if (count < 1)
        return from;
    const Vec3 laid = vec3_scale(way, count * trail->spacing / length);
    effects_add_burst(effects, (ParticleBurst){trail->burst, time, from, laid, (uint32_t)count});
    return vec3_add(from, laid);
}

bool entity_effects_add_classic_trail(Effects *effects, const char *name, const EffectCall *call)
{
    const Trail *trail = trail_named(name);
    if (trail)
        extend_trail(effects, trail, call->origin, call->end, call->time);
    return trail != NULL;
}

static void lay_step(Effects *effects, Entity *entity, TrailChoice trail_choice, EffectCall call)
{
    call.origin = entity->trail_end;
    call.is_trail = true;
    call.distance = entity->trail_length;
    entity->trail_end = trail_choice.classic
                            ? extend_trail(effects, trail_choice.classic, entity->trail_end, call.end, call.time)
                            : call.end;
    if (!trail_choice.effect_name)
        return;
    effectinfo_system_play(&effects->effectinfo, trail_choice.effect_name, &call);
    entity->trail_length += vec3_length(vec3_sub(call.end, call.origin));
    if (!(entity->trail_length < TRAIL_PATTERN_LENGTH))
        entity->trail_length = 0;
}

void entity_effects_lay_trail(Effects *effects, Entity *entity, const MediaModel *model, const Timeline *timeline)
{
    const TrailChoice trail_choice = choose_trail(&effects->effectinfo, entity, model);
    const Emission emission = choose_emission(&effects->effectinfo, entity->emitted_effect, model);
    if (!trail_choice.effect_name && !trail_choice.classic && !emission.name) {
        entity->trail_end = entity->origin;
        return;
    }
    /* Most gibs lie still. */
    if (!trail_choice.effect_name && !emission.name && vec3_equal(entity->origin, entity->previous_origin) &&
        vec3_length(vec3_sub(entity->origin, entity->trail_end)) < trail_choice.classic->spacing)
        return;
    const EffectSteps steps = effects_steps_due(effects, timeline);
    const double seconds = timeline->time - timeline->previous_time;
    for (int i = 0; i < steps.count; i++) {
        EffectCall call = effects_step_call(effects, steps, i);
        call.end = vec3_lerp(entity->previous_origin, entity->origin,
                             (float)((call.time - timeline->previous_time) / seconds));
        call.velocity = vec3_scale(vec3_sub(entity->origin, entity->previous_origin), (float)(1 / seconds));
        lay_step(effects, entity, trail_choice, call);
        if (emission.name)
            emit(effects, emission, call, call.end, entity->angles);
    }
}

void entity_effects_add_still_glow(const Effects *effects, const MediaModel *model, Vec3 origin, uint32_t key,
                                   Scene *scene)
{
    const Emission emission = choose_emission(&effects->effectinfo, 0, model);
    if (emission.name)
        effectinfo_system_add_glow(&effects->effectinfo, emission.name, origin, key, scene);
}

/* An entity has one light, from the first of these that applies. */
static const struct {
    uint8_t effect;
    float radius, height, ahead, min_light;
    Vec3 colour;
} glows[] = {
    {EFFECT_PENTAGRAM_LIGHT, 200, 0, 0, 0, {{1, 0.25f, 0.25f}}},
    {EFFECT_QUAD_LIGHT, 200, 0, 0, 0, {{0.25f, 0.25f, 1}}},
    {EFFECT_DIM_LIGHT, 200, 0, 0, 0, {{1, 1, 1}}},
    {EFFECT_BRIGHT_LIGHT, 400, 16, 0, 0, {{1, 1, 1}}},
    {EFFECT_MUZZLE_FLASH, 200, 16, 18, 32, {{1, 1, 1}}},
    {EFFECT_CANDLE_LIGHT, 64, 8, 0, 0, {{1, 0.75f, 0.45f}}},
};

enum { ROCKET_LIGHT_RADIUS = 200 };

/* An effect of effectinfo.txt brings its own light, but one of FTEQW's scripts counts on the engine's. */
static bool has_rocket_light(const EffectinfoSystem *effectinfo, TrailChoice choice)
{
    if (choice.classic)
        return choice.classic->flag == MODEL_TRAIL_ROCKET;
    return choice.replaced && choice.replaced->flag == MODEL_TRAIL_ROCKET &&
           effectinfo_system_is_script(effectinfo, choice.effect_name);
}

void entity_effects_add_to_scene(const Effects *effects, const Entity *entity, uint32_t number, const MediaModel *model,
                                 bool steady, Scene *scene)
{
    const unsigned bits = entity->state.effects | (scene->time < entity->flash_until ? EFFECT_MUZZLE_FLASH : 0);
    if (bits & EFFECT_BRIGHT_FIELD)
        (void)array_push(&scene->bursts, (ParticleBurst){BURST_BRIGHT_FIELD, scene->time, entity->origin});
    const EffectinfoSystem *effectinfo = &effects->effectinfo;
    const TrailChoice trail_choice = choose_trail(effectinfo, entity, model);
    const Emission emission = choose_emission(effectinfo, entity->emitted_effect, model);
    if (trail_choice.effect_name)
        effectinfo_system_add_glow(effectinfo, trail_choice.effect_name, entity->origin, number, scene);
    if (emission.name)
        effectinfo_system_add_glow(effectinfo, emission.name, entity->origin, number, scene);
    if (has_rocket_light(effectinfo, trail_choice)) {
        (void)array_push(&scene->lights, (SceneLight){entity->origin, ROCKET_LIGHT_RADIUS, vec3(1, 1, 1), 0, number});
        return;
    }
    for (size_t i = 0; bits && i < COUNT_OF(glows); i++) {
        if (!(bits & glows[i].effect))
            continue;
        Random random = effects_flicker(effects, number, scene->time);
        const float flicker = FLICKER_RANGE * (steady ? 0.5f : random_unit(&random));
        /* A light that casts shadows must not poke through the door that its owner stands against. */
        const float ahead = render_settings_light_pixels(scene->settings) ? glows[i].ahead / 3 : glows[i].ahead;
        Vec3 origin = vec3_add_scaled(entity->origin, angles_to_axes(entity->angles).forward, ahead);
        origin.z += glows[i].height;
        (void)array_push(&scene->lights,
                         (SceneLight){origin, glows[i].radius + flicker, glows[i].colour, glows[i].min_light, number});
        return;
    }
}
