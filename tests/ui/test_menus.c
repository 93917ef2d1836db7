#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/catalog/saves/save_files.h"
#include "engine/formats/images/image_write.h"
#include "tests/scene/drawn.h"
#include "tests/support/test.h"
#include "tests/ui/ui_fixture.h"

#include <string.h>

static void add_map(Desk *desk, const char *name, const char *title)
{
    Writer bsp = {0};
    char text[256], path[NAME_SIZE];
    text_format(text, sizeof text,
                "{\"classname\" \"worldspawn\" \"message\" \"%s\"} {\"classname\" \"info_player_start\"}", title);
    writer_u32(&bsp, 29);
    writer_u32(&bsp, 12);
    writer_u32(&bsp, (uint32_t)strlen(text));
    writer_text(&bsp, text);
    text_format(path, sizeof path, "quake/id1/maps/%s.bsp", name);
    temp_write(&desk->shell->temp, path, writer_bytes(&bsp));
    writer_free(&bsp);
    desk_mount(desk);
}

static void add_save(Desk *desk, const char *file)
{
    temp_write_text(
        &desk->shell->temp, file,
        "5\nThe_Keep______________kills:__3/_40____\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n2\ne1m2\n125.5\n");
    desk_mount(desk);
}

static void a_new_game_starts_by_keyboard_controller_or_mouse(void **state)
{
    Desk *desk = *state;
    add_map(desk, "start", "Introduction");
    desk->game.playing = false;
    desk_run(desk, "deathmatch 1");
    desk_press(desk, "ESCAPE ENTER ENTER");
    desk_press(desk, "START ABUTTON ABUTTON");
    desk_press(desk, "ESCAPE DOWNARROW");
    desk_point_at(desk, "ngle player\nMultiplayer");
    desk_press(desk, "MOUSE1");
    desk_point_at(desk, "game");
    desk_press(desk, "MOUSE1");
    assert_string_equal(desk_commands(desk), "map start;map start;map start;");
    assert_string_equal(desk_cvar(desk, "deathmatch"), "0");
    assert_int_equal(ui_focus(desk->ui), FOCUS_GAME);
}

static void the_pointer_picks_no_row_by_being_freed_and_can_go_back(void **state)
{
    Desk *desk = *state;
    desk_run(desk, "menu_options");
    desk_point(desk, 320, 240);
    assert_contains(desk_press(desk, "ENTER"), "Forward");
    desk_point_at(desk, "Esc");
    assert_contains(desk_press(desk, "MOUSE1"), "Comfort");
}

static void leaving_a_game_is_asked_about_first(void **state)
{
    Desk *desk = *state;
    add_map(desk, "start", "Introduction");
    assert_contains(desk_press(desk, "ESCAPE ENTER ENTER"), "Start a new game?");
    assert_contains(desk_press(desk, "n ESCAPE UPARROW ENTER"), "Quit the game?");
    ui_handle(desk->ui, &(InputEvent){INPUT_KEY_DOWN, KEY_ENTER, .repeat = true});
    desk_press(desk, "BBUTTON");
    assert_string_equal(desk_commands(desk), "");
    desk_press(desk, "ENTER y");
    assert_string_equal(desk_commands(desk), "quit;");
}

static void levels_are_searched_by_title_and_name_and_played_at_a_skill(void **state)
{
    Desk *desk = *state;
    add_map(desk, "e1m1", "The Slipgate Complex");
    add_map(desk, "e1m2", "Castle of the \xC4\xE1mned");
    add_map(desk, "a b;quit", "Castle Two");
    desk_run(desk, "menu_maps");
    const char *screen = desk_type(desk, "damned E1");
    assert_contains(screen, "Castle of the");
    assert_null(strstr(screen, "Slipgate"));
    assert_contains(desk_type(desk, "zz"), "Nothing matches");
    assert_contains(desk_press(desk, "ENTER ESCAPE"), "Slipgate");
    desk_type(desk, "two");
    assert_contains(desk_press(desk, "ENTER"), "Unsaved progress");
    assert_contains(desk_press(desk, "n"), "Castle Two");
    desk_press(desk, "ENTER y DOWNARROW ENTER");
    assert_string_equal(desk_commands(desk), "map a b;quit;");
    assert_string_equal(desk_cvar(desk, "skill"), "2");
}

