#include "engine/formats/entity_text.h"

#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/text.h"

#include <string.h>

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_OPEN, TOKEN_CLOSE } TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    size_t length;
} Token;

enum { QUOTED_IN_ERRORS = 40 };

const char *entity_text_of_lump(Bytes lump, Arena *arena, Error *error)
{
    /* A carriage return is also one of the font's glyphs, so it stays unless the text's lines end with it. */
    char *text = encoding_decode(lump, arena, NULL, error);
    const bool ends_with_returns = text && text[strcspn(text, "\r\n")] == '\r';
    return ends_with_returns ? encoding_normalise_newlines(text) : text;
}

EntityText entity_text_over(const char *text)
{
    return (EntityText){.key = "", .value = "", .at = text, .start = text};
}

int entity_text_line(const EntityText *text)
{
    return lines_number_at(text->start, text->at);
}

static bool fail(EntityText *text, const char *cause, Token token)
{
    if (text->fault.kind != ERROR_NONE)
        return false;
    text->at = token.start;
    const size_t shown = token.length < QUOTED_IN_ERRORS ? token.length : QUOTED_IN_ERRORS;
    if (token.kind == TOKEN_END)
        return error_set(&text->fault, ERROR_FORMAT, "line %d: %s", entity_text_line(text), cause);
    return error_set(&text->fault, ERROR_FORMAT, "line %d: %s \"%.*s\"", entity_text_line(text), cause, (int)shown,
                     token.start);
}

/* Bytes past ASCII count too, which passes byte-order marks and no-break spaces. */
static bool is_space(char letter)
{
    return letter && ((uint8_t)letter <= ' ' || (uint8_t)letter > '~');
}

static const char *skip_space(const char *at)
{
    for (;;) {
        const char *next = is_space(*at) ? at + 1 : lines_pass_comment(at);
        if (next == at)
            return at;
        at = next;
    }
}

static Token next_token(EntityText *text)
{
    if (text->fault.kind != ERROR_NONE)
        return (Token){TOKEN_END, text->at};
    const char *at = skip_space(text->at);
    Token token = {TOKEN_WORD, at, 0};
    if (*at == '"') {
        const char *end = strchr(at + 1, '"');
        if (!end) {
            token.kind = TOKEN_END;
            fail(text, "a quotation mark is never closed", token);
            return token;
        }
        text->at = end + 1;
        return (Token){TOKEN_WORD, at + 1, (size_t)(end - at - 1)};
    }
    /* Words end just where other engines end them, so that a stray quotation mark shifts the same pairs. */
    static const char alone[] = "{}()'";
    if (*at == '\0')
        token.kind = TOKEN_END;
    else if (strchr(alone, *at) || *at == ':')
        token = (Token){*at == '{' ? TOKEN_OPEN : *at == '}' ? TOKEN_CLOSE : TOKEN_WORD, at, 1};
    else
        while ((uint8_t)at[token.length] > ' ' && !strchr(alone, at[token.length]))
            token.length++;
    text->at = at + token.length;
    return token;
}

/* Numbers that were pasted from a web page may be parted by no-break spaces. */
static void mend_numbers(char *value)
{
    char *gap = strstr(value, "\xC2\xA0");
    if (!gap || value[strspn(value, "0123456789+-. \xC2\xA0")])
        return;
    for (; gap; gap = strstr(gap, "\xC2\xA0"))
        gap[0] = gap[1] = ' ';
}

static bool keep(EntityText *text, Token key, Token value)
{
    if (!array_reserve(&text->room, key.length + value.length + 2))
        return error_out_of_memory(&text->fault);
    char *key_room = text->room.items, *value_room = key_room + key.length + 1;
    memcpy(key_room, key.start, key.length);
    key_room[key.length] = '\0';
    memcpy(value_room, value.start, value.length);
    value_room[value.length] = '\0';
    mend_numbers(value_room);
    text->key = key_room;
    text->value = value_room;
    return true;
}

static bool read_pair(EntityText *text, Token *key, Token *value)
{
    *key = next_token(text);
    if (key->kind == TOKEN_CLOSE)
        return false;
    *value = key->kind == TOKEN_END ? *key : next_token(text);
    /* A "{" inside a block counts as a word, as in other engines. It is to blame if the pairs then go wrong. */
    if (!text->stray_brace && (key->kind == TOKEN_OPEN || value->kind == TOKEN_OPEN))
        text->stray_brace = key->kind == TOKEN_OPEN ? key->start : value->start;
    const bool whole = value->kind == TOKEN_WORD || value->kind == TOKEN_OPEN;
    if (!whole && text->stray_brace)
        return fail(text, "a \"}\" is missing before", (Token){TOKEN_OPEN, text->stray_brace, 1});
    if (!whole)
        return fail(text, key->kind == TOKEN_END ? "the text ends inside a block" : "no value follows the key", *key);
    while (key->length && key->start[key->length - 1] == ' ')
        key->length--;
    return true;
}

bool entity_text_next_pair(EntityText *text)
{
    Token key = {0}, value = {0};
    text->in_block = text->in_block && read_pair(text, &key, &value) && keep(text, key, value);
    return text->in_block;
}

bool entity_text_next_word(const char **at, char *out, size_t size)
{
    EntityText text = entity_text_over(*at);
    const Token token = next_token(&text);
    *at = token.kind == TOKEN_END ? *at + strlen(*at) : text.at;
    text_format(out, size, "%.*s", (int)(token.length < size ? token.length : size), token.start);
    return token.kind != TOKEN_END;
}

bool entity_text_next_block(EntityText *text)
{
    while (entity_text_next_pair(text))
        continue;
    const Token token = next_token(text);
    text->stray_brace = NULL;
    text->in_block = token.kind == TOKEN_OPEN;
    return text->in_block || (token.kind != TOKEN_END && fail(text, "expected \"{\", but found", token));
}

bool entity_text_finish(EntityText *text, Error *error)
{
    array_free(&text->room);
    text->key = text->value = "";
    if (text->fault.kind != ERROR_NONE)
        *error = text->fault;
    return text->fault.kind == ERROR_NONE;
}

bool entity_text_world_value(const char *entities, const char *key, char *out, size_t size)
{
    EntityText text = entity_text_over(entities);
    bool found = false;
    text_copy(out, size, "");
    key += key[0] == '_';
    /* This function cannot report a fault, so it allocates nothing. */
    const bool has_world = entity_text_next_block(&text);
    for (Token name = {0}, value = {0}; has_world && read_pair(&text, &name, &value);) {
        const size_t underscore = name.start[0] == '_';
        if (name.length == underscore + strlen(key) && text_starts_fold(name.start + underscore, key)) {
            text_format(out, size, "%.*s", (int)(value.length < size ? value.length : size), value.start);
            found = true;
        }
    }
    return found;
}

bool entity_text_sky(const char *entities, char *out, size_t size)
{
    static const char *const keys[] = {"sky", "skyname", "qlsky"};
    out[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(keys) && !out[0]; i++)
        entity_text_world_value(entities, keys[i], out, size);
    return out[0] != '\0';
}
