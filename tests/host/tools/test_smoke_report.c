#include "engine/host/tools/smoke_report.h"
#include "tests/support/test.h"

static void assert_report_has(SmokeReport *report, const char *part)
{
    Writer out = {0};
    smoke_report_write(report, "Sconce", &out);
    assert_contains(writer_as_text(&out), part);
    writer_free(&out);
}

static void any_bytes_become_a_json_string(void **state)
{
    static const char *const cases[][2] = {
        {"a \"b\" c:\\d\n", "\"a \\\"b\\\" c:\\\\d\""},
        {"two\nlines\t\x01\n", "\"two\\nlines\\t\\u0001\""},
        {"caf\xC3\xA9 \xF0\x9F\x94\xA5", "\"caf\xC3\xA9 \xF0\x9F\x94\xA5\""},
        {"caf\xE9!", "\"caf\\ufffd!\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SmokeReport report = {0};
        smoke_report_note(&report, LOG_ERROR, cases[i][0]);
        assert_report_has(&report, cases[i][1]);
        smoke_report_free(&report);
    }
}

static void a_missing_file_is_named_once_without_its_context(void **state)
{
    SmokeReport report = {0};
    smoke_report_note(&report, LOG_WARNING, "progs/a b.mdl: no such file; showing a placeholder\n");
    smoke_report_note(&report, LOG_ERROR, "C:/games/quake: progs/a b.mdl: no such file\n");
    smoke_report_note(&report, LOG_INFO, "chat: no such file\n");
    assert_int_equal(report.missing_files.count, 1);
    assert_string_equal(report.missing_files.items[0], "progs/a b.mdl");
    smoke_report_free(&report);
}

static void errors_fail_a_run_and_warnings_only_a_strict_one(void **state)
{
    SmokeReport report = {0};
    smoke_report_note(&report, LOG_WARNING, "odd\n");
    assert_true(smoke_report_passed(&report));
    report.strict = true;
    assert_false(smoke_report_passed(&report));
    report.strict = false;
    smoke_report_note(&report, LOG_ERROR, "wrong\n");
    assert_report_has(&report, "\"passed\": false");
    smoke_report_free(&report);
}

static void frame_times_are_summed_up_in_milliseconds(void **state)
{
    SmokeReport report = {0};
    assert_report_has(&report, "\"each\": []");
    const double seconds[] = {0.0091234, 0.001, 0.004, 0.002};
    for (size_t i = 0; i < COUNT_OF(seconds); i++)
        assert_true(array_push(&report.frame_seconds, seconds[i]));
    assert_report_has(&report, "\"mean\": 4.031,\n    \"median\": 3,\n    \"max\": 9.123");
    assert_report_has(&report, "[9.123, 1, 4, 2]");
    smoke_report_free(&report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_become_a_json_string),
        cmocka_unit_test(a_missing_file_is_named_once_without_its_context),
        cmocka_unit_test(errors_fail_a_run_and_warnings_only_a_strict_one),
        cmocka_unit_test(frame_times_are_summed_up_in_milliseconds),
    };
    return RUN_TESTS(tests);
}
