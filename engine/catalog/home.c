#include "engine/catalog/home.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"

#include <string.h>

enum { LONGEST_NAME = 48, MAX_NAMESAKES = 999 };

static bool is_any(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_equal_fold(name, names[i]))
            return true;
    return false;
}

static bool is_letter(char letter)
{
    return (uint8_t)letter >= 0x80 || (text_lower(letter) >= 'a' && text_lower(letter) <= 'z');
}

/* A download must not change a base game, nor put a folder where the settings or another file of ours would go. */
static bool is_reserved(const SearchPath *search, const char *game)
{
    static const char *const names[] = {"id1", "lq1", "sample", "rerelease"}, *const endings[] = {".cfg", ".txt",
                                                                                                  ".log"};
    return text_equal_fold(game, search->games[0]) || is_any(game, names, COUNT_OF(names)) ||
           file_ends_with_any(game, endings, COUNT_OF(endings));
}

/* The file's name without its extension, or the " (1)" that a browser adds to a second copy. */
static void name_stem(const SearchPath *search, const char *path, char stem[NAME_SIZE])
{
    path_with_extension(stem, NAME_SIZE, path_leaf(path), "");
    char *copy = strrchr(stem, '(');
    if (copy && copy > stem + 1 && text_equal(copy + 1 + strspn(copy + 1, "0123456789"), ")"))
        copy[copy[-1] == ' ' ? -1 : 0] = '\0';
    size_t length = size_min(strlen(stem), LONGEST_NAME);
    while (length && ((uint8_t)stem[length] & 0xC0) == 0x80)
        length--;
    stem[length] = '\0';
    for (char *at = stem; *at; at++)
        if (!is_letter(*at) && !strchr("0123456789-", *at))
            *at = '_';
    if (!files_name_is_safe(stem))
        text_append(stem, NAME_SIZE, "_");
    if (is_reserved(search, stem))
        text_append(stem, NAME_SIZE, "_mod");
}

/* The wrapping folder's name, or "" if that says nothing about the mod. */
static void name_wrapper(const SearchPath *search, const char *path, const char *top, char wrapper[NAME_SIZE])
{
    static const char *const vague[] = {"release", "mod",  "files",  "data",     "game",      "quake",
                                        "build",   "dist", "output", "download", "downloads", "desktop"};
    char folder[PATH_SIZE] = "";
    if (*top)
        text_format(folder, sizeof folder, "%.*s", (int)strlen(top) - 1, top);
    else if (file_pak_number(path_leaf(path)) >= 0)
        path_folder(folder, sizeof folder, path);
    text_copy(wrapper, NAME_SIZE, path_leaf(folder));
    if (!files_name_is_safe(wrapper) || strpbrk(wrapper, " ;~") || is_reserved(search, wrapper) ||
        is_any(wrapper, vague, COUNT_OF(vague)))
        wrapper[0] = '\0';
}

/* The letters that a name begins with, less the "v" of a version. */
static size_t family_length(const char *name)
{
    size_t length = 0;
    while (is_letter(name[length]))
        length++;
    return length - (length && text_lower(name[length - 1]) == 'v' && name[length] >= '0' && name[length] <= '9');
}

static bool is_same_family(const char *a, const char *b)
{
    char family[NAME_SIZE];
    text_format(family, sizeof family, "%.*s", (int)family_length(a), a);
    return family_length(a) == family_length(b) && text_starts_fold(b, family);
}

static bool is_called_a_patch(const char *name)
{
    return text_find_fold(name, "patch") || text_find_fold(name, "hotfix");
}

/* What a download is to the folder that has the name it wants. */
typedef enum { FOLDER_FREE, FOLDER_OLD_VERSION, FOLDER_BASE, FOLDER_OTHER } Tenancy;

typedef struct {
    const SearchPath *search;
    const char *download;
    const Contents *contents;
} Newcomer;

