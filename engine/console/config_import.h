/* Takes the settings, binds and aliases of another engine's configs as the player's own choices, and stores them.
 * Nothing else in those files is run. The console is told what could not be brought over. */
#pragma once

#include "engine/base/error.h"
#include "engine/console/console.h"

typedef enum {
    CHOICES_KEPT,     /* what the player has chosen here stays */
    CHOICES_REPLACED, /* the configs win, and the old sconce.cfg is kept beside the new one if that loses a choice */
} OwnChoices;

typedef struct {
    size_t binds, settings, aliases;
    size_t without_counterpart; /* settings that the player had changed, and that Sconce lacks */
} ConfigImport;

/* Later files win. If one cannot be read, nothing is changed. */
bool config_import(Console *console, const char *const *paths, size_t count, OwnChoices own, ConfigImport *result,
                   Error *error);
