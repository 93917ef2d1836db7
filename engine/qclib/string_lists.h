/* The lists of strings that a program holds by number: its string buffers, and the results of its file searches.
 * Passing a limit or running out of memory is a fault of the machine. */
#pragma once

#include "engine/base/array.h"
#include "engine/qc/qc.h"

typedef enum { LIST_BUFFER, LIST_SEARCH, LIST_KINDS } ListKind;

enum { MOST_LISTS = 1024 }; /* of each kind */

typedef struct {
    bool in_use;
    uint32_t flags;        /* of a search */
    ARRAY(char *) strings; /* NULL for a gap */
    size_t first_gap;      /* there is none below this */
} StringList;

typedef struct {
    ARRAY(StringList) of_kind[LIST_KINDS];
    size_t bytes;
} StringLists;

/* Returns the lowest free number, or -1 with a warning. Lists move when one is made. */
int32_t string_lists_create(Qc *qc, StringLists *lists, ListKind kind);
/* NULL unless that list is in use. */
StringList *string_lists_find(const StringLists *lists, ListKind kind, int64_t number);
/* Sets a string, cut to the size of a temporary, and grows the list to hold it. NULL makes a gap. */
void string_lists_set(Qc *qc, StringLists *lists, StringList *list, size_t index, const char *text);
void string_lists_empty(StringLists *lists, StringList *list);
/* NULL for a gap, and outside the list. `list` may be NULL. */
const char *string_list_get(const StringList *list, int32_t index);
/* The first gap, or else the count. */
size_t string_list_first_gap(Qc *qc, StringList *list);
