/* Files as people really save, name and pack them give what the clean file gives. */
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/console/config.h"
#include "engine/console/cvar.h"
#include "engine/formats/bsp/bsp_load.h"
#include "engine/server/save/save.h"
#include "tests/check/check_fixture.h"
#include "tests/files/packs.h"
#include "tests/formats/built_file.h"
#include "tests/host/headless.h"
#include "tests/sound/tones.h"

typedef struct {
    const char *start, *space, *line_end;
    bool no_last_newline;
    enum { NARROW, WIDE_LITTLE, WIDE_BIG } width;
} Spelling;

static const Spelling spellings[] = {
    {"", " ", "\n"}, /* the clean one */
    {"\xEF\xBB\xBF", " ", "\n"},
    {"", " ", "\r\n"},
    {"", " ", "\r"},
    {"", " ", "\n", .no_last_newline = true},
    {"\n\n \t", " \t  ", " \t\n\n  "},
    {"\xFF\xFE", " ", "\r\n", .width = WIDE_LITTLE},
    {"\xFE\xFF", " ", "\n", true, WIDE_BIG},
};

/* `clean` is ASCII. Spaces inside quotes stay as they are. */
static Bytes respell(const char *clean, const Spelling *spelling, Arena *arena)
{
    Writer out = {0};
    writer_put(&out, spelling->start, strlen(spelling->start));
    bool quoted = false;
    for (const char *at = clean; *at && !(spelling->no_last_newline && text_equal(at, "\n")); at++) {
        const char plain[2] = {*at};
        quoted ^= *at == '"';
        for (const char *put = *at == '\n'             ? spelling->line_end
                               : *at == ' ' && !quoted ? spelling->space
                                                       : plain;
             *put; put++) {
            writer_zeros(&out, spelling->width == WIDE_BIG);
            writer_u8(&out, (uint8_t)*put);
            writer_zeros(&out, spelling->width == WIDE_LITTLE);
        }
    }
    return built_keep(&out, arena);
}

static void start(Headless *game, CheckFixture *fixture)
{
    headless_start(game, temp_path(&fixture->temp, "quake"), NULL);
}

static void assert_configured(Headless *game)
{
    assert_string_equal(cvar_text(cvar_find(game->host->console, "hostname")), "My server; 2");
    assert_string_equal(cvar_text(cvar_find(game->host->console, "sv_friction")), "2.5");
    assert_string_equal(cvar_text(cvar_find(game->host->console, "sensitivity")), "7");
    assert_int_equal(game->log.errors, 0);
}

static void a_config_sets_the_same_values(void **state)
{
    static const char config[] =
        "hostname \"My server; 2\" // a note\nalias slip \"sv_friction 2.5\"\nslip\nsensitivity 7\n";
    static const char *const names[] = {"sconce.cfg", "AUTOEXEC.CFG", "id1/quake.rc"};
    for (size_t i = 0; i < COUNT_OF(spellings) * COUNT_OF(names); i++) {
        Headless game = {0};
        headless_prepare(&game);
        temp_write(&game.user, names[i % COUNT_OF(names)],
                   respell(config, &spellings[i / COUNT_OF(names)], &game.user.arena));
        start(&game, *state);
        assert_configured(&game);
        headless_destroy(&game);
    }
}

static void a_config_may_be_pasted_from_a_web_page_or_joined_to_another(void **state)
{
    Headless game = {0};
    headless_prepare(&game);
    temp_write_text(&game.user, "autoexec.cfg",
                    "hostname \xE2\x80\x9CMy server; 2\xE2\x80\x9D\nsv_friction\xC2\xA0"
                    "2.5\n"
                    "\xEF\xBB\xBFsensitivity 7\n_cl_name \"a\xC2\xA0\xE2\x80\x9Dz\"\n");
    temp_write(&game.user, "cut.cfg", LITERAL("echo a\0\necho b"));
    start(&game, *state);
    assert_configured(&game);
    assert_string_equal(cvar_text(cvar_find(game.host->console, "_cl_name")), "a\xC2\xA0\xE2\x80\x9Dz");
    headless_type(&game, "exec cut.cfg");
    assert_contains(captured_text(&game.log), "cut.cfg: has a NUL byte in it");
    headless_destroy(&game);
}

