/* Camera paths through every map of SCONCE_TEST_DATA, with and without occlusion culling. */
#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/files/files.h"
#include "tests/renderer_gl/occlusion/occlusion_fixture.h"

#include <stdio.h>

typedef struct {
    void **state;
    Assets *assets;
    OcclusionTally total;
} Tour;

static void visit_map(void *user, const char *name, const FileInfo *info)
{
    Tour *tour = user;
    if (text_starts(name, "maps/b_"))
        return;
    Error error;
    const Model *world = assets_acquire_model(tour->assets, name, &error);
    assert_ok(world != NULL, error);
    GlFixture *gl = gl_fixture_begin(tour->state);
    gl->renderer->set_palette(gl->renderer, assets_palette(tour->assets));
    gl->scene.liquids = (LiquidAlphas){0.5f, 0.5f, 0.5f, 0.5f};
    const char *rounds = getenv("SCONCE_TEST_ROUNDS");
    const OcclusionTally tally = occlusion_fixture_tour(gl, world, rounds ? text_to_int(rounds) : 24);
    tour->total.triangles += tally.triangles;
    tour->total.triangles_culled += tally.triangles_culled;
    printf("%s: %zu of %zu triangles culled\n", name, tally.triangles_culled, tally.triangles);
    gl->renderer->release_models(gl->renderer);
    assets_release_model(tour->assets, world);
    assets_collect(tour->assets);
}

static void every_map_looks_the_same(void **state)
{
    Files *files = files_create((Log){0});
    Tour tour = {state, assets_create(files, (Jobs){0}, (Log){0})};
    Error error;
    assert_ok(
        files_mount(files, &(SearchPath){(const char *[]){test_data_folder()}, 1, (const char *[]){"id1"}, 1}, &error),
        error);
    assert_ok(assets_reset(tour.assets, &error), error);
    files_list(files, "maps/", ".bsp", visit_map, &tour);
    assert_true(tour.total.triangles_culled > tour.total.triangles / 10);
    assets_destroy(tour.assets);
    files_destroy(files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_map_looks_the_same)};
    if (!test_has(NEEDS_GAME_DATA))
        return TEST_SKIPPED;
    return cmocka_run_group_tests(tests, gl_fixture_open, gl_fixture_close) != 0;
}
