#include "engine/catalog/downloads/destination.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/catalog/downloads/download_name.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"

#include <string.h>

enum { LONGEST_NAME = 48, MAX_NAMESAKES = 999 };

/* What a folder already holds, as seen by a download that wants its name. */
typedef enum {
    FOLDER_FREE,
    FOLDER_OLD_VERSION,
    FOLDER_PATCHED,
    FOLDER_BASE,     /* the download goes over it, in a folder of its own */
    FOLDER_BORROWED, /* holds only maps for the mod that is being installed */
    FOLDER_OTHER,
} FolderUse;

typedef struct {
    const SearchPath *search;
    const Download *download;
    DownloadName name;
    Manifest *manifest;
    FolderUse tenancy; /* of the folder that was last inspected */
    UpdateKind kind;
} Choice;

static bool is_any(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_equal_fold(name, names[i]))
            return true;
    return false;
}

/* A download must not change a base game, nor put a folder where the settings or another file of ours would go. */
static bool is_reserved(const SearchPath *search, const char *game)
{
    static const char *const names[] = {"id1", "lq1", "sample", "rerelease"}, *const endings[] = {".cfg", ".txt",
                                                                                                  ".log", NULL};
    return text_equal_fold(game, search->games[0]) || is_any(game, names, COUNT_OF(names)) ||
           path_ends_with_any(game, endings);
}

/* A folder's name from a download's own, with a number from the second on. */
static void name_folder(const SearchPath *search, const DownloadName *name, int number, char game[NAME_SIZE])
{
    size_t length = size_min(strlen(name->stem), LONGEST_NAME);
    while (length && ((uint8_t)name->stem[length] & 0xC0) == 0x80)
        length--;
    text_format(game, NAME_SIZE, number > 1 ? "%.*s_%d" : "%.*s", (int)length, name->stem, number);
    for (char *at = game; *at; at++)
        if (!download_name_is_letter(*at) && !strchr("0123456789-", *at))
            *at = '_';
    if (!files_name_is_safe(game))
        text_append(game, NAME_SIZE, "_");
    if (is_reserved(search, game))
        text_append(game, NAME_SIZE, "_mod");
}

/* The wrapping folder's name, or "" if that says nothing about the mod. */
static void name_wrapper(const SearchPath *search, const Download *download, char wrapper[NAME_SIZE])
{
    char folder[PATH_SIZE] = "";
    if (*download->top)
        text_format(folder, sizeof folder, "%.*s", (int)strlen(download->top) - 1, download->top);
    else if (file_pak_number(path_leaf(download->path)) >= 0)
        path_folder(folder, sizeof folder, download->path);
    text_copy(wrapper, NAME_SIZE, path_leaf(folder));
    if (!files_name_is_safe(wrapper) || strpbrk(wrapper, " ;~") || is_reserved(search, wrapper) ||
        download_name_is_vague(wrapper))
        wrapper[0] = '\0';
}

static bool is_named_for(const DownloadName *name, const char *game)
{
    const DownloadName folder = download_name_read(game);
    return *folder.title && strstr(name->title, folder.title);
}

/* Compares the levels' names. The start map is left out, since nearly every map pack has one. */
static bool is_new_version(Choice *choice, const char *game, const Contents *there, bool is_related)
{
    const Contents *contents = choice->download->contents;
    const size_t shared = contents_shared_levels(contents, there);
    choice->kind = shared < there->level_count ? UPDATE_WITH_FEWER_LEVELS : UPDATE_WHOLE;
    if (there->level_count)
        return is_related ? 2 * shared >= there->level_count
                          : shared == there->level_count && shared == contents->level_count;
    return (is_related || (contents->has_code && is_named_for(&choice->name, game))) && contents_cover(contents, there);
}

