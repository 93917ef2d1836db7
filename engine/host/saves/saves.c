#include "engine/host/saves/saves.h"

#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/client/client.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "engine/formats/save_text.h"
#include "engine/host/saves/save_job.h"
#include "engine/host/frame.h"
#include "engine/host/mount.h"
#include "engine/host/parts.h"
#include "engine/host/session.h"
#include "engine/server/save/save.h"
#include "engine/ui/ui.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

enum { MAX_AUTOSAVES = 99 };
enum { RELOAD_NEVER = 0, RELOAD_ALWAYS = 3 };

static const float least_autosave_health = 25, calm_seconds = 3;
/* Of play: before a level's first autosave; before a new game has anything to lose; and within which a death is the
 * loaded save's fault. */
static const double entry_seconds = 0.25, beginning_seconds = 10, doomed_seconds = 5;

typedef enum { SAVE_ASKED_FOR, SAVE_ON_ENTRY, SAVE_NOW_AND_THEN, SAVE_ON_QUIT } SaveReason;

/* What is known of the level that is being played. */
typedef struct {
    double began_at, saved_at, hurt_at, alive_at;
    float health;
    Vec3 saved_origin;
    char last_file[NAME_SIZE]; /* saved or loaded in this level, or "" */
    bool awaits_save;          /* the pending one will be that */
    bool owes_entry_save;
    bool is_first;   /* of a new game */
    bool was_loaded; /* from `last_file` */
} Visit;

struct SaveCommands {
    Host *host;
    SaveJob pending;
    SaveReason reason;
    bool writing;
    Visit visit;
    char campaign[CAMPAIGN_SIZE];
    int levels;          /* that it has left behind */
    int last_slot;       /* 0 before the first autosave */
    bool has_complained; /* of an autosave that failed, since the last one that did not */

    bool autosave;
    float autosave_interval;
    int autosave_slots, autoload;
};

static void report_failure(SaveCommands *saves, const char *what, const Error *error)
{
    if (saves->reason == SAVE_ASKED_FOR || !saves->has_complained)
        log_error(&saves->host->log, "%s: %s", what, error->text);
    saves->has_complained |= saves->reason != SAVE_ASKED_FOR;
}

static void finish_writing(SaveCommands *saves, bool wait)
{
    Host *host = saves->host;
    SaveJob *save = &saves->pending;
    if (!saves->writing || !jobs_finish(&host->setup.jobs, wait))
        return;
    saves->writing = false;
    save_job_finish(save, host->files);
    ui_note_saved(host->ui);
    if (!save->written) {
        report_failure(saves, "The game was not saved", &save->error);
        return;
    }
    saves->has_complained = false;
    saves->last_slot = save->ring.slots ? save->ring.last_slot : saves->last_slot;
    if (saves->visit.awaits_save) {
        text_copy(saves->visit.last_file, sizeof saves->visit.last_file, save->file);
        saves->visit.was_loaded = false;
    }
    log_line(&host->log, saves->reason == SAVE_ASKED_FOR ? LOG_INFO : LOG_DEBUG, "Saved %s", save->file);
}

static void begin_visit(SaveCommands *saves)
{
    const Server *server = saves->host->server;
    const SavePlayer player = save_player(server);
    const double time = server_time(server);
    saves->visit = (Visit){
        .began_at = time, .saved_at = time, .alive_at = time, .health = player.health, .saved_origin = player.origin};
}

static void begin_campaign(SaveCommands *saves)
{
    text_format(saves->campaign, sizeof saves->campaign, "%08" PRIx32, randombytes_random());
}

void save_commands_begin_level(SaveCommands *saves, ServerStart how)
{
    const bool was_first = saves->visit.is_first;
    begin_visit(saves);
    saves->visit.owes_entry_save = how != SERVER_RESTART;
    saves->visit.is_first = how == SERVER_NEW_GAME || (how == SERVER_RESTART && was_first);
    if (how == SERVER_NEW_GAME)
        begin_campaign(saves);
    saves->levels = how == SERVER_NEW_GAME ? 0 : saves->levels + (how == SERVER_CHANGE_LEVEL);
}

