/* Writing saves, by hand and by themselves, and the commands. */
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/host/saves/internal.h"
#include "engine/host/screen.h"
#include "engine/server/save/save.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

enum { MAX_AUTOSAVES = 99 };

static const float least_autosave_health = 25, calm_seconds = 3;
/* Seconds of play before a level's first autosave, and before a new game has anything to lose. */
static const double entry_seconds = 0.25, beginning_seconds = 10;

static void report_failure(Saves *saves, const char *what, const Error *error)
{
    if (saves->reason == SAVE_ASKED_FOR || !saves->has_complained)
        log_error(&saves->session->log, "%s: %s", what, error->text);
    saves->has_complained |= saves->reason != SAVE_ASKED_FOR;
}

void saves_take_picture(Saves *saves)
{
    SaveJob *save = &saves->pending;
    const Session *session = saves->session;
    if (!saves->owes_picture)
        return;
    saves->owes_picture = false;
    if (server_active(session->server) && screen_can_capture(session->screen, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT))
        save->pixels = malloc((size_t)THUMBNAIL_WIDTH * THUMBNAIL_HEIGHT * 4);
    if (save->pixels)
        screen_capture_view(session->screen, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT, save->pixels);
    jobs_start(&saves->jobs, save_job_run, save);
}

void saves_finish_writing(Saves *saves, bool wait)
{
    SaveJob *save = &saves->pending;
    if (wait)
        saves_take_picture(saves);
    if (!saves->writing || saves->owes_picture || !jobs_finish(&saves->jobs, wait))
        return;
    saves->writing = false;
    save_job_finish(save, saves->files, saves->session->server);
    ui_note_saved(saves->session->ui);
    if (!save->written) {
        report_failure(saves, "The game was not saved", &save->error);
        return;
    }
    if (save->noted)
        saves->has_complained = false;
    else
        report_failure(saves, "Continue will not find this save", &save->error);
    saves->last_slot = save->ring.slots ? save->ring.last_slot : saves->last_slot;
    if (saves->progress.awaits_save) {
        text_copy(saves->progress.last_file, sizeof saves->progress.last_file, save->file);
        saves->progress.was_loaded = false;
    }
    log_line(&saves->session->log, saves->reason == SAVE_ASKED_FOR ? LOG_INFO : LOG_DEBUG, "Saved %s", save->file);
}

static void note_saved_places(Saves *saves)
{
    for (int slot = 0; slot < NET_MAX_PLAYERS; slot++)
        saves->progress.players[slot].saved_origin = save_player_in_slot(saves->session->server, slot).origin;
}

void saves_begin_progress(Saves *saves)
{
    const double time = server_time(saves->session->server);
    saves->progress = (LevelProgress){.began_at = time, .saved_at = time, .alive_at = time};
    note_saved_places(saves);
}

/* A dedicated server may share its user folder with a player, whose autosaves it must not replace. */
const char *saves_autosave_folder(const Saves *saves)
{
    return saves->session->dedicated ? AUTOSAVE_FOLDER "server" : "autosave";
}

void saves_begin_campaign(Saves *saves)
{
    text_format(saves->campaign, sizeof saves->campaign, "%08" PRIx32, randombytes_random());
}

void saves_begin_level(Saves *saves, ServerStart how)
{
    const bool was_first = saves->progress.is_first;
    saves_begin_progress(saves);
    saves->progress.owes_entry_save = how != SERVER_RESTART;
    saves->progress.is_first = how == SERVER_NEW_GAME || (how == SERVER_RESTART && was_first);
    if (how == SERVER_NEW_GAME)
        saves_begin_campaign(saves);
    saves->levels = how == SERVER_NEW_GAME ? 0 : saves->levels + (how == SERVER_CHANGE_LEVEL);
}

static bool take_draft(Saves *saves, Error *error)
{
    SaveJob *save = &saves->pending;
    /* A dedicated server sees no fog and hears no music, and its clients take the map's. */
    Writer look = {0};
    if (!saves->session->dedicated)
        client_describe_look(saves->session->client, &look);
    const SaveExtras extras = {
        .look = writer_as_text(&look),
        .has_track = !saves->session->dedicated,
        .track = client_music_track(saves->session->client),
        .intermission = client_state(saves->session->client)->intermission != INTERMISSION_NONE,
        .campaign = save->campaign,
        .levels = saves->levels,
    };
    const bool taken = look.failed ? error_out_of_memory(error)
                                   : save_draft_take(&save->draft, saves->session->server, &extras, error);
    writer_free(&look);
    return taken;
}

