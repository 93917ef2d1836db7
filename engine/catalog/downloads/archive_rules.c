#include "engine/catalog/downloads/archive_rules.h"

#include "engine/base/name_map.h"
#include "engine/base/text.h"

#include <string.h>

/* Tries the file's own name, and then each folder above it. `*rest` gets the part of the name below the match. */
static bool find_rule(const NameMap *by_source, const char *name, uint32_t *rule, const char **rest)
{
    char key[PATH_SIZE];
    text_format(key, sizeof key, "/%s", name);
    for (size_t length = strlen(key); length > 0;) {
        key[length] = '\0';
        *rest = name + length - 1;
        if (name_map_find(by_source, key, rule))
            return true;
        do
            length--;
        while (length > 0 && key[length - 1] != '/');
    }
    return false;
}

bool archive_rules_apply(const ArchiveRule *rules, size_t count, Bundle *bundle)
{
    NameMap by_source = {0};
    bool fits = true;
    for (size_t i = count; fits && i-- > 0;)
        fits = name_map_set(&by_source, rules[i].from, (uint32_t)i);
    size_t kept = 0;
    for (size_t i = 0; fits && i < bundle->files.count; i++) {
        Location file = bundle->files.items[i];
        uint32_t rule;
        const char *rest;
        if (!text_starts(file.name, "__MACOSX/") && find_rule(&by_source, file.name, &rule, &rest)) {
            const char *to = rules[rule].to;
            char path[PATH_SIZE];
            if (!to)
                continue;
            /* One file may be sent to a folder. */
            rest = !*rest && text_ends_fold(to, "/") ? path_leaf(file.name) : rest;
            text_format(path, sizeof path, "/%s%s%s", to, *rest ? "/" : "", rest);
            path_with_plain_slashes(path, sizeof path, path);
            file.name = arena_copy_text(&bundle->arena, path + strspn(path, "/"));
            fits = file.name != NULL;
        }
        if (fits && *file.name)
            bundle->files.items[kept++] = file;
    }
    bundle->files.count = kept;
    name_map_free(&by_source);
    return fits;
}
