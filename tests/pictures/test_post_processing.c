/* The post-processing of the enhanced look: bloom and dithering. */
#include "tests/pictures/picture_fixture.h"

#include <string.h>

/* Covers the pixels from 56 to 71 each way. */
#define LAMP ((Box){vec3(64, -8, -8), vec3(66, 8, 8)})

static float brightening_at(const PictureFixture *fixture, int x, int y)
{
    return picture_fixture_pixel(fixture, x, y).x - 100;
}

static void assert_yellow_haze(const PictureFixture *fixture)
{
    assert_true(brightening_at(fixture, 73, 64) > 10);
    assert_true(brightening_at(fixture, 73, 64) > brightening_at(fixture, 75, 64) + 3);
    assert_near(brightening_at(fixture, 54, 64), brightening_at(fixture, 73, 64), 2);
    assert_near(brightening_at(fixture, 64, 54), brightening_at(fixture, 73, 64), 5);
    assert_near(picture_fixture_pixel(fixture, 73, 64).y, picture_fixture_pixel(fixture, 73, 64).x, 2);
    assert_true(picture_fixture_pixel(fixture, 73, 64).z < 105);
    assert_vec3_near(picture_fixture_pixel(fixture, 90, 64), vec3(100, 100, 100), 1);
}

static void a_fullbright_wall_has_a_haze_of_its_own_colour(void **state)
{
    PictureFixture *fixture = *state;
    bsp_builder_box(&fixture->map, LAMP, CONTENTS_SOLID, picture_fixture_surface(fixture, "lamp", INDEX_BRIGHT_YELLOW));
    picture_fixture_enter(fixture, "", "");
    assert_shown(fixture, 73, 64, 100, 100, 100);
    static const char *const settings[] = {"r_bloom 1", "vid_fsaa 4", "vid_fsaa 0; r_pixellight 1"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        picture_fixture_look(fixture, settings[i], 0);
        assert_yellow_haze(fixture);
    }
    picture_fixture_look(fixture, "gl_fullbrights 0", 0);
    assert_shown(fixture, 73, 64, 100, 100, 100);
}

static void a_fullbright_model_has_one_too(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_model(fixture, "progs/flame.mdl", (Box){vec3(0, -8, -8), vec3(2, 8, 8)}, INDEX_BRIGHT_YELLOW);
    picture_fixture_enter(fixture, "", "{ classname light_torch_small_walltorch origin \"64 0 0\" }");
    picture_fixture_look(fixture, "r_bloom 1", 0);
    assert_yellow_haze(fixture);
}

static void what_is_merely_bright_or_hidden_or_lost_in_fog_has_none(void **state)
{
    PictureFixture *fixture = *state;
    bsp_builder_box(&fixture->map, box_move(LAMP, vec3(32, 0, 0)), CONTENTS_SOLID,
                    picture_fixture_surface(fixture, "lamp", INDEX_BRIGHT_YELLOW));
    bsp_builder_box(&fixture->map, LAMP, CONTENTS_SOLID, picture_fixture_surface(fixture, "white", INDEX_WHITE));
    picture_fixture_enter(fixture, "", "");
    static const char *const settings[] = {"r_bloom 0", "r_bloom 0; setpos 0 64 -22 0 -30 0; fog 4 0.3 0.3 0.3"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        picture_fixture_look(fixture, settings[i], 0.3);
        const void *plain = arena_copy(&fixture->arena, fixture->pixels, sizeof fixture->pixels);
        picture_fixture_look(fixture, "r_bloom 1", 0);
        assert_memory_equal(fixture->pixels, plain, sizeof fixture->pixels);
    }
}

/* How far the mean of the far wall is from what the fog's formula gives. */
static float fog_error(const PictureFixture *fixture, float density)
{
    const float expected = 100 * expf(-(density * 2) * (density * 2));
    float sum = 0;
    for (int i = 0; i < 32 * 32; i++)
        sum += picture_fixture_pixel(fixture, 48 + i % 32, 48 + i / 32).x;
    return fabsf(sum / (32 * 32) - expected);
}

static void dithered_fog_shows_shades_between_two_levels(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_enter(fixture, "", "");
    /* The wall is 128 away, and should be a grey of 10.54. */
    picture_fixture_look(fixture, "r_fullbright 1; fog 0.75 0 0 0", 0.1);
    assert_true(fog_error(fixture, 0.75f) > 0.4f);
    picture_fixture_look(fixture, "r_dither 1", 0);
    assert_true(fog_error(fixture, 0.75f) < 0.1f);
    for (int x = 48; x < 80; x++)
        assert_between((int)picture_fixture_pixel(fixture, x, 64).x, 10, 11);
    picture_fixture_look(fixture, "fog 0", 0.1);
    assert_int_equal(picture_fixture_count(fixture, vec3(100, 100, 100), 0), ALL_PIXELS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(a_fullbright_wall_has_a_haze_of_its_own_colour),
        PICTURE_FIXTURE_TEST(a_fullbright_model_has_one_too),
        PICTURE_FIXTURE_TEST(what_is_merely_bright_or_hidden_or_lost_in_fog_has_none),
        PICTURE_FIXTURE_TEST(dithered_fog_shows_shades_between_two_levels),
    };
    return RUN_TESTS(tests);
}
