#include "tests/server/every_map.h"

#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"

#include <string.h>

enum { SECONDS = 60, TICKS_PER_SECOND = 72, KNOWN_MAPS = 22 };

typedef ARRAY(char *) Names;

static void note_map(void *user, const char *name, const FileInfo *info)
{
    char map[NAME_SIZE];
    assert_true(path_with_extension(map, sizeof map, name + strlen("maps/"), ""));
    if (!text_starts(map, "b_"))
        assert_true(array_push((Names *)user, text_duplicate(map)));
}

static void play(ServerFixture *fixture, const char *map)
{
    server_fixture_start(fixture, map, SERVER_NEW_GAME);
    /* The player may stumble into an exit. */
    fixture->server->level->sim.exit_taken = true;
    FixtureClient *client = server_fixture_join(fixture);
    server_fixture_command(fixture, client, "god");

    Random random = {1};
    for (int second = 0; second < SECONDS; second++) {
        client->move.forward = 400;
        client->move.angles.y = random_unit(&random) * 360;
        client->move.buttons = (uint8_t)random_below(&random, 4);
        server_fixture_tick(fixture, TICKS_PER_SECOND);
    }
    assert_non_null(server_fixture_seen(client, 1));
    assert_vec3_near(server_fixture_seen(client, 1)->state.origin, entity_fields(fixture->server->level, 1)->origin,
                     1.0 / 8);
    assert_true(server_time(fixture->server) > SECONDS);
    const Box world = fixture->server->level->info.bsp->models[0].bounds;
    assert_true(box_overlaps(entity_fields(fixture->server->level, 1)->absolute, world));
    if (fixture->log.errors)
        fail_msg("%s: %s", map, captured_text(&fixture->log));
}

void every_map_runs_for_a_minute(FixtureData data)
{
    ServerFixture *fixture = server_fixture_create(data);
    Names names = {0};
    files_list(fixture->files, "maps/", ".bsp", note_map, &names);
    assert_true(names.count >= KNOWN_MAPS);
    for (size_t i = 0; i < names.count; i++) {
        play(fixture, names.items[i]);
        free(names.items[i]);
    }
    array_free(&names);
    server_fixture_destroy(fixture);
}
