#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/server/precache.h"
#include "engine/server/save/save.h"
#include "tests/server/server_fixture.h"
#include "tests/server/server_fixture_client.h"

#include <string.h>

static const char things[] = PROBE("ball", CUBE "'movetype' '10' 'solid' '2' 'origin' '0 0 300' 'velocity' '70 33 9'")
    PROBE("doomed", "") PROBE("lift", PUSHER(1) "'origin' '-300 0 0' 'velocity' '0 0 17'");

static const char *load_save(ServerFixture *fixture, const char *text)
{
    assert_ok(save_load(fixture->server, bytes_of_text(text), 0, &fixture->error), fixture->error);
    server_fixture_client_free(&fixture->clients[0]);
    server_fixture_join(fixture);
    return save_loaded_look(fixture->server);
}

static void give_impulse(ServerFixture *fixture, uint8_t impulse)
{
    fixture->clients[0].move.impulse = impulse;
    server_fixture_tick(fixture, 2);
}

static void a_loaded_game_goes_on_exactly_as_the_saved_one_does(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, things);
    server_fixture_join(fixture);
    entity_free(fixture->server->level, server_fixture_find(fixture, "doomed"));
    entity_link(&fixture->server->level->world,
                server_fixture_find(fixture, "info_player_start")); /* as loading does to every entity */
    server_fixture_tick(fixture, 31);
    Writer saved = server_fixture_save(fixture, "");
    const double later = server_time(fixture->server) + 2 + SERVER_FIXTURE_STEP / 2;
    Writer endings[2];
    for (int run = 0; run < 2; run++) {
        while (server_time(fixture->server) < later)
            server_fixture_tick(fixture, 1);
        endings[run] = server_fixture_save(fixture, "");
        load_save(fixture, writer_as_text(&saved));
    }
    assert_string_not_equal(writer_as_text(&endings[0]), writer_as_text(&saved));
    assert_string_equal(writer_as_text(&endings[0]), writer_as_text(&endings[1]));
    assert_int_equal(server_fixture_find(fixture, "doomed"), 0);
    writer_free(&saved);
    writer_free(&endings[0]);
    writer_free(&endings[1]);
}

static void a_title_is_cut_to_its_cells_and_never_inside_a_character(void **state)
{
    static const char *const cases[][2] = {
        {"Замок проклятых и забытых", "5\nЗамок_проклятых_и_забыkills:"},
        {"a地獄の門と忘れられた魂の城", "5\na地獄の門と忘れられた_kills:"},
        {"\xC5\xB1\xCD\xB1", "5\n\xC5\xB1\xCD\xB1__________________kills:"},
    };
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, things);
    server_fixture_join(fixture);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Level *level = fixture->server->level;
        entity_fields(level, 0)->message = qc_string_keep(level->qc, cases[i][0]);
        Writer saved = server_fixture_save(fixture, "");
        assert_contains(writer_as_text(&saved), cases[i][1]);
        load_save(fixture, writer_as_text(&saved));
        assert_string_equal(qc_text(fixture->server->level->qc, entity_fields(fixture->server->level, 0)->message),
                            cases[i][0]);
        writer_free(&saved);
    }
}

