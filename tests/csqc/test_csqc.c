/* A program that draws the whole screen (tests/quakec/client_view), in whole games. */
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/entity_world/builtins/builtins.h"
#include "engine/hud/hud.h"
#include "engine/sound/mixer.h"
#include "tests/csqc/csqc_fixture.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/qc/builtin_coverage.h"

enum { WIDTH = 400, HEIGHT = 300 };

static const char *ask(NetworkFixture *fixture, Headless *game, const char *line)
{
    return network_fixture_ask(fixture, game, line, 0.1);
}

static void expect_running(Headless *game)
{
    if (!csqc_fixture_program(game))
        fail_msg("%s", captured_text(&game->log));
}

/* The scene of one frame in which the line has run. */
static const Scene *look(Headless *game, const char *line)
{
    game->host->video.state.pixel_width = WIDTH;
    game->host->video.state.pixel_height = HEIGHT;
    headless_type(game, line);
    return &game->host->screen.scene;
}

static void assert_rect(Rect rect, Rect expected)
{
    assert_memory_equal(&rect, &expected, sizeof rect);
}

static void try_views(Headless *game)
{
    const Scene *scene = look(game, "con_notifytime 0; do furnish; show two_views");
    expect_running(game);
    assert_int_equal(scene->views.count, 2);
    const SceneView *views = scene->views.items;
    assert_rect(views[0].viewport, (Rect){0, 0, WIDTH / 2, HEIGHT});
    assert_rect(views[1].viewport, (Rect){10, 20, WIDTH - 10, 30});
    assert_vec3_near(views[0].origin, vec3(-100, 0, 64), 0);
    assert_near(views[0].fov_y, 90, 0.001);
    assert_near(views[0].near_plane, 16, 0);
    assert_true(!views[0].omits_world && views[1].omits_world);

    const SceneEntities shown = scene_view_entities(scene, 0);
    assert_int_equal(shown.count, 2);
    assert_vec3_near(shown.items[0].origin, vec3(0, 0, 80), 0);
    assert_near(shown.items[0].alpha, 0.5, 0.01);
    assert_near(shown.items[0].scale, 1.03, 1e-6);
    assert_true(shown.items[0].shirt == 4 && shown.items[0].pants == 12);
    assert_vec3_near(shown.items[1].origin, vec3(-80, 4, 62), 0.001);
    assert_true(shown.items[1].flags & ENTITY_WEAPON);
    assert_int_equal(scene_view_entities(scene, 1).count, 1);
    assert_int_equal(scene_view_lights(scene, 0).count, 1);
    assert_int_equal(scene_view_lights(scene, 1).count, 0);
    assert_vec3_near(client_game(game->host->client)->listener.origin, vec3(1, 2, 3), 0);

    float red_area = 0;
    for (size_t i = 0; i < scene->overlay.count; i++) {
        const DrawQuad *quad = &scene->overlay.items[i];
        if (quad->colour.red == 255 && quad->colour.green == 0)
            red_area += (quad->right - quad->left) * (quad->bottom - quad->top);
    }
    assert_near(red_area, WIDTH / 2.0 * (HEIGHT - 30), 0);
}

static void try_polygons(Headless *game)
{
    const Scene *scene = look(game, "show polygons");
    const SceneTriangles triangles = scene_view_triangles(scene, 0);
    assert_int_equal(triangles.count, 4);
    assert_vec3_near(triangles.items[1].corners[2].position, vec3(0, -50, 114), 0);
    const SceneCorner *ribbon = triangles.items[2].corners;
    assert_near(vec3_length(vec3_sub(ribbon[0].position, ribbon[1].position)), 8, 0.001);

    /* The screen's edge cuts the triangle to four corners, and the letter follows. */
    const DrawQuad *quads = scene->overlay.items;
    assert_true(quads[0].triangle && quads[1].triangle && !quads[2].triangle);
    assert_near(quads[0].triangle[0].x, 0, 0);
    assert_true(quads[2].colour.red == 255 && quads[2].colour.green < 128 && quads[2].colour.alpha == 128);
    assert_near(quads[3].triangle[0].x * WIDTH, 200, 0.01);
    assert_near(quads[3].triangle[0].y * HEIGHT, 190, 0.01);
    assert_near(quads[4].triangle[2].x * WIDTH, 170, 0.01);
    assert_near(quads[5].triangle[0].x * WIDTH, 102, 0.01);
    assert_near(quads[6].triangle[2].x * WIDTH, 98, 0.01);
    assert_near(quads[6].triangle[2].y * HEIGHT, 90, 0.01);
}

