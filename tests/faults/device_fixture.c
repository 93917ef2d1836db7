#include "tests/faults/device_fixture.h"

#include "engine/base/text.h"
#include "tests/support/test.h"

#include <stdlib.h>

int cabinet_set_up(void **state)
{
    Cabinet *cabinet = *state = calloc(1, sizeof *cabinet);
    assert_non_null(cabinet);
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 0);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_SetMainReady();
    /* The driver is held for good: once it is unloaded, a leak checker cannot tell its memory from ours. */
    assert_true(SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 && SDL_GL_LoadLibrary(NULL) == 0);
    cabinet->window.debug = true;
    cabinet->game.display = window_display(&cabinet->window);
    cabinet->game.speaker = audio_speaker(&cabinet->audio);
    tiny_game_write(&cabinet->game);
    return 0;
}

void cabinet_add_threads(Cabinet *cabinet)
{
    assert_non_null(cabinet->threads = threads_create(3));
    cabinet->game.jobs = cabinet->window.jobs = threads_jobs(cabinet->threads);
}

void cabinet_stop(Cabinet *cabinet)
{
    headless_stop(&cabinet->game);
    gamepad_close(&cabinet->pads);
    audio_close(&cabinet->audio);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    window_close(&cabinet->window);
    captured_free(&cabinet->game.log);
}

int cabinet_tear_down(void **state)
{
    Cabinet *cabinet = *state;
    cabinet_stop(cabinet);
    threads_destroy(cabinet->threads);
    headless_destroy(&cabinet->game);
    free(cabinet);
    return 0;
}

int cabinet_setting(const char *variable, int usual)
{
    const char *text = getenv(variable);
    return text ? text_to_int(text) : usual;
}
