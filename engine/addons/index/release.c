#include "engine/addons/index/release.h"

#include "engine/base/text.h"

#include <stdlib.h>

bool texts_have(Texts texts, const char *text)
{
    for (size_t i = 0; i < texts.count; i++)
        if (text_equal_fold(texts.items[i], text))
            return true;
    return false;
}

int release_compare_versions(const char *a, const char *b)
{
    for (;;) {
        char *after_a, *after_b;
        const unsigned long long first = strtoull(a, &after_a, 10), second = strtoull(b, &after_b, 10);
        if (first != second)
            return first < second ? -1 : 1;
        if (*after_a != '.' && *after_b != '.')
            return text_compare_fold(after_a, after_b);
        a = after_a + (*after_a == '.');
        b = after_b + (*after_b == '.');
    }
}

const Release *release_librequake(void)
{
    static const char *const urls[] = {
        "https://github.com/lavenderdotpet/LibreQuake/releases/download/v0.09-beta/full.zip"};
    static const ArchiveRule rules[] = {{"/full/id1/", "/id1/"}};
    static const Release librequake = {
        .id = "623e463b35811216244f9ba15e0c45abc1765288650b5e3d36a899b35e4bcf3d",
        .has_hash = true,
        .file_name = "librequake.zip",
        .title = "LibreQuake",
        .authors = "The LibreQuake project",
        .date = "",
        .description =
            "A whole game, made of free art, sounds and levels. Most of Quake's maps and mods run on it too.",
        .search_text = "",
        .bytes = 115678161,
        .urls = {urls, COUNT_OF(urls)},
        .picture_url = "",
        .rules = rules,
        .rule_count = COUNT_OF(rules),
        .game = "LibreQuake",
        .is_base_game = true,
        .hud_pack = "",
        .package = "",
        .version = "",
    };
    return &librequake;
}
