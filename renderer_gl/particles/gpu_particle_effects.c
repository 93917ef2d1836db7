#include "renderer_gl/particles/gpu_particle_effects.h"

#include "engine/base/random.h"

enum { EFFECT_LAYERS = 4 };
/* In place of a colour: the row of the palette that the burst names. */
enum { BURST_COLOUR = -1 };
enum { BLOOD_ROW_FIRST = 64, BLOOD_ROW_LAST = 79, DUST_ROW_LAST = 7 };

/* Speeds, lives and sizes vary from half of these up to them. */
typedef struct {
    GpuParticleKind kind;
    float count; /* for a spray or a trail, to each of its classic particles */
    int32_t colour;
    float life, size;
    float spread, speed, rise;
} Layer;

typedef struct {
    bool replaces;
    Layer layers[EFFECT_LAYERS];
} Effect;

static const Effect explosion = {true,
                                 {{GPU_PARTICLE_SMOKE, 14, 0x2E2A26, 2.4f, 44, 20, 110, 10},
                                  {GPU_PARTICLE_FLAME, 14, 0xFF8A2A, 0.55f, 36, 12, 190},
                                  {GPU_PARTICLE_SPARK, 72, 0xFFC060, 1.1f, 1.2f, 4, 560, 90},
                                  {GPU_PARTICLE_EMBER, 40, 0xFF6A18, 2.2f, 1.4f, 16, 260, 20}}};
static const Effect lava = {false,
                            {{GPU_PARTICLE_SMOKE, 20, 0x38241C, 3, 60, 110, 30, 70},
                             {GPU_PARTICLE_EMBER, 200, 0xFF5A10, 3, 2.2f, 128, 90, 220}}};
static const Effect impact = {true,
                              {{GPU_PARTICLE_SMOKE, 0.1f, 0x6A645C, 1, 8, 2, 20, 4},
                               {GPU_PARTICLE_SPARK, 0.3f, 0xFFD890, 0.5f, 0.6f, 0, 230, 50}}};
static const Effect wound = {true,
                             {{GPU_PARTICLE_SMOKE, 0.08f, 0x580404, 0.5f, 10, 4, 30},
                              {GPU_PARTICLE_BLOOD, 0.8f, BURST_COLOUR, 1.6f, 1.3f, 4, 110, 60}}};
static const Effect rocket = {true,
                              {{GPU_PARTICLE_SMOKE, 0.34f, 0x4A4642, 1.6f, 13, 2, 14},
                               {GPU_PARTICLE_FLAME, 0.5f, 0xFF7A20, 0.16f, 6, 1, 20},
                               {GPU_PARTICLE_EMBER, 0.15f, 0xFF7A20, 0.9f, 0.8f, 2, 70}}};
static const Effect grenade = {true, {{GPU_PARTICLE_SMOKE, 0.4f, 0x504E4C, 1.2f, 8, 1, 10}}};
static const Effect gore = {true, {{GPU_PARTICLE_BLOOD, 0.7f, 0x5C0404, 2, 1.5f, 3, 30}}};

static const Effect *effect_of(const ParticleBurst *burst)
{
    static const Effect *const effects[BURST_KINDS] = {
        [BURST_EXPLOSION] = &explosion,   [BURST_LAVA_SPLASH] = &lava, [BURST_TRAIL_ROCKET] = &rocket,
        [BURST_TRAIL_GRENADE] = &grenade, [BURST_TRAIL_BLOOD] = &gore, [BURST_TRAIL_LIGHT_BLOOD] = &gore,
    };
    if (burst->kind != BURST_SPRAY)
        return effects[burst->kind];
    if (burst->colour <= DUST_ROW_LAST)
        return &impact;
    return burst->colour >= BLOOD_ROW_FIRST && burst->colour <= BLOOD_ROW_LAST ? &wound : NULL;
}

bool gpu_particle_effect_replaces(const ParticleBurst *burst)
{
    return effect_of(burst) && effect_of(burst)->replaces;
}

static float up_to(Random *random, float most)
{
    return most * (0.5f + 0.5f * random_unit(random));
}

static Vec3 any_direction(Random *random)
{
    const float z = 2 * random_unit(random) - 1, turn = (float)(2 * PI) * random_unit(random), level = sqrtf(1 - z * z);
    return vec3(level * cosf(turn), level * sinf(turn), z);
}

static float colour_of(const Layer *layer, const ParticleBurst *burst, const Palette *palette, Random *random)
{
    if (layer->colour != BURST_COLOUR)
        return (float)layer->colour;
    const uint8_t *rgb = palette->colours[(burst->colour & ~7U) + random_below(random, 8)];
    return (float)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

static GpuParticle make_particle(const Layer *layer, const ParticleBurst *burst, const Palette *palette, Random *random)
{
    GpuParticle particle = {.position = burst->origin, .velocity.z = layer->rise, .kind = (float)layer->kind};
    if (burst->kind == BURST_SPRAY)
        particle.velocity = vec3_add_scaled(particle.velocity, burst->vector, 15);
    else if (burst->kind >= BURST_TRAIL_ROCKET)
        particle.position = vec3_add_scaled(particle.position, burst->vector, random_unit(random));
    const Vec3 aside = any_direction(random), away = any_direction(random);
    particle.position = vec3_add_scaled(particle.position, aside, layer->spread * random_unit(random));
    particle.velocity = vec3_add_scaled(particle.velocity, away, up_to(random, layer->speed));
    particle.life = up_to(random, layer->life);
    particle.size = up_to(random, layer->size);
    particle.colour = colour_of(layer, burst, palette, random);
    particle.seed = random_unit(random);
    return particle;
}

GpuParticleExtent gpu_particle_effect_spawn(const ParticleBurst *burst, const Palette *palette, float age, size_t room,
                                            GpuParticles *particles)
{
    /* Allows for drift, and for a fall from a height. */
    const float wander_per_second = 250;
    const Effect *effect = effect_of(burst);
    GpuParticleExtent extent = {burst->origin};
    if (!effect || !vec3_is_finite(burst->origin) || !vec3_is_finite(burst->vector))
        return extent;
    const bool counted = burst->kind == BURST_SPRAY || burst->kind >= BURST_TRAIL_ROCKET;
    Random random = {burst->seed};
    for (const Layer *layer = effect->layers; layer < effect->layers + EFFECT_LAYERS; layer++) {
        /* Random rounding gives a trail the same density however finely it is cut. */
        const float wanted = layer->count * (counted ? (float)burst->count : 1) + random_unit(&random);
        for (size_t left = size_min((size_t)float_min(wanted, 1e9f), room); left > 0; left--, room--) {
            GpuParticle particle = make_particle(layer, burst, palette, &random);
            particle.age = age;
            if (!array_push(particles, particle))
                return extent;
            const float reach = vec3_length(vec3_sub(particle.position, burst->origin)) + 2 * particle.size +
                                (vec3_length(particle.velocity) + wander_per_second) * particle.life;
            extent.radius = float_max(reach, extent.radius);
            extent.life = float_max(particle.life, extent.life);
            if (layer->kind == GPU_PARTICLE_SMOKE || layer->kind == GPU_PARTICLE_FLAME)
                extent.soft_life = float_max(particle.life, extent.soft_life);
        }
    }
    return extent;
}
