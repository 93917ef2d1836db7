/* What the enhanced look adds to a map that has no files for it. The room is a grey of 100. */
#include "engine/base/text.h"
#include "tests/pictures/picture_fixture.h"

#define LAMP(origin, keys) "{ classname light origin \"" origin "\" " keys " }"
#define OGRE "{ classname monster_ogre origin \"90 0 -21\" }"
#define FIGURE ((Box){vec3(-8, -8, -24), vec3(8, 8, 24)})

enum { FLOOR = -46 };

static void add_solid(PictureFixture *fixture, Vec3 mins, Vec3 maxs)
{
    bsp_builder_box(&fixture->map, (Box){mins, maxs}, CONTENTS_SOLID, fixture->wall);
}

static void furnish(PictureFixture *fixture)
{
    add_solid(fixture, vec3(-128, -128, -128), vec3(128, 128, FLOOR));
    picture_fixture_write_model(fixture, "progs/ogre.mdl", FIGURE, GREY_100);
    picture_fixture_write_model(fixture, "progs/player.mdl", FIGURE, GREY_100);
}

/* Monsters stay where they are. */
static void enter(PictureFixture *fixture, const char *entities, const char *commands)
{
    picture_fixture_enter(fixture, "", entities);
    picture_fixture_look(fixture, "sv_freezenonclients 1; restart", 0.1);
    picture_fixture_look(fixture, commands, 0.2);
}

/* The place is given from the eye. */
static Vec3 seen_at(const PictureFixture *fixture, float x, float y, float z)
{
    return picture_fixture_pixel(fixture, (int)(64 - 64 * y / x), (int)(64 - 64 * z / x));
}

static void corners_and_feet_are_darkened_and_open_walls_are_not(void **state)
{
    PictureFixture *fixture = *state;
    furnish(fixture);
    enter(fixture, OGRE, "r_ambientocclusion 1");
    assert_near(seen_at(fixture, 128, 40, 40).x, 100, 2);
    assert_between((int)seen_at(fixture, 128, 60, FLOOR + 3).x, 50, 75);
    assert_true(seen_at(fixture, 79, 0, FLOOR).x < seen_at(fixture, 82, 50, FLOOR).x - 8);
    picture_fixture_look(fixture, "r_ambientocclusion 0", 0.1);
    assert_near(seen_at(fixture, 128, 60, FLOOR + 3).x, 100, 2);
}

static void a_model_is_lit_by_the_lamp_that_it_can_see(void **state)
{
    PictureFixture *fixture = *state;
    furnish(fixture);
    enter(fixture, OGRE LAMP("0 0 0", ""), "r_modellight 1");
    const float from_the_front = seen_at(fixture, 82, 0, -20).x;
    enter(fixture, OGRE LAMP("120 0 0", ""), "");
    assert_true(seen_at(fixture, 82, 0, -20).x < 0.6f * from_the_front);
    enter(fixture, OGRE LAMP("0 0 0", "") LAMP("160 0 0", "light 900"), "");
    assert_near(seen_at(fixture, 82, 0, -20).x, from_the_front, 1);
}

static void a_shadow_falls_away_from_the_lamp_and_stops_at_a_wall(void **state)
{
    static const char *const settings[] = {"r_modelshadows 1", "vid_fsaa 4", "vid_fsaa 0; r_scale 2", "r_scale 1"};
    PictureFixture *fixture = *state;
    furnish(fixture);
    enter(fixture, OGRE LAMP("90 100 70", ""), "");
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        picture_fixture_look(fixture, settings[i], 0.1);
        assert_between((int)seen_at(fixture, 90, -25, FLOOR).x, 25, 60);
        assert_near(seen_at(fixture, 90, 25, FLOOR).x, 100, 2);
    }
    picture_fixture_look(fixture, "setpos 0 -60 -22 0 0 0", 0.1);
    assert_true(seen_at(fixture, 90, 18, FLOOR).x < 80);
    add_solid(fixture, vec3(60, -36, FLOOR), vec3(128, -33, 20));
    enter(fixture, OGRE LAMP("90 100 70", ""), "setpos 0 -60 -22 0 0 0");
    assert_near(seen_at(fixture, 90, 18, FLOOR).x, 100, 2);
}

