/* The cvars that choose which files may stand in for the game's own. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/console/cvar.h"

bool asset_cvars_declare(Console *console, AssetSettings *settings);
