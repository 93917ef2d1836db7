#include "engine/host/screen.h"

#include "engine/assets/glyphs.h"
#include "engine/base/angles.h"
#include "engine/console/console.h"
#include "engine/host/commands/settings_cvars.h"
#include "engine/host/split/panes.h"
#include "engine/host/tools/text_panel.h"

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

/* Moves the quads from `first` on, which were laid out in a pane of `area`, to their place in the window. */
static void stretch_overlay(Scene *scene, Rect area, Rect pane, size_t first)
{
    if (area.width == scene->width && area.height == scene->height && pane.x == 0 && pane.y == 0)
        return;
    for (size_t i = first; i < scene->overlay.count; i++) {
        DrawQuad *quad = &scene->overlay.items[i];
        quad->left = stretch(quad->left + (float)pane.x, area.width, scene->width);
        quad->right = stretch(quad->right + (float)pane.x, area.width, scene->width);
        quad->top = stretch(quad->top + (float)pane.y, area.height, scene->height);
        quad->bottom = stretch(quad->bottom + (float)pane.y, area.height, scene->height);
    }
}

/* One player's part of a frame. */
typedef struct {
    bool is_shown, has_view;
    Rect place;
    HudFrame frame;
} Pane;

/* A demo and the model viewer have the whole window. */
static int count_panes(const Screen *screen)
{
    const ClientState *state = client_state(screen->client);
    return client_phase(screen->client) == CLIENT_IN_GAME && !state->demo && !state->caption[0]
               ? local_players_count(screen->players)
               : 1;
}

typedef struct {
    Rect area; /* that the interface is laid out on */
    double real_time;
    bool loading, in_menu, shows_hud;
} Layout;

static Pane add_view(Screen *screen, const LocalPlayer *player, const Layout *layout, Rect place)
{
    Scene *scene = &screen->scene;
    const ClientPhase phase = client_phase(player->client);
    const HudFrame frame = {
        .width = place.width,
        .height = place.height,
        .real_time = layout->real_time,
        .state = phase == CLIENT_IN_GAME ? client_state(player->client) : NULL,
        .loading = layout->loading || phase == CLIENT_SIGNING_ON,
        .in_menu = layout->in_menu,
        .is_split = place.width != layout->area.width || place.height != layout->area.height,
    };
    hud_follow_level(player->hud, screen->files, &frame);
    Rect viewport = layout->shows_hud ? hud_viewport(player->hud, &frame) : (Rect){0, 0, place.width, place.height};
    viewport.x += place.x;
    viewport.y += place.y;
    const size_t views = scene->views.count;
    client_widen_view(player->client, panes_widening(layout->area, place));
    if (!hud_build_view(player->hud, &frame, stretch_rect(scene, layout->area, place), scene) && !screen->skip_view)
        client_build_scene(player->client, stretch_rect(scene, layout->area, viewport), scene);
    return (Pane){true, scene->views.count > views, place, frame};
}

static void add_views(Screen *screen, const Layout *layout, Pane panes[MAX_LOCAL_PLAYERS])
{
    const int count = count_panes(screen);
    int index = 0;
    shared_scene_begin(&screen->shared);
    for (LocalPlayer *player = NULL; local_players_next(screen->players, &player); index++) {
        if (index < count)
            panes[player->number] = add_view(screen, player, layout,
                                             panes_place(layout->area, index, count, screen->players->side_by_side));
        if (count > 1)
            shared_scene_take_part(&screen->shared, &screen->scene, client_fov(player->client));
    }
    shared_scene_finish(&screen->shared, &screen->scene);
}

/* It lies below the middle, clear of the game's own messages and of the status bar. */
static void draw_notice(const Canvas *canvas, const char *notice)
{
    const size_t columns = strlen(notice);
    const float left = floorf((canvas->width - (float)((columns + 1) * GLYPH_SIZE)) / 2);
    text_panel_draw(canvas, (Area){left, floorf(canvas->height * 0.65f), canvas->width, 2 * GLYPH_SIZE + 1}, columns,
                    notice);
}

