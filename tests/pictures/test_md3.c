/* An MD3 model and its .skin files reach the screen. */
#include "engine/base/reader.h"
#include "tests/formats/models/md3_builder.h"
#include "tests/pictures/picture_fixture.h"

/* Game code makes these static entities with the model progs/flame.mdl. */
#define TORCH(keys) "{ \"classname\" \"light_torch_small_walltorch\" \"origin\" \"32 0 0\" " keys " }"

enum { MIDDLE = GL_FIXTURE_MIDDLE, ABOVE = MIDDLE - 10, BELOW = MIDDLE + 10 };

/* A glow is not lit, so its colour shows as it is. */
static void write_sign(PictureFixture *fixture)
{
    picture_fixture_write_model(fixture, "progs/flame.mdl", (Box){vec3(-8, -8, -8), vec3(8, 8, 8)},
                                INDEX_BRIGHT_YELLOW);
    picture_fixture_write(fixture, "progs/flame.md3", md3_builder_sign(&fixture->arena));
    picture_fixture_write_image(fixture, "textures/upper.png", 0, 0, 0);
    picture_fixture_write_image(fixture, "textures/upper_glow.png", 200, 0, 0);
    picture_fixture_write_image(fixture, "textures/lower.tga", 0, 0, 0);
    picture_fixture_write_image(fixture, "textures/lower_glow.tga", 0, 200, 0);
    picture_fixture_write_image(fixture, "progs/blue.tga", 0, 0, 0);
    picture_fixture_write_image(fixture, "progs/blue_glow.tga", 0, 0, 200);
}

static void each_surface_wears_its_shader_in_the_frame_that_is_set(void **state)
{
    PictureFixture *fixture = *state;
    write_sign(fixture);
    picture_fixture_enter(fixture, "", TORCH(""));
    assert_shown(fixture, MIDDLE, ABOVE, 200, 0, 0);
    assert_shown(fixture, MIDDLE, BELOW, 0, 200, 0);
    assert_between(picture_fixture_count(fixture, vec3(200, 0, 0), 3), 64 * 31, 64 * 33);

    /* Frame 2 stands at 48 units, not at 32. */
    picture_fixture_enter(fixture, "", TORCH("\"frame\" \"2\""));
    assert_between(picture_fixture_count(fixture, vec3(200, 0, 0), 3), 42 * 20, 44 * 22);
    picture_fixture_look(fixture, "r_enhancedmodels 0; restart", 0.1);
    assert_ahead(fixture, 255, 255, 0);
}

static void skin_files_dress_hide_and_animate_surfaces(void **state)
{
    PictureFixture *fixture = *state;
    write_sign(fixture);
    picture_fixture_write(fixture, "progs/flame.md3_0.skin", bytes_of_text("TOP,progs/blue.jpg\r\ntag_tip,\r\n"));
    picture_fixture_write(fixture, "progs/flame.md3_1.skin", bytes_of_text("bottom,common/nodraw"));
    picture_fixture_write(fixture, "progs/flame.md3_2.skin",
                          bytes_of_text("top,upper\ntop,blue\nbottom,progs/gone.tga\n"));
    picture_fixture_enter(fixture, "", TORCH(""));
    assert_shown(fixture, MIDDLE, ABOVE, 0, 0, 200);
    assert_shown(fixture, MIDDLE, BELOW, 0, 200, 0);
    assert_contains(captured_text(&fixture->game.log), "progs/flame.md3: found no image \"progs/gone.tga\"");

    picture_fixture_enter(fixture, "", TORCH("\"skin\" \"1\""));
    assert_shown(fixture, MIDDLE, ABOVE, 0, 0, 200);
    assert_shown(fixture, MIDDLE, BELOW, 100, 100, 100);

    picture_fixture_enter(fixture, "", TORCH("\"skin\" \"2\" \"frame\" \"1\""));
    int red = 0;
    for (int frame = 0; frame < 8; frame++) {
        picture_fixture_look(fixture, "", 0);
        red += picture_fixture_pixel(fixture, MIDDLE, ABOVE).x > 100;
    }
    assert_between(red, 3, 5);
}

static void a_skin_that_fades_is_blended(void **state)
{
    PictureFixture *fixture = *state;
    write_sign(fixture);
    /* A TGA of one black pixel whose alpha is 0.4. */
    static const uint8_t veil[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 0, 0, 0, 102};
    picture_fixture_write(fixture, "textures/lower.tga", (Bytes){veil, sizeof veil});
    picture_fixture_enter(fixture, "", TORCH(""));
    assert_shown(fixture, MIDDLE, ABOVE, 200, 0, 0);
    assert_shown(fixture, MIDDLE, BELOW, 60, 60 + 80, 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(each_surface_wears_its_shader_in_the_frame_that_is_set),
        PICTURE_FIXTURE_TEST(a_skin_that_fades_is_blended),
        PICTURE_FIXTURE_TEST(skin_files_dress_hide_and_animate_surfaces),
    };
    return RUN_TESTS(tests);
}
