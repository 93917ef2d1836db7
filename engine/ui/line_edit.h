/* One line of text being typed. A zeroed LineEdit is empty and ready. */
#pragma once

#include "engine/scene/canvas.h"
#include "engine/ui/ui.h"

enum { LINE_EDIT_SIZE = 1024, LINE_EDIT_COMPOSING_SIZE = 256 };

typedef struct {
    char text[LINE_EDIT_SIZE];                /* UTF-8 */
    size_t cursor;                            /* in bytes, at the start of a character */
    char composing[LINE_EDIT_COMPOSING_SIZE]; /* an input method's draft, which is shown at the cursor */
} LineEdit;

void line_edit_set(LineEdit *line, const char *text);
/* Types at the cursor as much as fits, up to the first line break, leaving out control characters. */
void line_edit_insert(LineEdit *line, const char *text);
void line_edit_erase(LineEdit *line, size_t from, size_t to);
/* Takes typed text and the keys that move, erase, cut, copy and paste. False for any other event. */
bool line_edit_handle(LineEdit *line, const InputEvent *event, const UiServices *services);
/* As canvas_leading. */
float line_edit_leading(const LineEdit *line, const Canvas *canvas);
/* Draws the part around the cursor that fits `width` units. The cursor blinks with `time`.
 * Returns the cursor's place in window pixels. */
Rect line_edit_draw(const LineEdit *line, const Canvas *canvas, float x, float y, float width, double time);
