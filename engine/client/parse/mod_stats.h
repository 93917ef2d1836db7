/* The stats that a mod adds: storage for those that are text, and messages that restate them all. */
#pragma once

#include "engine/base/writer.h"
#include "engine/client/state.h"

/* "" for a stat that has no text. */
const char *mod_stats_text(const ClientState *state, int stat);
/* Cuts the text to fit, and drops it if TEXT_STATS others have one. */
void mod_stats_set_text(ClientState *state, int stat, const char *text);
/* The messages that restate them all, for a demo that starts in the middle of a level. */
void mod_stats_restate(const ClientState *state, Writer *out);
/* The same for every stat, in the messages of PEXT2_REPLACEMENTDELTAS. */
void mod_stats_restate_extended(const ClientState *state, Writer *out);
