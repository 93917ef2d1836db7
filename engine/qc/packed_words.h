/* A copy of words that are mostly zero, as entities' fields are. It is quicker to take than a plain one, whose cost is
 * in touching new pages. Private to engine/qc. */
#pragma once

#include "engine/qc/qc.h"

typedef struct {
    size_t count;
    uint8_t *is_kept; /* for each group of words */
    QcWord *kept;     /* the groups that are not all zero, and then the words after the last group */
} PackedWords;

/* False when memory runs out. Either way, `packed` is to be freed. */
bool packed_words_take(PackedWords *packed, const QcWord *words, size_t count);
/* The words, on the heap. NULL when memory runs out. */
QcWord *packed_words_expand(const PackedWords *packed);
void packed_words_free(PackedWords *packed);
