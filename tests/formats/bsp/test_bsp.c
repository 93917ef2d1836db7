#include "engine/formats/bsp/bsp_load.h"
#include "engine/formats/checksum.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/built_file.h"
#include "tests/support/captured_log.h"
#include "tests/support/test.h"

static const Box room = {{{-64, -64, 0}}, {{64, 64, 128}}};

static BspBuilder furnished_room(BuiltFormat format)
{
    BspBuilder map = {format, .has_vis = true};
    const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 15), {{0, {10, 20, 30}}, {5, {40, 50, 60}}}, 2};
    bsp_builder_box(&map, room, CONTENTS_EMPTY, wall);
    bsp_builder_box(&map, (Box){room.mins, vec3(64, 64, 16)}, CONTENTS_WATER,
                    (BuiltSurface){bsp_builder_flat_texture(&map, "*water", 40)});
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(0, 0, 0), vec3(8, 16, 32)}, CONTENTS_SOLID, wall);
    return map;
}

static int contents_at(const Bsp *bsp, uint32_t model, int hull, Vec3 point)
{
    int32_t at = bsp->models[model].roots[hull];
    while (at >= 0) {
        const BspNode *node = &bsp->hulls[hull].nodes[at];
        at = node->children[vec3_dot(node->plane.normal, point) < node->plane.distance];
    }
    return bsp_hull_contents(&bsp->hulls[hull], at);
}

static size_t lump_offset(Bytes file, BspLump lump)
{
    Reader in = reader_over(file);
    reader_seek(&in, 4 + 8 * (size_t)lump);
    return reader_u32(&in);
}

static void three_formats_give_the_same_hulls(void **state)
{
    static const struct {
        uint32_t model;
        int hull;
        Vec3 point;
        int contents;
    } cases[] = {
        {0, 0, {{63, 0, 60}}, CONTENTS_EMPTY}, {0, 0, {{65, 0, 60}}, CONTENTS_SOLID},
        {0, 0, {{0, 0, 8}}, CONTENTS_WATER},   {0, 1, {{47, 0, 25}}, CONTENTS_EMPTY},
        {0, 1, {{49, 0, 25}}, CONTENTS_SOLID}, {0, 1, {{0, 0, 23}}, CONTENTS_SOLID},
        {0, 2, {{31, 0, 63}}, CONTENTS_EMPTY}, {0, 2, {{31, 0, 65}}, CONTENTS_SOLID},
        {1, 0, {{4, 4, 4}}, CONTENTS_SOLID},   {1, 1, {{23, 4, 4}}, CONTENTS_SOLID},
        {1, 1, {{25, 4, 4}}, CONTENTS_EMPTY},
    };
    for (BuiltFormat format = BUILD_BSP29; format <= BUILD_2PSB; format++) {
        BspBuilder map = furnished_room(format);
        const Bsp *bsp = bsp_builder_model(&map)->bsp;
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            assert_int_equal(contents_at(bsp, cases[i].model, cases[i].hull, cases[i].point), cases[i].contents);
        assert_int_equal(bsp->models[1].face_count, 6);
        assert_vec3_near(bsp->models[1].bounds.maxs, vec3(9, 17, 33), 0);
        assert_vec3_near(bsp->leafs[1].bounds.mins, vec3(-64, -64, 16), 0);
        bsp_builder_free(&map);
    }
}

static void faces_run_clockwise_and_only_walls_are_lit(void **state)
{
    BspBuilder map = furnished_room(BUILD_BSP29);
    const Bsp *bsp = bsp_builder_model(&map)->bsp;
    int water_faces = 0;
    for (const BspFace *face = bsp->faces; face < bsp->faces + bsp->face_count; face++) {
        const uint32_t *corners = bsp->corners + face->first_corner;
        const Vec3 a = bsp->vertices[corners[0]], b = bsp->vertices[corners[1]], c = bsp->vertices[corners[2]];
        const Vec3 normal = vec3_scale(bsp->planes[face->plane].normal, face->flags & SURFACE_BACK ? -1 : 1);
        assert_vec3_near(vec3_normalize(vec3_cross(vec3_sub(c, a), vec3_sub(b, a))), normal, 1e-6);
        water_faces += face->texture == 1;
        assert_int_equal(face->flags & ~SURFACE_BACK, face->texture == 1 ? SURFACE_WATER : SURFACE_LIT);
        assert_int_equal(face->style_count, face->texture == 1 ? 0 : 2);
    }
    assert_int_equal(water_faces, 2);
    bsp_builder_free(&map);
}

