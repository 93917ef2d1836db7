#include "renderer_gl/particles/particle_table.h"

#include "engine/base/random.h"
#include "engine/formats/models/mdl.h"
#include "renderer_gl/sort.h"

#include <string.h>

#define WEIGHT 0.05f
/* A particle that lives no time at all is still seen for about this long. */
#define ONE_FRAME (1.0f / 72)

typedef enum { RAMP_FLASH, RAMP_FLAME, RAMP_SMOKE } RampName;

enum { RAMP_ROOM = 9 };

/* Each repeats its last colour, for the instant in which a particle dies. */
static const struct {
    float steps, rate;
    uint8_t colours[RAMP_ROOM];
} ramps[] = {
    [RAMP_FLASH] = {8, 10, {111, 109, 107, 105, 103, 101, 99, 97, 97}},
    [RAMP_FLAME] = {8, 15, {111, 110, 109, 108, 107, 106, 104, 102, 102}},
    [RAMP_SMOKE] = {6, 5, {109, 107, 6, 5, 4, 3, 3}},
};

static float roll(Random *random, uint32_t sides)
{
    return (float)random_below(random, sides);
}

/* A point with whole coordinates, from -half up to half. */
static Vec3 scatter(Random *random, uint32_t half)
{
    Vec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.v[axis] = roll(random, 2 * half) - (float)half;
    return point;
}

static void start_ramp(ParticleEntry *entry, RampName ramp, float step)
{
    entry->colour = (float)(PALETTE_COLOURS + RAMP_ROOM * (int)ramp) + step;
    entry->colour_rate = ramps[ramp].rate;
    entry->life = (ramps[ramp].steps - step) / ramps[ramp].rate;
}

/* Lifetimes depend on `index` alone, so every variation of an effect thins out alike. */
typedef ParticleEntry Recipe(Random *random, uint32_t index);

static ParticleEntry shard(Random *random, float growth, float growth_z)
{
    ParticleEntry entry = {.offset = scatter(random, 16), .growth = growth, .growth_z = growth_z, .weight = WEIGHT};
    entry.velocity = scatter(random, 256);
    return entry;
}

static ParticleEntry explosion(Random *random, uint32_t index)
{
    ParticleEntry entry = index & 1 ? shard(random, 4, 4) : shard(random, -1, -1);
    start_ramp(&entry, index & 1 ? RAMP_FLASH : RAMP_FLAME, (float)(index >> 1 & 3));
    return entry;
}

static ParticleEntry blob_explosion(Random *random, uint32_t index)
{
    ParticleEntry entry = index & 1 ? shard(random, 4, 4) : shard(random, -4, 0);
    entry.colour = (index & 1 ? 66.0f : 150.0f) + roll(random, 6);
    entry.life = index & 2 ? 1.4f : 1;
    return entry;
}

static ParticleEntry mapped_explosion(Random *random, uint32_t index)
{
    (void)index;
    ParticleEntry entry = shard(random, 4, 4);
    entry.life = 0.3f;
    return entry;
}

static ParticleEntry lava_splash(Random *random, uint32_t index)
{
    const uint32_t column = index % 32, row = index / 32;
    ParticleEntry entry = {.life = 2 + 0.02f * (float)((column * 13 + row * 7) % 32), .weight = WEIGHT};
    entry.offset.x = (float)column * 8 - 128 + roll(random, 8);
    entry.offset.y = (float)row * 8 - 128 + roll(random, 8);
    entry.offset.z = roll(random, 64);
    entry.velocity = vec3_scale(vec3_normalize(vec3(entry.offset.x, entry.offset.y, 256)), 50 + roll(random, 64));
    entry.colour = 224 + roll(random, 8);
    return entry;
}

static ParticleEntry teleport_splash(Random *random, uint32_t index)
{
    const uint32_t x = index % 8, y = index / 8 % 8, z = index / 64;
    const Vec3 cell = vec3((float)x * 4 - 16, (float)y * 4 - 16, (float)z * 4 - 24);
    ParticleEntry entry = {.life = 0.2f + 0.02f * (float)((x * 3 + y * 5 + z) % 8), .weight = WEIGHT};
    for (int axis = 0; axis < 3; axis++)
        entry.offset.v[axis] = cell.v[axis] + roll(random, 4);
    /* Swapping x and y makes the particles swirl. */
    entry.velocity = vec3_scale(vec3_normalize(vec3(cell.y, cell.x, cell.z)), 50 + roll(random, 64));
    entry.colour = 7 + roll(random, 8);
    return entry;
}

