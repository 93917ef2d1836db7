/* What motes collide with, for glsl/particles/gpu_particle_world.glsl: the world's tree in a texture, and the nearest
 * brush entities. A zeroed MoteWorld is empty space. */
#pragma once

#include "renderer_gl/gpu/program.h"

/* A shader that includes gpu_particle_world.glsl starts its lists with these. */
#define MOTE_WORLD_SAMPLERS "nodes"
#define MOTE_WORLD_UNIFORMS "tree", "brushes"
enum { MOTE_WORLD_UNIFORM_COUNT = 2 };

typedef struct {
    Handle id;
    GLuint nodes;
    bool has_tree;
} MoteWorld;

/* Uploads `model`, which may be NULL, unless it is there already. A tree too large for a texture is empty space. */
void mote_world_follow(MoteWorld *world, Gpu *gpu, const Model *model);
/* For the current program, and a scene whose world was the last to be followed. */
void mote_world_bind(const MoteWorld *world, Gpu *gpu, const Scene *scene, const Program *program);
void mote_world_free(MoteWorld *world, Gpu *gpu);
