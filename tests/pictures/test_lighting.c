/* The files and entities of the enhanced look reach the screen. The far wall is 128 away, and a grey of 100. */
#include "engine/base/text.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/pictures/picture_fixture.h"
#include "tests/world/grid_sample.h"

#include <string.h>

/* On the far wall, 64 away, it adds 0.75 × 0.8 of the texture's colour in red. */
#define LAMP(keys)                                                                                                     \
    "{ \"classname\" \"dynamiclight\" \"origin\" \"64 0 0\" \"_color\" \"255 0 0\" \"_shadowlightradius\" \"256\" "    \
    "\"_shadowlightintensity\" \"0.8\" " keys " }"
#define OGRE(origin) "{ \"classname\" \"monster_ogre\" \"origin\" \"" origin "\" }"
#define CONE "\"_shadowlightconeangle\" \"30\" "

/* Monsters stay where they are. */
static void enter(PictureFixture *fixture, const char *entities)
{
    picture_fixture_enter(fixture, "", entities);
    picture_fixture_look(fixture, "r_pixellight 1; r_relief 0; r_glosspower 4; restart; wait; notarget", 0.2);
}

static void a_dynamiclight_shines_as_its_keys_say(void **state)
{
    static const struct {
        const char *entities;
        float ahead, aside; /* the red there, and 64 to the left */
    } cases[] = {
        {LAMP(""), 160, 137},
        {LAMP("\"angle\" \"0\""), 160, 137},
        {LAMP(CONE "\"angle\" \"0\""), 160, 100},
        {LAMP(CONE "\"angle\" \"-2\""), 100, 100},
        {LAMP(CONE "\"mangle\" \"45 0 0\""), 100, 137},
        {LAMP(CONE
              "\"target\" \"aim\"") "{ \"classname\" \"info_null\" \"targetname\" \"aim\" \"origin\" \"96 32 0\" }",
         100, 137},
        {LAMP("\"_shadowlightstartfadedistance\" \"32\" \"_shadowlightendfadedistance\" \"96\""), 130, 118},
        {LAMP("\"_shadowlightradius\" \"nan\" \"_color\" \"inf\" \"_shadowlightstyle\" \"1e30\""), 100, 100},
    };
    PictureFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        enter(fixture, cases[i].entities);
        assert_ahead(fixture, cases[i].ahead, 100, 100);
        assert_shown(fixture, 32, 64, cases[i].aside, 100, 100);
    }
}

static void the_look_switches_the_light_while_the_map_runs(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_enter(fixture, "", LAMP(""));
    assert_ahead(fixture, 100, 100, 100);
    picture_fixture_look(fixture, "r_look ENHANCED; r_relief 0", 0.1);
    assert_ahead(fixture, 160, 100, 100);
    picture_fixture_look(fixture, "r_look classic", 0.1);
    assert_ahead(fixture, 100, 100, 100);
}

static void a_model_behind_the_eye_casts_its_shadow_into_view(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_model(fixture, "progs/ogre.mdl", (Box){vec3(-8, -8, -8), vec3(8, 8, 24)}, 50);
    bsp_builder_box(&fixture->map, (Box){vec3(-100, -32, -128), vec3(-60, 32, -32)}, CONTENTS_SOLID, fixture->wall);
    enter(fixture, LAMP("\"origin\" \"-120 0 0\" \"_shadowlightradius\" \"1000\"") OGRE("-80 0 -8"));
    assert_ahead(fixture, 100, 100, 100);
    picture_fixture_look(fixture, "r_shadowlights 0", 0.1);
    assert_ahead(fixture, 160, 100, 100);
}

static void write_directions(PictureFixture *fixture, Writer *out, uint8_t along_s)
{
    const size_t count = bsp_builder_model(&fixture->map)->bsp->luxel_count;
    for (size_t i = 0; i < count; i++)
        writer_put(out, (const uint8_t[]){along_s, 128, 218}, 3);
}

