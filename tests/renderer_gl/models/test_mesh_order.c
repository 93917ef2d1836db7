#include "renderer_gl/models/mesh_order.h"
#include "tests/support/test.h"

#include <string.h>

enum { SIDE = 20, VERTICES = (SIDE + 1) * (SIDE + 1), TRIANGLES = 2 * SIDE * SIDE, CACHE = 16 };

/* A grid, with its triangles dealt out in a scattered order. */
static void make_scattered_grid(uint32_t indices[TRIANGLES][3])
{
    for (uint32_t i = 0; i < TRIANGLES; i++) {
        const uint32_t triangle = i * 337 % TRIANGLES, cell = triangle / 2, corner = cell + cell / SIDE;
        indices[i][0] = corner;
        indices[i][1] = triangle % 2 ? corner + 1 : corner + SIDE + 2;
        indices[i][2] = triangle % 2 ? corner + SIDE + 2 : corner + SIDE + 1;
    }
}

static int vertices_shaded(uint32_t indices[TRIANGLES][3])
{
    int shaded = 0, shaded_at[VERTICES] = {0};
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        int *at = &shaded_at[indices[i / 3][i % 3]];
        if (*at == 0 || shaded - *at >= CACHE)
            *at = ++shaded;
    }
    return shaded;
}

static int compare_triangles(const void *a, const void *b)
{
    return memcmp(a, b, 3 * sizeof(uint32_t));
}

static void the_same_triangles_need_far_fewer_vertices_shaded(void **state)
{
    uint32_t before[TRIANGLES][3], after[TRIANGLES][3], old_numbers[VERTICES];
    make_scattered_grid(before);
    make_scattered_grid(after);
    mesh_order_triangles((uint32_t *)after, TRIANGLES, VERTICES);
    assert_int_equal(mesh_order_vertices((uint32_t *)after, TRIANGLES, VERTICES, old_numbers), VERTICES);
    assert_true(vertices_shaded(before) > 2 * TRIANGLES);
    assert_true(vertices_shaded(after) < TRIANGLES);

    for (int i = 0; i < 3 * TRIANGLES; i++)
        after[i / 3][i % 3] = old_numbers[after[i / 3][i % 3]];
    qsort(before, TRIANGLES, sizeof before[0], compare_triangles);
    qsort(after, TRIANGLES, sizeof after[0], compare_triangles);
    assert_memory_equal(before, after, sizeof before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_same_triangles_need_far_fewer_vertices_shaded)};
    return RUN_TESTS(tests);
}
