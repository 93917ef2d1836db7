#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/catalog/saves/save_files.h"
#include "tests/scene/drawn.h"
#include "tests/support/test.h"
#include "tests/ui/ui_fixture.h"

#include <string.h>

static void add_map(UiFixture *fixture, const char *name, const char *title)
{
    char text[256];
    text_format(text, sizeof text,
                "{\"classname\" \"worldspawn\" \"message\" \"%s\"} {\"classname\" \"info_player_start\"}", title);
    ui_fixture_add_map(fixture, name, text);
}

static void add_save(UiFixture *fixture, const char *file)
{
    temp_write_text(
        &fixture->base->temp, file,
        "5\nThe_Keep______________kills:__3/_40____\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n2\ne1m2\n125.5\n");
    ui_fixture_mount(fixture);
}

static void the_levels_open_unread_fill_in_and_are_read_once(void **state)
{
    UiFixture *fixture = *state;
    map_summaries_destroy(fixture->maps);
    fixture->maps = map_summaries_create(held_jobs(&fixture->jobs));
    fixture->game = (UiGame){.has_data = true};
    ui_fixture_restart(fixture);
    temp_write_text(&fixture->base->temp, "quake/id1/maps/e1m0.bsp", "no map");
    add_map(fixture, "e1m1", "The Slipgate Complex");
    add_map(fixture, "e1m2", "Castle");
    const char *screen = ui_fixture_run(fixture, "menu_maps");
    assert_contains(screen, "e1m2");
    assert_null(strstr(screen, "Slipgate"));
    assert_contains(ui_fixture_press(fixture, "DOWNARROW"), "id1/maps/e1m1");

    held_jobs_run(&fixture->jobs);
    screen = ui_fixture_wait(fixture, 0);
    assert_contains(screen, "Slipgate");
    assert_contains(screen, "id1/maps/e1m1");
    assert_null(strstr(screen, "e1m0"));

    ui_fixture_mount(fixture);
    assert_contains(ui_fixture_run(fixture, "menu_main; menu_maps"), "Slipgate");
    assert_int_equal(fixture->jobs.started, 1);

    add_map(fixture, "e1m2", "Castle, rebuilt");
    assert_contains(ui_fixture_run(fixture, "menu_maps"), "Slipgate");
    held_jobs_run(&fixture->jobs);
    assert_contains(ui_fixture_wait(fixture, 0), "rebuilt");
}

static void a_new_game_starts_by_keyboard_controller_or_mouse(void **state)
{
    UiFixture *fixture = *state;
    add_map(fixture, "start", "Introduction");
    fixture->game.playing = false;
    ui_fixture_run(fixture, "deathmatch 1");
    ui_fixture_press(fixture, "ESCAPE ENTER ENTER");
    ui_fixture_press(fixture, "START ABUTTON ABUTTON");
    ui_fixture_press(fixture, "ESCAPE DOWNARROW");
    ui_fixture_point_at(fixture, "ngle player\nMultiplayer");
    ui_fixture_press(fixture, "MOUSE1");
    ui_fixture_point_at(fixture, "game");
    ui_fixture_press(fixture, "MOUSE1");
    assert_string_equal(ui_fixture_commands(fixture), "map start;map start;map start;");
    assert_string_equal(ui_fixture_cvar(fixture, "deathmatch"), "0");
    assert_int_equal(ui_focus(fixture->ui), FOCUS_GAME);
}

static void the_pointer_picks_no_row_by_being_freed_and_can_go_back(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "menu_options");
    ui_fixture_point(fixture, 320, 240);
    assert_contains(ui_fixture_press(fixture, "ENTER"), "Forward");
    ui_fixture_point_at(fixture, "Esc");
    assert_contains(ui_fixture_press(fixture, "MOUSE1"), "Comfort");
}

