/* Short-lived things that only the client knows of: particle bursts, trails, dynamic lights and beams.
 * What is random in them changes at a fixed rate, so they look the same at any frame rate. */
#pragma once

#include "engine/base/random.h"
#include "engine/client/effects/effectinfo_system.h"
#include "engine/client/view/scene_builder.h"
#include "engine/net/messages.h"

typedef struct {
    Vec3 origin;
    double start;
    Vec3 colour;
    float radius, shrink_a_second, seconds;
} Blast;

typedef struct {
    uint32_t owner; /* an entity has one beam at a time */
    MediaModel model;
    Vec3 start, end;
    double until;
    LightCache light;
    const char *effect; /* a script's, which is shown in place of the model; or NULL */
} Beam;

typedef struct {
    float rate; /* cvar */
    Random random;
    ARRAY(ParticleBurst) bursts; /* born in this frame */
    ARRAY(Blast) blasts;
    ARRAY(Beam) beams;
    bool clear_particles;
    EffectinfoSystem effectinfo;
} Effects;

bool effects_declare(Effects *effects, Console *console);
/* For a new level. */
void effects_clear(Effects *effects);
void effects_free(Effects *effects);
/* Forgets the last frame's bursts, and what has died by `time`. */
void effects_begin_frame(Effects *effects, double time);

/* The steps of the effects' rate that have come due since the last frame. */
typedef struct {
    int count;
    double last; /* its number */
} EffectSteps;

EffectSteps effects_steps_due(const Effects *effects, const Timeline *timeline);
/* A call from a source that plays in every step, so that a layer's count is for a second. It has no place yet. */
EffectCall effects_step_call(const Effects *effects, EffectSteps steps, int index);

/* Gives the burst its seed. */
void effects_add_burst(Effects *effects, ParticleBurst burst);
/* The classic form of one of DarkPlaces' names, such as TE_EXPLOSION, with no sound. False if it has none. */
bool effects_add_classic(Effects *effects, const char *name, const EffectCall *call);
void effects_add_flash(Effects *effects, const EffectMessage *flash, double time);
/* These two play the effectinfo.txt version of the effect, if the game has one. */
void effects_add_spray(Effects *effects, const ParticleSpray *spray, double time);
bool effects_add_temp_entity(Effects *effects, Media *media, const TempEntity *temp, double time, Error *error);

/* A generator that gives the same numbers for `key` until the next step of the effects' rate. */
Random effects_flicker(const Effects *effects, uint32_t key, double time);
/* Adds the bursts, the explosions' lights and the beams. The player's own beam starts at `player_origin`. */
void effects_add_models(Effects *effects, const SceneBuilder *builder, uint32_t player, Vec3 player_origin);
