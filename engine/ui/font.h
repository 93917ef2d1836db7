/* The font of the menus and the console. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/scene/canvas.h"

/* The game's, or the built-in one when there is no game. NULL only when memory runs out. */
const Picture *font_find(Assets *assets);
/* A whole window, with that font and the one for other scripts. */
Canvas font_canvas(Assets *assets, DrawList *list, int width, int height, float scale);
