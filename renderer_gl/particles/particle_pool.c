#include "renderer_gl/particles/particle_pool.h"

#define SPRAY_SPEED 15.0f
/* A spray or trail joins a batch that is this near and this young. */
#define JOIN_UNITS 192.0f
#define JOIN_SECONDS 0.25
/* A burst may be stamped a little ahead of the picture's clock. Any further, and time has been wound back. */
#define EARLY_SECONDS 0.25

enum { BATCHES_SEARCHED = 32, FIRST_PAGES = 256 };

float particle_clock(double time)
{
    return (float)(time - floor(time / PARTICLE_CLOCK_SECONDS) * PARTICLE_CLOCK_SECONDS);
}

uint32_t particle_batch_first(const ParticleBatch *batch)
{
    return (batch->page * 2 + (batch->effect ? 0 : 1)) * PARTICLE_ROW;
}

uint32_t particle_batch_count(const ParticleBatch *batch)
{
    return batch->effect ? batch->particles : batch->records * PARTICLE_RUN;
}

static float reach_of(const ParticleAge *age, float gravity)
{
    return age->reach + age->fall * fabsf(gravity);
}

static void age_whole_effect(ParticleBatch *batch, double time, float gravity)
{
    const ParticleAge *age = particle_table_age(batch->effect, (float)(time - batch->birth));
    batch->particles = age->alive;
    batch->radius = reach_of(age, gravity);
}

void particle_pool_advance(ParticlePool *pool, const ParticleTable *table, double time, float gravity)
{
    size_t kept = 0;
    pool->particles = 0;
    for (size_t i = 0; i < pool->batches.count; i++) {
        ParticleBatch batch = pool->batches.items[i];
        const bool alive = time <= batch.death && time >= batch.birth - EARLY_SECONDS;
        if (!alive || batch.effect == &table->effects[BURST_BRIGHT_FIELD]) {
            pool->free_pages.items[pool->free_pages.count++] = batch.page;
            continue;
        }
        if (batch.effect)
            age_whole_effect(&batch, time, gravity);
        batch.unsent = false;
        pool->particles += batch.particles;
        pool->batches.items[kept++] = batch;
    }
    pool->batches.count = pool->first_unsent = kept;
}

static ParticleBatch *open_batch(ParticlePool *pool, Vec3 centre, double birth, uint32_t most_pages)
{
    if (pool->free_pages.count == 0) {
        const size_t pages = pool->records.count / PARTICLE_PAGE;
        const size_t wanted = size_min(size_max(2 * pages, FIRST_PAGES), most_pages);
        if (wanted <= pages || !array_reserve(&pool->batches, wanted) || !array_reserve(&pool->free_pages, wanted) ||
            !array_extend(&pool->records, wanted * PARTICLE_PAGE))
            return NULL;
        for (size_t page = wanted; page-- > pages;)
            pool->free_pages.items[pool->free_pages.count++] = (uint32_t)page;
    }
    ParticleBatch *batch = &pool->batches.items[pool->batches.count++];
    *batch = (ParticleBatch){.page = pool->free_pages.items[--pool->free_pages.count],
                             .serial = pool->next_serial++,
                             .birth = birth,
                             .death = birth,
                             .centre = centre};
    return batch;
}

static void write_record(ParticlePool *pool, ParticleBatch *batch, ParticleRecord record, double death)
{
    pool->records.items[batch->page * PARTICLE_PAGE + batch->records++] = record;
    batch->death = fmax(batch->death, death);
    batch->unsent = true;
    pool->first_unsent = size_min(pool->first_unsent, (size_t)(batch - pool->batches.items));
}

