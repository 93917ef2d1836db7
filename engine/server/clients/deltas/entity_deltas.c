#include "engine/server/clients/deltas/entity_deltas.h"

#include "engine/server/builtins/extensions.h"
#include "engine/server/clients/predicted_moves.h"
#include "engine/server/clients/updates.h"
#include "engine/server/entities.h"

#include <stdlib.h>

/* How much sooner than a change of pose each kind of change goes, at the same distance. */
enum { WEIGHT_OF_MOVING = 2, WEIGHT_OF_COMING_OR_GOING = 4, WEIGHT_OF_EFFECTS = 16 };
/* Players, lifts and missiles move in every tick, and are not smoothed over longer gaps as monsters' steps are. */
enum { WEIGHT_OF_SMOOTH_MOTION = 8 };
enum { NEAREST_DISTANCE = 64, OBSTACLE_REACH = 256 };

EntityDeltas entity_deltas_start(const Level *level)
{
    return (EntityDeltas){.offsets = {qc_field_offset(level->qc, "colormod", PROGS_VECTOR),
                                      qc_field_offset(level->qc, "modelflags", PROGS_FLOAT),
                                      qc_field_offset(level->qc, "tag_index", PROGS_FLOAT)}};
}

void entity_deltas_free(EntityDeltas *deltas)
{
    array_free(&deltas->tracked);
    array_free(&deltas->waiting);
}

/* QuakeSpasm-Spiked shows the entities again after removing them all, so one that goes now still needs its removal. */
void entity_deltas_forget(EntityDeltas *deltas)
{
    for (size_t number = 0; number < deltas->tracked.count; number++) {
        TrackedEntity *tracked = &deltas->tracked.items[number];
        *tracked = (TrackedEntity){tracked->sent, .must_remove = tracked->held || tracked->must_remove};
    }
}

static uint16_t effect_number(const Level *level, QcEntity entity, int offset)
{
    const float number = entity_optional(level, entity, offset);
    return number >= 1 && number < (float)level->precache.effects.names.count ? (uint16_t)number : 0;
}

static uint16_t describe_model_flags(const EntityDeltas *deltas, const Level *level, QcEntity entity)
{
    const uint8_t chosen = (uint8_t)bits_from_number(entity_optional(level, entity, deltas->offsets.model_flags));
    const bool has_none = bits_any(entity_fields(level, entity)->effects, DELTA_NO_MODEL_FLAGS << 16);
    return (uint16_t)(chosen << 8 | (has_none ? DELTA_NO_MODEL_FLAGS : 0));
}

static EntityExtras describe_extras(const EntityDeltas *deltas, const Level *level, QcEntity entity)
{
    const QcWord *words = qc_entity(level->qc, entity);
    EntityExtras extras = {
        .trail_effect = effect_number(level, entity, level->info.offsets.trail_effect),
        .emitted_effect = effect_number(level, entity, level->info.offsets.emitted_effect),
        .model_flags = describe_model_flags(deltas, level, entity),
        .tag_index = (uint8_t)float_to_int(entity_optional(level, entity, deltas->offsets.tag_index)),
        .tag_entity = (uint16_t)entity_optional_link(level, entity, level->info.offsets.tag_entity),
    };
    if (deltas->offsets.colormod >= 0) {
        const QcWord *colour = words + deltas->offsets.colormod;
        net_encode_colormod(vec3(colour[0].number, colour[1].number, colour[2].number), &extras);
    }
    return extras;
}

