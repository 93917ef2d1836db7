/* Camera paths through every map of SCONCE_TEST_DATA, with and without occlusion culling. */
#include "engine/base/text.h"
#include "tests/renderer_gl/model_tour.h"
#include "tests/renderer_gl/occlusion/occlusion_fixture.h"

#include <stdio.h>

static void visit_map(void *user, GlFixture *gl, const Model *world)
{
    OcclusionTally *total = user;
    if (text_starts(world->name, "maps/b_"))
        return;
    gl->scene.liquids = (LiquidAlphas){0.5f, 0.5f, 0.5f, 0.5f};
    const char *rounds = getenv("SCONCE_TEST_ROUNDS");
    const OcclusionTally tally = occlusion_fixture_tour(gl, world, rounds ? text_to_int(rounds) : 24);
    total->triangles += tally.triangles;
    total->triangles_culled += tally.triangles_culled;
    printf("%s: %zu of %zu triangles culled\n", world->name, tally.triangles_culled, tally.triangles);
}

static void every_map_looks_the_same(void **state)
{
    OcclusionTally total = {0};
    model_tour(state, gl_fixture_begin, "maps/", ".bsp", visit_map, &total);
    assert_true(total.triangles_culled > total.triangles / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_map_looks_the_same)};
    if (!test_has(NEEDS_GAME_DATA))
        return TEST_SKIPPED;
    return cmocka_run_group_tests(tests, gl_fixture_open, gl_fixture_close) != 0;
}
