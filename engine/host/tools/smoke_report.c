#include "engine/host/tools/smoke_report.h"

#include "engine/base/json.h"
#include "engine/base/text.h"

#include <stdlib.h>
#include <string.h>

/* What follows a file's name when the loaders cannot find it. */
static const char *const missing_phrases[] = {": no such file", ": the skybox has no images"};

static void keep(SmokeReport *report, SmokeMessages *list, const char *text, size_t length)
{
    for (size_t i = 0; i < list->count; i++)
        if (strncmp(list->items[i], text, length) == 0 && !list->items[i][length])
            return;
    if (list->count == SMOKE_MAX_MESSAGES)
        return;
    const char *copy = arena_copy_text_n(&report->arena, text, length);
    report->incomplete |= !copy || !array_push(list, copy);
}

/* The name runs back to the start of the line, or to the place that another caller put before it. */
static void keep_missing_file(SmokeReport *report, const char *text, const char *end)
{
    const char *name = end;
    while (name > text && !(name - text >= 2 && text_starts(name - 2, ": ")))
        name--;
    keep(report, &report->missing_files, name, (size_t)(end - name));
}

void smoke_report_note(SmokeReport *report, LogLevel level, const char *text)
{
    if (level != LOG_WARNING && level != LOG_ERROR)
        return;
    size_t length = strlen(text);
    while (length && text[length - 1] == '\n')
        length--;
    keep(report, level == LOG_ERROR ? &report->errors : &report->warnings, text, length);
    for (size_t i = 0; i < COUNT_OF(missing_phrases); i++) {
        const char *phrase = strstr(text, missing_phrases[i]);
        if (phrase)
            keep_missing_file(report, text, phrase);
    }
}

bool smoke_report_passed(const SmokeReport *report)
{
    return !report->incomplete && !report->errors.count && !(report->strict && report->warnings.count);
}

static void write_messages(Writer *out, const char *key, const SmokeMessages *list)
{
    writer_format(out, "  \"%s\": [", key);
    for (size_t i = 0; i < list->count; i++) {
        writer_format(out, "%s\n    ", i ? "," : "");
        json_write_string(out, list->items[i]);
    }
    writer_format(out, "%s],\n", list->count ? "\n  " : "");
}

static int compare_times(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void write_frame_times(Writer *out, const double *seconds, size_t count)
{
    double *sorted = calloc(count + 1, sizeof *sorted);
    if (!sorted) {
        out->failed = true;
        return;
    }
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = seconds[i];
        total += seconds[i];
    }
    qsort(sorted, count, sizeof *sorted, compare_times);
    const size_t last = count ? count - 1 : 0;
    writer_format(out, "  \"frame_ms\": {\n    \"mean\": %.3f,\n    \"median\": %.3f,\n    \"max\": %.3f,\n",
                  1000 * total / (double)(last + 1), 500 * (sorted[last / 2] + sorted[count / 2]), 1000 * sorted[last]);
    writer_format(out, "    \"each\": [");
    for (size_t i = 0; i < count; i++)
        writer_format(out, "%s%.3f", i ? ", " : "", 1000 * seconds[i]);
    writer_format(out, "]\n  }\n");
    free(sorted);
}

void smoke_report_write(const SmokeReport *report, const char *version, Writer *out)
{
    writer_format(out, "{\n  \"passed\": %s,\n  \"version\": ", smoke_report_passed(report) ? "true" : "false");
    json_write_string(out, version);
    writer_format(out, ",\n  \"map\": ");
    if (report->map)
        json_write_string(out, report->map);
    else
        writer_format(out, "null");
    writer_format(out, ",\n  \"width\": %d,\n  \"height\": %d,\n", report->width, report->height);
    write_messages(out, "errors", &report->errors);
    write_messages(out, "warnings", &report->warnings);
    write_messages(out, "missing_files", &report->missing_files);
    writer_format(out, "  \"load_ms\": %.3f,\n  \"frames\": %zu,\n", 1000 * report->load_seconds,
                  report->frame_seconds.count);
    write_frame_times(out, report->frame_seconds.items, report->frame_seconds.count);
    writer_format(out, "}\n");
}

void smoke_report_free(SmokeReport *report)
{
    array_free(&report->errors);
    array_free(&report->warnings);
    array_free(&report->missing_files);
    array_free(&report->frame_seconds);
    arena_free(&report->arena);
}
