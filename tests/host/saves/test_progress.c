/* Continue and the levels' records, in a whole game. */
#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/catalog/saves/level_records.h"
#include "engine/console/console.h"
#include "engine/files/disk.h"
#include "tests/formats/built_file.h"
#include "tests/host/tiny_game.h"
#include "tests/scene/drawn.h"
#include "tests/support/test.h"

#define WORLD "{ classname worldspawn message \"The closet\" } { classname info_player_start origin \"0 0 24\" } "
#define MONSTER "{ classname monster_army origin \"200 200 24\" } "
/* The hall's door becomes an exit, a step ahead of the player. */
#define AT_THE_EXIT                                                                                                    \
    "{ classname worldspawn } { classname info_player_start origin \"160 192 24\" } "                                  \
    "{ classname trigger_changelevel model *1 map closet } "                                                           \
    "{ classname monster_army origin \"-200 -200 24\" }"

/* A WAD2 with one lump, conchars, so that the menus have text. */
static Bytes make_font(Arena *arena)
{
    enum { HEADER = 12, FONT = 128 * 128 };
    Writer wad = {0};
    writer_put(&wad, "WAD2", 4);
    writer_u32(&wad, 1);
    writer_u32(&wad, HEADER + FONT);
    writer_zeros(&wad, FONT);
    writer_u32(&wad, HEADER);
    writer_u32(&wad, FONT);
    writer_u32(&wad, FONT);
    writer_u32(&wad, 'D');
    writer_put(&wad, "conchars\0\0\0\0\0\0\0", 16);
    return built_keep(&wad, arena);
}

static int set_up(void **state)
{
    tiny_game_set_up(state);
    Headless *game = *state;
    temp_write_text(&game->user, "quake/id1/maps/hall.ent", AT_THE_EXIT);
    temp_write_text(&game->user, "quake/id1/maps/closet.ent",
                    WORLD MONSTER "{ classname trigger_changelevel origin \"0 0 200\" map hall }");
    temp_write_text(&game->user, "quake/under/quake.rc", "");
    temp_write_text(&game->user, "quake/over/quake.rc", "");
    temp_write_text(&game->user, "quake/over/descript.ion", "Over the Top");
    temp_write(&game->user, "quake/id1/gfx.wad", make_font(&game->user.arena));
    tiny_game_start(game, NULL);
    return 0;
}

static void restart(Headless *game)
{
    headless_stop(game);
    tiny_game_start(game, NULL);
}

static LevelRecord record_of(Headless *game, const char *mod, const char *map, int skill)
{
    LevelRecords records = {0};
    Error error;
    assert_ok(level_records_read(&records, temp_path(&game->user, "user"), mod, &error), error);
    const LevelRecord record = level_records_find(&records, map)->skills[skill];
    level_records_free(&records);
    return record;
}

static void walk_to_the_exit(Headless *game)
{
    headless_type(game, "+forward");
    headless_run(game, 1);
    headless_type(game, "-forward");
    assert_int_equal(client_state(game->host->client)->intermission, INTERMISSION_SCORES);
}

static const char *main_menu(Headless *game, Writer *text)
{
    game->host->video.state.pixel_height = 240;
    headless_type_and_wait(game, "menu_main");
    return drawn_text(&game->host->screen.scene.overlay, assets_picture(game->host->assets, "conchars"), text);
}

static void a_finished_level_keeps_its_best_time_for_each_skill_and_game(void **state)
{
    Headless *game = *state;
    headless_type(game, "skill 2; map hall");
    headless_run(game, 3.5);
    assert_false(record_of(game, "id1", "hall", 2).finished);
    walk_to_the_exit(game);
    const LevelRecord first = record_of(game, "id1", "hall", 2);
    assert_near(first.seconds, client_state(game->host->client)->completed_time, 0.001);
    assert_int_equal(first.kills.total, 1);

    headless_type(game, "map hall");
    walk_to_the_exit(game);
    assert_contains(captured_text(&game->log), "Your best time in hall, by 3.");
    headless_type(game, "map hall");
    headless_run(game, 5);
    walk_to_the_exit(game);
    assert_near(record_of(game, "id1", "hall", 2).seconds, first.seconds - 3.5, 0.05);
    assert_false(record_of(game, "id1", "hall", 1).finished);

    headless_type(game, "game over; skill 0; map hall");
    walk_to_the_exit(game);
    assert_true(record_of(game, "over", "hall", 0).finished);
    assert_false(record_of(game, "id1", "hall", 0).finished);
}

