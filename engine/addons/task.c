#include "engine/addons/task.h"

static void run_task(void *context, size_t index)
{
    Task *task = context;
    task->run(task->context);
    atomic_store(&task->is_done, true);
}

void task_start(Task *task, const Jobs *jobs, void (*run)(void *context), void *context)
{
    task->run = run;
    task->context = context;
    task->is_started = true;
    atomic_store(&task->is_done, false);
    jobs_start(jobs, run_task, task);
}

bool task_collect(Task *task)
{
    const bool has_ended = task->is_started && atomic_load(&task->is_done);
    task->is_started &= !has_ended;
    return has_ended;
}
