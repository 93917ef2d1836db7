#include "tests/faults/device_fixture.h"

#include "engine/base/text.h"
#include "tests/support/test.h"

#include <stdlib.h>

static void count_and_build(void *count, JobFunction *job, void *context)
{
    ++*(int *)count;
    job(context, 0);
}

int device_fixture_set_up(void **state)
{
    DeviceFixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 0);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_SetMainReady();
    /* The driver is held for good: once it is unloaded, a leak checker cannot tell its memory from ours. */
    assert_true(SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 && SDL_GL_LoadLibrary(NULL) == 0);
    fixture->window.debug = true;
    fixture->window.spare_jobs = (Jobs){.start = count_and_build, .pool = &fixture->lod_builds};
    fixture->game.display = window_display(&fixture->window);
    fixture->game.speaker = audio_speaker(&fixture->audio);
    tiny_game_write(&fixture->game);
    return 0;
}

void device_fixture_add_threads(DeviceFixture *fixture)
{
    assert_non_null(fixture->threads = threads_create(3));
    fixture->game.jobs = fixture->window.jobs = threads_jobs(fixture->threads);
}

void device_fixture_stop(DeviceFixture *fixture)
{
    headless_stop(&fixture->game);
    gamepad_close(&fixture->pads);
    audio_close(&fixture->audio);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    window_close(&fixture->window);
    captured_free(&fixture->game.log);
}

int device_fixture_tear_down(void **state)
{
    DeviceFixture *fixture = *state;
    device_fixture_stop(fixture);
    threads_destroy(fixture->threads);
    headless_destroy(&fixture->game);
    free(fixture);
    return 0;
}

int device_fixture_setting(const char *variable, int usual)
{
    const char *text = getenv(variable);
    return text ? text_to_int(text) : usual;
}
