/* Notices cheating, so that it earns no record. */
#pragma once

#include "engine/base/common.h"

typedef struct Level Level;

/* Bits of Simulation.cheats, which saves hold. */
enum {
    CHEATED_IN_LEVEL = 1 << 0,  /* by something that ends with the level, such as `god` */
    CHEATED_FOR_ITEMS = 1 << 1, /* by something that the player takes along, such as `give` */
    CHEATED_EARLIER = 1 << 2,   /* the player came into the level with such things */
    REWOUND_IN_LEVEL = 1 << 3,  /* which only marks the record */
};

/* What the first player carries, if an impulse that may be a cheat is waiting for game code. */
typedef struct {
    bool is_watching;
    int32_t items;
    float ammunition;
} CheatWatch;

/* These go before and after a tick's physics. */
CheatWatch cheat_watch_begin(const Level *level);
void cheat_watch_end(Level *level, CheatWatch before);

/* The bits that a level starts with, when it follows one that had `cheats`. */
unsigned cheat_watch_carry_over(unsigned cheats, bool is_restart);
