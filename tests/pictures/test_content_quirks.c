/* Content that real mods ship, and that other engines show. */
#include "engine/assets/assets.h"
#include "engine/formats/images/image_write.h"
#include "tests/formats/built_file.h"
#include "tests/formats/images/image_files.h"
#include "tests/pictures/picture_fixture.h"

static void add_panel(PictureFixture *fixture, Box box)
{
    bsp_builder_next_model(&fixture->map);
    bsp_builder_box(&fixture->map, box, CONTENTS_SOLID, picture_fixture_surface(fixture, "panel", INDEX_GREEN));
}

static void a_panel_one_unit_proud_shows_from_afar_and_a_flush_one_never_does(void **state)
{
    PictureFixture *fixture = *state;
    bsp_builder_box(&fixture->map, (Box){vec3(128, -1500, -1500), vec3(20000, 1500, 1500)}, CONTENTS_EMPTY,
                    fixture->wall);
    add_panel(fixture, (Box){vec3(19999, -1000, -1000), vec3(20016, 1000, 1000)});
    add_panel(fixture, (Box){vec3(20000, -1400, -1400), vec3(20016, 1400, 1400)});
    picture_fixture_enter(fixture, "", "{ classname probe model *1 }");
    static const char *const places[] = {"setpos 0 0 -22 0 0 0", "setpos 12000 900 -22 0 -6 0",
                                         "setpos 17000 0 -22 0 0 0"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        picture_fixture_look(fixture, places[i], 0.3);
        assert_ahead(fixture, 0, 255, 0);
    }
    picture_fixture_enter(fixture, "", "{ classname probe model *2 }");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        picture_fixture_look(fixture, places[i], 0.3);
        assert_int_equal(picture_fixture_count(fixture, vec3(0, 255, 0), 40), 0);
    }
}

static void a_texture_that_the_map_only_names_comes_from_its_wad(void **state)
{
    enum { SIDE = 16, HEADER = 40, PIXELS = SIDE * SIDE * 85 / 64, PALETTE_AT = 12 + HEADER + PIXELS + 2 };
    PictureFixture *fixture = *state;
    BuiltSurface named = fixture->wall;
    named.texture = bsp_builder_texture(&fixture->map, "Elsewhere", SIDE, SIDE, NULL);
    bsp_builder_box(&fixture->map, (Box){vec3(100, -128, -128), vec3(128, 128, 128)}, CONTENTS_SOLID, named);
    for (int own_colours = 0; own_colours < 2; own_colours++) {
        const char name[16] = "elsewhere";
        const uint32_t size = HEADER + PIXELS + 2 + 3 * PALETTE_COLOURS;
        const uint32_t header[] = {SIDE, SIDE, HEADER, HEADER + 256, HEADER + 320, HEADER + 336},
                       entry[] = {12, size, size, 0};
        Writer wad = {0};
        writer_put(&wad, own_colours ? "WAD3\1\0\0\0" : "WAD2\1\0\0\0", 8);
        writer_u32(&wad, 12 + size);
        writer_put(&wad, name, sizeof name);
        for (size_t i = 0; i < COUNT_OF(header); i++)
            writer_u32(&wad, header[i]);
        for (size_t i = 0; i < PIXELS; i++)
            writer_u8(&wad, INDEX_RED);
        writer_zeros(&wad, 2 + 3 * PALETTE_COLOURS);
        wad.data[PALETTE_AT + 3 * INDEX_RED + 2] = 255;
        for (size_t i = 0; i < COUNT_OF(entry); i++)
            writer_u32(&wad, entry[i]);
        writer_put(&wad, name, sizeof name);
        picture_fixture_write(fixture, own_colours ? "gfx/valve.wad" : "gfx/mine.wad",
                              built_keep(&wad, &fixture->arena));
        picture_fixture_enter(fixture,
                              own_colours ? "wad \"valve.wad\"" : "wad \"absent.wad;C:\\quake\\wads\\mine.wad\"", "");
        assert_ahead(fixture, own_colours ? 0 : 255, 0, own_colours ? 255 : 0);
    }
}

static void a_quake_64_sky_has_its_half_clear_front_above_its_back(void **state)
{
    enum { WIDTH = 32, HEIGHT = 64, LONGER_HEADER = 4 };
    PictureFixture *fixture = *state;
    uint8_t pixels[WIDTH * HEIGHT];
    memset(pixels, INDEX_BLUE, sizeof pixels);
    memset(pixels, INDEX_RED, sizeof pixels / 2 + LONGER_HEADER);
    bsp_builder_box(&fixture->map, (Box){vec3(20, -128, -128), vec3(128, 128, 128)}, CONTENTS_SOLID,
                    (BuiltSurface){bsp_builder_texture(&fixture->map, "sky1", WIDTH, HEIGHT, pixels)});
    picture_fixture_enter(fixture, "", "");
    picture_fixture_write(fixture, "maps/n64.bsp",
                          built_patched(bsp_builder_bytes(&fixture->map), 0, 0x51363420, &fixture->arena));
    picture_fixture_look(fixture, "map n64", 0.4);
    assert_true(picture_fixture_count(fixture, vec3(128, 0, 127), 6) > ALL_PIXELS * 9 / 10);
}

static void a_font_with_no_alpha_has_a_clear_background(void **state)
{
    enum { SIDE = 16 };
    PictureFixture *fixture = *state;
    uint8_t pixels[SIDE * SIDE][4] = {{0, 0, 0, 255}, {200, 200, 200, 255}};
    for (size_t i = 2; i < COUNT_OF(pixels); i++)
        pixels[i][3] = 255;
    const Image font = {SIDE, SIDE, IMAGE_RGBA, pixels[0]};
    picture_fixture_write(fixture, "gfx/conchars.png", image_files_written(font, IMAGE_FILE_PNG, &fixture->arena));
    for (int has_tga = 0; has_tga < 2; has_tga++) {
        picture_fixture_enter(fixture, "", "");
        const uint8_t *read = assets_picture(fixture->game.host->assets, "conchars")->image.pixels;
        assert_int_equal(read[3], 0);
        assert_int_equal(read[7], has_tga ? 99 : 255);
        pixels[0][3] = 0;
        pixels[1][3] = 99;
        picture_fixture_write(fixture, "gfx/conchars.tga", image_files_written(font, IMAGE_FILE_TGA, &fixture->arena));
        headless_type(&fixture->game, "game id1");
    }
}

static void a_tga_that_lacks_its_last_bytes_still_shows(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_image(fixture, "textures/wall.tga", 0, 255, 0);
    Bytes file = temp_read(&fixture->game.user, "game/id1/textures/wall.tga");
    file.size -= 3;
    picture_fixture_write(fixture, "textures/wall.tga", file);
    picture_fixture_enter(fixture, "", "");
    assert_true(picture_fixture_count(fixture, vec3(0, 255, 0), 6) > ALL_PIXELS / 2);
    assert_contains(captured_text(&fixture->game.log), "wall.tga: is cut off; using what is there");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(a_panel_one_unit_proud_shows_from_afar_and_a_flush_one_never_does),
        PICTURE_FIXTURE_TEST(a_texture_that_the_map_only_names_comes_from_its_wad),
        PICTURE_FIXTURE_TEST(a_quake_64_sky_has_its_half_clear_front_above_its_back),
        PICTURE_FIXTURE_TEST(a_font_with_no_alpha_has_a_clear_background),
        PICTURE_FIXTURE_TEST(a_tga_that_lacks_its_last_bytes_still_shows),
    };
    return RUN_TESTS(tests);
}
