/* Which cvars the menus offer, page by page. */
#pragma once

#include "engine/ui/menu/option.h"

extern const Option options_game[], options_video[], options_graphics[], options_sound[], options_mouse[],
    options_controller[], options_interface[], options_comfort[];
