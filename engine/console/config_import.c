#include "engine/console/config_import.h"

#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/console/config.h"
#include "engine/console/foreign_config.h"
#include "engine/console/foreign_cvars.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Console *console;
    const Console *theirs;
    OwnChoices own;
    bool is_trial; /* it only finds out whether a choice would be replaced */
    bool replaces_choice;
    ConfigImport counts;
    NameList kept, lacking, unknown_commands;
} Importer;

/* Whether to go ahead with a change. `is_chosen` says that it would replace what the player chose here. */
static bool may_change(Importer *importer, const char *name, bool is_chosen)
{
    if (is_chosen && importer->own == CHOICES_KEPT) {
        name_list_add(&importer->kept, name);
        return false;
    }
    importer->replaces_choice |= is_chosen;
    return !importer->is_trial;
}

static bool is_same_value(const char *a, const char *b)
{
    char *end_of_a, *end_of_b;
    const bool same_number = strtod(a, &end_of_a) == strtod(b, &end_of_b);
    return *a && *b && !*end_of_a && !*end_of_b ? same_number : text_equal(a, b);
}

/* A mode that suited another program, or another computer, may not fit this screen. */
static bool is_display_mode(const char *name)
{
    static const char *const names[] = {"vid_width",      "vid_height",     "vid_refreshrate",
                                        "vid_fullscreen", "vid_borderless", "vid_desktopfullscreen"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal_fold(name, names[i]))
            return true;
    return false;
}

static void import_cvar(Importer *importer, const Cvar *theirs)
{
    Console *console = importer->console;
    if (is_display_mode(theirs->name) || foreign_cvar_is_left_out(theirs->name, theirs->text))
        return;
    Cvar *cvar = cvar_find(console, theirs->name);
    /* `seta` makes a mod's cvar. */
    const bool is_mods = !cvar && (theirs->flags & CVAR_SAVED) && !command_exists(console, theirs->name);
    if (is_mods && importer->is_trial)
        return;
    if (is_mods)
        cvar = cvar_create(console, theirs->name, "");
    if (!cvar || (cvar->flags & CVAR_READ_ONLY)) {
        name_list_add(&importer->lacking, theirs->name);
        return;
    }
    /* A value that is only the default is no choice, and must not overrule a mod's default. */
    const bool is_in_force =
        cvar->chosen ? is_same_value(theirs->text, cvar->chosen)
                     : is_same_value(theirs->text, cvar->initial) && is_same_value(theirs->text, cvar_default(cvar));
    if (is_in_force || !may_change(importer, cvar->name, cvar->chosen != NULL))
        return;
    cvar->flags |= CVAR_SAVED;
    cvar_assign(console, cvar, theirs->text, SOURCE_PLAYER);
    importer->counts.settings += cvar->chosen != NULL;
}

static void import_alias(Importer *importer, const Alias *theirs)
{
    Console *console = importer->console;
    const Alias *alias = registry_find(&console->aliases, theirs->name);
    const bool is_chosen = alias && command_is_players(alias->source);
    char line[COMMAND_LINE_SIZE];
    /* The language has no escapes, so a quote would end the alias and let the rest run. */
    if (strchr(theirs->name, '"') || strchr(theirs->text, '"') ||
        !text_format(line, sizeof line, "alias \"%s\" \"%s\"", theirs->name, theirs->text)) {
        name_list_add(&importer->lacking, theirs->name);
        return;
    }
    if ((is_chosen && text_equal(alias->text, theirs->text)) || !may_change(importer, theirs->name, is_chosen))
        return;
    console_run(console, SOURCE_PLAYER, line);
    writer_format(&console->config.added, "%s\n", line);
    importer->counts.aliases++;
}

static void note_unknown_commands(Importer *importer, const char *text)
{
    const Console *console = importer->console;
    while (*text) {
        char line[COMMAND_LINE_SIZE], storage[2 * COMMAND_LINE_SIZE];
        Args args;
        command_take(&text, line);
        command_split(line, &args, storage);
        const char *name = args.words[0];
        if (*name && !command_exists(console, name) && !registry_find(&console->aliases, name) &&
            !cvar_find(console, name))
            name_list_add(&importer->unknown_commands, name);
    }
}