static void names_give_kinds_and_missing_pixels_a_chequer(void **state)
{
    static const struct {
        const char *name;
        int side, kind, loaded_side;
    } cases[] = {{"SKY4", 24, SURFACE_SKY, 24},
                 {"*lava1", 0, SURFACE_LAVA, 16},
                 {"*slime0", 3, SURFACE_SLIME, 3},
                 {"*teleport", 16, SURFACE_TELEPORTER, 16},
                 {"*04mwat1", 16, SURFACE_WATER, 16},
                 {"{sixteen_letters", 16, SURFACE_FENCE, 16},
                 {"", 64, 0, 16},
                 {"huge", 1 << 14, 0, 16}};
    BspBuilder map = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        bsp_builder_texture(&map, cases[i].name, cases[i].side, cases[i].side, NULL);
    bsp_builder_box(&map, room, CONTENTS_EMPTY, (BuiltSurface){.texture = 99});
    const Bsp *bsp = bsp_builder_model(&map)->bsp;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(bsp->textures[i].name, cases[i].name);
        assert_int_equal(bsp->textures[i].kind, cases[i].kind);
        assert_int_equal(bsp->textures[i].width, cases[i].loaded_side);
        assert_true(bsp->textures[i].missing);
    }
    const BspTexture *fixture = &bsp->textures[bsp->faces[0].texture];
    assert_int_equal(bsp->texture_count, COUNT_OF(cases) + 1);
    assert_int_not_equal(fixture->mips[3][0], fixture->mips[3][1]);
    bsp_builder_free(&map);
}

static void pixels_that_run_off_the_lump_keep_what_is_there(void **state)
{
    BspBuilder map = {0};
    bsp_builder_flat_texture(&map, "short", 77);
    map.textures.items[0].bytes.size = 40 + 16 * 8;
    const BspTexture *texture = bsp_builder_model(&map)->bsp->textures;
    assert_false(texture->missing);
    assert_memory_equal(texture->mips[3], ((uint8_t[]){77, 77, 0, 0}), 4);
    bsp_builder_free(&map);
}

