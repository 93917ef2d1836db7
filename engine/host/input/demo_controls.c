#include "engine/host/input/demo_controls.h"

#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/host/film/film.h"
#include "engine/hud/demo_bar.h"

typedef struct {
    Key keys[3];
    const char *line;
    const char *held_line; /* for each repeat; may be NULL */
    float speed_factor;    /* in place of a line */
    bool in_free_camera;
} DemoKey;

static const DemoKey demo_keys[] = {
    {{KEY_SPACE, KEY_PAD_A, KEY_MOUSE1}, "pause"},
    {{KEY_LEFT, KEY_PAD_LEFT, KEY_WHEEL_DOWN}, "demoseek -5", "demoseek -1"},
    {{KEY_RIGHT, KEY_PAD_RIGHT, KEY_WHEEL_UP}, "demoseek +5", "demoseek +1"},
    {{KEY_PAGE_DOWN, KEY_PAD_LEFT_SHOULDER}, "demoseek -30"},
    {{KEY_PAGE_UP, KEY_PAD_RIGHT_SHOULDER}, "demoseek +30"},
    {{',', KEY_PAD_LEFT_TRIGGER}, "demoseek -0.05", "demoseek -0.05", .in_free_camera = true},
    {{'.', KEY_PAD_RIGHT_TRIGGER}, "demoseek +0.05", "demoseek +0.05", .in_free_camera = true},
    {{'f', KEY_PAD_Y}, "demofreecam", .in_free_camera = true},
    {{'i', KEY_PAD_LEFT_THUMB}, "demomark in"},
    {{'o', KEY_PAD_RIGHT_THUMB}, "demomark out"},
    {{'v', KEY_PAD_X}, "menu_film", .in_free_camera = true},
    {{KEY_HOME}, "demoseek 0"},
    {{KEY_UP, KEY_PAD_UP}, .speed_factor = 2},
    {{KEY_DOWN, KEY_PAD_DOWN}, .speed_factor = 0.5f},
};

bool demo_controls_declare(DemoControls *controls)
{
    static const CvarSpec cvars[] = {
        {"scr_demobar_timeout", "2", "Seconds that a demo's timeline stays after its last use; 0 always, -1 never",
         CVAR_FIELD(DemoControls, timeout), CVAR_SAVED, -1, 3600},
    };
    return cvar_declare(controls->console, cvars, COUNT_OF(cvars), controls);
}

static bool is_watching(const DemoControls *controls)
{
    return client_demo_progress(controls->client).playing && !client_is_attracting(controls->client) &&
           ui_focus(controls->ui) == FOCUS_GAME;
}

bool demo_controls_active(const DemoControls *controls)
{
    return is_watching(controls) && !client_demo_progress(controls->client).free_camera;
}

bool demo_controls_is_filming(const DemoControls *controls)
{
    return film_is_active(controls->film);
}

/* With no list or font, it serves to find what the pointer is over. */
static Canvas window_canvas(const DemoControls *controls, DrawList *list, const Picture *font)
{
    const int width = controls->video->state.pixel_width, height = controls->video->state.pixel_height;
    return canvas_over(list, font, width, height, canvas_whole_scale(height, 360));
}

static void wake(DemoControls *controls)
{
    controls->shown_until = controls->timestep->frame_time + controls->timeout;
}

static void run_with(DemoControls *controls, const char *command, float number, const char *unit)
{
    char line[64];
    text_format(line, sizeof line, "%s %f%s", command, number, unit);
    console_run(controls->console, SOURCE_PLAYER, line);
}

static void seek_to_pointer(DemoControls *controls)
{
    const Canvas canvas = window_canvas(controls, NULL, NULL);
    run_with(controls, "demoseek", 100 * demo_bar_share_at(&canvas, controls->pointer_x), "%");
}

static const DemoKey *find_key(Key key)
{
    for (const DemoKey *entry = demo_keys; entry < demo_keys + COUNT_OF(demo_keys); entry++)
        for (size_t i = 0; i < COUNT_OF(entry->keys) && entry->keys[i]; i++)
            if (entry->keys[i] == key)
                return entry;
    return NULL;
}

static bool press(DemoControls *controls, const InputEvent *event)
{
    const DemoKey *entry = find_key(event->key);
    if (!entry || !(entry->in_free_camera || demo_controls_active(controls)))
        return false;
    wake(controls);
    controls->by_pad = event->key >= KEY_PAD_A;
    const Canvas canvas = window_canvas(controls, NULL, NULL);
    const char *line = event->repeat ? entry->held_line : entry->line;
    if (event->key == KEY_MOUSE1 && controls->timeout >= 0 &&
        demo_bar_hits(&canvas, controls->pointer_x, controls->pointer_y)) {
        controls->dragging = true;
        seek_to_pointer(controls);
    } else if (line) {
        console_run(controls->console, SOURCE_PLAYER, line);
    } else if (!event->repeat) {
        run_with(controls, "demospeed", client_demo_progress(controls->client).speed * entry->speed_factor, "");
    }
    return true;
}

bool demo_controls_handle(DemoControls *controls, const InputEvent *event)
{
    if (demo_controls_is_filming(controls)) {
        if (event->kind == INPUT_KEY_DOWN && (event->key == KEY_ESCAPE || event->key == KEY_PAD_B))
            film_cancel(controls->film);
        return event->kind == INPUT_KEY_DOWN;
    }
    const bool active = demo_controls_active(controls);
    if (!active || (event->kind == INPUT_KEY_UP && event->key == KEY_MOUSE1))
        controls->dragging = false;
    if (event->kind == INPUT_POINTER) {
        controls->pointer_x = event->x;
        controls->pointer_y = event->y;
        if (active)
            wake(controls);
        if (controls->dragging)
            seek_to_pointer(controls);
    }
    return is_watching(controls) && event->kind == INPUT_KEY_DOWN && press(controls, event);
}

void demo_controls_draw(DemoControls *controls, DrawList *overlay, const Picture *font)
{
    const DemoProgress progress = client_demo_progress(controls->client);
    const bool active = demo_controls_active(controls);
    /* It shows by itself so that a player learns of it, but stays out of a script's pictures. */
    const bool greets = active && !controls->was_active && !controls->video->state.offscreen;
    if (greets || (active && progress.changes > controls->seen_changes))
        wake(controls);
    controls->was_active = active;
    controls->seen_changes = progress.changes;
    if (!active || (controls->timeout != 0 && controls->timestep->frame_time >= controls->shown_until))
        return;
    const Canvas canvas = window_canvas(controls, overlay, font);
    demo_bar_draw(&canvas, &progress, controls->by_pad);
}

void demo_controls_draw_filming(const DemoControls *controls, DrawList *overlay, const Picture *font, float share,
                                double seconds_left)
{
    const Canvas canvas = window_canvas(controls, overlay, font);
    demo_bar_draw_filming(&canvas, share, seconds_left);
}
