/* Nothing that the player has done or made is lost. */
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/console/console.h"
#include "engine/files/disk.h"
#include "engine/host/commands/game_commands.h"
#include "engine/net/demo.h"
#include "engine/net/protocol.h"
#include "engine/server/entities.h"
#include "engine/server/save/save.h"
#include "engine/server/server_private.h"
#include "tests/host/tiny_game.h"
#include "tests/support/test.h"

#include <string.h>
#include <sys/stat.h>

#define MOOD "{ classname trigger_mood count 1 }"

static const char *read_text(Headless *game, const char *name)
{
    const Bytes file = temp_read(&game->user, name);
    assert_non_null(file.data);
    return (const char *)file.data;
}

static void quit(Headless *game)
{
    headless_type(game, "quit");
    headless_stop(game);
}

static void walk(Headless *game, double seconds)
{
    headless_type(game, "+forward; +left");
    headless_run(game, seconds);
    headless_type(game, "-forward; -left");
}

/* The name of an autosave that holds `text`, or NULL. */
static const char *find_autosave(Headless *game, const char *text)
{
    DiskListing listing;
    Error error;
    assert_ok(disk_list(temp_path(&game->user, "user/id1/autosave"), &game->user.arena, &listing, &error), error);
    for (size_t i = 0; i < listing.count; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "user/id1/autosave/%s", listing.entries[i].name);
        if (text_ends_fold(name, ".sav") && strstr(read_text(game, name), text))
            return listing.entries[i].name;
    }
    return NULL;
}

static void load_autosave(Headless *game, const char *text)
{
    char line[NAME_SIZE];
    const char *name = find_autosave(game, text);
    assert_non_null(name);
    text_format(line, sizeof line, "load autosave/%s", name);
    tiny_game_type(game, line);
}

static void each_level_is_saved_on_entering_and_the_last_on_quitting(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    tiny_game_type(game, "give s 61");
    headless_type_and_wait(game, "changelevel hall");
    headless_type_and_wait(game, "");
    assert_non_null(find_autosave(game, "\nhall\n"));
    tiny_game_type(game, "give s 62");
    quit(game);

    tiny_game_start(game, NULL);
    load_autosave(game, "\"ammo_shells\" \"62");
    assert_int_equal(tiny_game_shells(game), 62);
    assert_string_equal(server_map_name(game->host->server), "hall");
}

static void other_games_never_cost_a_campaign_its_last_save(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"+sv_autosave_interval", "1", "+map", "closet", NULL});
    tiny_game_type(game, "give s 61");
    walk(game, 12);
    /* The same map again is another campaign too. */
    static const char *const others[] = {"map closet; give s 62", "map hall; god", "map closet"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        tiny_game_type(game, others[i]);
        walk(game, 18);
    }
    load_autosave(game, "\"ammo_shells\" \"61");
    assert_int_equal(tiny_game_shells(game), 61);
    assert_non_null(find_autosave(game, "\"ammo_shells\" \"62"));
}

static void going_back_to_a_hub_spares_the_game_that_has_gone_further(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"+sv_autosave_slots", "2", "+map", "closet", NULL});
    headless_type_and_wait(game, "changelevel closet");
    headless_type_and_wait(game, "save hub; give s 61");
    headless_type_and_wait(game, "changelevel closet");
    quit(game);
    tiny_game_start(game, (const char *[]){"+load", "hub", NULL});
    for (int level = 0; level < 4; level++) {
        headless_type(game, "changelevel closet");
        headless_run(game, 0.5);
    }
    assert_non_null(find_autosave(game, "\"ammo_shells\" \"61"));
}

static void a_coop_host_and_one_who_leaves_for_a_new_game_have_autosaves_too(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"-listen", "2", "+coop", "1", "+map", "closet", NULL});
    tiny_game_type(game, "give s 61");
    headless_run(game, 11);
    tiny_game_type(game, "map hall");
    load_autosave(game, "\"ammo_shells\" \"61");
    assert_int_equal(server_max_clients(game->host->server), 2);
}

static void die_and_press_fire(Headless *game)
{
    headless_run(game, 2);
    assert_true(save_player(game->host->server).health <= 0);
    tiny_game_type(game, "+attack");
    tiny_game_type(game, "-attack");
}

