/* Packs, images, models and scripts that ask for huge memory or endless work. */
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/sound/music.h"
#include "tests/files/packs.h"
#include "tests/formats/built_file.h"
#include "tests/formats/images/image_files.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/md3_builder.h"
#include "tests/formats/models/sprite_builder.h"
#include "tests/limits/cap.h"
#include "tests/sound/tones.h"

#include <string.h>
#ifndef _WIN32
#include <unistd.h>
#endif

/* A PAK in which `count` names, each PREFIX, a number and SUFFIX, lead to the same bytes. */
static void write_overlapping_pak(CheckFixture *fixture, const char *path, Bytes bytes, uint32_t count,
                                  const char *prefix, const char *suffix)
{
    Writer pak = {0};
    writer_put(&pak, "PACK", 4);
    writer_u32(&pak, 12 + (uint32_t)bytes.size);
    writer_u32(&pak, 64 * count);
    writer_put(&pak, bytes.data, bytes.size);
    for (uint32_t i = 0; i < count; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "%s%u%s", prefix, i, suffix);
        built_name(&pak, name, 56);
        writer_u32(&pak, 12);
        writer_u32(&pak, (uint32_t)bytes.size);
    }
    temp_write(&fixture->temp, path, writer_bytes(&pak));
    writer_free(&pak);
}

static void a_bomb_is_refused_whether_it_is_checked_or_mounted(void **state)
{
    enum { ZEROS = 80 << 20 };
    CheckFixture *fixture = *state;
    const char *zeros = arena_alloc(&fixture->temp.arena, ZEROS, 1);
    packs_write_zip(&fixture->temp, "quake/id1/bomb.pk3", PACKED({"progs.dat", zeros, ZEROS}));
    cap_expect(fixture, "quake/id1/bomb.pk3", "error: unpacks to more than the limit of 100 times its size");
    write_overlapping_pak(fixture, "quake/id1/pak0.pak", (Bytes){(const uint8_t *)zeros, 1 << 20}, 1000, "sound/",
                          ".wav");
    cap_expect(fixture, "quake/id1/pak0.pak", "error: unpacks to more than the limit of 100 times its size");

    check_fixture_write_room(fixture, "room.bsp", "", "");
    cap_expect(fixture, "room.bsp", "bomb.pk3: unpacks to more than the limit");
    assert_true(fixture->passed);
}

/* The gap costs no room on most disks. */
static void write_with_gap(CheckFixture *fixture, const char *name, Bytes start, uint64_t size)
{
    Error error;
    temp_write(&fixture->temp, name, start);
    FILE *file = disk_open(temp_path(&fixture->temp, name), "r+b", &error);
    assert_ok(file, error);
    assert_true(disk_seek(file, size - 1) && fputc(0, file) == 0);
    fclose(file);
}

static void files_have_a_limit_in_size_and_packs_in_number(void **state)
{
    CheckFixture *fixture = *state;
    write_overlapping_pak(fixture, "many.pak", bytes_of_text("x"), 100000, "notes/", ".txt");
    if (!cap_is_enforced())
        skip();
    cap_expect(fixture, "many.pak", "skipped: 100000;");
    write_with_gap(fixture, "more.pak", (Bytes){(const uint8_t *)"PACK\14\0\0\0\x40\0\0\4", 12}, 65 << 20);
    cap_expect(fixture, "more.pak", "holds more than the limit of 1048576 files");
    write_with_gap(fixture, "huge.bsp", bytes_of_text("BSP2"), (1 << 30) + 1);
    cap_expect(fixture, "huge.bsp", "is past the limit of 1024 MiB");
}

