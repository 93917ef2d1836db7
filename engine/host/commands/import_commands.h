/* `import`, and the offer on a first start: bring over another engine's settings, binds and saves. */
#pragma once

#include "engine/catalog/installs/other_engines.h"
#include "engine/host/mount.h"
#include "engine/ui/ui.h"

enum { IMPORT_SUMMARY_SIZE = 256 };

bool import_commands_declare(Mount *mount);

/* Replaces nothing that the player has here. `summary` says what came over, or why not, and so does the console. */
void import_commands_bring(Mount *mount, const OtherEngine *engine, char summary[IMPORT_SUMMARY_SIZE]);

/* Whether this is a first start by a player, who has not said on the command line what to do. */
bool import_commands_is_first_start(const Mount *mount);
/* Opens the menu's page if another engine is found, and then stores the settings, so that it is offered only once. */
void import_commands_offer(Mount *mount, Ui *ui);
