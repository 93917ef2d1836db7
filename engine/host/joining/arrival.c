#include "engine/host/joining/arrival.h"

#include "engine/base/charset.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/host/joining/mod_switch.h"

#include <stdlib.h>

/* Shorter waits show no box. */
static const double QUIET_SECONDS = 0.4;
/* A start-up script may loop for good, so the wait for its end is bounded. */
static const double SCRIPT_SECONDS = 2;

static double now(const Arrival *arrival)
{
    return clock_seconds(&arrival->session->clock);
}

static bool is_asking(ArrivalStage stage)
{
    return stage == ARRIVAL_ASKING_TO_SEARCH || stage == ARRIVAL_ASKING_TO_INSTALL || stage == ARRIVAL_ASKING_ABOUT_MAP;
}

void arrival_enter(Arrival *arrival, ArrivalStage stage)
{
    arrival->owes_cleaning |= arrival->stage != ARRIVAL_IDLE;
    arrival->stage = stage;
    arrival->began_at = now(arrival);
    arrival->has_shown_progress = false;
}

void arrival_fail(Arrival *arrival, const Error *error)
{
    session_stop(arrival->session);
    arrival_enter(arrival, ARRIVAL_IDLE);
    session_load_failed(arrival->session, error);
}

static void show_question(Arrival *arrival)
{
    const bool is_map = arrival->stage == ARRIVAL_ASKING_ABOUT_MAP;
    const char *yes = is_map                                       ? "Play anyway"
                      : arrival->stage == ARRIVAL_ASKING_TO_SEARCH ? "Look in the library"
                                                                   : "Install";
    ui_offer(arrival->session->ui, &(UiOffer){arrival->question, yes, is_map ? "Leave" : "Join without it",
                                              "join_answer yes", "join_answer no"});
}

void arrival_ask(Arrival *arrival, ArrivalStage stage)
{
    arrival_enter(arrival, stage);
    arrival->owes_cleaning = false;
    log_info(&arrival->session->log, "%s", arrival->question);
    show_question(arrival);
}

void arrival_show_progress(Arrival *arrival, const char *doing, const char *subject, const char *amount, float share)
{
    enum { COLUMNS = 32 };
    char text[2 * NAME_SIZE];
    if (now(arrival) - arrival->began_at < QUIET_SECONDS)
        return;
    text_format(text, sizeof text, "%s\n%.*s\n%s", doing, (int)charset_fit(subject, COLUMNS), subject, amount);
    ui_show_progress(arrival->session->ui, &(UiProgress){text, share, "join_answer cancel"},
                     !arrival->has_shown_progress);
    arrival->has_shown_progress = true;
}

void arrival_begin_downloading(Arrival *arrival)
{
    arrival->visit.has_settled_mods = true;
    arrival_enter(arrival, ARRIVAL_DOWNLOADING);
    level_files_begin(&arrival->level, &arrival->visit.offer, writer_bytes(&arrival->names), arrival->may_download);
}

/* Returns whether the level may load. */
static bool follow_downloads(Arrival *arrival)
{
    LevelFiles *level = &arrival->level;
    Error error;
    const LevelFilesStatus status =
        arrival->failure.kind == ERROR_NONE ? level_files_update(level, &error) : LEVEL_FILES_BUSY;
    if (status == LEVEL_FILES_FAILED)
        arrival->failure = error;
    if (status == LEVEL_FILES_BUSY || status == LEVEL_FILES_FAILED)
        return false;
    if (status == LEVEL_FILES_WRONG_MAP) {
        text_format(arrival->question, sizeof arrival->question,
                    "Your %.*s differs from the server's, so walls may not be where you see them.",
                    AT_MOST_BYTES(64, level->map));
        if (!arrival->visit.accepts_other_maps && !*arrival->is_offscreen) {
            arrival_ask(arrival, ARRIVAL_ASKING_ABOUT_MAP);
            return false;
        }
        log_warning(&arrival->session->log, "%s", arrival->question);
    }
    arrival_enter(arrival, ARRIVAL_IDLE);
    return true;
}

static void show_downloads(Arrival *arrival)
{
    const DownloadReceiver *receiver = &arrival->level.transfer.receiver;
    const float share = receiver->size ? (float)receiver->received / (float)receiver->size : 0;
    char size[32], amount[64] = "";
    text_format_bytes(size, sizeof size, receiver->size);
    if (receiver->size)
        text_format(amount, sizeof amount, "%d%% of %s", (int)(100 * share), size);
    arrival_show_progress(arrival, "Downloading from the server", arrival->level.subject, amount, share);
}

