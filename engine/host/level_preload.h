/* A graphics driver takes a good part of a second to start. Meanwhile other threads load the level that the command
 * line or quake.rc is likely to ask for. It is only a guess: what it loads in vain is freed with the first level. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/console/command_line.h"

typedef struct {
    const Files *files; /* with the game mounted */
    Assets *assets;
    const CommandLine *arguments;
} LevelPreload;

/* A JobFunction for a LevelPreload. Until it has finished, leave the assets alone, and write no files. */
void level_preload_run(void *context, size_t index);
