/* The console as the player sees it: the sliding sheet, and the newest lines over the game. Starts zeroed. */
#pragma once

#include "engine/ui/console/prompt.h"
#include "engine/ui/console/scrollback.h"

typedef struct {
    float scale, width, alpha, brightness, speed;
    float notify_seconds, fade_seconds;
    bool notify_centred, notify_fades;
} ConsoleSettings;

typedef struct {
    UiContext *context;
    ConsoleSettings settings;
    Scrollback scrollback;
    Prompt prompt;
    float drop;    /* the share of the window that it covers */
    size_t scroll; /* rows back from the newest */
    /* The selection runs between two places in the scrollback's text, in either order. */
    size_t anchor, reach;
    bool selecting;
} ConsoleView;

/* Once `context` is set: declares its cvars, `clear` and `condump`. False when memory runs out. */
bool console_view_start(ConsoleView *view);
void console_view_free(ConsoleView *view);

void console_view_handle(ConsoleView *view, const InputEvent *event);
/* Moves towards covering the share `target` of the window. */
void console_view_slide(ConsoleView *view, float target, double seconds);
/* The whole window, at the console's scale. */
Canvas console_view_canvas(const ConsoleView *view, DrawList *list);
/* The same for a part of the window, of that size. */
Canvas console_view_canvas_for(const ConsoleView *view, DrawList *list, int width, int height);
/* `opaque` when there is nothing behind it. */
void console_view_draw_sheet(const ConsoleView *view, const Canvas *canvas, bool opaque);
void console_view_draw_text(ConsoleView *view, const Canvas *canvas, bool with_prompt);
/* Returns the height that the lines took. */
float console_view_draw_recent(ConsoleView *view, const Canvas *canvas);
