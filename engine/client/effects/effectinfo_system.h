/* A level's effectinfo.txt on the client: turns a call for an effect into a burst for each of its layers, and into
 * lights. See docs/particles.md. */
#pragma once

#include "engine/client/client.h"
#include "engine/net/effect_notes.h"
#include "engine/scene/effectinfo_particles.h"

typedef struct {
    double time;
    Vec3 origin, end; /* the same, for a point */
    Vec3 velocity;
    float count;      /* multiplies each layer's */
    bool from_entity; /* which has its lights from particle_scripts_add_glow instead */
} EffectCall;

typedef struct {
    SceneLight light;
    double start;
    float seconds, shrink;
} EffectLight;

typedef struct {
    char text[NET_EFFECT_NAME_SIZE];
} EffectName;

typedef struct {
    float quality; /* this and the next four are cvars */
    bool replacing, weather, rains, snows;

    const ClientServices *services;
    const Model *world; /* NULL when there is no level */
    EffectInfo info;
    ARRAY(float) owed;       /* for each layer, the fraction of a particle that its last call left over */
    ARRAY(EffectName) names; /* by the server's numbers */
    bool in_use;

    uint32_t seed;
    ARRAY(ScriptedBurst) bursts; /* not yet handed to a scene */
    ARRAY(EffectLight) lights;
    ScriptedParticles shown;
} ParticleScripts;

/* Reads the game's and the map's files, or reads them again. Their faults are warnings; false when memory runs out. */
bool particle_scripts_load(ParticleScripts *scripts, const ClientServices *services, const Model *world, Error *error);
/* Forgets the level, with its names. */
void particle_scripts_free(ParticleScripts *scripts);
/* Forgets the bursts and the lights. */
void particle_scripts_clear(ParticleScripts *scripts);
/* Forgets those that are stale at `time`. */
void particle_scripts_begin_frame(ParticleScripts *scripts, double time);

bool particle_scripts_learn_name(ParticleScripts *scripts, const EffectNote *note);
/* "" for a number that the server has not named. */
const char *particle_scripts_name(const ParticleScripts *scripts, uint32_t number);

bool particle_scripts_has(const ParticleScripts *scripts, const char *name);
/* False if there is no such effect. */
bool particle_scripts_play(ParticleScripts *scripts, const char *name, const EffectCall *call);
/* The same for one of the engine's built-in effects, unless the player has chosen to keep those classic. */
bool particle_scripts_replace(ParticleScripts *scripts, const char *name, const EffectCall *call);
void particle_scripts_play_weather(ParticleScripts *scripts, const EffectNote *note, double time);

/* Adds the lights of an effect that an entity carries. */
void particle_scripts_add_glow(const ParticleScripts *scripts, const char *name, Vec3 origin, uint32_t entity,
                               Scene *scene);
/* Hands over the bursts, and adds the lights. */
void particle_scripts_add_to_scene(ParticleScripts *scripts, Scene *scene);
