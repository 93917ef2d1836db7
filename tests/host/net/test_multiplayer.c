/* Hosting, joining and playing together. */
#include "engine/ui/state.h"
#include "tests/host/net/network_fixture.h"

static const PlayerScore *scores_of(const Headless *game)
{
    return client_state(game->host->client)->scores;
}

static void a_port_is_open_only_while_a_game_has_room_for_others(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = network_fixture_add(fixture, "+map one");
    network_fixture_ask(fixture, game, "changelevel two", 1);
    assert_true(network_fixture_is_on(game, "two"));
    assert_int_equal(fixture->network.opened, 0);

    assert_contains(network_fixture_ask(fixture, game, "maxplayers 2; map one", 1), "Listening on 0.0.0.0:26000");
    assert_int_equal(fixture->network.sockets.count, 2);
    network_fixture_ask(fixture, game, "maxplayers 1; map one", 1);
    assert_int_equal(fixture->network.sockets.count, 0);

    Headless *shut = network_fixture_add(fixture, "-nolan -listen 4 +map one");
    assert_contains(network_fixture_ask(fixture, shut, "connect host1", 1), "the network is off");
    assert_int_equal(fixture->network.opened, 2);
}

static void guests_join_by_either_version_of_ip_and_follow_a_change_of_level(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 3 -port 27000 +coop 1 +name Ann +map one");
    Headless *by_four = network_fixture_add(fixture, "+name Bo +color 4 12 +connect 10.0.0.1:27000");
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(by_four, "one"));
    Headless *by_six = network_fixture_add(fixture, "+name Cy +connect [fd00::1]:27000");
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(by_six, "one"));
    assert_contains(network_fixture_ask(fixture, host, "status", 0.5), "[fd00::3]:");
    assert_null(strstr(network_fixture_ask(fixture, by_four, "status", 0.5), "fd00"));
    assert_int_equal(fixture->network.sockets.count, 4);
    assert_contains(network_fixture_ask(fixture, host, "rewind 1", 0.1), "players on other machines are in the game");
    assert_contains(network_fixture_ask(fixture, by_four, "+rewind", 0.1), "no game of your own");
    assert_int_equal(server_history(host->host->server).bytes, 0);

    network_fixture_ask(fixture, host, "changelevel two", 0.1);
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(by_four, "two") && network_fixture_is_on(by_six, "two"));
    assert_string_equal(scores_of(by_six)[0].name, "Ann");
    assert_string_equal(scores_of(by_six)[1].name, "Bo");
    assert_int_equal(scores_of(by_six)[1].shirt, 4);
    assert_int_equal(scores_of(by_six)[1].pants, 12);
    assert_false(ui_wants_pointer(by_six->host->ui));

    assert_contains(network_fixture_ask(fixture, network_fixture_add(fixture, ""), "connect host1:27000", 1),
                    "The server is full");
    network_fixture_ask(fixture, by_four, "disconnect", 1);
    assert_string_equal(scores_of(by_six)[1].name, "");
    network_fixture_ask(fixture, by_four, "connect", 2);
    assert_true(network_fixture_is_on(by_four, "two"));

    headless_stop(host);
    network_fixture_run(fixture, 0.2);
    assert_true(network_fixture_has_left(by_four) && network_fixture_has_left(by_six));
}

static void levels_change_again_and_again_on_a_bad_line(void **state)
{
    NetworkFixture *fixture = *state;
    fake_network_spoil(&fixture->network);
    Headless *server = network_fixture_add(fixture, "-dedicated +map one");
    Headless *first = network_fixture_join(fixture, "Ann"), *second = network_fixture_join(fixture, "Bo");
    for (int i = 0; i < 20; i++) {
        const char *map = i % 2 ? "one" : "two";
        network_fixture_ask(fixture, server,
                            i % 2 ? "sv_protocol 15; changelevel one" : "sv_protocol 999; changelevel two", 0.1);
        NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(first, map) && network_fixture_is_on(second, map));
    }
    assert_int_equal(first->log.errors + second->log.errors, 0);
}

