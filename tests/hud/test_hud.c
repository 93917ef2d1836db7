#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/client/state.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/files/files.h"
#include "engine/hud/hud.h"
#include "tests/scene/drawn.h"
#include "tests/support/test.h"

#include <string.h>

typedef struct {
    Files *files;
    Console *console;
    Assets *assets;
    Hud *hud;
    ClientState state;
    HudFrame frame;
    DrawList list;
    Writer text;
    char impulse[8];
} HudFixture;

/* Makes the picture when it is first named, so a test names what it expects before it draws. */
static const Picture *art(HudFixture *fixture, const char *name)
{
    static const uint8_t pixels[24 * 24] = {0};
    const Picture *picture = assets_picture(fixture->assets, name);
    return picture ? picture : assets_make_picture(fixture->assets, name, (Image){24, 24, IMAGE_INDEXED, pixels});
}

static const char *draw(HudFixture *fixture)
{
    const Picture *font = art(fixture, "conchars");
    fixture->list.count = 0;
    hud_draw(fixture->hud, &fixture->frame, &fixture->list);
    return drawn_text(&fixture->list, font, &fixture->text);
}

static const DrawQuad *find(HudFixture *fixture, const char *name)
{
    const Picture *picture = art(fixture, name);
    draw(fixture);
    return drawn_picture(&fixture->list, picture);
}

static void run(HudFixture *fixture, const char *text)
{
    console_queue(fixture->console, SOURCE_PLAYER, text);
    console_run_queue(fixture->console);
}

static bool note_impulse(void *owner, const Args *args)
{
    HudFixture *fixture = owner;
    assert_string_equal(args->words[0], "impulse");
    return text_copy(fixture->impulse, sizeof fixture->impulse, args->words[1]);
}

static int create(void **state)
{
    HudFixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    fixture->files = files_create((Log){0});
    fixture->console = console_create(NULL, (Log){0});
    fixture->assets = assets_create(fixture->files, (Jobs){0}, (Log){0});
    assert_non_null(fixture->hud = hud_create(fixture->console, fixture->assets));
    console_on_unknown(fixture->console, note_impulse, fixture);
    fixture->state.time = 100;
    fixture->state.max_players = fixture->state.view_entity = 1;
    fixture->state.stats[STAT_HEALTH] = 100;
    fixture->frame = (HudFrame){320, 240, .state = &fixture->state};
    return 0;
}

static int destroy(void **state)
{
    HudFixture *fixture = *state;
    hud_destroy(fixture->hud);
    assets_destroy(fixture->assets);
    console_destroy(fixture->console);
    files_destroy(fixture->files);
    array_free(&fixture->list);
    writer_free(&fixture->text);
    free(fixture);
    return 0;
}

static void the_view_gives_way_only_to_an_opaque_classic_bar(void **state)
{
    static const struct {
        const char *settings;
        Rect view;
    } cases[] = {
        {"", {0, 0, 640, 480}},
        {"scr_sbaralpha 1", {0, 0, 640, 384}},
        {"scr_sbarscale 1", {0, 0, 640, 432}},
        {"sizeup", {0, 0, 640, 456}},
        {"sizeup; sizeup; sizedown", {0, 0, 640, 456}},
        {"viewsize 120", {0, 0, 640, 480}},
        {"viewsize 50", {160, 96, 320, 240}},
        {"viewsize 100; hudstyle 2", {0, 0, 640, 480}},
    };
    HudFixture *fixture = *state;
    fixture->frame.width = 640;
    fixture->frame.height = 480;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run(fixture, cases[i].settings);
        const Rect view = hud_viewport(fixture->hud, &fixture->frame);
        assert_memory_equal(&view, &cases[i].view, sizeof view);
    }
    assert_null(find(fixture, "backtile"));
    run(fixture, "viewsize 90");
    assert_non_null(find(fixture, "backtile"));
}

#define BIT(n) (1U << (n))