static void an_exit_with_no_intermission_counts_but_a_typed_one_does_not(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "map closet");
    headless_type_and_wait(game, "changelevel hall");
    assert_false(record_of(game, "id1", "closet", 1).finished);
    headless_type_and_wait(game, "map closet");
    headless_type_and_wait(game, "impulse 101");
    assert_string_equal(server_map_name(game->host->server), "hall");
    assert_true(record_of(game, "id1", "closet", 1).finished);
}

static void continue_loads_the_save_in_a_mod_that_starts_a_map_by_itself(void **state)
{
    Headless *game = *state;
    temp_write_text(&game->user, "quake/over/quake.rc", "map closet");
    headless_type_and_wait(game, "game over");
    headless_type_and_wait(game, "map hall");
    headless_type_and_wait(game, "save mine");
    restart(game);
    headless_type_and_wait(game, "continue");
    headless_run(game, 0.5);
    assert_string_equal(files_game(game->host->files), "over");
    assert_string_equal(server_map_name(game->host->server), "hall");
}

static void cheats_earn_nothing_even_through_a_save_or_from_an_earlier_level(void **state)
{
    static const struct {
        const char *map, *cheat, *then;
        bool counts;
    } cases[] = {
        {"hall", "god; god", "", false},
        {"hall", "noclip; noclip", "save x; map hall; load x", false},
        {"hall", "impulse 9", "", false},
        {"hall", "sv_freezenonclients 1", "sv_freezenonclients 0", false},
        {"closet", "give s 99", "changelevel hall; wait 20; restart", false},
        {"closet", "god", "changelevel hall", true},
        {"hall", "give s 99", "restart", true},
        {"hall", "god 0; setpos; give; impulse 255", "", true},
    };
    Headless *game = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error absent;
        disk_remove(temp_path(&game->user, "user/" LEVEL_RECORDS_FILE), &absent);
        headless_type_and_wait(game, text_equal(cases[i].map, "hall") ? "map hall" : "map closet");
        headless_type_and_wait(game, cases[i].cheat);
        headless_type_and_wait(game, cases[i].then);
        headless_run(game, 0.5);
        walk_to_the_exit(game);
        assert_int_equal(record_of(game, "id1", "hall", 1).finished, cases[i].counts);
    }
    assert_contains(captured_text(&game->log), "No record for hall: cheats were used");
}

static void a_best_time_that_used_rewind_is_marked_until_it_is_beaten(void **state)
{
    Headless *game = *state;
    headless_type(game, "map hall");
    headless_run(game, 3);
    headless_type_and_wait(game, "rewind 1");
    headless_type_and_wait(game, "save x; map hall; load x");
    headless_run(game, 0.5);
    walk_to_the_exit(game);
    assert_true(record_of(game, "id1", "hall", 1).rewound);
    /* The level starts at 1.3 s and the walk takes a moment. The rewound second does not count. */
    assert_near(record_of(game, "id1", "hall", 1).seconds, 4.5, 0.5);
    headless_type(game, "rewind 1");
    assert_contains(captured_text(&game->log), "Cannot rewind: the level is over");

    headless_type_and_wait(game, "map hall");
    walk_to_the_exit(game);
    assert_false(record_of(game, "id1", "hall", 1).rewound);
}

static void a_demo_and_a_coop_game_earn_nothing(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "coop 1; record run hall");
    walk_to_the_exit(game);
    headless_type_and_wait(game, "stop; coop 0; map closet");
    headless_type(game, "playdemo run");
    bool ended = false;
    for (int frame = 0; frame < 200; frame++) {
        headless_run(game, game->frame_seconds);
        ended |= client_state(game->host->client)->intermission == INTERMISSION_SCORES;
    }
    assert_true(ended);
    assert_false(temp_exists(&game->user, "user/" LEVEL_RECORDS_FILE));
}

