/* What a release wrote opens whole. 0.1.0/ is a user folder that that release made, on the tiny game: it installed the
 * mod "keep", changed settings, recorded a demo and saved, alone and with a guest. Never remake it with a later one. */
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/console/cvar.h"
#include "engine/formats/save_text.h"
#include "engine/host/commands/game_commands.h"
#include "engine/server/save/save.h"
#include "tests/files/packs.h"
#include "tests/host/tiny_game.h"
#include "tests/support/test.h"

#include <string.h>

static void start_in_old_folder(Headless *game)
{
    static const char *const names[] = {"sconce.cfg",   "keep/autoexec.mod.cfg", "keep/progs.dat", "keep/maps/keep.bsp",
                                        "keep/run.dem", "keep/quick.sav",        "keep/coop.sav"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char from[PATH_SIZE], to[NAME_SIZE];
        path_join(from, sizeof from, TEST_SOURCE_DIR "/released/0.1.0", names[i]);
        path_join(to, sizeof to, "user", names[i]);
        const Bytes file = test_read_file(from, &game->user.arena);
        assert_non_null(file.data);
        temp_write(&game->user, to, file);
    }
    tiny_game_start(game, (const char *[]){"-game", "keep", NULL});
}

/* Saving again must give every line of the old save, in its order. A load works out the absolute boxes afresh. */
static void assert_loads_whole(Headless *game, const char *name)
{
    char line[NAME_SIZE];
    text_format(line, sizeof line, "load %s; save again", name);
    headless_type(game, line);
    headless_run(game, 0.1);
    text_format(line, sizeof line, "user/keep/%s.sav", name);
    const char *old = (const char *)temp_read(&game->user, line).data;
    const char *at = (const char *)temp_read(&game->user, "user/keep/again.sav").data;
    assert_non_null(at);
    for (; *old; old += strcspn(old, "\n") + 1) {
        text_format(line, sizeof line, "%.*s\n", (int)strcspn(old, "\n"), old);
        /* A co-op save's title has gained a mark at its end. */
        if (strstr(line, "kills:") && strstr(at, SAVE_COOP_MARK "\n"))
            text_copy(strchr(line, '\n') - strlen(SAVE_COOP_MARK), sizeof SAVE_COOP_MARK + 1, SAVE_COOP_MARK "\n");
        if (!text_starts(line, "\"absm") && !text_equal(line, "\"origin\" \"0 0 0\"\n")) {
            assert_contains(at, line);
            at = strstr(at, line) + strlen(line);
        }
    }
    headless_assert_quiet(game);
}

static void the_settings_and_the_mod_are_as_they_were_left(void **state)
{
    Headless *game = *state;
    start_in_old_folder(game);
    assert_near(tiny_game_cvar(game, "fov"), 105, 0);
    assert_near(tiny_game_cvar(game, "sensitivity"), 7.5, 0);
    tiny_game_type(game, "mine; greet; bind k; name; gamma 0.9; quit");
    static const char *const printed[] = {"my own line", "from the mod", "impulse 102", "Ann"};
    for (size_t i = 0; i < COUNT_OF(printed); i++)
        assert_contains(captured_text(&game->log), printed[i]);
    headless_assert_quiet(game);
    headless_stop(game);
    static const char *const kept[] = {"bind k", "fov \"105\"", "sensitivity \"7.5\"", "Ann", "alias mine", "gamma"};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        assert_contains((const char *)temp_read(&game->user, "user/sconce.cfg").data, kept[i]);
}

static void a_lone_players_save_loads_whole(void **state)
{
    Headless *game = *state;
    start_in_old_folder(game);
    assert_loads_whole(game, "quick");
    assert_int_equal(tiny_game_shells(game), 61);
}

static void a_coop_save_loads_whole_and_knows_its_players_by_name(void **state)
{
    Headless *game = *state;
    start_in_old_folder(game);
    tiny_game_type(game, "name Bob; load coop");
    assert_int_equal(tiny_game_shells(game), 44);
    assert_loads_whole(game, "coop");
}

static void a_demo_plays_to_its_end(void **state)
{
    Headless *game = *state;
    start_in_old_folder(game);
    tiny_game_type(game, "playdemo run");
    assert_between(tiny_game_shells(game), 60, 61);
    const double length = client_demo_progress(game->host->client).length;
    headless_run(game, length - 0.1);
    assert_between(tiny_game_shells(game), 58, 60);
    headless_run(game, 0.2);
    assert_int_equal(client_phase(game->host->client), CLIENT_DISCONNECTED);
    headless_assert_quiet(game);
}

static void the_mod_can_be_updated_and_keeps_its_saves(void **state)
{
    Headless *game = *state;
    start_in_old_folder(game);
    const Bytes progs = temp_read(&game->user, "user/keep/progs.dat"),
                map = temp_read(&game->user, "user/keep/maps/keep.bsp");
    packs_write_zip(&game->user, "keep_v2.zip",
                    PACKED({"keep/progs.dat", (const char *)progs.data, progs.size},
                           {"keep/maps/keep.bsp", (const char *)map.data, map.size}, {"keep/new.txt", "2"}));
    assert_true(game_commands_open_file(&game->host->mount, temp_path(&game->user, "keep_v2.zip")));
    assert_true(temp_exists(&game->user, "user/keep/new.txt"));
    headless_run(game, 0.1);
    assert_loads_whole(game, "quick");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(the_settings_and_the_mod_are_as_they_were_left),
        TINY_GAME_TEST(a_lone_players_save_loads_whole),
        TINY_GAME_TEST(a_coop_save_loads_whole_and_knows_its_players_by_name),
        TINY_GAME_TEST(a_demo_plays_to_its_end),
        TINY_GAME_TEST(the_mod_can_be_updated_and_keeps_its_saves),
    };
    return RUN_TESTS(tests);
}
