/* The names of maps, mods, demos, saves and other files that Tab offers at the console. */
#pragma once

#include "engine/host/mount.h"

void file_completion_provide(Mount *mount);