static void draw_pane(Screen *screen, const LocalPlayer *player, Rect area, const Pane *pane)
{
    Scene *scene = &screen->scene;
    const Rect place = pane->place;
    const size_t start = scene->overlay.count;
    const bool is_split = pane->frame.is_split;
    const Canvas canvas = is_split ? ui_pane_canvas(screen->ui, &scene->overlay, place) : (Canvas){0};
    if (player->number == 0)
        ui_set_first_pane(screen->ui, is_split ? place : (Rect){0});
    if (is_split && !pane->has_view)
        canvas_fill(&canvas, (Area){0, 0, canvas.width, canvas.height}, (Colour){0, 0, 0, 255});
    hud_draw(player->hud, &pane->frame, &scene->overlay);
    if (is_split)
        panes_draw(player, &canvas, place, pane->frame.real_time);
    if (is_split && player->number == 0 && !pane->frame.loading)
        draw_notice(&canvas, screen->notice);
    stretch_overlay(scene, area, place, start);
}

static void add_game(Screen *screen, const Layout *layout, const Picture *font)
{
    Scene *scene = &screen->scene;
    Pane panes[MAX_LOCAL_PLAYERS] = {0};
    add_views(screen, layout, panes);
    if (screen->skip_view)
        scene->views.count = 0;
    debug_view_draw(&screen->debug_view, scene, font);
    for (LocalPlayer *player = NULL; local_players_next(screen->players, &player);)
        if (panes[player->number].is_shown && layout->shows_hud)
            draw_pane(screen, player, layout->area, &panes[player->number]);
}

void screen_build_film(Screen *screen, int width, int height, double real_time, bool shows_hud)
{
    begin_scene(screen, width, height);
    screen->scene.target = SCENE_INTO_FILM;
    add_game(screen, &(Layout){{0, 0, width, height}, real_time, .shows_hud = shows_hud},
             assets_picture(screen->assets, "conchars"));
}

void screen_show_film(Screen *screen, float share, double seconds_left)
{
    Scene *scene = &screen->scene;
    begin_scene(screen, screen->video->state.pixel_width, screen->video->state.pixel_height);
    scene->target = SCENE_OVER_FILM;
    demo_controls_draw_filming(screen->demo_controls, &scene->overlay, assets_picture(screen->assets, "conchars"),
                               share, seconds_left);
    screen_draw(screen);
    screen_present(screen);
}

void screen_build(Screen *screen, bool loading)
{
    Scene *scene = &screen->scene;
    begin_scene(screen, screen->video->state.pixel_width, screen->video->state.pixel_height);
    const Rect area = video_interface_area(screen->video);
    const Picture *font = assets_picture(screen->assets, "conchars");
    add_game(screen,
             &(Layout){area, screen->timestep->frame_time, loading, ui_focus(screen->ui) == FOCUS_MENU,
                       !client_demo_progress(screen->client).free_camera},
             font);
    debug_view_draw_report(&screen->debug_view, scene, font);
    demo_controls_draw(screen->demo_controls, &scene->overlay, font);
    const Canvas whole =
        canvas_over(&scene->overlay, font, scene->width, scene->height, canvas_whole_scale(scene->height, 300));
    if (count_panes(screen) == 1 && !loading)
        draw_notice(&whole, screen->notice);

    const Canvas canvas = canvas_with_glyphs(
        canvas_over(&scene->overlay, font, scene->width, scene->height, canvas_whole_scale(scene->height, 480)),
        glyphs_source(screen->assets));
    if (screen->render_settings.speeds)
        speeds_draw(&screen->speeds, &canvas);
    if (screen->watch)
        watch_draw(screen->watch, &canvas);
    const size_t ui_start = scene->overlay.count;
    ui_draw(screen->ui, area.width, area.height, screen->timestep->frame_time, &scene->overlay);
    stretch_overlay(scene, area, area, ui_start);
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

bool screen_can_capture(const Screen *screen, int width, int height)
{
    const Video *video = screen->video;
    return video->renderer && client_phase(screen->client) == CLIENT_IN_GAME && !client_state(screen->client)->demo &&
           width <= video->state.pixel_width && height <= video->state.pixel_height;
}

void screen_capture_view(Screen *screen, int width, int height, uint8_t *pixels)
{
    Renderer *renderer = screen->video->renderer;
    begin_scene(screen, width, height);
    client_widen_view(screen->client, 1);
    client_build_scene(screen->client, (Rect){0, 0, width, height}, &screen->scene);
    renderer->draw(renderer, &screen->scene);
    renderer->read_frame(renderer, pixels);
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
            scene_first_view(scene)->angles.v[YAW] = 360.0f * (float)frame / TURN_FRAMES;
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
    shared_scene_free(&screen->shared);
    scene_free(&screen->scene);
}