static DeltaState describe(const EntityDeltas *deltas, const Level *level, const ServerClient *client, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    DeltaState state = {extensions_entity_state(level, client, entity), describe_extras(deltas, level, entity),
                        .solid = predicted_moves_describe_solid(level, client, entity),
                        .flags = fields->movetype == MOVETYPE_STEP ? DELTA_FLAG_STEPS : 0};
    if (entity_optional_link(level, entity, level->info.offsets.view_model_for))
        state.flags |= DELTA_FLAG_VIEW_MODEL;
    if (entity_optional_link(level, entity, level->info.offsets.exterior_for) == client->entity)
        state.flags |= DELTA_FLAG_EXTERIOR_MODEL;
    if (entity != client->entity &&
        !(updates_is_drawn(level, fields) && updates_is_meant_for(level, entity, client->entity) &&
          !csqc_entities_include(&client->csqc, level, entity))) {
        state.state.alpha = NET_ALPHA_INVISIBLE;
        state.state.effects = 0;
        state.extras = (EntityExtras){0};
    }
    if (entity != client->entity)
        return state;
    state.move_type = client->prediction.move_type;
    if (bits_any(fields->flags, FL_ONGROUND) && fields->movetype != MOVETYPE_NOCLIP)
        state.flags |= DELTA_FLAG_ON_GROUND;
    for (int axis = 0; axis < 3; axis++)
        state.velocity[axis] =
            (int16_t)lroundf(float_clamp(fields->velocity.v[axis] * DELTA_VELOCITY_STEPS, INT16_MIN, INT16_MAX));
    return state;
}

static float weight_of(uint32_t bits, const TrackedEntity *tracked)
{
    if (!tracked->held)
        return WEIGHT_OF_COMING_OR_GOING;
    if (bits & DELTA_EFFECTS)
        return WEIGHT_OF_EFFECTS;
    if (bits & DELTA_PLACE)
        return tracked->sent.flags & DELTA_FLAG_STEPS ? WEIGHT_OF_MOVING : WEIGHT_OF_SMOOTH_MOTION;
    return 1;
}

static float urgency_of(TrackedEntity *tracked, float weight, Vec3 eye, Box place)
{
    const float distance = vec3_length(vec3_sub(vec3_min(vec3_max(eye, place.mins), place.maxs), eye));
    return (float)++tracked->waited * weight / float_clamp(distance, NEAREST_DISTANCE, 1 << 16);
}

/* The client's own player goes first and whole in every tick, since prediction starts from it. */
static void collect_visible(EntityDeltas *deltas, const Level *level, const ServerClient *client, QcEntity entity,
                            Vec3 eye)
{
    const DeltaState state = describe(deltas, level, client, entity);
    const bool is_own = entity == client->entity;
    if (state.state.alpha == NET_ALPHA_INVISIBLE && !state.state.effects && !state.solid && !is_own)
        return;
    TrackedEntity *tracked = &deltas->tracked.items[entity];
    tracked->seen_in = deltas->tick;
    const uint32_t changes = tracked->held && !is_own
                                 ? net_delta_changes(level->info.protocol, &tracked->sent, &state) | tracked->lost_bits
                                 : DELTA_RESET;
    if (!changes)
        return;
    const float urgency =
        is_own ? INFINITY
               : urgency_of(tracked, weight_of(changes, tracked), eye, entity_fields(level, entity)->absolute);
    const bool is_whole = !tracked->confirmed || (changes & DELTA_RESET);
    deltas->waiting.items[deltas->waiting.count++] =
        (WaitingDelta){{entity, is_whole ? DELTA_RESET : changes}, urgency};
}

/* A client that predicts must also know of the obstacles that it cannot see. */
static void collect_obstacles(EntityDeltas *deltas, Level *level, const ServerClient *client, Vec3 eye)
{
    const Box reach = box_grow(entity_fields(level, client->entity)->absolute, OBSTACLE_REACH);
    AreaHits *nearby = &level->world.nearby;
    nearby->count = 0;
    if (!area_query(&level->world.area, AREA_BRUSHES, reach, nearby) ||
        !area_query(&level->world.area, AREA_BODIES, reach, nearby))
        return;
    for (size_t i = 0; i < nearby->count; i++) {
        const QcEntity entity = (QcEntity)nearby->items[i].entity;
        if (entity && entity < level->qc->entity_count && deltas->tracked.items[entity].seen_in != deltas->tick)
            collect_visible(deltas, level, client, entity, eye);
    }
}

