#include "renderer_gl/world/sky.h"

#include "renderer_gl/gpu/texture.h"

#include <stdlib.h>
#include <string.h>

/* Copies the nearest texels of `width` columns of an image, from column `left` on. */
static void resample(Image image, int left, int width, const Palette *palette, uint8_t *to, int to_width, int to_height)
{
    for (int y = 0; y < to_height; y++) {
        const size_t row = (size_t)((int64_t)y * image.height / to_height) * (size_t)image.width;
        for (int x = 0; x < to_width; x++, to += 4) {
            const size_t at = row + (size_t)(left + (int64_t)x * width / to_width);
            if (image.format == IMAGE_RGBA) {
                memcpy(to, image.pixels + 4 * at, 4);
            } else {
                memcpy(to, palette->colours[image.pixels[at]], 3);
                to[3] = image.pixels[at] == 0 ? 0 : 255;
            }
        }
    }
}

static Vec3 mean_of_solid(const uint8_t *rgba, size_t count)
{
    uint64_t sums[3] = {0}, solid = 0;
    for (size_t i = 0; i < count; i++, rgba += 4) {
        solid += rgba[3] > 0;
        for (int channel = 0; channel < 3 && rgba[3] > 0; channel++)
            sums[channel] += rgba[channel];
    }
    return vec3_scale(vec3((float)sums[0], (float)sums[1], (float)sums[2]), solid ? 1 / (255.0f * (float)solid) : 0);
}

static Image rows_of(Image image, int first, int count)
{
    const size_t row_size = (size_t)image.width * (image.format == IMAGE_RGBA ? 4 : 1);
    return (Image){image.width, count, image.format, image.pixels + (size_t)first * row_size};
}

GLuint sky_create_layers(Gpu *gpu, Image image, bool stacked, Vec3 *flat_colour)
{
    enum { HALF_CLEAR = 128 };
    const int columns = stacked ? image.width : int_max(image.width / 2, 1);
    const int rows = stacked ? int_max(image.height / 2, 1) : image.height;
    const int width = int_min(columns, gpu->limits.texture_size), height = int_min(rows, gpu->limits.texture_size);
    const size_t count = (size_t)width * (size_t)height;
    uint8_t *back = calloc(count, 8);
    if (!back)
        return 0;
    uint8_t *front = back + 4 * count;
    resample(rows_of(image, image.height - rows, rows), image.width - columns, columns, &gpu->palette, back, width,
             height);
    resample(rows_of(image, 0, rows), 0, columns, &gpu->palette, front, width, height);
    for (size_t i = 0; stacked && i < count; i++)
        front[4 * i + 3] = HALF_CLEAR;
    *flat_colour = mean_of_solid(front, count);
    texels_bleed(front, width, height);

    GLuint texture = 0;
    gpu_edit_texture(gpu, GL_TEXTURE_2D_ARRAY, &texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, width, height, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, back);
    gpu->stats.bytes_uploaded += 8 * count;
    free(back);
    return texture;
}

void sky_follow_box(SkyCube *cube, Gpu *gpu, const Skybox *skybox)
{
    /* sky.glsl looks along (-y, z, x), so that no face needs turning. */
    static const GLenum sides[SKYBOX_FACES] = {GL_TEXTURE_CUBE_MAP_POSITIVE_Z, GL_TEXTURE_CUBE_MAP_NEGATIVE_X,
                                               GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, GL_TEXTURE_CUBE_MAP_POSITIVE_X,
                                               GL_TEXTURE_CUBE_MAP_POSITIVE_Y, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y};
    if (handle_equal(cube->id, skybox->id))
        return;
    sky_free_box(cube, gpu);
    int side = 1;
    for (int i = 0; i < SKYBOX_FACES; i++)
        side = int_max(side, int_max(skybox->faces[i].width, skybox->faces[i].height));
    side = int_min(side, gpu->limits.texture_size);
    const size_t bytes = 4 * (size_t)side * (size_t)side;
    uint8_t *rgba = malloc(bytes);
    if (!rgba)
        return;
    cube->id = skybox->id;
    gpu_edit_texture(gpu, GL_TEXTURE_CUBE_MAP, &cube->texture);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, 0);
    for (int i = 0; i < SKYBOX_FACES; i++) {
        const Image face = skybox->faces[i];
        const bool as_it_is = face.pixels && face.width == side && face.height == side;
        if (!face.pixels)
            memset(rgba, 0, bytes);
        else if (!as_it_is)
            resample(face, 0, face.width, &gpu->palette, rgba, side, side);
        glTexImage2D(sides[i], 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, as_it_is ? face.pixels : rgba);
        gpu->stats.bytes_uploaded += bytes;
    }
    free(rgba);
}

void sky_free_box(SkyCube *cube, Gpu *gpu)
{
    gpu_delete_texture(gpu, &cube->texture);
    cube->id = (Handle){0};
}
