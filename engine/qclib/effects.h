/* The builtins that make particles, beams and flashes. They read their arguments and hand the effect to a sink, which
 * is their owner: the server's sends it, and client QuakeC's plays it. */
#pragma once

#include "engine/net/effect_messages.h"
#include "engine/net/messages.h"
#include "engine/qc/builtin.h"

/* Every vector that a sink gets is finite. */
typedef struct {
    void *user;
    /* `count` is as game code gave it, and may not fit the spray's own. */
    void (*spray)(void *user, ParticleSpray spray, int32_t count);
    /* A beam's owner is one of the machine's entities. */
    void (*temp_entity)(void *user, const TempEntity *temp);
    /* A flash, weather, or a scripted effect, whose number may be any. */
    void (*message)(void *user, const EffectMessage *message);
    /* 0 if the name cannot be an effect's. */
    uint32_t (*number)(void *user, const char *name);
    /* Whether a script defines the effect. NULL for a machine that reads no scripts. */
    bool (*is_scripted)(void *user, const char *name);
} QcEffectSink;

extern const QcBuiltinTable qclib_effects, qclib_particles;
/* Those two, and then NULL. */
extern const QcBuiltinTable *const qclib_effect_tables[];