static void a_zip_that_claims_endless_files_is_refused(void **state)
{
    CheckFixture *fixture = *state;
    Writer zip = {0};
    /* The end of a Zip64 directory, the record that points to it, and the end of a plain one. */
    static const uint32_t words[] = {0x06064B50, 44,         0, 0x002D002D, 0,   0,          1U << 31, 0, 1U << 31,
                                     0,          0,          0, 0,          0,   0x07064B50, 0,        0, 0,
                                     1,          0x06054B50, 0, ~0U,        ~0U, ~0U,        0};
    writer_zeros(&zip, 4);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        writer_u32(&zip, i == 16 ? 4 : words[i]);
    temp_write(&fixture->temp, "endless.zip", built_keep(&zip, &fixture->temp.arena));
    cap_expect(fixture, "endless.zip", "holds more than the limit of 1048576 files");
}

/* A flat, run-length coded TGA. */
static Bytes flat_image(CheckFixture *fixture, uint32_t side, size_t pixels)
{
    Writer file = {0};
    writer_put(&file, (uint8_t[12]){[2] = 10}, 12);
    writer_u32(&file, side | side << 16);
    writer_u16(&file, 32 | 32 << 8);
    for (size_t done = 0; done < pixels; done += 128)
        writer_put(&file, "\xFF\1\2\3\xFF", 5);
    return built_keep(&file, &fixture->temp.arena);
}

static void an_image_has_a_limit_on_its_side(void **state)
{
    CheckFixture *fixture = *state;
    temp_write(&fixture->temp, "a.tga", flat_image(fixture, 8193, 8193 * 8193));
    cap_expect(fixture, "a.tga", "is 8193 by 8193 pixels, and the most is 8192 a side");
}

static void images_have_a_limit_in_all(void **state)
{
    if (!cap_is_enforced())
        skip();
    CheckFixture *fixture = *state;
    static const char *const sides[] = {"rt", "bk", "lf", "ft", "up", "dn"};
    const Bytes header = image_files_dds(8192, "DXT1", LITERAL(""), &fixture->temp.arena);
    char name[NAME_SIZE];
    for (size_t i = 0; i < COUNT_OF(sides) && text_format(name, sizeof name, "gfx/env/vast%s.dds", sides[i]); i++)
        write_with_gap(fixture, name, header, header.size + 8192 * 8192 / 2);
    check_fixture_write_room(fixture, "room.bsp", "'sky' 'vast'", "");
    cap_expect(fixture, "room.bsp", "would pass the limit of 1024 MiB in all");
}

static void sounds_have_a_limit_in_all(void **state)
{
    enum { COUNT = 90, SIZE = 32 << 20 };
    if (!cap_is_enforced())
        skip();
    CheckFixture *fixture = *state;
    Writer sound = {0}, speakers = {0};
    tone_wav_begin(&sound, 1, 1, 44100, 16);
    tone_wav_chunk(&sound, "data", arena_alloc(&fixture->temp.arena, SIZE, 1), SIZE);
    write_overlapping_pak(fixture, "quake/id1/pak0.pak", writer_bytes(&sound), COUNT, "sound/", ".wav");
    for (int i = 0; i < COUNT; i++)
        writer_format(&speakers, "{ 'classname' 'misc_speaker' 'noise' '%d' }", i);
    check_fixture_write_room(fixture, "room.bsp", "", writer_as_text(&speakers));
    writer_free(&sound);
    writer_free(&speakers);
    cap_expect(fixture, "room.bsp",
               "sound/89.wav: with it, models, sounds and images would pass the limit of 1024 MiB");
}

