/* The names of maps, mods, demos, saves and other files that Tab offers at the console. */
#pragma once

#include "engine/console/console.h"
#include "engine/files/files.h"

void file_completion_provide(Console *console, Files *files);
