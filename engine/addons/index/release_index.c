#include "engine/addons/index/release_index.h"

#include "engine/addons/index/release_read.h"
#include "engine/base/charset.h"
#include "engine/base/text.h"

#include <stdlib.h>
#include <string.h>

static bool add_record(ReleaseIndex *index, const AddonServer *server, const cJSON *record, Error *error)
{
    Release release;
    if (!release_read(record, server, &index->arena, &release, error)) {
        index->skipped++;
        return error->kind == ERROR_FORMAT;
    }
    if (name_map_find(&index->by_name, release.id, NULL))
        return true;
    if (index->releases.count == INDEX_MOST_RELEASES)
        return error_set(error, ERROR_LIMIT, "lists more than the limit of %d releases", INDEX_MOST_RELEASES);
    return (name_map_set(&index->by_name, release.id, (uint32_t)index->releases.count) &&
            array_push(&index->releases, release)) ||
           error_out_of_memory(error);
}

static bool add_list(ReleaseIndex *index, const AddonServer *server, Bytes reply, size_t *records, Error *error)
{
    cJSON *list = json_parse(reply, error);
    bool added = list && (cJSON_IsArray(json_member(list, "addons")) ||
                          error_set(error, ERROR_FORMAT, "is not a list of add-ons"));
    for (const cJSON *record = json_first(list, "addons"); added && record; record = record->next, ++*records)
        added = add_record(index, server, record, error);
    cJSON_Delete(list);
    return added;
}

/* Quaddicted's records come as an array, and the re-release's inside an object. */
static bool is_array(Bytes reply)
{
    size_t at = 0;
    while (at < reply.size && reply.data[at] <= ' ')
        at++;
    return at < reply.size && reply.data[at] == '[';
}

bool release_index_add(ReleaseIndex *index, const AddonServer *server, Bytes replies, size_t *records, Error *error)
{
    *records = 0;
    if (server->is_list && !is_array(replies))
        return add_list(index, server, replies, records, error);
    for (cJSON *record; (record = json_next_object(&replies, error)) != NULL; ++*records) {
        const bool added = add_record(index, server, record, error);
        cJSON_Delete(record);
        if (!added)
            return false;
    }
    return error->kind == ERROR_NONE;
}

/* From the smallest, with any other word after them. */
static int size_rank(const char *size)
{
    static const char *const sizes[] = {"tiny", "small", "medium", "large", "huge"};
    int rank = 0;
    while (rank < (int)COUNT_OF(sizes) && !text_equal_fold(size, sizes[rank]))
        rank++;
    return rank;
}

/* What a release is sorted by: the number, then the text with "" last, and then the title. */
typedef struct {
    int64_t number;
    const char *text;
    const Release *release;
} SortKey;

static const char *first_of(const Release *release, Facet facet)
{
    return release->facets[facet].count ? release->facets[facet].items[0] : "";
}

static int64_t date_number(const char *date)
{
    int64_t number = 0;
    int digits = 0;
    for (; *date && digits < 8; date++)
        if (*date >= '0' && *date <= '9')
            number = 10 * number + (*date - '0'), digits++;
    for (; digits < 8; digits++)
        number *= 10;
    return number;
}

static SortKey sort_key(const Release *release, ReleaseOrder order)
{
    const int64_t numbers[ORDER_COUNT] = {[ORDER_NEWEST] = -date_number(release->date),
                                          [ORDER_OLDEST] = date_number(release->date),
                                          [ORDER_MAP_SIZE] = size_rank(first_of(release, FACET_SIZE)),
                                          [ORDER_BYTES] = (int64_t)release->bytes};
    const char *const texts[ORDER_COUNT] = {[ORDER_AUTHOR] = first_of(release, FACET_AUTHOR),
                                            [ORDER_KIND] = first_of(release, FACET_KIND),
                                            [ORDER_THEME] = first_of(release, FACET_THEME)};
    return (SortKey){numbers[order], texts[order] ? texts[order] : "", release};
}

static int compare_keys(const void *a, const void *b)
{
    const SortKey *first = a, *second = b;
    if (first->number != second->number)
        return first->number < second->number ? -1 : 1;
    int order = !*first->text - !*second->text;
    order = order ? order : text_compare_fold(first->text, second->text);
    order = order ? order : text_compare_fold(first->release->title, second->release->title);
    return order ? order : (first->release > second->release) - (first->release < second->release);
}

static bool sort_releases(ReleaseIndex *index)
{
    const size_t count = index->releases.count;
    SortKey *keys = calloc(count + 1, sizeof *keys);
    bool fits = keys != NULL;
    for (ReleaseOrder order = 0; fits && order < ORDER_COUNT; order++) {
        for (size_t i = 0; i < count; i++)
            keys[i] = sort_key(&index->releases.items[i], order);
        qsort(keys, count, sizeof *keys, compare_keys);
        for (size_t i = 0; fits && i < count; i++)
            fits = array_push(&index->orders[order], keys[i].release);
    }
    free(keys);
    return fits;
}

static int compare_names(const void *a, const void *b)
{
    return text_compare_fold(((const FacetValue *)a)->name, ((const FacetValue *)b)->name);
}

static int compare_years(const void *a, const void *b)
{
    return -compare_names(a, b);
}

static int compare_sizes(const void *a, const void *b)
{
    const int order = size_rank(((const FacetValue *)a)->name) - size_rank(((const FacetValue *)b)->name);
    return order ? order : compare_names(a, b);
}

