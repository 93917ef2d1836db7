#include "engine/assets/assets.h"
#include "engine/base/path.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/files/files.h"
#include "engine/sound/music.h"
#include "engine/sound/packed_sample.h"
#include "tests/formats/built_file.h"
#include "tests/sound/tones.h"
#include "tests/support/captured_log.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

enum { RATE = 48000, QUARTER = RATE / 4, FILE_RATE = 44100, FILE_FRAMES = FILE_RATE / 4 };

typedef struct {
    TempFolder temp;
    Files *files;
    Music *music;
    Error error;
    float frames[2 * RATE];
} Fixture;

static int set_up(void **state)
{
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    fixture->temp = temp_create();
    temp_write_text(&fixture->temp, "id1/quake.rc", "");
    fixture->files = files_create((Log){0});
    fixture->music = music_create(fixture->files, RATE);
    const SearchPath path = {&fixture->temp.root, 1, (const char *[]){"id1", "mod"}, 2,
                             temp_path(&fixture->temp, "user")};
    temp_write_text(&fixture->temp, "mod/quake.rc", "");
    assert_ok(files_mount(fixture->files, &path, &fixture->error), fixture->error);
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    music_destroy(fixture->music);
    files_destroy(fixture->files);
    temp_destroy(&fixture->temp);
    free(fixture);
    return 0;
}

/* The same sound as the files in tones/, behind a large chunk such as a cover picture. */
static Bytes make_wav(Arena *arena)
{
    const Sample left = tone_sample(440, FILE_RATE, FILE_FRAMES, false, arena);
    const Sample right = tone_sample(660, FILE_RATE, FILE_FRAMES, false, arena);
    Writer data = {0}, file = {0};
    for (size_t i = 0; i < FILE_FRAMES; i++) {
        writer_u16(&data, (uint32_t)left.frames[i]);
        writer_u16(&data, (uint32_t)right.frames[i]);
    }
    tone_wav_begin(&file, 1, 2, FILE_RATE, 16);
    tone_wav_chunk(&file, "junk", data.data, data.size);
    tone_wav_chunk(&file, "data", data.data, data.size);
    tone_wav_chunk(&file, "junk", "not sound", 9);
    writer_free(&data);
    return built_keep(&file, arena);
}

static Bytes tone_file(Fixture *fixture, const char *extension)
{
    char path[PATH_SIZE];
    text_format(path, sizeof path, "%s/sound/tones/tone%s", TEST_SOURCE_DIR, extension);
    Arena *arena = &fixture->temp.arena;
    const Bytes bytes = text_equal(extension, ".wav") ? make_wav(arena) : test_read_file(path, arena);
    assert_non_null(bytes.data);
    return bytes;
}

static void install(Fixture *fixture, const char *stem, const char *extension, Bytes bytes)
{
    char name[NAME_SIZE];
    text_format(name, sizeof name, "%s%s", stem, extension);
    temp_write(&fixture->temp, name, bytes);
    assert_ok(files_refresh(fixture->files, &fixture->error), fixture->error);
}

/* One frame lost or added at a seam would shift the phase, and leave noise at about -23 dB. */
static void every_format_loops_with_no_gap(void **state)
{
    Fixture *fixture = *state;
    for (size_t i = 0; music_extension(i) && !tone_is_module(music_extension(i)); i++) {
        const char *extension = music_extension(i);
        const bool lossless = text_equal(extension, ".wav") || text_equal(extension, ".flac");
        install(fixture, "id1/music/tone", extension, tone_file(fixture, extension));
        char name[NAME_SIZE];
        text_format(name, sizeof name, "TONE%s", extension);
        assert_ok(music_play(fixture->music, name, true, &fixture->error), fixture->error);
        music_mix(fixture->music, 1, fixture->frames, QUARTER / 2);
        music_mix(fixture->music, 1, fixture->frames, RATE);
        for (int ear = 0; ear < 2; ear++) {
            const ToneFit fit = tone_fit(fixture->frames, RATE, ear, ear ? 660 : 440, RATE);
            print_message("%s: amplitude %.3f, noise %.1f dB\n", extension, fit.amplitude, fit.noise_db);
            assert_near(fit.amplitude, 0.5, lossless ? 0.001 : 0.03);
            assert_true(fit.noise_db < (lossless ? -70 : -28));
        }
    }
}

static double next_amplitude(Fixture *fixture, size_t count)
{
    music_mix(fixture->music, 0.5f, fixture->frames, count);
    return tone_fit(fixture->frames, count, 0, 440, RATE).amplitude;
}

