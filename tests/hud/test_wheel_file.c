/* The weapon wheel with a mod's wwheel.txt. */
#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/client/state.h"
#include "engine/console/console.h"
#include "engine/hud/hud.h"
#include "engine/hud/wheel_file.h"
#include "tests/console/console_fixture.h"
#include "tests/files/packs.h"
#include "tests/scene/drawn.h"
#include "tests/support/test.h"

static void slots_are_put_in_order_however_they_are_laid_out(void **state)
{
    WheelFile wheel;
    Error error;
    assert_ok(wheel_file_parse("// mine\nslot 2\n{\n\timpulse 39 // rail\n\tweaponnum 2147483648\n\tentvaroffs 228\n"
                               "\tammoicon \"sb_nails\"\n\tnew_key 1\n}\n"
                               "SLOT 0 { impulse 1 weaponnum 4096 icon \"gfx/a b.lmp\" }\n"
                               "slot 1 { entvaroffs 900 ammoicon sb_rocket impulse 7 weaponnum 32 }",
                               &wheel, &error),
              error);
    assert_int_equal(wheel.count, 3);
    assert_string_equal(wheel.slots[0].icon, "gfx/a b.lmp");
    assert_int_equal(wheel.slots[0].ammo_stat, NO_AMMO);
    assert_int_equal(wheel.slots[1].ammo_stat, STAT_ROCKETS);
    assert_int_equal(wheel.slots[2].ammo_stat, STAT_CELLS);
    assert_int_equal(wheel.slots[2].item, 1U << 31);
}

static void a_fault_is_named_with_its_line_and_leaves_no_slots(void **state)
{
#define GOOD "slot 0 { impulse 1 weaponnum 1 }\n"
#define FIVE GOOD GOOD GOOD GOOD GOOD
    static const char *const cases[][2] = {{GOOD "weapon 1 { }", "line 2: expected \"slot\""},
                                           {GOOD "slot 1 { impulse 300 weaponnum 1 }", "line 2: the slot needs"},
                                           {GOOD "slot 1", "line 2: the slot needs"},
                                           {GOOD "slot 1 { impulse 2 weaponnum 1", "line 2"},
                                           {FIVE FIVE FIVE FIVE FIVE, "limit of 24 slots"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WheelFile wheel;
        Error error;
        assert_false(wheel_file_parse(cases[i][0], &wheel, &error));
        assert_contains(error.text, cases[i][1]);
        assert_int_equal(wheel.count, 0);
    }
}

static bool note_impulse(void *impulse, const Args *args)
{
    *(int *)impulse = text_to_int(args->words[1]);
    return true;
}

/* The impulse that is sent for pointing straight down, in a new level. */
static int choose_below(ConsoleFixture *fixture, Hud *hud, ClientState *state, DrawList *list)
{
    int impulse = 0;
    const HudFrame frame = {320, 240, .state = state};
    state->level_number++;
    list->count = 0;
    console_on_unknown(fixture->console, note_impulse, &impulse);
    hud_follow_level(hud, fixture->files, &frame);
    console_run(fixture->console, SOURCE_PLAYER, "+weaponwheel");
    hud_wheel_point(hud, 0, 1);
    hud_draw(hud, &frame, list);
    console_run(fixture->console, SOURCE_PLAYER, "-weaponwheel");
    console_run_queue(fixture->console);
    console_on_unknown(fixture->console, NULL, NULL);
    return impulse;
}

static void the_wheel_has_the_files_weapons_and_pictures(void **state)
{
    static const uint8_t pixels[96 * 64] = {0};
    ConsoleFixture *fixture = *state;
    temp_write_text(&fixture->temp, "quake/id1/wwheel.txt",
                    "slot 0\r\n{\r\nimpulse 2\r\nweaponnum 1\r\n}\r\n"
                    "slot 1\r\n{\r\nimpulse 39\r\nweaponnum 65536\r\nicon_sel rail\r\n}\r\n");
    packs_mount(fixture->files, &fixture->temp, NULL);
    Assets *assets = assets_create(fixture->files, (Jobs){0}, (Log){0});
    Hud *hud = hud_create(fixture->console, assets);
    const Picture *icon = assets_make_picture(assets, "rail", (Image){96, 64, IMAGE_INDEXED, pixels});
    ClientState *player = ARENA_NEW(&fixture->temp.arena, ClientState, 1);
    DrawList list = {0};
    assert_non_null(player);
    player->stats[STAT_HEALTH] = 100;
    player->items = 0xFF;
    assert_int_equal(choose_below(fixture, hud, player, &list), 0);
    player->items |= 65536;
    assert_int_equal(choose_below(fixture, hud, player, &list), 39);
    const DrawQuad *drawn = drawn_picture(&list, icon);
    assert_non_null(drawn);
    assert_near(drawn->right - drawn->left, 36, 1);

    /* The base game's file gives way to a mission pack's own weapons. */
    hud_set_flavour(hud, HUD_HIPNOTIC);
    assert_int_equal(choose_below(fixture, hud, player, &list), 6);
    array_free(&list);
    hud_destroy(hud);
    assets_destroy(assets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_are_put_in_order_however_they_are_laid_out),
        cmocka_unit_test(a_fault_is_named_with_its_line_and_leaves_no_slots),
        cmocka_unit_test_setup_teardown(the_wheel_has_the_files_weapons_and_pictures, console_fixture_create,
                                        console_fixture_destroy),
    };
    return RUN_TESTS(tests);
}
