/* A small mod with a status bar of its own (tests/quakec/mod and csqc), in a whole game. */
#include "engine/assets/assets.h"
#include "engine/client/client.h"
#include "engine/files/disk.h"
#include "engine/hud/hud.h"
#include "tests/host/headless.h"
#include "tests/support/test.h"

#include <string.h>

enum { WIDTH = 320, HEIGHT = 200, BAR_QUADS = 7 };

static const char first_stats[] = "mana 12.5 [Find 'it' echo escaped] 1 -2 16777215 owner 1 kills 0\n";

typedef struct {
    Headless game;
    DrawList quads;
} Mod;

static void play(Mod *mod, const char *command)
{
    captured_free(&mod->game.log);
    headless_type(&mod->game, command);
    headless_run(&mod->game, 0.2);
}

static const char *said(Mod *mod)
{
    return captured_text(&mod->game.log);
}

static const char *report(Mod *mod)
{
    play(mod, "bar report");
    return said(mod);
}

static size_t draw(Mod *mod)
{
    const HudFrame frame = {.width = WIDTH, .height = HEIGHT, .state = client_state(mod->game.host->client)};
    mod->quads.count = 0;
    hud_draw(mod->game.host->hud, &frame, &mod->quads);
    return mod->quads.count;
}

static bool shows_our_bar(Mod *mod)
{
    const Picture *backdrop = assets_picture(mod->game.host->assets, "sbar");
    size_t backdrops = 0;
    for (size_t i = draw(mod); i-- > 0;)
        backdrops += mod->quads.items[i].picture == backdrop;
    return backdrops == 1;
}

static int start_mod(void **state)
{
    Mod *mod = *state = calloc(1, sizeof *mod);
    assert_non_null(mod);
    Headless *game = &mod->game;
    headless_use_progs(game, "mod");
    temp_write(&game->user, "id1/csprogs.dat", test_read_file(TEST_PROGS_DIR "/csqc.dat", &game->user.arena));
    headless_start(game, TEST_GAME_DIR, (const char *[]){"+name", "Ann", "+map", "hallway", NULL});
    headless_type(game, "crosshair 0; viewsize 100; hudstyle 0");
    headless_run(game, 0.3);
    if (strstr(said(mod), "progs.dat: "))
        fail_msg("%s", said(mod));
    return 0;
}

static int end_mod(void **state)
{
    Mod *mod = *state;
    headless_destroy(&mod->game);
    array_free(&mod->quads);
    free(mod);
    return 0;
}

static void stats_of_every_type_reach_the_bar_and_follow_changes(void **state)
{
    Mod *mod = *state;
    assert_null(strstr(said(mod), "escaped"));
    assert_contains(report(mod), "hallway The Trial 1 demo 0|health 100 items 5 1|Ann 3|");
    assert_contains(said(mod), first_stats);
    play(mod, "impulse 1");
    assert_contains(report(mod), "mana 0 [] 1 -2");
    play(mod, "restart");
    assert_contains(report(mod), first_stats);
}

static void stats_that_cannot_be_sent_are_refused(void **state)
{
    Mod *mod = *state;
    play(mod, "impulse 4");
    assert_int_equal(mod->game.log.warnings, 3);
    assert_contains(report(mod), "health 100");
    assert_contains(said(mod), first_stats);
}

static void clientcommand_runs_once_and_does_not_nest(void **state)
{
    Mod *mod = *state;
    play(mod, "impulse 2");
    assert_contains(report(mod), "kills 1\n");
}

static void files_stay_in_the_data_folder_and_are_closed_with_the_level(void **state)
{
    Mod *mod = *state;
    play(mod, "impulse 5");
    assert_contains(said(mod), "../autoexec.cfg: is not a plain name inside data/");
    assert_contains(report(mod), first_stats);
    play(mod, "disconnect");
    assert_string_equal((const char *)temp_read(&mod->game.user, "id1/data/notes.txt").data, "one two\r\n\nlast");
    assert_string_equal((const char *)temp_read(&mod->game.user, "id1/data/unclosed.txt").data, "kept");
    assert_null(temp_read(&mod->game.user, "id1/autoexec.cfg").data);
}

static void saves_and_demos_begun_in_mid_level_keep_the_stats(void **state)
{
    Mod *mod = *state;
    play(mod, "save trial; record trial");
    headless_run(&mod->game, 1);
    play(mod, "stop; impulse 1");
    play(mod, "load trial");
    assert_contains(report(mod), first_stats);
    play(mod, "playdemo trial");
    assert_contains(report(mod), "demo 1|");
    assert_contains(said(mod), first_stats);
}

