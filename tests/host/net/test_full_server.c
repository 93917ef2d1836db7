/* Sixteen whole clients, for ten game minutes, on a line that loses, delays, repeats and reorders. */
#include "engine/base/text.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "tests/host/net/network_fixture.h"

#include <stdio.h>

#if defined(SCONCE_SANITIZE)
size_t __sanitizer_get_current_allocated_bytes(void); /* NOLINT: the sanitizer's own name */
#define HEAP_BYTES() __sanitizer_get_current_allocated_bytes()
#elif defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#include <malloc.h>
#define HEAP_BYTES() (mallinfo2().uordblks + mallinfo2().hblkhd)
#endif

enum { PLAYERS = 16, SECONDS = 600, SETTLED_SECONDS = 120, SLACK_BYTES = 128 << 10 };

/* Each player says "N" in second N, so every listener must hear each one count with no gap and no repeat. */
static void check_counting(Headless *listener, int next[PLAYERS])
{
    assert_int_equal(listener->log.errors, 0);
    for (const char *line = captured_text(&listener->log); *line; line += strcspn(line, "\n") + 1) {
        const int speaker = text_to_int(line + 1);
        assert_true(line[0] == 'p' && speaker >= 0 && speaker < PLAYERS);
        assert_int_equal(text_to_int(line + strcspn(line, " ")), next[speaker]++);
    }
    captured_free(&listener->log);
}

static void gather(NetworkFixture *fixture)
{
    network_fixture_add(fixture, "-dedicated 16 +map one");
    char line[64];
    for (int i = 0; i < PLAYERS; i++) {
        text_format(line, sizeof line, "p%d", i);
        network_fixture_join(fixture, line);
    }
    /* Nobody runs before all have come, or one might spawn inside another. */
    for (int i = 0; i < PLAYERS; i++) {
        text_format(line, sizeof line, "color %d %d; cl_yawspeed %d; +forward; +left", i % 14, i % 2, 20 + 7 * i);
        console_queue(fixture->games[i + 1].host->console, SOURCE_PLAYER, line);
    }
    network_fixture_run(fixture, 5);
    for (size_t i = 0; i < fixture->count; i++)
        captured_free(&fixture->games[i].log);
}

static void nothing_reliable_is_lost_and_memory_stays_flat(void **state)
{
    NetworkFixture *fixture = *state;
    fixture->guest_stride = 4;
    fake_network_spoil(&fixture->network);
    gather(fixture);
    Headless *server = &fixture->games[0], *players = server + 1;
    const Level *level = server->host->server->level;
    const double began = server_time(server->host->server);

    int heard[PLAYERS][PLAYERS] = {0};
    float run[PLAYERS] = {0};
    size_t settled_bytes = 0, most_bytes = 0;
    for (int second = 0; second < SECONDS + 5; second++) {
        char line[32];
        /* The console's scrollback has a limit of its own, which ten minutes of talk would not reach. */
        text_format(line, sizeof line, "clear; say %d", second);
        for (int i = 0; i < PLAYERS && second < SECONDS; i++)
            console_queue(players[i].host->console, SOURCE_PLAYER, line);
        network_fixture_run(fixture, 1);
        for (int i = 0; i < PLAYERS; i++) {
            check_counting(&players[i], heard[i]);
            run[i] += vec3_length(entity_fields(level, (QcEntity)i + 1)->velocity);
        }
        captured_free(&server->log);
        host_type_line(server->host, "clear");
#ifdef HEAP_BYTES
        size_t *peak = second < SETTLED_SECONDS ? &settled_bytes : &most_bytes;
        *peak = size_max(*peak, HEAP_BYTES());
#endif
    }

    assert_true(server_time(server->host->server) - began >= SECONDS);
    for (int i = 0; i < PLAYERS; i++) {
        assert_true(network_fixture_is_on(&players[i], "one") && run[i] > 50 * SECONDS);
        for (int other = 0; other < PLAYERS; other++) {
            const PlayerScore *score = &client_state(players[i].host->client)->scores[other];
            assert_int_equal(heard[i][other], SECONDS);
            assert_int_equal(text_to_int(score->name + 1), other);
            assert_int_equal(score->shirt, other % 14);
        }
    }
    const FakeNetwork *network = &fixture->network;
    printf("%zu packets: %zu lost, %zu repeated, %zu overtaken. Peak heap: %zu bytes at first, then %zu\n",
           network->sent, network->dropped, network->repeated, network->reordered, settled_bytes, most_bytes);
    assert_near((double)network->dropped / (double)network->sent, 0.1, 0.005);
    assert_true(network->repeated > network->sent / 50 && network->reordered > network->sent / 10);
    assert_true(network->largest_packet <= 1408);
#ifdef HEAP_BYTES
    assert_true(settled_bytes > 0 && most_bytes <= settled_bytes + SLACK_BYTES);
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {NETWORK_FIXTURE_TEST(nothing_reliable_is_lost_and_memory_stays_flat)};
    return RUN_TESTS(tests);
}
