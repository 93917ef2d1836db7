/* The timeline that is shown over a demo, at the top of a canvas that covers the window. */
#pragma once

#include "engine/client/state.h"
#include "engine/scene/canvas.h"

/* Where the pointer is along the timeline, from 0 to 1. It is in window pixels, here and below. */
float demo_bar_share_at(const Canvas *canvas, float x);
bool demo_bar_hits(const Canvas *canvas, float x, float y);
/* `by_pad` picks whose buttons the line of help names. */
void demo_bar_draw(const Canvas *canvas, const DemoProgress *progress, bool by_pad);
/* The same panel while a film is being made. */
void demo_bar_draw_filming(const Canvas *canvas, float share, double seconds_left);
