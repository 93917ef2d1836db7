/* `map`, `changelevel`, `restart` and `randmap`. */
#pragma once

#include "engine/host/saves/saves.h"

typedef struct {
    Session *session;
    Saves *saves;
    const Mount *mount;
    uint64_t seed;

    bool was_given_map;
} LevelCommands;

bool level_commands_declare(LevelCommands *levels);
