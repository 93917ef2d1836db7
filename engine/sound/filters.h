/* Filters for the final mix. Frames are stereo. Zeroed state is ready. Private to engine/sound. */
#pragma once

#include "engine/base/common.h"

typedef struct {
    float amount;       /* from 0 to 1; it moves smoothly towards the amount asked for */
    float stages[2][2]; /* for each ear */
} LowPass;

typedef struct {
    float reduction; /* 1 less the gain */
    uint32_t hold;   /* frames until the release begins */
} Limiter;

/* Muffles the sound, for a listener under water. */
void low_pass_run(LowPass *low_pass, float amount, uint32_t rate, float *frames, size_t count);
/* Turns both ears down together, for as long as either would pass 1. Quieter sound is left exactly as it is. */
void limiter_run(Limiter *limiter, uint32_t rate, float *frames, size_t count);