static void each_games_items_stand_in_their_places(void **state)
{
    static const struct {
        HudFlavour flavour;
        uint32_t items, active;
        const char *picture;
        float x, y; /* -1 for absent */
    } cases[] = {
        {HUD_QUAKE, BIT(0), 0, "inv_shotgun", 0, 200},
        {HUD_QUAKE, BIT(6), BIT(6), "inv2_lightng", 144, 200},
        {HUD_QUAKE, BIT(18), 0, "sb_key2", 208, 200},
        {HUD_QUAKE, BIT(31), 0, "sb_sigil4", 312, 200},
        {HUD_QUAKE, BIT(14), 0, "sb_armor2", 0, 216},
        {HUD_QUAKE, BIT(9), 0, "sb_nails", 224, 216},
        {HUD_QUAKE, BIT(20), 0, "disc", 0, 216},
        {HUD_QUAKE, BIT(19) | BIT(20), 0, "face_inv2", 112, 216},
        {HUD_QUAKE, BIT(23), 0, "inv_laser", -1},
        {HUD_DAWN, BIT(23), 0, "inv_laser", 176, 200},
        {HUD_HIPNOTIC, BIT(23), 0, "inv_laser", 176, 200},
        {HUD_HIPNOTIC, BIT(7), BIT(7), "inv2_mjolnir", 200, 200},
        {HUD_HIPNOTIC, BIT(16), 0, "inv_prox", 96, 200},
        {HUD_HIPNOTIC, BIT(16) | BIT(4), BIT(4), "inv2_gren_prox", 96, 200},
        {HUD_HIPNOTIC, BIT(16) | BIT(4), BIT(16), "inv2_prox_gren", 96, 200},
        {HUD_HIPNOTIC, BIT(17), 0, "sb_key1", 209, 219},
        /* Its game code sets 2 and 4 in `items2`, which is sent from bit 23 up. */
        {HUD_HIPNOTIC, 2U << 23, 0, "sb_wsuit", 288, 200},
        {HUD_HIPNOTIC, 4U << 23, 0, "sb_eshld", 304, 200},
        {HUD_ROGUE, BIT(3) | BIT(13), BIT(13), "r_superlava", 72, 200},
        {HUD_ROGUE, BIT(13), BIT(13), "sb_armor1", -1},
        {HUD_ROGUE, BIT(13), BIT(13), "r_invbar1", 0, 192},
        {HUD_ROGUE, BIT(25), 0, "sb_armor3", 0, 216},
        {HUD_ROGUE, BIT(8), 0, "sb_nails", 224, 216},
        {HUD_ROGUE, BIT(26), 0, "r_ammolava", 224, 216},
        {HUD_ROGUE, BIT(30), 0, "r_agrav1", 304, 200},
        {HUD_ROGUE, BIT(30), 0, "sb_sigil3", -1},
    };
    HudFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hud_set_flavour(fixture->hud, cases[i].flavour);
        fixture->state.items = cases[i].items;
        fixture->state.stats[STAT_ACTIVE_WEAPON] = (int32_t)cases[i].active;
        const DrawQuad *quad = find(fixture, cases[i].picture);
        if (cases[i].x < 0 ? quad != NULL : !quad || quad->left != cases[i].x || quad->top != cases[i].y)
            fail_msg("case %zu: %s", i, cases[i].picture);
    }
}

static void every_style_shows_all_that_is_held_inside_the_window(void **state)
{
    static const char *const pictures[] = {"inv_shotgun", "inv_lightng", "sb_key1",
                                           "sb_quad",     "sb_armor3",   "sb_shells"};
    HudFixture *fixture = *state;
    fixture->state.items = UINT32_MAX & ~ITEM_INVULNERABILITY;
    fixture->state.stats[STAT_ARMOUR] = 200;
    fixture->state.stats[STAT_CELLS] = 88;
    for (int style = 0; style <= 3; style++) {
        cvar_set_number(fixture->console, cvar_find(fixture->console, "hudstyle"), (float)style);
        assert_contains(draw(fixture), "8 8");
        for (size_t i = 0; i < COUNT_OF(pictures); i++) {
            const DrawQuad *quad = find(fixture, pictures[i]);
            assert_true(quad && quad->right - quad->left == 24 && quad->bottom - quad->top == 24);
        }
    }
}

static void the_face_and_the_digits_follow_health(void **state)
{
    HudFixture *fixture = *state;
    assert_near(find(fixture, "num_1")->left, 136, 0);
    assert_non_null(find(fixture, "face1"));
    fixture->state.stats[STAT_HEALTH] = 25;
    assert_near(find(fixture, "anum_5")->left, 184, 0);
    assert_non_null(find(fixture, "face4"));
    fixture->state.face_pain_until = 100.2;
    assert_non_null(find(fixture, "face_p4"));
}

