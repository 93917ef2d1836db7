/* What builtins hold outside QuakeC's memory: string buffers, file searches, info keys and bots. */
#include "engine/base/text.h"
#include "engine/server/save/save.h"
#include "engine/server/snapshot.h"
#include "tests/server/server_fixture.h"
#include "tests/server/server_fixture_client.h"

#include <string.h>

#define RULES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char awkward[] = "\"quoted\" */ /* 100% \\n\r\n\x80\xFF sv.string 0 x";

static void start(ServerFixture *fixture, const char *const *rules)
{
    server_fixture_write(fixture, "progs.dat", test_read_file(TEST_PROGS_DIR "/holder.dat", &fixture->temp.arena));
    for (; *rules; rules++)
        server_fixture_console(fixture, *rules);
    obstacle_map_start(fixture, "");
    server_fixture_join(fixture);
}

static const char *ask(ServerFixture *fixture, const char *function)
{
    const QcString answer = server_fixture_call(fixture, 1, function)->string;
    return qc_text(fixture->server->level->qc, answer);
}

static void fill(ServerFixture *fixture)
{
    server_fixture_write(fixture, "notes/a.txt", bytes_of_text("a"));
    server_fixture_write(fixture, "notes/b.txt", bytes_of_text("b"));
    server_fixture_pass_text(fixture, 0, awkward);
    server_fixture_call(fixture, 1, "fill");
}

static void assert_filled(ServerFixture *fixture)
{
    assert_string_equal(ask(fixture, "first_string"), awkward);
    assert_string_equal(ask(fixture, "describe"), "spawned 0; gap 1, empty 1, size 5; notes/b.txt; tag 2");
}

static void load(ServerFixture *fixture, Writer *saved)
{
    server_stop(fixture->server);
    for (size_t i = 0; i < SERVER_MAX_CLIENTS; i++)
        server_fixture_client_free(&fixture->clients[i]);
    assert_ok(save_load(fixture->server, writer_bytes(saved), 0, &fixture->error), fixture->error);
    writer_free(saved);
    server_fixture_join(fixture);
}

static void a_save_keeps_buffers_searches_and_keys(void **state)
{
    ServerFixture *fixture = *state;
    start(fixture, RULES("maxplayers 1"));
    fill(fixture);
    Writer saved = server_fixture_save(fixture, "");
    /* Other engines pass over one comment, which must end with the file. */
    assert_string_equal(strstr(writer_as_text(&saved), "*/"), "*/\n");
    load(fixture, &saved);
    assert_filled(fixture);
}

static void a_save_with_no_lists_leaves_those_that_the_map_made(void **state)
{
    ServerFixture *fixture = *state;
    start(fixture, RULES("maxplayers 1"));
    Writer saved = server_fixture_save(fixture, "");
    *strstr(writer_as_text(&saved), "sv.lists") = 'x';
    load(fixture, &saved);
    assert_contains(ask(fixture, "describe"), "spawned 1;");
}

static void a_save_whose_lists_pass_a_limit_is_refused(void **state)
{
    static const char *const cases[][2] = {{"sv.list 0 0 0 99999999999999999999", "the limit of 32 MiB"},
                                           {"sv.string 4000000 x", "the limit of 32 MiB"},
                                           {"sv.list 0 1024 0 0", "the number 1024"},
                                           {"sv.list 2 0 0 0", "the kind 2"}};
    ServerFixture *fixture = *state;
    start(fixture, RULES("maxplayers 1"));
    fill(fixture);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Writer saved = server_fixture_save(fixture, "");
        saved.size -= strlen("*/\n");
        writer_format(&saved, "%s\n*/\n", cases[i][0]);
        assert_false(save_load(fixture->server, writer_bytes(&saved), 0, &fixture->error));
        assert_contains(fixture->error.text, cases[i][1]);
        writer_free(&saved);
        assert_filled(fixture);
    }
}

static void a_snapshot_keeps_them_too(void **state)
{
    ServerFixture *fixture = *state;
    start(fixture, RULES("maxplayers 1"));
    Writer before = {0}, after = {0};
    snapshot_take(fixture->server->level, &before);
    fill(fixture);
    snapshot_take(fixture->server->level, &after);
    snapshot_restore(fixture->server->level, writer_bytes(&before));
    assert_string_equal(ask(fixture, "describe"), "spawned 1; gap 1, empty 0, size 0; ;  ");
    snapshot_restore(fixture->server->level, writer_bytes(&after));
    assert_filled(fixture);
    writer_free(&before);
    writer_free(&after);
}

