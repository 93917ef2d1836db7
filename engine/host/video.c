#include "engine/host/video.h"

#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"

#include <string.h>

enum { SAFE_WIDTH = 640, SAFE_HEIGHT = 480, MIN_WIDTH = 320, MIN_HEIGHT = 200, MAX_SIDE = 16384 };

#define SETTING(field) CVAR_FIELD(Video, field), .flags = CVAR_SAVED | CVAR_PLAYER_ONLY

static const CvarSpec cvars[] = {
    {"vid_fullscreen", "1", "Fill the screen", SETTING(fullscreen)},
    {"vid_desktopfullscreen", "1", "Fill the screen with a borderless window, and leave the display's mode alone",
     SETTING(use_desktop)},
    {"vid_borderless", "0", "Give the window no frame", SETTING(undecorated)},
    {"vid_width", "1280", "Width of the window, or of the exclusive mode", SETTING(width), .min = MIN_WIDTH,
     .max = MAX_SIDE},
    {"vid_height", "720", "Height of the window, or of the exclusive mode", SETTING(height), .min = MIN_HEIGHT,
     .max = MAX_SIDE},
    {"vid_refreshrate", "0", "Refresh rate of the exclusive mode; 0 is the desktop's", SETTING(refresh_rate),
     .max = 2000},
    {"vid_vsync", "1", "Wait for the display before showing each frame", CVAR_FIELD(Video, vsync), .flags = CVAR_SAVED},
    {"scr_pixelaspect", "1", "Width to height of the interface's pixels; 5:6 is as tall as at 320 by 200",
     CVAR_FIELD(Video, pixel_aspect), .flags = CVAR_SAVED},
};

Rect video_interface_area(const Video *video)
{
    const char *colon = strchr(video->pixel_aspect, ':');
    const float across = text_to_float(video->pixel_aspect), down = colon ? text_to_float(colon + 1) : 1;
    const float aspect = across > 0 && down > 0 ? float_clamp(across / down, 0.5f, 2) : 1;
    return (Rect){0, 0, (int)lroundf((float)video->state.pixel_width / float_max(aspect, 1)),
                  (int)lroundf((float)video->state.pixel_height * float_min(aspect, 1))};
}

static DisplayMode wanted_mode(const Video *video)
{
    const DisplayStyle full = video->use_desktop ? DISPLAY_BORDERLESS : DISPLAY_EXCLUSIVE;
    return (DisplayMode){video->fullscreen ? full : DISPLAY_WINDOW, video->width, video->height, video->refresh_rate,
                         video->undecorated};
}

static void store(Video *video, const char *name, int value, bool as_choice)
{
    Cvar *cvar = cvar_find(video->console, name);
    char text[16];
    text_format(text, sizeof text, "%d", value);
    if (cvar_number(cvar) != (float)value)
        (as_choice ? cvar_choose : cvar_set)(video->console, cvar, text);
}

static void store_mode(Video *video, DisplayMode mode, bool as_choice)
{
    store(video, "vid_fullscreen", mode.style != DISPLAY_WINDOW, as_choice);
    if (mode.style != DISPLAY_WINDOW)
        store(video, "vid_desktopfullscreen", mode.style == DISPLAY_BORDERLESS, as_choice);
    if (mode.style == DISPLAY_EXCLUSIVE)
        store(video, "vid_refreshrate", mode.refresh_rate, as_choice);
    if (mode.style != DISPLAY_BORDERLESS) {
        store(video, "vid_width", mode.width, as_choice);
        store(video, "vid_height", mode.height, as_choice);
    }
}

/* Tries the mode that the cvars ask for, then `fallback`, then a small window. */
static void apply_mode(Video *video, DisplayMode fallback, bool as_choice)
{
    const DisplayMode modes[] = {wanted_mode(video), fallback, {DISPLAY_WINDOW, SAFE_WIDTH, SAFE_HEIGHT}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Error error;
        if (video->display.set_mode(video->display.user, modes[i], &error)) {
            if (i > 0)
                store_mode(video, modes[i], as_choice);
            break;
        }
        log_warning(console_log(video->console), "cannot show %dx%d: %s", modes[i].width, modes[i].height, error.text);
    }
    video->state = video->display.state(video->display.user);
}

static void run_restart(void *owner, const Args *args)
{
    Video *video = owner;
    if (video->renderer)
        apply_mode(video, video->state.mode, args->source == SOURCE_PLAYER);
}

void video_toggle_fullscreen(Video *video)
{
    if (!video->renderer)
        return;
    store(video, "vid_fullscreen", video->state.mode.style == DISPLAY_WINDOW, true);
    apply_mode(video, video->state.mode, true);
}

static void run_toggle(void *owner, const Args *args)
{
    video_toggle_fullscreen(owner);
}

