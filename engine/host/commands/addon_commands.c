#include "engine/host/commands/addon_commands.h"

#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/host/commands/game_commands.h"

#include <string.h>

#define INSTALL_HELP "NAME: downloads and plays a release from the library, by its zip's name or its SHA-256"

/* The record's only start map, or the only one with a name such as "jam8_start". NULL if there is none. */
static const char *named_start_map(const Release *release)
{
    const Texts maps = release->start_maps;
    const char *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < maps.count; i++) {
        if (maps.count == 1 || text_find_fold(maps.items[i], "start")) {
            found = maps.items[i];
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* The record's start map, or else the only level, or else the one called start. NULL if the player must choose. */
static const char *choose_map(const Release *release, const Catalog *maps)
{
    const char *name = named_start_map(release);
    const CatalogEntry *named = name ? catalog_find(maps, name) : NULL;
    const CatalogEntry *start = catalog_find(maps, "start");
    const CatalogEntry *own = maps->entries.items;
    if (named)
        return named->name;
    if (start && (start->current || texts_have(release->start_maps, "start")))
        return start->name;
    if (maps->entries.count && own[0].current)
        return maps->entries.count > 1 && own[1].current ? NULL : own[0].name;
    return start ? start->name : NULL;
}

/* It follows the game's quake.rc, which is at the front of the queue. */
static void queue_first_step(const AddonCommands *commands, const Release *release)
{
    Mount *mount = commands->mount;
    Catalog maps = {0}, demos = {0};
    char line[2 * NAME_SIZE] = "menu_maps";
    catalog_maps(&maps, mount->files, mount->maps);
    if (texts_have(release->facets[FACET_KIND], "demo") && !release->start_maps.count)
        catalog_demos(&demos, mount->files);
    const char *map = choose_map(release, &maps);
    if (!map && commands->session->dedicated && maps.entries.count)
        map = maps.entries.items[0].name;
    if (demos.entries.count && demos.entries.items[0].current && !commands->session->dedicated)
        text_copy(line, sizeof line, "menu_demos");
    else if (map && !strpbrk(map, "\"\r\n"))
        text_format(line, sizeof line, "map \"%s\"", map);
    console_queue(mount->console, SOURCE_PLAYER, line);
    catalog_free(&maps);
    catalog_free(&demos);
}

static void start_release(AddonCommands *commands, const Release *release)
{
    Mount *mount = commands->mount;
    const char *installed = addons_folder(commands->addons, release);
    char folder[PATH_SIZE];
    Error error;
    if (!installed)
        return;
    /* A base game's folder is the one above its id1. */
    path_join(folder, sizeof folder, release->is_base_game ? mount->user_root : "", installed);
    if (release->is_base_game)
        path_folder(folder, sizeof folder, folder);
    if (release->is_base_game ? !mount_folder(mount, folder, &error)
                              : !mount_mods(mount, &(const char *){folder}, 1, &error))
        log_error(&mount->log, "%s", error.text);
    else if (!release->is_base_game)
        queue_first_step(commands, release);
    else if (!commands->session->dedicated)
        console_queue(mount->console, SOURCE_PLAYER, "menu_main");
}

static void request(AddonCommands *commands, const Release *release, const char *file)
{
    Error error;
    if (!addons_request(commands->addons, release, file, &error))
        log_error(&commands->mount->log, "%s", error.text);
    else if (addons_is_queued(commands->addons, release))
        text_copy(commands->to_start, sizeof commands->to_start, release->id);
    else
        start_release(commands, release);
}

/* A name that the cached catalogue lacks may be new, so the catalogue is fetched once before it is refused. */
static void look_up_names(AddonCommands *commands)
{
    while (commands->names.count) {
        const AddonsState state = addons_state(commands->addons);
        const AddonName name = commands->names.items[0];
        const Release *release = addons_find(commands->addons, name.text);
        if (state.is_busy && !(release && (state.is_fetching || release->is_base_game)))
            return;
        if (!release && !commands->has_refreshed) {
            commands->has_refreshed = true;
            addons_refresh(commands->addons);
            continue;
        }
        array_remove(&commands->names, 0, 1);
        if (release)
            request(commands, release, text_equal(release->id, commands->offered) ? commands->offered_file : NULL);
        else
            log_error(&commands->mount->log, "%s: %s", name.text,
                      *state.problem ? "cannot be looked up without the catalogue"
                                     : "the catalogue has no such release");
        commands->offered[0] = '\0';
    }
    commands->has_refreshed = false;
}

static bool is_players(const AddonCommands *commands, const Args *args)
{
    if (args->source != SOURCE_PLAYER)
        log_error(&commands->mount->log, "only the player may use %s", args->words[0]);
    return args->source == SOURCE_PLAYER;
}

static void run_install(void *owner, const Args *args)
{
    AddonCommands *commands = owner;
    if (args->count < 2)
        log_info(&commands->mount->log, "addon_install " INSTALL_HELP);
    AddonName *name = args->count >= 2 && is_players(commands, args) ? array_add(&commands->names, 1) : NULL;
    if (!name)
        return;
    text_copy(name->text, sizeof name->text, args->count > 2 ? args->rest : args->words[1]);
    commands->has_played_on = false;
    addons_open(commands->addons);
    look_up_names(commands);
}

static void run_refresh(void *owner, const Args *args)
{
    AddonCommands *commands = owner;
    if (is_players(commands, args))
        addons_refresh(commands->addons);
}

static void run_cancel(void *owner, const Args *args)
{
    AddonCommands *commands = owner;
    if (!is_players(commands, args))
        return;
    const bool had_any = addon_commands_are_pending(commands) || addons_progress(commands->addons, NULL).phase ||
                         addons_state(commands->addons).is_fetching;
    commands->names.count = 0;
    addons_cancel(commands->addons, NULL);
    log_info(&commands->mount->log,
             had_any ? "Stopped. Asking again goes on from here" : "Nothing is being downloaded");
}

/* With nothing to download, it is installed before the next command runs, as any other zip is. */
static void install_at_once(AddonCommands *commands, const Release *release, const char *path)
{
    const bool is_alone = !addons_progress(commands->addons, NULL).phase;
    request(commands, release, path);
    commands->is_waiting = true;
    while (is_alone && addons_progress(commands->addons, NULL).phase) {
        jobs_finish(&commands->jobs, true);
        addon_commands_update(commands);
    }
    commands->is_waiting = false;
}

/* It waits for the next update, since whoever opened the file may go on to change the menu. */
static void offer_downloads(AddonCommands *commands)
{
    char yes_line[NAME_SIZE], no_line[PATH_SIZE + 16] = "";
    text_format(yes_line, sizeof yes_line, "addon_install %s", commands->offered);
    if (!strpbrk(commands->offered_file, "\"\r\n"))
        text_format(no_line, sizeof no_line, "install \"%s\"", commands->offered_file);
    ui_offer(commands->session->ui, &(UiOffer){commands->question, "Download", "Go without", yes_line, no_line});
    commands->question[0] = '\0';
}

/* Takes a file that is a release in the catalogue. Anything else is installed by its looks. */
static bool recognise(void *user, const char *path)
{
    AddonCommands *commands = user;
    const bool was_declined = *commands->offered && text_equal(path, commands->offered_file);
    commands->offered[0] = '\0';
    const Release *release = was_declined ? NULL : addons_recognise(commands->addons, path);
    ui_note_addons(commands->session->ui);
    Plan plan;
    Error error;
    if (!release)
        return false;
    if (!addons_plan(commands->addons, release, &plan, &error)) {
        log_warning(&commands->mount->log, "%s", error.text);
        return false;
    }
    uint64_t bytes;
    plan.count--;
    if (!addons_count_missing(commands->addons, &plan, &bytes)) {
        install_at_once(commands, release, path);
        return true;
    }
    char needs[NAME_SIZE + 64], size[32];
    text_format_bytes(size, sizeof size, bytes);
    text_format(needs, sizeof needs, "%s (%s)", plan.steps[plan.count - 1].release->title, size);
    const bool can_ask = !commands->session->dedicated && !commands->video->state.offscreen;
    if (!can_ask) {
        log_warning(&commands->mount->log, "%s needs %s, which \"addon_install %s\" would get", release->title, needs,
                    release->file_name);
        return false;
    }
    text_copy(commands->offered, sizeof commands->offered, release->id);
    text_copy(commands->offered_file, sizeof commands->offered_file, path);
    text_format(commands->question, sizeof commands->question, "This needs %s.", needs);
    return true;
}

bool addon_commands_start(AddonCommands *commands, const HostSetup *setup)
{
    static const CvarSpec cvars[] = {
        {"addon_server", DEFAULT_ADDON_SERVERS, "The addresses of the library's catalogues, with spaces between them",
         CVAR_FIELD(AddonCommands, servers), CVAR_SAVED | CVAR_PLAYER_ONLY},
    };
    static const CommandSpec specs[] = {
        {"addon_install", run_install, INSTALL_HELP, COMMAND_NOT_FROM_SERVER},
        {"addon_refresh", run_refresh, "Fetches the library's catalogues again", COMMAND_NOT_FROM_SERVER},
        {"addon_cancel", run_cancel, "Stops the library's downloads, and keeps what has come", COMMAND_NOT_FROM_SERVER},
    };
    Mount *mount = commands->mount;
    commands->jobs = setup->download_jobs;
    commands->addons = addons_create(
        &(AddonsSetup){setup->http, commands->jobs, mount->log, mount->files, &mount->user_root, &commands->servers});
    mount->recognise = recognise;
    mount->recognise_user = commands;
    return commands->addons && cvar_declare(mount->console, cvars, COUNT_OF(cvars), commands) &&
           command_declare(mount->console, specs, COUNT_OF(specs), commands);
}

void addon_commands_free(AddonCommands *commands)
{
    addons_destroy(commands->addons);
    array_free(&commands->names);
}

/* Between two levels too. */
static bool is_playing(const Session *session)
{
    return client_phase(session->client) != CLIENT_DISCONNECTED && !client_state(session->client)->demo;
}

/* A player who has gone back to a game is not taken out of it. */
static void finish_install(AddonCommands *commands, const Release *release)
{
    const Session *session = commands->session;
    if (commands->is_waiting || session->dedicated || !is_playing(session) || !commands->has_played_on)
        start_release(commands, release);
    else
        log_info(&commands->mount->log, "%s is ready to play, in Mods", release->title);
}

void addon_commands_update(AddonCommands *commands)
{
    Addons *addons = commands->addons;
    if (addons_update(addons))
        ui_note_addons(commands->session->ui);
    if (*commands->question)
        offer_downloads(commands);
    const Session *session = commands->session;
    if (addon_commands_are_pending(commands) && !session->dedicated)
        commands->has_played_on |= is_playing(session) && ui_focus(session->ui) != FOCUS_CONSOLE;
    const Release *release = *commands->to_start ? addons_find(addons, commands->to_start) : NULL;
    if (!release || !addons_is_queued(addons, release)) {
        const AddonOutcome *outcome = addons_outcome(addons);
        commands->to_start[0] = '\0';
        if (release && text_equal(outcome->id, release->id) && outcome->error.kind == ERROR_NONE)
            finish_install(commands, release);
    }
    look_up_names(commands);
}

bool addon_commands_are_pending(const AddonCommands *commands)
{
    return commands->names.count || *commands->to_start;
}
