/* The builtins that spawn, remove, place and find entities. */
#include "engine/server/builtins/builtins.h"

#include "engine/base/text.h"
#include "engine/entity_world/candidates.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/qc/entity_text.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/precache.h"
#include "engine/server/server_private.h"

#include <string.h>

enum { ERROR_MESSAGE_SIZE = 1024 };
enum { STEPS_AN_ENTITY = 4, STEPS_A_NEIGHBOUR = 64 }; /* for qc_spend */

static void spawn(Qc *qc, void *level)
{
    qc_return_entity(qc, entity_allocate(level));
}

static void remove_unless_world(Level *level, QcEntity entity)
{
    if (entity)
        entity_free(level, entity);
    else
        log_debug(level_log(level), "%s tried to remove the world",
                  qc_function_name(level->qc, qc_running_function(level->qc)));
}

static void remove_entity(Qc *qc, void *level)
{
    remove_unless_world(level, qc_arg_entity(qc, 0));
}

static void objerror(Qc *qc, void *level)
{
    char message[ERROR_MESSAGE_SIZE];
    const QcEntity self = entity_self(level);
    log_warning(level_log(level), "%s: %s", qc_function_name(qc, qc_running_function(qc)),
                qc_args_joined(qc, 0, message, sizeof message));
    qc_print_entity(qc, self, level_log(level));
    remove_unless_world(level, self);
}

static void setorigin(Qc *qc, void *owner)
{
    Level *level = owner;
    const QcEntity entity = qc_arg_entity(qc, 0);
    entity_fields(level, entity)->origin = qc_arg_vector(qc, 1);
    entity_link(&level->world, entity);
}

static void resize(Level *level, QcEntity entity, Box box)
{
    Fields *fields = entity_fields(level, entity);
    fields->box = box;
    fields->size = vec3_sub(box.maxs, box.mins);
    entity_link(&level->world, entity);
}

static void setsize(Qc *qc, void *level)
{
    const Box box = {qc_arg_vector(qc, 1), qc_arg_vector(qc, 2)};
    if (box.mins.x > box.maxs.x || box.mins.y > box.maxs.y || box.mins.z > box.maxs.z)
        qc_fault(qc, "setsize: mins are above maxs");
    else
        resize(level, qc_arg_entity(qc, 0), box);
}

static void setmodel(Qc *qc, void *owner)
{
    Level *level = owner;
    const QcEntity entity = qc_arg_entity(qc, 0);
    Fields *fields = entity_fields(level, entity);
    const uint32_t index = precache_model(level, qc_arg_text(qc, 1));
    fields->modelindex = (float)index;
    fields->model = qc_string_keep(qc, level->precache.models.names.items[index]);

    const EntityModel *model = entity_model(&level->world, entity);
    if (!model)
        resize(level, entity, (Box){0});
    else if (model->model->kind == MODEL_BRUSH)
        resize(level, entity, model->model->bsp->models[model->part].bounds);
    else
        resize(level, entity, model->model->bounds);
}

static void makestatic(Qc *qc, void *owner)
{
    Level *level = owner;
    const QcEntity entity = qc_arg_entity(qc, 0);
    EntityState state = entity_state(level, entity);
    state.model = (uint16_t)precache_find(&level->precache.models, qc_text(qc, entity_fields(level, entity)->model));
    if (state.model && state.alpha != NET_ALPHA_INVISIBLE)
        net_write_static(messages_signon(level), level->info.protocol, &state);
    remove_unless_world(level, entity);
}

/* The next entity in use, or the world after the last. */
static QcEntity entity_after(const EntityWorld *world, QcEntity entity)
{
    while (++entity < world->qc->entity_count)
        if (!world->is_free[entity])
            return entity;
    return 0;
}

static void nextent(Qc *qc, void *owner)
{
    const Level *level = owner;
    qc_return_entity(qc, entity_after(&level->world, qc_arg_entity(qc, 0)));
}

static void find(Qc *qc, void *owner)
{
    const Level *level = owner;
    const uint32_t field = qc_arg_field(qc, 1, 1);
    const char *wanted = qc_arg_text(qc, 2);
    QcEntity entity = qc_arg_entity(qc, 0);
    /* Neighbours mostly hold the same string, or none. */
    QcString rejected = wanted[0] ? 0 : INT32_MIN;
    const size_t steps_each = STEPS_AN_ENTITY + strlen(wanted) / QC_LETTERS_A_STEP;
    while ((entity = entity_after(&level->world, entity)) != 0) {
        const QcString value = qc_entity(qc, entity)[field].string;
        if (value != rejected && text_equal(qc_text(qc, value), wanted))
            break;
        rejected = value;
    }
    qc_spend(qc, steps_each * (size_t)((entity ? entity : qc->entity_count) - qc_arg_entity(qc, 0)));
    qc_return_entity(qc, entity);
}

static void findradius(Qc *qc, void *owner)
{
    Level *level = owner;
    const Vec3 centre = qc_arg_vector(qc, 0);
    const float radius = qc_arg_float(qc, 1);
    QcEntity chain = 0;
    /* The extra covers rounding. */
    candidates_gather(&level->world, box_grow((Box){centre, centre}, fabsf(radius) + 1));
    for (QcEntity entity = 0; (entity = candidates_after(&level->world, entity)) != 0;) {
        Fields *fields = entity_fields(level, entity);
        qc_spend(qc, STEPS_A_NEIGHBOUR);
        if (fields->solid == SOLID_NOT)
            continue;
        const Vec3 gap = vec3_sub(centre, entity_centre(fields));
        if (vec3_dot(gap, gap) > radius * radius)
            continue;
        fields->chain = chain;
        chain = entity;
    }
    qc_return_entity(qc, chain);
}

static const QcBuiltinSpec builtins[] = {
    {2, "setorigin", setorigin}, {3, "setmodel", setmodel},
    {4, "setsize", setsize},     {11, "objerror", objerror},
    {14, "spawn", spawn},        {15, "remove", remove_entity},
    {18, "find", find},          {22, "findradius", findradius},
    {47, "nextent", nextent},    {69, "makestatic", makestatic},
};

void builtins_bind_entities(Level *level)
{
    qc_bind_builtins(level->qc, builtins, COUNT_OF(builtins), level);
}