static void a_fatal_save_is_not_loaded_for_ever(void **state)
{
    Headless *game = *state;
    tiny_game_start_closet(game, "{ classname trigger_doom count 4 }");
    tiny_game_type(game, "give s 61");
    headless_run(game, 1);
    tiny_game_type(game, "save earlier");
    headless_run(game, 1.5);
    tiny_game_type(game, "give s 77");
    tiny_game_type(game, "save quick");
    die_and_press_fire(game);
    assert_true(tiny_game_shells(game) > 70 && save_player(game->host->server).health > 0);

    die_and_press_fire(game);
    assert_contains(captured_text(&game->log), "You died just after that save. An earlier one is in closet");
    headless_tap(game, KEY_ENTER);
    tiny_game_type(game, "");
    assert_int_equal(tiny_game_shells(game), 61);

    tiny_game_type(game, "load quick");
    headless_run(game, 2);
    tiny_game_type(game, "restart");
    assert_int_equal(tiny_game_shells(game), 25);
}

static void assert_mood(Headless *game, bool is_set)
{
    Writer look = {0};
    client_describe_look(game->host->client, &look);
    assert_int_equal(strstr(writer_as_text(&look), "fog 0.5") != NULL, is_set);
    assert_int_equal(strstr(writer_as_text(&look), "v_cshift 0 255 0 40") != NULL, is_set);
    assert_int_equal(client_music_track(game->host->client) == 5, is_set);
    assert_near(tiny_game_cvar(game, "r_skyfog"), is_set ? 0.1 : 0.5, 1e-6);
    writer_free(&look);
}

static void what_a_level_sets_for_its_look_ends_with_it(void **state)
{
    Headless *game = *state;
    tiny_game_start_closet(game, MOOD);
    headless_run(game, 1);
    assert_mood(game, true);
    tiny_game_type(game, "changelevel hall");
    assert_mood(game, false);
}

static void what_a_level_sets_is_in_its_saves_and_demos(void **state)
{
    Headless *game = *state;
    tiny_game_start_closet(game, MOOD);
    headless_run(game, 1);
    headless_type_and_wait(game, "save moody; record moody");
    headless_type_and_wait(game, "");
    quit(game);

    tiny_game_start(game, (const char *[]){"+load", "moody", NULL});
    assert_near(tiny_game_cvar(game, "sv_gravity"), 100, 0);
    assert_mood(game, true);
    tiny_game_type(game, "changelevel hall");
    tiny_game_type(game, "save next; load next; restart");
    assert_near(tiny_game_cvar(game, "sv_gravity"), 100, 0);
    tiny_game_type(game, "map hall");
    assert_near(tiny_game_cvar(game, "sv_gravity"), 800, 0);
    assert_mood(game, false);

    tiny_game_type(game, "playdemo moody");
    assert_mood(game, true);
    quit(game);
    assert_false(temp_exists(&game->user, "user/sconce.cfg") && strstr(read_text(game, "user/sconce.cfg"), "skyfog"));
}

static void runes_in_another_engines_save_outlast_a_restart(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    tiny_game_type(game, "impulse 106");
    tiny_game_type(game, "changelevel closet");
    tiny_game_type(game, "save ours");
    char *text = arena_copy_text(&game->user.arena, read_text(game, "user/id1/ours.sav"));
    *strstr(text, "/*\n") = '\0';
    temp_write_text(&game->user, "user/id1/theirs.sav", text);
    tiny_game_type(game, "map closet; load theirs; restart");
    assert_near(game->host->server->level->globals->serverflags, 1, 0);
}

static void a_save_dropped_on_the_wrong_game_goes_to_its_own(void **state)
{
    Headless *game = *state;
    temp_write(&game->user, "user/id1/progs.dat", test_read_file(TEST_PROGS_DIR "/effects.dat", &game->user.arena));
    temp_write(&game->user, "user/tin/progs.dat", test_read_file(TEST_PROGS_DIR "/game.dat", &game->user.arena));
    tiny_game_start(game, (const char *[]){"-game", "tin", "+map", "closet", NULL});
    tiny_game_type(game, "give s 61");
    tiny_game_type(game, "save tinny");
    temp_write(&game->user, "sent.sav", temp_read(&game->user, "user/tin/tinny.sav"));
    temp_write(&game->user, "user/id1/copied.sav", temp_read(&game->user, "sent.sav"));
    headless_stop(game);

    tiny_game_start(game, (const char *[]){"+load", "copied", NULL});
    assert_contains(captured_text(&game->log), "copied.sav: belongs to the mod \"tin\"");
    assert_false(server_active(game->host->server));
    assert_true(game_commands_open_file(&game->host->mount, temp_path(&game->user, "sent.sav")));
    headless_type_and_wait(game, "");
    assert_string_equal(files_game(game->host->files), "tin");
    assert_int_equal(tiny_game_shells(game), 61);
}

