/* Every MDL of SCONCE_TEST_DATA, with and without levels of detail. */
#include "engine/assets/assets.h"
#include "engine/files/files.h"
#include "tests/renderer_gl/models/lod_fixture.h"

typedef struct {
    void **state;
    Assets *assets;
    size_t full_triangles, triangles, covered, strays;
    int failures;
} Tour;

static void visit_model(void *user, const char *name, const FileInfo *info)
{
    Tour *tour = user;
    Error error;
    const Model *model = assets_acquire_model(tour->assets, name, &error);
    assert_ok(model != NULL, error);
    GlFixture *gl = entity_fixture_begin(tour->state);
    gl->renderer->set_palette(gl->renderer, assets_palette(tour->assets));
    gl_fixture_upload(gl, model, NULL);
    lod_fixture_build(gl, model);
    const LodTally tally = lod_fixture_compare(gl, model, 1);
    tour->failures += tally.change > 0 && !lod_tally_is_within_bound(tally);
    tour->full_triangles += tally.full_triangles;
    tour->triangles += tally.triangles;
    tour->covered += tally.covered;
    tour->strays += tally.strays;
    gl->renderer->release_models(gl->renderer);
    assets_release_model(tour->assets, model);
    assets_collect(tour->assets);
}

static void every_model_looks_the_same_with_fewer_triangles(void **state)
{
    Files *files = files_create((Log){0});
    Tour tour = {state, assets_create(files, (Jobs){0}, (Log){0})};
    Error error;
    assert_ok(
        files_mount(files, &(SearchPath){(const char *[]){test_data_folder()}, 1, (const char *[]){"id1"}, 1}, &error),
        error);
    assert_ok(assets_reset(tour.assets, &error), error);
    files_list(files, "progs/", ".mdl", visit_model, &tour);
    assert_int_equal(tour.failures, 0);
    assert_true(tour.strays < tour.covered / 100);
    assert_true(tour.triangles < tour.full_triangles * 3 / 4);
    assets_destroy(tour.assets);
    files_destroy(files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_model_looks_the_same_with_fewer_triangles)};
    if (!test_has(NEEDS_GAME_DATA))
        return TEST_SKIPPED;
    return cmocka_run_group_tests(tests, gl_fixture_open, gl_fixture_close) != 0;
}
