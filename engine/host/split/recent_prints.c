#include "engine/host/split/recent_prints.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <string.h>

void recent_prints_add(RecentPrints *prints, const char *text, double time)
{
    PrintedLine *last = &prints->lines[RECENT_PRINTS - 1];
    while (*text) {
        if (!prints->is_mid_line) {
            memmove(prints->lines, prints->lines + 1, (RECENT_PRINTS - 1) * sizeof *last);
            last->text[0] = '\0';
        }
        const size_t length = strcspn(text, "\n"), used = strlen(last->text);
        text_copy(last->text + used, size_min(length + 1, sizeof last->text - used), text);
        last->time = time;
        prints->is_mid_line = !text[length];
        text += length + !prints->is_mid_line;
    }
}

void recent_prints_draw(const RecentPrints *prints, const Canvas *canvas, double since)
{
    const size_t columns = (size_t)float_max(canvas->width / GLYPH_SIZE - 2, 1);
    float y = 0;
    for (const PrintedLine *line = prints->lines; line < prints->lines + RECENT_PRINTS; line++) {
        if (line->time <= since)
            continue;
        const bool is_marked = charset_is_marked(line->text);
        char text[CHARSET_GROWTH * PRINT_LINE_SIZE];
        charset_from_game(text, sizeof text, line->text + is_marked);
        for (const char *row = text, *next; *row; row = next) {
            const size_t length = canvas_wrap(row, columns, &next);
            const float leading = canvas_leading(canvas, row, length);
            canvas_text_n(canvas, GLYPH_SIZE, y + leading / 2, is_marked ? TEXT_ALTERNATE : 0, row, length);
            y += GLYPH_SIZE + leading;
        }
    }
}
