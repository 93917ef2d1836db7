/* MDL models and sprites, which share their groups. */
#include "tests/formats/built_file.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/formats/models/sprite_builder.h"
#include "tests/support/test.h"

static const float uneven_ends[] = {0.1f, 0.5f, 2};

static MdlBuilder grouped_boxes(Arena *arena)
{
    const Box dot = {0};
    const Box boxes[] = {box_grow(dot, 1), box_grow(dot, 2), box_grow(dot, 3), {vec3(-3, -4, 0), vec3(0, 0, 12)}};
    static const BuiltSkin skins[] = {{.colour = 9}, {.colour = 20, .ends = uneven_ends, .count = 3}};
    MdlBuilder builder = mdl_builder_boxes(boxes, 4, 0, arena);
    const BuiltFrame frames[] = {builder.frames[3], {"sixteen_letters_", builder.frames[0].points, uneven_ends, 3}};
    builder.frames = arena_copy(arena, frames, sizeof frames);
    builder.frame_count = builder.skin_count = 2;
    builder.skins = skins;
    return builder;
}

static void groups_keep_their_true_intervals(void **state)
{
    Arena arena = {0};
    const MdlBuilder builder = grouped_boxes(&arena);
    const Mdl *mdl = mdl_builder_model(&builder, &arena)->mdl;
    static const struct {
        double time;
        int number;
        CyclePoint pose;
    } cases[] = {{0.05, 1, {3, 1, 0.5f}}, {0.2, 1, {1, 2, 0.25f}}, {1.7, 1, {2, 3, 0.8f}}, {2.2, 1, {1, 2, 0.25f}},
                 {-0.3, 1, {2, 3, 0.8f}}, {NAN, 1, {3, 1, 0}},     {1.7, 2, {0, 0, 1}},    {1.7, -1, {0, 0, 1}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const CyclePoint pose = mdl_pose_at(mdl, cases[i].number, cases[i].time);
        assert_int_equal(pose.previous, cases[i].pose.previous);
        assert_int_equal(pose.current, cases[i].pose.current);
        assert_near(pose.blend, cases[i].pose.blend, 1e-5);
        assert_int_equal(mdl_image_at(mdl, cases[i].number, cases[i].time), cases[i].pose.current);
    }
    assert_int_equal(mdl->images[3].pixels[63], 22);
    assert_string_equal(mdl->frames[1].name, "sixteen_letters_");
    assert_vec3_near(mdl->bounds.mins, vec3(-3, -4, -3), 0);
    assert_near(mdl->radius, 13, 1e-5);
    arena_free(&arena);
}

static void intervals_that_do_not_rise_repeat_the_first(void **state)
{
    static const float cases[][4] = {{0.2f, 0.2f, 0.2f, 0.6f}, {0.3f, NAN, 9, 0.9f}, {0, 0, 0, 0.3f}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        MdlBuilder builder = grouped_boxes(&arena);
        builder.skins = &(BuiltSkin){.ends = cases[i], .count = 3};
        builder.skin_count = 1;
        assert_near(mdl_builder_model(&builder, &arena)->mdl->skins[0].ends[2], cases[i][3], 1e-6);
        arena_free(&arena);
    }
}

/* Two triangles on an 8 by 4 skin, which share an edge on the seam. */
static MdlBuilder seamed_pair(const BuiltSkin *skin)
{
    static const BuiltTexel texels[] = {{1, 1, true}, {1, 2, true}, {2, 1}, {6, 1}};
    static const BuiltTriangle triangles[] = {{{0, 1, 2}}, {{1, 0, 3}, true}};
    static const MdlPoint points[4] = {{{1, 2, 3}, 255}};
    static const BuiltFrame frame = {"only", points};
    return (MdlBuilder){0, false, vec3(1, 1, 1), vec3(0, 0, 0), 8, 4, texels, triangles, skin, &frame, 4, 2, 1, 1};
}

static void a_point_on_the_seam_moves_half_a_skin_for_the_back(void **state)
{
    Arena arena = {0};
    const MdlBuilder builder = seamed_pair(&(BuiltSkin){0});
    const Mdl *mdl = mdl_builder_model(&builder, &arena)->mdl;
    assert_int_equal(mdl->vertex_count, 6);
    static const float texels[] = {1.5f, 1.5f, 2.5f, 5.5f, 5.5f, 6.5f};
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        assert_near(mdl->vertices[mdl->indices[i]].s * 8, texels[i], 0);
        assert_int_equal(mdl->vertices[mdl->indices[i]].point, builder.triangles[i / 3].points[i % 3]);
    }
    assert_true(mdl->points[0].normal < MDL_NORMALS);
    arena_free(&arena);
}

static void the_background_is_hidden_only_where_no_triangle_lies(void **state)
{
    Arena arena = {0};
    const uint8_t pixels[] = "########"
                             "#aa##b##"
                             "#a###b##"
                             "########";
    const MdlBuilder builder = seamed_pair(&(BuiltSkin){pixels});
    const uint8_t *mended = mdl_builder_model(&builder, &arena)->mdl->images[0].pixels;
    for (size_t i = 0; i < 32; i++)
        assert_int_equal(mended[i] == '#', i == 14);
    assert_int_equal(mended[8], 'a');
    assert_int_equal(mended[12], 'b');
    arena_free(&arena);
}

