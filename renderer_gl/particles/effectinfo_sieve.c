#include "renderer_gl/particles/effectinfo_sieve.h"

#include "renderer_gl/gpu/attributes.h"
#include "renderer_gl/particles/effectinfo_layers.h"

#include <string.h>

/* glsl/particles/effectinfo_layers.glsl has these too. */
typedef struct {
    Vec3 position;
    float age;
    Vec3 velocity;
    float life;
    float layer, seed, marks, number;
} Particle;

enum { STATE_BITS = 7, CORNER = 3, WAITING = 4 };

_Static_assert(sizeof(Particle) == sizeof(GpuParticle), "it lies in the pool");

void effectinfo_sieve_free(EffectinfoSieve *sieve, Gpu *gpu)
{
    array_free(&sieve->indices);
    array_free(&sieve->drifting);
    array_free(&sieve->queued);
    gpu_delete_buffer(&sieve->index_buffer);
    gpu_delete_vertex_array(gpu, &sieve->vertex_array);
}

static Particle *map(GLenum target, GLuint buffer, size_t count, GLbitfield access)
{
    glBindBuffer(target, buffer);
    return glMapBufferRange(target, 0, (GLsizeiptr)(count * sizeof(Particle)), access);
}

static void send_indices(EffectinfoSieve *sieve, const SieveIndices *list, Gpu *gpu)
{
    gpu_fill_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, &sieve->index_buffer, list->items, list->count * sizeof *list->items,
                    GL_STREAM_DRAW);
}

static bool lives(const Particle *particle)
{
    return particle->age < particle->life;
}

/* One that waits for its parent to hit something has nothing to do while the parent lives. */
static bool may_change(const Particle *particles, uint32_t index)
{
    const Particle *particle = &particles[index];
    if (!lives(particle))
        return false;
    const bool awaits_hit = particle->marks == WAITING && particle->velocity.y == CHILD_ON_HIT &&
                            particle->number > 0 && particle->number <= (float)index;
    return !awaits_hit || !lives(particle - (uint32_t)particle->number);
}

/* Closes the gaps between batches, and lists the particles that a step may change. */
static void choose_moving(EffectinfoSieve *sieve, GpuParticlePool *pool)
{
    Particle *particles =
        map(GL_COPY_WRITE_BUFFER, gpu_particle_pool_buffer(pool), pool->used, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
    if (!particles)
        return;
    uint32_t used = 0;
    for (size_t i = 0; i < pool->batches.count; i++) {
        GpuParticleBatch *batch = &pool->batches.items[i];
        if (batch->first != used)
            memmove(&particles[used], &particles[batch->first], batch->count * sizeof *particles);
        const bool drifts = batch->traits & EFFECTINFO_DRIFTS;
        for (batch->first = used; used < batch->first + batch->count; used++) {
            if (!may_change(particles, used))
                continue;
            SieveIndices *list = drifts && particles[used].marks != WAITING ? &sieve->drifting : &sieve->indices;
            list->items[list->count++] = used;
        }
    }
    pool->used = used;
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
}

/* Transform feedback writes the listed particles one after another into the spare buffer, and they are put back. */
static void step_listed(EffectinfoSieve *sieve, const SieveIndices *list, const GpuParticlePool *pool, Gpu *gpu)
{
    send_indices(sieve, list, gpu);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, pool->buffers[!pool->current]);
    attributes_begin_capture();
    glDrawElements(GL_POINTS, (GLsizei)list->count, GL_UNSIGNED_INT, NULL);
    gpu->stats.draws++;
    attributes_end_capture();

    const Particle *stepped = map(GL_COPY_READ_BUFFER, pool->buffers[!pool->current], list->count, GL_MAP_READ_BIT);
    if (!stepped)
        return;
    Particle *particles = map(GL_COPY_WRITE_BUFFER, gpu_particle_pool_buffer(pool), pool->used, GL_MAP_WRITE_BIT);
    if (particles) {
        for (size_t i = 0; i < list->count; i++)
            particles[list->items[i]] = stepped[i];
        glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    }
    glUnmapBuffer(GL_COPY_READ_BUFFER);
}

