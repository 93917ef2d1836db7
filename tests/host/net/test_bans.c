/* Banned players stay out, by address and by key, for as long as bans.txt says so. */
#include "engine/base/text.h"
#include "engine/host/net/ban_list.h"
#include "tests/host/net/network_fixture.h"

#include <string.h>

static bool gets_in(NetworkFixture *fixture, Headless *guest)
{
    const char *printed = network_fixture_ask(fixture, guest, "disconnect; connect host1", 2);
    if (network_fixture_is_on(guest, "one"))
        return true;
    assert_contains(printed, "refused: You are banned from this server.");
    return false;
}

static const char *read_bans(Headless *server, Arena *arena)
{
    char path[PATH_SIZE];
    Bytes file;
    Error error;
    assert_true(disk_resolve(path, server->host->mount.user_root, "bans.txt"));
    assert_ok(disk_read(path, arena, &file, &error), error);
    return (const char *)file.data;
}

static void ranges_are_read_as_people_write_them(void **state)
{
    static const char *const good[][2] = {
        {"10.1.2.3", "10.1.2.3"},
        {"10.1.2.3:26000", "10.1.2.3"},
        {"10.1.255.3/17", "10.1.128.0/17"},
        {"10.1.2.3/255.255.0.0", "10.1.0.0/16"},
        {"[fe80::2%3]:26000", "fe80::2"},
        {"2001:DB8:0:1:2:3:4:5/64", "2001:db8:0:1::/64"},
        {"::1", "::1"},
        {"1::", "1::"},
    };
    static const char *const bad[] = {"",
                                      "host1",
                                      "1.2.3",
                                      "1.2.3.4.5",
                                      "1.2.3.256",
                                      "1.2.3.4/33",
                                      ":::1",
                                      "1::2::3",
                                      "1:2:3",
                                      "12345::",
                                      "1.2.3.4/255.0.255.0",
                                      "1.2.3.4/",
                                      "::1:",
                                      "::/129",
                                      "1:2:3:4:5:6:7:8:9"};
    Subnet subnet;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(subnet_parse(good[i][0], &subnet));
        assert_string_equal(subnet_text(subnet).text, good[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(subnet_parse(bad[i], &subnet));
    assert_true(subnet_parse("2001:db8::7", &subnet));
    assert_string_equal(subnet_text(subnet_of_household(subnet.first)).text, "2001:db8::/64");
    assert_string_equal(subnet_text(subnet_of_household(fake_address(2, ADDRESS_IPV6, 1))).text, "fd00::2");
}

static void a_ban_follows_the_key_and_the_address_and_outlasts_the_server(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one");
    Headless *ann = network_fixture_join(fixture, "Ann"), *bo = network_fixture_join(fixture, "Bo");
    assert_contains(network_fixture_ask(fixture, server, "ban ann too loud", 1), "# Ann too loud");
    assert_contains(captured_text(&ann->log), "you are banned from this server");
    assert_true(network_fixture_has_left(ann) && network_fixture_is_on(bo, "one"));

    headless_stop(server);
    network_fixture_restart(fixture, server, "-dedicated +map one");
    fixture->machines[1].number = 40;
    assert_false(gets_in(fixture, ann));
    assert_true(gets_in(fixture, bo));
    network_fixture_ask(fixture, bo, "disconnect", 1);
    fixture->machines[2].number = 2;
    assert_false(gets_in(fixture, bo));

    assert_contains(network_fixture_ask(fixture, server, "banlist", 0.1), "1 10.0.0.2 ");
    assert_contains(network_fixture_ask(fixture, server, "unban 1; ban", 0.1), "Nobody is banned");
    assert_true(gets_in(fixture, ann));
}

static void the_file_may_be_edited_and_keeps_the_operators_lines(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one");
    Headless *ann = network_fixture_join(fixture, "Ann");
    temp_write_text(&server->user, "bans.txt", "\xEF\xBB\xBF# mine\r\nexample.org\r\n\t10.0.0.0/30  # the school");
    assert_false(gets_in(fixture, ann));
    assert_contains(captured_text(&server->log), "bans.txt:2: expected an address");

    network_fixture_ask(fixture, server, "ban 10.9.0.0 255.255.0.0; ban 10.9.0.0/16; unban 10.0.0.0/30", 0.1);
    network_fixture_ask(fixture, server, "ban 10.0.0.2; ban off; ban off", 0.1);
    Arena arena = {0};
    assert_string_equal(read_bans(server, &arena), "# mine\nexample.org\n10.9.0.0/16\n");
    arena_free(&arena);
    assert_true(gets_in(fixture, ann));
}

static void a_file_past_the_limits_is_reported_and_left_alone(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one +ban 10.0.0.2");
    Headless *ann = network_fixture_add(fixture, "");
    Writer text = {0};
    for (int i = 0; text.size <= BAN_LIST_MAX_BYTES; i++)
        writer_format(&text, "11.%d.%d.%d\n", i >> 16, i >> 8 & 255, i & 255);
    temp_write(&server->user, "bans.txt", writer_bytes(&text));
    assert_contains(network_fixture_ask(fixture, server, "ban 10.0.0.9", 0.1), "is larger than 1048576 bytes");
    assert_false(gets_in(fixture, ann));
    Arena arena = {0};
    assert_int_equal(strlen(read_bans(server, &arena)), text.size);
    arena_free(&arena);

    temp_write(&server->user, "bans.txt", (Bytes){text.data, 100000});
    const char *printed = network_fixture_ask(fixture, server, "ban 10.0.0.9", 0.1);
    assert_contains(printed, "bans.txt:4097: no room for more than 4096 bans");
    assert_contains(printed, "bans.txt is full");
    writer_free(&text);
}

static void a_name_cannot_add_a_line(void **state)
{
    Writer line = {0};
    Ban ban = {.note = "a\n0.0.0.0/0\r::/0"};
    assert_true(ban_take_word(&ban, "10.0.0.2"));
    ban_write(&ban, &line);
    assert_string_equal(writer_as_text(&line), "10.0.0.2 # a 0.0.0.0/0 ::/0");
    writer_free(&line);
}

static void only_the_host_bans_and_may_use_the_menu(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 4 +name Me +coop 1 +map one");
    Headless *ann = network_fixture_join(fixture, "Ann"), *bo = network_fixture_join(fixture, "Bo");
    console_queue(host->host->console, SOURCE_GAME, "ban Ann");
    console_queue(host->host->console, SOURCE_SERVER, "ban Ann");
    network_fixture_ask(fixture, bo, "cmd ban Ann", 1);
    assert_contains(network_fixture_ask(fixture, host, "ban Me; banlist", 0.1), "Nobody is banned");

    network_fixture_ask(fixture, host, "menu_players", 0.1);
    headless_tap(host, KEY_ENTER);
    headless_tap(host, KEY_ENTER);
    network_fixture_ask(fixture, host, "wait 20; menu_players", 1);
    assert_true(network_fixture_has_left(ann) && network_fixture_is_on(bo, "one"));
    headless_tap(host, KEY_ENTER);
    headless_tap(host, KEY_DOWN);
    headless_tap(host, KEY_ENTER);
    network_fixture_run(fixture, 1);
    assert_true(network_fixture_has_left(bo));
    assert_true(gets_in(fixture, ann));
    assert_false(gets_in(fixture, bo));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_are_read_as_people_write_them),
        cmocka_unit_test(a_name_cannot_add_a_line),
        NETWORK_FIXTURE_TEST(a_ban_follows_the_key_and_the_address_and_outlasts_the_server),
        NETWORK_FIXTURE_TEST(the_file_may_be_edited_and_keeps_the_operators_lines),
        NETWORK_FIXTURE_TEST(a_file_past_the_limits_is_reported_and_left_alone),
        NETWORK_FIXTURE_TEST(only_the_host_bans_and_may_use_the_menu),
    };
    return RUN_TESTS(tests);
}
