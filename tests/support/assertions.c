#include "engine/base/path.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

void test_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
    _fail(file, line);
}

void test_between(intmax_t actual, intmax_t least, intmax_t most, const char *file, int line)
{
    if (actual >= least && actual <= most)
        return;
    print_error("%.0f is not between %.0f and %.0f\n", (double)actual, (double)least, (double)most);
    _fail(file, line);
}

void test_vec3_near(Vec3 actual, Vec3 expected, double tolerance, const char *file, int line)
{
    const Vec3 off = vec3_sub(actual, expected);
    if (fabsf(off.x) <= tolerance && fabsf(off.y) <= tolerance && fabsf(off.z) <= tolerance)
        return;
    print_error("(%.9g %.9g %.9g) is not within %g of (%.9g %.9g %.9g)\n", actual.x, actual.y, actual.z, tolerance,
                expected.x, expected.y, expected.z);
    _fail(file, line);
}

void test_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
    _fail(file, line);
}

void test_failed_with(const Error *error, const char *file, int line)
{
    print_error("%s\n", error->text);
    _fail(file, line);
    abort();
}

const char *test_data_folder(void)
{
    const char *folder = getenv("SCONCE_TEST_DATA");
    return folder && *folder ? folder : NULL;
}

bool test_has(TestNeeds needs)
{
    if (!test_data_folder()) {
        puts("Skipped: SCONCE_TEST_DATA is not set");
        return false;
    }
    if (needs == NEEDS_GAME_DATA)
        return true;
    char path[PATH_SIZE];
    path_join(path, sizeof path, test_data_folder(), "id1/progs.dat");
    FILE *progs = fopen(path, "rb");
    if (!progs) {
        printf("Skipped: there is no %s\n", path);
        return false;
    }
    fclose(progs);
    return true;
}
