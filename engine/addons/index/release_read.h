/* Reads one record of a catalogue, in Quaddicted's format or the re-release's. */
#pragma once

#include "engine/addons/index/release.h"
#include "engine/addons/index/server.h"
#include "engine/base/json.h"

/* The texts go in `arena`. A record that names no file that could be checked and fetched is an ERROR_FORMAT. */
bool release_read(const cJSON *record, const AddonServer *server, Arena *arena, Release *release, Error *error);
