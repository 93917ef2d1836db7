/* Saving and loading through the console, in a whole game. */
#include "engine/client/client.h"
#include "engine/console/console.h"
#include "engine/server/entities.h"
#include "engine/server/save/save.h"
#include "engine/server/server_private.h"
#include "tests/host/headless.h"
#include "tests/support/held_jobs.h"
#include "tests/support/test.h"

static int set_up(void **state)
{
    Headless *game = *state = calloc(1, sizeof *game);
    assert_non_null(game);
    headless_use_progs(game, "game");
    headless_start(game, TEST_GAME_DIR, (const char *[]){"+map", "hallway", NULL});
    headless_run(game, 0.5);
    return 0;
}

static int shells(const Headless *game)
{
    return client_state(game->host->client)->stats[STAT_SHELLS];
}

static void a_save_brings_back_the_game_and_its_fog_after_a_restart(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "give s 77; fog 0.25 1 0 0; +forward");
    headless_type_and_wait(game, "-forward");
    headless_run(game, 1);
    const Vec3 origin = save_player(game->host->server).origin;
    headless_type(game, "save quick; quit");
    headless_stop(game);

    headless_start(game, TEST_GAME_DIR, (const char *[]){"+load", "Quick.sav", NULL});
    headless_run(game, 0.1);
    assert_int_equal(shells(game), 77);
    assert_vec3_near(save_player(game->host->server).origin, origin, 0);
    Writer look = {0};
    client_describe_look(game->host->client, &look);
    assert_contains(writer_as_text(&look), "fog 0.250000 1.000000 0.000000");
    writer_free(&look);
}

/* This program sets `colormod`, so even a local client first agrees on extensions, which takes a tick. */
static void a_loading_player_is_not_told_of_frags_before_the_level(void **state)
{
    Headless *game = *state;
    headless_stop(game);
    headless_use_progs(game, "probe_extensions");
    headless_start(game, TEST_GAME_DIR, (const char *[]){"+map", "hallway", NULL});
    headless_run(game, 0.5);
    entity_fields(game->host->server->level, 1)->frags = 3;
    headless_type_and_wait(game, "save quick");
    headless_type_and_wait(game, "load quick");
    assert_int_equal(game->log.errors, 0);
    assert_int_equal(client_state(game->host->client)->scores[0].frags, 3);
}

/* As a dead player does, so that it is the game code that says `restart`. */
static void press_fire(Headless *game)
{
    headless_type_and_wait(game, "+attack");
    headless_type_and_wait(game, "-attack");
}

static void death_loads_the_last_save_of_this_visit_to_the_level(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "sv_autoload 2; give s 77");
    headless_type_and_wait(game, "save quick");
    headless_type_and_wait(game, "impulse 103");
    headless_type_and_wait(game, "save quick");
    assert_contains(captured_text(&game->log), "Cannot save: you are dead");
    press_fire(game);
    assert_between(shells(game), 76, 77);

    headless_type_and_wait(game, "restart");
    assert_int_equal(shells(game), 25);
    headless_type_and_wait(game, "give s 50; impulse 103");
    press_fire(game);
    assert_between(shells(game), 24, 25);

    headless_type_and_wait(game, "sv_autoload 0; load quick; impulse 103");
    press_fire(game);
    assert_between(shells(game), 24, 25);
}

static void autosaves_take_turns_and_wait_for_a_player_who_is_there_and_well(void **state)
{
    Headless *game = *state;
    assert_true(temp_exists(&game->user, "id1/autosave/auto1.sav"));
    headless_type(game, "sv_autosave_interval 1; sv_autosave_slots 2");
    headless_run(game, 4);
    assert_false(temp_exists(&game->user, "id1/autosave/auto2.sav"));

    headless_type_and_wait(game, "give h 10");
    headless_type(game, "+forward");
    headless_run(game, 4);
    assert_false(temp_exists(&game->user, "id1/autosave/auto2.sav"));
    headless_type(game, "give h 100; give s 77");
    headless_run(game, 3.5);
    assert_true(temp_exists(&game->user, "id1/autosave/auto2.sav"));
    assert_false(temp_exists(&game->user, "id1/autosave/auto3.sav"));
    headless_type_and_wait(game, "-forward; sv_autosave 0; map hallway; load autosave/auto1");
    assert_int_equal(shells(game), 77);
}

static void failures_are_reported_and_cost_nothing(void **state)
{
    Headless *game = *state;
    temp_write_text(&game->user, "id1/broken.sav", "5\ntitle\n");
    temp_write_text(&game->user, "id1/blocked", "a file where a folder is wanted");
    headless_type_and_wait(game, "give s 77; save ../outside; save blocked/slot; load absent; load broken");
    assert_contains(captured_text(&game->log), "save needs a plain name");
    assert_contains(captured_text(&game->log), "The game was not saved");
    assert_contains(captured_text(&game->log), "absent.sav: no such save");
    assert_contains(captured_text(&game->log), "broken.sav: is cut short");
    assert_false(temp_exists(&game->user, "outside.sav"));
    assert_int_equal(shells(game), 77);
}

static void a_mods_checkpoint_cannot_replace_the_players_save(void **state)
{
    Headless *game = *state;
    console_queue(game->host->console, SOURCE_SERVER, "save quick");
    headless_run(game, 0.1);
    assert_true(temp_exists(&game->user, "id1/autosave/quick.sav"));
    assert_false(temp_exists(&game->user, "id1/quick.sav"));
}

static void a_save_is_written_later_as_the_game_stood_even_if_the_level_has_gone(void **state)
{
    Headless *game = *state;
    Saves *saves = &game->host->saves;
    HeldJobs held = {0};
    headless_type_and_wait(game, "sv_autosave 0; give s 77");
    headless_type_and_wait(game, "pause");
    headless_type(game, "save at_once");
    saves->jobs = held_jobs(&held);
    headless_type(game, "save later");
    headless_type_and_wait(game, "pause; give s 5; +forward");
    headless_type_and_wait(game, "map hallway");
    assert_int_equal(held.count, 1);
    assert_false(temp_exists(&game->user, "id1/later.sav"));

    saves_finish_writing(saves, true);
    saves->jobs = (Jobs){0};
    const char *text = (const char *)temp_read(&game->user, "id1/later.sav").data;
    assert_contains(text, "\"ammo_shells\" \"77\"");
    assert_string_equal(text, (const char *)temp_read(&game->user, "id1/at_once.sav").data);
}

int main(void)
{
#define GAME_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, headless_tear_down)
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_save_brings_back_the_game_and_its_fog_after_a_restart),
        GAME_TEST(a_loading_player_is_not_told_of_frags_before_the_level),
        GAME_TEST(death_loads_the_last_save_of_this_visit_to_the_level),
        GAME_TEST(autosaves_take_turns_and_wait_for_a_player_who_is_there_and_well),
        GAME_TEST(a_save_is_written_later_as_the_game_stood_even_if_the_level_has_gone),
        GAME_TEST(failures_are_reported_and_cost_nothing),
        GAME_TEST(a_mods_checkpoint_cannot_replace_the_players_save),
    };
    return RUN_TESTS(tests);
}