/* `file` is NULL for an autosave. */
static bool begin_save(Saves *saves, SaveReason reason, const char *file, Error *error)
{
    LevelProgress *progress = &saves->progress;
    saves_finish_writing(saves, true);
    saves->reason = reason;
    if (!save_is_possible(saves->session->server, error))
        return false;
    if (client_state(saves->session->client)->intermission != INTERMISSION_NONE && reason != SAVE_ON_QUIT)
        return error_set(error, ERROR_GAME, "the level is over");

    SaveJob *save = &saves->pending;
    const double time = server_time(saves->session->server);
    const bool has_begun = file || !progress->is_first || time - progress->began_at >= beginning_seconds;
    *save = (SaveJob){.ring = {.slots = file ? 0 : saves->autosave_slots, .last_slot = saves->last_slot}};
    if (file)
        text_copy(save->file, sizeof save->file, file);
    else
        text_format(save->file, sizeof save->file, "%s/auto1.sav", saves_autosave_folder(saves));
    text_copy(save->campaign, sizeof save->campaign, has_begun ? saves->campaign : CAMPAIGN_NOT_BEGUN);
    if (!files_write_path(saves->files, save->file, save->path, error) || !take_draft(saves, error)) {
        save_draft_free(&save->draft, saves->session->server);
        return false;
    }
    if (!saves->session->dedicated)
        last_game_prepare_note(&save->note, saves->files, server_is_public(saves->session->server));
    if (!file)
        path_folder(save->path, sizeof save->path, save->path);

    progress->saved_at = time;
    note_saved_places(saves);
    /* After a death, the level's start is made afresh, as game code expects. */
    progress->awaits_save = reason != SAVE_ON_ENTRY;
    saves->writing = saves->owes_picture = true;
    if (!screen_can_capture(saves->session->screen, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT))
        saves_take_picture(saves);
    return true;
}

/* Mods make checkpoints by sending `save`. Those go among the autosaves, so that they never replace the player's. */
static bool choose_file(const Saves *saves, const Args *args, char file[NAME_SIZE])
{
    const char *name = args->words[1];
    const bool by_player = command_is_players(args->source) || args->source == SOURCE_MENU;
    if (!by_player && !server_active(saves->session->server)) {
        log_warning(&saves->session->log,
                    "a mod, a server or a demo may run \"%s\" only in a game of your own; put it in autoexec.cfg",
                    args->words[0]);
        return false;
    }
    if (*name &&
        text_format(file, NAME_SIZE, "%s%s%s", by_player ? "" : AUTOSAVE_FOLDER, name,
                    text_ends_fold(name, ".sav") ? "" : ".sav") &&
        files_name_is_safe(file))
        return true;
    log_error(&saves->session->log, "%s needs a plain name, as in: %s quick", args->words[0], args->words[0]);
    return false;
}

static void run_save(void *owner, const Args *args)
{
    Saves *saves = owner;
    char file[NAME_SIZE];
    Error error;
    if (choose_file(saves, args, file) && !begin_save(saves, SAVE_ASKED_FOR, file, &error))
        log_error(&saves->session->log, "Cannot save: %s", error.text);
}

static void run_load(void *owner, const Args *args)
{
    Saves *saves = owner;
    char file[NAME_SIZE];
    saves_finish_writing(saves, true);
    /* A mod can bring a save of its own, and bind a key to load it. */
    if (choose_file(saves, args, file))
        saves_load(saves, file,
                   (!command_is_players(args->source) || args->key ? LOAD_WARILY : 0) |
                       (text_equal_fold(args->words[2], "anyway") ? LOAD_ANYWAY : 0));
}

static void run_continue(void *owner, const Args *args)
{
    Saves *saves = owner;
    /* `here` follows a switch of mod, whose quake.rc may have started a map of its own. */
    const bool is_here = text_equal_fold(args->words[1], "here");
    saves_finish_writing(saves, true);
    if (server_active(saves->session->server) && !is_here)
        ui_dismiss(saves->session->ui);
    else
        saves_continue(saves, is_here);
}

/* A smoke run has no folder to write to. */
static bool may_autosave(const Saves *saves)
{
    Error why_not;
    return saves->autosave && *files_write_folder(saves->files) && save_is_possible(saves->session->server, &why_not);
}

static void autosave(Saves *saves, SaveReason reason)
{
    Error error;
    saves->progress.owes_entry_save = false;
    saves->progress.saved_at = server_time(saves->session->server);
    if (!begin_save(saves, reason, NULL, &error))
        report_failure(saves, "No autosave", &error);
}

/* A cutscene may come in the middle of a level. */
static void notice_the_end(Saves *saves)
{
    const Intermission intermission = client_state(saves->session->client)->intermission;
    if (saves->progress.is_over || client_phase(saves->session->client) != CLIENT_IN_GAME ||
        (intermission != INTERMISSION_SCORES && intermission != INTERMISSION_FINALE))
        return;
    saves->progress.is_over = true;
    const LevelResult result = record_keeper_look(saves->session);
    record_keeper_store(saves->session, saves->files, &result);
}

