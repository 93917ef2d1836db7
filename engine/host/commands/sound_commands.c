#include "engine/host/commands/sound_commands.h"

#include "engine/assets/assets.h"
#include "engine/base/array.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/sound/mixer.h"
#include "engine/sound/music.h"

#include <stdlib.h>

enum { DEFAULT_RATE = 44100, MIN_RATE = 8000, MAX_RATE = 384000, FEED_FRAMES = 256 };

/* Full volume is half of full scale, as in other engines, which leaves room for a sound that is hard to one side. */
static const float headroom = 0.5f;
static const float least_ahead_seconds = 0.04f;

struct SoundCommands {
    SoundSetup setup;
    Mixer *mixer; /* both NULL if there is no device */
    Music *music;
    ARRAY(const Sample *) held;
    int track;                        /* that the game last asked for */
    char choice[2 * NAME_SIZE];       /* the command by which it has chosen other music since then, or "" */
    char heard_choice[2 * NAME_SIZE]; /* the one that is in force, which differs while the music is held */
    bool music_held, music_paused, unplugged;
    size_t queued;      /* frames, as the last update left the device */
    float recent_drain; /* the most that it has lately played between two updates */

    float volume, music_volume, ambient_level, ambient_fade, underwater, most_ahead_seconds;
    bool map_music, muted, mute_unfocused, show;
};

static void play_sample(SoundCommands *sound, const char *name, float volume)
{
    char file[NAME_SIZE];
    if (!sound->mixer || !text_format(file, sizeof file, "%s%s", name, *path_extension(name) ? "" : ".wav"))
        return;
    const Sample *sample = assets_acquire_sound(sound->setup.assets, file);
    bool was_held = false;
    for (size_t i = 0; i < sound->held.count; i++)
        was_held |= sound->held.items[i] == sample;
    const bool added = sample && !was_held && array_push(&sound->held, sample);
    if (was_held || added)
        mixer_play_local(sound->mixer, sample, volume);
    if (!added)
        assets_release_sound(sound->setup.assets, sample);
}

void sound_commands_play(void *user, const char *name)
{
    play_sample(user, name, 1);
}

void sound_commands_play_track(void *user, int track)
{
    SoundCommands *sound = user;
    Error error;
    sound->track = track;
    sound->choice[0] = '\0';
    if (sound->music_held)
        return;
    sound->heard_choice[0] = '\0';
    sound->music_paused = false;
    /* Many copies of the game have no music, so a missing track is not worth a warning on every map. */
    if (sound->music && !music_play_track(sound->music, sound->map_music ? track : 0, true, &error))
        log_line(&sound->setup.log, error.kind == ERROR_MISSING ? LOG_DEBUG : LOG_WARNING, "%s", error.text);
}

void sound_commands_hold_music(SoundCommands *sound, bool hold)
{
    sound->music_held = hold;
    if (!hold && !sound->choice[0])
        sound_commands_play_track(sound, sound->track);
}

void sound_commands_describe_music(void *user, Writer *out)
{
    const SoundCommands *sound = user;
    if (sound->choice[0])
        writer_format(out, "%s\n", sound->choice);
}

/* Keeps a command that changes the music, if it is the game's. True if that music is playing already. */
static bool note_choice(SoundCommands *sound, const Args *args, const char *command, const char *value)
{
    if (command_is_players(args->source) || strpbrk(value, "\"*")) {
        sound->heard_choice[0] = '\0';
        return false;
    }
    text_format(sound->choice, sizeof sound->choice, "%s \"%s\"", command, value);
    const bool plays_on = sound->music_held && text_equal(sound->choice, sound->heard_choice);
    text_copy(sound->heard_choice, sizeof sound->heard_choice, sound->choice);
    return plays_on;
}

static void play(void *owner, const Args *args)
{
    for (size_t i = 1; i < args->count; i++)
        play_sample(owner, args->words[i], 1);
}