static void a_model_cannot_claim_more_frames_than_it_holds_or_than_fit(void **state)
{
    enum { MDL_SKIN_WIDTH_AT = 52, MDL_POINTS_AT = 60, MDL_FRAMES_AT = 68, IQM_FRAMES_AT = 92 };
    CheckFixture *fixture = *state;
    Arena *arena = &fixture->temp.arena;
    temp_write(&fixture->temp, "a.mdl", built_patched(check_fixture_model(fixture), MDL_FRAMES_AT, INT32_MAX, arena));
    cap_expect(fixture, "a.mdl", "is cut off in its frames");
    temp_write(&fixture->temp, "a.mdl", built_patched(check_fixture_model(fixture), MDL_POINTS_AT, 32768, arena));
    cap_expect(fixture, "a.mdl", "has 32768 vertices, and the most is 32767");

    temp_write(&fixture->temp, "a.mdl", built_patched(check_fixture_model(fixture), MDL_SKIN_WIDTH_AT, 8193, arena));
    cap_expect(fixture, "a.mdl", "a side may be 0 to 8192");

    /* Frames in which nothing moves take no room in the file. */
    const IqmBuilder tube = iqm_builder_tube(64, 16, 1, arena);
    const Bytes still = built_patched(iqm_builder_bytes(&tube, arena), IQM_FRAMES_AT + 4, 0, arena);
    temp_write(&fixture->temp, "a.iqm", built_patched(still, IQM_FRAMES_AT, INT32_MAX, arena));
    cap_expect(fixture, "a.iqm", "their product may be at most 4194304");
}

static void sprites_and_md3s_have_limits_too(void **state)
{
    enum { MD3_SURFACES_AT = 100, SURFACE_VERTICES_AT = 80 };
    CheckFixture *fixture = *state;
    Arena *arena = &fixture->temp.arena;
    const SpriteBuilder sprite = {.width = 8193, .height = 1, .frames = &(BuiltSpriteFrame){0}, .frame_count = 1};
    temp_write(&fixture->temp, "a.spr", sprite_builder_bytes(&sprite, arena));
    cap_expect(fixture, "a.spr", "the most is 8192 a side");

    const Bytes sign = md3_builder_sign(arena);
    Reader in = reader_over(sign);
    reader_seek(&in, MD3_SURFACES_AT);
    write_with_gap(fixture, "a.md3", built_patched(sign, reader_u32(&in) + SURFACE_VERTICES_AT, (1 << 20) + 1, arena),
                   32 << 20);
    cap_expect(fixture, "a.md3", "has more than 1048576 vertices");
}

static void loose_files_are_found_twelve_folders_deep(void **state)
{
    CheckFixture *fixture = *state;
    temp_write_text(&fixture->temp, "mod/quake.rc", "");
    temp_write_text(&fixture->temp, "mod/1/2/3/4/5/6/7/8/9/10/11/12/a.cfg", "");
    cap_expect(fixture, "mod", "Files checked: 2, skipped: 0;");
    temp_write_text(&fixture->temp, "mod/1/2/3/4/5/6/7/8/9/10/11/12/13/b.cfg", "");
    cap_expect(fixture, "mod", "12/13: lies past the limit of 12 folders deep");
}

static void a_loose_file_has_a_limit_on_its_name(void **state)
{
    CheckFixture *fixture = *state;
    if (!cap_is_enforced())
        skip();
    temp_write_text(&fixture->temp, "mod/quake.rc", "");
    for (int length = 255; length <= 256; length++) {
        char name[PATH_SIZE];
        text_format(name, sizeof name, "mod/a/%0*d.cfg", length - (int)strlen("a/.cfg"), 0);
        temp_write_text(&fixture->temp, name, "");
        cap_expect(fixture, "mod",
                   length == 255 ? "Files checked: 2, skipped: 0;" : "its name is past the limit of 255 bytes");
    }
}

static void links_cannot_make_a_folder_endlessly_wide(void **state)
{
    enum { SIDE = 710 }; /* squared, just past the limit */
    CheckFixture *fixture = *state;
    if (!cap_is_enforced())
        skip();
    for (int i = 0; i < SIDE; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "quake/id1/wide/%d.txt", i);
        temp_write_text(&fixture->temp, name, "");
#ifndef _WIN32
        text_format(name, sizeof name, "quake/id1/%d", i);
        assert_int_equal(symlink("wide", temp_path(&fixture->temp, name)), 0);
#endif
    }
    cap_expect(fixture, "quake/id1", "holds more than the limit of 500000 files");
    check_fixture_write_room(fixture, "room.bsp", "", "");
    cap_expect(fixture, "room.bsp", "only the first 500000 loose files are used");
}