static bool admit(void *user, const ComingLevel *level)
{
    Arrival *arrival = user;
    struct ServerVisit *visit = &arrival->visit;
    const bool is_first = !visit->has_settled_mods && arrival->stage == ARRIVAL_IDLE;
    writer_clear(&arrival->names);
    writer_put(&arrival->names, level->names.data, level->names.size);
    text_copy(visit->offer.address, sizeof visit->offer.address, level->link->address);
    visit->offer.program_checksum = visit->offer.program_size = 0;
    if (is_first) {
        arrival->target = arrival->join->target;
        arrival->mods = visit->named_mods;
        if (!arrival->mods.are_known && level->game_folders)
            server_mods_add_folders(&arrival->mods, level->game_folders);
        server_mods_find(&arrival->mods, arrival->mount->files, arrival->addons);
        if (server_mods_missing(&arrival->mods))
            addons_open(arrival->addons);
        visit->has_settled_mods =
            !arrival->mods.are_known ||
            (!server_mods_missing(&arrival->mods) && server_mods_are_running(&arrival->mods, arrival->mount->files));
        arrival_enter(arrival, ARRIVAL_FINDING_MODS);
    }
    visit->named_mods.count = 0;
    if (!visit->has_settled_mods)
        return false;
    if (level->game_folders && !visit->offer.has_lists) {
        arrival_enter(arrival, ARRIVAL_READING_INFO);
        return false;
    }
    arrival_begin_downloading(arrival);
    return follow_downloads(arrival);
}

/* It stands in for the scripts of a mod that the player lacks, so it replaces no value. A packet is being read, so
 * nothing else may run: no second command, and nothing that a cvar of the engine's would set off. */
static void take_default(Console *console, const Args *args)
{
    const Cvar *cvar = cvar_find(console, args->words[1]);
    char line[COMMAND_LINE_SIZE];
    if (!cvar_spec(cvar) && !*cvar_text(cvar) && !strchr(args->rest, ';') &&
        text_format(line, sizeof line, "set %s", args->rest))
        console_run(console, SOURCE_SERVER, line);
}

static void take_line(void *user, const Args *args)
{
    Arrival *arrival = user;
    ServerOffer *offer = &arrival->visit.offer;
    if (text_equal(args->words[0], "cl_serverextension_download")) {
        offer->download_version = text_to_int(args->words[1]);
    } else if (text_equal(args->words[0], "sconce_mod")) {
        server_mods_add(&arrival->visit.named_mods, args);
    } else if (text_equal(args->words[0], "sconce_default")) {
        take_default(arrival->session->console, args);
    } else if (text_equal(args->words[0], "sconce_map")) {
        arrival->visit.named_mods.are_known = offer->has_lists = true;
        offer->map_hash = content_hash_read(args->words[1]);
        text_copy(offer->sky, sizeof offer->sky, args->words[2]);
        offer->program_hash = content_hash_read(args->words[3]);
        offer->has_own_wad = text_to_int(args->words[4]) != 0;
    } else {
        file_transfer_take_line(&arrival->level.transfer, args);
    }
}

static void take_info(void *user, const char *key, const char *value)
{
    ServerOffer *offer = &((Arrival *)user)->visit.offer;
    if (text_equal(key, "*csprogs"))
        offer->program_checksum = (uint32_t)strtoull(value, NULL, 0);
    else if (text_equal(key, "*csprogssize"))
        offer->program_size = (uint32_t)strtoull(value, NULL, 0);
}

static void take_block(void *user, DownloadBlock block)
{
    file_transfer_take_block(&((Arrival *)user)->level.transfer, block);
}

static void lack(void *user, const char *folder, const char *name)
{
    level_files_add_late(&((Arrival *)user)->level, folder, name);
}

static void follow_late_files(Arrival *arrival)
{
    Error error;
    const LevelFilesStatus status = level_files_update_late(&arrival->level, &error);
    bool failed = status == LEVEL_FILES_FAILED;
    for (LocalPlayer *player = NULL;
         status == LEVEL_FILES_READY && local_players_next(arrival->session->players, &player);)
        failed = failed || !client_load_late_files(player->client, &error);
    if (failed)
        arrival->failure = error;
}

static void leave(void *user)
{
    Arrival *arrival = user;
    level_files_end(&arrival->level);
    arrival->visit = (struct ServerVisit){0};
    arrival->failure.kind = ERROR_NONE;
    arrival_enter(arrival, ARRIVAL_IDLE);
}

static bool may_follow(const Follower *follower)
{
    const Arrival *arrival = follower->arrival;
    return arrival->stage == ARRIVAL_IDLE && arrival->level.map && text_equal(arrival->level.map, follower->map);
}

static bool admit_follower(void *user, const ComingLevel *level)
{
    Follower *follower = user;
    Reader in = reader_over(level->names);
    text_copy(follower->map, sizeof follower->map, reader_text(&in));
    return may_follow(follower);
}

static void lead_followers(Arrival *arrival)
{
    for (int number = 1; number < MAX_LOCAL_PLAYERS; number++) {
        Client *client = arrival->session->players->all[number].client;
        Follower *follower = &arrival->followers[number];
        follower->arrival = arrival;
        if (client)
            client_set_gate(client, (LevelGate){follower, admit_follower});
        if (client && may_follow(follower))
            client_let_level_in(client);
    }
}

/* A level or a demo that the mod's start-up script has begun does not count. */
static bool has_moved_on(const Arrival *arrival)
{
    return arrival->attempts != arrival->join->attempts ||
           (arrival->stage == ARRIVAL_INSTALLING && arrival->loads != arrival->session->loads);
}

