/* How models and particles are drawn. Each field is a cvar, described in engine/host/commands/settings_cvars.c. */
#pragma once

#include "engine/base/common.h"

typedef enum { PARTICLES_OFF, PARTICLES_ROUND, PARTICLES_SQUARE } ParticleShape;
typedef enum { PARTICLES_CLASSIC, PARTICLES_ENHANCED } ParticleStyle;

typedef struct {
    /* These two are not cvars of their own: the host sets them before each frame. */
    float gravity; /* the server's, for particles */
    float fov;     /* as the player set or zoomed it, before it is widened to the window */

    bool overbright;
    bool smooth;
    bool affine;
    bool no_colours;
    float shadows;       /* from none at 0 to the classic half shade at 1 */
    float gun_fov_scale; /* how far the weapon is corrected for a wide field of view, from 0 to 1 */
    float lod_pixels;    /* the most that a level of detail may stray on the screen; 0 for full meshes */
    float gun_right, gun_up, gun_forward; /* in steps of an MDL's grid */
    const char *skinning;                 /* "gpu" or "cpu" */

    int particle_shape; /* a ParticleShape */
    int particle_style; /* a ParticleStyle */
    int max_particles;

    float coronas; /* their strength */
    bool flash_blend;
} ModelSettings;
