/* Entities under PEXT2_REPLACEMENTDELTAS. The client keeps each entity until it is removed. A delta replaces some of
 * its fields, so it can be applied whichever earlier ones were lost, and the server sends the lost fields again.
 * A writer puts the message's first byte; a reader is called after it, and sets the Reader's `failed` if it is bad. */
#pragma once

#include "engine/net/entities.h"

enum {
    DELTA_FLAG_STEPS = 1 << 0,
    DELTA_FLAG_VIEW_MODEL = 1 << 2,     /* its origin is relative to the eye */
    DELTA_FLAG_EXTERIOR_MODEL = 1 << 3, /* the player does not see it from inside */
    DELTA_FLAG_COLOURS = 1 << 5,        /* `colormap` is a shirt's and pants' colours, not a player */
    DELTA_FLAG_ON_GROUND = 1 << 7,
};

/* The low bits of `move_type` are game code's `movetype`. It is 0 from a server that does not help prediction. */
enum {
    DELTA_MOVE_WALK = 3,
    DELTA_MOVE_FLY = 5,
    DELTA_MOVE_TOSS = 6,
    DELTA_MOVE_NOCLIP = 8,
    DELTA_MOVE_TYPE_MASK = 0x3F,
    DELTA_MOVE_JUMP_HELD = 0x40,
};

/* Any other `solid` is a box, from net_encode_solid. */
enum { DELTA_SOLID_NOT = 0, DELTA_SOLID_BRUSH = 31 };

/* Game code's `modelflags` is the high byte of `model_flags`. Either it or this bit takes away the model's own. */
enum { DELTA_NO_MODEL_FLAGS = 1 << 7 };

/* The fields that only deltas carry. Zeroed, each has its default. */
typedef struct {
    uint16_t trail_effect, emitted_effect;
    uint16_t tag_entity; /* the one that it is attached to */
    uint8_t tag_index;
    bool has_colormod;
    uint8_t colormod[3];  /* 32 stands for 1 */
    uint16_t model_flags; /* bits 16 to 31 of `effects` */
} EntityExtras;

typedef struct {
    EntityState state;
    EntityExtras extras;
    uint16_t solid;
    int16_t velocity[3]; /* eighths of a unit a second; a delta that leaves it out makes it zero */
    uint8_t flags, move_type;
} DeltaState;

enum { DELTA_VELOCITY_STEPS = 8 };

static inline Vec3 net_delta_velocity(const DeltaState *state)
{
    return vec3_scale(vec3(state->velocity[0], state->velocity[1], state->velocity[2]), 1.0f / DELTA_VELOCITY_STEPS);
}

/* Makes the client start from the baseline. It may be added to the bits of net_delta_changes. */
enum { DELTA_RESET = 1 << 8 };
/* Among those bits, the ones for an entity's place and for its effects. */
enum { DELTA_PLACE = 0x1E, DELTA_EFFECTS = 1 << 5 };
/* The most that one entry of ours takes. */
enum { NET_MAX_DELTA_BYTES = 64 };

/* A bit for each field that would be written differently. */
uint32_t net_delta_changes(Protocol protocol, const DeltaState *from, const DeltaState *to);

/* The largest box inside `box` that the wire can carry, which is square and about the origin, in steps of 8 units. */
uint16_t net_encode_solid(Box box);
Box net_decode_solid(uint16_t solid);
/* Game code's `colormod`, in which all zeros means none. */
void net_encode_colormod(Vec3 colour, EntityExtras *extras);
Vec3 net_decode_colormod(const EntityExtras *extras);

/* SVC_ENTITY_DELTAS is a header, entries and an end. A large update comes as several, with the same time. */
typedef struct {
    uint16_t last_move; /* the number of the last move that the server has run */
    float time;
} DeltasHeader;

void net_write_deltas_header(Writer *out, Protocol protocol, DeltasHeader header);
void net_write_delta(Writer *out, Protocol protocol, uint32_t number, uint32_t bits, const DeltaState *state);
/* Writes the entity whole, for a client that may have nothing but its baseline. */
void net_write_reset(Writer *out, Protocol protocol, uint32_t number, const DeltaState *baseline,
                     const DeltaState *state);
/* An entry's number alone. SVC_CSQC_ENTITIES has the same entries and end, with game code's bytes for a delta. */
void net_write_entry(Writer *out, uint32_t number);
/* Number 0 removes them all. */
void net_write_removal(Writer *out, uint32_t number);
void net_write_deltas_end(Writer *out);

typedef struct {
    uint32_t number; /* which the caller checks */
    bool removed;
} DeltaEntry;

DeltasHeader net_read_deltas_header(Reader *in, Protocol protocol);
/* False at the end. Unless the entity is removed, its delta follows. */
bool net_read_delta_entry(Reader *in, DeltaEntry *entry);
/* Applies a delta to `entity`. */
void net_read_delta(Reader *in, Protocol protocol, const DeltaState *baseline, DeltaState *entity);

/* SVC_BASELINE_DELTA and SVC_STATIC_DELTA. */
void net_write_baseline_delta(Writer *out, Protocol protocol, uint32_t number, const DeltaState *state);
uint32_t net_read_baseline_delta(Reader *in, Protocol protocol, DeltaState *state);
void net_write_static_delta(Writer *out, Protocol protocol, const DeltaState *state);
DeltaState net_read_static_delta(Reader *in, Protocol protocol);
