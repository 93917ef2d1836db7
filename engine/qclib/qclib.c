#include "engine/base/text.h"
#include "engine/qc/value_text.h"
#include "engine/qclib/library.h"

#include <stdlib.h>

const QcBuiltinTable *const qclib_tables[] = {
    &qclib_maths,     &qclib_strings, &qclib_parsing,       &qclib_editing,    &qclib_formatting, &qclib_digests,
    &qclib_tokens,    &qclib_buffers, &qclib_entity_search, &qclib_reflection, &qclib_console,    &qclib_time,
    &qclib_debugging, NULL,
};
const QcBuiltinTable *const qclib_file_tables[] = {&qclib_data_files, &qclib_file_search, NULL};

static const char autocvar_prefix[] = "autocvar_";

static bool add_autocvar(QcLib *lib, const ProgsDefinition *global)
{
    QcWord *value = lib->qc->globals + global->offset;
    Writer initial = {0};
    if (global->type == PROGS_STRING)
        writer_format(&initial, "%s", qc_text(lib->qc, value->string));
    else
        qc_write_value(lib->qc, global->type, value, &initial);
    const char *name = global->name + sizeof autocvar_prefix - 1;
    const Cvar *cvar = qclib_create_cvar(lib, name, writer_as_text(&initial));
    writer_free(&initial);
    if (!cvar || (!lib->desc.is_downloaded && !qclib_unless_private(lib, cvar)))
        log_warning(&lib->desc.log, "the game code's cvar \"%s\" cannot be made", name);
    return !cvar || array_push(&lib->autocvars, (Autocvar){name, cvar, value, global->type});
}

static bool find_autocvars(QcLib *lib)
{
    const Progs *progs = lib->qc->progs;
    uint32_t vector_start = 0, vector_end = 0;
    for (size_t i = 0; i < progs->global_definition_count; i++) {
        const ProgsDefinition *global = &progs->global_definitions[i];
        const bool is_part = global->offset >= vector_start && global->offset < vector_end;
        const bool has_text =
            global->type == PROGS_FLOAT || global->type == PROGS_VECTOR || global->type == PROGS_STRING;
        if (is_part || !has_text || !text_starts(global->name, autocvar_prefix))
            continue;
        if (!add_autocvar(lib, global))
            return false;
        if (global->type == PROGS_VECTOR) {
            vector_start = global->offset;
            vector_end = global->offset + 3;
        }
    }
    return true;
}

QcLib *qclib_create(Qc *qc, const QcLibDesc *desc)
{
    QcLib *lib = calloc(1, sizeof *lib);
    if (!lib)
        return NULL;
    lib->qc = qc;
    lib->desc = *desc;
    if (!find_autocvars(lib)) {
        qclib_destroy(lib);
        return NULL;
    }
    lib->forward = qc_global(qc, "v_forward", PROGS_VECTOR);
    lib->right = qc_global(qc, "v_right", PROGS_VECTOR);
    lib->up = qc_global(qc, "v_up", PROGS_VECTOR);
    qc_bind_tables(qc, qclib_tables, lib);
    if (desc->files)
        qc_bind_tables(qc, qclib_file_tables, lib);
    qclib_sync_cvars(lib);
    return lib;
}

void qclib_destroy(QcLib *lib)
{
    if (!lib)
        return;
    array_free(&lib->autocvars);
    qclib_close_files(lib);
    qclib_forget_lists(lib);
    writer_free(&lib->token_texts);
    array_free(&lib->tokens);
    free(lib);
}

void qclib_update_autocvars(QcLib *lib)
{
    /* In split screen, a program may still be running when the first player has left the server. */
    const uint32_t removals = lib->desc.is_downloaded ? cvar_removals(lib->desc.console) : 0;
    const bool may_have_gone = lib->cvar_removals != removals;
    lib->cvar_removals = removals;
    for (size_t i = 0; i < lib->autocvars.count; i++) {
        Autocvar *autocvar = &lib->autocvars.items[i];
        if (may_have_gone)
            autocvar->cvar = cvar_find(lib->desc.console, autocvar->name);
        const char *text = cvar_text(autocvar->cvar);
        if (!qclib_unless_private(lib, autocvar->cvar))
            continue;
        if (autocvar->type == PROGS_FLOAT)
            autocvar->value->number = cvar_number(autocvar->cvar);
        else if (autocvar->type == PROGS_VECTOR)
            qc_parse_value(lib->qc, PROGS_VECTOR, text, false, autocvar->value);
        else if (!text_equal(qc_text(lib->qc, autocvar->value->string), text))
            autocvar->value->string = qc_string_keep(lib->qc, text);
    }
}

void qclib_sync_cvars(QcLib *lib)
{
    qclib_flush_command(lib);
    qclib_update_autocvars(lib);
}
