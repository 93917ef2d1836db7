/* What a host has beside the game itself: the router's port, autosaves, and the menus that move everyone. */
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "tests/host/net/network_fixture.h"

/* It takes a second to answer, on the network's clock. */
typedef struct {
    const FakeNetwork *network;
    Address outside;
    bool refuses;
    uint16_t forwarded;
    int additions, calls_held;
    RouterAction action;
    PortMapping asked;
    double answers_at;
} FakeRouter;

static RouterCall *start_call(void *user, RouterAction action, const PortMapping *mapping, Error *error)
{
    FakeRouter *router = user;
    assert_int_equal(router->calls_held++, 0);
    router->action = action;
    router->asked = *mapping;
    router->answers_at = router->network->now + 1;
    return user;
}

static RouterStatus wait_for_call(void *user, RouterCall *call, double seconds, PortMapping *mapping, Error *error)
{
    FakeRouter *router = user;
    if (router->network->now + seconds < router->answers_at)
        return ROUTER_BUSY;
    *mapping = router->asked;
    if (router->refuses) {
        error_write(error, ERROR_SYSTEM, "it would rather not");
        return ROUTER_FAILED;
    }
    assert_true(!router->forwarded || router->forwarded == mapping->local.port);
    router->additions += router->action == ROUTER_ADD;
    router->forwarded = router->action == ROUTER_ADD ? mapping->local.port : 0;
    mapping->outside = router->outside;
    mapping->outside.port = mapping->local.port;
    return ROUTER_DONE;
}

static void release_call(void *user, RouterCall *call)
{
    ((FakeRouter *)user)->calls_held--;
}

static Headless *host_behind(NetworkFixture *fixture, FakeRouter *router, const char *arguments)
{
    *router = (FakeRouter){&fixture->network, {ADDRESS_IPV4, {203, 0, 113, 9}}};
    fixture->games[0].router = (Router){router, start_call, wait_for_call, release_call};
    return network_fixture_add(fixture, arguments);
}

static void the_routers_port_is_open_only_by_choice_and_while_hosting(void **state)
{
    NetworkFixture *fixture = *state;
    FakeRouter router;
    Headless *host = host_behind(fixture, &router, "-listen 4 +coop 1 +map one");
    console_queue(host->host->console, SOURCE_GAME, "sv_upnp 1");
    console_queue(host->host->console, SOURCE_SERVER, "sv_upnp 1");
    network_fixture_run(fixture, 2);
    assert_int_equal(router.additions, 0);

    assert_contains(network_fixture_ask(fixture, host, "sv_upnp 1", 2), "Players can join at 203.0.113.9:26000");
    assert_int_equal(router.forwarded, 26000);
    network_fixture_ask(fixture, host, "changelevel two", 2);
    assert_int_equal(router.additions, 1);
    assert_contains(network_fixture_ask(fixture, host, "port 26001", 3), "203.0.113.9:26001");
    network_fixture_ask(fixture, host, "disconnect", 2);
    assert_int_equal(router.forwarded, 0);
    network_fixture_ask(fixture, host, "maxplayers 1; map one", 2);
    assert_int_equal(router.forwarded, 0);

    /* Quitting while the router is still being asked. */
    network_fixture_ask(fixture, host, "disconnect; maxplayers 2; map one", 0.5);
    headless_stop(host);
    assert_int_equal(router.additions, 3);
    assert_int_equal(router.forwarded, 0);
    assert_int_equal(router.calls_held, 0);
}

static void the_lease_is_renewed_and_a_refusal_is_told_once(void **state)
{
    NetworkFixture *fixture = *state;
    FakeRouter router;
    Headless *host = host_behind(fixture, &router, "-dedicated +map one");
    router.refuses = true;
    assert_contains(network_fixture_ask(fixture, host, "sv_upnp 1", 2), "closed to the internet: it would rather not");
    host->now += 60;
    assert_string_equal(network_fixture_ask(fixture, host, "", 2), "");

    router.refuses = false;
    host->now += 60;
    assert_contains(network_fixture_ask(fixture, host, "", 2), "203.0.113.9");
    host->now += ROUTER_LEASE_SECONDS / 2.0;
    assert_string_equal(network_fixture_ask(fixture, host, "", 2), "");
    assert_int_equal(router.additions, 2);

    router.outside = (Address){ADDRESS_IPV4, {100, 64, 0, 7}};
    host->now += ROUTER_LEASE_SECONDS / 2.0;
    assert_contains(network_fixture_ask(fixture, host, "", 2), "no public address");
    headless_stop(host);
    assert_int_equal(router.forwarded, 0);
}

