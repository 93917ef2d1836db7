#include "engine/sound/mixer.h"

#include "engine/base/array.h"
#include "engine/base/local_players.h"
#include "engine/base/random.h"
#include "engine/sound/filters.h"
#include "engine/sound/recent_sounds.h"
#include "engine/sound/voice.h"

#include <stdlib.h>

enum {
    MAX_SOUNDS = 256, /* one more takes the place of the quietest */
    AUDIBLE_UNITS = 1000,
    QUIETEST_AMBIENT = 8, /* out of 255 */
};

typedef struct {
    Vec3 origin;
    float volume, attenuation;
} Source;

typedef struct {
    Voice voice;
    Source source;
    int entity, channel;
    bool local;
    bool begun;    /* some of it has been mixed */
    bool stopping; /* it fades out over the next block */
} Sound;

/* Every static sound of one sample is heard through one voice. */
typedef struct {
    Voice voice;
    Gains gains;
} StaticVoice;

typedef struct {
    Source source;
    size_t voice;
} StaticSound;

struct Mixer {
    uint32_t rate;
    MixerSettings settings;
    Listener listeners[MAX_LOCAL_PLAYERS]; /* in no order, after the first player's */
    size_t listener_count;
    RecentSounds recent;
    double seconds_mixed;
    FilterBank bank;
    Random random;

    Sound sounds[MAX_SOUNDS];
    size_t sound_count;
    ARRAY(StaticSound) statics;
    ARRAY(StaticVoice) static_voices;
    Voice ambients[AMBIENT_COUNT];
    float ambient_levels[AMBIENT_COUNT];

    VoiceBlock block;
    LowPass low_pass;
    Limiter limiter;
    size_t mixed;
};

Mixer *mixer_create(uint32_t rate)
{
    Mixer *mixer = calloc(1, sizeof *mixer);
    if (!mixer)
        return NULL;
    mixer->rate = rate;
    mixer->listener_count = 1;
    mixer->settings = (MixerSettings){.volume = 1, .ambient_level = 0.3f, .ambient_fade = 100, .underwater = 1};
    return mixer;
}

void mixer_destroy(Mixer *mixer)
{
    if (!mixer)
        return;
    resampler_free_bank(&mixer->bank);
    array_free(&mixer->statics);
    array_free(&mixer->static_voices);
    free(mixer);
}

uint32_t mixer_rate(const Mixer *mixer)
{
    return mixer->rate;
}

MixerSettings *mixer_settings(Mixer *mixer)
{
    return &mixer->settings;
}

static size_t listener_place(const Mixer *mixer, int player)
{
    size_t place = 0;
    while (place < mixer->listener_count && mixer->listeners[place].player != player)
        place++;
    return place;
}

void mixer_set_listener(Mixer *mixer, const Listener *listener)
{
    const size_t place = listener_place(mixer, listener->player);
    mixer->listeners[place] = *listener;
    mixer->listener_count = size_max(mixer->listener_count, place + 1);
}

void mixer_remove_listener(Mixer *mixer, int player)
{
    const size_t place = listener_place(mixer, player);
    if (place > 0 && place < mixer->listener_count)
        mixer->listeners[place] = mixer->listeners[--mixer->listener_count];
}

/* A sound straight to one side is twice as loud in that ear as one in front. NaNs come out as silence. */
static Gains source_gains(const Listener *listener, const Source *source)
{
    const Vec3 offset = vec3_sub(source->origin, listener->origin);
    const float distance = vec3_length(offset);
    const float level = float_clamp(source->volume * (1 - distance * source->attenuation / AUDIBLE_UNITS), 0, 1);
    const float side = distance > 0 ? float_clamp(vec3_dot(offset, listener->right) / distance, -1, 1) : 0;
    return (Gains){level * (1 - side), level * (1 + side)};
}

static Gains loudest_gains(const Mixer *mixer, const Source *source)
{
    Gains loudest = source_gains(&mixer->listeners[0], source);
    for (size_t i = 1; i < mixer->listener_count; i++) {
        const Gains gains = source_gains(&mixer->listeners[i], source);
        loudest = gains.left + gains.right > loudest.left + loudest.right ? gains : loudest;
    }
    return loudest;
}

static Gains scaled(Gains gains, float scale)
{
    return (Gains){gains.left * scale, gains.right * scale};
}

static Gains sound_gains(const Mixer *mixer, const Sound *sound)
{
    if (sound->stopping)
        return (Gains){0};
    bool centred = sound->local;
    for (size_t i = 0; i < mixer->listener_count; i++)
        centred |= sound->entity != 0 && sound->entity == mixer->listeners[i].entity;
    const float volume = float_clamp(sound->source.volume, 0, 1);
    return scaled(centred ? (Gains){volume, volume} : loudest_gains(mixer, &sound->source), mixer->settings.volume);
}

