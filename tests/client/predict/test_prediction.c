#include "tests/client/predict/latency_fixture.h"

#include <string.h>

static void the_view_moves_in_the_frame_after_a_key_is_pressed(void **state)
{
    LatencyFixture *game = *state;
    latency_join(game, "");
    for (int attempt = 0; attempt < 7; attempt++) { /* at different points in a tick */
        const Vec3 eye = game->client->game.view.eye.origin;
        latency_play(game, "+forward", game->frame_seconds);
        assert_true(game->client->game.view.eye.origin.x > eye.x + 0.001f);
        assert_near(latency_player(game)->velocity.x, 0, 0);
        latency_play(game, "", 0.1);
        latency_play(game, "-forward", 1.5);
    }
}

static void without_prediction_the_view_waits_for_the_server(void **state)
{
    LatencyFixture *game = *state;
    latency_join(game, "");
    latency_play(game, "cl_predict 0", 0.5);
    latency_play(game, "+forward", 0.14);
    assert_near(latency_shown(game).x, 0, 0);
    latency_play(game, "", 0.2);
    assert_true(latency_shown(game).x > 10);
    latency_play(game, "cl_predict 1", 0.5);
    assert_true(latency_shown(game).x > latency_player(game)->origin.x + 16);
}

static void on_open_floor_it_is_within_a_unit_of_the_server(void **state)
{
    static const struct {
        double frame_rate, tick_rate;
    } cases[] = {{250, 72}, {72, 72}, {30, 72}, {1000, 72}, {144, 20}};
    LatencyFixture *game = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game->frame_seconds = 1 / cases[i].frame_rate;
        game->tick_seconds = 1 / cases[i].tick_rate;
        latency_join(game, "");
        latency_run_about(game);
        print_message("%g frames, %g ticks: at worst %.4f units\n", cases[i].frame_rate, cases[i].tick_rate,
                      game->worst_guess);
        assert_true(game->compared >= 95);
        assert_true(game->worst_guess < 1);
        assert_vec3_near(latency_shown(game), latency_player(game)->origin, 0.1);
    }
}

static void bodies_doors_and_steps_are_foreseen(void **state)
{
    static const struct {
        const char *entities;
        Vec3 end;
    } cases[] = {
        {PROBE("post", CUBE "'solid' '3' 'origin' '200 -512 24'"), {{168, -512, 24}}},
        {PROBE("door", PUSHER(2) "'origin' '200 -512 0'"), {{152, -512, 24}}},
        {PROBE("step", PUSHER(1) "'origin' '150 -512 0'") PROBE("door", PUSHER(2) "'origin' '200 -512 0'"),
         {{152, -512, 40}}},
    };
    LatencyFixture *game = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        latency_join(game, cases[i].entities);
        latency_play(game, "+forward", 1.5);
        latency_play(game, "-forward", 0.5);
        assert_true(game->compared > 100 && game->worst_guess < 1);
        assert_vec3_near(latency_shown(game), cases[i].end, 0.1);
    }
}

static void a_shove_is_shown_as_a_glide_and_a_teleport_at_once(void **state)
{
    LatencyFixture *game = *state;
    latency_join(game, "");
    server_fixture_place(game->fixture, 1, vec3_add(latency_player(game)->origin, vec3(40, 0, 0)));
    latency_play(game, "", 0.8);
    assert_true(game->longest_stride > 0 && game->longest_stride < 2.5);
    assert_near(latency_shown(game).x, 40, 0.1);

    server_fixture_place(game->fixture, 1, vec3_add(latency_player(game)->origin, vec3(-500, 0, 0)));
    latency_play(game, "", 0.11);
    assert_near(latency_shown(game).x, -460, 0.1);
}

static void a_rider_stays_on_a_lift(void **state)
{
    LatencyFixture *game = *state;
    latency_join(game, PROBE("lift", PUSHER(1) "'origin' '0 -512 -15.5'"));
    Fields *lift = server_fixture_fields(game->fixture, "lift");
    lift->velocity.z = 150;
    lift->nextthink = lift->ltime + 100;
    latency_play(game, "", 0.5);
    for (int frame = 0; frame < 100; frame++) {
        latency_run_frame(game);
        const Entity *drawn = &game->client->game.entities.all.items[server_fixture_find(game->fixture, "lift")];
        assert_true(drawn->origin.z > 30);
        assert_near(latency_shown(game).z - drawn->origin.z, 16 + 24, 0.25);
    }
}

static void loss_and_jitter_cost_no_input_and_little_accuracy(void **state)
{
    LatencyFixture *game = *state;
    game->network.loss = 0.1f;
    game->network.jitter = 0.03;
    latency_join(game, "");
    latency_run_about(game);
    print_message("at worst %.2f units, and %.2f in a frame\n", game->worst_guess, game->longest_stride);
    /* Running and jumping covers 2 units in a frame, and 4.5 in a tick. */
    assert_true(game->longest_stride < 3 && game->worst_guess < 14);
    assert_vec3_near(latency_shown(game), latency_player(game)->origin, 0.1);
    for (int shot = 1; shot <= 20; shot++) {
        latency_play(game, "+attack; -attack", 0.7);
        assert_near(latency_player(game)->ammo_shells, 25 - shot, 0);
    }
}