static void a_long_list_scrolls_by_keys_wheel_and_bar(void **state)
{
    Desk *desk = *state;
    for (int i = 10; i < 70; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "quake/id1/run%d.dem", i);
        temp_write_text(&desk->shell->temp, name, "-1\n");
    }
    desk_mount(desk);
    assert_null(strstr(desk_run(desk, "menu_demos"), "run40"));
    assert_contains(desk_press(desk, "UPARROW"), "run68\nrun69");
    assert_contains(desk_press(desk, "HOME MWHEELDOWN"), "search\nrun13\n");
    desk_point(desk, 628, 240);
    assert_contains(desk_press(desk, "MOUSE1"), "run40");
    desk_point_at(desk, "run41");
    assert_contains(desk_press(desk, "MOUSE1"), "Unsaved progress");
    assert_string_equal(desk_commands(desk), "");
    desk_press(desk, "ENTER");
    assert_string_equal(desk_commands(desk), "playdemo run41;");
}

static void a_save_goes_in_a_free_slot_or_over_one_that_is_confirmed(void **state)
{
    Desk *desk = *state;
    temp_write_text(&desk->shell->temp, "user/id1/s1.sav", "damaged");
    add_save(desk, "user/id1/s0.sav");
    add_save(desk, "user/id1/autosave/e1m2.sav");
    assert_null(strstr(desk_run(desk, "menu_save"), "Auto"));
    desk_press(desk, "ENTER");
    desk_run(desk, "menu_save");
    desk_point_at(desk, "The Keep");
    assert_contains(desk_press(desk, "ENTER"), "Replace this saved game?");
    desk_press(desk, "y");
    desk->game.can_save = false;
    assert_contains(desk_run(desk, "menu_save"), "no game to save");
    desk_press(desk, "ENTER");
    assert_string_equal(desk_commands(desk), "save s2;save s0;");
}

static void a_save_is_shown_with_its_present_picture(void **state)
{
    Desk *desk = *state;
    assert_contains(desk_run(desk, "menu_load"), "No saved games");
    add_save(desk, "user/id1/autosave/e1m2.sav");
    ui_note_saved(desk->ui);
    assert_contains(desk_wait(desk, 0), "The Keep");
    for (uint8_t shade = 1; shade <= 2; shade++) {
        const uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, shade, shade, shade};
        temp_write(&desk->shell->temp, "user/id1/autosave/e1m2.tga", (Bytes){tga, sizeof tga});
        desk_mount(desk);
        const char *screen = desk_run(desk, "menu_load");
        assert_contains(screen, "Auto: The Keep");
        assert_contains(screen, "e1m2, Hard\nkills: 3/40\ntime: 2:05\n20");
        const DrawQuad *thumbnail = drawn_picture(&desk->list, assets_picture(desk->assets, "sconce/preview"));
        assert_true(thumbnail && thumbnail->picture->image.pixels[0] == shade);
    }
    desk_press(desk, "ENTER");
    assert_string_equal(desk_commands(desk), "load autosave/e1m2;");
}

static void a_save_is_deleted_with_its_picture_after_a_deliberate_yes(void **state)
{
    Desk *desk = *state;
    TempFolder *temp = &desk->shell->temp;
    const size_t size = (size_t)4 * THUMBNAIL_WIDTH * THUMBNAIL_HEIGHT;
    const Image image = {THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT, IMAGE_RGBA, arena_alloc(&temp->arena, size, 1)};
    Writer png = {0};
    Error error;
    assert_ok(image_write(image, IMAGE_FILE_PNG, 0, &png, &error), error);
    thumbnail_mark(&png);
    temp_write(temp, "user/id1/s0.png", writer_bytes(&png));
    writer_free(&png);
    add_save(desk, "user/id1/s0.sav");
    desk_run(desk, "menu_load");
    assert_contains(desk_press(desk, "DEL ENTER"), "The Keep");
    assert_contains(desk_press(desk, "MOUSE3 y"), "No saved games");
    assert_null(temp_read(temp, "user/id1/s0.sav").data);
    assert_null(temp_read(temp, "user/id1/s0.png").data);

    add_save(desk, "quake/id1/s0.sav");
    desk_run(desk, "menu_load");
    assert_contains(desk_press(desk, "DEL y"), "Not deleted");
    assert_non_null(temp_read(temp, "quake/id1/s0.sav").data);
}

