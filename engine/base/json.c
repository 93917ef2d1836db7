#include "engine/base/json.h"

#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/scalar.h"

#include <string.h>

/* `at` follows an opening quote. Returns what follows the closing one. */
static char *pass_string(char *at)
{
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at != '\0');
}

/* People type comments and trailing commas, which cJSON refuses. They become spaces, so lines keep their numbers. */
static void blank_comments_and_trailing_commas(char *at)
{
    char *comma = NULL;
    while (*at) {
        const char *comment_end = lines_pass_comment(at);
        if (comment_end != at) {
            for (; at < comment_end; at++)
                *at = *at == '\n' ? '\n' : ' ';
            continue;
        }
        if (comma && (*at == '}' || *at == ']'))
            *comma = ' ';
        if ((uint8_t)*at > ' ')
            comma = *at == ',' ? at : NULL;
        at = *at == '"' ? pass_string(at + 1) : at + 1;
    }
}

cJSON *json_parse(Bytes file, Error *error)
{
    if (file.size > JSON_MAX_BYTES) {
        error_write(error, ERROR_LIMIT, "is past the limit of %d MiB for JSON", JSON_MAX_BYTES >> 20);
        return NULL;
    }
    Arena scratch = {0};
    char *text = encoding_file_text(file, &scratch, error);
    if (text)
        blank_comments_and_trailing_commas(text);
    const char *stop = text;
    cJSON *document = text ? cJSON_ParseWithOpts(text, &stop, false) : NULL;
    if (text && !document)
        error_write(error, ERROR_FORMAT, "line %d: is not valid JSON, or is nested more than %d deep",
                    lines_number_at(text, stop), CJSON_NESTING_LIMIT);
    arena_free(&scratch);
    return document;
}

cJSON *json_next_object(Bytes *rest, Error *error)
{
    const char *at = (const char *)rest->data, *end = at + rest->size, *stop = NULL;
    bool closed = false;
    for (; at < end && *at && strchr("[], \t\r\n", *at); at++)
        closed = *at == ']' || (closed && (uint8_t)*at <= ' ');
    const size_t left = (size_t)(end - at);
    cJSON *object =
        left && *at == '{' ? cJSON_ParseWithLengthOpts(at, size_min(left, JSON_MAX_BYTES), &stop, false) : NULL;
    *error = (Error){ERROR_NONE};
    if (object)
        *rest = (Bytes){(const uint8_t *)stop, (size_t)(end - stop)};
    else if (left || !closed)
        error_write(error, ERROR_FORMAT, "is not a whole JSON list of records, each under %d MiB",
                    JSON_MAX_BYTES >> 20);
    return object;
}

const cJSON *json_member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_string(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_member(object, key));
}

double json_number(const cJSON *object, const char *key)
{
    const cJSON *number = json_member(object, key);
    return cJSON_IsNumber(number) ? number->valuedouble : 0;
}

const cJSON *json_first(const cJSON *object, const char *key)
{
    const cJSON *array = json_member(object, key);
    return cJSON_IsArray(array) ? array->child : NULL;
}

bool json_append(cJSON *array, cJSON *item)
{
    if (cJSON_AddItemToArray(array, item))
        return true;
    cJSON_Delete(item);
    return false;
}

/* cJSON copies each byte from 0x7F up as it is, so malformed UTF-8 and the C1 controls, which a terminal obeys, are
 * escaped here. It escapes the tabs inside strings, so any tab that is left is layout, and becomes spaces. */
void json_write(Writer *out, const cJSON *document)
{
    char *printed = document ? cJSON_Print(document) : NULL;
    if (!printed) {
        out->failed = true;
        return;
    }
    for (const char *next = printed; *next;) {
        const char *start = next;
        const uint32_t code = encoding_read_utf8(&next);
        if (code == '\t')
            writer_put(out, "  ", start[-1] == ':' ? 1 : 2);
        else if ((code >= 0x7F && code <= 0x9F) || code == UNICODE_REPLACEMENT)
            writer_format(out, "\\u%04x", (unsigned)code);
        else
            writer_put(out, start, (size_t)(next - start));
    }
    writer_u8(out, '\n');
    cJSON_free(printed);
}
