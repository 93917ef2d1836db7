#include "engine/base/charset.h"

#include "engine/base/encoding.h"

#include <string.h>
#include <utf8proc.h>

enum { COLOUR_BIT = 0x80, ASCII_DELETE = 0x7F, FIRST_PRINTABLE_UNICODE = 0xA0 };

/* Characters that Unicode does not decompose into ASCII. 0x05 is the font's bullet. */
static const struct {
    utf8proc_int32_t code;
    char text[3];
} spellings[] = {
    {0xA1, "!"},    {0xA9, "C"},    {0xAB, "\""},   {0xAE, "R"},    {0xB4, "'"},      {0xB7, "."},  {0xBB, "\""},
    {0xBF, "?"},    {0xC6, "AE"},   {0xD0, "D"},    {0xD7, "x"},    {0xD8, "O"},      {0xDE, "Th"}, {0xDF, "ss"},
    {0xE6, "ae"},   {0xF0, "d"},    {0xF7, "/"},    {0xF8, "o"},    {0xFE, "th"},     {0x110, "D"}, {0x111, "d"},
    {0x126, "H"},   {0x127, "h"},   {0x131, "i"},   {0x138, "k"},   {0x13F, "L"},     {0x140, "l"}, {0x141, "L"},
    {0x142, "l"},   {0x14A, "N"},   {0x14B, "n"},   {0x152, "OE"},  {0x153, "oe"},    {0x166, "T"}, {0x167, "t"},
    {0x2014, "--"}, {0x201C, "\""}, {0x201D, "\""}, {0x201E, "\""}, {0x2022, "\x05"},
};

typedef struct {
    char text[UTF8_MAX_BYTES + 1];
} Spelling;

/* Reads one character of UTF-8 and spells it in no more bytes than it had. False if it has no such spelling. */
static bool transliterate(const char **text, Spelling *spelling)
{
    const char *start = *text;
    const utf8proc_int32_t code = (utf8proc_int32_t)encoding_read_utf8(text);
    *spelling = (Spelling){{*start}};
    if (*text - start == 1)
        return true;

    *spelling = (Spelling){0};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (spellings[i].code == code) {
            memcpy(spelling->text, spellings[i].text, sizeof spellings[i].text);
            return true;
        }
    }
    utf8proc_int32_t parts[UTF8_MAX_BYTES];
    const utf8proc_ssize_t count = utf8proc_decompose_char(
        code, parts, UTF8_MAX_BYTES, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_LUMP, NULL);
    if (count < 0 || count > *text - start)
        return false;
    for (utf8proc_ssize_t i = 0; i < count; i++) {
        if (parts[i] >= ASCII_DELETE)
            return false;
        spelling->text[i] = (char)parts[i];
    }
    return true;
}

void charset_from_utf8(char *out, size_t size, const char *text)
{
    size_t length = 0;
    while (*text && length + 1 < size) {
        Spelling spelling;
        const char *next = transliterate(&text, &spelling) ? spelling.text : "?";
        while (*next && length + 1 < size)
            out[length++] = *next++;
    }
    out[length] = '\0';
}

char charset_to_ascii(char glyph)
{
    /* The font's first 32 glyphs are dots, brackets, digits and the pieces of bars. */
    static const char symbols[] = "\0\0\0\0\0.\0\0\0\t\n \0>..[]0123456789.<=>";
    const uint8_t code = (uint8_t)glyph % COLOUR_BIT;
    /* In the second colour, the newline's code is only a blank glyph, which a player's name or chat may hold. */
    if (code == '\n' && glyph != '\n')
        return ' ';
    return (char)(code < ' ' ? symbols[code] : code == ASCII_DELETE ? '\0' : code);
}

void charset_make_ascii(char *text)
{
    char *out = text;
    for (; *text; text++) {
        *out = charset_to_ascii(*text);
        out += *out != '\0';
    }
    *out = '\0';
}

/* Quake's coloured letters now and then pair up as UTF-8 by chance, but hardly ever a whole word of them. */
static bool word_is_utf8(const char *word)
{
    while ((uint8_t)*word > ' ')
        if (encoding_read_utf8(&word) == UNICODE_REPLACEMENT)
            return false;
    return true;
}

void charset_write_glyphs(Writer *out, const char *text, bool has_utf8)
{
    bool is_utf8 = false;
    for (const char *const first = text; *text;) {
        if (has_utf8 && (text == first || (uint8_t)text[-1] <= ' '))
            is_utf8 = word_is_utf8(text);
        const char *next = text;
        Spelling spelling;
        if (is_utf8 && transliterate(&next, &spelling)) {
            writer_put(out, spelling.text, strlen(spelling.text));
            text = next;
        } else {
            writer_u8(out, (uint8_t)*text++);
        }
    }
}

/* Line separators and direction controls are left out: with them a name could forge a line, or read backwards. */
static bool is_printable(uint32_t code)
{
    return code >= FIRST_PRINTABLE_UNICODE && !(code >= 0x2028 && code <= 0x202E) &&
           !(code >= 0x2066 && code <= 0x2069);
}

void charset_write_plain(Writer *out, const char *text, bool has_utf8)
{
    bool is_utf8 = false;
    for (const char *const first = text; *text;) {
        if (has_utf8 && (text == first || (uint8_t)text[-1] <= ' '))
            is_utf8 = word_is_utf8(text);
        const char *next = text;
        const uint32_t code = is_utf8 ? encoding_read_utf8(&next) : UNICODE_REPLACEMENT;
        if (code != UNICODE_REPLACEMENT && is_printable(code)) {
            writer_put(out, text, (size_t)(next - text));
            text = next;
            continue;
        }
        const char plain = charset_to_ascii(*text++);
        if (plain)
            writer_u8(out, (uint8_t)plain);
    }
}
