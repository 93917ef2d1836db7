/* A game with files missing plays on, says what it lacks, and shows something in its place. */
#include "platform/audio.h"
#include "tests/pictures/picture_fixture.h"

#include <string.h>

static void a_missing_texture_is_a_warning_and_a_chequer(void **state)
{
    PictureFixture *fixture = *state;
    BuiltSurface lost = fixture->wall;
    lost.texture = bsp_builder_texture(&fixture->map, "lost", 64, 64, NULL);
    bsp_builder_texture(&fixture->map, "unused", 64, 64, NULL);
    bsp_builder_box(&fixture->map, (Box){vec3(64, -128, -128), vec3(128, 128, 128)}, CONTENTS_SOLID, lost);
    picture_fixture_enter(fixture, "", "");
    picture_fixture_look(fixture, "", 0.1);
    assert_contains(captured_text(&fixture->game.log), "\"lost\", is missing; showing a placeholder");
    assert_null(strstr(captured_text(&fixture->game.log), "unused"));
    assert_true(picture_fixture_count(fixture, vec3(4, 4, 4), 3) > 4000 &&
                picture_fixture_count(fixture, vec3(20, 20, 20), 3) > 4000);

    captured_free(&fixture->game.log);
    picture_fixture_write_image(fixture, "textures/lost.png", 0, 200, 0);
    picture_fixture_look(fixture, "restart", 0.1);
    assert_null(strstr(captured_text(&fixture->game.log), "lost"));
    assert_ahead(fixture, 0, 200, 0);
}

static void a_missing_model_is_a_warning_and_a_loud_shape_and_a_missing_sound_a_warning(void **state)
{
    PictureFixture *fixture = *state;
    Audio audio = {0};
    fixture->game.speaker = audio_speaker(&audio);
    picture_fixture_enter(fixture, "", "{ \"classname\" \"light_torch_small_walltorch\" \"origin\" \"32 0 0\" }");
    picture_fixture_look(fixture, "", 0.1);
    const char *said = captured_text(&fixture->game.log);
    assert_contains(said, "Warning: progs/flame.mdl: no such file; showing a placeholder");
    assert_contains(said, "Warning: sound/ambience/fire1.wav: no such file");
    assert_int_equal(fixture->game.log.errors, 0);
    assert_true(picture_fixture_count(fixture, vec3(255, 0, 255), 10) > 50);
    audio_close(&audio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(a_missing_texture_is_a_warning_and_a_chequer),
        PICTURE_FIXTURE_TEST(a_missing_model_is_a_warning_and_a_loud_shape_and_a_missing_sound_a_warning),
    };
    return RUN_TESTS(tests);
}
