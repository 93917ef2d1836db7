#include "engine/base/text.h"
#include "engine/catalog/installs/installs.h"
#include "engine/files/disk.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

#ifndef _WIN32
#include <unistd.h>
#endif

#include <string.h>

/* Writes a file in which each @ is the test's folder. */
static void lay(TempFolder *temp, const char *folder, const char *name, const char *pattern)
{
    char path[PATH_SIZE];
    Writer text = {0};
    for (; *pattern; pattern++)
        writer_format(&text, "%.*s", *pattern == '@' ? PATH_SIZE : 1, *pattern == '@' ? temp->root : pattern);
    path_join(path, sizeof path, folder, name);
    temp_write(temp, path, writer_bytes(&text));
    writer_free(&text);
}

static void lay_original(TempFolder *temp, const char *folder)
{
    lay(temp, folder, "Id1/PAK0.PAK", "");
}

static void lay_rerelease(TempFolder *temp, const char *folder)
{
    lay(temp, folder, "id1/pak0.pak", "");
    lay(temp, folder, "QuakeEX.kpf", "");
}

static void lay_steam_manifest(TempFolder *temp, const char *library)
{
    lay(temp, library, "steamapps/appmanifest_2310.acf",
        "\"AppState\"\n{\n\t\"appid\"\t\t\"2310\"\n\t\"installdir\"\t\t\"Quake\"\n\t\"UserConfig\"\n\t{\n\t}\n}\n");
}

static bool read_fake_registry(void *user, RegistryHive hive, const char *key, const char *value, char text[PATH_SIZE])
{
    static const struct {
        RegistryHive hive;
        const char *key, *value, *folder;
    } registry[] = {
        {REGISTRY_USER, "Software\\Valve\\Steam", "SteamPath", "Program Files/Steam"},
        {REGISTRY_MACHINE, "SOFTWARE\\Wow6432Node\\GOG.com\\Games\\1435828198", "path", "GOG/Quake"},
        {REGISTRY_MACHINE, "SOFTWARE\\Wow6432Node\\GOG.com\\Games\\1739637082", "path", "GOG/Quake Enhanced"},
    };
    for (size_t i = 0; i < COUNT_OF(registry); i++)
        if (registry[i].hive == hive && text_equal(registry[i].key, key) && text_equal(registry[i].value, value))
            return text_copy(text, PATH_SIZE, temp_path(user, registry[i].folder));
    return false;
}

/* A line for each install: its store, its folder inside the test's, and what else is known of it. */
static const char *find_all(ConsoleFixture *fixture)
{
    TempFolder *temp = &fixture->temp;
    char folders[PATH_SIZE], root[PATH_SIZE];
    text_format(folders, sizeof folders, ":%s/usr/local/share::%s/usr/share", temp->root, temp->root);
    const SearchRoots roots = {temp_path(temp, "user"),
                               temp_path(temp, "bin"),
                               temp_path(temp, "here"),
                               temp_path(temp, "home"),
                               NULL,
                               folders,
                               temp_path(temp, "ProgramData"),
                               temp_path(temp, "Saved Games"),
                               read_fake_registry,
                               temp};
    Installs found;
    installs_find(&roots, captured_log(&fixture->log), &temp->arena, &found);
    assert_true(disk_absolute(root, temp->root));
    writer_clear(&fixture->calls);
    for (const Install *install = found.items; install < found.items + found.count; install++)
        writer_format(&fixture->calls, "%s: %s/%s%s%s\n", install->found_in, install->folder + strlen(root) + 1,
                      install->base_game, install->rerelease ? " new" : "", install->addons ? " add-ons" : "");
    return writer_as_text(&fixture->calls);
}

static void steam_is_found_under_each_of_its_roots(void **state)
{
    ConsoleFixture *fixture = *state;
    static const char *const roots[] = {"home/.steam/steam", "home/.local/share/Steam",
                                        "home/.var/app/com.valvesoftware.Steam/.local/share/Steam",
                                        "home/Library/Application Support/Steam", "Program Files/Steam"};
    assert_string_equal(find_all(fixture), "");
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        char folder[NAME_SIZE];
        path_join(folder, sizeof folder, roots[i], "steamapps/common/Quake");
        lay_original(&fixture->temp, folder);
        assert_null(strstr(find_all(fixture), folder));
        lay_steam_manifest(&fixture->temp, roots[i]);
        assert_contains(find_all(fixture), folder);
    }
}

