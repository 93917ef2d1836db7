#include "engine/base/encoding.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/console/state.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 127, NUMBER_TEXT_SIZE = 96 };

static bool has_range(const CvarSpec *spec)
{
    return spec && (spec->min != 0 || spec->max != 0);
}

static float number_for(const CvarSpec *spec, const char *text)
{
    const float number = text_to_float(text);
    return has_range(spec) ? float_clamp(number, spec->min, spec->max) : number;
}

static void write_fields(Cvar *cvar)
{
    cvar->number = number_for(cvar_spec(cvar), cvar->text);
    for (size_t i = 0; i < cvar->hooks.count; i++) {
        const CvarSpec *spec = cvar->hooks.items[i].spec;
        if (spec->type == CVAR_NO_FIELD)
            continue;
        void *field = (char *)cvar->hooks.items[i].owner + spec->offset;
        const float number = number_for(spec, cvar->text);
        if (spec->type == CVAR_FLOAT)
            *(float *)field = number;
        else if (spec->type == CVAR_INT)
            *(int *)field = has_range(spec) ? float_to_int(number) : text_to_int(cvar->text);
        else if (spec->type == CVAR_BOOL)
            *(bool *)field = number != 0;
        else
            *(const char **)field = cvar->text;
    }
}

static void change(Console *console, Cvar *cvar, const char *text)
{
    const bool changes = !text_equal(cvar->text, text) && console_keep_text(console, &cvar->text, text);
    cvar_update_copies(console, cvar);
    if (!changes)
        return;
    console->cvar_changes++;
    write_fields(cvar);
    for (size_t i = 0; i < cvar->hooks.count; i++) {
        const CvarHook hook = cvar->hooks.items[i];
        if (hook.spec->changed)
            hook.spec->changed(hook.owner, cvar);
    }
}

static bool takes_number(const Cvar *cvar)
{
    const CvarSpec *spec = cvar_spec(cvar);
    return spec && spec->type != CVAR_NO_FIELD && spec->type != CVAR_TEXT;
}

/* A short number is a setting, and too little for a password. */
static bool could_be_secret(const char *value)
{
    enum { LONGEST_SETTING = 5 };
    return value && (value[strspn(value, "-.0123456789")] || strlen(value) > LONGEST_SETTING ||
                     fabsf(text_to_float(value)) >= 1000);
}

bool cvar_may_hold_players_text(const Cvar *cvar)
{
    const CvarSpec *spec = cvar_spec(cvar);
    if (spec && spec->type != CVAR_NO_FIELD)
        return spec->type == CVAR_TEXT;
    return cvar && (cvar->held_players_text || could_be_secret(cvar->chosen) || could_be_secret(cvar->stored) ||
                    could_be_secret(cvar->for_game));
}

/* Reads a number as people type one, which may be with a decimal comma. Says why not, if it is none. */
static bool read_typed_number(Console *console, const Cvar *cvar, const char *text, char plain[NUMBER_TEXT_SIZE])
{
    const bool fits = text_copy(plain, NUMBER_TEXT_SIZE, text);
    char *comma = strchr(plain, ','), *end;
    /* "1,000" may be one or a thousand. */
    const bool ambiguous = comma && strlen(comma) == strlen(",000") && text_to_int(plain) != 0;
    if (comma)
        *comma = '.';
    const double number = strtod(plain, &end);
    if (fits && !ambiguous && !end[strspn(end, " \t")] && isfinite(number))
        return true;
    log_warning(&console->log, "%s: \"%.*s\" %s, so it stays \"%s\"", cvar->name, AT_MOST_BYTES(64, text),
                ambiguous ? "could be two different numbers" : "is not a number", cvar->text);
    return false;
}

