#include "system/terminal.h"

#include "engine/base/encoding.h"

#include <stdio.h>
#include <string.h>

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

/* The console gives UTF-16. */
static int read_typed_byte(char typed[8])
{
    if (!typed[0] && _kbhit()) {
        wchar_t keys[2] = {(wchar_t)_getwche()};
        if (IS_HIGH_SURROGATE(keys[0]))
            keys[1] = (wchar_t)_getwche();
        typed[WideCharToMultiByte(CP_UTF8, 0, keys, keys[1] ? 2 : 1, typed, UTF8_MAX_BYTES, NULL, NULL)] = '\0';
    }
    const int byte = (unsigned char)typed[0];
    if (!byte)
        return NOTHING_YET;
    memmove(typed, typed + 1, UTF8_MAX_BYTES);
    if (byte == '\r' || byte == '\b')
        fputs(byte == '\r' ? "\n" : " \b", stdout);
    return byte == '\r' ? '\n' : byte;
}

static int read_byte(Terminal *terminal)
{
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count = 0;
    if (GetFileType(input) == FILE_TYPE_CHAR)
        return read_typed_byte(terminal->typed);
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

static int read_byte(Terminal *terminal)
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

static void erase_character(Terminal *terminal)
{
    if (terminal->length == 0)
        return;
    if (terminal->length >= TERMINAL_LINE_SIZE) {
        terminal->length--;
        return;
    }
    terminal->line[terminal->length] = '\0';
    terminal->length = encoding_whole_length(terminal->line, terminal->length - 1);
}

const char *terminal_read_line(Terminal *terminal)
{
    while (!terminal->ended && terminal->bytes_read++ < BYTES_AT_ONCE) {
        const int byte = read_byte(terminal);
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
            erase_character(terminal);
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
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
#else
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#endif
    return (Log){print, NULL};
}

Clock terminal_clock(void)
{
    return (Clock){read_clock, NULL};
}