static void the_rereleases_saves_are_offered_for_loading_alone(void **state)
{
    Desk *desk = *state;
    temp_write_text(&desk->shell->temp, "quake/s0.sav", "6\r\nid1;dopa\r\nThe_Base\r\n");
    add_save(desk, "user/id1/s0.sav");
    assert_null(strstr(desk_run(desk, "menu_save"), "The Base"));
    assert_contains(desk_run(desk, "menu_load"), "The Keep");
    desk_point_at(desk, "dopa: The Base");
    desk_press(desk, "DEL ENTER");
    assert_string_equal(desk_commands(desk), "load rerelease/s0;");
}

static void another_copy_of_the_game_is_picked_from_those_found(void **state)
{
    Desk *desk = *state;
    desk->installs = (Installs){{{"/quake/rerelease", "id1", "Steam", .rerelease = true}, {"/quake", "id1", "GOG"}}, 2};
    assert_contains(desk_run(desk, "menu_locate"), "Steam Re-release\nGOG quake");
    assert_contains(desk_press(desk, "DOWNARROW ENTER"), "Leave this game?");
    assert_string_equal(desk->chosen_folder, "");
    desk_press(desk, "y");
    assert_string_equal(desk->chosen_folder, "/quake");
}

static void choosing_a_mod_switches_and_shows_its_main_menu(void **state)
{
    Desk *desk = *state;
    temp_write_text(&desk->shell->temp, "quake/id1/progs.dat", "");
    temp_write_text(&desk->shell->temp, "quake/copper/progs.dat", "");
    desk_mount(desk);
    desk_run(desk, "menu_mods");
    desk_type(desk, "cop");
    assert_contains(desk_press(desk, "ENTER ENTER"), "Single player");
    assert_string_equal(desk_commands(desk), "game copper;");
}

static void with_no_game_the_menu_helps_to_locate_one(void **state)
{
    Desk *desk = *state;
    temp_write_text(&desk->shell->temp, "games/quake/id1/pak0.pak", "PACK");
    temp_write_text(&desk->shell->temp, ".hidden/file", "");
    desk->game = (UiGame){0};
    assert_contains(desk_wait(desk, 0), "Locate the game");
    assert_contains(desk_wait(desk, 0), ".hidden\nQuit");
    desk_point_at(desk, "Use this folder");
    assert_contains(desk_press(desk, "ENTER"), "no game here");
    assert_contains(desk_type(desk, "/no/such/place"), "Press Enter to go to this folder");
    assert_contains(desk_press(desk, "ENTER"), "no such folder");
    desk_press(desk, "ESCAPE");
    desk_type(desk, "~/games");
    assert_contains(desk_press(desk, "ENTER"), "game found quake");
    assert_contains(desk_press(desk, "ENTER"), "Single player");
    assert_true(text_ends_fold(desk->chosen_folder, "/games/quake"));
}

static void a_main_menu_that_is_one_slab_is_drawn_whole(void **state)
{
    enum { WIDTH = 8, HEIGHT = 112 };
    Desk *desk = *state;
    const uint8_t slab[8 + WIDTH * HEIGHT] = {WIDTH, [4] = HEIGHT};
    temp_write(&desk->shell->temp, "quake/id1/gfx/mainmenu.lmp", (Bytes){slab, sizeof slab});
    desk_mount(desk);
    assert_null(strstr(desk_run(desk, "menu_main"), "Demos"));
    const Picture *art = assets_picture(desk->assets, "gfx/mainmenu.lmp");
    float top = INFINITY, bottom = 0, drawn = 0, scale = 0;
    for (const DrawQuad *quad = desk->list.items; quad < desk->list.items + desk->list.count; quad++) {
        if (quad->picture != art)
            continue;
        top = float_min(top, quad->top);
        bottom = float_max(bottom, quad->bottom);
        drawn += quad->bottom - quad->top;
        scale = (quad->right - quad->left) / WIDTH;
    }
    assert_near(drawn, HEIGHT * scale, 1);
    assert_near(bottom - top, HEIGHT * scale, 1);
    assert_contains(desk_run(desk, "menu_options"), "Mods\nDemos");
}

static void quake_64_asks_for_a_skill_and_dawn_of_the_machine_has_its_title_and_keys(void **state)
{
    Desk *desk = *state;
    add_map(desk, "start", "Introduction");
    temp_write_text(&desk->shell->temp, "quake/q64/progs.dat", "");
    temp_write_text(&desk->shell->temp, "quake/mg3/progs.dat", "");
    desk->game.playing = false;
    shell_rig_switch(desk->shell, "q64");
    desk_run(desk, "menu_singleplayer");
    assert_contains(desk_press(desk, "ENTER"), "Nightmare");
    assert_contains(desk_run(desk, "menu_mods"), "Dawn of the Machine");
    shell_rig_switch(desk->shell, "mg3");
    desk_run(desk, "menu_keys");
    assert_contains(desk_press(desk, "PGDN"), "Axe or hammer");
    assert_contains(desk_press(desk, "PGDN"), "Laser cannon");
}