static void collect_gone(EntityDeltas *deltas, uint32_t number, Vec3 eye)
{
    TrackedEntity *tracked = &deltas->tracked.items[number];
    tracked->must_remove |= tracked->held;
    tracked->held = tracked->confirmed = false;
    if (!tracked->must_remove)
        return;
    const Box place = {tracked->sent.state.origin, tracked->sent.state.origin};
    deltas->waiting.items[deltas->waiting.count++] =
        (WaitingDelta){{number}, urgency_of(tracked, WEIGHT_OF_COMING_OR_GOING, eye, place)};
}

static int compare_urgencies(const void *a, const void *b)
{
    const WaitingDelta *first = a, *second = b;
    if (first->urgency != second->urgency)
        return first->urgency > second->urgency ? -1 : 1;
    return first->record.number < second->record.number ? -1 : 1;
}

bool entity_deltas_collect(EntityDeltas *deltas, Level *level, const ServerClient *client)
{
    deltas->waiting.count = deltas->next = 0;
    if (!array_extend(&deltas->tracked, level->qc->entity_count) ||
        !array_reserve(&deltas->waiting, deltas->tracked.count))
        return false;
    deltas->tick++;
    const Vec3 eye = entity_eye(entity_fields(level, client->entity));
    for (size_t i = 0; i < level->scratch.visible.count; i++)
        collect_visible(deltas, level, client, level->scratch.visible.items[i].entity, eye);
    if (client->prediction.move_type)
        collect_obstacles(deltas, level, client, eye);
    for (uint32_t number = 1; number < deltas->tracked.count; number++)
        if (deltas->tracked.items[number].seen_in != deltas->tick)
            collect_gone(deltas, number, eye);
    if (!client->link->local)
        qsort(deltas->waiting.items, deltas->waiting.count, sizeof(WaitingDelta), compare_urgencies);
    return true;
}

static void write_record(EntityDeltas *deltas, const Level *level, const ServerClient *client, uint32_t packet,
                         DeltaRecord record, Writer *out)
{
    TrackedEntity *tracked = &deltas->tracked.items[record.number];
    tracked->last_wait = tracked->waited;
    tracked->lost_bits = tracked->waited = 0;
    tracked->must_remove = false;
    if (!record.bits) {
        net_write_removal(out, record.number);
        return;
    }
    tracked->first_packet = tracked->held ? tracked->first_packet : packet;
    tracked->held = true;
    tracked->sent = describe(deltas, level, client, record.number);
    if (record.bits == DELTA_RESET)
        net_write_reset(out, client->protocol, record.number, &(DeltaState){level->net.baselines[record.number]},
                        &tracked->sent);
    else
        net_write_delta(out, client->protocol, record.number, record.bits, &tracked->sent);
}

bool entity_deltas_write(EntityDeltas *deltas, const Level *level, const ServerClient *client, uint32_t packet,
                         size_t size, Writer *out, DeltaRecords *records)
{
    for (; entity_deltas_are_waiting(deltas) && out->size < size; deltas->next++) {
        const DeltaRecord record = deltas->waiting.items[deltas->next].record;
        if (!array_push(records, record))
            return false;
        write_record(deltas, level, client, packet, record, out);
    }
    return true;
}

void entity_deltas_note_received(EntityDeltas *deltas, uint32_t packet, const DeltaRecords *records)
{
    for (size_t i = 0; i < records->count; i++) {
        TrackedEntity *tracked = &deltas->tracked.items[records->items[i].number];
        tracked->confirmed |= records->items[i].bits == DELTA_RESET && tracked->held && packet >= tracked->first_packet;
    }
}

void entity_deltas_note_lost(EntityDeltas *deltas, const DeltaRecords *records)
{
    for (size_t i = 0; i < records->count; i++) {
        TrackedEntity *tracked = &deltas->tracked.items[records->items[i].number];
        tracked->waited += tracked->last_wait;
        tracked->last_wait = 0;
        if (tracked->held)
            tracked->lost_bits |= records->items[i].bits;
        else
            tracked->must_remove |= records->items[i].bits == 0;
    }
}
