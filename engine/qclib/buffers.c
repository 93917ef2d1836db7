/* String buffers: growing arrays of strings, which may have gaps. Their handles count from 1. */
#include "engine/base/text.h"
#include "engine/qclib/library.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS_A_SLOT = 4, STEPS_TO_SORT_ONE = 256, STEPS_TO_SORT_A_LETTER = 8 }; /* for qc_spend */

StringList *qclib_buffer_argument(const Qc *qc, const QcLib *lib, uint32_t index)
{
    return string_lists_find(&lib->lists, LIST_BUFFER, (int64_t)qc_arg_int(qc, index) - 1);
}

static void buf_create(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    const bool of_strings = qc->argument_count == 0 || text_equal_fold(qc_arg_text(qc, 0), "string");
    const int32_t number = of_strings ? string_lists_create(qc, &lib->lists, LIST_BUFFER) : -1;
    qc_return_float(qc, number < 0 ? -1 : (float)(number + 1));
}

static void buf_del(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    StringList *buffer = qclib_buffer_argument(qc, lib, 0);
    if (!buffer)
        return;
    string_lists_empty(&lib->lists, buffer);
    buffer->in_use = false;
}

static void buf_getsize(Qc *qc, void *lib)
{
    const StringList *buffer = qclib_buffer_argument(qc, lib, 0);
    qc_return_float(qc, buffer ? (float)buffer->strings.count : 0);
}

static void buf_copy(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    const StringList *from = qclib_buffer_argument(qc, lib, 0);
    StringList *to = qclib_buffer_argument(qc, lib, 1);
    if (!from || !to || from == to)
        return;
    string_lists_empty(&lib->lists, to);
    for (size_t i = 0; i < from->strings.count && !qc->faulted; i++)
        string_lists_set(qc, &lib->lists, to, i, from->strings.items[i]);
}

/* qsort passes no context, so each item carries the rules. */
typedef struct {
    const char *text;
    size_t place, prefix;
    bool backwards;
} SortItem;

/* Ties keep their order, so that the result is the same under every C library. */
static int compare_items(const void *a, const void *b)
{
    const SortItem *first = a, *second = b;
    const int order = strncmp(first->text, second->text, first->prefix);
    if (order == 0)
        return (first->place > second->place) - (first->place < second->place);
    return (order < 0) == first->backwards ? 1 : -1;
}

/* It closes the gaps. */
static void buf_sort(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    StringList *buffer = qclib_buffer_argument(qc, lib, 0);
    const size_t prefix = qc_arg_int(qc, 1) > 0 ? (size_t)qc_arg_int(qc, 1) : QC_TEMPORARY_SIZE;
    ARRAY(SortItem) items = {0};
    Arena copies = {0};
    for (size_t i = 0; buffer && i < buffer->strings.count && !qc->faulted; i++) {
        const char *text = buffer->strings.items[i];
        qc_spend(qc, text ? STEPS_TO_SORT_ONE + STEPS_TO_SORT_A_LETTER * strlen(text) : STEPS_A_SLOT);
        const SortItem item = {text ? arena_copy_text(&copies, text) : NULL, i, prefix, qc_arg_float(qc, 2) != 0};
        if (text && (!item.text || !array_push(&items, item)))
            qc_fault(qc, "out of memory");
    }
    if (items.count > 0)
        qsort(items.items, items.count, sizeof *items.items, compare_items);
    if (buffer)
        string_lists_empty(&lib->lists, buffer);
    for (size_t i = 0; i < items.count && !qc->faulted; i++)
        string_lists_set(qc, &lib->lists, buffer, i, items.items[i].text);
    array_free(&items);
    arena_free(&copies);
}

static void buf_implode(Qc *qc, void *lib)
{
    const StringList *buffer = qclib_buffer_argument(qc, lib, 0);
    const char *glue = qc_arg_text(qc, 1);
    Writer out = {0};
    for (size_t i = 0; buffer && i < buffer->strings.count && out.size < QC_TEMPORARY_SIZE; i++) {
        const char *text = buffer->strings.items[i];
        qc_spend(qc, STEPS_A_SLOT);
        if (text && out.size > 0)
            writer_put(&out, glue, strlen(glue));
        if (text)
            writer_put(&out, text, strlen(text));
    }
    qclib_return_written(qc, &out);
}

static void bufstr_get(Qc *qc, void *lib)
{
    qclib_return_optional(qc, string_list_get(qclib_buffer_argument(qc, lib, 0), qc_arg_int(qc, 1)));
}

static void bufstr_set(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    StringList *buffer = qclib_buffer_argument(qc, lib, 0);
    if (buffer && qc_arg_int(qc, 1) >= 0)
        string_lists_set(qc, &lib->lists, buffer, (size_t)qc_arg_int(qc, 1), qc_arg_text(qc, 2));
}

/* The third argument says whether it must go at the end, or may fill a gap. */
static void bufstr_add(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    StringList *buffer = qclib_buffer_argument(qc, lib, 0);
    qc_return_float(qc, -1);
    if (!buffer)
        return;
    const size_t index = qc_arg_float(qc, 2) != 0 ? buffer->strings.count : string_list_first_gap(qc, buffer);
    string_lists_set(qc, &lib->lists, buffer, index, qc_arg_text(qc, 1));
    qc_return_float(qc, (float)index);
}

static void bufstr_free(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    StringList *buffer = qclib_buffer_argument(qc, lib, 0);
    if (string_list_get(buffer, qc_arg_int(qc, 1)))
        string_lists_set(qc, &lib->lists, buffer, (size_t)qc_arg_int(qc, 1), NULL);
}

typedef struct {
    QcLib *lib;
    StringList *buffer;
    const char *wanted, *unwanted;
} CvarSearch;

/* A pattern with no wildcard is a prefix. */
static bool name_fits(Qc *qc, const char *pattern, const char *name)
{
    qc_spend(qc, STEPS_A_SLOT + strlen(pattern));
    return strpbrk(pattern, "*?") ? qclib_matches(qc, pattern, name) : text_starts_fold(name, pattern);
}

static void add_cvar(void *user, const Cvar *cvar)
{
    const CvarSearch *search = user;
    Qc *qc = search->lib->qc;
    const char *name = cvar_name(cvar);
    if (!qc->faulted && name_fits(qc, search->wanted, name) &&
        !(*search->unwanted && name_fits(qc, search->unwanted, name)))
        string_lists_set(qc, &search->lib->lists, search->buffer, search->buffer->strings.count, name);
}

static void buf_cvarlist(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    CvarSearch search = {lib, qclib_buffer_argument(qc, lib, 0), qc_arg_text(qc, 1),
                         qc->argument_count > 2 ? qc_arg_text(qc, 2) : ""};
    if (!search.buffer)
        return;
    string_lists_empty(&lib->lists, search.buffer);
    cvar_list(lib->desc.console, add_cvar, &search);
}

static const QcBuiltinSpec builtins[] = {
    {460, "buf_create", buf_create},   {461, "buf_del", buf_del},           {462, "buf_getsize", buf_getsize},
    {463, "buf_copy", buf_copy},       {464, "buf_sort", buf_sort},         {465, "buf_implode", buf_implode},
    {466, "bufstr_get", bufstr_get},   {467, "bufstr_set", bufstr_set},     {468, "bufstr_add", bufstr_add},
    {469, "bufstr_free", bufstr_free}, {517, "buf_cvarlist", buf_cvarlist},
};

const QcBuiltinTable qclib_buffers = {"String buffers", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_STRINGBUFFERS")};