static Sound *find_room(Mixer *mixer)
{
    if (mixer->sound_count < MAX_SOUNDS)
        return &mixer->sounds[mixer->sound_count++];
    Sound *quietest = mixer->sounds;
    float least = INFINITY;
    for (Sound *sound = mixer->sounds; sound < mixer->sounds + MAX_SOUNDS; sound++) {
        const float loudness = sound->stopping ? -1 : sound->voice.gains.left + sound->voice.gains.right;
        if (loudness < least) {
            least = loudness;
            quietest = sound;
        }
    }
    return quietest;
}

/* Copies that start together would add up to one very loud sound, so later ones skip up to a tenth of a second. */
static void stagger(Mixer *mixer, Voice *voice)
{
    for (size_t i = 0; i < mixer->sound_count && voice->position == 0; i++) {
        const Sound *other = &mixer->sounds[i];
        if (other->voice.sample != voice->sample || other->voice.position != 0 || other->stopping)
            continue;
        const uint32_t most = (uint32_t)size_min(voice->sample->rate / 10, voice->sample->frame_count / 2);
        voice->position = (uint64_t)random_below(&mixer->random, most) << RESAMPLER_FRACTION_BITS;
    }
}

static void add_sound(Mixer *mixer, const Sample *sample, Sound sound)
{
    if (!voice_begin(&sound.voice, sample, &mixer->bank, mixer->rate))
        return;
    sound.voice.gains = sound_gains(mixer, &sound);
    if (sound.voice.gains.left + sound.voice.gains.right == 0 && !sample->loops)
        return;
    stagger(mixer, &sound.voice);
    *find_room(mixer) = sound;
}

static void stop_sound(Sound *sound)
{
    sound->stopping = true;
    if (!sound->begun) /* a fade would be all that is heard of it */
        sound->voice.sample = NULL;
}

static void stop_channel(Mixer *mixer, int entity, int channel)
{
    for (Sound *sound = mixer->sounds; sound < mixer->sounds + mixer->sound_count; sound++)
        if (!sound->local && sound->entity == entity && sound->channel == channel)
            stop_sound(sound);
}

static bool is_repeat(Mixer *mixer, const SoundStart *sound)
{
    return (mixer->listener_count > 1 || sound->player > 0) &&
           recent_sounds_is_repeat(&mixer->recent, sound, mixer->seconds_mixed);
}

void mixer_stop(Mixer *mixer, int player, int entity, int channel)
{
    if (!is_repeat(mixer, &(SoundStart){.entity = entity, .channel = channel, .player = player}))
        stop_channel(mixer, entity, channel);
}

void mixer_stop_started(Mixer *mixer)
{
    for (Sound *sound = mixer->sounds; sound < mixer->sounds + mixer->sound_count; sound++)
        if (!sound->local)
            stop_sound(sound);
}

void mixer_start(Mixer *mixer, const SoundStart *sound)
{
    if (is_repeat(mixer, sound))
        return;
    if (sound->channel != 0)
        stop_channel(mixer, sound->entity, sound->channel);
    const Source source = {sound->origin, sound->volume, sound->attenuation};
    add_sound(mixer, sound->sample, (Sound){.source = source, .entity = sound->entity, .channel = sound->channel});
}

void mixer_play_local(Mixer *mixer, const Sample *sample, float volume)
{
    for (Sound *sound = mixer->sounds; sound < mixer->sounds + mixer->sound_count; sound++)
        if (sound->local && sound->voice.sample == sample)
            stop_sound(sound);
    add_sound(mixer, sample, (Sound){.source.volume = volume, .local = true});
}

bool mixer_add_static(Mixer *mixer, const Sample *sample, Vec3 origin, float volume, float attenuation)
{
    if (!sample || !sample->loops)
        return false;
    size_t voice = 0;
    while (voice < mixer->static_voices.count && mixer->static_voices.items[voice].voice.sample != sample)
        voice++;
    if (voice == mixer->static_voices.count) {
        StaticVoice added = {0};
        if (!voice_begin(&added.voice, sample, &mixer->bank, mixer->rate) || !array_push(&mixer->static_voices, added))
            return false;
    }
    return array_push(&mixer->statics, (StaticSound){{origin, volume, attenuation}, voice});
}