static void scripts_cannot_nest_or_multiply_without_end(void **state)
{
    CheckFixture *fixture = *state;
    temp_write_text(&fixture->temp, "self.cfg", "exec self.cfg; exec self.cfg");
    cap_expect(fixture, "self.cfg", "nested past the limit of 64");

    Writer script = {0};
    writer_format(&script, "alias a0 nothing\n");
    for (int i = 1; i < 40; i++)
        writer_format(&script, "alias a%d \"a%d; a%d\"\n", i, i - 1, i - 1);
    writer_format(&script, "a39\n");
    temp_write(&fixture->temp, "laughs.cfg", writer_bytes(&script));
    cap_expect(fixture, "laughs.cfg", "past the limit of 250000 commands");

    writer_clear(&script);
    for (int i = 0; i < 100000; i++)
        writer_format(&script, "exec comment.cfg\n");
    temp_write(&fixture->temp, "reader.cfg", built_keep(&script, &fixture->temp.arena));
    enum { MOST = 4 << 20 };
    uint8_t *slashes = memset(arena_alloc(&fixture->temp.arena, MOST + 1, 1), '/', MOST + 1);
    temp_write(&fixture->temp, "comment.cfg", (Bytes){slashes, MOST});
    cap_expect(fixture, "reader.cfg", "or 64 MiB in one frame");
    temp_write(&fixture->temp, "comment.cfg", (Bytes){slashes, MOST + 1});
    cap_expect(fixture, "comment.cfg", "is past the limit of 4 MiB for a script");
    cap_expect(fixture, "reader.cfg", "is past the limit of 4 MiB for a script");
}

static void a_script_has_a_limit_on_its_commands_and_the_names_that_it_makes(void **state)
{
    static const struct {
        const char *before, *after; /* a number */
        int count;
        const char *words;
    } cases[] = {
        {"alias a", " x\n", 16385, "a16384: is past the limit of 16384 aliases"},
        {"set v", " 1\n", 16385, "is past the limit of 16384 cvars"},
        {"", " ", 3000, "a command is past the limit of 8191 characters"},
    };
    CheckFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Writer script = {0};
        for (int number = 0; number < cases[i].count; number++)
            writer_format(&script, "%s%d%s", cases[i].before, number, cases[i].after);
        temp_write(&fixture->temp, "a.cfg", built_keep(&script, &fixture->temp.arena));
        cap_expect(fixture, "a.cfg", cases[i].words);
    }
}

static void an_archive_has_a_limit_on_what_it_unpacks_to(void **state)
{
    enum { SIZE = 200 << 20, COUNT = 90 };
    CheckFixture *fixture = *state;
    if (!cap_is_enforced())
        skip();
    Writer pak = {0};
    writer_put(&pak, "PACK\14\0\0\0", 8);
    writer_u32(&pak, 64 * COUNT);
    for (int i = 0; i < COUNT; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "sound/%d.wav", i);
        built_name(&pak, name, 56);
        writer_u32(&pak, 0);
        writer_u32(&pak, SIZE);
    }
    write_with_gap(fixture, "vast.pak", built_keep(&pak, &fixture->temp.arena), SIZE);
    cap_expect(fixture, "vast.pak", "unpacks to more than the limit of 16 GiB");
}

static uint32_t flac_crc(const Writer *out, size_t from, int bits, uint32_t polynomial)
{
    uint32_t crc = 0;
    for (size_t i = from; i < out->size; i++) {
        crc ^= (uint32_t)out->data[i] << (bits - 8);
        for (int bit = 0; bit < 8; bit++)
            crc = (crc << 1 ^ (crc >> (bits - 1) ? polynomial : 0)) & ((1U << bits) - 1);
    }
    return crc;
}

