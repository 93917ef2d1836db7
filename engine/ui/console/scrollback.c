#include "engine/ui/console/scrollback.h"

#include "engine/base/scalar.h"
#include "engine/scene/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A longer line is broken, which bounds the work of wrapping one that is still growing. */
enum { LONGEST_LINE = 4096, LONGEST_LINE_BYTES = CHARACTER_MAX_BYTES * LONGEST_LINE, TAB_STOP = 4 };

static void forget_older_half(Scrollback *scrollback)
{
    size_t lines = 0;
    while (lines + 1 < scrollback->lines.count && scrollback->lines.items[lines].start < SCROLLBACK_LIMIT / 2)
        lines++;
    const size_t bytes = scrollback->lines.items[lines].start;
    array_remove(&scrollback->text, 0, bytes);
    array_remove(&scrollback->lines, 0, lines);
    for (size_t i = 0; i < scrollback->lines.count; i++)
        scrollback->lines.items[i].start -= bytes;
    scrollback->lines_settled = 0;
}

static void put(Scrollback *scrollback, Character character, double time)
{
    const bool ends_line = character.is_glyph && character.code == '\n';
    const bool is_tab = character.is_glyph && character.code == '\t';
    if (!array_reserve(&scrollback->text, scrollback->text.count + TAB_STOP + CHARACTER_MAX_BYTES + 2))
        return;
    if (!scrollback->line_open && !array_push(&scrollback->lines, (ScrollbackLine){scrollback->text.count, time}))
        return;
    ScrollbackLine *line = &scrollback->lines.items[scrollback->lines.count - 1];
    if (scrollback->overwrite && !ends_line)
        scrollback->text.count = line->start;
    scrollback->overwrite = false;
    line->time = time;

    const size_t column = scrollback->text.count > line->start ? scrollback->cells : 0;
    const size_t width = is_tab ? TAB_STOP - column % TAB_STOP : character.cells;
    char *end = scrollback->text.items + scrollback->text.count;
    memset(end, ' ', width);
    scrollback->text.count += is_tab ? width : charset_write(end, character);
    scrollback->cells = column + width;
    scrollback->line_open =
        !ends_line && column < LONGEST_LINE && scrollback->text.count - line->start < LONGEST_LINE_BYTES;
    if (!ends_line && !scrollback->line_open)
        scrollback->text.items[scrollback->text.count++] = '\n';
    if (scrollback->text.count > SCROLLBACK_LIMIT)
        forget_older_half(scrollback);
    scrollback->text.items[scrollback->text.count] = '\0';
}

void scrollback_print(Scrollback *scrollback, const char *text, double time)
{
    const bool coloured = charset_is_marked(text);
    for (text += coloured; *text;) {
        const Character next = charset_next(&text);
        if (next.is_glyph && next.code == '\r')
            scrollback->overwrite = true;
        else
            put(scrollback, coloured ? charset_coloured(next) : next, time);
    }
}

void scrollback_expire(Scrollback *scrollback)
{
    for (size_t i = 0; i < scrollback->lines.count; i++)
        scrollback->lines.items[i].time = -INFINITY;
}

void scrollback_wrap(Scrollback *scrollback, size_t columns)
{
    if (columns != scrollback->columns)
        scrollback->lines_settled = 0;
    scrollback->columns = columns;
    while (scrollback->rows.count > 0 &&
           scrollback->rows.items[scrollback->rows.count - 1].line >= scrollback->lines_settled)
        scrollback->rows.count--;

    const char *text = scrollback->text.items;
    for (size_t line = scrollback->lines_settled; line < scrollback->lines.count; line++) {
        const char *at = text + scrollback->lines.items[line].start;
        do {
            ScrollbackRow row = {.start = (size_t)(at - text), .line = line};
            row.length = canvas_wrap(at, columns, &at);
            (void)array_push(&scrollback->rows, row);
        } while (*at && at[-1] != '\n');
    }
    scrollback->lines_settled = scrollback->lines.count - scrollback->line_open;
}

char *scrollback_plain_text(const Scrollback *scrollback, size_t start, size_t length)
{
    char *plain = calloc(length + 1, 1);
    if (plain && start < scrollback->text.count) {
        memcpy(plain, scrollback->text.items + start, size_min(length, scrollback->text.count - start));
        charset_make_plain(plain);
    }
    return plain;
}

void scrollback_free(Scrollback *scrollback)
{
    array_free(&scrollback->text);
    array_free(&scrollback->lines);
    array_free(&scrollback->rows);
    *scrollback = (Scrollback){0};
}
