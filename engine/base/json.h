/* Reads and writes JSON with cJSON. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/writer.h"

#include <cJSON.h>

/* A parsed document can take forty times the memory of its text. */
enum { JSON_MAX_BYTES = 2 << 20 };

/* Parses a file, which may have a byte-order mark, C comments and trailing commas. Free the result with cJSON_Delete.
 */
cJSON *json_parse(Bytes file, Error *error);
/* Parses the next object of a JSON array, or of several in a row, and moves `rest` past it. Only one object is in
 * memory at a time, so the limit is on each. NULL at the end, and then `error` is ERROR_NONE if that was a proper one.
 */
cJSON *json_next_object(Bytes *rest, Error *error);
/* The string under `key`. NULL if `object` is NULL or has no such string. */
const char *json_string(const cJSON *object, const char *key);
/* The number under `key`, or 0. */
double json_number(const cJSON *object, const char *key);
/* What is under `key`, or NULL. */
const cJSON *json_member(const cJSON *object, const char *key);
/* The first item of the array under `key`, or NULL. Each item's `next` leads to the rest. */
const cJSON *json_first(const cJSON *object, const char *key);

/* Gives `item` to `array`. If either is NULL because memory ran out, frees `item` and returns false. */
bool json_append(cJSON *array, cJSON *item);
/* Writes an indented document. It is valid UTF-8 and safe for a terminal, whatever bytes its strings hold.
 * A NULL document sets `out->failed`. */
void json_write(Writer *out, const cJSON *document);
