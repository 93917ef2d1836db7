#include "engine/console/completion.h"
#include "engine/console/cvar.h"
#include "tests/files/packs.h"
#include "tests/host/headless.h"
#include "tests/support/test.h"

static void a_dropped_mod_is_installed_and_can_be_left_again(void **state)
{
    Headless game = {0};
    headless_prepare(&game);
    packs_write_zip(&game.user, "Cool Mod.zip", PACKED({"cool/quake.rc", "fov 120\nsensitivity 9\necho cool is on"}));
    const Bytes map = test_read_file(TEST_GAME_DIR "/id1/maps/far.bsp", &game.user.arena);
    for (char name[] = "id1/maps/e0m1.bsp"; name[12] <= '9'; name[12]++)
        temp_write(&game.user, name, map);
    headless_start(&game, TEST_GAME_DIR, (const char *[]){"+sensitivity", "5", NULL});
    Console *console = game.host->console;

    host_input(game.host, &(InputEvent){INPUT_DROP, .text = temp_path(&game.user, "Cool Mod.zip")});
    headless_run(&game, 0.1);
    assert_string_equal(files_game(game.host->files), "cool");
    assert_contains(captured_text(&game.log), "cool is on");
    assert_string_equal(cvar_text(cvar_find(console, "fov")), "120");
    assert_string_equal(cvar_text(cvar_find(console, "sensitivity")), "5");

    headless_type(&game, "game absent");
    assert_contains(captured_text(&game.log), "absent: no such mod");
    assert_string_equal(files_game(game.host->files), "cool");
    headless_type(&game, "game id1");
    assert_string_equal(cvar_text(cvar_find(console, "fov")), "90");

    Completions found = {0};
    completion_find(console, "game c", &found);
    assert_string_equal(found.common, "cool");
    completion_find(console, "map e0", &found);
    assert_int_equal(found.candidates.count, 9);
    completion_free(&found);
    headless_destroy(&game);
}

static void an_autoexec_may_switch_game(void **state)
{
    Headless game = {0};
    headless_prepare(&game);
    temp_write_text(&game.user, "cool/quake.rc", "");
    temp_write_text(&game.user, "autoexec.cfg", "game cool");
    headless_start(&game, TEST_GAME_DIR, NULL);
    assert_string_equal(files_game(game.host->files), "cool");
    assert_int_equal(game.log.errors, 0);
    headless_destroy(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_mod_is_installed_and_can_be_left_again),
        cmocka_unit_test(an_autoexec_may_switch_game),
    };
    return RUN_TESTS(tests);
}