static void a_snapshot_keeps_tokens_and_open_files(void **state)
{
    ServerFixture *fixture = *state;
    start(fixture, RULES("maxplayers 1"));
    server_fixture_write(fixture, "data/story.txt", bytes_of_text("first\nsecond\n"));
    server_fixture_call(fixture, 1, "begin_reading");
    Writer snapshot = {0};
    snapshot_take(fixture->server->level, &snapshot);
    assert_string_equal(ask(fixture, "finish_reading"), "two second");
    snapshot_restore(fixture->server->level, writer_bytes(&snapshot));
    assert_string_equal(ask(fixture, "finish_reading"), "two second");
    writer_free(&snapshot);
}

/* The last slot holds the bot that the map or the test asked for. */
static void assert_bot_walks(ServerFixture *fixture, float shells)
{
    server_fixture_tick(fixture, 30);
    ServerPlayer listed;
    assert_true(server_player(fixture->server, 1, &listed));
    assert_false(server_player(fixture->server, 2, &listed));
    assert_int_equal(listed.slot, 4);
    assert_string_equal(listed.name, "Rusty");
    assert_int_equal(listed.colours, 0x4B);
    const Fields *bot = entity_fields(fixture->server->level, 4);
    assert_near(bot->ammo_shells, shells, 0);
    const float x = bot->origin.x;
    server_fixture_tick(fixture, 18);
    assert_near(bot->origin.x - x, 100 * 18 * SERVER_FIXTURE_STEP, 2);
}

static void a_bot_stays_through_a_change_of_level_and_a_save_but_not_a_new_game(void **state)
{
    ServerFixture *fixture = *state;
    start(fixture, RULES("maxplayers 4", "coop 1"));
    obstacle_map_write(fixture, "next", "");
    server_fixture_call(fixture, 1, "add_bot");
    assert_bot_walks(fixture, 25);
    entity_fields(fixture->server->level, 4)->ammo_shells = 7;
    server_fixture_start(fixture, "next", SERVER_CHANGE_LEVEL);
    assert_bot_walks(fixture, 7);
    entity_fields(fixture->server->level, 4)->ammo_shells = 3;
    Writer saved = server_fixture_save(fixture, "");
    load(fixture, &saved);
    assert_bot_walks(fixture, 3);
    server_fixture_start(fixture, "next", SERVER_NEW_GAME);
    assert_null(level_client(fixture->server->level, 4));
}

static void a_map_may_add_a_bot_as_it_spawns(void **state)
{
    ServerFixture *fixture = *state;
    start(fixture, RULES("maxplayers 4", "deathmatch 1", "temp1 1"));
    server_fixture_call(fixture, 4, "name_bot");
    assert_bot_walks(fixture, 25);
}

static void a_bot_never_takes_a_lone_players_slot(void **state)
{
    ServerFixture *fixture = *state;
    start(fixture, RULES("maxplayers 1", "temp1 1"));
    assert_false(level_client(fixture->server->level, 1)->is_bot);
}

static void a_dropped_player_leaves_the_game_once(void **state)
{
    ServerFixture *fixture = *state;
    start(fixture, RULES("maxplayers 4", "deathmatch 1"));
    FixtureClient *guest = server_fixture_join_from_afar(fixture, "name Bob");
    server_fixture_command(fixture, guest, "leave");
    server_fixture_tick(fixture, 3);
    assert_true(guest->closed);
    assert_near(server_fixture_global(fixture, "departures"), 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_save_keeps_buffers_searches_and_keys),
        SERVER_FIXTURE_TEST(a_save_with_no_lists_leaves_those_that_the_map_made),
        SERVER_FIXTURE_TEST(a_save_whose_lists_pass_a_limit_is_refused),
        SERVER_FIXTURE_TEST(a_snapshot_keeps_them_too),
        SERVER_FIXTURE_TEST(a_snapshot_keeps_tokens_and_open_files),
        SERVER_FIXTURE_TEST(a_bot_stays_through_a_change_of_level_and_a_save_but_not_a_new_game),
        SERVER_FIXTURE_TEST(a_map_may_add_a_bot_as_it_spawns),
        SERVER_FIXTURE_TEST(a_bot_never_takes_a_lone_players_slot),
        SERVER_FIXTURE_TEST(a_dropped_player_leaves_the_game_once),
    };
    return RUN_TESTS(tests);
}
