/* Loading a save: finding its file, entering its game, and going back to it after a death. */
#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/console/console.h"
#include "engine/files/disk.h"
#include "engine/formats/save_text.h"
#include "engine/host/saves/internal.h"
#include "engine/server/save/save.h"

/* A death within this many seconds of play after a load is the save's fault. */
static const double doomed_seconds = 5;

/* A save in a game folder further down was made by other game code. */
static bool has_save(Files *files, const char *file)
{
    FileInfo info;
    files_notice(files, file); /* another program may have put it there */
    return files_find(files, file, &info) && info.game + 1 == files_search_path(files)->game_count;
}

static bool read_save(const Saves *saves, const char *file, Arena *arena, Bytes *bytes, Error *error)
{
    char path[PATH_SIZE];
    if (has_save(saves->files, file))
        return files_read(saves->files, file, arena, bytes, error);
    if (catalog_borrowed_save(saves->files, file, path))
        return disk_read(path, arena, bytes, error);
    return error_set(error, ERROR_MISSING, "%s: no such save in %s", file, files_game(saves->files));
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
static void resume_campaign(Saves *saves, const char *text)
{
    char folder[PATH_SIZE], levels[16];
    const AutosaveRing ring = {folder, saves->autosave_slots, .campaign = saves->campaign};
    char named[CAMPAIGN_SIZE];
    const bool is_named =
        save_text_extra(text, SAVE_CAMPAIGN, named, sizeof named) && !text_equal(named, CAMPAIGN_NOT_BEGUN);
    text_copy(saves->campaign, sizeof saves->campaign, named);
    disk_resolve(folder, files_write_folder(saves->files), saves_autosave_folder(saves));
    save_text_extra(text, SAVE_LEVELS, levels, sizeof levels);
    saves->levels = int_clamp(text_to_int(levels), 0, INT16_MAX);
    saves->progress.is_first = !is_named || autosave_levels_done(&ring) > saves->levels;
    if (saves->progress.is_first)
        saves_begin_campaign(saves);
}

static void enter_loaded_game(Saves *saves, Arena *arena)
{
    char *look = arena_copy_text(arena, save_loaded_look(saves->session->server));
    sound_commands_hold_music(saves->sound, true);
    session_enter(saves->session, true);
    while (look && *look && !saves->session->dedicated)
        console_run(saves->session->console, SOURCE_SERVER, lines_cut(&look));
    sound_commands_hold_music(saves->sound, false);
}

static void note_as_last_game(const Saves *saves, const char *file)
{
    LastGameNote note;
    Error error;
    last_game_prepare_note(&note, saves->files, server_is_public(saves->session->server));
    if (!saves->session->dedicated && !last_game_store_note(&note, file, &error))
        log_warning(&saves->session->log, "Continue will not find this save: %s", error.text);
}

static bool load(Saves *saves, const char *file, unsigned flags)
{
    Arena arena = {0};
    Bytes bytes;
    Error error;
    const bool was_read = read_save(saves, file, &arena, &bytes, &error);
    const char *text = was_read ? encoding_file_text(bytes, &arena, &error) : NULL;
    if (text)
        session_begin_load(saves->session);
    const bool loaded = text && save_load(saves->session->server, bytes, flags, &error);
    if (loaded) {
        enter_loaded_game(saves, &arena);
        saves_begin_progress(saves);
        resume_campaign(saves, text);
        text_copy(saves->progress.last_file, sizeof saves->progress.last_file, file);
        saves->progress.was_loaded = true;
        /* The time in a save from an intermission has run on since the level ended. */
        saves->progress.is_over = client_state(saves->session->client)->intermission != INTERMISSION_NONE;
        note_as_last_game(saves, file);
    } else {
        if (text && error.kind == ERROR_MISMATCH)
            name_the_right_mod(saves->files, text, &error);
        if (was_read)
            error_prepend(&error, "%s", file);
        session_load_failed(saves->session, &error);
    }
    arena_free(&arena);
    return loaded;
}

/* If `file` is the re-release's save of another game that is installed, goes to that, and loads it after the game's
 * start-up script. Returns whether the load has been seen to. */
static bool load_in_other_game(Saves *saves, const char *file)
{
    char name[NAME_SIZE], path[PATH_SIZE];
    if (has_save(saves->files, file) || !catalog_borrowed_save(saves->files, file, path))
        return false;
    Catalog list = {0}, mods = {0};
    catalog_saves(&list, saves->files);
    catalog_mods(&mods, saves->files);
    path_with_extension(name, sizeof name, file, "");
    const CatalogEntry *save = catalog_find(&list, name);
    const CatalogEntry *mod = save && !save->current ? catalog_find(&mods, save->game) : NULL;
    Error error;
    if (mod && mount_mods(saves->mount, &mod->name, 1, &error)) {
        text_format(path, sizeof path, "load \"%s\"", file);
        console_queue(saves->session->console, SOURCE_PLAYER, path);
    } else if (mod) {
        session_load_failed(saves->session, &error);
    }
    catalog_free(&list);
    catalog_free(&mods);
    return mod != NULL;
}

void saves_load(Saves *saves, const char *file, unsigned flags)
{
    if (!load_in_other_game(saves, file))
        load(saves, file, flags);
}

/* Offers the newest of the other saves, and leaves the one that failed as it is. */
static void offer_another_save(const Saves *saves, const char *failed)
{
    Catalog list = {0};
    catalog_saves(&list, saves->files);
    for (size_t i = 0; i < list.entries.count; i++) {
        const CatalogEntry *save = &list.entries.items[i];
        if (!save->current || text_equal_fold(save->name, failed))
            continue;
        char text[2 * NAME_SIZE], line[2 * NAME_SIZE];
        const int seconds = int_max(float_to_int(save->seconds), 0);
        text_format(text, sizeof text,
                    "Your last save cannot be loaded; the console says why. Another is in %s, at %d:%02d.", save->map,
                    seconds / 60, seconds % 60);
        text_format(line, sizeof line, "load \"%s\"", save->name);
        ui_offer(saves->session->ui, &(UiOffer){text, "Load that one", "Cancel", line, "toggleconsole"});
        break;
    }
    catalog_free(&list);
}

void saves_continue(Saves *saves, bool mounted_only)
{
    const Session *session = saves->session;
    ContinuePoint last = {0};
    char file[NAME_SIZE];
    Error error;
    last_game_find(&last, saves->files, mounted_only);
    if (last.missing_mod)
        log_warning(&session->log, "The last game was in \"%s\", which is no longer installed", last.missing_mod);
    if (!last.save) {
        log_error(&session->log, "There is no game to continue");
    } else if (!last.game_count) {
        text_format(file, sizeof file, "%s.sav", last.save);
        /* Only a save that is known for a co-op game may open a port. */
        if (!load(saves, file, last.coop ? 0 : LOAD_WARILY))
            offer_another_save(saves, last.save);
    } else if (mount_mods(saves->mount, last.games + 1, last.game_count - 1, &error)) {
        /* The mod's start-up script is at the front of the queue. */
        console_queue(session->console, SOURCE_PLAYER, "continue here");
    } else {
        session_load_failed(saves->session, &error);
    }
    last_game_free(&last);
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

static void offer_earlier_save(const Saves *saves)
{
    Catalog list = {0};
    catalog_saves(&list, saves->files);
    const CatalogEntry *earlier = find_earlier_save(&list, saves->progress.last_file);
    char text[2 * NAME_SIZE], go_back[2 * NAME_SIZE], again[2 * NAME_SIZE];
    text_copy(text, sizeof text, "You died just after that save, and there is no earlier one.");
    text_copy(go_back, sizeof go_back, "restart");
    if (earlier) {
        const int seconds = int_max(float_to_int(earlier->seconds), 0);
        text_format(text, sizeof text, "You died just after that save. An earlier one is in %s, at %d:%02d.",
                    earlier->map, seconds / 60, seconds % 60);
        text_format(go_back, sizeof go_back, "load \"%s\"", earlier->name);
    }
    text_format(again, sizeof again, "load \"%s\"", saves->progress.last_file);
    log_info(&saves->session->log, "%s", text);
    ui_offer(saves->session->ui,
             &(UiOffer){text, earlier ? "Load the earlier" : "Restart the level", "Try again", go_back, again});
    catalog_free(&list);
}

bool saves_will_reload(const Saves *saves)
{
    return saves->autoload != RELOAD_NEVER && *saves->progress.last_file && save_player(saves->session->server).present;
}

bool saves_reload(Saves *saves, CommandSource source)
{
    saves_finish_writing(saves, true);
    const LevelProgress *progress = &saves->progress;
    const SavePlayer player = save_player(saves->session->server);
    const bool after_death =
        player.health <= 0 && !command_is_players(source) && source != SOURCE_GAME_KEY && source != SOURCE_MENU;
    if (!saves_will_reload(saves) || (!after_death && (saves->autoload != RELOAD_ALWAYS || player.health <= 0)))
        return false;
    if (after_death && progress->was_loaded && progress->alive_at - progress->began_at < doomed_seconds) {
        offer_earlier_save(saves);
        return true;
    }
    char file[NAME_SIZE];
    text_copy(file, sizeof file, progress->last_file);
    return load(saves, file, LOAD_WARILY);
}
