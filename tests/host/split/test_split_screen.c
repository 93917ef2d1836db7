/* Several players in one window, from the controllers to the scene. */
#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "engine/sound/mixer.h"
#include "tests/host/split/sofa_fixture.h"
#include "tests/host/tiny_game.h"
#include "tests/scene/drawn.h"

#define START(...) sofa_fixture_start(fixture, (const char *const[]){__VA_ARGS__, NULL})

static Fields *body(const SofaFixture *fixture, int player)
{
    return entity_fields(fixture->game->host->server->level,
                         (QcEntity)sofa_fixture_state(fixture, player)->view_entity);
}

static const SceneView *view(const SofaFixture *fixture, size_t index)
{
    assert_true(index < sofa_fixture_views(fixture));
    return &fixture->game->host->screen.scene.views.items[index];
}

static void stuff(SofaFixture *fixture, int player, const char *text)
{
    messages_text(&fixture->game->host->server->clients[player].reliable, SVC_STUFF_TEXT, text);
}

/* The first controller becomes the first player's, and the next ones join. */
static void join(SofaFixture *fixture, int players)
{
    sofa_fixture_tap(fixture, 0, KEY_PAD_RIGHT_THUMB);
    for (int pad = 1; pad < players; pad++)
        sofa_fixture_tap(fixture, pad, KEY_PAD_START);
    assert_int_equal(sofa_fixture_views(fixture), players);
}

static void give_each_shells(SofaFixture *fixture)
{
    sofa_fixture_type(fixture, "give s 10; splitplayer 2 give s 20; splitplayer 3 give s 30; splitplayer 4 give s 40");
}

static void assert_each_has_own_shells(const SofaFixture *fixture)
{
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++)
        assert_int_equal(sofa_fixture_shells(fixture, player), 10 * (player + 1));
}

/* The model of the entity that owns the door's sensor. */
static const char *sensor_owner(const SofaFixture *fixture)
{
    const Level *level = fixture->game->host->server->level;
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++)
        if (!level->world.is_free[entity] && entity_fields(level, entity)->owner)
            return qc_text(level->qc, entity_fields(level, entity_fields(level, entity)->owner)->model);
    return "";
}

static void a_game_under_way_becomes_coop_and_opens_no_socket(void **state)
{
    SofaFixture *fixture = *state;
    START("+map", "hall");
    const Server *server = fixture->game->host->server;
    sofa_fixture_type(fixture, "god; give s 77; fog 0.25; +forward; +left; wait 20; -forward; -left");
    sofa_fixture_run(fixture, 1);
    const Vec3 place = body(fixture, 0)->origin, aim = sofa_fixture_state(fixture, 0)->view_angles;
    const double time = server_time(server);
    assert_string_equal(sensor_owner(fixture), "*1");

    /* A friend tries a button before Start. */
    sofa_fixture_tap(fixture, 0, KEY_PAD_RIGHT_THUMB);
    sofa_fixture_tap(fixture, 1, KEY_PAD_RIGHT_THUMB);
    sofa_fixture_tap(fixture, 1, KEY_PAD_START);
    assert_int_equal(ui_focus(fixture->game->host->ui), FOCUS_GAME);
    assert_true(sofa_fixture_shells(fixture, 0) == 77 && sofa_fixture_shells(fixture, 1) == 25);
    assert_vec3_near(body(fixture, 0)->origin, place, 0);
    assert_vec3_near(sofa_fixture_state(fixture, 0)->view_angles, aim, 0.001);
    assert_near(server_time(server), time + 0.25, 0.05);
    assert_string_equal(sensor_owner(fixture), "*1");
    assert_true(server->level->globals->coop == 1 && server_score(server).monsters == 3);
    assert_near(view(fixture, 1)->fog.density, 0.25, 0);
    assert_string_equal(sofa_fixture_state(fixture, 0)->scores[1].name, "player 2");
    headless_assert_quiet(fixture->game);

    sofa_fixture_type(fixture, "splitplayer 2 give s 5; wait; wait; splitplayer 2 disconnect");
    assert_int_equal(view(fixture, 0)->viewport.width * (int)sofa_fixture_views(fixture), 320);
    sofa_fixture_tap(fixture, 1, KEY_PAD_START);
    assert_int_equal(sofa_fixture_shells(fixture, 1), 5);
    sofa_fixture_type(fixture, "splitscreen 1; map closet");
    assert_true(server_max_clients(server) == 1 && tiny_game_cvar(fixture->game, "coop") == 0);
    assert_int_equal(fixture->network.network.opened, 0);
}