static bool write_text(SaveCommands *saves, Error *error)
{
    const Host *host = saves->host;
    SaveJob *save = &saves->pending;
    /* A dedicated server sees no fog and hears no music, and its clients take the map's. */
    Writer look = {0};
    if (!host->setup.dedicated)
        client_describe_look(host->client, &look);
    const SaveNotes notes = {
        .look = writer_as_text(&look),
        .has_track = !host->setup.dedicated,
        .track = client_music_track(host->client),
        .intermission = client_state(host->client)->intermission != INTERMISSION_NONE,
        .campaign = save->campaign,
        .levels = saves->levels,
    };
    const bool written =
        look.failed ? error_out_of_memory(error) : save_write(host->server, &notes, &save->text, error);
    writer_free(&look);
    return written;
}

/* `file` is NULL for an autosave. */
static bool begin_save(SaveCommands *saves, SaveReason reason, const char *file, Error *error)
{
    Host *host = saves->host;
    Visit *visit = &saves->visit;
    finish_writing(saves, true);
    saves->reason = reason;
    if (!save_is_possible(host->server, error))
        return false;
    if (client_state(host->client)->intermission != INTERMISSION_NONE && reason != SAVE_ON_QUIT)
        return error_set(error, ERROR_GAME, "the level is over");

    SaveJob *save = &saves->pending;
    const double time = server_time(host->server);
    const bool has_begun = file || !visit->is_first || time - visit->began_at >= beginning_seconds;
    *save = (SaveJob){.ring = {.slots = file ? 0 : saves->autosave_slots, .last_slot = saves->last_slot}};
    text_copy(save->file, sizeof save->file, file ? file : AUTOSAVE_FOLDER "auto1.sav");
    text_copy(save->campaign, sizeof save->campaign, has_begun ? saves->campaign : CAMPAIGN_NOT_BEGUN);
    if (!files_write_path(host->files, save->file, save->path, error) || !write_text(saves, error)) {
        writer_free(&save->text);
        return false;
    }
    if (!file)
        path_folder(save->path, sizeof save->path, save->path);
    save->pixels = malloc((size_t)THUMBNAIL_WIDTH * THUMBNAIL_HEIGHT * 4);
    if (save->pixels && !frame_capture_view(host, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT, save->pixels)) {
        free(save->pixels);
        save->pixels = NULL;
    }

    visit->saved_at = time;
    visit->saved_origin = save_player(host->server).origin;
    /* After a death, the level's start is made afresh, as game code expects. */
    visit->awaits_save = reason != SAVE_ON_ENTRY;
    saves->writing = true;
    jobs_start(&host->setup.jobs, save_job_run, save);
    return true;
}

/* A save in a game folder further down was made by other game code. */
static bool has_save(const Host *host, const char *file)
{
    FileInfo info;
    files_notice(host->files, file); /* another program may have put it there */
    return files_find(host->files, file, &info) && info.game + 1 == files_search_path(host->files)->game_count;
}

static bool read_save(const Host *host, const char *file, Arena *arena, Bytes *bytes, Error *error)
{
    char path[PATH_SIZE];
    if (has_save(host, file))
        return files_read(host->files, file, arena, bytes, error);
    if (catalog_borrowed_save(host->files, file, path))
        return disk_read(path, arena, bytes, error);
    return error_set(error, ERROR_MISSING, "%s: no such save in %s", file, files_game(host->files));
}

static void name_the_right_mod(const Files *files, const char *text, Error *error)
{
    char game[NAME_SIZE];
    if (save_find_game(files, text, game) && !text_equal_fold(game, files_game(files)))
        error_write(error, ERROR_MISMATCH, "belongs to the mod \"%s\": drop the file on the window to go there", game);
    else if (save_text_game(text, game, sizeof game) && !text_equal_fold(game, files_game(files)))
        error_write(error, ERROR_MISMATCH, "belongs to the mod \"%s\", which is not installed", game);
}