static void leaving_a_game_is_asked_about_first(void **state)
{
    UiFixture *fixture = *state;
    add_map(fixture, "start", "Introduction");
    assert_contains(ui_fixture_press(fixture, "ESCAPE DOWNARROW ENTER ENTER"), "Start a new game?");
    assert_contains(ui_fixture_press(fixture, "n ESCAPE END ENTER"), "Quit the game?");
    ui_handle(fixture->ui, &(InputEvent){INPUT_KEY_DOWN, KEY_ENTER, .repeat = true});
    ui_fixture_press(fixture, "BBUTTON");
    assert_string_equal(ui_fixture_commands(fixture), "");
    ui_fixture_press(fixture, "ENTER y");
    assert_string_equal(ui_fixture_commands(fixture), "quit;");
}

static void levels_are_searched_by_title_and_name_and_played_at_a_skill(void **state)
{
    UiFixture *fixture = *state;
    add_map(fixture, "e1m1", "The Slipgate Complex");
    add_map(fixture, "e1m2", "Castle of the \xC4\xE1mned");
    add_map(fixture, "a b;quit", "Castle Two");
    ui_fixture_run(fixture, "menu_maps");
    const char *screen = ui_fixture_type(fixture, "damned E1");
    assert_contains(screen, "Castle of the");
    assert_null(strstr(screen, "Slipgate"));
    assert_contains(ui_fixture_type(fixture, "zz"), "Nothing matches");
    assert_contains(ui_fixture_press(fixture, "ENTER ESCAPE"), "Slipgate");
    ui_fixture_type(fixture, "two");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "Unsaved progress");
    assert_contains(ui_fixture_press(fixture, "n"), "Castle Two");
    ui_fixture_press(fixture, "ENTER y DOWNARROW ENTER");
    assert_string_equal(ui_fixture_commands(fixture), "map a b;quit;");
    assert_string_equal(ui_fixture_cvar(fixture, "skill"), "2");
}

static void a_long_list_scrolls_by_keys_wheel_and_bar(void **state)
{
    UiFixture *fixture = *state;
    for (int i = 10; i < 70; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "quake/id1/run%d.dem", i);
        temp_write_text(&fixture->base->temp, name, "-1\n");
    }
    ui_fixture_mount(fixture);
    assert_null(strstr(ui_fixture_run(fixture, "menu_demos"), "run40"));
    assert_contains(ui_fixture_press(fixture, "UPARROW UPARROW"), "run68\nrun69");
    assert_contains(ui_fixture_press(fixture, "HOME MWHEELDOWN"), "search\nrun12\n");
    ui_fixture_point(fixture, 628, 240);
    assert_contains(ui_fixture_press(fixture, "MOUSE1"), "run40");
    ui_fixture_point_at(fixture, "run41");
    assert_contains(ui_fixture_press(fixture, "MOUSE1"), "Unsaved progress");
    assert_string_equal(ui_fixture_commands(fixture), "");
    ui_fixture_press(fixture, "ENTER");
    assert_string_equal(ui_fixture_commands(fixture), "playdemo run41;");
}

static void a_save_goes_in_a_free_slot_or_over_one_that_is_confirmed(void **state)
{
    UiFixture *fixture = *state;
    temp_write_text(&fixture->base->temp, "user/id1/s1.sav", "damaged");
    add_save(fixture, "user/id1/s0.sav");
    add_save(fixture, "user/id1/autosave/e1m2.sav");
    assert_null(strstr(ui_fixture_run(fixture, "menu_save"), "Auto"));
    ui_fixture_press(fixture, "ENTER");
    ui_fixture_run(fixture, "menu_save");
    ui_fixture_point_at(fixture, "The Keep");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "Replace this saved game?");
    ui_fixture_press(fixture, "y");
    fixture->game.can_save = false;
    assert_contains(ui_fixture_run(fixture, "menu_save"), "no game to save");
    ui_fixture_press(fixture, "ENTER");
    assert_string_equal(ui_fixture_commands(fixture), "save s2;save s0;");
}

