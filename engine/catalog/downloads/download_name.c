#include "engine/catalog/downloads/download_name.h"

#include "engine/base/text.h"
#include "engine/files/file_kinds.h"

#include <string.h>

#define DIGITS "0123456789"

bool download_name_is_letter(char letter)
{
    return (uint8_t)letter >= 0x80 || (text_lower(letter) >= 'a' && text_lower(letter) <= 'z');
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool starts_word(const char *name, const char *at, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count && (at == name || !download_name_is_letter(at[-1])); i++)
        if (text_starts_fold(at, words[i]) && !download_name_is_letter(at[strlen(words[i])]))
            return true;
    return false;
}

/* Whether a version, such as "v2" or "1.5", starts at `at`. A bare number does not count, since it is as often the
 * number of a map jam or an episode. */
static bool starts_version(const char *name, const char *at)
{
    static const char *const words[] = {"final", "beta", "alpha", "rc", "fixed", "updated"};
    const char *after = at + strspn(at, DIGITS);
    return (text_lower(*at) == 'v' && is_digit(at[1])) || starts_word(name, at, words, COUNT_OF(words)) ||
           (after > at && (*after == '.' || *after == '_') && is_digit(after[1]));
}

DownloadName download_name_read(const char *path)
{
    static const char *const patches[] = {"patch", "hotfix", "fix", "update"};
    DownloadName name = {0};
    text_copy(name.stem, sizeof name.stem, path_leaf(path));
    if (file_is_pack(name.stem) || text_ends_fold(name.stem, ".zip"))
        path_with_extension(name.stem, sizeof name.stem, name.stem, "");
    char *copy = strrchr(name.stem, '(');
    if (copy && copy > name.stem + 1 && text_equal(copy + 1 + strspn(copy + 1, DIGITS), ")"))
        copy[copy[-1] == ' ' ? -1 : 0] = '\0';

    size_t length = 0;
    bool is_past_title = false;
    for (const char *at = name.stem; *at; at++) {
        name.is_patch |= starts_word(name.stem, at, patches, COUNT_OF(patches));
        is_past_title |= name.is_patch || starts_version(name.stem, at);
        if (!is_past_title && (download_name_is_letter(*at) || is_digit(*at)))
            name.title[length++] = text_lower(*at);
    }
    return name;
}

bool download_name_is_vague(const char *name)
{
    static const char *const vague[] = {"release", "mod",    "map",      "maps",      "files",
                                        "data",    "game",   "quake",    "final",     "build",
                                        "dist",    "output", "download", "downloads", "desktop"};
    for (size_t i = 0; i < COUNT_OF(vague); i++)
        if (text_equal_fold(name, vague[i]))
            return true;
    return text_starts_fold(name, "pak") && !name[strlen("pak") + strspn(name + strlen("pak"), DIGITS)];
}

bool download_name_related(const DownloadName *a, const DownloadName *b)
{
    return text_equal(a->title, b->title) && !download_name_is_vague(a->stem) && !download_name_is_vague(b->stem);
}