static void a_save_of_a_map_that_has_changed_is_refused_before_anything_is_lost(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    tiny_game_type(game, "give s 61");
    tiny_game_type(game, "save before");
    temp_write(&game->user, "user/id1/maps/closet.bsp", temp_read(&game->user, "quake/id1/maps/hall.bsp"));
    tiny_game_type(game, "map closet");
    tiny_game_type(game, "load before");
    assert_contains(captured_text(&game->log), "before.sav: the map closet has changed");
    assert_int_equal(tiny_game_shells(game), 25);
    tiny_game_type(game, "load before anyway");
    assert_int_equal(tiny_game_shells(game), 61);
}

static void the_players_script_can_load_and_a_games_script_is_told_why_not(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    tiny_game_type(game, "give s 61");
    tiny_game_type(game, "save quick");
    headless_stop(game);

    temp_write_text(&game->user, "user/id1/quake.rc", "load quick\n");
    tiny_game_start(game, NULL);
    assert_contains(captured_text(&game->log), "may run \"load\" only in a game of your own");
    headless_stop(game);

    temp_write_text(&game->user, "user/id1/quake.rc", "exec autoexec.cfg\n");
    temp_write_text(&game->user, "user/id1/autoexec.cfg", "load quick\n");
    tiny_game_start(game, NULL);
    tiny_game_type(game, "");
    assert_int_equal(tiny_game_shells(game), 61);
}

static void two_copies_and_an_editor_all_keep_their_settings(void **state)
{
    Headless *game = *state, other = {.user = game->user};
    temp_write_text(&game->user, "user/sconce.cfg", "seta gamma 0.9\nseta volume 0.3\n");
    tiny_game_start(game, NULL);
    tiny_game_start(&other, NULL);
    game->user = other.user;
    tiny_game_type(game, "fov 101; bind k kill");
    tiny_game_type(&other, "sensitivity 7; gamma 0.8");
    temp_write_text(
        &game->user, "user/sconce.cfg",
        "seta gamma 0.9\nseta volume 0.2\nalias hi \"echo hello\"\nseta host_maxfps 144hz\nseta contrast oops\n");
    quit(&other);
    captured_free(&other.log);
    quit(game);

    tiny_game_start(game, NULL);
    assert_near(tiny_game_cvar(game, "fov"), 101, 0);
    assert_near(tiny_game_cvar(game, "sensitivity"), 7, 0);
    assert_near(tiny_game_cvar(game, "gamma"), 0.8, 1e-6);
    assert_near(tiny_game_cvar(game, "volume"), 0.2, 1e-6);
    assert_near(tiny_game_cvar(game, "host_maxfps"), 144, 0);
    tiny_game_type(game, "fov 102");
    quit(game);
    assert_contains(read_text(game, "user/sconce.cfg"), "oops");
    assert_contains(read_text(game, "user/sconce.cfg"), "alias hi");
    assert_contains(read_text(game, "user/sconce.cfg"), "kill");
}

static void no_command_destroys_a_file_that_it_did_not_make(void **state)
{
    Headless *game = *state;
    temp_write_text(&game->user, "user/id1/readme.txt", "the author's words");
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    tiny_game_type(game, "condump readme; echo second; condump readme");
    assert_string_equal(read_text(game, "user/id1/readme.txt"), "the author's words");
    assert_contains(read_text(game, "user/id1/readme_2.txt"), "second");

    headless_type_and_wait(game, "record run");
    tiny_game_type(game, "stop");
    const Bytes first = temp_read(&game->user, "user/id1/run.dem");
    tiny_game_type(game, "record run");
    tiny_game_type(game, "stop");
    const Bytes kept = temp_read(&game->user, "user/id1/run_old1.dem");
    assert_int_equal(kept.size, first.size);
    assert_memory_equal(kept.data, first.data, first.size);

    temp_write_text(&game->user, "user/id1/logo.png", "a picture");
    tiny_game_type(game, "save logo");
    assert_true(temp_exists(&game->user, "user/id1/logo.sav"));
    assert_string_equal(read_text(game, "user/id1/logo.png"), "a picture");
}

