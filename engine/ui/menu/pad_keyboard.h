/* Letters on screen, with which a controller types into a page's field. They take the place of its help and hints. */
#pragma once

#include "engine/ui/menu/menu_layout.h"

/* Takes the button that opens it, and each button while it is open. A real key closes it, and is not taken. */
bool pad_keyboard_handle(Menu *menu, Key key);
void pad_keyboard_draw(const Menu *menu, const MenuLayout *layout, const Canvas *page);
