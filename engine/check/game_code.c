/* Checks compiled QuakeC, and the files that it names, without running it. */
#include "engine/base/text.h"
#include "engine/check/state.h"
#include "engine/qc/qc.h"

enum { BUILTIN_PRECACHE_FILE = 68, BUILTIN_PRECACHE_FILE2 = 77, BUILTIN_STRCAT = 115, LONGEST_CALL = 32 };

static bool is_call(const ProgsStatement *statement)
{
    return statement->opcode >= PROGS_OP_CALL0 && statement->opcode <= PROGS_OP_CALL8;
}

/* Whether a stored string is passed to precache_file or strcat. It is then only a hint to the compiler or part of a
 * name, so the file need not exist. */
static bool goes_nowhere(const Progs *progs, size_t store)
{
    const size_t end = size_min(store + LONGEST_CALL, progs->statement_count - 1);
    size_t at = store;
    while (at < end && !is_call(&progs->statements[at]))
        at++;
    const uint32_t called = is_call(&progs->statements[at]) ? progs->globals[progs->statements[at].a] : 0;
    const uint32_t builtin = called < progs->function_count ? progs->functions[called].builtin : 0;
    return progs->statements[store].b < PROGS_RESERVED_GLOBALS &&
           (builtin == BUILTIN_PRECACHE_FILE || builtin == BUILTIN_PRECACHE_FILE2 || builtin == BUILTIN_STRCAT);
}

/* Compilers may store a string with the opcode of another type. Such a value is taken for a string only if it points at
 * the start of one. */
static const char *stored_text(const Progs *progs, const ProgsStatement *statement)
{
    const bool typed = statement->opcode == PROGS_OP_STORE_S || statement->opcode == PROGS_OP_STOREP_S;
    if (!typed && statement->opcode != PROGS_OP_STORE_F && statement->opcode != PROGS_OP_STORE_V)
        return "";
    const uint32_t offset = progs->globals[statement->a];
    return offset && offset < progs->string_size && (typed || !progs->strings[offset - 1]) ? progs->strings + offset
                                                                                           : "";
}

static void check_statements(Check *check, const Progs *progs)
{
    char cause[ERROR_TEXT_SIZE];
    const size_t own_count = progs->statement_count - PROGS_ADDED_STATEMENTS;
    for (size_t i = 0; i < own_count; i++) {
        if (progs->statements[i].opcode != PROGS_OP_FAULT)
            continue;
        progs_describe_fault(&progs->statements[i], cause, sizeof cause);
        report_add(check->report, FINDING_WARNING, check->file, "statement %zu %s; reaching it ends the level", i,
                   cause);
    }
    for (const ProgsFunction *function = progs->functions; function < progs->functions + progs->function_count;
         function++) {
        if (function->is_builtin || function->first_statement <= own_count)
            continue;
        progs_describe_fault(&progs->statements[function->first_statement], cause, sizeof cause);
        report_add(check->report, FINDING_WARNING, check->file, "%s %s; calling it ends the level", function->name,
                   cause);
    }
}

void check_game_code(Check *check)
{
    Bytes file;
    Error error;
    if (!check_read(check, &file))
        return;
    Qc *qc = qc_create(file, &(QcDesc){.name = check->file, .max_entities = 1}, &error);
    if (!qc) {
        check_fail(check, &error);
        return;
    }
    const Progs *progs = qc->progs;
    if (text_equal_fold(check->file, "progs.dat") && progs->header_crc != PROGS_SERVER_CRC)
        report_add(check->report, FINDING_ERROR, check->file, "is not game code for Quake (its header's CRC is %u)",
                   progs->header_crc);
    check_limit(check, progs->global_count, "globals", 32768);
    check_statements(check, progs);
    if (text_equal_fold(check->file, "progs.dat"))
        check_builtins(check);
    for (size_t i = 0; i < progs->statement_count; i++) {
        char name[NAME_SIZE];
        const char *text = stored_text(progs, &progs->statements[i]);
        if (*text && text_format(name, sizeof name, "%.*s", NAME_SIZE, text) && !goes_nowhere(progs, i))
            check_name(check, name);
    }
    qc_destroy(qc);
}