static void a_demo_of_any_size_is_played(void **state)
{
    enum { IDLE_BLOCKS = 200, IDLE_BYTES = 60000, HOLE_BYTES = 32 << 20 };
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    tiny_game_type(game, "give s 61; record short");
    headless_run(game, 1);
    tiny_game_type(game, "disconnect");

    const Bytes recorded = temp_read(&game->user, "user/id1/short.dem");
    const size_t header = strcspn((const char *)recorded.data, "\n") + 1;
    uint8_t *idle = memset(arena_alloc(&game->user.arena, IDLE_BYTES, 1), SVC_NOP, IDLE_BYTES);
    Writer demo = {0};
    writer_put(&demo, recorded.data, header);
    for (int i = 0; i < IDLE_BLOCKS; i++)
        demo_write_block(&demo, &(DemoBlock){.message = {idle, IDLE_BYTES}});
    writer_put(&demo, recorded.data + header, recorded.size - header);
    /* The rest is blocks that are never reached, whose messages are holes in the file. */
    Error error;
    FILE *file = disk_open(temp_path(&game->user, "user/id1/long.dem"), "wb", &error);
    assert_ok(file, error);
    for (uint64_t at = 0; at <= DISK_READ_LIMIT + 2 * (uint64_t)HOLE_BYTES; writer_clear(&demo)) {
        writer_u32(&demo, HOLE_BYTES);
        writer_zeros(&demo, 12);
        assert_true(disk_seek(file, at) && fwrite(demo.data, demo.size, 1, file) == 1);
        at += demo.size + HOLE_BYTES;
    }
    assert_int_equal(fclose(file), 0);
    writer_free(&demo);

    tiny_game_type(game, "playdemo long");
    headless_run(game, 0.5);
    assert_int_equal(tiny_game_shells(game), 61);
    tiny_game_type(game, "demoseek 0.1");
    assert_near(client_demo_progress(game->host->client).position, 0.1, 0.1);
    headless_assert_quiet(game);
}

#ifndef _WIN32
static void the_settings_keep_their_mode_and_a_password_makes_them_private(void **state)
{
    Headless *game = *state;
    const char *path = temp_path(&game->user, "user/sconce.cfg");
    static const struct {
        mode_t before, after;
        const char *line;
    } cases[] = {{0600, 0600, "fov 100"}, {0664, 0664, "fov 101"}, {0644, 0600, "seta rcon_password swordfish"}};
    temp_write_text(&game->user, "user/sconce.cfg", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(chmod(path, cases[i].before), 0);
        tiny_game_start(game, NULL);
        tiny_game_type(game, cases[i].line);
        quit(game);
        struct stat info;
        assert_int_equal(stat(path, &info), 0);
        assert_int_equal(info.st_mode & 0777, cases[i].after);
    }
    assert_contains(read_text(game, "user/sconce.cfg"), "swordfish");
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(each_level_is_saved_on_entering_and_the_last_on_quitting),
        TINY_GAME_TEST(other_games_never_cost_a_campaign_its_last_save),
        TINY_GAME_TEST(going_back_to_a_hub_spares_the_game_that_has_gone_further),
        TINY_GAME_TEST(a_coop_host_and_one_who_leaves_for_a_new_game_have_autosaves_too),
        TINY_GAME_TEST(a_fatal_save_is_not_loaded_for_ever),
        TINY_GAME_TEST(what_a_level_sets_for_its_look_ends_with_it),
        TINY_GAME_TEST(what_a_level_sets_is_in_its_saves_and_demos),
        TINY_GAME_TEST(runes_in_another_engines_save_outlast_a_restart),
        TINY_GAME_TEST(a_save_dropped_on_the_wrong_game_goes_to_its_own),
        TINY_GAME_TEST(a_save_of_a_map_that_has_changed_is_refused_before_anything_is_lost),
        TINY_GAME_TEST(the_players_script_can_load_and_a_games_script_is_told_why_not),
        TINY_GAME_TEST(two_copies_and_an_editor_all_keep_their_settings),
        TINY_GAME_TEST(no_command_destroys_a_file_that_it_did_not_make),
        TINY_GAME_TEST(a_demo_of_any_size_is_played),
#ifndef _WIN32
        TINY_GAME_TEST(the_settings_keep_their_mode_and_a_password_makes_them_private),
#endif
    };
    return RUN_TESTS(tests);
}
