/* The line that the frame clock prints at the end of every frame, in among the engine's own lines:
 *
 *     @frame WALL PROCESS THREAD
 *
 * in seconds of real time, of the process's CPU time, and of the main thread's. A driver may spin while the clock waits
 * for a frame to be drawn, so the process's time leaves out what the clock has used in `waiting`. */
#pragma once

#include <stdio.h>
#include <time.h>

static inline double seconds_on(clockid_t clock)
{
    struct timespec reading;
    clock_gettime(clock, &reading);
    return (double)reading.tv_sec + (double)reading.tv_nsec * 1e-9;
}

static inline void stamp_frame(clockid_t main_thread, double waiting)
{
    printf("@frame %.6f %.6f %.6f\n", seconds_on(CLOCK_MONOTONIC), seconds_on(CLOCK_PROCESS_CPUTIME_ID) - waiting,
           seconds_on(main_thread));
    fflush(stdout);
}
