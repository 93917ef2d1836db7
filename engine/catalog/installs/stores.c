#include "engine/catalog/installs/stores.h"

#include "engine/base/text.h"
#include "engine/catalog/installs/vdf.h"
#include "engine/catalog/metadata.h"
#include "engine/files/disk.h"

#include <string.h>

#define STEAM_APP "2310"
#define STEAM_MANIFEST "steamapps/appmanifest_" STEAM_APP ".acf"
#define EPIC_APP "18161d3ef68e4166968036626d173f25"

static const char *registry_text(InstallSearch *search, RegistryHive hive, const char *key, const char *value)
{
    const SearchRoots *roots = search->roots;
    char text[PATH_SIZE];
    const bool found = roots->read_registry && roots->read_registry(roots->user, hive, key, value, text);
    return found ? arena_copy_text(&search->scratch, text) : NULL;
}

static void note_install_folder(void *user, const char *key, const char *value)
{
    if (text_equal_fold(key, "installdir"))
        *(const char **)user = value;
}

static void search_steam_library(InstallSearch *search, const char *library)
{
    char *manifest = metadata_read_text(library, STEAM_MANIFEST, &search->scratch, &search->log);
    if (!manifest)
        return;
    const char *name = NULL;
    vdf_read(manifest, note_install_folder, (void *)&name);
    if (!name) {
        log_warning(&search->log, "%s/" STEAM_MANIFEST ": has no \"installdir\"", library);
        return;
    }
    const char *proton = install_search_path(
        search, library, "steamapps/compatdata/" STEAM_APP "/pfx/drive_c/users/steamuser/Saved Games");
    install_search_try(search,
                       install_search_path(search, install_search_path(search, library, "steamapps/common"), name),
                       "Steam", proton ? proton : search->roots->saved_games);
}

/* Before 2021 a library was listed as "1" "PATH". */
static void note_library(void *user, const char *key, const char *value)
{
    if (text_equal_fold(key, "path") || (*key >= '0' && *key <= '9' && strpbrk(value, "/\\")))
        search_steam_library(user, value);
}

static void search_steam_root(InstallSearch *search, const char *root)
{
    static const char *const lists[] = {"config/libraryfolders.vdf", "steamapps/libraryfolders.vdf"};
    search_steam_library(search, root);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        char *list = metadata_read_text(root, lists[i], &search->scratch, &search->log);
        if (list)
            vdf_read(list, note_library, search);
    }
}

static void search_steam(InstallSearch *search)
{
    static const char *const homes[] = {".", ".var/app/com.valvesoftware.Steam", "snap/steam/common"};
    static const char *const roots[] = {".steam/steam", ".local/share/Steam", "Library/Application Support/Steam"};
    search_steam_root(search, registry_text(search, REGISTRY_USER, "Software\\Valve\\Steam", "SteamPath"));
    search_steam_root(search, install_search_path(search, search->roots->data_home, "Steam"));
    for (size_t home = 0; home < COUNT_OF(homes); home++)
        for (size_t root = 0; root < COUNT_OF(roots); root++)
            search_steam_root(search,
                              install_search_path(search, install_search_path(search, search->roots->home, homes[home]),
                                                  roots[root]));
}

static void search_gog(InstallSearch *search)
{
    static const char *const keys[] = {
        "SOFTWARE\\Wow6432Node\\GOG.com\\Games\\1739637082", /* the re-release */
        "SOFTWARE\\Wow6432Node\\GOG.com\\Games\\1435828198",
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        install_search_try(search, registry_text(search, REGISTRY_MACHINE, keys[i], "path"), "GOG",
                           search->roots->saved_games);
}

static void try_epic_app(InstallSearch *search, const cJSON *app)
{
    const char *name = json_string(app, "AppName"), *folder = json_string(app, "InstallLocation");
    if (name && folder && text_equal_fold(name, EPIC_APP))
        install_search_try(search, arena_copy_text(&search->scratch, folder), "Epic", search->roots->saved_games);
}

/* A manifest describes one app, and LauncherInstalled.dat holds a list of them. */
static void search_epic_file(InstallSearch *search, const char *folder, const char *name)
{
    cJSON *document = metadata_read_json(folder, name, &search->scratch, &search->log);
    try_epic_app(search, document);
    for (const cJSON *app = json_first(document, "InstallationList"); app; app = app->next)
        try_epic_app(search, app);
    cJSON_Delete(document);
}

static DiskListing list_folder(InstallSearch *search, const char *folder)
{
    DiskListing listing = {0};
    Error error;
    if (folder && !disk_list(folder, &search->scratch, &listing, &error))
        log_warning(&search->log, "%s", error.text);
    return listing;
}

static void search_epic(InstallSearch *search)
{
    const char *data = search->roots->program_data;
    const char *manifests = install_search_path(search, data, "Epic/EpicGamesLauncher/Data/Manifests");
    const DiskListing listing = list_folder(search, manifests);
    for (size_t i = 0; i < listing.count; i++)
        if (text_ends_fold(listing.entries[i].name, ".item"))
            search_epic_file(search, manifests, listing.entries[i].name);
    search_epic_file(search, data, "Epic/UnrealEngineLauncher/LauncherInstalled.dat");
}

/* Away from Windows, GOG's and Epic's games lie where their installers and launchers offer to put them. */
static void search_launchers(InstallSearch *search)
{
    static const struct {
        const char *folder, *found_in;
    } launchers[] = {{"Games/Heroic", "Heroic"}, {"GOG Games", "GOG"}, {"Games", "Games folder"}};
    for (size_t launcher = 0; launcher < COUNT_OF(launchers); launcher++) {
        const char *folder = install_search_path(search, search->roots->home, launchers[launcher].folder);
        const DiskListing listing = list_folder(search, folder);
        for (size_t i = 0; i < listing.count; i++)
            if (text_find_fold(listing.entries[i].name, "quake"))
                install_search_try(search, install_search_path(search, folder, listing.entries[i].name),
                                   launchers[launcher].found_in, NULL);
    }
}

void stores_search(InstallSearch *search)
{
    search_steam(search);
    search_gog(search);
    search_epic(search);
    search_launchers(search);
}
