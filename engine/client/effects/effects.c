#include "engine/client/effects/effects.h"

#include "engine/base/angles.h"
#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/sound/mixer.h"
#include "engine/world/hull.h"

enum { BEAM_SEGMENT_LENGTH = 30 };
/* A few bytes can ask for a beam of any length, so the segments are counted over all the beams in a scene. */
enum { MAX_BEAMS = 4096, MAX_BEAM_SEGMENTS = 1 << 15 };
enum { BLAST_RADIUS = 350, BLAST_SHRINK_A_SECOND = 300 };
/* The colours in which game code sprays blood, of which the second is for lightning, at two particles for a point of
 * damage. */
enum { BLOOD_COLOUR = 73, BURNT_BLOOD_COLOUR = 225, BLOOD_FOR_EACH = 2 };

static const double beam_seconds = 0.2;
static const float blast_seconds = 0.5f;

#define SILENT ENGINE_SOUNDS

static const struct {
    const char *beam; /* the beam's model; an effect that has one does nothing else */
    const char *name; /* in effectinfo.txt */
    BurstKind burst;
    uint8_t colour, count;
    EngineSound sound;
    bool lights;
} temp_entities[TEMP_KINDS] = {
    [TEMP_SPIKE] = {.name = "TE_SPIKE", BURST_SPRAY, .count = 10, .sound = SOUND_TINK},
    [TEMP_SUPER_SPIKE] = {.name = "TE_SUPERSPIKE", BURST_SPRAY, .count = 20, .sound = SOUND_TINK},
    [TEMP_GUNSHOT] = {.name = "TE_GUNSHOT", BURST_SPRAY, .count = 20, .sound = SILENT},
    [TEMP_WIZARD_SPIKE] = {.name = "TE_WIZSPIKE", BURST_SPRAY, .colour = 20, .count = 30, .sound = SOUND_WIZARD_HIT},
    [TEMP_KNIGHT_SPIKE] =
        {.name = "TE_KNIGHTSPIKE", BURST_SPRAY, .colour = 226, .count = 20, .sound = SOUND_KNIGHT_HIT},
    [TEMP_EXPLOSION] = {.name = "TE_EXPLOSION", BURST_EXPLOSION, .sound = SOUND_EXPLOSION, .lights = true},
    [TEMP_MAPPED_EXPLOSION] = {.burst = BURST_MAPPED_EXPLOSION, .sound = SOUND_EXPLOSION, .lights = true},
    [TEMP_BLOB_EXPLOSION] = {.name = "TE_TAREXPLOSION", BURST_BLOB_EXPLOSION, .sound = SOUND_EXPLOSION},
    [TEMP_LAVA_SPLASH] = {.name = "TE_LAVASPLASH", BURST_LAVA_SPLASH, .sound = SILENT},
    [TEMP_TELEPORT] = {.name = "TE_TELEPORT", BURST_TELEPORT_SPLASH, .sound = SILENT},
    [TEMP_SHAMBLER_BOLT] = {"progs/bolt.mdl", "TE_LIGHTNING1"},
    [TEMP_PLAYER_BOLT] = {"progs/bolt2.mdl", "TE_LIGHTNING2"},
    [TEMP_BOSS_BOLT] = {"progs/bolt3.mdl", "TE_LIGHTNING3"},
    [TEMP_GRAPPLE_BEAM] = {"progs/beam.mdl", "TE_BEAM"},
};

static void scripts_changed(void *owner, const Cvar *cvar)
{
    ((Effects *)owner)->effectinfo.is_stale = true;
}

static const CvarSpec cvars[] = {
    {"r_particledesc", "classic",
     "The particle scripts to read, as in \"weather blood\" for particles/weather.cfg and another",
     CVAR_FIELD(Effects, effectinfo.chosen_scripts), .changed = scripts_changed},
    {"r_part_rain_quantity", "1", "Multiplies the particles that textures give off",
     CVAR_FIELD(Effects, effectinfo.rain_quantity), .max = 16},
    {"cl_effectrate", "72", "How many times a second trails grow and lights and beams flicker",
     CVAR_FIELD(Effects, rate), .flags = CVAR_SAVED, .min = 10, .max = 1000},
    {"cl_particles_quality", "1", "Multiplies the number of scripted particles, and of rain and snow",
     CVAR_FIELD(Effects, effectinfo.quality), .flags = CVAR_SAVED, .min = 0, .max = 8},
    {"cl_particles_rain", "1", "Show the rain that game code calls for", CVAR_FIELD(Effects, effectinfo.rains),
     .flags = CVAR_SAVED},
    {"cl_particles_snow", "1", "Show the snow that game code calls for", CVAR_FIELD(Effects, effectinfo.snows),
     .flags = CVAR_SAVED},
    {"r_part_rain", "1", "0 hides both rain and snow; Arcane Dimensions sets it",
     CVAR_FIELD(Effects, effectinfo.weather)},
    {"cl_particles_replace", "1", "A game's scripted effects replace the standard explosions, impacts and trails",
     CVAR_FIELD(Effects, effectinfo.replacing), .flags = CVAR_SAVED},
};