static void continue_resumes_a_game_that_was_quit_with_all_its_mods(void **state)
{
    Headless *game = *state;
    Writer text = {0};
    assert_null(strstr(main_menu(game, &text), "Continue"));
    headless_type(game, "continue");
    assert_contains(captured_text(&game->log), "There is no game to continue");

    headless_type_and_wait(game, "game under over; skill 2; map closet");
    headless_type_and_wait(game, "give s 77");
    assert_contains(main_menu(game, &text), "Back to closet");
    headless_tap(game, KEY_ENTER);
    assert_int_equal(ui_focus(game->host->ui), FOCUS_GAME);

    restart(game);
    assert_contains(main_menu(game, &text), "Over the Top\nThe closet\nHard, 0:01, kills: 0/1");
    headless_tap(game, KEY_ENTER);
    headless_run(game, 0.1);
    assert_int_equal(tiny_game_shells(game), 77);
    assert_true(files_has_game(game->host->files, "under"));
    assert_string_equal(files_game(game->host->files), "over");
    writer_free(&text);
}

static void continue_follows_a_load_and_outlasts_a_deleted_save(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "sv_autosave 0; game over; map closet");
    headless_type_and_wait(game, "give s 11; wait 5; save one; give s 22; wait 5; save two");
    headless_type_and_wait(game, "load one");
    restart(game);
    headless_type_and_wait(game, "continue");
    assert_int_equal(tiny_game_shells(game), 11);

    Error error;
    assert_ok(disk_remove(temp_path(&game->user, "user/over/one.sav"), &error), error);
    restart(game);
    headless_type_and_wait(game, "continue");
    assert_int_equal(tiny_game_shells(game), 22);
}

static void a_removed_mod_is_named_and_the_mounted_games_save_offered(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "map closet");
    headless_type_and_wait(game, "give s 33; wait 5; save base");
    headless_type_and_wait(game, "game under over; map closet");
    Error error;
    assert_ok(disk_remove(temp_path(&game->user, "quake/under/quake.rc"), &error), error);
    restart(game);
    Writer text = {0};
    assert_contains(main_menu(game, &text), "under is no longer installed\nInstead: Quake");
    writer_free(&text);
    headless_tap(game, KEY_ENTER);
    headless_run(game, 0.1);
    assert_int_equal(tiny_game_shells(game), 33);
}

static void a_damaged_save_is_left_alone_and_another_offered(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "sv_autosave 0; game over; map closet");
    headless_type_and_wait(game, "give s 11; wait 5; save one; save two");
    headless_stop(game);
    temp_write_text(&game->user, "user/over/two.sav", "5\ntitle\n");
    tiny_game_start(game, NULL);
    headless_type_and_wait(game, "continue");
    assert_contains(captured_text(&game->log), "two.sav: is cut short");
    assert_int_equal(tiny_game_shells(game), -1);
    headless_tap(game, KEY_ENTER);
    headless_run(game, 0.1);
    assert_int_equal(tiny_game_shells(game), 11);
    assert_true(temp_exists(&game->user, "user/over/two.sav"));
}

static void a_coop_game_is_continued_only_by_the_player_after_a_question(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "maxplayers 2; deathmatch 0; coop 1; map closet");
    headless_type_and_wait(game, "give s 44");
    restart(game);
    console_queue(game->host->console, SOURCE_GAME, "continue");
    Writer text = {0};
    assert_contains(main_menu(game, &text), "Co-op, Normal");
    writer_free(&text);
    headless_tap(game, KEY_ENTER);
    assert_false(server_active(game->host->server));
    headless_tap(game, KEY_ENTER);
    headless_run(game, 0.5);
    assert_int_equal(server_max_clients(game->host->server), 2);
    assert_int_equal(tiny_game_shells(game), 44);
}

#define PROGRESS_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, headless_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRESS_TEST(a_finished_level_keeps_its_best_time_for_each_skill_and_game),
        PROGRESS_TEST(an_exit_with_no_intermission_counts_but_a_typed_one_does_not),
        PROGRESS_TEST(cheats_earn_nothing_even_through_a_save_or_from_an_earlier_level),
        PROGRESS_TEST(continue_loads_the_save_in_a_mod_that_starts_a_map_by_itself),
        PROGRESS_TEST(a_best_time_that_used_rewind_is_marked_until_it_is_beaten),
        PROGRESS_TEST(a_demo_and_a_coop_game_earn_nothing),
        PROGRESS_TEST(continue_resumes_a_game_that_was_quit_with_all_its_mods),
        PROGRESS_TEST(continue_follows_a_load_and_outlasts_a_deleted_save),
        PROGRESS_TEST(a_removed_mod_is_named_and_the_mounted_games_save_offered),
        PROGRESS_TEST(a_damaged_save_is_left_alone_and_another_offered),
        PROGRESS_TEST(a_coop_game_is_continued_only_by_the_player_after_a_question),
    };
    return RUN_TESTS(tests);
}
