/* A sky room. The player's room has a window of sky ahead. The sky room is 1,000 units up, out of its sight, and red
 * but for its blue wall at +Y. */
#include "tests/pictures/picture_fixture.h"

#define ROOM "\"_skyroom\" \"0 0 1000"
#define TORCH "{ \"classname\" \"light_torch_small_walltorch\" \"origin\" \"100 20 1000\" }"
#define DOOR "{ \"classname\" \"func_wall\" \"model\" \"*1\" }"

static void enter(PictureFixture *fixture, const char *keys)
{
    BspBuilder *map = &fixture->map;
    map->has_vis = true;
    bsp_builder_box(map, (Box){vec3(120, -60, -60), vec3(128, 60, 60)}, CONTENTS_SKY,
                    picture_fixture_surface(fixture, "sky1", INDEX_GREEN));
    map->area = 1;
    bsp_builder_box(map, (Box){vec3(-200, -200, 800), vec3(200, 200, 1200)}, CONTENTS_EMPTY,
                    picture_fixture_surface(fixture, "red", INDEX_RED));
    bsp_builder_box(map, (Box){vec3(-200, 190, 800), vec3(200, 200, 1200)}, CONTENTS_SOLID,
                    picture_fixture_surface(fixture, "blue", INDEX_BLUE));
    bsp_builder_next_model(map);
    bsp_builder_box(map, (Box){vec3(100, -30, 990), vec3(104, -10, 1010)}, CONTENTS_SOLID,
                    picture_fixture_surface(fixture, "white", INDEX_WHITE));
    picture_fixture_write_model(fixture, "progs/flame.mdl", (Box){vec3(-8, -8, -8), vec3(8, 8, 8)},
                                INDEX_BRIGHT_YELLOW);
    picture_fixture_enter(fixture, keys, TORCH DOOR);
}

static void assert_room_shows(const PictureFixture *fixture)
{
    assert_ahead(fixture, 255, 0, 0);
    assert_shown(fixture, 64 - 13, 64, 255, 255, 0);
    assert_shown(fixture, 64 + 13, 64, 255, 255, 255);
    assert_shown(fixture, 64, 20, 100, 100, 100);
}

static uint32_t draws(const PictureFixture *fixture)
{
    return fixture->window.renderer->stats(fixture->window.renderer).draws;
}

static void the_sky_shows_the_room_and_its_entities_in_every_look(void **state)
{
    PictureFixture *fixture = *state;
    enter(fixture, ROOM "\"");
    assert_room_shows(fixture);
    const char *const looks[] = {"r_occlusion 2", "vid_fsaa 4", "r_scale 2", "r_scale 1; vid_fsaa 0; r_pixellight 1"};
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        picture_fixture_look(fixture, looks[i], 0.1);
        assert_room_shows(fixture);
    }
    /* The room's wall is 200 away, and the window 120: e^-(0.32 × 200 / 64)² is 0.37. */
    picture_fixture_look(fixture, "r_pixellight 0; fog 0.32 0 0 1", 0.1);
    assert_ahead(fixture, 94, 0, 161);
    picture_fixture_look(fixture, "fog 0; r_fastsky 1", 0.1);
    assert_ahead(fixture, 0, 255, 0);
}

static void the_room_moves_turns_is_saved_and_is_drawn_only_with_sky_in_view(void **state)
{
    PictureFixture *fixture = *state;
    enter(fixture, ROOM " 0.5\"");
    picture_fixture_look(fixture, "noclip; setpos 0 40 -22 0 0 0", 0.2);
    assert_ahead(fixture, 255, 255, 0);

    picture_fixture_look(fixture, "setpos 0 0 -22 0 180 0", 0.2);
    const uint32_t without_sky = draws(fixture);
    picture_fixture_look(fixture, "skyroom \"\"", 0.1);
    assert_int_equal(draws(fixture), without_sky);
    picture_fixture_look(fixture, "setpos 0 0 -22 0 0 0", 0.2);
    assert_ahead(fixture, 0, 255, 0);

    /* It has turned a quarter of the way round, from +X to +Y, 4 s into the level. */
    picture_fixture_look(fixture, "skyroom 0 0 1000 0 22.5; save trial; load trial", 0.2);
    picture_fixture_look(fixture, "", 4 - fixture->game.host->screen.scene.time);
    assert_ahead(fixture, 0, 0, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(the_sky_shows_the_room_and_its_entities_in_every_look),
        PICTURE_FIXTURE_TEST(the_room_moves_turns_is_saved_and_is_drawn_only_with_sky_in_view),
    };
    return RUN_TESTS(tests);
}
