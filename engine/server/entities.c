#include "engine/server/entities.h"

#include "engine/base/angles.h"
#include "engine/entity_world/candidates.h"
#include "engine/world/visibility.h"

#include <string.h>

enum { STEPS_A_TRIGGER = 64 }; /* for qc_spend */

/* A slot rests for a while, so that clients do not blend its old tenant into its new one. Spawning a map frees so
 * many that the rule is waived at first. */
static bool has_rested(const Level *level, QcEntity entity)
{
    const float freed_at = level->notes[entity].freed_at;
    return freed_at < 2 || level->time - freed_at > 0.5;
}

QcEntity entity_allocate(Level *level)
{
    const QcEntity count = level->qc->entity_count;
    const bool *end = level->is_free + count;
    for (const bool *slot = level->is_free + level->max_clients + 1; slot < end; slot++) {
        slot = memchr(slot, true, (size_t)(end - slot));
        if (!slot)
            break;
        const QcEntity entity = (QcEntity)(slot - level->is_free);
        if (has_rested(level, entity)) {
            qc_clear_entity(level->qc, entity);
            level->is_free[entity] = false;
            candidates_notice(level, entity);
            return entity;
        }
    }
    if (!qc_set_entity_count(level->qc, count + 1)) {
        qc_fault(level->qc, "more than the limit of %u entities", count);
        return 0;
    }
    level->is_free[count] = false;
    candidates_notice(level, count);
    return count;
}

void entity_free(Level *level, QcEntity entity)
{
    area_unlink(&level->area, (int32_t)entity);
    level->is_free[entity] = true;
    EntityNotes *notes = &level->notes[entity];
    notes->freed_at = (float)level->time;
    notes->has_interval = notes->leafs_stale = false;
    notes->leaf_count = 0;
    level->frame_clocks[entity] = (FrameClock){0};

    /* Loops in game code go on to read the other fields. */
    Fields *fields = entity_fields(level, entity);
    fields->model = 0;
    fields->modelindex = fields->takedamage = fields->colormap = fields->skin = fields->frame = fields->solid = 0;
    fields->origin = fields->angles = vec3(0, 0, 0);
    fields->nextthink = -1;
}

const LevelModel *entity_model(const Level *level, const Fields *fields)
{
    const uint32_t index = (uint32_t)float_to_int(fields->modelindex);
    const LevelModel *models = level->model_data.items;
    return index < level->model_data.count && models[index].model ? &models[index] : NULL;
}

const LevelModel *entity_brush(const Level *level, const Fields *fields)
{
    const LevelModel *model = entity_model(level, fields);
    return model && model->model->kind == MODEL_BRUSH ? model : NULL;
}

float entity_weight(const Level *level, QcEntity entity)
{
    const float gravity = entity_optional(level, entity, level->offsets.gravity);
    return gravity != 0 ? gravity : 1;
}

EntityState entity_state(const Level *level, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    const uint32_t model = (uint32_t)float_to_int(fields->modelindex);
    return (EntityState){
        .origin = fields->origin,
        .angles = fields->angles,
        .model = model < level->models.names.count ? (uint16_t)model : 0,
        .frame = (uint16_t)float_to_int(fields->frame),
        .colormap = (uint8_t)float_to_int(fields->colormap),
        .skin = (uint8_t)float_to_int(fields->skin),
        .effects = (uint8_t)float_to_int(fields->effects) & level->effects_mask,
        .alpha = net_encode_alpha(entity_optional(level, entity, level->offsets.alpha)),
        .scale = net_encode_scale(entity_optional(level, entity, level->offsets.scale)),
    };
}

static AreaLayer layer_of(const Level *level, const Fields *fields)
{
    if (fields->solid == SOLID_NOT)
        return AREA_GHOSTS;
    if (fields->solid == SOLID_TRIGGER)
        return AREA_TRIGGERS;
    /* Game code may make any brush SOLID_BSP without linking it again. */
    return fields->solid == SOLID_BSP || entity_brush(level, fields) ? AREA_BRUSHES : AREA_BODIES;
}

