#include "engine/server/clients/deltas/delta_updates.h"

#include "engine/server/builtins/builtins_particles.h"
#include "engine/server/clients/deltas/entity_deltas.h"
#include "engine/server/clients/deltas/player_stats.h"
#include "engine/server/clients/deltas/send_rate.h"
#include "engine/server/clients/predicted_moves.h"
#include "engine/server/clients/updates.h"
#include "engine/server/server_private.h"

#include <stdlib.h>

enum { HISTORY_PACKETS = 256, MOST_PACKETS_IN_TICK = 4, HEADER_BYTES = 7, END_BYTES = 2 };
/* A client in this process is sent everything at once, in packets that other engines can read from a demo. */
enum { LOCAL_PACKET_BYTES = NET_MAX_SIGNON_BYTES, MOST_LOCAL_PACKETS_IN_TICK = 64 };
/* Entities get this much in a tick even when sounds and effects have used up the rate. */
enum { LEAST_ENTITY_BYTES = 64 };

/* vkQuake and QuakeSpasm-Spiked acknowledge this when they begin a demo, to be sent every entity afresh. */
static const uint32_t restart_sequence = UINT32_MAX;

typedef struct {
    uint32_t sequence; /* the link's */
    double sent_at;
    bool has_stats, removes_all;
    DeltaRecords records;
    CsqcRecords csqc_records;
} SentPacket;

struct DeltaUpdates {
    EntityDeltas entities;
    PlayerStats stats;
    SendRate rate;
    double now; /* it runs on in a pause */
    bool must_remove_all;
    Writer events;    /* this tick's, which follow the entities */
    Writer described; /* this packet's entities for client QuakeC, which come last */

    /* Packets are counted from 1. Those from `oldest` up to `next` await their acknowledgement. */
    uint32_t oldest, next;
    SentPacket history[HISTORY_PACKETS];
};

DeltaUpdates *delta_updates_create(const Level *level, const ServerClient *client)
{
    DeltaUpdates *updates = calloc(1, sizeof *updates);
    if (!updates)
        return NULL;
    updates->entities = entity_deltas_start(level);
    player_stats_start(&updates->stats, level);
    updates->rate = send_rate_start();
    updates->oldest = updates->next = 1;
    /* Their signon ends only with that. */
    updates->must_remove_all = client->link->other_engine;
    return updates;
}

void delta_updates_destroy(DeltaUpdates *updates)
{
    if (!updates)
        return;
    entity_deltas_free(&updates->entities);
    writer_free(&updates->events);
    writer_free(&updates->described);
    for (size_t i = 0; i < HISTORY_PACKETS; i++) {
        array_free(&updates->history[i].records);
        array_free(&updates->history[i].csqc_records);
    }
    free(updates);
}

static void settle_oldest(ServerClient *client, bool received)
{
    DeltaUpdates *updates = client->deltas;
    const uint32_t number = updates->oldest++;
    const SentPacket *packet = &updates->history[number % HISTORY_PACKETS];
    if (received) {
        entity_deltas_note_received(&updates->entities, number, &packet->records);
        csqc_entities_note_received(&client->csqc, number, &packet->csqc_records);
        updates->stats.confirmed = packet->has_stats ? number : updates->stats.confirmed;
        send_rate_note_received(&updates->rate, updates->now - packet->sent_at);
    } else {
        entity_deltas_note_lost(&updates->entities, &packet->records);
        csqc_entities_note_lost(&client->csqc, &packet->csqc_records);
        updates->must_remove_all |= packet->removes_all;
        send_rate_note_lost(&updates->rate);
    }
}

void delta_updates_acknowledge(ServerClient *client, uint32_t sequence)
{
    DeltaUpdates *updates = client->deltas;
    if (sequence == restart_sequence && client->csqc.is_enabled)
        csqc_entities_enable(&client->csqc);
    updates->must_remove_all |= sequence == restart_sequence;
    while (sequence != restart_sequence && updates->oldest != updates->next) {
        const uint32_t awaited = updates->history[updates->oldest % HISTORY_PACKETS].sequence;
        if (awaited > sequence)
            return;
        settle_oldest(client, awaited == sequence);
    }
}

static bool transmit(DeltaUpdates *updates, Link *link, const Writer *packet)
{
    if (packet->failed)
        return false;
    (void)link->send(link, LINK_UNRELIABLE, writer_bytes(packet));
    send_rate_spend(&updates->rate, packet->size);
    return true;
}

/* They share the packet evenly with whatever else is waiting. */
static void describe_for_csqc(Level *level, const ServerClient *client, uint32_t number, bool is_first, size_t taken)
{
    DeltaUpdates *updates = client->deltas;
    CsqcRecords *records = &updates->history[number % HISTORY_PACKETS].csqc_records;
    const size_t room = CLIENT_PACKET_BYTES - taken - NET_MAX_DELTA_BYTES - END_BYTES - HEADER_BYTES;
    const bool shares = is_first || entity_deltas_are_waiting(&updates->entities);
    records->count = 0;
    writer_clear(&updates->described);
    csqc_entities_write(level, client->entity, &(CsqcPacket){number, shares ? room / 2 : room, records},
                        &updates->described);
}