bool effects_declare(Effects *effects, Console *console)
{
    return cvar_declare(console, cvars, COUNT_OF(cvars), effects);
}

void effects_clear(Effects *effects)
{
    effects->random = (Random){0};
    effects->bursts.count = 0;
    effects->blasts.count = 0;
    effects->beams.count = 0;
    effects->clear_particles = true;
    effectinfo_system_clear(&effects->effectinfo);
}

void effects_free(Effects *effects)
{
    array_free(&effects->bursts);
    array_free(&effects->blasts);
    array_free(&effects->beams);
    effectinfo_system_free(&effects->effectinfo);
    array_free(&effects->effectinfo.typed_rules);
}

void effects_begin_frame(Effects *effects, double time)
{
    effects->bursts.count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < effects->blasts.count; i++)
        if (time - effects->blasts.items[i].start <= effects->blasts.items[i].seconds)
            effects->blasts.items[kept++] = effects->blasts.items[i];
    effects->blasts.count = kept;
    kept = 0;
    for (size_t i = 0; i < effects->beams.count; i++)
        if (time <= effects->beams.items[i].until)
            effects->beams.items[kept++] = effects->beams.items[i];
    effects->beams.count = kept;
    effectinfo_system_begin_frame(&effects->effectinfo, time);
}

EffectSteps effects_steps_due(const Effects *effects, const Timeline *timeline)
{
    enum { MOST_STEPS = 32 };
    const double last = floor(timeline->time * effects->rate);
    return (EffectSteps){(int)fmin(fmax(last - floor(timeline->previous_time * effects->rate), 0), MOST_STEPS), last};
}

EffectCall effects_step_call(const Effects *effects, EffectSteps steps, int index)
{
    return (EffectCall){(steps.last - (steps.count - 1 - index)) / effects->rate, .count = 1 / effects->rate,
                        .from_entity = true, .seconds = 1 / effects->rate};
}

void effects_add_burst(Effects *effects, ParticleBurst burst)
{
    burst.seed = random_bits(&effects->random);
    (void)array_push(&effects->bursts, burst);
}

static void add_temp_light(Effects *effects, const TempEntity *temp, double time)
{
    if (temp_entities[temp->kind].lights)
        (void)array_push(&effects->blasts, (Blast){temp->origin, time, vec3(1, 1, 1), BLAST_RADIUS,
                                                   BLAST_SHRINK_A_SECOND, blast_seconds});
}

static void add_temp_burst(Effects *effects, const TempEntity *temp, double time)
{
    const bool mapped = temp->kind == TEMP_MAPPED_EXPLOSION;
    effects_add_burst(effects, (ParticleBurst){.kind = temp_entities[temp->kind].burst,
                                               .time = time,
                                               .origin = temp->origin,
                                               .count = temp_entities[temp->kind].count,
                                               .colour = mapped ? temp->colour : temp_entities[temp->kind].colour,
                                               .colour_count = (uint8_t)int_max(temp->colour_count, 1)});
    add_temp_light(effects, temp, time);
}

void effects_add_flash(Effects *effects, const EffectMessage *flash, double time)
{
    enum { MOST_FLASHES = 1024, LARGEST_RADIUS = 2048, MOST_SECONDS = 8 };
    const float radius = float_clamp(flash->count, 0, LARGEST_RADIUS);
    const float seconds = float_clamp(flash->end.x, 0.01f, MOST_SECONDS);
    const Vec3 colour = vec3_min(vec3_max(flash->velocity, vec3(0, 0, 0)), vec3(2, 2, 2));
    if (effects->blasts.count < MOST_FLASHES)
        (void)array_push(&effects->blasts, (Blast){flash->origin, time, colour, radius, radius / seconds, seconds});
}

bool effects_add_classic(Effects *effects, const char *name, const EffectCall *call)
{
    for (TempKind kind = 0; kind < TEMP_KINDS; kind++) {
        if (temp_entities[kind].name && !temp_entities[kind].beam && text_equal_fold(temp_entities[kind].name, name)) {
            add_temp_burst(effects, &(TempEntity){kind, call->origin}, call->time);
            return true;
        }
    }
    if (!text_equal_fold(name, "TE_BLOOD"))
        return false;
    const uint32_t count = (uint32_t)float_clamp(call->count * BLOOD_FOR_EACH, 1, UINT8_MAX);
    effects_add_burst(effects,
                      (ParticleBurst){BURST_SPRAY, call->time, call->origin, .count = count, .colour = BLOOD_COLOUR});
    return true;
}

