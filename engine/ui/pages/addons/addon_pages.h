/* The add-on library's pages. */
#pragma once

#include "engine/addons/addons.h"
#include "engine/ui/menu/menu.h"

extern const Page page_library;
/* For a player who has no game. */
extern const Page page_welcome;
/* Adds the row that leads to LibreQuake's page, if it can be downloaded. */
void addon_pages_add_librequake(Menu *menu);

/* Builds an open page again, and starts the release that the player is waiting for. */
void addon_pages_note_change(Menu *menu);
/* A line in the corner while something is being installed, unless the page on top shows that. */
void addon_pages_draw_progress(const Menu *menu, const Canvas *canvas);

/* For this folder alone. */

extern const Page page_release, page_filters;
/* A row whose `data` is a Release and whose `name` is its id. It opens that release's page. */
extern const RowClass row_release;
/* A few words on what is being filtered by, and the order. */
const char *filter_page_summary(Menu *menu);
/* Draws who made a release, and its description from `first_line` on. Returns how many lines did not fit. */
int release_page_draw_text(const Canvas *canvas, Area area, const Release *release, int first_line);
/* Whether the release that the player asked for has just been installed, and is being started. */
bool release_page_start_if_ready(Menu *menu);
