/* `sconce --check`: puts files, packs and mods through the engine's own loaders, with no window. See docs/check.md. */
#pragma once

#include "engine/base/writer.h"
#include "engine/catalog/installs/search_roots.h"
#include "engine/console/command_line.h"

/* Checks each path among the arguments, and writes the report to `out`. Returns whether they all passed. */
bool check_run(const CommandLine *arguments, const SearchRoots *roots, Writer *out);
