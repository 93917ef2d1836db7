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

/* For this folder alone. */

/* The reader, for the document that `subject` names in `mod`. */
extern const Page page_reader;
/* Sets the notice from UTF-8. */
void mod_pages_notify(Menu *menu, const char *format, ...) PRINTF_LIKE(2, 3);
/* UTF-8 as the text of a row. */
const char *mod_pages_shown(Menu *menu, const char *text);
/* "12 kB" or "3.4 MB", as the text of a row. */
const char *mod_pages_size(Menu *menu, uint64_t bytes);
