/* The order of work in a frame, for a player's program and for a dedicated server. */
#include "engine/console/console.h"
#include "engine/host/commands/import_commands.h"
#include "engine/host/parts.h"

static double now(const Host *host)
{
    return clock_seconds(&host->setup.clock);
}

static void update_sound(Host *host)
{
    const DisplayState *display = &host->video.state;
    for (LocalPlayer *player = NULL; local_players_next(&host->players, &player);)
        client_update_sound(player->client);
    sound_commands_update(host->sound, client_state(host->client)->paused, display->focused || display->offscreen);
}

static Pace choose_pace(const Host *host)
{
    if (client_is_timing(host->client) || film_is_active(&host->film))
        return PACE_UNLIMITED;
    /* Other players should not get their updates in bursts because the host has turned to another window. */
    if (connections_have_clients(&host->network.transport.connections))
        return PACE_NORMAL;
    const DisplayState *display = &host->video.state;
    return display->offscreen || (display->focused && !display->hidden) ? PACE_NORMAL : PACE_IDLE;
}

/* Not every game's script starts demos or opens the menu. After an error, the console that tells of it stays. */
static void offer_menu(Host *host)
{
    if (!host->owes_menu || !console_is_idle(host->console))
        return;
    host->owes_menu = false;
    const bool welcomes = host->mount.found_no_game && !addon_commands_are_pending(&host->library);
    host->mount.found_no_game = false;
    if (host->video.state.offscreen || host->output.errors != host->errors_seen)
        return;
    if (welcomes && !server_active(host->server))
        console_run(host->console, SOURCE_PLAYER, "menu_welcome");
    else if (client_phase(host->client) == CLIENT_DISCONNECTED && ui_focus(host->ui) == FOCUS_CONSOLE)
        console_run(host->console, SOURCE_PLAYER, "menu_main");
}

/* This waits for a real game, since saves and settings are of no use before the player has one. */
static void offer_import(Host *host)
{
    if (!host->owes_import || host->video.state.offscreen || !host->mount.has_game || mount_is_sample(&host->mount) ||
        !console_player_is_idle(host->console))
        return;
    host->owes_import = false;
    if (!server_active(host->server))
        import_commands_offer(&host->mount, host->ui);
}

static void run_player_frame(Host *host)
{
    const Pace pace = choose_pace(host);
    const FrameStep step = timestep_begin_frame(&host->timestep, now(host), pace);
    player_input_gather(&host->input, host->timestep.frame_time, step.real_seconds);
    saves_take_picture(&host->saves);
    console_run_queue(host->console);
    if (!host->running)
        return;
    video_update(&host->video, pace != PACE_UNLIMITED);
    if (film_is_active(&host->film)) {
        film_run_frame(&host->film);
        return;
    }
    addon_commands_update(&host->library);
    offer_menu(host);
    offer_import(host);
    rewind_note_frame(&host->rewind);
    player_input_follow_focus(&host->input);
    player_input_apply(&host->input, step.game_seconds);
    session_admit_players(&host->session);

    const double began = now(host);
    network_update(&host->network);
    if (!rewind_run(&host->rewind, step.game_seconds))
        session_run_server(&host->session, step.game_seconds);
    const double served = now(host);
    session_run_client(&host->session, step.game_seconds);
    arrival_update(&host->arrival);
    player_input_rumble(&host->input);
    saves_update(&host->saves);
    screen_build(&host->screen, host->session.loading);
    update_sound(host);
    const double built = now(host);
    screen_draw(&host->screen);
    Renderer *renderer = host->video.renderer;
    if (renderer && host->screen.render_settings.speeds)
        speeds_record(&host->screen.speeds, (FrameCost){served - began, built - served, now(host) - built},
                      renderer->stats(renderer), built);
    screen_present(&host->screen);
}

static void give_up(Host *host, const char *reason)
{
    log_error(&host->log, "%s", reason);
    host->failed = true;
    host->running = false;
}

/* A server with no map is being run from a script, only to send rcon commands, so its exit code tells how they went. */
static void note_rcon_failure(Host *host)
{
    host->failed |= host->network.rcon.has_failed && !server_active(host->server);
    host->network.rcon.has_failed = false;
}

static void run_dedicated_frame(Host *host)
{
    Timestep *timestep = &host->timestep;
    Network *network = &host->network;
    const double began = now(host);
    const FrameStep step = timestep_begin_frame(timestep, began, PACE_UNLIMITED);
    console_run_queue(host->console);
    note_rcon_failure(host);
    if (!host->running)
        return;
    addon_commands_update(&host->library);
    if (!addon_commands_are_pending(&host->library) &&
        !dedicated_keep_serving(&host->dedicated, began, host->levels.was_given_map))
        give_up(host, "there is no map to serve: name one with +map");
    network_update(network);
    note_rcon_failure(host);
    host->dedicated.has_listened |= connections_are_listening(&network->transport.connections);
    if (network->port.failed && !host->dedicated.has_listened)
        give_up(host, "nobody could join, so the server ends");
    if (!dedicated_is_resting(&host->dedicated))
        session_run_server(&host->session, step.game_seconds);
    saves_update(&host->saves);
    timestep->due_time = began + (1 - timestep_tick_fraction(timestep)) * timestep_tick_seconds(timestep);
}

void host_frame(Host *host)
{
    if (host->watch)
        watch_update(host->watch);
    if (host->setup.dedicated)
        run_dedicated_frame(host);
    else
        run_player_frame(host);
    host->mount.index_is_fresh = false;
}

double host_next_frame_time(const Host *host)
{
    return host->timestep.due_time;
}
