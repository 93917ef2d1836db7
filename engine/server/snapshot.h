/* A copy in memory of all that decides how a level goes on: QuakeC's memory, its string buffers, tokens and open files,
 * the entity world and the Simulation. Restoring it and giving the same input plays the same ticks again, bit for bit.
 *
 * It leaves out the clients and what they have been told, cvars, and the precache lists, which only grow. It fits
 * only the Level that it was taken from. It starts with the machine's part, which a save reads by qc_view_snapshot. */
#pragma once

#include "engine/base/writer.h"

typedef struct Level Level;

/* Call these between ticks. `out->failed` says that memory ran out. */
void snapshot_take(const Level *level, Writer *out);
/* Running out of memory is a fault of the level's machine. */
void snapshot_restore(Level *level, Bytes snapshot);
