#include "engine/base/charset.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { COLOUR_BIT = 0x80, ASCII_DELETE = 0x7F, FIRST_PRINTABLE_UNICODE = 0xA0 };
/* Private use areas. The second holds the code points below its size, in the second colour. */
enum { GLYPH_AREA = 0xE000, COLOURED_AREA = 0xF0000, COLOURED_AREA_SIZE = 0xFFFE };
/* No character decomposes into more. */
enum { MOST_PARTS = 18 };

static Character glyph(uint32_t code)
{
    return (Character){code, .is_glyph = true, .cells = 1};
}

Character charset_next(const char **text)
{
    const char *start = *text;
    if ((uint8_t)*start < COLOUR_BIT)
        return glyph((uint8_t) * (*text)++);
    uint32_t code = encoding_read_utf8(text);
    if (*text - start == 1)
        return glyph((uint8_t)*start);
    if (code >= GLYPH_AREA + COLOUR_BIT && code < GLYPH_AREA + CHARSET_GLYPHS)
        return glyph(code - GLYPH_AREA);
    const bool alternate = code >= COLOURED_AREA + COLOUR_BIT && code < COLOURED_AREA + COLOURED_AREA_SIZE;
    code -= alternate ? COLOURED_AREA : 0;
    return (Character){code, false, alternate, (uint8_t)utf8proc_charwidth((utf8proc_int32_t)code)};
}

size_t charset_write(char out[CHARACTER_MAX_BYTES], Character character)
{
    const uint32_t code = character.code;
    if (character.is_glyph)
        return encoding_write_utf8(out, code < COLOUR_BIT ? code : GLYPH_AREA + code);
    return encoding_write_utf8(out, character.alternate && code < COLOURED_AREA_SIZE ? COLOURED_AREA + code : code);
}

Character charset_coloured(Character character)
{
    character.code |= character.is_glyph && character.code > ' ' ? COLOUR_BIT : 0;
    character.alternate = !character.is_glyph;
    return character;
}

size_t charset_cells(const char *text, size_t length)
{
    size_t cells = 0;
    for (const char *at = text; (size_t)(at - text) < length && *at;)
        cells += charset_next(&at).cells;
    return cells;
}

size_t charset_fit(const char *text, size_t cells)
{
    const char *end = text;
    for (const char *at = text; *at; end = at) {
        const size_t width = charset_next(&at).cells;
        if (width > cells)
            break;
        cells -= width;
    }
    return (size_t)(end - text);
}

int charset_padded_width(const char *text, size_t cells)
{
    const size_t length = strlen(text), used = charset_is_utf8(text) ? charset_cells(text, length) : length;
    return (int)(length + (cells > used ? cells - used : 0));
}

static char glyph_to_ascii(uint32_t code)
{
    /* The font's first 32 glyphs are dots, brackets, digits and the pieces of bars. */
    static const char symbols[] = "\0\0\0\0\0.\0\0\0\t\n \0>..[]0123456789.<=>";
    const uint32_t plain = code % COLOUR_BIT;
    /* In the second colour, the newline's code is only a blank glyph, which a player's name or chat may hold. */
    if (plain == '\n' && code != '\n')
        return ' ';
    return (char)(plain < ' ' ? symbols[plain] : plain == ASCII_DELETE ? '\0' : (char)plain);
}

/* Line separators and direction controls are left out: with them a name could forge a line, or read backwards. */
static bool is_printable(uint32_t code)
{
    return code >= FIRST_PRINTABLE_UNICODE && !(code >= 0x2028 && code <= 0x202E) &&
           !(code >= 0x2066 && code <= 0x2069);
}

void charset_make_plain(char *text)
{
    char *out = text;
    for (const char *at = text; *at;) {
        const Character next = charset_next(&at);
        if (next.is_glyph && glyph_to_ascii(next.code))
            *out++ = glyph_to_ascii(next.code);
        else if (!next.is_glyph && is_printable(next.code))
            out += encoding_write_utf8(out, next.code);
    }
    *out = '\0';
}

void charset_write_plain(Writer *out, const char *text, bool has_utf8)
{
    const size_t start = out->size;
    charset_write_utf8(out, text, has_utf8);
    writer_u8(out, '\0');
    if (out->failed)
        return;
    char *written = (char *)out->data + start;
    charset_make_plain(written);
    out->size = start + strlen(written);
}

