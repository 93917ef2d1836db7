/* Hands what a LodBuild has made so far to the GPU. */
#pragma once

#include "renderer_gl/models/model_store.h"

/* In all models together, which is 256 MiB. Baked poses can be hundreds of times the size of a model's file. */
enum { LOD_MOST_BAKED_POINTS = 1 << 25 };

/* Replaces the model's levels, and adds its baked poses. If memory runs out, the model stays as it was. */
void lod_upload(ModelStore *store, StoredModel *stored, Gpu *gpu, const LodBuild *build);
