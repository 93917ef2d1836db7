/* Turns statements into instructions, fusing neighbours. */
#include "engine/qc/machine.h"

#include <string.h>

/* clang-format off */
static const uint16_t plain_operations[PROGS_OPCODE_COUNT] = {
    [PROGS_OP_DONE] = DO_RETURN,     [PROGS_OP_RETURN] = DO_RETURN,   [PROGS_OP_STATE] = DO_STATE,
    [PROGS_OP_IF] = DO_IF,           [PROGS_OP_IFNOT] = DO_IFNOT,     [PROGS_OP_GOTO] = DO_GOTO,
    [PROGS_OP_ADD_F] = DO_ADD_F,     [PROGS_OP_SUB_F] = DO_SUB_F,     [PROGS_OP_MUL_F] = DO_MUL_F,
    [PROGS_OP_DIV_F] = DO_DIV_F,     [PROGS_OP_BITAND] = DO_BITAND,   [PROGS_OP_BITOR] = DO_BITOR,
    [PROGS_OP_ADD_V] = DO_ADD_V,     [PROGS_OP_SUB_V] = DO_SUB_V,     [PROGS_OP_MUL_V] = DO_MUL_V,
    [PROGS_OP_MUL_FV] = DO_MUL_FV,   [PROGS_OP_MUL_VF] = DO_MUL_VF,   [PROGS_OP_ADDRESS] = DO_ADDRESS,
    [PROGS_OP_EQ_F] = DO_EQ_F,       [PROGS_OP_EQ_V] = DO_EQ_V,       [PROGS_OP_EQ_S] = DO_EQ_S,
    [PROGS_OP_NE_F] = DO_NE_F,       [PROGS_OP_NE_V] = DO_NE_V,       [PROGS_OP_NE_S] = DO_NE_S,
    [PROGS_OP_NOT_F] = DO_NOT_F,     [PROGS_OP_NOT_V] = DO_NOT_V,     [PROGS_OP_NOT_S] = DO_NOT_S,
    [PROGS_OP_EQ_E] = DO_EQ_WORD,    [PROGS_OP_NE_E] = DO_NE_WORD,    [PROGS_OP_NOT_ENT] = DO_NOT_WORD,
    [PROGS_OP_EQ_FNC] = DO_EQ_WORD,  [PROGS_OP_NE_FNC] = DO_NE_WORD,  [PROGS_OP_NOT_FNC] = DO_NOT_WORD,
    [PROGS_OP_LE] = DO_LE,           [PROGS_OP_GE] = DO_GE,           [PROGS_OP_AND] = DO_AND,
    [PROGS_OP_LT] = DO_LT,           [PROGS_OP_GT] = DO_GT,           [PROGS_OP_OR] = DO_OR,
    [PROGS_OP_LOAD_F] = DO_LOAD,     [PROGS_OP_STORE_F] = DO_STORE,   [PROGS_OP_STOREP_F] = DO_STOREP,
    [PROGS_OP_LOAD_V] = DO_LOAD_V,   [PROGS_OP_STORE_V] = DO_STORE_V, [PROGS_OP_STOREP_V] = DO_STOREP_V,
    [PROGS_OP_LOAD_S] = DO_LOAD,     [PROGS_OP_STORE_S] = DO_STORE,   [PROGS_OP_STOREP_S] = DO_STOREP,
    [PROGS_OP_LOAD_ENT] = DO_LOAD,   [PROGS_OP_STORE_ENT] = DO_STORE, [PROGS_OP_STOREP_ENT] = DO_STOREP,
    [PROGS_OP_LOAD_FLD] = DO_LOAD,   [PROGS_OP_STORE_FLD] = DO_STORE, [PROGS_OP_STOREP_FLD] = DO_STOREP,
    [PROGS_OP_LOAD_FNC] = DO_LOAD,   [PROGS_OP_STORE_FNC] = DO_STORE, [PROGS_OP_STOREP_FNC] = DO_STOREP,
    [PROGS_OP_CALL0] = DO_CALL,      [PROGS_OP_CALL1] = DO_CALL,      [PROGS_OP_CALL2] = DO_CALL,
    [PROGS_OP_CALL3] = DO_CALL,      [PROGS_OP_CALL4] = DO_CALL,      [PROGS_OP_CALL5] = DO_CALL,
    [PROGS_OP_CALL6] = DO_CALL,      [PROGS_OP_CALL7] = DO_CALL,      [PROGS_OP_CALL8] = DO_CALL,
    [PROGS_OP_FAULT] = DO_FAULT,
};
/* clang-format on */

