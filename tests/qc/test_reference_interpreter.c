/* The machine's fused instructions, held registers, remembered callees and count of statements, against a plain
 * interpreter, on random programs with loops, recursion, a pure builtin and a builtin that calls back. */
#include "engine/base/random.h"
#include "engine/qc/builtin.h"
#include "engine/qc/machine.h"
#include "tests/qc/assembler.h"
#include "tests/support/test.h"

enum { PROGRAMS = 12000, STATEMENTS = 12, SCRIPTS = 3, MOST_STEPS = 200 };
enum { BUILTIN = SCRIPTS + 1, PURE };
/* The globals are few, so that operands often coincide or overlap. */
enum { NUMBERS = 28, NUMBER_COUNT = 6, AN_ENTITY = 40, A_FIELD, A_POINTER, A_CALLEE, FUNCTIONS };
enum { MEMORY_WORDS = 2 * ASSEMBLED_FIELDS };

typedef struct {
    const Progs *progs;
    QcWord globals[ASSEMBLED_GLOBALS], memory[MEMORY_WORDS];
    int steps, steps_in[BUILTIN + 1];
    bool gave_up; /* it ran too long, or went on from a NaN, whose bits the compiler may choose */
} Plain;

static bool is_true(QcWord word)
{
    return word.bits << 1 != 0;
}

static bool vectors_equal(const QcWord *a, const QcWord *b)
{
    return a[0].number == b[0].number && a[1].number == b[1].number && a[2].number == b[2].number;
}

static float work_out_number(ProgsOpcode opcode, const QcWord *a, const QcWord *b)
{
    const float x = a->number, y = b->number;
    switch (opcode) {
    case PROGS_OP_ADD_F:
        return x + y;
    case PROGS_OP_SUB_F:
        return x - y;
    case PROGS_OP_MUL_F:
        return x * y;
    case PROGS_OP_DIV_F:
        return x / y;
    case PROGS_OP_MUL_V:
        return x * y + a[1].number * b[1].number + a[2].number * b[2].number;
    case PROGS_OP_BITAND:
        return (float)(float_to_int(x) & float_to_int(y));
    case PROGS_OP_BITOR:
        return (float)(float_to_int(x) | float_to_int(y));
    case PROGS_OP_EQ_F:
        return x == y;
    case PROGS_OP_NE_F:
        return x != y;
    case PROGS_OP_LT:
        return x < y;
    case PROGS_OP_GT:
        return x > y;
    case PROGS_OP_LE:
        return x <= y;
    case PROGS_OP_GE:
        return x >= y;
    case PROGS_OP_EQ_V:
        return vectors_equal(a, b);
    case PROGS_OP_NE_V:
        return !vectors_equal(a, b);
    case PROGS_OP_EQ_E:
        return a->bits == b->bits;
    case PROGS_OP_NE_E:
        return a->bits != b->bits;
    case PROGS_OP_NOT_ENT:
        return a->bits == 0;
    case PROGS_OP_NOT_F:
        return !is_true(*a);
    case PROGS_OP_NOT_V:
        return !is_true(a[0]) && !is_true(a[1]) && !is_true(a[2]);
    case PROGS_OP_AND:
        return is_true(*a) && is_true(*b);
    default:
        return is_true(*a) || is_true(*b);
    }
}

static void copy_in_order(QcWord *to, const QcWord *from, int words)
{
    for (int i = 0; i < words; i++)
        to[i] = from[i];
}

