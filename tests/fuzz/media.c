/* An image or a sound. An image is drawn, and a sound is played as music and mixed as an effect. */
#include "engine/base/text.h"
#include "engine/formats/images/image_read.h"
#include "engine/formats/models/sprite.h"
#include "engine/sound/mixer.h"
#include "engine/sound/music.h"
#include "engine/sound/packed_sample.h"
#include "tests/files/packs.h"
#include "tests/formats/built_file.h"
#include "tests/formats/images/image_files.h"
#include "tests/fuzz/screen.h"
#include "tests/fuzz/target.h"
#include "tests/sound/tones.h"

enum { RATE = 22050, FRAMES = 600, MOST_PIXELS_DRAWN = 1 << 12 };

typedef struct {
    FuzzScreen screen;
    TempFolder temp;
    Files *files;
} Media;

static void open_media(void *state)
{
    Media *media = state;
    fuzz_screen_open(&media->screen);
    media->temp = temp_create();
    assert_non_null(media->files = files_create((Log){0}));
    temp_write_text(&media->temp, "quake/id1/music/a", "");
    packs_mount(media->files, &media->temp, NULL);
}

static void close_media(void *state)
{
    Media *media = state;
    files_destroy(media->files);
    temp_destroy(&media->temp);
    fuzz_screen_close(&media->screen);
}

static bool show_image(FuzzScreen *screen, Bytes file, Arena *arena)
{
    Image image;
    Error error;
    if (!image_read(file, &screen->palette, arena, &image, &error))
        return false;
    const size_t pixels = (size_t)image.width * image.height;
    fuzz_touch(image.pixels, pixels * (image.format == IMAGE_RGBA ? 4 : 1));
    if (pixels > MOST_PIXELS_DRAWN)
        return true;
    if (image.format == IMAGE_INDEXED)
        fuzz_touch(image_expand(image, &screen->palette, EXPAND_LIT, true, arena).pixels, 4 * pixels);
    const SpriteImage frame = {image, -1, 1, 1, -1};
    const Sprite sprite = {.frames = &(SpriteFrame){{0, 1}}, .images = &frame, .frame_count = 1, .image_count = 1};
    fuzz_screen_upload(screen, built_model(model_of_sprite(&sprite), "a.spr", arena), 0);
    screen->renderer->release_models(screen->renderer);
    return true;
}

static void mix_effect(const Media *media, Bytes file, Arena *arena)
{
    Sample sample;
    Error error;
    if (!wav_parse(file, arena, &sample, &error) &&
        !packed_sample_load(media->files, "music/a", arena, &sample, &error))
        return;
    assert_true(!sample.loops || sample.loop_start < sample.frame_count);
    Mixer *mixer = mixer_create(RATE);
    assert_non_null(mixer);
    float frames[2 * FRAMES] = {0};
    mixer_start(mixer, &(SoundStart){&sample, .volume = 1});
    mixer_add_static(mixer, &sample, vec3(9, 9, 9), 1, 1);
    mixer_mix(mixer, frames, FRAMES);
    mixer_destroy(mixer);
}

static bool play_music(Media *media, Bytes file)
{
    /* A path that is made for each input would pile up in the folder's arena. */
    TempFolder folder = {media->temp.root};
    temp_write(&folder, "quake/id1/music/a", file);
    arena_free(&folder.arena);
    Music *music = music_create(media->files, RATE);
    assert_non_null(music);
    Error error;
    const bool plays = music_play(music, "a", true, &error);
    float frames[2 * FRAMES];
    for (int i = 0; i < 2; i++)
        music_mix(music, 1, frames, FRAMES);
    music_destroy(music);
    return plays;
}

static bool run(void *state, Bytes input, Arena *arena)
{
    static const char *const sounds[] = {"RIFF", "OggS", "fLaC", "ID3", "\xFF\xFB"};
    Media *media = state;
    Reader in = reader_over(input);
    for (size_t i = 0; i < COUNT_OF(sounds); i++) {
        if (reader_match(&in, sounds[i])) {
            const bool plays = play_music(media, input);
            mix_effect(media, input, arena);
            return plays;
        }
    }
    return show_image(&media->screen, input, arena);
}

static void seed_images(FuzzSeeds *seeds, Arena *arena)
{
    Bytes files[FOUR_COLOUR_FILES];
    image_files_four_colours(files, arena);
    for (size_t i = 0; i < FOUR_COLOUR_FILES; i++)
        FUZZ_SEED(seeds, files[i]);
    FUZZ_SEED(seeds, LITERAL("\2\0\0\0\2\0\0\0\0\1\2\xC8"));
    FUZZ_SEED(seeds, image_files_written((Image){2, 2, IMAGE_RGBA, four_colours}, IMAGE_FILE_JPEG, arena));
    static const char *const codes[] = {"DXT1", "DXT3", "DXT5"};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        FUZZ_SEED(seeds, image_files_dds(3, codes[i], LITERAL("0123456789abcdef"), arena));
    FUZZ_SEED(seeds, image_files_bc7(0x123456789ABCDEF1, 0xFEDCBA987654321, arena));
}

static void seed(void *state, FuzzSeeds *seeds)
{
    static const struct {
        uint32_t format, channels, rate, bits;
    } waves[] = {{1, 1, 11025, 8}, {1, 2, 22050, 16}, {1, 3, 44100, 24}, {3, 1, 8000, 32}, {3, 2, 48000, 64}};
    Arena *arena = &seeds->arena;
    seed_images(seeds, arena);
    for (size_t i = 0; i < COUNT_OF(waves); i++) {
        Writer wav = {0};
        tone_wav_begin(&wav, waves[i].format, waves[i].channels, waves[i].rate, waves[i].bits);
        tone_wav_chunk(&wav, "data", "a quick brown fox jumps over the lazy dog, twice.", 49);
        tone_wav_chunk(&wav, "cue ", (uint8_t[28]){1, [24] = 1}, 28);
        tone_wav_chunk(&wav, "LIST", (uint8_t[24]){[16] = 2, [20] = 'm', 'a', 'r', 'k'}, 24);
        FUZZ_SEED(seeds, built_keep(&wav, arena));
    }
    for (size_t i = 0; music_extension(i) && !tone_is_module(music_extension(i)); i++) {
        char path[PATH_SIZE];
        text_format(path, sizeof path, TEST_SOURCE_DIR "/sound/tones/tone%s", music_extension(i));
        const Bytes tone = test_read_file(path, arena);
        if (tone.size)
            FUZZ_SEED(seeds, tone);
    }
}

const FuzzTarget fuzz_media = {"media", sizeof(Media), open_media, close_media, seed, run};
