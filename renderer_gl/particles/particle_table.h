/* The classic effects as one static table: for each particle of a burst, where it starts and how it moves, ages and
 * changes colour. Each effect is there several times over, so that bursts differ. No GL. */
#pragma once

#include "engine/formats/images/palette.h"
#include "engine/scene/particles.h"

enum {
    PARTICLE_ROW = 1024,     /* entries in a row of the table, and the most in one effect */
    PARTICLE_VARIATIONS = 4, /* rows for each whole effect; a spray or a trail has one row, and picks from it */
    PARTICLE_ROWS = 5 * PARTICLE_VARIATIONS + BURST_KINDS - 5,
    PARTICLE_AGES = 32,                      /* steps of an effect's life for which its extent is known */
    PARTICLE_COLOURS = PALETTE_COLOURS + 32, /* the palette, then the ramps that fire cools along */
};

/* Three texels, as glsl/particles/particle.vert reads them. */
typedef struct {
    Vec3 offset;
    float life;
    Vec3 velocity; /* in a trail, only y counts: the speed to the trail's side */
    float colour;
    float growth, growth_z; /* of the velocity, each second: negative for drag */
    float weight;           /* the share of gravity that it feels */
    float colour_rate;
} ParticleEntry;

/* An effect during one step of its life. */
typedef struct {
    uint32_t alive; /* at most; the longest-lived entries come first */
    float reach;    /* from the origin, without gravity */
    float fall;     /* what each unit of gravity adds to that */
} ParticleAge;

typedef struct {
    uint32_t first_row;
    uint32_t count; /* 0 if the burst says how many */
    float life;
    ParticleAge ages[PARTICLE_AGES];
} ParticleEffect;

typedef struct {
    ParticleEntry rows[PARTICLE_ROWS][PARTICLE_ROW];
    ParticleEffect effects[BURST_KINDS];
} ParticleTable;

void particle_table_build(ParticleTable *table);
/* Moves the particles of the bright field, which circle with the clock and not with age. Yields their row. */
uint32_t particle_table_turn_field(ParticleTable *table, double time);
const ParticleAge *particle_table_age(const ParticleEffect *effect, float age);
void particle_table_colours(const Palette *palette, uint8_t colours[PARTICLE_COLOURS][4]);
