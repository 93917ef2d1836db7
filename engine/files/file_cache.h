/* Copies of files in memory, for live reload. A Files that has these copies each file that it reads whole, and from
 * then on answers from the copy. So a file that is being rewritten stays as it was, until its copy is taken away. */
#pragma once

#include "engine/files/files.h"

#include <stdatomic.h>

enum { COPY_LISTS = 1024 };

typedef struct FileCopy {
    struct FileCopy *next;
    const char *name;
    FileInfo info;
    Bytes bytes; /* with no data, the file counts as absent */
    Arena arena;
} FileCopy;

/* Starts zeroed, but for `wants`, which says what to copy. */
typedef struct {
    bool (*wants)(const char *name);
    _Atomic(FileCopy *) lists[COPY_LISTS];
    uint32_t clearings; /* a mount clears them */
} FileCopies;

/* `copies` outlives `files`, or is replaced with NULL first. */
void files_use_copies(Files *files, FileCopies *copies);

/* Any thread may call these three. When memory runs out, there is just no copy. */

/* NULL if there is none. */
const FileCopy *copies_find(FileCopies *copies, const char *name);
void copies_add(FileCopies *copies, const char *name, FileInfo info, Bytes bytes);
/* Puts back what copies_take gave. */
void copies_put(FileCopies *copies, FileCopy *copy);

/* These are for when no other thread is reading files. */

/* Removes the copy and hands it over. NULL if there is none. */
FileCopy *copies_take(FileCopies *copies, const char *name);
void copies_clear(FileCopies *copies);

/* Takes NULL. */
void file_copy_destroy(FileCopy *copy);
