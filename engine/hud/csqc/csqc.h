/* A mod's own status bar: csprogs.dat, or else one inside progs.dat, on a QuakeC machine that lasts for one level. */
#pragma once

#include "engine/hud/state.h"
#include "engine/qc/builtin.h"

/* The builtins that a status bar gets on top of qclib_tables. The list ends with NULL. */
extern const QcBuiltinTable *const csqc_tables[];

/* NULL if the game has no status bar of its own, and also, after a warning, if it has a faulty one. */
Csqc *csqc_load(const Hud *hud, const Files *files, const HudFrame *frame);
void csqc_destroy(Csqc *bar);

/* False for NULL, and after a fault. */
bool csqc_is_running(const Csqc *bar);
/* The bar, or between levels the scores. False, with nothing drawn, if the caller should draw ours instead. */
bool csqc_draw(const Painter *painter, const HudFrame *frame);