static void a_save_is_shown_with_its_present_picture(void **state)
{
    UiFixture *fixture = *state;
    assert_contains(ui_fixture_run(fixture, "menu_load"), "No saved games");
    add_save(fixture, "user/id1/autosave/e1m2.sav");
    ui_note_saved(fixture->ui);
    assert_contains(ui_fixture_wait(fixture, 0), "The Keep");
    for (uint8_t shade = 1; shade <= 2; shade++) {
        const uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, shade, shade, shade};
        temp_write(&fixture->base->temp, "user/id1/autosave/e1m2.tga", (Bytes){tga, sizeof tga});
        ui_fixture_mount(fixture);
        const char *screen = ui_fixture_run(fixture, "menu_load");
        assert_contains(screen, "Auto: The Keep");
        assert_contains(screen, "e1m2, Hard\nkills: 3/40\ntime: 2:05\n20");
        const DrawQuad *thumbnail = drawn_picture(&fixture->list, assets_picture(fixture->assets, "sconce/preview"));
        assert_true(thumbnail && thumbnail->picture->image.pixels[0] == shade);
    }
    ui_fixture_press(fixture, "ENTER");
    assert_string_equal(ui_fixture_commands(fixture), "load autosave/e1m2;");
}

static void a_save_is_deleted_with_its_picture_after_a_deliberate_yes(void **state)
{
    UiFixture *fixture = *state;
    TempFolder *temp = &fixture->base->temp;
    const size_t size = (size_t)4 * THUMBNAIL_WIDTH * THUMBNAIL_HEIGHT;
    Writer png = {0};
    assert_true(thumbnail_encode(arena_alloc(&temp->arena, size, 1), &png));
    temp_write(temp, "user/id1/s0.png", writer_bytes(&png));
    writer_free(&png);
    add_save(fixture, "user/id1/s0.sav");
    ui_fixture_run(fixture, "menu_load");
    assert_contains(ui_fixture_press(fixture, "DEL ENTER"), "The Keep");
    assert_contains(ui_fixture_press(fixture, "MOUSE3 y"), "No saved games");
    assert_null(temp_read(temp, "user/id1/s0.sav").data);
    assert_null(temp_read(temp, "user/id1/s0.png").data);

    add_save(fixture, "quake/id1/s0.sav");
    ui_fixture_run(fixture, "menu_load");
    assert_contains(ui_fixture_press(fixture, "DEL y"), "Not deleted");
    assert_non_null(temp_read(temp, "quake/id1/s0.sav").data);
}

static void the_rereleases_saves_are_offered_for_loading_alone(void **state)
{
    UiFixture *fixture = *state;
    temp_write_text(&fixture->base->temp, "quake/s0.sav", "6\r\nid1;dopa\r\nThe_Base\r\n");
    add_save(fixture, "user/id1/s0.sav");
    assert_null(strstr(ui_fixture_run(fixture, "menu_save"), "The Base"));
    assert_contains(ui_fixture_run(fixture, "menu_load"), "The Keep");
    ui_fixture_point_at(fixture, "dopa: The Base");
    ui_fixture_press(fixture, "DEL ENTER");
    assert_string_equal(ui_fixture_commands(fixture), "load rerelease/s0;");
}

static void another_copy_of_the_game_is_picked_from_those_found(void **state)
{
    UiFixture *fixture = *state;
    fixture->installs =
        (Installs){{{"/quake/rerelease", "id1", "Steam", .rerelease = true}, {"/quake", "id1", "GOG"}}, 2};
    assert_contains(ui_fixture_run(fixture, "menu_locate"), "Steam Re-release\nGOG quake");
    assert_contains(ui_fixture_press(fixture, "DOWNARROW ENTER"), "Leave this game?");
    assert_string_equal(fixture->chosen_folder, "");
    ui_fixture_press(fixture, "y");
    assert_string_equal(fixture->chosen_folder, "/quake");
}