static void a_piece_pauses_and_plays_to_its_end(void **state)
{
    Fixture *fixture = *state;
    install(fixture, "id1/music/track02", ".ogg", tone_file(fixture, ".ogg"));
    assert_ok(music_play_track(fixture->music, 2, false, &fixture->error), fixture->error);
    assert_near(next_amplitude(fixture, QUARTER / 2), 0.25, 0.01);
    music_set_paused(fixture->music, true);
    assert_near(next_amplitude(fixture, RATE), 0, 0);
    music_set_paused(fixture->music, false);
    assert_true(music_play_track(fixture->music, 2, false, &fixture->error));
    assert_near(next_amplitude(fixture, QUARTER / 2), 0.25, 0.01);
    assert_near(next_amplitude(fixture, QUARTER / 2), 0, 0.001);
    assert_string_equal(music_status(fixture->music).file, "");
}

static void a_mods_track_wins_even_if_it_is_misnamed(void **state)
{
    Fixture *fixture = *state;
    install(fixture, "id1/music/track02", ".ogg", tone_file(fixture, ".ogg"));
    install(fixture, "mod/music/track02", ".wav", tone_file(fixture, ".ogg"));
    assert_ok(music_play_track(fixture->music, 2, true, &fixture->error), fixture->error);
    assert_string_equal(music_status(fixture->music).file, "music/track02.wav");

    install(fixture, "mod/music/notes", ".ogg", bytes_of_text("This is not music."));
    assert_false(music_play(fixture->music, "notes", true, &fixture->error));
    assert_contains(fixture->error.text, "music/notes.ogg: damaged");
    assert_near(next_amplitude(fixture, QUARTER), 0.25, 0.01);
    assert_false(music_play_track(fixture->music, 3, true, &fixture->error));
    assert_int_equal(fixture->error.kind, ERROR_MISSING);
    assert_near(next_amplitude(fixture, QUARTER), 0, 0);
}

static void files_that_are_cut_short_are_refused_or_play_what_they_have(void **state)
{
    Fixture *fixture = *state;
    for (size_t i = 0; music_extension(i) && !tone_is_module(music_extension(i)); i++) {
        const Bytes whole = tone_file(fixture, music_extension(i));
        for (size_t size = 0; size < whole.size; size += whole.size / 13) {
            install(fixture, "id1/music/cut", "", (Bytes){whole.data, size});
            if (!music_play(fixture->music, "cut", true, &fixture->error)) {
                assert_contains(fixture->error.text, "music/cut");
                continue;
            }
            assert_true(next_amplitude(fixture, QUARTER) < 0.3);
            music_set_looping(fixture->music, false);
            music_mix(fixture->music, 1, fixture->frames, 2 * QUARTER);
            assert_string_equal(music_status(fixture->music).file, "");
        }
    }
}

static void vorbis_comments_are_passed_over_and_a_huge_codebook_is_refused(void **state)
{
    enum { FIRST_PAGE_SIZE = 58, SEGMENTS = 255 };
    Fixture *fixture = *state;
    const Bytes tone = tone_file(fixture, ".ogg");
    Writer file = {0};
    writer_put(&file, tone.data, FIRST_PAGE_SIZE);
    for (int page = 0; page < 3; page++) {
        writer_text(&file, "OggS");
        writer_zeros(&file, 21);
        for (int i = 0; i <= SEGMENTS + SEGMENTS * SEGMENTS; i++)
            writer_u8(&file, SEGMENTS);
    }
    writer_put(&file, tone.data + FIRST_PAGE_SIZE, tone.size - FIRST_PAGE_SIZE);
    install(fixture, "id1/music/cover", ".ogg", writer_bytes(&file));
    assert_ok(music_play(fixture->music, "cover", true, &fixture->error), fixture->error);
    assert_near(next_amplitude(fixture, QUARTER / 2), 0.25, 0.01);

    size_t book = 0;
    while (memcmp(file.data + book, "BCV", 3) != 0)
        book++;
    memset(file.data + book + 3, 0xFF, 5); /* its dimensions and its entries */
    install(fixture, "id1/music/huge", ".ogg", writer_bytes(&file));
    assert_false(music_play(fixture->music, "huge", true, &fixture->error));
    writer_free(&file);
}

static void a_piece_of_a_few_frames_plays_once(void **state)
{
    Fixture *fixture = *state;
    Writer file = {0};
    tone_wav_begin(&file, 1, 1, FILE_RATE, 16);
    tone_wav_chunk(&file, "data", (const int16_t[2]){0}, 2 * sizeof(int16_t));
    install(fixture, "id1/music/hush", ".wav", writer_bytes(&file));
    writer_free(&file);
    assert_ok(music_play(fixture->music, "hush", true, &fixture->error), fixture->error);
    music_mix(fixture->music, 1, fixture->frames, QUARTER);
    assert_string_equal(music_status(fixture->music).file, "");
}

static void assert_is_both_tones(Fixture *fixture, const Sample *sample)
{
    assert_non_null(sample);
    assert_near(sample->frame_count, sample->rate / 4.0, 0);
    for (size_t i = 0; i < sample->frame_count; i++)
        fixture->frames[2 * i] = (float)sample->frames[i] / 32768;
    for (int hertz = 440; hertz <= 660; hertz += 220)
        assert_near(tone_fit(fixture->frames, sample->frame_count, 0, hertz, sample->rate).amplitude, 0.25, 0.02);
}

