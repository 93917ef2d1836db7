/* A machine's life, its names and its entity memory. */
#include "engine/base/text.h"
#include "engine/qc/machine.h"

#include <stdlib.h>
#include <string.h>

/* Where a name is used twice, the first use counts. */
static bool add_name(NameMap *map, const char *name, size_t index)
{
    map->exact_case = true;
    return !*name || name_map_find(map, name, NULL) || name_map_set(map, name, (uint32_t)index);
}

static bool index_names(Machine *machine)
{
    const Progs *progs = &machine->progs;
    bool ok = true;
    for (size_t i = 0; ok && i < progs->global_definition_count; i++)
        ok = add_name(&machine->global_names, progs->global_definitions[i].name, i);
    for (size_t i = 0; ok && i < progs->field_definition_count; i++)
        ok = add_name(&machine->field_names, progs->field_definitions[i].name, i);
    for (size_t i = 0; ok && i < progs->function_count; i++)
        ok = add_name(&machine->function_names, progs->functions[i].name, i);
    return ok;
}

static bool add_fields(Machine *machine, const QcDesc *desc)
{
    Progs *progs = &machine->progs;
    ProgsDefinition *fields =
        ARENA_NEW(&machine->arena, ProgsDefinition, progs->field_definition_count + desc->added_field_count + 1);
    if (!fields)
        return false;
    memcpy(fields, progs->field_definitions, progs->field_definition_count * sizeof *fields);
    progs->field_definitions = fields;
    for (size_t i = 0; i < desc->added_field_count; i++) {
        const QcAddedField *added = &desc->added_fields[i];
        if (qc_find_field(&machine->qc, added->name))
            continue;
        const char *name = arena_copy_text(&machine->arena, added->name);
        if (!name || !add_name(&machine->field_names, name, progs->field_definition_count))
            return false;
        fields[progs->field_definition_count++] = (ProgsDefinition){name, (uint32_t)progs->field_words, added->type};
        progs->field_words += progs_type_words(added->type);
    }
    return true;
}

/* The large blocks come from calloc, so that pages which are never used are never touched. */
static bool allocate_memory(Machine *machine, uint32_t max_entities)
{
    Qc *qc = &machine->qc;
    const Progs *progs = &machine->progs;
    qc->max_entities = max_entities && max_entities < QC_MAX_ENTITIES ? max_entities : QC_MAX_ENTITIES;
    qc->entity_words = (uint32_t)size_max(progs->field_words, 3);
    qc->entity_count = 1;
    qc->entities = calloc((size_t)qc->max_entities * qc->entity_words + VECTOR_OVERHANG, sizeof(QcWord));
    machine->saved_locals = calloc(QC_MAX_SAVED_LOCALS, sizeof(QcWord));
    machine->temporaries = calloc(QC_TEMPORARY_STRINGS, QC_TEMPORARY_SIZE);
    qc->globals = ARENA_NEW(&machine->arena, QcWord, progs->global_count + VECTOR_OVERHANG);
    machine->code = ARENA_NEW(&machine->arena, Instruction, progs->statement_count + 1); /* a step reads ahead */
    machine->callables = ARENA_NEW(&machine->arena, Callable, progs->function_count);
    qc->written = ARENA_NEW(&machine->arena, bool, qc->max_entities);
    if (!qc->entities || !qc->written || !machine->saved_locals || !machine->temporaries || !qc->globals ||
        !machine->code || !machine->callables)
        return false;
    for (uint32_t i = 0; i < COUNT_OF(machine->frames); i++)
        machine->frames[i].depth = i + 1;
    memcpy(qc->globals, progs->globals, progs->global_count * sizeof(QcWord));
    return true;
}

static void prepare_callables(Machine *machine)
{
    for (size_t i = 0; i < machine->progs.function_count; i++) {
        const ProgsFunction *function = &machine->progs.functions[i];
        Callable *callable = &machine->callables[i];
        callable->first_statement = function->is_builtin ? NO_STATEMENT : function->first_statement;
        callable->first_local = function->first_local;
        callable->local_count = function->local_count;
        for (uint32_t parameter = 0; parameter < function->parameter_count; parameter++)
            for (uint32_t word = 0; word < function->parameter_words[parameter]; word++)
                callable->parameter_sources[callable->parameter_words++] =
                    (uint8_t)(PROGS_FIRST_PARAMETER + 3 * parameter + word);
        callable->takes_one_word = callable->parameter_words == 1 && function->parameter_words[0] == 1;
    }
}

static void find_state_words(Machine *machine)
{
    const Qc *qc = &machine->qc;
    machine->state.time = qc_global(qc, "time", PROGS_FLOAT);
    machine->state.nextthink = qc_field_offset(qc, "nextthink", PROGS_FLOAT);
    machine->state.frame = qc_field_offset(qc, "frame", PROGS_FLOAT);
    machine->state.think = qc_field_offset(qc, "think", PROGS_FUNCTION);
    if (machine->state.time && machine->state.nextthink >= 0 && machine->state.frame >= 0 && machine->state.think >= 0)
        machine->state.self = qc_global(qc, "self", PROGS_ENTITY);
}

static bool load(Machine *machine, Bytes file, const QcDesc *desc, Error *error)
{
    Progs *progs = &machine->progs;
    machine->qc.progs = progs;
    machine->unmetered_log = desc->log;
    machine->log = (Log){machine_write_log, machine};
    if (!progs_parse(file, &machine->arena, progs, error))
        return false;
    if (progs->global_count < desc->min_globals || progs->field_words < desc->min_fields)
        return error_set(error, ERROR_MISMATCH, "lacks the globals and fields that the engine shares with game code");
    machine->qc.own_field_words = (uint32_t)progs->field_words;
    if (!index_names(machine) || !add_fields(machine, desc) || !allocate_memory(machine, desc->max_entities))
        return error_out_of_memory(error);
    machine_decode(machine);
    prepare_callables(machine);
    find_state_words(machine);
    return true;
}

