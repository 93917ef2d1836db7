/* FTEQW's particle scripts, from their text to pixels. `showeffect` plays 124 units ahead, just short of the far wall,
 * where a pixel is about two units. */
#include "engine/base/text.h"
#include "tests/formats/images/image_files.h"
#include "tests/pictures/picture_fixture.h"

#define PLAIN "texture white\nscalefactor 1\ncount 1\nalphadelta 0\nrotationstart 45\n"
#define RED vec3(255, 0, 0)
#define GREEN vec3(0, 255, 0)

static void enter(PictureFixture *fixture, const char *world_keys, const char *entities, const char *script)
{
    picture_fixture_write_image(fixture, "textures/white.tga", 255, 255, 255);
    picture_fixture_write(fixture, "particles/fx.cfg", bytes_of_text(script));
    picture_fixture_enter(fixture, world_keys, entities);
}

/* Green on its left, and red on its right. */
static void write_halves(PictureFixture *fixture)
{
    uint8_t pixels[16][4];
    for (int i = 0; i < 16; i++)
        memcpy(pixels[i], (const uint8_t[]){i < 8 ? 0 : 255, i < 8 ? 255 : 0, 0, 255}, 4);
    ImageFileKind kind;
    assert_true(image_file_kind(".png", &kind));
    picture_fixture_write(fixture, "halves.png",
                          image_files_written((Image){16, 1, IMAGE_RGBA, pixels[0]}, kind, &fixture->arena));
}

static void particles_age_give_off_others_and_beams_tile(void **state)
{
    PictureFixture *fixture = *state;
    write_halves(fixture);
    enter(fixture, "", "",
          "r_part ramp\n{\n" PLAIN "die 1\nrampmode nearest\nramp 255 0 0 1 120\nramp 0 255 0 1 60\n}\n"
          "r_part drop\n{\n" PLAIN
          "die 2\nscale 30\nrgb 255 0 0\nvelbias 0 0 -400\norgbias -8 0 0\ncliptype splash\nclipbounce 100\n}\n"
          "r_part splash\n{\n" PLAIN "die 0.5\nscale 30\nrgb 0 255 0\nveladd 2\n}\n"
          "r_part flare\n{\n" PLAIN "die 0.5\nalpha 0\nvelbias 0 -200 0\nemit dot\nemitstart 0.1\nemitinterval 0.2\n}\n"
          "r_part dot\n{\n" PLAIN "die 0.7\nscale 30\nrgb 0 0 255\n}\n"
          "r_part band\n{\ntype beam\ntexture halves.tga\nscale 8\nstep 50\ndie 1\nalphadelta 0\nrgb 255\nbeamtexstep "
          "62\n}\n");
    /* A billboard is 0.53 of its scale across. */
    picture_fixture_look(fixture, "showeffect fx.ramp", 0.25);
    assert_between(picture_fixture_count(fixture, RED, 3), 31 * 31, 34 * 34);
    picture_fixture_look(fixture, "", 0.5);
    assert_between(picture_fixture_count(fixture, GREEN, 3), 15 * 15, 17 * 17);

    /* It lands after 0.32 s, and its splash rises at 200 units a second. */
    picture_fixture_look(fixture, "", 0.5);
    picture_fixture_look(fixture, "showeffect drop", 0.2);
    assert_true(picture_fixture_count(fixture, RED, 3) > 0 && picture_fixture_count(fixture, GREEN, 3) == 0);
    picture_fixture_look(fixture, "", 0.6);
    assert_true(picture_fixture_count(fixture, RED, 3) == 0 && picture_fixture_count(fixture, GREEN, 3) > 0);

    picture_fixture_look(fixture, "showeffect flare", 0.6);
    assert_shown(fixture, 64 + 10, 64, 0, 0, 255);
    assert_shown(fixture, 64 + 20, 64, 100, 100, 100);
    assert_shown(fixture, 64 + 31, 64, 0, 0, 255);

    picture_fixture_look(fixture, "showeffect band 1 186", 0.5);
    for (int half = 0; half < 6; half++)
        assert_shown(fixture, 16 + 16 * half + 8, 64, half % 2 * 255, 255 - half % 2 * 255, 0);
    assert_shown(fixture, 10, 64, 100, 100, 100);
    assert_shown(fixture, 56, 70, 100, 100, 100);
    assert_null(strstr(captured_text(&fixture->game.log), "fx.cfg"));
}

/* With the least that a driver may offer, llvmpipe is treated as a GPU is: every particle is stepped and drawn. */
static void a_gpu_ages_them_alike(void **state)
{
    ((PictureFixture *)*state)->window.minimum_limits = true;
    particles_age_give_off_others_and_beams_tile(state);
}

