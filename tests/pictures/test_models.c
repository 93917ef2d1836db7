/* The files of a model, and those that stand in for them, reach the screen. */
#include "tests/formats/built_file.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/formats/models/sprite_builder.h"
#include "tests/pictures/picture_fixture.h"

#include <string.h>

/* The game code makes this a static entity with the model progs/flame.mdl, whose kind is known by its content. */
#define TORCH "{ \"classname\" \"light_torch_small_walltorch\" \"origin\" \"64 0 -8\" }"

static Bytes tube_file(PictureFixture *room)
{
    const IqmBuilder tube = iqm_builder_tube(4, 64, 8, &room->arena);
    return iqm_builder_bytes(&tube, &room->arena);
}

/* A glow is not lit, so its colour shows as it is. */
static void write_glowing_skin(PictureFixture *room)
{
    picture_fixture_write_image(room, "textures/tube.png", 0, 0, 0);
    picture_fixture_write_image(room, "textures/tube_glow.png", 0, 200, 0);
}

static void a_pack_replaces_a_skin_and_a_sprite(void **state)
{
    PictureFixture *room = *state;
    picture_fixture_write_model(room, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_YELLOW);
    picture_fixture_enter(room, "", TORCH);
    assert_ahead(room, 255, 255, 0);
    picture_fixture_write_image(room, "progs/flame.mdl_0.png", 0, 0, 0);
    picture_fixture_write_image(room, "progs/flame.mdl_0_glow.png", 10, 20, 200);
    picture_fixture_enter(room, "", TORCH);
    assert_ahead(room, 10, 20, 200);

    const SpriteBuilder sprite = {SPRITE_PARALLEL, 32, 32, &(BuiltSpriteFrame){.colour = INDEX_RED}, 1};
    picture_fixture_write(room, "progs/flame.mdl", sprite_builder_bytes(&sprite, &room->arena));
    picture_fixture_look(room, "external_textures 0; restart", 0.1);
    assert_ahead(room, 255, 0, 0);
    picture_fixture_look(room, "external_textures 1; restart", 0.1);
    assert_ahead(room, 10, 20, 200);
}

static void a_pack_replaces_an_interface_picture_at_its_own_size(void **state)
{
    PictureFixture *room = *state;
    picture_fixture_write(room, "gfx/pause.lmp", LITERAL("\4\0\0\0\1\0\0\0\1\1\1\1"));
    picture_fixture_write_image(room, "gfx/pause.png", 0, 200, 200);
    picture_fixture_enter(room, "", "");
    picture_fixture_look(room, "pause", 0.1);
    assert_between(picture_fixture_count(room, vec3(0, 200, 200), 3), 1, 4);
}

/* Of the 20 in a second. */
static int count_yellow_frames(PictureFixture *room)
{
    int yellow = 0;
    for (int frame = 0; frame < 20; frame++) {
        picture_fixture_look(room, "", 0);
        yellow += picture_fixture_pixel(room, 64, 64).x > 128;
    }
    return yellow;
}

static void a_skin_group_keeps_each_of_its_intervals(void **state)
{
    PictureFixture *room = *state;
    MdlBuilder model = mdl_builder_boxes(&PICTURE_FIXTURE_CUBE, 1, 0, &room->arena);
    model.skins = &(BuiltSkin){.colour = INDEX_BRIGHT_YELLOW, .ends = (const float[]){0.2f, 1}, .count = 2};
    picture_fixture_write(room, "progs/flame.mdl", mdl_builder_bytes(&model, &room->arena));
    picture_fixture_enter(room, "", TORCH);
    assert_between(count_yellow_frames(room), 3, 5);
}

static void a_frame_group_keeps_each_of_its_intervals(void **state)
{
    PictureFixture *room = *state;
    const Box places[] = {{vec3(-16, -16, -16), vec3(16, 16, 16)}, {vec3(-16, 20, -16), vec3(16, 52, 16)}};
    MdlBuilder model = mdl_builder_boxes(places, 2, INDEX_BRIGHT_YELLOW, &room->arena);
    MdlPoint *points = ARENA_NEW(&room->arena, MdlPoint, 2 * (size_t)model.point_count);
    for (size_t pose = 0; pose < 2; pose++)
        memcpy(points + pose * model.point_count, model.frames[pose].points, model.point_count * sizeof *points);
    model.frames = &(BuiltFrame){"group", points, (const float[]){0.2f, 1}, 2};
    model.frame_count = 1;
    picture_fixture_write(room, "progs/flame.mdl", mdl_builder_bytes(&model, &room->arena));
    picture_fixture_enter(room, "", TORCH);
    assert_between(count_yellow_frames(room), 3, 5);
}

