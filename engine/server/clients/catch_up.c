#include "engine/server/clients/catch_up.h"

#include "engine/net/extensions/deltas.h"
#include "engine/server/level.h"

static void send_and_clear(ServerClient *client, Writer *message)
{
    client->link->short_of_memory |= message->failed;
    if (message->failed ||
        (message->size > 0 && !client->link->send(client->link, LINK_RELIABLE, writer_bytes(message))))
        client->leaving = true;
    writer_clear(message);
}

/* With the extensions, an index has only the bits below NET_PRECACHE_EFFECT. */
static void send_names(ServerClient *client, const Precache *list, uint32_t flag, size_t *known, Writer *out)
{
    const size_t count = size_min(list->names.count, client->deltas ? NET_PRECACHE_EFFECT : NET_PRECACHE_SOUND);
    for (; *known < count; ++*known) {
        writer_u8(out, SVC_PRECACHE);
        writer_u16(out, (uint32_t)*known | flag);
        writer_text(out, list->names.items[*known]);
        if (out->size > NET_MAX_SIGNON_BYTES)
            send_and_clear(client, out);
    }
}

static void rewrite_entity(Reader *in, Protocol protocol, Writer *out)
{
    const ServerMessage kind = reader_u8(in);
    DeltaState entity = {0};
    if (kind == SVC_BASELINE || kind == SVC_BASELINE_WIDE) {
        const uint32_t number = net_read_baseline(in, protocol, kind, &entity.state);
        net_write_baseline_delta(out, protocol, number, &entity);
    } else {
        entity.state = net_read_static(in, protocol, kind);
        net_write_static_delta(out, protocol, &entity);
    }
}

/* The signon is kept in the plain protocol. Its baselines and statics become deltas for a client that takes those. */
static void write_signon(const LevelNet *net, ServerClient *client, size_t end, Writer *out)
{
    Reader in = {.bytes = {net->signon.data, end}, .at = client->known_signon_bytes};
    for (size_t *next = &client->known_signon_entities;
         client->deltas && *next < net->signon_entities.count && net->signon_entities.items[*next] < end; ++*next) {
        writer_put(out, in.bytes.data + in.at, net->signon_entities.items[*next] - in.at);
        in.at = net->signon_entities.items[*next];
        rewrite_entity(&in, client->protocol, out);
    }
    writer_put(out, in.bytes.data + in.at, end - in.at);
    client->known_signon_bytes = end;
}

void catch_up_send(Level *level, ServerClient *client)
{
    const LevelNet *net = &level->net;
    Writer *out = &level->scratch.message;
    writer_clear(out);
    send_names(client, &level->precache.models, 0, &client->known_models, out);
    send_names(client, &level->precache.sounds, NET_PRECACHE_SOUND, &client->known_sounds, out);
    if (client->deltas)
        send_names(client, &level->precache.effects, NET_PRECACHE_EFFECT, &client->known_effects, out);
    send_and_clear(client, out);

    for (size_t i = 0; client->known_signon_bytes < net->signon.size && !net->signon.failed; i++) {
        const size_t end = i < net->signon_breaks.count ? net->signon_breaks.items[i] : net->signon.size;
        if (end > client->known_signon_bytes) {
            write_signon(net, client, end, out);
            send_and_clear(client, out);
        }
    }
}
