#include "engine/host/joining/arrival.h"

#include "engine/base/charset.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/files/file_kinds.h"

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

static void enter(Arrival *arrival, ArrivalStage stage)
{
    arrival->owes_cleaning |= arrival->stage != ARRIVAL_IDLE;
    arrival->stage = stage;
    arrival->began_at = now(arrival);
    arrival->has_shown_progress = false;
}

static void fail(Arrival *arrival, const Error *error)
{
    session_stop(arrival->session);
    enter(arrival, ARRIVAL_IDLE);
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

static void ask(Arrival *arrival, ArrivalStage stage)
{
    enter(arrival, stage);
    arrival->owes_cleaning = false;
    log_info(&arrival->session->log, "%s", arrival->question);
    show_question(arrival);
}

static void show_progress(Arrival *arrival, const char *doing, const char *subject, const char *amount, float share)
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

static void begin_downloading(Arrival *arrival)
{
    arrival->visit.has_settled_mods = true;
    enter(arrival, ARRIVAL_DOWNLOADING);
    level_files_begin(&arrival->level, &arrival->visit.offer, writer_bytes(&arrival->names), arrival->may_download);
}

static void leave_for_now(Arrival *arrival, ArrivalStage stage)
{
    session_stop(arrival->session);
    arrival->attempts = arrival->join->attempts;
    arrival->loads = arrival->session->loads;
    enter(arrival, stage);
}

/* Goes on with those of the server's mods that the player has. */
static void switch_mods(Arrival *arrival)
{
    const ServerMods *mods = &arrival->mods;
    const ServerMod *missing = server_mods_missing(mods);
    const bool is_connected = arrival->stage != ARRIVAL_INSTALLING;
    if (missing)
        log_warning(&arrival->session->log, "The server runs %s, which is not installed", missing->name);
    if (is_connected && server_mods_are_running(mods, arrival->mount->files)) {
        begin_downloading(arrival);
        return;
    }
    const char *folders[SERVER_MOST_MODS];
    size_t count = 0;
    for (size_t i = 0; i < mods->count; i++)
        if (mods->items[i].folder[0])
            folders[count++] = mods->items[i].folder;
    log_info(&arrival->session->log, "Switching to %s, which the server runs",
             count ? folders[count - 1] : "the base game");
    leave_for_now(arrival, ARRIVAL_REJOINING);
    Error error;
    if (!mount_mods(arrival->mount, folders, count, &error))
        fail(arrival, &error);
    arrival->began_at = now(arrival);
}

static void offer_release(Arrival *arrival, const ServerMod *mod, const Release *release)
{
    Plan plan;
    Error error;
    if (!addons_plan(arrival->addons, release, &plan, &error)) {
        log_warning(&arrival->session->log, "%s", error.text);
        switch_mods(arrival);
        return;
    }
    uint64_t bytes;
    char size[32];
    addons_count_missing(arrival->addons, &plan, &bytes);
    text_format_bytes(size, sizeof size, bytes);
    text_copy(arrival->release, sizeof arrival->release, release->id);
    text_format(arrival->question, sizeof arrival->question, "The server runs %s.\nThe library has %.*s\n(%s).",
                mod->name, AT_MOST_BYTES(128, release->title), size);
    ask(arrival, ARRIVAL_ASKING_TO_INSTALL);
}

/* Reading the catalogues that are on the disk contacts nobody. */
static void find_mods(Arrival *arrival)
{
    const AddonsState library = addons_state(arrival->addons);
    if (library.is_busy) {
        show_progress(arrival, "Looking in the library", "", "", 0);
        return;
    }
    server_mods_find(&arrival->mods, arrival->mount->files, arrival->addons);
    const ServerMod *missing = server_mods_missing(&arrival->mods);
    const Release *release = missing ? server_mods_release(missing, arrival->addons) : NULL;
    const bool can_install = missing && library.can_download && arrival->mount->user_root && !*arrival->is_offscreen &&
                             !file_is_sold_game(missing->name);
    if (can_install && release) {
        offer_release(arrival, missing, release);
    } else if (can_install && !arrival->visit.has_searched) {
        text_format(arrival->question, sizeof arrival->question, "The server runs %s, which is not installed.",
                    missing->name);
        ask(arrival, ARRIVAL_ASKING_TO_SEARCH);
    } else {
        if (can_install && !*library.problem)
            log_info(&arrival->session->log, "The library does not have %s", missing->name);
        switch_mods(arrival);
    }
}

static const Release *chosen_release(const Arrival *arrival)
{
    return addons_find(arrival->addons, arrival->release);
}

static void install(Arrival *arrival)
{
    const Release *release = chosen_release(arrival);
    Error error = {ERROR_MISSING, "the catalogue no longer has the server's mod"};
    leave_for_now(arrival, ARRIVAL_INSTALLING);
    if (!release || !addons_request(arrival->addons, release, NULL, &error))
        fail(arrival, &error);
}

static void follow_install(Arrival *arrival)
{
    const Release *release = chosen_release(arrival);
    if (release && addons_is_queued(arrival->addons, release)) {
        const AddonProgress progress = addons_progress(arrival->addons, release);
        char amount[64];
        addons_describe_progress(progress, amount, sizeof amount);
        show_progress(arrival, "Installing", (progress.step ? progress.step : release)->title, amount,
                      progress.total ? (float)progress.bytes / (float)progress.total : 0);
    } else if (release && addons_folder(arrival->addons, release)) {
        server_mods_find(&arrival->mods, arrival->mount->files, arrival->addons);
        switch_mods(arrival);
    } else {
        fail(arrival, &(Error){ERROR_MISSING, "The server's mod was not installed, so the server was not joined"});
    }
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
            ask(arrival, ARRIVAL_ASKING_ABOUT_MAP);
            return false;
        }
        log_warning(&arrival->session->log, "%s", arrival->question);
    }
    enter(arrival, ARRIVAL_IDLE);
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
    show_progress(arrival, "Downloading from the server", arrival->level.subject, amount, share);
}

