#include "engine/catalog/installs/stores.h"

#include "engine/base/text.h"
#include "engine/catalog/installs/pairs.h"
#include "engine/files/disk.h"

#include <string.h>

#define STEAM_APP "2310"
#define EPIC_APP "18161d3ef68e4166968036626d173f25"

static const char *registry_text(Hunt *hunt, RegistryHive hive, const char *key, const char *value)
{
    const Machine *machine = hunt->machine;
    char text[PATH_SIZE];
    const bool found = machine->read_registry && machine->read_registry(machine->user, hive, key, value, text);
    return found ? arena_copy_text(&hunt->scratch, text) : NULL;
}

static void note_install_folder(void *user, const char *key, const char *value)
{
    if (text_equal_fold(key, "installdir"))
        *(const char **)user = value;
}

static void search_steam_library(Hunt *hunt, const char *library)
{
    char *manifest = pairs_load(library, "steamapps/appmanifest_" STEAM_APP ".acf", &hunt->scratch);
    const char *name = NULL;
    if (manifest)
        pairs_read(manifest, note_install_folder, (void *)&name);
    if (!name)
        return;
    const char *proton =
        hunt_path(hunt, library, "steamapps/compatdata/" STEAM_APP "/pfx/drive_c/users/steamuser/Saved Games");
    hunt_try(hunt, hunt_path(hunt, hunt_path(hunt, library, "steamapps/common"), name), "Steam",
             proton ? proton : hunt->machine->saved_games);
}

/* Before 2021 a library was listed as "1" "PATH". */
static void note_library(void *user, const char *key, const char *value)
{
    if (text_equal_fold(key, "path") || (*key >= '0' && *key <= '9' && strpbrk(value, "/\\")))
        search_steam_library(user, value);
}

static void search_steam_root(Hunt *hunt, const char *root)
{
    static const char *const lists[] = {"config/libraryfolders.vdf", "steamapps/libraryfolders.vdf"};
    search_steam_library(hunt, root);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        char *list = pairs_load(root, lists[i], &hunt->scratch);
        if (list)
            pairs_read(list, note_library, hunt);
    }
}

static void search_steam(Hunt *hunt)
{
    static const char *const homes[] = {".", ".var/app/com.valvesoftware.Steam", "snap/steam/common"};
    static const char *const roots[] = {".steam/steam", ".local/share/Steam", "Library/Application Support/Steam"};
    search_steam_root(hunt, registry_text(hunt, REGISTRY_USER, "Software\\Valve\\Steam", "SteamPath"));
    search_steam_root(hunt, hunt_path(hunt, hunt->machine->data_home, "Steam"));
    for (size_t home = 0; home < COUNT_OF(homes); home++)
        for (size_t root = 0; root < COUNT_OF(roots); root++)
            search_steam_root(hunt, hunt_path(hunt, hunt_path(hunt, hunt->machine->home, homes[home]), roots[root]));
}

static void search_gog(Hunt *hunt)
{
    static const char *const keys[] = {
        "SOFTWARE\\Wow6432Node\\GOG.com\\Games\\1739637082", /* the re-release */
        "SOFTWARE\\Wow6432Node\\GOG.com\\Games\\1435828198",
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        hunt_try(hunt, registry_text(hunt, REGISTRY_MACHINE, keys[i], "path"), "GOG", hunt->machine->saved_games);
}

typedef struct {
    Hunt *hunt;
    const char *folder;
    bool is_quake;
} EpicApp;

static void note_epic_app(void *user, const char *key, const char *value)
{
    EpicApp *app = user;
    if (text_equal(key, "InstallLocation"))
        app->folder = value;
    app->is_quake |= text_equal(key, "AppName") && text_equal_fold(value, EPIC_APP);
    if (*key)
        return;
    if (app->is_quake)
        hunt_try(app->hunt, app->folder, "Epic", app->hunt->machine->saved_games);
    *app = (EpicApp){app->hunt};
}

static void search_epic_file(Hunt *hunt, const char *folder, const char *name)
{
    char *text = pairs_load(folder, name, &hunt->scratch);
    if (text)
        pairs_read(text, note_epic_app, &(EpicApp){hunt});
}

static DiskListing list_folder(Hunt *hunt, const char *folder)
{
    DiskListing listing = {0};
    Error ignored;
    if (folder)
        disk_list(folder, &hunt->scratch, &listing, &ignored);
    return listing;
}

static void search_epic(Hunt *hunt)
{
    const char *data = hunt->machine->program_data;
    const char *manifests = hunt_path(hunt, data, "Epic/EpicGamesLauncher/Data/Manifests");
    const DiskListing listing = list_folder(hunt, manifests);
    for (size_t i = 0; i < listing.count; i++)
        if (text_ends_fold(listing.entries[i].name, ".item"))
            search_epic_file(hunt, manifests, listing.entries[i].name);
    search_epic_file(hunt, data, "Epic/UnrealEngineLauncher/LauncherInstalled.dat");
}

/* Away from Windows, GOG's and Epic's games lie where their installers and launchers offer to put them. */
static void search_launchers(Hunt *hunt)
{
    static const struct {
        const char *folder, *found_in;
    } shelves[] = {{"Games/Heroic", "Heroic"}, {"GOG Games", "GOG"}, {"Games", "Games folder"}};
    for (size_t shelf = 0; shelf < COUNT_OF(shelves); shelf++) {
        const char *folder = hunt_path(hunt, hunt->machine->home, shelves[shelf].folder);
        const DiskListing listing = list_folder(hunt, folder);
        for (size_t i = 0; i < listing.count; i++)
            if (text_find_fold(listing.entries[i].name, "quake"))
                hunt_try(hunt, hunt_path(hunt, folder, listing.entries[i].name), shelves[shelf].found_in, NULL);
    }
}

void stores_search(Hunt *hunt)
{
    search_steam(hunt);
    search_gog(hunt);
    search_epic(hunt);
    search_launchers(hunt);
}
