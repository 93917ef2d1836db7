#include "tests/host/net/network_fixture.h"

#include "engine/base/text.h"
#include "tests/formats/bsp/bsp_builder.h"

enum { FRAMES_A_SECOND = 72 };

int party_create(void **state)
{
    Party *party = *state = calloc(1, sizeof *party);
    assert_non_null(party);
    party->guest_stride = 1;
    return 0;
}

int party_destroy(void **state)
{
    Party *party = *state;
    for (size_t i = 0; i < party->count; i++)
        headless_destroy(&party->games[i]);
    fake_network_free(&party->network);
    free(party);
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

void party_kill(Party *party, Headless *game)
{
    FakeMachine *machine = &party->machines[game - party->games];
    machine->muted = true;
    headless_stop(game);
    machine->muted = false;
}

void party_restart(Party *party, Headless *game, const char *arguments)
{
    const size_t index = (size_t)(game - party->games);
    char *line = party->lines[index];
    text_copy(line, sizeof party->lines[index], arguments);
    const char *words[HEADLESS_MAX_WORDS] = {0};
    for (size_t count = 0; *line; count++) {
        words[count] = line;
        line += strcspn(line, " ");
        if (*line)
            *line++ = '\0';
    }
    headless_start(game, test_data_folder(), words);
}

Headless *party_add(Party *party, const char *arguments)
{
    const size_t index = party->count++;
    assert_true(index < PARTY_MOST);
    Headless *game = &party->games[index];
    party->machines[index] = (FakeMachine){&party->network, (uint8_t)(index + 1)};
    game->sockets = fake_sockets(&party->machines[index]);
    game->dedicated = text_starts(arguments, "-dedicated");
    game->frame_seconds = (index ? party->guest_stride : 1) / (double)FRAMES_A_SECOND;
    write_game(game);
    party_restart(party, game, arguments);
    return game;
}

Headless *party_join(Party *party, const char *name)
{
    char arguments[64];
    text_format(arguments, sizeof arguments, "+name %s +connect host1", name);
    Headless *game = party_add(party, arguments);
    PARTY_UNTIL(party, client_phase(game->host->client) == CLIENT_IN_GAME);
    return game;
}

void party_run(Party *party, double seconds)
{
    for (long frames = lround(seconds * FRAMES_A_SECOND); frames > 0; frames--) {
        party->frame++;
        party->network.now += 1.0 / FRAMES_A_SECOND;
        for (size_t i = 0; i < party->count; i++) {
            Headless *game = &party->games[i];
            if (game->host && (i == 0 || (party->frame + (long)i) % party->guest_stride == 0))
                headless_run(game, game->frame_seconds);
        }
    }
}

const char *party_ask(Party *party, Headless *game, const char *line, double seconds)
{
    captured_free(&game->log);
    console_queue(game->host->console, SOURCE_PLAYER, line);
    party_run(party, seconds);
    return captured_text(&game->log);
}

bool party_is_on(const Headless *game, const char *map)
{
    const Client *client = game->host->client;
    return client_phase(client) == CLIENT_IN_GAME && text_equal(client_state(client)->map_name, map);
}

bool party_has_left(const Headless *game)
{
    return client_phase(game->host->client) == CLIENT_DISCONNECTED;
}