static void becoming_coop_keeps_what_saves_leave_out(void **state)
{
    SofaFixture *fixture = *state;
    fixture->network.count = 1;
    tiny_game_write(fixture->game);
    tiny_game_start_closet(fixture->game, "{ classname trigger_unsaved }");
    sofa_fixture_run(fixture, 0.5);
    sofa_fixture_type(fixture, "splitscreen 2");
    const Level *level = fixture->game->host->server->level;
    assert_true(sofa_fixture_views(fixture) == 2 && qc_global(level->qc, "unsaved_count", PROGS_FLOAT)->number == 7);
    const QcEntity thing = qc_global(level->qc, "unsaved_thing", PROGS_ENTITY)->entity;
    assert_string_equal(qc_text(level->qc, entity_fields(level, thing)->classname), "trigger_unsaved");
}

static float global(const SofaFixture *fixture, const char *name)
{
    return qc_global(fixture->game->host->server->level->qc, name, PROGS_FLOAT)->number;
}

static void a_mod_keeps_its_count_of_players_and_still_notices_a_load(void **state)
{
    SofaFixture *fixture = *state;
    fixture->network.count = 1;
    tiny_game_write(fixture->game);
    tiny_game_start_closet(fixture->game, "");
    for (int loads = 0; loads < 2; loads++) {
        sofa_fixture_type(fixture, "save alone; load alone");
        assert_true(global(fixture, "players_here") == 0 && global(fixture, "has_connected") == 0);
    }
    sofa_fixture_type(fixture, "splitscreen 2");
    assert_true(global(fixture, "players_here") == 2 && global(fixture, "has_connected") == 1);
    sofa_fixture_type(fixture, "save both; load both");
    assert_true(global(fixture, "players_here") == 2 && global(fixture, "has_connected") == 0);
    sofa_fixture_type(fixture, "splitscreen 3; load alone");
    assert_true(sofa_fixture_views(fixture) == 3 && global(fixture, "players_here") == 3);
}

static void a_light_style_for_a_later_player_leaves_the_first_players_view_alone(void **state)
{
    SofaFixture *fixture = *state;
    START("-players", "2", "+map", "closet");
    for (int player = 0; player < 2; player++)
        writer_format(&fixture->game->host->server->clients[player].reliable, "%c%c%s%c", SVC_LIGHT_STYLE, 9,
                      player ? "a" : "z", 0);
    sofa_fixture_run(fixture, 0.1);
    assert_true(sofa_fixture_views(fixture) == 2 && fixture->game->host->screen.scene.styles[9] > 2);
}

static void start_on_a_lone_players_controller_opens_the_menu(void **state)
{
    SofaFixture *fixture = *state;
    START("+map", "closet");
    headless_tap(fixture->game, 'w');
    fixture->pads[2].left.y = -1;
    sofa_fixture_run(fixture, 1.1);
    sofa_fixture_tap(fixture, 2, KEY_PAD_START);
    assert_true(ui_focus(fixture->game->host->ui) == FOCUS_MENU && sofa_fixture_views(fixture) == 1);
    sofa_fixture_type(fixture, "togglemenu; joy_join 0");
    sofa_fixture_tap(fixture, 1, KEY_PAD_START);
    assert_true(ui_focus(fixture->game->host->ui) == FOCUS_MENU && sofa_fixture_views(fixture) == 1);
}

static int open_speaker(void *user, int rate, Error *error)
{
    return rate;
}

static size_t is_unplugged(void *user)
{
    return SIZE_MAX;
}

static void each_controller_plays_one_player_and_nothing_is_doubled(void **state)
{
    SofaFixture *fixture = *state;
    fixture->game->speaker = (Speaker){.open = open_speaker, .queued = is_unplugged};
    START("-players", "4", "+map", "closet");
    const Host *host = fixture->game->host;
    const Rect last = view(fixture, 3)->viewport;
    assert_true(last.x == 160 && last.y == 100 && last.width == 160);

    const Mixer *mixer = sound_commands_mixer(host->sound);
    const size_t sounds = mixer_counts(mixer).playing;
    size_t bursts = 0;
    fixture->pads[2].right_trigger = 1;
    for (int frame = 0; frame < 10; frame++) {
        sofa_fixture_run(fixture, 1.0 / 72);
        bursts += host->screen.scene.bursts.count;
        for (size_t i = 0; i < MAX_LOCAL_PLAYERS; i++)
            assert_true(scene_view_lights(&host->screen.scene, i).count <= 1);
    }
    assert_true(bursts == 1 && mixer_counts(mixer).playing == sounds + 1);
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        assert_int_equal(sofa_fixture_shells(fixture, player), player == 2 ? 24 : 25);
        assert_int_equal(fixture->rumbles[player], player == 2);
    }

    fixture->pads[1].buttons = 1U << (KEY_PAD_RIGHT_SHOULDER - KEY_PAD_A);
    fixture->pads[1].right.x = fixture->pads[3].right.x = 1;
    sofa_fixture_run(fixture, 0.1);
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++)
        assert_int_equal(hud_wheel_is_open(host->players.all[player].hud), player == 1);
    assert_true(view(fixture, 0)->angles.y == 0 && view(fixture, 1)->angles.y > -5 && view(fixture, 3)->angles.y < -15);
}

