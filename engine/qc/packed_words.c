#include "engine/qc/packed_words.h"

#include <stdlib.h>
#include <string.h>

enum { GROUP_WORDS = 4, GROUP_BYTES = GROUP_WORDS * sizeof(QcWord) };

bool packed_words_take(PackedWords *packed, const QcWord *words, size_t count)
{
    const size_t groups = count / GROUP_WORDS;
    *packed = (PackedWords){count, malloc(groups + 1), malloc((count + 1) * sizeof *words)};
    uint8_t *is_kept = packed->is_kept;
    QcWord *to = packed->kept;
    if (!is_kept || !to)
        return false;
    /* Every group is written, and an empty one is then written over, since a branch would often be mispredicted. */
    for (size_t i = 0; i < groups; i++, words += GROUP_WORDS) {
        uint64_t halves[2];
        memcpy(halves, words, GROUP_BYTES);
        memcpy(to, halves, GROUP_BYTES);
        const size_t keeps = (halves[0] | halves[1]) != 0;
        is_kept[i] = (uint8_t)keeps;
        to += GROUP_WORDS * keeps;
    }
    memcpy(to, words, count % GROUP_WORDS * sizeof *words);
    return true;
}

QcWord *packed_words_expand(const PackedWords *packed)
{
    const size_t groups = packed->count / GROUP_WORDS;
    QcWord *words = calloc(packed->count + 1, sizeof *words);
    if (!words)
        return NULL;
    const QcWord *from = packed->kept;
    for (size_t i = 0; i < groups; i++) {
        if (packed->is_kept[i]) {
            memcpy(words + GROUP_WORDS * i, from, GROUP_BYTES);
            from += GROUP_WORDS;
        }
    }
    memcpy(words + GROUP_WORDS * groups, from, packed->count % GROUP_WORDS * sizeof *words);
    return words;
}

void packed_words_free(PackedWords *packed)
{
    free(packed->is_kept);
    free(packed->kept);
    *packed = (PackedWords){0};
}
