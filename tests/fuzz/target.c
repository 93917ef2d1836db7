#include "tests/fuzz/target.h"

#include "engine/base/writer.h"
#include "tests/formats/built_file.h"

#if defined(SCONCE_SANITIZE)
#include <sanitizer/asan_interface.h>
#endif

enum { DIVIDER_SIZE = sizeof FUZZ_DIVIDER - 1 };

const FuzzTarget *fuzz_target_at(size_t index)
{
    static const FuzzTarget *const targets[] = {&fuzz_archives, &fuzz_maps,   &fuzz_models, &fuzz_media,    &fuzz_progs,
                                                &fuzz_text,     &fuzz_client, &fuzz_server, &fuzz_catalogue};
    return index < COUNT_OF(targets) ? targets[index] : NULL;
}

void *fuzz_open(const FuzzTarget *target)
{
    void *state = calloc(1, target->state_size);
    assert_non_null(state);
    target->open(state);
    return state;
}

void fuzz_close(const FuzzTarget *target, void *state)
{
    target->close(state);
    free(state);
}

bool fuzz_run(const FuzzTarget *target, void *state, Bytes input)
{
    Arena arena = {0};
    const bool accepted = target->run(state, input, &arena);
    arena_free(&arena);
    return accepted;
}

void fuzz_seed_parts(FuzzSeeds *seeds, const Bytes *parts, size_t count)
{
    Writer out = {0};
    for (size_t i = 0; i < count; i++) {
        writer_put(&out, FUZZ_DIVIDER, i ? DIVIDER_SIZE : 0);
        writer_put(&out, parts[i].data, parts[i].size);
    }
    assert_true(array_push(&seeds->inputs, built_keep(&out, &seeds->arena)));
}

void fuzz_seeds_free(FuzzSeeds *seeds)
{
    array_free(&seeds->inputs);
    arena_free(&seeds->arena);
}

static size_t find_divider(Bytes input)
{
    for (size_t at = 0; at + DIVIDER_SIZE <= input.size; at++) {
        const uint8_t *mark = memchr(input.data + at + 1, '~', input.size - at - 1);
        if (!mark)
            break;
        at = (size_t)(mark - input.data) - 1;
        if (at + DIVIDER_SIZE <= input.size && memcmp(input.data + at, FUZZ_DIVIDER, DIVIDER_SIZE) == 0)
            return at;
    }
    return input.size;
}

Bytes fuzz_part(Bytes *rest, Arena *arena)
{
    const size_t size = find_divider(*rest), taken = size_min(size + DIVIDER_SIZE, rest->size);
    const Bytes part = {arena_copy(arena, rest->data, size), size};
    assert_non_null(part.data);
    if (taken)
        *rest = (Bytes){rest->data + taken, rest->size - taken};
    return part;
}

void fuzz_touch(const void *data, size_t size)
{
    assert_true(data || !size);
    const volatile uint8_t *bytes = data;
#if defined(SCONCE_SANITIZE)
    const volatile uint8_t *poisoned = __asan_region_is_poisoned((void *)data, size);
    if (poisoned)
        (void)*poisoned;
#endif
    if (size)
        (void)bytes[size - 1];
}

static bool is_digit(uint8_t letter)
{
    return letter >= '0' && letter <= '9';
}

static size_t replace_numeral(uint8_t *data, size_t size, size_t capacity, size_t at, Random *random)
{
    static const char *const numerals[] = {"0",     "-1",    "1",          "0.0001",     "255",         "256",
                                           "32768", "65536", "2147483647", "4294967295", "-2147483648", "1e20",
                                           "3e38",  "-3e38", "1e-42",      "1e999",      "nan",         "-inf"};
    while (at < size && !is_digit(data[at]))
        at++;
    size_t end = at;
    while (end < size && (is_digit(data[end]) || data[end] == '.'))
        end++;
    const Bytes numeral = bytes_of_text(numerals[random_below(random, COUNT_OF(numerals))]);
    if (at == size || size - (end - at) + numeral.size > capacity)
        return size;
    memmove(data + at + numeral.size, data + end, size - end);
    memcpy(data + at, numeral.data, numeral.size);
    return size - (end - at) + numeral.size;
}

size_t fuzz_mutate(uint8_t *data, size_t size, size_t capacity, Random *random)
{
    /* The last six, as floats: the two largest, infinity, NaN, a thousand million, and 2 to the 31st. */
    static const uint32_t edges[] = {0,          1,          2,          255,        0x7FFF,     0x8000,
                                     0xFFFF,     0x10000,    0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0xFFFFFFFE,
                                     0x7F7FFFFF, 0xFF7FFFFF, 0x7F800000, 0x7FC00000, 0x4E6E6B28, 0x4F000000};
    enum { HEADER_SIZE = 160 };
    if (size < 4)
        return size;
    const size_t reach = size_min(size - 3, random_below(random, 4) ? SIZE_MAX : HEADER_SIZE);
    size_t at = random_below(random, (uint32_t)reach);
    const uint32_t kind = random_below(random, 16), edge = edges[random_below(random, COUNT_OF(edges))];
    if (kind == 0)
        return at;
    if (kind <= 3)
        return replace_numeral(data, size, capacity, at, random);
    if (kind <= 7) {
        data[at] = (uint8_t)(kind <= 5 ? random_bits(random) : data[at] + random_below(random, 5) - 2);
        return size;
    }
    const size_t width = kind <= 9 ? 2 : 4;
    at -= kind % 2 ? at % width : 0;
    for (size_t i = 0; i < width; i++)
        data[at + i] = (uint8_t)(edge >> 8 * i);
    return size;
}
