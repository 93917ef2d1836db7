#include "tests/host/headless.h"

#include "engine/base/text.h"
#include "engine/console/console.h"
#include "tests/support/test.h"

static double read_clock(void *user)
{
    return ((const Headless *)user)->now;
}

static void run_frame(Headless *game)
{
    game->now += game->frame_seconds;
    host_frame(game->host);
}

void headless_prepare(Headless *game)
{
    if (!game->user.root)
        game->user = temp_create();
    if (game->frame_seconds == 0)
        game->frame_seconds = 1.0 / 72;
}

void headless_use_progs(Headless *game, const char *name)
{
    headless_prepare(game);
    char path[PATH_SIZE];
    text_format(path, sizeof path, "%s/%s.dat", TEST_PROGS_DIR, name);
    const Bytes progs = test_read_file(path, &game->user.arena);
    assert_non_null(progs.data);
    temp_write(&game->user, "id1/progs.dat", progs);
}

void headless_start(Headless *game, const char *basedir, const char *const *arguments)
{
    headless_prepare(game);
    size_t count = 0;
    game->words[count++] = "-basedir";
    game->words[count++] = basedir;
    for (; arguments && *arguments; arguments++) {
        assert_true(count < HEADLESS_MAX_WORDS);
        game->words[count++] = *arguments;
    }
    const HostSetup setup = {
        .arguments = {game->words, count},
        .roots = {.user_root = game->user.root},
        .clock = {read_clock, game},
        .terminal = captured_log(&game->log),
        .seed = 1,
        .display = game->display,
        .speaker = game->speaker,
        .controller = game->controller,
        .jobs = game->jobs,
        .sockets = game->sockets,
        .router = game->router,
        .http = game->http,
        .dedicated = game->dedicated,
    };
    Error error;
    assert_ok(game->host = host_create(&setup, &error), error);
    for (int frame = 0; !console_is_idle(game->host->console) && host_running(game->host); frame++) {
        assert_true(frame < 10000);
        run_frame(game);
    }
}

void headless_stop(Headless *game)
{
    if (game->host)
        host_destroy(game->host);
    game->host = NULL;
}

void headless_destroy(Headless *game)
{
    headless_stop(game);
    captured_free(&game->log);
    temp_destroy(&game->user);
}

int headless_tear_down(void **state)
{
    headless_destroy(*state);
    free(*state);
    return 0;
}

void headless_run(Headless *game, double seconds)
{
    for (long frames = lround(seconds / game->frame_seconds); frames > 0; frames--)
        run_frame(game);
}

void headless_type(Headless *game, const char *text)
{
    console_queue(game->host->console, SOURCE_PLAYER, text);
    run_frame(game);
}

void headless_type_and_wait(Headless *game, const char *text)
{
    headless_type(game, text);
    headless_run(game, 0.25);
}

void headless_tap(Headless *game, Key key)
{
    host_input(game->host, &(InputEvent){.kind = INPUT_KEY_DOWN, .key = key, .letter = (char)(key < 127 ? key : 0)});
    run_frame(game);
    host_input(game->host, &(InputEvent){.kind = INPUT_KEY_UP, .key = key});
    run_frame(game);
}

void headless_assert_quiet(Headless *game)
{
    if (game->log.warnings || game->log.errors)
        fail_msg("%s", captured_text(&game->log));
}

static int open_speaker(void *user, int rate, Error *error)
{
    return 11025;
}

static size_t count_queued(void *user)
{
    return 1 << 20;
}

static void drop_frames(void *user, const float *left_right, size_t pairs)
{
}

Speaker headless_silent_speaker(void)
{
    return (Speaker){.open = open_speaker, .queued = count_queued, .queue = drop_frames};
}