static void utf16_without_a_mark_is_refused_by_name_and_left_as_it_is(void **state)
{
    for (int width = WIDE_LITTLE; width <= WIDE_BIG; width++) {
        Headless game = {0};
        headless_prepare(&game);
        const Bytes file = respell("sensitivity 7\n", &(Spelling){"", " ", "\n", .width = width}, &game.user.arena);
        static const char *const names[] = {"sconce.cfg", "wide.cfg", "id1/wide.sav"};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            temp_write(&game.user, names[i], file);
        start(&game, *state);
        headless_type(&game, "exec wide.cfg; load wide; sensitivity 9");
        assert_contains(captured_text(&game.log), "sconce.cfg: has a NUL byte at its start: save it as UTF-8");
        assert_contains(captured_text(&game.log), "wide.cfg: has a NUL byte at its start");
        assert_contains(captured_text(&game.log), "wide.sav: has a NUL byte at its start");
        Error error;
        assert_false(config_save(game.host->console, &error));
        const Bytes kept = temp_read(&game.user, "sconce.cfg");
        assert_int_equal(kept.size, file.size);
        assert_memory_equal(kept.data, file.data, file.size);
        headless_destroy(&game);
    }
}

/* The whole state of the game, once `command` has started it. */
static const char *play(Headless *game, const char *command, Arena *arena)
{
    Writer save = {0};
    Error error;
    headless_type(game, command);
    assert_int_equal(game->log.errors, 0);
    assert_ok(save_write(game->host->server, &(SaveExtras){0}, &save, &error), error);
    const char *kept = arena_copy_text(arena, writer_as_text(&save));
    writer_free(&save);
    return kept;
}

static const char entities[] = "{\n\"classname\" \"worldspawn\"\n\"message\" \"The old keep\"\n}\n// a note\n"
                               "{\n\"classname\" \"info_player_start\"\n\"origin\" \"8 -64.5 24\"\n}\n";

static const char *play_map(CheckFixture *fixture, Bytes lump, Bytes ent_file)
{
    Headless game = {0};
    headless_prepare(&game);
    BspBuilder room = check_fixture_room(fixture, "", "");
    Writer map = {0};
    const Bytes plain = check_fixture_keep_map(fixture, &room);
    writer_put(&map, plain.data, plain.size);
    if (lump.size) {
        writer_patch_u32(&map, 4 + 8 * LUMP_ENTITIES, (uint32_t)map.size);
        writer_patch_u32(&map, 8 + 8 * LUMP_ENTITIES, (uint32_t)lump.size);
        writer_put(&map, lump.data, lump.size);
    } else {
        temp_write(&game.user, "id1/maps/room.ent", ent_file);
    }
    temp_write(&game.user, "id1/maps/room.bsp", built_keep(&map, &game.user.arena));
    start(&game, fixture);
    Catalog maps = {0};
    catalog_maps(&maps, game.host->files, game.host->mount.maps);
    assert_int_equal(maps.entries.count, 1);
    catalog_free(&maps);
    const char *played = play(&game, "map room", &fixture->temp.arena);
    headless_destroy(&game);
    return played;
}

static void entities_spawn_the_same_from_a_lump_or_an_ent_file(void **state)
{
    CheckFixture *fixture = *state;
    const char *clean = play_map(fixture, bytes_of_text(entities), (Bytes){0});
    assert_contains(clean, "\"origin\" \"8 -64.5 24\"");
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const Bytes text = respell(entities, &spellings[i], &fixture->temp.arena);
        assert_string_equal(play_map(fixture, text, (Bytes){0}), clean);
        assert_string_equal(play_map(fixture, (Bytes){0}, text), clean);
    }
    const Bytes pasted = bytes_of_text("{ \"classname\"\xC2\xA0\"worldspawn\" \"message\" \"The old keep\" }\n"
                                       "{ \"classname\" \"info_player_start\" \"origin\" \"8\xC2\xA0-64.5\xC2\xA0"
                                       "24\" }");
    assert_string_equal(play_map(fixture, (Bytes){0}, pasted), clean);
}

static void a_save_loads_the_same_game_and_is_listed(void **state)
{
    CheckFixture *fixture = *state;
    Arena *arena = &fixture->temp.arena;
    const char *saved = play_map(fixture, bytes_of_text(entities), (Bytes){0}), *clean = NULL;
    check_fixture_write_room(fixture, "quake/id1/maps/room.bsp", "", "");
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Headless game = {0};
        headless_prepare(&game);
        temp_write(&game.user, "id1/Mine.SAV", respell(saved, &spellings[i], arena));
        start(&game, fixture);
        const char *loaded = play(&game, "load mine", arena);
        clean = clean ? clean : loaded;
        assert_contains(loaded, "\"origin\" \"8 -64.5 24\"");
        assert_string_equal(loaded, clean);

        Catalog saves = {0};
        catalog_saves(&saves, game.host->files);
        assert_int_equal(saves.entries.count, 1);
        assert_string_equal(saves.entries.items[0].map, "room");
        catalog_free(&saves);
        headless_destroy(&game);
    }
}

