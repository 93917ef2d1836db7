#include "engine/host/tools/text_panel.h"

#include "engine/base/scalar.h"

enum { MARGIN = 4, ROW_HEIGHT = GLYPH_SIZE + 1 };

/* Returns the text that is left. */
static const char *draw_column(const Canvas *canvas, Area area, size_t columns, const char *text, float *width)
{
    size_t rows = 0, widest = 0;
    for (const char *at = text; *at && (float)(2 * MARGIN + (rows + 1) * ROW_HEIGHT) <= area.height; rows++) {
        const char *start = at;
        widest = size_max(widest, charset_cells(start, canvas_wrap(start, columns, &at)));
    }
    *width = (float)(2 * MARGIN + widest * GLYPH_SIZE);
    if (rows > 0)
        canvas_fill(canvas, (Area){area.x, area.y, *width, (float)(2 * MARGIN + rows * ROW_HEIGHT)},
                    (Colour){0, 0, 0, 176});
    for (size_t row = 0; row < rows; row++) {
        const char *start = text;
        const size_t length = canvas_wrap(start, columns, &text);
        canvas_text_n(canvas, area.x + MARGIN, area.y + (float)(MARGIN + row * ROW_HEIGHT), 0, start, length);
    }
    return text;
}

void text_panel_draw(const Canvas *canvas, Area area, size_t columns, const char *text)
{
    const float right = area.x + area.width;
    while (*text && area.x < right) {
        float width;
        text = draw_column(canvas, area, columns, text, &width);
        area.x += width;
    }
}
