/* Tells UTF-8 from Quake's glyphs in the game's text, which does not say what it holds.
 *
 * Glyphs are well-formed UTF-8 only by chance. It takes a gold capital before a gold digit or stop, as in "E1M1", or a
 * gold small letter before two of those. So being well-formed is not enough: a word must also show a sign of being
 * written in some language. */
#include "engine/base/charset.h"

#include "engine/base/encoding.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

enum { FIRST_HIGH_BYTE = 0x80, FIRST_LEAD_BYTE = 0xC2, GOLD_ZERO = 0xB0, GOLD_NINE = 0xB9 };
enum { FIRST_PRINTABLE = 0xA0, ALPHABET_SIZE = 0x80, FIRST_OF_THREE_BYTES = 0x800 };

/* As much of a word as is well-formed. */
typedef struct {
    const char *end;
    size_t characters; /* other than ASCII */
    size_t signs;
    unsigned alphabets;  /* a bit for each block of characters of two bytes */
    bool is_word;        /* all of one */
    bool is_rare;        /* it has a character outside Latin-1, Greek and Cyrillic */
    bool has_gold_digit; /* if it is read as glyphs */
} Run;

static bool is_latin(uint32_t code)
{
    return (code >= FIRST_PRINTABLE && code < 0x250) || (code >= 0x300 && code < 0x330);
}

static bool is_common(uint32_t code)
{
    return code < 0x100 || (code >= 0x386 && code < 0x460);
}

static bool is_part_of_ascii_word(uint32_t code)
{
    return code < FIRST_HIGH_BYTE && (isalnum((int)code) || code == '\'');
}

/* Signs are an accented letter beside a plain one, two letters of one alphabet, and any longer character. */
static bool is_sign(uint32_t before, uint32_t code)
{
    if (code >= FIRST_OF_THREE_BYTES)
        return utf8proc_category((utf8proc_int32_t)code) != UTF8PROC_CATEGORY_CN;
    if (code < FIRST_HIGH_BYTE)
        return is_latin(before) && is_part_of_ascii_word(code);
    return is_latin(code) ? is_part_of_ascii_word(before) : before / ALPHABET_SIZE == code / ALPHABET_SIZE;
}

static Run read_run(const char *text, const char *start)
{
    Run run = {start};
    uint32_t before = 0;
    while ((uint8_t)*run.end > ' ') {
        const char *next = run.end + 1;
        uint32_t code = (uint8_t)*run.end;
        if (code >= FIRST_HIGH_BYTE) {
            next = run.end;
            code = encoding_read_utf8(&next);
            if (next - run.end == 1 || code < FIRST_PRINTABLE)
                return run;
            run.characters++;
            run.alphabets |= code < FIRST_OF_THREE_BYTES ? 1U << code / ALPHABET_SIZE : 0;
            run.is_rare |= !is_common(code);
            run.has_gold_digit |= (uint8_t)next[-1] >= GOLD_ZERO && (uint8_t)next[-1] <= GOLD_NINE;
        }
        run.signs += is_sign(before, code);
        before = code;
        run.end = next;
    }
    run.is_word = start == text || (uint8_t)start[-1] <= ' ';
    return run;
}

/* Part of a word needs more signs. It may be a name between gold brackets, or one that another engine has cut. */
static bool is_surely_utf8(const Run *run)
{
    return run->is_word ? run->signs > 0 : run->signs > 1 && run->characters > 1;
}

typedef struct {
    bool has_utf8, has_glyphs;
    unsigned alphabets; /* of the words that are surely UTF-8 */
} Context;

static Context survey(const char *text, bool has_utf8)
{
    Context context = {has_utf8};
    for (const char *at = text; *at;) {
        const Run run = read_run(text, at);
        context.has_utf8 |= is_surely_utf8(&run);
        context.alphabets |= is_surely_utf8(&run) ? run.alphabets : 0;
        context.has_glyphs |= (uint8_t)*run.end > ' ';
        at = run.end + (*run.end != '\0');
    }
    return context;
}

/* A word of one letter can show no sign, so it goes with the rest of the text. */
static bool is_utf8(const Run *run, Context context)
{
    if (is_surely_utf8(run) || !run->is_word)
        return is_surely_utf8(run);
    if (run->is_rare)
        return run->alphabets && !(run->alphabets & ~context.alphabets);
    return context.has_utf8 || !(context.has_glyphs || run->has_gold_digit);
}

/* Passes over what is left of a character that was cut off. */
static const char *skip_stump(const char *at)
{
    const char *end = at + ((uint8_t)*at >= FIRST_LEAD_BYTE);
    end += end > at && (uint8_t)*at >= 0xE0 && ((uint8_t)*end & 0xC0) == FIRST_HIGH_BYTE;
    return (uint8_t)*end < FIRST_HIGH_BYTE ? end : at;
}

/* Returns the length. */
static size_t convert(char *out, size_t size, const char *text, bool has_utf8)
{
    const Context context = survey(text, has_utf8);
    size_t length = 0;
    for (const char *at = text; *at;) {
        const Run run = read_run(text, at);
        const bool keeps = run.characters > 0 && is_utf8(&run, context);
        do {
            char bytes[CHARACTER_MAX_BYTES];
            const size_t added =
                charset_write(bytes, keeps ? charset_next(&at) : (Character){(uint8_t)*at++, .is_glyph = true});
            if (length + added >= size)
                return length;
            memcpy(out + length, bytes, added);
            length += added;
        } while (at < run.end);
        at = keeps ? skip_stump(at) : at;
    }
    return length;
}

const char *charset_from_game(char *out, size_t size, const char *text)
{
    out[convert(out, size, text, false)] = '\0';
    return out;
}

bool charset_is_utf8(const char *text)
{
    const Context context = survey(text, false);
    for (const char *at = text; *at;) {
        const Run run = read_run(text, at);
        if ((uint8_t)*run.end > ' ' || (run.characters > 0 && !is_utf8(&run, context)))
            return false;
        at = run.end + (*run.end != '\0');
    }
    return true;
}

void charset_write_utf8(Writer *out, const char *text, bool has_utf8)
{
    const size_t start = out->size, room = CHARSET_GROWTH * strlen(text) + 1;
    writer_zeros(out, room);
    if (!out->failed)
        out->size = start + convert((char *)out->data + start, room, text, has_utf8);
}
