#include "renderer_gl/sort.h"

#include <string.h>

enum { FEW_ITEMS = 64 };
enum { DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS, MOST_DIGITS = 64 / DIGIT_BITS };

static void sort_by_insertion(SortItem *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const SortItem item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].order > item.order; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

/* Finds the fewest digits that cover every bit in which the items differ. Returns how many. */
static int find_digits(const SortItem *items, size_t count, int shifts[MOST_DIGITS])
{
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= items[i].order ^ items[0].order;
    int digits = 0;
    for (int shift = 0; shift < 64;)
        if (differing >> shift & 1) {
            shifts[digits++] = shift;
            shift += DIGIT_BITS;
        } else {
            shift++;
        }
    return digits;
}

static inline size_t digit_of(const SortItem *item, int shift)
{
    return item->order >> shift & (DIGIT_VALUES - 1);
}

/* Neighbours often have the same digit, so each would wait for the previous one's counter. Working from both ends
 * halves that wait. */
static void sort_by_digit(SortItem *to, const SortItem *from, size_t count, int shift)
{
    uint32_t front[DIGIT_VALUES] = {0}, back[DIGIT_VALUES] = {0};
    const size_t half = count / 2;
    for (size_t i = 0; i < half; i++) {
        front[digit_of(&from[i], shift)]++;
        back[digit_of(&from[count - 1 - i], shift)]++;
    }
    front[digit_of(&from[half], shift)] += count % 2;
    for (uint32_t digit = 0, end = 0; digit < DIGIT_VALUES; digit++) {
        const uint32_t start = end;
        end += front[digit] + back[digit];
        front[digit] = start;
        back[digit] = end;
    }
    for (size_t i = 0; i < half; i++) {
        to[front[digit_of(&from[i], shift)]++] = from[i];
        to[--back[digit_of(&from[count - 1 - i], shift)]] = from[count - 1 - i];
    }
    if (count % 2)
        to[front[digit_of(&from[half], shift)]] = from[half];
}

void sort_items(SortItem *items, size_t count, SortItems *room)
{
    if (count <= FEW_ITEMS) {
        sort_by_insertion(items, count);
        return;
    }
    if (!array_reserve(room, count))
        return;
    int shifts[MOST_DIGITS];
    const int digits = find_digits(items, count, shifts);
    SortItem *from = items, *to = room->items;
    for (int digit = 0; digit < digits; digit++) {
        sort_by_digit(to, from, count, shifts[digit]);
        SortItem *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *from);
}
