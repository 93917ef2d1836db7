#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/server/precache.h"
#include "engine/server/save/save.h"
#include "tests/server/server_fixture.h"
#include "tests/server/server_fixture_client.h"

#include <string.h>

static const char things[] = PROBE("ball", CUBE "'movetype' '10' 'solid' '2' 'origin' '0 0 300' 'velocity' '70 33 9'")
    PROBE("doomed", "") PROBE("lift", PUSHER(1) "'origin' '-300 0 0' 'velocity' '0 0 17'");

static const char *load_save(Rig *rig, const char *text)
{
    assert_ok(save_load(rig->server, bytes_of_text(text), 0, &rig->error), rig->error);
    rig_client_free(&rig->clients[0]);
    rig_join(rig);
    return save_loaded_look(rig->server);
}

static void give_impulse(Rig *rig, uint8_t impulse)
{
    rig->clients[0].move.impulse = impulse;
    rig_tick(rig, 2);
}

static void a_loaded_game_goes_on_exactly_as_the_saved_one_does(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, things);
    rig_join(rig);
    entity_free(rig->server->level, rig_find(rig, "doomed"));
    entity_link(rig->server->level, rig_find(rig, "info_player_start")); /* as loading does to every entity */
    rig_tick(rig, 31);
    Writer saved = rig_save(rig, "");
    const double later = server_time(rig->server) + 2 + RIG_STEP / 2;
    Writer endings[2];
    for (int run = 0; run < 2; run++) {
        while (server_time(rig->server) < later)
            rig_tick(rig, 1);
        endings[run] = rig_save(rig, "");
        load_save(rig, writer_as_text(&saved));
    }
    assert_string_not_equal(writer_as_text(&endings[0]), writer_as_text(&saved));
    assert_string_equal(writer_as_text(&endings[0]), writer_as_text(&endings[1]));
    assert_int_equal(rig_find(rig, "doomed"), 0);
    writer_free(&saved);
    writer_free(&endings[0]);
    writer_free(&endings[1]);
}

static void what_the_standard_format_lacks_is_kept_too(void **state)
{
    enum { PRECACHE_LATE = 105, TAKE_RUNE = 106 };
    Rig *rig = *state;
    rig_console(rig, "skill 2");
    rig_start_yard(rig, things);
    rig_join(rig);
    give_impulse(rig, TAKE_RUNE);
    entity_fields(rig->server->level, 1)->ammo_shells = 7;
    rig_start(rig, server_map_name(rig->server), SERVER_CHANGE_LEVEL);
    rig_tick(rig, 10);
    give_impulse(rig, PRECACHE_LATE);
    const uint32_t late = precache_find(&rig->server->level->models, "progs/v_rock.mdl");
    assert_true(late > 0);
    text_copy(rig->server->level->styles[200], LIGHT_STYLE_SIZE, "abc");
    text_copy(rig->server->level->styles[5], LIGHT_STYLE_SIZE, "a z");
    Writer saved = rig_save(rig, "fog 0.5 1 0 0.25\nsky \"dusk;quit\"\nquit\n");

    rig_console(rig, "skill 0");
    rig_start_yard(rig, "");
    const char *look = load_save(rig, writer_as_text(&saved));
    assert_string_equal(look, "fog 0.500000 1.000000 0.000000 0.250000\nsky \"dusk;quit\"\n");
    assert_int_equal(precache_find(&rig->server->level->models, "progs/v_rock.mdl"), late);
    assert_string_equal(rig->server->level->styles[200], "abc");
    assert_string_equal(rig->server->level->styles[5], "a z");
    assert_int_equal(rig->server->level->skill, 2);

    rig_start(rig, server_map_name(rig->server), SERVER_RESTART);
    rig_tick(rig, 10);
    assert_near(rig_global(rig, "serverflags"), 1, 0);
    assert_near(entity_fields(rig->server->level, 1)->ammo_shells, 7, 0);
    writer_free(&saved);
}

