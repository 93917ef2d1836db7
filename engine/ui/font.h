/* The font of the menus and the console. */
#pragma once

#include "engine/assets/assets.h"

/* The game's, or the built-in one when there is no game. NULL only when memory runs out. */
const Picture *font_find(Assets *assets);