static Tenancy judge(const Newcomer *newcomer, const char *game, const Contents *there, const Record *record,
                     bool is_ours)
{
    const char *download = newcomer->download;
    const Contents *contents = newcomer->contents;
    if (!there->names.count && !there->has_packs)
        return FOLDER_FREE;
    const bool is_again = text_equal_fold(download, record->download);
    const bool is_patch = is_called_a_patch(download) && !is_again;
    /* With no record, all that is known is the folder's name. */
    const bool is_related = *record->download
                                ? is_same_family(download, record->download) ||
                                      (text_find_fold(download, game) && text_find_fold(record->download, game))
                                : text_find_fold(download, game) || contents->has_code;
    const bool is_whole = !is_patch && contents_cover(contents, there) && (contents->has_code || !there->has_code);
    if (is_whole)
        return is_related && is_ours ? FOLDER_OLD_VERSION : FOLDER_OTHER;
    return is_patch || (contents->has_code ? is_related : there->has_code) ? FOLDER_BASE : FOLDER_OTHER;
}

/* The user root comes first, since a folder there wins. */
static bool inspect(const Newcomer *newcomer, const char *game, Tenancy *tenancy, Record *record, Error *error)
{
    const SearchPath *search = newcomer->search;
    bool listed = true;
    *tenancy = FOLDER_FREE;
    for (size_t i = search->root_count + 1; listed && *tenancy == FOLDER_FREE && i-- > 0;) {
        const bool is_ours = i == search->root_count;
        char folder[PATH_SIZE];
        Contents there = {0};
        Record theirs = {0};
        if (!disk_resolve(folder, is_ours ? search->user_root : search->roots[i], game))
            continue;
        listed = contents_list(&there, folder, error) && record_read(&theirs, folder, &there.loose.arena, error);
        *tenancy = disk_is_folder(folder) ? judge(newcomer, game, &there, &theirs, is_ours) : FOLDER_OTHER;
        if (*tenancy == FOLDER_OLD_VERSION && !*record->base)
            text_copy(record->base, sizeof record->base, theirs.base);
        record_free(&theirs);
        contents_free(&there);
    }
    return listed;
}

bool home_choose(const SearchPath *search, const char *path, const char *top, const Contents *contents,
                 char game[NAME_SIZE], Record *record, Error *error)
{
    /* Maps that come in a folder with one of these names are for that mod, and must not take its place. */
    static const char *const bases[] = {"ad", "alkaline", "copper", "drake", "hipnotic", "nehahra", "quoth", "rogue"};
    const Newcomer newcomer = {search, record->download, contents};
    char stem[NAME_SIZE], wrapper[NAME_SIZE];
    name_stem(search, path, stem);
    name_wrapper(search, path, top, wrapper);
    path_join(record->download, sizeof record->download, *top ? "" : wrapper, path_leaf(path));

    Tenancy tenancy = FOLDER_OTHER;
    if (*wrapper && !inspect(&newcomer, wrapper, &tenancy, record, error))
        return false;
    if (tenancy == FOLDER_FREE && !contents->has_code && is_any(wrapper, bases, COUNT_OF(bases)))
        tenancy = FOLDER_BASE;
    if (tenancy == FOLDER_BASE)
        text_copy(record->base, sizeof record->base, wrapper);
    text_copy(game, NAME_SIZE, wrapper);
    for (int number = 1; tenancy != FOLDER_FREE && tenancy != FOLDER_OLD_VERSION; number++) {
        if (number > MAX_NAMESAKES)
            return error_set(error, ERROR_LIMIT, "%d mods are called %s already", MAX_NAMESAKES, stem);
        text_format(game, NAME_SIZE, number == 1 ? "%s" : "%s_%d", stem, number);
        if (text_equal_fold(game, wrapper))
            continue;
        if (!inspect(&newcomer, game, &tenancy, record, error))
            return false;
    }
    return true;
}
