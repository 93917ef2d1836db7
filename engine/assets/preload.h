/* Loads models ahead of need, side by side on the worker threads. */
#pragma once

#include "engine/assets/assets.h"

/* The first, usually the level's map, may be of any size. The models are not acquired, so they last until the next
 * assets_collect. A model with a fault or a warning is skipped, for assets_acquire_model to report. Since this logs
 * nothing, it may run on a worker thread, as long as nothing else uses `assets`. */
void assets_preload_models(Assets *assets, const char *const *names, size_t count);