/* The config is read before most cvars are declared, so what it said is checked when they are. */
static void check_early_choice(Console *console, Cvar *cvar)
{
    char plain[NUMBER_TEXT_SIZE];
    if (!cvar->chosen || cvar->hooks.count > 1 || !takes_number(cvar))
        return;
    console_keep_text(console, &cvar->text, cvar->initial);
    /* A config may hold such as "144hz", which counts as far as the number goes. */
    char *end;
    const double start = strtod(cvar->chosen, &end);
    const bool has_unit = end != cvar->chosen && isfinite(start) && *end && *end != ',';
    const bool is_read = has_unit ? text_format(plain, sizeof plain, "%.*s", (int)(end - cvar->chosen), cvar->chosen)
                                  : read_typed_number(console, cvar, cvar->chosen, plain);
    console_keep_text(console, &cvar->chosen, is_read ? plain : NULL);
    /* The player did not make this change, so the config file keeps its line. */
    console_keep_text(console, &cvar->stored, cvar->chosen);
    console_keep_text(console, &cvar->text, cvar->chosen ? cvar->chosen : cvar->initial);
}

/* A name must come back from the config as the one word that it was. */
static bool is_plain_word(const char *name)
{
    for (const char *at = name; *at; at++)
        if ((uint8_t)*at <= ' ' || strchr("\";/", *at))
            return false;
    return *name && strlen(name) <= LONGEST_NAME;
}

Cvar *cvar_create(Console *console, const char *name, const char *initial)
{
    Cvar *cvar = cvar_find(console, name);
    if (cvar) {
        /* It would otherwise be left empty when the server's value is undone. */
        if (cvar->only_server && cvar->before_play)
            console_keep_text(console, &cvar->before_play, initial);
        cvar->only_server = false;
        /* The config knows a mod's cvar before the mod does, but not its default. */
        if (!*cvar->initial && !cvar->hooks.count)
            console_keep_text(console, &cvar->initial, initial);
        return cvar;
    }
    char *text = text_duplicate(initial), *kept_initial = text_duplicate(initial);
    if (text && kept_initial && is_plain_word(name))
        cvar = registry_add(&console->cvars, name, sizeof *cvar);
    if (!cvar) {
        free(text);
        free(kept_initial);
        return NULL;
    }
    cvar->text = text;
    cvar->initial = kept_initial;
    write_fields(cvar);
    return cvar;
}

Cvar *cvar_create_for_server(Console *console, const char *name, const char *initial)
{
    Cvar *cvar = cvar_find(console, name);
    if (cvar && !cvar->only_server)
        return cvar;
    cvar = cvar_create(console, name, initial);
    if (cvar)
        cvar->only_server = true;
    return cvar;
}

uint32_t cvar_removals(const Console *console)
{
    return console->cvar_removals;
}

bool cvar_declare(Console *console, const CvarSpec *specs, size_t count, void *owner)
{
    for (const CvarSpec *spec = specs; spec < specs + count; spec++) {
        Cvar *cvar = cvar_create(console, spec->name, spec->initial);
        if (cvar && cvar->player != console->player)
            cvar = cvar_copy_for_player(console, cvar);
        if (!cvar || (!cvar->player && !console_keep_text(console, &cvar->initial, spec->initial)) ||
            !array_push(&cvar->hooks, (CvarHook){spec, owner}))
            return false;
        if ((spec->flags & ~cvar->flags & CVAR_READ_ONLY) && cvar->chosen) {
            console_keep_text(console, &cvar->chosen, NULL);
            console_keep_text(console, &cvar->text, spec->initial);
        }
        cvar->flags |= spec->flags;
        if (!cvar->from_game)
            check_early_choice(console, cvar);
        write_fields(cvar);
    }
    for (const CvarSpec *spec = specs; spec < specs + count; spec++) {
        const Cvar *cvar = cvar_find(console, spec->name);
        if (spec->changed && !text_equal(cvar_text(cvar), spec->initial))
            spec->changed(owner, cvar);
    }
    config_adopt_lines(console);
    return true;
}

void cvar_free(Cvar *cvar)
{
    free(cvar->text);
    free(cvar->initial);
    free(cvar->game_default);
    free(cvar->chosen);
    free(cvar->stored);
    free(cvar->for_game);
    free(cvar->before_play);
    array_free(&cvar->hooks);
    free(cvar);
}

