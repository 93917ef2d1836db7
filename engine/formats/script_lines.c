#include "engine/formats/script_lines.h"

#include "engine/base/error.h"
#include "engine/base/lines.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_WARNINGS = 20 };

void script_lines_complain(ScriptLines *lines, const char *format, ...)
{
    char cause[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (lines->warnings > MOST_WARNINGS)
        return;
    log_warning(lines->log, "%s:%d: %s", lines->name, lines->line,
                lines->warnings++ < MOST_WARNINGS ? cause : "further faults are not listed");
}

static bool starts_comment(const char *at)
{
    return lines_pass_comment(at) != at;
}

static void pass_comment(ScriptLines *lines)
{
    for (const char *end = lines_pass_comment(lines->at); lines->at < end; lines->at++)
        lines->next_line += *lines->at == '\n';
}

static bool is_separator(const ScriptLines *lines, char letter)
{
    return letter == '\n' || (letter == ';' && lines->splits_at_semicolons);
}

static bool is_in_word(const ScriptLines *lines, char letter)
{
    return (uint8_t)letter > ' ' && !is_separator(lines, letter);
}

static void take_word(ScriptLines *lines)
{
    const bool quoted = *lines->at == '"';
    const char *start = lines->at + quoted, *end = start;
    while (quoted ? *end && *end != '"' && *end != '\n' : is_in_word(lines, *end) && !starts_comment(end))
        end++;
    lines->at = end + (quoted && *end == '"');
    if (lines->count == 0)
        lines->line = lines->next_line;
    if (lines->count < SCRIPT_LINE_WORDS)
        text_format(lines->words[lines->count++], sizeof lines->words[0], "%.*s",
                    (int)size_min((size_t)(end - start), SCRIPT_WORD_SIZE), start);
}

bool script_lines_next(ScriptLines *lines)
{
    lines->count = 0;
    while (*lines->at && (!is_separator(lines, *lines->at) || lines->count == 0)) {
        if (starts_comment(lines->at))
            pass_comment(lines);
        else if (is_in_word(lines, *lines->at))
            take_word(lines);
        else
            lines->next_line += *lines->at++ == '\n';
    }
    return lines->count > 0;
}

size_t script_lines_numbers(ScriptLines *lines, size_t first, double *numbers)
{
    for (size_t i = first; i < lines->count; i++) {
        char *end;
        numbers[i - first] = strtod(lines->words[i], &end);
        if (end == lines->words[i] || !isfinite(numbers[i - first])) {
            script_lines_complain(lines, "\"%s\" is not a number", lines->words[i]);
            return i - first;
        }
    }
    return lines->count - first;
}