static void a_new_weapon_flashes_for_a_second(void **state)
{
    HudFixture *fixture = *state;
    fixture->state.items = BIT(2);
    fixture->state.item_times[2] = 99.25;
    assert_non_null(find(fixture, "inva3_nailgun"));
    fixture->state.time = 100.3;
    assert_non_null(find(fixture, "inv_nailgun"));
}

static void scores_show_while_held_and_after_death(void **state)
{
    HudFixture *fixture = *state;
    strcpy(fixture->state.level_name, "The Keep");
    fixture->state.stats[STAT_MONSTERS] = 3;
    fixture->state.stats[STAT_TOTAL_MONSTERS] = 40;
    run(fixture, "+showscores; set skill 2");
    assert_contains(draw(fixture), "The Keep, skill 2\nKills 3/40 1:40 Secrets 0/0");
    run(fixture, "-showscores");
    assert_null(strstr(draw(fixture), "Kills"));
    fixture->state.stats[STAT_HEALTH] = 0;
    fixture->state.max_players = 4;
    fixture->state.scores[0] = (PlayerScore){"Us", -1};
    fixture->state.scores[3] = (PlayerScore){"Them", 12};
    assert_contains(draw(fixture), "12 Them\n-1 | | Us");
}

static void large_counts_fit_the_intermission(void **state)
{
    HudFixture *fixture = *state;
    fixture->state.intermission = INTERMISSION_SCORES;
    fixture->state.stats[STAT_MONSTERS] = 9000;
    fixture->state.stats[STAT_TOTAL_MONSTERS] = 9007;
    const DrawQuad first = *find(fixture, "num_9"), last = *find(fixture, "num_7");
    assert_true(last.s1 == 1 && last.right == 320 && first.left > 130);
    assert_null(find(fixture, "sbar"));
}

static void a_centre_print_wraps_and_expires(void **state)
{
    HudFixture *fixture = *state;
    run(fixture, "viewsize 120");
    fixture->frame.width = 640;
    strcpy(fixture->state.centre_text, "The rune of earth magic lies past the third gate");
    fixture->state.centre_time = 99;
    assert_string_equal(draw(fixture), fixture->state.centre_text);
    run(fixture, "scr_usekfont 1");
    assert_string_equal(draw(fixture), "The rune of earth magic lies past the\nthird gate");
    fixture->state.time = 101;
    assert_string_equal(draw(fixture), "");
}

static void a_backdrop_covers_a_prints_text_and_not_its_empty_rows(void **state)
{
    HudFixture *fixture = *state;
    cvar_create(fixture->console, "scr_menubgalpha", "0.5");
    run(fixture, "viewsize 120; scr_centerprintbg 2");
    strcpy(fixture->state.centre_text, "\n\nyou need\nit\n\n");
    fixture->state.centre_time = 99;
    draw(fixture);
    const DrawQuad *shade = &fixture->list.items[0], *letter = &fixture->list.items[1];
    const float glyph = letter->right - letter->left;
    assert_null(shade->picture);
    assert_int_equal(shade->colour.alpha, 128);
    assert_near(shade->left, letter->left - glyph, 0);
    assert_near(shade->right - shade->left, 10 * glyph, 0);
    assert_near(shade->top, letter->top - glyph / 2, 0);
    assert_near(shade->bottom - shade->top, 3 * glyph, 0);
    run(fixture, "scr_centerprintbg 3");
    draw(fixture);
    assert_near(fixture->list.items[0].right - fixture->list.items[0].left, fixture->frame.width, 0);
}

static void a_centre_print_is_centred_and_spelled_out_by_cells(void **state)
{
    HudFixture *fixture = *state;
    fixture->state.intermission = INTERMISSION_CUTSCENE;
    strcpy(fixture->state.centre_text, "été Ж震\n\xC5\xB1\xCD\xB1");
    fixture->state.centre_time = 99;
    assert_string_equal(draw(fixture), "ete ??\nE1");
    fixture->state.time = 500;
    assert_string_equal(draw(fixture), "ete ??\nE1M1");
    const Picture *font = art(fixture, "conchars");
    const DrawQuad *first = drawn_words(&fixture->list, font, "ete");
    assert_near(first->left + 3.5f * (first->right - first->left), fixture->frame.width / 2.0, 0);
}

