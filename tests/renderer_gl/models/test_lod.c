#include "engine/world/skin.h"
#include "renderer_gl/models/lod/lod_queue.h"
#include "renderer_gl/models/lod/lod_upload.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/renderer_gl/models/lod_fixture.h"
#include "tests/support/held_jobs.h"

enum { BANDS = 10, BALL_TRIANGLES = 4 * BANDS * BANDS };

static Model *ball(GlFixture *gl)
{
    const MdlBuilder builder = mdl_builder_ball(BANDS, &gl->arena);
    return mdl_builder_model(&builder, &gl->arena);
}

/* Three meshes with vertices of their own, of which the last two share a skin. */
static Model *tube(GlFixture *gl, uint32_t poses)
{
    enum { RING = IQM_TUBE_SIDES + 1, BAND = 2 * IQM_TUBE_SIDES, PART = 8 * BAND };
    IqmBuilder builder = iqm_builder_tube(4, 3 * PART, poses, &gl->arena);
    SkeletalVertex *vertices = ARENA_NEW(&gl->arena, SkeletalVertex, builder.vertex_count + 2 * RING);
    for (uint32_t i = 0; i < 3 * builder.triangle_count; i++) {
        const uint32_t old = builder.indices[i];
        builder.indices[i] += i / 3 / PART * RING;
        vertices[builder.indices[i]] = builder.vertices[old];
    }
    builder.vertices = vertices;
    builder.vertex_count += 2 * RING;
    builder.meshes = (SkeletalMesh[]){{"a", 0, PART}, {"b", PART, PART}, {"b", 2 * PART, PART}};
    builder.mesh_count = 3;
    Model *model = iqm_builder_model(&builder, (Replacement){STRIP(gl, 40, 120, 40, 120)}, &gl->arena);
    ((Replacement *)model->skeletal->materials)[0].colour = STRIP(gl, INDEX_RED, INDEX_GREEN);
    return model;
}

/* The same tube, held as an MD3 is. */
static Model *keyframed_tube(GlFixture *gl)
{
    Model *model = tube(gl, 4);
    Skeletal *skeletal = (Skeletal *)model->skeletal;
    KeyframePoint *points = ARENA_NEW(&gl->arena, KeyframePoint, skeletal->pose_count * skeletal->vertex_count);
    SkinScratch scratch = {0};
    for (uint32_t pose = 0; pose < skeletal->pose_count; pose++) {
        assert_true(skin_positions(&scratch, skeletal, (CyclePoint){pose, pose, 0}));
        for (uint32_t i = 0; i < 3 * skeletal->vertex_count; i++)
            points[pose * skeletal->vertex_count + i / 3].position[i % 3] =
                (uint16_t)(KEYFRAME_ZERO + KEYFRAME_STEPS_PER_UNIT * scratch.vertices.items[i / 3].position.v[i % 3]);
    }
    skin_scratch_free(&scratch);
    skeletal->keyframes = points;
    return model;
}

static void assert_looks_the_same(GlFixture *gl, const Model *model)
{
    gl->renderer->release_models(gl->renderer);
    gl_fixture_upload(gl, model, NULL);
    lod_fixture_build(gl, model);
    const LodTally tally = lod_fixture_compare(gl, model, 1);
    assert_true(lod_tally_is_within_bound(tally));
    assert_true(tally.strays < tally.covered / 50);
    assert_true(tally.triangles < tally.full_triangles * 3 / 4);
}

static void each_kind_of_model_looks_the_same_with_fewer_triangles(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    assert_looks_the_same(gl, keyframed_tube(gl));
    assert_looks_the_same(gl, tube(gl, 2));
    assert_looks_the_same(gl, tube(gl, 12));
    gl->model_settings.skinning = "cpu";
    assert_looks_the_same(gl, tube(gl, 12));
    const Model *model = ball(gl);
    assert_looks_the_same(gl, model);
    assert_false(lod_tally_is_within_bound(lod_fixture_compare(gl, model, 8)));
}

