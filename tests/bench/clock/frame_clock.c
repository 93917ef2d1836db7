/* The benchmark preloads this into each engine, so that one clock times them all. It stamps every buffer swap.
 *
 * Some engines tick their server by the real clock, whatever `host_framerate` says. With FRAME_CLOCK_HURRY set, SDL's
 * clock gains more than a tick in each frame. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#include "stamp.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RENDERER_NAME = 0x1F01, COMMANDS_COMPLETE = 0x9117, KEYBOARD_FOCUS = 1 << 9, HURRIED_FRAMES_A_SECOND = 50 };

typedef void (*Function)(void);

void SDL_GL_SwapWindow(void *window);
uint32_t SDL_GetWindowFlags(void *window);
uint64_t SDL_GetPerformanceCounter(void);
uint32_t SDL_GetTicks(void);

static Function sdl_function(const char *name)
{
    void *address = dlsym(RTLD_NEXT, name);
    Function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

typedef struct {
    void *window, *last_frame;
    void (*swap)(void *window);
    void *(*fence)(unsigned condition, unsigned flags);
    unsigned (*wait)(void *fence, unsigned flags, uint64_t nanoseconds);
    void (*forget)(void *fence);
    Function flush;
} Surface;

/* An interposed function is handed no state. */
static struct {
    Surface surface;
    double waiting;
    uint64_t gained, gain_a_frame;
    uint64_t (*counter)(void);
} state; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

static Surface meet_surface(void *window)
{
    Function (*gl_function)(const char *) = (Function(*)(const char *))sdl_function("SDL_GL_GetProcAddress");
    int width, height;
    ((void (*)(void *, int *, int *))sdl_function("SDL_GL_GetDrawableSize"))(window, &width, &height);
    const char *driver = ((const char *(*)(unsigned))gl_function("glGetString"))(RENDERER_NAME);
    printf("@surface %dx%d on %s\n", width, height, driver);
    return (Surface){
        .window = window,
        .swap = (void (*)(void *))sdl_function("SDL_GL_SwapWindow"),
        .fence = (void *(*)(unsigned, unsigned))gl_function("glFenceSync"),
        .wait = (unsigned (*)(void *, unsigned, uint64_t))gl_function("glClientWaitSync"),
        .forget = (void (*)(void *))gl_function("glDeleteSync"),
        .flush = gl_function("glFlush"),
    };
}

/* Offscreen, nothing holds an engine back, so each frame here waits for the one before it to be drawn. */
void SDL_GL_SwapWindow(void *window)
{
    Surface *surface = &state.surface;
    if (surface->window != window)
        *surface = meet_surface(window);
    surface->swap(window);
    void *this_frame = surface->fence(COMMANDS_COMPLETE, 0);
    surface->flush();
    if (surface->last_frame) {
        const double before = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        surface->wait(surface->last_frame, 0, UINT64_MAX);
        state.waiting += seconds_on(CLOCK_THREAD_CPUTIME_ID) - before;
        surface->forget(surface->last_frame);
    }
    surface->last_frame = this_frame;
    state.gained += state.gain_a_frame;
    stamp_frame(CLOCK_THREAD_CPUTIME_ID, state.waiting);
}

/* An engine without the keyboard's focus slows itself down. */
uint32_t SDL_GetWindowFlags(void *window)
{
    return ((uint32_t(*)(void *))sdl_function("SDL_GetWindowFlags"))(window) | KEYBOARD_FOCUS;
}

uint64_t SDL_GetPerformanceCounter(void)
{
    if (!state.counter) {
        const uint64_t a_second = ((uint64_t(*)(void))sdl_function("SDL_GetPerformanceFrequency"))();
        state.gain_a_frame = getenv("FRAME_CLOCK_HURRY") ? a_second / HURRIED_FRAMES_A_SECOND : 0;
        state.counter = (uint64_t(*)(void))sdl_function("SDL_GetPerformanceCounter");
    }
    return state.counter() + state.gained;
}

uint32_t SDL_GetTicks(void)
{
    const uint64_t a_second = ((uint64_t(*)(void))sdl_function("SDL_GetPerformanceFrequency"))();
    SDL_GetPerformanceCounter();
    return ((uint32_t(*)(void))sdl_function("SDL_GetTicks"))() + (uint32_t)(state.gained * 1000 / a_second);
}