static ParticleEntry field_particle(Random *random, uint32_t index)
{
    (void)random;
    /* The life only has to outlast the frame: the pool drops the field at the next. */
    return (ParticleEntry){.offset = vec3_scale(mdl_normals[index], 64 + 16), .life = 1, .colour = 111};
}

static ParticleEntry spray(Random *random, uint32_t index)
{
    (void)index;
    ParticleEntry entry = {.offset = scatter(random, 8), .weight = WEIGHT};
    entry.life = float_max(0.1f * roll(random, 5), ONE_FRAME);
    entry.colour = roll(random, 8);
    return entry;
}

static ParticleEntry exhaust(Random *random, float first_step)
{
    ParticleEntry entry = {.offset = scatter(random, 3), .weight = -WEIGHT};
    start_ramp(&entry, RAMP_SMOKE, first_step + roll(random, 4));
    return entry;
}

static ParticleEntry rocket_trail(Random *random, uint32_t index)
{
    (void)index;
    return exhaust(random, 0);
}

static ParticleEntry grenade_trail(Random *random, uint32_t index)
{
    (void)index;
    return exhaust(random, 2);
}

static ParticleEntry blood_trail(Random *random, uint32_t index)
{
    (void)index;
    ParticleEntry entry = {.offset = scatter(random, 3), .life = 2, .weight = WEIGHT};
    entry.colour = 67 + roll(random, 4);
    return entry;
}

static ParticleEntry tracer(uint32_t index, float colour)
{
    /* The second term keeps short trails, which use only the first few of eight entries, even on both sides. */
    const uint32_t turn = index + index / 8 * 5;
    return (ParticleEntry){
        .life = 0.5f, .velocity.y = turn & 1 ? 30.0f : -30.0f, .colour = colour + (turn & 4 ? 8.0f : 0)};
}

static ParticleEntry wizard_trail(Random *random, uint32_t index)
{
    (void)random;
    return tracer(index, 52);
}

static ParticleEntry knight_trail(Random *random, uint32_t index)
{
    (void)random;
    return tracer(index, 230);
}

static ParticleEntry vore_trail(Random *random, uint32_t index)
{
    (void)index;
    ParticleEntry entry = {.offset = scatter(random, 8), .life = 0.3f};
    entry.colour = 152 + roll(random, 4);
    return entry;
}

static const struct {
    Recipe *make;
    uint32_t count, rows;
} recipes[BURST_KINDS] = {
    [BURST_SPRAY] = {spray, 0, 1},
    [BURST_EXPLOSION] = {explosion, 1024, PARTICLE_VARIATIONS},
    [BURST_BLOB_EXPLOSION] = {blob_explosion, 1024, PARTICLE_VARIATIONS},
    [BURST_MAPPED_EXPLOSION] = {mapped_explosion, 512, PARTICLE_VARIATIONS},
    [BURST_LAVA_SPLASH] = {lava_splash, 32 * 32, PARTICLE_VARIATIONS},
    [BURST_TELEPORT_SPLASH] = {teleport_splash, 8 * 8 * 14, PARTICLE_VARIATIONS},
    [BURST_BRIGHT_FIELD] = {field_particle, MDL_NORMALS, 1},
    [BURST_TRAIL_ROCKET] = {rocket_trail, 0, 1},
    [BURST_TRAIL_GRENADE] = {grenade_trail, 0, 1},
    [BURST_TRAIL_BLOOD] = {blood_trail, 0, 1},
    [BURST_TRAIL_LIGHT_BLOOD] = {blood_trail, 0, 1},
    [BURST_TRAIL_WIZARD] = {wizard_trail, 0, 1},
    [BURST_TRAIL_KNIGHT] = {knight_trail, 0, 1},
    [BURST_TRAIL_VORE] = {vore_trail, 0, 1},
};