static bool count_facet(ReleaseIndex *index, Facet facet)
{
    NameMap places = {0};
    bool fits = true;
    for (size_t i = 0; fits && i < index->releases.count; i++) {
        const Texts names = index->releases.items[i].facets[facet];
        for (size_t n = 0; fits && n < names.count; n++) {
            uint32_t place = (uint32_t)index->facets[facet].count;
            if (name_map_find(&places, names.items[n], &place))
                index->facets[facet].items[place].count++;
            else
                fits = name_map_set(&places, names.items[n], (uint32_t)index->facets[facet].count) &&
                       array_push(&index->facets[facet], (FacetValue){names.items[n], 1});
        }
    }
    name_map_free(&places);
    if (index->facets[facet].count)
        qsort(index->facets[facet].items, index->facets[facet].count, sizeof(FacetValue),
              facet == FACET_YEAR   ? compare_years
              : facet == FACET_SIZE ? compare_sizes
                                    : compare_names);
    return fits;
}

static const Release *look_up(const ReleaseIndex *index, const NameMap *map, const char *name)
{
    uint32_t place;
    return name_map_find(map, name, &place) ? &index->releases.items[place] : NULL;
}

/* Of two that have one name, the first keeps it, unless it cannot be downloaded. */
static bool add_name(ReleaseIndex *index, const char *name, uint32_t place)
{
    const Release *holder = name ? look_up(index, &index->by_name, name) : NULL;
    return name && ((holder && (holder->urls.count || text_equal_fold(holder->id, name))) ||
                    name_map_set(&index->by_name, name, place));
}

static bool add_names(ReleaseIndex *index, uint32_t place)
{
    Release *release = &index->releases.items[place];
    const char *name = release->file_name;
    if (!add_name(index, name, place) ||
        !add_name(index, arena_copy_text_n(&index->arena, name, (size_t)(path_extension(name) - name)), place))
        return false;
    if (!*release->package)
        return true;
    release->next_version = release_index_versions(index, release->package);
    const bool owns_game = *release->game && !release->depends.count && !release->dependencies.count;
    return name_map_set(&index->by_package, release->package, place) &&
           (!owns_game || name_map_set(&index->by_game, release->game, place));
}

bool release_index_finish(ReleaseIndex *index)
{
    bool fits = sort_releases(index);
    for (Facet facet = 0; fits && facet < FACET_COUNT; facet++)
        fits = count_facet(index, facet);
    for (uint32_t place = 0; fits && place < index->releases.count; place++)
        fits = add_names(index, place);
    return fits;
}

void release_index_free(ReleaseIndex *index)
{
    for (size_t order = 0; order < ORDER_COUNT; order++)
        array_free(&index->orders[order]);
    for (size_t facet = 0; facet < FACET_COUNT; facet++)
        array_free(&index->facets[facet]);
    name_map_free(&index->by_name);
    name_map_free(&index->by_package);
    name_map_free(&index->by_game);
    array_free(&index->releases);
    arena_free(&index->arena);
    *index = (ReleaseIndex){0};
}

const Release *release_index_find(const ReleaseIndex *index, const char *name)
{
    return look_up(index, &index->by_name, name);
}

const Release *release_index_versions(const ReleaseIndex *index, const char *package)
{
    return look_up(index, &index->by_package, package);
}

const Release *release_index_owner(const ReleaseIndex *index, const char *game)
{
    return look_up(index, &index->by_game, game);
}

const Release *release_index_newer(const ReleaseIndex *index, const Release *release)
{
    const Release *newest = release;
    for (const Release *other = release_index_versions(index, release->package); other; other = other->next_version) {
        const int order = release_compare_versions(other->version, newest->version);
        if (!other->is_withdrawn && (order > 0 || (order == 0 && newest != release && !other->is_patch)))
            newest = other;
    }
    return newest == release ? NULL : newest;
}

bool release_index_search(const ReleaseIndex *index, const ReleaseQuery *query, const char *words, ReleaseList *found)
{
    /* The words, in small letters, each with a NUL after it. */
    char wanted[NAME_SIZE];
    charset_fold(wanted, sizeof wanted, words);
    const size_t length = strlen(wanted);
    for (size_t i = 0; i < length; i++)
        wanted[i] = (char)(wanted[i] == ' ' ? '\0' : wanted[i]);

    const ReleaseList *all = &index->orders[query->order];
    found->count = 0;
    if (!array_reserve(found, all->count))
        return false;
    /* Those that have a word only outside their title gather at the far end, backwards, and then follow the rest. */
    size_t others = all->count;
    for (size_t i = 0; i < all->count; i++) {
        const Release *release = all->items[i];
        bool fits = true, is_in_title = true;
        for (const char *word = wanted; fits && word < wanted + length; word += strlen(word) + 1) {
            const char *at = strstr(release->search_text, word);
            fits = at != NULL;
            is_in_title &= fits && at < release->search_text + release->title_length;
        }
        for (size_t facet = 0; fits && facet < FACET_COUNT; facet++)
            fits = !query->facets[facet][0] || texts_have(release->facets[facet], query->facets[facet]);
        if (fits)
            found->items[is_in_title ? found->count++ : --others] = release;
    }
    for (size_t low = others, high = all->count; low + 1 < high; low++) {
        const Release *swapped = found->items[low];
        found->items[low] = found->items[--high];
        found->items[high] = swapped;
    }
    while (others < all->count)
        found->items[found->count++] = found->items[others++];
    return true;
}
