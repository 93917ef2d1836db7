#include "engine/addons/index/plain_text.h"
#include "engine/base/text.h"
#include "tests/addons/records.h"
#include "tests/support/test.h"

#include <string.h>

static void assert_found(const ReleaseIndex *index, ReleaseQuery query, const char *words, const char *expected)
{
    ReleaseList found = {0};
    char names[256] = "";
    assert_true(release_index_search(index, &query, words, &found));
    for (size_t i = 0; i < found.count; i++)
        text_format(names + strlen(names), 2, "%c", found.items[i]->file_name[0]);
    assert_string_equal(names, expected);
    array_free(&found);
}

static void releases_are_searched_filtered_and_sorted(void **state)
{
    Writer list = {0};
    ReleaseIndex index = {0};
    records_add(&list, '1', "a", ",'title=Zed Keep','author=Ann','type=map','map_size=large','release_date=1997-05-01'",
                ",'bytes':30");
    records_add(&list, '2', "b",
                ",'title=dark keep','author=Bo','author=ann','type=mod','theme=base','map_size=tiny',"
                "'release_date=2021-01-01'",
                ",'bytes':10");
    records_add(&list, '3', "c",
                ",'title=M\xC3\x93"
                "at','type=episode','theme=castle','release_date=2021-03-01'",
                ",'bytes':20");
    records_add(&list, '3', "again", "", "");
    records_add(&list, 'x', "no_hash", "", "");
    records_index(&list, &index);

    const char *const orders[ORDER_COUNT] = {"cba", "abc", "bca", "abc", "cab", "bca", "bac", "bca"};
    for (ReleaseOrder order = 0; order < ORDER_COUNT; order++)
        assert_found(&index, (ReleaseQuery){order}, "", orders[order]);
    assert_found(&index, (ReleaseQuery){0}, " KEEP  ann", "ba");
    assert_found(&index, (ReleaseQuery){0}, "castle c.zip", "c");
    assert_found(&index, (ReleaseQuery){0}, "z", "acb");
    assert_found(&index, (ReleaseQuery){0}, "moat", "c");
    assert_found(&index, (ReleaseQuery){.facets = {[FACET_YEAR] = "2021", [FACET_AUTHOR] = "Ann"}}, "", "b");
    assert_int_equal(index.skipped, 1);
    assert_int_equal(index.facets[FACET_AUTHOR].count, 2);
    assert_int_equal(index.facets[FACET_AUTHOR].items[0].count, 2);
    assert_string_equal(index.facets[FACET_SIZE].items[0].name, "tiny");
    assert_ptr_equal(release_index_find(&index, "B"), release_index_find(&index, "b.ZIP"));
    assert_null(release_index_find(&index, "again"));
    release_index_free(&index);
}

static void a_strangers_text_stays_text(void **state)
{
    Arena arena = {0};
    assert_string_equal(plain_text_line(" a\x1B[2J\r\n\tb\xC2\x9B\xE2\x80\xAE\xFF ", 99, &arena),
                        "a [2J b \xEF\xBF\xBD");
    assert_string_equal(plain_text_line("\xD0\xB6\xD0\xB6", 3, &arena), "\xD0\xB6");
    assert_string_equal(plain_text_from_html("1 < 2 <a href=\"x\">&amp;</a> <br/> &#x416;&#27;&bad; <i", 99, &arena),
                        "1 < 2 &\n\xD0\x96 &bad; <i");
    arena_free(&arena);
}

static void assert_link(const char *catalogue, const char *link, const char *expected)
{
    AddonServer servers[MOST_SERVERS];
    char url[URL_SIZE];
    assert_int_equal(addon_servers_read(catalogue, servers), 1);
    assert_string_equal(addon_server_resolve(servers, link, url) ? url : "refused", expected);
}

static void a_record_can_send_the_player_only_where_its_catalogue_may(void **state)
{
    assert_link(MOCK_SERVER, QUADDICTED "/files/a (1).zip", MOCK_SERVER "/files/a%20(1).zip");
    assert_link(MOCK_SERVER "/x/content.json", "dl/a.pak", MOCK_SERVER "/x/dl/a.pak");
    assert_link(MOCK_SERVER, "http://127.0.0.1:10/a.zip", "http://127.0.0.1:10/a.zip");
    assert_link(MOCK_SERVER, "https://other.example/a.zip", "refused");
    assert_link(MOCK_SERVER, "https://127.0.0.1:9@other.example/a.zip", "refused");
    assert_link("catalogue.example", "https://other.example/a\r\nb", "https://other.example/a%0D%0Ab");
    assert_link("catalogue.example", MOCK_SERVER "/a.zip", "refused");
    assert_link("catalogue.example", "file:///a.zip", "refused");
}

static void a_reply_that_is_not_a_whole_list_is_refused(void **state)
{
    static const char *const replies[] = {"", "[", "[{}", "[{},", "[{\"a\":", "<html>", "[1]", "{\"error\":1}"};
    AddonServer servers[MOST_SERVERS];
    addon_servers_read(MOCK_SERVER, servers);
    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        ReleaseIndex index = {0};
        Error error;
        const Bytes reply = {(const uint8_t *)replies[i], strlen(replies[i])};
        assert_false(release_index_add(&index, servers, reply, &(size_t){0}, &error));
        assert_contains(error.text, "not a whole JSON list");
        release_index_free(&index);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(releases_are_searched_filtered_and_sorted),
        cmocka_unit_test(a_strangers_text_stays_text),
        cmocka_unit_test(a_record_can_send_the_player_only_where_its_catalogue_may),
        cmocka_unit_test(a_reply_that_is_not_a_whole_list_is_refused),
    };
    return RUN_TESTS(tests);
}
