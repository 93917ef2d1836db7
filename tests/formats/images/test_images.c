#include "engine/base/reader.h"
#include "engine/formats/checksum.h"
#include "engine/formats/images/image_decoders.h"
#include "tests/formats/built_file.h"
#include "tests/formats/images/image_files.h"
#include "tests/support/test.h"

static Image must_read(Bytes file, const Palette *palette, Arena *arena)
{
    Image image;
    Error error;
    assert_ok(image_read(file, palette, arena, &image, &error), error);
    assert_int_equal(image_count_pixels(file), image.width * image.height);
    return image;
}

static void every_format_gives_the_same_pixels_and_refuses_to_be_cut_short(void **state)
{
    Arena arena = {0};
    Bytes files[FOUR_COLOUR_FILES];
    image_files_four_colours(files, &arena);
    for (size_t i = 0; i < FOUR_COLOUR_FILES; i++) {
        Image image = must_read(files[i], NULL, &arena);
        assert_true(image.width == 2 && image.height == 2 && image.format == IMAGE_RGBA);
        assert_memory_equal(image.pixels, four_colours, sizeof four_colours);
        Error error;
        assert_false(
            image_read((Bytes){files[i].data, files[i].size - (i == 6 ? 20 : 2)}, NULL, &arena, &image, &error));
        assert_contains(error.text, "cut off");
    }
    arena_free(&arena);
}

static void images_in_the_games_palette_stay_indexed(void **state)
{
    Arena arena = {0};
    const Bytes files[] = {LITERAL("\2\0\0\0\2\0\0\0\0\1\2\xC8"),
                           image_files_pcx(1, LITERAL("\0\1\2\xC1\xC8"), &arena)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const Image image = must_read(files[i], &four_palette, &arena);
        assert_int_equal(image.format, IMAGE_INDEXED);
        assert_memory_equal(image_expand(image, &four_palette, EXPAND_ALL, false, &arena).pixels, four_colours, 16);
    }
    arena_free(&arena);
}

static void written_files_keep_alpha_and_jpeg_comes_close(void **state)
{
    Arena arena = {0};
    const Image image = {1, 1, IMAGE_RGBA, (const uint8_t[]){200, 100, 50, 25}};
    static const char *const extensions[] = {".PNG", "tga", "jpeg"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        ImageFileKind kind;
        assert_true(image_file_kind(extensions[i], &kind));
        const uint8_t *pixel = must_read(image_files_written(image, kind, &arena), NULL, &arena).pixels;
        assert_vec3_near(vec3(pixel[0], pixel[1], pixel[2]), vec3(200, 100, 50), kind == IMAGE_FILE_JPEG ? 2 : 0);
        assert_int_equal(pixel[3], kind == IMAGE_FILE_JPEG ? 255 : 25);
    }
    arena_free(&arena);
}