static void chat_reaches_everyone_a_team_or_one_player(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +teamplay 1 +map one");
    Headless *ann = network_fixture_join(fixture, "Ann"), *bo = network_fixture_join(fixture, "Bo"),
             *cy = network_fixture_join(fixture, "Cy");
    network_fixture_ask(fixture, cy, "color 0 4", 0.2);
    network_fixture_ask(fixture, ann, "color 1 4; say all; say_team ours; tell bo yours", 0.5);
    assert_contains(captured_text(&bo->log), "Ann: all\nAnn: yours\n");
    assert_contains(captured_text(&cy->log), "Ann: all\nAnn: ours\n");
    assert_null(strstr(captured_text(&cy->log), "yours"));
    assert_contains(captured_text(&server->log), "Ann: all\n");

    assert_contains(network_fixture_ask(fixture, server, "say news; kick bo too loud", 0.5), "Kicked Bo");
    assert_contains(captured_text(&bo->log), "Server: news\nKicked by Server: too loud\n");
    assert_true(network_fixture_has_left(bo) && !network_fixture_has_left(ann));
    assert_int_equal(ui_focus(bo->host->ui), FOCUS_MENU);
    assert_contains(bo->host->ui->menu.question.text, "has ended the connection.\nKicked by Server: too loud");
    headless_tap(bo, KEY_ENTER);
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(bo, "one"));
}

static void silence_ends_a_connection_but_a_long_frame_does_not(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +net_messagetimeout 5 +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    assert_contains(network_fixture_ask(fixture, guest, "net_messagetimeout 5; connect nowhere", 0.1),
                    "nowhere: no such host");
    assert_contains(network_fixture_ask(fixture, guest, "connect host1:0", 0.1), "from 1 to 65535");
    /* One frame of each takes a minute, as a slow load does. */
    server->now += 60;
    guest->now += 60;
    network_fixture_run(fixture, 1);
    assert_true(network_fixture_is_on(guest, "one"));

    fixture->network.loss = 1;
    assert_contains(network_fixture_ask(fixture, guest, "", 6), "10.0.0.1:26000 timed out");
    assert_contains(captured_text(&server->log), "Ann has left");
    assert_contains(network_fixture_ask(fixture, guest, "connect host1", 11), "did not answer");
    assert_true(network_fixture_has_left(guest));
    assert_int_equal(fixture->network.sockets.count, 2);
}

static void tap_all(NetworkFixture *fixture, Headless *game, const Key *keys)
{
    for (; *keys != KEY_NONE; keys++) {
        headless_tap(game, *keys);
        network_fixture_run(fixture, 0.1);
    }
}

