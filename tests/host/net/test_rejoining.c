/* In co-op, each player keeps their own body through loads, crashes and changes of level. */
#include "engine/base/text.h"
#include "engine/server/entities.h"
#include "engine/ui/ui.h"
#include "tests/host/net/network_fixture.h"

#define HOSTING "+coop 1 +sv_cheats 1 +map one"

static int shells(const Headless *game)
{
    return client_state(game->host->client)->stats[STAT_SHELLS];
}

static void give_shells(Party *party, Headless *game, int count)
{
    char line[64];
    text_format(line, sizeof line, "give s %d; +forward; wait 20; -forward", count);
    party_ask(party, game, line, 1);
    assert_int_equal(shells(game), count);
}

static size_t count_players(const Headless *host)
{
    size_t count = 0;
    for (ServerPlayer player; server_player(host->host->server, count, &player);)
        count++;
    return count;
}

static void join_again(Party *party, Headless *guest, const char *map)
{
    const double began = party->network.now;
    party_restart(party, guest, "+connect host1");
    PARTY_UNTIL(party, party_is_on(guest, map));
    assert_true(party->network.now - began < 1.5);
}

static void players_with_one_name_each_get_their_own_body(void **state)
{
    Party *party = *state;
    Headless *host = party_add(party, "-listen 4 " HOSTING);
    Headless *first = party_join(party, "player"), *second = party_join(party, "player");
    give_shells(party, host, 10);
    give_shells(party, first, 20);
    give_shells(party, second, 30);
    party_ask(party, host, "save three", 0.1);
    party_ask(party, host, "load three", 2);
    assert_true(shells(host) == 10 && shells(first) == 20 && shells(second) == 30);

    /* Another day, in another order, and behind a newcomer. */
    for (size_t i = 0; i < party->count; i++)
        headless_stop(&party->games[i]);
    party_restart(party, host, "+load three");
    Headless *newcomer = party_join(party, "player");
    join_again(party, second, "one");
    party_restart(party, first, "+name Renamed +connect host1");
    party_run(party, 2);
    assert_true(shells(host) == 10 && shells(first) == 20 && shells(second) == 30 && shells(newcomer) == 25);
}

static void a_player_who_crashed_is_back_in_their_body_at_once_or_much_later(void **state)
{
    static const double absences[] = {0, 2, 30, 320};
    Party *party = *state;
    Headless *host = party_add(party, "-listen 2 " HOSTING), *guest = party_join(party, "Ann");
    give_shells(party, guest, 77);
    const Level *level = host->host->server->level;
    for (size_t i = 0; i < COUNT_OF(absences); i++) {
        const Vec3 origin = entity_fields(level, 2)->origin;
        party_kill(party, guest);
        party_run(party, absences[i]);
        assert_int_equal(entity_fields(level, 2)->health > 0, absences[i] < 4);
        join_again(party, guest, "one");
        assert_int_equal(shells(guest), 77);
        assert_vec3_near(entity_fields(level, 2)->origin, origin, 1);
        assert_int_equal(count_players(host), 2);
    }
}

static void a_player_who_is_cut_off_stops_and_then_goes_on(void **state)
{
    Party *party = *state;
    party_add(party, "-listen 2 " HOSTING);
    Headless *guest = party_join(party, "Ann");
    give_shells(party, guest, 77);
    party_ask(party, guest, "+attack", 0.1);
    party->machines[1].muted = true;
    party_ask(party, guest, "-attack", 20);
    party->machines[1].muted = false;
    party_run(party, 1);
    assert_true(party_is_on(guest, "one"));
    assert_between(shells(guest), 74, 76);
    give_shells(party, guest, 50);
}

static void a_load_does_not_wait_for_the_silent_and_keeps_their_place(void **state)
{
    Party *party = *state;
    Headless *host = party_add(party, "-listen 2 " HOSTING), *guest = party_join(party, "Ann");
    give_shells(party, guest, 77);
    party_ask(party, host, "save both", 0.1);
    party_kill(party, guest);
    party_ask(party, host, "load both", 3.5);
    assert_false(server_paused(host->host->server));
    join_again(party, guest, "one");
    assert_int_equal(shells(guest), 77);
}