/* Going back to an earlier level begins another campaign, so that its autosaves spare those of the later one. */
static void resume_campaign(SaveCommands *saves, const char *text)
{
    const Host *host = saves->host;
    char folder[PATH_SIZE], levels[16];
    const AutosaveRing ring = {folder, saves->autosave_slots, .campaign = saves->campaign};
    char named[CAMPAIGN_SIZE];
    const bool is_named =
        save_text_extra(text, SAVE_CAMPAIGN, named, sizeof named) && !text_equal(named, CAMPAIGN_NOT_BEGUN);
    text_copy(saves->campaign, sizeof saves->campaign, named);
    disk_resolve(folder, files_write_folder(host->files), "autosave");
    save_text_extra(text, SAVE_LEVELS, levels, sizeof levels);
    saves->levels = int_clamp(text_to_int(levels), 0, INT16_MAX);
    saves->visit.is_first = !is_named || autosave_levels_done(&ring) > saves->levels;
    if (saves->visit.is_first)
        begin_campaign(saves);
}

static void enter_loaded_game(Host *host, Arena *arena)
{
    char *look = arena_copy_text(arena, save_loaded_look(host->server));
    sound_commands_hold_music(host->sound, true);
    session_enter(host, true);
    while (look && *look && !host->setup.dedicated)
        console_run(host->console, SOURCE_SERVER, lines_cut(&look));
    sound_commands_hold_music(host->sound, false);
}

static bool load(SaveCommands *saves, const char *file, unsigned flags)
{
    Host *host = saves->host;
    Arena arena = {0};
    Bytes bytes;
    Error error;
    const bool was_read = read_save(host, file, &arena, &bytes, &error);
    const char *text = was_read ? encoding_clean_text(bytes, &arena) : NULL;
    if (text)
        session_begin_load(host);
    const bool loaded = text ? save_load(host->server, bytes, flags, &error) : was_read && error_out_of_memory(&error);
    if (loaded) {
        enter_loaded_game(host, &arena);
        begin_visit(saves);
        resume_campaign(saves, text);
        text_copy(saves->visit.last_file, sizeof saves->visit.last_file, file);
        saves->visit.was_loaded = true;
    } else {
        if (text && error.kind == ERROR_MISMATCH)
            name_the_right_mod(host->files, text, &error);
        if (was_read)
            error_prepend(&error, "%s", file);
        session_load_failed(host, &error);
    }
    arena_free(&arena);
    return loaded;
}

/* Mods make checkpoints by sending `save`. Those go among the autosaves, so that they never replace the player's. */
static bool choose_file(const SaveCommands *saves, const Args *args, char file[NAME_SIZE])
{
    const char *name = args->words[1];
    const bool by_player = command_is_players(args->source);
    if (!by_player && !server_active(saves->host->server)) {
        log_warning(&saves->host->log,
                    "a mod, a server or a demo may run \"%s\" only in a game of your own; put it in autoexec.cfg",
                    args->words[0]);
        return false;
    }
    if (*name &&
        text_format(file, NAME_SIZE, "%s%s%s", by_player ? "" : AUTOSAVE_FOLDER, name,
                    text_ends_fold(name, ".sav") ? "" : ".sav") &&
        files_name_is_safe(file))
        return true;
    log_error(&saves->host->log, "%s needs a plain name, as in: %s quick", args->words[0], args->words[0]);
    return false;
}

static void run_save(void *owner, const Args *args)
{
    SaveCommands *saves = owner;
    char file[NAME_SIZE];
    Error error;
    if (choose_file(saves, args, file) && !begin_save(saves, SAVE_ASKED_FOR, file, &error))
        log_error(&saves->host->log, "Cannot save: %s", error.text);
}

/* If `file` is the re-release's save of another game that is installed, goes to that, and loads it after the game's
 * start-up script. Returns whether the load has been seen to. */