static void box_sides_run_clockwise_around_their_normals(void **state)
{
    Arena arena = {0};
    const MdlBuilder builder = grouped_boxes(&arena);
    const Mdl *mdl = mdl_builder_model(&builder, &arena)->mdl;
    assert_int_equal(mdl->vertex_count, 24);
    for (const uint16_t *corners = mdl->indices; corners < mdl->indices + 3 * mdl->triangle_count; corners += 3) {
        Vec3 at[3];
        for (int i = 0; i < 3; i++)
            at[i] = mdl_point_position(mdl, mdl->points[mdl->vertices[corners[i]].point]);
        assert_vec3_near(vec3_normalize(vec3_cross(vec3_sub(at[2], at[0]), vec3_sub(at[1], at[0]))),
                         mdl_normals[mdl->points[mdl->vertices[corners[0]].point].normal], 1e-5);
    }
    arena_free(&arena);
}

static bool check_mdl(Bytes file, Arena *arena)
{
    Mdl mdl;
    Error error;
    if (!mdl_parse(file, arena, &mdl, &error))
        return false;
    const uint32_t pose = mdl_pose_at(&mdl, (int)mdl.frame_count - 1, 1.9).current;
    assert_true(pose < mdl.pose_count && mdl_image_at(&mdl, 1, 1.9) < mdl.image_count && isfinite(mdl.radius));
    for (uint32_t i = 0; i < 3 * mdl.triangle_count; i++)
        assert_true(mdl.points[pose * mdl.point_count + mdl.vertices[mdl.indices[i]].point].normal < MDL_NORMALS);
    return true;
}

static void a_damaged_mdl_is_refused_or_keeps_every_promise(void **state)
{
    Arena arena = {0};
    const MdlBuilder builder = grouped_boxes(&arena);
    built_damage(mdl_builder_bytes(&builder, &arena), 3000, check_mdl);
    arena_free(&arena);
}

static const float eight_ends[8] = {1, 2, 3, 4, 5, 6, 7, 8};
static const BuiltSpriteFrame sprite_frames[] = {
    {.colour = 5}, {.colour = 10, .ends = uneven_ends, .count = 3}, {NULL, 20, eight_ends, 8, true}};
static const SpriteBuilder three_frames = {SPRITE_ORIENTED, 6, 8, sprite_frames, 3};

static void a_sprite_picks_its_image_by_time_or_by_angle(void **state)
{
    Arena arena = {0};
    const Sprite *sprite = sprite_builder_model(&three_frames, &arena)->sprite;
    static const struct {
        int frame;
        float time, yaw;
        int colour;
    } cases[] = {{0, 9, 0, 5},     {3, 9, 0, 5},     {1, 0.4f, 0, 11}, {1, 1.9f, 0, 12}, {2, 3, 180, 20},
                 {2, 3, -200, 20}, {2, 3, -135, 21}, {2, 3, 0, 24},    {2, 3, 90, 26}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const uint32_t image = sprite_image_at(sprite, cases[i].frame, cases[i].time, cases[i].yaw);
        assert_int_equal(sprite->images[image].image.pixels[47], cases[i].colour);
    }
    assert_int_equal(sprite->orientation, SPRITE_ORIENTED);
    assert_near(sprite->images[0].right, 3, 0);
    assert_near(sprite->images[0].bottom, -4, 0);
    assert_near(sprite->radius, 5, 1e-6);
    assert_vec3_near(sprite->bounds.maxs, vec3(3, 3, 4), 0);
    arena_free(&arena);
}

static bool check_sprite(Bytes file, Arena *arena)
{
    Sprite sprite;
    Error error;
    if (!sprite_parse(file, arena, &sprite, &error))
        return false;
    for (int frame = 0; frame < 3; frame++) {
        const Image image = sprite.images[sprite_image_at(&sprite, frame, 1.9, 130)].image;
        assert_true(image.width > 0 && arena_copy(arena, image.pixels, (size_t)image.width * image.height));
    }
    return true;
}

static void a_damaged_sprite_is_refused_or_keeps_every_promise(void **state)
{
    Arena arena = {0};
    built_damage(sprite_builder_bytes(&three_frames, &arena), 3000, check_sprite);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_keep_their_true_intervals),
        cmocka_unit_test(intervals_that_do_not_rise_repeat_the_first),
        cmocka_unit_test(a_point_on_the_seam_moves_half_a_skin_for_the_back),
        cmocka_unit_test(the_background_is_hidden_only_where_no_triangle_lies),
        cmocka_unit_test(box_sides_run_clockwise_around_their_normals),
        cmocka_unit_test(a_damaged_mdl_is_refused_or_keeps_every_promise),
        cmocka_unit_test(a_sprite_picks_its_image_by_time_or_by_angle),
        cmocka_unit_test(a_damaged_sprite_is_refused_or_keeps_every_promise),
    };
    return RUN_TESTS(tests);
}
