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
} Bench;

/* Makes the picture when it is first named, so a test names what it expects before it draws. */
static const Picture *art(Bench *bench, const char *name)
{
    static const uint8_t pixels[24 * 24] = {0};
    const Picture *picture = assets_picture(bench->assets, name);
    return picture ? picture : assets_make_picture(bench->assets, name, (Image){24, 24, IMAGE_INDEXED, pixels});
}

static const char *draw(Bench *bench)
{
    const Picture *font = art(bench, "conchars");
    bench->list.count = 0;
    hud_draw(bench->hud, &bench->frame, &bench->list);
    return drawn_text(&bench->list, font, &bench->text);
}

static const DrawQuad *find(Bench *bench, const char *name)
{
    const Picture *picture = art(bench, name);
    draw(bench);
    return drawn_picture(&bench->list, picture);
}

static void run(Bench *bench, const char *text)
{
    console_queue(bench->console, SOURCE_PLAYER, text);
    console_run_queue(bench->console);
}

static bool note_impulse(void *owner, const Args *args)
{
    Bench *bench = owner;
    assert_string_equal(args->words[0], "impulse");
    return text_copy(bench->impulse, sizeof bench->impulse, args->words[1]);
}

static int create(void **state)
{
    Bench *bench = *state = calloc(1, sizeof *bench);
    assert_non_null(bench);
    bench->files = files_create((Log){0});
    bench->console = console_create(NULL, (Log){0});
    bench->assets = assets_create(bench->files, (Jobs){0}, (Log){0});
    assert_non_null(bench->hud = hud_create(bench->console, bench->assets));
    console_on_unknown(bench->console, note_impulse, bench);
    bench->state.time = 100;
    bench->state.max_players = bench->state.view_entity = 1;
    bench->state.stats[STAT_HEALTH] = 100;
    bench->frame = (HudFrame){320, 240, .state = &bench->state};
    return 0;
}

static int destroy(void **state)
{
    Bench *bench = *state;
    hud_destroy(bench->hud);
    assets_destroy(bench->assets);
    console_destroy(bench->console);
    files_destroy(bench->files);
    array_free(&bench->list);
    writer_free(&bench->text);
    free(bench);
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
    Bench *bench = *state;
    bench->frame.width = 640;
    bench->frame.height = 480;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run(bench, cases[i].settings);
        const Rect view = hud_viewport(bench->hud, &bench->frame);
        assert_memory_equal(&view, &cases[i].view, sizeof view);
    }
    assert_null(find(bench, "backtile"));
    run(bench, "viewsize 90");
    assert_non_null(find(bench, "backtile"));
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
    Bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hud_set_flavour(bench->hud, cases[i].flavour);
        bench->state.items = cases[i].items;
        bench->state.stats[STAT_ACTIVE_WEAPON] = (int32_t)cases[i].active;
        const DrawQuad *quad = find(bench, cases[i].picture);
        if (cases[i].x < 0 ? quad != NULL : !quad || quad->left != cases[i].x || quad->top != cases[i].y)
            fail_msg("case %zu: %s", i, cases[i].picture);
    }
}

static void every_style_shows_all_that_is_held_inside_the_window(void **state)
{
    static const char *const pictures[] = {"inv_shotgun", "inv_lightng", "sb_key1",
                                           "sb_quad",     "sb_armor3",   "sb_shells"};
    Bench *bench = *state;
    bench->state.items = UINT32_MAX & ~ITEM_INVULNERABILITY;
    bench->state.stats[STAT_ARMOUR] = 200;
    bench->state.stats[STAT_CELLS] = 88;
    for (int style = 0; style <= 3; style++) {
        cvar_set_number(bench->console, cvar_find(bench->console, "hudstyle"), (float)style);
        assert_contains(draw(bench), "8 8");
        for (size_t i = 0; i < COUNT_OF(pictures); i++) {
            const DrawQuad *quad = find(bench, pictures[i]);
            assert_true(quad && quad->right - quad->left == 24 && quad->bottom - quad->top == 24);
        }
    }
}

static void the_face_and_the_digits_follow_health(void **state)
{
    Bench *bench = *state;
    assert_near(find(bench, "num_1")->left, 136, 0);
    assert_non_null(find(bench, "face1"));
    bench->state.stats[STAT_HEALTH] = 25;
    assert_near(find(bench, "anum_5")->left, 184, 0);
    assert_non_null(find(bench, "face4"));
    bench->state.face_pain_until = 100.2;
    assert_non_null(find(bench, "face_p4"));
}

