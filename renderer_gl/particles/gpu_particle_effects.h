/* The enhanced effects (r_particle_style 1): what a burst turns into. A mote is a particle with state of its own,
 * which the GPU carries from one step to the next. No GL. */
#pragma once

#include "engine/base/array.h"
#include "engine/formats/images/palette.h"
#include "engine/scene/particles.h"

/* glsl/particles/gpu_particle_kinds.glsl has the same list, and how each behaves. */
typedef enum { MOTE_SMOKE, MOTE_FLAME, MOTE_SPARK, MOTE_BLOOD, MOTE_EMBER, MOTE_BUBBLE } MoteKind;

typedef struct {
    Vec3 position;
    float age; /* below 0 until it is born */
    Vec3 velocity;
    float life;
    float colour; /* red × 65536 + green × 256 + blue */
    float size, kind;
    float seed; /* from 0 to 1 */
} Mote;

typedef ARRAY(Mote) Motes;

/* Where and for how long a burst's motes can be seen. */
typedef struct {
    Vec3 centre;
    float radius, life;
    float soft_life; /* of those that are wide enough for r_softparticles to fade */
} MoteExtent;

/* Whether the burst's classic particles are left out. */
bool mote_effect_replaces(const ParticleBurst *burst);
/* Appends at most `room` motes, all of one `age`. */
MoteExtent mote_effect_spawn(const ParticleBurst *burst, const Palette *palette, float age, size_t room, Motes *motes);
