#include "tests/qc/assembler.h"
#include "tests/support/test.h"

#include <string.h>

enum { A = 30, B = 34, C = 38 };
/* Offsets of the assembler's strings. */
enum { EMPTY = 5, SAME = 6, SAME_AGAIN = 11, OTHER = 16 };

static void each_opcode_gives_its_known_result(void **state)
{
    static const struct {
        ProgsOpcode opcode;
        QcWord a[3], b[3];
        float c[3];
    } cases[] = {
        {PROGS_OP_ADD_F, {{2}}, {{3}}, {5}},
        {PROGS_OP_SUB_F, {{2}}, {{3}}, {-1}},
        {PROGS_OP_MUL_F, {{2}}, {{3}}, {6}},
        {PROGS_OP_DIV_F, {{3}}, {{2}}, {1.5f}},
        {PROGS_OP_DIV_F, {{3}}, {{0}}, {INFINITY}},
        {PROGS_OP_BITAND, {{6.9f}}, {{3}}, {2}},
        {PROGS_OP_BITAND, {{-1}}, {{12}}, {12}},
        {PROGS_OP_BITAND, {{NAN}}, {{12}}, {0}},
        {PROGS_OP_BITOR, {{6}}, {{3}}, {7}},
        {PROGS_OP_ADD_V, {{1}, {2}, {3}}, {{4}, {5}, {7}}, {5, 7, 10}},
        {PROGS_OP_SUB_V, {{1}, {2}, {3}}, {{4}, {5}, {7}}, {-3, -3, -4}},
        {PROGS_OP_MUL_V, {{1}, {2}, {3}}, {{4}, {5}, {7}}, {35}},
        {PROGS_OP_MUL_FV, {{2}}, {{4}, {5}, {7}}, {8, 10, 14}},
        {PROGS_OP_MUL_VF, {{4}, {5}, {7}}, {{2}}, {8, 10, 14}},
        {PROGS_OP_EQ_F, {{-0.0f}}, {{0}}, {1}},
        {PROGS_OP_EQ_F, {{NAN}}, {{NAN}}, {0}},
        {PROGS_OP_NE_F, {{NAN}}, {{NAN}}, {1}},
        {PROGS_OP_EQ_V, {{1}, {2}, {3}}, {{1}, {2}, {3}}, {1}},
        {PROGS_OP_NE_V, {{1}, {2}, {3}}, {{1}, {2}, {4}}, {1}},
        {PROGS_OP_EQ_S, {{.string = SAME}}, {{.string = SAME_AGAIN}}, {1}},
        {PROGS_OP_EQ_S, {{.string = EMPTY}}, {{.string = 0}}, {1}},
        {PROGS_OP_EQ_S, {{.string = INT32_MIN}}, {{.string = INT32_MAX}}, {1}},
        {PROGS_OP_NE_S, {{.string = SAME}}, {{.string = OTHER}}, {1}},
        {PROGS_OP_EQ_E, {{.entity = 1}}, {{.entity = 2}}, {0}},
        {PROGS_OP_NE_E, {{.entity = 1}}, {{.entity = 2}}, {1}},
        {PROGS_OP_EQ_FNC, {{.function = 1}}, {{.function = 1}}, {1}},
        {PROGS_OP_NE_FNC, {{.function = 1}}, {{.function = 2}}, {1}},
        {PROGS_OP_LE, {{2}}, {{2}}, {1}},
        {PROGS_OP_GE, {{1}}, {{2}}, {0}},
        {PROGS_OP_LT, {{2}}, {{2}}, {0}},
        {PROGS_OP_GT, {{3}}, {{2}}, {1}},
        {PROGS_OP_NOT_F, {{-0.0f}}, {{0}}, {1}},
        {PROGS_OP_NOT_V, {{0}, {0}, {1}}, {{0}}, {0}},
        {PROGS_OP_NOT_S, {{.string = EMPTY}}, {{0}}, {1}},
        {PROGS_OP_NOT_S, {{.string = SAME}}, {{0}}, {0}},
        {PROGS_OP_NOT_ENT, {{.entity = 1}}, {{0}}, {0}},
        {PROGS_OP_NOT_FNC, {{.function = 0}}, {{0}}, {1}},
        {PROGS_OP_AND, {{.entity = 1}}, {{2}}, {1}},
        {PROGS_OP_AND, {{0}}, {{2}}, {0}},
        {PROGS_OP_OR, {{-0.0f}}, {{0}}, {0}},
        {PROGS_OP_OR, {{0}}, {{0.5f}}, {1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Qc *qc = assemble_machine(&(ProgsStatement){cases[i].opcode, A, B, C}, 1);
        memcpy(qc->globals + A, cases[i].a, sizeof cases[i].a);
        memcpy(qc->globals + B, cases[i].b, sizeof cases[i].b);
        qc->globals[C].number = NAN; /* or an opcode that wrote nothing would seem to give 0 */
        assert_true(qc_call(qc, ASSEMBLED_MAIN));
        for (int word = 0; word < 3; word++)
            if (qc->globals[C + word].number != cases[i].c[word])
                fail_msg("case %zu, %s, gave %g", i, progs_opcode_name(cases[i].opcode), qc->globals[C + word].number);
        qc_destroy(qc);
    }
}

static void if_tests_bits_so_negative_zero_is_true(void **state)
{
    const ProgsStatement program[] = {{PROGS_OP_IFNOT, A, 2}, {PROGS_OP_STORE_F, B, C}};
    Qc *qc = assemble_machine(program, COUNT_OF(program));
    qc->globals[B].number = 7;
    assert_true(qc_call(qc, ASSEMBLED_MAIN));
    assert_near(qc->globals[C].number, 0, 0);
    qc->globals[A].number = -0.0f;
    assert_true(qc_call(qc, ASSEMBLED_MAIN));
    assert_near(qc->globals[C].number, 7, 0);
    qc_destroy(qc);
}

static void wild_values_are_faults(void **state)
{
    static const struct {
        ProgsStatement statement;
        uint32_t a, b;
        const char *cause;
    } cases[] = {
        {{PROGS_OP_LOAD_F, A, B, C}, 4, 0, "of entity 4 does not exist"},
        {{PROGS_OP_LOAD_V, A, B, C}, UINT32_MAX, 0, "does not exist"},
        {{PROGS_OP_ADDRESS, A, B, C}, 1, UINT32_MAX, "does not exist"},
        {{PROGS_OP_STOREP_F, A, B}, 0, 4 * 4 * ASSEMBLED_FIELDS, "outside the entities"},
        {{PROGS_OP_STOREP_V, A, B}, 0, UINT32_MAX, "outside the entities"},
        {{PROGS_OP_CALL0, A}, 0, 0, "null function"},
        {{PROGS_OP_CALL0, A}, 2, 0, "function 2, but there are 2"},
        {{PROGS_OP_CALL0, A}, ASSEMBLED_MAIN, 0, "stack overflow"},
        {{PROGS_OP_GOTO, 0}, 0, 0, "runaway loop"},
        {{PROGS_OP_STATE, A, B}, 0, 0, "needs self"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Qc *qc = assemble_machine(&cases[i].statement, 1);
        qc->globals[A].bits = cases[i].a;
        qc->globals[B].bits = cases[i].b;
        assert_false(qc_call(qc, ASSEMBLED_MAIN));
        assert_contains(qc_error(qc)->text, "hand.dat: main: ");
        assert_contains(qc_error(qc)->text, cases[i].cause);
        assert_contains(qc_stack_trace(qc), progs_opcode_name(cases[i].statement.opcode));
        qc_destroy(qc);
    }
}

static void assert_refused(Bytes file, const char *cause)
{
    Error error;
    assert_null(qc_create(file, &(QcDesc){.name = "bad.dat"}, &error));
    assert_contains(error.text, "bad.dat: ");
    assert_contains(error.text, cause);
}

/* Other engines look at a statement only when they come to it. */
static void assert_faults_when_run(Bytes file, const char *cause)
{
    Error error;
    Qc *qc = qc_create(file, &(QcDesc){.name = "bad.dat"}, &error);
    assert_ok(qc, error);
    assert_false(qc_call(qc, 1));
    assert_contains(qc_error(qc)->text, cause);
    qc_destroy(qc);
}

static void faulty_tables_are_refused_at_load_and_faulty_code_when_it_runs(void **state)
{
    enum { MAIN = 60 + 36 };
    static const struct {
        ProgsStatement statement;
        size_t patch_at; /* 0 for none */
        uint32_t patch;
        const char *cause;
    } cases[] = {
        {{PROGS_OP_FAULT}, .cause = "opcode 66"},
        {{PROGS_OP_ADD_F, A, B, ASSEMBLED_GLOBALS}, .cause = "uses a global that is not there"},
        {{PROGS_OP_GOTO, 3}, .cause = "jumps out"},
        {{PROGS_OP_IF, A, (uint16_t)-2}, .cause = "jumps out"},
        {{0}, 12, UINT32_MAX, "statements run past the end"},
        {{0}, 52, 3, "too few"},
        {{0}, 56, 1 << 20, "the limit is 4096"},
        {{0}, MAIN, 99, "outside the program"},
        {{0}, MAIN + 8, ASSEMBLED_GLOBALS + 1, "main: has its code or its locals outside"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Writer file = assemble_progs(&cases[i].statement, 1);
        if (cases[i].patch_at)
            writer_patch_u32(&file, cases[i].patch_at, cases[i].patch);
        const bool in_header = cases[i].patch_at && cases[i].patch_at < MAIN;
        (in_header ? assert_refused : assert_faults_when_run)(writer_bytes(&file), cases[i].cause);
        writer_free(&file);
    }
    Writer file = assemble_progs(NULL, 0);
    for (size_t size = 0; size < file.size; size++)
        assert_refused((Bytes){file.data, size}, "");
    writer_patch_u32(&file, 0, 7);
    assert_refused(writer_bytes(&file), "compile it as version 6");
    writer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_opcode_gives_its_known_result),
        cmocka_unit_test(if_tests_bits_so_negative_zero_is_true),
        cmocka_unit_test(wild_values_are_faults),
        cmocka_unit_test(faulty_tables_are_refused_at_load_and_faulty_code_when_it_runs),
    };
    return RUN_TESTS(tests);
}
