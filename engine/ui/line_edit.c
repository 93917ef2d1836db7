#include "engine/ui/line_edit.h"

#include "engine/base/charset.h"
#include "engine/base/encoding.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <math.h>
#include <string.h>

/* A mark belongs to the character before it. */
static bool continues_character(const char *at)
{
    return ((uint8_t)*at & 0xC0) == 0x80 || charset_next(&at).cells == 0;
}

void line_edit_set(LineEdit *line, const char *text)
{
    line->text[0] = line->composing[0] = '\0';
    line->cursor = 0;
    line_edit_insert(line, text);
}

void line_edit_insert(LineEdit *line, const char *text)
{
    while (*text && *text != '\n' && *text != '\r') {
        const uint32_t code = encoding_read_utf8(&text);
        if ((code < ' ' && code != '\t') || code == 127)
            continue;
        char bytes[UTF8_MAX_BYTES];
        const size_t size = encoding_write_utf8(bytes, code == '\t' ? ' ' : code), length = strlen(line->text);
        if (length + size >= sizeof line->text)
            return;
        char *at = line->text + line->cursor;
        memmove(at + size, at, length - line->cursor + 1);
        memcpy(at, bytes, size);
        line->cursor += size;
    }
}

void line_edit_erase(LineEdit *line, size_t from, size_t to)
{
    memmove(line->text + from, line->text + to, strlen(line->text + to) + 1);
    line->cursor = from;
}

static size_t place_before(const LineEdit *line, bool by_word)
{
    size_t at = line->cursor;
    while (by_word && at > 0 && line->text[at - 1] == ' ')
        at--;
    at -= at > 0;
    while (at > 0 && (by_word ? line->text[at - 1] != ' ' : continues_character(line->text + at)))
        at--;
    return at;
}

static size_t place_after(const LineEdit *line, bool by_word)
{
    size_t at = line->cursor;
    if (by_word) {
        at += strcspn(line->text + at, " ");
        return at + strspn(line->text + at, " ");
    }
    at += line->text[at] != '\0';
    while (continues_character(line->text + at))
        at++;
    return at;
}

static void paste(LineEdit *line, const UiServices *services)
{
    const char *text = services->read_clipboard ? services->read_clipboard(services->user) : NULL;
    if (text)
        line_edit_insert(line, text + strspn(text, "\r\n"));
}

static bool handle_shortcut(LineEdit *line, char letter, const UiServices *services)
{
    if ((letter == 'c' || letter == 'x') && line->text[0] && services->write_clipboard)
        services->write_clipboard(services->user, line->text);
    if (letter == 'v')
        paste(line, services);
    else if (letter == 'x' || letter == 'u')
        line_edit_set(line, "");
    else if (letter == 'w')
        line_edit_erase(line, place_before(line, true), line->cursor);
    else if (letter == 'a' || letter == 'e')
        line->cursor = letter == 'a' ? 0 : strlen(line->text);
    else
        return letter == 'c';
    return true;
}

bool line_edit_handle(LineEdit *line, const InputEvent *event, const UiServices *services)
{
    if (event->kind == INPUT_TEXT)
        line_edit_insert(line, event->text);
    if (event->kind == INPUT_TEXT || event->kind == INPUT_COMPOSE) {
        text_copy(line->composing, sizeof line->composing, event->kind == INPUT_COMPOSE ? event->text : "");
        return true;
    }
    if (event->kind != INPUT_KEY_DOWN)
        return false;

    /* Windows reports AltGr as Ctrl with Alt. */
    const bool control = (event->modifiers & (MODIFIER_CTRL | MODIFIER_ALT)) == MODIFIER_CTRL;
    if (event->key == KEY_LEFT)
        line->cursor = place_before(line, control);
    else if (event->key == KEY_RIGHT)
        line->cursor = place_after(line, control);
    else if (event->key == KEY_HOME || event->key == KEY_END)
        line->cursor = event->key == KEY_HOME ? 0 : strlen(line->text);
    else if (event->key == KEY_BACKSPACE)
        line_edit_erase(line, place_before(line, control), line->cursor);
    else if (event->key == KEY_DELETE)
        line_edit_erase(line, line->cursor, place_after(line, control));
    else if (event->key == KEY_INSERT && event->modifiers & MODIFIER_SHIFT)
        paste(line, services);
    else
        return control && handle_shortcut(line, event->letter, services);
    return true;
}

float line_edit_leading(const LineEdit *line, const Canvas *canvas)
{
    return float_max(canvas_leading(canvas, line->text, SIZE_MAX), canvas_leading(canvas, line->composing, SIZE_MAX));
}

Rect line_edit_draw(const LineEdit *line, const Canvas *canvas, float x, float y, float width, double time)
{
    char text[LINE_EDIT_SIZE + LINE_EDIT_COMPOSING_SIZE];
    text_format(text, sizeof text, "%.*s%s%s", (int)line->cursor, line->text, line->composing,
                line->text + line->cursor);
    const size_t columns = (size_t)float_max(width / GLYPH_SIZE, 1);
    const char *first = text;
    size_t cursor = charset_cells(text, line->cursor + strlen(line->composing));
    while (cursor >= columns)
        cursor -= charset_next(&first).cells;
    canvas_text_n(canvas, x, y, 0, first, charset_fit(first, columns));

    const float caret = x + (float)cursor * GLYPH_SIZE, below = y + GLYPH_SIZE - 1;
    const float draft = (float)size_min(charset_cells(line->composing, SIZE_MAX), cursor) * GLYPH_SIZE;
    const float drop = 1 + canvas_leading(canvas, line->composing, SIZE_MAX) / 2;
    canvas_fill(canvas, (Area){caret - draft, below + drop, draft, 1}, COLOUR_WHITE);
    if (fmod(time, 1) < 0.7)
        canvas_fill(canvas, (Area){caret, below, GLYPH_SIZE - 1, 1}, COLOUR_WHITE);
    return canvas_clipped(canvas, (Area){caret - draft, y, GLYPH_SIZE, GLYPH_SIZE + drop}).clip;
}
