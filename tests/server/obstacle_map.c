/* The map "yard", in which the server's tests move things about. */
#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/server/server_fixture.h"

void obstacle_map_write(ServerFixture *fixture, const char *name, const char *entities)
{
    Writer text = {0};
    writer_format(&text, "{ 'classname' 'worldspawn' } { 'classname' 'info_player_start' 'origin' '0 -512 24' } %s",
                  entities);
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == '\'')
            text.data[i] = '"';

    BspBuilder map = {.entities = writer_as_text(&text)};
    const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 15)};
    bsp_builder_box(&map, (Box){vec3(-1024, -1024, 0), vec3(1024, 1024, 512)}, CONTENTS_EMPTY, wall);
    bsp_builder_box(&map, (Box){vec3(512, 0, 0), vec3(1024, 256, 16)}, CONTENTS_SOLID, wall);
    bsp_builder_box(&map, (Box){vec3(512, 256, 0), vec3(1024, 512, 64)}, CONTENTS_SOLID, wall);
    bsp_builder_box(&map, (Box){vec3(512, 640, 0), vec3(1024, 1024, 128)}, CONTENTS_WATER, wall);
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(-64, -64, 0), vec3(64, 64, 16)}, CONTENTS_SOLID, wall);
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(-32, -32, 0), vec3(32, 32, 128)}, CONTENTS_SOLID, wall);

    char path[64];
    text_format(path, sizeof path, "maps/%s.bsp", name);
    server_fixture_write(fixture, path, bsp_builder_bytes(&map));
    bsp_builder_free(&map);
    writer_free(&text);
}

void obstacle_map_start(ServerFixture *fixture, const char *entities)
{
    server_stop(fixture->server);
    assets_collect(fixture->assets);
    obstacle_map_write(fixture, "yard", entities);
    server_fixture_start(fixture, "yard", SERVER_NEW_GAME);
}
