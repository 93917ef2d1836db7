/* What one client has been told of each entity, and which changes it is sent next. When they do not all fit, the most
 * urgent go first. Urgency falls with distance and rises with waiting, so every entity gets its turn. */
#pragma once

#include "engine/base/array.h"
#include "engine/net/extensions/deltas.h"
#include "engine/server/clients/server_client.h"

typedef struct Level Level;

typedef struct {
    DeltaState sent;
    uint32_t lost_bits;    /* of fields to send again */
    uint32_t first_packet; /* that had it, since it came into view */
    uint32_t seen_in;      /* the last tick in which it was in view */
    uint32_t last_wait;    /* before it was last sent; if that is lost, it need not wait so long again */
    uint32_t waited;       /* ticks */
    bool held;             /* it has been sent, and has stayed in view */
    bool confirmed;        /* the client is known to have it, so it need not be sent whole */
    bool must_remove;
} TrackedEntity;

/* One entity's entry in a packet. */
typedef struct {
    uint32_t number;
    uint32_t bits; /* 0 for a removal */
} DeltaRecord;

typedef ARRAY(DeltaRecord) DeltaRecords;

typedef struct {
    DeltaRecord record;
    float urgency;
} WaitingDelta;

typedef struct {
    struct {
        int colormod, model_flags, tag_index;
    } offsets;
    ARRAY(TrackedEntity) tracked; /* by number */
    ARRAY(WaitingDelta) waiting;  /* in this tick, in the order in which they go */
    size_t next;                  /* the first of those that has not gone */
    uint32_t tick;
} EntityDeltas;

EntityDeltas entity_deltas_start(const Level *level);
void entity_deltas_free(EntityDeltas *deltas);
/* For a client that is about to be told to remove every entity. */
void entity_deltas_forget(EntityDeltas *deltas);

/* Lists the tick's changes to the entities in Level.scratch.visible. False when memory runs out. */
bool entity_deltas_collect(EntityDeltas *deltas, Level *level, const ServerClient *client);
static inline bool entity_deltas_are_waiting(const EntityDeltas *deltas)
{
    return deltas->next < deltas->waiting.count;
}
/* Writes the next of them until `out` has `size` bytes or more, and lists them in `records`. `packet` is the caller's
 * count of packets. False when memory runs out. */
bool entity_deltas_write(EntityDeltas *deltas, const Level *level, const ServerClient *client, uint32_t packet,
                         size_t size, Writer *out, DeltaRecords *records);

/* What became of a packet. They are reported in the order in which they were sent. */
void entity_deltas_note_received(EntityDeltas *deltas, uint32_t packet, const DeltaRecords *records);
void entity_deltas_note_lost(EntityDeltas *deltas, const DeltaRecords *records);
