/* Builtins for a mod's author. */
#include "engine/qc/entity_text.h"
#include "engine/qclib/library.h"

#include <string.h>

/* Messages come in pieces, so they go out as the game's own text. */
static void dprint(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    char text[QC_TEMPORARY_SIZE];
    if (cvar_number(cvar_find(lib->desc.console, "developer")) != 0)
        log_text(&lib->desc.log, qc_args_joined(qc, 0, text, sizeof text));
}

static void print(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    char text[QC_TEMPORARY_SIZE];
    log_text(&lib->desc.log, qc_args_joined(qc, 0, text, sizeof text));
}

static void print_entity(const QcLib *lib, QcEntity entity)
{
    if (qclib_is_free(lib, entity))
        log_info(&lib->desc.log, "EDICT %u: free", entity);
    else
        qc_print_entity(lib->qc, entity, &lib->desc.log);
}

static void eprint(Qc *qc, void *owner)
{
    print_entity(owner, qc_arg_entity(qc, 0));
}

static void coredump(Qc *qc, void *owner)
{
    for (QcEntity entity = 0; entity < qc->entity_count && !qc->faulted; entity++)
        print_entity(owner, entity);
}

static void raise_error(Qc *qc, void *owner)
{
    char text[QC_TEMPORARY_SIZE];
    size_t length = strlen(qc_args_joined(qc, 0, text, sizeof text));
    while (length > 0 && text[length - 1] == '\n')
        text[--length] = '\0';
    const QcWord *self = qc_global(qc, "self", PROGS_ENTITY);
    if (self && qc_has_entity(qc, self->entity))
        print_entity(owner, self->entity);
    qc_fault(qc, "%s", text);
}

static void break_here(Qc *qc, void *owner)
{
    qc_fault(qc, "reached a break statement");
}

static void traceon(Qc *qc, void *owner)
{
    qc_set_tracing(qc, true);
}

static void traceoff(Qc *qc, void *owner)
{
    qc_set_tracing(qc, false);
}

static const QcBuiltinSpec builtins[] = {
    {6, "break", break_here}, {10, "error", raise_error}, {25, "dprint", dprint}, {28, "coredump", coredump},
    {29, "traceon", traceon}, {30, "traceoff", traceoff}, {31, "eprint", eprint}, {339, "print", print},
};

const QcBuiltinTable qclib_debugging = {"Debugging", QC_SPECS(builtins), QC_EXTENSIONS("DP_SV_PRINT")};