void mixer_remove_static(Mixer *mixer, const Sample *sample, Vec3 origin)
{
    for (size_t i = mixer->statics.count; i-- > 0;) {
        const StaticSound *sound = &mixer->statics.items[i];
        if (mixer->static_voices.items[sound->voice].voice.sample == sample &&
            vec3_equal(sound->source.origin, origin)) {
            array_remove(&mixer->statics, i, 1);
            return;
        }
    }
}

void mixer_set_ambient(Mixer *mixer, Ambient ambient, const Sample *sample)
{
    if (mixer->ambients[ambient].sample != sample)
        voice_begin(&mixer->ambients[ambient], sample, &mixer->bank, mixer->rate);
}

void mixer_stop_all(Mixer *mixer)
{
    mixer->sound_count = mixer->statics.count = mixer->static_voices.count = 0;
    for (int i = 0; i < AMBIENT_COUNT; i++) {
        mixer->ambients[i].sample = NULL;
        mixer->ambient_levels[i] = 0;
    }
    mixer->listeners[0].underwater = false;
    mixer->recent.count = 0;
}

static void gather_statics(Mixer *mixer)
{
    for (size_t i = 0; i < mixer->static_voices.count; i++)
        mixer->static_voices.items[i].gains = (Gains){0};
    for (size_t i = 0; i < mixer->statics.count; i++) {
        const Gains gains = loudest_gains(mixer, &mixer->statics.items[i].source);
        Gains *sum = &mixer->static_voices.items[mixer->statics.items[i].voice].gains;
        *sum = (Gains){float_min(sum->left + gains.left, 1), float_min(sum->right + gains.right, 1)};
    }
}

static Gains fade_ambient(Mixer *mixer, Ambient ambient, size_t count)
{
    const MixerSettings *settings = &mixer->settings;
    float wanted = 0;
    for (size_t i = 0; i < mixer->listener_count; i++)
        wanted = float_max(wanted, settings->ambient_level * mixer->listeners[i].ambient_levels[ambient]);
    const float change = settings->ambient_fade * (float)count / (float)mixer->rate;
    float *level = &mixer->ambient_levels[ambient];
    *level = float_clamp(wanted < QUIETEST_AMBIENT ? 0 : wanted, *level - change, *level + change);
    return scaled((Gains){1, 1}, *level / UINT8_MAX * settings->volume);
}

static void mix_block(Mixer *mixer, float *frames, size_t count)
{
    float world[2 * VOICE_BLOCK_FRAMES] = {0};
    size_t mixed = 0, kept = 0;
    for (Sound *sound = mixer->sounds; sound < mixer->sounds + mixer->sound_count; sound++) {
        mixed +=
            voice_mix(&sound->voice, sound_gains(mixer, sound), &mixer->block, sound->local ? frames : world, count);
        sound->begun = true;
        if (sound->voice.sample && !sound->stopping)
            mixer->sounds[kept++] = *sound;
    }
    mixer->sound_count = kept;
    for (size_t i = 0; i < mixer->static_voices.count; i++) {
        StaticVoice *shared = &mixer->static_voices.items[i];
        mixed += voice_mix(&shared->voice, scaled(shared->gains, mixer->settings.volume), &mixer->block, world, count);
    }
    for (int i = 0; i < AMBIENT_COUNT; i++)
        mixed += voice_mix(&mixer->ambients[i], fade_ambient(mixer, i, count), &mixer->block, world, count);
    voice_end_block(&mixer->block, count);
    mixer->mixed = size_max(mixer->mixed, mixed);

    bool all_underwater = true;
    for (size_t i = 0; i < mixer->listener_count; i++)
        all_underwater &= mixer->listeners[i].underwater;
    low_pass_run(&mixer->low_pass, all_underwater ? mixer->settings.underwater : 0, mixer->rate, world, count);
    for (size_t i = 0; i < 2 * count; i++)
        frames[i] += world[i];
    limiter_run(&mixer->limiter, mixer->rate, frames, count);
}

void mixer_mix(Mixer *mixer, float *frames, size_t frame_count)
{
    mixer->mixed = mixer->block.resampled = 0;
    mixer->seconds_mixed += (double)frame_count / mixer->rate;
    gather_statics(mixer);
    for (size_t done = 0; done < frame_count; done += VOICE_BLOCK_FRAMES)
        mix_block(mixer, frames + 2 * done, size_min(frame_count - done, VOICE_BLOCK_FRAMES));
}

MixerCounts mixer_counts(const Mixer *mixer)
{
    MixerCounts counts = {.statics = mixer->statics.count, .mixed = mixer->mixed, .resampled = mixer->block.resampled};
    for (size_t i = 0; i < mixer->sound_count; i++)
        counts.playing += mixer->sounds[i].voice.sample && !mixer->sounds[i].stopping;
    return counts;
}
