/* Whole games of tests/quakec/client_server and client_view, on the network fixture's maps. */
#pragma once

#include "engine/csqc/program.h"
#include "tests/host/net/network_fixture.h"

/* Starts another engine that has the mod. */
Headless *csqc_fixture_add(NetworkFixture *fixture, const char *arguments);
/* Counts through the tables whose builtins tests/quakec/client_view must all call. NULL after the last. */
const QcBuiltinTable *csqc_fixture_table(size_t index);
/* NULL if the player's program is not running. */
CsqcProgram *csqc_fixture_program(const Headless *game);
