#include "system/thread.h"

#include <stdint.h>
#include <stdlib.h>

#ifdef _WIN32
#include <process.h>

bool thread_run_detached(void (*job)(void *context), void *context)
{
    return _beginthread(job, 0, context) != (uintptr_t)-1;
}
#else
#include <pthread.h>

typedef struct {
    void (*job)(void *context);
    void *context;
} Task;

static void *run_task(void *argument)
{
    const Task task = *(Task *)argument;
    free(argument);
    task.job(task.context);
    return NULL;
}

bool thread_run_detached(void (*job)(void *context), void *context)
{
    Task *task = malloc(sizeof *task);
    if (!task)
        return false;
    *task = (Task){job, context};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_task, task) != 0) {
        free(task);
        return false;
    }
    pthread_detach(thread);
    return true;
}
#endif