/* Characters that Unicode does not decompose into ASCII. 0x05 is the font's bullet. */
static const struct {
    uint32_t code;
    char text[3];
} spellings[] = {
    {0xA1, "!"},    {0xA9, "C"},    {0xAB, "\""},   {0xAE, "R"},    {0xB4, "'"},      {0xB7, "."},  {0xBB, "\""},
    {0xBF, "?"},    {0xC6, "AE"},   {0xD0, "D"},    {0xD7, "x"},    {0xD8, "O"},      {0xDE, "Th"}, {0xDF, "ss"},
    {0xE6, "ae"},   {0xF0, "d"},    {0xF7, "/"},    {0xF8, "o"},    {0xFE, "th"},     {0x110, "D"}, {0x111, "d"},
    {0x126, "H"},   {0x127, "h"},   {0x131, "i"},   {0x138, "k"},   {0x13F, "L"},     {0x140, "l"}, {0x141, "L"},
    {0x142, "l"},   {0x14A, "N"},   {0x14B, "n"},   {0x152, "OE"},  {0x153, "oe"},    {0x166, "T"}, {0x167, "t"},
    {0x2014, "--"}, {0x201C, "\""}, {0x201D, "\""}, {0x201E, "\""}, {0x2022, "\x05"},
};

/* The letters that a code point is made of, with no accents. */
static size_t decompose(uint32_t code, int options, utf8proc_int32_t parts[MOST_PARTS])
{
    const utf8proc_ssize_t count = utf8proc_decompose_char(
        (utf8proc_int32_t)code, parts, MOST_PARTS,
        (utf8proc_option_t)(options | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_LUMP), NULL);
    return count > 0 && count <= MOST_PARTS ? (size_t)count : 0;
}

bool charset_spell(uint32_t code, char out[CHARACTER_MAX_BYTES + 1])
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (spellings[i].code == code)
            return text_copy(out, CHARACTER_MAX_BYTES + 1, spellings[i].text);
    utf8proc_int32_t parts[MOST_PARTS];
    const size_t count = decompose(code, 0, parts);
    if (count > CHARACTER_MAX_BYTES || !is_printable(code))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (parts[i] >= ASCII_DELETE)
            return false;
        out[i] = (char)parts[i];
    }
    out[count] = '\0';
    return true;
}

const char *charset_for_other_engines(char *out, size_t size, const char *text)
{
    if (!charset_is_utf8(text))
        return text;
    size_t length = 0;
    for (const char *at = text; *at;) {
        char spelling[CHARACTER_MAX_BYTES + 1] = "";
        const Character next = charset_next(&at);
        if (next.is_glyph)
            spelling[0] = (char)next.code;
        else if (!charset_spell(next.code, spelling))
            return text;
        /* The text may stand between quotation marks in a command. */
        if (!next.is_glyph && spelling[0] == '"')
            spelling[0] = '\'';
        if (!text_copy(out + length, size - length, spelling))
            return text;
        length += strlen(spelling);
    }
    return length ? out : text;
}

/* Returns the length. */
static size_t fold_code_point(uint32_t code, char out[MOST_PARTS * UTF8_MAX_BYTES])
{
    size_t length = 0;
    if (charset_spell(code, out)) {
        for (; out[length]; length++)
            out[length] = text_lower(out[length]);
        return length;
    }
    utf8proc_int32_t parts[MOST_PARTS];
    const size_t count = decompose(code, UTF8PROC_CASEFOLD, parts);
    for (size_t i = 0; i < count; i++)
        length += encoding_write_utf8(out + length, (uint32_t)parts[i]);
    return length;
}

void charset_fold(char *out, size_t size, const char *text)
{
    size_t length = 0;
    while (*text && length + 1 < size) {
        const Character next = charset_next(&text);
        if (next.is_glyph) {
            out[length] = text_lower(glyph_to_ascii(next.code));
            length += out[length] != '\0';
            continue;
        }
        char folded[MOST_PARTS * UTF8_MAX_BYTES];
        const size_t added = fold_code_point(next.code, folded);
        if (length + added >= size)
            break;
        memcpy(out + length, folded, added);
        length += added;
    }
    out[length] = '\0';
}

ColourCode charset_colour_code(const char *text)
{
    if (text[0] != '^')
        return (ColourCode){0};
    if (isdigit((uint8_t)text[1]))
        return (ColourCode){2, false, (unsigned)(text[1] - '0')};
    if (text[1] != 'x' || !isxdigit((uint8_t)text[2]) || !isxdigit((uint8_t)text[3]) || !isxdigit((uint8_t)text[4]))
        return (ColourCode){0};
    return (ColourCode){5, true, (unsigned)strtoul((char[]){text[2], text[3], text[4], '\0'}, NULL, 16)};
}

const char *charset_without_colours(Writer *spare, const char *text)
{
    if (!strchr(text, '^'))
        return text;
    while (*text) {
        const size_t code = charset_colour_code(text).length;
        if (!code)
            writer_u8(spare, (uint8_t)*text);
        text += code ? code : 1;
    }
    return writer_as_text(spare);
}
