/* The builtins that need the server. Their owner is the Level. */
#pragma once

#include "engine/qc/builtin.h"

typedef struct Level Level;

/* Binds all of the groups below, over those of qclib. */
void builtins_bind(Level *level);

/* Making, placing and finding entities. */
void builtins_bind_entities(Level *level);
/* Traces, sight, aim and monsters' moves. */
void builtins_bind_world(Level *level);
/* Joints and animations. */
void builtins_bind_models(Level *level);
/* The faces of brush models. */
void builtins_bind_surfaces(Level *level);
/* Prints, sounds, effects and raw messages. */
void builtins_bind_messages(Level *level);
