/* What a map's keys, lumps and neighbouring files ask for reaches the screen. */
#include "engine/base/reader.h"
#include "engine/formats/bsp/bsp_load.h"
#include "tests/formats/built_file.h"
#include "tests/pictures/picture_fixture.h"

#define PANE ((Box){vec3(64, -16, -16), vec3(72, 16, 16)})

static void a_texture_pack_replaces_by_map_then_wad_then_name(void **state)
{
    PictureFixture *fixture = *state;
    const char *wad = "\"wad\" \"c:/maps/first.wad;../Second.WAD\"";
    picture_fixture_enter(fixture, wad, "");
    assert_ahead(fixture, 100, 100, 100);
    picture_fixture_write_image(fixture, "textures/WALL.tga", 200, 0, 0);
    picture_fixture_enter(fixture, wad, "");
    assert_ahead(fixture, 200, 0, 0);
    picture_fixture_write_image(fixture, "textures/second/wall.jpg", 0, 200, 0);
    picture_fixture_enter(fixture, wad, "");
    assert_ahead(fixture, 0, 200, 0);
    picture_fixture_write_image(fixture, "textures/room/wall.png", 0, 0, 200);
    picture_fixture_write_image(fixture, "textures/room/wall_luma.png", 50, 0, 0);
    picture_fixture_enter(fixture, wad, "");
    assert_ahead(fixture, 50, 0, 200);
    picture_fixture_look(fixture, "external_textures 0; restart", 0.1);
    assert_ahead(fixture, 100, 100, 100);
}

static void a_skybox_comes_from_the_key_or_the_command_and_goes_with_the_map(void **state)
{
    static const char *const names[] = {"gfx/env/dawnrt.tga", "gfx/env/dawnbk.tga", "gfx/env/dawnlf.tga",
                                        "gfx/env/dawnft.tga", "gfx/env/dawnup.tga", "gfx/env/dawndn.tga"};
    PictureFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        picture_fixture_write_image(fixture, names[i], 200, (uint8_t)(40 * i), 0);
    bsp_builder_box(&fixture->map, PANE, CONTENTS_SKY,
                    (BuiltSurface){bsp_builder_flat_texture(&fixture->map, "sky1", INDEX_BLUE)});
    picture_fixture_enter(fixture, "\"_sky\" \"dawn\"", "");
    assert_ahead(fixture, 200, 0, 0);
    picture_fixture_look(fixture, "sky \"\"", 0);
    assert_ahead(fixture, 0, 0, 255);
    picture_fixture_look(fixture, "sky dawn", 0);
    assert_ahead(fixture, 200, 0, 0);
    picture_fixture_look(fixture, "fog 0.01 0 1 0; r_skyfog 0.25", 0);
    assert_ahead(fixture, 150, 64, 0);
    picture_fixture_enter(fixture, "", "");
    assert_ahead(fixture, 0, 0, 255);
}

static void fog_comes_from_the_key_and_fades_by_command(void **state)
{
    PictureFixture *fixture = *state;
    /* At a depth of 128, a density of 0.5 lets 1/e through, and one of 0.25 lets 0.779. */
    picture_fixture_enter(fixture, "\"fog\" \"0.5 1 0 0\"", "");
    assert_ahead(fixture, 198, 37, 37);
    picture_fixture_look(fixture, "fog 0 2", 0.95);
    assert_vec3_near(picture_fixture_pixel(fixture, 64, 64), vec3(134, 78, 78), 6);
    picture_fixture_look(fixture, "", 1.1);
    assert_ahead(fixture, 100, 100, 100);
}

static void water_takes_its_alpha_from_the_map_and_tints_a_swimmer(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_image(fixture, "textures/#pool.png", 200, 0, 0);
    bsp_builder_box(&fixture->map, (Box){vec3(32, -128, -128), vec3(128, 128, 128)}, CONTENTS_WATER,
                    (BuiltSurface){bsp_builder_flat_texture(&fixture->map, "*pool", INDEX_BLUE)});
    picture_fixture_enter(fixture, "\"wateralpha\" \"0.5\"", "");
    assert_ahead(fixture, 150, 50, 50);
    picture_fixture_look(fixture, "r_wateralpha 0.25", 0);
    assert_ahead(fixture, 125, 75, 75);
    /* The classic tint is half of 130, 80, 50. */
    picture_fixture_look(fixture, "setpos 80 0 -22 0 0 0", 0.2);
    assert_ahead(fixture, 115, 90, 75);
}

