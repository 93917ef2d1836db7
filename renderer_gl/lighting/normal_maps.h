/* A surface's relief as one texture: a normal in red (right), green (up) and blue (out), and gloss in alpha. It comes
 * from a pack's _norm, _bump and _gloss images, or is guessed from the colours: bright texels stand out, and shine. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

typedef enum { NORMAL_MAP_NONE, NORMAL_MAP_GUESSED, NORMAL_MAP_GIVEN } NormalMapKind;

/* What to make, under the settings that the Gpu last followed. Here and below, `layers` may be NULL. */
NormalMapKind normal_map_kind(const Gpu *gpu, const Replacement *layers);
/* The image whose size the relief has. */
Image normal_map_lead(Image colour, const Replacement *layers);
/* Writes four bytes for each pixel of `lead`. Safe on any thread. */
void normal_map_texels(Image lead, const Replacement *layers, const Palette *palette, uint8_t *rgba);
/* A GL_TEXTURE_2D with mipmaps, or 0 when memory runs out. */
GLuint normal_map_texture(Gpu *gpu, Image colour, const Replacement *layers);

/* Which way right and up lie on a flat face, in the byte that brush.vert unpacks. `normal` is the vertex's own. */
int8_t normal_map_pack_axes(const int8_t normal[3], Vec3 right, Vec3 up);

static inline bool normal_map_shows_in_baked_light(NormalMapKind kind, const RenderSettings *settings)
{
    return render_settings_light_pixels(settings) && !settings->unlit &&
           (kind == NORMAL_MAP_GIVEN || (kind == NORMAL_MAP_GUESSED && settings->normal_map == NORMAL_MAP_EVERYWHERE));
}
