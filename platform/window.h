/* The SDL window, its OpenGL context, and the renderer that draws in it. */
#pragma once

#include "engine/base/jobs.h"
#include "engine/host/devices.h"

#include <SDL.h>

/* Starts zeroed, but for the first four fields. */
typedef struct {
    Jobs jobs;
    bool debug, minimum_limits;
    Jobs spare_jobs; /* these are as in GlRendererOptions */

    SDL_Window *handle;
    SDL_GLContext context;
    SDL_Cursor *cursor; /* NULL for the system's */
    Renderer *renderer;
    DisplayMode mode;
    bool offscreen;
} Window;

Display window_display(Window *window);
/* Turns a place in the desktop's units into pixels, which are smaller on a high-DPI screen. */
void window_to_pixels(const Window *window, float *x, float *y);
void window_close(Window *window);
/* Once the GL driver is unloaded, a leak checker cannot tell its memory from ours. So in a sanitized build this holds
 * it for good, and returns true: then SDL_Quit must be left out. Call it before window_close. */
bool window_keep_driver(const Window *window);
