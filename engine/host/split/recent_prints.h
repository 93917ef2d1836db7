/* The last few lines that a game has printed to one of the later players, for the corner of that player's view. */
#pragma once

#include "engine/scene/canvas.h"

enum { RECENT_PRINTS = 4, PRINT_LINE_SIZE = 256 };

typedef struct {
    char text[PRINT_LINE_SIZE]; /* in the game's characters; what does not fit is left out */
    double time;
} PrintedLine;

/* Starts zeroed. */
typedef struct {
    PrintedLine lines[RECENT_PRINTS]; /* the newest is last */
    bool is_mid_line;
} RecentPrints;

/* The text may stop in mid-line. */
void recent_prints_add(RecentPrints *prints, const char *text, double time);
/* Draws those that came after `since`. */
void recent_prints_draw(const RecentPrints *prints, const Canvas *canvas, double since);