static void the_menus_host_a_game_find_it_and_join_it(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "+hostname Den +menu_multiplayer");
    tap_all(fixture, host, (Key[]){KEY_DOWN, KEY_ENTER, KEY_RIGHT, KEY_DOWN, KEY_ENTER, KEY_NONE});
    host_input(host->host, &(InputEvent){.kind = INPUT_TEXT, .text = "two"});
    tap_all(fixture, host, (Key[]){KEY_ENTER, KEY_DOWN, KEY_RIGHT, KEY_END, KEY_ENTER, KEY_NONE});
    assert_true(network_fixture_is_on(host, "two") && client_state(host->host->client)->deathmatch);

    Headless *guest = network_fixture_add(fixture, "+menu_setup");
    tap_all(fixture, guest, (Key[]){KEY_ENTER, KEY_BACKSPACE, KEY_BACKSPACE, KEY_NONE});
    host_input(guest->host, &(InputEvent){.kind = INPUT_TEXT, .text = "ful"});
    tap_all(fixture, guest, (Key[]){KEY_ENTER, KEY_DOWN, KEY_RIGHT, KEY_DOWN, KEY_LEFT, KEY_NONE});
    network_fixture_ask(fixture, guest, "menu_multiplayer", 0.1);
    tap_all(fixture, guest, (Key[]){KEY_ENTER, KEY_NONE});
    assert_contains(network_fixture_ask(fixture, guest, "slist", 2),
                    "Den             two           1/5  10.0.0.1:26000\nFound 1 server\n");
    tap_all(fixture, guest, (Key[]){KEY_END, KEY_ENTER, KEY_NONE});
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "two"));
    assert_string_equal(scores_of(host)[1].name, "playful");
    assert_int_equal(scores_of(host)[1].shirt, 1);
    assert_int_equal(scores_of(host)[1].pants, 13);
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_GAME);

    network_fixture_ask(fixture, guest, "connect den", 2);
    assert_true(network_fixture_is_on(guest, "two"));
    /* The host's choice of a level is for everyone, until the host is alone. */
    for (int alone = 0; alone < 2; alone++) {
        network_fixture_ask(fixture, host, "menu_maps", 0.1);
        host_input(host->host, &(InputEvent){.kind = INPUT_TEXT, .text = "one"});
        tap_all(fixture, host, (Key[]){KEY_ENTER, KEY_ENTER, KEY_ENTER, KEY_NONE});
        network_fixture_run(fixture, 1);
        assert_int_equal(server_max_clients(host->host->server), alone ? 1 : 5);
        assert_int_equal(network_fixture_is_on(guest, "one"), !alone);
        network_fixture_ask(fixture, guest, "disconnect", 1);
    }
    assert_int_equal(fixture->network.sockets.count, 0);
}

static void a_dedicated_server_comes_back_after_a_fault_in_game_code(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map two");
    Headless *guest = network_fixture_join(fixture, "Ann");
    network_fixture_ask(fixture, guest, "impulse 100", 6);
    assert_contains(captured_text(&server->log), "the player asked for a fault");
    assert_true(network_fixture_has_left(guest));
    network_fixture_ask(fixture, guest, "connect", 2);
    assert_true(network_fixture_is_on(guest, "two"));
}

static void one_who_joins_a_paused_game_is_told_of_the_pause(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 2 +coop 1 +map one");
    network_fixture_run(fixture, 1);
    network_fixture_ask(fixture, host, "pause", 0.5);
    const ClientState *guest = client_state(network_fixture_join(fixture, "Bo")->host->client);
    assert_true(guest->paused);
    network_fixture_ask(fixture, host, "pause", 0.5);
    assert_false(guest->paused);
}

static void names_and_chat_of_any_script_arrive_whole(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 2 +map one");
    Headless *guest = network_fixture_join(fixture, "José");
    assert_contains(network_fixture_ask(fixture, guest, "say привет, olé 世界", 1), "José: привет, olé 世界\n");
    network_fixture_ask(fixture, guest, "name Александра_Петровна", 1);
    assert_string_equal(client_state(host->host->client)->scores[1].name, "Александра_Петр");
    assert_contains(network_fixture_ask(fixture, host, "status", 1), "#2  Александра_Петр     0 ");
    network_fixture_ask(fixture, guest, "name 一二三四五六七八九十", 1);
    assert_string_equal(client_state(host->host->client)->scores[1].name, "一二三四五六七");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(a_port_is_open_only_while_a_game_has_room_for_others),
        NETWORK_FIXTURE_TEST(guests_join_by_either_version_of_ip_and_follow_a_change_of_level),
        NETWORK_FIXTURE_TEST(levels_change_again_and_again_on_a_bad_line),
        NETWORK_FIXTURE_TEST(chat_reaches_everyone_a_team_or_one_player),
        NETWORK_FIXTURE_TEST(silence_ends_a_connection_but_a_long_frame_does_not),
        NETWORK_FIXTURE_TEST(the_menus_host_a_game_find_it_and_join_it),
        NETWORK_FIXTURE_TEST(a_dedicated_server_comes_back_after_a_fault_in_game_code),
        NETWORK_FIXTURE_TEST(one_who_joins_a_paused_game_is_told_of_the_pause),
        NETWORK_FIXTURE_TEST(names_and_chat_of_any_script_arrive_whole),
    };
    return RUN_TESTS(tests);
}
