/* Refuses each allocation of a load or a save in turn. The player is told, is left in a game or at the console, and can
 * then load the last save as if nothing had happened. SCONCE_TEST_ROUNDS sets the most tries for each command,
 * which are spread evenly over its allocations; 500 is enough for all. */
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/ui/ui.h"
#include "tests/faults/device_fixture.h"
#include "tests/faults/heap.h"
#include "tests/support/test.h"

#include <string.h>

enum { SAVED_SHELLS = 77, LOG_ROOM = 1 << 18, USUAL_TRIES = 60, DRAWING_COSTS = 25 };

typedef struct {
    const char *command, *map; /* where it leads */
} Errand;

static const Errand errands[] = {
    {"map hall", "hall"},      {"changelevel hall", "hall"}, {"load quick", "hall"},
    {"playdemo tour", "hall"}, {"save other", "closet"},
};

static bool is_on(const Headless *game, const char *map)
{
    return tiny_game_shells(game) >= 0 && text_equal(client_state(game->host->client)->map_name, map);
}

/* Returns the number of requests that there were. */
static long try_errand(DeviceFixture *fixture, const Errand *errand, long granted, HeapFailure failure)
{
    Headless *game = &fixture->game;
    headless_type(game, "map closet");
    /* The test's own log must not need memory. */
    captured_free(&game->log);
    writer_zeros(&game->log.text, LOG_ROOM);
    writer_clear(&game->log.text);

    heap_fail_after(granted, failure);
    tiny_game_type(game, errand->command);
    const long requests = heap_recover();
    headless_run(game, 2 * game->frame_seconds);

    const char *log = captured_text(&game->log);
    const bool told = strstr(log, "memory") != NULL;
    const bool can_go_on = tiny_game_shells(game) >= 0 || ui_focus(game->host->ui) == FOCUS_CONSOLE;
    if (!can_go_on || (!told && (!is_on(game, errand->map) || game->log.errors || game->log.warnings)))
        fail_msg("\"%s\", refused after %ld requests, %s:\n%s", errand->command, granted,
                 can_go_on ? "did not name the cause" : "left no game and no console", log);

    captured_free(&game->log);
    tiny_game_type(game, "load other");
    const bool other_loads = is_on(game, "closet");
    tiny_game_type(game, "load quick");
    if (!other_loads || tiny_game_shells(game) != SAVED_SHELLS || game->log.errors || game->log.warnings)
        fail_msg("\"%s\", refused after %ld requests, did lasting harm:\n%s", errand->command, granted,
                 captured_text(&game->log));
    return requests;
}

static void refuse_each_request(DeviceFixture *fixture, long most_tries)
{
    Headless *game = &fixture->game;
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    tiny_game_type(game, "save other; map hall; give s 77; record tour");
    headless_run(game, 0.5);
    tiny_game_type(game, "stop; save quick");

    for (const Errand *errand = errands; errand < errands + COUNT_OF(errands); errand++) {
        const long requests = try_errand(fixture, errand, INT32_MAX, HEAP_FAIL_ONCE);
        const long tries = requests < most_tries ? requests : most_tries;
        for (long i = 0; i < tries; i++) {
            try_errand(fixture, errand, i * requests / tries, HEAP_FAIL_ONCE);
            try_errand(fixture, errand, i * requests / tries, HEAP_FAIL_FROM_THEN_ON);
        }
        print_message("%s: %ld of %ld requests refused\n", errand->command, tries, requests);
        assert_true(tries > 0);
    }
}

static void assert_nothing_leaks(DeviceFixture *fixture, long most_tries)
{
    /* The names of the test's files are kept in its arena, which must not grow meanwhile. */
    temp_path(&fixture->game.user, "");
    const long blocks = heap_in_use().blocks;
    refuse_each_request(fixture, most_tries);
    device_fixture_stop(fixture);
    assert_int_equal(heap_in_use().blocks, blocks);
}

static void the_engine_survives_any_refusal(void **state)
{
    DeviceFixture *fixture = *state;
    fixture->game.display = (Display){0};
    assert_nothing_leaks(fixture, device_fixture_setting("SCONCE_TEST_ROUNDS", USUAL_TRIES));
}

static void so_does_the_renderer(void **state)
{
    assert_nothing_leaks(*state, 1 + device_fixture_setting("SCONCE_TEST_ROUNDS", USUAL_TRIES) / DRAWING_COSTS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_FIXTURE_TEST(the_engine_survives_any_refusal),
        DEVICE_FIXTURE_TEST(so_does_the_renderer),
    };
    return RUN_TESTS(tests);
}