static void try_attachments_and_statics(Headless *game)
{
    const Scene *scene = look(game, "do attach; show attached 0");
    assert_int_equal(scene->entities.count, 1);
    const float leaning = 2 * 32 * sqrtf(0.5f);
    assert_vec3_near(scene->entities.items[0].origin, vec3(100, leaning + 2 * 5, 10 + leaning), 0.05);
    assert_near(scene->entities.items[0].scale, 2, 0);
    look(game, "show attached 1");
    assert_vec3_near(scene->entities.items[scene->entities.count - 1].origin, vec3(40, 8, 64), 0);
}

static void try_effects(Headless *game)
{
    const Scene *scene = look(game, "show plain; setpos 0 -320 24 0 90 0; wait; wait");
    headless_run(game, 0.1);
    const size_t models = scene->entities.count;
    look(game, "do make_effects");
    assert_int_equal(scene->bursts.count, 27);
    /* A count past a byte does not wrap, and a spark has the colour that the server's has. */
    assert_int_equal(scene->bursts.items[0].count, 254);
    assert_int_equal(scene->bursts.items[3].colour, 104);
    assert_int_equal(scene->entities.count, models + 4 * 2);
    assert_int_equal(scene->lights.count, 6);
    assert_near(scene->styles[5], 0, 0);
    assert_non_null(scene->effectinfo);
    assert_int_equal(scene->effectinfo->burst_count, 2);
}

static void expect_all_called(const BuiltinCoverage *coverage, const QcBuiltinTable *table)
{
    for (size_t i = 0; i < table->count; i++)
        if (!builtin_coverage_called(coverage, &table->specs[i]))
            fail_msg("our program never calls %s", table->specs[i].name);
}

static void send_event(Headless *game, InputEvent event)
{
    host_input(game->host, &event);
}

static void try_input(NetworkFixture *fixture, Headless *game)
{
    const ClientState *state = client_state(game->host->client);
    float turns[2];
    for (int i = 0; i < 2; i++) {
        const float before = state->view_angles.y;
        send_event(game, (InputEvent){INPUT_LOOK, .x = 10});
        ask(fixture, game, "do halve_mouse");
        turns[i] = before - state->view_angles.y;
    }
    assert_true(turns[0] > 0);
    assert_near(turns[1], turns[0] / 2, 0.001);

    assert_contains(ask(fixture, game, "+showscores; wait; -showscores"), "+showscores 1|-showscores 0|");
    ask(fixture, game, "bind x \"echo bound\"");
    headless_tap(game, (Key)'x');
    assert_contains(captured_text(&game->log), "input 0 120 120|\nbound");
    assert_contains(captured_text(&game->log), "input 1 120 0|");
    ask(fixture, game, "do take_input; do free_pointer; do steer");
    headless_tap(game, (Key)'x');
    assert_null(strstr(captured_text(&game->log), "bound"));
    send_event(game, (InputEvent){INPUT_POINTER, .x = 30, .y = 40});
    assert_contains(ask(fixture, game, "do tell_pointer; do check_moves"), "pointer ' 30.0  40.0   0.0'");
    assert_true(state->velocity.y > 100);
}

static void try_messages(NetworkFixture *fixture, Headless *game)
{
    assert_contains(ask(fixture, game, "do echo"), "event hello   1.5 3 -2 -300 70000 0 90 1|[after the event\n]");
    const char *said = ask(fixture, game, "do others");
    assert_contains(said, "temp 7|");
    assert_contains(said, "damage 4 9|");
    assert_contains(said, "via echo stuffed");
    assert_string_equal(client_state(game->host->client)->centre_text, "<middle>");
    assert_near(client_state(game->host->client)->face_pain_until, 0, 0);
    assert_contains(ask(fixture, game, "do unknown"), "has no function CSEv_counters_f");
}

/* So many that nothing is mixed. */
static void try_sounds(Headless *game)
{
    const Mixer *mixer = sound_commands_mixer(game->host->sound);
    const size_t before = mixer_counts(mixer).playing;
    headless_type(game, "do make_sounds");
    assert_int_equal(mixer_counts(mixer).playing, before + 3);
}

