#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/built_file.h"
#include "tests/support/captured_log.h"
#include "tests/support/test.h"

/* A floor from (-20, -8) to (44, 24), whose 16 by 16 texture has 4 units a texel across and 2 down. */
static const Vec3 floor_corners[4] = {{{-20, 24, 0}}, {{44, 24, 0}}, {{44, -8, 0}}, {{-20, -8, 0}}};

static BspBuilder one_face(BuiltSurface surface)
{
    BspBuilder map = {0};
    bsp_builder_flat_texture(&map, "floor", 1);
    bsp_builder_quad(&map, floor_corners, surface);
    return map;
}

static const BuiltSurface two_styles = {0, {{0, {30, 60, 90}}, {7, {3, 3, 3}}}, 2};

static Bsp parse_with_lit(BspBuilder *map, Bytes lit, CapturedLog *log)
{
    const BspFiles files = {
        "a.bsp", bsp_builder_bytes(map), {lit.data ? "a.lit" : NULL, lit}, .log = captured_log(log)};
    Bsp bsp;
    Error error;
    assert_ok(bsp_parse(&files, &map->arena, &bsp, &error), error);
    return bsp;
}

static Vec3 colour_from_place(Vec3 point)
{
    return vec3(128 + point.x, 128 + point.y, 128 + point.z);
}

static void luxels_lie_where_the_mapping_says_at_every_resolution(void **state)
{
    for (int size = 0; size <= 32; size = size ? 2 * size : 2) {
        BspBuilder map = {.luxel_size = size};
        const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 1), {{.at = colour_from_place}}, 1};
        bsp_builder_box(&map, (Box){vec3(-70, -33, -1), vec3(50, 64, 40)}, CONTENTS_EMPTY, wall);
        const Bsp *bsp = bsp_builder_model(&map)->bsp;
        for (const BspFace *face = bsp->faces; face < bsp->faces + bsp->face_count; face++) {
            const BspPlane *plane = &bsp->planes[face->plane];
            Vec3 point = vec3(32, -32, 32);
            point.v[plane->axis] = plane->distance;
            const BspMapping mapping = bsp_luxel_mapping(bsp, face);
            const float s = bsp_map_point(&mapping, 0, point), t = bsp_map_point(&mapping, 1, point);
            assert_true(s == floorf(s) && t == floorf(t));
            const size_t luxel = face->first_luxel + (size_t)t * face->light_size[0] + (size_t)s;
            assert_vec3_near(bsp_luxel(bsp, luxel), colour_from_place(point), 0);
        }
        bsp_builder_free(&map);
    }
}

