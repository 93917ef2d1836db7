/* A canvas's text: Quake's font, another for what that lacks, and where rows break. */
#include "engine/scene/canvas.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <math.h>
#include <utf8proc.h>

enum { FONT_COLUMNS = 16, FORMATTED_SIZE = 512, MOST_PARTS = 4 };
/* The other font's glyphs are made of this many rows of dots, and cannot be read with fewer pixels. */
enum { DOT_ROWS = 16, DOT_ROWS_ABOVE_BASELINE = 14, MOST_GLYPH_PIXELS = 64 };
/* In cells. Letters are drawn taller than a cell, since they fill less of their height than Quake's do. */
static const float baseline = 7.0f / 8, letter_height = 1.375f, mark_height = 1.125f, capital_lift = 0.1875f,
                   wide_width = 1.5f;

static void draw_glyph(const Canvas *canvas, Area cell, uint32_t code)
{
    if (!canvas->font || code == ' ')
        return;
    const uint32_t row = code / FONT_COLUMNS, column = code % FONT_COLUMNS;
    const float width = (float)canvas->font->width / FONT_COLUMNS, height = (float)canvas->font->height / FONT_COLUMNS;
    canvas_picture_part(canvas, cell, canvas->font, (Area){(float)column * width, (float)row * height, width, height});
}

void canvas_glyph(const Canvas *canvas, float x, float y, int glyph)
{
    draw_glyph(canvas, (Area){x, y, GLYPH_SIZE, GLYPH_SIZE}, (uint32_t)glyph % CHARSET_GLYPHS);
}

/* Where a character of the other font goes. */
static Area place_of(const Canvas *canvas, Area cell, Character character)
{
    const float least = DOT_ROWS / canvas->scale;
    if (character.cells > 1) {
        const float width = float_clamp(least, cell.width * wide_width, 2 * cell.width);
        const float height = float_max(cell.height, least);
        return (Area){cell.x + cell.width - width / 2, cell.y + (cell.height - height) / 2, width, height};
    }
    const float height = character.cells ? float_max(cell.height * letter_height, least)
                                         : float_max(cell.height * mark_height, least * 3 / 4);
    const float top = cell.y + cell.height * baseline - height * DOT_ROWS_ABOVE_BASELINE / DOT_ROWS;
    return (Area){cell.x, top, cell.width, height};
}

/* False if the other font lacks it. A picture has the pixels that it covers, unless that would make it huge. */
static bool draw_from_other_font(const Canvas *canvas, Area cell, Character character)
{
    const GlyphSource *source = &canvas->more_glyphs;
    const Area place = place_of(canvas, cell, character);
    const float pixels = float_max(place.width, place.height) * canvas->scale;
    const float rate = canvas->scale / ceilf(pixels / MOST_GLYPH_PIXELS);
    GlyphRequest request = {character.code, float_to_int(place.width * rate + 0.5f),
                            float_to_int(place.height * rate + 0.5f), .is_mark = character.cells == 0};
    request.shadow = (request.height + DOT_ROWS / 2) / DOT_ROWS;
    const Picture *picture =
        source->find && request.width > 0 && request.height > 0 ? source->find(source->user, request) : NULL;
    if (!picture)
        return false;
    const uint8_t *ink = source->ink(source->user, canvas->font, character.alternate);
    Canvas inked = *canvas;
    inked.colour =
        (Colour){(uint8_t)(ink[0] * canvas->colour.red / 255), (uint8_t)(ink[1] * canvas->colour.green / 255),
                 (uint8_t)(ink[2] * canvas->colour.blue / 255), canvas->colour.alpha};
    const Canvas snapped = canvas_part(&inked, place);
    canvas_stretch(&snapped, (Area){0, 0, (float)picture->width / rate, (float)picture->height / rate}, picture);
    return true;
}

static void draw_ascii(const Canvas *canvas, Area cell, char letter, bool alternate)
{
    draw_glyph(canvas, cell, (uint8_t)letter | (alternate && letter != ' ' ? GLYPH_ALTERNATE : 0));
}

static bool is_mark(uint32_t code)
{
    const utf8proc_category_t kind = utf8proc_category((utf8proc_int32_t)code);
    return kind == UTF8PROC_CATEGORY_MN || kind == UTF8PROC_CATEGORY_ME;
}

/* Splits an accented Latin letter into an ASCII one and its marks, and returns the count; or else 0. */
static size_t split_accents(uint32_t code, utf8proc_int32_t parts[MOST_PARTS])
{
    const utf8proc_ssize_t count =
        utf8proc_decompose_char((utf8proc_int32_t)code, parts, MOST_PARTS, UTF8PROC_DECOMPOSE, NULL);
    return count > 0 && count <= MOST_PARTS && parts[0] < GLYPH_ALTERNATE ? (size_t)count : 0;
}

/* Curly quotes, dashes and spaces look best as Quake's own. Returns that glyph, or NUL. */
static char lookalike(Character character)
{
    enum { NO_BREAK_SPACE = 0xA0, FIRST_PUNCTUATION = 0x2000, LAST_PUNCTUATION = 0x2022 };
    const uint32_t code = character.code;
    char spelling[CHARACTER_MAX_BYTES + 1];
    const bool is_punctuation = code == NO_BREAK_SPACE || (code >= FIRST_PUNCTUATION && code <= LAST_PUNCTUATION);
    return (char)(is_punctuation && charset_spell(code, spelling) ? spelling[0] : '\0');
}