static void play_at_volume(void *owner, const Args *args)
{
    for (size_t i = 1; i < args->count; i += 2)
        play_sample(owner, args->words[i], i + 1 < args->count ? text_to_float(args->words[i + 1]) : 1);
}

static void stop_sounds(void *owner, const Args *args)
{
    const SoundCommands *sound = owner;
    if (sound->mixer)
        mixer_stop_all(sound->mixer);
}

static bool has_device(const SoundCommands *sound)
{
    if (!sound->mixer)
        log_info(&sound->setup.log, "There is no sound device.");
    return sound->mixer != NULL;
}

static void print_info(void *owner, const Args *args)
{
    const SoundCommands *sound = owner;
    if (!has_device(sound))
        return;
    const MixerCounts counts = mixer_counts(sound->mixer);
    char formats[NAME_SIZE] = "";
    for (size_t i = 0; music_extension(i); i++) {
        text_append(formats, sizeof formats, " ");
        text_append(formats, sizeof formats, music_extension(i) + 1);
    }
    const uint32_t rate = mixer_rate(sound->mixer);
    log_info(&sound->setup.log, "Stereo at %u Hz, mixed %zu ms ahead", rate, sound->queued * 1000 / rate);
    log_info(&sound->setup.log, "%zu sounds playing, %zu static, %zu heard", counts.playing, counts.statics,
             counts.mixed);
    log_info(&sound->setup.log, "Music formats:%s", formats);
}

static void print_sample(void *user, const char *name, const Sample *sample)
{
    const SoundCommands *sound = user;
    log_info(&sound->setup.log, "%c %6u Hz %6.2f s  %s", sample->loops ? 'L' : ' ', sample->rate,
             (double)sample->frame_count / sample->rate, name);
}

static void print_samples(void *owner, const Args *args)
{
    const SoundCommands *sound = owner;
    assets_list_sounds(sound->setup.assets, print_sample, owner);
}

static void print_music(const SoundCommands *sound)
{
    const MusicStatus status = music_status(sound->music);
    if (*status.file)
        log_info(&sound->setup.log, "%s %s%s", sound->music_paused ? "Paused:" : "Playing", status.file,
                 status.looping ? ", in a loop" : "");
    else
        log_info(&sound->setup.log, "No music is playing.");
}

static void play_music(void *owner, const Args *args)
{
    SoundCommands *sound = owner;
    Error error;
    if ((args->count > 1 && note_choice(sound, args, "music", args->words[1])) || !has_device(sound))
        return;
    if (args->count < 2)
        print_music(sound);
    else if (music_play(sound->music, args->words[1], true, &error))
        sound->music_paused = false;
    else
        log_error(&sound->setup.log, "%s", error.text);
}

static void loop_music(void *owner, const Args *args)
{
    const SoundCommands *sound = owner;
    const char *choice = args->words[1];
    if (!has_device(sound))
        return;
    if (text_equal_fold(choice, "toggle"))
        music_set_looping(sound->music, !music_status(sound->music).looping);
    else if (*choice)
        music_set_looping(sound->music, text_equal_fold(choice, "on") || text_to_int(choice) != 0);
    print_music(sound);
}

/* Serves `cd VERB`, and the commands whose tag is a verb. */
static void control_music(void *owner, const Args *args)
{
    SoundCommands *sound = owner;
    const char *verb = args->tag ? args->tag : args->words[1];
    const bool loop = text_equal_fold(verb, "loop");
    Error error;
    if (loop || text_equal_fold(verb, "play") || text_equal_fold(verb, "stop"))
        note_choice(sound, args, loop ? "cd loop" : "cd stop", loop ? args->words[2] : "");
    if (!sound->music)
        return;
    if (text_equal_fold(verb, "pause") || text_equal_fold(verb, "resume")) {
        sound->music_paused = text_equal_fold(verb, "pause");
    } else if (text_equal_fold(verb, "stop")) {
        music_stop(sound->music);
    } else if (loop || text_equal_fold(verb, "play")) {
        sound->music_paused = false;
        if (!music_play_track(sound->music, text_to_int(args->words[2]), loop, &error))
            log_error(&sound->setup.log, "%s", error.text);
    } else {
        print_music(sound);
    }
}