void effectinfo_sieve_step(EffectinfoSieve *sieve, GpuParticlePool *pool, Gpu *gpu, const Scene *scene,
                           const Shader *shader, uint32_t variant, uint32_t drifting_variant)
{
    const double due = gpu_particle_pool_due(pool, scene);
    sieve->indices.count = sieve->drifting.count = 0;
    if (due == 0 || !array_reserve(&sieve->indices, pool->used) || !array_reserve(&sieve->drifting, pool->used))
        return;
    choose_moving(sieve, pool);
    /* Those that wait go first, since they must see their parents as they were before these steps. */
    if (sieve->indices.count > 0 && gpu_particle_pool_start_step(pool, gpu, scene, shader, variant))
        step_listed(sieve, &sieve->indices, pool, gpu);
    if (sieve->drifting.count > 0 && gpu_particle_pool_start_step(pool, gpu, scene, shader, drifting_variant))
        step_listed(sieve, &sieve->drifting, pool, gpu);
    pool->time += due * GPU_PARTICLE_STEP_SECONDS;
}

void effectinfo_sieve_queue(EffectinfoSieve *sieve, const GpuParticleBatch *batch)
{
    (void)array_push(&sieve->queued, batch);
}

/* The vertices are numbered as effectinfo.vert has them, and a quad's two triangles share two. A decal's corner has
 * only the first triangle. */
static void choose_shown(EffectinfoSieve *sieve, const Particle *particles, const GpuParticleBatch *batch,
                         const Frame *frame, float lead)
{
    static const uint32_t quad[] = {0, 1, 2, 0, 2, 5};
    /* What is thinner than a pixel is drawn wider, and so reaches a little farther with each unit of depth. */
    const float widening = batch->particle.pixels * 2 * frame->slope_y / (float)frame->height;
    if (!array_reserve(&sieve->indices, sieve->indices.count + COUNT_OF(quad) * batch->count))
        return;
    for (uint32_t i = batch->first; i < batch->first + batch->count; i++) {
        const Particle *particle = &particles[i];
        const float age = particle->age + lead;
        if (particle->marks == WAITING || !(age >= 0 && age < particle->life))
            continue;
        const float radius = batch->particle.units + batch->particle.seconds * vec3_length(particle->velocity) +
                             widening * vec3_length(vec3_sub(particle->position, frame->eye));
        if (!frustum_sees_sphere(&frame->frustum, particle->position, radius))
            continue;
        for (size_t k = 0; k < COUNT_OF(quad); k++)
            sieve->indices.items[sieve->indices.count + k] = GPU_PARTICLE_VERTICES * i + quad[k];
        sieve->indices.count += (float_to_int(particle->marks) & STATE_BITS) == CORNER ? 3 : COUNT_OF(quad);
    }
}

void effectinfo_sieve_draw(EffectinfoSieve *sieve, const GpuParticlePool *pool, Gpu *gpu, const Frame *frame,
                           const Shader *shader, uint32_t switches, DrawState state)
{
    const size_t queued = sieve->queued.count;
    sieve->queued.count = sieve->indices.count = 0;
    const Particle *particles =
        queued > 0 ? map(GL_COPY_READ_BUFFER, gpu_particle_pool_buffer(pool), pool->used, GL_MAP_READ_BIT) : NULL;
    if (!particles)
        return;
    for (size_t i = 0; i < queued; i++)
        choose_shown(sieve, particles, sieve->queued.items[i], frame, gpu_particle_pool_lead(pool, frame->scene));
    glUnmapBuffer(GL_COPY_READ_BUFFER);
    if (sieve->indices.count == 0 || !gpu_particle_pool_start_draw(pool, gpu, frame, shader, switches, state))
        return;
    if (!sieve->vertex_array)
        glGenVertexArrays(1, &sieve->vertex_array);
    gpu_bind_vertex_array(gpu, sieve->vertex_array);
    send_indices(sieve, &sieve->indices, gpu);
    gpu_draw_elements(gpu, GL_UNSIGNED_INT, 0, sieve->indices.count, 1);
}