/* A Latin word stays in Quake's font, with the other font's accents on it. */
static void draw_code_point(const Canvas *canvas, Area cell, Character character)
{
    utf8proc_int32_t parts[MOST_PARTS];
    const size_t count = split_accents(character.code, parts);
    char spelling[CHARACTER_MAX_BYTES + 1] = {(char)(count ? parts[0] : lookalike(character))};
    if (!spelling[0] && draw_from_other_font(canvas, cell, character))
        return;
    if (!spelling[0] && !(charset_spell(character.code, spelling) && spelling[0]))
        spelling[0] = '?';
    draw_ascii(canvas, cell, spelling[0], character.alternate);
    for (size_t i = 1; i < count; i++) {
        enum { CLASS_ABOVE = 230 };
        const bool is_over_capital =
            text_lower(spelling[0]) != spelling[0] && utf8proc_get_property(parts[i])->combining_class == CLASS_ABOVE;
        Area place = cell;
        place.y -= is_over_capital ? cell.height * capital_lift : 0;
        draw_from_other_font(canvas, place, (Character){(uint32_t)parts[i], .alternate = character.alternate});
    }
}

/* Text that is out of sight must not take room among the other font's pictures. */
static bool is_near_view(const Canvas *canvas, Area cell)
{
    const Area around = {cell.x - cell.width, cell.y - cell.height, 4 * cell.width, 3 * cell.height};
    if (!isfinite((around.x + around.y + around.width + around.height) * canvas->scale))
        return false;
    const Rect seen = canvas_clipped(canvas, around).clip;
    return seen.width > 0 && seen.height > 0;
}

void canvas_character(const Canvas *canvas, Area cell, Character character)
{
    if (character.is_glyph) {
        draw_glyph(canvas, cell, character.code);
    } else if (!canvas->font || !is_near_view(canvas, cell)) {
        return;
    } else if (character.cells > 0) {
        draw_code_point(canvas, cell, character);
    } else if (is_mark(character.code)) {
        cell.x -= cell.width;
        draw_from_other_font(canvas, cell, character);
    }
}

void canvas_text_n(const Canvas *canvas, float x, float y, unsigned style, const char *text, size_t length)
{
    const float width = style & (TEXT_RIGHT | TEXT_CENTRED) ? (float)charset_cells(text, length) * GLYPH_SIZE : 0;
    const float start = x - (style & TEXT_RIGHT ? width : width / 2);
    size_t column = 0;
    for (const char *at = text; (size_t)(at - text) < length && *at;) {
        Character next = charset_next(&at);
        if (style & TEXT_ALTERNATE) {
            next.code |= next.is_glyph && next.code != ' ' ? GLYPH_ALTERNATE : 0;
            next.alternate = true;
        }
        canvas_character(canvas, (Area){start + (float)column * GLYPH_SIZE, y, GLYPH_SIZE, GLYPH_SIZE}, next);
        column += next.cells;
    }
}

void canvas_text(const Canvas *canvas, float x, float y, unsigned style, const char *text)
{
    canvas_text_n(canvas, x, y, style, text, SIZE_MAX);
}

void canvas_format(const Canvas *canvas, float x, float y, unsigned style, const char *format, ...)
{
    char text[FORMATTED_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    canvas_text(canvas, x, y, style, text);
}

float canvas_leading(const Canvas *canvas, const char *text, size_t length)
{
    enum { GAP = 2 };
    float leading = 0;
    for (const char *at = text; canvas->more_glyphs.find && (size_t)(at - text) < length && *at;) {
        const Character next = charset_next(&at);
        if (next.cells > 1)
            return float_max(DOT_ROWS / canvas->scale - GLYPH_SIZE, 0) + GAP;
        if (!next.is_glyph && leading == 0 && !lookalike(next))
            leading = float_max(DOT_ROWS_ABOVE_BASELINE / canvas->scale - GLYPH_SIZE, GAP);
    }
    return leading;
}

static bool is_space(Character character)
{
    return character.is_glyph && character.code % GLYPH_ALTERNATE == ' ';
}

/* Chinese and Japanese have no spaces, and break anywhere but before closing punctuation or after opening. */
static bool may_break_between(Character before, Character after)
{
    enum { FIRST_HANGUL = 0xAC00, LAST_HANGUL = 0xD7A3 };
    const uint32_t wide = after.cells > 1 ? after.code : before.code;
    if ((before.cells < 2 && after.cells < 2) || after.cells == 0 || (wide >= FIRST_HANGUL && wide <= LAST_HANGUL))
        return false;
    const utf8proc_category_t first = utf8proc_category((utf8proc_int32_t)before.code);
    const utf8proc_category_t second = utf8proc_category((utf8proc_int32_t)after.code);
    return first != UTF8PROC_CATEGORY_PS && first != UTF8PROC_CATEGORY_PI && second != UTF8PROC_CATEGORY_PE &&
           second != UTF8PROC_CATEGORY_PF && second != UTF8PROC_CATEGORY_PO && second != UTF8PROC_CATEGORY_LM;
}

size_t canvas_wrap(const char *text, size_t columns, const char **next)
{
    const char *at = text, *end = NULL, *rest = NULL;
    Character before = {0};
    for (size_t cells = 0; *at && *at != '\n';) {
        const char *start = at;
        const Character character = charset_next(&at);
        if (start > text && (is_space(character) || (!is_space(before) && may_break_between(before, character)))) {
            end = start;
            rest = is_space(character) ? at : start;
        }
        cells += character.cells;
        if (cells > columns && start > text && character.cells > 0) {
            *next = end ? rest : start;
            return (size_t)((end ? end : start) - text);
        }
        before = character;
    }
    *next = at + (*at == '\n');
    return (size_t)(at - text);
}
