/* The enhanced effects (r_particle_style 1): what a burst turns into. A GPU particle is a particle with state of its
 * own, which the GPU carries from one step to the next. No GL. */
#pragma once

#include "engine/base/array.h"
#include "engine/formats/images/palette.h"
#include "engine/scene/particles.h"

/* glsl/particles/gpu_particle_kinds.glsl has the same list, and how each behaves. */
typedef enum {
    GPU_PARTICLE_SMOKE,
    GPU_PARTICLE_FLAME,
    GPU_PARTICLE_SPARK,
    GPU_PARTICLE_BLOOD,
    GPU_PARTICLE_EMBER,
    GPU_PARTICLE_BUBBLE
} GpuParticleKind;

typedef struct {
    Vec3 position;
    float age; /* below 0 until it is born */
    Vec3 velocity;
    float life;
    float colour; /* red × 65536 + green × 256 + blue */
    float size, kind;
    float seed; /* from 0 to 1 */
} GpuParticle;

typedef ARRAY(GpuParticle) GpuParticles;

/* Where and for how long a burst's GPU particles can be seen. */
typedef struct {
    Vec3 centre;
    float radius, life;
    float soft_life; /* of those that are wide enough for r_softparticles to fade */
} GpuParticleExtent;

/* How far from its position one GPU particle may be drawn: the sum of a length, of its flight in some time, and of
 * some pixels. */
typedef struct {
    float units, seconds, pixels;
} GpuParticleSize;

/* Whether the burst's classic particles are left out. */
bool gpu_particle_effect_replaces(const ParticleBurst *burst);
/* Appends at most `room` GPU particles, all of one `age`. */
GpuParticleExtent gpu_particle_effect_spawn(const ParticleBurst *burst, const Palette *palette, float age, size_t room,
                                            GpuParticles *particles);
