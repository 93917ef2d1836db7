/* One background job whose end the main thread asks about, without waiting for any other. */
#pragma once

#include "engine/base/jobs.h"

#include <stdatomic.h>

/* Starts zeroed, and must stay in place while it runs. */
typedef struct {
    void (*run)(void *context);
    void *context;
    bool is_started;
    atomic_bool is_done;
} Task;

void task_start(Task *task, const Jobs *jobs, void (*run)(void *context), void *context);
/* True once, when the job has ended. Its results may then be read. */
bool task_collect(Task *task);