/* The wall's texture is its own, and its normal map leans 45 degrees along s. */
static void baked_directions_come_from_a_lump_or_a_lux_file(void **state)
{
    PictureFixture *fixture = *state;
    Writer lump = {0}, lux = {0};
    picture_fixture_write_image(fixture, "textures/wall_norm.png", 218, 128, 218);
    write_directions(fixture, &lump, 218);
    bsp_builder_extension(&fixture->map, "LIGHTINGDIR", writer_bytes(&lump));
    enter(fixture, "");
    assert_ahead(fixture, 171, 171, 171);

    writer_put(&lux, "QLIT\1\0\0\0", 8);
    write_directions(fixture, &lux, 38);
    picture_fixture_write(fixture, "maps/room.lux", writer_bytes(&lux));
    enter(fixture, "");
    assert_ahead(fixture, 29, 29, 29);

    picture_fixture_write(fixture, "maps/room.lux", (Bytes){writer_bytes(&lux).data, 20});
    enter(fixture, "");
    assert_ahead(fixture, 171, 171, 171);
    assert_contains(captured_text(&fixture->game.log), "maps/room.lux: has 4 samples");
    writer_free(&lump);
    writer_free(&lux);
}

/* The cube stands at the grid's point (1, 1, 0), of (108, 48, 8). Its side that is seen takes 0.79 of that. */
static void a_model_is_lit_from_the_light_grid(void **state)
{
    enum { GRID_ORIGIN_AT = 24 };
    PictureFixture *fixture = *state;
    picture_fixture_write_model(fixture, "progs/ogre.mdl", PICTURE_FIXTURE_CUBE, 50);
    bsp_builder_box(&fixture->map, (Box){vec3(64, -32, -128), vec3(128, 32, -32)}, CONTENTS_SOLID, fixture->wall);
    Writer grid = grid_sample();
    memcpy(grid.data + GRID_ORIGIN_AT, (const float[]){64, -16, -8}, 3 * sizeof(float));
    bsp_builder_extension(&fixture->map, "LIGHTGRID_OCTREE", writer_bytes(&grid));
    writer_free(&grid);
    enter(fixture, OGRE("96 0 -8"));
    assert_ahead(fixture, 88, 39, 6);
}

/* A highlight shows under a low specular power, and not under a high one. Each gloss map is brighter than the last.
 * The lamp's highlight is red, and that of the baked light is grey. */
static void gloss_maps_are_found_for_every_kind_of_surface(void **state)
{
    PictureFixture *fixture = *state;
    const MdlBuilder cube = mdl_builder_boxes(&PICTURE_FIXTURE_CUBE, 1, 50, &fixture->arena);
    const IqmBuilder tube = iqm_builder_tube(4, 64, 1, &fixture->arena);
    const struct {
        Bytes model;
        const char *gloss;
        float shine;
    } cases[] = {
        {{0}, "textures/room/wall_gloss.tga", 14},
        {mdl_builder_bytes(&cube, &fixture->arena), "progs/ogre.mdl_0_gloss.png", 36},
        {iqm_builder_bytes(&tube, &fixture->arena), "textures/tube_gloss.png", 52},
    };
    picture_fixture_write_image(fixture, "textures/tube.png", 100, 100, 100);
    bsp_builder_box(&fixture->map, (Box){vec3(64, -32, -128), vec3(128, 32, -32)}, CONTENTS_SOLID, fixture->wall);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char entities[512];
        text_format(entities, sizeof entities, "%s%s", LAMP("\"origin\" \"8 24 0\""), i ? OGRE("96 0 -8") : "");
        if (i > 0)
            picture_fixture_write(fixture, "progs/ogre.mdl", cases[i].model);
        picture_fixture_write_image(fixture, cases[i].gloss, 100, 0, (uint8_t)(100 * i));
        enter(fixture, entities);
        const Vec3 shining = picture_fixture_pixel(fixture, 64, 64);
        picture_fixture_look(fixture, "r_glosspower 1024", 0.1);
        const Vec3 shine = vec3_sub(shining, picture_fixture_pixel(fixture, 64, 64));
        assert_near(shine.x - shine.y, cases[i].shine, 4);
        if (i == 0)
            assert_near(shine.y, 28, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(a_dynamiclight_shines_as_its_keys_say),
        PICTURE_FIXTURE_TEST(the_look_switches_the_light_while_the_map_runs),
        PICTURE_FIXTURE_TEST(a_model_behind_the_eye_casts_its_shadow_into_view),
        PICTURE_FIXTURE_TEST(baked_directions_come_from_a_lump_or_a_lux_file),
        PICTURE_FIXTURE_TEST(a_model_is_lit_from_the_light_grid),
        PICTURE_FIXTURE_TEST(gloss_maps_are_found_for_every_kind_of_surface),
    };
    return RUN_TESTS(tests);
}
