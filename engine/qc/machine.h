/* The whole of a machine's state. Private to engine/qc. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/name_map.h"
#include "engine/base/path.h"
#include "engine/base/writer.h"
#include "engine/qc/builtin.h"
#include "engine/qc/instructions.h"

/* A vector may start at the last word of the globals, or of entity memory. */
enum { VECTOR_OVERHANG = 2 };
enum { STATEMENT_FUEL = sizeof(Instruction) };

#define NO_STATEMENT UINT32_MAX

/* A QuakeC function or a builtin, decoded for calling. */
typedef struct {
    uint32_t first_statement; /* NO_STATEMENT for a builtin */
    uint32_t first_local, local_count;
    uint8_t parameter_words;
    uint8_t parameter_sources[3 * PROGS_MAX_PARAMETERS]; /* the global that each word is copied from */
    bool takes_one_word;                                 /* its only parameter is one word long */
    bool bound_by_name;
    QcBuiltin *builtin;
    void *owner;
    QcPureBuiltin *pure; /* a faster form of `builtin`, or NULL */
    int64_t fuel_used;
} Callable;

typedef struct {
    Callable *callable;
    const Instruction *at; /* where it called the next frame, or faulted; NULL for a builtin that the engine called */
    size_t first_saved;    /* where in `saved_locals` the old values of its locals are */
    uint32_t depth;        /* of the call stack while this frame is the top one */
} CallFrame;

typedef struct {
    const char *text; /* NULL in a free slot */
    char *allocation; /* the same, if qc_string_free may free it */
} DynamicString;

/* What running does not change. Machines share it, and the last of them frees it. */
typedef struct {
    size_t holders;
    Arena arena;
    Bytes file;
    Progs progs; /* with the added fields */
    uint32_t own_field_words;
    NameMap global_names, field_names, function_names;
    const Instruction *code; /* NULL until a machine has decoded it */
} Program;

typedef struct {
    Qc qc; /* first, so that a Qc is a Machine */
    Program *program;
    Progs progs; /* the program's */
    char name[NAME_SIZE];
    Log log, unmetered_log;
    Jobs jobs;
    Arena arena;

    Instruction *code;
    Callable *callables;
    ARRAY(QcBuiltinSpec) offered; /* every spec that has been bound, whether or not the program declares it */
    ARRAY(const char *) extensions;
    const QcNumbering *numbering;
    bool world_locked, tracing;
    bool watched[UINT8_MAX + 1]; /* by the low byte of a field's offset */

    /* What the STATE opcode works on. */
    struct {
        const QcWord *self, *time;
        int nextthink, frame, think;
    } state;

    CallFrame frames[QC_MAX_CALL_DEPTH + 1]; /* the first that is not in use has `first_saved` ready */
    uint32_t depth;
    QcWord *saved_locals;
    int64_t fuel; /* STATEMENT_FUEL for each statement left */

    char (*temporaries)[QC_TEMPORARY_SIZE];
    uint64_t next_temporary;
    ARRAY(DynamicString) strings;
    ARRAY(uint32_t) free_strings;
    NameMap kept_strings;
    size_t string_bytes;

    Error error;
    Writer stack_trace;
} Machine;

static inline Machine *machine_of(Qc *qc)
{
    return (Machine *)qc;
}

static inline const Machine *const_machine_of(const Qc *qc)
{
    return (const Machine *)qc;
}

/* With one holder. NULL on failure. */
Program *program_create(Bytes file, const QcDesc *desc, Error *error);
/* Takes NULL. */
void program_release(Program *program);

/* Fills `code` from the program's statements. */
void machine_decode(Machine *machine);
/* What a statement does by itself, with nothing fused. */
Operation machine_plain_operation(ProgsOpcode opcode);
/* Logs a statement with its operands' values. */
void machine_trace(const Machine *machine, size_t statement);
void machine_write_strings(const Machine *machine, Writer *out);
/* Running out of memory is a fault. */
void machine_read_strings(Machine *machine, Reader *in);
/* Points into the snapshot. False when memory runs out. */
bool machine_view_strings(Machine *view, Reader *in);
void machine_free_strings(Machine *machine);
/* What qc_log writes through. */
void machine_write_log(void *user, LogLevel level, const char *text);
