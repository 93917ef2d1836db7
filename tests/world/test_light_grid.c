#include "engine/formats/bsp/light_grid.h"
#include "engine/world/light.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/support/captured_log.h"
#include "tests/support/test.h"
#include "tests/world/grid_sample.h"

enum { ROOT_AT = 37, FIRST_LINK_AT = 57, FIRST_LEAF_SIZE_AT = 105 };

/* The floor's light is a grey of 7. */
static Bsp parse_room(BspBuilder *map, Bytes grid, CapturedLog *log)
{
    const BuiltSurface wall = {bsp_builder_flat_texture(map, "wall", 1), {{0, {7, 7, 7}}}, 1};
    bsp_builder_box(map, (Box){vec3(-128, -128, 0), vec3(128, 128, 128)}, CONTENTS_EMPTY, wall);
    bsp_builder_extension(map, "LIGHTGRID_OCTREE", grid);
    Bsp bsp;
    Error error;
    assert_ok(
        bsp_parse(&(BspFiles){"a.bsp", bsp_builder_bytes(map), .log = captured_log(log)}, &map->arena, &bsp, &error),
        error);
    return bsp;
}

static Vec3 light_at(const Bsp *bsp, Vec3 point, float flicker)
{
    const LightSample sample = light_sample(bsp, point);
    assert_true(sample.hit);
    assert_near(sample.floor_z, 0, 0.01);
    return light_apply_styles(&sample, (const float[]){1, [GRID_FLICKER] = flicker}, GRID_FLICKER + 1);
}

static void a_model_takes_the_blend_of_the_open_points_round_it(void **state)
{
    static const struct {
        Vec3 point;
        float flicker;
        Vec3 light;
    } cases[] =
        {
            {{{-32, 0, 16}}, 0, {{0, 0, 0}}},    {{{0, 16, 80}}, 0, {{100, 40, 80}}},
            {{{-24, 8, 64}}, 0, {{25, 20, 60}}}, {{{-24, 8, 64}}, 2, {{29, 24, 64}}},
            {{{24, 0, 16}}, 1, {{108, 8, 8}}}, /* a point in solid does not darken it */
            {{{-40, 4, 8}}, 0, {{0, 10, 0}}},  /* nor does the grid's edge */
            {{{40, 0, 16}}, 0, {{7, 7, 7}}},   /* with no open point, the floor lights it */
            {{{-100, 90, 16}}, 0, {{7, 7, 7}}},
        };
    BspBuilder map = {0};
    CapturedLog log = {0};
    Writer grid = grid_sample();
    const Bsp bsp = parse_room(&map, writer_bytes(&grid), &log);
    assert_int_equal(log.warnings, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_vec3_near(light_at(&bsp, cases[i].point, cases[i].flicker), cases[i].light, 0.01);
    assert_false(light_sample(&bsp, vec3(NAN, 1e30f, -INFINITY)).hit);
    writer_free(&grid);
    captured_free(&log);
    bsp_builder_free(&map);
}

/* One point, as ericw-tools writes it: a style that lights two sides of its cube, and one that lights none. */
static void write_cube_grid(Writer *out, Vec3 origin, uint8_t red)
{
    const uint8_t leaf[] = {2, 2, 0, 0x11, red, 10, 0, 5, 30, 0, GRID_FLICKER, 0};
    const size_t start = out->size;
    writer_u32(out, 0);
    writer_vec3(out, vec3(32, 32, 32));
    for (int axis = 0; axis < 3; axis++)
        writer_u32(out, 1);
    writer_vec3(out, origin);
    writer_u8(out, 2);
    const uint32_t tree[] = {1U << 31, 0, 1, 0, 0, 0, 1, 1, 1};
    for (size_t i = 0; i < COUNT_OF(tree); i++)
        writer_u32(out, tree[i]);
    writer_put(out, leaf, sizeof leaf);
    writer_patch_u32(out, start, (uint32_t)(out->size - start - 4));
}

static void each_grid_of_cubes_lights_its_own_part_of_the_map(void **state)
{
    Writer lump = {0};
    write_cube_grid(&lump, vec3(-64, 0, 32), 100);
    write_cube_grid(&lump, vec3(64, 0, 32), 200);
    BspBuilder map = {0};
    bsp_builder_extension(&map, "LIGHTGRIDS", writer_bytes(&lump));
    CapturedLog log = {0};
    const Bsp bsp = parse_room(&map, (Bytes){0}, &log);
    assert_vec3_near(light_at(&bsp, vec3(-64, 0, 32), 1), vec3(100, 30, 0), 0.01);
    assert_vec3_near(light_at(&bsp, vec3(64, 0, 32), 1), vec3(200, 30, 0), 0.01);
    assert_vec3_near(light_at(&bsp, vec3(0, 100, 32), 1), vec3(7, 7, 7), 0.01);
    writer_free(&lump);
    captured_free(&log);
    bsp_builder_free(&map);
}

static void a_faulty_grid_leaves_the_floor_to_light_models(void **state)
{
    static const struct {
        size_t offset;
        uint32_t value;
        const char *warning;
    } cases[] = {
        {0, 0, "0 units apart"},
        {4, 0x7FC00000, "not a number"},
        {12, 0x7FFFFFFF, "points along an axis"},
        {ROOT_AT, 1, "does not have"},
        {ROOT_AT + 4, 0x10000000, "cut off"},
        {FIRST_LINK_AT, GRID_LEAF | 2, "does not have"},
        {FIRST_LEAF_SIZE_AT, 0x80000000, "cut off"},
        {FIRST_LINK_AT, 0, NULL}, /* a loop, which only a look-up meets */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        BspBuilder map = {0};
        CapturedLog log = {0};
        Writer grid = grid_sample();
        writer_patch_u32(&grid, cases[i].offset, cases[i].value);
        const Bsp bsp = parse_room(&map, writer_bytes(&grid), &log);
        assert_int_equal(log.warnings, cases[i].warning != NULL);
        if (cases[i].warning)
            assert_contains(captured_text(&log), cases[i].warning);
        assert_vec3_near(light_at(&bsp, vec3(-40, 0, 16), 0), vec3(7, 7, 7), 0.01);
        writer_free(&grid);
        captured_free(&log);
        bsp_builder_free(&map);
    }
}

static void a_grid_cut_short_anywhere_is_refused(void **state)
{
    Writer file = grid_sample();
    Arena arena = {0};
    for (size_t size = 0; size <= file.size; size++) {
        LightGrid grid;
        Error error;
        assert_int_equal(light_grid_parse((Bytes){file.data, size}, LIGHT_GRID_OCTREE, &arena, &grid, &error),
                         size == file.size);
    }
    arena_free(&arena);
    writer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_grid_of_cubes_lights_its_own_part_of_the_map),
        cmocka_unit_test(a_model_takes_the_blend_of_the_open_points_round_it),
        cmocka_unit_test(a_faulty_grid_leaves_the_floor_to_light_models),
        cmocka_unit_test(a_grid_cut_short_anywhere_is_refused),
    };
    return RUN_TESTS(tests);
}
