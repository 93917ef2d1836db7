#include "tests/check/check_fixture.h"

#include "engine/base/text.h"
#include "engine/check/check.h"
#include "engine/formats/images/palette.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/sound/tones.h"

Bytes check_fixture_model(CheckFixture *fixture)
{
    const MdlBuilder model = mdl_builder_boxes(&(Box){vec3(-8, -8, -8), vec3(8, 8, 8)}, 1, 15, &fixture->temp.arena);
    return mdl_builder_bytes(&model, &fixture->temp.arena);
}

Bytes check_fixture_sound(CheckFixture *fixture)
{
    Writer file = {0};
    tone_wav_begin(&file, 1, 1, 11025, 8);
    tone_wav_chunk(&file, "data", "12345678", 8);
    return built_keep(&file, &fixture->temp.arena);
}

int check_fixture_setup(void **state)
{
    static const uint8_t palette[3 * PALETTE_COLOURS];
    static const char *const models[] = {"dog",    "enforcer", "flame",  "knight", "ogre",
                                         "player", "soldier",  "v_rock", "v_shot", "wizard"};
    static const char *const sounds[] = {"ambience/fire1", "demon/dland2", "misc/h2ohit1", "weapons/guncock"};
    CheckFixture *fixture = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    TempFolder *temp = &fixture->temp;
    *temp = temp_create();
    temp_write(temp, "quake/id1/gfx/palette.lmp", (Bytes){palette, sizeof palette});
    temp_write(temp, "quake/id1/gfx.wad", LITERAL("WAD2\0\0\0\0\14\0\0\0"));
    temp_write(temp, "quake/id1/progs.dat", test_read_file(TEST_PROGS_DIR "/check.dat", &temp->arena));
    char name[NAME_SIZE];
    for (size_t i = 0; i < COUNT_OF(models) && text_format(name, sizeof name, "quake/id1/progs/%s.mdl", models[i]); i++)
        temp_write(temp, name, check_fixture_model(fixture));
    for (size_t i = 0; i < COUNT_OF(sounds) && text_format(name, sizeof name, "quake/id1/sound/%s.wav", sounds[i]); i++)
        temp_write(temp, name, check_fixture_sound(fixture));
    *state = fixture;
    return 0;
}

int check_fixture_teardown(void **state)
{
    CheckFixture *fixture = *state;
    writer_free(&fixture->report);
    temp_destroy(&fixture->temp);
    free(fixture);
    return 0;
}

BspBuilder check_fixture_room(CheckFixture *fixture, const char *world, const char *entities)
{
    Writer text = {0};
    writer_format(
        &text, "{\n'classname' 'worldspawn'\n%s\n}\n{\n'classname' 'info_player_start'\n'origin' '0 -96 24'\n}\n%s\n",
        world, entities);
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == '\'')
            text.data[i] = '"';
    BspBuilder map = {.entities = arena_copy_text(&fixture->temp.arena, writer_as_text(&text)), .grey_only = true};
    writer_free(&text);
    const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 15), {{.colour = {128, 128, 128}}}, 1};
    bsp_builder_box(&map, (Box){vec3(-128, -128, 0), vec3(128, 128, 128)}, CONTENTS_EMPTY, wall);
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(96, 96, 0), vec3(112, 112, 64)}, CONTENTS_SOLID, wall);
    return map;
}

Bytes check_fixture_keep_map(CheckFixture *fixture, BspBuilder *map)
{
    Bytes file = bsp_builder_bytes(map);
    file.data = arena_copy(&fixture->temp.arena, file.data, file.size);
    bsp_builder_free(map);
    return file;
}

void check_fixture_write_room(CheckFixture *fixture, const char *name, const char *world, const char *entities)
{
    BspBuilder map = check_fixture_room(fixture, world, entities);
    temp_write(&fixture->temp, name, check_fixture_keep_map(fixture, &map));
}

static const char *run(CheckFixture *fixture, const char *name, const char *flag, bool with_base)
{
    const char *words[] = {"--check", flag ? flag : "--check", temp_path(&fixture->temp, name), "-basedir",
                           temp_path(&fixture->temp, "quake")};
    const SearchRoots roots = {.user_root = temp_path(&fixture->temp, "user")};
    writer_clear(&fixture->report);
    fixture->passed = check_run(&(CommandLine){words, COUNT_OF(words) - (with_base ? 0 : 2)}, &roots, &fixture->report);
    return writer_as_text(&fixture->report);
}

const char *check_fixture_check_alone(CheckFixture *fixture, const char *name, const char *flag)
{
    return run(fixture, name, flag, false);
}

const char *check_fixture_check(CheckFixture *fixture, const char *name, const char *flag)
{
    return run(fixture, name, flag, true);
}
