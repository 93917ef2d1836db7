#include "engine/base/reader.h"
#include "engine/world/pose.h"
#include "engine/world/skin.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/support/test.h"

static Vec3 joint_place(const Skeletal *model, CyclePoint pose, uint32_t joint)
{
    const JointMatrix matrix = pose_joint(model, pose, joint);
    return joint_column(&matrix, 3);
}

static SkinnedVertex *skin_pose(const Skeletal *model, CyclePoint pose, Arena *arena)
{
    JointMatrix *palette = ARENA_NEW(arena, JointMatrix, model->joint_count);
    SkinnedVertex *vertices = ARENA_NEW(arena, SkinnedVertex, model->vertex_count);
    pose_palette(model, pose, palette);
    skin_vertices(model, palette, vertices);
    return vertices;
}

/* Bent fully, three joints turn 30° each: the third is at 64/3 × (sin 30° + sin 60°, 0, cos 30° + cos 60°).
 * Half way they turn 15° each, where blending matrices would shorten each bone by 3.4%. */
static void both_versions_put_a_joint_where_it_was_worked_out_to_be(void **state)
{
    for (int version = 1; version <= 2; version++) {
        Arena arena = {0};
        IqmBuilder tube = iqm_builder_tube(3, 48, 2, &arena);
        tube.version = version;
        const Skeletal *model = iqm_builder_skeletal(&tube, &arena);
        assert_int_equal(skeletal_find_joint(model, "JOINT2"), 2);
        assert_vec3_near(joint_place(model, (CyclePoint){0, 0, 1}, 2), vec3(0, 0, 42.6667f), 1e-3);
        assert_vec3_near(joint_place(model, (CyclePoint){0, 1, 1}, 2), vec3(29.1419f, 0, 29.1419f), 1e-3);
        assert_vec3_near(joint_place(model, (CyclePoint){0, 1, 0.5f}, 2), vec3(16.1881f, 0, 39.0816f), 1e-3);
        JointMatrix joints[3];
        pose_joints(model, (CyclePoint){0, 1, 1}, joints);
        assert_vec3_near(joint_column(&joints[2], 2), vec3(1, 0, 0), 1e-4);
        arena_free(&arena);
    }
}

static void poses_blend_the_shorter_way_round_and_scale_before_they_turn(void **state)
{
    Arena arena = {0};
    IqmBuilder tube = iqm_builder_tube(1, 16, 2, &arena);
    tube.poses[1] = (JointPose){{0, -0.70711f, 0, -0.70711f}, {0, 10, 0}, {1, 1, 3}};
    const Skeletal *model = iqm_builder_skeletal(&tube, &arena);
    const SkinnedVertex top = skin_pose(model, (CyclePoint){0, 1, 0.5f}, &arena)[IQM_TUBE_SIDES + 1];
    assert_vec3_near(top.position, vec3((128 + 8) * 0.70711f, 5, (128 - 8) * 0.70711f), 1e-2);
    assert_vec3_near(top.normal, vec3(0.70711f, 0, -0.70711f), 1e-4);
    arena_free(&arena);
}

static void skinning_sums_the_weighted_joints_and_stays_in_bounds(void **state)
{
    static const uint32_t joint_counts[] = {1, 72, 256, 300};
    for (size_t i = 0; i < COUNT_OF(joint_counts); i++) {
        Arena arena = {0};
        const IqmBuilder tube = iqm_builder_tube(joint_counts[i], 320, 4, &arena);
        const Skeletal *model = iqm_builder_skeletal(&tube, &arena);
        const CyclePoint last = {3, 3, 1};
        const SkinnedVertex *skinned = skin_pose(model, last, &arena);
        for (uint32_t v = 0; v < tube.vertex_count; v++) {
            const SkeletalVertex *vertex = &tube.vertices[v];
            Vec3 sum = {0};
            for (int k = 0; k < SKELETAL_WEIGHTS; k++) {
                const JointMatrix joint = pose_joint(model, last, vertex->joints[k]);
                const Vec3 bind = vec3(0, 0, IQM_TUBE_LENGTH * (float)vertex->joints[k] / (float)joint_counts[i]);
                sum = vec3_add_scaled(sum, joint_move(&joint, vec3_sub(vertex->position, bind)), vertex->weights[k]);
            }
            assert_vec3_near(skinned[v].position, sum, 1e-2);
            assert_true(box_overlaps(box_grow(model->pose_bounds[3], 1e-2f), (Box){sum, sum}));
            assert_true(vec3_length(sum) <= model->pose_radii[3] + 1e-2f);
        }
        arena_free(&arena);
    }
}