static void what_game_code_stuffs_acts_on_that_player(void **state)
{
    SofaFixture *fixture = *state;
    START("-players", "3", "+map", "closet");
    console_run(fixture->game->host->console, SOURCE_DEFAULTS, "joy_rumble 0.25");
    sofa_fixture_type(fixture, "joy_rumble 1");
    assert_near(tiny_game_cvar(fixture->game, "p3_joy_rumble"), 0.25, 0);
    stuff(fixture, 0, "v_idlescale 9\n");
    stuff(fixture, 1, "fov 30; fog 0.5; wait 500\n");
    stuff(fixture, 2, "v_cshift 255 0 0 100; impulse 9\n");
    messages_print(&fixture->game->host->server->clients[2], "For the third\n");
    assert_null(strstr(sofa_fixture_type(fixture, "cl_bob 0.5"), "For the third"));
    assert_true(view(fixture, 1)->fov_x < 45 && view(fixture, 2)->fov_x > 90);
    assert_true(view(fixture, 0)->fog.density == 0 && view(fixture, 1)->fog.density == 0.5f);
    assert_true(view(fixture, 1)->tint[3] == 0 && view(fixture, 2)->tint[3] > 0);
    assert_true(sofa_fixture_shells(fixture, 0) == 25 && sofa_fixture_shells(fixture, 2) == 100);
    assert_true(tiny_game_cvar(fixture->game, "p2_v_idlescale") == 0 &&
                tiny_game_cvar(fixture->game, "p2_cl_bob") == 0.5f);

    const unsigned loads = fixture->game->host->session.loads;
    stuff(fixture, 0, "changelevel hall\n");
    stuff(fixture, 2, "changelevel hall\n");
    sofa_fixture_run(fixture, 0.2);
    assert_int_equal(fixture->game->host->session.loads, loads + 1);
    assert_true(sofa_fixture_shells(fixture, 2) == 100 && tiny_game_cvar(fixture->game, "p2_fov") == 90);
}

static void each_comes_back_in_their_own_body(void **state)
{
    SofaFixture *fixture = *state;
    START("+map", "closet");
    join(fixture, 4);
    give_each_shells(fixture);
    sofa_fixture_type(fixture, "splitplayer 3 name Cy; splitplayer 3 joy_invert 1; changelevel closet");
    assert_each_has_own_shells(fixture);
    sofa_fixture_type(fixture, "save four");
    sofa_fixture_type(fixture, "splitplayer 2 give s 1");
    sofa_fixture_type(fixture, "load four");
    assert_each_has_own_shells(fixture);
    headless_stop(fixture->game);

    /* Another day, with the controllers in other places, and one of them late. */
    fixture->pads[1].id = 103;
    fixture->pads[3].id = 101;
    fixture->pads[2].id = 0;
    START("+menu_main");
    sofa_fixture_tap(fixture, 3, KEY_PAD_A);
    assert_int_equal(sofa_fixture_views(fixture), 3);
    fixture->pads[2].id = 102;
    sofa_fixture_tap(fixture, 2, KEY_PAD_START);
    assert_each_has_own_shells(fixture);
    fixture->pads[1].right_trigger = 1;
    sofa_fixture_run(fixture, 0.1);
    assert_int_equal(sofa_fixture_shells(fixture, 3), 39);
    assert_string_equal(sofa_fixture_state(fixture, 0)->scores[2].name, "Cy");
    assert_true(tiny_game_cvar(fixture->game, "p3_joy_invert") == 1 &&
                tiny_game_cvar(fixture->game, "joy_invert") == 0);
    assert_int_equal(fixture->network.network.opened, 0);
    headless_assert_quiet(fixture->game);
}