static void write_sound(Headless *game)
{
    enum { RATE = 8000, FRAMES = 2 * RATE };
    Writer wav = {0};
    writer_put(&wav, "RIFF\0\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data", 40);
    writer_u32(&wav, FRAMES);
    writer_zeros(&wav, FRAMES);
    writer_patch_u32(&wav, 4, (uint32_t)wav.size - 8);
    temp_write(&game->user, "id1/sound/own.wav", writer_bytes(&wav));
    writer_free(&wav);
}

static void every_builtin_does_its_work(void **state)
{
    NetworkFixture *fixture = *state;
    fixture->games[0].speaker = headless_silent_speaker();
    Headless *game = csqc_fixture_add(fixture, "");
    write_sound(game);
    IqmBuilder tube = iqm_builder_tube(2, 16, 3, &game->user.arena);
    tube.animations[0].loops = false;
    temp_write(&game->user, "id1/progs/tube.iqm", iqm_builder_bytes(&tube, &game->user.arena));
    headless_type_and_wait(game, "map one");
    BuiltinCoverage *coverage = calloc(1, sizeof *coverage);
    assert_non_null(coverage);
    expect_running(game);
    Qc *qc = csqc_fixture_program(game)->qc;
    builtin_coverage_attach(coverage, qc);
    assert_true(qc_call(qc, qc_find_function(qc, "register")));

    try_views(game);
    try_polygons(game);
    ask(fixture, game, "do check_view; do check_world");
    assert_near(client_state(game->host->client)->view_angles.y, 20, 0);
    network_fixture_run(fixture, 0.6);
    ask(fixture, game, "do check_ball; do check_monster; do check_private");
    expect_running(game);
    try_sounds(game);
    try_effects(game);
    try_messages(fixture, game);
    try_input(fixture, game);
    try_attachments_and_statics(game);
    expect_running(game);

    for (size_t index = 0; csqc_fixture_table(index); index++)
        expect_all_called(coverage, csqc_fixture_table(index));
    expect_all_called(coverage, &entity_world_movement);
    expect_all_called(coverage, &qclib_effects);
    expect_all_called(coverage, &qclib_particles);
    assert_contains(ask(fixture, game, "disconnect"), "shut down|");
    free(coverage);
}

static void a_programs_monster_stands_on_the_servers_brushes_and_stays_out_of_them(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "");
    BspBuilder map = {.entities = "{ \"classname\" \"worldspawn\" }"
                                  "{ \"classname\" \"info_player_start\" \"origin\" \"0 -320 24\" }"
                                  "{ \"classname\" \"func_wall\" \"model\" \"*1\" }"};
    const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 15)};
    bsp_builder_box(&map, (Box){vec3(-512, -512, 0), vec3(512, 512, 256)}, CONTENTS_EMPTY, wall);
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(-64, -64, -64), vec3(64, 64, 128)}, CONTENTS_SOLID, wall);
    temp_write(&game->user, "id1/maps/block.bsp", bsp_builder_bytes(&map));
    bsp_builder_free(&map);
    network_fixture_ask(fixture, game, "map block", 0.3);
    look(game, "");
    assert_contains(ask(fixture, game, "do check_block"), "stopped|");
}

static void ignore_pointer(void *user, PointerLook look)
{
}

static void a_programs_picture_is_the_pointer_only_while_it_has_the_input(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "");
    /* A TGA of 4 by 2 pixels, in 32 bits. */
    static const uint8_t arrow[18 + 4 * 2 * 4] = {[2] = 2, [12] = 4, [14] = 2, [16] = 32, [17] = 8};
    temp_write(&game->user, "id1/gfx/arrow.tga", (Bytes){arrow, sizeof arrow});
    game->host->video.display.set_pointer = ignore_pointer;
    const PointerLook *shown = &game->host->video.pointer;
    network_fixture_ask(fixture, game, "map one", 0.3);
    look(game, "show dress_pointer gfx/arrow");
    headless_run(game, 0.1);
    assert_true(shown->picture && shown->width == 8 && shown->height == 4 && shown->x == 3 && shown->y == 3);
    ask(fixture, game, "toggleconsole");
    assert_null(shown->picture);
    ask(fixture, game, "toggleconsole");
    assert_non_null(shown->picture);
    ask(fixture, game, "show plain; do free_pointer");
    assert_null(shown->picture);
}

