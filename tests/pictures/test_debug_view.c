/* What a mapper may have drawn over the view: a leak's trail, boxes, speeds and an entity's fields. */
#include "engine/base/reader.h"
#include "tests/pictures/picture_fixture.h"

#include <string.h>

static void add_pane_model(PictureFixture *fixture)
{
    bsp_builder_next_model(&fixture->map);
    bsp_builder_box(&fixture->map, (Box){vec3(64, -16, -16), vec3(72, 16, 16)}, CONTENTS_SOLID, fixture->wall);
}

static void a_mapper_sees_the_leak_and_the_boxes(void **state)
{
    PictureFixture *fixture = *state;
    add_pane_model(fixture);
    picture_fixture_write(fixture, "maps/room.pts", bytes_of_text("200 -100 90\r\n200 100 90\r\n"));
    picture_fixture_enter(fixture, "", "{ \"classname\" \"func_wall\" \"model\" \"*1\" }");
    assert_int_equal(picture_fixture_count(fixture, vec3(100, 100, 100), 3), 128 * 128);
    picture_fixture_look(fixture, "pointfile; r_showbboxes 1", 0);
    assert_between(picture_fixture_count(fixture, vec3(255, 40, 40), 3), 60, 68);
    assert_between(picture_fixture_count(fixture, vec3(120, 200, 255), 3), 4 * 32, 4 * 128);
}

/* Every glyph of this font is a white square. */
static void class_names_and_speeds_are_written_over_the_view(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_image(fixture, "gfx/conchars.png", 255, 255, 255);
    add_pane_model(fixture);
    picture_fixture_enter(fixture, "", "{ \"classname\" \"func_wall\" \"model\" \"*1\" }");
    picture_fixture_look(fixture, "r_showbboxes 1", 0);
    assert_true(picture_fixture_count(fixture, vec3(120, 200, 255), 3) >= (int)(8 * 8 * strlen("func_wall")));
    picture_fixture_look(fixture, "r_showbboxes 0", 0);
    assert_int_equal(picture_fixture_count(fixture, vec3(255, 255, 255), 3), 0);
    picture_fixture_look(fixture, "r_speeds 1", 0.3);
    assert_true(picture_fixture_count(fixture, vec3(255, 255, 255), 3) >= 8 * 8 * 9);
}

static void pointing_at_an_entity_shows_its_fields_and_links(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_image(fixture, "gfx/conchars.png", 255, 255, 255);
    add_pane_model(fixture);
    picture_fixture_enter(fixture, "",
                          "{ classname func_wall model *1 targetname pane target lost }"
                          "{ classname path_corner origin \"100 0 0\" targetname behind_the_pane }"
                          "{ classname probe origin \"40 0 0\" mins \"-4 -60 -60\" maxs \"4 60 60\" solid 1 }"
                          "{ classname path_corner origin \"0 64 0\" targetname left target pane }"
                          "{ classname path_corner origin \"-32 96 0\" target left }");
    Writer *report = &fixture->game.host->screen.debug_view.report;
    picture_fixture_look(fixture, "r_showfields 1", 0);
    assert_contains(writer_as_text(report), "func_wall");
    assert_contains(writer_as_text(report), "target: nothing is named lost");
    assert_contains(writer_as_text(report), "target of 6 path_corner");
    assert_true(picture_fixture_count(fixture, vec3(255, 255, 255), 3) > 500);
    picture_fixture_look(fixture, "viewsize 30", 0);
    assert_true(fixture->game.host->screen.scene.views.items[0].viewport.x > 16);
    assert_shown(fixture, 8, 48, 255, 255, 255); /* the first letter, over the border */

    picture_fixture_look(fixture, "viewsize 120; setpos 0 0 -22 0 90 0", 0.2);
    assert_contains(writer_as_text(report), "EDICT 6:");
    assert_contains(writer_as_text(report), "target -> 3 func_wall");
    assert_contains(writer_as_text(report), "target of 7 path_corner");
    int green = 0, pink = 0;
    for (size_t i = 0; i < fixture->game.host->screen.scene.lines.count; i++) {
        const SceneLine *line = &fixture->game.host->screen.scene.lines.items[i];
        green += vec3_equal(line->from, vec3(0, 64, 0)) && line->to.x > 32 && line->colour.red < 128;
        pink += vec3_equal(line->from, vec3(-32, 96, 0)) && vec3_equal(line->to, vec3(0, 64, 0));
    }
    assert_int_equal(green, 1);
    assert_int_equal(pink, 1);

    picture_fixture_look(fixture, "setpos 0 0 -22 0 270 0", 0.2);
    assert_int_equal(picture_fixture_count(fixture, vec3(255, 255, 255), 3), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(a_mapper_sees_the_leak_and_the_boxes),
        PICTURE_FIXTURE_TEST(class_names_and_speeds_are_written_over_the_view),
        PICTURE_FIXTURE_TEST(pointing_at_an_entity_shows_its_fields_and_links),
    };
    return RUN_TESTS(tests);
}