static void a_new_weapon_flashes_for_a_second(void **state)
{
    Bench *bench = *state;
    bench->state.items = BIT(2);
    bench->state.item_times[2] = 99.25;
    assert_non_null(find(bench, "inva3_nailgun"));
    bench->state.time = 100.3;
    assert_non_null(find(bench, "inv_nailgun"));
}

static void scores_show_while_held_and_after_death(void **state)
{
    Bench *bench = *state;
    strcpy(bench->state.level_name, "The Keep");
    bench->state.stats[STAT_MONSTERS] = 3;
    bench->state.stats[STAT_TOTAL_MONSTERS] = 40;
    run(bench, "+showscores; set skill 2");
    assert_contains(draw(bench), "The Keep, skill 2\nKills 3/40 1:40 Secrets 0/0");
    run(bench, "-showscores");
    assert_null(strstr(draw(bench), "Kills"));
    bench->state.stats[STAT_HEALTH] = 0;
    bench->state.max_players = 4;
    bench->state.scores[0] = (PlayerScore){"Us", -1};
    bench->state.scores[3] = (PlayerScore){"Them", 12};
    assert_contains(draw(bench), "12 Them\n-1 | | Us");
}

static void large_counts_fit_the_intermission(void **state)
{
    Bench *bench = *state;
    bench->state.intermission = INTERMISSION_SCORES;
    bench->state.stats[STAT_MONSTERS] = 9000;
    bench->state.stats[STAT_TOTAL_MONSTERS] = 9007;
    const DrawQuad first = *find(bench, "num_9"), last = *find(bench, "num_7");
    assert_true(last.s1 == 1 && last.right == 320 && first.left > 130);
    assert_null(find(bench, "sbar"));
}

static void a_centre_print_wraps_and_expires(void **state)
{
    Bench *bench = *state;
    run(bench, "viewsize 120");
    bench->frame.width = 640;
    strcpy(bench->state.centre_text, "The rune of earth magic lies past the third gate");
    bench->state.centre_time = 99;
    assert_string_equal(draw(bench), bench->state.centre_text);
    run(bench, "scr_usekfont 1");
    assert_string_equal(draw(bench), "The rune of earth magic lies past the\nthird gate");
    bench->state.time = 101;
    assert_string_equal(draw(bench), "");
}

static void a_short_print_stays_above_the_crosshair(void **state)
{
    Bench *bench = *state;
    run(bench, "scr_sbaralpha 1; crosshair 1");
    strcpy(bench->state.centre_text, "one\ntwo\nthree\nfour");
    bench->state.centre_time = 99;
    draw(bench);
    const Picture *font = art(bench, "conchars");
    assert_true(drawn_words(&bench->list, font, "four")->bottom <= drawn_words(&bench->list, font, "+")->top);
}

static void the_finale_is_spelled_out_and_stays(void **state)
{
    Bench *bench = *state;
    bench->state.intermission = INTERMISSION_FINALE;
    strcpy(bench->state.centre_text, "As the\ncorpse sinks");
    bench->state.centre_time = 99;
    assert_string_equal(draw(bench), "As the\ncor");
    bench->state.time = 500;
    assert_string_equal(draw(bench), "As the\ncorpse sinks");
    assert_non_null(find(bench, "gfx/finale.lmp"));
    bench->state.intermission = INTERMISSION_CUTSCENE;
    assert_null(find(bench, "gfx/finale.lmp"));
}

static void plaques_and_the_caption_show_when_due(void **state)
{
    Bench *bench = *state;
    assert_null(find(bench, "gfx/pause.lmp"));
    bench->state.paused = true;
    assert_non_null(find(bench, "gfx/pause.lmp"));
    text_copy(bench->state.caption, CAPTION_SIZE, "ogre.mdl\nframe 3");
    assert_string_equal(draw(bench), "ogre.mdl\nframe 3");
    bench->frame = (HudFrame){320, 240, .loading = true};
    assert_non_null(find(bench, "gfx/loading.lmp"));
}

