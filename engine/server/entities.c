#include "engine/server/entities.h"

#include <string.h>

enum { STEPS_A_TRIGGER = 64 }; /* for qc_spend */

/* A freed slot is not reused for half a second, so that clients do not interpolate from its old entity to its new one.
 * Spawning a map frees so many that the rule does not apply at first. */
static bool may_reuse(const Simulation *sim, QcEntity entity)
{
    const float freed_at = sim->entities[entity].freed_at;
    return freed_at < 2 || sim->time - freed_at > 0.5;
}

QcEntity entity_allocate(Level *level)
{
    const QcEntity count = level->qc->entity_count;
    const bool *end = level->world.is_free + count;
    for (const bool *slot = level->world.is_free + level->info.max_clients + 1; slot < end; slot++) {
        slot = memchr(slot, true, (size_t)(end - slot));
        if (!slot)
            break;
        const QcEntity entity = (QcEntity)(slot - level->world.is_free);
        if (may_reuse(&level->sim, entity)) {
            qc_clear_entity(level->qc, entity);
            entity_world_add(&level->world, entity);
            return entity;
        }
    }
    if (!qc_set_entity_count(level->qc, count + 1)) {
        qc_fault(level->qc, "more than the limit of %u entities", count);
        return 0;
    }
    entity_world_add(&level->world, count);
    return count;
}

void entity_free(Level *level, QcEntity entity)
{
    entity_world_remove(&level->world, entity);
    level->sim.entities[entity] = (EntityTiming){.freed_at = (float)level->sim.time};

    /* The other fields stay, since loops in game code read them after removing the entity. */
    Fields *fields = entity_fields(level, entity);
    fields->model = 0;
    fields->modelindex = fields->takedamage = fields->colormap = fields->skin = fields->frame = fields->solid = 0;
    fields->origin = fields->angles = vec3(0, 0, 0);
    fields->nextthink = -1;
}

float entity_gravity_scale(const Level *level, QcEntity entity)
{
    const float gravity = entity_optional(level, entity, level->info.offsets.gravity);
    return gravity != 0 ? gravity : 1;
}

EntityState entity_state(const Level *level, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    const uint32_t model = (uint32_t)float_to_int(fields->modelindex);
    return (EntityState){
        .origin = fields->origin,
        .angles = fields->angles,
        .model = model < level->precache.models.names.count ? (uint16_t)model : 0,
        .frame = (uint16_t)float_to_int(fields->frame),
        .colormap = (uint8_t)float_to_int(fields->colormap),
        .skin = (uint8_t)float_to_int(fields->skin),
        .effects = (uint16_t)float_to_int(fields->effects) & level->info.effects_mask,
        .alpha = net_encode_alpha(entity_optional(level, entity, level->info.offsets.alpha)),
        .scale = net_encode_scale(entity_optional(level, entity, level->info.offsets.scale)),
    };
}

void entity_call(Level *level, QcEntity self, QcFunction function)
{
    level->globals->time = (float)level->sim.time;
    level->globals->self = self;
    qc_call(level->qc, function);
}

static void run_touch(Level *level, QcEntity self, QcEntity other)
{
    Globals *globals = level->globals;
    const QcEntity outer_self = globals->self, outer_other = globals->other;
    globals->other = other;
    entity_call(level, self, entity_fields(level, self)->touch);
    globals->self = outer_self;
    globals->other = outer_other;
}

void entity_link_and_touch(Level *level, QcEntity entity)
{
    entity_link(&level->world, entity);
    const Fields *fields = entity_fields(level, entity);
    if (entity == 0 || fields->solid == SOLID_NOT || level->world.is_free[entity])
        return;

    AreaHits *touched = &level->scratch.touched;
    const size_t first = touched->count;
    if (!area_query(&level->world.area, AREA_TRIGGERS, fields->absolute, touched))
        qc_fault(level->qc, "out of memory");
    const size_t end = touched->count;
    qc_spend(level->qc, STEPS_A_TRIGGER * (end - first));
    if (end > first)
        area_sort(touched->items + first, end - first);

    for (size_t i = first; i < end; i++) {
        /* An earlier touch may have moved or removed either of them. */
        const QcEntity other = (QcEntity)touched->items[i].entity;
        const Fields *trigger = entity_fields(level, other);
        if (other != entity && trigger->touch && trigger->solid == SOLID_TRIGGER &&
            box_overlaps(trigger->absolute, fields->absolute))
            run_touch(level, other, entity);
    }
    touched->count = first;
}

static bool has_touch(const Fields *fields)
{
    return fields->touch && fields->solid != SOLID_NOT;
}

void entity_run_impact(Level *level, QcEntity mover, QcEntity obstacle)
{
    level->globals->time = (float)level->sim.time;
    if (has_touch(entity_fields(level, mover)))
        run_touch(level, mover, obstacle);
    if (has_touch(entity_fields(level, obstacle)))
        run_touch(level, obstacle, mover);
}
