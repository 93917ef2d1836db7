/* Scripted particles on the wire. Each message is a SVC_STUFF_TEXT that holds one comment, "//fx...", so that it fits
 * every protocol, and other engines pass over it. docs/formats.md lists them. */
#pragma once

#include "engine/net/protocol.h"

/* An effect's number is from 1 up to, but not including, NET_MAX_EFFECTS. */
enum { NET_MAX_EFFECTS = 2048, NET_EFFECT_NAME_SIZE = 64, NET_MAX_EFFECT_COMMENT_BYTES = 192 };

typedef enum {
    EFFECT_MESSAGE_NAME,   /* `effect` is `name` for the rest of the level */
    EFFECT_MESSAGE_POINT,  /* `count` of `effect` at `origin`, with `velocity` */
    EFFECT_MESSAGE_LINE,   /* `effect` from `origin` to `end` */
    EFFECT_MESSAGE_RAIN,   /* `count` drops of `colour` in the box from `origin` to `end`, with `velocity` */
    EFFECT_MESSAGE_SNOW,   /* likewise */
    EFFECT_MESSAGE_ENTITY, /* in this update, `entity` trails `effect` and emits `emitted`; either may be 0 */
    EFFECT_MESSAGE_FLASH, /* a light at `origin` of the colour `velocity` and the radius `count`, for `end.x` seconds */
    EFFECT_MESSAGE_KINDS
} EffectMessageKind;

typedef struct {
    EffectMessageKind kind;
    uint32_t effect, emitted, entity, colour;
    Vec3 origin, end, velocity;
    float count;
    char name[NET_EFFECT_NAME_SIZE];
} EffectMessage;

/* Whether the name can be sent: one word, which no console would split. */
bool net_is_effect_name(const char *name);
void net_write_effect_comment(Writer *out, const EffectMessage *message);
/* False if the text of a SVC_STUFF_TEXT is not an effect message. Numbers come out finite, and `effect` and `emitted`
 * in range. */
bool net_read_effect_comment(const char *text, EffectMessage *message);

/* DarkPlaces' own messages, which game code may write by hand: three of the server's, and two temporary entities. */
enum { SVC_TRAIL_PARTICLES = 60, SVC_POINT_PARTICLES = 61, SVC_ONE_POINT_PARTICLE = 62 };
enum { TEMP_RAIN = 55, TEMP_SNOW = 56 };

enum { NET_MAX_DARKPLACES_EFFECT_BYTES = 41 };

/* Writes nothing for a name, or for an entity's effects. */
void net_write_darkplaces_effect(Writer *out, Protocol protocol, const EffectMessage *message);
/* Reads what follows the byte `kind`, which is one of those five. */
EffectMessage net_read_darkplaces_effect(Reader *in, Protocol protocol, uint8_t kind);