static void a_late_style_that_was_cleared_stays_so(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "{ 'classname' 'light' 'targetname' 'lamp' 'style' '100' }");
    rig_join(rig);
    assert_string_equal(rig->server->level->styles[100], "m");
    rig->server->level->styles[100][0] = '\0';
    Writer saved = rig_save(rig, "");
    load_save(rig, writer_as_text(&saved));
    assert_string_equal(rig->server->level->styles[100], "");

    /* The standard format alone says nothing of it. */
    *strstr((char *)saved.data, "/*\n") = '\0';
    load_save(rig, (const char *)saved.data);
    assert_string_equal(rig->server->level->styles[100], "m");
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
    Rig *rig = *state;
    rig_write_yard(rig, "stored", things);
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        load_save(rig, saves[i]);
        const Level *level = rig->server->level;
        assert_int_equal(level->skill, 2);
        assert_near(level->time, 9.5, 0.1);
        assert_near(rig_global(rig, "killed_monsters"), 1, 0);
        assert_int_equal(qc_global(level->qc, "next_map", PROGS_STRING)->string, 0);
        assert_near(rig_fields(rig, "player")->health, 42, 0);
        assert_near(rig->clients[0].forced_angles.y, 90, 0);
        assert_int_equal(level->qc->entity_count, 4);
        assert_true(level->is_free[2]);
        assert_string_equal(qc_text(level->qc, rig_fields(rig, "note")->message), "two\nlines");
    }
}

static void assert_load_fails(Rig *rig, Bytes file, const char *cause)
{
    const Level *before = rig->server->level;
    Error error;
    assert_false(save_load(rig->server, file, 0, &error));
    assert_contains(error.text, cause);
    assert_ptr_equal(rig->server->level, before);
    assert_near(cvar_number(cvar_find(rig->console, "skill")), 1, 0);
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
    Rig *rig = *state;
    rig_write_yard(rig, "stored", things);
    rig_write_yard(rig, "faulty", "{ 'classname' 'probe_fault' }");
    rig_start_yard(rig, things);
    rig_join(rig);
    Writer saved = rig_save(rig, "");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_load_fails(rig, bytes_of_text(cases[i].text), cases[i].cause);
    const size_t last_brace = (size_t)(strrchr(writer_as_text(&saved), '}') - writer_as_text(&saved));
    for (size_t size = 0; size <= last_brace; size++)
        assert_load_fails(rig, (Bytes){saved.data, size}, "");

    Writer after = rig_save(rig, "");
    assert_string_equal(writer_as_text(&after), writer_as_text(&saved));
    writer_free(&saved);
    writer_free(&after);
}

static void neither_the_dead_nor_a_deathmatch_can_be_saved(void **state)
{
    Rig *rig = *state;
    assert_false(save_is_possible(rig->server, &rig->error));
    rig_start_yard(rig, "");
    rig_join(rig);
    assert_true(save_is_possible(rig->server, &rig->error));
    rig_fields(rig, "player")->health = 0;
    assert_false(save_is_possible(rig->server, &rig->error));
    assert_contains(rig->error.text, "dead");

    server_stop(rig->server);
    rig_console(rig, "maxplayers 2");
    rig_start_yard(rig, "");
    rig_join(rig);
    assert_false(save_is_possible(rig->server, &rig->error));
    assert_contains(rig->error.text, "deathmatch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_loaded_game_goes_on_exactly_as_the_saved_one_does),
        RIG_TEST(what_the_standard_format_lacks_is_kept_too),
        RIG_TEST(a_late_style_that_was_cleared_stays_so),
        RIG_TEST(saves_of_other_engines_and_editors_load),
        RIG_TEST(a_failed_load_names_the_cause_and_the_game_goes_on),
        RIG_TEST(neither_the_dead_nor_a_deathmatch_can_be_saved),
    };
    return RUN_TESTS(tests);
}