/* A slab stands 8 units out from the left half of the far wall. Beside it, the right half ends in a deep recess. */
static void a_decal_follows_the_wall_and_a_darkplaces_beam_tiles(void **state)
{
    PictureFixture *fixture = *state;
    bsp_builder_box(&fixture->map, (Box){vec3(120, 8, -128), vec3(128, 128, 128)}, CONTENTS_SOLID, fixture->wall);
    bsp_builder_box(&fixture->map, (Box){vec3(128, -128, -128), vec3(400, -16, 128)}, CONTENTS_EMPTY, fixture->wall);
    write_halves(fixture);
    picture_fixture_write(
        fixture, "effectinfo.txt",
        bytes_of_text("effect bolt\ntype beam\nblend alpha\ntex 0 1\nsize 8 8\nalpha 256 256 0\ntime 1 1\n"
                      "originoffset -60 0 -40\n"));
    picture_fixture_write(fixture, "particles/particlefont.txt", bytes_of_text("0 0 0 1 1"));
    Bytes halves = test_read_file(temp_path(&fixture->game.user, "game/id1/halves.png"), &fixture->arena);
    picture_fixture_write(fixture, "particles/particlefont.png", halves);
    enter(fixture, "", "", "r_part mark\n{\n" PLAIN "type decal\nrotationstart 0\ndie 1\nscale 80\nrgb 0 0 255\n}\n");
    picture_fixture_look(fixture, "showeffect fx.mark; showeffect effectinfo.bolt 1 120", 0.2);
    assert_shown(fixture, 64 - 18, 64 - 18, 0, 0, 255);
    assert_shown(fixture, 64 + 6, 64 + 18, 0, 0, 255);
    assert_shown(fixture, 64 + 12, 64, 100, 100, 100);
    assert_shown(fixture, 64 - 24, 64, 100, 100, 100);
    for (int half = 0; half < 4; half++)
        assert_shown(fixture, 16 + 32 * half, 104, half % 2 * 255, 255 - half % 2 * 255, 0);
}

static void textures_and_models_give_off_what_they_are_given(void **state)
{
    PictureFixture *fixture = *state;
    const BuiltSurface cloud = picture_fixture_surface(fixture, "cloud", GREY_100);
    bsp_builder_box(&fixture->map, (Box){vec3(32, 28, 64), vec3(128, 128, 128)}, CONTENTS_SOLID, fixture->wall);
    bsp_builder_quad(&fixture->map,
                     (Vec3[]){vec3(60, 120, 63), vec3(110, 120, 63), vec3(110, 70, 63), vec3(60, 70, 63)}, cloud);
    picture_fixture_write_model(fixture, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_YELLOW);
    enter(fixture, "\"_texpart_cloud\" \"fx.rain\"",
          "{ \"classname\" \"light_torch_small_walltorch\" \"origin\" \"80 -40 0\" }",
          "r_part rain\n{\n" PLAIN "die 1\nscale 8\nrgb 255 0 0\nrainfrequency 200\nvelbias 0 0 -100\n}\n"
          "r_part flame\n{\n" PLAIN "scale 30\nrgb 0 255 0\n}\n");
    picture_fixture_look(fixture, "", 1);
    assert_true(picture_fixture_count(fixture, RED, 3) > 100);
    for (int i = 0; i < GL_FIXTURE_SIZE * 64; i++)
        assert_true(picture_fixture_pixel(fixture, 64 + i % 64, i / 64).x < 250 ||
                    picture_fixture_pixel(fixture, 64 + i % 64, i / 64).y > 250);
    /* 2,500 square units call 100 times a second, less 8% for the distance. A drop is counted for up to 1.2 s. */
    assert_between(fixture->window.renderer->stats(fixture->window.renderer).particles, 90, 130);
    picture_fixture_look(fixture, "r_part_rain 0", 1.3);
    assert_int_equal(picture_fixture_count(fixture, RED, 3), 0);

    assert_shown(fixture, 96, 64, 255, 255, 0);
    picture_fixture_look(fixture, "r_effect progs/flame.mdl fx.flame replace", 0.2);
    assert_shown(fixture, 96, 64, 0, 255, 0);
    assert_int_equal(picture_fixture_count(fixture, vec3(255, 255, 0), 3), 0);
    picture_fixture_look(fixture, "r_effect progs/flame.mdl \"\"", 0.2);
    assert_shown(fixture, 96, 64, 255, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(particles_age_give_off_others_and_beams_tile),
        PICTURE_FIXTURE_TEST(a_gpu_ages_them_alike),
        PICTURE_FIXTURE_TEST(a_decal_follows_the_wall_and_a_darkplaces_beam_tiles),
        PICTURE_FIXTURE_TEST(textures_and_models_give_off_what_they_are_given),
    };
    return RUN_TESTS(tests);
}
