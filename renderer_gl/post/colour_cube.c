#include "renderer_gl/post/colour_cube.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The cells are spaced by the square root of each channel, because most of Quake's colours are dark and close. */
enum { SIDE = 64 };

typedef struct {
    /* For each channel and step: the weighted, squared distance to each colour, shifted to make room for its index. */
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

static void measure_distances(Cube *cube, const Palette *palette)
{
    static const int weights[3] = {3, 4, 2};
    for (int channel = 0; channel < 3; channel++) {
        for (int step = 0; step < SIDE; step++) {
            const float value = 255.0f * (float)(step * step) / ((SIDE - 1) * (SIDE - 1));
            for (int index = 0; index < PALETTE_COLOURS; index++) {
                const float gap = value - (float)palette->colours[index][channel];
                const int32_t distance = (int32_t)(4 * gap * gap) * weights[channel];
                cube->distances[channel][step][index] = distance * PALETTE_COLOURS + (channel == 0 ? index : 0);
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
        memcpy(cube->cells[blue][green][red], palette->colours[least % PALETTE_COLOURS], 3);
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