static void the_players_body_casts_a_shadow_and_is_not_seen(void **state)
{
    PictureFixture *fixture = *state;
    furnish(fixture);
    enter(fixture, LAMP("-100 0 40", ""), "r_modelshadows 1");
    assert_true(seen_at(fixture, 50, 0, FLOOR).x < 85);
    assert_near(seen_at(fixture, 50, 35, FLOOR).x, 100, 2);
    picture_fixture_look(fixture, "setpos 0 0 -22 -60 0 0", 0.1);
    assert_int_equal(picture_fixture_count(fixture, vec3(100, 100, 100), 3), ALL_PIXELS);
}

/* The water lies 46 below the eye, so the middle of the red panel shows in it 64 away. */
static void water_reflects_a_wall_however_the_view_is_drawn(void **state)
{
    static const char *const settings[] = {
        "r_reflections 1", "vid_fsaa 4", "vid_fsaa 0; r_scale 2",        "r_scale 1; r_wateralpha 0.6",
        "r_oit 1",         "r_bloom 1",  "r_oit 0; fog 0.05 0.3 0.3 0.3"};
    PictureFixture *fixture = *state;
    bsp_builder_box(&fixture->map, (Box){vec3(20, -128, -128), vec3(128, 128, FLOOR)}, CONTENTS_WATER,
                    picture_fixture_surface(fixture, "*water", GREY_100));
    bsp_builder_box(&fixture->map, (Box){vec3(120, -30, -20), vec3(128, 30, 40)}, CONTENTS_SOLID,
                    picture_fixture_surface(fixture, "red", INDEX_RED));
    picture_fixture_enter(fixture, "", "");
    assert_near(seen_at(fixture, 60, 0, FLOOR).x, seen_at(fixture, 60, 0, FLOOR).y, 1);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        picture_fixture_look(fixture, settings[i], 0.1);
        assert_true(seen_at(fixture, 60, 0, FLOOR).x > seen_at(fixture, 60, 0, FLOOR).y + 25);
        assert_near(seen_at(fixture, 60, 40, FLOOR).x, seen_at(fixture, 60, 40, FLOOR).y, 2);
    }
}

static void water_reflects_a_sky_that_is_out_of_view_unless_it_is_roofed(void **state)
{
    PictureFixture *fixture = *state;
    bsp_builder_box(&fixture->map, (Box){vec3(20, -128, -128), vec3(128, 128, FLOOR)}, CONTENTS_WATER,
                    picture_fixture_surface(fixture, "*water", GREY_100));
    bsp_builder_box(&fixture->map, (Box){vec3(-128, -128, 100), vec3(128, 128, 128)}, CONTENTS_SKY,
                    picture_fixture_surface(fixture, "sky1", INDEX_BLUE));
    for (int roofed = 0; roofed < 2; roofed++) {
        enter(fixture, "", "r_reflections 1; setpos 60 0 -22 80 0 0");
        const Vec3 water = picture_fixture_pixel(fixture, GL_FIXTURE_MIDDLE, GL_FIXTURE_MIDDLE);
        assert_true(roofed ? water.z == water.x : water.z > water.x + 15);
        add_solid(fixture, vec3(-128, -128, 80), vec3(128, 128, 100));
    }
}

