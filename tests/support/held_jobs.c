#include "tests/support/held_jobs.h"

#include "tests/support/test.h"

static void start(void *pool, JobFunction *job, void *context)
{
    HeldJobs *held = pool;
    assert_true(held->count < COUNT_OF(held->waiting));
    held->waiting[held->count].job = job;
    held->waiting[held->count++].context = context;
    held->started++;
}

void held_jobs_run(HeldJobs *held)
{
    for (size_t i = 0; i < held->count; i++)
        held->waiting[i].job(held->waiting[i].context, 0);
    held->count = 0;
}

static bool finish(void *pool, bool wait)
{
    HeldJobs *held = pool;
    held->waits += wait;
    if (wait)
        held_jobs_run(held);
    return held->count == 0;
}

Jobs held_jobs(HeldJobs *held)
{
    return (Jobs){.start = start, .finish = finish, .pool = held};
}
