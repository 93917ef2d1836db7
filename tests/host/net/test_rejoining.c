/* In co-op, each player keeps their own body through loads, crashes and changes of level. */
#include "engine/base/text.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "engine/ui/ui.h"
#include "tests/host/net/network_fixture.h"

#define HOSTING "+coop 1 +sv_cheats 1 +map one"

static int shells(const Headless *game)
{
    return client_state(game->host->client)->stats[STAT_SHELLS];
}

static void give_shells(NetworkFixture *fixture, Headless *game, int count)
{
    char line[64];
    text_format(line, sizeof line, "give s %d; +forward; wait 20; -forward", count);
    network_fixture_ask(fixture, game, line, 1);
    assert_int_equal(shells(game), count);
}

static size_t count_players(const Headless *host)
{
    size_t count = 0;
    for (ServerPlayer player; server_player(host->host->server, count, &player);)
        count++;
    return count;
}

static void join_again(NetworkFixture *fixture, Headless *guest, const char *map)
{
    const double began = fixture->network.now;
    network_fixture_restart(fixture, guest, "+connect host1");
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, map));
    assert_true(fixture->network.now - began < 1.5);
}

static void players_with_one_name_each_get_their_own_body(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 4 " HOSTING);
    Headless *first = network_fixture_join(fixture, "player"), *second = network_fixture_join(fixture, "player");
    give_shells(fixture, host, 10);
    give_shells(fixture, first, 20);
    give_shells(fixture, second, 30);
    network_fixture_ask(fixture, host, "save three", 0.1);
    network_fixture_ask(fixture, host, "load three", 2);
    assert_true(shells(host) == 10 && shells(first) == 20 && shells(second) == 30);

    /* Another day, in another order, and behind a newcomer. */
    for (size_t i = 0; i < fixture->count; i++)
        headless_stop(&fixture->games[i]);
    network_fixture_restart(fixture, host, "+load three");
    Headless *newcomer = network_fixture_join(fixture, "player");
    join_again(fixture, second, "one");
    network_fixture_restart(fixture, first, "+name Renamed +connect host1");
    network_fixture_run(fixture, 2);
    assert_true(shells(host) == 10 && shells(first) == 20 && shells(second) == 30 && shells(newcomer) == 25);
}

static void players_who_arrive_at_one_start_are_put_side_by_side(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 2 " HOSTING);
    network_fixture_join(fixture, "Ann");
    const Level *level = host->host->server->level;
    const Fields *first = entity_fields(level, 1), *second = entity_fields(level, 2);
    assert_true(first->health > 0 && second->health > 0);
    assert_false(box_overlaps(first->absolute, second->absolute));
}

static void a_player_who_crashed_is_back_in_their_body_at_once_or_much_later(void **state)
{
    static const double absences[] = {0, 2, 30, 320};
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 2 " HOSTING), *guest = network_fixture_join(fixture, "Ann");
    give_shells(fixture, guest, 77);
    const Level *level = host->host->server->level;
    for (size_t i = 0; i < COUNT_OF(absences); i++) {
        const Vec3 origin = entity_fields(level, 2)->origin;
        network_fixture_kill(fixture, guest);
        network_fixture_run(fixture, absences[i]);
        assert_int_equal(entity_fields(level, 2)->health > 0, absences[i] < 4);
        join_again(fixture, guest, "one");
        assert_int_equal(shells(guest), 77);
        assert_int_equal(captured_count(&host->log, "Ann is back"), i + 1);
        assert_vec3_near(entity_fields(level, 2)->origin, origin, 1);
        assert_int_equal(count_players(host), 2);
    }
}

static void a_default_name_gives_nobody_an_absent_players_body(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated 8 +coop 1 +map one");
    temp_write_text(&server->user, "named/default.cfg", "name Ranger");
    temp_write_text(&server->user, "named/quake.rc", "exec default.cfg");
    network_fixture_ask(fixture, server, "game named; map one", 0.5);
    static const char *const names[] = {"Ranger", "player2", "Ann"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Headless *absent = network_fixture_join(fixture, names[i]);
        const int body = client_state(absent->host->client)->view_entity;
        network_fixture_kill(fixture, absent);
        network_fixture_run(fixture, 5);
        network_fixture_ask(fixture, server, "save s; load s", 0.5);
        char kick[32];
        text_format(kick, sizeof kick, "kick %s", names[i]);
        network_fixture_ask(fixture, server, kick, 0.5);
        const Headless *namesake = network_fixture_join(fixture, names[i]);
        assert_int_equal(client_state(namesake->host->client)->view_entity == body, text_equal(names[i], "Ann"));
    }
}

static void a_player_who_is_cut_off_stops_and_then_goes_on(void **state)
{
    NetworkFixture *fixture = *state;
    network_fixture_add(fixture, "-listen 2 " HOSTING);
    Headless *guest = network_fixture_join(fixture, "Ann");
    give_shells(fixture, guest, 77);
    network_fixture_ask(fixture, guest, "+attack", 0.1);
    fixture->machines[1].muted = true;
    network_fixture_ask(fixture, guest, "-attack", 20);
    fixture->machines[1].muted = false;
    network_fixture_run(fixture, 1);
    assert_true(network_fixture_is_on(guest, "one"));
    assert_between(shells(guest), 74, 76);
    give_shells(fixture, guest, 50);
}

