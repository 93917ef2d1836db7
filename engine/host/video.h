/* Keeps the display and the vid_ cvars in step, and falls back when a mode fails. */
#pragma once

#include "engine/console/command_line.h"
#include "engine/host/devices.h"

/* Starts zeroed. */
typedef struct {
    Display display;
    Console *console;
    Renderer *renderer; /* NULL with no display */
    DisplayState state; /* as of the last video_update */

    bool fullscreen, use_desktop, undecorated, vsync;
    int width, height, refresh_rate;

    bool syncing, captured, typing;
    Rect caret;
    PointerLook pointer; /* its picture may be gone, and is known by `pointer_picture` */
    Handle pointer_picture;
    const char *pixel_aspect; /* cvar */
} Video;

/* The size on which the status bar, the menus and the console are laid out, before they are stretched over the window.
 * It is the window's own size unless `scr_pixelaspect` is set. */
Rect video_interface_area(const Video *video);

/* Declares the cvars and commands, and opens the display if there is one. */
bool video_open(Video *video, Display display, Console *console, const CommandLine *arguments, Error *error);
/* Call it once a frame. A benchmark passes false for `allow_vsync`. */
void video_update(Video *video, bool allow_vsync);
void video_set_input(Video *video, bool capture_mouse, bool typing);
void video_set_caret(Video *video, Rect caret);
void video_set_pointer(Video *video, PointerLook look);
void video_toggle_fullscreen(Video *video);
