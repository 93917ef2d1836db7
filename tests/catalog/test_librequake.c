#include "engine/catalog/catalog.h"
#include "engine/catalog/installs/installs.h"
#include "engine/console/binds.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

static void mount_librequake(ConsoleFixture *fixture)
{
    Install install;
    SearchPath path;
    Error error;
    assert_ok(installs_inspect(test_data_folder(), NULL, &fixture->temp.arena, &install, &error), error);
    assert_true(installs_search_path(&install, NULL, 0, NULL, &fixture->temp.arena, &path));
    assert_ok(files_mount(fixture->files, &path, &error), error);
}

static void its_start_up_scripts_run_through(void **state)
{
    ConsoleFixture *fixture = *state;
    mount_librequake(fixture);
    config_start_game(fixture->console);
    for (int frame = 0; frame < 2; frame++)
        console_run_queue(fixture->console);
    assert_true(console_is_idle(fixture->console));
    assert_int_equal(fixture->log.errors + fixture->log.warnings, 0);
    assert_contains(captured_text(&fixture->log), "LibreQuake Version");
    assert_int_equal(fixture->crosshair, 1);

    binds_press(fixture->console, KEY_MOUSE5);
    console_run_queue(fixture->console);
    assert_string_equal(console_fixture_run(fixture, SOURCE_PLAYER, ""), "+attack");
}

static void its_levels_and_demos_are_listed(void **state)
{
    ConsoleFixture *fixture = *state;
    mount_librequake(fixture);
    Catalog maps = {0}, demos = {0};
    MapSummaries *summaries = map_summaries_create((Jobs){0});
    catalog_maps(&maps, fixture->files, summaries);
    map_summaries_destroy(summaries);
    catalog_demos(&demos, fixture->files);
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
        CONSOLE_FIXTURE_TEST(its_start_up_scripts_run_through),
        CONSOLE_FIXTURE_TEST(its_levels_and_demos_are_listed),
    };
    return RUN_DATA_TESTS(tests, NEEDS_GAME_DATA);
}
