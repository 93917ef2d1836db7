/* Hosting, joining and playing together. */
#include "tests/host/net/network_fixture.h"

static const PlayerScore *scores_of(const Headless *game)
{
    return client_state(game->host->client)->scores;
}

static void a_port_is_open_only_while_a_game_has_room_for_others(void **state)
{
    Party *party = *state;
    Headless *game = party_add(party, "+map one");
    party_ask(party, game, "changelevel two", 1);
    assert_true(party_is_on(game, "two"));
    assert_int_equal(party->network.opened, 0);

    assert_contains(party_ask(party, game, "maxplayers 2; map one", 1), "Listening on 0.0.0.0:26000");
    assert_int_equal(party->network.sockets.count, 2);
    party_ask(party, game, "maxplayers 1; map one", 1);
    assert_int_equal(party->network.sockets.count, 0);

    Headless *shut = party_add(party, "-nolan -listen 4 +map one");
    assert_contains(party_ask(party, shut, "connect host1", 1), "the network is off");
    assert_int_equal(party->network.opened, 2);
}

static void guests_join_by_either_version_of_ip_and_follow_a_change_of_level(void **state)
{
    Party *party = *state;
    Headless *host = party_add(party, "-listen 3 -port 27000 +coop 1 +name Ann +map one");
    Headless *by_four = party_add(party, "+name Bo +color 4 12 +connect 10.0.0.1:27000");
    PARTY_UNTIL(party, party_is_on(by_four, "one"));
    Headless *by_six = party_add(party, "+name Cy +connect [fd00::1]:27000");
    PARTY_UNTIL(party, party_is_on(by_six, "one"));
    assert_contains(party_ask(party, host, "status", 0.5), "[fd00::3]:");
    assert_null(strstr(party_ask(party, by_four, "status", 0.5), "fd00"));
    assert_int_equal(party->network.sockets.count, 4);

    party_ask(party, host, "changelevel two", 0.1);
    PARTY_UNTIL(party, party_is_on(by_four, "two") && party_is_on(by_six, "two"));
    assert_string_equal(scores_of(by_six)[0].name, "Ann");
    assert_string_equal(scores_of(by_six)[1].name, "Bo");
    assert_int_equal(scores_of(by_six)[1].shirt, 4);
    assert_int_equal(scores_of(by_six)[1].pants, 12);
    assert_false(ui_wants_pointer(by_six->host->ui));

    assert_contains(party_ask(party, party_add(party, ""), "connect host1:27000", 1), "The server is full");
    party_ask(party, by_four, "disconnect", 1);
    assert_string_equal(scores_of(by_six)[1].name, "");
    party_ask(party, by_four, "connect", 2);
    assert_true(party_is_on(by_four, "two"));

    headless_stop(host);
    party_run(party, 0.2);
    assert_true(party_has_left(by_four) && party_has_left(by_six));
}

static void levels_change_again_and_again_on_a_bad_line(void **state)
{
    Party *party = *state;
    fake_network_spoil(&party->network);
    Headless *server = party_add(party, "-dedicated +map one");
    Headless *first = party_join(party, "Ann"), *second = party_join(party, "Bo");
    for (int i = 0; i < 20; i++) {
        const char *map = i % 2 ? "one" : "two";
        party_ask(party, server, i % 2 ? "sv_protocol 15; changelevel one" : "sv_protocol 999; changelevel two", 0.1);
        PARTY_UNTIL(party, party_is_on(first, map) && party_is_on(second, map));
    }
    assert_int_equal(first->log.errors + second->log.errors, 0);
}

static void chat_reaches_everyone_a_team_or_one_player(void **state)
{
    Party *party = *state;
    Headless *server = party_add(party, "-dedicated +teamplay 1 +map one");
    Headless *ann = party_join(party, "Ann"), *bo = party_join(party, "Bo"), *cy = party_join(party, "Cy");
    party_ask(party, cy, "color 0 4", 0.2);
    party_ask(party, ann, "color 1 4; say all; say_team ours; tell bo yours", 0.5);
    assert_contains(captured_text(&bo->log), "Ann: all\nAnn: yours\n");
    assert_contains(captured_text(&cy->log), "Ann: all\nAnn: ours\n");
    assert_null(strstr(captured_text(&cy->log), "yours"));
    assert_contains(captured_text(&server->log), "Ann: all\n");

    assert_contains(party_ask(party, server, "say news; kick bo too loud", 0.5), "Kicked Bo");
    assert_contains(captured_text(&bo->log), "Server: news\nKicked by Server: too loud\n");
    assert_true(party_has_left(bo) && !party_has_left(ann));
}

static void silence_ends_a_connection_but_a_long_frame_does_not(void **state)
{
    Party *party = *state;
    Headless *server = party_add(party, "-dedicated +net_messagetimeout 5 +map one");
    Headless *guest = party_join(party, "Ann");
    assert_contains(party_ask(party, guest, "net_messagetimeout 5; connect nowhere", 0.1), "nowhere: no such host");
    assert_contains(party_ask(party, guest, "connect host1:0", 0.1), "from 1 to 65535");
    /* One frame of each takes a minute, as a slow load does. */
    server->now += 60;
    guest->now += 60;
    party_run(party, 1);
    assert_true(party_is_on(guest, "one"));

    party->network.loss = 1;
    assert_contains(party_ask(party, guest, "", 6), "10.0.0.1:26000 timed out");
    assert_contains(captured_text(&server->log), "Ann has left");
    assert_contains(party_ask(party, guest, "connect host1", 11), "did not answer");
    assert_true(party_has_left(guest));
    assert_int_equal(party->network.sockets.count, 2);
}