static void steams_other_libraries_are_searched(void **state)
{
    TempFolder *temp = &((ConsoleFixture *)*state)->temp;
    lay(temp, "home/.steam/steam", "config/libraryfolders.vdf",
        "\"libraryfolders\"\r\n{\r\n\t\"0\"\r\n\t{\r\n\t\t\"path\"\t\t\"@/unplugged\"\r\n\t\t\"label\"\t\t\"\"\r\n"
        "\t\t\"apps\"\r\n\t\t{\r\n\t\t\t\"220\"\t\t\"123\"\r\n\t\t}\r\n\t}\r\n"
        "\t\"1\"\r\n\t{\r\n\t\t\"path\"\t\t\"@/big disk\"\r\n\t}\r\n}\r\n");
    lay(temp, "home/.steam/steam", "steamapps/libraryfolders.vdf", "\"LibraryFolders\" { \"1\" \"@/old\" }");
    lay_steam_manifest(temp, "big disk");
    lay_original(temp, "big disk/steamapps/common/Quake");
    lay_rerelease(temp, "big disk/steamapps/common/Quake/rerelease");
    lay(temp, "big disk/steamapps/compatdata/2310/pfx/drive_c/users/steamuser",
        "Saved Games/Nightdive Studios/Quake/honey/pak0.pak", "");
    lay_steam_manifest(temp, "old");
    lay_original(temp, "old/steamapps/common/Quake");
    assert_string_equal(find_all(*state), "Steam: big disk/steamapps/common/Quake/rerelease/id1 new add-ons\n"
                                          "Steam: big disk/steamapps/common/Quake/id1\n"
                                          "Steam: old/steamapps/common/Quake/id1\n");
}

static void gog_epic_and_the_distro_are_found(void **state)
{
    TempFolder *temp = &((ConsoleFixture *)*state)->temp;
    lay_original(temp, "GOG/Quake");
    lay_rerelease(temp, "GOG/Quake Enhanced");
    lay(temp, "Saved Games/Nightdive Studios/Quake", "kexengine.cfg", "");
    lay(temp, "ProgramData/Epic/EpicGamesLauncher/Data/Manifests", "A1.item",
        "{\"FormatVersion\": 0, \"AppCategories\": [\"games\"], \"InstallLocation\": \"@\\/Epic\\u00e9\","
        " \"bIsExecutable\": true, \"AppName\": \"18161d3ef68e4166968036626d173f25\"}");
    lay(temp, "ProgramData/Epic/UnrealEngineLauncher", "LauncherInstalled.dat",
        "{\"InstallationList\": [{\"InstallLocation\": \"@/other\", \"AppName\": \"other\"},"
        " {\"InstallLocation\": \"@/Epic2\", \"AppName\": \"18161d3ef68e4166968036626d173f25\"}]}");
    lay_rerelease(temp, "Epic\xC3\xA9/rerelease");
    lay_original(temp, "other");
    lay_original(temp, "Epic2");
    lay_original(temp, "home/Games/Heroic/Quake The Offering");
    lay(temp, "usr/share/games/quake", "lq1/pak0.pak", "");
    const char *expected = "GOG: GOG/Quake Enhanced/id1 new add-ons\n"
                           "GOG: GOG/Quake/id1\n"
                           "Epic: Epic\xC3\xA9/rerelease/id1 new add-ons\n"
                           "Epic: Epic2/id1\n"
                           "Heroic: home/Games/Heroic/Quake The Offering/id1\n"
#ifndef _WIN32 /* XDG's list is split at colons, so it cannot hold a path with a drive */
                           "system: usr/share/games/quake/lq1\n"
#endif
        ;
    assert_string_equal(find_all(*state), expected);
}