Cvar *cvar_find(const Console *console, const char *name)
{
    return cvar_find_for(console, console->player, name);
}

void cvar_list(const Console *console, void (*visit)(void *user, const Cvar *cvar), void *user)
{
    for (size_t i = 0; i < console->cvars.count; i++)
        visit(user, console->cvars.items[i]);
}

const char *cvar_name(const Cvar *cvar)
{
    return cvar ? cvar->name : "";
}

const char *cvar_text(const Cvar *cvar)
{
    return cvar ? cvar->text : "";
}

float cvar_number(const Cvar *cvar)
{
    return cvar ? cvar->number : 0;
}

const char *cvar_default(const Cvar *cvar)
{
    return !cvar ? "" : cvar->game_default ? cvar->game_default : cvar->initial;
}

void cvar_change_default(Console *console, Cvar *cvar, const char *text)
{
    if (!cvar || !console_keep_text(console, &cvar->initial, text) || cvar->chosen || cvar->held)
        return;
    if (cvar->before_play)
        console_keep_text(console, &cvar->before_play, text);
    else
        change(console, cvar, text);
}

const CvarSpec *cvar_spec(const Cvar *cvar)
{
    return cvar && cvar->hooks.count ? cvar->hooks.items[0].spec : NULL;
}

void cvar_set(Console *console, Cvar *cvar, const char *text)
{
    if (!cvar)
        return;
    cvar->from_game = cvar->held = false;
    console_keep_text(console, &cvar->before_play, NULL);
    change(console, cvar, text);
}

/* The fewest decimals that read back as `number`, up to `most`. */
static const char *format_number(char text[NUMBER_TEXT_SIZE], float number, int most)
{
    for (int decimals = 0; decimals <= most; decimals++) {
        text_format(text, NUMBER_TEXT_SIZE, "%.*f", decimals, number);
        if (text_to_float(text) == number)
            return text;
    }
    size_t length = strlen(text);
    while (text[length - 1] == '0')
        length--;
    text[length - (text[length - 1] == '.')] = '\0';
    return text_equal(text, "-0") ? "0" : text;
}

void cvar_set_number(Console *console, Cvar *cvar, float number)
{
    char text[NUMBER_TEXT_SIZE];
    cvar_set(console, cvar, format_number(text, number, 45));
}

static bool may_assign(Console *console, Cvar *cvar, CommandSource source)
{
    if (cvar->flags & CVAR_READ_ONLY) {
        console_remark(console, LOG_INFO, "\"%s\" is read-only", cvar->name);
        return false;
    }
    if (!(cvar->flags & CVAR_PLAYER_ONLY) || command_is_players(source))
        return true;
    /* This is said only once, since game code may try again in every tick. */
    if (!cvar->was_refused)
        log_info(&console->log, "Only you can set \"%s\", so the game's value is not used", cvar->name);
    cvar->was_refused = true;
    return false;
}