static void a_player_opens_their_own_menu_which_pauses_the_game(void **state)
{
    SofaFixture *fixture = *state;
    START("+map", "closet");
    const Host *host = fixture->game->host;
    join(fixture, 3);
    sofa_fixture_tap(fixture, 1, KEY_PAD_START);
    const double time = server_time(host->server);
    for (int row = 0; row < 4; row++) {
        sofa_fixture_tap(fixture, 1, KEY_PAD_DOWN);
        sofa_fixture_tap(fixture, 2, KEY_PAD_DOWN);
    }
    sofa_fixture_tap(fixture, 1, KEY_PAD_A);
    assert_true(tiny_game_cvar(fixture->game, "p2_joy_invert") == 1 &&
                tiny_game_cvar(fixture->game, "joy_invert") == 0);
    assert_near(server_time(host->server), time, 0);
    sofa_fixture_tap(fixture, 1, KEY_PAD_DOWN);
    sofa_fixture_tap(fixture, 1, KEY_PAD_DOWN);
    sofa_fixture_tap(fixture, 1, KEY_PAD_A);
    assert_true(host->players.playing == 5 && ui_focus(host->ui) == FOCUS_GAME);

    /* A controller that is pulled stops the game, and any other can go on. */
    fixture->pads[1].id = fixture->pads[3].id = 0;
    fixture->pads[2].right_trigger = 1;
    sofa_fixture_run(fixture, 0.1);
    fixture->pads[2] = (PadState){0};
    sofa_fixture_run(fixture, 0.1);
    assert_true(session_is_frozen(&host->session));
    sofa_fixture_tap(fixture, 0, KEY_PAD_B);
    sofa_fixture_run(fixture, 1);
    assert_true(!session_is_frozen(&host->session) && sofa_fixture_shells(fixture, 2) == 24);
    fixture->pads[5].id = 77;
    sofa_fixture_run(fixture, 0.1);
    fixture->pads[5].right_trigger = 1;
    sofa_fixture_run(fixture, 0.1);
    assert_int_equal(sofa_fixture_shells(fixture, 2), 23);
}

static void a_player_who_joins_a_dead_one_comes_in_with_the_restart(void **state)
{
    SofaFixture *fixture = *state;
    START("+map", "closet");
    sofa_fixture_type(fixture, "impulse 103");
    sofa_fixture_type(fixture, "splitscreen 2");
    assert_int_equal(sofa_fixture_views(fixture), 1);
    sofa_fixture_type(fixture, "restart");
    assert_true(sofa_fixture_shells(fixture, 0) == 25 && sofa_fixture_shells(fixture, 1) == 25);
    sofa_fixture_type(fixture, "deathmatch 1; map closet");
    assert_true(sofa_fixture_views(fixture) == 2 && sofa_fixture_state(fixture, 1)->deathmatch);
    sofa_fixture_type(fixture, "disconnect");
    assert_int_equal(client_phase(fixture->game->host->players.all[1].client), CLIENT_DISCONNECTED);
    assert_int_equal(fixture->network.network.opened, 0);
    headless_assert_quiet(fixture->game);
}

static void the_rewind_notice_stays_in_the_first_players_pane(void **state)
{
    SofaFixture *fixture = *state;
    START("-players", "2", "+map", "closet");
    sofa_fixture_run(fixture, 1);
    sofa_fixture_type(fixture, "+rewind");
    const Scene *scene = &fixture->game->host->screen.scene;
    int panels = 0;
    for (const DrawQuad *quad = scene->overlay.items; quad < scene->overlay.items + scene->overlay.count; quad++) {
        if (!quad->picture && quad->colour.alpha == 176) {
            assert_true(quad->bottom <= (float)scene->height / 2);
            panels++;
        }
    }
    assert_int_equal(panels, 1);
}

static void a_demo_has_the_whole_window_and_the_players_stay(void **state)
{
    SofaFixture *fixture = *state;
    START("-players", "2", "+map", "hall");
    sofa_fixture_type(fixture, "record ours");
    sofa_fixture_run(fixture, 0.5);
    sofa_fixture_type(fixture, "stop; playdemo ours");
    assert_true(sofa_fixture_views(fixture) == 1 && view(fixture, 0)->viewport.height > 100);
    temp_write_text(&fixture->game->user, "user/other/quake.rc", "");
    sofa_fixture_type(fixture, "map closet; game other");
    sofa_fixture_type(fixture, "map hall");
    assert_int_equal(sofa_fixture_views(fixture), 2);
    headless_assert_quiet(fixture->game);
}

static void players_step_aside_from_one_start(void **state)
{
    SofaFixture *fixture = *state;
    START("+map", "closet");
    /* Where our game code puts the second player. */
    body(fixture, 0)->origin.y = 40;
    sofa_fixture_type(fixture, "splitscreen 2");
    assert_false(box_overlaps(body(fixture, 0)->absolute, body(fixture, 1)->absolute));
}

