#include "engine/sound/voice.h"

#include "engine/base/scalar.h"

#include <string.h>

bool voice_begin(Voice *voice, const Sample *sample, FilterBank *bank, uint32_t rate)
{
    *voice = (Voice){0};
    if (sample && sample->frame_count > 0 && resampler_prepare(bank, sample->rate, rate, &voice->resampler))
        voice->sample = sample;
    return voice->sample != NULL;
}

/* Reads the sample as an endless signal: silence, the sound, and then its loop or silence. */
static void read_signal(const Sample *sample, int64_t at, float *out, size_t count)
{
    for (size_t done = 0; done < count;) {
        if (at >= sample->frame_count && sample->loops)
            at = sample->loop_start + (at - sample->loop_start) % (sample->frame_count - sample->loop_start);
        if (at < 0 || at >= sample->frame_count) {
            out[done++] = 0;
            at++;
            continue;
        }
        const size_t run = size_min(count - done, (size_t)(sample->frame_count - at));
        for (size_t i = 0; i < run; i++)
            out[done + i] = (float)sample->frames[at + (int64_t)i] * (1.0f / 32768);
        done += run;
        at += (int64_t)run;
    }
}

static void flush_buses(VoiceBlock *block)
{
    for (const VoiceBus *bus = block->buses; bus < block->buses + block->bus_count; bus++) {
        float left[VOICE_BLOCK_FRAMES], right[VOICE_BLOCK_FRAMES];
        resampler_run(&bus->resampler, bus->left, bus->fraction, left, bus->count);
        resampler_run(&bus->resampler, bus->right, bus->fraction, right, bus->count);
        for (size_t i = 0; i < bus->count; i++) {
            bus->frames[2 * i] += left[i];
            bus->frames[2 * i + 1] += right[i];
        }
    }
    block->resampled += block->bus_count;
    block->bus_count = 0;
}

/* For `count` frames that start `done` frames into a block of `total`. */
static VoiceBus *find_bus(VoiceBlock *block, const Resampler *resampler, float *frames, size_t done, size_t count,
                          size_t total)
{
    for (VoiceBus *bus = block->buses; bus < block->buses + block->bus_count; bus++)
        if (bus->resampler.step == resampler->step && bus->frames == frames + 2 * done)
            return bus;
    if (block->bus_count == VOICE_BUSES)
        flush_buses(block);
    VoiceBus *bus = &block->buses[block->bus_count++];
    bus->resampler = *resampler;
    bus->fraction = (uint32_t)((block->clock + done) * resampler->step);
    bus->frames = frames + 2 * done;
    bus->count = count;
    const size_t span = resampler_span(resampler, bus->fraction, count);
    memset(bus->left, 0, span * sizeof *bus->left);
    memset(bus->right, 0, span * sizeof *bus->right);
    const float one = (float)((uint64_t)1 << RESAMPLER_FRACTION_BITS), output_frames = one / (float)resampler->step;
    const float first = (float)resampler->taps / 2 - 1 + (float)bus->fraction / one;
    for (int i = 0; i < (int)span; i++)
        bus->slide[i] = float_clamp((((float)i - first) * output_frames + (float)done) / (float)total, 0, 1);
    return bus;
}

static void render(const Voice *voice, Gains gains, VoiceBlock *block, float *frames, size_t count)
{
    const Resampler *resampler = &voice->resampler;
    const uint64_t room = (uint64_t)(VOICE_BUS_FRAMES - resampler->taps - 1) << RESAMPLER_FRACTION_BITS;
    const size_t most = (size_t)(room / resampler->step) + 1;
    const Gains from = voice->gains, change = {gains.left - from.left, gains.right - from.right};
    for (size_t done = 0; done < count; done += most) {
        const uint64_t position = voice->position + done * resampler->step;
        VoiceBus *bus = find_bus(block, resampler, frames, done, size_min(count - done, most), count);
        const size_t span = resampler_span(resampler, bus->fraction, bus->count);
        float signal[VOICE_BUS_FRAMES];
        read_signal(voice->sample, (int64_t)(position >> RESAMPLER_FRACTION_BITS) - resampler->taps / 2 + 1, signal,
                    span);
        for (size_t i = 0; i < span; i++) {
            bus->left[i] += signal[i] * (from.left + change.left * bus->slide[i]);
            bus->right[i] += signal[i] * (from.right + change.right * bus->slide[i]);
        }
    }
}

static void advance(Voice *voice, size_t count)
{
    const Sample *sample = voice->sample;
    voice->position += count * voice->resampler.step;
    /* A loop winds back only to just past the end, so that the filter's earlier taps still see the loop's tail. */
    const uint64_t end = (uint64_t)(sample->frame_count + voice->resampler.taps) << RESAMPLER_FRACTION_BITS;
    if (voice->position < end)
        return;
    const uint64_t loop = (uint64_t)(sample->frame_count - sample->loop_start) << RESAMPLER_FRACTION_BITS;
    if (sample->loops)
        voice->position = end + (voice->position - end) % loop;
    else
        voice->sample = NULL;
}

bool voice_mix(Voice *voice, Gains gains, VoiceBlock *block, float *frames, size_t count)
{
    if (!voice->sample)
        return false;
    /* This moves a new voice by less than a frame of its own, and no other at all. */
    voice->position += (uint32_t)(block->clock * voice->resampler.step - voice->position);
    const bool heard = voice->gains.left + voice->gains.right + gains.left + gains.right > 0;
    if (heard)
        render(voice, gains, block, frames, count);
    voice->gains = gains;
    advance(voice, count);
    return heard;
}

void voice_end_block(VoiceBlock *block, size_t count)
{
    flush_buses(block);
    block->clock += (uint32_t)count;
}
