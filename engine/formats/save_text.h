/* Looks into a saved game's text without loading it: see docs/formats.md. The text's lines end with LF alone. */
#pragma once

#include "engine/formats/progs.h"

/* Lines of the comment that ends a save of ours, which say what it belongs to. */
#define SAVE_GAME "sv.game"
#define SAVE_LEVELS "sv.levels"
#define SAVE_CAMPAIGN "sv.campaign"
#define SAVE_COOP "sv.coop"
/* Ends the line that describes a co-op save, so that a list need read only the start of each file. */
#define SAVE_COOP_MARK "coop"

/* Copies the first value on the line `key` of that comment, without its quotes. False, and "", if there is none. */
bool save_text_extra(const char *text, const char *key, char *value, size_t size);
/* The same for the game folder, which the re-release names on its second line. */
bool save_text_game(const char *text, char *game, size_t size);

/* The share of the save's globals and functions that the program lacks: about 0 for the program that wrote it or
 * another version of that, and above SAVE_MOST_MISFIT for another mod's. */
float save_text_misfit(const char *text, const Progs *progs);
#define SAVE_MOST_MISFIT 0.1f
