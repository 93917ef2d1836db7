#include "system/terminal.h"

#include <stdio.h>

enum { NOTHING_YET = -2, BYTES_AT_ONCE = 1 << 14 };

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <conio.h>
#include <windows.h>

#include <mmsystem.h>

/* The system calls the handler with no context, so the two sides meet at a named event. */
static HANDLE open_end_event(void)
{
    char name[64];
    snprintf(name, sizeof name, "Local\\sconce-server-%lu", GetCurrentProcessId());
    return CreateEventA(NULL, TRUE, FALSE, name);
}

static BOOL WINAPI take_request_to_end(DWORD kind)
{
    SetEvent(open_end_event());
    /* After any but Ctrl+C and Ctrl+Break, the process ends as soon as this returns. */
    if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT)
        Sleep(3000);
    return TRUE;
}

void terminal_catch_signals(void)
{
    SetConsoleCtrlHandler(take_request_to_end, TRUE);
    timeBeginPeriod(1);
}

bool terminal_asked_to_end(void)
{
    HANDLE event = open_end_event();
    const bool asked = WaitForSingleObject(event, 0) == WAIT_OBJECT_0;
    CloseHandle(event);
    return asked;
}

static bool has_input(void)
{
    return GetStdHandle(STD_INPUT_HANDLE) != NULL;
}

static int read_byte(void)
{
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count = 0;
    if (GetFileType(input) == FILE_TYPE_CHAR) {
        const int key = _kbhit() ? _getche() : NOTHING_YET;
        if (key == '\r' || key == '\b')
            fputs(key == '\r' ? "\n" : " \b", stdout);
        return key == '\r' ? '\n' : key;
    }
    if (PeekNamedPipe(input, NULL, 0, NULL, &count, NULL) && count == 0)
        return NOTHING_YET;
    unsigned char byte;
    return ReadFile(input, &byte, 1, &count, NULL) && count == 1 ? byte : EOF;
}

static double read_clock(void *user)
{
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

void terminal_sleep(double seconds)
{
    if (seconds > 0)
        Sleep((DWORD)(seconds * 1000) + 1);
}

#else

#include <fcntl.h>
#include <signal.h>
#include <sys/select.h>
#include <time.h>
#include <unistd.h>

static const int ending_signals[] = {SIGTERM, SIGINT, SIGHUP};

/* A blocked signal stays pending, so it needs no handler, and no global for one to write. */
void terminal_catch_signals(void)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        /* One that `nohup` or the shell has set to be ignored stays so. */
        struct sigaction action;
        if (sigaction(ending_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&blocked, ending_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    /* In the background of a shell, reading then fails in place of stopping the game. */
    signal(SIGTTIN, SIG_IGN);
}

bool terminal_asked_to_end(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        if (sigismember(&pending, ending_signals[i]) == 1)
            return true;
    return false;
}

static bool has_input(void)
{
    return fcntl(STDIN_FILENO, F_GETFD) != -1;
}

static int read_byte(void)
{
    fd_set inputs;
    FD_ZERO(&inputs);
    FD_SET(STDIN_FILENO, &inputs);
    if (select(STDIN_FILENO + 1, &inputs, NULL, NULL, &(struct timeval){0}) == 0)
        return NOTHING_YET;
    unsigned char byte;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : EOF;
}

static double read_clock(void *user)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void terminal_sleep(double seconds)
{
    if (seconds > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * (seconds < 0.5 ? seconds : 0.5))}, NULL);
}

#endif

void terminal_open(Terminal *terminal)
{
    terminal_catch_signals();
    /* If standard input is closed, a socket will get its number, and must not be read as the operator's words. */
    *terminal = (Terminal){.ended = !has_input()};
}

const char *terminal_read_line(Terminal *terminal)
{
    while (!terminal->ended && terminal->bytes_read++ < BYTES_AT_ONCE) {
        const int byte = read_byte();
        if (byte == NOTHING_YET)
            break;
        terminal->ended = byte == EOF;
        if (byte == '\n' || byte == EOF) {
            const size_t length = terminal->length;
            terminal->length = 0;
            terminal->line[length < TERMINAL_LINE_SIZE ? length : 0] = '\0';
            return terminal->line;
        }
        if (byte == '\b')
            terminal->length -= terminal->length > 0;
        else if (terminal->length++ < TERMINAL_LINE_SIZE)
            terminal->line[terminal->length - 1] = (char)byte;
    }
    terminal->bytes_read = 0;
    return NULL;
}

static void print(void *user, LogLevel level, const char *text)
{
    fputs(text, stdout);
    fflush(stdout);
}

Log terminal_log(void)
{
#ifndef _WIN32
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#endif
    return (Log){print, NULL};
}

Clock terminal_clock(void)
{
    return (Clock){read_clock, NULL};
}
