/* What a frame costs, shown over the game by `r_speeds`. */
#pragma once

#include "engine/scene/canvas.h"
#include "engine/scene/renderer.h"

/* Seconds of the CPU's time. */
typedef struct {
    double server, client, render;
} FrameCost;

/* Starts zeroed. The figures are means over a part of a second, so that they can be read. */
typedef struct {
    FrameCost sum, mean;
    double gpu_sum, gpu_mean;
    int frames;
    double since;
    RenderStats stats;
} Speeds;

void speeds_record(Speeds *speeds, FrameCost cost, RenderStats stats, double now);
void speeds_draw(const Speeds *speeds, const Canvas *canvas);