static void only_a_solid_model_that_is_small_and_often_drawn_is_simplified(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    const Model *model = ball(gl);
    gl_fixture_upload(gl, model, NULL);
    gl->model_settings.lod_pixels = 1;
    const uint32_t backdrop = gl_fixture_draw(gl).triangles;
    entity_show(gl, model, vec3(512, 0, 0));
    for (int frame = 0; frame < 3; frame++)
        assert_int_equal(gl_fixture_draw(gl).triangles - backdrop, BALL_TRIANGLES);
    lod_fixture_build(gl, model);

    static const struct {
        float depth, scale, alpha;
        uint32_t flags;
        bool is_full;
    } cases[] = {
        {512, 1, 1, 0, false},
        {50, 1, 1, 0, true},
        {512, 10, 1, 0, true},
        {512, 1, 0.5f, 0, true},
        {512, 1, 1, ENTITY_WEAPON, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gl->scene.entities.count = 0;
        SceneEntity *entity = entity_show(gl, model, vec3(cases[i].depth, 0, 0));
        entity->scale = cases[i].scale;
        entity->alpha = cases[i].alpha;
        entity->flags = cases[i].flags;
        assert_int_equal(gl_fixture_draw(gl).triangles - backdrop == BALL_TRIANGLES, cases[i].is_full);
    }
}

/* Building palettes is a draw of its own. */
static void a_skeleton_is_left_out_only_where_straight_lines_will_do(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    const Model *model = tube(gl, 12);
    gl_fixture_upload(gl, model, NULL);
    lod_fixture_build(gl, model);
    SceneEntity *entity = entity_show(gl, model, vec3(300, 0, 0));
    entity->blend = 0.5f;
    entity->pose = 1;
    const RenderStats baked = gl_fixture_draw(gl);
    entity->pose = 11;
    const RenderStats swung = gl_fixture_draw(gl);
    assert_int_equal(swung.draws, baked.draws + 1);
    assert_int_equal(swung.total_shaders_compiled, baked.total_shaders_compiled);
}

static void baked_poses_stop_at_a_total(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    BakedModel *large = calloc(1, sizeof *large);
    assert_non_null(large);
    large->twin = (StoredModel){.point_count = LOD_MOST_BAKED_POINTS / 8, .pose_count = 4};
    StoredModel models[] = {{.model = tube(gl, 2)}, {.baked = large}};
    ModelStore store = {.models = {.items = models, .count = 2}, .shelf = {.items = models + 1, .count = 1}};
    lod_upload(&store, models, &(Gpu){.limits.texture_size = 1024}, &(LodBuild){.is_baked = true});
    assert_null(models[0].baked);
    free(large);
}

static bool is_uploaded_after(GlFixture *gl, const Model *model, int releases)
{
    for (int i = 0; i < releases; i++)
        gl->renderer->release_models(gl->renderer);
    const size_t before = gl->renderer->stats(gl->renderer).bytes_uploaded;
    gl_fixture_upload(gl, model, NULL);
    return gl->renderer->stats(gl->renderer).bytes_uploaded > before;
}

static void a_skeletal_model_is_kept_for_one_change_of_level_and_an_mdl_for_several(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    for (int is_mdl = 0; is_mdl < 2; is_mdl++) {
        const Model *model = is_mdl ? ball(gl) : tube(gl, 2);
        assert_true(is_uploaded_after(gl, model, 1));
        assert_false(is_uploaded_after(gl, model, 3));
        assert_false(is_uploaded_after(gl, model, 3));
        assert_int_equal(is_uploaded_after(gl, model, 6), !is_mdl);
    }
}

/* This one uses a renderer of its own, which upsets the fixture's, so it comes last. */
static void no_frame_or_map_change_waits_for_a_build(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    Renderer *usual = gl->renderer;
    HeldJobs held = {0};
    Error error;
    gl->renderer =
        gl_renderer_create(&(GlRendererOptions){gl_fixture_find_function, .spare_jobs = held_jobs(&held)}, &error);
    assert_ok(gl->renderer != NULL, error);
    gl->renderer->set_palette(gl->renderer, &gl->palette);

    /* The first model is freed while its build is held, and the second takes its id. */
    Arena arena = {0};
    const MdlBuilder builder = mdl_builder_ball(4, &arena);
    Model *model = mdl_builder_model(&builder, &arena);
    const Handle id = model->id;
    gl_fixture_upload(gl, model, NULL);
    lod_fixture_build(gl, model);
    assert_int_equal(held.count, 1);
    gl->renderer->release_models(gl->renderer);
    arena_free(&arena);
    model = ball(gl);
    model->id = id;
    gl_fixture_upload(gl, model, NULL);
    lod_fixture_build(gl, model);
    const uint32_t backdrop = gl_fixture_draw(gl).triangles;
    entity_show(gl, model, vec3(2000, 0, 0));

    uint32_t triangles[3];
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        held_jobs_run(&held);
        triangles[i] = gl_fixture_draw(gl).triangles - backdrop;
    }
    assert_int_equal(triangles[0], BALL_TRIANGLES);
    assert_true(triangles[1] < triangles[0] && triangles[2] < triangles[1]);
    assert_int_equal(held.waits, 0);
    gl_renderer_destroy(gl->renderer);
    gl->renderer = usual;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_model_looks_the_same_with_fewer_triangles),
        cmocka_unit_test(only_a_solid_model_that_is_small_and_often_drawn_is_simplified),
        cmocka_unit_test(a_skeleton_is_left_out_only_where_straight_lines_will_do),
        cmocka_unit_test(baked_poses_stop_at_a_total),
        cmocka_unit_test(a_skeletal_model_is_kept_for_one_change_of_level_and_an_mdl_for_several),
        cmocka_unit_test(no_frame_or_map_change_waits_for_a_build),
    };
    return RUN_GL_TESTS(tests);
}
