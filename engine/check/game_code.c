/* Checks compiled QuakeC, and the files that it names, without running it. */
#include "engine/base/text.h"
#include "engine/check/state.h"
#include "engine/csqc/csqc.h"
#include "engine/entity_world/builtins/builtins.h"
#include "engine/qclib/effects.h"
#include "engine/qclib/qclib.h"
#include "engine/qcui/qcui.h"
#include "engine/server/builtins/builtins.h"
#include "engine/ui/menuqc/menuqc.h"

#include <string.h>

enum { BUILTIN_PRECACHE_FILE = 68, BUILTIN_PRECACHE_FILE2 = 77, BUILTIN_CHECKEXTENSION = 99, BUILTIN_STRCAT = 115 };
enum { LONGEST_CALL = 32 };

static bool is_call(const ProgsStatement *statement)
{
    return statement->opcode >= PROGS_OP_CALL0 && statement->opcode <= PROGS_OP_CALL8;
}

/* The number of the builtin that a stored value is passed to, or 0. */
static uint32_t receiver_of(const Progs *progs, size_t store)
{
    const size_t end = size_min(store + LONGEST_CALL, progs->statement_count - 1);
    size_t at = store;
    while (at < end && !is_call(&progs->statements[at]))
        at++;
    const uint32_t called = is_call(&progs->statements[at]) ? progs->globals[progs->statements[at].a] : 0;
    const bool is_passed = progs->statements[store].b < PROGS_RESERVED_GLOBALS && called < progs->function_count;
    return is_passed ? progs->functions[called].builtin : 0;
}

/* A string that is passed to precache_file or strcat is only a hint to the compiler or part of a name, so the file need
 * not exist. */
static bool goes_nowhere(const Progs *progs, size_t store)
{
    const uint32_t builtin = receiver_of(progs, store);
    return builtin == BUILTIN_PRECACHE_FILE || builtin == BUILTIN_PRECACHE_FILE2 || builtin == BUILTIN_STRCAT;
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

/* Mods often ask through a function of their own, so a name is also known by its prefix. */
static bool is_extension(const Progs *progs, size_t store, const char *text)
{
    static const char *const prefixes[] = {"DP_",  "EXT_",      "FRIK_", "FTE_", "KRIMZON_",
                                           "NEH_", "TENEBRAE_", "TW_",   "ZQ_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts(text, prefixes[i]))
            return !text[strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
    return *text && receiver_of(progs, store) == BUILTIN_CHECKEXTENSION;
}

static bool is_menu(const Check *check)
{
    return text_equal_fold(check->file, MENUQC_FILE);
}

/* Game code may ask first what the engine has, so these fail nothing. The builtins are bound, but never run.
 * The server's file may hold client code too. */
static void check_wants(Check *check, Qc *qc, bool is_server)
{
    qc_bind_tables(qc, qclib_tables, NULL);
    qc_bind_tables(qc, qclib_file_tables, NULL);
    if (!is_menu(check)) {
        qc_bind_tables(qc, qclib_effect_tables, NULL);
        qc_bind_tables(qc, entity_world_tables, NULL);
    }
    if (is_server)
        qc_bind_tables(qc, builtins_tables, NULL);
    if (is_menu(check)) {
        qc_bind_tables(qc, qcui_tables, NULL);
        qc_bind_tables(qc, menuqc_tables, NULL);
    } else if (!is_server || qc_find_function(qc, "CSQC_DrawHud") || qc_find_function(qc, "CSQC_UpdateView")) {
        qc_bind_tables(qc, qcui_tables, NULL);
        qc_bind_tables(qc, csqc_tables, NULL);
    }
    const Progs *progs = qc->progs;
    for (size_t i = 0; i < progs->statement_count; i++) {
        const QcFunction called = is_call(&progs->statements[i]) ? progs->globals[progs->statements[i].a] : 0;
        if (called > 0 && called < progs->function_count && !qc_can_call(qc, called))
            report_add(check->report, FINDING_NOTE, check->file,
                       "has a call to builtin #%u, %.64s, which Sconce lacks; reaching it %s",
                       (unsigned)progs->functions[called].builtin, progs->functions[called].name,
                       is_server        ? "ends the level"
                       : is_menu(check) ? "brings back Sconce's own menu"
                                        : "brings back the standard view and status bar");
        char name[NAME_SIZE];
        const char *text = stored_text(progs, &progs->statements[i]);
        if (*text && text_format(name, sizeof name, "%.*s", NAME_SIZE, text) && is_extension(progs, i, name) &&
            !qc_has_extension(qc, name))
            report_add(check->report, FINDING_NOTE, check->file, "asks for the extension %s, which Sconce lacks", name);
    }
}

void check_game_code(Check *check)
{
    Bytes file;
    Error error;
    if (!check_read(check, &file))
        return;
    const QcDesc desc = {
        .name = check->file, .max_entities = 1, .numbering = is_menu(check) ? &menuqc_numbering : NULL};
    Qc *qc = qc_create(file, &desc, &error);
    if (!qc) {
        check_fail(check, &error);
        return;
    }
    const Progs *progs = qc->progs;
    if (text_equal_fold(check->file, "progs.dat") && progs->header_crc != PROGS_SERVER_CRC)
        report_add(check->report, FINDING_ERROR, check->file, "is not game code for Quake (its header's CRC is %u)",
                   progs->header_crc);
    if (is_menu(check) && !menuqc_accepts(qc, &error))
        check_fail(check, &error);
    check_limit(check, progs->global_count, "globals", 32768);
    check_statements(check, progs);
    if (text_equal_fold(check->file, "progs.dat") || text_equal_fold(check->file, "csprogs.dat") || is_menu(check))
        check_wants(check, qc, text_equal_fold(check->file, "progs.dat"));
    for (size_t i = 0; i < progs->statement_count; i++) {
        char name[NAME_SIZE];
        const char *text = stored_text(progs, &progs->statements[i]);
        if (*text && text_format(name, sizeof name, "%.*s", NAME_SIZE, text) && !goes_nowhere(progs, i))
            check_name(check, name);
    }
    qc_destroy(qc);
}

/* Other files may have names that end the same way. */
void check_menu(Check *check)
{
    if (is_menu(check))
        check_game_code(check);
}
