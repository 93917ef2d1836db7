#include "renderer_gl/models/mesh_order.h"

#include "engine/base/arena.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

/* How many of the latest corners are searched for the next vertex to fan around. */
enum { RECENT_CORNERS = 30 };

typedef struct {
    const uint32_t *indices;
    uint32_t *first_corner; /* of each vertex: a list through `next_corner` */
    uint32_t *next_corner;
    uint32_t *waiting; /* each vertex's triangles that are not yet taken */
    bool *taken;
    uint32_t *ordered;
    size_t count;
} Walk;

static void take_fan(Walk *walk, uint32_t vertex)
{
    for (uint32_t corner = walk->first_corner[vertex]; corner != NONE; corner = walk->next_corner[corner]) {
        if (walk->taken[corner / 3])
            continue;
        walk->taken[corner / 3] = true;
        for (uint32_t i = 0; i < 3; i++) {
            walk->ordered[walk->count] = walk->indices[corner / 3 * 3 + i];
            walk->waiting[walk->ordered[walk->count++]]--;
        }
    }
}

/* Choosing the vertex with the fewest triangles left avoids isolated triangles that must be fetched later. */
static uint32_t nearly_finished_vertex(const Walk *walk)
{
    uint32_t best = NONE;
    for (size_t i = walk->count > RECENT_CORNERS ? walk->count - RECENT_CORNERS : 0; i < walk->count; i++) {
        const uint32_t vertex = walk->ordered[i];
        if (walk->waiting[vertex] > 0 && (best == NONE || walk->waiting[vertex] < walk->waiting[best]))
            best = vertex;
    }
    return best;
}

void mesh_order_triangles(uint32_t *indices, size_t triangle_count, size_t vertex_count)
{
    const size_t corners = 3 * triangle_count;
    Arena arena = {0};
    Walk walk = {indices,
                 ARENA_NEW(&arena, uint32_t, vertex_count),
                 ARENA_NEW(&arena, uint32_t, corners),
                 ARENA_NEW(&arena, uint32_t, vertex_count),
                 ARENA_NEW(&arena, bool, triangle_count),
                 ARENA_NEW(&arena, uint32_t, corners)};
    if (walk.first_corner && walk.next_corner && walk.waiting && walk.taken && walk.ordered && corners < NONE) {
        memset(walk.first_corner, 0xFF, vertex_count * sizeof *walk.first_corner);
        for (size_t corner = corners; corner-- > 0;) {
            walk.next_corner[corner] = walk.first_corner[indices[corner]];
            walk.first_corner[indices[corner]] = (uint32_t)corner;
            walk.waiting[indices[corner]]++;
        }
        for (size_t start = 0; start < triangle_count; start++)
            for (uint32_t vertex = walk.taken[start] ? NONE : indices[3 * start]; vertex != NONE;
                 vertex = nearly_finished_vertex(&walk))
                take_fan(&walk, vertex);
        memcpy(indices, walk.ordered, corners * sizeof *indices);
    }
    arena_free(&arena);
}

size_t mesh_order_vertices(uint32_t *indices, size_t triangle_count, size_t vertex_count, uint32_t *old_numbers)
{
    uint32_t *numbers = calloc(vertex_count, sizeof *numbers); /* from 1 */
    uint32_t used = 0;
    for (size_t i = 0; numbers && i < 3 * triangle_count; i++) {
        if (numbers[indices[i]] == 0) {
            old_numbers[used] = indices[i];
            numbers[indices[i]] = ++used;
        }
        indices[i] = numbers[indices[i]] - 1;
    }
    free(numbers);
    return used;
}
