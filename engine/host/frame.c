#include "engine/host/frame.h"

#include "engine/assets/assets.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/host/input/player_input.h"
#include "engine/host/parts.h"
#include "engine/host/session.h"
#include "engine/hud/hud.h"
#include "engine/server/server.h"
#include "engine/ui/ui.h"

static double now(const Host *host)
{
    return clock_seconds(&host->setup.clock);
}

static void begin_scene(Host *host, int width, int height)
{
    scene_begin(&host->scene, width, height);
    host->model_settings.gravity = server_gravity(host->server);
    host->model_settings.fov = cvar_number(cvar_find(host->console, "fov"));
}

static void build_scene(Host *host)
{
    Scene *scene = &host->scene;
    begin_scene(host, host->video.state.pixel_width, host->video.state.pixel_height);
    const ClientPhase phase = client_phase(host->client);
    const ClientState *state = phase == CLIENT_IN_GAME ? client_state(host->client) : NULL;
    const HudFrame frame = {
        .width = scene->width,
        .height = scene->height,
        .real_time = host->timestep.frame_time,
        .state = state,
        .loading = host->loading || phase == CLIENT_SIGNING_ON,
        .in_menu = ui_focus(host->ui) == FOCUS_MENU,
    };
    hud_follow_level(host->hud, host->files, &frame);
    client_build_scene(host->client, hud_viewport(host->hud, &frame), scene);
    if (host->skip_view)
        scene->has_view = false;
    const Picture *font = assets_picture(host->assets, "conchars");
    debug_view_draw(&host->debug_view, scene, font);
    hud_draw(host->hud, &frame, &scene->overlay);
    debug_view_draw_report(&host->debug_view, scene, font);
    demo_controls_draw(host);

    const Canvas canvas =
        canvas_over(&scene->overlay, font, scene->width, scene->height, canvas_whole_scale(scene->height, 480));
    if (host->render_settings.speeds)
        speeds_draw(&host->speeds, &canvas);
    if (host->watch)
        watch_draw(host->watch, &canvas);
    ui_draw(host->ui, scene->width, scene->height, frame.real_time, &scene->overlay);
}

static void draw_scene(Host *host)
{
    Renderer *renderer = host->video.renderer;
    if (!renderer)
        return;
    renderer->draw(renderer, &host->scene);
    screenshot_after_draw(&host->screenshots, host->scene.width, host->scene.height);
}

static void present(Host *host)
{
    if (host->video.renderer)
        host->video.display.present(host->video.display.user);
}

void frame_show(Host *host)
{
    build_scene(host);
    draw_scene(host);
    present(host);
}

bool frame_capture_view(Host *host, int width, int height, uint8_t *pixels)
{
    Renderer *renderer = host->video.renderer;
    if (!renderer || client_phase(host->client) != CLIENT_IN_GAME || width > host->video.state.pixel_width ||
        height > host->video.state.pixel_height)
        return false;
    begin_scene(host, width, height);
    client_build_scene(host->client, (Rect){0, 0, width, height}, &host->scene);
    renderer->draw(renderer, &host->scene);
    renderer->read_frame(renderer, pixels);
    return true;
}

static void update_sound(Host *host)
{
    const DisplayState *display = &host->video.state;
    client_update_sound(host->client);
    sound_commands_update(host->sound, client_state(host->client)->paused, display->focused || display->offscreen);
}

static Pace choose_pace(const Host *host)
{
    if (client_is_timing(host->client))
        return PACE_UNLIMITED;
    /* Other players should not get their updates in bursts because the host has turned to another window. */
    if (connections_have_clients(&host->network.connections))
        return PACE_NORMAL;
    const DisplayState *display = &host->video.state;
    return display->offscreen || (display->focused && !display->hidden) ? PACE_NORMAL : PACE_IDLE;
}

void host_frame(Host *host)
{
    if (host->watch)
        watch_update(host->watch);
    if (host->setup.dedicated) {
        dedicated_frame(host);
        return;
    }
    const Pace pace = choose_pace(host);
    const FrameStep step = timestep_begin_frame(&host->timestep, now(host), pace);
    const ClientInput input = player_input_gather(host, step.real_seconds);
    console_run_queue(host->console);
    if (!host->running)
        return;
    video_update(&host->video, pace != PACE_UNLIMITED);
    player_input_follow_focus(host);
    client_apply_input(host->client, &input, step.game_seconds);

    const double began = now(host);
    network_update(host);
    session_run_server(host, step.game_seconds);
    const double served = now(host);
    session_run_client(host, step.game_seconds);
    save_commands_update(host->saves);
    build_scene(host);
    update_sound(host);
    const double built = now(host);
    draw_scene(host);
    Renderer *renderer = host->video.renderer;
    if (renderer && host->render_settings.speeds)
        speeds_record(&host->speeds, (FrameCost){served - began, built - served, now(host) - built},
                      renderer->stats(renderer), built);
    present(host);
    host->index_is_fresh = false;
}

double host_next_frame_time(const Host *host)
{
    return host->timestep.due_time;
}