static bool load_in_other_game(Host *host, const char *file)
{
    char name[NAME_SIZE], path[PATH_SIZE];
    if (has_save(host, file) || !catalog_borrowed_save(host->files, file, path))
        return false;
    Catalog saves = {0}, mods = {0};
    catalog_saves(&saves, host->files);
    catalog_mods(&mods, host->files);
    path_with_extension(name, sizeof name, file, "");
    const CatalogEntry *save = catalog_find(&saves, name);
    const CatalogEntry *mod = save && !save->current ? catalog_find(&mods, save->game) : NULL;
    Error error;
    if (mod && mount_mods(host, &mod->name, 1, &error)) {
        text_format(path, sizeof path, "load \"%s\"", file);
        console_queue(host->console, SOURCE_PLAYER, path);
    } else if (mod) {
        session_load_failed(host, &error);
    }
    catalog_free(&saves);
    catalog_free(&mods);
    return mod != NULL;
}

static void run_load(void *owner, const Args *args)
{
    SaveCommands *saves = owner;
    char file[NAME_SIZE];
    finish_writing(saves, true);
    /* A mod can bring a save of its own, and bind a key to load it. */
    if (choose_file(saves, args, file) && !load_in_other_game(saves->host, file))
        load(saves, file,
             (!command_is_players(args->source) || args->key ? LOAD_WARILY : 0) |
                 (text_equal_fold(args->words[2], "anyway") ? LOAD_ANYWAY : 0));
}

/* The latest from before it in the same level, or else the newest of another level that is no newer than it. */
static const CatalogEntry *find_earlier_save(const Catalog *list, const char *file)
{
    char name[NAME_SIZE];
    path_with_extension(name, sizeof name, file, "");
    const CatalogEntry *fatal = catalog_find(list, name), *in_level = NULL, *elsewhere = NULL;
    for (const CatalogEntry *save = list->entries.items;
         fatal && save && save < list->entries.items + list->entries.count; save++) {
        if (!save->current || save->modified > fatal->modified)
            continue;
        if (!text_equal_fold(save->map, fatal->map))
            elsewhere = elsewhere ? elsewhere : save;
        else if (save->seconds < fatal->seconds &&
                 (!in_level || (save->modified == in_level->modified && save->seconds > in_level->seconds)))
            in_level = save;
    }
    return in_level ? in_level : elsewhere;
}

static void offer_earlier_save(const SaveCommands *saves)
{
    Host *host = saves->host;
    Catalog list = {0};
    catalog_saves(&list, host->files);
    const CatalogEntry *earlier = find_earlier_save(&list, saves->visit.last_file);
    char text[2 * NAME_SIZE], go_back[2 * NAME_SIZE], again[2 * NAME_SIZE];
    text_copy(text, sizeof text, "You died just after that save, and there is no earlier one.");
    text_copy(go_back, sizeof go_back, "restart");
    if (earlier) {
        const int seconds = int_max(float_to_int(earlier->seconds), 0);
        text_format(text, sizeof text, "You died just after that save. An earlier one is in %s, at %d:%02d.",
                    earlier->map, seconds / 60, seconds % 60);
        text_format(go_back, sizeof go_back, "load \"%s\"", earlier->name);
    }
    text_format(again, sizeof again, "load \"%s\"", saves->visit.last_file);
    log_info(&host->log, "%s", text);
    ui_offer(host->ui,
             &(UiOffer){text, earlier ? "Load the earlier" : "Restart the level", "Try again", go_back, again});
    catalog_free(&list);
}

bool save_commands_reload(SaveCommands *saves, CommandSource source)
{
    finish_writing(saves, true);
    const Visit *visit = &saves->visit;
    const SavePlayer player = save_player(saves->host->server);
    const bool after_death = player.health <= 0 && !command_is_players(source) && source != SOURCE_GAME_KEY;
    if (saves->autoload == RELOAD_NEVER || !player.present || !*visit->last_file ||
        (!after_death && (saves->autoload != RELOAD_ALWAYS || player.health <= 0)))
        return false;
    if (after_death && visit->was_loaded && visit->alive_at - visit->began_at < doomed_seconds) {
        offer_earlier_save(saves);
        return true;
    }
    char file[NAME_SIZE];
    text_copy(file, sizeof file, visit->last_file);
    return load(saves, file, LOAD_WARILY);
}

