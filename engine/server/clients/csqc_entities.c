#include "engine/server/clients/csqc_entities.h"

#include "engine/formats/bsp/bsp.h"
#include "engine/net/extensions/deltas.h"
#include "engine/server/clients/messages.h"
#include "engine/server/clients/updates.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

enum { ALL_FLAGS = 0xFFFFFF }; /* those that a float can hold */
enum { PVS_KIND = 3, PVS_IGNORED = 2 /* and above */ };

/* An entity that takes more than the first goes reliably, so that it cannot hold up the packets. */
enum { LARGE_ENTITY_BYTES = 512, MAX_ENTITY_BYTES = 1 << 14 };
/* A message's kind and end, and an entity's removal and number. */
enum { MOST_FRAMING_BYTES = 1 + 2 + 3 + 3 };

void csqc_entities_enable(CsqcEntities *entities)
{
    entities->is_enabled = entities->wants_all = true;
}

void csqc_entities_free(CsqcEntities *entities)
{
    array_free(&entities->tracked);
    *entities = (CsqcEntities){0};
}

static QcFunction sender_of(const Level *level, QcEntity entity)
{
    const int offset = level->info.offsets.send_entity;
    return offset < 0 || level->world.is_free[entity] ? 0 : qc_entity(level->qc, entity)[offset].function;
}

bool csqc_entities_include(const CsqcEntities *entities, const Level *level, QcEntity entity)
{
    return entities->is_enabled && sender_of(level, entity);
}

/* An entity with no model is not anywhere in particular. */
static bool is_in_view(Level *level, QcEntity player, QcEntity entity)
{
    const int pvs_flags = float_to_int(entity_optional(level, entity, level->info.offsets.pvs_flags));
    if (!updates_is_meant_for(level, entity, player))
        return false;
    return entity == player || entity_fields(level, entity)->modelindex == 0 || (pvs_flags & PVS_KIND) >= PVS_IGNORED ||
           level->info.bsp->vis.size == 0 || entity_is_in_pvs(&level->world, entity, updates_player_pvs(level, player));
}

static void let_go(CsqcTracked *tracked)
{
    tracked->must_remove |= tracked->held;
    tracked->held = tracked->confirmed = false;
    tracked->flags = 0;
}

static void collect_for(Level *level, ServerClient *client)
{
    CsqcEntities *entities = &client->csqc;
    if (!array_extend(&entities->tracked, level->qc->entity_count)) {
        client->reliable.failed = true;
        return;
    }
    entities->is_waiting = false;
    for (QcEntity entity = 1; entity < entities->tracked.count; entity++) {
        CsqcTracked *tracked = &entities->tracked.items[entity];
        const bool is_shown =
            entity < level->qc->entity_count && sender_of(level, entity) && is_in_view(level, client->entity, entity);
        if (!is_shown || tracked->freed_at != level->sim.entities[entity].freed_at)
            let_go(tracked);
        if (is_shown) {
            const int32_t changed = float_to_int(entity_optional(level, entity, level->info.offsets.send_flags));
            tracked->flags |= tracked->held && !entities->wants_all ? (uint32_t)changed & ALL_FLAGS : ALL_FLAGS;
            tracked->freed_at = level->sim.entities[entity].freed_at;
        }
        entities->is_waiting |= tracked->flags || tracked->must_remove;
    }
    entities->wants_all = false;
}

void csqc_entities_collect(Level *level)
{
    if (level->info.offsets.send_entity < 0)
        return;
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        if (client->csqc.is_enabled && client->stage == CLIENT_PLAYING)
            collect_for(level, client);
    csqc_entities_clear_flags(level);
}

void csqc_entities_clear_flags(Level *level)
{
    const int offset = level->info.offsets.send_entity < 0 ? -1 : level->info.offsets.send_flags;
    for (QcEntity entity = 1; offset >= 0 && entity < level->qc->entity_count; entity++)
        qc_entity(level->qc, entity)[offset].number = 0;
}

/* Leaves what game code wrote in LevelNet.multicast. False if it keeps the entity from this client. */
static bool describe(Level *level, QcEntity player, QcEntity entity, uint32_t flags)
{
    const QcFunction sender = sender_of(level, entity);
    writer_clear(&level->net.multicast);
    if (!sender)
        return false;
    qc_parameter(level->qc, 0)->entity = player;
    qc_parameter(level->qc, 1)->number = (float)flags;
    level->globals->other = 0;
    entity_call(level, entity, sender);
    if (level->net.multicast.failed)
        qc_fault(level->qc, "out of memory");
    else if (level->net.multicast.size > MAX_ENTITY_BYTES)
        qc_fault(level->qc, "%s writes more than the limit of %d bytes", qc_function_name(level->qc, sender),
                 MAX_ENTITY_BYTES);
    return !level->qc->faulted && qc_result(level->qc)->number != 0;
}