static void run_describe_modes(void *owner, const Args *args)
{
    const Video *video = owner;
    DisplayMode mode;
    for (size_t i = 0; video->renderer && video->display.mode_at(video->display.user, i, &mode); i++)
        log_info(console_log(video->console), "%5d x %4d  %3d Hz", mode.width, mode.height, mode.refresh_rate);
}

static void run_describe_current(void *owner, const Args *args)
{
    static const char *const styles[] = {"window", "borderless", "exclusive"};
    const Video *video = owner;
    log_info(console_log(video->console), "%dx%d pixels, %s, %d Hz", video->state.pixel_width,
             video->state.pixel_height, styles[video->state.mode.style], video->state.mode.refresh_rate);
}

static const CommandSpec commands[] = {
    {"vid_restart", run_restart, "Apply the vid_ cvars", COMMAND_NOT_FROM_SERVER},
    {"vid_toggle", run_toggle, "Switch between a window and the full screen, as Alt+Enter does",
     COMMAND_NOT_FROM_SERVER | COMMAND_FROM_ANY_KEY},
    {"vid_describemodes", run_describe_modes, "List the display's exclusive modes"},
    {"vid_describecurrentmode", run_describe_current, "Show the size and style of the display"},
};

/* Flags hold for this run alone. A size with no -fullscreen means a window. */
static void take_arguments(Video *video, const CommandLine *arguments)
{
    const int width = command_line_int(arguments, "-width", 0);
    const int height = command_line_int(arguments, "-height", 0);
    if (width || height) {
        store(video, "vid_width", width ? width : int_min(height, MAX_SIDE) * 4 / 3, false);
        store(video, "vid_height", height ? height : int_min(width, MAX_SIDE) * 3 / 4, false);
    }
    store(video, "vid_refreshrate", command_line_int(arguments, "-refreshrate", video->refresh_rate), false);

    if (command_line_has(arguments, "-fullscreen") || command_line_has(arguments, "-f")) {
        store(video, "vid_fullscreen", true, false);
        if (width || height)
            store(video, "vid_desktopfullscreen", false, false);
    } else if (width || height || command_line_has(arguments, "-window") || command_line_has(arguments, "-w")) {
        store(video, "vid_fullscreen", false, false);
    }
}

bool video_open(Video *video, Display display, Console *console, const CommandLine *arguments, Error *error)
{
    video->display = display;
    video->console = console;
    if (!cvar_declare(console, cvars, COUNT_OF(cvars), video) ||
        !command_declare(console, commands, COUNT_OF(commands), video))
        return error_out_of_memory(error);
    take_arguments(video, arguments);
    video->state = (DisplayState){wanted_mode(video), video->width, video->height, .focused = true, .offscreen = true};
    if (!display.open)
        return true;

    /* An exclusive mode is entered from a borderless window, which is then there to fall back to. */
    DisplayMode first = wanted_mode(video);
    const bool exclusive = first.style == DISPLAY_EXCLUSIVE;
    if (exclusive)
        first.style = DISPLAY_BORDERLESS;
    video->renderer = display.open(display.user, first, *console_log(console), error);
    if (!video->renderer)
        return false;
    if (exclusive)
        apply_mode(video, first, false);
    video->state = display.state(display.user);
    return true;
}

void video_update(Video *video, bool allow_vsync)
{
    if (!video->renderer)
        return;
    const DisplayMode before = video->state.mode;
    video->state = video->display.state(video->display.user);
    const DisplayMode now = video->state.mode;
    const bool dragged = now.width != before.width || now.height != before.height;
    if (dragged && now.style == DISPLAY_WINDOW && before.style == DISPLAY_WINDOW)
        store_mode(video, now, true);

    if (video->syncing != (video->vsync && allow_vsync)) {
        video->syncing = !video->syncing;
        video->display.set_vsync(video->display.user, video->syncing);
    }
}

void video_set_input(Video *video, bool capture_mouse, bool typing)
{
    if (!video->renderer || (video->captured == capture_mouse && video->typing == typing))
        return;
    video->captured = capture_mouse;
    video->typing = typing;
    video->display.set_input(video->display.user, capture_mouse, typing);
}

void video_set_pointer(Video *video, PointerLook look)
{
    const PointerLook last = video->pointer;
    const Handle picture = look.picture ? look.picture->id : (Handle){0};
    const bool is_same = handle_equal(picture, video->pointer_picture) && look.width == last.width &&
                         look.height == last.height && look.x == last.x && look.y == last.y;
    if (is_same || !video->display.set_pointer)
        return;
    video->pointer = look;
    video->pointer_picture = picture;
    video->display.set_pointer(video->display.user, look);
}

void video_set_caret(Video *video, Rect caret)
{
    if (!video->typing || !video->display.set_caret || (caret.x == video->caret.x && caret.y == video->caret.y))
        return;
    video->caret = caret;
    video->display.set_caret(video->display.user, caret);
}
