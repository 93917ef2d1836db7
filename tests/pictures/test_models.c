/* The files of a model, and those that stand in for them, reach the screen. */
#include "tests/formats/built_file.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/formats/models/sprite_builder.h"
#include "tests/pictures/picture_fixture.h"

#include <string.h>

/* The game code makes this a static entity with the model progs/flame.mdl, whose kind is known by its content. */
#define TORCH "{ \"classname\" \"light_torch_small_walltorch\" \"origin\" \"64 0 -8\" }"

static Bytes tube_file(PictureFixture *fixture)
{
    const IqmBuilder tube = iqm_builder_tube(4, 64, 8, &fixture->arena);
    return iqm_builder_bytes(&tube, &fixture->arena);
}

/* A glow is not lit, so its colour shows as it is. */
static void write_glowing_skin(PictureFixture *fixture)
{
    picture_fixture_write_image(fixture, "textures/tube.png", 0, 0, 0);
    picture_fixture_write_image(fixture, "textures/tube_glow.png", 0, 200, 0);
}

static void a_pack_replaces_a_skin_and_a_sprite(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_model(fixture, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_YELLOW);
    picture_fixture_enter(fixture, "", TORCH);
    assert_ahead(fixture, 255, 255, 0);
    picture_fixture_write_image(fixture, "progs/flame.mdl_0.png", 0, 0, 0);
    picture_fixture_write_image(fixture, "progs/flame.mdl_0_glow.png", 10, 20, 200);
    picture_fixture_enter(fixture, "", TORCH);
    assert_ahead(fixture, 10, 20, 200);

    const SpriteBuilder sprite = {SPRITE_PARALLEL, 32, 32, &(BuiltSpriteFrame){.colour = INDEX_RED}, 1};
    picture_fixture_write(fixture, "progs/flame.mdl", sprite_builder_bytes(&sprite, &fixture->arena));
    picture_fixture_look(fixture, "external_textures 0; restart", 0.1);
    assert_ahead(fixture, 255, 0, 0);
    picture_fixture_look(fixture, "external_textures 1; restart", 0.1);
    assert_ahead(fixture, 10, 20, 200);
}

static void a_pack_replaces_an_interface_picture_at_its_own_size(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write(fixture, "gfx/pause.lmp", LITERAL("\4\0\0\0\1\0\0\0\1\1\1\1"));
    picture_fixture_write_image(fixture, "gfx/pause.png", 0, 200, 200);
    picture_fixture_enter(fixture, "", "");
    picture_fixture_look(fixture, "pause", 0.1);
    assert_between(picture_fixture_count(fixture, vec3(0, 200, 200), 3), 1, 4);
}

/* Of the 20 in a second. */
static int count_yellow_frames(PictureFixture *fixture)
{
    int yellow = 0;
    for (int frame = 0; frame < 20; frame++) {
        picture_fixture_look(fixture, "", 0);
        yellow += picture_fixture_pixel(fixture, 64, 64).x > 128;
    }
    return yellow;
}

static void a_skin_group_keeps_each_of_its_intervals(void **state)
{
    PictureFixture *fixture = *state;
    MdlBuilder model = mdl_builder_boxes(&PICTURE_FIXTURE_CUBE, 1, 0, &fixture->arena);
    model.skins = &(BuiltSkin){.colour = INDEX_BRIGHT_YELLOW, .ends = (const float[]){0.2f, 1}, .count = 2};
    picture_fixture_write(fixture, "progs/flame.mdl", mdl_builder_bytes(&model, &fixture->arena));
    picture_fixture_enter(fixture, "", TORCH);
    assert_between(count_yellow_frames(fixture), 3, 5);
}

static void a_frame_group_keeps_each_of_its_intervals(void **state)
{
    PictureFixture *fixture = *state;
    const Box places[] = {{vec3(-16, -16, -16), vec3(16, 16, 16)}, {vec3(-16, 20, -16), vec3(16, 52, 16)}};
    MdlBuilder model = mdl_builder_boxes(places, 2, INDEX_BRIGHT_YELLOW, &fixture->arena);
    MdlPoint *points = ARENA_NEW(&fixture->arena, MdlPoint, 2 * (size_t)model.point_count);
    for (size_t pose = 0; pose < 2; pose++)
        memcpy(points + pose * model.point_count, model.frames[pose].points, model.point_count * sizeof *points);
    model.frames = &(BuiltFrame){"group", points, (const float[]){0.2f, 1}, 2};
    model.frame_count = 1;
    picture_fixture_write(fixture, "progs/flame.mdl", mdl_builder_bytes(&model, &fixture->arena));
    picture_fixture_enter(fixture, "", TORCH);
    assert_between(count_yellow_frames(fixture), 3, 5);
}