static void each_builtin_draws_where_it_is_told(void **state)
{
    Mod *mod = *state;
    const DrawQuad wanted[BAR_QUADS] = {
        {NULL, 10, 10, 30, 30, 10.0f / WIDTH, 0.05f, 30.0f / WIDTH, 0.15f, {255, 0, 0, 51}},
        {NULL, 40, 0, 88, 24, 0, 0, 1, 1, {255, 255, 255, 255}},
        {NULL, 0, 40, 8, 48, 0.5f, 0, 0.75f, 1, {255, 255, 255, 255}},
        {NULL, 0, 50, 16, 66, 0.0625f, 0.25f, 0.125f, 0.3125f, {255, 255, 255, 255}},
        {NULL, 8, 70, 16, 78, 0.0625f, 0.25f, 0.125f, 0.3125f, {0, 255, 85, 255}},
        {NULL, 0, 80, 8, 88, 0.875f, 0.3125f, 0.9375f, 0.375f, {255, 255, 255, 255}},
        {NULL, 8, 80, 16, 88, 0.125f, 0.1875f, 0.1875f, 0.25f, {255, 255, 255, 255}},
    };
    assert_int_equal(draw(mod), BAR_QUADS);
    for (size_t i = 0; i < BAR_QUADS; i++) {
        const DrawQuad *quad = &mod->quads.items[i], *want = &wanted[i];
        assert_int_equal(quad->picture == NULL, i == 0);
        assert_vec3_near(vec3(quad->left, quad->top, quad->s0), vec3(want->left, want->top, want->s0), 1e-4);
        assert_vec3_near(vec3(quad->right, quad->bottom, quad->s1), vec3(want->right, want->bottom, want->s1), 1e-4);
        assert_vec3_near(vec3(quad->t0, quad->t1, 0), vec3(want->t0, want->t1, 0), 1e-4);
        assert_memory_equal(&quad->colour, &want->colour, sizeof want->colour);
    }
    play(mod, "+showscores");
    assert_int_equal(draw(mod), BAR_QUADS + 1);
    play(mod, "-showscores; impulse 3");
    assert_int_equal(draw(mod), 1);
}

static void a_fault_brings_back_our_bar_until_the_next_level(void **state)
{
    Mod *mod = *state;
    assert_false(shows_our_bar(mod));
    play(mod, "bar overdraw");
    assert_true(shows_our_bar(mod));
    assert_true(shows_our_bar(mod));
    assert_contains(said(mod), "csprogs.dat: CSQC_DrawHud: draws over");
    assert_int_equal(mod->game.log.warnings, 1);
    play(mod, "restart");
    assert_int_equal(draw(mod), BAR_QUADS);
}

static void our_bar_is_shown_on_request_and_for_a_broken_file(void **state)
{
    Mod *mod = *state;
    play(mod, "cl_nocsqc 1");
    assert_true(shows_our_bar(mod));
    temp_write_text(&mod->game.user, "id1/csprogs.dat", "not a program");
    play(mod, "cl_nocsqc 0; restart");
    assert_true(shows_our_bar(mod));
    assert_contains(said(mod), "csprogs.dat: ");
}

static void a_bar_inside_the_game_code_runs_if_there_is_no_other(void **state)
{
    Mod *mod = *state;
    assert_null(strstr(said(mod), "a bar inside the game code"));
    Error error;
    assert_true(disk_remove(temp_path(&mod->game.user, "id1/csprogs.dat"), &error));
    play(mod, "restart");
    assert_false(shows_our_bar(mod));
    assert_contains(said(mod), "a bar inside the game code");

    headless_use_progs(&mod->game, "game");
    play(mod, "map hallway");
    assert_true(shows_our_bar(mod));
    assert_null(strstr(said(mod), "status bar"));
}

int main(void)
{
#define MOD_TEST(test) cmocka_unit_test_setup_teardown(test, start_mod, end_mod)
    const struct CMUnitTest tests[] = {
        MOD_TEST(stats_of_every_type_reach_the_bar_and_follow_changes),
        MOD_TEST(stats_that_cannot_be_sent_are_refused),
        MOD_TEST(clientcommand_runs_once_and_does_not_nest),
        MOD_TEST(files_stay_in_the_data_folder_and_are_closed_with_the_level),
        MOD_TEST(saves_and_demos_begun_in_mid_level_keep_the_stats),
        MOD_TEST(each_builtin_draws_where_it_is_told),
        MOD_TEST(a_fault_brings_back_our_bar_until_the_next_level),
        MOD_TEST(a_bar_inside_the_game_code_runs_if_there_is_no_other),
        MOD_TEST(our_bar_is_shown_on_request_and_for_a_broken_file),
    };
    return RUN_TESTS(tests);
}
