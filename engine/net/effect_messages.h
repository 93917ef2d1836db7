/* Scripted particles on the wire. Each note is a SVC_STUFF_TEXT that holds one comment, "//fx...", so that it fits
 * every protocol, and other engines pass over it. docs/formats.md lists them. */
#pragma once

#include "engine/net/protocol.h"

/* An effect's number is from 1 up to, but not including, NET_MAX_EFFECTS. */
enum { NET_MAX_EFFECTS = 2048, NET_EFFECT_NAME_SIZE = 64, NET_MAX_NOTE_BYTES = 192 };

typedef enum {
    NOTE_NAME,   /* `effect` is `name` for the rest of the level */
    NOTE_POINT,  /* `count` of `effect` at `origin`, with `velocity` */
    NOTE_LINE,   /* `effect` from `origin` to `end` */
    NOTE_RAIN,   /* `count` drops of `colour` in the box from `origin` to `end`, with `velocity` */
    NOTE_SNOW,   /* likewise */
    NOTE_ENTITY, /* in this update, `entity` trails `effect` and emits `emitted`; either may be 0 */
    NOTE_KINDS
} NoteKind;

typedef struct {
    NoteKind kind;
    uint32_t effect, emitted, entity, colour;
    Vec3 origin, end, velocity;
    float count;
    char name[NET_EFFECT_NAME_SIZE];
} EffectNote;

/* Whether the name can travel: one word, which no console would split. */
bool net_is_effect_name(const char *name);
void net_write_effect_note(Writer *out, const EffectNote *note);
/* False if the text of a SVC_STUFF_TEXT is no note. Numbers come out finite, and `effect` and `emitted` in range. */
bool net_read_effect_note(const char *text, EffectNote *note);

/* DarkPlaces' own messages, which game code may write by hand: three of the server's, and two temporary entities. */
enum { SVC_TRAIL_PARTICLES = 60, SVC_POINT_PARTICLES = 61, SVC_ONE_POINT_PARTICLE = 62 };
enum { TEMP_RAIN = 55, TEMP_SNOW = 56 };

/* Reads what follows the byte `kind`, which is one of those five. */
EffectNote net_read_effect_message(Reader *in, Protocol protocol, uint8_t kind);
