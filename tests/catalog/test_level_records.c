#include "engine/catalog/saves/level_records.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

static LevelRecord add(TempFolder *temp, const char *map, LevelRecord result)
{
    LevelRecord before;
    Error error;
    assert_ok(level_records_add(temp->root, &(LevelRun){"id1", map, 2, result}, &before, &error), error);
    return before;
}

static const char *stored(TempFolder *temp)
{
    return (const char *)test_read_file(temp_path(temp, LEVEL_RECORDS_FILE), &temp->arena).data;
}

static void time_kills_and_secrets_are_each_the_best_of_any_run(void **state)
{
    TempFolder *temp = &((ConsoleFixture *)*state)->temp;
    assert_false(add(temp, "e1m1", (LevelRecord){true, 90, {20, 23}, {1, 6}}).finished);
    assert_near(add(temp, "E1M1", (LevelRecord){true, 30.25, {2, 23}, {0, 6}}).seconds, 90, 0);
    add(temp, "e1m1", (LevelRecord){true, 400, {5, 23}, {6, 6}});
    assert_string_equal(stored(temp), "# game\tmap\tskill\tseconds\tkills\tof\tsecrets\tof\n"
                                      "id1\te1m1\t2\t30.250\t20\t23\t6\t6\n");
}

static void an_edited_file_is_read_as_far_as_it_can_be_and_loses_no_line(void **state)
{
    TempFolder *temp = &((ConsoleFixture *)*state)->temp;
    temp_write_text(temp, LEVEL_RECORDS_FILE,
                    "\xEF\xBB\xBF# mine\r\n\r\nid1\te1m2\t7\t1\t1\t1\t1\t1\r\nad\tmy map\t0\t5\t1\t2\t3\t4\tlater\r\n"
                    "AD\tmy map\t0\t9\t2\t2\t0\t4\r\nad\tcut\t0\tnan");
    LevelRecords records = {0};
    Error error;
    assert_false(level_records_read(&records, temp->root, "ad", &error));
    assert_string_equal(error.text, "records.txt: line 6 is not a record");
    const LevelRecord merged = level_records_find(&records, "My Map")->skills[0];
    assert_near(merged.seconds, 5, 0);
    assert_int_equal(merged.kills.found, 2);
    assert_false(level_records_find(&records, "cut")->skills[0].finished);
    level_records_free(&records);
    records = (LevelRecords){0};
    assert_false(level_records_read(&records, temp->root, "id1", &error));
    assert_string_equal(error.text, "records.txt: line 3 is not a record");
    level_records_free(&records);

    add(temp, "e1m2", (LevelRecord){true, 8});
    assert_string_equal(stored(temp),
                        "# mine\n\nid1\te1m2\t7\t1\t1\t1\t1\t1\nad\tmy map\t0\t5\t1\t2\t3\t4\tlater\n"
                        "AD\tmy map\t0\t9\t2\t2\t0\t4\nad\tcut\t0\tnan\nid1\te1m2\t2\t8.000\t0\t0\t0\t0\n");
}

static void a_file_that_is_not_text_is_not_written_over_and_a_name_adds_no_line(void **state)
{
    TempFolder *temp = &((ConsoleFixture *)*state)->temp;
    LevelRecord before;
    Error error;
    assert_false(level_records_add(temp->root, &(LevelRun){"mod", "x\nid1\te1m1"}, &before, &error));
    assert_false(temp_exists(temp, LEVEL_RECORDS_FILE));
    temp_write(temp, LEVEL_RECORDS_FILE, (Bytes){(const uint8_t *)"one\n\0two\n", 9});
    assert_false(level_records_add(temp->root, &(LevelRun){"id1", "e1m1"}, &before, &error));
    assert_contains(error.text, "records.txt: is not text");
    assert_int_equal(test_read_file(temp_path(temp, LEVEL_RECORDS_FILE), &temp->arena).size, 9);
}

#define RECORDS_TEST(test) cmocka_unit_test_setup_teardown(test, console_fixture_create, console_fixture_destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RECORDS_TEST(time_kills_and_secrets_are_each_the_best_of_any_run),
        RECORDS_TEST(an_edited_file_is_read_as_far_as_it_can_be_and_loses_no_line),
        RECORDS_TEST(a_file_that_is_not_text_is_not_written_over_and_a_name_adds_no_line),
    };
    return RUN_TESTS(tests);
}
