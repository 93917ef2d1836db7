#include "engine/files/localization.h"

#include "engine/base/array.h"
#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/text.h"

#include <string.h>

typedef ARRAY(const char *) Texts;

/* Undoes quotes and escapes in place. */
static char *unquote(char *value)
{
    value += strspn(value, " \t");
    const bool quoted = *value == '"';
    char *out = value;
    for (const char *in = value + quoted; *in && !(quoted && *in == '"'); in++) {
        const bool escaped = *in == '\\' && in[1];
        in += escaped;
        *out++ = (char)(escaped && *in == 'n' ? '\n' : escaped && *in == 't' ? ' ' : *in);
    }
    *out = '\0';
    return value;
}

/* False when memory runs out. */
static bool add_line(Localization *table, Texts *texts, char *line)
{
    line += strspn(line, " \t");
    char *key_end = line + strcspn(line, " \t=");
    /* A line such as `key <ps4> = "text"` is for a games console. It is skipped, since no "=" follows its key. */
    char *sign = key_end + strspn(key_end, " \t");
    if (text_starts(line, "//") || key_end == line || *sign != '=')
        return true;
    *key_end = '\0';
    char *value = unquote(sign + 1);
    return name_map_set(&table->keys, line, (uint32_t)texts->count) && array_push(texts, value);
}

static bool add_language(Localization *table, Texts *texts, const Files *files, const char *language, Error *error)
{
    char name[NAME_SIZE];
    text_format(name, sizeof name, "localization/loc_%s.txt", language);
    if (!files_find(files, name, NULL))
        return true;
    Arena scratch = {0};
    Bytes file;
    const bool was_read = files_read(files, name, &scratch, &file, error);
    char *text = was_read ? encoding_file_text(file, &table->arena, error) : NULL;
    arena_free(&scratch);
    if (!text)
        return was_read && error_in(error, "%s", name);
    while (*text)
        if (!add_line(table, texts, lines_cut(&text)))
            return error_out_of_memory(error);
    return true;
}

bool localization_load(Localization *table, const Files *files, const char *language, Error *error)
{
    localization_free(table);
    Texts texts = {0};
    const bool foreign = language && !text_equal_fold(language, "english");
    bool loaded = add_language(table, &texts, files, "english", error) &&
                  (!foreign || add_language(table, &texts, files, language, error));
    if (loaded && texts.count) {
        table->texts = arena_copy(&table->arena, texts.items, texts.count * sizeof(const char *));
        loaded = table->texts || error_out_of_memory(error);
    }
    array_free(&texts);
    if (!loaded)
        localization_free(table);
    return loaded;
}

void localization_free(Localization *table)
{
    name_map_free(&table->keys);
    arena_free(&table->arena);
    table->texts = NULL;
}

const char *localization_text(const Localization *table, const char *text)
{
    uint32_t place;
    const bool known = table && table->texts && text[0] == '$' && name_map_find(&table->keys, text + 1, &place);
    return known ? table->texts[place] : text;
}

/* The length of the {}, {0} or {1} at `text`, or 0. */
static size_t placeholder_length(const char *text)
{
    const size_t digits = *text == '{' ? strspn(text + 1, "0123456789") : 0;
    return *text == '{' && digits <= 1 && text[1 + digits] == '}' ? digits + 2 : 0;
}

static bool has_placeholder(const char *text)
{
    while (*text && !placeholder_length(text))
        text++;
    return *text != '\0';
}

bool localization_format(const Localization *table, char *out, size_t size, const char *const *parts, size_t count)
{
    const char *pattern = count ? localization_text(table, parts[0]) : "";
    bool whole = text_copy(out, size, "");
    /* Older mods draw with braces, so these are placeholders only in a game that has a localisation table. */
    if (!table || !table->texts || !has_placeholder(pattern)) {
        for (size_t i = 0; i < count; i++)
            whole &= text_append(out, size, localization_text(table, parts[i]));
        return whole;
    }
    for (size_t next = 1, length = 0; *pattern && whole; length += strlen(out + length)) {
        const size_t skipped = placeholder_length(pattern);
        const char letter[2] = {*pattern};
        const char *piece = letter;
        if (skipped) {
            const size_t part = skipped == 2 ? next++ : (size_t)(pattern[1] - '0') + 1;
            piece = part < count ? localization_text(table, parts[part]) : "";
        }
        whole = text_copy(out + length, size - length, piece);
        pattern += skipped ? skipped : 1;
    }
    if (!whole)
        encoding_drop_stump(out);
    return whole;
}
