/* Loads models ahead of need, side by side on the worker threads. */
#pragma once

#include "engine/assets/assets.h"

/* The first name is the level's map. Nobody holds them, so they last until the next assets_collect. It logs nothing: a
 * model that has a fault or a warning is left out, for assets_acquire_model to report. So it may be a job itself, while
 * nothing else uses `assets`. */
void assets_preload_models(Assets *assets, const char *const *names, size_t count);
