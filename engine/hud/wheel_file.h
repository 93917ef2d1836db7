/* wwheel.txt, in which the re-release and its mods list the weapons of the wheel. See docs/modding.md. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/path.h"

#define WHEEL_FILE "wwheel.txt"

enum { WHEEL_MAX_SLOTS = 24, WHEEL_FILE_MAX_BYTES = 1 << 16, NO_AMMO = -1 };

typedef struct {
    int number;
    int impulse;
    uint32_t item; /* the bits of `items` that say that it is owned */
    int ammo_stat; /* or NO_AMMO */
    char icon[NAME_SIZE], chosen_icon[NAME_SIZE], name[32];
} WheelSlot;

typedef struct {
    WheelSlot slots[WHEEL_MAX_SLOTS]; /* in order of number */
    size_t count;
} WheelFile;

/* On failure `wheel` has no slots. */
bool wheel_file_parse(const char *text, WheelFile *wheel, Error *error);
