#include "engine/base/arena.h"
#include "engine/base/array.h"
#include "engine/base/name_map.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/base/writer.h"
#include "tests/support/test.h"

#include <string.h>

static void arena_gives_zeroed_memory_again_after_a_reset_without_growing(void **state)
{
    Arena arena = {0};
    size_t held = 0;
    for (int round = 0; round < 3; round++) {
        for (size_t size = 1; size < 1000000; size *= 3) {
            uint8_t *bytes = ARENA_NEW(&arena, uint8_t, size);
            assert_int_equal((uintptr_t)bytes % 16, 0);
            assert_int_equal(bytes[0] | bytes[size - 1], 0);
            memset(bytes, 0xFF, size);
        }
        if (round)
            assert_int_equal(arena_size(&arena), held);
        held = arena_size(&arena);
        arena_reset(&arena);
    }
    assert_null(arena_alloc(&arena, SIZE_MAX / 2, 8));
    arena_free(&arena);
}

static void array_keeps_its_order_through_growth_and_removal(void **state)
{
    ARRAY(int) numbers = {0};
    for (int i = 0; i < 100; i++)
        assert_true(array_push(&numbers, i));
    array_remove(&numbers, 10, 80);
    assert_int_equal(numbers.count, 20);
    assert_int_equal(numbers.items[9], 9);
    assert_int_equal(numbers.items[10], 90);
    assert_true(array_extend(&numbers, 21));
    assert_int_equal(numbers.items[20], 0);
    assert_null(array_add(&numbers, SIZE_MAX - 5));
    array_free(&numbers);
}

static void name_map_finds_what_is_left_after_removals_in_any_case(void **state)
{
    char names[500][16];
    NameMap map = {0};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        text_format(names[i], sizeof names[i], "Name%u", i);
        assert_true(name_map_set(&map, names[i], i));
    }
    for (size_t i = 0; i < COUNT_OF(names); i += 2)
        name_map_remove(&map, names[i]);
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        char upper[16];
        text_format(upper, sizeof upper, "NAME%u", i);
        uint32_t value = 0;
        assert_int_equal(name_map_find(&map, upper, &value), i % 2);
        assert_int_equal(value, i % 2 ? i : 0);
    }
    name_map_free(&map);
}

static void reader_reads_what_writer_wrote_and_fails_for_good_past_the_end(void **state)
{
    Writer out = {0};
    writer_u16(&out, 0xFFFE);
    writer_f32(&out, 1.5f);
    writer_text(&out, "ogre");
    writer_u8(&out, 0x80);
    assert_memory_equal(out.data, "\xFE\xFF\x00\x00\xC0\x3Fogre", 11);

    Reader in = reader_over(writer_bytes(&out));
    assert_int_equal(reader_i16(&in), -2);
    assert_near(reader_f32(&in), 1.5, 0);
    assert_string_equal(reader_text(&in), "ogre");
    assert_false(in.failed);
    assert_int_equal(reader_u32(&in), 0);
    assert_int_equal(reader_u8(&in), 0);
    assert_true(in.failed);
    writer_free(&out);
}

static void sparse_memory_of_any_size_comes_back_and_its_zeros_are_left_out(void **state)
{
    uint8_t memory[300] = {[0] = 1, [31] = 2, [112] = 3, [255] = 4, [299] = 5}, copy[sizeof memory];
    Writer out = {0};
    for (size_t size = 1; size <= sizeof memory; size++) {
        writer_clear(&out);
        writer_put_sparse(&out, memory, size);
        memset(copy, 9, sizeof copy);
        Reader in = reader_over(writer_bytes(&out));
        reader_copy_sparse(&in, copy, size);
        assert_memory_equal(copy, memory, size);
        assert_int_equal(reader_remaining(&in), 0);
    }
    assert_true(out.size < sizeof memory / 2);
    writer_free(&out);
}

static void a_writer_that_is_mostly_room_keeps_its_bytes_as_it_grows(void **state)
{
    Writer out = {0};
    writer_put(&out, "kept", 4);
    for (size_t room = 100; room < 1000000; room *= 7) {
        assert_non_null(writer_make_room(&out, room));
        assert_true(out.capacity > out.size + room);
        assert_int_equal(out.size, 4);
        assert_memory_equal(out.data, "kept", 4);
    }
    writer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_gives_zeroed_memory_again_after_a_reset_without_growing),
        cmocka_unit_test(array_keeps_its_order_through_growth_and_removal),
        cmocka_unit_test(name_map_finds_what_is_left_after_removals_in_any_case),
        cmocka_unit_test(reader_reads_what_writer_wrote_and_fails_for_good_past_the_end),
        cmocka_unit_test(a_writer_that_is_mostly_room_keeps_its_bytes_as_it_grows),
        cmocka_unit_test(sparse_memory_of_any_size_comes_back_and_its_zeros_are_left_out),
    };
    return RUN_TESTS(tests);
}