static void brush_entities_static_or_not_take_alpha_from_the_map(void **state)
{
    PictureFixture *fixture = *state;
    bsp_builder_next_model(&fixture->map);
    bsp_builder_box(&fixture->map, PANE, CONTENTS_SOLID, picture_fixture_surface(fixture, "red", INDEX_RED));
    picture_fixture_enter(fixture, "", "{ \"classname\" \"func_wall\" \"model\" \"*1\" \"alpha\" \"0.2\" }");
    assert_ahead(fixture, 131, 80, 80);
    picture_fixture_enter(fixture, "", "{ \"classname\" \"func_illusionary\" \"model\" \"*1\" \"alpha\" \"0.6\" }");
    assert_ahead(fixture, 193, 40, 40);
}

static void an_ent_file_replaces_the_maps_entities(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write(
        fixture, "maps/room.ent",
        LITERAL("{ \"classname\" \"worldspawn\" \"fog\" \"9 0 1 0\" } { \"classname\" \"info_player_start\" }"));
    picture_fixture_enter(fixture, "", "");
    assert_ahead(fixture, 0, 255, 0);
}

/* E5BGR9 for 1, 1/2 and 1/4: 256, 128 and 64 times 2^(16 - 24). */
static void write_hdr_luxels(PictureFixture *fixture, Writer *out)
{
    for (size_t i = bsp_builder_model(&fixture->map)->bsp->luxel_count; i > 0; i--)
        writer_u32(out, 256 | 128 << 9 | 64 << 18 | 16U << 27);
}

static void hdr_light_comes_from_a_lump_or_a_lit_file(void **state)
{
    PictureFixture *fixture = *state;
    Writer light = {0};
    writer_put(&light, "QLIT\1\0\1\0", 8);
    write_hdr_luxels(fixture, &light);
    picture_fixture_write(fixture, "maps/room.lit", writer_bytes(&light));
    picture_fixture_enter(fixture, "", "");
    assert_ahead(fixture, 103, 52, 26);

    picture_fixture_write(fixture, "maps/room.lit", LITERAL("not light"));
    bsp_builder_extension(&fixture->map, "LIGHTING_E5BGR9", (Bytes){light.data + 8, light.size - 8});
    writer_free(&light);
    picture_fixture_enter(fixture, "", "");
    assert_ahead(fixture, 103, 52, 26);
}

/* Lit on the 16-unit grid, and dark between. */
static Vec3 stripes(Vec3 point)
{
    const float light = lroundf(point.y) % 16 == 0 ? 124 : 0;
    return vec3(light, light, light);
}

static void lmshift_shows_light_that_is_finer_than_the_classic_grid(void **state)
{
    PictureFixture *fixture = *state;
    fixture->map.luxel_size = 4;
    bsp_builder_box(&fixture->map, PANE, CONTENTS_SOLID, (BuiltSurface){fixture->wall.texture, {{.at = stripes}}, 1});
    picture_fixture_enter(fixture, "", "");
    assert_true(picture_fixture_pixel(fixture, 64, 64).x > 80);
    assert_shown(fixture, 72, 64, 0, 0, 0);
}

static void decoupled_lightmaps_stretch_two_luxels_across_a_wall(void **state)
{
    PictureFixture *fixture = *state;
    const Bsp *bsp = bsp_builder_model(&fixture->map)->bsp;
    Writer lit = {0}, lump = {0};
    writer_put(&lit, "QLIT\1\0\0\0", 8);
    writer_put(&lit, (const uint8_t[]){124, 0, 0, 0, 0, 124}, 6);
    writer_zeros(&lit, 3 * (bsp->luxel_count - 2));
    for (uint32_t face = 0; face < bsp->face_count; face++) {
        writer_u16(&lump, 2);
        writer_u16(&lump, 1);
        writer_u32(&lump, 0);
        writer_vec3(&lump, vec3(0, 1.0f / 256, 0));
        writer_f32(&lump, 0.5f);
        writer_zeros(&lump, 16);
    }
    picture_fixture_write(fixture, "maps/room.lit", built_keep(&lit, &fixture->arena));
    bsp_builder_extension(&fixture->map, "DECOUPLED_LM", built_keep(&lump, &fixture->arena));
    picture_fixture_enter(fixture, "", "");
    assert_shown(fixture, 32, 64, 25, 0, 75);
    assert_shown(fixture, 96, 64, 75, 0, 25);
}

