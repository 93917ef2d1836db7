/* Times a run of frames, for `timedemo` and `crowd`. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/log.h"

/* Starts zeroed. */
typedef struct {
    double start, last; /* in seconds */
    uint32_t frames;
    ARRAY(float) laps; /* each frame's length */
} Stopwatch;

/* Forgets the frames so far, and makes room for `expected`, so that none of them allocates. */
void stopwatch_start(Stopwatch *watch, double now, size_t expected);
/* Ends a frame. */
void stopwatch_lap(Stopwatch *watch, double now);
/* Prints the frame rate in Quake's timedemo format, which benchmark scripts parse, and then the frame times. */
void stopwatch_report(Stopwatch *watch, const Log *log);
void stopwatch_free(Stopwatch *watch);
