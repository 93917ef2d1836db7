#include "tests/client/predict/latency_fixture.h"

#include "engine/console/console.h"

Vec3 latency_shown(const LatencyFixture *game)
{
    const Entity *entity = game_view_entity(&game->client->game);
    return entity ? entity->origin : vec3(0, 0, 0);
}

Fields *latency_player(const LatencyFixture *game)
{
    return entity_fields(game->fixture->server->level, 1);
}

static void tick_server(LatencyFixture *game)
{
    client_send_move(game->client);
    assert_ok(server_fixture_try_tick(game->fixture, game->tick_seconds), game->fixture->error);
    const uint32_t number = game->fixture->server->clients[0].prediction.moves.last_taken;
    if (game->guessed[number]) {
        game->guessed[number] = false;
        game->compared++;
        game->worst_guess =
            fmaxf(game->worst_guess, vec3_length(vec3_sub(game->guesses[number], latency_player(game)->origin)));
    }
}

void latency_run_frame(LatencyFixture *game)
{
    Client *client = game->client;
    const Vec3 before = latency_shown(game);
    const uint32_t last_sent = client->sent.last;
    game->network.now += game->frame_seconds;
    console_run_queue(game->console);
    client_apply_input(client, &(ClientInput){0}, game->frame_seconds);
    for (; game->next_tick <= game->network.now; game->next_tick += game->tick_seconds)
        tick_server(game);
    Error error;
    assert_ok(client_advance(client, game->frame_seconds, CLIENT_NO_LOCAL_SERVER, &error), error);
    game->longest_stride = fmaxf(game->longest_stride, vec3_length(vec3_sub(latency_shown(game), before)));
    assert_true(client->sent.last < LATENCY_MOST_MOVES);
    if (client->sent.last != last_sent && client->game.prediction.shown) {
        game->guesses[client->sent.last] = client->game.prediction.guess;
        game->guessed[client->sent.last] = true;
    }
}

void latency_play(LatencyFixture *game, const char *line, double seconds)
{
    console_queue(game->console, SOURCE_PLAYER, line);
    for (long frame = 0; frame < lround(seconds / game->frame_seconds); frame++) {
        const float longest_stride = game->longest_stride;
        latency_run_frame(game);
        /* A key acts on the whole of the tick in which it is pressed, so a jump's first stride may be a tick's. */
        if (frame == 0 && line[0])
            game->longest_stride = longest_stride;
    }
}

void latency_watch(LatencyFixture *game)
{
    game->worst_guess = game->longest_stride = 0;
    game->compared = 0;
}

void latency_join(LatencyFixture *game, const char *entities)
{
    memset(game->guessed, 0, sizeof game->guessed);
    obstacle_map_start(game->fixture, entities);
    Link *client_end, *server_end;
    slow_link_create_pair(&game->network, &client_end, &server_end);
    client_end->other_engine = server_end->other_engine = game->other_engine;
    client_connect(game->client, client_end);
    assert_ok(server_attach(game->fixture->server, server_end, &game->fixture->error), game->fixture->error);
    latency_play(game, "cl_alwaysrun 1", 2);
    assert_int_equal(client_phase(game->client), CLIENT_IN_GAME);
    latency_watch(game);
}

int latency_set_up(void **state, FixtureData data)
{
    LatencyFixture *game = *state = calloc(1, sizeof *game);
    assert_non_null(game);
    ServerFixture *fixture = game->fixture = server_fixture_create(data);
    const Log log = captured_log(&fixture->log);
    game->console = console_create(fixture->files, log);
    game->client = client_create(
        &(ClientServices){.console = game->console, .files = fixture->files, .assets = fixture->assets, .log = log});
    assert_non_null(game->client);
    game->network.delay = 0.075;
    game->frame_seconds = 1.0 / 250;
    game->tick_seconds = SERVER_FIXTURE_STEP;
    return 0;
}

int latency_tear_down(void **state)
{
    LatencyFixture *game = *state;
    client_destroy(game->client);
    console_destroy(game->console);
    server_fixture_destroy(game->fixture);
    free(game);
    return 0;
}

void latency_run_about(LatencyFixture *game)
{
    latency_play(game, "+forward", 0.7);
    latency_play(game, "+moveleft; +left", 1);
    latency_play(game, "+jump", 1.2);
    latency_play(game, "-jump; -left; -moveleft; -forward; +back; +lookup", 0.6);
    latency_play(game, "-back; -lookup", 1.5);
}