static void tap_all(Party *party, Headless *game, const Key *keys)
{
    for (; *keys != KEY_NONE; keys++) {
        headless_tap(game, *keys);
        party_run(party, 0.1);
    }
}

static void the_menus_host_a_game_find_it_and_join_it(void **state)
{
    Party *party = *state;
    Headless *host = party_add(party, "+hostname Den +menu_multiplayer");
    tap_all(party, host, (Key[]){KEY_DOWN, KEY_ENTER, KEY_RIGHT, KEY_DOWN, KEY_ENTER, KEY_NONE});
    host_input(host->host, &(InputEvent){.kind = INPUT_TEXT, .text = "two"});
    tap_all(party, host, (Key[]){KEY_ENTER, KEY_DOWN, KEY_RIGHT, KEY_END, KEY_ENTER, KEY_NONE});
    assert_true(party_is_on(host, "two") && client_state(host->host->client)->deathmatch);

    Headless *guest = party_add(party, "+menu_setup");
    tap_all(party, guest, (Key[]){KEY_ENTER, KEY_BACKSPACE, KEY_BACKSPACE, KEY_NONE});
    host_input(guest->host, &(InputEvent){.kind = INPUT_TEXT, .text = "ful"});
    tap_all(party, guest, (Key[]){KEY_ENTER, KEY_DOWN, KEY_RIGHT, KEY_DOWN, KEY_LEFT, KEY_NONE});
    party_ask(party, guest, "menu_multiplayer", 0.1);
    tap_all(party, guest, (Key[]){KEY_ENTER, KEY_DOWN, KEY_ENTER, KEY_NONE});
    assert_contains(party_ask(party, guest, "", 2),
                    "Den             two           1/5  10.0.0.1:26000\nFound 1 server\n");
    tap_all(party, guest, (Key[]){KEY_DOWN, KEY_ENTER, KEY_NONE});
    PARTY_UNTIL(party, party_is_on(guest, "two"));
    assert_string_equal(scores_of(host)[1].name, "playful");
    assert_int_equal(scores_of(host)[1].shirt, 1);
    assert_int_equal(scores_of(host)[1].pants, 13);
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_GAME);

    party_ask(party, guest, "connect den", 2);
    assert_true(party_is_on(guest, "two"));
    /* The host's choice of a level is for everyone, until the host is alone. */
    for (int alone = 0; alone < 2; alone++) {
        party_ask(party, host, "menu_maps", 0.1);
        host_input(host->host, &(InputEvent){.kind = INPUT_TEXT, .text = "one"});
        tap_all(party, host, (Key[]){KEY_ENTER, KEY_ENTER, KEY_ENTER, KEY_NONE});
        party_run(party, 1);
        assert_int_equal(server_max_clients(host->host->server), alone ? 1 : 5);
        assert_int_equal(party_is_on(guest, "one"), !alone);
        party_ask(party, guest, "disconnect", 1);
    }
    assert_int_equal(party->network.sockets.count, 0);
}

static void a_dedicated_server_comes_back_after_a_fault_in_game_code(void **state)
{
    Party *party = *state;
    Headless *server = party_add(party, "-dedicated +map two");
    Headless *guest = party_join(party, "Ann");
    party_ask(party, guest, "impulse 100", 6);
    assert_contains(captured_text(&server->log), "the player asked for a fault");
    assert_true(party_has_left(guest));
    party_ask(party, guest, "connect", 2);
    assert_true(party_is_on(guest, "two"));
}

static void one_who_joins_a_paused_game_is_told_of_the_pause(void **state)
{
    Party *party = *state;
    Headless *host = party_add(party, "-listen 2 +coop 1 +map one");
    party_run(party, 1);
    party_ask(party, host, "pause", 0.5);
    const ClientState *guest = client_state(party_join(party, "Bo")->host->client);
    assert_true(guest->paused);
    party_ask(party, host, "pause", 0.5);
    assert_false(guest->paused);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PARTY_TEST(a_port_is_open_only_while_a_game_has_room_for_others),
        PARTY_TEST(guests_join_by_either_version_of_ip_and_follow_a_change_of_level),
        PARTY_TEST(levels_change_again_and_again_on_a_bad_line),
        PARTY_TEST(chat_reaches_everyone_a_team_or_one_player),
        PARTY_TEST(silence_ends_a_connection_but_a_long_frame_does_not),
        PARTY_TEST(the_menus_host_a_game_find_it_and_join_it),
        PARTY_TEST(a_dedicated_server_comes_back_after_a_fault_in_game_code),
        PARTY_TEST(one_who_joins_a_paused_game_is_told_of_the_pause),
    };
    return RUN_DATA_TESTS(tests, NEEDS_GAME_DATA);
}
