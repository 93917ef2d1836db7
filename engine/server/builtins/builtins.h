/* The builtins that need the server. Their owner is the Level. */
#pragma once

#include "engine/qc/builtin.h"

typedef struct Level Level;

extern const QcBuiltinTable builtins_levels, builtins_entities, builtins_world, builtins_messages, builtins_sounds,
    builtins_players, builtins_stats, builtins_extensions, builtins_accepted;
/* All of those, and then NULL. */
extern const QcBuiltinTable *const builtins_tables[];
