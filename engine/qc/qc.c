/* A machine's life and its entity memory. */
#include "engine/base/sparse.h"
#include "engine/base/text.h"
#include "engine/qc/machine.h"

#include <stdlib.h>
#include <string.h>

/* The large blocks come from calloc, so that pages which are never used are never touched. */
static bool allocate_memory(Machine *machine, uint32_t max_entities)
{
    Qc *qc = &machine->qc;
    const Progs *progs = &machine->progs;
    qc->max_entities = max_entities && max_entities < QC_MAX_ENTITIES ? max_entities : QC_MAX_ENTITIES;
    qc->entity_words = (uint32_t)size_max(progs->field_words, 3);
    qc->entity_count = 1;
    const size_t words = (size_t)qc->max_entities * qc->entity_words + VECTOR_OVERHANG;
    qc->entities = sparse_calloc(words, sizeof(QcWord));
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

static void hold_program(Machine *machine, Program *program)
{
    machine->program = program;
    machine->progs = program->progs;
    machine->qc.progs = &program->progs;
    machine->qc.own_field_words = program->own_field_words;
}

static Program *find_program(Bytes file, const QcDesc *desc, Error *error)
{
    Program *older = desc->older ? const_machine_of(desc->older)->program : NULL;
    if (!older || older->file.size != file.size || memcmp(older->file.data, file.data, file.size) != 0)
        return program_create(file, desc, error);
    older->holders++;
    return older;
}

/* Each machine has its own instructions, since tracing rewrites them. */
static void prepare_code(Machine *machine)
{
    Program *program = machine->program;
    const size_t size = program->progs.statement_count * sizeof *machine->code;
    if (program->code) {
        memcpy(machine->code, program->code, size);
    } else {
        machine_decode(machine);
        program->code = arena_copy(&program->arena, machine->code, size);
    }
}

static bool load(Machine *machine, Bytes file, const QcDesc *desc, Error *error)
{
    machine->unmetered_log = desc->log;
    machine->numbering = desc->numbering;
    machine->jobs = desc->jobs;
    machine->log = (Log){machine_write_log, machine};
    Program *program = find_program(file, desc, error);
    if (!program)
        return false;
    hold_program(machine, program);
    if (!allocate_memory(machine, desc->max_entities))
        return error_out_of_memory(error);
    prepare_code(machine);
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

Qc *qc_create_view(const Qc *qc)
{
    Program *program = const_machine_of(qc)->program;
    Machine *view = calloc(1, sizeof *view);
    if (!view)
        return NULL;
    view->qc = (Qc){.entity_words = qc->entity_words, .faulted = true};
    program->holders++;
    hold_program(view, program);
    return &view->qc;
}

void qc_destroy(Qc *qc)
{
    if (!qc)
        return;
    Machine *machine = machine_of(qc);
    machine_free_strings(machine);
    program_release(machine->program);
    array_free(&machine->offered);
    array_free(&machine->extensions);
    writer_free(&machine->stack_trace);
    arena_free(&machine->arena);
    free(machine->saved_locals);
    free(qc->entities);
    free(machine);
}

uint32_t qc_hash_calls(const Qc *qc, uint32_t hash)
{
    const Machine *machine = const_machine_of(qc);
    for (const CallFrame *frame = machine->frames; frame < machine->frames + machine->depth; frame++)
        hash = (hash + (frame->at ? (uint32_t)(frame->at - machine->code) : 0)) * 0x9E3779B1U;
    return hash;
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

bool qc_world_is_locked(const Qc *qc)
{
    return const_machine_of(qc)->world_locked;
}

void qc_lock_world(Qc *qc, bool locked)
{
    machine_of(qc)->world_locked = locked;
}
