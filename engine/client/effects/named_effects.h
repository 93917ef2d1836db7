/* Effects that are asked for by name or by number: by a server's notes, and at the console. */
#pragma once

#include "engine/client/game.h"

/* The commands belong to `game`. */
bool named_effects_declare(Game *game);
/* Plays a flash, weather, or else the effect `name`. A standard name that no script defines plays the classic effect.
 */
void named_effects_play_message(Effects *effects, const char *name, const EffectMessage *message, double time);
bool named_effects_take_note(Game *game, const EffectMessage *note, Error *error);
/* Writes the message that names one effect number, if it has a name, for a demo that starts in the middle of a level.
 */
void named_effects_restate(const Game *game, uint32_t number, Writer *out);
