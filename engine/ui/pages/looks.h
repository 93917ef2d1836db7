/* The three looks, Software, Classic and Enhanced: the command `r_look` and its row in the menu. A look is a value for
 * each of a few cvars and is stored only as those, so that any one of them can be changed afterwards. */
#pragma once

#include "engine/ui/menu/menu.h"

/* `context` stays in place. False when memory runs out. */
bool looks_declare(UiContext *context);
void looks_add_row(Menu *menu, bool only_in_search);
