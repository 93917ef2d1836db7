#include "renderer_gl/lighting/ambient_occlusion.h"

/* A ray starts this far off the face, and then goes this far along it and out of it. */
#define LIFT 1.5f
#define REACH 40.0f
#define RISE 22.0f

enum { OPEN = -1, SOLID = -2, RAYS = 6 };
/* What a face's search has not reached after this many nodes counts as open. */
enum { MOST_VISITS = 2048 };

typedef struct {
    Surroundings *near;
    const BspHull *hull;
    Vec3 origin, axes[3];
    Vec3 centre, half; /* of the box that the rays stay in */
    int visits;
} Pruner;

static Vec3 along_axes(const Vec3 axes[3], Vec3 vector)
{
    return vec3(vec3_dot(vector, axes[0]), vec3_dot(vector, axes[1]), vec3_dot(vector, axes[2]));
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the map's tree. */
static int prune(Pruner *pruner, int32_t at)
{
    while (at >= 0 && pruner->visits++ < MOST_VISITS) {
        const BspNode *node = &pruner->hull->nodes[at];
        const Vec3 normal = along_axes(pruner->axes, node->plane.normal);
        const float distance = node->plane.distance - vec3_dot(node->plane.normal, pruner->origin);
        const float height = vec3_dot(normal, pruner->centre) - distance;
        if (fabsf(height) > vec3_dot(vec3(fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)), pruner->half)) {
            at = node->children[height < 0];
            continue;
        }
        const int front = prune(pruner, node->children[0]), back = prune(pruner, node->children[1]);
        Surroundings *near = pruner->near;
        if (front == back)
            return front;
        if (near->node_count == SURROUNDINGS_NODES)
            return OPEN;
        near->nodes[near->node_count] = (SurroundingsNode){normal, distance, {front, back}};
        return near->node_count++;
    }
    return at < 0 && bsp_hull_contents(pruner->hull, at) == CONTENTS_SOLID ? SOLID : OPEN;
}

void surroundings_find(Surroundings *near, const Bsp *bsp, int32_t root, const BspFace *face)
{
    const LuxelGrid grid = luxel_grid_of(bsp, face);
    /* The axes follow from the plane alone, so that faces which share one cast the same rays. */
    const Vec3 aside =
        vec3_normalize(vec3_cross(fabsf(grid.normal.z) > 0.8f ? vec3(1, 0, 0) : vec3(0, 0, 1), grid.normal));
    Pruner pruner = {near, &bsp->hulls[0], grid.origin, {aside, vec3_cross(grid.normal, aside), grid.normal}};
    near->grid =
        (LuxelGrid){vec3(0, 0, LIFT), {along_axes(pruner.axes, grid.steps[0]), along_axes(pruner.axes, grid.steps[1])}};
    const Vec3 across = vec3_scale(near->grid.steps[0], (float)(face->light_size[0] - 1) / 2);
    const Vec3 down = vec3_scale(near->grid.steps[1], (float)(face->light_size[1] - 1) / 2);
    pruner.centre = vec3(across.x + down.x, across.y + down.y, LIFT + RISE / 2);
    pruner.half = vec3(fabsf(across.x) + fabsf(down.x) + REACH, fabsf(across.y) + fabsf(down.y) + REACH, RISE / 2);
    /* Large luxels would spread a corner's darkness over the whole face. */
    const float luxel = float_max(vec3_length(grid.steps[0]), vec3_length(grid.steps[1]));
    near->strength = luxel < REACH ? 1 : REACH / luxel;
    near->node_count = 0;
    near->root = bsp->hulls[0].nodes ? prune(&pruner, root) : OPEN;
}

/* The share of a ray that lies before the first solid. */
static float trace(const Surroundings *near, Vec3 start, Vec3 ray)
{
    struct {
        int node;
        float to;
    } pending[SURROUNDINGS_NODES];
    int depth = 0;
    float from = 0, to = 1;
    for (int at = near->root;; at = pending[depth].node) {
        while (at >= 0) {
            const SurroundingsNode *node = &near->nodes[at];
            const float height = vec3_dot(node->normal, start) - node->distance, slope = vec3_dot(node->normal, ray);
            const bool behind = height + slope * from < 0;
            at = node->children[behind];
            if (behind != (height + slope * to < 0)) {
                pending[depth].node = node->children[!behind];
                pending[depth++].to = to;
                to = -height / slope;
            }
        }
        if (at == SOLID)
            return from;
        if (depth == 0)
            return 1;
        from = to;
        to = pending[--depth].to;
    }
}

float surroundings_occlusion(const Surroundings *near, int x, int y)
{
    static const float ways[RAYS][2] = {{0.966f, 0.259f},   {0.259f, 0.966f},   {-0.707f, 0.707f},
                                        {-0.966f, -0.259f}, {-0.259f, -0.966f}, {0.707f, -0.707f}};
    if (near->root < 0)
        return 0;
    const Vec3 start = luxel_grid_point(&near->grid, x, y);
    float sum = 0;
    /* One wall stops half of the rays. A luxel that lies inside the wall must be no darker than one just before it. */
    const float most = RAYS / 2.0f;
    for (int i = 0; i < RAYS && sum < most; i++) {
        const float closeness = 1 - trace(near, start, vec3(REACH * ways[i][0], REACH * ways[i][1], RISE));
        sum += closeness * closeness;
    }
    return (sum < most ? sum / most : 1) * near->strength;
}
