#include "engine/host/commands/settings_cvars.h"

#include "engine/base/text.h"

#define FIELD(field) CVAR_FIELD(RenderSettings, field)

/* Anything that names no mode is the default one. */
static void read_texture_mode(void *owner, const Cvar *cvar)
{
    static const char *const names[TEXTURE_MODES] = {
        "GL_NEAREST", "GL_NEAREST_MIPMAP_NEAREST", "GL_NEAREST_MIPMAP_LINEAR",
        "GL_LINEAR",  "GL_LINEAR_MIPMAP_NEAREST",  "GL_LINEAR_MIPMAP_LINEAR",
    };
    RenderSettings *settings = owner;
    settings->texture_mode = TEXTURE_LINEAR_MIPMAP_LINEAR;
    for (int mode = 0; mode < TEXTURE_MODES; mode++)
        if (text_equal_fold(cvar_text(cvar), names[mode]) || text_to_int(cvar_text(cvar)) == mode + 1)
            settings->texture_mode = (TextureMode)mode;
}

static const CvarSpec cvars[] = {
    {"gamma", "1", "Below 1 brightens the dark parts of the picture", FIELD(gamma), CVAR_SAVED, 0.25f, 2},
    {"contrast", "1", "Multiplies the brightness of the picture", FIELD(contrast), CVAR_SAVED, 1, 2},
    {"vid_fsaa", "0", "Samples for each pixel, to smooth edges", FIELD(samples), CVAR_SAVED | CVAR_PLAYER_ONLY, 0, 8},
    {"r_scale", "1", "Draws the view this many times smaller, and enlarges it", FIELD(scale), CVAR_SAVED, 1, 16},
    {"r_waterwarp", "1", "Under water the view is 0 still, 1 rippled, 2 swayed", FIELD(water_warp), CVAR_SAVED, 0, 2},
    {"r_clearcolor", "2", "The palette index of the void outside a map", FIELD(clear_colour), CVAR_SAVED, 0, 255},
    {"r_oit", "0", "Blends translucent things by weight, so that they may cross", FIELD(order_independent), CVAR_SAVED},

    {"gl_texturemode", "GL_LINEAR_MIPMAP_LINEAR", "The texture filter, from GL_NEAREST to GL_LINEAR_MIPMAP_LINEAR",
     .flags = CVAR_SAVED, .changed = read_texture_mode},
    {"gl_texture_anisotropy", "1", "Sharpens textures that are seen at a slant", FIELD(anisotropy), CVAR_SAVED, 1, 16},
    {"gl_picmip", "0", "Blurs textures by leaving out this many of their largest mipmaps", FIELD(skipped_mips), 0, 0,
     8},
    {"r_softemu", "0", "The software renderer's look: the map's own mipmaps, and light through the colormap",
     FIELD(software_look), CVAR_SAVED},

    {"gl_overbright", "1", "Lets light make a texture up to twice as bright", FIELD(overbright), CVAR_SAVED},
    {"gl_fullbrights", "1", "The palette's last 32 colours, and glow layers, shine in the dark", FIELD(fullbrights),
     CVAR_SAVED},
    {"r_dynamic", "1", "Rockets, explosions and muzzle flashes cast light", FIELD(dynamic_lights), CVAR_SAVED},
    {"r_litwater", "1", "Shades liquids that have lightmaps", FIELD(lit_liquids)},
    {"r_fastsky", "0", "Draws the sky in one flat colour", FIELD(fast_sky)},
    {"r_skyalpha", "1", "How opaque the sky's front layer is", FIELD(sky_alpha), 0, 0, 1},
    {"gl_zfix", "1", "Draws doors and lifts behind walls that they lie flush with", FIELD(bias_brush_entities)},

    {"r_pixellight", "0", "Lights each pixel, with shadows, normal maps and gloss", FIELD(pixel_light), CVAR_SAVED},
    {"r_relief", "1", "With r_pixellight, relief for textures with no normal map: 1 in dynamic light, 2 everywhere",
     FIELD(normal_map), CVAR_SAVED, NORMAL_MAP_NOWHERE, NORMAL_MAP_EVERYWHERE},
    {"r_glosspower", "32", "With r_pixellight, the specular exponent: more makes highlights smaller",
     FIELD(gloss_power), CVAR_SAVED, 1, 1024},
    {"r_shadowlights", "6", "With r_pixellight, how many of the nearest lights cast shadows", FIELD(shadow_lights),
     CVAR_SAVED, 0, MOST_SHADOW_LIGHTS},
    {"r_shadowsize", "512", "Texels along a side of a map light's shadow cube; passing lights get half",
     FIELD(shadow_size), CVAR_SAVED, 64, 1024},

    {"r_bloom", "0", "Strength of the haze round fullbright texels", FIELD(bloom), CVAR_SAVED, 0, 4},
    {"r_softparticles", "0", "Fades smoke and flame as they near a surface", FIELD(soft_particles), CVAR_SAVED},
    {"r_dither", "0", "Hides the bands in fog with a fine pattern", FIELD(dither), CVAR_SAVED},

    {"r_drawworld", "1", "Draws the map", FIELD(draw_world)},
    {"r_drawentities", "1", "Draws models, sprites and brush entities", FIELD(draw_entities)},
    {"r_novis", "0", "Ignores the map's vis, and so lets all liquids be translucent", FIELD(no_vis), CVAR_SAVED},
    {"r_fullbright", "0", "Draws textures without light", FIELD(unlit)},
    {"r_lightmap", "0", "Draws light without textures", FIELD(lightmap_only)},
    {"r_showtris", "0", "Outlines triangles: 1 all that are drawn, 2 those in sight", FIELD(show_triangles), 0, 0, 2},
    {"r_speeds", "0", "Shows each frame's CPU and GPU time, draws and uploads", FIELD(speeds)},
    {"gl_finish", "0", "Waits for the GPU at the end of each frame", FIELD(finish)},
};

bool render_cvars_declare(Console *console, RenderSettings *settings)
{
    if (!cvar_declare(console, cvars, COUNT_OF(cvars), settings))
        return false;
    read_texture_mode(settings, cvar_find(console, "gl_texturemode"));
    return true;
}
