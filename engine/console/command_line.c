#include "engine/console/command_line.h"

#include "engine/base/text.h"

#include <string.h>

/* The word after one of these is its value, and not a file to open. */
static const char *const flags_with_values[] = {
    "-basedir", "-basegame", "-bpp",      "-dedicated", "-fsaa",        "-game",     "-heapsize", "-height",
    "-ip",      "-listen",   "-mixspeed", "-particles", "-port",        "-protocol", "-sndspeed", "-udpport",
    "-userdir", "-width",    "-zone",     "-consize",   "-refreshrate", "-seed",     "-frames",   "-smokedir",
    "-capture", "-o",        "-fps",      "-from",      "-to",          "-players",
};

/* The word after one of these is never its value. */
static const char *const plain_flags[] = {
    "-check",  "-condebug", "-fullscreen", "-gldebug", "-glminimum", "-hipnotic", "-json",
    "-nohome", "-nojoy",    "-nolan",      "-nosound", "-noudp",     "-quoth",    "-rogue",
    "-sample", "-smoke",    "-strict",     "-watch",   "-window",    "-f",        "-w",
};

static bool is_signed_number(const char *word)
{
    const char *digit = word + 1 + (word[1] == '.');
    return *digit >= '0' && *digit <= '9';
}

static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1] && !is_signed_number(word);
}

static bool is_command(const char *word)
{
    return word[0] == '+' && word[1] && !is_signed_number(word);
}

static bool is_value(const CommandLine *line, size_t at)
{
    return at < line->count && !is_flag(line->words[at]) && !is_command(line->words[at]);
}

static bool matches(const char *word, const char *flag)
{
    return text_equal_fold(word, flag) || (word[0] == '-' && text_equal_fold(word + 1, flag));
}

bool command_line_has(const CommandLine *line, const char *flag)
{
    for (size_t i = 0; i < line->count; i++)
        if (matches(line->words[i], flag))
            return true;
    return false;
}

const char *command_line_value(const CommandLine *line, const char *flag)
{
    for (size_t i = line->count; i-- > 0;)
        if (matches(line->words[i], flag) && is_value(line, i + 1))
            return line->words[i + 1];
    return NULL;
}

int command_line_int(const CommandLine *line, const char *flag, int fallback)
{
    const char *value = command_line_value(line, flag);
    return value && strpbrk(value, "0123456789") ? text_to_int(value) : fallback;
}

size_t command_line_values(const CommandLine *line, const char *flag, const char **values, size_t capacity)
{
    size_t found = 0;
    for (size_t i = 0; i < line->count && found < capacity; i++)
        if (matches(line->words[i], flag) && is_value(line, i + 1))
            values[found++] = line->words[i + 1];
    return found;
}

/* The place after the last argument of the +command at `at`. */
static size_t command_end(const CommandLine *line, size_t at)
{
    const bool takes_command = text_equal_fold(line->words[at], "+bind") || text_equal_fold(line->words[at], "+alias");
    size_t end = at + 1;
    while (is_value(line, end) || (takes_command && end == at + 2 && end < line->count && is_command(line->words[end])))
        end++;
    return end;
}

static bool is_among(const char *word, const char *const *flags, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (matches(word, flags[i]))
            return true;
    return false;
}

static bool is_known(const char *flag)
{
    return is_among(flag, flags_with_values, COUNT_OF(flags_with_values)) ||
           is_among(flag, plain_flags, COUNT_OF(plain_flags));
}

void command_line_report_unknown(const CommandLine *line, const Log *log)
{
    for (size_t i = 0; i < line->count; i++)
        if (is_flag(line->words[i]) && !is_known(line->words[i]))
            log_info(log, "There is no option \"%s\", so it is not used. --help lists them", line->words[i]);
}

static bool takes_value(const char *flag, const char *next)
{
    if (is_known(flag))
        return is_among(flag, flags_with_values, COUNT_OF(flags_with_values));
    /* Another engine's flag, as launchers pass them: a file would have an extension. */
    const char *dot = strrchr(next, '.');
    return !dot || text_lower(dot[1]) < 'a';
}

size_t command_line_files(const CommandLine *line, const char **paths, size_t capacity)
{
    size_t found = 0;
    for (size_t at = 0; at < line->count && found < capacity;) {
        const char *word = line->words[at];
        if (is_command(word)) {
            at = command_end(line, at);
        } else if (is_flag(word)) {
            at += is_value(line, at + 1) && takes_value(word, line->words[at + 1]) ? 2 : 1;
        } else {
            paths[found++] = word;
            at++;
        }
    }
    return found;
}

void command_line_commands(const CommandLine *line, Writer *out)
{
    for (size_t at = 0; at < line->count;) {
        if (!is_command(line->words[at])) {
            at++;
            continue;
        }
        const size_t end = command_end(line, at);
        writer_format(out, "%s", line->words[at] + 1);
        for (at++; at < end; at++) {
            const char *word = line->words[at];
            /* The shell has taken away the quotes that held the word together. */
            const bool quote = (!*word || strpbrk(word, " \t") || strstr(word, "//")) && !strchr(word, '"');
            writer_format(out, quote ? " \"%s\"" : " %s", word);
        }
        writer_format(out, "\n");
    }
}