static void put_longest_lived_first(ParticleEntry *entries, uint32_t count)
{
    enum { STEPS_A_SECOND = 1 << 24 };
    ParticleEntry unsorted[PARTICLE_ROW];
    SortItem items[PARTICLE_ROW], spare[PARTICLE_ROW];
    for (uint32_t i = 0; i < count; i++) {
        unsorted[i] = entries[i];
        items[i] = (SortItem){~(uint64_t)(entries[i].life * STEPS_A_SECOND), .index = i};
    }
    sort_items(items, count, &(SortItems){spare, 0, PARTICLE_ROW});
    for (uint32_t i = 0; i < count; i++)
        entries[i] = unsorted[items[i].index];
}

static void measure(ParticleEffect *effect, const ParticleEntry *entries, size_t count)
{
    float offset = 0, speed = 0, growth = 0, weight = 0;
    for (size_t i = 0; i < count; i++) {
        effect->life = float_max(entries[i].life, effect->life);
        offset = float_max(vec3_length(entries[i].offset), offset);
        speed = float_max(vec3_length(entries[i].velocity), speed);
        growth = float_max(entries[i].growth, growth);
        weight = float_max(fabsf(entries[i].weight), weight);
    }
    uint32_t alive = effect->count;
    for (int step = 0; step < PARTICLE_AGES; step++) {
        const float start = effect->life * (float)step / PARTICLE_AGES, end = start + effect->life / PARTICLE_AGES;
        const float travel = growth > 0 ? expm1f(growth * end) / growth : end;
        while (alive > 0 && entries[alive - 1].life < start)
            alive--;
        effect->ages[step] = (ParticleAge){alive, offset + speed * travel, weight * travel * end / 2};
    }
}

void particle_table_build(ParticleTable *table)
{
    memset(table, 0, sizeof *table);
    Random random = {0};
    uint32_t row = 0;
    for (int kind = 0; kind < BURST_KINDS; kind++) {
        ParticleEffect *effect = &table->effects[kind];
        *effect = (ParticleEffect){.first_row = row, .count = recipes[kind].count};
        const uint32_t count = effect->count ? effect->count : PARTICLE_ROW;
        for (uint32_t variation = 0; variation < recipes[kind].rows; variation++, row++) {
            for (uint32_t i = 0; i < count; i++)
                table->rows[row][i] = recipes[kind].make(&random, i);
            if (recipes[kind].rows > 1)
                put_longest_lived_first(table->rows[row], count);
        }
        measure(effect, table->rows[effect->first_row], count);
        /* The other variations may reach a little further than the first. */
        for (int step = 0; step < PARTICLE_AGES; step++)
            effect->ages[step].reach *= 1.1f;
    }
}

uint32_t particle_table_turn_field(ParticleTable *table, double time)
{
    const uint32_t row = table->effects[BURST_BRIGHT_FIELD].first_row;
    Random random = {1};
    for (int i = 0; i < MDL_NORMALS; i++) {
        const double yaw = time * 0.01 * roll(&random, 256), pitch = time * 0.01 * roll(&random, 256);
        const Vec3 arm = vec3((float)(cos(pitch) * cos(yaw)), (float)(cos(pitch) * sin(yaw)), (float)-sin(pitch));
        table->rows[row][i].offset = vec3_add_scaled(vec3_scale(mdl_normals[i], 64), arm, 16);
    }
    return row;
}

const ParticleAge *particle_table_age(const ParticleEffect *effect, float age)
{
    return &effect->ages[(int)float_clamp(age / effect->life * PARTICLE_AGES, 0, PARTICLE_AGES - 1)];
}

void particle_table_colours(const Palette *palette, uint8_t colours[PARTICLE_COLOURS][4])
{
    for (size_t i = 0; i < PARTICLE_COLOURS; i++) {
        size_t index = i;
        if (i >= PALETTE_COLOURS) {
            const size_t step = i - PALETTE_COLOURS;
            index = step / RAMP_ROOM < COUNT_OF(ramps) ? ramps[step / RAMP_ROOM].colours[step % RAMP_ROOM] : 0;
        }
        memcpy(colours[i], palette->colours[index], 3);
        colours[i][3] = 255;
    }
}
