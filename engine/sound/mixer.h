/* Mixes the game's sounds into stereo. Main thread only: the host pulls frames and queues them to the device.
 *
 * The mixer borrows Samples: call mixer_stop_all before releasing any. A NULL Sample is silence.
 * Volumes run from 0 to 1. A sound fades to nothing at 1000 / attenuation units; attenuation 0 is heard everywhere. */
#pragma once

#include "engine/base/vec.h"
#include "engine/formats/wav.h"

typedef struct Mixer Mixer;

/* A map's leafs carry a level for each. */
typedef enum { AMBIENT_WATER, AMBIENT_SKY, AMBIENT_SLIME, AMBIENT_LAVA, AMBIENT_COUNT } Ambient;

typedef struct {
    Vec3 origin;
    Vec3 right;                            /* a unit vector */
    int entity;                            /* its sounds play at full volume in both ears */
    uint8_t ambient_levels[AMBIENT_COUNT]; /* of the leaf that holds `origin`; the mixer fades towards them */
    bool underwater;
    int player; /* the local player that it is */
} Listener;

typedef struct {
    const Sample *sample;
    int entity;
    int channel; /* the sound replaces that on the same entity and channel, unless the channel is 0 */
    Vec3 origin;
    float volume;
    float attenuation;
    int player; /* the local player who was told of it */
} SoundStart;

typedef struct {
    float volume;
    float ambient_level; /* scales the leafs' levels */
    float ambient_fade;  /* levels, out of 255, a second */
    float underwater;    /* how much a liquid muffles, from 0 to 1 */
} MixerSettings;

/* `rate` is the device's, in frames a second. NULL when memory runs out. */
Mixer *mixer_create(uint32_t rate);
void mixer_destroy(Mixer *mixer);
uint32_t mixer_rate(const Mixer *mixer);
/* To read and write at any time. */
MixerSettings *mixer_settings(Mixer *mixer);

/* With several listeners, each sound is heard as the one who hears it best does. */
void mixer_set_listener(Mixer *mixer, const Listener *listener);
/* The first player's always stays. */
void mixer_remove_listener(Mixer *mixer, int player);
/* These two do nothing if another local player has just been told the same. */
void mixer_start(Mixer *mixer, const SoundStart *sound);
void mixer_stop(Mixer *mixer, int player, int entity, int channel);
/* Stops all that mixer_start began. */
void mixer_stop_started(Mixer *mixer);
/* A sound of the interface, in both ears. */
void mixer_play_local(Mixer *mixer, const Sample *sample, float volume);
/* A loop that stays in one place until mixer_stop_all. False, and nothing plays, if the sample has no loop. */
bool mixer_add_static(Mixer *mixer, const Sample *sample, Vec3 origin, float volume, float attenuation);
/* Stops the newest such loop, if there is one. */
void mixer_remove_static(Mixer *mixer, const Sample *sample, Vec3 origin);
/* The loop for a kind of ambience: ambience/water1.wav for water, and ambience/wind2.wav for sky. */
void mixer_set_ambient(Mixer *mixer, Ambient ambient, const Sample *sample);
/* Forgets every sound and Sample, statics and ambients too. */
void mixer_stop_all(Mixer *mixer);

/* Adds the next `frame_count` frames to `frames` (left, right, left...), which holds the music or zeros,
 * and then limits the sum to between -1 and 1. */
void mixer_mix(Mixer *mixer, float *frames, size_t frame_count);

typedef struct {
    size_t playing; /* sounds that have started and not ended */
    size_t statics;
    size_t mixed;     /* voices that the last mixer_mix could hear */
    size_t resampled; /* stereo signals that it resampled, counted once for each block of 256 frames */
} MixerCounts;

MixerCounts mixer_counts(const Mixer *mixer);
