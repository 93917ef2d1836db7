#include "engine/base/random.h"
#include "renderer_gl/sort.h"
#include "tests/support/test.h"

static void items_come_out_in_order_and_ties_keep_theirs(void **state)
{
    static const uint32_t counts[] = {0, 1, 64, 65, 5000};
    static const uint64_t masks[] = {0, 0x0F, 0x0300000000000F00, 0x8000000000001FE0, UINT64_MAX};
    Random random = {7};
    SortItems items = {0}, room = {0};
    for (size_t i = 0; i < COUNT_OF(counts) * COUNT_OF(masks); i++) {
        const uint32_t count = counts[i / COUNT_OF(masks)];
        items.count = 0;
        for (uint32_t index = 0; index < count; index++) {
            const uint64_t high = random_bits(&random), order = high << 32 | random_bits(&random);
            assert_true(array_push(&items, (SortItem){order & masks[i % COUNT_OF(masks)], .index = index}));
        }
        sort_items(items.items, items.count, &room);
        for (size_t at = 1; at < items.count; at++) {
            const SortItem before = items.items[at - 1], item = items.items[at];
            assert_true(before.order < item.order || (before.order == item.order && before.index < item.index));
        }
    }
    array_free(&items);
    array_free(&room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_come_out_in_order_and_ties_keep_theirs),
    };
    return RUN_TESTS(tests);
}