/* NULL if the key is to stay as it is. */
static const char *their_bind(const Importer *importer, Key key)
{
    const Console *console = importer->console, *theirs = importer->theirs;
    const char *text = theirs->binds[key].layers[BIND_CHOSEN];
    /* Only keys that do something now are unbound, so that a mod can still give the others a default. */
    if (!text)
        return theirs->config.unbound_all && *binds_command(console, key) && !binds_is_spared(console, key) ? "" : NULL;
    /* These two are aliases that the other engines' own default.cfg makes. */
    const bool zooms = text_equal_fold(text, "zoom_in") || text_equal_fold(text, "zoom_out");
    return zooms && !registry_find(&theirs->aliases, text) ? "togglezoom" : text;
}

static void import_bind(Importer *importer, Key key)
{
    const char *text = their_bind(importer, key), *chosen = importer->console->binds[key].layers[BIND_CHOSEN];
    if (!text || (chosen && text_equal(chosen, text)) || !may_change(importer, key_name(key), chosen != NULL))
        return;
    binds_choose(importer->console, key, text);
    note_unknown_commands(importer, text);
    importer->counts.binds += *text != '\0';
}

static void import_all(Importer *importer)
{
    const Console *theirs = importer->theirs;
    for (size_t i = 0; i < theirs->cvars.count; i++)
        import_cvar(importer, theirs->cvars.items[i]);
    for (size_t i = 0; i < theirs->aliases.count; i++)
        import_alias(importer, theirs->aliases.items[i]);
    for (Key key = 0; key < KEY_COUNT; key++)
        import_bind(importer, key);
}

static void report(const Console *console, const char *heading, const NameList *list)
{
    if (list->count > list->listed)
        log_info(&console->log, "%s: %s and %zu more", heading, list->text, list->count - list->listed);
    else if (list->count)
        log_info(&console->log, "%s: %s", heading, list->text);
}

static bool holds_settings(const Console *console, const Console *theirs)
{
    bool holds = theirs->aliases.count > 0;
    for (Key key = 0; key < KEY_COUNT; key++)
        holds |= theirs->binds[key].layers[BIND_CHOSEN] != NULL;
    for (size_t i = 0; i < theirs->cvars.count; i++) {
        const Cvar *cvar = theirs->cvars.items[i];
        holds |= (cvar->flags & CVAR_SAVED) || cvar_find(console, cvar->name) || foreign_cvar_is_known(cvar->name);
    }
    return holds;
}

static bool apply(Console *console, const ForeignConfig *config, OwnChoices own, ConfigImport *result, Error *error)
{
    Importer trial = {console, config->theirs, own, .is_trial = true}, importer = {console, config->theirs, own};
    import_all(&trial);
    char copy[NAME_SIZE] = "";
    if (trial.replaces_choice && !config_keep_copy(console, copy, error))
        return false;
    import_all(&importer);
    *result = importer.counts;
    result->without_counterpart = importer.lacking.count;

    report(console, "Changed settings with no counterpart here", &importer.lacking);
    report(console, "Keys are bound to commands that Sconce does not know", &importer.unknown_commands);
    report(console, "Not settings, so not run", &config->not_read);
    report(console, "Kept as you had chosen them here", &importer.kept);
    if (*copy)
        log_info(&console->log, "Your settings from before are in %s", copy);
    return config_save(console, error);
}

static void note_error(void *failed, LogLevel level, const char *text)
{
    *(bool *)failed |= level == LOG_ERROR;
}

bool config_import(Console *console, const char *const *paths, size_t count, OwnChoices own, ConfigImport *result,
                   Error *error)
{
    bool lost_some = false;
    ForeignConfig config = {console, console_create(NULL, (Log){note_error, &lost_some})};
    bool imported = config.theirs || error_out_of_memory(error);
    for (size_t i = 0; i < count && imported; i++) {
        imported = foreign_config_read(&config, paths[i], error);
        if (imported && lost_some)
            imported = error_set(error, ERROR_LIMIT, "%s: has more aliases than there is room for", paths[i]);
    }
    if (imported && !holds_settings(console, config.theirs))
        imported = error_set(error, ERROR_FORMAT, "%s: has no settings or binds in it", count ? paths[0] : "import");
    imported = imported && apply(console, &config, own, result, error);
    console_destroy(config.theirs);
    return imported;
}
