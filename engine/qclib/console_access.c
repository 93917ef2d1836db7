/* Builtins that reach cvars and commands. */
#include "engine/base/text.h"
#include "engine/console/alias.h"
#include "engine/console/console.h"
#include "engine/qclib/library.h"

#include <string.h>

enum { STEPS_A_SETTING = 512, STEPS_AN_AUTOCVAR = 8, STEPS_A_COMMAND = 4096 }; /* for qc_spend */

static Cvar *named_cvar(Qc *qc, const QcLib *lib)
{
    return cvar_find(lib->desc.console, qc_arg_text(qc, 0));
}

const Cvar *qclib_create_cvar(const QcLib *lib, const char *name, const char *initial)
{
    return (lib->desc.is_downloaded ? cvar_create_for_server : cvar_create)(lib->desc.console, name, initial);
}

const Cvar *qclib_unless_private(const QcLib *lib, const Cvar *cvar)
{
    if (lib->desc.is_downloaded && cvar_may_hold_players_text(cvar))
        return NULL;
    const CvarSpec *spec = cvar_spec(cvar);
    const bool is_players_text = spec && spec->type == CVAR_TEXT && (spec->flags & CVAR_PLAYER_ONLY);
    return is_players_text || (spec && (spec->flags & CVAR_PRIVATE)) ? NULL : cvar;
}

enum { HOOKED_VALUE_SIZE = 64 };

static bool get_hooked(Qc *qc, const QcLib *lib, char value[HOOKED_VALUE_SIZE])
{
    const QcConsoleHooks *hooks = &lib->desc.hooks;
    return hooks->get && hooks->get(hooks->user, qc_arg_text(qc, 0), value, HOOKED_VALUE_SIZE);
}

static void get_number(Qc *qc, void *owner)
{
    char value[HOOKED_VALUE_SIZE];
    qc_return_float(qc, get_hooked(qc, owner, value) ? text_to_float(value)
                                                     : cvar_number(qclib_unless_private(owner, named_cvar(qc, owner))));
}

static void get_text(Qc *qc, void *owner)
{
    char value[HOOKED_VALUE_SIZE];
    qc_return_text(qc, get_hooked(qc, owner, value) ? value
                                                    : cvar_text(qclib_unless_private(owner, named_cvar(qc, owner))));
}

static void get_default(Qc *qc, void *owner)
{
    qc_return_text(qc, cvar_default(qclib_unless_private(owner, named_cvar(qc, owner))));
}

static void get_description(Qc *qc, void *owner)
{
    const CvarSpec *spec = cvar_spec(named_cvar(qc, owner));
    qclib_return_optional(qc, spec ? spec->help : NULL);
}

static void get_type(Qc *qc, void *owner)
{
    enum { EXISTS = 1, SAVED = 2, PRIVATE = 4, OF_THE_ENGINE = 8, DESCRIBED = 16, READ_ONLY = 32 };
    const Cvar *cvar = named_cvar(qc, owner);
    const CvarSpec *spec = cvar_spec(cvar);
    int type = cvar ? EXISTS : 0;
    if (spec)
        type |= OF_THE_ENGINE | (spec->flags & CVAR_SAVED ? SAVED : 0) |
                (qclib_unless_private(owner, cvar) ? 0 : PRIVATE) | (spec->help ? DESCRIBED : 0) |
                (spec->flags & CVAR_READ_ONLY ? READ_ONLY : 0);
    qc_return_float(qc, (float)type);
}

/* It gives 1 if the cvar is new. One that the player has set already keeps its value, and gains a default. */
static void registercvar(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    const Cvar *old = named_cvar(qc, lib);
    char name[NAME_SIZE], initial[QC_TEMPORARY_SIZE];
    text_copy(initial, sizeof initial, qc->argument_count > 1 ? qc_arg_text(qc, 1) : "");
    const bool can_be_named =
        text_copy(name, sizeof name, qc_arg_text(qc, 0)) && !command_exists(lib->desc.console, name);
    const bool exists = cvar_spec(old) || (can_be_named && qclib_create_cvar(lib, name, initial));
    if (!exists)
        log_warning(&lib->desc.log, "the game code's cvar \"%s\" cannot be made", name);
    qc_spend(qc, old ? STEPS_A_SETTING : STEPS_A_COMMAND);
    qc_return_float(qc, exists && !old);
}