static void choosing_a_mod_switches_and_shows_its_main_menu(void **state)
{
    UiFixture *fixture = *state;
    temp_write_text(&fixture->base->temp, "quake/id1/progs.dat", "");
    temp_write_text(&fixture->base->temp, "quake/copper/progs.dat", "");
    ui_fixture_mount(fixture);
    ui_fixture_run(fixture, "menu_mods");
    ui_fixture_type(fixture, "cop");
    assert_contains(ui_fixture_press(fixture, "ENTER ENTER ENTER"), "Single player");
    assert_string_equal(ui_fixture_commands(fixture), "game copper;");
}

static void with_no_game_the_menu_helps_to_locate_one(void **state)
{
    UiFixture *fixture = *state;
    temp_write_text(&fixture->base->temp, "games/quake/id1/pak0.pak", "PACK");
    temp_write_text(&fixture->base->temp, ".hidden/file", "");
    fixture->game = (UiGame){0};
    assert_contains(ui_fixture_wait(fixture, 0), "Locate the game");
    assert_contains(ui_fixture_wait(fixture, 0), ".hidden\nQuit");
    ui_fixture_point_at(fixture, "Use this folder");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "no game here");
    assert_contains(ui_fixture_type(fixture, "/no/such/place"), "Press Enter to go there");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "no such folder");
    ui_fixture_press(fixture, "ESCAPE");
    ui_fixture_type(fixture, "~/games");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "game found quake");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "Single player");
    assert_true(text_ends_fold(fixture->chosen_folder, "/games/quake"));
}

static void a_main_menu_that_is_one_slab_is_drawn_whole(void **state)
{
    enum { WIDTH = 8, HEIGHT = 112 };
    UiFixture *fixture = *state;
    const uint8_t slab[8 + WIDTH * HEIGHT] = {WIDTH, [4] = HEIGHT};
    temp_write(&fixture->base->temp, "quake/id1/gfx/mainmenu.lmp", (Bytes){slab, sizeof slab});
    ui_fixture_mount(fixture);
    assert_null(strstr(ui_fixture_run(fixture, "menu_main"), "Demos"));
    const Picture *art = assets_picture(fixture->assets, "gfx/mainmenu.lmp");
    float top = INFINITY, bottom = 0, drawn = 0, scale = 0;
    for (const DrawQuad *quad = fixture->list.items; quad < fixture->list.items + fixture->list.count; quad++) {
        if (quad->picture != art)
            continue;
        top = float_min(top, quad->top);
        bottom = float_max(bottom, quad->bottom);
        drawn += quad->bottom - quad->top;
        scale = (quad->right - quad->left) / WIDTH;
    }
    assert_near(drawn, HEIGHT * scale, 1);
    assert_near(bottom - top, HEIGHT * scale, 1);
    assert_contains(ui_fixture_run(fixture, "menu_options"), "Mods\nDemos");
}

static void quake_64_asks_for_a_skill_and_dawn_of_the_machine_has_its_title_and_keys(void **state)
{
    UiFixture *fixture = *state;
    add_map(fixture, "start", "Introduction");
    temp_write_text(&fixture->base->temp, "quake/q64/progs.dat", "");
    temp_write_text(&fixture->base->temp, "quake/mg3/progs.dat", "");
    fixture->game.playing = false;
    console_fixture_switch(fixture->base, "q64");
    ui_fixture_run(fixture, "menu_singleplayer");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "Nightmare");
    assert_contains(ui_fixture_run(fixture, "menu_mods"), "Dawn of the Machine");
    console_fixture_switch(fixture->base, "mg3");
    ui_fixture_run(fixture, "menu_keys");
    assert_contains(ui_fixture_press(fixture, "PGDN"), "Axe or hammer");
    assert_contains(ui_fixture_press(fixture, "PGDN"), "Laser cannon");
}

static void only_the_samples_main_menu_offers_to_locate_quake(void **state)
{
    UiFixture *fixture = *state;
    assert_contains(ui_fixture_run(fixture, "menu_main"), "Single player\nMultiplayer");
    fixture->game.is_sample = true;
    assert_contains(ui_fixture_run(fixture, "menu_main"), "Single player\nLocate Quake\nMultiplayer");
}

