#include "engine/assets/assets.h"
#include "engine/files/files.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/models/mdl.h"
#include "tests/support/captured_log.h"
#include "tests/support/test.h"

typedef struct {
    Assets *assets;
    void (*check)(const Model *model, void *user);
    void *user;
    int count;
} Tour;

static void visit_file(void *user, const char *name, const FileInfo *info)
{
    Tour *tour = user;
    Error error;
    const Model *model = assets_acquire_model(tour->assets, name, &error);
    assert_ok(model != NULL, error);
    tour->check(model, tour->user);
    tour->count++;
    assets_release_model(tour->assets, model);
    assets_collect(tour->assets);
}

static void check_each(const char *extension, void (*check)(const Model *model, void *user), void *user)
{
    CapturedLog log = {0};
    Files *files = files_create(captured_log(&log));
    Tour tour = {assets_create(files, (Jobs){0}, captured_log(&log)), check, user};
    Error error;
    assert_ok(
        files_mount(files, &(SearchPath){(const char *[]){test_data_folder()}, 1, (const char *[]){"id1"}, 1}, &error),
        error);
    assert_ok(assets_reset(tour.assets, &error), error);
    files_list(files, "", extension, visit_file, &tour);
    assert_true(tour.count > 10);
    assert_string_equal(captured_text(&log), "");
    assets_destroy(tour.assets);
    files_destroy(files);
    captured_free(&log);
}

/* The light compiler packs lightmaps end to end, each face's padded to 4 luxels, so one wrong size shows. */
static void check_lightmaps(const Model *model, void *user)
{
    const Bsp *bsp = model->bsp;
    size_t used = 0;
    bool has_spare_classic_lightmaps = false;
    for (const BspFace *face = bsp->faces; face < bsp->faces + bsp->face_count; face++) {
        used += ((size_t)face->style_count * face->light_size[0] * face->light_size[1] + 3) & ~(size_t)3;
        has_spare_classic_lightmaps |= face->light_shift != 4;
    }
    if (has_spare_classic_lightmaps)
        assert_true(used < bsp->luxel_count);
    else
        assert_int_equal(used, (bsp->luxel_count + 3) & ~(size_t)3);
}

static void every_map_loads_and_its_lightmaps_fill_its_light(void **state)
{
    check_each(".bsp", check_lightmaps, NULL);
}

static void sum_directions(const Model *model, void *user)
{
    Vec3 *sums = user;
    for (uint32_t pose = 0; model->kind == MODEL_MDL && pose < model->mdl->pose_count; pose++) {
        const Mdl *mdl = model->mdl;
        for (const uint16_t *corners = mdl->indices; corners < mdl->indices + 3 * mdl->triangle_count; corners += 3) {
            MdlPoint points[3];
            Vec3 at[3];
            for (int i = 0; i < 3; i++) {
                points[i] = mdl->points[pose * mdl->point_count + mdl->vertices[corners[i]].point];
                at[i] = mdl_point_position(mdl, points[i]);
            }
            const Vec3 normal = vec3_normalize(vec3_cross(vec3_sub(at[2], at[0]), vec3_sub(at[1], at[0])));
            for (int i = 0; i < 3; i++)
                sums[points[i].normal] = vec3_add(sums[points[i].normal], normal);
        }
    }
}

static void every_model_loads_and_each_normal_byte_points_as_the_table_says(void **state)
{
    Vec3 sums[MDL_NORMALS] = {0};
    check_each(".mdl", sum_directions, sums);
    for (int i = 0; i < MDL_NORMALS; i++)
        assert_true(vec3_dot(vec3_normalize(sums[i]), mdl_normals[i]) > cosf(radians(10)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_loads_and_its_lightmaps_fill_its_light),
        cmocka_unit_test(every_model_loads_and_each_normal_byte_points_as_the_table_says),
    };
    return RUN_DATA_TESTS(tests, NEEDS_GAME_DATA);
}
