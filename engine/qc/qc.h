/* The QuakeC machine: one program with its globals, entities and strings. It knows nothing of Quake's rules.
 *
 * Faults are sticky. After one, every call in progress returns, and qc_call does nothing and returns false.
 * So code that makes many calls may carry on and ask qc_error once, at the end. A faulted machine can still be read. */
#pragma once

#include "engine/base/jobs.h"
#include "engine/base/log.h"
#include "engine/base/reader.h"
#include "engine/base/vec.h"
#include "engine/base/writer.h"
#include "engine/formats/progs.h"

enum {
#ifdef SCONCE_FUZZ /* small, so that a fuzzer meets them, and starts a level in a moment */
    QC_MAX_STATEMENTS = 1 << 16,
    QC_MAX_CALL_DEPTH = 40, /* clang's sanitizers give the interpreter a stack frame of 140 KB */
    QC_MAX_SAVED_LOCALS = 1 << 12,
    QC_MAX_ENTITIES = 1 << 7,
    QC_TEMPORARY_STRINGS = 64,
#else
    QC_MAX_STATEMENTS = 1 << 24, /* in one call from the engine */
    QC_MAX_CALL_DEPTH = 1024,
    QC_MAX_SAVED_LOCALS = 1 << 16,
    QC_MAX_ENTITIES = 1 << 15,
    QC_TEMPORARY_STRINGS = 1024,
#endif
    QC_MAX_WORK = 1 << 30,    /* between calls of qc_reset_work: see qc_spend */
    QC_LETTERS_A_STEP = 32,   /* when two strings are compared */
    QC_TEMPORARY_SIZE = 1024, /* with the NUL */
};

/* Zero is the null string, the world and the null function. Game code can put any bits in any word: the functions here
 * take that into account, and code that indexes by an entity must first ask qc_has_entity. */
typedef int32_t QcString;
typedef uint32_t QcEntity; /* its number */
typedef uint32_t QcFunction;

typedef union {
    float number;
    QcString string;
    QcEntity entity;
    QcFunction function;
    uint32_t bits; /* also a field, as its offset in words */
} QcWord;

/* What the inline functions need. Read it, but leave changes to the functions. Addresses hold for the machine's life,
 * so a struct of floats, Vec3s and the types above may be laid over the globals or an entity. */
typedef struct {
    const Progs *progs; /* added fields included */
    QcWord *globals;
    QcWord *entities;
    uint32_t entity_words;
    uint32_t own_field_words; /* fields at or past this offset were added */
    uint32_t entity_count;    /* starts at 1: the world */
    uint32_t max_entities;
    uint32_t argument_count; /* of the builtin that is running */
    uint64_t work;           /* since qc_reset_work */
    bool faulted;
    bool *written; /* for each entity: see qc_watch_field */
} Qc;

typedef struct {
    const char *name;
    ProgsType type;
} QcAddedField;

typedef struct {
    uint32_t number;
    const char *name;
} QcNumber;

typedef struct {
    uint32_t first, last;
} QcNumberRange;

/* For a kind of program whose builtins have other numbers than the tables give them. */
typedef struct {
    const QcNumber *numbers; /* each is served by the builtin of that name */
    size_t number_count;
    const QcNumberRange *own_ranges; /* no other number in these is served */
    size_t range_count;
} QcNumbering;

typedef struct {
    const char *name;                 /* of the file, for errors */
    uint32_t max_entities;            /* 0 means QC_MAX_ENTITIES; room that is never used costs no memory */
    uint32_t min_globals, min_fields; /* in words: refuses a program too small for the structs to be laid over it */
    const QcAddedField *added_fields; /* each is added unless the program has one of that name */
    size_t added_field_count;
    Log log; /* for `traceon`, and warnings about entity text */
    /* A machine that was made with the same fields, or NULL. If its file was the same too, the two share one program,
     * which spares parsing and decoding it again. */
    const Qc *older;
    const QcNumbering *numbering; /* may be NULL */
    Jobs jobs;                    /* for snapshots */
} QcDesc;

/* Parses and decodes a progs.dat. The caller judges `progs->header_crc`. */
Qc *qc_create(Bytes file, const QcDesc *desc, Error *error);
void qc_destroy(Qc *qc);

/* Copies the globals, entities and strings out, and back into the same machine, while no call is running. The bytes
 * are trusted, and are not a file format. Running out of memory while reading is a fault. */
void qc_write_snapshot(const Qc *qc, Writer *out);
void qc_read_snapshot(Qc *qc, Reader *in);

/* A view lets another thread read a snapshot of `qc` while that runs on. It cannot run, and may outlive `qc`. Make it
 * and destroy it on the thread of `qc`. NULL when memory runs out. */
Qc *qc_create_view(const Qc *qc);
/* Takes the globals, the strings and the count of entities, once. The snapshot's bytes must last while the view is
 * read. False when memory runs out. */
bool qc_view_snapshot(Qc *view, Reader *in);
/* A view has room only for entity 0. This puts the snapshot's next entity there. */
void qc_view_next_entity(Qc *view, Reader *in);

/* Names. These are hash look-ups, in exact case. */