static void a_program_knows_its_screen_from_the_start(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "");
    look(game, "");
    ask(fixture, game, "map one");
    assert_contains(ask(fixture, game, "do tell_first_screen"), "began with 400 300 0 and 400 300 0|");
}

static void the_player_always_reaches_the_console_and_the_menu_unseen(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    Ui *ui = game->host->ui;
    ask(fixture, game, "bind ` toggleconsole; do take_input");
    headless_tap(game, (Key)'`');
    assert_int_equal(ui_focus(ui), FOCUS_CONSOLE);
    headless_tap(game, (Key)'s');
    send_event(game, (InputEvent){INPUT_LOOK, .x = 1});
    headless_tap(game, (Key)'`');
    assert_null(strstr(captured_text(&game->log), "input"));

    headless_tap(game, KEY_ESCAPE);
    assert_int_equal(ui_focus(ui), FOCUS_GAME);
    headless_tap(game, KEY_ESCAPE);
    assert_int_equal(ui_focus(ui), FOCUS_MENU);
    headless_tap(game, KEY_ESCAPE);

    const char *const nags[] = {"togglemenu", "toggleconsole", "messagemode", "menu_quit", "unbindall"};
    for (size_t i = 0; i < COUNT_OF(nags); i++) {
        char line[64];
        text_format(line, sizeof line, "show nag %s", nags[i]);
        ask(fixture, game, line);
        for (int presses = 0; presses < 4 && (presses == 0 || ui_focus(ui) != FOCUS_MENU); presses++)
            headless_tap(game, KEY_ESCAPE);
        network_fixture_run(fixture, 0.2);
        for (int frame = 0; frame < 3; frame++, headless_type(game, ""))
            assert_int_equal(ui_focus(ui), FOCUS_MENU);
        ask(fixture, game, "show plain; wait; togglemenu");
        network_fixture_run(fixture, 2);
    }
}

static void a_program_has_only_a_servers_rights(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    ask(fixture, game, "do run quit; do run \"record a\"; do run \"game other\"; do run \"fov 100\"");
    assert_true(host_running(game->host));
    assert_true(network_fixture_is_on(game, "one"));
    assert_false(files_find(game->host->files, "a.dem", NULL));
    assert_near(cvar_number(cvar_find(game->host->console, "fov")), 100, 0);
}

static void a_fault_or_a_limit_brings_back_the_standard_view(void **state)
{
    static const char *const hogs[][2] = {
        {"show hog_fault", "giving up"},
        {"show hog_views", "over 8 scenes"},
        {"show hog_entities", "limit of 32768 entities"},
        {"show hog_scene", "over 65536 entities"},
        {"show hog_lights", "over 1024 lights"},
        {"show hog_corners", "limit of 256 corners"},
        {"show hog_triangles", "over 65536 triangles"},
        {"show hog_pieces", "over 65536 pieces"},
        {"show hog_effects", "over 4096 effects"},
        {"show hog_statics", "over 8192 static entities"},
        {"show hog_events", "bytes of events"},
        {"do hog_steps", "1024 nested calls"},
        {"do hog_reading", "readbyte: there is no message"},
    };
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    for (size_t i = 0; i < COUNT_OF(hogs); i++) {
        ask(fixture, game, "restart");
        const Scene *scene = look(game, hogs[i][0]);
        assert_contains(captured_text(&game->log), hogs[i][1]);
        assert_contains(captured_text(&game->log), "the standard view and status bar are shown instead");
        assert_int_equal(scene->views.count, 1);
        assert_int_equal(scene->entities.count, 1);
    }
}

static void a_status_bar_outlives_the_view_that_came_with_it(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    temp_write(&game->user, "id1/csprogs.dat", test_read_file(TEST_PROGS_DIR "/client_both.dat", &game->user.arena));
    const char *said = ask(fixture, game, "restart");
    assert_contains(said, "with the view|");
    assert_contains(said, "the standard view is shown instead");
    assert_contains(said, "the bar alone|");
    assert_int_equal(csqc_roles(hud_csqc(game->host->hud)), CSQC_DRAWS_BAR);
}

