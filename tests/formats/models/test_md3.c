#include "engine/formats/models/md3.h"
#include "engine/world/pose.h"
#include "engine/world/skin.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/md3_builder.h"
#include "tests/support/test.h"

static Skeletal parse_sign(Arena *arena)
{
    Skeletal sign;
    Error error;
    assert_ok(md3_parse(md3_builder_sign(arena), arena, &sign, &error), error);
    return sign;
}

static void surfaces_become_meshes_and_frames_poses(void **state)
{
    Arena arena = {0};
    const Skeletal sign = parse_sign(&arena);
    assert_int_equal(sign.mesh_count, 2);
    assert_string_equal(sign.meshes[1].name, "bottom");
    assert_string_equal(sign.meshes[1].material, "textures/lower.tga");
    assert_int_equal(sign.indices[3 * sign.meshes[1].first_triangle + 2], 4 + 2);
    assert_vec3_near(keyframe_position(sign.keyframes[2 * sign.vertex_count + 6]), vec3(16, -16, -16), 0);
    assert_vec3_near(sign.vertices[6].normal, vec3(-1, 0, 0), 1e-5f);
    assert_vec3_near(sign.pose_bounds[1].mins, vec3(8, -16, -16), 0);
    assert_vec3_near(sign.bounds.maxs, vec3(16, 16, 16), 0);
    assert_int_equal(skeletal_find_frame(&sign, "SWING2"), 2);
    assert_int_equal(skeletal_pose_at(&sign, 1, 7.25).current, 1);
    arena_free(&arena);
}

static void tags_and_triangles_follow_the_blend_of_two_frames(void **state)
{
    Arena arena = {0};
    const Skeletal sign = parse_sign(&arena);
    assert_int_equal(skeletal_find_joint(&sign, "tag_tip"), 1);
    JointMatrix tip = pose_joint(&sign, (CyclePoint){2, 2, 1}, 1);
    assert_vec3_near(joint_column(&tip, 0), vec3(-1, 0, 0), 1e-5f);
    tip = pose_joint(&sign, (CyclePoint){0, 1, 0.5f}, 1);
    assert_vec3_near(joint_column(&tip, 0), vec3(0.70711f, 0.70711f, 0), 1e-4f);
    assert_vec3_near(joint_column(&tip, 3), vec3(4, 0, 16), 1e-5f);

    SkinScratch scratch = {0};
    SkinHit hit;
    assert_true(skin_trace(&scratch, &sign, (CyclePoint){1, 2, 0.5f}, vec3(0, 3, -5), vec3(24, 3, -5), &hit));
    assert_near(hit.fraction, 0.5f, 1e-5f);
    skin_scratch_free(&scratch);
    arena_free(&arena);
}

static void faults_are_named(void **state)
{
    enum { FIRST_SURFACE = 108 + 3 * 56 + 6 * 112 };
    static const struct {
        size_t offset;
        uint32_t value;
        const char *cause;
    } cases[] = {
        {4, 16, "MD3 version 16"},
        {76, 0, "no frames"},
        {80, 400, "cut off in its frames or tags"},
        {80, 4097, "has 4097 joints, and the most is 4096"},
        {84, 1025, "has 1025 surfaces, and the most is 1024"},
        {84, 3, "cut off in surface 2"},
        {108 + 3 * 56 + 64, 0x7FC00000, "frame 0 puts a tag out of range"},
        {FIRST_SURFACE + 72, 2, "surface 0 has 2 frames, but the model has 3"},
        {FIRST_SURFACE + 108 + 68, 4, "surface 0 names vertex 4, of 4"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Skeletal model;
        Error error;
        const Bytes file = built_patched(md3_builder_sign(&arena), cases[i].offset, cases[i].value, &arena);
        assert_false(md3_parse(file, &arena, &model, &error));
        assert_contains(error.text, cases[i].cause);
    }
    arena_free(&arena);
}

static bool is_sound_if_accepted(Bytes file, Arena *arena)
{
    Skeletal model;
    Error error;
    if (!md3_parse(file, arena, &model, &error))
        return false;
    for (size_t i = 0; i < 3 * (size_t)model.triangle_count; i++)
        assert_true(model.indices[i] < model.vertex_count);
    assert_true(isfinite(model.radius));
    return true;
}

static void damaged_files_are_refused_or_sound(void **state)
{
    Arena arena = {0};
    built_damage(md3_builder_sign(&arena), 2000, is_sound_if_accepted);
    arena_free(&arena);
}

static void a_skin_file_is_read_as_people_type_it(void **state)
{
    static const char text[] = "\xEF\xBB\xBFtop,a.tga\r\ntag_tip,\r\n// old,b.tga\r\n\r\n bottom , \"c d.tga\" // new";
    Arena arena = {0};
    SkinFile skin;
    assert_true(md3_parse_skin(LITERAL(text), &arena, &skin, &(Error){0}));
    assert_int_equal(skin.count, 2);
    assert_string_equal(skin.lines[0].surface, "top");
    assert_string_equal(skin.lines[0].image, "a.tga");
    assert_string_equal(skin.lines[1].surface, "bottom");
    assert_string_equal(skin.lines[1].image, "c d.tga");
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surfaces_become_meshes_and_frames_poses),
        cmocka_unit_test(tags_and_triangles_follow_the_blend_of_two_frames),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(damaged_files_are_refused_or_sound),
        cmocka_unit_test(a_skin_file_is_read_as_people_type_it),
    };
    return RUN_TESTS(tests);
}