Qc *qc_create(Bytes file, const QcDesc *desc, Error *error)
{
    Machine *machine = calloc(1, sizeof *machine);
    if (!machine) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    text_copy(machine->name, sizeof machine->name, desc->name ? desc->name : "QuakeC");
    if (load(machine, file, desc, error))
        return &machine->qc;
    error_prepend(error, "%s", machine->name);
    qc_destroy(&machine->qc);
    return NULL;
}

Qc *qc_copy(Qc *qc)
{
    Machine *machine = machine_of(qc), *copy = calloc(1, sizeof *copy);
    if (!copy)
        return NULL;
    copy->original = machine;
    machine->copies++;
    copy->progs = machine->progs;
    copy->global_names = machine->global_names;
    copy->field_names = machine->field_names;
    copy->function_names = machine->function_names;
    const size_t entity_words = (size_t)qc->entity_count * qc->entity_words + VECTOR_OVERHANG;
    copy->qc = *qc;
    copy->qc.max_entities = qc->entity_count;
    copy->qc.faulted = true;
    copy->qc.written = NULL;
    copy->qc.globals =
        arena_copy(&copy->arena, qc->globals, (qc->progs->global_count + VECTOR_OVERHANG) * sizeof(QcWord));
    copy->qc.entities = arena_copy(&copy->arena, qc->entities, entity_words * sizeof(QcWord));
    if (copy->qc.globals && copy->qc.entities && machine_copy_strings(copy, machine))
        return &copy->qc;
    qc_destroy(&copy->qc);
    return NULL;
}

/* A machine goes when the last of it and its copies does. */
void qc_destroy(Qc *qc)
{
    if (!qc)
        return;
    Machine *machine = machine_of(qc);
    if (machine->original) {
        Machine *copy = machine;
        machine = copy->original;
        machine_free_strings(copy);
        arena_free(&copy->arena);
        free(copy);
    }
    if (machine->copies-- > 0)
        return;
    machine_free_strings(machine);
    name_map_free(&machine->global_names);
    name_map_free(&machine->field_names);
    name_map_free(&machine->function_names);
    array_free(&machine->offered);
    writer_free(&machine->stack_trace);
    arena_free(&machine->arena);
    free(machine->saved_locals);
    free(machine->qc.entities);
    free(machine);
}

void qc_write_snapshot(const Qc *qc, Writer *out)
{
    writer_u32(out, qc->entity_count);
    writer_put(out, qc->globals, qc->progs->global_count * sizeof(QcWord));
    writer_put(out, qc->entities, (size_t)qc->entity_count * qc->entity_words * sizeof(QcWord));
    writer_put(out, qc->written, qc->entity_count);
    machine_write_strings(const_machine_of(qc), out);
}

void qc_read_snapshot(Qc *qc, Reader *in)
{
    qc->entity_count = reader_u32(in);
    reader_copy(in, qc->globals, qc->progs->global_count * sizeof(QcWord));
    reader_copy(in, qc->entities, (size_t)qc->entity_count * qc->entity_words * sizeof(QcWord));
    reader_copy(in, qc->written, qc->entity_count);
    machine_read_strings(machine_of(qc), in);
}

const ProgsDefinition *qc_find_global(const Qc *qc, const char *name)
{
    uint32_t index;
    const bool found = name_map_find(&const_machine_of(qc)->global_names, name, &index);
    return found ? &qc->progs->global_definitions[index] : NULL;
}

const ProgsDefinition *qc_find_field(const Qc *qc, const char *name)
{
    uint32_t index;
    const bool found = name_map_find(&const_machine_of(qc)->field_names, name, &index);
    return found ? &qc->progs->field_definitions[index] : NULL;
}

QcWord *qc_global(const Qc *qc, const char *name, ProgsType type)
{
    const ProgsDefinition *global = qc_find_global(qc, name);
    return global && global->type == type ? qc->globals + global->offset : NULL;
}

int qc_field_offset(const Qc *qc, const char *name, ProgsType type)
{
    const ProgsDefinition *field = qc_find_field(qc, name);
    return field && field->type == type ? (int)field->offset : -1;
}

QcFunction qc_find_function(const Qc *qc, const char *name)
{
    uint32_t index;
    return name_map_find(&const_machine_of(qc)->function_names, name, &index) ? index : 0;
}

const char *qc_function_name(const Qc *qc, QcFunction function)
{
    return function < qc->progs->function_count ? qc->progs->functions[function].name : "";
}

bool qc_set_entity_count(Qc *qc, uint32_t count)
{
    if (count > qc->max_entities)
        return false;
    for (QcEntity entity = qc->entity_count; entity < count; entity++)
        qc_clear_entity(qc, entity);
    qc->entity_count = count > 0 ? count : 1;
    return true;
}

void qc_clear_entity(Qc *qc, QcEntity entity)
{
    memset(qc_entity(qc, entity), 0, qc->entity_words * sizeof(QcWord));
}

void qc_watch_field(Qc *qc, size_t offset, size_t words)
{
    for (size_t i = 0; i < words; i++)
        machine_of(qc)->watched[(uint8_t)(offset + i)] = true;
}

void qc_lock_world(Qc *qc, bool locked)
{
    machine_of(qc)->world_locked = locked;
}
