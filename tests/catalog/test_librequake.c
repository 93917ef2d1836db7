#include "engine/catalog/catalog.h"
#include "engine/catalog/installs/installs.h"
#include "engine/console/binds.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

static void mount_librequake(ShellRig *rig)
{
    Install install;
    SearchPath path;
    Error error;
    assert_ok(installs_inspect(test_data_folder(), NULL, &rig->temp.arena, &install, &error), error);
    assert_true(installs_search_path(&install, NULL, 0, NULL, &rig->temp.arena, &path));
    assert_ok(files_mount(rig->files, &path, &error), error);
}

static void its_start_up_scripts_run_through(void **state)
{
    ShellRig *rig = *state;
    mount_librequake(rig);
    config_start_game(rig->console);
    for (int frame = 0; frame < 2; frame++)
        console_run_queue(rig->console);
    assert_true(console_is_idle(rig->console));
    assert_int_equal(rig->log.errors + rig->log.warnings, 0);
    assert_contains(captured_text(&rig->log), "LibreQuake Version");
    assert_int_equal(rig->crosshair, 1);

    binds_press(rig->console, KEY_MOUSE5);
    console_run_queue(rig->console);
    assert_string_equal(shell_rig_run(rig, SOURCE_PLAYER, ""), "+attack");
}

static void its_levels_and_demos_are_listed(void **state)
{
    ShellRig *rig = *state;
    mount_librequake(rig);
    Catalog maps = {0}, demos = {0};
    catalog_maps(&maps, rig->files);
    catalog_demos(&demos, rig->files);
    assert_non_null(catalog_find(&maps, "lq_e0m1"));
    assert_null(catalog_find(&maps, "b_shell0"));
    const CatalogEntry *demo = catalog_find(&demos, "demo1");
    assert_non_null(demo);
    assert_non_null(catalog_find(&maps, demo->map));
    catalog_free(&maps);
    catalog_free(&demos);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(its_start_up_scripts_run_through),
        SHELL_TEST(its_levels_and_demos_are_listed),
    };
    return RUN_DATA_TESTS(tests, NEEDS_GAME_DATA);
}
