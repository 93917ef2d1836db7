#include "tests/limits/cap.h"

#include <time.h>

#if defined(__linux__) && defined(__x86_64__) && !defined(SCONCE_SANITIZE) && !defined(__SANITIZE_THREAD__)
#include <sys/resource.h>

enum { CAP_BYTES = 2000 * 1000 * 1000, CAP_SECONDS = 5 };

static void set_soft_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    assert_int_equal(getrlimit(resource, &limit), 0);
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    assert_int_equal(setrlimit(resource, &limit), 0);
}

bool cap_is_enforced(void)
{
    return true;
}

void cap_begin(void)
{
    set_soft_limit(RLIMIT_AS, CAP_BYTES);
    /* The system counts in whole seconds, so the one that has begun is a gift. */
    set_soft_limit(RLIMIT_CPU, (rlim_t)(clock() / CLOCKS_PER_SEC) + 1 + CAP_SECONDS);
}

void cap_end(void)
{
    set_soft_limit(RLIMIT_AS, RLIM_INFINITY);
    set_soft_limit(RLIMIT_CPU, RLIM_INFINITY);
}
#else
bool cap_is_enforced(void)
{
    return false;
}

void cap_begin(void)
{
}

void cap_end(void)
{
}
#endif

void cap_expect(CheckFixture *fixture, const char *name, const char *words)
{
    const clock_t began = clock();
    cap_begin();
    const char *report = check_fixture_check(fixture, name, NULL);
    cap_end();
    print_message("%5.2f s: %s\n", (double)(clock() - began) / CLOCKS_PER_SEC, words);
    assert_contains(report, words);
}