static void what_the_standard_format_lacks_is_kept_too(void **state)
{
    enum { PRECACHE_LATE = 105, TAKE_RUNE = 106 };
    ServerFixture *fixture = *state;
    server_fixture_console(fixture, "skill 2");
    obstacle_map_start(fixture, things);
    server_fixture_join(fixture);
    give_impulse(fixture, TAKE_RUNE);
    entity_fields(fixture->server->level, 1)->ammo_shells = 7;
    server_fixture_start(fixture, server_map_name(fixture->server), SERVER_CHANGE_LEVEL);
    server_fixture_tick(fixture, 10);
    give_impulse(fixture, PRECACHE_LATE);
    const uint32_t late = precache_find(&fixture->server->level->precache.models, "progs/v_rock.mdl");
    assert_true(late > 0);
    text_copy(fixture->server->level->sim.styles[200], LIGHT_STYLE_SIZE, "abc");
    text_copy(fixture->server->level->sim.styles[5], LIGHT_STYLE_SIZE, "a z");
    Writer saved = server_fixture_save(fixture, "fog 0.5 1 0 0.25\nsky \"dusk;quit\"\nquit\n");

    server_fixture_console(fixture, "skill 0");
    obstacle_map_start(fixture, "");
    const char *look = load_save(fixture, writer_as_text(&saved));
    assert_string_equal(look, "fog 0.500000 1.000000 0.000000 0.250000\nsky \"dusk;quit\"\n");
    assert_int_equal(precache_find(&fixture->server->level->precache.models, "progs/v_rock.mdl"), late);
    assert_string_equal(fixture->server->level->sim.styles[200], "abc");
    assert_string_equal(fixture->server->level->sim.styles[5], "a z");
    assert_int_equal(fixture->server->level->info.skill, 2);

    server_fixture_start(fixture, server_map_name(fixture->server), SERVER_RESTART);
    server_fixture_tick(fixture, 10);
    assert_near(server_fixture_global(fixture, "serverflags"), 1, 0);
    assert_near(entity_fields(fixture->server->level, 1)->ammo_shells, 7, 0);
    writer_free(&saved);
}

static void a_late_style_that_was_cleared_stays_so(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "{ 'classname' 'light' 'targetname' 'lamp' 'style' '100' }");
    server_fixture_join(fixture);
    assert_string_equal(fixture->server->level->sim.styles[100], "m");
    fixture->server->level->sim.styles[100][0] = '\0';
    Writer saved = server_fixture_save(fixture, "");
    load_save(fixture, writer_as_text(&saved));
    assert_string_equal(fixture->server->level->sim.styles[100], "");

    /* The standard format alone says nothing of it. */
    *strstr((char *)saved.data, "/*\n") = '\0';
    load_save(fixture, (const char *)saved.data);
    assert_string_equal(fixture->server->level->sim.styles[100], "m");
    writer_free(&saved);
}

#define EIGHT(line) line line line line line line line line
#define HEADER(map)                                                                                                    \
    "A_yard________________kills:__1/__2____\n" EIGHT("100.000000\n25.000000\n") "1.999000\n" map                      \
                                                                                 "\n9.500000\n" EIGHT(EIGHT("m\n"))
#define BLOCKS                                                                                                         \
    "{\n\"killed_monsters\" \"1.000000\"\n\"next_map\" \"\"\n}\n"                                                      \
    "{\n\"modelindex\" \"1.000000\"\n\"solid\" \"4.000000\"\n\"movetype\" \"7.000000\"\n}\n"                           \
    "{\n\"classname\" \"player\"\n\"health\" \"42.000000\"\n\"v_angle\" \"0.000000 90.000000 0.000000\"\n"             \
    "\"not_ours\" \"1\"\n}\n{\n}\n{\n\"classname\" \"note\"\n\"enemy\" \"1\"\n\"message\" \"two\nlines\"\n}\n"

static void saves_of_other_engines_and_editors_load(void **state)
{
    static const char *const saves[] = {
        "5\n" HEADER("stored") BLOCKS,
        "6\nid1;rig\n" HEADER("stored") BLOCKS,
        "\xEF\xBB\xBF"
        "5 \r\n\r\n" HEADER("STORED\t\r") BLOCKS "// a comment",
        "5\n" HEADER("stored") "// entities: 4\n" BLOCKS "/*\n// more\nsv.unknown 1\nsv.serverflags 0\n*/\n",
    };
    ServerFixture *fixture = *state;
    obstacle_map_write(fixture, "stored", things);
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        load_save(fixture, saves[i]);
        const Level *level = fixture->server->level;
        assert_int_equal(level->info.skill, 2);
        assert_near(level->sim.time, 9.5, 0.1);
        assert_near(server_fixture_global(fixture, "killed_monsters"), 1, 0);
        assert_int_equal(qc_global(level->qc, "next_map", PROGS_STRING)->string, 0);
        assert_near(server_fixture_fields(fixture, "player")->health, 42, 0);
        assert_near(fixture->clients[0].forced_angles.y, 90, 0);
        assert_int_equal(level->qc->entity_count, 4);
        assert_true(level->world.is_free[2]);
        assert_string_equal(qc_text(level->qc, server_fixture_fields(fixture, "note")->message), "two\nlines");
    }
}

