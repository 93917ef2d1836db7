/* What a file's name says about its part in a mod. */
#pragma once

#include "engine/base/common.h"

/* Whether `name` lies in one of the folders that the game looks in, such as maps/. */
bool file_is_in_game_folder(const char *name);
/* Whether a folder that holds the relative path `name` must be a mod's root folder. */
bool file_marks_mod_root(const char *name);
bool file_is_pack(const char *name);
/* Whether it is a map, or a file that goes beside one. */
bool file_is_map_part(const char *name);
/* Whether it is a map in maps/ that is a playable level, and not an item's brush model. */
bool file_is_level(const char *name);
/* N for "pakN.pak", or else -1. */
int file_pak_number(const char *name);
/* A program, a name that some system does not allow, or what the archiver's own system left behind. */
bool file_is_clutter(const char *name);
/* Whether a game folder of that name holds one of the official add-ons, or a game that is sold. */
bool file_is_sold_game(const char *folder);
