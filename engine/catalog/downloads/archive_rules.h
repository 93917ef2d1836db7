/* Renames the files of a zip to where an archive's record says they go. Private to this folder. */
#pragma once

#include "engine/catalog/downloads/known_download.h"
#include "engine/files/bundle.h"

/* A file that no rule fits keeps its name. False when memory runs out. */
bool archive_rules_apply(const ArchiveRule *rules, size_t count, Bundle *bundle);
