#include "engine/server/builtins/builtins_particles.h"

#include "engine/base/text.h"
#include "engine/net/effect_messages.h"
#include "engine/server/builtins/builtins.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/precache.h"
#include "engine/server/server_private.h"

#include <stdlib.h>

enum { MOST_BYTES_IN_TICK = 1 << 18 };
enum { STEPS_AN_EFFECT = 256 }; /* for qc_spend */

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

void particles_flash(Level *level, Vec3 origin, Vec3 colour, float radius, float seconds)
{
    queue_effect(level, &(EffectMessage){EFFECT_MESSAGE_FLASH, .origin = origin, .velocity = colour, .count = radius,
                                         .end.x = seconds});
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

static void particleeffectnum(Qc *qc, void *level)
{
    qc_return_float(qc, (float)particles_number(level, qc_arg_text(qc, 0)));
}

static void pointparticles(Qc *qc, void *owner)
{
    Level *level = owner;
    queue_effect(level,
                 &(EffectMessage){EFFECT_MESSAGE_POINT, known_effect(&level->precache.effects, qc_arg_float(qc, 0)),
                                  .origin = qc_arg_vector(qc, 1),
                                  .velocity = qc->argument_count > 2 ? qc_arg_vector(qc, 2) : vec3(0, 0, 0),
                                  .count = qc->argument_count > 3 ? qc_arg_float(qc, 3) : 1});
}

/* DarkPlaces takes the entity first, and FTEQW the effect. As a float, an entity is far less than 1. */
static void trailparticles(Qc *qc, void *owner)
{
    Level *level = owner;
    const float effect = float_max(qc_arg_float(qc, 0), qc_arg_float(qc, 1));
    queue_effect(level, &(EffectMessage){EFFECT_MESSAGE_LINE, known_effect(&level->precache.effects, effect),
                                         .origin = qc_arg_vector(qc, 2), .end = qc_arg_vector(qc, 3)});
}

static void weather(Qc *qc, Level *level, EffectMessageKind kind)
{
    queue_effect(level, &(EffectMessage){kind, .colour = (uint8_t)qc_arg_int(qc, 4), .origin = qc_arg_vector(qc, 0),
                                         .end = qc_arg_vector(qc, 1), .velocity = qc_arg_vector(qc, 2),
                                         .count = floorf(qc_arg_float(qc, 3))});
}

static void te_particlerain(Qc *qc, void *level)
{
    weather(qc, level, EFFECT_MESSAGE_RAIN);
}

static void te_particlesnow(Qc *qc, void *level)
{
    weather(qc, level, EFFECT_MESSAGE_SNOW);
}

static const QcBuiltinSpec builtins[] = {
    {335, "particleeffectnum", particleeffectnum}, {336, "trailparticles", trailparticles},
    {337, "pointparticles", pointparticles},       {409, "te_particlerain", te_particlerain},
    {410, "te_particlesnow", te_particlesnow},
};

/* sv_scriptedparticles withdraws these extensions. */
const QcBuiltinTable builtins_particles = {
    "[Particles](particles.md#quakec)", QC_SPECS(builtins),
    QC_EXTENSIONS("DP_ENT_TRAILEFFECTNUM", "DP_SV_POINTPARTICLES", "DP_TE_PARTICLERAIN", "DP_TE_PARTICLESNOW",
                  "FTE_PART_NAMESPACES", "FTE_PART_NAMESPACE_EFFECTINFO", "FTE_PART_SCRIPT", "FTE_SV_POINTPARTICLES")};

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