/* The box that holds an entity, relative to its origin. */
static Box turned_box(const Level *level, const Fields *fields)
{
    /* The box that is built into a hull turns too. This is how much farther the largest can reach. */
    enum { HULL_SWING = 56 };
    const Vec3 angles = entity_brush_angles(level, fields);
    const bool is_brush =
        fields->solid == SOLID_BSP || (fields->solid == SOLID_NOT && fields->movetype == MOVETYPE_PUSH);
    if (!is_brush || vec3_equal(angles, vec3(0, 0, 0)))
        return fields->box;
    const Axes axes = angles_to_axes(angles);
    Box box = box_empty();
    for (int i = 0; i < 8; i++) {
        Vec3 corner;
        for (int axis = 0; axis < 3; axis++)
            corner.v[axis] = (i >> axis & 1 ? fields->box.maxs : fields->box.mins).v[axis];
        box = box_add_point(box, axes_turn(&axes, corner));
    }
    return box_grow(box, HULL_SWING);
}

void entity_link(Level *level, QcEntity entity)
{
    if (entity == 0 || level->is_free[entity])
        return;
    Fields *fields = entity_fields(level, entity);
    /* Moves stop just short of things, so boxes grow in order to meet. Items grow more, to be easy to take. */
    const Vec3 margin = bits_any(fields->flags, FL_ITEM) ? vec3(15, 15, 0) : vec3(1, 1, 1);
    const Box placed = box_move(level->turns_brushes ? turned_box(level, fields) : fields->box, fields->origin);
    fields->absolute = (Box){vec3_sub(placed.mins, margin), vec3_add(placed.maxs, margin)};
    level->notes[entity].leafs_stale = true;
    area_link(&level->area, (int32_t)entity, layer_of(level, fields), fields->absolute);
    const Vec3 centre = entity_centre(fields);
    if (fields->groundentity || !box_overlaps(fields->absolute, (Box){centre, centre}))
        candidates_notice(level, entity);
}

void entity_land_on(Level *level, QcEntity entity, int32_t ground)
{
    Fields *fields = entity_fields(level, entity);
    bits_set(&fields->flags, FL_ONGROUND, true);
    fields->groundentity = (QcEntity)ground;
    candidates_notice(level, entity);
}

bool entity_in_row(Level *level, QcEntity entity, const uint8_t *row)
{
    EntityNotes *notes = &level->notes[entity];
    if (notes->leafs_stale) {
        const Box box = entity_fields(level, entity)->absolute;
        notes->leaf_count = (uint8_t)visibility_box_leafs(level->bsp, box, notes->leafs, ENTITY_MAX_LEAFS);
        notes->leafs_stale = false;
    }
    if (notes->leaf_count > ENTITY_MAX_LEAFS)
        return true;
    for (size_t i = 0; i < notes->leaf_count; i++)
        if (visibility_row_has(row, notes->leafs[i]))
            return true;
    return false;
}

void entity_call(Level *level, QcEntity self, QcFunction function)
{
    level->globals->time = (float)level->time;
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
    entity_link(level, entity);
    const Fields *fields = entity_fields(level, entity);
    if (entity == 0 || fields->solid == SOLID_NOT || level->is_free[entity])
        return;

    AreaHits *touched = &level->touched;
    const size_t first = touched->count;
    if (!area_query(&level->area, AREA_TRIGGERS, fields->absolute, touched))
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

static bool feels_touch(const Fields *fields)
{
    return fields->touch && fields->solid != SOLID_NOT;
}

void entity_collide(Level *level, QcEntity mover, QcEntity obstacle)
{
    level->globals->time = (float)level->time;
    if (feels_touch(entity_fields(level, mover)))
        run_touch(level, mover, obstacle);
    if (feels_touch(entity_fields(level, obstacle)))
        run_touch(level, obstacle, mover);
}
