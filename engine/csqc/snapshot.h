/* A copy in memory of what a program remembers. What it has loaded, which only grows, is left out. */
#pragma once

#include "engine/csqc/program.h"

/* Call these while no call is running. */
void csqc_snapshot_take(const CsqcProgram *program, Writer *out);
/* Also ends the effects and the ambient sounds that it has started since. Running out of memory is a fault. */
void csqc_snapshot_restore(CsqcProgram *program, Bytes snapshot);
