#include "engine/host/screen.h"

#include "engine/assets/glyphs.h"
#include "engine/base/angles.h"
#include "engine/console/console.h"
#include "engine/host/commands/settings_cvars.h"

enum { TURN_FRAMES = 128 };

static void begin_scene(Screen *screen, int width, int height)
{
    scene_begin(&screen->scene, width, height);
    screen->model_settings.gravity = server_gravity(screen->server);
    screen->model_settings.fov = client_fov(screen->client);
}

/* From a place in the interface, which is `inside` long, to a whole pixel of the window. */
static float stretch(float place, int inside, int window)
{
    return floorf(place * (float)window / (float)int_max(inside, 1) + 0.5f);
}

static Rect stretch_rect(const Scene *scene, Rect area, Rect rect)
{
    const int x = (int)stretch((float)rect.x, area.width, scene->width);
    const int y = (int)stretch((float)rect.y, area.height, scene->height);
    return (Rect){x, y, (int)stretch((float)(rect.x + rect.width), area.width, scene->width) - x,
                  (int)stretch((float)(rect.y + rect.height), area.height, scene->height) - y};
}

/* Stretches the quads from `first` on, which were laid out in `area`, over the window. */
static void stretch_overlay(Scene *scene, Rect area, size_t first)
{
    if (area.width == scene->width && area.height == scene->height)
        return;
    for (size_t i = first; i < scene->overlay.count; i++) {
        DrawQuad *quad = &scene->overlay.items[i];
        quad->left = stretch(quad->left, area.width, scene->width);
        quad->right = stretch(quad->right, area.width, scene->width);
        quad->top = stretch(quad->top, area.height, scene->height);
        quad->bottom = stretch(quad->bottom, area.height, scene->height);
    }
}

void screen_build(Screen *screen, bool loading)
{
    Scene *scene = &screen->scene;
    begin_scene(screen, screen->video->state.pixel_width, screen->video->state.pixel_height);
    const ClientPhase phase = client_phase(screen->client);
    const ClientState *state = phase == CLIENT_IN_GAME ? client_state(screen->client) : NULL;
    const Rect area = video_interface_area(screen->video);
    const HudFrame frame = {
        .width = area.width,
        .height = area.height,
        .real_time = screen->timestep->frame_time,
        .state = state,
        .loading = loading || phase == CLIENT_SIGNING_ON,
        .in_menu = ui_focus(screen->ui) == FOCUS_MENU,
    };
    hud_follow_level(screen->hud, screen->files, &frame);
    client_build_scene(screen->client, stretch_rect(scene, area, hud_viewport(screen->hud, &frame)), scene);
    if (screen->skip_view)
        scene->views.count = 0;
    const Picture *font = assets_picture(screen->assets, "conchars");
    debug_view_draw(&screen->debug_view, scene, font);
    const size_t hud_start = scene->overlay.count;
    hud_draw(screen->hud, &frame, &scene->overlay);
    stretch_overlay(scene, area, hud_start);
    debug_view_draw_report(&screen->debug_view, scene, font);
    demo_controls_draw(screen->demo_controls, &scene->overlay, font);

    const Canvas canvas = canvas_with_glyphs(
        canvas_over(&scene->overlay, font, scene->width, scene->height, canvas_whole_scale(scene->height, 480)),
        glyphs_source(screen->assets));
    if (screen->render_settings.speeds)
        speeds_draw(&screen->speeds, &canvas);
    if (screen->watch)
        watch_draw(screen->watch, &canvas);
    const size_t ui_start = scene->overlay.count;
    ui_draw(screen->ui, area.width, area.height, frame.real_time, &scene->overlay);
    stretch_overlay(scene, area, ui_start);
    glyphs_report(screen->assets);
}

void screen_draw(Screen *screen)
{
    Renderer *renderer = screen->video->renderer;
    if (!renderer)
        return;
    renderer->draw(renderer, &screen->scene);
    screenshot_after_draw(&screen->screenshots, screen->scene.width, screen->scene.height);
}

void screen_present(Screen *screen)
{
    if (screen->video->renderer)
        screen->video->display.present(screen->video->display.user);
}

void screen_show_loading(Screen *screen)
{
    if (screen->video->state.offscreen)
        return;
    screen_build(screen, true);
    screen_draw(screen);
    screen_present(screen);
}

bool screen_capture_view(Screen *screen, int width, int height, uint8_t *pixels)
{
    Renderer *renderer = screen->video->renderer;
    if (!renderer || client_phase(screen->client) != CLIENT_IN_GAME || width > screen->video->state.pixel_width ||
        height > screen->video->state.pixel_height)
        return false;
    begin_scene(screen, width, height);
    client_build_scene(screen->client, (Rect){0, 0, width, height}, &screen->scene);
    renderer->draw(renderer, &screen->scene);
    renderer->read_frame(renderer, pixels);
    return true;
}

/* Reading a frame back waits until the GPU has drawn it. */
static void run_timerefresh(void *owner, const Args *args)
{
    Screen *screen = owner;
    Renderer *renderer = screen->video->renderer;
    Scene *scene = &screen->scene;
    scene_begin(scene, screen->video->state.pixel_width, screen->video->state.pixel_height);
    client_build_scene(screen->client, (Rect){0, 0, scene->width, scene->height}, scene);
    Arena arena = {0};
    uint8_t *pixels = arena_alloc(&arena, (size_t)scene->width * (size_t)scene->height, 4);
    if (!renderer || scene->views.count == 0 || !pixels) {
        log_error(console_log(screen->console), "timerefresh needs a level in view");
    } else {
        const double began = clock_seconds(&screen->clock);
        for (int frame = 0; frame < TURN_FRAMES; frame++) {
            scene->views.items[0].angles.v[YAW] = 360.0f * (float)frame / TURN_FRAMES;
            renderer->draw(renderer, scene);
            scene->bursts.count = 0;
        }
        renderer->read_frame(renderer, pixels);
        const double seconds = clock_seconds(&screen->clock) - began;
        log_info(console_log(screen->console), "%f seconds (%f fps)", seconds, TURN_FRAMES / seconds);
    }
    arena_free(&arena);
}

bool screen_start(Screen *screen, Jobs jobs)
{
    static const CommandSpec commands[] = {
        {"timerefresh", run_timerefresh, "Time one turn on the spot, in 128 frames", COMMAND_NOT_FROM_SERVER},
    };
    static const CvarSpec cvars[] = {
        {"r_norefresh", "0", "Draw the status bar and the console, but no view", CVAR_FIELD(Screen, skip_view)},
    };
    Console *console = screen->console;
    screen->scene.settings = &screen->render_settings;
    screen->scene.model_settings = &screen->model_settings;
    screen->screenshots =
        (Screenshots){console, screen->files, screen->video->renderer, jobs, client_state(screen->client)->map_name};
    return render_cvars_declare(console, &screen->render_settings) &&
           model_cvars_declare(console, &screen->model_settings) && screenshot_declare(&screen->screenshots) &&
           cvar_declare(console, cvars, COUNT_OF(cvars), screen) &&
           command_declare(console, commands, COUNT_OF(commands), screen) &&
           debug_view_init(&screen->debug_view, console, screen->files, screen->server);
}

void screen_free(Screen *screen)
{
    debug_view_free(&screen->debug_view);
    scene_free(&screen->scene);
}
