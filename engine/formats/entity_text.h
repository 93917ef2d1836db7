/* The text of a map's entities, of .ent files and of saves: blocks of "key" "value" pairs in braces.
 *
 *     EntityText text = entity_text_over(bsp->entities);
 *     while (entity_text_next_block(&text))
 *         while (entity_text_next_pair(&text))
 *             use(text.key, text.value);
 *     return entity_text_finish(&text, error);
 *
 * A word is quoted, and may then span lines, or ends at white space. Both kinds of C comment are skipped.
 * Backslashes mean nothing here. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/array.h"
#include "engine/base/error.h"

typedef struct {
    const char *key, *value; /* the last pair read, of any length; valid until the next call. The key is trimmed. */
    const char *at;          /* what is not yet read; a caller may move it between blocks */
    const char *start;
    ARRAY(char) room;
    bool own_escapes; /* for its user to set and read: the text is a save of ours */
    bool in_block;
    const char *stray_brace; /* the first "{" inside this block, or NULL */
    Error fault;
} EntityText;

/* A map's entity lump as a C string, decoded as a text file is. */
const char *entity_text_of_lump(Bytes lump, Arena *arena, Error *error);

EntityText entity_text_over(const char *text);
/* Passes what is left of this block, and the next one's "{". False at the end of the text, or after a fault. */
bool entity_text_next_block(EntityText *text);
/* False at the block's "}", which it passes, or after a fault. */
bool entity_text_next_pair(EntityText *text);
/* The line that `at` is on, from 1. It counts from the start, so keep it for messages. */
int entity_text_line(const EntityText *text);
/* Frees the reader. False if it met a fault; the error gives the line and the cause. */
bool entity_text_finish(EntityText *text, Error *error);

/* Copies the word or brace at `*at`, cut to fit, and moves past it. False at the end of the text, or at a fault. */
bool entity_text_next_word(const char **at, char *out, size_t size);

/* Copies a value of the first block, cut to fit. `key` matches in any case, with or without a leading "_", and
 * the last match wins. If there is none, `out` is "" and the result false. */
bool entity_text_world_value(const char *entities, const char *key, char *out, size_t size);
/* The same for the skybox's name, under any of its keys. */
bool entity_text_sky(const char *entities, char *out, size_t size);
