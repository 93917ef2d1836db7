/* A whole game that loads in a moment and needs no data: our own game code, and one small file of each kind.
 * Any failure fails the test.
 *
 * The map "hall" has coloured light, a door, a brush item, an MDL, an IQM, a sprite, a replaced texture, a skybox,
 * sounds and music, from a PAK, a PK3 and loose files. "closet" is a bare room. Neither gives a warning.
 * In the Headless's temporary folder, quake/ is the base directory and user/ the user's folder. */
#pragma once

#include "tests/host/headless.h"

/* Writes the game's files. The test may add more before it starts. */
void tiny_game_write(Headless *game);
/* Starts with these further arguments, of which there may be none. Call it again after headless_stop. */
void tiny_game_start(Headless *game, const char *const *arguments);
/* Starts in the closet, with these further entities, and the game code in tests/quakec/cases. */
void tiny_game_start_closet(Headless *game, const char *entities);
/* Runs console text as the player, and then enough frames for the client to hear of it. */
void tiny_game_type(Headless *game, const char *text);
/* The player's shells, which `give s N` sets, or -1 if no game is being played. */
int tiny_game_shells(const Headless *game);
float tiny_game_cvar(const Headless *game, const char *name);

/* For cmocka: the state is a Headless, whose game is written but not started. */
int tiny_game_set_up(void **state);
#define TINY_GAME_TEST(test) cmocka_unit_test_setup_teardown(test, tiny_game_set_up, headless_tear_down)
