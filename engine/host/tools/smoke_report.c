#include "engine/host/tools/smoke_report.h"

#include "engine/base/json.h"
#include "engine/base/text.h"

#include <math.h>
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

static bool add_messages(cJSON *object, const char *key, const SmokeMessages *list)
{
    cJSON *array = cJSON_AddArrayToObject(object, key);
    bool added = array != NULL;
    for (size_t i = 0; added && i < list->count; i++)
        added = json_append(array, cJSON_CreateString(list->items[i]));
    return added;
}

static double milliseconds(double seconds)
{
    return round(seconds * 1e6) / 1000;
}

static int compare_times(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static bool add_frame_times(cJSON *object, const double *seconds, size_t count)
{
    double *sorted = calloc(count + 1, sizeof *sorted);
    if (!sorted)
        return false;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = seconds[i];
        total += seconds[i];
    }
    qsort(sorted, count, sizeof *sorted, compare_times);
    const size_t last = count ? count - 1 : 0;
    cJSON *times = cJSON_AddObjectToObject(object, "frame_ms");
    bool added = cJSON_AddNumberToObject(times, "mean", milliseconds(total / (double)(last + 1))) &&
                 cJSON_AddNumberToObject(times, "median", milliseconds((sorted[last / 2] + sorted[count / 2]) / 2)) &&
                 cJSON_AddNumberToObject(times, "max", milliseconds(sorted[last]));
    free(sorted);
    cJSON *each = cJSON_AddArrayToObject(times, "each");
    for (size_t i = 0; added && i < count; i++)
        added = json_append(each, cJSON_CreateNumber(milliseconds(seconds[i])));
    return added && each;
}

void smoke_report_write(const SmokeReport *report, const char *version, Writer *out)
{
    cJSON *root = cJSON_CreateObject();
    const bool built =
        cJSON_AddBoolToObject(root, "passed", smoke_report_passed(report)) &&
        cJSON_AddStringToObject(root, "version", version) &&
        (report->map ? cJSON_AddStringToObject(root, "map", report->map) : cJSON_AddNullToObject(root, "map")) &&
        cJSON_AddNumberToObject(root, "width", report->width) &&
        cJSON_AddNumberToObject(root, "height", report->height) && add_messages(root, "errors", &report->errors) &&
        add_messages(root, "warnings", &report->warnings) &&
        add_messages(root, "missing_files", &report->missing_files) &&
        cJSON_AddNumberToObject(root, "load_ms", milliseconds(report->load_seconds)) &&
        cJSON_AddNumberToObject(root, "frames", (double)report->frame_seconds.count) &&
        add_frame_times(root, report->frame_seconds.items, report->frame_seconds.count);
    json_write(out, built ? root : NULL);
    cJSON_Delete(root);
}

void smoke_report_free(SmokeReport *report)
{
    array_free(&report->errors);
    array_free(&report->warnings);
    array_free(&report->missing_files);
    array_free(&report->frame_seconds);
    arena_free(&report->arena);
}
