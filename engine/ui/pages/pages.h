/* The menus' pages. */
#pragma once

#include "engine/ui/menu/menu.h"

/* front_pages.c */
extern const Page page_main, page_single_player, page_quit;
/* help_pages.c */
extern const Page page_help, page_credits;
/* save_pages.c */
extern const Page page_load, page_save;
/* levels_page.c */
extern const Page page_maps;
/* mods/mods_page.c, demos_page.c and film_page.c */
extern const Page page_mods, page_demos, page_film;
/* multiplayer_pages.c and setup_page.c */
extern const Page page_multiplayer, page_join, page_setup;
/* host_page.c, hosted_game_page.c and players_page.c */
extern const Page page_host, page_hosted_game, page_players, page_bans;
/* access_rows.c: the server's name, password, port and addresses. A page that has them draws with the second. */
void pages_add_access(Menu *menu);
void pages_follow_access(Menu *menu, const Canvas *canvas);
/* split_screen_page.c */
extern const Page page_split_screen;
/* password_page.c */
void pages_ask_for_password(Menu *menu, const char *server, bool was_wrong);
/* progress_page.c */
extern const Page page_progress;
void pages_show_progress(Menu *menu, const UiProgress *progress, bool opens);
/* option_pages.c */
extern const Page page_options, page_controller;
/* import_page.c */
extern const Page page_import;
/* video_page.c */
extern const Page page_video;
/* key_pages.c */
extern const Page page_keys, page_buttons;
/* locate_page.c */
extern const Page page_locate;
/* For the pages that browse the disk. A path may be typed or pasted into their search field, with ~ or in quotes:
 * this says whether `event` enters one, and gives it. */
bool pages_typed_path(Menu *menu, const InputEvent *event, char path[PATH_SIZE]);
const char *pages_describe_typed_path(const char *typed);
/* A heading with the end of a folder's path. */
void pages_add_place(Menu *menu, const char *folder);

/* A list of the levels, as rows of the class `kind` whose `name` is the map's. */
#define MAP_LIST_PAGE(kind)                                                                                            \
    {                                                                                                                  \
        "Levels", NULL, PAGE_LIST, pages_build_maps, kind, "Type to search", "No levels were found"                    \
    }
void pages_build_maps(Menu *menu);
/* The same for the demos. */
#define DEMO_LIST_PAGE(title, kind)                                                                                    \
    {                                                                                                                  \
        title, NULL, PAGE_LIST, pages_build_demos, kind, "Type to search", "No demos were found"                       \
    }
void pages_build_demos(Menu *menu);

/* Runs `go`, at once if no game is being played, or else once the player has agreed to lose it. */
void pages_leave_game(Menu *menu, const char *question, const char *yes, void (*go)(Menu *menu));
/* Makes the next level a single player game, unless other players have joined. */
void pages_play_alone(Menu *menu);
/* Closes the menu and starts `map` as a new single player game. */
void pages_start_map(Menu *menu, const char *map);
/* The same once the player has chosen a skill. */
void pages_ask_for_skill(Menu *menu, const char *map);
/* Whether the main menu's picture lets rows be put between its own. If not, the Options page has them. */
bool pages_main_has_room(const Menu *menu);
/* Adds the main menu's Continue, if there is a game to go back to. */
void pages_add_continue(Menu *menu);
/* As in "12:05", or "1:02:05". The text lasts as long as the rows. */
const char *pages_time(Menu *menu, double seconds);
/* "Easy" to "Nightmare". */
const char *pages_skill_name(int skill);
/* Adds a row that sets the cvar `skill`. */
void pages_add_skill_option(Menu *menu);

enum { MODE_CVARS = 5, MOST_DISPLAY_MODES = 512 };
/* The names of the cvars that make up the display mode. */
extern const char *const pages_mode_cvars[MODE_CVARS];
/* Switches to the mode that those cvars would give with these values, and asks whether to keep it. */
void pages_try_mode(Menu *menu, const int values[MODE_CVARS]);
/* The sizes that the display or a window may have, the smallest first. Returns how many there are. */
size_t pages_list_sizes(const Menu *menu, UiDisplayMode sizes[MOST_DISPLAY_MODES]);
