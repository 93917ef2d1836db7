/* The add-on library's catalogues in both formats, and then a search and a plan for each release. */
#include "engine/addons/install/plan.h"
#include "engine/base/encoding.h"
#include "tests/addons/records.h"
#include "tests/fuzz/target.h"

#include <string.h>

static void open_servers(void *state)
{
    assert_int_equal(addon_servers_read(MOCK_SERVER " " MOCK_SERVER "/content.json", state), 2);
}

static void close_servers(void *state)
{
}

static void seed(void *state, FuzzSeeds *seeds)
{
    static const char addons[] =
        "{\"addons\":[{\"name\":\"A\",\"author\":\"B, C\",\"date\":\"2021\",\"size\":9,\"gamedir\":"
        "\"a\",\"download\":\"dl/a.pak\",\"screenshots\":[\"a.jpg\"],\"description\":{\"en\":\"D\"}}]}";
    Writer list = {0};
    records_add(&list, '1', "mod", ",'provides=`mod=1.70`','commandline=-hipnotic -game mod','type=mod','author=A'",
                ",'bytes':5,'description':'<a href=x>A</a> &amp; &#x416;<br>','notes':['B']");
    records_add(&list, '2', "patch", ",'provides=`mod=1.71`','patch=yes','release_date=2020-01-02'", "");
    records_add(&list, '3', "map", ",'depends=(`mod>=1.70`, `mod<2`)','dependency=rogue','map_size=tiny'",
                ",'install':{'extract':'{base}/mod/','extractmapping':{'/a/':'/b/','/c':null}}");
    writer_format(&list, "]");
    FUZZ_SEED(seeds, writer_bytes(&list));
    FUZZ_SEED(seeds, {(const uint8_t *)addons, sizeof addons - 1});
    writer_free(&list);
}

static void assert_plain(const char *text)
{
    while (*text) {
        const uint32_t code = encoding_read_utf8(&text);
        assert_true(code >= ' ' && (code < 0x7F || code > 0x9F));
    }
}

static bool run(void *state, Bytes input, Arena *arena)
{
    const AddonServer *server = (const AddonServer *)state + (input.size && input.data[0] == '{');
    ReleaseIndex index = {0};
    ReleaseList found = {0};
    Plan *plan = ARENA_NEW(arena, Plan, 1);
    Error error;
    const bool accepted = release_index_add(&index, server, fuzz_part(&input, arena), &(size_t){0}, &error);
    assert_true(plan && release_index_finish(&index) && release_index_search(&index, &(ReleaseQuery){0}, "", &found));
    for (size_t i = 0; i < found.count; i++) {
        const Release *release = found.items[i];
        assert_plain(release->title);
        assert_plain(release->authors);
        assert_plain(release->file_name);
        assert_ptr_not_equal(release_index_newer(&index, release), release);
        if (plan_make(&index, &(Installed){0}, &(SearchPath){0}, release, plan, &error))
            assert_ptr_equal(plan->steps[plan->count - 1].release, release);
    }
    array_free(&found);
    release_index_free(&index);
    return accepted;
}

const FuzzTarget fuzz_catalogue = {"catalogue", MOST_SERVERS * sizeof(AddonServer), open_servers, close_servers, seed,
                                   run};
