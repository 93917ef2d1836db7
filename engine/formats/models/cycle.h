/* A run of poses or images that plays by itself, in a loop: the "groups" of MDL and sprite files. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"
#include "engine/base/reader.h"

typedef struct {
    uint32_t first, count; /* count is at least 1 */
    const float *ends;     /* the second at which each item ends, rising; may be NULL if count is 1 */
} Cycle;

/* `blend` is the share of `current`: it rises from 0 to 1 while that item lasts. */
typedef struct {
    uint32_t previous, current;
    float blend;
} CyclePoint;

/* `time` may be any number. */
CyclePoint cycle_at(const Cycle *cycle, double time);

/* Reads `count` end times. If they do not rise, every item lasts as long as the first. */
bool cycle_read_ends(Reader *in, Cycle *cycle, Arena *arena, Error *error);