static void a_lit_file_counts_only_if_it_fits(void **state)
{
    static const struct {
        uint32_t version, luxel, luxel_size, count;
        Vec3 colour;
        const char *warning;
    } cases[] = {
        {1, 0x030201, 3, 8, {{1, 2, 3}}, ""},
        {0x10001, 16U << 27 | 64 << 18 | 128 << 9 | 256, 4, 8, {{128, 64, 32}}, ""},
        {0x10001, 19U << 27 | 256, 4, 8, {{1024, 0, 0}}, ""},
        {1, 0, 3, 9, {{60, 60, 60}}, "a.lit: has 9 samples, but the map has 8"},
        {2, 0, 3, 8, {{60, 60, 60}}, "a.lit: has version 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        BspBuilder map = one_face(two_styles);
        map.grey_only = true;
        Writer lit = {0};
        writer_put(&lit, "QLIT", 4);
        writer_u32(&lit, cases[i].version);
        for (uint32_t byte = 0; byte < cases[i].count * cases[i].luxel_size; byte++)
            writer_u8(&lit, cases[i].luxel >> byte % cases[i].luxel_size * 8);
        CapturedLog log = {0};
        const Bsp bsp = parse_with_lit(&map, built_keep(&lit, &map.arena), &log);
        assert_vec3_near(bsp_luxel(&bsp, 3), cases[i].colour, 0);
        assert_contains(captured_text(&log), cases[i].warning);
        assert_int_equal(log.warnings, cases[i].warning[0] != '\0');
        captured_free(&log);
        bsp_builder_free(&map);
    }
}

static void decoupled_lightmaps_bring_their_own_size_and_mapping(void **state)
{
    BspBuilder map = one_face(two_styles);
    map.luxel_size = 16;
    Writer lump = {0};
    writer_u16(&lump, 3);
    writer_u16(&lump, 1);
    writer_u32(&lump, 2);
    const float vectors[8] = {1.0f / 32, 0, 0, 0.625f, 0, 0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        writer_f32(&lump, vectors[i]);
    bsp_builder_extension(&map, "DECOUPLED_LM", built_keep(&lump, &map.arena));
    const Bsp *bsp = bsp_builder_model(&map)->bsp;
    const BspFace *face = bsp->faces;
    assert_memory_equal(face->light_size, ((uint16_t[]){3, 1}), sizeof face->light_size);
    assert_int_equal(face->first_luxel, 2);
    assert_int_equal(face->style_count, 2);
    const BspMapping mapping = bsp_luxel_mapping(bsp, face);
    assert_near(bsp_map_point(&mapping, 0, floor_corners[0]), 0, 0);
    assert_near(bsp_map_point(&mapping, 0, floor_corners[1]), 2, 0);
    assert_near(bsp_map_point(&bsp->mappings[face->mapping], 0, floor_corners[1]), 16, 0);
    bsp_builder_free(&map);
}

static void face_lumps_override_styles_and_offsets(void **state)
{
    static const struct {
        const char *name;
        Bytes bytes;
        uint32_t first_luxel;
        uint8_t styles[BSP_FACE_STYLES];
        const char *warning;
    } cases[] = {
        {"UNKNOWN", {(const uint8_t *)"\1\2\3", 3}, 0, {1, 2, 3, 4}, ""},
        {"LMSTYLE", {(const uint8_t *)"\x09\xFF\5\5", 4}, 0, {9, 255, 255, 255}, ""},
        {"LMSTYLE16", {(const uint8_t *)"\x09\0\x2C\1\xFF\xFF", 6}, 0, {9, 255, 255, 255}, ""},
        {"LMSTYLE16", {(const uint8_t *)"\5\0\6\0\7\0\10\0\11\0", 10}, 0, {5, 6, 7, 8}, "first 4 light styles"},
        {"LMOFFSET", {(const uint8_t *)"\7\0\0\0", 4}, 7, {1, 2, 255, 255}, "runs past the end"},
        {"LMOFFSET", {(const uint8_t *)"\7\0", 2}, 0, {1, 2, 3, 4}, "LMOFFSET lump does not fit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        BspBuilder map = one_face((BuiltSurface){0, {{1}, {2}, {3}, {4}}, 4});
        bsp_builder_extension(&map, cases[i].name, cases[i].bytes);
        CapturedLog log = {0};
        const Bsp bsp = parse_with_lit(&map, (Bytes){0}, &log);
        assert_int_equal(bsp.faces->first_luxel, cases[i].first_luxel);
        assert_memory_equal(bsp.faces->styles, cases[i].styles, BSP_FACE_STYLES);
        assert_contains(captured_text(&log), cases[i].warning);
        assert_int_equal(log.warnings, cases[i].warning[0] != '\0');
        captured_free(&log);
        bsp_builder_free(&map);
    }
}

static void colours_in_the_map_need_no_grey_lump(void **state)
{
    enum { GREY_SIZE_AT = 4 + 8 * 8 + 4 };
    BspBuilder map = one_face(two_styles);
    Bsp bsp;
    Error error;
    const BspFiles files = {"a.bsp", built_patched(bsp_builder_bytes(&map), GREY_SIZE_AT, 0, &map.arena)};
    assert_ok(bsp_parse(&files, &map.arena, &bsp, &error), error);
    assert_int_equal(bsp.faces->style_count, 2);
    assert_vec3_near(bsp_luxel(&bsp, 0), vec3(30, 60, 90), 0);
    bsp_builder_free(&map);
}

static void a_face_with_no_luxels_is_black_unless_the_map_has_none(void **state)
{
    BspBuilder map = one_face((BuiltSurface){0});
    assert_int_equal(bsp_builder_model(&map)->bsp->faces[0].flags, 0);
    BuiltSurface lit_water = two_styles;
    lit_water.texture = bsp_builder_flat_texture(&map, "*water", 1);
    bsp_builder_quad(&map, floor_corners, lit_water);
    const BspFace *faces = bsp_builder_model(&map)->bsp->faces;
    assert_int_equal(faces[0].flags, SURFACE_LIT);
    assert_int_equal(faces[0].style_count, 0);
    assert_int_equal(faces[1].flags, SURFACE_LIT | SURFACE_WATER);
    bsp_builder_free(&map);
}

static void quake_64_has_two_bytes_a_luxel_and_stretches_only_its_textures(void **state)
{
    /* The builder writes one byte a luxel, so the face's first style reads both of these. */
    BspBuilder map = one_face((BuiltSurface){0, {{0, {0x8A, 0x8A, 0x8A}}, {255, {0x45, 0x45, 0x45}}}, 2});
    map.grey_only = true;
    Writer texture = {0};
    const Bytes classic = map.textures.items[0].bytes;
    writer_put(&texture, classic.data, 24);
    writer_u32(&texture, 2);
    writer_put(&texture, classic.data + 24, 16 + 16 * 16);
    map.textures.items[0].bytes = built_keep(&texture, &map.arena);
    const BspFiles files = {
        "a.bsp", built_patched(bsp_builder_bytes(&map), 0, 'Q' << 24 | '6' << 16 | '4' << 8 | ' ', &map.arena)};
    Bsp bsp;
    Error error;
    assert_ok(bsp_parse(&files, &map.arena, &bsp, &error), error);
    assert_vec3_near(bsp_luxel(&bsp, 1), vec3(136, 80, 40), 0);
    assert_vec3_near(bsp_luxel(&bsp, 2), vec3(64, 168, 20), 0);
    assert_int_equal(bsp.textures->mips[0][0] + bsp.textures->mips[3][3], 2);
    const BspMapping luxels = bsp_luxel_mapping(&bsp, bsp.faces);
    assert_near(bsp_map_point(&luxels, 0, floor_corners[1]), 1, 0);
    assert_near(bsp_map_point(&bsp.mappings[bsp.faces->mapping], 0, floor_corners[1]), 4, 0);
    bsp_builder_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(luxels_lie_where_the_mapping_says_at_every_resolution),
        cmocka_unit_test(a_lit_file_counts_only_if_it_fits),
        cmocka_unit_test(decoupled_lightmaps_bring_their_own_size_and_mapping),
        cmocka_unit_test(face_lumps_override_styles_and_offsets),
        cmocka_unit_test(colours_in_the_map_need_no_grey_lump),
        cmocka_unit_test(a_face_with_no_luxels_is_black_unless_the_map_has_none),
        cmocka_unit_test(quake_64_has_two_bytes_a_luxel_and_stretches_only_its_textures),
    };
    return RUN_TESTS(tests);
}
