/* Keeps the store's models of earlier levels, so that adding one again costs nothing for the next few. */
#pragma once

#include "renderer_gl/models/model_store.h"

/* Ends a level. Its models are no longer found in the store. */
void model_shelf_fill(ModelStore *store, Gpu *gpu);
/* Fills `wanted` if the shelf has that model as it would be made now. Any other in its slot is dropped. */
bool model_shelf_take(ModelStore *store, Gpu *gpu, StoredModel *wanted);
