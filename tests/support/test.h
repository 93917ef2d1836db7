/* cmocka, with the headers that must come before it, and a few more assertions. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/vec.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* A failed assertion does not return, which the analyser cannot see for itself. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_false
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_false(condition) assert_true(!(condition))
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#endif

/* cmocka 2 deprecates this, and cmocka 1 lacks its successors: use assert_between. */
#undef assert_in_range

#define assert_near(actual, expected, tolerance) test_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_between(actual, least, most)                                                                            \
    test_between((intmax_t)(actual), (intmax_t)(least), (intmax_t)(most), __FILE__, __LINE__)
#define assert_vec3_near(actual, expected, tolerance) test_vec3_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)
/* For a call that takes `&error`: shows the error's text if the call fails. */
#define assert_ok(call, error) ((call) ? (void)0 : test_failed_with(&(error), __FILE__, __LINE__))

void test_near(double actual, double expected, double tolerance, const char *file, int line);
void test_between(intmax_t actual, intmax_t least, intmax_t most, const char *file, int line);
void test_vec3_near(Vec3 actual, Vec3 expected, double tolerance, const char *file, int line);
void test_contains(const char *text, const char *part, const char *file, int line);
_Noreturn void test_failed_with(const Error *error, const char *file, int line);

/* What real game data a test program needs. One that needs just any game uses TEST_GAME_DIR, which
 * tests/stand_in_game writes. SCONCE_TEST_DATA names a base directory that holds LibreQuake. */
typedef enum { NEEDS_GAME_DATA, NEEDS_GAME_CODE } TestNeeds;

enum { TEST_SKIPPED = 77 };

/* SCONCE_TEST_DATA, or NULL. */
const char *test_data_folder(void);
/* Says what is missing, if anything is. */
bool test_has(TestNeeds needs);

#define RUN_TESTS(tests) (cmocka_run_group_tests(tests, NULL, NULL) != 0)
/* Without the data, ctest lists the whole program as skipped, so such tests have files of their own. */
#define RUN_DATA_TESTS(tests, needs) (test_has(needs) ? RUN_TESTS(tests) : TEST_SKIPPED)