static const CommandSpec commands[] = {
    {"play", play, "SOUND...: plays sounds", .completion = COMPLETE_SOUND},
    {"play2", play, "SOUND...: the same as play, by the name that mods for DarkPlaces use",
     .completion = COMPLETE_SOUND},
    {"playvol", play_at_volume, "SOUND VOLUME...: plays sounds, each at a volume from 0 to 1",
     .completion = COMPLETE_SOUND},
    {"stopsound", stop_sounds, "Stops every sound, the map's loops too"},
    {"soundinfo", print_info, "Describes the sound device and what is playing"},
    {"soundlist", print_samples, "Lists the sounds that are loaded; L marks a loop"},
    {"music", play_music, "[NAME]: loops a file from music/, or says what is playing", .completion = COMPLETE_MUSIC},
    {"music_loop", loop_music, "[on|off|toggle]: whether the music starts again when it ends"},
    {"music_pause", control_music, "Pauses the music", .tag = "pause"},
    {"music_resume", control_music, "Resumes the music", .tag = "resume"},
    {"music_stop", control_music, "Stops the music", .tag = "stop"},
    {"cd", control_music, "play|loop TRACK, or stop|pause|resume|info: controls the music by track number"},
};

static void map_music_changed(void *owner, const Cvar *cvar)
{
    const SoundCommands *sound = owner;
    sound_commands_play_track(owner, sound->track);
}

#define FIELD(name) CVAR_FIELD(SoundCommands, name)
static const CvarSpec cvars[] = {
    {"volume", "0.7", "The volume of sounds", FIELD(volume), .flags = CVAR_SAVED, .max = 1},
    {"bgmvolume", "1", "The volume of music", FIELD(music_volume), .flags = CVAR_SAVED, .max = 1},
    {"bgm_extmusic", "1", "Plays each map's music", FIELD(map_music), .flags = CVAR_SAVED,
     .changed = map_music_changed},
    {"nosound", "0", "Silences sounds, but not music", FIELD(muted)},
    {"ambient_level", "0.3", "The volume of water and wind", FIELD(ambient_level), .max = 2},
    {"ambient_fade", "100", "How fast water and wind fade in and out", FIELD(ambient_fade), .max = 100000},
    {"snd_waterfx", "1", "How much being under water muffles sounds", FIELD(underwater), .flags = CVAR_SAVED, .max = 1},
    {"snd_muteunfocused", "1", "Silences the game while another window has the focus", FIELD(mute_unfocused),
     .flags = CVAR_SAVED},
    {"_snd_mixahead", "0.1", "The most seconds to mix ahead; less is used while frames are quick",
     FIELD(most_ahead_seconds), .flags = CVAR_SAVED, .min = 0.02f, .max = 0.5f},
    {"snd_mixspeed", "44100", "The device's rate in Hz; -mixspeed asks for another", .flags = CVAR_READ_ONLY},
    {"snd_show", "0", "Prints how many sounds are heard, as they are mixed", FIELD(show)},
};

static bool open_device(SoundCommands *sound)
{
    const SoundSetup *setup = &sound->setup;
    Error error;
    if (!setup->speaker.open)
        return true;
    const int wanted = setup->rate > 0 ? int_clamp(setup->rate, MIN_RATE, MAX_RATE) : DEFAULT_RATE;
    const int rate = setup->speaker.open(setup->speaker.user, wanted, &error);
    if (rate <= 0) {
        log_info(&setup->log, "No sound: %s", error.text);
        return true;
    }
    cvar_set_number(setup->console, cvar_find(setup->console, "snd_mixspeed"), (float)rate);
    sound->mixer = mixer_create((uint32_t)rate);
    sound->music = music_create(setup->files, (uint32_t)rate);
    return sound->mixer && sound->music;
}

