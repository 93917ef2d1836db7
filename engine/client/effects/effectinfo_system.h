/* A level's effectinfo.txt on the client: turns a call for an effect into a burst for each of its layers, and into
 * lights. See docs/particles.md. */
#pragma once

#include "engine/client/client.h"
#include "engine/net/effect_messages.h"
#include "engine/scene/effectinfo_particles.h"

typedef struct {
    double time;
    Vec3 origin, end; /* the same, for a point */
    Vec3 velocity;
    float count;      /* multiplies each layer's */
    bool from_entity; /* which has its lights from effectinfo_system_add_glow instead */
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
    ARRAY(EffectinfoBurst) bursts; /* not yet handed to a scene */
    ARRAY(EffectLight) lights;
    EffectinfoParticles shown;
} EffectinfoSystem;

/* Reads the game's and the map's files, or reads them again. Their faults are warnings; false when memory runs out. */
bool effectinfo_system_load(EffectinfoSystem *effectinfo, const ClientServices *services, const Model *world,
                            Error *error);
/* Forgets the level, with its names. */
void effectinfo_system_free(EffectinfoSystem *effectinfo);
/* Forgets the bursts and the lights. */
void effectinfo_system_clear(EffectinfoSystem *effectinfo);
/* Forgets those that are stale at `time`. */
void effectinfo_system_begin_frame(EffectinfoSystem *effectinfo, double time);

bool effectinfo_system_learn_name(EffectinfoSystem *effectinfo, const EffectMessage *note);
/* "" for a number that the server has not named. */
const char *effectinfo_system_name(const EffectinfoSystem *effectinfo, uint32_t number);

bool effectinfo_system_has(const EffectinfoSystem *effectinfo, const char *name);
/* False if there is no such effect. */
bool effectinfo_system_play(EffectinfoSystem *effectinfo, const char *name, const EffectCall *call);
/* The same for one of the engine's built-in effects, unless the player has chosen to keep those classic. */
bool effectinfo_system_replace(EffectinfoSystem *effectinfo, const char *name, const EffectCall *call);
void effectinfo_system_play_weather(EffectinfoSystem *effectinfo, const EffectMessage *note, double time);

/* Adds the lights of an effect that an entity carries. */
void effectinfo_system_add_glow(const EffectinfoSystem *effectinfo, const char *name, Vec3 origin, uint32_t entity,
                                Scene *scene);
/* Hands over the bursts, and adds the lights. */
void effectinfo_system_add_to_scene(EffectinfoSystem *effectinfo, Scene *scene);
