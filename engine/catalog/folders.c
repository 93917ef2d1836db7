/* The lists of folders on disk: mods, and those that a player browses to find the game. */
#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/catalog/installs/installs.h"
#include "engine/catalog/listing.h"
#include "engine/catalog/metadata.h"
#include "engine/files/disk.h"
#include "engine/files/pack.h"

#include <string.h>

static const struct {
    const char *folder, *title;
} official[] = {
    {"id1", "Quake"},
    {"lq1", "LibreQuake"},
    {"hipnotic", "Scourge of Armagon"},
    {"rogue", "Dissolution of Eternity"},
    {"dopa", "Dimension of the Past"},
    {"mg1", "Dimension of the Machine"},
    {"mg3", "Dawn of the Machine"},
    {"q64", "Quake 64"},
};

static size_t official_rank(const char *folder)
{
    size_t rank = 0;
    while (rank < COUNT_OF(official) && !text_equal_fold(official[rank].folder, folder))
        rank++;
    return rank;
}

/* A folder with nothing but saves and screenshots in it is what is left of a mod that has gone. */
static bool holds_a_mod(Listing *listing, const char *folder)
{
    static const char *const signs[] = {"pak0.pak", "progs.dat", "csprogs.dat", "menu.dat", "quake.rc", "gfx.wad",
                                        "maps",     "progs",     "gfx",         "sound",    "textures", "music"};
    DiskListing inside;
    Error ignored;
    disk_list(folder, &listing->scratch, &inside, &ignored);
    for (size_t i = 0; i < inside.count; i++) {
        const char *name = inside.entries[i].name;
        if (text_ends_fold(name, ".pk3") || text_ends_fold(name, ".dem"))
            return true;
        for (size_t sign = 0; sign < COUNT_OF(signs); sign++)
            if (text_equal_fold(name, signs[sign]))
                return true;
    }
    return false;
}

/* A mod's mapdb.json, loose or in its first pack. */
static cJSON *read_map_database(Listing *listing, const char *folder)
{
    const Log *log = files_log(listing->files);
    cJSON *database = metadata_read_json(folder, "mapdb.json", &listing->scratch, log);
    char path[PATH_SIZE], name[PATH_SIZE];
    if (database || !disk_resolve(path, folder, "pak0.pak"))
        return database;
    text_format(name, sizeof name, "%s: mapdb.json", path);
    Locations files = {0};
    Error ignored;
    Bytes bytes;
    pack_list(path, &listing->scratch, &files, &ignored);
    size_t i = 0;
    while (i < files.count && !text_equal_fold(files.items[i].name, "mapdb.json"))
        i++;
    if (i < files.count && location_read(&files.items[i], 0, JSON_MAX_BYTES + 1, &listing->scratch, &bytes, &ignored))
        database = metadata_parse_json(bytes, name, log);
    array_free(&files);
    return database;
}

static const char *mod_title(Listing *listing, const char *folder, const char *name)
{
    char *description = metadata_read_text(folder, "descript.ion", &listing->scratch, files_log(listing->files));
    if (description)
        return lines_cut(&description);
    const size_t rank = official_rank(name);
    if (rank < COUNT_OF(official))
        return official[rank].title;
    cJSON *database = read_map_database(listing, folder);
    const char *title = NULL;
    for (const cJSON *episode = json_first(database, "episodes"); episode && !title; episode = episode->next) {
        const char *dir = json_string(episode, "dir"), *episode_name = json_string(episode, "name");
        /* Many mods carry another's database unchanged. */
        if (dir && episode_name && text_equal_fold(dir, name))
            title = arena_copy_text(&listing->scratch, episode_name);
    }
    cJSON_Delete(database);
    return title ? title : "";
}

static CatalogEntry *add_mod(Listing *listing, const char *folder, const char *name)
{
    CatalogEntry *mod =
        !listing_find(listing, name) && holds_a_mod(listing, folder) ? listing_add(listing, name) : NULL;
    if (!mod)
        return NULL;
    mod->title = listing_keep_title(listing, mod_title(listing, folder, name));
    mod->game = mod->name;
    mod->current = text_equal_fold(name, files_game(listing->files));
    return mod;
}