void cvar_assign(Console *console, Cvar *cvar, const char *text, CommandSource source)
{
    char plain[NUMBER_TEXT_SIZE];
    if (!may_assign(console, cvar, source))
        return;
    /* What a game sets is read as Quake reads it: up to the first character that is no part of a number. */
    if (command_is_players(source) && takes_number(cvar)) {
        if (!read_typed_number(console, cvar, text, plain))
            return;
        text = plain;
        const CvarSpec *spec = cvar_spec(cvar);
        if (number_for(spec, text) != text_to_float(text))
            log_info(&console->log, "%s: runs from %g to %g, so %s counts as %g", cvar->name, spec->min, spec->max,
                     text, number_for(spec, text));
    }
    cvar->held_players_text |= command_is_players(source) && could_be_secret(text);
    if (source != SOURCE_SERVER)
        cvar->only_server = false;
    if (source == SOURCE_PLAYER && !console_keep_text(console, &cvar->chosen, text))
        return;
    if (source == SOURCE_PLAYER || source == SOURCE_MENU)
        console_keep_text(console, &cvar->for_game, source == SOURCE_MENU ? text : NULL);
    if (source == SOURCE_DEFAULTS) {
        const bool overruled = (cvar->flags & CVAR_SAVED) && (cvar->chosen || cvar->held || cvar->for_game);
        const bool is_kept = console_keep_text(console, &cvar->game_default, text);
        cvar_update_copies(console, cvar);
        if (!is_kept || overruled)
            return;
    }
    const bool in_play = source == SOURCE_SERVER || source == SOURCE_GAME;
    if (!in_play || !cvar->before_play)
        console_keep_text(console, &cvar->before_play, in_play ? cvar->text : NULL);
    cvar->from_server = source == SOURCE_SERVER;
    cvar->from_game = source != SOURCE_PLAYER;
    cvar->held = source == SOURCE_AUTOEXEC;
    /* `text` may have been one of the strings that were just replaced. */
    change(console, cvar,
           source == SOURCE_PLAYER     ? cvar->chosen
           : source == SOURCE_DEFAULTS ? cvar->game_default
                                       : text);
}

void cvar_set_as(Console *console, Cvar *cvar, const char *text, CommandSource source)
{
    if (cvar)
        cvar_assign(console, cvar, text, source);
}

void cvar_set_for_game(Console *console, Cvar *cvar, const char *text)
{
    cvar_set_as(console, cvar, text, SOURCE_GAME);
}

void cvar_choose(Console *console, Cvar *cvar, const char *text)
{
    if (!cvar || ((cvar->flags & CVAR_TELLS_SERVER) && author_refuses_telling(console, cvar->name)))
        return;
    cvar->held_players_text |= console->author == AUTHOR_PLAYER && could_be_secret(text);
    cvar_assign(console, cvar, text, console->source);
}

void cvar_choose_number(Console *console, Cvar *cvar, float number)
{
    /* Five decimals hide the error that a slider gathers, step by step. */
    char text[NUMBER_TEXT_SIZE];
    cvar_choose(console, cvar, format_number(text, number, 5));
}

void cvar_reset(Console *console, Cvar *cvar)
{
    if (!cvar || (cvar->flags & CVAR_READ_ONLY))
        return;
    if (console->source != SOURCE_PLAYER) {
        cvar_assign(console, cvar, console->source == SOURCE_DEFAULTS ? cvar->initial : cvar_default(cvar),
                    console->source);
        return;
    }
    console_keep_text(console, &cvar->chosen, NULL);
    console_keep_text(console, &cvar->before_play, NULL);
    console_keep_text(console, &cvar->for_game, NULL);
    cvar->from_game = cvar->game_default != NULL;
    cvar->held = false;
    change(console, cvar, cvar_default(cvar));
}

void cvar_leave_play(Console *console, Cvar *cvar)
{
    char *before = cvar->before_play;
    cvar->before_play = NULL;
    if (before)
        change(console, cvar, before);
    free(before);
}

void cvar_leave_server(Console *console)
{
    for (size_t i = console->cvars.count; i-- > 0;) {
        Cvar *cvar = console->cvars.items[i];
        if (cvar->only_server && cvar_is_in_reach(console, cvar)) {
            cvar_free(cvar);
            console->cvar_removals++;
            array_remove(&console->cvars, i, 1);
        }
    }
    for (size_t i = 0; i < console->cvars.count; i++) {
        Cvar *cvar = console->cvars.items[i];
        if (cvar->from_server && cvar_is_in_reach(console, cvar))
            cvar_leave_play(console, cvar);
    }
}

void cvar_leave_game(Console *console, Cvar *cvar)
{
    console_keep_text(console, &cvar->game_default, NULL);
    cvar_update_copies(console, cvar);
    console_keep_text(console, &cvar->for_game, NULL);
    if (cvar->from_game)
        cvar_set(console, cvar, cvar->chosen ? cvar->chosen : cvar->initial);
}