/* The size at which a packet that has `written` bytes, and will end with `tail` more, takes no more entities. */
static size_t entity_limit(const ServerClient *client, size_t written, size_t tail)
{
    if (client->link->local)
        return LOCAL_PACKET_BYTES;
    const double affordable = fmax(client->deltas->rate.credit - (double)tail, (double)written + LEAST_ENTITY_BYTES);
    return size_min((size_t)affordable, CLIENT_PACKET_BYTES - tail - END_BYTES - NET_MAX_DELTA_BYTES);
}

static bool may_send_another(const ServerClient *client, int packets)
{
    if (client->link->local)
        return packets < MOST_LOCAL_PACKETS_IN_TICK;
    return packets < MOST_PACKETS_IN_TICK && client->deltas->rate.credit > CLIENT_PACKET_BYTES / 4.0;
}

/* The first packet of a tick also has the stats, and `events`. */
static bool send_entities(Level *level, ServerClient *client, bool is_first, Bytes events)
{
    DeltaUpdates *updates = client->deltas;
    const uint32_t number = updates->next++;
    SentPacket *packet = &updates->history[number % HISTORY_PACKETS];
    *packet = (SentPacket){
        0, updates->now, is_first, is_first && updates->must_remove_all, packet->records, packet->csqc_records};
    packet->records.count = 0;
    describe_for_csqc(level, client, number, is_first, events.size);
    const size_t tail = events.size + updates->described.size;

    Writer *out = &level->scratch.message;
    writer_clear(out);
    if (is_first)
        player_stats_write(&updates->stats, level, client, number, out);
    net_write_deltas_header(out, client->protocol,
                            (DeltasHeader){client->prediction.moves.last_taken, (float)level_clients_time(level)});
    if (packet->removes_all) {
        net_write_removal(out, 0);
        updates->must_remove_all = false;
    }
    if (!entity_deltas_write(&updates->entities, level, client, number, entity_limit(client, out->size, tail), out,
                             &packet->records))
        return false;
    net_write_deltas_end(out);
    writer_put(out, events.data, events.size);
    writer_put(out, updates->described.data, updates->described.size);
    out->failed |= updates->described.failed;
    const bool sent = transmit(updates, client->link, out);
    packet->sequence = client->link->last_sent;
    return sent;
}

/* The size of the whole messages at the start of `messages` that fit in `room`. Game code may have written anything, so
 * they can be cut apart only as far as they are of the usual kinds. */
static size_t cut_messages(Protocol protocol, Bytes messages, size_t room)
{
    if (messages.size <= room)
        return messages.size;
    Reader in = reader_over((Bytes){messages.data, room});
    for (;;) {
        const size_t start = in.at;
        const uint8_t kind = reader_u8(&in);
        Error unknown;
        if (kind == SVC_SOUND)
            net_read_sound(&in, protocol);
        else if (kind == SVC_PARTICLE)
            net_read_particles(&in, protocol);
        else if (kind != SVC_TEMP_ENTITY || !net_read_temp_entity(&in, protocol, &(TempEntity){0}, &unknown))
            return start;
        if (in.failed)
            return start;
    }
}

/* Sounds and effects are never sent again, so they take their share of the rate before the entities do. */
static void write_events(Level *level, const ServerClient *client, Writer *out)
{
    writer_clear(out);
    updates_write_player(level, client, out);
    const size_t remote_room = client->deltas->rate.credit > 0 ? CLIENT_PACKET_BYTES : CLIENT_PACKET_BYTES / 4;
    const size_t room = client->link->local ? SIZE_MAX : remote_room;
    const size_t size = cut_messages(level->info.protocol, writer_bytes(&level->net.datagram), room - out->size);
    particles_write_queued(level, client, out, room - size);
    writer_put(out, level->net.datagram.data, size);
}

static bool has_more(const ServerClient *client)
{
    return entity_deltas_are_waiting(&client->deltas->entities) || client->csqc.is_waiting;
}

bool delta_updates_send(Level *level, ServerClient *client)
{
    DeltaUpdates *updates = client->deltas;
    updates->now += level->sim.step;
    send_rate_advance(&updates->rate, level->sim.step);
    while (updates->next - updates->oldest > HISTORY_PACKETS - MOST_LOCAL_PACKETS_IN_TICK)
        settle_oldest(client, false);
    if (updates->must_remove_all)
        entity_deltas_forget(&updates->entities);

    predicted_moves_update(level, client);
    write_events(level, client, &updates->events);
    updates_list_visible(level, client->entity);
    const bool events_fit = updates->events.size <= CLIENT_PACKET_BYTES / 2;
    bool sent = !updates->events.failed && entity_deltas_collect(&updates->entities, level, client) &&
                send_entities(level, client, true, events_fit ? writer_bytes(&updates->events) : (Bytes){0}) &&
                (events_fit || transmit(updates, client->link, &updates->events));
    for (int count = 1; sent && has_more(client) && may_send_another(client, count); count++)
        sent = send_entities(level, client, false, (Bytes){0});
    updates->rate.watched.limited |= has_more(client);
    return sent;
}