static FolderUse judge(Choice *choice, const char *game, const Contents *there, const Manifest *theirs)
{
    const Contents *contents = choice->download->contents;
    /* With no manifest, only the folder's name is known. */
    const DownloadName old = download_name_read(*theirs->download ? theirs->download : game);
    const bool is_related = download_name_related(&choice->name, &old),
               is_again = text_equal_fold(choice->name.stem, old.stem);
    choice->kind = UPDATE_WHOLE;
    /* A folder with only the saves of an uninstalled mod is free for that mod alone. */
    if (!there->names.count && !there->has_packs)
        return !*theirs->download || is_related || is_again || is_named_for(&choice->name, game) ? FOLDER_FREE
                                                                                                 : FOLDER_OTHER;
    if (manifest_same_files(choice->manifest, theirs))
        return FOLDER_OLD_VERSION;
    if (!is_again && (choice->name.is_patch || (choice->download->first_pak > 0 && there->has_packs))) {
        const bool is_its_patch = is_related || is_named_for(&choice->name, game) || !*choice->name.title;
        return is_its_patch && !contents_would_hide(there, contents) ? FOLDER_PATCHED : FOLDER_BASE;
    }
    if (there->has_code && !contents->has_code)
        return FOLDER_BASE;
    if (is_new_version(choice, game, there, is_related))
        return FOLDER_OLD_VERSION;
    return contents->has_code && !there->has_code && *theirs->download && !is_named_for(&old, game) &&
                   is_named_for(&choice->name, game)
               ? FOLDER_BORROWED
               : FOLDER_OTHER;
}

/* The user root comes first, since a folder there wins. */
static bool inspect(Choice *choice, const char *game, Error *error)
{
    const SearchPath *search = choice->search;
    bool listed = true;
    choice->tenancy = FOLDER_FREE;
    for (size_t i = search->root_count + 1; listed && choice->tenancy == FOLDER_FREE && i-- > 0;) {
        char folder[PATH_SIZE];
        Contents there = {0};
        Manifest theirs = {0};
        if (!disk_resolve(folder, i == search->root_count ? search->user_root : search->roots[i], game))
            continue;
        listed =
            manifest_read(&theirs, folder, &there.loose.arena, error) && contents_list(&there, folder, &theirs, error);
        choice->tenancy = disk_is_folder(folder) ? judge(choice, game, &there, &theirs) : FOLDER_OTHER;
        if (choice->tenancy == FOLDER_BORROWED && i != search->root_count)
            choice->tenancy = FOLDER_OTHER;
        /* What the library installed stays that very version, since other releases and their saves count on it. */
        if (*theirs.release && (choice->tenancy == FOLDER_OLD_VERSION || choice->tenancy == FOLDER_PATCHED))
            choice->tenancy = choice->tenancy == FOLDER_PATCHED ? FOLDER_BASE : FOLDER_OTHER;
        if (choice->tenancy == FOLDER_OLD_VERSION && !*choice->manifest->base)
            text_copy(choice->manifest->base, sizeof choice->manifest->base, theirs.base);
        manifest_free(&theirs);
        contents_free(&there);
    }
    return listed;
}

/* Moves the maps in `game` to a folder of their own, over the mod that is to have this one. */
static bool make_way(const SearchPath *search, const char *game, Error *error)
{
    char from[PATH_SIZE], to[PATH_SIZE], name[NAME_SIZE];
    Arena arena = {0};
    Manifest manifest = {0};
    disk_resolve(from, search->user_root, game);
    bool moved = manifest_read(&manifest, from, &arena, error);
    const DownloadName download = download_name_read(manifest.download);
    int number = 0;
    do
        name_folder(search, &download, ++number, name);
    while (disk_resolve(to, search->user_root, name));
    text_copy(manifest.base, sizeof manifest.base, game);
    moved = moved && disk_rename(from, to, error) && manifest_write(&manifest, to, error);
    manifest_free(&manifest);
    arena_free(&arena);
    return moved;
}

