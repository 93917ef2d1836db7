/* A coarse depth buffer on the CPU, to draw boxes into and to test boxes against. No GL.
 *
 * Both are conservative. A box is drawn only into tiles that it covers wholly, at its farthest depth there. It is
 * tested against every tile that it touches, at its nearest depth. So the answers hold at any size of view, and for
 * every sample of a multisampled one. */
#pragma once

#include "engine/base/angles.h"

enum { DEPTH_COLUMNS = 192, DEPTH_ROWS = 108 };
/* Rows are worked on in runs of this many tiles, which a compiler turns into SIMD. */
enum { DEPTH_RUN = 4 };

typedef struct {
    Vec3 eye;
    Vec3 to_column, to_row, forward;        /* from the eye to a column and a row, each times depth, and to depth */
    Vec3 corner_ray, column_step, row_step; /* back again, for a depth of 1 */
    /* 1 / depth, and 0 where nothing is drawn. A run of tiles may be read past the end of its row. */
    float nearness[DEPTH_ROWS][DEPTH_COLUMNS + DEPTH_RUN];
} DepthBuffer;

/* The slopes are the tangents of half the view's angles. */
void depth_buffer_clear(DepthBuffer *buffer, Vec3 eye, Axes axes, float slope_x, float slope_y);
void depth_buffer_draw(DepthBuffer *buffer, Box box);
bool depth_buffer_hides(const DepthBuffer *buffer, Box box);
