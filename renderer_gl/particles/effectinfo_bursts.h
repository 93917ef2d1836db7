/* Turns a frame's bursts into batches of the pool, and into the records that their particles are spawned from. */
#pragma once

#include "renderer_gl/particles/gpu_particle_pool.h"

/* Adds at most `most_records` records to the stream, and returns how many. */
size_t effectinfo_bursts_take(const Scene *scene, size_t most_records, GpuParticlePool *pool, Stream *records);