static void a_short_print_stays_above_the_crosshair(void **state)
{
    HudFixture *fixture = *state;
    run(fixture, "scr_sbaralpha 1; crosshair 1");
    strcpy(fixture->state.centre_text, "one\ntwo\nthree\nfour");
    fixture->state.centre_time = 99;
    draw(fixture);
    const Picture *font = art(fixture, "conchars");
    assert_true(drawn_words(&fixture->list, font, "four")->bottom <= drawn_words(&fixture->list, font, "+")->top);
}

static void the_finale_is_spelled_out_and_stays(void **state)
{
    HudFixture *fixture = *state;
    fixture->state.intermission = INTERMISSION_FINALE;
    strcpy(fixture->state.centre_text, "As the\ncorpse sinks");
    fixture->state.centre_time = 99;
    assert_string_equal(draw(fixture), "As the\ncor");
    fixture->state.time = 500;
    assert_string_equal(draw(fixture), "As the\ncorpse sinks");
    assert_non_null(find(fixture, "gfx/finale.lmp"));
    fixture->state.intermission = INTERMISSION_CUTSCENE;
    assert_null(find(fixture, "gfx/finale.lmp"));
}

static void plaques_and_the_caption_show_when_due(void **state)
{
    HudFixture *fixture = *state;
    assert_null(find(fixture, "gfx/pause.lmp"));
    fixture->state.paused = true;
    assert_non_null(find(fixture, "gfx/pause.lmp"));
    fixture->state.demo = true;
    assert_null(find(fixture, "gfx/pause.lmp"));
    text_copy(fixture->state.caption, CAPTION_SIZE, "ogre.mdl\nframe 3");
    assert_string_equal(draw(fixture), "ogre.mdl\nframe 3");
    fixture->frame = (HudFrame){320, 240, .loading = true};
    assert_non_null(find(fixture, "gfx/loading.lmp"));
}

static void every_crosshair_marks_the_middle_of_the_view(void **state)
{
    HudFixture *fixture = *state;
    run(fixture, "viewsize 120");
    draw(fixture);
    assert_int_equal(fixture->list.count, 0);
    for (int shape = 1; shape <= 6; shape++) {
        cvar_set_number(fixture->console, cvar_find(fixture->console, "crosshair"), (float)shape);
        draw(fixture);
        assert_true(fixture->list.count > 0);
        for (size_t i = 0; i < fixture->list.count; i++)
            assert_true(fabsf(fixture->list.items[i].left - 160) <= 6 && fabsf(fixture->list.items[i].top - 120) <= 6);
    }
}

static void readouts_count_frames_time_and_kills(void **state)
{
    HudFixture *fixture = *state;
    run(fixture, "viewsize 120; scr_showfps 1; scr_clock 1; scr_showstats 1; scr_showspeed 1");
    fixture->state.velocity = vec3(300, 400, 90);
    fixture->state.stats[STAT_TOTAL_SECRETS] = 6;
    for (int frame = 1; frame <= 64; frame++) {
        fixture->frame.real_time = frame / 64.0;
        draw(fixture);
    }
    assert_string_equal(draw(fixture), "fps 64\nspeed 500\ntime 1:40\nkills 0/0\nsecrets 0/6");
}

static void dawn_of_the_machine_has_its_hammer_and_laser_on_the_wheel(void **state)
{
    HudFixture *fixture = *state;
    hud_set_flavour(fixture->hud, HUD_DAWN);
    fixture->state.items = BIT(7) | BIT(23);
    static const struct {
        float x, y;
        const char *impulse;
    } cases[] = {{0, -1, "1"}, {-0.64f, -0.77f, "225"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run(fixture, "+weaponwheel");
        hud_wheel_point(fixture->hud, cases[i].x, cases[i].y);
        draw(fixture);
        run(fixture, "-weaponwheel");
        assert_string_equal(fixture->impulse, cases[i].impulse);
    }
}

static void the_wheel_takes_the_owned_weapon_pointed_at(void **state)
{
    static const struct {
        float x, y;
        const char *impulse;
    } cases[] = {{0, -1, "1"}, {1, 0, "3"}, {-0.7f, -0.7f, "8"}, {0, 1, ""}, {0.1f, 0, ""}};
    HudFixture *fixture = *state;
    fixture->state.items = BIT(12) | BIT(1) | BIT(6);
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        fixture->impulse[0] = '\0';
        run(fixture, "+weaponwheel");
        assert_true(hud_wheel_is_open(fixture->hud));
        if (i % 2)
            hud_wheel_move(fixture->hud, cases[i / 2].x * 300, cases[i / 2].y * 300);
        else
            hud_wheel_point(fixture->hud, cases[i / 2].x, cases[i / 2].y);
        hud_wheel_point(fixture->hud, 0, 0);
        draw(fixture);
        run(fixture, "-weaponwheel");
        assert_false(hud_wheel_is_open(fixture->hud));
        assert_string_equal(fixture->impulse, cases[i / 2].impulse);
    }
}