static size_t count_coop_autosaves(const Headless *game, const char *folder)
{
    Catalog saves = {0};
    size_t count = 0;
    catalog_saves(&saves, game->host->files);
    for (const CatalogEntry *save = saves.entries.items; count < saves.entries.count; save++, count++)
        assert_true(save->is_coop && save->automatic && text_starts(save->name, folder));
    catalog_free(&saves);
    return count;
}

static void walk(NetworkFixture *fixture, Headless *game)
{
    network_fixture_ask(fixture, game, "+forward", 0.3);
    network_fixture_ask(fixture, game, "-forward", 1);
}

static void coop_is_autosaved_when_any_player_has_moved(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "-listen 4 +coop 1 +sv_autosave_interval 2 +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    network_fixture_run(fixture, 5);
    const size_t before = count_coop_autosaves(host, "autosave/auto");
    network_fixture_run(fixture, 3);
    assert_int_equal(count_coop_autosaves(host, "autosave/auto"), before);
    walk(fixture, guest);
    assert_int_equal(count_coop_autosaves(host, "autosave/auto"), before + 1);
}

static void a_dedicated_server_resumes_from_an_autosave_of_its_own(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +coop 1 +sv_autosave_slots 1 +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    walk(fixture, guest);
    assert_int_equal(count_coop_autosaves(server, "autosave/server/auto1"), 1);
    const Vec3 place = save_player_in_slot(server->host->server, 0).origin;
    headless_stop(server);

    network_fixture_restart(fixture, server, "-dedicated +load autosave/server/auto1");
    network_fixture_ask(fixture, guest, "connect host1", 2);
    assert_true(network_fixture_is_on(guest, "one"));
    assert_true(vec3_equal(save_player_in_slot(server->host->server, 0).origin, place));
}

/* Goes down the host's page to a row, opens it, and chooses what is found by typing `name`. */
static void choose(NetworkFixture *fixture, Headless *host, int row, const char *name)
{
    network_fixture_ask(fixture, host, "menu_hosted", 0.1);
    headless_tap(host, KEY_HOME);
    for (int i = 0; i < row; i++)
        headless_tap(host, KEY_DOWN);
    headless_tap(host, KEY_ENTER);
    host_input(host->host, &(InputEvent){.kind = INPUT_TEXT, .text = name});
    headless_tap(host, KEY_ENTER);
}

static void the_host_moves_everyone_from_the_menus(void **state)
{
    enum { ROW_LEVEL = 0, ROW_LOAD = 3, ROW_BANS = 5 };
    NetworkFixture *fixture = *state;
    Headless *host = network_fixture_add(fixture, "+sv_autosave 0 +map one");
    network_fixture_ask(fixture, host, "wait 20; save lonely; disconnect; maxplayers 4; coop 1; map one", 1);
    Headless *guest = network_fixture_join(fixture, "Ann");
    network_fixture_ask(fixture, host, "save together", 0.5);

    choose(fixture, host, ROW_LEVEL, "two");
    headless_tap(host, KEY_ENTER);
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "two"));
    /* A save for one player would drop the guest, so Enter declines it. */
    choose(fixture, host, ROW_LOAD, "lonely");
    headless_tap(host, KEY_ENTER);
    network_fixture_run(fixture, 1);
    assert_true(network_fixture_is_on(guest, "two"));
    choose(fixture, host, ROW_LOAD, "together");
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "one"));

    network_fixture_ask(fixture, host, "ban Ann; ban 192.0.2.0/24", 1);
    choose(fixture, host, ROW_BANS, "Ann");
    assert_string_equal(network_fixture_ask(fixture, host, "banlist", 0.1), "  1 192.0.2.0/24\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(the_routers_port_is_open_only_by_choice_and_while_hosting),
        NETWORK_FIXTURE_TEST(the_lease_is_renewed_and_a_refusal_is_told_once),
        NETWORK_FIXTURE_TEST(coop_is_autosaved_when_any_player_has_moved),
        NETWORK_FIXTURE_TEST(a_dedicated_server_resumes_from_an_autosave_of_its_own),
        NETWORK_FIXTURE_TEST(the_host_moves_everyone_from_the_menus),
    };
    return RUN_TESTS(tests);
}