static void every_format_is_a_sound_effect_too_under_any_name(void **state)
{
    Fixture *fixture = *state;
    CapturedLog log = {0};
    Assets *assets = assets_create(fixture->files, (Jobs){0}, captured_log(&log));
    assets_set_sound_decoder(assets, packed_sample_load);
    for (size_t i = 0; music_extension(i) && !tone_is_module(music_extension(i)); i++) {
        char stem[NAME_SIZE], name[NAME_SIZE];
        text_format(stem, sizeof stem, "id1/sound/%zu", i);
        install(fixture, stem, music_extension(i), tone_file(fixture, music_extension(i)));
        text_format(name, sizeof name, "%zu%s", i, i % 2 ? ".wav" : music_extension(i));
        assert_is_both_tones(fixture, assets_acquire_sound(assets, name));
        assert_false(assets_acquire_sound(assets, name)->loops);
    }
    /* The tag takes the place of the encoder's name. */
    const Bytes plain = tone_file(fixture, ".ogg");
    uint8_t *tagged = arena_copy(&fixture->temp.arena, plain.data, plain.size);
    size_t at = 0;
    while (memcmp(tagged + at, "\3vorbis", 7) != 0)
        at++;
    const size_t length = tagged[at + 7];
    assert_true(length > 20);
    memset(tagged + at + 11, '0', length);
    memcpy(tagged + at + 11, "loop_start=", 11);
    memcpy(tagged + at + 11 + length - 3, "123", 3);
    install(fixture, "id1/sound/hum", ".wav", (Bytes){tagged, plain.size});
    const Sample *hum = assets_acquire_sound(assets, "hum.wav");
    assert_is_both_tones(fixture, hum);
    assert_true(hum->loops && hum->loop_start == 123);
    assert_int_equal(log.warnings, 0);

    install(fixture, "id1/sound/bad", ".ogg", LITERAL("OggS and no more"));
    assert_null(assets_acquire_sound(assets, "bad.ogg"));
    assert_contains(captured_text(&log), "sound/bad.ogg: damaged");
    assets_destroy(assets);
    captured_free(&log);
}

/* A ProTracker module of one pattern, 7.68 s long, which holds one note of a square wave of 16 bytes. At a period of
 * 428, an Amiga plays 3,546,895 / 428 bytes a second. */
static void a_module_plays_at_its_pitch_and_ends(void **state)
{
    Fixture *fixture = *state;
    size_t format = 0;
    while (music_extension(format) && !text_equal(music_extension(format), ".mod"))
        format++;
    uint8_t module[1084 + 1024 + 16] = {[43] = 8, [45] = 64, [49] = 8, [950] = 1, [1080] = 'M', '.',
                                        'K',      '.',       1,        0xAC,      0x10};
    memset(module + 1084 + 1024, 100, 8);
    memset(module + 1084 + 1024 + 8, 156, 8);
    install(fixture, "id1/music/track03", ".mod", (Bytes){module, sizeof module});
    assert_int_equal(music_play_track(fixture->music, 3, false, &fixture->error), music_extension(format) != NULL);
    if (!music_extension(format))
        return;
    music_mix(fixture->music, 1, fixture->frames, QUARTER);
    assert_true(tone_fit(fixture->frames, QUARTER, 0, 518, RATE).amplitude > 0.05);
    assert_true(tone_fit(fixture->frames, QUARTER, 0, 440, RATE).amplitude < 0.01);
    for (int second = 0; second < 8; second++) {
        assert_string_equal(music_status(fixture->music).file, "music/track03.mod");
        music_mix(fixture->music, 1, fixture->frames, RATE);
    }
    assert_string_equal(music_status(fixture->music).file, "");
    Sample sample;
    assert_false(
        packed_sample_load(fixture->files, "music/track03.mod", &fixture->temp.arena, &sample, &fixture->error));
}

#define MUSIC_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        MUSIC_TEST(every_format_loops_with_no_gap),
        MUSIC_TEST(a_piece_pauses_and_plays_to_its_end),
        MUSIC_TEST(a_mods_track_wins_even_if_it_is_misnamed),
        MUSIC_TEST(files_that_are_cut_short_are_refused_or_play_what_they_have),
        MUSIC_TEST(vorbis_comments_are_passed_over_and_a_huge_codebook_is_refused),
        MUSIC_TEST(a_piece_of_a_few_frames_plays_once),
        MUSIC_TEST(every_format_is_a_sound_effect_too_under_any_name),
        MUSIC_TEST(a_module_plays_at_its_pitch_and_ends),
    };
    return RUN_TESTS(tests);
}
