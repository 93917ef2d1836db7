/* The commands that set, step and list cvars. */
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/console/state.h"

#include <stdlib.h>
#include <string.h>

/* The cvar that the first of at least `count` arguments names. NULL, after saying why, if there is none. */
static Cvar *named_cvar(Console *console, const Args *args, size_t count)
{
    if (!console_wants(console, args, count))
        return NULL;
    Cvar *cvar = cvar_find(console, args->words[1]);
    if (!cvar)
        console_remark(console, LOG_INFO, "There is no cvar named \"%s\"", args->words[1]);
    return cvar;
}

const char *cvar_value_in(Console *console, const Args *args, size_t first)
{
    const char *value = args->words[first];
    if (!command_is_players(args->source))
        return value;
    if (text_equal(value, "=") && args->count > first + 1)
        value = args->words[++first];
    else if (value[0] == '=' && value[1] && strchr("0123456789-.", value[1]))
        value++;
    if (args->count > first + 1)
        log_info(&console->log, "%s: only \"%s\" is its value; put quotes round several words", args->words[0], value);
    return value;
}

static void run_set(void *owner, const Args *args)
{
    Console *console = owner;
    if (!console_wants(console, args, 2))
        return;
    const char *name = args->words[1];
    Cvar *cvar = cvar_find(console, name);
    const bool is_new = !cvar;
    if (is_new && !command_exists(console, name))
        cvar = cvar_create(console, name, "");
    if (!cvar && console->cvars.count == REGISTRY_MAX_ITEMS) {
        console_remark(console, LOG_ERROR, "%s: is past the limit of %d cvars", name, REGISTRY_MAX_ITEMS);
        return;
    }
    if (!cvar) {
        console_remark(console, LOG_ERROR, "cannot make a cvar named \"%s\"", name);
        return;
    }
    if (is_new)
        cvar->only_server = args->source == SOURCE_SERVER;
    if (text_equal_fold(args->words[0], "seta") && args->source != SOURCE_SERVER)
        cvar->flags |= CVAR_SAVED;
    cvar_choose(console, cvar, cvar_value_in(console, args, 2));
}

static bool is_number(const char *text)
{
    char *end;
    strtod(text, &end);
    return end != text && !*end;
}

static void cycle(Console *console, Cvar *cvar, const char *const *values, size_t count)
{
    size_t next = 0;
    for (size_t i = count; i-- > 0;)
        if (is_number(values[i]) ? text_to_float(values[i]) == text_to_float(cvar->text)
                                 : text_equal(values[i], cvar->text))
            next = (i + 1) % count;
    cvar_choose(console, cvar, values[next]);
}

static void run_cycle(void *owner, const Args *args)
{
    Cvar *cvar = named_cvar(owner, args, 2);
    if (!cvar)
        return;
    const bool backwards = text_equal_fold(args->words[0], "cycleback");
    const char *values[COMMAND_MAX_WORDS] = {""};
    const size_t count = args->count - 2;
    for (size_t i = 0; i < count; i++)
        values[i] = args->words[2 + (backwards ? count - 1 - i : i)];
    cycle(owner, cvar, values, count);
}

static void run_toggle(void *owner, const Args *args)
{
    Cvar *cvar = named_cvar(owner, args, 1);
    const char *const values[] = {args->words[2], args->count > 3 ? args->words[3] : "0"};
    if (cvar && args->count > 2)
        cycle(owner, cvar, values, COUNT_OF(values));
    else if (cvar)
        cvar_choose(owner, cvar, cvar->number != 0 ? "0" : "1");
}

static void run_inc(void *owner, const Args *args)
{
    Cvar *cvar = named_cvar(owner, args, 1);
    const CvarSpec *spec = cvar_spec(cvar);
    const float sum = cvar_number(cvar) + (args->count > 2 ? text_to_float(args->words[2]) : 1);
    cvar_choose_number(owner, cvar, spec && spec->min < spec->max ? float_clamp(sum, spec->min, spec->max) : sum);
}

static void run_reset(void *owner, const Args *args)
{
    cvar_reset(owner, named_cvar(owner, args, 1));
}

static void run_reset_many(void *owner, const Args *args)
{
    Console *console = owner;
    const bool all = text_equal_fold(args->words[0], "resetall");
    for (size_t i = 0; i < console->cvars.count; i++) {
        Cvar *cvar = console->cvars.items[i];
        if (all || (cvar->flags & CVAR_SAVED))
            cvar_reset(console, cvar);
    }
}

static void run_cvarlist(void *owner, const Args *args)
{
    Console *console = owner;
    size_t listed = 0;
    for (size_t i = 0; i < console->cvars.count; i++) {
        const Cvar *cvar = console->cvars.items[i];
        if (!text_starts_fold(cvar->name, args->words[1]))
            continue;
        log_info(&console->log, "%c  %s \"%s\"", cvar->flags & CVAR_SAVED ? '*' : ' ', cvar->name, cvar->text);
        listed++;
    }
    log_info(&console->log, "%zu cvars", listed);
}

bool cvar_commands_declare(Console *console)
{
    static const CommandSpec commands[] = {
        {"set", run_set, "CVAR VALUE: sets a cvar, making it if need be", .completion = COMPLETE_CVAR},
        {"seta", run_set, "CVAR VALUE: sets or makes a cvar, and has it saved", .completion = COMPLETE_CVAR},
        {"toggle", run_toggle, "CVAR [ON [OFF]]: switches a cvar on or off", .completion = COMPLETE_CVAR},
        {"cycle", run_cycle, "CVAR VALUE...: gives a cvar the next of the values", .completion = COMPLETE_CVAR},
        {"cycleback", run_cycle, "CVAR VALUE...: gives a cvar the previous of the values", .completion = COMPLETE_CVAR},
        {"inc", run_inc, "CVAR [AMOUNT]: adds to a cvar", .completion = COMPLETE_CVAR},
        {"reset", run_reset, "CVAR: puts a cvar back to its default", .completion = COMPLETE_CVAR},
        {"resetall", run_reset_many, "Puts every cvar back to its default", COMMAND_NOT_FROM_SERVER},
        {"resetcfg", run_reset_many, "Puts every saved cvar back to its default", COMMAND_NOT_FROM_SERVER},
        {"cvarlist", run_cvarlist, "[START]: lists the cvars, with a star on those that are saved"},
    };
    return command_declare(console, commands, COUNT_OF(commands), console);
}
