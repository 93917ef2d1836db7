#include "engine/qclib/string_lists.h"

#include "engine/base/text.h"
#include "engine/qclib/library.h"
#include "engine/qclib/percent.h"

#include <stdlib.h>
#include <string.h>

#ifdef SCONCE_FUZZ
enum { MOST_MEBIBYTES = 1 };
#else
enum { MOST_MEBIBYTES = 32 };
#endif
enum { BYTES_A_SLOT = 32 };
enum { STEPS_A_STRING = 64, STEPS_A_SLOT = 4 }; /* for qc_spend */

/* A save's lines: the heading, then "sv.list KIND NUMBER FLAGS COUNT" for each list, with its "sv.string INDEX TEXT".
 */
static const char heading_line[] = "sv.lists\n", list_line[] = "sv.list ", string_line[] = "sv.string ";

static StringList *take_list(Qc *qc, StringLists *lists, ListKind kind, size_t number)
{
    if (!array_extend(&lists->of_kind[kind], number + 1)) {
        qc_fault(qc, "out of memory");
        return NULL;
    }
    lists->of_kind[kind].items[number].in_use = true;
    return &lists->of_kind[kind].items[number];
}

int32_t string_lists_create(Qc *qc, StringLists *lists, ListKind kind)
{
    int32_t number = 0;
    while (string_lists_find(lists, kind, number))
        number++;
    qc_spend(qc, STEPS_A_SLOT * (size_t)number);
    if (number < MOST_LISTS)
        return take_list(qc, lists, kind, (size_t)number) ? number : -1;
    log_warning(qc_log(qc), "the limit is %d %s", MOST_LISTS, kind == LIST_BUFFER ? "string buffers" : "file searches");
    return -1;
}

StringList *string_lists_find(const StringLists *lists, ListKind kind, int64_t number)
{
    const bool exists = number >= 0 && (uint64_t)number < lists->of_kind[kind].count;
    return exists && lists->of_kind[kind].items[number].in_use ? &lists->of_kind[kind].items[number] : NULL;
}

static void drop_string(StringLists *lists, char **string)
{
    lists->bytes -= *string ? strlen(*string) : 0;
    free(*string);
    *string = NULL;
}

void string_lists_set(Qc *qc, StringLists *lists, StringList *list, size_t index, const char *text)
{
    const size_t length = text ? size_min(strlen(text), QC_TEMPORARY_SIZE - 1) : 0;
    const uint64_t added = index < list->strings.count ? 0 : (uint64_t)index + 1 - list->strings.count;
    if (lists->bytes + length + added * BYTES_A_SLOT > (uint64_t)MOST_MEBIBYTES << 20) {
        qc_fault(qc, "string buffers and file searches take more than the limit of %d MiB", MOST_MEBIBYTES);
        return;
    }
    char *copy = text ? calloc(length + 1, 1) : NULL;
    if ((text && !copy) || !array_extend(&list->strings, index + 1)) {
        free(copy);
        qc_fault(qc, "out of memory");
        return;
    }
    if (copy)
        text_format(copy, length + 1, "%.*s", (int)length, text);
    else
        list->first_gap = size_min(list->first_gap, index);
    drop_string(lists, &list->strings.items[index]);
    list->strings.items[index] = copy;
    lists->bytes += length + (size_t)added * BYTES_A_SLOT;
    qc_spend(qc, STEPS_A_STRING + length + STEPS_A_SLOT * (size_t)added);
}

void string_lists_empty(StringLists *lists, StringList *list)
{
    for (size_t i = 0; i < list->strings.count; i++)
        drop_string(lists, &list->strings.items[i]);
    lists->bytes -= list->strings.count * BYTES_A_SLOT;
    list->first_gap = 0;
    array_free(&list->strings);
}

const char *string_list_get(const StringList *list, int32_t index)
{
    return list && index >= 0 && (size_t)index < list->strings.count ? list->strings.items[index] : NULL;
}

size_t string_list_first_gap(Qc *qc, StringList *list)
{
    const size_t start = list->first_gap;
    while (list->first_gap < list->strings.count && list->strings.items[list->first_gap])
        list->first_gap++;
    qc_spend(qc, list->first_gap - start);
    return list->first_gap;
}

void qclib_forget_lists(QcLib *lib)
{
    for (int kind = 0; kind < LIST_KINDS; kind++) {
        for (size_t i = 0; i < lib->lists.of_kind[kind].count; i++)
            string_lists_empty(&lib->lists, &lib->lists.of_kind[kind].items[i]);
        array_free(&lib->lists.of_kind[kind]);
    }
}

static void write_list(const StringList *list, int kind, size_t number, Writer *out)
{
    writer_format(out, "%s%d %zu %u %zu\n", list_line, kind, number, list->flags, list->strings.count);
    for (size_t i = 0; i < list->strings.count; i++) {
        if (!list->strings.items[i])
            continue;
        writer_format(out, "%s%zu ", string_line, i);
        percent_encode(list->strings.items[i], out);
        writer_u8(out, '\n');
    }
}

void qclib_write_lists(const QcLib *lib, Writer *out)
{
    const StringLists *lists = &lib->lists;
    if (lists->of_kind[LIST_BUFFER].count || lists->of_kind[LIST_SEARCH].count)
        writer_format(out, "%s", heading_line);
    for (int kind = 0; kind < LIST_KINDS; kind++)
        for (size_t i = 0; i < lists->of_kind[kind].count; i++)
            if (lists->of_kind[kind].items[i].in_use)
                write_list(&lists->of_kind[kind].items[i], kind, i, out);
}

/* Passes the number and the space after it. */
static uint32_t take_number(const char **at)
{
    uint64_t number = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        number = number < UINT32_MAX ? number * 10 + (uint64_t)(**at - '0') : number;
    *at += **at == ' ';
    return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

static StringList *read_list(QcLib *lib, const char *at)
{
    const uint32_t kind = take_number(&at), number = take_number(&at), flags = take_number(&at);
    const uint32_t count = take_number(&at);
    if (kind >= LIST_KINDS || number >= MOST_LISTS) {
        qc_fault(lib->qc, "a saved list of strings has the kind %u and the number %u", kind, number);
        return NULL;
    }
    StringList *list = take_list(lib->qc, &lib->lists, (ListKind)kind, number);
    if (list)
        list->flags = flags;
    if (list && count > 0)
        string_lists_set(lib->qc, &lib->lists, list, count - 1, NULL);
    return list;
}

bool qclib_read_lists(QcLib *lib, const char *text)
{
    bool found = false;
    StringList *list = NULL;
    for (const char *at = text; *at && !lib->qc->faulted; at += *at == '\n') {
        if (!found && text_starts(at, heading_line)) {
            qclib_forget_lists(lib);
            found = true;
        } else if (found && text_starts(at, list_line)) {
            list = read_list(lib, at + strlen(list_line));
        } else if (list && text_starts(at, string_line)) {
            at += strlen(string_line);
            const uint32_t index = take_number(&at);
            char string[QC_TEMPORARY_SIZE];
            percent_decode(at, strcspn(at, " \n"), string, sizeof string);
            string_lists_set(lib->qc, &lib->lists, list, index, string);
        }
        at += strcspn(at, "\n");
    }
    return found;
}
