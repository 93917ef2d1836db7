#include "engine/qclib/info_string.h"

#include "engine/base/text.h"

#include <string.h>

/* A "\key\value". With no such key, all three are the string's end. */
typedef struct {
    const char *start, *value, *end;
} InfoPair;

static InfoPair find_pair(const char *info, const char *key)
{
    const size_t key_length = strlen(key);
    while (*info) {
        const char *name = info + (*info == '\\');
        const size_t length = strcspn(name, "\\");
        const char *value = name + length + (name[length] != '\0'), *end = value + strcspn(value, "\\");
        if (length == key_length && text_starts(name, key))
            return (InfoPair){info, value, end};
        info = end;
    }
    return (InfoPair){info, info, info};
}

const char *info_string_get(const char *info, const char *key, char *out, size_t size)
{
    const InfoPair pair = find_pair(info, key);
    text_format(out, size, "%.*s", (int)(pair.end - pair.value), pair.value);
    return out;
}

bool info_string_set(const char *info, const char *key, const char *value, char *out, size_t size)
{
    const InfoPair old = find_pair(info, key);
    if (!*key || strchr(key, '\\') || strchr(value, '\\') ||
        !text_format(out, size, "%.*s%s", (int)(old.start - info), info, old.end))
        return false;
    const size_t used = strlen(out);
    return !*value || text_format(out + used, size - used, "\\%s\\%s", key, value);
}
