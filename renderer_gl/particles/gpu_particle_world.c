#include "renderer_gl/particles/gpu_particle_world.h"

#include "engine/formats/bsp/bsp.h"
#include "renderer_gl/frustum.h"

#include <stdlib.h>

enum { NODES_IN_LINE = 512, MOST_BRUSHES = 16 };

/* Two texels. A negative child is a leaf's contents. */
typedef struct {
    Vec3 normal;
    float distance;
    float children[4];
} WorldNode;

static int32_t child_code(const BspHull *hull, int32_t child)
{
    return child >= 0 ? child : int_min(bsp_hull_contents(hull, child), CONTENTS_EMPTY);
}

void gpu_particle_world_follow(GpuParticleWorld *world, Gpu *gpu, const Model *model)
{
    const Handle id = model ? model->id : (Handle){0};
    if (world->nodes && handle_equal(world->id, id))
        return;
    const BspHull *hull = model ? &model->bsp->hulls[0] : NULL;
    const size_t lines = hull ? hull->node_count / NODES_IN_LINE + 1 : 0;
    WorldNode *nodes =
        hull && lines <= (size_t)gpu->limits.texture_size ? calloc(lines * NODES_IN_LINE, sizeof *nodes) : NULL;
    for (uint32_t i = 0; nodes && i < hull->node_count; i++) {
        const BspNode *node = &hull->nodes[i];
        nodes[i] =
            (WorldNode){node->plane.normal,
                        node->plane.distance,
                        {(float)child_code(hull, node->children[0]), (float)child_code(hull, node->children[1])}};
    }
    world->id = id;
    world->has_tree = nodes != NULL;
    gpu_edit_texture(gpu, GL_TEXTURE_2D, &world->nodes);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 2 * NODES_IN_LINE, nodes ? (GLsizei)lines : 1, 0, GL_RGBA, GL_FLOAT,
                 nodes);
    gpu->stats.bytes_uploaded += nodes ? lines * NODES_IN_LINE * sizeof *nodes : 0;
    free(nodes);
}

/* A brush entity, as three vec4 of the shader's `brushes`. */
typedef struct {
    Vec3 origin;
    float root;
    Vec3 mins;
    float distance; /* from the nearest eye */
    Vec3 maxs;
    float unused;
} WorldBrush;

static int32_t root_of(const Bsp *bsp, uint32_t submodel)
{
    return child_code(&bsp->hulls[0], bsp->models[submodel].roots[0]);
}

static float distance_from_views(const Scene *scene, Box box)
{
    float nearest = INFINITY;
    for (size_t i = 0; i < scene->views.count; i++)
        nearest = float_min(vec3_length(box_gap(box, scene->views.items[i].origin)), nearest);
    return nearest;
}

/* Several views may list the same door. */
static bool is_listed(const WorldBrush *brushes, int count, const WorldBrush *brush)
{
    for (int i = 0; i < count; i++)
        if (brushes[i].root == brush->root && vec3_equal(brushes[i].origin, brush->origin))
            return true;
    return false;
}

static int gather_brushes(const Scene *scene, WorldBrush brushes[MOST_BRUSHES])
{
    const Bsp *bsp = scene->world->bsp;
    int count = 0;
    for (size_t i = 0; i < scene->entities.count; i++) {
        const SceneEntity *entity = &scene->entities.items[i];
        if (entity->model != scene->world || entity->flags & ENTITY_STATIC || !vec3_equal(entity->angles, (Vec3){0}))
            continue;
        const Box box = box_move(bsp->models[entity->submodel].bounds, entity->origin);
        const WorldBrush brush = {entity->origin, (float)root_of(bsp, entity->submodel), box.mins,
                                  distance_from_views(scene, box), box.maxs};
        if (is_listed(brushes, count, &brush))
            continue;
        int at = count;
        count = int_min(count + 1, MOST_BRUSHES);
        for (; at > 0 && brush.distance < brushes[at - 1].distance; at--)
            if (at < MOST_BRUSHES)
                brushes[at] = brushes[at - 1];
        if (at < MOST_BRUSHES)
            brushes[at] = brush;
    }
    return count;
}

void gpu_particle_world_bind(const GpuParticleWorld *world, Gpu *gpu, const Scene *scene, const Program *program)
{
    WorldBrush brushes[MOST_BRUSHES];
    const int count = world->has_tree ? gather_brushes(scene, brushes) : 0;
    glUniform2i(program->uniforms[0], world->has_tree ? root_of(scene->world->bsp, 0) : CONTENTS_EMPTY, count);
    if (count > 0)
        glUniform4fv(program->uniforms[1], 3 * count, (const GLfloat *)brushes);
    gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, world->nodes, SAMPLER_NEAREST);
}

void gpu_particle_world_free(GpuParticleWorld *world, Gpu *gpu)
{
    gpu_delete_texture(gpu, &world->nodes);
    *world = (GpuParticleWorld){0};
}
