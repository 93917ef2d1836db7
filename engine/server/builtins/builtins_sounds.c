/* The builtins that ask how long a sound is, and how far one has played. The server works that out from the game's
 * time, so the answer is the same with no speaker, and for any client. */
#include "engine/server/builtins/builtins.h"

#include "engine/assets/assets.h"
#include "engine/formats/wav.h"
#include "engine/server/server_private.h"

enum { STEPS_A_SOUND = 2048 }; /* for qc_spend */

typedef struct {
    double seconds;    /* 0 for a sound that is missing */
    double loop_start; /* below `seconds` only if it loops */
} SoundLength;

static SoundLength measure(const Level *level, uint32_t sound)
{
    Assets *assets = level->server->services.assets;
    const Sample *sample = sound ? assets_acquire_sound(assets, level->precache.sounds.names.items[sound]) : NULL;
    SoundLength length = {0};
    if (sample) {
        length.seconds = (double)sample->frame_count / sample->rate;
        length.loop_start = sample->loops ? (double)sample->loop_start / sample->rate : length.seconds;
    }
    assets_release_sound(assets, sample);
    qc_spend(level->qc, STEPS_A_SOUND);
    return length;
}

/* 0 for a sound that was not precached. */
static void soundlength(Qc *qc, void *owner)
{
    const Level *level = owner;
    qc_return_float(qc, (float)measure(level, precache_find(&level->precache.sounds, qc_arg_text(qc, 0))).seconds);
}

/* -1 if the entity's channel is silent. */
static void getsoundtime(Qc *qc, void *owner)
{
    const Level *level = owner;
    const uint32_t source = sound_source(qc_arg_entity(qc, 0), qc_arg_int(qc, 1));
    const StartedSound *started = &level->sim.sounds[source % STARTED_SOUNDS];
    const SoundLength length = measure(level, started->source == source ? started->sound : 0);
    double played = level->sim.time - started->time;
    if (played >= length.seconds && length.loop_start < length.seconds)
        played = length.loop_start + fmod(played - length.loop_start, length.seconds - length.loop_start);
    qc_return_float(qc, played >= 0 && played < length.seconds ? (float)played : -1);
}

static const QcBuiltinSpec builtins[] = {{533, "getsoundtime", getsoundtime}, {534, "soundlength", soundlength}};

const QcBuiltinTable builtins_sounds = {"Messages", QC_SPECS(builtins), QC_EXTENSIONS("DP_SND_GETSOUNDTIME")};