/* A message that is being written. */
typedef struct {
    Writer *out;
    const CsqcPacket *packet; /* NULL if `out` is reliable */
    size_t size;              /* 0 until it has begun */
} Message;

static void record(const Message *message, QcEntity entity, uint32_t flags)
{
    if (message->packet && !array_push(message->packet->records, (CsqcRecord){entity, flags}))
        message->out->failed = true;
}

static void end_message(Message *message)
{
    if (message->size > 0)
        net_write_deltas_end(message->out);
    message->size = 0;
}

/* With no flags, only a removal. */
static void put_entity(Message *message, CsqcTracked *tracked, QcEntity entity, uint32_t flags, Bytes description)
{
    Writer *out = message->out;
    const size_t start = out->size;
    if (message->size == 0)
        writer_u8(out, SVC_CSQC_ENTITIES);
    if (tracked->must_remove) {
        net_write_removal(out, entity);
        record(message, entity, 0);
    }
    if (flags) {
        net_write_entry(out, entity);
        writer_put(out, description.data, description.size);
        record(message, entity, flags);
        tracked->first_packet = tracked->held || !message->packet ? tracked->first_packet : message->packet->number;
        tracked->confirmed |= !message->packet;
        tracked->held = true;
    }
    tracked->flags = 0;
    tracked->must_remove = false;
    message->size += out->size - start;
}

/* False if the packet has no room for it. */
static bool write_entity(Level *level, ServerClient *client, QcEntity entity, Message *message)
{
    CsqcTracked *tracked = &client->csqc.tracked.items[entity];
    uint32_t flags = tracked->flags && !tracked->confirmed ? ALL_FLAGS : tracked->flags;
    if (flags && !describe(level, client->entity, entity, flags)) {
        let_go(tracked);
        flags = 0;
    }
    if (!flags && !tracked->must_remove)
        return true;
    const Bytes description = flags ? writer_bytes(&level->net.multicast) : (Bytes){0};
    if (!message->packet || description.size > LARGE_ENTITY_BYTES) {
        Message own = {messages_with_room(level, &client->reliable)};
        put_entity(&own, tracked, entity, flags, description);
        end_message(&own);
        return true;
    }
    if (message->size + description.size + MOST_FRAMING_BYTES > message->packet->room)
        return false;
    put_entity(message, tracked, entity, flags, description);
    return true;
}

void csqc_entities_write(Level *level, QcEntity player, const CsqcPacket *packet, Writer *out)
{
    ServerClient *client = level_client(level, player);
    CsqcEntities *entities = &client->csqc;
    if (!entities->is_waiting)
        return;
    Message message = {out, packet};
    size_t left = entities->tracked.count;
    for (; left > 0 && !level->qc->faulted; left--) {
        const QcEntity entity = entities->next % (QcEntity)entities->tracked.count;
        if (entity && !write_entity(level, client, entity, &message))
            break;
        entities->next = entity + 1;
    }
    entities->is_waiting = left > 0 && !level->qc->faulted;
    end_message(&message);
    writer_clear(&level->net.multicast);
}

/* The client may have started afresh since the packet was sent. */
static CsqcTracked *tracked_in(const CsqcEntities *entities, CsqcRecord record)
{
    return record.entity < entities->tracked.count ? &entities->tracked.items[record.entity] : NULL;
}

void csqc_entities_note_received(CsqcEntities *entities, uint32_t packet, const CsqcRecords *records)
{
    for (size_t i = 0; i < records->count; i++) {
        CsqcTracked *tracked = tracked_in(entities, records->items[i]);
        if (tracked && tracked->held && records->items[i].flags == ALL_FLAGS && packet >= tracked->first_packet)
            tracked->confirmed = true;
    }
}

void csqc_entities_note_lost(CsqcEntities *entities, const CsqcRecords *records)
{
    for (size_t i = 0; i < records->count; i++) {
        CsqcTracked *tracked = tracked_in(entities, records->items[i]);
        if (tracked && records->items[i].flags == 0) {
            let_go(tracked);
            tracked->must_remove = true;
        } else if (tracked && tracked->held) {
            tracked->flags |= records->items[i].flags;
        }
    }
}
