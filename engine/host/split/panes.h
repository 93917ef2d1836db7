/* The parts of the window that the local players have, and what is drawn in them besides the status bar. */
#pragma once

#include "engine/host/split/local_players.h"

/* The part of `window` for the player who is `index` in order, of `count`. Of three, the first has a whole half. */
Rect panes_place(Rect window, int index, int count, bool side_by_side);
/* For client_widen_view. A pane of another shape than the window's gains in one direction what it loses in the other.
 */
float panes_widening(Rect window, Rect pane);
/* Draws the pane's edges, the player's prints, and why they cannot play yet. `canvas` covers the pane, which is
 * `pane` in the window. */
void panes_draw(const LocalPlayer *player, const Canvas *canvas, Rect pane, double real_time);
