/* Background jobs that wait until the test runs them, or until their owner waits for them. */
#pragma once

#include "engine/base/jobs.h"

/* Starts zeroed. */
typedef struct {
    struct {
        JobFunction *job;
        void *context;
    } waiting[8];
    size_t count;
    size_t started, waits; /* in all */
} HeldJobs;

Jobs held_jobs(HeldJobs *held);
void held_jobs_run(HeldJobs *held);