static void every_number_format_gives_the_same_vertex(void **state)
{
    for (IqmNumber format = IQM_BYTE; format <= IQM_DOUBLE; format++) {
        Arena arena = {0};
        IqmBuilder tube = iqm_builder_tube(4, 16, 0, &arena);
        tube.position_format = tube.texcoord_format = tube.normal_format = format;
        tube.joint_format = tube.weight_format = format;
        const float sign = format == IQM_UBYTE || format == IQM_USHORT || format == IQM_UINT ? 1 : -1;
        memset(tube.vertices, 0, tube.vertex_count * sizeof *tube.vertices);
        tube.vertices[1] = (SkeletalVertex){vec3(sign * 100, 2, 3), vec3(0, sign * 0.6f, 0.8f), 0.25f, 1,
                                            {1, 3, 2, 0},           {0.1f, 0.6f, 0.3f, 0}};
        const SkeletalVertex vertex = iqm_builder_skeletal(&tube, &arena)->vertices[1];
        assert_vec3_near(vertex.position, tube.vertices[1].position, 0);
        assert_vec3_near(vertex.normal, tube.vertices[1].normal, 0.01);
        assert_vec3_near(vec3(vertex.s, vertex.t, 0), vec3(0.25f, 1, 0), 0.01);
        assert_memory_equal(vertex.joints, ((uint16_t[]){3, 2, 1, 0}), sizeof vertex.joints);
        assert_vec3_near(vec3(vertex.weights[0], vertex.weights[1], vertex.weights[2]), vec3(0.6f, 0.3f, 0.1f), 0.01);
        arena_free(&arena);
    }
}

