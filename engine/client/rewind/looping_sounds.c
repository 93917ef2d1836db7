#include "engine/client/rewind/looping_sounds.h"

void looping_sounds_note_start(LoopingSounds *list, const SoundMessage *sound, bool loops)
{
    if (sound->channel != 0)
        looping_sounds_note_stop(list, sound->entity, sound->channel);
    if (loops && list->count < MOST_LOOPING_SOUNDS)
        list->sounds[list->count++] = *sound;
}

void looping_sounds_note_stop(LoopingSounds *list, uint32_t entity, uint32_t channel)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->sounds[i].entity != entity || list->sounds[i].channel != channel)
            list->sounds[kept++] = list->sounds[i];
    list->count = kept;
}

static bool has(const LoopingSounds *list, const SoundMessage *sound)
{
    for (const SoundMessage *other = list->sounds; other < list->sounds + list->count; other++)
        if (other->entity == sound->entity && other->channel == sound->channel && other->sound == sound->sound &&
            other->volume == sound->volume && vec3_equal(other->origin, sound->origin))
            return true;
    return false;
}

void looping_sounds_write_change(const LoopingSounds *from, const LoopingSounds *to, Protocol protocol, Writer *out)
{
    enum { STOPPABLE_ENTITIES = 1 << 13 };
    LoopingSounds left = *from;
    for (const SoundMessage *sound = from->sounds; sound < from->sounds + from->count; sound++) {
        if (has(to, sound))
            continue;
        looping_sounds_note_stop(&left, sound->entity, sound->channel);
        if (sound->entity < STOPPABLE_ENTITIES) {
            writer_u8(out, SVC_STOP_SOUND);
            writer_u16(out, sound->entity << 3 | sound->channel);
        } else { /* A silent sound takes its channel. */
            net_write_sound(out, protocol, &(SoundMessage){sound->entity, sound->channel, sound->sound, sound->origin});
        }
    }
    for (const SoundMessage *sound = to->sounds; sound < to->sounds + to->count; sound++)
        if (!has(&left, sound))
            net_write_sound(out, protocol, sound);
}

void looping_sounds_write(const LoopingSounds *list, Writer *out)
{
    for (const SoundMessage *sound = list->sounds; sound < list->sounds + list->count; sound++) {
        writer_u32(out, sound->entity);
        writer_u32(out, sound->channel);
        writer_u32(out, sound->sound);
        writer_vec3(out, sound->origin);
        writer_u8(out, sound->volume);
        writer_f32(out, sound->attenuation);
    }
}

void looping_sounds_read(LoopingSounds *list, Reader in)
{
    for (list->count = 0; reader_remaining(&in) > 0 && list->count < MOST_LOOPING_SOUNDS;) {
        SoundMessage *sound = &list->sounds[list->count++];
        sound->entity = reader_u32(&in);
        sound->channel = reader_u32(&in);
        sound->sound = reader_u32(&in);
        reader_copy(&in, &sound->origin, sizeof sound->origin);
        sound->volume = reader_u8(&in);
        sound->attenuation = reader_f32(&in);
    }
}
