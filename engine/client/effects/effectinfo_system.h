/* A level's scripted effects on the client, from effectinfo.txt and from FTEQW's scripts: finds each by its name, and
 * turns a call for it into a burst for each of its layers, and into lights. See docs/particles.md. */
#pragma once

#include "engine/base/random.h"
#include "engine/client/effects/script_library.h"
#include "engine/client/effects/surface_effects.h"
#include "engine/net/effect_messages.h"
#include "engine/scene/effectinfo_particles.h"

typedef struct {
    double time;
    Vec3 origin, end; /* the same, for a point */
    Vec3 velocity;
    float count;      /* multiplies each layer's */
    bool from_entity; /* which has its lights from effectinfo_system_add_glow instead */

    /* Only FTEQW's scripts heed the rest. */
    float script_count; /* if above 0, in place of `count` */
    float seconds;      /* from one call to the next, for a source that keeps calling */
    bool is_trail;      /* it is one piece of an entity's, which starts at `distance` along the whole */
    float distance;
    bool has_no_direction; /* so it points down */
    bool fills_box;        /* which has `origin` and `end` as its corners */
    uint8_t colour;        /* with a count, the first of those in the palette that it takes in place of its own */
    uint16_t colour_count;
} EffectCall;

typedef struct {
    SceneLight light;
    double start;
    float seconds, shrink;
    Vec3 fade;
} EffectLight;

typedef struct {
    char text[NET_EFFECT_NAME_SIZE];
} EffectName;

typedef struct EffectinfoSystem {
    float quality, rain_quantity; /* these and the next two lines are cvars */
    bool replacing, weather, rains, snows;
    const char *chosen_scripts;
    ARRAY(ScriptRule) typed_rules; /* which outlast a level */

    const ClientServices *services;
    const Model *world; /* NULL when there is no level */
    EffectInfo info;
    ScriptLibrary library;
    SurfaceEffects surfaces;
    ARRAY(float) owed;       /* for each layer, the fraction of a particle that its last call left over */
    ARRAY(EffectName) names; /* by the server's numbers */
    bool in_use;
    bool is_stale; /* the files are to be read again in the next frame */

    uint32_t seed;
    Random random;
    int cut_decals, started_sounds; /* in this frame */
    ARRAY(EffectinfoBurst) bursts;  /* not yet handed to a scene */
    ARRAY(EffectLight) lights;
    EffectinfoParticles shown;
} EffectinfoSystem;

/* Reads the game's and the map's files, or reads them again. Their faults are warnings; false when memory runs out. */
bool effectinfo_system_load(EffectinfoSystem *effectinfo, const ClientServices *services, const Model *world,
                            Error *error);
/* Forgets the level, with its names, but not `typed_rules`. */
void effectinfo_system_free(EffectinfoSystem *effectinfo);
/* Forgets the bursts and the lights. */
void effectinfo_system_clear(EffectinfoSystem *effectinfo);
/* Forgets those that are stale at `time`. */
void effectinfo_system_begin_frame(EffectinfoSystem *effectinfo, double time);

bool effectinfo_system_learn_name(EffectinfoSystem *effectinfo, const EffectMessage *note);
/* "" for a number that the server has not named. */
const char *effectinfo_system_name(const EffectinfoSystem *effectinfo, uint32_t number);

/* Adds a rule from the console, for this level and for those to come. */
bool effectinfo_system_add_rule(EffectinfoSystem *effectinfo, const ScriptRule *rule, Error *error);

/* Takes any "effectinfo." off its start. */
const char *effectinfo_system_plain_name(const char *name);
/* The effect's first layer, or 0 if no file that has been read defines it. */
uint32_t effectinfo_system_find(const EffectinfoSystem *effectinfo, const char *name);
bool effectinfo_system_has(const EffectinfoSystem *effectinfo, const char *name);
/* False if there is no such effect. A name like SCRIPT.EFFECT has that script read first. */
bool effectinfo_system_play(EffectinfoSystem *effectinfo, const char *name, const EffectCall *call);
/* The same for one of the engine's built-in effects, unless the player has chosen to keep those classic. */
bool effectinfo_system_replace(EffectinfoSystem *effectinfo, const char *name, const EffectCall *call);
bool effectinfo_system_is_script(const EffectinfoSystem *effectinfo, const char *name);
/* Plays a script's effect that is made for the call's colours, or else its general one in those colours. */
bool effectinfo_system_play_coloured(EffectinfoSystem *effectinfo, const char *own, const char *general,
                                     const EffectCall *call);
void effectinfo_system_play_weather(EffectinfoSystem *effectinfo, const EffectMessage *note, double time);

/* Adds the lights of an effect that an entity carries. */
void effectinfo_system_add_glow(const EffectinfoSystem *effectinfo, const char *name, Vec3 origin, uint32_t entity,
                                Scene *scene);
/* Hands over the bursts, and adds the lights. */
void effectinfo_system_add_to_scene(EffectinfoSystem *effectinfo, Scene *scene);
