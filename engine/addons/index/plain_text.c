#include "engine/addons/index/plain_text.h"

#include "engine/base/encoding.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <stdlib.h>
#include <string.h>

static uint32_t read_entity(const char **text)
{
    static const struct {
        const char *name;
        uint32_t code;
    } names[] = {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}, {"&nbsp;", ' '}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_starts(*text, names[i].name)) {
            *text += strlen(names[i].name);
            return names[i].code;
        }
    }
    char *end = NULL;
    const bool is_hex = text_starts_fold(*text, "&#x");
    const unsigned long code = (*text)[1] == '#' ? strtoul(*text + 2 + is_hex, &end, is_hex ? 16 : 10) : 0;
    const bool is_number = code && *end == ';' && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    *text = is_number ? end + 1 : *text + 1;
    return is_number ? (uint32_t)code : '&';
}

/* The end of the tag at `text`, or NULL if that is only a less-than sign. */
static const char *pass_tag(const char *text)
{
    const char first = text_lower(text[1 + (text[1] == '/')]);
    const char *end = first >= 'a' && first <= 'z' ? text + 1 + strcspn(text + 1, "<>") : "";
    return *end == '>' ? end + 1 : NULL;
}

static bool breaks_line(const char *tag)
{
    return text_starts_fold(tag, "<br") || text_starts_fold(tag, "<li") || text_starts_fold(tag, "<p>") ||
           text_starts_fold(tag, "</ul");
}

/* Also the characters that turn the direction of writing, which can disguise a name. */
static bool is_blank(uint32_t code)
{
    return code <= ' ' || (code >= 0x7F && code <= 0xA0) || (code >= 0x2028 && code <= 0x202E);
}

static const char *clean(const char *text, size_t limit, bool is_html, Arena *arena)
{
    text = text ? text : "";
    /* A stray byte grows to three. */
    size_t stray = 0;
    for (const char *at = text; *at; at++)
        stray += (uint8_t)*at >= 0x80;
    limit = size_min(limit, strlen(text) + 2 * stray);
    char *plain = arena_alloc(arena, limit + 1, 1), gap = '\0';
    for (size_t length = 0; plain && *text;) {
        const char *after_tag = is_html && *text == '<' ? pass_tag(text) : NULL;
        if (after_tag) {
            gap = breaks_line(text) ? '\n' : gap;
            text = after_tag;
            continue;
        }
        const uint32_t code = is_html && *text == '&' ? read_entity(&text) : encoding_read_utf8(&text);
        if (is_blank(code)) {
            gap = gap ? gap : ' ';
            continue;
        }
        char bytes[1 + UTF8_MAX_BYTES] = {gap};
        size_t size = gap && length;
        size += encoding_write_utf8(bytes + size, code);
        if (length + size > limit)
            break;
        memcpy(plain + length, bytes, size);
        length += size;
        gap = '\0';
    }
    return plain;
}

const char *plain_text_line(const char *text, size_t limit, Arena *arena)
{
    return clean(text, limit, false, arena);
}

const char *plain_text_from_html(const char *html, size_t limit, Arena *arena)
{
    return clean(html, limit, true, arena);
}
