/* A player at the menus of a tiny game. Any failure fails the test. */
#pragma once

#include "tests/host/tiny_game.h"

/* These return the text that the menus show afterwards, which lasts as long as the game's temporary folder. */
const char *menu_player_look(Headless *game);
/* `keys` are names as `bind` takes them, between spaces. */
const char *menu_player_press(Headless *game, const char *keys);
const char *menu_player_type(Headless *game, const char *text);
/* `name` is in the temporary folder. */
const char *menu_player_drop(Headless *game, const char *name);
