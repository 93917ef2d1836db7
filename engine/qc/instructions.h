/* The machine's own instruction set. Private to engine/qc.
 *
 * Each statement decodes to one instruction in the same place, with the same operands.
 * A fused instruction also does the work of those that follow it, reading their operands, and passes over them.
 *
 * Arithmetic, field loads and calls store their result, and also hold it in registers: one number and one vector.
 * Reading back what was just stored takes longer than the arithmetic, so where an operand is sure to be held, the
 * decoder picks the form of the instruction that takes it from there. */
#pragma once

#include "engine/base/common.h"

/* clang-format off */
/* Opcodes that differ only in a one-word type share an instruction. */
#define PLAIN_INSTRUCTIONS(X)                                                                                          \
    X(ADD_F) X(SUB_F) X(MUL_F) X(DIV_F) X(BITOR) X(ADD_V) X(SUB_V) X(MUL_V) X(MUL_FV) X(MUL_VF)                        \
    X(LOAD) X(LOAD_V) X(ADDRESS) X(STORE) X(STORE_V) X(STOREP) X(STOREP_V) X(BITAND)                                   \
    X(IF) X(IFNOT) X(GOTO) X(CALL) X(RETURN) X(STATE) X(FAULT)

/* These yield 0 or 1. Each also fuses with an IF or an IFNOT of its result. */
#define TEST_INSTRUCTIONS(X)                                                                                           \
    X(EQ_F) X(EQ_V) X(EQ_S) X(EQ_WORD) X(NE_F) X(NE_V) X(NE_S) X(NE_WORD) X(LE) X(GE) X(LT) X(GT)                      \
    X(NOT_F) X(NOT_V) X(NOT_S) X(NOT_WORD) X(AND) X(OR)

/* X(name, operand): the form that takes operand A or B from the registers. A CALL takes its first argument so. */
#define HELD_INSTRUCTIONS(X)                                                                                           \
    X(ADD_F, A) X(ADD_F, B) X(SUB_F, A) X(SUB_F, B) X(MUL_F, A) X(MUL_F, B) X(DIV_F, A) X(DIV_F, B)                    \
    X(ADD_V, A) X(ADD_V, B) X(SUB_V, A) X(SUB_V, B) X(MUL_V, A) X(MUL_V, B)                                            \
    X(MUL_VF, B) X(MUL_VF, A) X(MUL_FV, A) X(MUL_FV, B) X(STORE_V, A) X(STOREP_V, A)                                   \
    X(STORE, A) X(CALL, A) X(RETURN, A)

/* What commonly follows `first`: arithmetic on its result, a comparison that decides a branch, a use of its vector. */
#define SUMS_AFTER(X, first)                                                                                           \
    X(first, ADD_F_A) X(first, ADD_F_B) X(first, SUB_F_A) X(first, SUB_F_B)                                            \
    X(first, MUL_F_A) X(first, MUL_F_B) X(first, DIV_F_A) X(first, DIV_F_B)
#define BRANCHES_AFTER(X, first)                                                                                       \
    X(first, EQ_F_IFNOT) X(first, NE_F_IFNOT) X(first, LT_IFNOT) X(first, GT_IFNOT)                                    \
    X(first, LE_IFNOT) X(first, GE_IFNOT)
#define VECTOR_USES_AFTER(X, first)                                                                                    \
    X(first, ADD_V_A) X(first, ADD_V_B) X(first, SUB_V_B) X(first, MUL_V_A) X(first, MUL_VF_A)                         \
    X(first, STORE_V_A) X(first, STOREP_V_A)

