/* Client QuakeC (tests/quakec/client_view) in rewinds and clips. */
#include "engine/console/cvar.h"
#include "engine/hud/hud.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "tests/csqc/csqc_fixture.h"

#include <string.h>

static const char *ask(NetworkFixture *fixture, Headless *game, const char *line)
{
    return network_fixture_ask(fixture, game, line, 0.1);
}

static void variables_and_entities_come_back_and_nothing_is_said_twice(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    network_fixture_ask(fixture, game, "do counters 5", 1.5);
    /* Each of these moments lies at another distance from a snapshot. */
    for (int events = 1; events <= 5; events++) {
        ask(fixture, game, "do echo");
        network_fixture_ask(fixture, game, "", 0.1);
        network_fixture_ask(fixture, game, "do echo; do drop 2; do counters 1; do halve_mouse; do free_pointer", 1);
        assert_null(strstr(ask(fixture, game, "rewind 1.05"), "event"));
        const Qc *qc = csqc_fixture_program(game)->qc;
        assert_near(qc_global(qc, "events", PROGS_FLOAT)->number, events, 0);
        assert_contains(ask(fixture, game, "do count"), "5 counters, health 0, frags 10,");
        assert_near(csqc_fixture_program(game)->input.mouse_scale, 1, 0);
        assert_false(qcui_pointer(csqc_fixture_program(game)->ui)->is_free);
    }
    network_fixture_ask(fixture, game, "+rewind", 5);
    ask(fixture, game, "-rewind");
    assert_contains(ask(fixture, game, "do count"), "0 counters, health 0, frags 0, 0 events");
}

static void its_own_entities_and_ambient_sounds_go(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    network_fixture_ask(fixture, game, "", 1);
    network_fixture_ask(fixture, game, "do furnish; do hum", 1);
    const CsqcProgram *program = csqc_fixture_program(game);
    const uint32_t count = program->qc->entity_count;
    assert_true(count > 1);
    ask(fixture, game, "rewind 0.8");
    assert_int_equal(program->qc->entity_count, count);
    assert_int_equal(program->loops.count, 1);
    ask(fixture, game, "rewind 0.8");
    assert_int_equal(program->qc->entity_count, 1);
    assert_int_equal(program->loops.count, 0);
}

static void a_setting_or_a_static_is_not_made_a_second_time(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+seta width 0 +map one");
    for (int i = 0; i < 10; i++)
        ask(fixture, game, "do widen");
    ask(fixture, game, "rewind 0.2");

    const CsqcProgram *program = csqc_fixture_program(game);
    const float times = qc_global(program->qc, "widenings", PROGS_FLOAT)->number;
    assert_between(lroundf(times), 7, 9);
    assert_near(cvar_number(cvar_find(game->host->console, "width")), 10, 0);
    assert_int_equal(program->statics.count, lroundf(times));
}

static void a_key_that_was_down_then_is_let_go(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    host_input(game->host, &(InputEvent){INPUT_KEY_DOWN, 'j'});
    network_fixture_ask(fixture, game, "", 2);
    host_input(game->host, &(InputEvent){INPUT_KEY_UP, 'j'});
    assert_contains(ask(fixture, game, "rewind 1"), "input 1 106 ");
}

static void a_demo_of_a_rewind_takes_the_program_back_too(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    network_fixture_ask(fixture, game, "record a; do counters 5; do echo", 2);
    network_fixture_ask(fixture, game, "do echo; do drop 2", 1);
    network_fixture_ask(fixture, game, "+rewind", 1.5);
    network_fixture_ask(fixture, game, "-rewind", 2);
    network_fixture_ask(fixture, game, "stop; playdemo a", 2.5);
    assert_contains(ask(fixture, game, "do count"), "3 counters, health 0, frags 6, 2 events");
    network_fixture_ask(fixture, game, "", 2.5);
    assert_contains(ask(fixture, game, "do count"), "5 counters, health 0, frags 10, 1 events");
    ask(fixture, game, "demoseek 0");
    ask(fixture, game, "demoseek 5");
    assert_contains(ask(fixture, game, "do count"), "5 counters, health 0, frags 10, 1 events");
}

