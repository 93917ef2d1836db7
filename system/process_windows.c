#include "system/process.h"

#ifdef _WIN32
#include "engine/base/path.h"
#include "engine/base/writer.h"

#include <stdlib.h>
#include <windows.h>

enum { PIPE_BYTES = 1 << 20, LINE_SIZE = 4 * PATH_SIZE, WAIT_MILLISECONDS = 5 };

struct Process {
    HANDLE handle;
    HANDLE input; /* NULL once it is closed */
};

/* Quotes each word so that the program's C runtime splits the line into the same words again. */
static bool join_words(const char *const *words, wchar_t wide[LINE_SIZE])
{
    Writer line = {0};
    for (; *words; words++) {
        writer_u8(&line, '"');
        for (const char *at = *words; *at; at++) {
            const char after_slashes = at[strspn(at, "\\")];
            if (after_slashes == '"' || after_slashes == '\0')
                writer_u8(&line, '\\');
            writer_u8(&line, (uint8_t)*at);
        }
        writer_format(&line, "\" ");
    }
    const bool joined = MultiByteToWideChar(CP_UTF8, 0, writer_as_text(&line), -1, wide, LINE_SIZE) && !line.failed;
    writer_free(&line);
    return joined;
}

/* Returns 0, or the number of the fault. */
static DWORD spawn(Process *process, const char *const *words, HANDLE log, SECURITY_ATTRIBUTES *inherited)
{
    wchar_t line[LINE_SIZE];
    STARTUPINFOW startup = {sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = log, .hStdError = log};
    PROCESS_INFORMATION started;
    if (!join_words(words, line))
        return ERROR_BAD_ARGUMENTS;
    if (!CreatePipe(&startup.hStdInput, &process->input, inherited, PIPE_BYTES))
        return GetLastError();
    SetHandleInformation(process->input, HANDLE_FLAG_INHERIT, 0);
    const DWORD fault = CreateProcessW(NULL, line, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &startup, &started)
                            ? 0
                            : GetLastError();
    CloseHandle(startup.hStdInput);
    CloseHandle(fault ? process->input : started.hThread);
    process->handle = fault ? NULL : started.hProcess;
    return fault;
}

static Process *start(void *user, const char *const *words, const char *log_path, Error *error)
{
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    wchar_t path[PATH_SIZE];
    HANDLE log = MultiByteToWideChar(CP_UTF8, 0, log_path, -1, path, PATH_SIZE)
                     ? CreateFileW(path, GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, NULL)
                     : INVALID_HANDLE_VALUE;
    if (log == INVALID_HANDLE_VALUE) {
        error_write(error, ERROR_SYSTEM, "%s: cannot write: error %lu", log_path, GetLastError());
        return NULL;
    }
    Process *process = calloc(1, sizeof *process);
    const DWORD fault = process ? spawn(process, words, log, &inherited) : ERROR_OUTOFMEMORY;
    CloseHandle(log);
    if (!fault)
        return process;
    free(process);
    error_write(error, fault == ERROR_FILE_NOT_FOUND ? ERROR_MISSING : ERROR_SYSTEM, "%s cannot be started: error %lu",
                words[0], fault);
    return NULL;
}

static bool write_input(void *user, Process *process, Bytes bytes)
{
    DWORD count;
    return WriteFile(process->input, bytes.data, (DWORD)bytes.size, &count, NULL) && count == bytes.size;
}

static ProcessStatus finish(void *user, Process *process)
{
    if (process->input)
        CloseHandle(process->input);
    process->input = NULL;
    if (WaitForSingleObject(process->handle, WAIT_MILLISECONDS) == WAIT_TIMEOUT)
        return PROCESS_RUNNING;
    DWORD status;
    return GetExitCodeProcess(process->handle, &status) && status == 0 ? PROCESS_SUCCEEDED : PROCESS_FAILED;
}

static void release(void *user, Process *process)
{
    TerminateProcess(process->handle, 1);
    while (finish(user, process) == PROCESS_RUNNING)
        continue;
    CloseHandle(process->handle);
    free(process);
}

Processes processes_of_system(void)
{
    return (Processes){NULL, start, write_input, finish, release};
}
#endif