static void a_model_takes_the_colour_of_the_light_on_the_floor(void **state)
{
    PictureFixture *room = *state;
    picture_fixture_write_model(room, "progs/ogre.mdl", PICTURE_FIXTURE_CUBE, 50);
    bsp_builder_box(&room->map, (Box){vec3(32, -32, -128), vec3(128, 32, -24)}, CONTENTS_SOLID,
                    (BuiltSurface){room->wall.texture, {{0, {0, 100, 0}}}, 1});
    picture_fixture_enter(room, "", "{ \"classname\" \"monster_ogre\" \"origin\" \"96 0 0\" }");
    const Vec3 colour = picture_fixture_pixel(room, 64, 64);
    assert_true(colour.x < 3 && colour.y > 50 && colour.z < 3);
}

static void the_chase_camera_shows_the_players_colours_on_an_iqm(void **state)
{
    PictureFixture *room = *state;
    picture_fixture_write_model(room, "progs/player.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_YELLOW);
    picture_fixture_write(room, "progs/player.iqm", tube_file(room));
    picture_fixture_write_image(room, "progs/tube.png", 0, 0, 0);
    picture_fixture_write_image(room, "progs/tube_shirt.png", 255, 255, 255);
    picture_fixture_enter(room, "", "");
    /* In this palette, shade 12 of row r is a grey of 32 r + 24. */
    picture_fixture_look(room, "r_fullbright 1; chase_active 1; color 6 0", 0.2);
    assert_true(picture_fixture_count(room, vec3(216, 216, 216), 4) > 100);
    picture_fixture_look(room, "color 4 0", 0.2);
    assert_true(picture_fixture_count(room, vec3(152, 152, 152), 4) > 100);
}

static void an_iqm_stands_in_for_its_mdl_unless_it_is_cut_off(void **state)
{
    PictureFixture *room = *state;
    const Bytes tube = tube_file(room);
    picture_fixture_write_model(room, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_YELLOW);
    write_glowing_skin(room);
    picture_fixture_write(room, "progs/flame.iqm", tube);
    picture_fixture_enter(room, "", TORCH);
    assert_ahead(room, 0, 200, 0);

    picture_fixture_write(room, "progs/flame.iqm", (Bytes){tube.data, tube.size / 2});
    picture_fixture_enter(room, "", TORCH);
    assert_contains(captured_text(&room->game.log), "progs/flame.iqm: ");
    assert_ahead(room, 255, 255, 0);
}

static void a_faulty_model_is_named_and_a_placeholder_stands_there(void **state)
{
    PictureFixture *room = *state;
    const Bytes tube = tube_file(room);
    picture_fixture_write(room, "progs/flame.mdl", (Bytes){tube.data, tube.size / 2});
    picture_fixture_enter(room, "", TORCH);
    assert_contains(captured_text(&room->game.log), "progs/flame.mdl: ");
    assert_between(picture_fixture_count(room, vec3(100, 100, 100), 3), 128 * 96, 128 * 128 - 100);
}

static void the_viewer_and_a_crowd_show_a_model(void **state)
{
    PictureFixture *room = *state;
    write_glowing_skin(room);
    picture_fixture_write(room, "progs/tube.iqm", tube_file(room));
    picture_fixture_enter(room, "", "");
    picture_fixture_look(room, "crowd progs/tube.iqm 30", 0.1);
    assert_true(picture_fixture_count(room, vec3(0, 200, 0), 3) > 300);
    assert_int_equal(room->window.renderer->stats(room->window.renderer).entities, 30);
    picture_fixture_look(room, "crowd", 0);
    assert_int_equal(picture_fixture_count(room, vec3(0, 200, 0), 3), 0);
    picture_fixture_look(room, "viewmodel tube.iqm", 0.1);
    assert_ahead(room, 0, 75, 0); /* in so small a view, the caption's shade lies over it */
    assert_int_equal(picture_fixture_count(room, vec3(100, 100, 100), 0), 0);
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
