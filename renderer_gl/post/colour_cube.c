#include "renderer_gl/post/colour_cube.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The cells are spaced by the square root of each channel, because most of Quake's colours are dark and close. */
enum { SIDE = 64 };

typedef struct {
    /* For each channel and step: its share of the distance to each colour, shifted to make room for the colour's index.
     */
    int32_t distances[3][SIDE][PALETTE_COLOURS];
    uint8_t cells[SIDE][SIDE][SIDE][4]; /* by blue, green and red */
} Cube;

static int step_of(int value)
{
    return (int)lroundf(sqrtf((float)value / 255) * (SIDE - 1));
}

static uint8_t *cell_of(Cube *cube, const uint8_t colour[3])
{
    return cube->cells[step_of(colour[2])][step_of(colour[1])][step_of(colour[0])];
}

/* The squared distance between two colours is this product of their difference with itself. It counts an error of hue
 * for more than one of brightness, so that a grey wall does not turn green and purple between the palette's greys. */
static float weighted_product(Vec3 a, Vec3 b)
{
    const Vec3 luma = vec3(0.3f, 0.59f, 0.11f);
    const float light_a = vec3_dot(a, luma), light_b = vec3_dot(b, luma);
    return light_a * light_b + 2.5f * (a.x - light_a) * (b.x - light_b) + 1.2f * (a.z - light_a) * (b.z - light_b);
}

/* From a cell c to a colour p, that distance is c·c - 2 c·p + p·p. The first term does not affect which is nearest,
 * and the second is a sum over the channels. */
static void measure_distances(Cube *cube, const Palette *palette)
{
    const float precision = 8;
    for (int index = 0; index < PALETTE_COLOURS; index++) {
        const Vec3 colour = vec3(palette->colours[index][0], palette->colours[index][1], palette->colours[index][2]);
        for (int channel = 0; channel < 3; channel++) {
            for (int step = 0; step < SIDE; step++) {
                Vec3 cell = vec3(0, 0, 0);
                cell.v[channel] = 255.0f * (float)(step * step) / ((SIDE - 1) * (SIDE - 1));
                const float share = weighted_product(colour, colour) / 3 - 2 * weighted_product(cell, colour);
                cube->distances[channel][step][index] =
                    (int32_t)(precision * share) * PALETTE_COLOURS + (channel == 0 ? index : 0);
            }
        }
    }
}

static void fill_row(Cube *cube, const Palette *palette, int green, int blue)
{
    int32_t rest[PALETTE_COLOURS];
    for (int index = 0; index < PALETTE_COLOURS; index++)
        rest[index] = cube->distances[1][green][index] + cube->distances[2][blue][index];
    for (int red = 0; red < SIDE; red++) {
        int32_t least = INT32_MAX;
        for (int index = 0; index < PALETTE_COLOURS; index++) {
            const int32_t distance = rest[index] + cube->distances[0][red][index];
            least = distance < least ? distance : least;
        }
        memcpy(cube->cells[blue][green][red], palette->colours[(uint32_t)least % PALETTE_COLOURS], 3);
    }
}

static void fill(Cube *cube, const Palette *palette)
{
    measure_distances(cube, palette);
    for (int blue = 0; blue < SIDE; blue++)
        for (int green = 0; green < SIDE; green++)
            fill_row(cube, palette, green, blue);
    /* A colour of the palette stays itself, even if another is nearer to the middle of its cell. */
    for (int index = 0; index < PALETTE_COLOURS; index++)
        memcpy(cell_of(cube, palette->colours[index]), palette->colours[index], 3);
    /* Alpha marks the rare cell that holds two of them. */
    for (int index = 0; index < PALETTE_COLOURS; index++) {
        uint8_t *cell = cell_of(cube, palette->colours[index]);
        cell[3] |= memcmp(cell, palette->colours[index], 3) != 0 ? 255 : 0;
    }
}

GLuint colour_cube_texture(Gpu *gpu)
{
    Cube *cube = gpu->colour_cube_texture ? NULL : calloc(1, sizeof *cube);
    if (cube) {
        fill(cube, &gpu->palette);
        gpu_edit_texture(gpu, GL_TEXTURE_3D, &gpu->colour_cube_texture);
        glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, SIDE, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, cube->cells);
        glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MAX_LEVEL, 0);
        free(cube);
    }
    return gpu->colour_cube_texture;
}