/* Status bars note when they first saw an item, and fail if that is in the future. */
static void check_first_frame_is_past(NetworkFixture *fixture, Headless *game, int frames)
{
    for (int i = 0; i < frames; i++) {
        network_fixture_run(fixture, 0.01);
        const CsqcProgram *program = csqc_fixture_program(game);
        assert_between(lroundf(1e4f * qc_global(program->qc, "first_drawn", PROGS_FLOAT)->number), 1,
                       lroundf(1e4f * program->names.globals.time->number));
    }
}

static void going_back_leaves_no_frame_in_the_future(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "");
    temp_write(&game->user, "id1/csprogs.dat", test_read_file(TEST_PROGS_DIR "/client_sent.dat", &game->user.arena));
    network_fixture_ask(fixture, game, "cl_nocsqc 1; map one", 0.5);
    ask(fixture, game, "cl_nocsqc 0");
    network_fixture_ask(fixture, game, "rewind 0.2", 0.02);
    check_first_frame_is_past(fixture, game, 10);

    /* With frames that fall between the ticks, the demo's clock goes back unevenly. */
    game->frame_seconds = 1.0 / 20;
    network_fixture_ask(fixture, game, "record a", 0.55);
    network_fixture_ask(fixture, game, "+rewind", 0.4);
    game->frame_seconds = 1.0 / 60;
    ask(fixture, game, "-rewind; stop; playdemo a; demoseek 1.6");
    check_first_frame_is_past(fixture, game, 100);
}

static void a_demo_that_goes_back_does_not_repeat_a_long_run_of_messages_twice(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    network_fixture_ask(fixture, game, "record a; do counters 5", 2);
    network_fixture_ask(fixture, game, "stop; playdemo a", 1);
    CsqcProgram *program = csqc_fixture_program(game);
    const CsqcHistory *history = &program->history;
    for (int i = 0; i < 50000; i++)
        csqc_history_add(program, CSQC_ENTITY_REMOVE, 1, (Bytes){0});
    for (int i = 0; i < 2; i++) {
        program->game->timeline.latest += i == 0 ? 1 : -0.8;
        csqc_history_follow_demo(hud_csqc(game->host->hud));
    }
    const CsqcKeyframe *last = &history->keyframes.items[history->keyframes.count - 1];
    assert_int_equal(last->start + last->size, history->bytes.size);
    assert_contains(ask(fixture, game, "do count"), "5 counters");
}

/* The frags change once, and then the health more often than updates are kept. */
static void a_clip_has_the_entities_that_do_not_change_in_it(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+cl_clipseconds 1 +map one");
    network_fixture_ask(fixture, game, "do counters 5", 1.5);
    Level *level = game->host->server->level;
    const QcEntity last = level->qc->entity_count - 1;
    for (int health = 1; health <= 40; health++) {
        entity_fields(level, last)->health = (float)health;
        qc_entity(level->qc, last)[level->info.offsets.send_flags].number = 1;
        network_fixture_run(fixture, 0.03);
    }
    network_fixture_ask(fixture, game, "do drop 1", 2);
    ask(fixture, game, "saveclip; playdemo clip001");
    assert_contains(ask(fixture, game, "do count"), "4 counters, health 40, frags 8,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(variables_and_entities_come_back_and_nothing_is_said_twice),
        NETWORK_FIXTURE_TEST(its_own_entities_and_ambient_sounds_go),
        NETWORK_FIXTURE_TEST(a_setting_or_a_static_is_not_made_a_second_time),
        NETWORK_FIXTURE_TEST(a_key_that_was_down_then_is_let_go),
        NETWORK_FIXTURE_TEST(a_demo_of_a_rewind_takes_the_program_back_too),
        NETWORK_FIXTURE_TEST(going_back_leaves_no_frame_in_the_future),
        NETWORK_FIXTURE_TEST(a_demo_that_goes_back_does_not_repeat_a_long_run_of_messages_twice),
        NETWORK_FIXTURE_TEST(a_clip_has_the_entities_that_do_not_change_in_it),
    };
    return RUN_TESTS(tests);
}
