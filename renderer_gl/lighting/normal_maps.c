#include "renderer_gl/lighting/normal_maps.h"

#include "renderer_gl/gpu/texture.h"

#include <stdlib.h>

/* From black to white in a _bump image is this many texels of height, as in DarkPlaces, for which packs are made. */
#define BUMP_HEIGHT 4.0f
/* A generated height map is scaled so that the texture's mean brightness is this many texels high. Dark textures then
 * show as much detail. */
#define GUESSED_HEIGHT 3.0f
/* But a texture of strong contrast would turn to glitter, so its mean slope is kept to this. */
#define STEEPEST_MEAN 0.23f
#define GUESSED_GLOSS 0.65f
/* A skin has its shading painted on, and its model has a shape already. */
#define SKIN_DEPTH 0.3f

enum { TURN_STEPS = 128, DARKEST_MEAN = 24 };

static bool is_given(const Replacement *layers)
{
    return layers && (layers->normal.pixels || layers->bump.pixels || layers->gloss.pixels);
}

NormalMapKind normal_map_kind(const Gpu *gpu, const Replacement *layers)
{
    if (!gpu->makes_normal_maps)
        return NORMAL_MAP_NONE;
    return is_given(layers) ? NORMAL_MAP_GIVEN : gpu->guesses_normal_maps ? NORMAL_MAP_GUESSED : NORMAL_MAP_NONE;
}

Image normal_map_lead(Image colour, const Replacement *layers)
{
    if (!is_given(layers))
        return colour;
    return layers->normal.pixels ? layers->normal : layers->bump.pixels ? layers->bump : layers->gloss;
}

static uint8_t brightness(const uint8_t *rgb)
{
    return (uint8_t)((rgb[0] + rgb[1] + rgb[2]) / 3);
}

/* From the heights in alpha, with Sobel's filter. The image tiles. */
static void write_normals(uint8_t *rgba, size_t width, size_t height, float scale)
{
    for (size_t y = 0; y < height; y++) {
        const uint8_t *above = rgba + 4 * width * ((y + height - 1) % height) + 3, *level = rgba + 4 * width * y + 3,
                      *below = rgba + 4 * width * ((y + 1) % height) + 3;
        for (size_t x = 0; x < width; x++) {
            const size_t left = 4 * (x ? x - 1 : width - 1), middle = 4 * x, right = x + 1 < width ? middle + 4 : 0;
            const int falling = above[left] - below[right], rising = below[left] - above[right];
            const int across = falling + rising + 2 * (level[left] - level[right]);
            const int up = rising - falling + 2 * (below[middle] - above[middle]);
            const Vec3 normal = vec3_normalize(vec3((float)across * scale / 8, (float)up * scale / 8, 1));
            for (size_t axis = 0; axis < 3; axis++)
                rgba[4 * width * y + middle + axis] = (uint8_t)(128 + 127.49f * normal.v[axis]);
        }
    }
}

/* A binomial blur of five taps, along a line of `count` bytes that lie `step` apart and wrap. */
static int blur_at(const uint8_t *line, size_t step, size_t at, size_t count)
{
    static const int weights[] = {1, 4, 6, 4, 1};
    const bool wraps = at < 2 || at + 2 >= count;
    int sum = 8;
    for (size_t i = 0; i < COUNT_OF(weights); i++)
        sum += weights[i] * line[step * (wraps ? (at + i + 2 * count - 2) % count : at + i - 2)];
    return sum / 16;
}

/* Weakens the grain of the heights in alpha, so that stones and panels stand out more than single texels do. */
static void round_heights(uint8_t *rgba, size_t width, size_t height)
{
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            rgba[4 * (y * width + x)] = (uint8_t)blur_at(rgba + 4 * y * width + 3, 4, x, width);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            uint8_t *own = &rgba[4 * (y * width + x) + 3];
            *own = (uint8_t)((*own + 2 * blur_at(rgba + 4 * x, 4 * width, y, height) + 1) / 3);
        }
    }
}

/* Of the heights in alpha, between neighbours. */
static float mean_step(const uint8_t *rgba, size_t width, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = width; i < count; i++)
        sum += (uint64_t)(abs(rgba[4 * i + 3] - rgba[4 * i - 1]) + abs(rgba[4 * i + 3] - rgba[4 * (i - width) + 3]));
    return (float)sum / (float)(2 * count);
}

/* Turns the brightness in alpha into heights, and returns the texels of height for each of their steps. */
static float guess_heights(uint8_t *rgba, size_t width, size_t height, float mean)
{
    round_heights(rgba, width, height);
    return float_min(GUESSED_HEIGHT / float_max(mean, DARKEST_MEAN),
                     STEEPEST_MEAN / float_max(mean_step(rgba, width, width * height), 1e-3f));
}

static void write_gloss(uint8_t *rgba, size_t width, size_t height, Image gloss)
{
    for (size_t y = 0; y < height; y++) {
        const size_t row = y * (size_t)gloss.height / height * (size_t)gloss.width;
        for (size_t x = 0; x < width; x++, rgba += 4)
            rgba[3] = gloss.pixels ? brightness(gloss.pixels + 4 * (row + x * (size_t)gloss.width / width)) : 0;
    }
}

void normal_map_texels(Image lead, const Replacement *layers, const Palette *palette, float depth, uint8_t *rgba)
{
    const size_t width = (size_t)lead.width, height = (size_t)lead.height, count = width * height;
    const bool given = is_given(layers);
    texels_expand(lead, palette, EXPAND_PLAIN, rgba);
    if (!given || !layers->normal.pixels) {
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += rgba[4 * i + 3] = brightness(rgba + 4 * i);
        const float bump = given && layers->bump.pixels ? BUMP_HEIGHT / 255 : 0;
        write_normals(rgba, width, height,
                      given ? bump : depth * guess_heights(rgba, width, height, (float)sum / (float)count));
    }
    if (given)
        write_gloss(rgba, width, height, layers->gloss);
    for (size_t i = 0; !given && i < count; i++)
        rgba[4 * i + 3] = (uint8_t)((float)rgba[4 * i + 3] * GUESSED_GLOSS);
}

GLuint normal_map_texture(Gpu *gpu, Image colour, const Replacement *layers)
{
    const Image lead = normal_map_lead(colour, layers);
    uint8_t *rgba = malloc(4 * (size_t)lead.width * (size_t)lead.height);
    if (!rgba)
        return 0;
    normal_map_texels(lead, layers, &gpu->palette, SKIN_DEPTH, rgba);
    const GLuint texture = texture_from_texels(gpu, rgba, lead.width, lead.height, TEXTURE_MIPMAPS);
    free(rgba);
    return texture;
}

int8_t normal_map_pack_axes(const int8_t normal[3], Vec3 right, Vec3 up)
{
    const Vec3 out = vec3_normalize(vec3(normal[0], normal[1], normal[2]));
    const Vec3 first = vec3_normalize(vec3_cross(abs(normal[2]) > 100 ? vec3(1, 0, 0) : vec3(0, 0, 1), out));
    const double turn = atan2f(vec3_dot(right, vec3_cross(out, first)), vec3_dot(right, first)) / (2 * PI);
    const int steps = float_to_int((turn + 1) * TURN_STEPS + 0.5) & (TURN_STEPS - 1);
    return (int8_t)(vec3_dot(up, vec3_cross(out, right)) < 0 ? steps - TURN_STEPS : steps);
}