static void add_mods(Listing *listing, const char *root)
{
    DiskListing folders;
    Error ignored;
    disk_list(root, &listing->scratch, &folders, &ignored);
    for (size_t i = 0; i < folders.count; i++) {
        const DiskEntry *found = &folders.entries[i];
        char folder[PATH_SIZE];
        if (!found->info.is_folder || !files_name_is_safe(found->name) ||
            !path_join(folder, sizeof folder, root, found->name))
            continue;
        CatalogEntry *mod = add_mod(listing, folder, found->name);
        if (mod)
            mod->modified = found->info.modified;
    }
}

static int compare_mods(const void *a, const void *b)
{
    const char *first = ((const CatalogEntry *)a)->name, *second = ((const CatalogEntry *)b)->name;
    const int order = (int)official_rank(first) - (int)official_rank(second);
    return order ? order : text_compare_fold(first, second);
}

void catalog_mods(Catalog *list, const Files *files)
{
    Listing listing = listing_begin(list, files);
    const SearchPath *path = files_search_path(files);
    for (size_t i = path->root_count; i-- > 0;)
        add_mods(&listing, path->roots[i]);
    if (path->user_root)
        add_mods(&listing, path->user_root);
    listing_end(&listing, compare_mods);
}

void catalog_one_mod(Catalog *list, const Files *files, const char *name)
{
    Listing listing = listing_begin(list, files);
    const SearchPath *path = files_search_path(files);
    char folder[PATH_SIZE];
    for (size_t i = path->root_count; i-- > 0;)
        if (disk_resolve(folder, path->roots[i], name))
            add_mod(&listing, folder, name);
    if (path->user_root && disk_resolve(folder, path->user_root, name))
        add_mod(&listing, folder, name);
    listing_end(&listing, NULL);
}

static void add_folder(Listing *listing, const char *path, const char *title)
{
    CatalogEntry *entry = strpbrk(path, "\"\n") ? NULL : listing_add(listing, *path ? path : title);
    if (!entry)
        return;
    Install install;
    Error ignored;
    entry->name = *path ? entry->name : "";
    entry->title = listing_keep(listing, title);
    entry->current = *path && installs_inspect(path, NULL, &listing->scratch, &install, &ignored);
}

bool catalog_folder_above(const char *folder, char above[PATH_SIZE])
{
    const bool is_drive = strlen(folder) == strlen("C:/") && folder[1] == ':';
    path_folder(above, PATH_SIZE, folder);
    if (is_drive || (text_starts(above, "//") && !strchr(above + strlen("//"), '/')))
        above[0] = '\0';
    if (strlen(above) == strlen("C:") && above[1] == ':')
        text_append(above, PATH_SIZE, "/");
    return !text_equal(folder, "/");
}

static void add_subfolders(Listing *listing, const char *folder)
{
    char path[PATH_SIZE];
    if (catalog_folder_above(folder, path))
        add_folder(listing, path, "..");

    DiskListing inside;
    Error ignored;
    disk_list(folder, &listing->scratch, &inside, &ignored);
    for (size_t i = 0; i < inside.count; i++)
        if (inside.entries[i].info.is_folder && path_join(path, sizeof path, folder, inside.entries[i].name))
            add_folder(listing, path, inside.entries[i].name);
}

static void add_top_folders(Listing *listing)
{
#ifdef _WIN32
    for (char drive[] = "C:/"; drive[0] <= 'Z'; drive[0]++)
        if (disk_is_folder(drive))
            add_folder(listing, drive, drive);
#else
    add_subfolders(listing, "/");
#endif
}

void catalog_folders(Catalog *list, const char *path)
{
    /* Copied first, since `path` may be one of the list's own names. */
    char folder[PATH_SIZE];
    const bool exists = *path && disk_absolute_as_given(folder, path);
    Listing listing = listing_begin(list, NULL);
    if (exists)
        add_subfolders(&listing, folder);
    else
        add_top_folders(&listing);
    listing_end(&listing, NULL);
}
