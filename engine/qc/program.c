/* Parses a progs.dat, adds the engine's fields to it, and finds things in it by name. */
#include "engine/qc/machine.h"

#include <stdlib.h>
#include <string.h>

/* Where a name is used twice, the first use counts. */
static bool add_name(NameMap *map, const char *name, size_t index)
{
    map->exact_case = true;
    return !*name || name_map_find(map, name, NULL) || name_map_set(map, name, (uint32_t)index);
}

static bool index_names(Program *program)
{
    const Progs *progs = &program->progs;
    bool ok = true;
    for (size_t i = 0; ok && i < progs->global_definition_count; i++)
        ok = add_name(&program->global_names, progs->global_definitions[i].name, i);
    for (size_t i = 0; ok && i < progs->field_definition_count; i++)
        ok = add_name(&program->field_names, progs->field_definitions[i].name, i);
    for (size_t i = 0; ok && i < progs->function_count; i++)
        ok = add_name(&program->function_names, progs->functions[i].name, i);
    return ok;
}

static bool add_fields(Program *program, const QcDesc *desc)
{
    Progs *progs = &program->progs;
    ProgsDefinition *fields =
        ARENA_NEW(&program->arena, ProgsDefinition, progs->field_definition_count + desc->added_field_count + 1);
    if (!fields)
        return false;
    memcpy(fields, progs->field_definitions, progs->field_definition_count * sizeof *fields);
    progs->field_definitions = fields;
    for (size_t i = 0; i < desc->added_field_count; i++) {
        const QcAddedField *added = &desc->added_fields[i];
        if (name_map_find(&program->field_names, added->name, NULL))
            continue;
        const char *name = arena_copy_text(&program->arena, added->name);
        if (!name || !add_name(&program->field_names, name, progs->field_definition_count))
            return false;
        fields[progs->field_definition_count++] = (ProgsDefinition){name, (uint32_t)progs->field_words, added->type};
        progs->field_words += progs_type_words(added->type);
    }
    return true;
}

static bool load(Program *program, Bytes file, const QcDesc *desc, Error *error)
{
    Progs *progs = &program->progs;
    if (!progs_parse(file, &program->arena, progs, error))
        return false;
    if (progs->global_count < desc->min_globals || progs->field_words < desc->min_fields)
        return error_set(error, ERROR_MISMATCH, "lacks the globals and fields that the engine shares with game code");
    program->own_field_words = (uint32_t)progs->field_words;
    program->file = (Bytes){arena_copy(&program->arena, file.data, file.size), file.size};
    return (program->file.data && index_names(program) && add_fields(program, desc)) || error_out_of_memory(error);
}

Program *program_create(Bytes file, const QcDesc *desc, Error *error)
{
    Program *program = calloc(1, sizeof *program);
    if (!program) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    program->holders = 1;
    if (load(program, file, desc, error))
        return program;
    program_release(program);
    return NULL;
}

void program_release(Program *program)
{
    if (!program || --program->holders > 0)
        return;
    name_map_free(&program->global_names);
    name_map_free(&program->field_names);
    name_map_free(&program->function_names);
    arena_free(&program->arena);
    free(program);
}

const ProgsDefinition *qc_find_global(const Qc *qc, const char *name)
{
    uint32_t index;
    const bool found = name_map_find(&const_machine_of(qc)->program->global_names, name, &index);
    return found ? &qc->progs->global_definitions[index] : NULL;
}

const ProgsDefinition *qc_find_field(const Qc *qc, const char *name)
{
    uint32_t index;
    const bool found = name_map_find(&const_machine_of(qc)->program->field_names, name, &index);
    return found ? &qc->progs->field_definitions[index] : NULL;
}

QcFunction qc_find_function(const Qc *qc, const char *name)
{
    uint32_t index;
    return name_map_find(&const_machine_of(qc)->program->function_names, name, &index) ? index : 0;
}
