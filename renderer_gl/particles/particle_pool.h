/* The live classic particles, as spawn records. A record is written once, and nothing here visits a particle.
 *
 * Records are kept in batches, which are what is culled, sorted and expired. A batch is one whole effect, such as an
 * explosion, or a few sprays and stretches of trail that were born close together. Each owns a page of records, and a
 * range of vertex numbers from which the shader finds them. No GL. */
#pragma once

#include "engine/base/array.h"
#include "renderer_gl/particles/particle_table.h"

enum {
    PARTICLE_PAGE = 16,          /* records */
    PARTICLE_RUN = 8,            /* particles in one record of a spray or trail */
    PARTICLE_CLOCK_SECONDS = 64, /* births are stored modulo this, so that a float stays exact in a long game */
};

/* Two texels, as glsl/particles/particle.vert reads them. */
typedef struct {
    Vec3 origin;
    float birth;
    Vec3 vector;   /* a spray's velocity, or the step from one particle of a trail to the next */
    uint32_t bits; /* from the lowest: 12 table entry / 8, 8 colour, 8 colour count - 1, 3 count - 1, 1 is a trail */
} ParticleRecord;

typedef struct {
    uint32_t page;
    uint32_t serial; /* counts up from batch to batch */
    uint32_t records;
    uint32_t particles;           /* alive, or nearly */
    const ParticleEffect *effect; /* NULL for sprays and trails */
    double birth, death;
    Vec3 centre;
    float radius;
    bool unsent; /* its page has changed since the pool last advanced */
} ParticleBatch;

/* Starts zeroed. */
typedef struct {
    ARRAY(ParticleRecord) records; /* page by page */
    ARRAY(ParticleBatch) batches;  /* the oldest first */
    ARRAY(uint32_t) free_pages;
    uint32_t particles;
    uint32_t next_serial;
    size_t first_unsent; /* no batch before this one is */
} ParticlePool;

typedef struct {
    uint32_t particles, pages;
} ParticleLimits;

/* Moves the pool to `time`, which may be earlier than before, and drops what is not alive then. */
void particle_pool_advance(ParticlePool *pool, const ParticleTable *table, double time, float gravity);
/* Leaves out what would pass a limit, or what memory cannot hold. */
void particle_pool_add(ParticlePool *pool, const ParticleTable *table, const ParticleBurst *burst, double time,
                       float gravity, ParticleLimits limits);
void particle_pool_clear(ParticlePool *pool);
void particle_pool_free(ParticlePool *pool);

float particle_clock(double time);
/* The vertices to draw for a batch. */
uint32_t particle_batch_first(const ParticleBatch *batch);
uint32_t particle_batch_count(const ParticleBatch *batch);
