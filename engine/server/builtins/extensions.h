/* What `checkextension` says yes to. An extension that changes how the original game's entities behave is off until
 * game code asks for it, since maps made without it leave stray angles and skins on their brushes. */
#pragma once

#include "engine/base/common.h"

typedef struct Level Level;

void extensions_bind(Level *level);
/* The names, from 0 on; NULL after the last. */
const char *extensions_name(size_t index);
/* Whether the program holds the name of DP_SV_ROTATINGBMODEL. It can be told before the program has run. */
bool extensions_may_turn_brushes(const Level *level);
