/* Lines of text on a dark ground, for mappers' aids. */
#pragma once

#include "engine/scene/canvas.h"

/* Fills `area` from its top left, column by column. A line is wrapped at `columns` glyphs, and what has no room is left
 * out. Each line of `text` ends with a newline. */
void text_panel_draw(const Canvas *canvas, Area area, size_t columns, const char *text);