static void a_model_with_no_joints_frames_or_normals_stands_as_it_was_made(void **state)
{
    static const uint32_t cases[][2] = {{0, 0}, {5, 0}, {0, 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        IqmBuilder tube = iqm_builder_tube(cases[i][0], 32, cases[i][1], &arena);
        tube.without_normals = true;
        const Skeletal *model = iqm_builder_skeletal(&tube, &arena);
        const SkinnedVertex middle = skin_pose(model, skeletal_pose_at(model, 7, 3.3), &arena)[IQM_TUBE_SIDES + 3];
        assert_vec3_near(middle.position, vec3(0, 8, 32), 1e-4);
        assert_vec3_near(middle.normal, vec3(0, 1, 0), 1e-4);
        assert_vec3_near(model->bounds.maxs, vec3(8, 8, 64), 1e-4);
        arena_free(&arena);
    }
}

static const Skeletal *two_animations(Arena *arena)
{
    IqmBuilder tube = iqm_builder_tube(1, 16, 13, arena);
    SkeletalAnimation animations[] = {{"run", 0, 8, 20, true}, {"death", 8, 5, 0, false}};
    Box bounds[13] = {[2] = {vec3(-1, -2, -3), vec3(4, 5, 6)}};
    tube.animations = animations;
    tube.animation_count = 2;
    tube.bounds = bounds;
    return iqm_builder_skeletal(&tube, arena);
}

static void animations_loop_or_hold_their_last_pose(void **state)
{
    Arena arena = {0};
    const Skeletal *model = two_animations(&arena);
    static const struct {
        double time;
        int frame;
        CyclePoint pose;
    } cases[] = {{0.075, 0, {1, 2, 0.5f}}, {0.775, 0, {7, 0, 0.5f}}, {-0.025, 9, {7, 0, 0.5f}},
                 {0.15, 1, {9, 10, 0.5f}}, {60, 1, {12, 12, 1}},     {-1, 1, {8, 9, 0}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const CyclePoint pose = skeletal_pose_at(model, cases[i].frame, cases[i].time);
        assert_vec3_near(vec3(pose.previous, pose.current, pose.blend),
                         vec3(cases[i].pose.previous, cases[i].pose.current, cases[i].pose.blend), 1e-5);
    }
    assert_int_equal(skeletal_find_frame(model, "Death"), 1);
    assert_int_equal(skeletal_find_frame(model, "walk"), -1);
    assert_near(skeletal_frame_duration(model, 0), 0.4, 1e-6);
    assert_near(skeletal_frame_duration(model, 2), 0, 0);
    assert_vec3_near(model->pose_bounds[2].maxs, vec3(4, 5, 6), 0);
    assert_vec3_near(model->pose_bounds[0].maxs, vec3(8, 8, 64), 1e-3);
    arena_free(&arena);
}

static void an_mdls_frames_find_their_poses_by_name_or_else_in_order(void **state)
{
    static const struct {
        const char *names[5];
        uint32_t count, poses[5];
    } cases[] = {{{"death1", "death2", "death3", "run_1", "run_2"}, 5, {8, 10, 12, 0, 4}},
                 {{"death1", "death2", "pain1"}, 3, {0, 1, 2}},
                 {{"a", "b"}, 2, {0, 8}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Skeletal model = *two_animations(&arena);
        MdlBuilder builder = mdl_builder_boxes((Box[5]){0}, cases[i].count, 1, &arena);
        for (uint32_t frame = 0; frame < cases[i].count; frame++)
            ((BuiltFrame *)builder.frames)[frame].name = cases[i].names[frame];
        assert_true(skeletal_fit_frames(&model, mdl_builder_model(&builder, &arena)->mdl, &arena));
        for (int frame = 0; frame < (int)cases[i].count; frame++)
            assert_int_equal(skeletal_pose_at(&model, frame, 0).previous, cases[i].poses[frame]);
        assert_int_equal(skeletal_find_frame(&model, cases[i].names[1]), 1);
        arena_free(&arena);
    }
}

static void a_ray_hits_the_posed_triangles(void **state)
{
    Arena arena = {0};
    const IqmBuilder tube = iqm_builder_tube(1, 64, 2, &arena);
    const Skeletal *model = iqm_builder_skeletal(&tube, &arena);
    const CyclePoint upright = {0, 0, 1}, lying = {1, 1, 1};
    SkinScratch scratch = {0};
    SkinHit hit;
    assert_false(skin_trace(&scratch, model, upright, vec3(200, 0, 0), vec3(200, 0, 50), &hit));
    assert_int_equal(scratch.vertices.capacity, 0);
    assert_false(skin_trace(&scratch, model, upright, vec3(40, 0, 50), vec3(40, 0, -50), &hit));
    assert_true(skin_trace(&scratch, model, lying, vec3(40, 0, 50), vec3(40, 0, -50), &hit));
    assert_near(hit.fraction, 0.42, 1e-4);
    assert_near(hit.normal.z, cosf(radians(22.5f)), 1e-4);
    assert_false(skin_trace(&scratch, model, lying, vec3(40, 0, 50), vec3(40, 0, 9), &hit));
    assert_true(skin_trace(&scratch, model, lying, vec3(40, 0, 0), vec3(40, 0, 16), &hit));
    assert_true(hit.normal.z < 0);
    skin_scratch_free(&scratch);
    arena_free(&arena);
}

static void faults_are_named(void **state)
{
    /* Each changes a word of the table whose offset stands at `table_at` in the header, or of the header itself. */
    static const struct {
        uint32_t table_at, offset, value;
        const char *text;
    } cases[] = {{0, 16, 3, "IQM version 3"},
                 {0, 20, 1 << 20, "is cut off after"},
                 {0, 60, 1 << 20, "bad offset or count for its triangles"},
                 {0, 76, 2, "has 3 joints, but animates 2"},
                 {0, 68, 2, "names joint 2, of 2"},
                 {40, 4, 9999, "a name has offset 9999"},
                 {40, 20, 9999, "mesh 0 has triangles past"},
                 {52, 8, 9, "has format 9"},
                 {52, 16, 1 << 20, "vertex array 0 has a bad offset"},
                 {60, 16, 9999, "triangle 1 names vertex 9999"},
                 {72, 48 + 4, 1, "joint 1 has parent 1"},
                 {72, 8, 0x7FC00000, "joint 0 has a number that is out of range"},
                 {80, 4, 1023, "more channels than its frames hold"},
                 {88, 8, 3, "animation 0 has frames past"}};
    Arena arena = {0};
    const IqmBuilder tube = iqm_builder_tube(3, 16, 2, &arena);
    const Bytes file = iqm_builder_bytes(&tube, &arena);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Reader header = reader_over(file);
        reader_seek(&header, cases[i].table_at);
        const size_t offset = (cases[i].table_at ? reader_u32(&header) : 0) + cases[i].offset;
        Skeletal model;
        Error error;
        assert_false(iqm_parse(built_patched(file, offset, cases[i].value, &arena), &arena, &model, &error));
        assert_contains(error.text, cases[i].text);
    }
    arena_free(&arena);
}

static bool check_iqm(Bytes file, Arena *arena)
{
    Skeletal model;
    Error error;
    if (!iqm_parse(file, arena, &model, &error))
        return false;
    const SkinnedVertex *skinned = skin_pose(&model, skeletal_pose_at(&model, 0, 0.15), arena);
    for (uint32_t i = 0; i < 3 * model.triangle_count; i++)
        assert_true(vec3_is_finite(skinned[model.indices[i]].position));
    return true;
}

static void a_damaged_file_is_refused_or_can_be_skinned(void **state)
{
    for (int version = 1; version <= 2; version++) {
        Arena arena = {0};
        IqmBuilder tube = iqm_builder_tube(3, 16, 3, &arena);
        tube.version = version;
        tube.without_normals = version == 1;
        built_damage(iqm_builder_bytes(&tube, &arena), 4000, check_iqm);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_versions_put_a_joint_where_it_was_worked_out_to_be),
        cmocka_unit_test(poses_blend_the_shorter_way_round_and_scale_before_they_turn),
        cmocka_unit_test(skinning_sums_the_weighted_joints_and_stays_in_bounds),
        cmocka_unit_test(every_number_format_gives_the_same_vertex),
        cmocka_unit_test(a_model_with_no_joints_frames_or_normals_stands_as_it_was_made),
        cmocka_unit_test(animations_loop_or_hold_their_last_pose),
        cmocka_unit_test(an_mdls_frames_find_their_poses_by_name_or_else_in_order),
        cmocka_unit_test(a_ray_hits_the_posed_triangles),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(a_damaged_file_is_refused_or_can_be_skinned),
    };
    return RUN_TESTS(tests);
}
