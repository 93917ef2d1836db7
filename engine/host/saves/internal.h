/* What saving and loading ask of each other. Private to this folder. */
#pragma once

#include "engine/host/saves/saves.h"

enum { RELOAD_NEVER = 0, RELOAD_ALWAYS = 3 };

/* Starts `progress` afresh, from the level as it stands. */
void saves_begin_progress(Saves *saves);
/* Below the game's folder. */
const char *saves_autosave_folder(const Saves *saves);
void saves_begin_campaign(Saves *saves);
/* These report their own errors. `flags` are those of save_load. */
void saves_load(Saves *saves, const char *file, unsigned flags);
/* Goes back to the last game, in whatever mod; or with `mounted_only`, to the last of the game that is mounted. */
void saves_continue(Saves *saves, bool mounted_only);