#define HELD_FORM(name, operand) [DO_##name][HELD_##operand] = DO_##name##_##operand,
enum { HELD_A, HELD_B };
/* 0 where there is none. */
static const uint16_t held_forms[OPERATION_COUNT][2] = {HELD_INSTRUCTIONS(HELD_FORM)};

/* A run of globals. */
typedef struct {
    int first, words;
} Span;

/* Which globals the registers are sure to match. Zeroed, none. */
typedef struct {
    Span number, vector;
} Held;

typedef struct {
    uint16_t first, second, fused;
    bool branches_on_result; /* the second statement must test what the first one yields */
} Fusion;

#define FUSE_TEST(name) {DO_##name, DO_IF, DO_##name##_IF, true}, {DO_##name, DO_IFNOT, DO_##name##_IFNOT, true},
#define FUSE_PAIR(first, second) {DO_##first, DO_##second, DO_##first##_THEN_##second, false},

static const Fusion fusions[] = {TEST_INSTRUCTIONS(FUSE_TEST) PAIRED_INSTRUCTIONS(FUSE_PAIR)};

/* Each operation's fusions, as linked lists of places in `fusions`, counted from 1. */
typedef struct {
    uint16_t first[OPERATION_COUNT];
    uint16_t next[COUNT_OF(fusions) + 1];
} FusionIndex;

Operation machine_plain_operation(ProgsOpcode opcode)
{
    return plain_operations[opcode];
}

static Instruction encode(const ProgsStatement *statement, uint16_t operation)
{
    if (plain_operations[statement->opcode] == DO_CALL)
        return instruction_of(operation, statement->a, (uint16_t)(statement->opcode - PROGS_OP_CALL0), 0);
    return instruction_of(operation, statement->a, statement->b, statement->c);
}

static Span operand_span(const ProgsStatement *statement, int operand)
{
    const uint16_t offsets[] = {statement->a, statement->b, statement->c};
    return (Span){offsets[operand], progs_operand_words(statement->opcode, operand)};
}

static Span written_span(const ProgsStatement *statement)
{
    const Operation plain = plain_operations[statement->opcode];
    return operand_span(statement, plain == DO_STORE || plain == DO_STORE_V ? 1 : 2);
}

static bool spans_equal(Span a, Span b)
{
    return a.first == b.first && a.words == b.words;
}

static bool spans_overlap(Span a, Span b)
{
    return a.words && b.words && a.first < b.first + b.words && b.first < a.first + a.words;
}

static uint16_t choose_form(const ProgsStatement *statement, const Held *held)
{
    const uint16_t plain = plain_operations[statement->opcode];
    const Span written = written_span(statement);
    uint16_t chosen = plain;
    for (int operand = HELD_B; operand >= HELD_A; operand--) {
        const Span read = plain == DO_CALL ? (Span){PROGS_FIRST_PARAMETER, 1} : operand_span(statement, operand);
        /* A result that partly overlaps its operand changes it during the operation, which a register would not show.
         */
        if (!held_forms[plain][operand] || (spans_overlap(read, written) && !spans_equal(read, written)))
            continue;
        if (spans_equal(read, held->number))
            return held_forms[plain][operand];
        if (spans_equal(read, held->vector))
            chosen = held_forms[plain][operand];
    }
    return chosen;
}

/* If a function's locals overlap the return value, restoring them overwrites it. */
static Span held_after_calls(const Progs *progs)
{
    const Span result = {PROGS_RETURN, 1};
    for (size_t i = 0; i < progs->function_count; i++)
        if (spans_overlap(result, (Span){(int)progs->functions[i].first_local, (int)progs->functions[i].local_count}))
            return (Span){0};
    return result;
}

