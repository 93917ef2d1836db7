/* A row that shows and changes a cvar. Its help, and its range unless it gives one, are the cvar's own. */
#pragma once

#include "engine/ui/menu/menu.h"

/* A list of these ends with a zeroed one. */
typedef struct {
    const char *value, *label;
} Choice;

typedef enum {
    OPTION_PREVIEWS = 1 << 0, /* its effect is seen in the view behind the menu */
    OPTION_PERCENT = 1 << 1,
    OPTION_RECIPROCAL = 1 << 2, /* shown as one over its value */
    OPTION_SIGN = 1 << 3,       /* a switch that is on when the value is negative */
    OPTION_ROUNDS_UP = 1 << 4,  /* a fraction means the next whole choice */
} OptionFlags;

/* With `choices`, a list; else with a `step`, a slider; else a switch. With no cvar, a heading.
 * A list of these ends with a zeroed one. */
typedef struct {
    const char *label, *cvar;
    unsigned flags;
    float step, left, right; /* a slider's ends, in either order */
    const Choice *choices;
    const char *help; /* where the cvar's own would mislead */
} Option;

/* Adds a row for each option whose cvar exists. */
void option_add_rows(Menu *menu, const Option *options, bool only_in_search);