static bool admit(void *user, const ComingLevel *level)
{
    Arrival *arrival = user;
    struct ServerVisit *visit = &arrival->visit;
    const bool is_first = !visit->has_settled_mods && arrival->stage == ARRIVAL_IDLE;
    writer_clear(&arrival->names);
    writer_put(&arrival->names, level->names.data, level->names.size);
    text_copy(visit->offer.address, sizeof visit->offer.address, level->link->address);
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
        enter(arrival, ARRIVAL_FINDING_MODS);
    }
    visit->named_mods.count = 0;
    if (!visit->has_settled_mods)
        return false;
    begin_downloading(arrival);
    return follow_downloads(arrival);
}

static void take_line(void *user, const Args *args)
{
    Arrival *arrival = user;
    ServerOffer *offer = &arrival->visit.offer;
    if (text_equal(args->words[0], "cl_serverextension_download")) {
        offer->download_version = text_to_int(args->words[1]);
    } else if (text_equal(args->words[0], "sconce_mod")) {
        server_mods_add(&arrival->visit.named_mods, args);
    } else if (text_equal(args->words[0], "sconce_map")) {
        arrival->visit.named_mods.are_known = offer->has_lists = true;
        offer->map_hash = content_hash_read(args->words[1]);
        text_copy(offer->sky, sizeof offer->sky, args->words[2]);
    } else {
        file_transfer_take_line(&arrival->level.transfer, args);
    }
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
    enter(arrival, ARRIVAL_IDLE);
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
        enter(arrival, ARRIVAL_IDLE);
    if (arrival->stage == ARRIVAL_FINDING_MODS || arrival->stage == ARRIVAL_SEARCHING) {
        find_mods(arrival);
    } else if (arrival->stage == ARRIVAL_INSTALLING) {
        follow_install(arrival);
    } else if (arrival->stage == ARRIVAL_REJOINING &&
               (console_player_is_idle(session->console) || now(arrival) - arrival->began_at > SCRIPT_SECONDS)) {
        enter(arrival, ARRIVAL_IDLE);
        arrival->visit.has_settled_mods = join_connect(arrival->join, &arrival->target);
    } else if (arrival->stage == ARRIVAL_DOWNLOADING && follow_downloads(arrival)) {
        client_let_level_in(session->client);
    } else if (arrival->stage == ARRIVAL_IDLE) {
        follow_late_files(arrival);
    }
    if (arrival->failure.kind != ERROR_NONE) {
        Error error = arrival->failure;
        error_prepend(&error, "server %s", arrival->visit.offer.address);
        fail(arrival, &error);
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
    if (arrival->stage == ARRIVAL_INSTALLING && chosen_release(arrival))
        addons_cancel(arrival->addons, chosen_release(arrival));
    session_stop(arrival->session);
    enter(arrival, ARRIVAL_IDLE);
    log_info(&arrival->session->log, "No longer joining %s", arrival->target.name);
}

static void run_answer(void *owner, const Args *args)
{
    Arrival *arrival = owner;
    const ArrivalStage stage = arrival->stage;
    const bool yes = text_equal_fold(args->words[1], "yes"), no = text_equal_fold(args->words[1], "no");
    if (args->source != SOURCE_PLAYER) {
        log_error(&arrival->session->log, "only the player may use join_answer");
    } else if (!yes && !no && !text_equal_fold(args->words[1], "cancel")) {
        log_error(&arrival->session->log, "Usage: join_answer yes|no|cancel");
    } else if (stage == ARRIVAL_IDLE || ((yes || no) && !is_asking(stage))) {
        log_info(&arrival->session->log, "join_answer: nothing is being asked");
    } else if (!yes && (!no || stage == ARRIVAL_ASKING_ABOUT_MAP)) {
        cancel(arrival);
    } else if (no) {
        switch_mods(arrival);
    } else if (stage == ARRIVAL_ASKING_TO_SEARCH) {
        arrival->visit.has_searched = true;
        addons_refresh(arrival->addons);
        enter(arrival, ARRIVAL_SEARCHING);
    } else if (stage == ARRIVAL_ASKING_TO_INSTALL) {
        install(arrival);
    } else {
        arrival->visit.accepts_other_maps = true;
        enter(arrival, ARRIVAL_IDLE);
        client_let_level_in(arrival->session->client);
    }
}

bool arrival_start(Arrival *arrival)
{
    static const CvarSpec cvars[] = {
        {"cl_downloads", "1", "Download a missing map and its art from the server", CVAR_FIELD(Arrival, may_download),
         CVAR_SAVED | CVAR_PLAYER_ONLY},
    };
    static const CommandSpec commands[] = {
        {"join_answer", run_answer, "yes|no|cancel: answer the question about a server's mod or map, or stop joining",
         COMMAND_NOT_FROM_SERVER},
    };
    Session *session = arrival->session;
    Mount *mount = arrival->mount;
    arrival->level =
        (LevelFiles){mount->files, mount->assets, &mount->user_root, session->log, {session->client, session->clock}};
    client_set_gate(session->client, (LevelGate){arrival, admit, take_line, take_block, leave, lack});
    return cvar_declare(session->console, cvars, COUNT_OF(cvars), arrival) &&
           command_declare(session->console, commands, COUNT_OF(commands), arrival);
}

void arrival_free(Arrival *arrival)
{
    writer_free(&arrival->names);
}
