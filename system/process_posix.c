#ifdef __linux__
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for F_SETPIPE_SZ */
#endif
#include "system/process.h"

#ifndef _WIN32
#include "system/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#elif !defined(__linux__)
extern char **environ;
#endif

struct Process {
    pid_t id;
    int input; /* -1 once it is closed */
    ProcessStatus status;
};

/* The program gets the signals that we block, and a process group in which the terminal's Ctrl+C does not reach it. */
static int spawn(pid_t *id, const char *const *words, int input, int log)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    int fault = posix_spawn_file_actions_init(&actions);
    if (fault)
        return fault;
    fault = posix_spawnattr_init(&attributes);
    if (!fault) {
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
        posix_spawnattr_setsigmask(&attributes, &none);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
        fault = posix_spawnp(id, words[0], &actions, &attributes, (char *const *)words, environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return fault;
}

/* Returns 0, or the number of the fault. */
static int spawn_with_pipe(Process *process, const char *const *words, int log)
{
    int ends[2];
    if (pipe(ends) != 0)
        return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
#ifdef F_SETPIPE_SZ
    fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);
#endif
    const int fault = spawn(&process->id, words, ends[0], log);
    close(ends[0]);
    if (fault)
        close(ends[1]);
    process->input = ends[1];
    return fault;
}

static Process *start(void *user, const char *const *words, const char *log_path, Error *error)
{
    const int log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (log < 0) {
        error_write(error, ERROR_SYSTEM, "%s: cannot write: %s", log_path, strerror(errno));
        return NULL;
    }
    Process *process = calloc(1, sizeof *process);
    const int fault = process ? spawn_with_pipe(process, words, log) : ENOMEM;
    close(log);
    if (!fault)
        return process;
    free(process);
    error_write(error, fault == ENOENT ? ERROR_MISSING : ERROR_SYSTEM, "%s cannot be started: %s", words[0],
                strerror(fault));
    return NULL;
}

static bool write_input(void *user, Process *process, Bytes bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t count = write(process->input, bytes.data + done, bytes.size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static ProcessStatus finish(void *user, Process *process)
{
    if (process->input >= 0)
        close(process->input);
    process->input = -1;
    if (process->status != PROCESS_RUNNING)
        return process->status;
    int status = 0;
    const pid_t ended = waitpid(process->id, &status, WNOHANG);
    if (ended == 0)
        terminal_sleep(0.005);
    else
        process->status = ended > 0 && status == 0 ? PROCESS_SUCCEEDED : PROCESS_FAILED;
    return process->status;
}

static void release(void *user, Process *process)
{
    if (process->status == PROCESS_RUNNING)
        kill(process->id, SIGKILL);
    while (finish(user, process) == PROCESS_RUNNING)
        continue;
    free(process);
}

Processes processes_of_system(void)
{
    return (Processes){NULL, start, write_input, finish, release};
}
#endif