static void the_delay_that_a_stall_adds_is_shed(void **state)
{
    LatencyFixture *game = *state;
    latency_join(game, "");
    game->network.delay = 0.5;
    latency_play(game, "", 1);
    game->network.delay = 0.075;
    latency_play(game, "", 0.7);
    const MoveQueue *queue = &game->fixture->server->clients[0].prediction.moves;
    assert_true(queue->count > 5);
    latency_play(game, "", 4);
    assert_true(queue->count <= 2);
}

static void it_goes_on_after_a_pause_and_in_the_next_level(void **state)
{
    LatencyFixture *game = *state;
    latency_join(game, "");
    latency_play(game, "pause", 0.5);
    latency_play(game, "+forward", 0.5);
    assert_near(latency_shown(game).x, 0, 0);
    latency_play(game, "-forward; pause", 1);
    assert_true(game->client->game.prediction.shown);

    server_fixture_start(game->fixture, server_map_name(game->fixture->server), SERVER_CHANGE_LEVEL);
    latency_play(game, "", 2);
    latency_watch(game);
    latency_run_about(game);
    assert_true(game->compared > 300 && game->worst_guess < 1);
}

static void a_server_that_states_no_rules_is_predicted_by_guesses(void **state)
{
    LatencyFixture *game = *state;
    game->other_engine = true;
    latency_join(game, PROBE("door", PUSHER(2) "'origin' '200 -512 0'"));
    latency_play(game, "+forward", 1.5);
    latency_play(game, "-forward", 0.5);
    assert_true(game->compared > 100 && game->worst_guess < 5);
    assert_vec3_near(latency_shown(game), vec3(152, -512, 24), 0.1);

    game->fixture->server->settings.rules.gravity = 200;
    latency_play(game, "+jump", 0.1);
    latency_play(game, "-jump", 0.5);
    latency_watch(game);
    latency_play(game, "", 1.5);
    assert_near(game->client->game.prediction.motion.rules.gravity, 200, 15);
    assert_true(game->compared > 90 && game->worst_guess < 5);
}

static void another_engine_gets_each_move_once_and_is_not_predicted_unless_it_acknowledges_them(void **state)
{
    enum { MOVE_BYTES = 21, ACK_BYTES = 5, MOST_ACKS = 4 };
    LatencyFixture *game = *state;
    game->other_engine = true;
    latency_join(game, "");
    latency_play(game, "+forward", 0.3);
    memset(game->network.bytes_sent, 0, sizeof game->network.bytes_sent);
    latency_play(game, "", 1);
    assert_between(game->network.bytes_sent[0], 70 * MOVE_BYTES,
                   73 * (SLOW_LINK_HEADER_BYTES + MOVE_BYTES + MOST_ACKS * ACK_BYTES));

    game->network.loss = 1;
    latency_play(game, "", 0.2);
    assert_true(game->client->game.prediction.shown);
    game->client->game.prediction.last_run = 0;
    latency_run_frame(game);
    assert_false(game->client->game.prediction.shown);
}

static void a_recording_plays_back(void **state)
{
    LatencyFixture *game = *state;
    latency_play(game, "record mine", game->frame_seconds);
    latency_join(game, "");
    latency_run_about(game);
    assert_true(game->client->game.prediction.shown);
    const Vec3 end = latency_player(game)->origin;
    latency_play(game, "stop; playdemo mine", 6);
    assert_true(client_state(game->client)->demo);
    assert_vec3_near(latency_shown(game), end, 0.5);
}

static void a_client_in_the_same_process_is_offered_nothing(void **state)
{
    LatencyFixture *game = *state;
    obstacle_map_start(game->fixture, "");
    FixtureClient *client = server_fixture_join(game->fixture);
    server_fixture_tick(game->fixture, 5);
    assert_null(strstr(writer_as_text(&client->heard), "pext"));
}

static int set_up(void **state)
{
    return latency_set_up(state, SERVER_FIXTURE_BUILT_MAPS);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, latency_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_view_moves_in_the_frame_after_a_key_is_pressed),
        TEST(without_prediction_the_view_waits_for_the_server),
        TEST(on_open_floor_it_is_within_a_unit_of_the_server),
        TEST(bodies_doors_and_steps_are_foreseen),
        TEST(a_shove_is_shown_as_a_glide_and_a_teleport_at_once),
        TEST(a_rider_stays_on_a_lift),
        TEST(loss_and_jitter_cost_no_input_and_little_accuracy),
        TEST(the_delay_that_a_stall_adds_is_shed),
        TEST(it_goes_on_after_a_pause_and_in_the_next_level),
        TEST(a_server_that_states_no_rules_is_predicted_by_guesses),
        TEST(another_engine_gets_each_move_once_and_is_not_predicted_unless_it_acknowledges_them),
        TEST(a_recording_plays_back),
        TEST(a_client_in_the_same_process_is_offered_nothing),
    };
    return RUN_TESTS(tests);
}
