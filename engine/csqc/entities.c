/* The program's own entities, and the builtins that shape them. */
#include "engine/csqc/program.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/entity_text.h"

static void resize(CsqcProgram *program, QcEntity entity, Box box)
{
    CSQC_VECTOR(program, entity, mins) = box.mins;
    CSQC_VECTOR(program, entity, maxs) = box.maxs;
    CSQC_VECTOR(program, entity, size) = vec3_sub(box.maxs, box.mins);
    entity_link(&program->world, entity);
}

/* Tells the entity world of a model, for its shape, its surfaces and its joints. */
static bool share_model(CsqcProgram *program, uint32_t index)
{
    const MediaModel *model = csqc_model(program, index);
    if (!model)
        return true;
    if (!array_extend(&program->world.models, (size_t)index + 1))
        return false;
    program->world.models.items[index] = (EntityModel){model->model, model->submodel};
    return true;
}

Box csqc_model_bounds(const MediaModel *model)
{
    return model->model->kind == MODEL_BRUSH ? model->model->bsp->models[model->submodel].bounds : model->model->bounds;
}

static void give_model(CsqcProgram *program, QcEntity entity, uint32_t index)
{
    const MediaModel *model = csqc_model(program, index);
    CSQC_FLOAT(program, entity, modelindex) = (float)index;
    CSQC_FIELD(program, entity, model)->string =
        model ? qc_string_keep(program->qc, model->name ? model->name : model->model->name) : 0;
    if (!share_model(program, index))
        qc_fault(program->qc, "out of memory");
    else
        resize(program, entity, model ? csqc_model_bounds(model) : (Box){0});
}

bool csqc_entities_init(CsqcProgram *program)
{
    const Model *map = program->game->media.world;
    const EntityWorldDesc desc = {.layout = csqc_entity_layout(&program->names.fields),
                                  .globals = program->names.world_globals,
                                  .time = &program->game->state.time,
                                  .self = &program->names.globals.self->entity,
                                  .random = &program->random,
                                  .link_and_touch = csqc_link_and_touch,
                                  .drawn_scale = csqc_drawn_scale,
                                  .drawn_pose = csqc_drawn_pose,
                                  .trace = csqc_trace,
                                  .user = program};
    if (!entity_world_init(&program->world, program->qc, &desc) || !entity_world_set_map(&program->world, map->bsp) ||
        !array_add(&program->slots, 1))
        return false;
    for (uint32_t index = 1; index < program->game->media.held.models.count; index++)
        if (!share_model(program, index))
            return false;
    program->world.turns_brushes = true;
    program->entity_text = map->bsp->entities;
    give_model(program, 0, 1);
    CSQC_FLOAT(program, 0, solid) = SOLID_BSP;
    return true;
}

static void forget_entity(CsqcProgram *program, QcEntity entity)
{
    entity_world_remove(&program->world, entity);
    CsqcSlot *slot = &program->slots.items[entity];
    if (slot->server_number)
        program->networked.items[slot->server_number] = 0;
    *slot = (CsqcSlot){0};
    CSQC_FIELD(program, entity, model)->string = 0;
    CSQC_FLOAT(program, entity, modelindex) = CSQC_FLOAT(program, entity, solid) = 0;
}

void csqc_note_entity(void *user, QcEntity entity, QcEntityChange change)
{
    CsqcProgram *program = user;
    if (change == QCUI_REMOVED)
        forget_entity(program, entity);
    else if (change == QCUI_OVERWRITTEN)
        entity_link(&program->world, entity);
    else if (array_extend(&program->slots, (size_t)entity + 1))
        entity_world_add(&program->world, entity);
    else
        qc_fault(program->qc, "out of memory");
}

void csqc_call_on(CsqcProgram *program, QcEntity self, QcEntity other, QcFunction function)
{
    const CsqcGlobals *globals = &program->names.globals;
    const QcWord outer_self = *globals->self, outer_other = *globals->other;
    globals->self->entity = self;
    globals->other->entity = other;
    qc_call(program->qc, function);
    *globals->self = outer_self;
    *globals->other = outer_other;
}

static void objerror(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    char message[QC_TEMPORARY_SIZE];
    const QcEntity self = program->names.globals.self->entity;
    log_warning(qc_log(qc), "%s: %s", qc_function_name(qc, qc_running_function(qc)),
                qc_args_joined(qc, 0, message, sizeof message));
    if (qc_has_entity(qc, self))
        qcui_remove(program->ui, self);
}

static void setsize(Qc *qc, void *program)
{
    const Vec3 one = qc_arg_vector(qc, 1), other = qc_arg_vector(qc, 2);
    resize(program, qc_arg_entity(qc, 0), (Box){vec3_min(one, other), vec3_max(one, other)});
}

static void setmodel(Qc *qc, void *program)
{
    give_model(program, qc_arg_entity(qc, 0), csqc_model_index(program, qc_arg_text(qc, 1)));
}

static void setmodelindex(Qc *qc, void *program)
{
    give_model(program, qc_arg_entity(qc, 0), (uint32_t)qc_arg_int(qc, 1));
}

/* Gives the words of the map's entities one by one, and then the null string. Any argument starts again. */
static void getentitytoken(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    qc_return_string(qc, 0);
    if (qc->argument_count > 0) {
        program->entity_text = program->world.bsp->entities;
        return;
    }
    const char *from = program->entity_text;
    char word[QC_TEMPORARY_SIZE];
    if (entity_text_next_word(&program->entity_text, word, sizeof word))
        qc_return_text(qc, word);
    qc_spend(qc, (size_t)(program->entity_text - from));
}

static const QcBuiltinSpec builtins[] = {
    {3, "setmodel", setmodel},
    {4, "setsize", setsize},
    {11, "objerror", objerror},
    {333, "setmodelindex", setmodelindex},
    {355, "getentitytoken", getentitytoken},
};

const QcBuiltinTable csqc_entity_builtins = {"Entities", QC_SPECS(builtins)};