static void block_compression_mixes_its_two_ends(void **state)
{
    /* The first row picks entries 0 to 3 of a block from red to blue, or from blue to red. */
    const struct {
        const char *code;
        Bytes block;
        uint8_t row[16];
    } cases[] = {
        {"DXT1", LITERAL("\0\xF8\x1F\0\xE4\0\0\0"), {255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255}},
        {"DXT1", LITERAL("\x1F\0\0\xF8\xE4\0\0\0"), {0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0}},
        {"DXT3",
         LITERAL("\x10\xF8\0\0\0\0\0\0\x1F\0\0\xF8\xE4\0\0\0"),
         {0, 0, 255, 0, 255, 0, 0, 17, 85, 0, 170, 136, 170, 0, 85, 255}},
        {"DXT5", LITERAL("\x8C\0\x88\x0E\0\0\0\0\0\0\0\0\0\0\0\0"), {[3] = 140, [7] = 0, [11] = 120, [15] = 20}},
        {"DXT5", LITERAL("\0\x64\x88\x0E\0\0\0\0\0\0\0\0\0\0\0\0"), {[3] = 0, [7] = 100, [11] = 20, [15] = 255}},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_memory_equal(must_read(image_files_dds(4, cases[i].code, cases[i].block, &arena), NULL, &arena).pixels,
                            cases[i].row, 16);
    arena_free(&arena);
}

static void each_bc7_mode_decodes_as_pillow_does(void **state)
{
    static const struct {
        uint64_t low, high;
        uint16_t crc_of_pixels;
    } blocks[] = {
        {0x2F6EA12479D67FFB, 0x42C6C6D316A53695, 0x07A7}, {0xA9ED6FD57AD58692, 0xE56E4A7A6A6A03F7, 0xC197},
        {0xA595C7ED0179A534, 0xD84491E88633FECC, 0x8C62}, {0x8A8529F035EFA258, 0x81F9C58D6645FA9E, 0x4EC8},
        {0xA0071D884CA0C890, 0x22C484E77FA3A671, 0x04E5}, {0xE5C0E1BFB8A51DA0, 0x9F50ED5E18CC1D2D, 0x82C0},
        {0x5A506BEB112B3AC0, 0xD54E413CF9245846, 0x7DC5}, {0x6BF1E1A399F82A80, 0x5F3D86268ECC45DC, 0x1272},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        const Image image = must_read(image_files_bc7(blocks[i].low, blocks[i].high, &arena), NULL, &arena);
        assert_int_equal(checksum_crc16((Bytes){image.pixels, 64}), blocks[i].crc_of_pixels);
    }
    arena_free(&arena);
}

static void a_huge_claim_is_refused_before_any_room_is_made(void **state)
{
    Arena arena = {0}, untouched = {0};
    Image image;
    Error error;
    const Bytes png = image_files_written((Image){2, 2, IMAGE_RGBA, four_colours}, IMAGE_FILE_PNG, &arena);
    assert_false(image_read(built_patched(png, 16, 0x00400000, &arena), NULL, &untouched, &image, &error));
    assert_contains(error.text, "is 16384 by 2 pixels");
    assert_false(
        image_read(image_files_dds(8192, "DXT1", LITERAL("12345678"), &arena), NULL, &untouched, &image, &error));
    assert_false(image_read(image_files_dds(4, "ATI2", LITERAL("12345678"), &arena), NULL, &untouched, &image, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    assert_int_equal(arena_size(&untouched), 0);
    arena_free(&arena);
}

static Bytes with_inserted(Bytes file, size_t at, Bytes piece, int copies, Arena *arena)
{
    Writer out = {0};
    writer_put(&out, file.data, at);
    while (copies-- > 0)
        writer_put(&out, piece.data, piece.size);
    writer_put(&out, file.data + at, file.size - at);
    return built_keep(&out, arena);
}

static void a_png_is_unpacked_no_further_than_its_pixels_reach(void **state)
{
    enum { SIDE = 512, WIDTH_AT = 16, HEIGHT_AT = 20 };
    Arena arena = {0};
    const Image clear = {SIDE, SIDE, IMAGE_RGBA, arena_alloc(&arena, SIDE * SIDE, 4)};
    const Bytes png = image_files_written(clear, IMAGE_FILE_PNG, &arena);
    Writer unpacked = {0};
    Image image;
    Error error;
    assert_ok(image_unpack_png(built_patched(png, HEIGHT_AT, 0x01000000, &arena), SIDE, 1, &unpacked, &error), error);
    assert_between(unpacked.size, 4 * SIDE, 4 * SIDE + 100);
    assert_int_equal(must_read(writer_bytes(&unpacked), NULL, &arena).height, 1);
    assert_false(image_read(built_patched(png, WIDTH_AT, 0x00200000, &arena), NULL, &arena, &image, &error));
    assert_contains(error.text, "cut off");
    writer_free(&unpacked);
    arena_free(&arena);
}

static void a_jpeg_is_checked_before_it_is_decoded(void **state)
{
    const struct {
        Bytes segment;
        int copies;
        bool at_end;
        const char *cause;
    } cases[] = {
        {LITERAL("\xFF\xDA\0\x08\1\1\0\0\x3F\0"), IMAGE_MOST_JPEG_SCANS, true, "limit of 64 JPEG scans"},
        {LITERAL("\xFF\xDA\0\x08\1\1\x33\0\x3F\0"), 1, true, "faulty"}, /* uses tables that are not there */
        {LITERAL("\xFF\xC0\0\x0B\x08\x20\0\x20\0\1\1\x11\0"), 1, false, "is cut off"}, /* 8,192 pixels a side */
    };
    Arena arena = {0};
    const Bytes jpeg = image_files_written((Image){2, 2, IMAGE_RGBA, four_colours}, IMAGE_FILE_JPEG, &arena);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t at = cases[i].at_end ? jpeg.size - 2 : 2;
        Error error;
        assert_false(image_check_jpeg(with_inserted(jpeg, at, cases[i].segment, cases[i].copies, &arena), &error));
        assert_contains(error.text, cases[i].cause);
    }
    arena_free(&arena);
}

static bool check_image(Bytes file, Arena *arena)
{
    Image image;
    Error error;
    if (!image_read(file, NULL, arena, &image, &error))
        return false;
    /* The copy is for AddressSanitizer, which catches a read past the pixels. */
    assert_non_null(
        arena_copy(arena, image.pixels, (size_t)image.width * image.height * (image.format == IMAGE_RGBA ? 4 : 1)));
    return true;
}

static void a_damaged_image_is_refused_or_has_all_its_pixels(void **state)
{
    Arena arena = {0};
    Bytes files[FOUR_COLOUR_FILES];
    image_files_four_colours(files, &arena);
    for (size_t i = 0; i < FOUR_COLOUR_FILES; i++)
        built_damage(files[i], 500, check_image);
    built_damage(image_files_bc7(0x123456789ABCDEF1, 0xFEDCBA987654321, &arena), 1000, check_image);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_pixels_and_refuses_to_be_cut_short),
        cmocka_unit_test(images_in_the_games_palette_stay_indexed),
        cmocka_unit_test(written_files_keep_alpha_and_jpeg_comes_close),
        cmocka_unit_test(block_compression_mixes_its_two_ends),
        cmocka_unit_test(each_bc7_mode_decodes_as_pillow_does),
        cmocka_unit_test(a_huge_claim_is_refused_before_any_room_is_made),
        cmocka_unit_test(a_png_is_unpacked_no_further_than_its_pixels_reach),
        cmocka_unit_test(a_jpeg_is_checked_before_it_is_decoded),
        cmocka_unit_test(a_damaged_image_is_refused_or_has_all_its_pixels),
    };
    return RUN_TESTS(tests);
}
