#include "tests/renderer_gl/model_tour.h"

#include "engine/assets/assets.h"
#include "engine/files/files.h"

typedef struct {
    void **state;
    GlFixture *(*begin)(void **state);
    ModelVisit *visit;
    void *user;
    Assets *assets;
} Tour;

static void visit_file(void *user, const char *name, const FileInfo *info)
{
    const Tour *tour = user;
    Error error;
    const Model *model = assets_acquire_model(tour->assets, name, &error);
    assert_ok(model != NULL, error);
    GlFixture *gl = tour->begin(tour->state);
    gl->renderer->set_palette(gl->renderer, assets_palette(tour->assets));
    tour->visit(tour->user, gl, model);
    gl->renderer->release_models(gl->renderer);
    assets_release_model(tour->assets, model);
    assets_collect(tour->assets);
}

void model_tour(void **state, GlFixture *(*begin)(void **state), const char *prefix, const char *ending,
                ModelVisit *visit, void *user)
{
    Files *files = files_create((Log){0});
    Tour tour = {state, begin, visit, user, assets_create(files, (Jobs){0}, (Log){0})};
    Error error;
    assert_ok(
        files_mount(files, &(SearchPath){(const char *[]){test_data_folder()}, 1, (const char *[]){"id1"}, 1}, &error),
        error);
    assert_ok(assets_reset(tour.assets, &error), error);
    files_list(files, prefix, ending, visit_file, &tour);
    assets_destroy(tour.assets);
    files_destroy(files);
}
