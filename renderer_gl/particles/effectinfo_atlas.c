#include "renderer_gl/particles/effectinfo_atlas.h"

#include "engine/base/random.h"
#include "engine/formats/effectinfo.h"

enum { CELLS_IN_ROW = 8, CELL_SIDE = EFFECTINFO_ATLAS_SIDE / CELLS_IN_ROW, LATTICE = 16, DROPS = 14 };

/* What makes one cell differ from the next of its kind. */
typedef struct {
    float lattice[LATTICE][LATTICE];
    Vec3 drops[DROPS]; /* x, y and radius */
} Chance;

static void roll(Chance *chance, int cell)
{
    Random random = {(uint64_t)cell};
    for (int i = 0; i < LATTICE * LATTICE; i++)
        chance->lattice[i / LATTICE][i % LATTICE] = random_unit(&random);
    for (int i = 0; i < DROPS; i++) {
        const float turn = (float)(2 * PI) * random_unit(&random), away = 0.8f * (float)i / DROPS;
        chance->drops[i] =
            vec3(away * cosf(turn), away * sinf(turn), (0.9f - away) * (0.2f + 0.3f * random_unit(&random)));
    }
}

static float ease(float from, float to, float value)
{
    const float share = float_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* From 0 to 1, in three octaves. */
static float batches(const Chance *chance, float x, float y)
{
    float sum = 0;
    for (int octave = 1; octave <= 4; octave *= 2) {
        const float u = (x + 3) * 2 * (float)octave, v = (y + 2) * 2 * (float)octave;
        const int column = (int)u, row = (int)v;
        const float *upper = chance->lattice[row % LATTICE], *lower = chance->lattice[(row + 1) % LATTICE];
        const int left = column % LATTICE, right = (column + 1) % LATTICE;
        const float across = ease(0, 1, u - (float)column);
        sum += float_lerp(float_lerp(upper[left], upper[right], across), float_lerp(lower[left], lower[right], across),
                          ease(0, 1, v - (float)row)) /
               (float)octave;
    }
    return sum / 1.75f;
}

static float splatter(const Chance *chance, float x, float y)
{
    float cover = 0;
    for (int i = 0; i < DROPS; i++) {
        const Vec3 drop = chance->drops[i];
        const float distance = vec3_length(vec3(x - drop.x, y - drop.y, 0));
        cover += (1 - cover) * 0.8f * ease(drop.z + 0.03f, 0.5f * drop.z, distance);
    }
    return cover;
}

static bool is_blood(int cell)
{
    return cell >= CELL_BLOOD_MARK && cell < CELL_RING;
}

/* `x` and `y` run from -1 to 1. */
static float cover_at(int cell, const Chance *chance, float x, float y)
{
    const float distance = sqrtf(x * x + y * y), disc = float_max(1 - distance * distance / 0.92f, 0);
    if (cell < CELL_BULLET_MARK)
        return ease(0.05f, 0.9f, disc * (0.15f + 1.1f * batches(chance, x, y)));
    if (cell < CELL_BLOOD_MARK)
        return ease(0.05f, 0.7f, disc * disc * (0.3f + batches(chance, x, y)));
    if (is_blood(cell))
        return splatter(chance, x, y) * (cell < CELL_BLOOD ? 1 : 0.5f + 0.5f * batches(chance, x, y));
    if (cell == CELL_RING)
        return ease(0.2f, 0, fabsf(distance - 0.72f));
    if (cell == CELL_BEAM)
        return ease(0.95f, 0, fabsf(y));
    if (cell == CELL_DROP)
        return ease(0.95f, 0.2f, vec3_length(vec3(x, y * (1.8f - 0.7f * x), 0)));
    if (cell == CELL_BUBBLE)
        return ease(0.95f, 0.85f, distance) * (0.15f + 0.7f * ease(0.5f, 0.9f, distance)) +
               ease(0.28f, 0.05f, vec3_length(vec3(x + 0.3f, y + 0.35f, 0)));
    return float_max(1 - distance / 0.95f, 0);
}

void effectinfo_atlas_paint(uint8_t *rgba)
{
    for (int cell = 0; cell <= CELL_DOT; cell++) {
        Chance chance;
        roll(&chance, cell);
        for (int i = 0; i < CELL_SIDE * CELL_SIDE; i++) {
            const int x = i % CELL_SIDE, y = i / CELL_SIDE;
            const int column = cell % CELLS_IN_ROW * CELL_SIDE + x, row = cell / CELLS_IN_ROW * CELL_SIDE + y;
            const float cover =
                cover_at(cell, &chance, (float)(2 * x + 1) / CELL_SIDE - 1, (float)(2 * y + 1) / CELL_SIDE - 1);
            uint8_t *texel = rgba + 4 * ((size_t)row * EFFECTINFO_ATLAS_SIDE + (size_t)column);
            /* Blood is drawn with a darkening blend, so its texels hold the colours that it subtracts. */
            texel[0] = is_blood(cell) ? 110 : 255;
            texel[1] = texel[2] = 255;
            texel[3] = (uint8_t)(255 * float_min(cover, 1));
        }
    }
}
