/* The particle scripts that a level has read, with their images and sounds. See docs/particles.md. */
#pragma once

#include "engine/client/client.h"
#include "engine/formats/particle_script.h"
#include "engine/scene/effectinfo_particles.h"

typedef struct Sample Sample;

/* A zeroed one is empty. Set `services` and `info` before use. */
typedef struct {
    const ClientServices *services;
    EffectInfo *info; /* which holds the layers */
    ParticleScripts scripts;
    NameMap tried;                /* the scripts that have been looked for */
    size_t finished;              /* how many layers were there at the last script_library_finish */
    ARRAY(EffectImage) images;    /* those that the layers show: the stock ones, and then the scripts' */
    ARRAY(const Sample *) sounds; /* one for each of the scripts' */
    ARRAY(const Sample *) held;   /* which the mixer may be playing, from before the scripts were last read too */
} ScriptLibrary;

typedef enum {
    SCRIPT_CHOSEN,   /* by r_particledesc */
    SCRIPT_OPTIONAL, /* a map's own, which need not exist */
    SCRIPT_NAMED,    /* by an effect's name, as in NAME.EFFECT */
} ScriptReason;

/* Reads particles/NAME.cfg, unless it has been looked for already. Faults are warnings. True if it read a file. */
bool script_library_read(ScriptLibrary *library, const char *name, ScriptReason reason);
/* The same for the script that an effect's name starts with, if that effect is not known yet. */
bool script_library_read_for(ScriptLibrary *library, const char *effect);
/* Reads the scripts that rules name, and makes all that was read ready to play. False when memory runs out. */
bool script_library_finish(ScriptLibrary *library, Error *error);

/* The name that r_partredirect makes this one stand for, or itself. */
const char *script_library_redirect(const ScriptLibrary *library, const char *effect);

/* Forgets the scripts, but holds on to their sounds. */
void script_library_clear(ScriptLibrary *library);
void script_library_free(ScriptLibrary *library);
