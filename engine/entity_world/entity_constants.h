/* The values of `movetype`, `solid` and `flags`, which are the same in server and client QuakeC. */
#pragma once

#include "engine/base/scalar.h"

#include <math.h>

enum {
    MOVETYPE_NONE = 0,
    MOVETYPE_WALK = 3,
    MOVETYPE_STEP = 4,
    MOVETYPE_FLY = 5,
    MOVETYPE_TOSS = 6,
    MOVETYPE_PUSH = 7,
    MOVETYPE_NOCLIP = 8,
    MOVETYPE_FLYMISSILE = 9,
    MOVETYPE_BOUNCE = 10,
    MOVETYPE_GIB = 11, /* the re-release's */
    MOVETYPE_FOLLOW = 12,
};

enum { SOLID_NOT, SOLID_TRIGGER, SOLID_BBOX, SOLID_SLIDEBOX, SOLID_BSP, SOLID_CORPSE };

enum {
    FL_FLY = 1 << 0,
    FL_SWIM = 1 << 1,
    FL_MONSTER = 1 << 5,
    FL_GODMODE = 1 << 6,
    FL_NOTARGET = 1 << 7,
    FL_ITEM = 1 << 8,
    FL_ONGROUND = 1 << 9,
    FL_PARTIALGROUND = 1 << 10,
    FL_WATERJUMP = 1 << 11,
    FL_SUPPORTED = FL_ONGROUND | FL_FLY | FL_SWIM, /* with any of these, a monster does not fall */
};

/* What float_to_int gives, with one comparison and no double. Physics asks this of every entity in every tick. */
static inline int32_t bits_from_number(float bits)
{
    return fabsf(bits) < 0x1p31f ? (int32_t)bits : INT32_MIN;
}

/* Whether any of `mask` is set in a number that game code uses for bits. */
static inline bool bits_any(float bits, int32_t mask)
{
    return (bits_from_number(bits) & mask) != 0;
}

static inline void bits_set(float *bits, int32_t mask, bool on)
{
    const int32_t old = bits_from_number(*bits);
    *bits = (float)(on ? old | mask : old & ~mask);
}
