#include "tests/host/net/network_fixture.h"

#include "engine/base/text.h"
#include "engine/console/console.h"
#include "tests/formats/bsp/bsp_builder.h"

enum { FRAMES_A_SECOND = 72 };

int network_fixture_create(void **state)
{
    NetworkFixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    fixture->guest_stride = 1;
    return 0;
}

int network_fixture_destroy(void **state)
{
    NetworkFixture *fixture = *state;
    for (size_t i = 0; i < fixture->count; i++)
        headless_destroy(&fixture->games[i]);
    fake_network_free(&fixture->network);
    free(fixture);
    return 0;
}

static void write_game(Headless *game)
{
    BspBuilder map = {.entities = "{ \"classname\" \"worldspawn\" }"
                                  "{ \"classname\" \"info_player_start\" \"origin\" \"0 -320 24\" }"};
    const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 15)};
    bsp_builder_box(&map, (Box){vec3(-512, -512, 0), vec3(512, 512, 256)}, CONTENTS_EMPTY, wall);
    const Bytes bytes = bsp_builder_bytes(&map);
    headless_use_progs(game, "game");
    temp_write(&game->user, "id1/maps/one.bsp", bytes);
    temp_write(&game->user, "id1/maps/two.bsp", bytes);
    temp_write_text(&game->user, "id1/quake.rc", "stuffcmds");
    bsp_builder_free(&map);
}

void network_fixture_kill(NetworkFixture *fixture, Headless *game)
{
    FakeMachine *machine = &fixture->machines[game - fixture->games];
    machine->muted = true;
    headless_stop(game);
    machine->muted = false;
}

void network_fixture_restart(NetworkFixture *fixture, Headless *game, const char *arguments)
{
    const size_t index = (size_t)(game - fixture->games);
    char *line = fixture->lines[index];
    text_copy(line, sizeof fixture->lines[index], arguments);
    const char *words[HEADLESS_MAX_WORDS] = {0};
    for (size_t count = 0; *line; count++) {
        words[count] = line;
        line += strcspn(line, " ");
        if (*line)
            *line++ = '\0';
    }
    headless_start(game, TEST_GAME_DIR, words);
    console_run(game->host->console, SOURCE_PLAYER, "net_masters host99");
}

Headless *network_fixture_add(NetworkFixture *fixture, const char *arguments)
{
    const size_t index = fixture->count++;
    assert_true(index < NETWORK_FIXTURE_MOST);
    Headless *game = &fixture->games[index];
    fixture->machines[index] = (FakeMachine){&fixture->network, (uint8_t)(index + 1)};
    game->sockets = fake_sockets(&fixture->machines[index]);
    game->dedicated = text_starts(arguments, "-dedicated");
    game->frame_seconds = (index ? fixture->guest_stride : 1) / (double)FRAMES_A_SECOND;
    write_game(game);
    network_fixture_restart(fixture, game, arguments);
    return game;
}

Headless *network_fixture_join(NetworkFixture *fixture, const char *name)
{
    char arguments[64];
    text_format(arguments, sizeof arguments, "+name %s +connect host1", name);
    Headless *game = network_fixture_add(fixture, arguments);
    NETWORK_FIXTURE_UNTIL(fixture, client_phase(game->host->client) == CLIENT_IN_GAME);
    return game;
}

void network_fixture_run(NetworkFixture *fixture, double seconds)
{
    for (long frames = lround(seconds * FRAMES_A_SECOND); frames > 0; frames--) {
        fixture->frame++;
        fixture->network.now += 1.0 / FRAMES_A_SECOND;
        for (size_t i = 0; i < fixture->count; i++) {
            Headless *game = &fixture->games[i];
            if (game->host && (i == 0 || (fixture->frame + (long)i) % fixture->guest_stride == 0))
                headless_run(game, game->frame_seconds);
        }
    }
}

const char *network_fixture_ask(NetworkFixture *fixture, Headless *game, const char *line, double seconds)
{
    captured_free(&game->log);
    console_queue(game->host->console, SOURCE_PLAYER, line);
    network_fixture_run(fixture, seconds);
    return captured_text(&game->log);
}

bool network_fixture_is_on(const Headless *game, const char *map)
{
    const Client *client = game->host->client;
    return client_phase(client) == CLIENT_IN_GAME && text_equal(client_state(client)->map_name, map);
}

bool network_fixture_has_left(const Headless *game)
{
    return client_phase(game->host->client) == CLIENT_DISCONNECTED;
}