static void follow_statement(const ProgsStatement *statement, Span after_calls, Held *held)
{
    const Span written = written_span(statement);
    if (spans_overlap(written, held->number))
        held->number = (Span){0};
    if (spans_overlap(written, held->vector))
        held->vector = (Span){0};
    switch (plain_operations[statement->opcode]) {
    case DO_ADD_F:
    case DO_SUB_F:
    case DO_MUL_F:
    case DO_DIV_F:
    case DO_MUL_V:
    case DO_LOAD:
        held->number = written;
        break;
    case DO_ADD_V:
    case DO_SUB_V:
    case DO_MUL_VF:
    case DO_MUL_FV:
    case DO_LOAD_V:
        held->vector = written;
        break;
    case DO_CALL:
        *held = (Held){.number = after_calls};
        break;
    case DO_STATE:
        *held = (Held){0};
        break;
    default:
        break;
    }
}

/* Sets each instruction to nonzero if a jump or a call can land on it, and to zero if not. */
static void mark_jump_targets(Machine *machine)
{
    const Progs *progs = &machine->progs;
    memset(machine->code, 0, progs->statement_count * sizeof *machine->code);
    for (size_t i = 0; i < progs->function_count; i++)
        if (!progs->functions[i].is_builtin)
            machine->code[progs->functions[i].first_statement] = 1;
    for (size_t i = 0; i < progs->statement_count; i++) {
        const ProgsStatement *statement = &progs->statements[i];
        if (statement->opcode == PROGS_OP_GOTO)
            machine->code[(ptrdiff_t)i + (int16_t)statement->a] = 1;
        else if (statement->opcode == PROGS_OP_IF || statement->opcode == PROGS_OP_IFNOT)
            machine->code[(ptrdiff_t)i + (int16_t)statement->b] = 1;
    }
}

static void choose_forms(Machine *machine)
{
    mark_jump_targets(machine);
    const Span after_calls = held_after_calls(&machine->progs);
    Held held = {0};
    for (size_t i = 0; i < machine->progs.statement_count; i++) {
        const ProgsStatement *statement = &machine->progs.statements[i];
        if (machine->code[i])
            held = (Held){0};
        machine->code[i] = encode(statement, choose_form(statement, &held));
        follow_statement(statement, after_calls, &held);
    }
}

static const Fusion *find_fusion(const FusionIndex *index, const ProgsStatement *statement, int first, int second)
{
    for (int at = index->first[first]; at; at = index->next[at]) {
        const Fusion *fusion = &fusions[at - 1];
        if (fusion->second == second && (!fusion->branches_on_result || statement[1].a == statement->c))
            return fusion;
    }
    return NULL;
}

static void fuse(Machine *machine)
{
    FusionIndex index = {0};
    for (uint16_t at = COUNT_OF(fusions); at > 0; at--) {
        index.next[at] = index.first[fusions[at - 1].first];
        index.first[fusions[at - 1].first] = at;
    }

    /* Backwards, so that each statement knows what its successor has become. */
    int next_alone = DO_RETURN;
    bool next_branches = false;
    for (size_t i = machine->progs.statement_count - 1; i-- > 0;) {
        const ProgsStatement *statement = &machine->progs.statements[i];
        Instruction *instruction = &machine->code[i];
        const int alone = OPERATION_OF(*instruction);
        const Fusion *fusion = find_fusion(&index, statement, alone, OPERATION_OF(instruction[1]));
        /* Fusing a plain pair saves less than the fused test and branch that it would break up. */
        if (!fusion && !next_branches)
            fusion = find_fusion(&index, statement, alone, next_alone);
        if (fusion)
            *instruction = encode(statement, fusion->fused);
        next_alone = alone;
        next_branches = fusion && fusion->branches_on_result;
    }
}

void machine_decode(Machine *machine)
{
    if (!machine->tracing) {
        choose_forms(machine);
        fuse(machine);
        return;
    }
    for (size_t i = 0; i < machine->progs.statement_count; i++)
        machine->code[i] = encode(&machine->progs.statements[i], DO_TRACE);
}