static void what_an_absent_player_carried_follows_through_levels_and_saves(void **state)
{
    Party *party = *state;
    Headless *host = party_add(party, "-listen 3 " HOSTING), *guest = party_join(party, "player");
    give_shells(party, guest, 77);
    party_kill(party, guest);
    party_run(party, 10);
    party_ask(party, host, "changelevel two", 1);
    party_ask(party, host, "save later", 0.1);
    headless_stop(host);
    party_restart(party, host, "+load later");
    join_again(party, guest, "two");
    assert_int_equal(shells(guest), 77);
}

static void a_stranger_only_borrows_the_last_free_place(void **state)
{
    Party *party = *state;
    party_add(party, "-listen 2 " HOSTING);
    Headless *guest = party_join(party, "Ann");
    give_shells(party, guest, 77);
    party_kill(party, guest);
    party_run(party, 320);
    Headless *stranger = party_join(party, "Carl");
    assert_contains(captured_text(&stranger->log), "you have that of \"Ann\"");
    party_ask(party, stranger, "disconnect", 1);
    join_again(party, guest, "one");
    assert_int_equal(shells(guest), 77);
}

static void two_people_with_copies_of_one_user_folder_can_both_play(void **state)
{
    Party *party = *state;
    Headless *host = party_add(party, "-listen 3 " HOSTING), *guest = party_join(party, "Ann");
    Headless *twin = party_add(party, "+name Bob");
    temp_write(&twin->user, ".identity/1/key", temp_read(&guest->user, ".identity/1/key"));
    party_ask(party, twin, "connect host1", 4);
    assert_true(party_is_on(guest, "one") && party_is_on(twin, "one"));
    assert_int_equal(count_players(host), 3);
}

static void a_client_soon_says_that_its_server_has_gone_and_offers_to_join_again(void **state)
{
    Party *party = *state;
    Headless *server = party_add(party, "-dedicated " HOSTING), *guest = party_join(party, "Ann");
    party_kill(party, server);
    assert_contains(party_ask(party, guest, "", 5), "has stopped answering");
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_MENU);

    party_restart(party, server, "-dedicated +coop 1 +map two");
    assert_contains(party_ask(party, guest, "", 1), "has lost this game");
    assert_true(party_has_left(guest));
    headless_tap(guest, KEY_ENTER);
    PARTY_UNTIL(party, party_is_on(guest, "two"));

    /* One that was only slow takes the question back. */
    party->machines[0].muted = true;
    party_run(party, 5);
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_MENU);
    party->machines[0].muted = false;
    party_run(party, 1);
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_GAME);
}

static void a_new_game_takes_everyone_along_with_nothing_in_hand(void **state)
{
    Party *party = *state;
    Headless *host = party_add(party, "-listen 2 " HOSTING), *guest = party_join(party, "Ann");
    give_shells(party, guest, 77);
    party_ask(party, host, "map two", 2);
    assert_true(party_is_on(host, "two") && party_is_on(guest, "two"));
    assert_int_equal(shells(guest), 25);
    assert_int_equal(client_state(host->host->client)->view_entity, 1);
    party_ask(party, host, "maxplayers 1; map one", 2);
    assert_true(party_has_left(guest));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PARTY_TEST(players_with_one_name_each_get_their_own_body),
        PARTY_TEST(a_player_who_crashed_is_back_in_their_body_at_once_or_much_later),
        PARTY_TEST(a_player_who_is_cut_off_stops_and_then_goes_on),
        PARTY_TEST(a_load_does_not_wait_for_the_silent_and_keeps_their_place),
        PARTY_TEST(what_an_absent_player_carried_follows_through_levels_and_saves),
        PARTY_TEST(a_stranger_only_borrows_the_last_free_place),
        PARTY_TEST(two_people_with_copies_of_one_user_folder_can_both_play),
        PARTY_TEST(a_client_soon_says_that_its_server_has_gone_and_offers_to_join_again),
        PARTY_TEST(a_new_game_takes_everyone_along_with_nothing_in_hand),
    };
    return RUN_DATA_TESTS(tests, NEEDS_GAME_DATA);
}
