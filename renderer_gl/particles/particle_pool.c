#include "renderer_gl/particles/particle_pool.h"

#define SPRAY_SPEED 15.0f
/* A spray or trail joins a cloud that is this near and this young. */
#define JOIN_UNITS 192.0f
#define JOIN_SECONDS 0.25
/* A burst may be stamped a little ahead of the picture's clock. Any further, and time has been wound back. */
#define EARLY_SECONDS 0.25

enum { CLOUDS_SEARCHED = 32, FIRST_PAGES = 256 };

float particle_clock(double time)
{
    return (float)(time - floor(time / PARTICLE_CLOCK_SECONDS) * PARTICLE_CLOCK_SECONDS);
}

uint32_t particle_cloud_first(const ParticleCloud *cloud)
{
    return (cloud->page * 2 + (cloud->effect ? 0 : 1)) * PARTICLE_ROW;
}

uint32_t particle_cloud_count(const ParticleCloud *cloud)
{
    return cloud->effect ? cloud->particles : cloud->records * PARTICLE_RUN;
}

static float reach_of(const ParticleAge *age, float gravity)
{
    return age->reach + age->fall * fabsf(gravity);
}

static void age_whole_effect(ParticleCloud *cloud, double time, float gravity)
{
    const ParticleAge *age = particle_table_age(cloud->effect, (float)(time - cloud->birth));
    cloud->particles = age->alive;
    cloud->radius = reach_of(age, gravity);
}

void particle_pool_advance(ParticlePool *pool, const ParticleTable *table, double time, float gravity)
{
    size_t kept = 0;
    pool->particles = 0;
    for (size_t i = 0; i < pool->clouds.count; i++) {
        ParticleCloud cloud = pool->clouds.items[i];
        const bool alive = time <= cloud.death && time >= cloud.birth - EARLY_SECONDS;
        if (!alive || cloud.effect == &table->effects[BURST_BRIGHT_FIELD]) {
            pool->free_pages.items[pool->free_pages.count++] = cloud.page;
            continue;
        }
        if (cloud.effect)
            age_whole_effect(&cloud, time, gravity);
        cloud.unsent = false;
        pool->particles += cloud.particles;
        pool->clouds.items[kept++] = cloud;
    }
    pool->clouds.count = pool->first_unsent = kept;
}

static ParticleCloud *open_cloud(ParticlePool *pool, Vec3 centre, double birth, uint32_t most_pages)
{
    if (pool->free_pages.count == 0) {
        const size_t pages = pool->records.count / PARTICLE_PAGE;
        const size_t wanted = size_min(size_max(2 * pages, FIRST_PAGES), most_pages);
        if (wanted <= pages || !array_reserve(&pool->clouds, wanted) || !array_reserve(&pool->free_pages, wanted) ||
            !array_extend(&pool->records, wanted * PARTICLE_PAGE))
            return NULL;
        for (size_t page = wanted; page-- > pages;)
            pool->free_pages.items[pool->free_pages.count++] = (uint32_t)page;
    }
    ParticleCloud *cloud = &pool->clouds.items[pool->clouds.count++];
    *cloud = (ParticleCloud){.page = pool->free_pages.items[--pool->free_pages.count],
                             .serial = pool->next_serial++,
                             .birth = birth,
                             .death = birth,
                             .centre = centre};
    return cloud;
}

static void write_record(ParticlePool *pool, ParticleCloud *cloud, ParticleRecord record, double death)
{
    pool->records.items[cloud->page * PARTICLE_PAGE + cloud->records++] = record;
    cloud->death = fmax(cloud->death, death);
    cloud->unsent = true;
    pool->first_unsent = size_min(pool->first_unsent, (size_t)(cloud - pool->clouds.items));
}

static void add_whole_effect(ParticlePool *pool, const ParticleEffect *effect, const ParticleBurst *burst, double time,
                             float gravity, ParticleLimits limits)
{
    if (pool->particles + effect->count > limits.particles)
        return;
    ParticleCloud *cloud = open_cloud(pool, burst->origin, burst->time, limits.pages);
    if (!cloud)
        return;
    const uint32_t take = burst->kind == BURST_BRIGHT_FIELD ? 0 : burst->seed % PARTICLE_TAKES;
    uint32_t bits = (effect->first_row + take) * (PARTICLE_ROW / PARTICLE_RUN) | (PARTICLE_RUN - 1U) << 28;
    if (burst->kind == BURST_MAPPED_EXPLOSION)
        bits |= (uint32_t)burst->colour << 12 |
                (uint32_t)(int_clamp(burst->colour_count, 1, PALETTE_COLOURS - burst->colour) - 1) << 20;
    write_record(pool, cloud, (ParticleRecord){burst->origin, particle_clock(burst->time), .bits = bits},
                 burst->time + effect->life);
    cloud->effect = effect;
    age_whole_effect(cloud, time, gravity);
    pool->particles += cloud->particles;
}

static ParticleCloud *cloud_near(ParticlePool *pool, Vec3 point, double birth, uint32_t most_pages)
{
    for (size_t back = 1; back <= size_min(pool->clouds.count, CLOUDS_SEARCHED); back++) {
        ParticleCloud *cloud = &pool->clouds.items[pool->clouds.count - back];
        if (!cloud->effect && cloud->records < PARTICLE_PAGE && fabs(birth - cloud->birth) < JOIN_SECONDS &&
            vec3_length(vec3_sub(point, cloud->centre)) < JOIN_UNITS)
            return cloud;
    }
    return open_cloud(pool, point, birth, most_pages);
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
        ParticleCloud *cloud = cloud_near(pool, origin, burst->time, limits.pages);
        if (!cloud)
            return;
        const uint32_t count = (uint32_t)size_min(total - done, PARTICLE_RUN);
        const uint32_t run = effect->first_row * RUNS_IN_ROW + (burst->seed + done / PARTICLE_RUN) % RUNS_IN_ROW;
        const ParticleRecord record = {origin, particle_clock(burst->time), vector,
                                       run | (count - 1) << 28 | kind_bits};
        write_record(pool, cloud, record, burst->time + effect->life);
        cloud->radius = float_max(vec3_length(vec3_sub(origin, cloud->centre)) + reach, cloud->radius);
        cloud->particles += count;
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
    for (size_t i = 0; i < pool->clouds.count; i++)
        pool->free_pages.items[pool->free_pages.count++] = pool->clouds.items[i].page;
    pool->clouds.count = 0;
    pool->particles = 0;
}

void particle_pool_free(ParticlePool *pool)
{
    array_free(&pool->records);
    array_free(&pool->clouds);
    array_free(&pool->free_pages);
    *pool = (ParticlePool){0};
}