SoundCommands *sound_commands_create(const SoundSetup *setup)
{
    SoundCommands *sound = calloc(1, sizeof *sound);
    if (!sound)
        return NULL;
    sound->setup = *setup;
    if (cvar_declare(setup->console, cvars, COUNT_OF(cvars), sound) &&
        command_declare(setup->console, commands, COUNT_OF(commands), sound) && open_device(sound))
        return sound;
    sound_commands_destroy(sound);
    return NULL;
}

void sound_commands_destroy(SoundCommands *sound)
{
    if (!sound)
        return;
    sound_commands_reset(sound);
    console_forget(sound->setup.console, sound);
    mixer_destroy(sound->mixer);
    music_destroy(sound->music);
    array_free(&sound->held);
    free(sound);
}

Mixer *sound_commands_mixer(const SoundCommands *sound)
{
    return sound->mixer;
}

void sound_commands_reset(SoundCommands *sound)
{
    stop_sounds(sound, NULL);
    sound_commands_play_track(sound, 0);
    while (sound->held.count > 0)
        assets_release_sound(sound->setup.assets, sound->held.items[--sound->held.count]);
}

/* All that is queued is delay, so it is kept to what the slowest recent frame needed, twice over. */
static size_t frames_to_keep_queued(SoundCommands *sound, size_t queued)
{
    const float rate = (float)mixer_rate(sound->mixer), forget_seconds = 3;
    const float drained = (float)(sound->queued - size_min(queued, sound->queued));
    sound->recent_drain = float_max(drained, sound->recent_drain * (1 - drained / (rate * forget_seconds)));
    const float wanted = float_max(2 * sound->recent_drain, least_ahead_seconds * rate);
    return (size_t)float_min(wanted, sound->most_ahead_seconds * rate);
}

static bool follow_device(SoundCommands *sound, bool present)
{
    if (sound->unplugged == present)
        log_info(&sound->setup.log, "%s", present ? "Sound is back" : "The sound device has gone; waiting for another");
    sound->unplugged = !present;
    return present;
}

static void follow_settings(SoundCommands *sound, bool game_paused, float level)
{
    *mixer_settings(sound->mixer) = (MixerSettings){sound->muted ? 0 : sound->volume * level, sound->ambient_level,
                                                    sound->ambient_fade, sound->underwater};
    music_set_paused(sound->music, game_paused || sound->music_paused || sound->music_volume * level == 0);
}

static void mix(SoundCommands *sound, float level, float *left_right, size_t pairs)
{
    music_mix(sound->music, sound->music_volume * level, left_right, pairs);
    mixer_mix(sound->mixer, left_right, pairs);
}

void sound_commands_mix(SoundCommands *sound, float *left_right, size_t pairs)
{
    if (!sound->mixer)
        return;
    follow_settings(sound, false, headroom);
    mix(sound, headroom, left_right, pairs);
}

void sound_commands_update(SoundCommands *sound, bool game_paused, bool window_focused)
{
    if (!sound->mixer)
        return;
    const float level = window_focused || !sound->mute_unfocused ? headroom : 0;
    follow_settings(sound, game_paused, level);

    const Speaker *speaker = &sound->setup.speaker;
    const size_t queued = speaker->queued(speaker->user);
    if (!follow_device(sound, queued != SIZE_MAX))
        return;
    const size_t wanted = frames_to_keep_queued(sound, queued);
    for (sound->queued = size_min(queued, wanted + FEED_FRAMES); sound->queued < wanted; sound->queued += FEED_FRAMES) {
        float frames[2 * FEED_FRAMES];
        mix(sound, level, frames, FEED_FRAMES);
        speaker->queue(speaker->user, frames, FEED_FRAMES);
    }
    if (sound->show && queued < wanted)
        log_info(&sound->setup.log, "%zu sounds heard", mixer_counts(sound->mixer).mixed);
}
