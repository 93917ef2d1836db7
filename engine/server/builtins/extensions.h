/* The extensions that `checkextension` reports. One that changes how the original game's entities behave stays off
 * until game code asks for it, because maps made without it have stray angles and skins on their brushes. */
#pragma once

#include "engine/server/clients/server_client.h"
#include "engine/server/level.h"

/* Works out which bits of `effects` the program means in the way of the re-release or of DarkPlaces. */
void extensions_choose_effects(const Qc *qc, LevelInfo *info);
/* entity_state, with the bits for coloured lights that this client knows. */
EntityState extensions_entity_state(const Level *level, const ServerClient *client, QcEntity entity);

/* Whether the program attaches entities, or sets another field that only FTE's entity deltas carry. Most programs
 * that declare these fields never set them. */
bool extensions_need_deltas(const Qc *qc);
/* Whether the program has the string "DP_SV_ROTATINGBMODEL". This is known before the program runs. */
bool extensions_may_turn_brushes(const Progs *progs);
