/* FTEQW's particle scripts, as QuakeSpasm-Spiked reads them. Their blocks become layers beside those of effectinfo.txt.
 * See docs/particles.md.
 *
 * A line that makes no sense is passed over with a warning, "NAME:LINE: cause", and so is the first line in a file that
 * asks for each thing that cannot be shown. */
#pragma once

#include "engine/formats/effectinfo.h"
#include "engine/formats/images/palette.h"

enum { SCRIPT_MOST_IMAGES = 256, SCRIPT_MOST_SOUNDS = 1024, SCRIPT_MOST_RULES = 4096, SCRIPT_MOST_STOPS = 1 << 15 };

typedef struct {
    const char *name; /* "" for a block that names none */
    bool sharp;
    const char *file; /* where it was first named */
    int line;
} ScriptImage;

typedef struct {
    const char *name;
    float volume, attenuation, weight;
} ScriptSound;

typedef enum { RULE_TRAIL, RULE_EMIT, RULE_REDIRECT, RULE_KINDS } ScriptRuleKind;

/* Gives a model a trail or something to emit, or makes one effect's name stand for another's. */
typedef struct {
    ScriptRuleKind kind;
    char from[EFFECT_NAME_SIZE], to[EFFECT_NAME_SIZE];
    bool hides_model, forwards;
} ScriptRule;

/* A zeroed one is empty and ready. Its names lie in the arena of the EffectInfo that holds its layers. */
typedef struct {
    NameMap first_layers; /* by "SPACE.NAME", and by NAME alone for the first that was defined */
    ARRAY(ScriptImage) images;
    ARRAY(ScriptSound) sounds;
    ARRAY(ScriptRule) rules;
    NameMap rules_from[RULE_KINDS];
} ParticleScripts;

typedef struct {
    const char *name; /* for warnings */
    Bytes bytes;
    const char *space; /* of the effects whose names have no dot */
    bool yields;       /* it was not asked for by the player, and so replaces nothing that was */
    const Palette *palette;
    const Log *log;
} ScriptFile;

/* Adds a file's effects. After a failure, those before it stay. Call particle_scripts_link before they are played. */
bool particle_scripts_parse(const ScriptFile *file, ParticleScripts *scripts, EffectInfo *info, Error *error);
/* Lists each layer's children afresh, and warns of what is amiss in the layers from `first_new` on. */
bool particle_scripts_link(EffectInfo *info, size_t first_new, const Log *log, Error *error);
void particle_scripts_free(ParticleScripts *scripts);

/* The first layer of an effect that has been defined, or 0. */
uint32_t particle_scripts_find(const ParticleScripts *scripts, const EffectInfo *info, const char *name);

/* Reads the words of r_trail, r_effect or r_partredirect, the command's own first. */
bool script_rule_read(const char *const *words, size_t count, ScriptRule *rule, Error *error);
/* Takes the place of a rule of the same kind for the same name. */
bool particle_scripts_add_rule(ParticleScripts *scripts, EffectInfo *info, const ScriptRule *rule, Error *error);
/* NULL if there is none. */
const ScriptRule *particle_scripts_rule(const ParticleScripts *scripts, ScriptRuleKind kind, const char *from);