/* Some exits have no intermission. Those of a hub, which has no monsters or is the start map, finish nothing. */
void saves_note_exit(const Saves *saves, const LevelResult *left)
{
    if (!saves->progress.is_over && left->score.monsters > 0 && !text_equal_fold(left->map, "start") &&
        !text_equal_fold(left->map, server_map_name(saves->session->server)))
        record_keeper_store(saves->session, saves->files, left);
}

/* Whether someone who has moved since the last save is out of danger. One is enough, since in co-op the dead come back
 * by themselves. A player who has left the keyboard would otherwise fill every slot with one moment. */
static bool watch_players(Saves *saves, double time)
{
    bool is_good_moment = false;
    for (int slot = 0; slot < NET_MAX_PLAYERS; slot++) {
        PlayerProgress *seen = &saves->progress.players[slot];
        const SavePlayer player = save_player_in_slot(saves->session->server, slot);
        if (player.health < seen->health - 1) /* a megahealth wears off a point at a time */
            seen->hurt_at = time;
        if (player.health > 0)
            saves->progress.alive_at = time;
        seen->health = player.health;
        is_good_moment |= player.at_ease && player.health >= least_autosave_health &&
                          time - seen->hurt_at >= calm_seconds && !vec3_equal(player.origin, seen->saved_origin);
    }
    return is_good_moment;
}

void saves_update(Saves *saves)
{
    saves_finish_writing(saves, false);
    notice_the_end(saves);
    const LevelProgress *progress = &saves->progress;
    const double time = server_time(saves->session->server);
    const bool is_due = watch_players(saves, time) && time - progress->saved_at >= saves->autosave_interval;
    const bool enters = progress->owes_entry_save && time - progress->began_at >= entry_seconds;
    saves->gives_way = !saves->gives_way && server_history(saves->session->server).took_keyframe;
    if ((enters || is_due) && !saves->writing && !saves->gives_way && may_autosave(saves) &&
        client_state(saves->session->client)->intermission == INTERMISSION_NONE)
        autosave(saves, enters ? SAVE_ON_ENTRY : SAVE_NOW_AND_THEN);
}

/* Quitting now must save, even if the last save is from a later time. Nobody counts as out of danger for a while. */
void saves_note_rewind(Saves *saves)
{
    LevelProgress *progress = &saves->progress;
    const double time = server_time(saves->session->server);
    progress->saved_at = fmin(progress->saved_at, time - beginning_seconds);
    for (int slot = 0; slot < NET_MAX_PLAYERS; slot++)
        progress->players[slot].hurt_at = time;
}

bool saves_will_save_on_quit(const Saves *saves)
{
    return may_autosave(saves);
}

void saves_before_quit(Saves *saves)
{
    const LevelProgress *progress = &saves->progress;
    if (may_autosave(saves) && (progress->owes_entry_save || server_time(saves->session->server) > progress->saved_at))
        autosave(saves, SAVE_ON_QUIT);
    saves_finish_writing(saves, true);
}

void saves_before_leaving(Saves *saves)
{
    saves_take_picture(saves);
    if (server_time(saves->session->server) - saves->progress.saved_at >= beginning_seconds)
        saves_before_quit(saves);
}

static const CommandSpec commands[] = {
    {"continue", run_continue, "[here]: goes back to the last game, in whatever mod; `here` loads this mod's last save",
     COMMAND_NOT_FROM_SERVER | COMMAND_PLAYER_ONLY},
    {"save", run_save, "NAME: saves the game", COMMAND_FROM_ANY_KEY, COMPLETE_SAVE},
    {"load", run_load, "NAME [anyway]: loads a saved game; with `anyway`, even if its map or its mod has changed",
     COMMAND_FROM_ANY_KEY, COMPLETE_SAVE},
};

/* A game's defaults must not cost the player their progress. */
#define FIELD(name) CVAR_FIELD(Saves, name), .flags = CVAR_SAVED | CVAR_PLAYER_ONLY
static const CvarSpec cvars[] = {
    {"sv_autosave", "1", "Saves on entering a level, on quitting, and now and then at quiet moments", FIELD(autosave)},
    {"sv_autosave_interval", "30", "The least seconds of play between autosaves", FIELD(autosave_interval), .min = 1,
     .max = 86400},
    {"sv_autosave_slots", "5", "How many autosaves take turns", FIELD(autosave_slots), .min = 1, .max = MAX_AUTOSAVES},
    {"sv_autoload", "2", "Loads the level's last save in place of restarting: 0 never, 1 or 2 after death, 3 always",
     FIELD(autoload), .max = RELOAD_ALWAYS},
};

bool saves_declare(Saves *saves)
{
    return cvar_declare(saves->session->console, cvars, COUNT_OF(cvars), saves) &&
           command_declare(saves->session->console, commands, COUNT_OF(commands), saves);
}