/* Each block of this FLAC file is 4,096 frames of silence in 11 bytes. */
static void a_packed_sound_has_a_limit_on_its_length(void **state)
{
    CheckFixture *fixture = *state;
    Writer flac = {0};
    writer_put(&flac, "fLaC\x80\0\0\42\20\0\20\0\0\0\0\0\0\0\x0A\xC4\x40\xF0\0\0\0\0", 26);
    writer_put(&flac, (uint8_t[16]){0}, 16);
    for (uint8_t block = 0; block < 127; block++) {
        const size_t start = flac.size;
        writer_put(&flac, (uint8_t[]){0xFF, 0xF8, 0xC9, 0x08, block}, 5);
        writer_u8(&flac, (uint8_t)flac_crc(&flac, start, 8, 7));
        writer_put(&flac, "\0\0\0", 3);
        const uint32_t crc = flac_crc(&flac, start, 16, 0x8005);
        writer_put(&flac, (uint8_t[]){(uint8_t)(crc >> 8), (uint8_t)crc}, 2);
    }
    temp_write(&fixture->temp, "hush/sound/a.wav", built_keep(&flac, &fixture->temp.arena));
    bool plays_flac = false;
    for (size_t i = 0; music_extension(i); i++)
        plays_flac |= text_equal(music_extension(i), ".flac");
    cap_expect(fixture, "hush", plays_flac ? "more than the limit of 262144 frames" : "this build does not play");
}

static void a_particle_script_has_limits_on_its_blocks_and_what_they_name(void **state)
{
    CheckFixture *fixture = *state;
    const struct {
        const char *start, *end, *words;
    } cases[] = {
        {"r_part e", "\n{\ncount 9\ndie 9\nemit e0\ncliptype e1\nassoc e0\n}\n", "more than 8192 effect blocks"},
        {"r_part +e\n{\ncount ", "\n}\n", "more than 64 blocks in one effect"},
        {"r_part e\n{\ntexture t", "\n}\n", "more than 256 textures"},
        {"r_part e\n{\nsound s", "\n}\n", "more than 1024 sounds"},
        {"r_part e\n{\ndie 1\nrampmode lerp\nrampindexlist 1 2 3 4 ", "\n}\n", "more than 32768 stops"},
        {"r_trail m", " e\n", "more than 4096 effects for models"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Writer script = {0};
        for (int block = 0; block < 9000; block++)
            writer_format(&script, "%s%d%s", cases[i].start, block, cases[i].end);
        temp_write(&fixture->temp, "sparks/particles/a.cfg", built_keep(&script, &fixture->temp.arena));
        cap_expect(fixture, "sparks", cases[i].words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHECK_FIXTURE_TEST(a_bomb_is_refused_whether_it_is_checked_or_mounted),
        CHECK_FIXTURE_TEST(files_have_a_limit_in_size_and_packs_in_number),
        CHECK_FIXTURE_TEST(a_zip_that_claims_endless_files_is_refused),
        CHECK_FIXTURE_TEST(an_image_has_a_limit_on_its_side),
        CHECK_FIXTURE_TEST(images_have_a_limit_in_all),
        CHECK_FIXTURE_TEST(sounds_have_a_limit_in_all),
        CHECK_FIXTURE_TEST(a_model_cannot_claim_more_frames_than_it_holds_or_than_fit),
        CHECK_FIXTURE_TEST(sprites_and_md3s_have_limits_too),
        CHECK_FIXTURE_TEST(loose_files_are_found_twelve_folders_deep),
        CHECK_FIXTURE_TEST(a_loose_file_has_a_limit_on_its_name),
        CHECK_FIXTURE_TEST(links_cannot_make_a_folder_endlessly_wide),
        CHECK_FIXTURE_TEST(scripts_cannot_nest_or_multiply_without_end),
        CHECK_FIXTURE_TEST(a_script_has_a_limit_on_its_commands_and_the_names_that_it_makes),
        CHECK_FIXTURE_TEST(an_archive_has_a_limit_on_what_it_unpacks_to),
        CHECK_FIXTURE_TEST(a_packed_sound_has_a_limit_on_its_length),
        CHECK_FIXTURE_TEST(a_particle_script_has_limits_on_its_blocks_and_what_they_name),
    };
    return RUN_TESTS(tests);
}