static void set(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    Cvar *cvar = named_cvar(qc, lib);
    if (!cvar)
        log_debug(&lib->desc.log, "the game code sets \"%s\", which is not a cvar", qc_arg_text(qc, 0));
    char value[LOCAL_COMMAND_SIZE];
    const QcConsoleHooks *hooks = &lib->desc.hooks;
    if (!text_copy(value, sizeof value, qc_arg_text(qc, 1)))
        log_warning(&lib->desc.log, "dropped a value of over %d characters from the game code", LOCAL_COMMAND_SIZE);
    else if (!hooks->set || !hooks->set(hooks->user, qc_arg_text(qc, 0), value))
        cvar_set_for_game(lib->desc.console, cvar, value);
    qclib_update_autocvars(lib);
    qc_spend(qc, STEPS_A_SETTING + STEPS_AN_AUTOCVAR * lib->autocvars.count);
}

static void queue_command(const QcLib *lib)
{
    if (lib->is_replaying)
        return;
    if (lib->desc.hooks.queue)
        lib->desc.hooks.queue(lib->desc.hooks.user, lib->command);
    else
        console_queue(lib->desc.console, SOURCE_GAME, lib->command);
}

void qclib_flush_command(QcLib *lib)
{
    if (*lib->command)
        queue_command(lib);
    *lib->command = '\0';
}

/* Game code builds a line from several calls. */
static void localcmd(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    char text[LOCAL_COMMAND_SIZE];
    if (!text_append(lib->command, sizeof lib->command, qc_args_joined(qc, 0, text, sizeof text))) {
        log_warning(&lib->desc.log, "dropped a command of over %d characters from the game code", LOCAL_COMMAND_SIZE);
        *lib->command = '\0';
    }
    char *newline = strrchr(lib->command, '\n');
    if (newline) {
        *newline = '\0';
        qc_spend(qc, STEPS_A_COMMAND);
        queue_command(lib);
        memmove(lib->command, newline + 1, strlen(newline + 1) + 1);
    }
}

static void checkcommand(Qc *qc, void *owner)
{
    enum { IS_NOTHING = 0, IS_COMMAND = 1, IS_ALIAS = 2, IS_CVAR = 3 };
    const QcLib *lib = owner;
    if (command_exists(lib->desc.console, qc_arg_text(qc, 0)))
        qc_return_float(qc, IS_COMMAND);
    else if (alias_exists(lib->desc.console, qc_arg_text(qc, 0)))
        qc_return_float(qc, IS_ALIAS);
    else
        qc_return_float(qc, named_cvar(qc, lib) ? IS_CVAR : IS_NOTHING);
}

static const QcBuiltinSpec builtins[] = {
    {45, "cvar", get_number},
    {46, "localcmd", localcmd},
    {72, "cvar_set", set},
    {294, "checkcommand", checkcommand},
    {93, "registercvar", registercvar},
    {448, "cvar_string", get_text},
    {482, "cvar_defstring", get_default},
    {495, "cvar_type", get_type},
    {518, "cvar_description", get_description},
};

const QcBuiltinTable qclib_console = {
    "Console", QC_SPECS(builtins),
    QC_EXTENSIONS("DP_CON_SET", "DP_CON_SETA", "DP_QC_AUTOCVARS", "DP_QC_CVAR_DEFSTRING", "DP_QC_CVAR_DESCRIPTION",
                  "DP_QC_CVAR_STRING", "DP_QC_CVAR_TYPE", "DP_REGISTERCVAR", "FTE_QC_CHECKCOMMAND")};
