/* What GPU particles collide with, for glsl/particles/gpu_particle_world.glsl: the world's tree in a texture, and the
 * nearest brush entities. A zeroed GpuParticleWorld is empty space. */
#pragma once

#include "renderer_gl/gpu/program.h"

/* A shader that includes gpu_particle_world.glsl starts its lists with these. */
#define GPU_PARTICLE_WORLD_SAMPLERS "nodes"
#define GPU_PARTICLE_WORLD_UNIFORMS "tree", "brushes"
enum { GPU_PARTICLE_WORLD_UNIFORM_COUNT = 2 };

typedef struct {
    Handle id;
    GLuint nodes;
    bool has_tree;
} GpuParticleWorld;

/* Uploads `model`, which may be NULL, unless it is there already. A tree too large for a texture is empty space. */
void gpu_particle_world_follow(GpuParticleWorld *world, Gpu *gpu, const Model *model);
/* For the current program, and a scene whose world was the last to be followed. */
void gpu_particle_world_bind(const GpuParticleWorld *world, Gpu *gpu, const Scene *scene, const Program *program);
void gpu_particle_world_free(GpuParticleWorld *world, Gpu *gpu);