static void add_whole_effect(ParticlePool *pool, const ParticleEffect *effect, const ParticleBurst *burst, double time,
                             float gravity, ParticleLimits limits)
{
    if (pool->particles + effect->count > limits.particles)
        return;
    ParticleBatch *batch = open_batch(pool, burst->origin, burst->time, limits.pages);
    if (!batch)
        return;
    const uint32_t variation = burst->kind == BURST_BRIGHT_FIELD ? 0 : burst->seed % PARTICLE_VARIATIONS;
    uint32_t bits = (effect->first_row + variation) * (PARTICLE_ROW / PARTICLE_RUN) | (PARTICLE_RUN - 1U) << 28;
    if (burst->kind == BURST_MAPPED_EXPLOSION)
        bits |= (uint32_t)burst->colour << 12 |
                (uint32_t)(int_clamp(burst->colour_count, 1, PALETTE_COLOURS - burst->colour) - 1) << 20;
    write_record(pool, batch, (ParticleRecord){burst->origin, particle_clock(burst->time), .bits = bits},
                 burst->time + effect->life);
    batch->effect = effect;
    age_whole_effect(batch, time, gravity);
    pool->particles += batch->particles;
}

static ParticleBatch *batch_near(ParticlePool *pool, Vec3 point, double birth, uint32_t most_pages)
{
    for (size_t back = 1; back <= size_min(pool->batches.count, BATCHES_SEARCHED); back++) {
        ParticleBatch *batch = &pool->batches.items[pool->batches.count - back];
        if (!batch->effect && batch->records < PARTICLE_PAGE && fabs(birth - batch->birth) < JOIN_SECONDS &&
            vec3_length(vec3_sub(point, batch->centre)) < JOIN_UNITS)
            return batch;
    }
    return open_batch(pool, point, birth, most_pages);
}

static void add_runs(ParticlePool *pool, const ParticleEffect *effect, const ParticleBurst *burst, float gravity,
                     ParticleLimits limits)
{
    enum { RUNS_IN_ROW = PARTICLE_ROW / PARTICLE_RUN };
    const bool trail = burst->kind != BURST_SPRAY;
    const Vec3 vector = vec3_scale(burst->vector, trail ? 1 / (float)burst->count : SPRAY_SPEED);
    const float reach = reach_of(&effect->ages[PARTICLE_AGES - 1], gravity) +
                        vec3_length(vector) * (trail ? PARTICLE_RUN : effect->life);
    const uint32_t kind_bits = trail ? 1U << 31 : (burst->colour & ~7U) << 12;
    const uint32_t total = (uint32_t)size_min(burst->count, limits.particles - pool->particles);
    for (uint32_t done = 0; done < total; done += PARTICLE_RUN) {
        const Vec3 origin = trail ? vec3_add_scaled(burst->origin, vector, (float)done) : burst->origin;
        ParticleBatch *batch = batch_near(pool, origin, burst->time, limits.pages);
        if (!batch)
            return;
        const uint32_t count = (uint32_t)size_min(total - done, PARTICLE_RUN);
        const uint32_t run = effect->first_row * RUNS_IN_ROW + (burst->seed + done / PARTICLE_RUN) % RUNS_IN_ROW;
        const ParticleRecord record = {origin, particle_clock(burst->time), vector,
                                       run | (count - 1) << 28 | kind_bits};
        write_record(pool, batch, record, burst->time + effect->life);
        batch->radius = float_max(vec3_length(vec3_sub(origin, batch->centre)) + reach, batch->radius);
        batch->particles += count;
        pool->particles += count;
    }
}

void particle_pool_add(ParticlePool *pool, const ParticleTable *table, const ParticleBurst *burst, double time,
                       float gravity, ParticleLimits limits)
{
    const ParticleEffect *effect = &table->effects[burst->kind];
    if (pool->particles >= limits.particles || !(time <= burst->time + effect->life) ||
        !vec3_is_finite(burst->origin) || !vec3_is_finite(burst->vector))
        return;
    if (effect->count)
        add_whole_effect(pool, effect, burst, time, gravity, limits);
    else if (burst->count)
        add_runs(pool, effect, burst, gravity, limits);
}

void particle_pool_clear(ParticlePool *pool)
{
    for (size_t i = 0; i < pool->batches.count; i++)
        pool->free_pages.items[pool->free_pages.count++] = pool->batches.items[i].page;
    pool->batches.count = 0;
    pool->particles = 0;
}

void particle_pool_free(ParticlePool *pool)
{
    array_free(&pool->records);
    array_free(&pool->batches);
    array_free(&pool->free_pages);
    *pool = (ParticlePool){0};
}
