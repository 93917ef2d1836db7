#include "tests/formats/built_file.h"

#include "engine/base/random.h"
#include "tests/support/test.h"

#include <string.h>

void built_name(Writer *out, const char *name, size_t width)
{
    const size_t length = name ? size_min(strlen(name), width) : 0;
    writer_put(out, name, length);
    writer_zeros(out, width - length);
}

Bytes built_keep(Writer *out, Arena *arena)
{
    const Bytes kept = {arena_copy(arena, out->data, out->size), out->size};
    assert_true(kept.data && !out->failed);
    writer_free(out);
    return kept;
}

Model *built_model(Model model, const char *name, Arena *arena)
{
    model.name = name;
    Model *kept = arena_copy(arena, &model, sizeof model);
    assert_non_null(kept);
    /* The renderer knows a model by its handle even after releasing it, so no two in an arena may share one. */
    kept->id = (Handle){0, (uint32_t)(uintptr_t)kept | 1};
    return kept;
}

Bytes built_patched(Bytes file, size_t offset, uint32_t value, Arena *arena)
{
    Writer out = {0};
    assert_true(offset + 4 <= file.size);
    writer_put(&out, file.data, file.size);
    writer_patch_u32(&out, offset, value);
    return built_keep(&out, arena);
}

static Bytes damaged_copy(Bytes file, Random *random, Arena *arena)
{
    static const uint32_t edge_cases[] = {0,       1,          2,          255,        0x7FFF,     0xFFFF,
                                          0x10000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x7F800000, 0x7F7FFFFF};
    for (uint32_t changes = 1 + random_below(random, 3); changes > 0; changes--) {
        /* Half of the changes fall in the header, where the counts are. */
        const uint32_t reach = (uint32_t)size_min(file.size - 3, random_below(random, 2) ? SIZE_MAX : 160);
        const uint32_t offset = random_below(random, reach);
        if (random_below(random, 2)) {
            file = built_patched(file, offset & ~3U, edge_cases[random_below(random, COUNT_OF(edge_cases))], arena);
        } else {
            uint8_t *copy = arena_copy(arena, file.data, file.size);
            copy[offset] = (uint8_t)random_bits(random);
            file.data = copy;
        }
    }
    return file;
}

void built_damage(Bytes file, int rounds, DamageCheck *check)
{
    Random random = {file.size};
    Arena arena = {0};
    assert_true(check(file, &arena));
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
        arena_free(&arena);
        refused += !check(damaged_copy(file, &random, &arena), &arena);
    }
    for (size_t size = 0; size < file.size; size += 1 + file.size / rounds) {
        arena_free(&arena);
        refused += !check((Bytes){arena_copy(&arena, file.data, size), size}, &arena);
    }
    arena_free(&arena);
    assert_true(refused > 0);
}
