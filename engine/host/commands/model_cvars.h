/* The cvars for models, particles and coronas. */
#pragma once

#include "engine/console/cvar.h"
#include "engine/scene/model_settings.h"

/* Fills all of `settings`, which must stay in place. False when memory runs out. */
bool model_cvars_declare(Console *console, ModelSettings *settings);
