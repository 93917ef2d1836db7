#include "engine/formats/models/md5_text.h"

#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/text.h"

#include <stdlib.h>

enum { MD5_VERSION = 10 };

void md5_text_fail(Md5Text *text, ErrorKind kind, const char *format, ...)
{
    if (text->failed)
        return;
    const int line = lines_number_at(text->start, text->at);
    char cause[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_write(text->error, kind, "line %d: %s%s", line, text->at == text->end ? "is cut off: " : "", cause);
    text->failed = true;
    text->at = text->end;
}

static void skip_space(Md5Text *text)
{
    for (;;) {
        const char *next = *text->at && (uint8_t)*text->at <= ' ' ? text->at + 1 : lines_pass_comment(text->at);
        if (next == text->at)
            return;
        text->at = next;
    }
}

bool md5_text_match(Md5Text *text, const char *word)
{
    skip_space(text);
    const bool matches = text_starts_fold(text->at, word);
    if (matches)
        text->at += strlen(word);
    return matches;
}

void md5_text_expect(Md5Text *text, const char *word)
{
    if (!md5_text_match(text, word))
        md5_text_fail(text, ERROR_FORMAT, "expected \"%s\"", word);
}

const char *md5_text_name(Md5Text *text, Arena *arena)
{
    const bool quoted = md5_text_match(text, "\"");
    const size_t length = strcspn(text->at, quoted ? "\"\n" : " \t\n");
    const char *name = arena_copy_text_n(arena, text->at, length);
    text->at += length;
    if (quoted)
        md5_text_expect(text, "\"");
    if (!name)
        md5_text_fail(text, ERROR_MEMORY, "out of memory");
    return name ? name : "";
}

float md5_text_number(Md5Text *text)
{
    skip_space(text);
    char *end;
    const double number = strtod(text->at, &end);
    if (end == text->at || !(fabs(number) < 1e7)) {
        md5_text_fail(text, ERROR_FORMAT, "expected a number of modest size");
        return 0;
    }
    text->at = end;
    return (float)number;
}

void md5_text_numbers(Md5Text *text, float *numbers, int count)
{
    md5_text_expect(text, "(");
    for (int i = 0; i < count; i++)
        numbers[i] = md5_text_number(text);
    md5_text_expect(text, ")");
}

int32_t md5_text_index(Md5Text *text, const char *what, int32_t low, int64_t limit)
{
    const int32_t index = (int32_t)md5_text_number(text);
    if (index < low || index >= limit)
        md5_text_fail(text, ERROR_FORMAT, "%s %d is out of range", what, index);
    return text->failed ? 0 : index;
}

uint32_t md5_text_count(Md5Text *text, const char *word)
{
    md5_text_expect(text, word);
    const int32_t count = md5_text_index(text, word, 0, INT32_MAX);
    if (count > (text->end - text->at) / 2)
        md5_text_fail(text, ERROR_FORMAT, "is cut off, or %s %d is too many", word, count);
    return text->failed ? 0 : (uint32_t)count;
}

JointPose md5_text_pose(Md5Text *text)
{
    JointPose pose = joint_at_rest();
    md5_text_numbers(text, pose.translation, 3);
    md5_text_numbers(text, pose.rotation, 3);
    return pose;
}

Md5Text md5_text_open(Bytes file, Arena *scratch, Error *error)
{
    Error fault;
    const char *clean = encoding_file_text(file, scratch, &fault);
    const char *start = clean ? clean : "";
    Md5Text text = {start, start, start + strlen(start), .error = error};
    if (!clean)
        md5_text_fail(&text, fault.kind, "%s", fault.text);
    md5_text_expect(&text, "MD5Version");
    const float version = md5_text_number(&text);
    if (version != MD5_VERSION)
        md5_text_fail(&text, ERROR_UNSUPPORTED, "has MD5 version %g, not %d", version, MD5_VERSION);
    if (md5_text_match(&text, "commandline"))
        md5_text_name(&text, scratch);
    return text;
}
