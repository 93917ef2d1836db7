#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/qclib/qclib.h"
#include "tests/qc/assembler.h"
#include "tests/support/captured_log.h"
#include "tests/support/test.h"

#include <string.h>

typedef struct {
    CapturedLog captured;
    Random random;
    Console *console;
    Qc *qc;
    QcLib *lib;
} Fixture;

static int set_up(void **state)
{
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    const Log log = captured_log(&fixture->captured);
    fixture->console = console_create(NULL, log);
    fixture->qc = load_compiled_machine("library.dat", (QcDesc){.log = log});
    fixture->lib = qclib_create(fixture->qc, &(QcLibDesc){fixture->console, log, &fixture->random});
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    qclib_destroy(fixture->lib);
    qc_destroy(fixture->qc);
    console_destroy(fixture->console);
    captured_free(&fixture->captured);
    free(fixture);
    return 0;
}

static void maths_and_strings_give_known_results(void **state)
{
    Qc *qc = ((Fixture *)*state)->qc;
    assert_ok(call_by_name(qc, "check_maths") && call_by_name(qc, "check_random") &&
                  call_by_name(qc, "check_strings") && call_by_name(qc, "check_extensions"),
              *qc_error(qc));
}

static void autocvars_follow_commands_that_come_in_pieces(void **state)
{
    Fixture *fixture = *state;
    Qc *qc = fixture->qc;
    assert_ok(call_by_name(qc, "check_cvars"), *qc_error(qc));
    for (int frame = 0; frame < 2; frame++) {
        console_run_queue(fixture->console);
        qclib_sync_cvars(fixture->lib);
    }
    assert_near(qc_global(qc, "autocvar_gun_spread", PROGS_FLOAT)->number, 42, 0);
    assert_string_equal(qc_text(qc, qc_global(qc, "autocvar_gun_name", PROGS_STRING)->string), "zapper");
}

static void tracing_shows_only_the_statements_between_its_calls(void **state)
{
    Fixture *fixture = *state;
    assert_true(call_by_name(fixture->qc, "trace_a_little"));
    assert_contains(captured_text(&fixture->captured), "MUL_F      autocvar_gun_spread(  2.5)");
    assert_null(strstr(captured_text(&fixture->captured), "SUB_F"));
    assert_near(qc_global(fixture->qc, "autocvar_gun_spread", PROGS_FLOAT)->number, 4, 0);
}

static void error_is_a_fault_with_the_games_words(void **state)
{
    Fixture *fixture = *state;
    assert_false(call_by_name(fixture->qc, "give_up"));
    assert_string_equal(qc_error(fixture->qc)->text, "library.dat: give_up: no ammo");
    assert_null(strstr(captured_text(&fixture->captured), "unseen"));
}

static void checkcommand_knows_an_alias(void **state)
{
    Fixture *fixture = *state;
    console_run(fixture->console, SOURCE_PLAYER, "alias greet echo");
    assert_ok(call_by_name(fixture->qc, "check_alias"), *qc_error(fixture->qc));
}

static void game_code_cannot_read_a_password(void **state)
{
    typedef struct {
        const char *password;
    } Secrets;
    static const CvarSpec spec = {"gun_name", "", "", CVAR_FIELD(Secrets, password), CVAR_PLAYER_ONLY};
    Fixture *fixture = *state;
    Secrets secrets;
    qclib_destroy(fixture->lib);
    assert_true(cvar_declare(fixture->console, &spec, 1, &secrets));
    console_run(fixture->console, SOURCE_PLAYER, "gun_name 1234");
    fixture->lib =
        qclib_create(fixture->qc, &(QcLibDesc){fixture->console, *console_log(fixture->console), &fixture->random});
    const bool kept_private = call_by_name(fixture->qc, "check_privacy");
    console_forget(fixture->console, &secrets);
    assert_ok(kept_private, *qc_error(fixture->qc));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(maths_and_strings_give_known_results, set_up, tear_down),
        cmocka_unit_test_setup_teardown(autocvars_follow_commands_that_come_in_pieces, set_up, tear_down),
        cmocka_unit_test_setup_teardown(tracing_shows_only_the_statements_between_its_calls, set_up, tear_down),
        cmocka_unit_test_setup_teardown(error_is_a_fault_with_the_games_words, set_up, tear_down),
        cmocka_unit_test_setup_teardown(checkcommand_knows_an_alias, set_up, tear_down),
        cmocka_unit_test_setup_teardown(game_code_cannot_read_a_password, set_up, tear_down),
    };
    return RUN_TESTS(tests);
}
