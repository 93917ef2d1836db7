/* Runs each map of SCONCE_TEST_DATA, but for the b_ files, which are models of items. */
#pragma once

#include "tests/server/server_fixture.h"

/* For 60 game seconds each, with a player who cannot die, and who runs, turns, jumps and fires. */
void every_map_runs_for_a_minute(FixtureData data);
