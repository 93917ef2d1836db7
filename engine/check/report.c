#include "engine/check/report.h"

#include "engine/base/charset.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/host/host.h"

#include <stdlib.h>
#include <string.h>

static const char *const kind_names[FINDING_KINDS] = {"note", "limit", "missing", "warning", "error"};

void report_begin_path(Report *report, const char *path)
{
    report->path = path;
    report->first_of_path = report->findings.count;
    name_map_free(&report->said);
    name_map_free(&report->refused);
    report_begin_file(report);
}

static int compare_findings(const void *left, const void *right)
{
    const Finding *a = left, *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : (a->number > b->number) - (a->number < b->number);
}

void report_end_path(Report *report)
{
    const size_t count = report->findings.count - report->first_of_path;
    if (count)
        qsort(report->findings.items + report->first_of_path, count, sizeof(Finding), compare_findings);
}

void report_begin_file(Report *report)
{
    report->room = REPORT_MOST_FOR_A_FILE;
}

static bool keep(Report *report, FindingKind kind, const char *file, const char *message)
{
    const Finding finding = {kind, report->path, arena_copy_text(&report->arena, file),
                             arena_copy_text(&report->arena, message), report->findings.count};
    report->counts[kind]++;
    return finding.file && finding.message && array_push(&report->findings, finding) &&
           (kind != FINDING_ERROR || name_map_set(&report->refused, finding.file, 0));
}

void report_add(Report *report, FindingKind kind, const char *file, const char *format, ...)
{
    char message[2 * ERROR_TEXT_SIZE], key[NAME_SIZE + sizeof message];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message, sizeof message, format, arguments);
    va_end(arguments);

    /* The same thing at another place in a map counts as a repeat. */
    const char *place = strstr(message, " (at ");
    text_format(key, sizeof key, "%s:%.*s", kind == FINDING_MISSING ? "" : file,
                place ? (int)(place - message) : (int)sizeof message, message);
    if (name_map_find(&report->said, key, NULL) || (!report->room && kind != FINDING_ERROR) ||
        (kind == FINDING_WARNING && name_map_find(&report->refused, file, NULL)))
        return;
    const char *kept_key = arena_copy_text(&report->arena, key);
    report->incomplete |= !kept_key || !name_map_set(&report->said, kept_key, 0) || !keep(report, kind, file, message);
    if (report->room && --report->room == 0)
        report->incomplete |= !keep(report, FINDING_NOTE, file, "there is too much to list: only errors follow");
}

bool report_passed(const Report *report)
{
    const size_t *counts = report->counts;
    return !report->incomplete && !counts[FINDING_ERROR] &&
           !(report->strict && counts[FINDING_WARNING] + counts[FINDING_MISSING]);
}

/* Names come from strangers, and must neither steer the terminal nor forge a line. */
static void write_harmless(Writer *out, const char *text)
{
    const size_t start = out->size;
    charset_write_plain(out, text, true);
    for (size_t i = start; i < out->size; i++)
        if (out->data[i] == '\n')
            out->data[i] = ' ';
}

void report_write_text(const Report *report, Writer *out)
{
    const char *heading = NULL;
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        if (finding->path != heading) {
            heading = finding->path;
            write_harmless(out, heading);
            writer_u8(out, '\n');
        }
        writer_format(out, "  %s: ", kind_names[finding->kind]);
        write_harmless(out, finding->file);
        writer_format(out, "%s", !*finding->file ? "" : finding->kind == FINDING_MISSING ? " names " : ": ");
        write_harmless(out, finding->message);
        writer_u8(out, '\n');
    }
    const size_t *counts = report->counts;
    writer_format(out, "The check %s. Files checked: %zu, skipped: %zu; errors: %zu, warnings: %zu, missing: %zu, ",
                  report->incomplete      ? "ran out of memory"
                  : report_passed(report) ? "passed"
                                          : "failed",
                  report->checked, report->skipped, counts[FINDING_ERROR], counts[FINDING_WARNING],
                  counts[FINDING_MISSING]);
    writer_format(out, "classic limits: %zu\n", counts[FINDING_LIMIT]);
}

static bool add_finding(cJSON *findings, const Finding *finding)
{
    cJSON *object = cJSON_CreateObject();
    return json_append(findings, object) && cJSON_AddStringToObject(object, "kind", kind_names[finding->kind]) &&
           cJSON_AddStringToObject(object, "path", finding->path) &&
           cJSON_AddStringToObject(object, "file", finding->file) &&
           cJSON_AddStringToObject(object, "message", finding->message);
}

void report_write_json(const Report *report, Writer *out)
{
    cJSON *root = cJSON_CreateObject();
    bool built = cJSON_AddBoolToObject(root, "passed", report_passed(report)) &&
                 cJSON_AddStringToObject(root, "version", host_version()) &&
                 cJSON_AddNumberToObject(root, "checked", (double)report->checked) &&
                 cJSON_AddNumberToObject(root, "skipped", (double)report->skipped);
    cJSON *findings = cJSON_AddArrayToObject(root, "findings");
    for (size_t i = 0; built && i < report->findings.count; i++)
        built = add_finding(findings, &report->findings.items[i]);
    json_write(out, built && findings ? root : NULL);
    cJSON_Delete(root);
}

void report_free(Report *report)
{
    array_free(&report->findings);
    name_map_free(&report->said);
    name_map_free(&report->refused);
    arena_free(&report->arena);
}