/* A smoke run has no folder to write to, and a dedicated server no player of its own. */
static bool may_autosave(const SaveCommands *saves)
{
    const Host *host = saves->host;
    Error why_not;
    return saves->autosave && *files_write_folder(host->files) && !host->setup.dedicated &&
           save_is_possible(host->server, &why_not);
}

static void autosave(SaveCommands *saves, SaveReason reason)
{
    Error error;
    saves->visit.owes_entry_save = false;
    saves->visit.saved_at = server_time(saves->host->server);
    if (!begin_save(saves, reason, NULL, &error))
        report_failure(saves, "No autosave", &error);
}

void save_commands_update(SaveCommands *saves)
{
    finish_writing(saves, false);
    Visit *visit = &saves->visit;
    const double time = server_time(saves->host->server);
    const SavePlayer player = save_player(saves->host->server);
    if (player.health < visit->health - 1) /* a megahealth wears off a point at a time */
        visit->hurt_at = time;
    if (player.health > 0)
        visit->alive_at = time;
    visit->health = player.health;

    /* A player who has left the keyboard would otherwise fill every slot with one moment. */
    const bool is_due =
        time - visit->saved_at >= saves->autosave_interval && !vec3_equal(player.origin, visit->saved_origin);
    const bool is_safe =
        player.at_ease && player.health >= least_autosave_health && time - visit->hurt_at >= calm_seconds;
    const bool enters = visit->owes_entry_save && time - visit->began_at >= entry_seconds;
    if ((enters || (is_due && is_safe)) && !saves->writing && may_autosave(saves) &&
        client_state(saves->host->client)->intermission == INTERMISSION_NONE)
        autosave(saves, enters ? SAVE_ON_ENTRY : SAVE_NOW_AND_THEN);
}

bool save_commands_saves_on_quit(const SaveCommands *saves)
{
    return may_autosave(saves);
}

void save_commands_before_quit(SaveCommands *saves)
{
    const Visit *visit = &saves->visit;
    if (may_autosave(saves) && (visit->owes_entry_save || server_time(saves->host->server) > visit->saved_at))
        autosave(saves, SAVE_ON_QUIT);
    finish_writing(saves, true);
}

void save_commands_before_leaving(SaveCommands *saves)
{
    if (server_time(saves->host->server) - saves->visit.saved_at >= beginning_seconds)
        save_commands_before_quit(saves);
}

static const CommandSpec commands[] = {
    {"save", run_save, "NAME: saves the game", COMMAND_FROM_ANY_KEY, COMPLETE_SAVE},
    {"load", run_load, "NAME [anyway]: loads a saved game; with `anyway`, even if its map or its mod has changed",
     COMMAND_FROM_ANY_KEY, COMPLETE_SAVE},
};

/* A game's defaults must not cost the player their progress. */
#define FIELD(name) CVAR_FIELD(SaveCommands, name), .flags = CVAR_SAVED | CVAR_PLAYER_ONLY
static const CvarSpec cvars[] = {
    {"sv_autosave", "1", "Saves on entering a level, on quitting, and now and then at quiet moments", FIELD(autosave)},
    {"sv_autosave_interval", "30", "The least seconds of play between autosaves", FIELD(autosave_interval), .min = 1,
     .max = 86400},
    {"sv_autosave_slots", "5", "How many autosaves take turns", FIELD(autosave_slots), .min = 1, .max = MAX_AUTOSAVES},
    {"sv_autoload", "2", "Loads the level's last save in place of restarting: 0 never, 1 or 2 after death, 3 always",
     FIELD(autoload), .max = RELOAD_ALWAYS},
};

SaveCommands *save_commands_create(Host *host)
{
    SaveCommands *saves = calloc(1, sizeof *saves);
    if (!saves)
        return NULL;
    saves->host = host;
    if (cvar_declare(host->console, cvars, COUNT_OF(cvars), saves) &&
        command_declare(host->console, commands, COUNT_OF(commands), saves))
        return saves;
    save_commands_destroy(saves);
    return NULL;
}

void save_commands_destroy(SaveCommands *saves)
{
    if (!saves)
        return;
    finish_writing(saves, true);
    console_forget(saves->host->console, saves);
    free(saves);
}