void arrival_update(Arrival *arrival)
{
    Session *session = arrival->session;
    if ((arrival->stage == ARRIVAL_INSTALLING || arrival->stage == ARRIVAL_REJOINING) && has_moved_on(arrival))
        arrival_enter(arrival, ARRIVAL_IDLE);
    if (arrival->stage == ARRIVAL_READING_INFO)
        arrival_begin_downloading(arrival);
    if (arrival->stage == ARRIVAL_FINDING_MODS || arrival->stage == ARRIVAL_SEARCHING) {
        mod_switch_find(arrival);
    } else if (arrival->stage == ARRIVAL_INSTALLING) {
        mod_switch_follow_install(arrival);
    } else if (arrival->stage == ARRIVAL_REJOINING &&
               (console_player_is_idle(session->console) || now(arrival) - arrival->began_at > SCRIPT_SECONDS)) {
        arrival_enter(arrival, ARRIVAL_IDLE);
        arrival->visit.has_settled_mods = join_connect(arrival->join, &arrival->target);
    } else if (arrival->stage == ARRIVAL_DOWNLOADING && follow_downloads(arrival)) {
        client_let_level_in(session->client);
    } else if (arrival->stage == ARRIVAL_IDLE) {
        follow_late_files(arrival);
    }
    if (arrival->failure.kind != ERROR_NONE) {
        Error error = arrival->failure;
        error_prepend(&error, "server %s", arrival->visit.offer.address);
        arrival_fail(arrival, &error);
    }
    lead_followers(arrival);
    if (arrival->owes_cleaning) {
        ui_hide_progress(session->ui);
        if (arrival->question[0])
            ui_withdraw_offer(session->ui);
        arrival->owes_cleaning = false;
        arrival->question[0] = '\0';
    }
    if (arrival->stage == ARRIVAL_DOWNLOADING)
        show_downloads(arrival);
    else if (is_asking(arrival->stage) && ui_focus(session->ui) == FOCUS_GAME &&
             console_player_is_idle(session->console))
        show_question(arrival);
}

static void cancel(Arrival *arrival)
{
    if (arrival->stage == ARRIVAL_INSTALLING)
        mod_switch_cancel_install(arrival);
    session_stop(arrival->session);
    arrival_enter(arrival, ARRIVAL_IDLE);
    log_info(&arrival->session->log, "No longer joining %s", arrival->target.name);
    if (!*arrival->is_offscreen)
        console_queue(arrival->session->console, SOURCE_PLAYER, "menu_multiplayer");
}

static void run_answer(void *owner, const Args *args)
{
    Arrival *arrival = owner;
    const ArrivalStage stage = arrival->stage;
    const bool yes = text_equal_fold(args->words[1], "yes"), no = text_equal_fold(args->words[1], "no");
    /* It may install a mod, which not even autoexec.cfg may do. */
    if (args->source != SOURCE_PLAYER) {
        log_error(&arrival->session->log, "only the player may use join_answer");
    } else if (!yes && !no && !text_equal_fold(args->words[1], "cancel")) {
        log_error(&arrival->session->log, "Usage: join_answer yes|no|cancel");
    } else if (stage == ARRIVAL_IDLE || ((yes || no) && !is_asking(stage))) {
        log_info(&arrival->session->log, "join_answer: nothing is being asked");
    } else if (!yes && (!no || stage == ARRIVAL_ASKING_ABOUT_MAP)) {
        cancel(arrival);
    } else if (no) {
        mod_switch_go(arrival);
    } else if (stage == ARRIVAL_ASKING_TO_SEARCH) {
        arrival->visit.has_searched = true;
        addons_refresh(arrival->addons);
        arrival_enter(arrival, ARRIVAL_SEARCHING);
    } else if (stage == ARRIVAL_ASKING_TO_INSTALL) {
        mod_switch_install(arrival);
    } else {
        arrival->visit.accepts_other_maps = true;
        arrival_enter(arrival, ARRIVAL_IDLE);
        client_let_level_in(arrival->session->client);
    }
}

bool arrival_start(Arrival *arrival)
{
    static const CvarSpec cvars[] = {
        {"cl_downloads", "1", "Download a missing map, its art and client QuakeC from the server",
         CVAR_FIELD(Arrival, may_download), CVAR_SAVED | CVAR_PLAYER_ONLY},
    };
    static const CommandSpec commands[] = {
        {"join_answer", run_answer, "yes|no|cancel: answer the question about a server's mod or map, or stop joining",
         COMMAND_NOT_FROM_SERVER},
    };
    Session *session = arrival->session;
    Mount *mount = arrival->mount;
    arrival->level =
        (LevelFiles){mount->files, mount->assets, &mount->user_root, session->log, {session->client, session->clock}};
    client_set_gate(session->client, (LevelGate){arrival, admit, take_line, take_info, take_block, leave, lack});
    return cvar_declare(session->console, cvars, COUNT_OF(cvars), arrival) &&
           command_declare(session->console, commands, COUNT_OF(commands), arrival);
}

void arrival_free(Arrival *arrival)
{
    writer_free(&arrival->names);
}
