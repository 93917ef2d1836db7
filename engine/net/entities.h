/* Entities on the wire: baselines, static entities, and updates, which are differences from a baseline.
 * A writer puts the message's first byte; a reader is called after it, and sets the Reader's `failed` if cut short. */
#pragma once

#include "engine/net/protocol.h"

enum { NET_ALPHA_DEFAULT = 0, NET_ALPHA_INVISIBLE = 1, NET_ALPHA_OPAQUE = 255, NET_SCALE_DEFAULT = 16 };

typedef struct {
    Vec3 origin, angles;
    uint16_t model, frame;
    uint8_t colormap; /* the player whose colours it wears, from 1 */
    uint8_t skin;
    uint16_t effects; /* the classic protocols carry the low byte */
    uint8_t alpha;    /* from net_encode_alpha */
    uint8_t scale;    /* from net_encode_scale; 0 is taken for the default too */
} EntityState;

typedef struct {
    uint32_t number;
    EntityState state;
    bool steps;        /* moves in jumps, as MOVETYPE_STEP does */
    bool has_interval; /* else the next think is a tenth of a second away */
    float interval;    /* seconds until its next think, at most 1 */
} EntityUpdate;

/* Game code's `alpha`: 0 is the default, and a negative one is invisible. */
uint8_t net_encode_alpha(float alpha);
/* From 0 to 1; the default is 1. */
float net_decode_alpha(uint8_t alpha);
/* Game code's `scale`: 0 is the default. */
uint8_t net_encode_scale(float scale);
float net_decode_scale(uint8_t scale);

/* Drops what the protocol cannot carry from a baseline or a static entity, as writing it would. */
EntityState net_fit_baseline(Protocol protocol, EntityState state);

void net_write_baseline(Writer *out, Protocol protocol, uint32_t number, const EntityState *state);
/* Returns the entity's number, which the caller checks. */
uint32_t net_read_baseline(Reader *in, Protocol protocol, ServerMessage kind, EntityState *state);

void net_write_static(Writer *out, Protocol protocol, const EntityState *state);
EntityState net_read_static(Reader *in, Protocol protocol, ServerMessage kind);

/* The most that one update takes. */
enum { NET_MAX_UPDATE_BYTES = 40 };

void net_write_update(Writer *out, Protocol protocol, const EntityState *baseline, const EntityUpdate *update);

typedef struct {
    uint32_t bits;
    uint32_t number;
} UpdateHeader;

/* Reading takes two steps, since the header says which baseline applies. */
UpdateHeader net_read_update_header(Reader *in, Protocol protocol, uint8_t first_byte);
void net_read_update(Reader *in, Protocol protocol, UpdateHeader header, const EntityState *baseline,
                     EntityUpdate *update);