static void textures_animate_at_five_hertz_and_switch_series(void **state)
{
    BspBuilder map = {0};
    const char *const names[] = {"+1lamp", "+0lamp", "+ALAMP", "+3lamp", "+0lone", "+blamp"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        bsp_builder_flat_texture(&map, names[i], 1);
    const Bsp *bsp = bsp_builder_model(&map)->bsp;
    static const struct {
        double time;
        uint32_t texture, alternate, shown;
    } cases[] = {{0.1, 1, false, 1}, {0.3, 1, false, 0}, {0.5, 1, false, 3}, {0.7, 0, false, 1}, {0.1, 1, true, 2},
                 {0.3, 1, true, 5},  {0.1, 2, false, 2}, {0.1, 2, true, 1},  {0.3, 4, true, 4},  {-5, 1, false, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(bsp_texture_at(bsp, cases[i].texture, cases[i].alternate, cases[i].time), cases[i].shown);
    bsp_builder_free(&map);
}

static void a_liquid_is_clear_only_if_vis_sees_out_of_it(void **state)
{
    for (int opaque = 0; opaque < 2; opaque++) {
        BspBuilder map = furnished_room(BUILD_BSP29);
        map.opaque_liquids = opaque;
        const Bsp *bsp = bsp_builder_model(&map)->bsp;
        assert_int_equal(bsp->clear_liquids, opaque ? SURFACE_LIQUID & ~SURFACE_WATER : SURFACE_LIQUID);
        bsp_builder_free(&map);
    }
}

static void vis_rows_survive_runs_that_overshoot_and_rows_that_stop_short(void **state)
{
    const BspLeaf leafs[] = {{.vis_offset = BSP_NO_VIS}, {.vis_offset = 0}, {.vis_offset = 3}};
    const Bsp bsp = {.leafs = leafs, .vis = {(const uint8_t[]){5, 0, 200, 0, 1}, 5}, .vis_leaf_count = 20};
    const uint8_t expected[][4] = {{255, 255, 15, 99}, {5, 0, 0, 99}, {0, 255, 15, 99}};
    for (uint32_t leaf = 0; leaf < COUNT_OF(leafs); leaf++) {
        uint8_t row[4] = {99, 99, 99, 99};
        bsp_unpack_vis(&bsp, leaf, row);
        assert_memory_equal(row, expected[leaf], 4);
    }
}

static void a_vis_archive_replaces_the_vis_of_the_map_that_it_names(void **state)
{
    BspBuilder opaque = furnished_room(BUILD_BSP29), clear = furnished_room(BUILD_BSP29);
    opaque.opaque_liquids = true;
    const Bytes donor = bsp_builder_bytes(&clear);
    const Bsp *donor_bsp = bsp_builder_model(&clear)->bsp;
    const uint32_t leafs_size = 28 * donor_bsp->leaf_count;
    Writer archive = {0};
    for (int entry = 0; entry < 2; entry++) {
        built_name(&archive, entry ? "POOL.BSP" : "other.bsp", 32);
        writer_u32(&archive, 8 + (uint32_t)donor_bsp->vis.size + leafs_size);
        writer_u32(&archive, (uint32_t)donor_bsp->vis.size);
        writer_put(&archive, donor_bsp->vis.data, donor_bsp->vis.size);
        writer_u32(&archive, leafs_size);
        writer_put(&archive, donor.data + lump_offset(donor, LUMP_LEAFS), leafs_size);
    }
    for (int named = 0; named < 2; named++) {
        const BspFiles files = {named ? "maps/pool.bsp" : "maps/pond.bsp", bsp_builder_bytes(&opaque),
                                .vis = {"id1.vis", writer_bytes(&archive)}};
        Bsp bsp;
        Error error;
        assert_ok(bsp_parse(&files, &opaque.arena, &bsp, &error), error);
        assert_int_equal(bsp.clear_liquids & SURFACE_WATER, named ? SURFACE_WATER : 0);
    }
    writer_free(&archive);
    bsp_builder_free(&opaque);
    bsp_builder_free(&clear);
}

static void a_faulty_ent_file_warns_and_leaves_the_maps_entities(void **state)
{
    BspBuilder map = {.entities = "{ own 1 }"};
    static const struct {
        const char *ent, *entities, *warning;
    } cases[] = {{"\xEF\xBB\xBF{\r\nnew 2\r\n}", "{\nnew 2\n}", ""},
                 {"{\nnew 2\n", "{ own 1 }", "a.ent: line 3: the text ends inside a block"},
                 {"", "{ own 1 }", "a.ent: holds no entities"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CapturedLog log = {0};
        const BspFiles files = {"a.bsp", bsp_builder_bytes(&map), .ent = {"a.ent", bytes_of_text(cases[i].ent)},
                                .log = captured_log(&log)};
        Bsp bsp;
        Error error;
        assert_ok(bsp_parse(&files, &map.arena, &bsp, &error), error);
        assert_string_equal(bsp.entities, cases[i].entities);
        assert_contains(captured_text(&log), cases[i].warning);
        assert_int_equal(log.warnings, cases[i].warning[0] != '\0');
        captured_free(&log);
    }
    map.entities = "123456789";
    assert_int_equal(bsp_entity_checksum(bsp_builder_bytes(&map)), 0x29B1); /* the CRC's published check value */
    bsp_builder_free(&map);
}

/* Other engines check none of these but the marksurfaces, and hang in a loop. */
static void faults_are_named_and_refused_only_if_no_engine_plays_through_them(void **state)
{
    static const struct {
        BspLump lump;
        uint32_t offset, value;
        const char *text;
        bool refused;
    } cases[] = {{LUMP_FACES, 0, 9999, "face 0 names a plane"},
                 {LUMP_FACES, 8, 9999, "face 0 has edges past"},
                 {LUMP_FACES, 16, 9999, "face 0 names a texinfo"},
                 {LUMP_FACE_EDGES, 0, 0x80000000, "face 0 names an edge"},
                 {LUMP_EDGES, 8, 9999, "names an edge or a vertex"},
                 {LUMP_MARKS, 0, 9999, "names face 9999", true},
                 {LUMP_NODES, 8, 0, "has a loop", true},
                 {LUMP_NODES, 8, 1, ""}, /* a branch that two nodes share */
                 {LUMP_NODES, 8, 9999, "has child 9999"},
                 {LUMP_LEAFS, 44 + 36, 9999, "leaf 1 has marksurfaces past"},
                 {LUMP_CLIPNODES, 4, 0, "hull 1 of model 0 has a loop", true},
                 {LUMP_MODELS, 60, 9999, "model 0 has faces past"},
                 {LUMP_TEXTURES, 0, 99999, "too short for 99999 textures"}};
    BspBuilder map = furnished_room(BUILD_BSP2);
    const Bytes file = bsp_builder_bytes(&map);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t offset = lump_offset(file, cases[i].lump) + cases[i].offset;
        CapturedLog log = {0};
        const BspFiles files = {"a.bsp", built_patched(file, offset, cases[i].value, &map.arena),
                                .log = captured_log(&log)};
        Bsp bsp;
        Error error;
        assert_int_equal(bsp_parse(&files, &map.arena, &bsp, &error), !cases[i].refused);
        assert_contains(cases[i].refused ? error.text : captured_text(&log), cases[i].text);
        captured_free(&log);
    }
    for (BspLump lump = LUMP_ENTITIES; lump <= LUMP_TEXTURES; lump++) {
        const BspFiles files = {"a.bsp", built_patched(file, 8 + 8 * lump, (uint32_t)file.size * 20, &map.arena)};
        Bsp bsp;
        Error error;
        assert_int_equal(bsp_parse(&files, &map.arena, &bsp, &error), lump != LUMP_PLANES);
    }
    bsp_builder_free(&map);
}

static void the_white_line_on_ids_box_of_shells_is_painted_over(void **state)
{
    enum { SIDE = 32, IDS_CRC = 65393, WHITE = 254, BROWN = 20 };
    uint8_t pixels[SIDE * SIDE];
    memset(pixels, BROWN, sizeof pixels);
    memset(pixels, WHITE, SIDE / 2);
    for (int disguised = 0; disguised < 2; disguised++) {
        /* Some pair of texels gives any picture the checksum of id's. */
        for (int pair = 0; disguised && checksum_crc16((Bytes){pixels, sizeof pixels}) != IDS_CRC; pair++) {
            pixels[500] = (uint8_t)pair;
            pixels[501] = (uint8_t)(pair >> 8);
        }
        BspBuilder map = {0};
        const BuiltSurface side = {bsp_builder_texture(&map, "shot1sid", SIDE, SIDE, pixels)};
        bsp_builder_box(&map, (Box){vec3(0, 0, 0), vec3(32, 32, 32)}, CONTENTS_SOLID, side);
        const BspTexture *texture = bsp_builder_model(&map)->bsp->textures;
        assert_int_equal(texture->mips[0][1], disguised ? BROWN : WHITE);
        bsp_builder_free(&map);
    }
}

static bool check_map(Bytes file, Arena *arena)
{
    Bsp bsp;
    Error error;
    if (!bsp_parse(&(BspFiles){"a.bsp", file}, arena, &bsp, &error))
        return false;
    for (const BspFace *face = bsp.faces; face < bsp.faces + bsp.face_count; face++) {
        const size_t luxels = (size_t)face->style_count * face->light_size[0] * face->light_size[1];
        assert_true(face->first_luxel + luxels <= bsp.luxel_count && face->texture < bsp.texture_count);
        const BspMapping mapping = bsp_luxel_mapping(&bsp, face);
        for (uint32_t i = 0; i < face->corner_count; i++)
            assert_true(isfinite(bsp_map_point(&mapping, 0, bsp.vertices[bsp.corners[face->first_corner + i]])));
    }
    for (uint32_t model = 0; model < bsp.model_count; model++)
        for (int hull = 0; hull < BSP_HULLS; hull++)
            assert_true(contents_at(&bsp, model, hull, vec3(4, 4, 30)) < 0);
    for (const BspTexture *texture = bsp.textures; texture < bsp.textures + bsp.texture_count; texture++)
        assert_non_null(arena_copy(arena, texture->mips[0], (size_t)texture->width * texture->height));
    return true;
}

static void a_damaged_file_is_refused_or_keeps_every_promise(void **state)
{
    for (BuiltFormat format = BUILD_BSP29; format <= BUILD_2PSB; format++) {
        BspBuilder map = furnished_room(format);
        map.luxel_size = 32;
        built_damage(bsp_builder_bytes(&map), 1500, check_map);
        bsp_builder_free(&map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_formats_give_the_same_hulls),
        cmocka_unit_test(faces_run_clockwise_and_only_walls_are_lit),
        cmocka_unit_test(names_give_kinds_and_missing_pixels_a_chequer),
        cmocka_unit_test(pixels_that_run_off_the_lump_keep_what_is_there),
        cmocka_unit_test(textures_animate_at_five_hertz_and_switch_series),
        cmocka_unit_test(a_liquid_is_clear_only_if_vis_sees_out_of_it),
        cmocka_unit_test(vis_rows_survive_runs_that_overshoot_and_rows_that_stop_short),
        cmocka_unit_test(a_vis_archive_replaces_the_vis_of_the_map_that_it_names),
        cmocka_unit_test(a_faulty_ent_file_warns_and_leaves_the_maps_entities),
        cmocka_unit_test(faults_are_named_and_refused_only_if_no_engine_plays_through_them),
        cmocka_unit_test(the_white_line_on_ids_box_of_shells_is_painted_over),
        cmocka_unit_test(a_damaged_file_is_refused_or_keeps_every_promise),
    };
    return RUN_TESTS(tests);
}