/* A script may have an effect for the colour, or general ones for large, middling and small sprays. */
static bool play_scripts_spray(EffectinfoSystem *effectinfo, const ParticleSpray *spray, EffectCall call)
{
    enum { LARGE = 130, MIDDLING = 20, ROW = 8 };
    if (!effectinfo->replacing || effectinfo->library.images.count == 0)
        return false;
    char own[EFFECT_NAME_SIZE];
    text_format(own, sizeof own, "pe_%d", spray->colour);
    call.colour = (uint8_t)(spray->colour / ROW * ROW);
    call.colour_count = ROW;
    const char *general = spray->count > LARGE && effectinfo_system_has(effectinfo, "pe_size3")      ? "pe_size3"
                          : spray->count > MIDDLING && effectinfo_system_has(effectinfo, "pe_size2") ? "pe_size2"
                                                                                                     : "pe_default";
    return effectinfo_system_play_coloured(effectinfo, own, general, &call);
}

static bool replace_spray(EffectinfoSystem *effectinfo, const ParticleSpray *spray, double time)
{
    EffectCall call = {time, spray->origin, spray->origin, spray->direction, 1};
    if (spray->count == NET_PARTICLE_EXPLOSION)
        return effectinfo_system_replace(effectinfo, "TE_EXPLOSION", &call);
    call.count = (float)spray->count;
    if (play_scripts_spray(effectinfo, spray, call) || effectinfo_system_replace(effectinfo, "SVC_PARTICLE", &call))
        return true;
    call.count /= BLOOD_FOR_EACH;
    return (spray->colour == BLOOD_COLOUR || spray->colour == BURNT_BLOOD_COLOUR) &&
           effectinfo_system_replace(effectinfo, "TE_BLOOD", &call);
}

void effects_add_spray(Effects *effects, const ParticleSpray *spray, double time)
{
    const BurstKind kind = spray->count == NET_PARTICLE_EXPLOSION ? BURST_EXPLOSION : BURST_SPRAY;
    if (spray->count && !replace_spray(&effects->effectinfo, spray, time))
        effects_add_burst(effects, (ParticleBurst){kind, time, spray->origin, spray->direction, spray->count,
                                                   .colour = spray->colour});
}

/* A script's NAME_END plays where a beam meets a wall. */
static void play_beam_end(EffectinfoSystem *effectinfo, const TempEntity *temp, double time)
{
    enum { OVERSHOOT = 4 };
    char name[EFFECT_NAME_SIZE];
    text_format(name, sizeof name, "%s_END", temp_entities[temp->kind].name);
    if (!effectinfo_system_is_script(effectinfo, name))
        return;
    const Vec3 way = vec3_normalize(vec3_sub(temp->end, temp->origin));
    const Trace trace =
        hull_trace_line(effectinfo->world->bsp, temp->origin, vec3_add_scaled(temp->end, way, OVERSHOOT));
    if (trace.fraction < 1)
        effectinfo_system_replace(effectinfo, name, &(EffectCall){time, trace.end, trace.end, trace.normal, 1});
}

static bool add_beam(Effects *effects, Media *media, const TempEntity *temp, double time, Error *error)
{
    Beam beam = {.owner = temp->owner, .start = temp->origin, .end = temp->end, .until = time + beam_seconds};
    if (effects->effectinfo.replacing &&
        effectinfo_system_is_script(&effects->effectinfo, temp_entities[temp->kind].name))
        beam.effect = temp_entities[temp->kind].name;
    play_beam_end(&effects->effectinfo, temp, time);
    if (!media_extra_model(media, temp_entities[temp->kind].beam, &beam.model, error))
        return false;
    for (size_t i = 0; i < effects->beams.count; i++) {
        if (effects->beams.items[i].owner == beam.owner) {
            effects->beams.items[i] = beam;
            return true;
        }
    }
    return effects->beams.count == MAX_BEAMS || array_push(&effects->beams, beam) || error_out_of_memory(error);
}

/* One nail in five ricochets. */
static EngineSound vary_sound(Random *random, EngineSound sound)
{
    if (sound != SOUND_TINK || random_below(random, 5) != 0)
        return sound;
    return (EngineSound)(SOUND_RICOCHET_1 + random_below(random, 3));
}