static void translucent_things_bloom(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_model(fixture, "progs/flame.mdl", (Box){vec3(0, -8, -8), vec3(2, 8, 8)}, INDEX_BRIGHT_YELLOW);
    picture_fixture_enter(fixture, "", "{ classname light_torch_small_walltorch origin \"64 0 0\" alpha 0.7 }");
    const Vec3 plain = picture_fixture_pixel(fixture, GL_FIXTURE_MIDDLE, GL_FIXTURE_MIDDLE);
    assert_near(plain.z, 30, 3);
    for (int weighted = 0; weighted < 2; weighted++) {
        picture_fixture_look(fixture, weighted ? "r_oit 1" : "r_bloom 1", 0);
        assert_true(picture_fixture_pixel(fixture, 73, 64).x > 108);
        assert_near(picture_fixture_pixel(fixture, GL_FIXTURE_MIDDLE, GL_FIXTURE_MIDDLE).z, plain.z, 12);
        assert_shown(fixture, 90, 64, 100, 100, 100);
    }
}

static float mean_brightness(const PictureFixture *fixture)
{
    float sum = 0;
    for (int i = 0; i < ALL_PIXELS; i++)
        sum += vec3_dot(picture_fixture_pixel(fixture, i % GL_FIXTURE_SIZE, i / GL_FIXTURE_SIZE),
                        vec3(0.299f, 0.587f, 0.114f));
    return sum / ALL_PIXELS;
}

/* Its `dynamiclight` entities are meant to add light, so they are switched off. */
static void the_sample_keeps_its_brightness_and_yet_looks_different(void **state)
{
    static const char *const places[] = {"0 -340 24", "0 220 24", "-432 -190 24", "480 40 24"};
    enum { HEADINGS = 3, VIEWS = HEADINGS * COUNT_OF(places) };
    PictureFixture *fixture = *state;
    headless_start(&fixture->game, TEST_SOURCE_DIR "/..",
                   (const char *[]){"-basegame", "sample", "-window", "-width", "320", "-height", "200", NULL});
    picture_fixture_look(fixture, "viewsize 120; con_notifytime 0; scr_centertime 0; scr_conspeed 1e6; map start", 0.2);
    float classic[VIEWS] = {0};
    const uint8_t *pictures[VIEWS] = {0};
    for (int enhanced = 0; enhanced < 2; enhanced++) {
        picture_fixture_look(
            fixture, enhanced ? "r_look enhanced" : "sv_freezenonclients 1; r_flatlightstyles 1; r_dynamic 0", 0);
        for (int view = 0; view < VIEWS; view++) {
            char move[64];
            text_format(move, sizeof move, "setpos %s 10 %d 0", places[view / HEADINGS], 20 + 360 * view / HEADINGS);
            picture_fixture_look(fixture, move, 0.1);
            const uint8_t *pixels = (const uint8_t *)fixture->pixels;
            if (!enhanced) {
                classic[view] = mean_brightness(fixture);
                pictures[view] = arena_copy(&fixture->arena, pixels, sizeof fixture->pixels);
                continue;
            }
            int changed = 0;
            for (size_t i = 0; i < sizeof fixture->pixels; i += 4)
                changed += pixels[i] != pictures[view][i];
            assert_near(mean_brightness(fixture) / classic[view], 1, 0.1);
            assert_true(changed > ALL_PIXELS / 2);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(corners_and_feet_are_darkened_and_open_walls_are_not),
        PICTURE_FIXTURE_TEST(a_model_is_lit_by_the_lamp_that_it_can_see),
        PICTURE_FIXTURE_TEST(a_shadow_falls_away_from_the_lamp_and_stops_at_a_wall),
        PICTURE_FIXTURE_TEST(the_players_body_casts_a_shadow_and_is_not_seen),
        PICTURE_FIXTURE_TEST(water_reflects_a_wall_however_the_view_is_drawn),
        PICTURE_FIXTURE_TEST(water_reflects_a_sky_that_is_out_of_view_unless_it_is_roofed),
        PICTURE_FIXTURE_TEST(translucent_things_bloom),
        PICTURE_FIXTURE_TEST(the_sample_keeps_its_brightness_and_yet_looks_different),
    };
    return RUN_TESTS(tests);
}