static void each_has_a_mods_status_bar(void **state)
{
    SofaFixture *fixture = *state;
    Headless *game = fixture->game;
    fixture->network.count = 1;
    headless_use_progs(game, "mod");
    temp_write(&game->user, "id1/csprogs.dat", test_read_file(TEST_PROGS_DIR "/csqc.dat", &game->user.arena));
    headless_start(game, TEST_GAME_DIR, (const char *[]){"-players", "2", "+map", "hallway", NULL});
    sofa_fixture_type(fixture, "give h 11; splitplayer 2 give h 22");
    assert_non_null(strstr(sofa_fixture_type(fixture, "bar report"), "health 11 "));
    sofa_fixture_type(fixture, "splitplayer 2 bar report");
    const RecentPrints *prints = &game->host->players.all[1].prints;
    assert_true(strstr(prints->lines[RECENT_PRINTS - 2].text, "health 22 ") ||
                strstr(prints->lines[RECENT_PRINTS - 1].text, "health 22 "));

    messages_print(&game->host->server->clients[1], "Mine alone\n");
    sofa_fixture_run(fixture, 0.1);
    const Scene *scene = &game->host->screen.scene;
    const DrawQuad *words = drawn_words(&scene->overlay, assets_picture(game->host->assets, "conchars"), "Mine alone");
    assert_true(words && words->top >= (float)scene->height / 2);
}

static void the_sofa_hosts_and_joins_others(void **state)
{
    SofaFixture *fixture = *state;
    NetworkFixture *network = &fixture->network;
    network_fixture_add(network, "-players 2 +map one");
    sofa_fixture_type(fixture, "listen 1");
    Headless *guest = network_fixture_join(network, "Far");
    sofa_fixture_type(fixture, "splitplayer 2 give s 20; wait 2; changelevel two; menu_main");
    NETWORK_FIXTURE_UNTIL(network, network_fixture_is_on(guest, "two"));
    assert_int_equal(sofa_fixture_shells(fixture, 1), 20);
    assert_false(session_is_frozen(&fixture->game->host->session));

    /* There is room for two of the three. */
    network_fixture_ask(network, guest, "maxplayers 3; coop 1; sv_cheats 1; map one", 0.1);
    sofa_fixture_type(fixture, "splitscreen 3; connect host2");
    sofa_fixture_run(fixture, 2);
    assert_int_equal(captured_count(&fixture->game->log, "The server is full"), 1);
    sofa_fixture_type(fixture, "splitplayer 2 give s 7");
    network_fixture_ask(network, guest, "changelevel two", 2);
    assert_true(sofa_fixture_views(fixture) == 2 && sofa_fixture_shells(fixture, 1) == 7);
    assert_string_equal(sofa_fixture_state(fixture, 1)->map_name, "two");
    sofa_fixture_type(fixture, "connect");
    sofa_fixture_run(fixture, 4);
    assert_true(sofa_fixture_shells(fixture, 0) == 25 && sofa_fixture_shells(fixture, 1) == 7);
    sofa_fixture_type(fixture, "disconnect");
    assert_false(server_has_remote_players(guest->host->server));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SOFA_FIXTURE_TEST(a_game_under_way_becomes_coop_and_opens_no_socket),
        SOFA_FIXTURE_TEST(becoming_coop_keeps_what_saves_leave_out),
        SOFA_FIXTURE_TEST(a_light_style_for_a_later_player_leaves_the_first_players_view_alone),
        SOFA_FIXTURE_TEST(a_mod_keeps_its_count_of_players_and_still_notices_a_load),
        SOFA_FIXTURE_TEST(start_on_a_lone_players_controller_opens_the_menu),
        SOFA_FIXTURE_TEST(each_controller_plays_one_player_and_nothing_is_doubled),
        SOFA_FIXTURE_TEST(what_game_code_stuffs_acts_on_that_player),
        SOFA_FIXTURE_TEST(each_comes_back_in_their_own_body),
        SOFA_FIXTURE_TEST(a_player_opens_their_own_menu_which_pauses_the_game),
        SOFA_FIXTURE_TEST(a_player_who_joins_a_dead_one_comes_in_with_the_restart),
        SOFA_FIXTURE_TEST(the_rewind_notice_stays_in_the_first_players_pane),
        SOFA_FIXTURE_TEST(a_demo_has_the_whole_window_and_the_players_stay),
        SOFA_FIXTURE_TEST(players_step_aside_from_one_start),
        SOFA_FIXTURE_TEST(each_has_a_mods_status_bar),
        SOFA_FIXTURE_TEST(the_sofa_hosts_and_joins_others),
    };
    return RUN_TESTS(tests);
}
