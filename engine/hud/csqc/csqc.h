/* A mod's own status bar: csprogs.dat, or else one inside progs.dat, on a QuakeC machine that lasts for one level. */
#pragma once

#include "engine/hud/state.h"

/* NULL if the game has no status bar of its own, and also, after a warning, if it has a faulty one. */
ModBar *mod_bar_load(const Hud *hud, const Files *files, const HudFrame *frame);
void mod_bar_destroy(ModBar *bar);

/* False for NULL, and after a fault. */
bool mod_bar_is_running(const ModBar *bar);
/* The bar, or between levels the scores. False, with nothing drawn, if the caller should draw ours instead. */
bool mod_bar_draw(const Painter *painter, const HudFrame *frame);