static void work_out(Plain *plain, ProgsStatement statement)
{
    const ProgsOpcode opcode = statement.opcode;
    QcWord *a = plain->globals + statement.a, *b = plain->globals + statement.b, *c = plain->globals + statement.c;
    const float first = a->number;
    const int read = progs_operand_words(opcode, 0), written = progs_operand_words(opcode, 2);
    if (opcode == PROGS_OP_LOAD_F || opcode == PROGS_OP_LOAD_V)
        copy_in_order(c, plain->memory + (size_t)a->entity * ASSEMBLED_FIELDS + b->bits, written);
    else if (opcode == PROGS_OP_ADDRESS)
        c->bits = 4 * (a->entity * ASSEMBLED_FIELDS + b->bits);
    else if (opcode == PROGS_OP_STORE_F || opcode == PROGS_OP_STORE_V)
        copy_in_order(b, a, read);
    else if (opcode == PROGS_OP_STOREP_F || opcode == PROGS_OP_STOREP_V)
        copy_in_order(plain->memory + b->bits / 4, a, read);
    else if (written == 1)
        c->number = work_out_number(opcode, a, b);
    else
        for (int i = 0; i < 3; i++)
            c[i].number = opcode == PROGS_OP_ADD_V    ? a[i].number + b[i].number
                          : opcode == PROGS_OP_SUB_V  ? a[i].number - b[i].number
                          : opcode == PROGS_OP_MUL_VF ? a[i].number * b->number
                                                      : first * b[i].number;
    for (int i = 0; i < written; i++)
        plain->gave_up |= isnan(c[i].number) != 0;
}

/* The builtin changes a global under the machine, swaps what A_CALLEE names, and calls the last script. */
static void meddle(QcWord *globals, uint32_t argument_count)
{
    globals[NUMBERS].number += (float)argument_count;
    globals[A_CALLEE].function = globals[A_CALLEE].function % SCRIPTS + 1;
}

static void run_builtin(Qc *qc, void *owner)
{
    meddle(qc->globals, qc->argument_count);
    qc_call(qc, SCRIPTS);
}

static float one_less(float number)
{
    return number - 1;
}

static void call_plainly(Plain *plain, QcFunction number)
{
    const ProgsFunction *function = &plain->progs->functions[number];
    QcWord *globals = plain->globals, *locals = globals + function->first_local, saved[NUMBER_COUNT];
    copy_in_order(saved, locals, (int)function->local_count);
    for (size_t i = 0, word = 0; i < function->parameter_count; word += function->parameter_words[i++])
        copy_in_order(locals + word, globals + PROGS_FIRST_PARAMETER + 3 * i, function->parameter_words[i]);

    for (const ProgsStatement *at = plain->progs->statements + function->first_statement; !plain->gave_up; at++) {
        plain->steps_in[number]++;
        plain->gave_up = ++plain->steps > MOST_STEPS;
        if (at->opcode == PROGS_OP_DONE || at->opcode == PROGS_OP_RETURN) {
            copy_in_order(globals + PROGS_RETURN, globals + at->a, 3);
            break;
        }
        if (at->opcode == PROGS_OP_GOTO) {
            at += (int16_t)at->a - 1;
        } else if (at->opcode == PROGS_OP_IF || at->opcode == PROGS_OP_IFNOT) {
            at += (globals[at->a].bits != 0) == (at->opcode == PROGS_OP_IF) ? (int16_t)at->b - 1 : 0;
        } else if (at->opcode < PROGS_OP_CALL0 || at->opcode > PROGS_OP_CALL8) {
            work_out(plain, *at);
        } else if (globals[at->a].function == PURE) {
            globals[PROGS_RETURN].number = one_less(globals[PROGS_FIRST_PARAMETER].number);
        } else if (globals[at->a].function == BUILTIN) {
            meddle(globals, at->opcode - PROGS_OP_CALL0);
            call_plainly(plain, SCRIPTS);
        } else {
            call_plainly(plain, globals[at->a].function);
        }
    }
    copy_in_order(locals, saved, (int)function->local_count);
}

static uint16_t random_global(Random *random, uint16_t last_result)
{
    static const uint16_t fixed[] = {PROGS_RETURN, PROGS_FIRST_PARAMETER, PROGS_FIRST_PARAMETER + 3};
    if (random_below(random, 3) == 0)
        return last_result;
    return random_below(random, 4) ? (uint16_t)(NUMBERS + random_below(random, NUMBER_COUNT))
                                   : fixed[random_below(random, COUNT_OF(fixed))];
}

