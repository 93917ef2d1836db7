#include "engine/base/text.h"
#include "engine/qc/value_text.h"
#include "engine/qclib/library.h"

#include <stdlib.h>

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
    const Cvar *cvar = qclib_unless_private(cvar_create(lib->desc.console, name, writer_as_text(&initial)));
    writer_free(&initial);
    if (!cvar)
        log_warning(&lib->desc.log, "the game code's cvar \"%s\" cannot be made", name);
    return !cvar || array_push(&lib->autocvars, (Autocvar){cvar, value, global->type});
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
    qclib_bind_maths(lib);
    qclib_bind_strings(lib);
    qclib_bind_parsing(lib);
    qclib_bind_formatting(lib);
    qclib_bind_console(lib);
    qclib_bind_debugging(lib);
    qclib_sync_cvars(lib);
    return lib;
}

void qclib_destroy(QcLib *lib)
{
    if (!lib)
        return;
    array_free(&lib->autocvars);
    writer_free(&lib->tokens);
    array_free(&lib->token_starts);
    free(lib);
}

const char *qclib_extension_name(size_t index)
{
    static const char *const names[] = {
        "DP_QC_ASINACOSATANATAN2TAN", "DP_QC_CVAR_STRING",   "DP_QC_ETOS",
        "DP_QC_MINMAXBOUND",          "DP_QC_SINCOSSQRTPOW", "DP_QC_SPRINTF",
        "DP_QC_VECTORVECTORS",        "FTE_QC_CHECKCOMMAND", "FTE_STRINGS",
    };
    return index < COUNT_OF(names) ? names[index] : NULL;
}

bool qclib_has_extension(const char *name)
{
    size_t index = 0;
    while (qclib_extension_name(index) && !text_equal_fold(qclib_extension_name(index), name))
        index++;
    return qclib_extension_name(index) != NULL;
}

void qclib_update_autocvars(QcLib *lib)
{
    for (size_t i = 0; i < lib->autocvars.count; i++) {
        const Autocvar *autocvar = &lib->autocvars.items[i];
        const char *text = cvar_text(autocvar->cvar);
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
