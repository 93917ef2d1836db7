#include "engine/host/commands/model_cvars.h"

#define FIELD(field) CVAR_FIELD(ModelSettings, field)

static const CvarSpec cvars[] = {
    {"gl_overbright_models", "1", "Let light make models up to twice as bright as their skins", FIELD(overbright),
     .flags = CVAR_SAVED},
    {"gl_smoothmodels", "1", "Shade models smoothly; 0 shades each triangle flat", FIELD(smooth)},
    {"gl_affinemodels", "0", "Map skins without perspective, as the software renderer did", FIELD(affine)},
    {"gl_nocolors", "0", "Ignore players' shirt and pants colours", FIELD(no_colours)},
    {"r_shadows", "0", "Darkness of the shadows under models, from 0 to 1", FIELD(shadows), .flags = CVAR_SAVED,
     .max = 1},
    {"cl_gun_fovscale", "1", "How much the weapon keeps its shape when fov is above 90, from 0 to 1",
     FIELD(gun_fov_scale), .flags = CVAR_SAVED, .max = 1},
    {"r_skinning", "gpu", "Where skeletal models are posed: gpu or cpu", FIELD(skinning)},
    {"r_particles", "1", "Particles: 0 none, 1 round, 2 square", FIELD(particle_shape), .flags = CVAR_SAVED,
     .max = PARTICLES_SQUARE},
    {"r_particle_style", "0", "0 for the classic effects, 1 for smoke, sparks, blood, embers and bubbles",
     FIELD(particle_style), .flags = CVAR_SAVED, .max = PARTICLES_ENHANCED},
    {"cl_maxparticles", "2000000", "The most particles alive at once", FIELD(max_particles), .max = 1 << 24},
    {"r_coronas", "0", "Strength of the glow around dynamic lights", FIELD(coronas), .flags = CVAR_SAVED, .max = 4},
    {"gl_flashblend", "0", "Draw dynamic lights as glowing balls, and light no walls with them", FIELD(flash_blend),
     .flags = CVAR_SAVED},
};

bool model_cvars_declare(Console *console, ModelSettings *settings)
{
    *settings = (ModelSettings){.gravity = 800, .fov = 90};
    return cvar_declare(console, cvars, COUNT_OF(cvars), settings);
}