static void after_a_fault_the_game_goes_on_with_ordinary_entities(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    const Entities *entities = &client_game(game->host->client)->entities;
    ask(fixture, game, "do counters 3");
    assert_int_equal(entities->present.count, 1);
    ask(fixture, game, "do echo; do others; do hog_reading");
    assert_true(network_fixture_is_on(game, "one"));
    assert_int_equal(entities->present.count, 4);
}

static void entities_arrive_whole_over_a_bad_line(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = csqc_fixture_add(fixture, "+maxplayers 2 +coop 1 +map one");
    Headless *guest = csqc_fixture_add(fixture, "+connect host1");
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "one"));
    fake_network_spoil(&fixture->network);
    network_fixture_ask(fixture, guest, "do counters 600", 4);
    assert_contains(ask(fixture, guest, "do count"), "600 counters, health 0, frags 1200,");
    network_fixture_ask(fixture, guest, "do drop 400", 2);
    network_fixture_ask(fixture, guest, "do counters 100; do hide", 4);
    assert_contains(ask(fixture, guest, "do count"), "299 counters, health 0, frags 598,");
    assert_contains(ask(fixture, host, "do count"), "300 counters, health 0, frags 600,");
    assert_true(fixture->network.dropped > 50);
    assert_true(fixture->network.largest_packet < 1500);
}

static void a_demo_has_the_entities_and_events_wherever_it_is_sought(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "+map one");
    network_fixture_ask(fixture, game, "do counters 5", 1.5);
    network_fixture_ask(fixture, game, "record a", 2);
    network_fixture_ask(fixture, game, "do drop 2; do echo", 2);
    ask(fixture, game, "stop; playdemo a");
    const char *const stops[][2] = {{"demoseek 3", "3 counters, health 0, frags 6, 1 events"},
                                    {"demoseek 1", "5 counters, health 0, frags 10, 0 events"},
                                    {"demoseek 3", "3 counters, health 0, frags 6, 1 events"}};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        ask(fixture, game, stops[i][0]);
        assert_contains(ask(fixture, game, "do count"), stops[i][1]);
    }
}

static void each_local_player_has_a_program_and_a_part_of_the_window(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = csqc_fixture_add(fixture, "-players 2 +map one");
    network_fixture_ask(fixture, game, "do counters 2", 0.2);
    network_fixture_ask(fixture, game, "splitplayer 2 do hide", 1.5);
    assert_contains(ask(fixture, game, "do count"), "2 counters");
    const Scene *scene = look(game, "splitplayer 2 show two_views");
    look(game, "");
    assert_int_equal(scene->views.count, 3);
    assert_rect(scene->views.items[0].viewport, (Rect){0, 0, WIDTH, HEIGHT / 2});
    assert_rect(scene->views.items[1].viewport, (Rect){0, HEIGHT / 2, WIDTH / 2, HEIGHT / 2});
    const CsqcProgram *second = csqc_running(hud_csqc(game->host->players.all[1].hud));
    assert_true(second->world.is_free[1] && !second->world.is_free[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(every_builtin_does_its_work),
        NETWORK_FIXTURE_TEST(a_programs_monster_stands_on_the_servers_brushes_and_stays_out_of_them),
        NETWORK_FIXTURE_TEST(a_programs_picture_is_the_pointer_only_while_it_has_the_input),
        NETWORK_FIXTURE_TEST(a_program_knows_its_screen_from_the_start),
        NETWORK_FIXTURE_TEST(the_player_always_reaches_the_console_and_the_menu_unseen),
        NETWORK_FIXTURE_TEST(a_program_has_only_a_servers_rights),
        NETWORK_FIXTURE_TEST(a_fault_or_a_limit_brings_back_the_standard_view),
        NETWORK_FIXTURE_TEST(a_status_bar_outlives_the_view_that_came_with_it),
        NETWORK_FIXTURE_TEST(after_a_fault_the_game_goes_on_with_ordinary_entities),
        NETWORK_FIXTURE_TEST(entities_arrive_whole_over_a_bad_line),
        NETWORK_FIXTURE_TEST(a_demo_has_the_entities_and_events_wherever_it_is_sought),
        NETWORK_FIXTURE_TEST(each_local_player_has_a_program_and_a_part_of_the_window),
    };
    return RUN_TESTS(tests);
}