static ProgsStatement random_statement(Random *random, int index, uint16_t *last_result)
{
    /* The first twelve come up most. */
    static const uint16_t opcodes[] = {
        PROGS_OP_ADD_F,   PROGS_OP_SUB_F,    PROGS_OP_MUL_F,    PROGS_OP_ADD_V,   PROGS_OP_SUB_V,  PROGS_OP_MUL_VF,
        PROGS_OP_LOAD_F,  PROGS_OP_LOAD_V,   PROGS_OP_STORE_F,  PROGS_OP_STORE_V, PROGS_OP_IFNOT,  PROGS_OP_CALL1,
        PROGS_OP_DIV_F,   PROGS_OP_MUL_V,    PROGS_OP_MUL_FV,   PROGS_OP_BITAND,  PROGS_OP_BITOR,  PROGS_OP_EQ_F,
        PROGS_OP_NE_F,    PROGS_OP_LT,       PROGS_OP_GT,       PROGS_OP_LE,      PROGS_OP_GE,     PROGS_OP_EQ_V,
        PROGS_OP_NE_V,    PROGS_OP_EQ_E,     PROGS_OP_NE_E,     PROGS_OP_NOT_ENT, PROGS_OP_NOT_F,  PROGS_OP_NOT_V,
        PROGS_OP_AND,     PROGS_OP_OR,       PROGS_OP_IF,       PROGS_OP_GOTO,    PROGS_OP_RETURN, PROGS_OP_CALL8,
        PROGS_OP_ADDRESS, PROGS_OP_STOREP_F, PROGS_OP_STOREP_V,
    };
    const uint16_t opcode = opcodes[random_below(random, random_below(random, 4) ? COUNT_OF(opcodes) : 12)];
    uint16_t operands[3] = {0};
    for (int i = 0; i < 3; i++) {
        if (progs_operand_words(opcode, i) == PROGS_JUMP)
            operands[i] = (uint16_t)((int)random_below(random, STATEMENTS + 1) - index);
        else if (progs_operand_words(opcode, i))
            operands[i] = random_global(random, *last_result);
    }
    if (opcode == PROGS_OP_ADDRESS)
        return (ProgsStatement){opcode, AN_ENTITY, A_FIELD, A_POINTER};
    *last_result = operands[2] ? operands[2] : *last_result;
    if (opcode == PROGS_OP_LOAD_F || opcode == PROGS_OP_LOAD_V)
        return (ProgsStatement){opcode, AN_ENTITY, A_FIELD, operands[2]};
    if (opcode == PROGS_OP_STOREP_F || opcode == PROGS_OP_STOREP_V)
        operands[1] = A_POINTER;
    if (opcode == PROGS_OP_CALL1 || opcode == PROGS_OP_CALL8) {
        operands[0] = (uint16_t)(A_CALLEE + random_below(random, PURE + 1));
        *last_result = PROGS_RETURN;
    }
    return (ProgsStatement){opcode, operands[0], operands[1], operands[2]};
}

/* Scripts start anywhere in the one run of statements, and their locals overlap each other and, now and then, the
 * result. */
static void replace_functions(Writer *file, Random *random)
{
    enum { TABLE_IN_HEADER = 32, FUNCTION_SIZE = 36 };
    writer_patch_u32(file, TABLE_IN_HEADER, (uint32_t)file->size);
    writer_patch_u32(file, TABLE_IN_HEADER + 4, PURE + 1);
    writer_zeros(file, FUNCTION_SIZE);
    for (int script = 1; script <= SCRIPTS; script++) {
        writer_u32(file, script == 1 ? 1 : 1 + random_below(random, STATEMENTS));
        writer_u32(file, random_below(random, 8) ? NUMBERS + random_below(random, 2) : PROGS_RETURN);
        writer_u32(file, random_below(random, NUMBER_COUNT + 1));
        writer_zeros(file, 12);
        writer_u32(file, random_below(random, 3));
        for (int i = 0; i < PROGS_MAX_PARAMETERS; i++)
            writer_u8(file, (const uint8_t[]){0, 1, 1, 3}[random_below(random, 4)]);
    }
    for (int builtin = 1; builtin <= 2; builtin++) {
        writer_u32(file, (uint32_t)-builtin);
        writer_zeros(file, FUNCTION_SIZE - 4);
    }
}

