/* The extensions that `checkextension` reports. One that changes how the original game's entities behave stays off
 * until game code asks for it, because maps made without it have stray angles and skins on their brushes. */
#pragma once

#include "engine/qc/qc.h"

/* Whether the program attaches entities, or sets another field that only FTE's entity deltas carry. Most programs
 * that declare these fields never set them. */
bool extensions_need_deltas(const Qc *qc);
/* Whether the program has the string "DP_SV_ROTATINGBMODEL". This is known before the program runs. */
bool extensions_may_turn_brushes(const Progs *progs);