static void every_crosshair_marks_the_middle_of_the_view(void **state)
{
    Bench *bench = *state;
    run(bench, "viewsize 120");
    draw(bench);
    assert_int_equal(bench->list.count, 0);
    for (int shape = 1; shape <= 6; shape++) {
        cvar_set_number(bench->console, cvar_find(bench->console, "crosshair"), (float)shape);
        draw(bench);
        assert_true(bench->list.count > 0);
        for (size_t i = 0; i < bench->list.count; i++)
            assert_true(fabsf(bench->list.items[i].left - 160) <= 6 && fabsf(bench->list.items[i].top - 120) <= 6);
    }
}

static void readouts_count_frames_time_and_kills(void **state)
{
    Bench *bench = *state;
    run(bench, "viewsize 120; scr_showfps 1; scr_clock 1; scr_showstats 1; scr_showspeed 1");
    bench->state.velocity = vec3(300, 400, 90);
    bench->state.stats[STAT_TOTAL_SECRETS] = 6;
    for (int frame = 1; frame <= 64; frame++) {
        bench->frame.real_time = frame / 64.0;
        draw(bench);
    }
    assert_string_equal(draw(bench), "fps 64\nspeed 500\ntime 1:40\nkills 0/0\nsecrets 0/6");
}

static void dawn_of_the_machine_has_its_hammer_and_laser_on_the_wheel(void **state)
{
    Bench *bench = *state;
    hud_set_flavour(bench->hud, HUD_DAWN);
    bench->state.items = BIT(7) | BIT(23);
    static const struct {
        float x, y;
        const char *impulse;
    } cases[] = {{0, -1, "1"}, {-0.64f, -0.77f, "225"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run(bench, "+weaponwheel");
        hud_wheel_point(bench->hud, cases[i].x, cases[i].y);
        draw(bench);
        run(bench, "-weaponwheel");
        assert_string_equal(bench->impulse, cases[i].impulse);
    }
}

static void the_wheel_takes_the_owned_weapon_pointed_at(void **state)
{
    static const struct {
        float x, y;
        const char *impulse;
    } cases[] = {{0, -1, "1"}, {1, 0, "3"}, {-0.7f, -0.7f, "8"}, {0, 1, ""}, {0.1f, 0, ""}};
    Bench *bench = *state;
    bench->state.items = BIT(12) | BIT(1) | BIT(6);
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        bench->impulse[0] = '\0';
        run(bench, "+weaponwheel");
        assert_true(hud_wheel_is_open(bench->hud));
        if (i % 2)
            hud_wheel_move(bench->hud, cases[i / 2].x * 300, cases[i / 2].y * 300);
        else
            hud_wheel_point(bench->hud, cases[i / 2].x, cases[i / 2].y);
        hud_wheel_point(bench->hud, 0, 0);
        draw(bench);
        run(bench, "-weaponwheel");
        assert_false(hud_wheel_is_open(bench->hud));
        assert_string_equal(bench->impulse, cases[i / 2].impulse);
    }
}

static void any_stats_from_a_server_draw_inside_the_window(void **state)
{
    Bench *bench = *state;
    run(bench, "scr_clock 1; scr_showstats 1; scr_showspeed 1; +weaponwheel");
    bench->state.time = bench->state.completed_time = INFINITY;
    bench->state.max_players = 1000;
    bench->state.items = UINT32_MAX;
    for (int i = 0; i < 8; i++) {
        for (int stat = 0; stat < NET_MAX_STATS; stat++)
            bench->state.stats[stat] = i % 2 ? INT32_MAX : INT32_MIN;
        bench->state.intermission = (Intermission)(i / 2);
        memset(bench->state.centre_text, i % 2 ? '\n' : 'x', CENTRE_TEXT_SIZE - 1);
        draw(bench);
        for (size_t quad = 0; quad < bench->list.count; quad++)
            assert_true(bench->list.items[quad].left >= 0 && bench->list.items[quad].bottom <= 240);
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
        HUD_TEST(a_short_print_stays_above_the_crosshair),
        HUD_TEST(the_finale_is_spelled_out_and_stays),
        HUD_TEST(plaques_and_the_caption_show_when_due),
        HUD_TEST(every_crosshair_marks_the_middle_of_the_view),
        HUD_TEST(readouts_count_frames_time_and_kills),
        HUD_TEST(the_wheel_takes_the_owned_weapon_pointed_at),
        HUD_TEST(dawn_of_the_machine_has_its_hammer_and_laser_on_the_wheel),
        HUD_TEST(any_stats_from_a_server_draw_inside_the_window),
    };
    return RUN_TESTS(tests);
}
