/* The builtins that need neither a server nor a map, and autocvars. docs/modding.md lists them. */
#pragma once

#include "engine/base/clock.h"
#include "engine/base/random.h"
#include "engine/qc/builtin.h"

typedef struct Console Console;
typedef struct Files Files;
typedef struct QcLib QcLib;

/* Lets the machine's owner stand between the program and the console. Give all of the functions, or none. */
typedef struct {
    void *user;
    void (*queue)(void *user, const char *text);
    /* These return false to leave the cvar to the library. */
    bool (*set)(void *user, const char *name, const char *value);
    bool (*get)(void *user, const char *name, char *value, size_t size);
} QcConsoleHooks;

typedef struct {
    Console *console;
    Log log;
    Random *random;
    Clock clock;
    Files *files;            /* with NULL, the program gets none of qclib_file_tables */
    const bool *fine_angles; /* if it points to true, `vectoangles` keeps fractions of a degree */
    const bool *is_free;     /* for each entity; NULL if none is ever free */
    bool reads_saves;        /* `fopen` may read the start of one of the game's saves, which describes it */
    QcConsoleHooks hooks;
    bool is_downloaded; /* the program came from a server, and reads no text of the player's */
} QcLibDesc;

/* Each list ends with NULL. */
extern const QcBuiltinTable *const qclib_tables[];
extern const QcBuiltinTable *const qclib_file_tables[];

/* Binds the builtins, and creates a cvar for each global named autocvar_NAME. What `desc` points to stays in place.
 * NULL when memory runs out. */
QcLib *qclib_create(Qc *qc, const QcLibDesc *desc);
/* Closes the open files; after a fault, none of them is written. Call it before qc_destroy. `lib` may be NULL. */
void qclib_destroy(QcLib *lib);
void qclib_update_autocvars(QcLib *lib);
/* Queues what `localcmd` has given, whether or not its line has ended. */
void qclib_flush_command(QcLib *lib);
/* Does both of those. Call it once a frame. */
void qclib_sync_cvars(QcLib *lib);

/* The checksum by which FTEQW and QuakeSpasm-Spiked know a program's file: the four words of its MD4, folded. */
uint32_t qclib_file_checksum(Bytes file);

/* Writes the program's string buffers and file searches as lines that can stand in a save's last comment. It writes
 * nothing for a program that has never had one. */
void qclib_write_lists(const QcLib *lib, Writer *out);
/* Finds those lines in any text, and replaces the lists with them. If there are none, it changes nothing and returns
 * false. Passing a limit is a fault of the machine. */
bool qclib_read_lists(QcLib *lib, const char *text);
void qclib_forget_lists(QcLib *lib);

/* Copies all that the library holds for the program out, and back into the same library. Running out of memory while
 * reading is a fault. */
void qclib_write_snapshot(const QcLib *lib, Writer *out);
void qclib_read_snapshot(QcLib *lib, Reader *in);
/* While the program repeats what it has done before, its commands are dropped and its files are not written. */
void qclib_set_replaying(QcLib *lib, bool replaying);
