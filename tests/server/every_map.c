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

static void play(Rig *rig, const char *map)
{
    rig_start(rig, map, SERVER_NEW_GAME);
    /* The player may stumble into an exit. */
    rig->server->level->exit_taken = true;
    RigClient *client = rig_join(rig);
    rig_command(rig, client, "god");

    Random random = {1};
    for (int second = 0; second < SECONDS; second++) {
        client->move.forward = 400;
        client->move.angles.y = random_unit(&random) * 360;
        client->move.buttons = (uint8_t)random_below(&random, 4);
        rig_tick(rig, TICKS_PER_SECOND);
    }
    assert_non_null(rig_seen(client, 1));
    assert_vec3_near(rig_seen(client, 1)->state.origin, entity_fields(rig->server->level, 1)->origin, 1.0 / 8);
    assert_true(server_time(rig->server) > SECONDS);
    const Box world = rig->server->level->bsp->models[0].bounds;
    assert_true(box_overlaps(entity_fields(rig->server->level, 1)->absolute, world));
    if (rig->log.errors)
        fail_msg("%s: %s", map, captured_text(&rig->log));
}

void every_map_runs_for_a_minute(RigData data)
{
    Rig *rig = rig_create(data);
    Names names = {0};
    files_list(rig->files, "maps/", ".bsp", note_map, &names);
    assert_true(names.count >= KNOWN_MAPS);
    for (size_t i = 0; i < names.count; i++) {
        play(rig, names.items[i]);
        free(names.items[i]);
    }
    array_free(&names);
    rig_destroy(rig);
}