/* NULL if there is none. */
const ProgsDefinition *qc_find_global(const Qc *qc, const char *name);
const ProgsDefinition *qc_find_field(const Qc *qc, const char *name);
/* The global's first word. NULL if there is none of that type. */
QcWord *qc_global(const Qc *qc, const char *name, ProgsType type);
/* The field's offset in words. -1 if there is none of that type. */
int qc_field_offset(const Qc *qc, const char *name, ProgsType type);
/* 0 if there is none. */
QcFunction qc_find_function(const Qc *qc, const char *name);
/* "" for one that does not exist. */
const char *qc_function_name(const Qc *qc, QcFunction function);

/* Entities. The caller keeps track of which are in use. */

static inline bool qc_has_entity(const Qc *qc, QcEntity entity)
{
    return entity < qc->entity_count;
}

/* Checks a reference from a field or a global, which may hold anything. An invalid one gives the world. */
static inline QcEntity qc_entity_or_world(const Qc *qc, QcEntity entity)
{
    return qc_has_entity(qc, entity) ? entity : 0;
}

/* The fields of an entity that exists. */
static inline QcWord *qc_entity(const Qc *qc, QcEntity entity)
{
    return qc->entities + (size_t)entity * qc->entity_words;
}

/* Grows or shrinks the count; entities that this adds are zeroed. False, and no change, past `max_entities`. */
bool qc_set_entity_count(Qc *qc, uint32_t count);
void qc_clear_entity(Qc *qc, QcEntity entity);
/* While it is locked, taking the address of a field of the world is a fault. It starts unlocked. */
void qc_lock_world(Qc *qc, bool locked);
bool qc_world_is_locked(const Qc *qc);
/* From now on, game code that takes the address of one of these words, to write it, sets the entity's `written` flag.
 * A few other fields may set it too. The caller clears the flag. */
void qc_watch_field(Qc *qc, size_t offset, size_t words);

static inline Vec3 qc_read_vector(const QcWord *words)
{
    return vec3(words[0].number, words[1].number, words[2].number);
}

static inline void qc_write_vector(QcWord *words, Vec3 value)
{
    for (int axis = 0; axis < 3; axis++)
        words[axis].number = value.v[axis];
}

/* Strings. Those that make one fault and give 0 when it is too long, or memory runs out. */

/* Never NULL: what is not a string reads as "". */
const char *qc_text(const Qc *qc, QcString string);
/* A copy that lasts until QC_TEMPORARY_STRINGS more are made, cut to QC_TEMPORARY_SIZE. */
QcString qc_string_temporary(Qc *qc, const char *text);
/* A copy that lasts as long as the machine. The same text again costs nothing, so it suits names. Never 0. */
QcString qc_string_keep(Qc *qc, const char *text);
/* A copy that lasts until qc_string_free, which ignores all other strings. */
QcString qc_string_allocate(Qc *qc, const char *text);
void qc_string_free(Qc *qc, QcString string);

/* Calls */

/* The three words of a parameter: write them before qc_call. */
static inline QcWord *qc_parameter(const Qc *qc, uint32_t index)
{
    return qc->globals + PROGS_FIRST_PARAMETER + 3 * index;
}

static inline QcWord *qc_result(const Qc *qc)
{
    return qc->globals + PROGS_RETURN;
}

/* Runs a function to its end. A builtin may do this, once it has read its arguments, which the call overwrites.
 * The null function is a fault. False if the machine has faulted, now or before. */
bool qc_call(Qc *qc, QcFunction function);
/* Stops the machine. Only the first fault counts. */
void qc_fault(Qc *qc, const char *format, ...) PRINTF_LIKE(2, 3);
/* Charges work to the program. The limit on statements in one call does not bound many calls, or a slow builtin, so
 * statements and the engine's work for the program add up until qc_reset_work, which the owner calls once a tick.
 * A step is about the time of one statement. */
static inline void qc_spend(Qc *qc, size_t steps)
{
    qc->work += steps;
    if (qc->work > QC_MAX_WORK)
        qc_fault(qc, "runaway game: past the limit of %d steps of work in one tick", QC_MAX_WORK);
}

/* The machine's log, with each line charged as work. Use it for any message that a program can cause. */
const Log *qc_log(Qc *qc);

static inline void qc_reset_work(Qc *qc)
{
    qc->work = 0;
}

/* The fault, with the file and the function that it happened in. NULL if there has been none. */
const Error *qc_error(const Qc *qc);
/* The statement and the calls that led to the fault, innermost first, as whole lines. "" if there has been none. */
const char *qc_stack_trace(const Qc *qc);
/* The innermost QuakeC function that is running, or 0. */
QcFunction qc_running_function(const Qc *qc);
/* Mixes into `hash` the statements whose calls have led to the builtin that is running. */
uint32_t qc_hash_calls(const Qc *qc, uint32_t hash);

/* While on, each statement is logged as it runs. It goes off when the engine's call returns. */
void qc_set_tracing(Qc *qc, bool on);
/* Logs the `count` functions that have run the most statements, and starts counting afresh. */
void qc_print_profile(Qc *qc, const Log *log, size_t count);