static void only_the_samples_main_menu_offers_to_locate_quake(void **state)
{
    Desk *desk = *state;
    assert_contains(desk_run(desk, "menu_main"), "Single player\nMultiplayer");
    desk->game.is_sample = true;
    assert_contains(desk_run(desk, "menu_main"), "Single player\nLocate Quake\nMultiplayer");
}

static void function_keys_keep_their_binds_and_other_keys_do_not(void **state)
{
    Desk *desk = *state;
    desk_run(desk, "bind F12 screenshot; bind k kill; menu_main");
    desk_press(desk, "k F12");
    assert_string_equal(desk_commands(desk), "screenshot;");
}

static void random_input_at_any_size_draws_inside_the_window(void **state)
{
    static const Key keys[] = {KEY_ESCAPE,     KEY_ENTER, KEY_ENTER,  KEY_DOWN,     KEY_DOWN, KEY_UP,
                               KEY_LEFT,       KEY_RIGHT, KEY_DELETE, KEY_MOUSE1,   KEY_END,  KEY_PAGE_UP,
                               KEY_WHEEL_DOWN, KEY_PAD_A, KEY_TAB,    KEY_BACKSPACE};
    static const char *const pages[] = {"menu_main", "menu_options", "menu_keys",    "menu_video", "menu_maps",
                                        "menu_save", "menu_load",    "menu_credits", "help",       "menu_setup"};
    Desk *desk = *state;
    add_map(desk, "start", "Introduction");
    add_save(desk, "user/id1/s0.sav");
    Random random = {1};
    for (int step = 0; step < 6000; step++) {
        if (step % 30 == 0) {
            desk->width = 1 + (int)random_below(&random, 3500);
            desk->height = 1 + (int)random_below(&random, 1500);
            desk_run(desk, pages[random_below(&random, COUNT_OF(pages))]);
        }
        const InputEvent event = {random_below(&random, 2) ? INPUT_KEY_DOWN : (InputKind)random_below(&random, 4),
                                  keys[random_below(&random, COUNT_OF(keys))],
                                  .x = random_unit(&random) * (float)desk->width,
                                  .y = random_unit(&random) * (float)desk->height, .text = "e"};
        ui_handle(desk->ui, &event);
        desk_wait(desk, random_unit(&random));
        for (const DrawQuad *quad = desk->list.items; quad && quad < desk->list.items + desk->list.count; quad++)
            assert_true(quad->left >= 0 && quad->right <= (float)desk->width && quad->bottom <= (float)desk->height);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_main_menu_that_is_one_slab_is_drawn_whole),
        DESK_TEST(quake_64_asks_for_a_skill_and_dawn_of_the_machine_has_its_title_and_keys),
        DESK_TEST(a_new_game_starts_by_keyboard_controller_or_mouse),
        DESK_TEST(the_pointer_picks_no_row_by_being_freed_and_can_go_back),
        DESK_TEST(leaving_a_game_is_asked_about_first),
        DESK_TEST(levels_are_searched_by_title_and_name_and_played_at_a_skill),
        DESK_TEST(a_long_list_scrolls_by_keys_wheel_and_bar),
        DESK_TEST(a_save_goes_in_a_free_slot_or_over_one_that_is_confirmed),
        DESK_TEST(a_save_is_shown_with_its_present_picture),
        DESK_TEST(a_save_is_deleted_with_its_picture_after_a_deliberate_yes),
        DESK_TEST(the_rereleases_saves_are_offered_for_loading_alone),
        DESK_TEST(another_copy_of_the_game_is_picked_from_those_found),
        DESK_TEST(choosing_a_mod_switches_and_shows_its_main_menu),
        DESK_TEST(with_no_game_the_menu_helps_to_locate_one),
        DESK_TEST(only_the_samples_main_menu_offers_to_locate_quake),
        DESK_TEST(function_keys_keep_their_binds_and_other_keys_do_not),
        DESK_TEST(random_input_at_any_size_draws_inside_the_window),
    };
    return RUN_TESTS(tests);
}