static bool replace_temp_entity(EffectinfoSystem *effectinfo, const TempEntity *temp, double time)
{
    EffectCall call = {time, temp->origin, temp->origin, .count = 1, .has_no_direction = true};
    if (temp->kind == TEMP_GUNSHOT)
        call.script_count = temp_entities[temp->kind].count;
    if (temp->kind != TEMP_MAPPED_EXPLOSION)
        return temp_entities[temp->kind].name &&
               effectinfo_system_replace(effectinfo, temp_entities[temp->kind].name, &call);
    char own[EFFECT_NAME_SIZE];
    text_format(own, sizeof own, "TE_EXPLOSION2_%d_%d", temp->colour, temp->colour_count);
    call.colour = temp->colour;
    call.colour_count = (uint16_t)int_max(temp->colour_count, 1);
    return effectinfo->replacing && effectinfo_system_play_coloured(effectinfo, own, "TE_EXPLOSION2", &call);
}

/* An effect of effectinfo.txt brings its own light, but one of FTEQW's scripts counts on the engine's. */
static bool keeps_light(const EffectinfoSystem *effectinfo, const TempEntity *temp)
{
    return temp->kind == TEMP_MAPPED_EXPLOSION ||
           effectinfo_system_is_script(effectinfo, temp_entities[temp->kind].name);
}

bool effects_add_temp_entity(Effects *effects, Media *media, const TempEntity *temp, double time, Error *error)
{
    if (temp_entities[temp->kind].beam)
        return add_beam(effects, media, temp, time, error);

    if (!replace_temp_entity(&effects->effectinfo, temp, time))
        add_temp_burst(effects, temp, time);
    else if (keeps_light(&effects->effectinfo, temp))
        add_temp_light(effects, temp, time);
    const EngineSound sound = vary_sound(&effects->random, temp_entities[temp->kind].sound);
    if (sound != SILENT && media->services->mixer)
        mixer_start(media->services->mixer,
                    &(SoundStart){media->held.engine_sounds[sound], .origin = temp->origin, .volume = 1,
                                  .attenuation = 1, .player = media->services->player});
    return true;
}

Random effects_flicker(const Effects *effects, uint32_t key, double time)
{
    return (Random){(uint64_t)key << 32 | (uint32_t)float_to_int(time * effects->rate)};
}

/* Adds at most `room` segments, and returns how many it added. */
static int add_beam_models(const Effects *effects, const SceneBuilder *builder, Beam *beam, Vec3 start, int room)
{
    const Vec3 span = vec3_sub(beam->end, start);
    const float length = vec3_length(span);
    if (!(length > 0 && isfinite(length)))
        return 0;
    const int segments = (int)float_min(ceilf(length / BEAM_SEGMENT_LENGTH), (float)room);
    const Vec3 facing = angles_facing(span);
    Random random = effects_flicker(effects, beam->owner, builder->scene->time);
    for (int i = 0; i < segments; i++)
        scene_builder_add(builder,
                          &(EntityDesc){.model = &beam->model,
                                        .state = &(EntityState){0},
                                        .origin = vec3_add_scaled(start, span, (float)i * BEAM_SEGMENT_LENGTH / length),
                                        .angles = vec3(-facing.v[PITCH], facing.v[YAW], 360 * random_unit(&random)),
                                        .animation = &(Animation){0},
                                        .light = &beam->light,
                                        .light_point = start,
                                        .key = KEY_BEAMS + beam->owner * 256 + (uint32_t)i,
                                        .flags = ENTITY_NO_SHADOW});
    return segments;
}

void effects_add_models(Effects *effects, const SceneBuilder *builder, uint32_t player, Vec3 player_origin)
{
    Scene *scene = builder->scene;
    scene->clear_particles |= effects->clear_particles;
    effects->clear_particles = false;
    effectinfo_system_add_to_scene(&effects->effectinfo, scene);
    for (size_t i = 0; i < effects->bursts.count; i++)
        (void)array_push(&scene->bursts, effects->bursts.items[i]);
    effects->bursts.count = 0;

    for (size_t i = 0; i < effects->blasts.count; i++) {
        const Blast *blast = &effects->blasts.items[i];
        const float age = float_max((float)(scene->time - blast->start), 0);
        const float radius = blast->radius - age * blast->shrink_a_second;
        if (age <= blast->seconds && radius >= 1)
            (void)array_push(&scene->lights, (SceneLight){blast->origin, radius, blast->colour, 0});
    }
    int room = MAX_BEAM_SEGMENTS;
    for (size_t i = 0; i < effects->beams.count; i++) {
        Beam *beam = &effects->beams.items[i];
        if (scene->time <= beam->until && beam->effect)
            effectinfo_system_add_glow(&effects->effectinfo, beam->effect,
                                       beam->owner == player ? player_origin : beam->start, beam->owner, scene);
        else if (scene->time <= beam->until)
            room -= add_beam_models(effects, builder, beam, beam->owner == player ? player_origin : beam->start, room);
    }
}
