/* Every MDL of SCONCE_TEST_DATA, with and without levels of detail. */
#include "tests/renderer_gl/model_tour.h"
#include "tests/renderer_gl/models/lod_fixture.h"

typedef struct {
    size_t full_triangles, triangles, covered, strays;
    int failures;
} Tour;

static void visit_model(void *user, GlFixture *gl, const Model *model)
{
    Tour *tour = user;
    gl_fixture_upload(gl, model, NULL);
    lod_fixture_build(gl, model);
    const LodTally tally = lod_fixture_compare(gl, model, 1);
    tour->failures += tally.change > 0 && !lod_tally_is_within_bound(tally);
    tour->full_triangles += tally.full_triangles;
    tour->triangles += tally.triangles;
    tour->covered += tally.covered;
    tour->strays += tally.strays;
}

static void every_model_looks_the_same_with_fewer_triangles(void **state)
{
    Tour tour = {0};
    model_tour(state, entity_fixture_begin, "progs/", ".mdl", visit_model, &tour);
    assert_int_equal(tour.failures, 0);
    assert_true(tour.strays < tour.covered / 100);
    assert_true(tour.triangles < tour.full_triangles * 3 / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_model_looks_the_same_with_fewer_triangles)};
    if (!test_has(NEEDS_GAME_DATA))
        return TEST_SKIPPED;
    return cmocka_run_group_tests(tests, gl_fixture_open, gl_fixture_close) != 0;
}
