/* The groups and records of the Levels page, and the model on the Setup page. */
#include "engine/base/text.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/support/test.h"
#include "tests/ui/ui_fixture.h"

#include <string.h>

#define MONSTER "{ classname monster_dog } "
#define ARENA "{ classname info_player_deathmatch } "

static void add_map(UiFixture *fixture, const char *name, const char *entities)
{
    char text[256];
    text_format(text, sizeof text, "{ classname worldspawn } { classname info_player_start } %s", entities);
    ui_fixture_add_map(fixture, name, text);
}

static void levels_are_grouped_by_kind_and_episode(void **state)
{
    static const char *const maps[][2] = {
        {"box", ""},       {"lqdm1", ARENA MONSTER}, {"pit", ARENA},     {"x_e10m1", MONSTER}, {"x_e2m10", MONSTER},
        {"x_e2m9", ARENA}, {"end", ARENA MONSTER},   {"start", MONSTER}, {"tower", MONSTER},   {"vault", MONSTER}};
    UiFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        add_map(fixture, maps[i][0], maps[i][1]);
    temp_write_text(&fixture->base->temp, "quake/id1/mapdb.json",
                    "{\"episodes\": [{\"dir\": \"a\", \"name\": \"Ascent\"}], \"maps\": [{\"bsp\": \"tower\", "
                    "\"episode\": \"a\"}, {\"bsp\": \"vault\", \"episode\": \"a\", \"sp\": false, \"dm\": true}]}");
    ui_fixture_mount(fixture);
    fixture->width = 1920;
    fixture->height = 1280;
    assert_contains(ui_fixture_run(fixture, "scr_menuscale 2; menu_maps"),
                    "Start\nstart\nAscent\ntower\nEpisode 2\nx_e2m9\nx_e2m10\nEpisode 10\nx_e10m1\nSingle player\nend\n"
                    "Deathmatch\nlqdm1\npit\nvault\nOther maps\nbox\n");
}

static void a_level_shows_its_hardest_skill_and_each_skill_its_own_record(void **state)
{
    UiFixture *fixture = *state;
    fixture->game.playing = false;
    add_map(fixture, "e1m1", MONSTER);
    add_map(fixture, "e1m2", MONSTER);
    temp_write_text(&fixture->base->temp, "user/records.txt",
                    "id1\te1m1\t2\t3725.9\t20\t23\t5\t6\nid1\te1m1\t1\t65\t3\t10\t0\t6\nad\te1m2\t3\t1\t1\t1\t1\t1\n");
    const char *screen = ui_fixture_run(fixture, "menu_maps");
    assert_contains(screen, "Episode 1 (1 of 2 done)");
    assert_contains(screen, "Hard 1:02:05");
    assert_contains(screen, "Kills 20/23, secrets 5/6");
    assert_null(strstr(screen, "Nightmare"));
    assert_contains(ui_fixture_run(fixture, "set skill 1; menu_maps"), "Hard 1:02:05");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "Best on Normal: 1:05\nKills 3/10, secrets 0/6");

    temp_write_text(&fixture->base->temp, "user/records.txt", "oops");
    assert_contains(ui_fixture_run(fixture, "menu_maps"), "records.txt: line 1 is not a record");
}

static int count_in_row(UiFixture *fixture, int row)
{
    const Picture *picture = assets_picture(fixture->assets, "menu/player");
    assert_non_null(picture);
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++)
        count += picture->image.pixels[i] / PALETTE_ROW == row;
    return count;
}

static void setup_shows_the_players_model_turning_in_the_chosen_colour(void **state)
{
    UiFixture *fixture = *state;
    TempFolder *temp = &fixture->base->temp;
    const Box slab = {vec3(-2, -16, -24), vec3(2, 16, 32)};
    const MdlBuilder player = mdl_builder_boxes(&slab, 1, PALETTE_SHIRT + 8, &temp->arena);
    uint8_t colours[3 * PALETTE_COLOURS] = {0}, shades[COLORMAP_SHADES * PALETTE_COLOURS];
    for (size_t i = 0; i < sizeof shades; i++)
        shades[i] = (uint8_t)i;
    temp_write(temp, "quake/id1/progs/player.mdl", mdl_builder_bytes(&player, &temp->arena));
    temp_write(temp, "quake/id1/gfx/palette.lmp", (Bytes){colours, sizeof colours});
    temp_write(temp, "quake/id1/gfx/colormap.lmp", (Bytes){shades, sizeof shades});
    ui_fixture_mount(fixture);
    Error error;
    assert_ok(assets_reset(fixture->assets, &error), error);

    ui_fixture_run(fixture, "set _cl_color 64; menu_setup");
    const int from_the_front = count_in_row(fixture, 4);
    /* The slab is 56 tall and 32 wide, and takes 92% of the picture's 232 rows. */
    assert_between(from_the_front, 213 * 121 * 0.97, 213 * 121 * 1.03);
    ui_fixture_press(fixture, "DOWNARROW RIGHTARROW");
    assert_int_equal(count_in_row(fixture, 4), 0);
    ui_fixture_wait(fixture, 9.0 / 4);
    assert_between(count_in_row(fixture, 5), 1, from_the_front / 3.0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_FIXTURE_TEST(levels_are_grouped_by_kind_and_episode),
        UI_FIXTURE_TEST(a_level_shows_its_hardest_skill_and_each_skill_its_own_record),
        UI_FIXTURE_TEST(setup_shows_the_players_model_turning_in_the_chosen_colour),
    };
    return RUN_TESTS(tests);
}
