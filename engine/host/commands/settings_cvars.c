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

static const CvarSpec render_cvars[] = {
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
    {"r_softemu", "0", "Keeps to the palette: 1 dithered, 2 with square texels too, 3 as the software renderer",
     FIELD(palette_look), CVAR_SAVED, PALETTE_LOOK_OFF, PALETTE_LOOK_RAW},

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
    {"r_gloss", "1", "With r_pixellight, the strength of highlights", FIELD(gloss), CVAR_SAVED, 0, 4},
    {"r_glosspower", "32", "With r_pixellight, the specular exponent: more makes highlights smaller",
     FIELD(gloss_power), CVAR_SAVED, 1, 1024},
    {"r_shadowlights", "6", "With r_pixellight, how many of the nearest lights cast shadows", FIELD(shadow_lights),
     CVAR_SAVED, 0, MOST_SHADOW_LIGHTS},
    {"r_shadowsize", "512", "Texels along a side of a map light's shadow cube; passing lights get half",
     FIELD(shadow_size), CVAR_SAVED, 64, 1024},

    {"r_ambientocclusion", "0", "Darkens corners, and the floor at models' feet", FIELD(ambient_occlusion), CVAR_SAVED},
    {"r_modellight", "0", "Lights models from the direction of the map's lights", FIELD(model_light), CVAR_SAVED},
    {"r_modelshadows", "0", "Darkness of the soft shadows that models cast in the map's light", FIELD(model_shadows),
     CVAR_SAVED, 0, 1},
    {"r_reflections", "0", "Water and slime reflect the sky and their surroundings", FIELD(reflections), CVAR_SAVED},

    {"r_bloom", "0", "Strength of the haze round fullbright texels, bright sprites and flames", FIELD(bloom),
     CVAR_SAVED, 0, 4},
    {"r_softparticles", "0", "Fades smoke and flame as they near a surface", FIELD(soft_particles), CVAR_SAVED},
    {"r_dither", "0", "Hides the bands in fog with a fine pattern", FIELD(dither), CVAR_SAVED},

    {"r_drawworld", "1", "Draws the map", FIELD(draw_world)},
    {"r_drawentities", "1", "Draws models, sprites and brush entities", FIELD(draw_entities)},
    {"r_novis", "0", "Ignores the map's vis, and so lets all liquids be translucent", FIELD(no_vis), CVAR_SAVED},
    {"r_occlusion", "1", "Leaves out what walls hide: 0 never, 1 in heavy views where it pays, 2 always",
     FIELD(occlusion), .max = OCCLUSION_ALWAYS},
    {"r_fullbright", "0", "Draws textures without light", FIELD(unlit)},
    {"r_lightmap", "0", "Draws light without textures", FIELD(lightmap_only)},
    {"r_showtris", "0", "Outlines triangles: 1 all that are drawn, 2 those in sight", FIELD(show_triangles), 0, 0, 2},
    {"r_speeds", "0", "Shows each frame's CPU and GPU time, draws and uploads", FIELD(speeds)},
    {"gl_finish", "0", "Waits for the GPU at the end of each frame", FIELD(finish)},
};

#define MODEL_FIELD(field) CVAR_FIELD(ModelSettings, field)

static const CvarSpec model_cvars[] = {
    {"gl_overbright_models", "1", "Let light make models up to twice as bright as their skins", MODEL_FIELD(overbright),
     .flags = CVAR_SAVED},
    {"gl_smoothmodels", "1", "Shade models smoothly; 0 shades each triangle flat", MODEL_FIELD(smooth)},
    {"gl_affinemodels", "0", "Map skins without perspective, as the software renderer did", MODEL_FIELD(affine)},
    {"gl_nocolors", "0", "Ignore players' shirt and pants colours", MODEL_FIELD(no_colours)},
    {"r_shadows", "0", "Darkness of the shadows under models, from 0 to 1", MODEL_FIELD(shadows), .flags = CVAR_SAVED,
     .max = 1},
    {"cl_gun_fovscale", "1", "How much the weapon keeps its shape when fov is above 90, from 0 to 1",
     MODEL_FIELD(gun_fov_scale), .flags = CVAR_SAVED, .max = 1},
    {"r_lod", "1", "Draws distant models with fewer triangles, straying by less than this many pixels; 0 is off",
     MODEL_FIELD(lod_pixels), .flags = CVAR_SAVED, .max = 8},
    {"cl_gun_x", "0", "Move the weapon to the right", MODEL_FIELD(gun_right), CVAR_SAVED, -1000, 1000},
    {"cl_gun_y", "0", "Move the weapon up", MODEL_FIELD(gun_up), CVAR_SAVED, -1000, 1000},
    {"cl_gun_z", "0", "Move the weapon forwards", MODEL_FIELD(gun_forward), CVAR_SAVED, -1000, 1000},
    {"r_skinning", "gpu", "Where skeletal models are posed: gpu or cpu", MODEL_FIELD(skinning)},
    {"r_particles", "1", "Particles: 0 none, 1 round, 2 square", MODEL_FIELD(particle_shape), .flags = CVAR_SAVED,
     .max = PARTICLES_SQUARE},
    {"r_particle_style", "0", "0 for the classic effects, 1 for smoke, sparks, blood, embers and bubbles",
     MODEL_FIELD(particle_style), .flags = CVAR_SAVED, .max = PARTICLES_ENHANCED},
    {"cl_maxparticles", "2000000", "The most particles alive at once", MODEL_FIELD(max_particles), .max = 1 << 24},
    {"r_coronas", "0", "Strength of the glow around dynamic lights", MODEL_FIELD(coronas), .flags = CVAR_SAVED,
     .max = 4},
    {"gl_flashblend", "0", "Draw dynamic lights as glowing balls, and light no walls with them",
     MODEL_FIELD(flash_blend), .flags = CVAR_SAVED},
};

#define ASSET_FIELD(field) CVAR_FIELD(AssetSettings, field), .flags = CVAR_SAVED

static const CvarSpec asset_cvars[] = {
    {"external_ents", "1", "Take a map's entities from an .ent file, from the next map on", ASSET_FIELD(external_ents)},
    {"external_vis", "1", "Take a map's visibility from a .vis file, from the next map on", ASSET_FIELD(external_vis)},
    {"external_textures", "1", "Use texture packs, from the next map on", ASSET_FIELD(external_textures)},
    {"r_enhancedmodels", "1", "Draw an IQM, MD3 or MD5 model in place of the MDL beside it, from the next map on",
     ASSET_FIELD(enhanced_models)},
};

bool render_cvars_declare(Console *console, RenderSettings *settings)
{
    if (!cvar_declare(console, render_cvars, COUNT_OF(render_cvars), settings))
        return false;
    read_texture_mode(settings, cvar_find(console, "gl_texturemode"));
    return true;
}

bool model_cvars_declare(Console *console, ModelSettings *settings)
{
    *settings = (ModelSettings){.gravity = 800, .fov = 90};
    return cvar_declare(console, model_cvars, COUNT_OF(model_cvars), settings);
}

bool asset_cvars_declare(Console *console, AssetSettings *settings)
{
    return cvar_declare(console, asset_cvars, COUNT_OF(asset_cvars), settings);
}
