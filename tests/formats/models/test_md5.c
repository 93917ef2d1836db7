#include "engine/world/pose.h"
#include "engine/world/skin.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/md5_sample.h"
#include "tests/support/test.h"

static void assert_posed_at(const Skeletal *model, uint32_t pose, const Vec3 *places)
{
    JointMatrix palette[2];
    SkinnedVertex vertices[3];
    assert_true(model->joint_count == 2 && model->vertex_count == 3);
    pose_palette(model, (CyclePoint){pose, pose, 1}, palette);
    skin_vertices(model, palette, vertices);
    for (int i = 0; i < 3; i++) {
        assert_vec3_near(vertices[i].position, places[i], 1e-3);
        assert_true(box_overlaps(box_grow(model->pose_bounds[pose], 1e-3f), (Box){places[i], places[i]}));
    }
}

static const Vec3 as_bound[3] = {{{20, 0, 0}}, {{20, 0, 4}}, {{16, 0, 0}}};

static void an_animation_moves_the_mesh_as_worked_out(void **state)
{
    Arena arena = {0};
    Skeletal model;
    Error error;
    const Bytes mesh = bytes_of_text("\xEF\xBB\xBF// exported\n" MD5_SAMPLE_MESH);
    assert_true(md5_recognise(mesh));
    assert_ok(md5_parse(mesh, bytes_of_text(MD5_SAMPLE_ANIMATION), "a.md5anim", &arena, &model, &error), error);
    assert_posed_at(&model, 0, as_bound);
    assert_posed_at(&model, 1, (Vec3[]){vec3(10, 10, 5), vec3(10, 10, 9), vec3(11.5f, 4.5f, 5)});
    assert_vec3_near(model.vertices[0].normal, vec3(0, 1, 0), 1e-5);
    assert_near(model.vertices[2].s, 0.5, 0);
    assert_string_equal(model.meshes[0].material, "arm");
    assert_near(model.animations[0].rate, 24, 0);
    arena_free(&arena);
}

/* With the first `old` in `text` replaced. */
static Bytes edited(const char *text, const char *old, const char *new, Arena *arena)
{
    const char *at = strstr(text, old);
    assert_non_null(at);
    Writer out = {0};
    writer_format(&out, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    return built_keep(&out, arena);
}

static void a_mesh_alone_stands_in_its_bind_pose(void **state)
{
    Arena arena = {0};
    Skeletal model;
    Error error;
    const Bytes mesh = edited(MD5_SAMPLE_MESH, "( 0 0 0 ) ( 0 0 0 )", "( 16 16 0 ) ( 0 0 0.70710678 )", &arena);
    assert_ok(md5_parse(mesh, (Bytes){0}, NULL, &arena, &model, &error), error);
    assert_posed_at(&model, 0, as_bound);
    arena_free(&arena);
}

static void faults_are_named_with_their_line(void **state)
{
    static const struct {
        bool in_animation;
        const char *old, *new, *text;
    } cases[] = {
        {false, "Version 10", "Version 6", "line 1: has MD5 version 6"},
        {false, "\"\t0 (", "\"\t1 (", "line 8: parent 1 is out of range"},
        {false, "tri 0 0 1 2", "tri 0 0 1 3", "vertex 3 is out of range"},
        {false, "weight 1 1", "weight 1 2", "joint 2 is out of range"},
        {false, ") 2 2", ") 2 3", "vertex 2 has weights past the last of 4"},
        {false, "numverts 3", "numverts 999999", "numverts 999999 is too many"},
        {false, "7.5e-1", "nan", "expected a number"},
        {false, "0 )\n}\n", "", "is cut off"},
        {true, "numJoints 2", "numJoints 3", "a.md5anim: line 4: has 3 joints, but the mesh has 2"},
        {true, "\" 0 56", "\" -1 56", "joint \"elbow\" has another parent"},
        {true, "56 1", "56 2", "start index 2 is out of range"},
        {true, "numFrames 2", "numFrames 3", "is cut off: expected \"frame\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        const char *const texts[2] = {MD5_SAMPLE_MESH, MD5_SAMPLE_ANIMATION};
        Bytes files[2] = {bytes_of_text(texts[0]), bytes_of_text(texts[1])};
        files[cases[i].in_animation] = edited(texts[cases[i].in_animation], cases[i].old, cases[i].new, &arena);
        Skeletal model;
        Error error;
        assert_false(md5_parse(files[0], files[1], "a.md5anim", &arena, &model, &error));
        assert_contains(error.text, cases[i].text);
        arena_free(&arena);
    }
}

static bool check_pair(Bytes mesh, Bytes animation, Arena *arena)
{
    Skeletal model;
    Error error = {0};
    const bool parsed = md5_parse(mesh, animation, "a.md5anim", arena, &model, &error);
    assert_true(parsed ? isfinite(model.radius) : error.text[0] != '\0');
    return parsed;
}

static bool check_mesh(Bytes file, Arena *arena)
{
    return check_pair(file, bytes_of_text(MD5_SAMPLE_ANIMATION), arena);
}

static bool check_animation(Bytes file, Arena *arena)
{
    return check_pair(bytes_of_text(MD5_SAMPLE_MESH), file, arena);
}

static void damaged_files_are_refused_or_stay_in_range(void **state)
{
    built_damage(bytes_of_text(MD5_SAMPLE_MESH), 3000, check_mesh);
    built_damage(bytes_of_text(MD5_SAMPLE_ANIMATION), 3000, check_animation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_animation_moves_the_mesh_as_worked_out),
        cmocka_unit_test(a_mesh_alone_stands_in_its_bind_pose),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(damaged_files_are_refused_or_stay_in_range),
    };
    return RUN_TESTS(tests);
}
