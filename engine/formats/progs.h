/* progs.dat: compiled QuakeC, version 6. Once parsed, every operand, jump, name and definition is in range. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"

enum {
    PROGS_VERSION = 6,
    PROGS_SERVER_CRC = 5927, /* of the globals and fields that every server program starts with */
    PROGS_MAX_PARAMETERS = 8,
    PROGS_MAX_STRING_LENGTH = 1 << 16,
    PROGS_MAX_FIELD_WORDS = 4096, /* so that all entities fit in 512 MiB */
    /* After the file's own: DONE, so that nothing runs off the end; a FAULT for broken functions; and DONE. */
    PROGS_ADDED_STATEMENTS = 3,
    /* The fixed globals. Each is three words long. */
    PROGS_RETURN = 1,
    PROGS_FIRST_PARAMETER = 4,
    PROGS_RESERVED_GLOBALS = PROGS_FIRST_PARAMETER + 3 * PROGS_MAX_PARAMETERS,
};

typedef enum {
    PROGS_VOID,
    PROGS_STRING,
    PROGS_FLOAT,
    PROGS_VECTOR,
    PROGS_ENTITY,
    PROGS_FIELD,
    PROGS_FUNCTION,
    PROGS_POINTER,
    PROGS_INTEGER, /* and any other type that a newer compiler adds: one word with no meaning here */
} ProgsType;

/* X(name, A, B, C) in the file's order. Each operand is the count of words that it names, or PROGS_JUMP.
 * FAULT is in no file. It takes the place of a statement that cannot run, which matters only if it is reached. */
enum { PROGS_JUMP = -1 };
/* clang-format off */
#define PROGS_OPCODES(X)                                                                                               \
    X(DONE, 1, 0, 0)                                                                                                   \
    X(MUL_F, 1, 1, 1) X(MUL_V, 3, 3, 1) X(MUL_FV, 1, 3, 3) X(MUL_VF, 3, 1, 3) X(DIV_F, 1, 1, 1)                        \
    X(ADD_F, 1, 1, 1) X(ADD_V, 3, 3, 3) X(SUB_F, 1, 1, 1) X(SUB_V, 3, 3, 3)                                            \
    X(EQ_F, 1, 1, 1) X(EQ_V, 3, 3, 1) X(EQ_S, 1, 1, 1) X(EQ_E, 1, 1, 1) X(EQ_FNC, 1, 1, 1)                             \
    X(NE_F, 1, 1, 1) X(NE_V, 3, 3, 1) X(NE_S, 1, 1, 1) X(NE_E, 1, 1, 1) X(NE_FNC, 1, 1, 1)                             \
    X(LE, 1, 1, 1) X(GE, 1, 1, 1) X(LT, 1, 1, 1) X(GT, 1, 1, 1)                                                        \
    X(LOAD_F, 1, 1, 1) X(LOAD_V, 1, 1, 3) X(LOAD_S, 1, 1, 1)                                                           \
    X(LOAD_ENT, 1, 1, 1) X(LOAD_FLD, 1, 1, 1) X(LOAD_FNC, 1, 1, 1)                                                     \
    X(ADDRESS, 1, 1, 1)                                                                                                \
    X(STORE_F, 1, 1, 0) X(STORE_V, 3, 3, 0) X(STORE_S, 1, 1, 0)                                                        \
    X(STORE_ENT, 1, 1, 0) X(STORE_FLD, 1, 1, 0) X(STORE_FNC, 1, 1, 0)                                                  \
    X(STOREP_F, 1, 1, 0) X(STOREP_V, 3, 1, 0) X(STOREP_S, 1, 1, 0)                                                     \
    X(STOREP_ENT, 1, 1, 0) X(STOREP_FLD, 1, 1, 0) X(STOREP_FNC, 1, 1, 0)                                               \
    X(RETURN, 1, 0, 0)                                                                                                 \
    X(NOT_F, 1, 0, 1) X(NOT_V, 3, 0, 1) X(NOT_S, 1, 0, 1) X(NOT_ENT, 1, 0, 1) X(NOT_FNC, 1, 0, 1)                      \
    X(IF, 1, PROGS_JUMP, 0) X(IFNOT, 1, PROGS_JUMP, 0)                                                                 \
    X(CALL0, 1, 0, 0) X(CALL1, 1, 0, 0) X(CALL2, 1, 0, 0) X(CALL3, 1, 0, 0) X(CALL4, 1, 0, 0)                          \
    X(CALL5, 1, 0, 0) X(CALL6, 1, 0, 0) X(CALL7, 1, 0, 0) X(CALL8, 1, 0, 0)                                            \
    X(STATE, 1, 1, 0) X(GOTO, PROGS_JUMP, 0, 0)                                                                        \
    X(AND, 1, 1, 1) X(OR, 1, 1, 1) X(BITAND, 1, 1, 1) X(BITOR, 1, 1, 1)                                              \
    X(FAULT, 0, 0, 0)

#define PROGS_OPCODE_NAME(name, a, b, c) PROGS_OP_##name,
typedef enum { PROGS_OPCODES(PROGS_OPCODE_NAME) PROGS_OPCODE_COUNT } ProgsOpcode;
/* clang-format on */

/* Operands are words among the globals, but for jumps, which are signed counts of statements.
 * Compilers move floats with vector opcodes, so a vector may reach two words past the last global. */
typedef struct {
    uint16_t opcode, a, b, c;
} ProgsStatement;

/* Operand A of a FAULT. B has the opcode that it replaced. */
typedef enum { PROGS_BAD_OPCODE, PROGS_BAD_JUMP, PROGS_BAD_GLOBAL, PROGS_BAD_FUNCTION } ProgsFault;

/* A named global, or field of an entity. */
typedef struct {
    const char *name;
    uint32_t offset; /* in words */
    ProgsType type;
    bool saved; /* a global that belongs in a saved game */
} ProgsDefinition;

typedef struct {
    const char *name;
    const char *file;
    bool is_builtin;
    uint32_t builtin;         /* its number, or 0 for one that is found by name */
    uint32_t first_statement; /* if it is not a builtin */
    uint32_t first_local;     /* parameters come first among the locals */
    uint32_t local_count;
    uint32_t parameter_count;
    uint8_t parameter_words[PROGS_MAX_PARAMETERS];
} ProgsFunction;

typedef struct {
    uint32_t header_crc;
    uint32_t checksum;                /* of the whole file */
    const ProgsStatement *statements; /* the last one is always DONE */
    size_t statement_count;
    const ProgsDefinition *global_definitions;
    size_t global_definition_count;
    const ProgsDefinition *field_definitions;
    size_t field_definition_count;
    const ProgsFunction *functions; /* number 0 is the null function */
    size_t function_count;
    const char *strings; /* a NUL follows the last */
    size_t string_size;
    const uint32_t *globals; /* their first values */
    size_t global_count;
    size_t field_words; /* the size of an entity */
} Progs;

/* Keeps nothing of `file`. */
bool progs_parse(Bytes file, Arena *arena, Progs *progs, Error *error);
/* Why a FAULT cannot run, as the end of a sentence. */
void progs_describe_fault(const ProgsStatement *statement, char *text, size_t size);
const char *progs_opcode_name(ProgsOpcode opcode);
/* For operand 0, 1 or 2: its entry in PROGS_OPCODES. */
int progs_operand_words(ProgsOpcode opcode, int operand);

static inline uint32_t progs_type_words(ProgsType type)
{
    return type == PROGS_VECTOR ? 3 : 1;
}
