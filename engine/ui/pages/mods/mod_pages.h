/* The pages about what is installed. Any page may call these functions from a row's `activate`. They copy `game`, a
 * game folder's name, and push a page, so that going back leads to the caller's page, which is built again. */
#pragma once

#include "engine/ui/menu/menu.h"

/* Play, Read the readme and Uninstall. */
void pages_show_mod(Menu *menu, const char *game);
/* The mod's readme in a scrolling reader, or first a list if it has several documents. With none, sets the notice. */
void pages_read_readme(Menu *menu, const char *game);
/* Asks, naming the mods that are built on this one, and then deletes what its download brought. It may be the running
 * mod. The notice tells how it went, or why it cannot be done. */
void pages_uninstall(Menu *menu, const char *game);

/* Call it before starting `map`. If the running game lacks some of its entities, this offers the mod that has them or
 * says what is missing, starts the map as the player answers, and returns true. It needs no open menu. */
bool pages_offer_mod(Menu *menu, const char *map);

/* Picks a file on disk, and installs it as a drop does. */
extern const Page page_files;

/* For this folder alone. */

/* The reader, for the menu's `document` in its `mod`. */
extern const Page page_reader;
void mod_pages_notify(Menu *menu, const char *format, ...) PRINTF_LIKE(2, 3);
/* "12 kB" or "3.4 MB", as the text of a row. */
const char *mod_pages_size(Menu *menu, uint64_t bytes);