/* X(first, second): neighbours that are common in game code, whatever their operands. */
#define PAIRED_INSTRUCTIONS(X)                                                                                         \
    SUMS_AFTER(X, ADD_F) SUMS_AFTER(X, SUB_F) SUMS_AFTER(X, MUL_F) SUMS_AFTER(X, DIV_F) SUMS_AFTER(X, LOAD)            \
    VECTOR_USES_AFTER(X, LOAD_V) VECTOR_USES_AFTER(X, SUB_V_B) VECTOR_USES_AFTER(X, MUL_VF_B)                          \
    X(MUL_F_A, ADD_F_A) X(MUL_F_A, ADD_F_B) X(MUL_V, ADD_F_A) X(MUL_V_A, ADD_F_A) X(MUL_VF, ADD_V_B)                   \
    X(MUL_FV, ADD_V_B) X(MUL_VF, SUB_V_B) X(ADD_V_A, STOREP_V_A) X(ADD_V_B, STOREP_V_A) X(ADD_V, STOREP_V_A)           \
    X(ADDRESS, STOREP) X(ADDRESS, STOREP_V) X(STOREP, ADDRESS) X(STOREP, LOAD) X(ADDRESS, LOAD) X(ADDRESS, LOAD_V)     \
    X(STOREP_V, LOAD) X(STOREP_V, ADDRESS) X(STOREP_V, GOTO)                                                           \
    X(STORE, STORE) X(STORE, STORE_V) X(STORE_V, STORE) X(STORE_V, STORE_V) X(STORE, LOAD) X(STORE, GOTO)              \
    X(STORE, CALL) X(STORE_V, CALL) X(LOAD, CALL) X(LOAD, CALL_A) X(LOAD_V, CALL) X(SUB_V_B, CALL)                     \
    X(ADD_F, CALL_A) X(SUB_F, CALL_A) X(MUL_F, CALL_A) X(DIV_F, CALL_A)                                                \
    X(LOAD, LOAD) X(LOAD, LOAD_V) X(LOAD_V, LOAD) X(LOAD_V, LOAD_V) X(LOAD, STORE_A) X(LOAD, GOTO)                     \
    X(LOAD, IF) X(LOAD, IFNOT) X(LOAD, BITAND) X(BITAND, IF) X(BITAND, IFNOT)                                          \
    BRANCHES_AFTER(X, LOAD) BRANCHES_AFTER(X, ADD_F) BRANCHES_AFTER(X, SUB_F) BRANCHES_AFTER(X, MUL_F)                 \
    BRANCHES_AFTER(X, MUL_F_A)                                                                                         \
    X(LOAD, EQ_S_IFNOT) X(LOAD, EQ_WORD_IFNOT) X(LOAD, NOT_F_IFNOT)                                                    \
    X(LOAD, GT) X(LOAD, LT) X(LOAD, EQ_F) X(LOAD, NE_F) X(EQ_WORD, LOAD) X(NE_WORD, LOAD)                              \
    X(ADD_F, STORE_A) X(SUB_F, STORE_A) X(MUL_F, STORE_A) X(DIV_F, STORE_A)                                            \
    X(ADD_V, STORE_V_A) X(SUB_V, STORE_V_A) X(LOAD, STORE)                                                             \
    X(STORE_A, STORE) X(STORE_A, STORE_V) X(STORE_A, LOAD) X(STORE_A, GOTO) X(STORE_A, CALL)                           \
    X(ADD_F, GOTO) X(SUB_F, GOTO) X(ADD_F, RETURN_A) X(ADD_F, STOREP) X(ADD_F_A, STOREP) X(ADD_F, LT_IF)               \
    X(ADD_F, ADD_F) X(ADD_F, MUL_F) X(MUL_F, MUL_F) X(MUL_F, ADD_F) X(SUB_F, MUL_F) X(LOAD, MUL_F)                     \
    X(GT, AND_IFNOT) X(LT, AND_IFNOT) X(EQ_F, AND_IFNOT) X(NE_F, AND_IFNOT) X(LE, AND_IFNOT) X(GE, AND_IFNOT)

#define NAME_PLAIN(name) DO_##name,
#define NAME_TEST(name) DO_##name, DO_##name##_IF, DO_##name##_IFNOT,
#define NAME_HELD(name, operand) DO_##name##_##operand,
#define NAME_PAIR(first, second) DO_##first##_THEN_##second,
typedef enum {
    PLAIN_INSTRUCTIONS(NAME_PLAIN)
    TEST_INSTRUCTIONS(NAME_TEST)
    HELD_INSTRUCTIONS(NAME_HELD)
    PAIRED_INSTRUCTIONS(NAME_PAIR)
    DO_TRACE, /* stands in for every instruction while tracing */
    OPERATION_COUNT
} Operation;
/* clang-format on */

/* The operation and its operands A, B and C, 16 bits each from the lowest up, so that one load fetches them all.
 * In place of B and C, a CALL has four bits for its count of arguments, and then where its last callee starts. */
typedef uint64_t Instruction;

static inline Instruction instruction_of(uint16_t operation, uint16_t a, uint16_t b, uint16_t c)
{
    return operation | (Instruction)a << 16 | (Instruction)b << 32 | (Instruction)c << 48;
}

#define OPERATION_OF(instruction) ((uint16_t)(instruction))
#define OPERAND_A(instruction) ((uint32_t)(instruction) >> 16)
#define OPERAND_B(instruction) ((uint16_t)((instruction) >> 32))
#define OPERAND_C(instruction) ((instruction) >> 48)
#define ARGUMENT_COUNT_OF(call) (OPERAND_B(call) & 15U)
#define CALLEE_OF(call) ((call) >> 36)

static inline Instruction instruction_with_callee(Instruction call, uint32_t first_statement)
{
    return call << 28 >> 28 | (Instruction)first_statement << 36;
}