static void function_keys_keep_their_binds_and_other_keys_do_not(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "bind F12 screenshot; bind k kill; menu_main");
    ui_fixture_press(fixture, "k F12");
    assert_string_equal(ui_fixture_commands(fixture), "screenshot;");
}

static void random_input_at_any_size_draws_inside_the_window(void **state)
{
    static const Key keys[] = {KEY_ESCAPE,     KEY_ENTER, KEY_ENTER,  KEY_DOWN,     KEY_DOWN, KEY_UP,
                               KEY_LEFT,       KEY_RIGHT, KEY_DELETE, KEY_MOUSE1,   KEY_END,  KEY_PAGE_UP,
                               KEY_WHEEL_DOWN, KEY_PAD_A, KEY_TAB,    KEY_BACKSPACE};
    static const char *const pages[] = {"menu_main", "menu_options", "menu_keys",    "menu_video", "menu_maps",
                                        "menu_save", "menu_load",    "menu_credits", "help",       "menu_setup"};
    UiFixture *fixture = *state;
    add_map(fixture, "start", "Introduction");
    add_save(fixture, "user/id1/s0.sav");
    Random random = {1};
    for (int step = 0; step < 6000; step++) {
        if (step % 30 == 0) {
            fixture->width = 1 + (int)random_below(&random, 3500);
            fixture->height = 1 + (int)random_below(&random, 1500);
            ui_fixture_run(fixture, pages[random_below(&random, COUNT_OF(pages))]);
        }
        const InputEvent event = {random_below(&random, 2) ? INPUT_KEY_DOWN : (InputKind)random_below(&random, 4),
                                  keys[random_below(&random, COUNT_OF(keys))],
                                  .x = random_unit(&random) * (float)fixture->width,
                                  .y = random_unit(&random) * (float)fixture->height, .text = "e"};
        ui_handle(fixture->ui, &event);
        ui_fixture_wait(fixture, random_unit(&random));
        for (const DrawQuad *quad = fixture->list.items; quad && quad < fixture->list.items + fixture->list.count;
             quad++)
            assert_true(quad->left >= 0 && quad->right <= (float)fixture->width &&
                        quad->bottom <= (float)fixture->height);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_FIXTURE_TEST(a_main_menu_that_is_one_slab_is_drawn_whole),
        UI_FIXTURE_TEST(quake_64_asks_for_a_skill_and_dawn_of_the_machine_has_its_title_and_keys),
        UI_FIXTURE_TEST(the_levels_open_unread_fill_in_and_are_read_once),
        UI_FIXTURE_TEST(a_new_game_starts_by_keyboard_controller_or_mouse),
        UI_FIXTURE_TEST(the_pointer_picks_no_row_by_being_freed_and_can_go_back),
        UI_FIXTURE_TEST(leaving_a_game_is_asked_about_first),
        UI_FIXTURE_TEST(levels_are_searched_by_title_and_name_and_played_at_a_skill),
        UI_FIXTURE_TEST(a_long_list_scrolls_by_keys_wheel_and_bar),
        UI_FIXTURE_TEST(a_save_goes_in_a_free_slot_or_over_one_that_is_confirmed),
        UI_FIXTURE_TEST(a_save_is_shown_with_its_present_picture),
        UI_FIXTURE_TEST(a_save_is_deleted_with_its_picture_after_a_deliberate_yes),
        UI_FIXTURE_TEST(the_rereleases_saves_are_offered_for_loading_alone),
        UI_FIXTURE_TEST(another_copy_of_the_game_is_picked_from_those_found),
        UI_FIXTURE_TEST(choosing_a_mod_switches_and_shows_its_main_menu),
        UI_FIXTURE_TEST(with_no_game_the_menu_helps_to_locate_one),
        UI_FIXTURE_TEST(only_the_samples_main_menu_offers_to_locate_quake),
        UI_FIXTURE_TEST(function_keys_keep_their_binds_and_other_keys_do_not),
        UI_FIXTURE_TEST(random_input_at_any_size_draws_inside_the_window),
    };
    return RUN_TESTS(tests);
}