static void a_load_does_not_wait_for_the_silent_and_keeps_their_place(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 2 " HOSTING), *guest = network_fixture_join(fixture, "Ann");
    give_shells(fixture, guest, 77);
    network_fixture_ask(fixture, host, "save both", 0.1);
    network_fixture_kill(fixture, guest);
    network_fixture_ask(fixture, host, "load both", 3.5);
    assert_false(server_paused(host->host->server));
    join_again(fixture, guest, "one");
    assert_int_equal(shells(guest), 77);
}

static void what_an_absent_player_carried_follows_through_levels_and_saves(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 3 " HOSTING),
             *guest = network_fixture_join(fixture, "player");
    give_shells(fixture, guest, 77);
    network_fixture_kill(fixture, guest);
    network_fixture_run(fixture, 10);
    network_fixture_ask(fixture, host, "changelevel two", 1);
    network_fixture_ask(fixture, host, "save later", 0.1);
    headless_stop(host);
    network_fixture_restart(fixture, host, "+load later");
    join_again(fixture, guest, "two");
    assert_int_equal(shells(guest), 77);
}

static void a_stranger_only_borrows_the_last_free_place(void **state)
{
    NetworkFixture *fixture = *state;
    network_fixture_add(fixture, "-listen 2 " HOSTING);
    Headless *guest = network_fixture_join(fixture, "Ann");
    give_shells(fixture, guest, 77);
    network_fixture_kill(fixture, guest);
    network_fixture_run(fixture, 320);
    Headless *stranger = network_fixture_join(fixture, "Carl");
    assert_contains(captured_text(&stranger->log), "you have that of \"Ann\"");
    network_fixture_ask(fixture, stranger, "disconnect", 1);
    join_again(fixture, guest, "one");
    assert_int_equal(shells(guest), 77);
}

static void two_people_with_copies_of_one_user_folder_can_both_play(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 3 " HOSTING), *guest = network_fixture_join(fixture, "Ann");
    Headless *twin = network_fixture_add(fixture, "+name Bob");
    temp_write(&twin->user, ".identity/1/key", temp_read(&guest->user, ".identity/1/key"));
    network_fixture_ask(fixture, twin, "connect host1", 4);
    assert_true(network_fixture_is_on(guest, "one") && network_fixture_is_on(twin, "one"));
    assert_int_equal(count_players(host), 3);
}

static void a_client_soon_says_that_its_server_has_gone_and_offers_to_join_again(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated " HOSTING),
             *guest = network_fixture_join(fixture, "Ann");
    network_fixture_kill(fixture, server);
    assert_contains(network_fixture_ask(fixture, guest, "", 5), "has stopped answering");
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_MENU);

    network_fixture_restart(fixture, server, "-dedicated +coop 1 +map two");
    assert_contains(network_fixture_ask(fixture, guest, "", 1), "has lost this game");
    assert_true(network_fixture_has_left(guest));
    headless_tap(guest, KEY_ENTER);
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "two"));

    /* One that was only slow takes the question back. */
    fixture->machines[0].muted = true;
    network_fixture_run(fixture, 5);
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_MENU);
    fixture->machines[0].muted = false;
    network_fixture_run(fixture, 1);
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_GAME);
}

static void a_new_game_takes_everyone_along_with_nothing_in_hand(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 2 " HOSTING), *guest = network_fixture_join(fixture, "Ann");
    give_shells(fixture, guest, 77);
    network_fixture_ask(fixture, host, "map two", 2);
    assert_true(network_fixture_is_on(host, "two") && network_fixture_is_on(guest, "two"));
    assert_int_equal(shells(guest), 25);
    assert_int_equal(client_state(host->host->client)->view_entity, 1);
    network_fixture_ask(fixture, host, "maxplayers 1; map one", 2);
    assert_true(network_fixture_has_left(guest));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(players_with_one_name_each_get_their_own_body),
        NETWORK_FIXTURE_TEST(players_who_arrive_at_one_start_are_put_side_by_side),
        NETWORK_FIXTURE_TEST(a_player_who_crashed_is_back_in_their_body_at_once_or_much_later),
        NETWORK_FIXTURE_TEST(a_default_name_gives_nobody_an_absent_players_body),
        NETWORK_FIXTURE_TEST(a_player_who_is_cut_off_stops_and_then_goes_on),
        NETWORK_FIXTURE_TEST(a_load_does_not_wait_for_the_silent_and_keeps_their_place),
        NETWORK_FIXTURE_TEST(what_an_absent_player_carried_follows_through_levels_and_saves),
        NETWORK_FIXTURE_TEST(a_stranger_only_borrows_the_last_free_place),
        NETWORK_FIXTURE_TEST(two_people_with_copies_of_one_user_folder_can_both_play),
        NETWORK_FIXTURE_TEST(a_client_soon_says_that_its_server_has_gone_and_offers_to_join_again),
        NETWORK_FIXTURE_TEST(a_new_game_takes_everyone_along_with_nothing_in_hand),
    };
    return RUN_TESTS(tests);
}
