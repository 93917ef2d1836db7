/* The builtins that spawn, remove, shape and find entities. */
#include "engine/server/builtins/builtins.h"

#include "engine/entity_world/candidates.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/qc/entity_text.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/precache.h"
#include "engine/server/server_private.h"

#include <string.h>

enum { ERROR_MESSAGE_SIZE = 1024 };
enum { STEPS_A_NEIGHBOUR = 64, SLOTS_A_STEP = 16 }; /* for qc_spend */

/* The search for a free slot passes all those before it. */
static QcEntity allocate(Level *level)
{
    const QcEntity entity = entity_allocate(level);
    qc_spend(level->qc, level->qc->entity_words + entity / SLOTS_A_STEP);
    return entity;
}

static void spawn(Qc *qc, void *level)
{
    qc_return_entity(qc, allocate(level));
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

static void give_model(Level *level, QcEntity entity, uint32_t index)
{
    Qc *qc = level->qc;
    Fields *fields = entity_fields(level, entity);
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

static void setmodel(Qc *qc, void *level)
{
    give_model(level, qc_arg_entity(qc, 0), precache_model(level, qc_arg_text(qc, 1)));
}

/* 0 unless the argument is the number of a precached model. */
static uint32_t model_argument(const Qc *qc, const Level *level, uint32_t index)
{
    const uint32_t model = (uint32_t)qc_arg_int(qc, index);
    return model < level->precache.models.names.count ? model : 0;
}

static void setmodelindex(Qc *qc, void *level)
{
    give_model(level, qc_arg_entity(qc, 0), model_argument(qc, level, 1));
}

static void modelnameforindex(Qc *qc, void *owner)
{
    const Level *level = owner;
    const uint32_t model = model_argument(qc, level, 0);
    qc_return_string(qc, model ? qc_string_keep(qc, level->precache.models.names.items[model]) : 0);
}

/* With no second argument, it copies into a new entity. */
static void copyentity(Qc *qc, void *owner)
{
    Level *level = owner;
    const QcEntity from = qc_arg_entity(qc, 0);
    const QcEntity to = qc->argument_count > 1 ? qc_arg_entity(qc, 1) : allocate(level);
    qc_return_entity(qc, to);
    if (to == 0 || level->world.is_free[to]) {
        log_warning(level_log(level), "copyentity: cannot copy over %s", to ? "a removed entity" : "the world");
        return;
    }
    memmove(qc_entity(qc, to), qc_entity(qc, from), qc->entity_words * sizeof(QcWord));
    qc_spend(qc, qc->entity_words);
    candidates_mark_dirty(&level->world, to);
    entity_link(&level->world, to);
}

static void makestatic(Qc *qc, void *owner)
{
    Level *level = owner;
    const QcEntity entity = qc_arg_entity(qc, 0);
    EntityState state = entity_state(level, entity);
    state.model = (uint16_t)precache_find(&level->precache.models, qc_text(qc, entity_fields(level, entity)->model));
    if (state.model && state.alpha != NET_ALPHA_INVISIBLE)
        net_write_static(messages_signon_entity(level), level->info.protocol, &state);
    remove_unless_world(level, entity);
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
    {3, "setmodel", setmodel},
    {4, "setsize", setsize},
    {11, "objerror", objerror},
    {14, "spawn", spawn},
    {15, "remove", remove_entity},
    {22, "findradius", findradius},
    {69, "makestatic", makestatic},
    {333, "setmodelindex", setmodelindex},
    {334, "modelnameforindex", modelnameforindex},
    {400, "copyentity", copyentity},
};

const QcBuiltinTable builtins_entities = {"Entities", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_COPYENTITY")};