static void a_game_in_capitals_under_an_accented_path_plays_a_wrapped_pk3(void **state)
{
    CheckFixture *fixture = *state;
    BspBuilder room = check_fixture_room(fixture, "", "");
    const Bytes map = check_fixture_keep_map(fixture, &room), progs = temp_read(&fixture->temp, "quake/id1/progs.dat");
    const Bytes palette = temp_read(&fixture->temp, "quake/id1/gfx/palette.lmp");
    packs_write_pak(&fixture->temp, "Mes jeux/Quäke 震/ID1/PAK0.PAK",
                    PACKED({"GFX/PALETTE.LMP", (const char *)palette.data, palette.size},
                           {"PROGS.DAT", (const char *)progs.data, progs.size}));
    packs_write_zip(
        &fixture->temp, "made.zip",
        PACKED({"__MACOSX/._My Maps", "junk"}, {"My Maps/Maps/Room.BSP", (const char *)map.data, map.size}));
    temp_write(&fixture->temp, "Mes jeux/Quäke 震/ID1/My Maps.PK3", temp_read(&fixture->temp, "made.zip"));

    Headless game = {0};
    headless_start(&game, temp_path(&fixture->temp, "Mes jeux/Quäke 震"), NULL);
    assert_contains(play(&game, "map room", &fixture->temp.arena), "\"classname\" \"player\"");
    headless_type(&game, "save \"partie é\"; wait; load \"partie é\"");
    headless_run(&game, 0.1);
    assert_int_equal(game.log.errors, 0);
    assert_non_null(temp_read(&game.user, "id1/partie é.sav").data);
    headless_destroy(&game);
}

static void a_wav_may_have_any_depth_and_extra_chunks_padded_or_not(void **state)
{
    static const struct {
        uint8_t format, bits;
        const char *half;
    } depths[] = {{1, 8, "\xC0"}, {1, 16, "\0\x40"}, {1, 24, "\0\0\x40"}, {3, 32, "\0\0\0\x3F"}};
    CheckFixture *fixture = *state;
    for (size_t i = 0; i < 4 * COUNT_OF(depths); i++) {
        const bool extensible = i & 1, padded = i & 2;
        const uint8_t format = depths[i / 4].format, bits = depths[i / 4].bits;
        const uint8_t header[40] = {
            extensible ? 0xFE : format, extensible ? 0xFF : 0, 1, 0, 0x11, 0x2B, [14] = bits, [24] = format};
        Writer file = {0};
        writer_put(&file, "RIFF\0\0\0\0WAVE", 12);
        tone_wav_chunk(&file, "JUNK", (uint8_t[28]){0}, 28);
        tone_wav_chunk(&file, "fmt ", header, extensible ? 40 : 18);
        tone_wav_chunk(&file, "fact", "\1\0\0\0", 4);
        tone_wav_chunk(&file, "bext", "data!", 5);
        file.size -= !padded;
        tone_wav_chunk(&file, "data", depths[i / 4].half, bits / 8);
        tone_wav_chunk(&file, "id3 ", "ID3", 3);
        Sample sample;
        Error error;
        assert_ok(wav_parse(built_keep(&file, &fixture->temp.arena), &fixture->temp.arena, &sample, &error), error);
        assert_int_equal(sample.rate, 11025);
        assert_int_equal(sample.frame_count, 1);
        assert_int_equal(sample.frames[0], 16384);
    }
    temp_write_text(&fixture->temp, "renamed.wav", "OggS");
    assert_contains(check_fixture_check(fixture, "renamed.wav", NULL), "renamed.wav: damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHECK_FIXTURE_TEST(a_config_sets_the_same_values),
        CHECK_FIXTURE_TEST(a_config_may_be_pasted_from_a_web_page_or_joined_to_another),
        CHECK_FIXTURE_TEST(utf16_without_a_mark_is_refused_by_name_and_left_as_it_is),
        CHECK_FIXTURE_TEST(entities_spawn_the_same_from_a_lump_or_an_ent_file),
        CHECK_FIXTURE_TEST(a_save_loads_the_same_game_and_is_listed),
        CHECK_FIXTURE_TEST(a_game_in_capitals_under_an_accented_path_plays_a_wrapped_pk3),
        CHECK_FIXTURE_TEST(a_wav_may_have_any_depth_and_extra_chunks_padded_or_not),
    };
    return RUN_TESTS(tests);
}
