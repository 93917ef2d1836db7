/* The sounds that game code has started and that loop, such as a lift's. Rewinding starts and stops them again. */
#pragma once

#include "engine/net/messages.h"

enum { MOST_LOOPING_SOUNDS = 128 }; /* later ones play, and are not listed */

typedef struct {
    SoundMessage sounds[MOST_LOOPING_SOUNDS];
    size_t count;
} LoopingSounds;

void looping_sounds_note_start(LoopingSounds *list, const SoundMessage *sound, bool loops);
void looping_sounds_note_stop(LoopingSounds *list, uint32_t entity, uint32_t channel);
/* Writes the messages that turn one list into the other. */
void looping_sounds_write_change(const LoopingSounds *from, const LoopingSounds *to, Protocol protocol, Writer *out);

void looping_sounds_write(const LoopingSounds *list, Writer *out);
void looping_sounds_read(LoopingSounds *list, Reader in);
