/* Changes map, saves, loads and restarts the video, over and over, with threads and sound, and watches what is held.
 *
 *     faults.soak                                    on the tiny game
 *     faults.soak BASEDIR BASEGAME MAP OTHER_MAP     on any other
 *
 * SCONCE_TEST_ROUNDS sets the length of the run. */
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "renderer_gl/gpu/gpu.h"
#include "tests/faults/device_fixture.h"
#include "tests/faults/heap.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#ifdef SCONCE_SANITIZE
enum { USUAL_ROUNDS = 20 }; /* its leak checker needs no long run */
#else
enum { USUAL_ROUNDS = 500 };
#endif
enum { WARM_UP_ROUNDS = 4, NAMES_PAST_THE_NEWEST = 4096 };

typedef struct {
    DeviceFixture *fixture;
    const char *basedir, *base_game, *maps[2];
} Soak;

typedef struct {
    HeapUse heap;
    long resident_kib;
    int gl_objects, open_files;
} Holdings;

static int count_gl_objects(void)
{
    /* A driver that never reuses a name gives out higher and higher ones. */
    GLuint texture, buffer;
    glGenTextures(1, &texture);
    glGenBuffers(1, &buffer);
    glDeleteTextures(1, &texture);
    glDeleteBuffers(1, &buffer);
    int count = 0;
    for (GLuint name = 1; name < texture + buffer + NAMES_PAST_THE_NEWEST; name++)
        count += glIsTexture(name) + glIsBuffer(name) + glIsVertexArray(name) + glIsFramebuffer(name) +
                 glIsRenderbuffer(name) + glIsProgram(name) + glIsShader(name) + glIsSampler(name) + glIsQuery(name);
    return count;
}

static Holdings measure(Headless *game)
{
    /* What has been printed is kept on purpose. */
    tiny_game_type(game, "clear");
    captured_free(&game->log);
    Holdings now = {heap_in_use(), .gl_objects = count_gl_objects()};
    for (int descriptor = 0; descriptor < 4096; descriptor++)
        now.open_files += fcntl(descriptor, F_GETFD) != -1;
    char pages[64] = "";
    float counts[2];
    FILE *file = fopen("/proc/self/statm", "r");
    assert_true(file && fgets(pages, sizeof pages, file));
    fclose(file);
    text_to_floats(pages, counts, COUNT_OF(counts));
    now.resident_kib = (long)counts[1] * (sysconf(_SC_PAGESIZE) / 1024);
    return now;
}

static void report(int round, Holdings now)
{
    print_message("after %3d rounds: %ld blocks of %ld KiB, %ld KiB resident, %d GL objects, %d open files\n", round,
                  now.heap.blocks, now.heap.bytes / 1024, now.resident_kib, now.gl_objects, now.open_files);
}

static void play_round(const Soak *soak, int round)
{
    Headless *game = &soak->fixture->game;
    /* The status bar loads each digit when it first shows it, and keeps it. */
    const int shells = 30 + round % WARM_UP_ROUNDS, width = round % 2 ? 336 : 320;
    char line[2 * NAME_SIZE];
    text_format(line, sizeof line, "%s %s; give s %d", round % 2 ? "changelevel" : "map", soak->maps[round % 2],
                shells);
    headless_type(game, line);
    text_format(line, sizeof line, "save quick; vid_width %d; vid_restart", width);
    headless_type(game, line);
    text_format(line, sizeof line, "map %s; load quick", soak->maps[1 - round % 2]);
    headless_type(game, line);
    assert_int_equal(tiny_game_shells(game), shells);
    assert_string_equal(client_state(game->host->client)->map_name, soak->maps[round % 2]);
    assert_int_equal(game->host->video.state.pixel_width, width);
    headless_assert_quiet(game);
}

static void nothing_grows_over_many_maps_saves_loads_and_video_restarts(void **state)
{
    Soak *soak = *state;
    Headless *game = &soak->fixture->game;
    device_fixture_add_threads(soak->fixture);
    if (soak->basedir)
        headless_start(game, soak->basedir,
                       (const char *[]){"-basegame", soak->base_game, "-width", "320", "-height", "200", NULL});
    else
        tiny_game_start(game, NULL);
    /* A model that is kept from level to level would get its levels of detail only after hundreds of rounds. */
    headless_type(game, "r_lod 0");

    for (int round = 0; round < WARM_UP_ROUNDS; round++)
        play_round(soak, round);
    const int rounds = device_fixture_setting("SCONCE_TEST_ROUNDS", USUAL_ROUNDS) / WARM_UP_ROUNDS * WARM_UP_ROUNDS;
    const Holdings first = measure(game);
    report(0, first);
    for (int round = 0; round < rounds; round++) {
        play_round(soak, round);
        if (round % 100 == 99 && round + 1 < rounds)
            report(round + 1, measure(game));
    }
    const Holdings last = measure(game);
    report(rounds, last);

    assert_true(first.gl_objects > 0);
    assert_int_equal(last.gl_objects, first.gl_objects);
    assert_int_equal(last.open_files, first.open_files);
    assert_int_equal(last.heap.blocks, first.heap.blocks);
    /* The allocator may hand out a block that is a little larger than was asked for. */
    assert_true(last.heap.bytes <= first.heap.bytes + first.heap.bytes / 200);
    assert_int_equal(game->host->video.renderer->stats(game->host->video.renderer).total_driver_errors, 0);
}

static int set_up(void **state)
{
    Soak *soak = *state;
    void *fixture;
    device_fixture_set_up(&fixture);
    soak->fixture = fixture;
    return 0;
}

static int tear_down(void **state)
{
    return device_fixture_tear_down(&(void *){((Soak *)*state)->fixture});
}

int main(int argc, char *argv[])
{
    Soak soak = {.maps = {"hall", "closet"}};
    if (argc == 5)
        soak = (Soak){NULL, argv[1], argv[2], {argv[3], argv[4]}};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate_setup_teardown(nothing_grows_over_many_maps_saves_loads_and_video_restarts, set_up,
                                                 tear_down, &soak),
    };
    return RUN_TESTS(tests);
}
