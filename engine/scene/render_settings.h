/* How the world and the whole frame are drawn. Each field is a cvar, described in
 * engine/host/commands/settings_cvars.c.
 */
#pragma once

#include "engine/base/common.h"

/* In the order of gl_texturemode's numbers, which start at 1. */
typedef enum {
    TEXTURE_NEAREST,
    TEXTURE_NEAREST_MIPMAP_NEAREST,
    TEXTURE_NEAREST_MIPMAP_LINEAR,
    TEXTURE_LINEAR,
    TEXTURE_LINEAR_MIPMAP_NEAREST,
    TEXTURE_LINEAR_MIPMAP_LINEAR,
    TEXTURE_MODES
} TextureMode;

enum { WATER_WARP_OFF, WATER_WARP_RIPPLE, WATER_WARP_SWAY };

/* Where a texture with no normal map of its own uses one that is generated from its colours. */
typedef enum { NORMAL_MAP_NOWHERE, NORMAL_MAP_IN_DYNAMIC_LIGHT, NORMAL_MAP_EVERYWHERE } NormalMapReach;

/* Values of r_softemu. All but the first keep the view to the palette's colours. */
typedef enum {
    PALETTE_LOOK_OFF,
    PALETTE_LOOK_SUBTLE,   /* dithered */
    PALETTE_LOOK_BALANCED, /* less dithered, and with square texels */
    PALETTE_LOOK_RAW,      /* the map's own mipmaps, and light through the colormap */
} PaletteLook;

enum { OCCLUSION_OFF, OCCLUSION_WHEN_USEFUL, OCCLUSION_ALWAYS };

enum { MOST_SHADOW_LIGHTS = 16 };

typedef struct {
    float gamma, contrast;
    int samples;      /* for each pixel */
    int scale;        /* window pixels along the side of one pixel of the view */
    float water_warp; /* a fraction counts as the next whole number, since configs use one for strength */
    int clear_colour; /* a palette index */
    bool order_independent;

    TextureMode texture_mode;
    float anisotropy;
    int skipped_mips;
    int palette_look; /* a PaletteLook */

    bool overbright, fullbrights;
    bool dynamic_lights;
    bool lit_liquids;
    bool fast_sky;
    float sky_alpha;
    bool bias_brush_entities;

    bool pixel_light; /* see render_settings_light_pixels */
    int normal_map;   /* a NormalMapReach */
    float gloss, gloss_power;
    int shadow_lights, shadow_size;

    bool ambient_occlusion;
    bool model_light;    /* models are lit from the direction of the map's lights */
    float model_shadows; /* their darkness */
    bool reflections;

    float bloom; /* its strength */
    bool soft_particles, dither;

    bool draw_world, draw_entities;
    bool no_vis;
    int occlusion;
    bool unlit, lightmap_only;
    int show_triangles;
    int speeds;
    bool finish;
} RenderSettings;

static inline bool render_settings_use_colormap(const RenderSettings *settings)
{
    return settings->palette_look == PALETTE_LOOK_RAW;
}

/* Whether the enhanced lighting is in use. Takes NULL. */
static inline bool render_settings_light_pixels(const RenderSettings *settings)
{
    return settings && settings->pixel_light && !render_settings_use_colormap(settings);
}
