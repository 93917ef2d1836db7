#include "engine/host/joining/mod_switch.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/files/file_kinds.h"

static void leave_for_now(Arrival *arrival, ArrivalStage stage)
{
    session_stop(arrival->session);
    arrival->attempts = arrival->join->attempts;
    arrival->loads = arrival->session->loads;
    arrival_enter(arrival, stage);
}

void mod_switch_go(Arrival *arrival)
{
    const ServerMods *mods = &arrival->mods;
    const ServerMod *missing = server_mods_missing(mods);
    const bool is_connected = arrival->stage != ARRIVAL_INSTALLING;
    if (missing)
        log_warning(&arrival->session->log, "The server runs %s, which is not installed", missing->name);
    if (is_connected && server_mods_are_running(mods, arrival->mount->files)) {
        arrival_begin_downloading(arrival);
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
        arrival_fail(arrival, &error);
    arrival->began_at = clock_seconds(&arrival->session->clock);
}

static void offer_release(Arrival *arrival, const ServerMod *mod, const Release *release)
{
    Plan plan;
    Error error;
    if (!addons_plan(arrival->addons, release, &plan, &error)) {
        log_warning(&arrival->session->log, "%s", error.text);
        mod_switch_go(arrival);
        return;
    }
    uint64_t bytes;
    char size[32];
    addons_count_missing(arrival->addons, &plan, &bytes);
    text_format_bytes(size, sizeof size, bytes);
    text_copy(arrival->release, sizeof arrival->release, release->id);
    text_format(arrival->question, sizeof arrival->question, "The server runs %s.\nThe library has %.*s\n(%s).",
                mod->name, AT_MOST_BYTES(128, release->title), size);
    arrival_ask(arrival, ARRIVAL_ASKING_TO_INSTALL);
}

/* Reading the catalogues that are on the disk contacts nobody. */
void mod_switch_find(Arrival *arrival)
{
    const AddonsState library = addons_state(arrival->addons);
    if (library.is_busy) {
        arrival_show_progress(arrival, "Looking in the library", "", "", 0);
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
        arrival_ask(arrival, ARRIVAL_ASKING_TO_SEARCH);
    } else {
        if (can_install && !*library.problem)
            log_info(&arrival->session->log, "The library does not have %s", missing->name);
        mod_switch_go(arrival);
    }
}

static const Release *chosen_release(const Arrival *arrival)
{
    return addons_find(arrival->addons, arrival->release);
}

void mod_switch_install(Arrival *arrival)
{
    const Release *release = chosen_release(arrival);
    Error error = {ERROR_MISSING, "the catalogue no longer has the server's mod"};
    leave_for_now(arrival, ARRIVAL_INSTALLING);
    if (!release || !addons_request(arrival->addons, release, NULL, &error))
        arrival_fail(arrival, &error);
}

void mod_switch_follow_install(Arrival *arrival)
{
    const Release *release = chosen_release(arrival);
    if (release && addons_is_queued(arrival->addons, release)) {
        const AddonProgress progress = addons_progress(arrival->addons, release);
        char amount[64];
        addons_describe_progress(progress, amount, sizeof amount);
        arrival_show_progress(arrival, "Installing", (progress.step ? progress.step : release)->title, amount,
                              progress.total ? (float)progress.bytes / (float)progress.total : 0);
    } else if (release && addons_folder(arrival->addons, release)) {
        server_mods_find(&arrival->mods, arrival->mount->files, arrival->addons);
        mod_switch_go(arrival);
    } else {
        arrival_fail(arrival,
                     &(Error){ERROR_MISSING, "The server's mod was not installed, so the server was not joined"});
    }
}

void mod_switch_cancel_install(Arrival *arrival)
{
    if (chosen_release(arrival))
        addons_cancel(arrival->addons, chosen_release(arrival));
}
