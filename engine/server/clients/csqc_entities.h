/* The entities that game code describes itself, with `SendEntity`, to a client that runs client QuakeC. Each is sent
 * when `SendFlags` says that it has changed, and the flags of a packet that is lost are set again. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/writer.h"
#include "engine/qc/qc.h"

typedef struct Level Level;

typedef struct {
    uint32_t flags;        /* that have yet to be sent */
    uint32_t first_packet; /* that had it, since it came into view */
    float freed_at;        /* of its slot: when this changes, another entity has the number */
    bool held;             /* it has been sent, and not removed */
    bool confirmed;        /* the client is known to have it, so a change need not have every flag */
    bool must_remove;
} CsqcTracked;

/* What one client has been told. A zeroed one is told nothing, and gets those entities in the ordinary way. */
typedef struct {
    bool is_enabled;
    bool wants_all;             /* in the next tick; a client may ask for that any number of times in one packet */
    bool is_waiting;            /* some may be left to send in this tick */
    ARRAY(CsqcTracked) tracked; /* by number */
    QcEntity next;              /* where the next message starts, so that each gets its turn */
} CsqcEntities;

/* One entity's entry in a packet. */
typedef struct {
    QcEntity entity;
    uint32_t flags; /* 0 for a removal */
} CsqcRecord;

typedef ARRAY(CsqcRecord) CsqcRecords;

/* If it is enabled already, every entity is sent whole again. */
void csqc_entities_enable(CsqcEntities *entities);
/* Leaves it zeroed. */
void csqc_entities_free(CsqcEntities *entities);

/* Whether the entity goes to this client by way of `SendEntity`. */
bool csqc_entities_include(const CsqcEntities *entities, const Level *level, QcEntity entity);

/* Once a tick, notes for each client what has changed, come and gone, and then clears `SendFlags`. */
void csqc_entities_collect(Level *level);
/* Only the second of those. */
void csqc_entities_clear_flags(Level *level);

/* A packet that may be lost. */
typedef struct {
    uint32_t number; /* the caller's count */
    size_t room;     /* in bytes */
    CsqcRecords *records;
} CsqcPacket;

/* Runs game code, and adds a message with those that fit in `packet` to `out`. With no packet and no `out`, they all
 * go reliably. `player` is the client's entity. */
void csqc_entities_write(Level *level, QcEntity player, const CsqcPacket *packet, Writer *out);

/* What became of a packet. They are reported in the order in which they were sent. */
void csqc_entities_note_received(CsqcEntities *entities, uint32_t packet, const CsqcRecords *records);
void csqc_entities_note_lost(CsqcEntities *entities, const CsqcRecords *records);
