/* What the library's files share. Private to engine/qclib. Every builtin's owner is the QcLib. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/path.h"
#include "engine/base/writer.h"
#include "engine/console/cvar.h"
#include "engine/qclib/qclib.h"
#include "engine/qclib/string_lists.h"

enum { LOCAL_COMMAND_SIZE = 8192, MOST_OPEN_FILES = 16 };

typedef struct {
    const char *name;
    const Cvar *cvar; /* NULL once it has gone with its server */
    QcWord *value;
    ProgsType type;
} Autocvar;

typedef struct {
    size_t text;       /* an offset into QcLib.token_texts */
    size_t start, end; /* in the string that was split */
} Token;

/* A text file below data/. It is held in memory while it is open, and is written when it is closed. */
typedef struct {
    char name[NAME_SIZE]; /* "" if it is closed */
    Writer text;
    size_t position;
    bool writable;
    bool replaces; /* closing it loses what the file held */
} DataFile;

struct QcLib {
    Qc *qc;
    QcLibDesc desc;
    QcWord *forward, *right, *up; /* v_forward and the others; NULL if the program lacks one */
    ARRAY(Autocvar) autocvars;
    uint32_t cvar_removals; /* as counted when their cvars were found */
    Writer token_texts;     /* from the last `tokenize`, each with its NUL */
    ARRAY(Token) tokens;
    char command[LOCAL_COMMAND_SIZE]; /* what `localcmd` has given since its last newline */
    StringLists lists;
    DataFile files[MOST_OPEN_FILES];
    size_t bytes_written;
    bool is_replaying;
};

extern const QcBuiltinTable qclib_maths, qclib_strings, qclib_parsing, qclib_editing, qclib_formatting, qclib_tokens,
    qclib_digests, qclib_buffers, qclib_entity_search, qclib_reflection, qclib_console, qclib_time, qclib_debugging,
    qclib_data_files, qclib_file_search;

static inline bool qclib_is_free(const QcLib *lib, QcEntity entity)
{
    return lib->desc.is_free && lib->desc.is_free[entity];
}

/* As a temporary string, or the null string for NULL. */
static inline void qclib_return_optional(Qc *qc, const char *text)
{
    qc_return_string(qc, text ? qc_string_temporary(qc, text) : 0);
}

/* Returns the text as a temporary string, and frees the writer. */
void qclib_return_written(Qc *qc, Writer *text);
/* Returns a moment, in seconds since 1970, in a format like strftime's. */
void qclib_return_date(Qc *qc, const char *format, int64_t seconds, bool local);
/* NULL if the argument is no buffer's handle. */
StringList *qclib_buffer_argument(const Qc *qc, const QcLib *lib, uint32_t index);

void qclib_close_files(QcLib *lib);
/* Finds or makes one of the program's cvars. NULL if it cannot be made. */
const Cvar *qclib_create_cvar(const QcLib *lib, const char *name, const char *initial);
/* NULL in place of a cvar that game code may not read: the player's own text, such as `rcon_password`. */
const Cvar *qclib_unless_private(const QcLib *lib, const Cvar *cvar);
/* Matches in any letter case. `*` stands for any run of characters but a slash, and `?` for one. */
bool qclib_matches(Qc *qc, const char *pattern, const char *text);
