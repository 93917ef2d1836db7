/* Sound as the player meets it: owns the mixer and the music, feeds the device, and declares their cvars and commands.
 * With no device everything here still works, silently and at no cost. */
#pragma once
#include "engine/base/writer.h"

#include "engine/host/devices.h"

typedef struct Assets Assets;
typedef struct Console Console;
typedef struct Files Files;
typedef struct Mixer Mixer;
typedef struct SoundCommands SoundCommands;

typedef struct {
    Console *console;
    Files *files;
    Assets *assets;
    Speaker speaker; /* zeroed for no sound */
    int rate;        /* to ask the device for; 0 is the default */
    Log log;
} SoundSetup;

/* Opens the device. NULL only when memory runs out. Destroy it before the assets. */
SoundCommands *sound_commands_create(const SoundSetup *setup);
void sound_commands_destroy(SoundCommands *sound);
/* NULL if there is no device. */
Mixer *sound_commands_mixer(const SoundCommands *sound);
/* Stops everything, and lets go of every sample. Call it before assets_reset. */
void sound_commands_reset(SoundCommands *sound);

/* Keeps the device fed. Call it once a frame, after the listener has moved. A paused game pauses its music. */
void sound_commands_update(SoundCommands *sound, bool game_paused, bool window_focused);
/* For a film, in place of that: mixes the next pairs of samples, and gives the device none. */
void sound_commands_mix(SoundCommands *sound, float *left_right, size_t pairs);

/* Between a call with true and one with false, the tracks that the game names wait. The last one then plays, unless
 * the game has chosen other music since. So what was playing before a load plays on through it. */
void sound_commands_hold_music(SoundCommands *sound, bool hold);

/* These take the SoundCommands as `user`, to serve as callbacks. */

/* The map's music. Track 0 is silence. */
void sound_commands_play_track(void *user, int track);
/* See ClientServices.describe_music. */
void sound_commands_describe_music(void *user, Writer *out);
/* A sound of the interface. `name` is below sound/. */
void sound_commands_play(void *user, const char *name);