/* A patch that comes in no folder is for the one installed mod of its name, if there is one. */
static void find_patched(const Choice *choice, char game[NAME_SIZE])
{
    const SearchPath *search = choice->search;
    Arena arena = {0};
    size_t found = 0;
    for (size_t root = 0; root <= search->root_count; root++) {
        DiskListing folders = {0};
        Error ignored;
        disk_list(root < search->root_count ? search->roots[root] : search->user_root, &arena, &folders, &ignored);
        for (const DiskEntry *entry = folders.entries; folders.count--; entry++) {
            const DownloadName name = download_name_read(entry->name);
            if (entry->info.is_folder && !name.is_patch && *name.title && download_name_related(&choice->name, &name) &&
                files_name_is_safe(entry->name) && !is_reserved(search, entry->name) &&
                !text_equal_fold(game, entry->name))
                found += text_copy(game, NAME_SIZE, entry->name);
        }
    }
    if (found != 1)
        game[0] = '\0';
    arena_free(&arena);
}

static bool try_wrapper(Choice *choice, const char *wrapper, Error *error)
{
    /* Maps that come in a folder with one of these names are for that mod, and must not take its place. */
    static const char *const bases[] = {"ad", "alkaline", "copper", "drake", "hipnotic", "nehahra", "quoth", "rogue"};
    if (!inspect(choice, wrapper, error) ||
        (choice->tenancy == FOLDER_BORROWED && !make_way(choice->search, wrapper, error)))
        return false;
    if (choice->tenancy == FOLDER_BORROWED)
        choice->tenancy = FOLDER_FREE;
    if (choice->tenancy == FOLDER_FREE && !choice->download->contents->has_code &&
        is_any(wrapper, bases, COUNT_OF(bases)))
        choice->tenancy = FOLDER_BASE;
    if (choice->tenancy == FOLDER_BASE)
        text_copy(choice->manifest->base, sizeof choice->manifest->base, wrapper);
    return true;
}

bool destination_choose(const SearchPath *search, const Download *download, Manifest *manifest, char game[NAME_SIZE],
                        UpdateKind *kind, Error *error)
{
    Choice choice = {search, download, download_name_read(download->path), manifest, FOLDER_OTHER};
    char wrapper[NAME_SIZE];
    name_wrapper(search, download, wrapper);
    text_copy(manifest->download, sizeof manifest->download, path_leaf(download->path));
    if (!*wrapper && choice.name.is_patch)
        find_patched(&choice, wrapper);
    if (*wrapper && !try_wrapper(&choice, wrapper, error))
        return false;
    text_copy(game, NAME_SIZE, wrapper);
    for (int number = 1; choice.tenancy >= FOLDER_BASE; number++) {
        if (number > MAX_NAMESAKES)
            return error_set(error, ERROR_LIMIT, "%d mods are called %s already", MAX_NAMESAKES, choice.name.stem);
        name_folder(search, &choice.name, number, game);
        if (!text_equal_fold(game, wrapper) && !inspect(&choice, game, error))
            return false;
    }
    *kind = choice.tenancy == FOLDER_PATCHED ? UPDATE_PATCH : choice.kind;
    return true;
}

static bool is_open_to(const SearchPath *search, const char *game, const KnownDownload *download)
{
    char folder[PATH_SIZE];
    if (disk_resolve(folder, search->user_root, game))
        return (!download->is_base_game || path_join(folder, sizeof folder, folder, "id1")) &&
               ((download->is_base_game && !disk_stat(folder, NULL)) ||
                text_equal(manifest_read_head(folder).release, download->id));
    for (size_t i = 0; i < search->root_count; i++)
        if (disk_resolve(folder, search->roots[i], game))
            return false;
    return true;
}

bool destination_for_known(const SearchPath *search, const KnownDownload *download, char game[NAME_SIZE], Error *error)
{
    for (int number = 0; number <= MAX_NAMESAKES; number++) {
        DownloadName name = {0};
        text_copy(name.stem, sizeof name.stem, download->folders[number > 0]);
        name_folder(search, &name, number, game);
        if (is_open_to(search, game, download))
            return true;
    }
    return error_set(error, ERROR_LIMIT, "%d mods are called %s already", MAX_NAMESAKES, download->folders[1]);
}