static void a_faulty_manifest_is_named_and_the_search_goes_on(void **state)
{
    ConsoleFixture *fixture = *state;
    TempFolder *temp = &fixture->temp;
    lay_original(temp, "GOG/Quake");
    assert_string_equal(find_all(fixture), "GOG: GOG/Quake/id1\n");
    assert_string_equal(captured_text(&fixture->log), "");

    lay(temp, "home/.steam/steam", "steamapps/appmanifest_2310.acf", "\"AppState\" { \"appid\" ");
    lay(temp, "ProgramData/Epic/EpicGamesLauncher/Data/Manifests", "A1.item", "{\n\"AppName\": oops");
    assert_string_equal(find_all(fixture), "GOG: GOG/Quake/id1\n");
    assert_contains(captured_text(&fixture->log), "appmanifest_2310.acf: has no \"installdir\"");
    assert_contains(captured_text(&fixture->log), "A1.item: line 2: is not valid JSON");
}

static void the_players_answer_is_remembered_and_beats_the_stores(void **state)
{
    TempFolder *temp = &((ConsoleFixture *)*state)->temp;
    lay_original(temp, "GOG/Quake");
    lay_original(temp, "mine");
    lay(temp, "user/id1", "quick.sav", "");
    static const char *const answers[] = {"mine", "mine/Id1", "mine/Id1/PAK0.PAK"};
    Install install;
    Error error;
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        assert_ok(installs_inspect(temp_path(temp, answers[i]), NULL, &temp->arena, &install, &error), error);
        assert_ok(installs_remember(&install, temp_path(temp, "user"), &error), error);
        assert_string_equal(find_all(*state), "your choice: mine/id1\nGOG: GOG/Quake/id1\n");
    }
    lay_original(temp, "bin");
    lay_original(temp, "here");
    assert_contains(find_all(*state), "current folder: here/id1\nprogram's folder: bin/id1\nyour choice");

    lay(temp, "mine/mod", "pak0.pak", "");
    assert_false(installs_inspect(temp_path(temp, "mine/mod"), NULL, &temp->arena, &install, &error));
    assert_contains(error.text, "there is no id1/pak0.pak");
}

static void add_ons_are_read_in_place_and_never_written_to(void **state)
{
    ConsoleFixture *fixture = *state;
    TempFolder *temp = &fixture->temp;
    lay(temp, "addons/honey", "maps/honey.bsp", "");
    const Install install = {temp_path(temp, "quake"), "id1", "", temp_path(temp, "addons"), true};
    SearchPath path;
    Error error;
    assert_true(installs_search_path(&install, (const char *[]){"ID1", "honey"}, 2, temp_path(temp, "user"),
                                     &temp->arena, &path));
    assert_int_equal(path.game_count, 2);
    assert_ok(files_mount(fixture->files, &path, &error) && files_write(fixture->files, "s0.sav", (Bytes){0}, &error),
              error);
    assert_true(files_find(fixture->files, "maps/honey.bsp", NULL));
    assert_true(disk_stat(temp_path(temp, "user/honey/s0.sav"), NULL));
    assert_false(disk_stat(temp_path(temp, "addons/honey/s0.sav"), NULL));
}

static void the_folder_that_the_player_chose_is_kept_even_if_it_holds_a_link(void **state)
{
#ifdef _WIN32
    skip();
#else
    ConsoleFixture *fixture = *state;
    TempFolder *temp = &fixture->temp;
    temp_write_text(temp, "store/id1/pak0.pak", "PACK");
    temp_write_text(temp, "mine/copper/progs.dat", "");
    assert_int_equal(symlink("../store/id1", temp_path(temp, "mine/id1")), 0);
    Install install;
    Error error;
    assert_ok(installs_inspect(temp_path(temp, "mine/./id1/"), NULL, &temp->arena, &install, &error), error);
    assert_string_equal(install.folder, temp_path(temp, "mine"));
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONSOLE_FIXTURE_TEST(steam_is_found_under_each_of_its_roots),
        CONSOLE_FIXTURE_TEST(steams_other_libraries_are_searched),
        CONSOLE_FIXTURE_TEST(gog_epic_and_the_distro_are_found),
        CONSOLE_FIXTURE_TEST(a_faulty_manifest_is_named_and_the_search_goes_on),
        CONSOLE_FIXTURE_TEST(the_players_answer_is_remembered_and_beats_the_stores),
        CONSOLE_FIXTURE_TEST(the_folder_that_the_player_chose_is_kept_even_if_it_holds_a_link),
        CONSOLE_FIXTURE_TEST(add_ons_are_read_in_place_and_never_written_to),
    };
    return RUN_TESTS(tests);
}