static Qc *random_machine(Random *random)
{
    ProgsStatement statements[STATEMENTS];
    uint16_t last_result = NUMBERS;
    for (int i = 0; i < STATEMENTS; i++)
        statements[i] = random_statement(random, i, &last_result);
    Writer file = assemble_progs(statements, STATEMENTS);
    replace_functions(&file, random);
    Error error;
    Qc *qc = qc_create(writer_bytes(&file), &(QcDesc){.name = "random.dat", .max_entities = 2}, &error);
    assert_ok(qc, error);
    writer_free(&file);
    static const QcBuiltinSpec builtins[] = {{1, "meddle", run_builtin}, {2, "one_less", .pure = one_less}};
    qc_bind_builtins(qc, builtins, COUNT_OF(builtins), NULL);

    for (int i = 0; i < AN_ENTITY; i++)
        qc->globals[i].number = (float)random_below(random, 7) - 1;
    for (int i = 0; i < MEMORY_WORDS; i++)
        qc->entities[i].number = (float)random_below(random, 7);
    qc->globals[AN_ENTITY].entity = 1;
    qc->globals[A_FIELD].bits = 2;
    qc->globals[A_CALLEE].function = SCRIPTS;
    for (QcFunction function = 1; function <= PURE; function++)
        qc->globals[FUNCTIONS + function - 1].function = function;
    return qc;
}

static void assert_same_words(const QcWord *words, const QcWord *expected, size_t count, int seed)
{
    for (size_t i = 0; i < count; i++)
        if (words[i].bits != expected[i].bits)
            fail_msg("seed %d: word %zu is %g, not %g", seed, i, words[i].number, expected[i].number);
}

static void random_programs_leave_what_a_plain_interpreter_does(void **state)
{
    int compared = 0, with_calls = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
        Qc *qc = random_machine(&(Random){(uint64_t)seed});
        Plain plain = {qc->progs};
        copy_in_order(plain.globals, qc->globals, ASSEMBLED_GLOBALS);
        copy_in_order(plain.memory, qc->entities, MEMORY_WORDS);
        /* The second run meets the callees that the first one left remembered. */
        for (int run = 0; run < 2; run++) {
            call_plainly(&plain, 1);
            if (plain.gave_up)
                break;
            assert_true(qc_call(qc, 1));
            assert_same_words(qc->globals, plain.globals, ASSEMBLED_GLOBALS, seed);
            assert_same_words(qc->entities, plain.memory, MEMORY_WORDS, seed);
            for (int script = 1; script <= SCRIPTS; script++)
                assert_int_equal(machine_of(qc)->callables[script].fuel_used / STATEMENT_FUEL, plain.steps_in[script]);
            compared++;
            with_calls += plain.steps_in[1] < plain.steps;
        }
        qc_destroy(qc);
    }
    assert_true(compared > PROGRAMS && with_calls > PROGRAMS / 10);
}

static void the_engine_can_call_a_pure_builtin(void **state)
{
    Qc *qc = random_machine(&(Random){1});
    qc->globals[PROGS_FIRST_PARAMETER].number = 43;
    assert_true(qc_call(qc, PURE));
    assert_true(qc->globals[PROGS_RETURN].number == 42);
    qc_destroy(qc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_leave_what_a_plain_interpreter_does),
        cmocka_unit_test(the_engine_can_call_a_pure_builtin),
    };
    return RUN_TESTS(tests);
}
