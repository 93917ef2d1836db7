/* Normal maps: the normal in red (right), green (up) and blue (out), and gloss in alpha. One is made from a pack's
 * _norm, _bump and _gloss images, or generated from the colours, taking bright texels to be raised and shiny. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

typedef enum { NORMAL_MAP_NONE, NORMAL_MAP_GUESSED, NORMAL_MAP_GIVEN } NormalMapKind;

/* Which kind of normal map to make, under the Gpu's current settings. Here and below, `layers` may be NULL. */
NormalMapKind normal_map_kind(const Gpu *gpu, const Replacement *layers);
/* The image that decides the normal map's size. */
Image normal_map_lead(Image colour, const Replacement *layers);
/* Writes four bytes for each pixel of `lead`. `depth` scales generated relief. Safe on any thread. */
void normal_map_texels(Image lead, const Replacement *layers, const Palette *palette, float depth, uint8_t *rgba);
/* For a skin: a GL_TEXTURE_2D with mipmaps, or 0 when memory runs out. */
GLuint normal_map_texture(Gpu *gpu, Image colour, const Replacement *layers);

/* Which way right and up lie on a flat face, in the byte that brush.vert unpacks. `normal` is the vertex's own. */
int8_t normal_map_pack_axes(const int8_t normal[3], Vec3 right, Vec3 up);

static inline bool normal_map_shows_in_baked_light(NormalMapKind kind, const RenderSettings *settings)
{
    return render_settings_light_pixels(settings) && !settings->unlit &&
           (kind == NORMAL_MAP_GIVEN || (kind == NORMAL_MAP_GUESSED && settings->normal_map == NORMAL_MAP_EVERYWHERE));
}
