/* What clients are told of the effects that game code makes. The server knows a scripted effect by its name alone, and
 * never reads effectinfo.txt. */
#pragma once

#include "engine/base/writer.h"
#include "engine/qclib/effects.h"
#include "engine/server/clients/level_net.h"
#include "engine/server/clients/server_client.h"

typedef struct Level Level;

QcEffectSink particles_sink(Level *level);
/* Lists the name if it is new, and returns its number. 0 if it cannot be an effect's name, or the list is full. */
uint32_t particles_number(Level *level, const char *name);
/* Writes the effects of the entities in LevelScratch.visible, and then this tick's, while `out` stays within `limit`
 * bytes. If they do not all fit, those nearest to the player are sent. */
void particles_write(Level *level, const ServerClient *client, Writer *out, size_t limit);
/* Only this tick's, for a client whose deltas have the entities' effects. */
void particles_write_queued(Level *level, const ServerClient *client, Writer *out, size_t limit);
void particles_end_tick(LevelNet *net);
void particles_free(Level *level);
