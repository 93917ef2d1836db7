/* Threads that nobody waits for, for calls that cannot be interrupted. */
#pragma once

#include <stdbool.h>

/* False if `job` will never be called. */
bool thread_run_detached(void (*job)(void *context), void *context);