static void assert_load_fails(ServerFixture *fixture, Bytes file, const char *cause)
{
    const Level *before = fixture->server->level;
    Error error;
    assert_false(save_load(fixture->server, file, 0, &error));
    assert_contains(error.text, cause);
    assert_ptr_equal(fixture->server->level, before);
    assert_near(cvar_number(cvar_find(fixture->console, "skill")), 1, 0);
}

static void a_failed_load_names_the_cause_and_the_game_goes_on(void **state)
{
    static const struct {
        const char *text, *cause;
    } cases[] = {
        {"", "not a saved game"},
        {"PACK", "not a saved game"},
        {"7\n", "version 7"},
        {"6\nrogue\n" HEADER("stored") BLOCKS, "the mod \"rogue\""},
        {"5\ntitle\n1\n2\nthree\n", "\"three\" where"},
        {"5\n" HEADER("absent") BLOCKS, "maps/absent.bsp"},
        {"5\n" HEADER("faulty") BLOCKS, "a faulty map"},
        {"5\n" HEADER("stored") "{\n}\n{\n}\n{\n}\n", "no player"},
        {"5\n" HEADER("stored") BLOCKS "{\n\"health\"", "line 1"},
    };
    ServerFixture *fixture = *state;
    obstacle_map_write(fixture, "stored", things);
    obstacle_map_write(fixture, "faulty", "{ 'classname' 'probe_fault' }");
    obstacle_map_start(fixture, things);
    server_fixture_join(fixture);
    Writer saved = server_fixture_save(fixture, "");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_load_fails(fixture, bytes_of_text(cases[i].text), cases[i].cause);
    const size_t last_brace = (size_t)(strrchr(writer_as_text(&saved), '}') - writer_as_text(&saved));
    for (size_t size = 0; size <= last_brace; size++)
        assert_load_fails(fixture, (Bytes){saved.data, size}, "");

    Writer after = server_fixture_save(fixture, "");
    assert_string_equal(writer_as_text(&after), writer_as_text(&saved));
    writer_free(&saved);
    writer_free(&after);
}

static void neither_the_dead_nor_a_deathmatch_can_be_saved(void **state)
{
    ServerFixture *fixture = *state;
    assert_false(save_is_possible(fixture->server, &fixture->error));
    obstacle_map_start(fixture, "");
    server_fixture_join(fixture);
    assert_true(save_is_possible(fixture->server, &fixture->error));
    server_fixture_fields(fixture, "player")->health = 0;
    assert_false(save_is_possible(fixture->server, &fixture->error));
    assert_contains(fixture->error.text, "dead");

    server_stop(fixture->server);
    server_fixture_console(fixture, "maxplayers 2");
    obstacle_map_start(fixture, "");
    server_fixture_join(fixture);
    assert_false(save_is_possible(fixture->server, &fixture->error));
    assert_contains(fixture->error.text, "deathmatch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_loaded_game_goes_on_exactly_as_the_saved_one_does),
        SERVER_FIXTURE_TEST(what_the_standard_format_lacks_is_kept_too),
        SERVER_FIXTURE_TEST(a_title_is_cut_to_its_cells_and_never_inside_a_character),
        SERVER_FIXTURE_TEST(a_late_style_that_was_cleared_stays_so),
        SERVER_FIXTURE_TEST(saves_of_other_engines_and_editors_load),
        SERVER_FIXTURE_TEST(a_failed_load_names_the_cause_and_the_game_goes_on),
        SERVER_FIXTURE_TEST(neither_the_dead_nor_a_deathmatch_can_be_saved),
    };
    return RUN_TESTS(tests);
}
