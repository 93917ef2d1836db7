#include "tests/host/split/sofa_fixture.h"

#include "tests/host/tiny_game.h"

static PadState read_pad(void *user, int place)
{
    return ((const SofaFixture *)user)->pads[place];
}

static void count_rumble(void *user, int place, float low, float high, float seconds)
{
    ((SofaFixture *)user)->rumbles[place]++;
}

int sofa_fixture_create(void **state)
{
    SofaFixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    fixture->network.guest_stride = 1;
    fixture->game = &fixture->network.games[0];
    fixture->game->controller = (Controller){fixture, .read = read_pad, .rumble = count_rumble};
    for (int pad = 0; pad < MAX_LOCAL_PLAYERS; pad++)
        fixture->pads[pad].id = 100 + pad;
    return 0;
}

void sofa_fixture_start(SofaFixture *fixture, const char *const *arguments)
{
    NetworkFixture *network = &fixture->network;
    if (network->count == 0) {
        network->count = 1;
        network->machines[0] = (FakeMachine){&network->network, 1};
        fixture->game->sockets = fake_sockets(&network->machines[0]);
        tiny_game_write(fixture->game);
    }
    tiny_game_start(fixture->game, arguments);
    sofa_fixture_run(fixture, 0.2);
}

void sofa_fixture_run(SofaFixture *fixture, double seconds)
{
    network_fixture_run(&fixture->network, seconds);
}

const char *sofa_fixture_type(SofaFixture *fixture, const char *line)
{
    return network_fixture_ask(&fixture->network, fixture->game, line, 0.1);
}

void sofa_fixture_tap(SofaFixture *fixture, int pad, Key key)
{
    fixture->pads[pad].buttons = 1U << (key - KEY_PAD_A);
    sofa_fixture_run(fixture, 0.04);
    fixture->pads[pad].buttons = 0;
    sofa_fixture_run(fixture, 0.04);
}

const ClientState *sofa_fixture_state(const SofaFixture *fixture, int player)
{
    return client_state(fixture->game->host->players.all[player].client);
}

int sofa_fixture_shells(const SofaFixture *fixture, int player)
{
    const Client *client = fixture->game->host->players.all[player].client;
    if (!client || client_phase(client) != CLIENT_IN_GAME)
        fail_msg("player %d is not in the game: %s", player + 1, captured_text(&fixture->game->log));
    return client_state(client)->stats[STAT_SHELLS];
}

size_t sofa_fixture_views(const SofaFixture *fixture)
{
    return fixture->game->host->screen.scene.views.count;
}
