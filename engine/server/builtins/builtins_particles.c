#include "engine/server/builtins/builtins_particles.h"

#include "engine/base/text.h"
#include "engine/net/effect_messages.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/precache.h"
#include "engine/server/server_private.h"

#include <stdlib.h>

enum { MOST_BYTES_IN_TICK = 1 << 18 };
enum { STEPS_AN_EFFECT = 256, STEPS_A_PLAIN_EFFECT = 64 }; /* for qc_spend */

static void queue_effect(Level *level, const EffectMessage *message)
{
    const bool is_weather = message->kind == EFFECT_MESSAGE_RAIN || message->kind == EFFECT_MESSAGE_SNOW;
    Writer *messages = &level->net.effect_messages;
    const bool is_flash = message->kind == EFFECT_MESSAGE_FLASH;
    if (!(message->effect || is_weather || is_flash) || messages->size >= MOST_BYTES_IN_TICK)
        return;
    qc_spend(level->qc, STEPS_AN_EFFECT);
    const size_t start = messages->size;
    net_write_effect_comment(messages, message);
    const Vec3 end = message->kind == EFFECT_MESSAGE_POINT || is_flash ? message->origin : message->end;
    const Box everywhere = box_grow((Box){0}, INFINITY);
    const Box place = message->kind == EFFECT_MESSAGE_NAME
                          ? everywhere
                          : (Box){vec3_min(message->origin, end), vec3_max(message->origin, end)};
    (void)array_push(&level->net.queued_effects, (QueuedEffect){start, messages->size - start, place, *message});
}

uint32_t particles_number(Level *level, const char *name)
{
    Precache *list = &level->precache.effects;
    if (!net_is_effect_name(name) || precache_find(list, name))
        return precache_find(list, name);
    if (list->names.count == NET_MAX_EFFECTS) {
        log_debug(level_log(level), "%s is past the limit of %d particle effects", name, NET_MAX_EFFECTS - 1);
        return 0;
    }
    if ((list->names.count == 0 && !precache_append(level, list, "")) || !precache_append(level, list, name)) {
        qc_fault(level->qc, "out of memory");
        return 0;
    }
    EffectMessage message = {EFFECT_MESSAGE_NAME, .effect = precache_find(list, name)};
    text_copy(message.name, sizeof message.name, name);
    net_write_effect_comment(messages_signon(level), &message);
    /* Game code often registers an effect in the tick that plays it, and the new signon data would arrive too late. */
    queue_effect(level, &message);
    return message.effect;
}

static uint32_t known_effect(const Precache *effects, float number)
{
    return number >= 1 && number < (float)effects->names.count ? (uint32_t)number : 0;
}

static Writer *datagram(Level *level)
{
    qc_spend(level->qc, STEPS_A_PLAIN_EFFECT);
    return messages_with_room(level, &level->net.datagram);
}

/* The count wraps, as it always has on its way to a client. */
static void send_spray(void *user, ParticleSpray spray, int32_t count)
{
    Level *level = user;
    spray.count = (uint8_t)count;
    net_write_particles(datagram(level), level->info.protocol, &spray);
}

static void send_temp_entity(void *user, const TempEntity *temp)
{
    Level *level = user;
    net_write_temp_entity(datagram(level), level->info.protocol, temp);
}

static void send_message(void *user, const EffectMessage *message)
{
    Level *level = user;
    EffectMessage checked = *message;
    checked.effect = known_effect(&level->precache.effects, (float)message->effect);
    queue_effect(level, &checked);
}

static uint32_t number_effect(void *level, const char *name)
{
    return particles_number(level, name);
}

QcEffectSink particles_sink(Level *level)
{
    return (QcEffectSink){level, send_spray, send_temp_entity, send_message, number_effect};
}

static void write_entities(const Level *level, Writer *out, size_t limit)
{
    for (size_t i = 0; i < level->scratch.visible.count && out->size + NET_MAX_EFFECT_COMMENT_BYTES <= limit; i++) {
        const QcEntity entity = level->scratch.visible.items[i].entity;
        const uint32_t trail =
            known_effect(&level->precache.effects, entity_optional(level, entity, level->info.offsets.trail_effect));
        const uint32_t emitted =
            known_effect(&level->precache.effects, entity_optional(level, entity, level->info.offsets.emitted_effect));
        if (trail || emitted)
            net_write_effect_comment(out, &(EffectMessage){EFFECT_MESSAGE_ENTITY, trail, emitted, entity});
    }
}

static int compare_distances(const void *a, const void *b)
{
    const QueuedEffect *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return first->start < second->start ? -1 : 1;
}

/* Other engines pass over the comments, but those with FTE's extensions read DarkPlaces' messages. */
static bool takes_darkplaces_effects(const ServerClient *client)
{
    return client->link->other_engine && protocol_has_deltas(client->protocol);
}

static void write_nearest(LevelNet *net, const ServerClient *client, Vec3 eye, Writer *out, size_t limit)
{
    QueuedEffect *queued = net->queued_effects.items;
    const size_t count = net->queued_effects.count;
    for (size_t i = 0; i < count; i++) {
        const Vec3 nearest = vec3_min(vec3_max(eye, queued[i].place.mins), queued[i].place.maxs);
        queued[i].distance = float_max(vec3_length(vec3_sub(nearest, eye)), 0);
    }
    if (count > 0)
        qsort(queued, count, sizeof *queued, compare_distances);
    const bool is_binary = takes_darkplaces_effects(client);
    for (size_t i = 0; i < count; i++) {
        if (out->size + (is_binary ? NET_MAX_DARKPLACES_EFFECT_BYTES : queued[i].size) > limit)
            return;
        if (is_binary)
            net_write_darkplaces_effect(out, client->protocol, &queued[i].message);
        else
            writer_put(out, net->effect_messages.data + queued[i].start, queued[i].size);
    }
}

void particles_write(Level *level, const ServerClient *client, Writer *out, size_t limit)
{
    if (level->precache.effects.names.count > 0)
        write_entities(level, out, limit);
    particles_write_queued(level, client, out, limit);
}

void particles_write_queued(Level *level, const ServerClient *client, Writer *out, size_t limit)
{
    const Writer *messages = &level->net.effect_messages;
    if (messages->failed)
        return;
    if (out->size + messages->size <= limit && !takes_darkplaces_effects(client))
        writer_put(out, messages->data, messages->size);
    else
        write_nearest(&level->net, client, entity_eye(entity_fields(level, client->entity)), out, limit);
}

void particles_end_tick(LevelNet *net)
{
    writer_clear(&net->effect_messages);
    net->queued_effects.count = 0;
}

void particles_free(Level *level)
{
    array_free(&level->precache.effects.names);
    name_map_free(&level->precache.effects.indices);
    writer_free(&level->net.effect_messages);
    array_free(&level->net.queued_effects);
}