static void a_model_takes_the_colour_of_the_light_on_the_floor(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_model(fixture, "progs/ogre.mdl", PICTURE_FIXTURE_CUBE, 50);
    bsp_builder_box(&fixture->map, (Box){vec3(32, -32, -128), vec3(128, 32, -24)}, CONTENTS_SOLID,
                    (BuiltSurface){fixture->wall.texture, {{0, {0, 100, 0}}}, 1});
    picture_fixture_enter(fixture, "", "{ \"classname\" \"monster_ogre\" \"origin\" \"96 0 0\" }");
    const Vec3 colour = picture_fixture_pixel(fixture, 64, 64);
    assert_true(colour.x < 3 && colour.y > 50 && colour.z < 3);
}

static void the_chase_camera_shows_the_players_colours_on_an_iqm(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_model(fixture, "progs/player.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_YELLOW);
    picture_fixture_write(fixture, "progs/player.iqm", tube_file(fixture));
    picture_fixture_write_image(fixture, "progs/tube.png", 0, 0, 0);
    picture_fixture_write_image(fixture, "progs/tube_shirt.png", 255, 255, 255);
    picture_fixture_enter(fixture, "", "");
    /* In this palette, shade 12 of row r is a grey of 32 r + 24. */
    picture_fixture_look(fixture, "r_fullbright 1; chase_active 1; color 6 0", 0.2);
    assert_true(picture_fixture_count(fixture, vec3(216, 216, 216), 4) > 100);
    picture_fixture_look(fixture, "color 4 0", 0.2);
    assert_true(picture_fixture_count(fixture, vec3(152, 152, 152), 4) > 100);
}

static void an_iqm_stands_in_for_its_mdl_unless_it_is_cut_off(void **state)
{
    PictureFixture *fixture = *state;
    const Bytes tube = tube_file(fixture);
    picture_fixture_write_model(fixture, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_YELLOW);
    write_glowing_skin(fixture);
    picture_fixture_write(fixture, "progs/flame.iqm", tube);
    picture_fixture_enter(fixture, "", TORCH);
    assert_ahead(fixture, 0, 200, 0);

    picture_fixture_write(fixture, "progs/flame.iqm", (Bytes){tube.data, tube.size / 2});
    picture_fixture_enter(fixture, "", TORCH);
    assert_contains(captured_text(&fixture->game.log), "progs/flame.iqm: ");
    assert_ahead(fixture, 255, 255, 0);
}

static void a_faulty_model_is_named_and_a_placeholder_stands_there(void **state)
{
    PictureFixture *fixture = *state;
    const Bytes tube = tube_file(fixture);
    picture_fixture_write(fixture, "progs/flame.mdl", (Bytes){tube.data, tube.size / 2});
    picture_fixture_enter(fixture, "", TORCH);
    assert_contains(captured_text(&fixture->game.log), "progs/flame.mdl: ");
    assert_between(picture_fixture_count(fixture, vec3(100, 100, 100), 3), 128 * 96, 128 * 128 - 100);
}

static void the_viewer_and_a_crowd_show_a_model(void **state)
{
    PictureFixture *fixture = *state;
    write_glowing_skin(fixture);
    picture_fixture_write(fixture, "progs/tube.iqm", tube_file(fixture));
    picture_fixture_enter(fixture, "", "");
    picture_fixture_look(fixture, "crowd progs/tube.iqm 30", 0.1);
    assert_true(picture_fixture_count(fixture, vec3(0, 200, 0), 3) > 300);
    assert_int_equal(fixture->window.renderer->stats(fixture->window.renderer).entities, 30);
    picture_fixture_look(fixture, "crowd", 0);
    assert_int_equal(picture_fixture_count(fixture, vec3(0, 200, 0), 3), 0);
    picture_fixture_look(fixture, "viewmodel tube.iqm", 0.1);
    assert_ahead(fixture, 0, 75, 0); /* in so small a view, the caption's shade lies over it */
    assert_int_equal(picture_fixture_count(fixture, vec3(100, 100, 100), 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(a_pack_replaces_a_skin_and_a_sprite),
        PICTURE_FIXTURE_TEST(a_pack_replaces_an_interface_picture_at_its_own_size),
        PICTURE_FIXTURE_TEST(a_skin_group_keeps_each_of_its_intervals),
        PICTURE_FIXTURE_TEST(a_frame_group_keeps_each_of_its_intervals),
        PICTURE_FIXTURE_TEST(a_model_takes_the_colour_of_the_light_on_the_floor),
        PICTURE_FIXTURE_TEST(the_chase_camera_shows_the_players_colours_on_an_iqm),
        PICTURE_FIXTURE_TEST(an_iqm_stands_in_for_its_mdl_unless_it_is_cut_off),
        PICTURE_FIXTURE_TEST(a_faulty_model_is_named_and_a_placeholder_stands_there),
        PICTURE_FIXTURE_TEST(the_viewer_and_a_crowd_show_a_model),
    };
    return RUN_TESTS(tests);
}