static void the_wheel_shuts_on_death_and_takes_nothing(void **state)
{
    HudFixture *fixture = *state;
    fixture->state.items = BIT(12);
    run(fixture, "+weaponwheel");
    hud_wheel_point(fixture->hud, 0, -1);
    assert_contains(draw(fixture), "Axe");
    fixture->state.stats[STAT_HEALTH] = 0;
    assert_null(strstr(draw(fixture), "Axe"));
    assert_false(hud_wheel_is_open(fixture->hud));
    run(fixture, "-weaponwheel; +weaponwheel");
    assert_null(strstr(draw(fixture), "Axe"));
    assert_string_equal(fixture->impulse, "");
}

static void ammunition_with_an_empty_icon_is_counted_only_while_there_is_some(void **state)
{
    static const uint8_t hole = PALETTE_TRANSPARENT;
    HudFixture *fixture = *state;
    const size_t all = strlen(draw(fixture));
    assets_make_picture(fixture->assets, "sb_cells", (Image){1, 1, IMAGE_INDEXED, &hole});
    assert_true(strlen(draw(fixture)) < all);
    fixture->state.stats[STAT_CELLS] = 1;
    assert_int_equal(strlen(draw(fixture)), all);
}

static void any_stats_from_a_server_draw_inside_the_window(void **state)
{
    HudFixture *fixture = *state;
    run(fixture, "scr_clock 1; scr_showstats 1; scr_showspeed 1; +weaponwheel");
    fixture->state.time = fixture->state.completed_time = INFINITY;
    fixture->state.max_players = 1000;
    fixture->state.items = UINT32_MAX;
    for (int i = 0; i < 8; i++) {
        for (int stat = 0; stat < NET_MAX_STATS; stat++)
            fixture->state.stats[stat] = i % 2 ? INT32_MAX : INT32_MIN;
        fixture->state.intermission = (Intermission)(i / 2);
        memset(fixture->state.centre_text, i % 2 ? '\n' : 'x', CENTRE_TEXT_SIZE - 1);
        draw(fixture);
        for (size_t quad = 0; quad < fixture->list.count; quad++)
            assert_true(fixture->list.items[quad].left >= 0 && fixture->list.items[quad].bottom <= 240);
    }
}

#define HUD_TEST(test) cmocka_unit_test_setup_teardown(test, create, destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUD_TEST(the_view_gives_way_only_to_an_opaque_classic_bar),
        HUD_TEST(each_games_items_stand_in_their_places),
        HUD_TEST(every_style_shows_all_that_is_held_inside_the_window),
        HUD_TEST(the_face_and_the_digits_follow_health),
        HUD_TEST(a_new_weapon_flashes_for_a_second),
        HUD_TEST(scores_show_while_held_and_after_death),
        HUD_TEST(large_counts_fit_the_intermission),
        HUD_TEST(a_centre_print_wraps_and_expires),
        HUD_TEST(a_backdrop_covers_a_prints_text_and_not_its_empty_rows),
        HUD_TEST(a_centre_print_is_centred_and_spelled_out_by_cells),
        HUD_TEST(a_short_print_stays_above_the_crosshair),
        HUD_TEST(the_finale_is_spelled_out_and_stays),
        HUD_TEST(plaques_and_the_caption_show_when_due),
        HUD_TEST(every_crosshair_marks_the_middle_of_the_view),
        HUD_TEST(readouts_count_frames_time_and_kills),
        HUD_TEST(the_wheel_takes_the_owned_weapon_pointed_at),
        HUD_TEST(dawn_of_the_machine_has_its_hammer_and_laser_on_the_wheel),
        HUD_TEST(the_wheel_shuts_on_death_and_takes_nothing),
        HUD_TEST(ammunition_with_an_empty_icon_is_counted_only_while_there_is_some),
        HUD_TEST(any_stats_from_a_server_draw_inside_the_window),
    };
    return RUN_TESTS(tests);
}
