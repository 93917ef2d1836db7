/* Our own game code on real maps. */
#include "tests/server/every_map.h"

static void every_map_runs_with_our_code(void **state)
{
    every_map_runs_for_a_minute(SERVER_FIXTURE_REAL_MAPS);
}

static void an_entity_is_sent_only_to_those_who_might_see_it(void **state)
{
    ServerFixture *fixture = server_fixture_create(SERVER_FIXTURE_REAL_MAPS);
    server_fixture_start(fixture, "lq_e0m2", SERVER_NEW_GAME);
    const FixtureClient *client = server_fixture_join(fixture);
    const Level *level = fixture->server->level;
    server_fixture_console(fixture, "sv_freezenonclients 1");
    entity_fields(level, 1)->movetype = MOVETYPE_NONE;
    const Vec3 start = entity_fields(level, 1)->origin;

    int hidden = 0;
    for (QcEntity entity = 2; entity < level->qc->entity_count; entity++) {
        if (level->world.is_free[entity] || !bits_any(entity_fields(level, entity)->flags, FL_MONSTER))
            continue;
        server_fixture_place(fixture, 1, start);
        server_fixture_tick(fixture, 1);
        hidden += !server_fixture_seen(client, entity);
        server_fixture_place(fixture, 1, entity_fields(level, entity)->origin);
        server_fixture_tick(fixture, 1);
        assert_non_null(server_fixture_seen(client, entity));
    }
    assert_true(hidden >= 10);
    server_fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_runs_with_our_code),
        cmocka_unit_test(an_entity_is_sent_only_to_those_who_might_see_it),
    };
    return RUN_DATA_TESTS(tests, NEEDS_GAME_DATA);
}