static void write_lump(Writer *out, Bytes file, size_t lump)
{
    Reader in = reader_over(file);
    reader_skip(&in, 4 + 8 * lump);
    const uint32_t offset = reader_u32(&in), size = reader_u32(&in);
    writer_u32(out, size);
    writer_put(out, file.data + offset, size);
}

static void a_vis_file_makes_opaque_water_clear(void **state)
{
    PictureFixture *fixture = *state;
    fixture->map.has_vis = true;
    bsp_builder_box(&fixture->map, (Box){vec3(32, -128, -128), vec3(128, 128, 128)}, CONTENTS_WATER,
                    (BuiltSurface){bsp_builder_flat_texture(&fixture->map, "*pool", INDEX_BLUE)});
    const Bytes clear = bsp_builder_bytes(&fixture->map);
    Writer archive = {0};
    built_name(&archive, "room.bsp", 32);
    writer_u32(&archive, 0);
    write_lump(&archive, clear, LUMP_VIS);
    write_lump(&archive, clear, LUMP_LEAFS);
    writer_patch_u32(&archive, 32, (uint32_t)archive.size - 36);
    const Bytes vis = built_keep(&archive, &fixture->arena);

    fixture->map.opaque_liquids = true;
    picture_fixture_enter(fixture, "\"wateralpha\" \"0.5\"", "");
    assert_ahead(fixture, 0, 0, 255);
    picture_fixture_write(fixture, "maps/room.vis", vis);
    picture_fixture_look(fixture, "restart", 0.1);
    assert_ahead(fixture, 50, 50, 178);
}

static void each_format_of_map_gives_the_same_picture(void **state)
{
    PictureFixture *fixture = *state;
    bsp_builder_box(&fixture->map, PANE, CONTENTS_SOLID, picture_fixture_surface(fixture, "red", INDEX_RED));
    for (fixture->map.format = BUILD_BSP29; fixture->map.format <= BUILD_2PSB; fixture->map.format++) {
        picture_fixture_enter(fixture, "", "");
        assert_int_equal(picture_fixture_count(fixture, vec3(255, 0, 0), 3), 32 * 32);
        assert_int_equal(picture_fixture_count(fixture, vec3(100, 100, 100), 3), 128 * 128 - 32 * 32);
    }
}

static int count_changes(PictureFixture *fixture, const char *setting)
{
    int changes = 0;
    picture_fixture_look(fixture, setting, 0);
    for (int frame = 0; frame < 12; frame++) {
        const float before = picture_fixture_pixel(fixture, 64, 64).x;
        picture_fixture_look(fixture, "", 0);
        changes += picture_fixture_pixel(fixture, 64, 64).x != before;
    }
    return changes;
}

static void a_style_steps_ten_times_a_second_or_glides(void **state)
{
    PictureFixture *fixture = *state;
    bsp_builder_box(&fixture->map, PANE, CONTENTS_SOLID,
                    (BuiltSurface){fixture->wall.texture, {{1, {160, 160, 160}}}, 1});
    picture_fixture_enter(fixture, "", "");
    fixture->game.frame_seconds = 0.025;
    assert_between(count_changes(fixture, "r_lerplightstyles 0"), 2, 4);
    assert_between(count_changes(fixture, "r_lerplightstyles 1"), 9, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(a_texture_pack_replaces_by_map_then_wad_then_name),
        PICTURE_FIXTURE_TEST(a_skybox_comes_from_the_key_or_the_command_and_goes_with_the_map),
        PICTURE_FIXTURE_TEST(fog_comes_from_the_key_and_fades_by_command),
        PICTURE_FIXTURE_TEST(water_takes_its_alpha_from_the_map_and_tints_a_swimmer),
        PICTURE_FIXTURE_TEST(brush_entities_static_or_not_take_alpha_from_the_map),
        PICTURE_FIXTURE_TEST(an_ent_file_replaces_the_maps_entities),
        PICTURE_FIXTURE_TEST(hdr_light_comes_from_a_lump_or_a_lit_file),
        PICTURE_FIXTURE_TEST(lmshift_shows_light_that_is_finer_than_the_classic_grid),
        PICTURE_FIXTURE_TEST(decoupled_lightmaps_stretch_two_luxels_across_a_wall),
        PICTURE_FIXTURE_TEST(a_vis_file_makes_opaque_water_clear),
        PICTURE_FIXTURE_TEST(each_format_of_map_gives_the_same_picture),
        PICTURE_FIXTURE_TEST(a_style_steps_ten_times_a_second_or_glides),
    };
    return RUN_TESTS(tests);
}
