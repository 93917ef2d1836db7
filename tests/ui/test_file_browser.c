#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/installs/downloads_folder.h"
#include "engine/files/disk.h"
#include "tests/support/test.h"
#include "tests/ui/ui_fixture.h"

static void the_browser_starts_in_downloads_and_lists_what_can_be_installed(void **state)
{
    UiFixture *fixture = *state;
    static const char *const files[] = {"Downloads/jam.ZIP", "Downloads/letter.pdf", "Downloads/art/progs.dat",
                                        "Downloads/.cache/x", "Downloads/more/old.7z"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        temp_write_text(&fixture->base->temp, files[i], "1");
    fixture->game.playing = false;
    ui_fixture_run(fixture, "menu_mods");
    ui_fixture_point_at(fixture, "Install a file");
    assert_contains(ui_fixture_press(fixture, "MOUSE1"),
                    ".. (up)\n1 kB jam.ZIP\nfolder art\nfolder more\nfolder .cache\n");
    assert_contains(ui_fixture_press(fixture, "DPAD_DOWN DPAD_DOWN ABUTTON ABUTTON"), "another program");
    assert_string_equal(fixture->opened_file, "");
    assert_contains(ui_fixture_press(fixture, "DPAD_UP ABUTTON DPAD_UP ABUTTON"), "Install this folder");
    assert_contains(ui_fixture_press(fixture, "DPAD_UP ABUTTON DPAD_UP ABUTTON"), "Single player");
    assert_true(text_ends_fold(fixture->opened_file, "/Downloads/jam.ZIP"));
}

static void a_folder_that_cannot_be_listed_says_why_and_can_be_left(void **state)
{
    UiFixture *fixture = *state;
    TempFolder *temp = &fixture->base->temp;
    Error error;
    assert_ok(disk_make_folders(temp_path(temp, "Downloads/gone"), &error), error);
    ui_fixture_run(fixture, "menu_install");
    assert_ok(disk_remove(temp_path(temp, "Downloads/gone"), &error), error);
    assert_contains(ui_fixture_press(fixture, "ENTER"), "(up)\ncannot list: ");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "This folder has no zip");
}

static void going_up_ends_at_the_root_or_the_drives(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "menu_install");
    for (const char *at = fixture->base->temp.root; *at; at++)
        ui_fixture_press(fixture, "DPAD_LEFT");
#ifdef _WIN32
    assert_contains(ui_fixture_type(fixture, "C"), "drive C:/");
    assert_contains(ui_fixture_press(fixture, "ENTER HOME"), "C:/\n.. (up)");
#else
    assert_contains(ui_fixture_press(fixture, "HOME"), "Go to Home\n/\n");
#endif
}

static void the_downloads_folder_is_found_under_its_local_name(void **state)
{
    TempFolder *temp = &((UiFixture *)*state)->base->temp;
    const SearchRoots roots = {.home = temp->root};
    char folder[PATH_SIZE];
    assert_false(downloads_folder_find(&roots, folder));
    temp_write_text(temp, "Downloads/a", "");
    temp_write_text(temp, ".config/user-dirs.dirs",
                    "# XDG_DOWNLOAD_DIR=\"/\"\nXDG_DESKTOP_DIR=\"$HOME\"\nXDG_DOWNLOAD_DIR=\"$HOME/下载 \\$\"\n");
    assert_true(downloads_folder_find(&roots, folder));
    assert_true(text_ends_fold(folder, "/Downloads"));
    temp_write_text(temp, "下载 $/a", "");
    assert_true(downloads_folder_find(&roots, folder));
    assert_true(text_ends_fold(folder, "/下载 $"));
}

static void above_a_drive_or_a_share_is_the_list_of_drives(void **state)
{
    static const char *const cases[][2] = {{"C:/Games/Quake", "C:/Games"},   {"C:/Games", "C:/"}, {"C:/", ""},
                                           {"//nas/share/a", "//nas/share"}, {"//nas/share", ""}, {"/home", "/"}};
    char above[PATH_SIZE];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(catalog_folder_above(cases[i][0], above));
        assert_string_equal(above, cases[i][1]);
    }
    assert_false(catalog_folder_above("/", above));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_FIXTURE_TEST(the_browser_starts_in_downloads_and_lists_what_can_be_installed),
        UI_FIXTURE_TEST(a_folder_that_cannot_be_listed_says_why_and_can_be_left),
        UI_FIXTURE_TEST(going_up_ends_at_the_root_or_the_drives),
        UI_FIXTURE_TEST(the_downloads_folder_is_found_under_its_local_name),
        cmocka_unit_test(above_a_drive_or_a_share_is_the_list_of_drives),
    };
    return RUN_TESTS(tests);
}
