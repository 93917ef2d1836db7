#include "engine/addons/install/plan.h"
#include "engine/base/text.h"
#include "engine/catalog/downloads/archive_rules.h"
#include "tests/addons/records.h"
#include "tests/files/packs.h"
#include "tests/support/test.h"

#include <string.h>

#define IN_MOD ",'install':{'extract':'{base}/mod/maps/'}"
#define MOD(version) ",'type=mod','commandline=-game mod','provides=`mod=" version "`'"
#define HASH_OF_1 "1111111111111111111111111111111111111111111111111111111111111111"

/* Plans a release with those tags, and returns the zips in order, or the error. */
static const char *plan_for(TempFolder *temp, const char *tags, const char *fields)
{
    Writer list = {0};
    ReleaseIndex index = {0};
    records_add(&list, '1', "m170", MOD("1.70"), "");
    records_add(&list, '2', "m171", MOD("1.71") ",'patch=yes','depends=(`mod>=1.70`)'", "");
    records_add(&list, '3', "m181_patch", MOD("1.81") ",'patch=yes'", "");
    records_add(&list, '4', "m181", MOD("1.81"), "");
    records_add(&list, '5', "m200", MOD("2.0") ",'nuked=yes'", "");
    records_add(&list, '6', "loop", ",'dependency=it'", "");
    records_add(&list, '7', "art", "", "");
    records_add(&list, '8', "it", tags, fields);
    records_index(&list, &index);

    Installed installed = {0};
    Plan plan;
    Error error = {ERROR_NONE};
    installed_scan(&installed, temp->root);
    if (plan_make(&index, &installed, &(SearchPath){.user_root = temp->root}, release_index_find(&index, "it"), &plan,
                  &error)) {
        for (size_t i = 0; i < plan.count; i++)
            text_format(error.text + strlen(error.text), NAME_SIZE, "%s ", plan.steps[i].release->file_name);
        text_append(error.text, sizeof error.text, plan.steps[plan.count - 1].bases);
    }
    installed_free(&installed);
    release_index_free(&index);
    return arena_copy_text(&temp->arena, error.text);
}

static void each_way_of_naming_a_dependency_gives_the_right_version(void **state)
{
    static const char *const cases[][3] = {
        {",'depends=(`mod>=1.70`)','dependency=m170'", "", "m181.zip it.zip "},
        {",'depends=(`mod=1.71`)'", "", "m170.zip m171.zip it.zip "},
        {",'depends=(`mod >= 1.7`, `mod<1.71`)'", "", "m170.zip it.zip "},
        {",'depends=" HASH_OF_1 "'", "", "m170.zip it.zip "},
        {",'dependency=m171','dependency=art'", "", "m170.zip m171.zip art.zip it.zip "},
        {",'dependency=mod'", "", "m181.zip it.zip "},
        {MOD("1.75") ",'patch=yes'", "", "m170.zip m171.zip it.zip "},
        {",'type=map'", IN_MOD, "m181.zip it.zip "},
        {",'type=mod'", IN_MOD, "it.zip "},
        {",'commandline=-hipnotic -game own'", "", "it.zip hipnotic"},
    };
    TempFolder temp = temp_create();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(plan_for(&temp, cases[i][0], cases[i][1]), cases[i][2]);
    temp_write_text(&temp, "mine/.download", "download m170.zip\nrelease " HASH_OF_1 "\n");
    assert_string_equal(plan_for(&temp, cases[0][0], ""), "m170.zip it.zip mine");
    temp_write_text(&temp, "mine/.download", "download m170.zip\nrelease " HASH_OF_1 "\nincomplete\n");
    assert_string_equal(plan_for(&temp, cases[0][0], ""), cases[0][2]);
    temp_destroy(&temp);
}

static void what_is_missing_is_named(void **state)
{
    TempFolder temp = temp_create();
    assert_contains(plan_for(&temp, ",'depends=(`mod>=3`)'", ""), "it.zip needs mod>=3, which the catalogue does not");
    assert_contains(plan_for(&temp, ",'dependency=loop'", ""), "needs itself");
    Writer endless = {0};
    for (int i = 0; i < 6000; i++)
        writer_format(&endless, ",'depends=mod>1'");
    assert_contains(plan_for(&temp, writer_as_text(&endless), ""), "the limit of 50000 comparisons");
    writer_free(&endless);
    temp_write_text(&temp, "rogue/s0.sav", "");
    assert_contains(plan_for(&temp, ",'commandline=-rogue'", ""), "needs the mission pack Dissolution of Eternity");
    temp_write_text(&temp, "rogue/PAK0.PAK", "");
    assert_string_equal(plan_for(&temp, ",'dependency=rogue'", ""), "it.zip rogue");
    temp_destroy(&temp);
}

static void the_longest_rule_places_a_file(void **state)
{
    static const ArchiveRule rules[] = {{"/pack/", "/mod/maps"},
                                        {"/pack/gfx/", "/mod/gfx/"},
                                        {"/pack/extra/", NULL},
                                        {"/pack/read.txt", "/mod/about.txt"},
                                        {"/pack/code.dat", "/mod/"},
                                        {"/", "/first//"},
                                        {"/", "/second/"}};
    static const char *const names[][2] = {
        {"pack/a.bsp", "mod/maps/a.bsp"},         {"PACK/gfx/env/a.tga", "mod/gfx/env/a.tga"},
        {"pack/read.txt", "mod/about.txt"},       {"pack/code.dat", "mod/code.dat"},
        {"package/b.bsp", "first/package/b.bsp"}, {"pack/extra/c.bsp", NULL}};
    Bundle bundle = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(array_push(&bundle.files, (Location){.name = names[i][0]}));
    assert_true(archive_rules_apply(rules, COUNT_OF(rules), &bundle));
    assert_int_equal(bundle.files.count, COUNT_OF(names) - 1);
    for (size_t i = 0; i < bundle.files.count; i++)
        assert_string_equal(bundle.files.items[i].name, names[i][1]);
    bundle_free(&bundle);
}

static void a_whole_game_goes_in_an_id1_of_its_own(void **state)
{
    TempFolder temp = temp_create();
    const Release *release = release_librequake();
    const atomic_bool cancelled = false;
    const KnownDownload download = {release->id,
                                    release->file_name,
                                    release->title,
                                    release->rules,
                                    release->rule_count,
                                    release->game,
                                    {release->game, "librequake"},
                                    "",
                                    true,
                                    &cancelled};
    const SearchPath search = {.games = (const char *[]){"sample"}, .game_count = 1, .user_root = temp.root};
    char game[NAME_SIZE];
    Error error;
    Installed installed = {0};
    packs_write_zip(&temp, "full.zip", PACKED({"full/id1/pak0.pak", "0"}, {"full/id1/music/track02.ogg", "2"}));
    temp_write_text(&temp, "LibreQuake/id1/pak0.pak", "the player's own");
    assert_ok(known_download_install(&search, temp_path(&temp, "full.zip"), &download, &(Log){0}, game, &error), error);
    installed_scan(&installed, temp.root);
    assert_string_equal(installed_folder(&installed, release), "librequake_2/id1");
    assert_true(temp_exists(&temp, "librequake_2/id1/music/track02.ogg"));
    assert_string_equal((const char *)temp_read(&temp, "LibreQuake/id1/pak0.pak").data, "the player's own");
    installed_free(&installed);
    temp_destroy(&temp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_naming_a_dependency_gives_the_right_version),
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(the_longest_rule_places_a_file),
        cmocka_unit_test(a_whole_game_goes_in_an_id1_of_its_own),
    };
    return RUN_TESTS(tests);
}
