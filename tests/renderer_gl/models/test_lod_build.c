#include "engine/formats/models/md3.h"
#include "renderer_gl/models/lod/lod_build.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/support/test.h"

enum { BANDS = 10 };

static LodBuild *built(const Model *model)
{
    LodBuild *build = lod_build_create(model, false);
    assert_non_null(build);
    lod_build_run(build);
    assert_true(build->is_finished);
    return build;
}

static uint32_t triangles_of(const LodLevel *level)
{
    return level->part_starts[LOD_MOST_PARTS] - level->part_starts[0];
}

/* The least error of the levels that lack a vertex. */
static float error_without(const Model *model, uint32_t vertex)
{
    LodBuild *build = built(model);
    float error = INFINITY;
    for (const LodLevel *level = build->levels; level < build->levels + build->level_count; level++) {
        bool has_it = false;
        for (uint32_t i = 0; i < 3 * triangles_of(level); i++)
            has_it |= build->indices.items[3 * level->part_starts[0] + i] == vertex;
        error = has_it ? error : float_min(error, level->error);
    }
    lod_build_destroy(build);
    return error;
}

static void a_point_that_stands_out_in_one_pose_is_kept(void **state)
{
    Arena arena = {0};
    MdlBuilder ball = mdl_builder_ball(BANDS, &arena);
    const Model *model = mdl_builder_model(&ball, &arena);
    uint32_t spike = 0;
    while (model->mdl->vertices[spike].point != MDL_BALL_SPIKE(BANDS))
        spike++;
    assert_true(error_without(model, spike) >= 16);
    ball.frame_count = 1;
    assert_true(error_without(mdl_builder_model(&ball, &arena), spike) < 16);
    arena_free(&arena);
}

/* The tube is straight, so only the skin needs the vertex. A tenth of the skin is a tenth of the tube's length. */
static void a_point_where_the_skin_is_stretched_is_kept(void **state)
{
    enum { VERTEX = 2 * (IQM_TUBE_SIDES + 1) + 3 };
    Arena arena = {0};
    IqmBuilder tube = iqm_builder_tube(0, 4 * 2 * IQM_TUBE_SIDES, 0, &arena);
    assert_true(error_without(iqm_builder_model(&tube, (Replacement){0}, &arena), VERTEX) < 0.5f);
    tube.vertices[VERTEX].t += 0.1f;
    assert_true(error_without(iqm_builder_model(&tube, (Replacement){0}, &arena), VERTEX) > IQM_TUBE_LENGTH / 20.0f);
    arena_free(&arena);
}

static void levels_are_the_same_in_one_run_or_two(void **state)
{
    Arena arena = {0};
    const MdlBuilder ball = mdl_builder_ball(BANDS, &arena);
    const Model *model = mdl_builder_model(&ball, &arena);
    LodBuild *whole = built(model), *staged = lod_build_create(model, false);
    arena_free(&arena);
    staged->wanted_tolerance = 2;
    lod_build_run(staged);
    assert_true(!staged->is_finished && staged->level_count > 0 && staged->level_count < whole->level_count);
    staged->wanted_tolerance = INFINITY;
    lod_build_run(staged);
    assert_memory_equal(staged->levels, whole->levels, sizeof whole->levels);
    assert_memory_equal(staged->indices.items, whole->indices.items, whole->indices.count * sizeof(uint32_t));
    for (uint32_t i = 1; i < whole->level_count; i++)
        assert_true(whole->levels[i].error >= whole->levels[i - 1].error &&
                    triangles_of(&whole->levels[i]) < triangles_of(&whole->levels[i - 1]));
    lod_build_destroy(whole);
    lod_build_destroy(staged);
}

static void a_build_ends_when_it_is_cancelled_or_over_budget(void **state)
{
    Arena arena = {0};
    const MdlBuilder ball = mdl_builder_ball(BANDS, &arena);
    const Model *model = mdl_builder_model(&ball, &arena);
    LodBuild *whole = built(model), *cancelled = lod_build_create(model, false), *poor = lod_build_create(model, false);
    lod_build_cancel(cancelled);
    lod_build_run(cancelled);
    assert_true(cancelled->is_finished && cancelled->budget.work == 0);
    poor->budget.most_work = whole->budget.work / 2;
    lod_build_run(poor);
    assert_true(poor->is_finished && poor->level_count < whole->level_count);
    assert_true(poor->budget.work < whole->budget.work * 6 / 10);
    lod_build_destroy(whole);
    lod_build_destroy(cancelled);
    lod_build_destroy(poor);
    arena_free(&arena);
}

static void an_unfit_mesh_gets_no_levels(void **state)
{
    enum { FAN, VAST, POINT, SHARED_VERTICES, MANY_POSES, CASES };
    for (int kind = 0; kind < CASES; kind++) {
        Arena arena = {0};
        IqmBuilder tube = iqm_builder_tube(2, 512, kind == MANY_POSES ? LOD_MOST_POSED_VERTICES / 256 : 2, &arena);
        for (size_t i = 0; kind == FAN && i < tube.triangle_count; i++)
            tube.indices[3 * i] = 0;
        SkeletalMesh halves[] = {{"a", 0, 256}, {"b", 256, 256}};
        if (kind == SHARED_VERTICES) {
            tube.meshes = halves;
            tube.mesh_count = 2;
        }
        const Model *model = iqm_builder_model(&tube, (Replacement){0}, &arena);
        SkeletalVertex *vertices = (SkeletalVertex *)model->skeletal->vertices;
        for (size_t i = 0; (kind == VAST || kind == POINT) && i < tube.vertex_count; i++)
            vertices[i].position = vec3_scale(vertices[i].position, kind == VAST ? 1e30f : 0);
        LodBuild *build = lod_build_create(model, false);
        if (build)
            lod_build_run(build);
        assert_true(!build || (build->is_finished && build->level_count == 0));
        lod_build_destroy(build);
        arena_free(&arena);
    }
}

static void a_baked_normal_is_within_a_degree(void **state)
{
    for (int i = 0; i < MDL_NORMALS; i++)
        assert_true(vec3_dot(md3_normal(md3_nearest_normal(vec3_scale(mdl_normals[i], 3))), mdl_normals[i]) >
                    cosf(radians(1)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_that_stands_out_in_one_pose_is_kept),
        cmocka_unit_test(a_point_where_the_skin_is_stretched_is_kept),
        cmocka_unit_test(levels_are_the_same_in_one_run_or_two),
        cmocka_unit_test(a_build_ends_when_it_is_cancelled_or_over_budget),
        cmocka_unit_test(an_unfit_mesh_gets_no_levels),
        cmocka_unit_test(a_baked_normal_is_within_a_degree),
    };
    return RUN_TESTS(tests);
}
