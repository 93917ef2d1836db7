#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/qc/builtin.h"
#include "engine/qc/entity_text.h"
#include "tests/qc/assembler.h"
#include "tests/support/captured_log.h"
#include "tests/support/test.h"

#include <string.h>

static Qc *load(void)
{
    Qc *qc = load_compiled_machine("machine.dat", (QcDesc){0});
    assert_true(qc_set_entity_count(qc, 3));
    return qc;
}

static float call_with(Qc *qc, const char *name, float argument)
{
    qc_parameter(qc, 0)->number = argument;
    assert_ok(call_by_name(qc, name), *qc_error(qc));
    return qc_result(qc)->number;
}

static QcWord *field(const Qc *qc, QcEntity entity, const char *name)
{
    const ProgsDefinition *definition = qc_find_field(qc, name);
    assert_non_null(definition);
    return qc_entity(qc, entity) + definition->offset;
}

static void sum_through_engine(Qc *qc, void *owner)
{
    call_by_name(qc, "sum_to");
}

static void locals_survive_recursion_and_calls_through_the_engine(void **state)
{
    Qc *qc = load();
    qc_bind_builtins(qc, &(QcBuiltinSpec){1, "engine_sum_to", sum_through_engine}, 1, NULL);
    assert_near(call_with(qc, "fibonacci", 20), 6765, 0);
    assert_near(call_with(qc, "sum_to", 1000), 500500, 0);
    qc_parameter(qc, 0)->number = QC_MAX_CALL_DEPTH;
    assert_false(call_by_name(qc, "sum_to"));
    assert_contains(qc_error(qc)->text, "stack overflow");
    assert_int_equal(qc_running_function(qc), 0);
    qc_destroy(qc);
}

static void eight_parameters_of_mixed_sizes_arrive(void **state)
{
    Qc *qc = load();
    for (uint32_t i = 0; i < 8; i++)
        qc_write_vector(qc_parameter(qc, i), vec3((float)i + 1, 1, 0));
    assert_true(call_by_name(qc, "mix_parameters"));
    assert_vec3_near(qc_read_vector(qc_result(qc)), vec3(2 + 4 * 3 + 8 * 18, 1 + 3 + 18, 0), 0);
    qc_destroy(qc);
}

static void a_frame_function_sets_frame_think_and_nextthink(void **state)
{
    Qc *qc = load();
    qc_global(qc, "self", PROGS_ENTITY)->entity = 2;
    qc_global(qc, "time", PROGS_FLOAT)->number = 5;
    assert_true(call_by_name(qc, "walk1"));
    assert_near(field(qc, 2, "frame")->number, 7, 0);
    assert_near(field(qc, 2, "nextthink")->number, 5.1f, 0);
    assert_string_equal(qc_function_name(qc, field(qc, 2, "think")->function), "walk2");
    qc_destroy(qc);
}

static void a_fault_has_a_stack_trace_and_stops_only_its_own_machine(void **state)
{
    Qc *qc = load(), *other = load();
    qc_lock_world(qc, true);
    assert_false(call_by_name(qc, "hurt_world_indirectly"));
    assert_string_equal(qc_error(qc)->text, "machine.dat: hurt_world: assignment to the world entity");
    assert_contains(qc_stack_trace(qc), "machine.qc : hurt_world\n    machine.qc : hurt_world_indirectly\n");
    assert_false(call_by_name(qc, "walk1"));
    assert_near(field(qc, 0, "frame")->number, 0, 0);

    assert_true(call_by_name(other, "hurt_world"));
    assert_near(field(other, 0, "health")->number, 1, 0);
    qc_destroy(qc);
    qc_destroy(other);
}

static void give_owner(Qc *qc, void *owner)
{
    qc_return_float(qc, *(float *)owner);
}

static void builtins_bind_by_number_or_name_and_fault_only_when_called(void **state)
{
    Qc *qc = load();
    float values[] = {1, 2, 3};
    qc_bind_builtins(qc, &(QcBuiltinSpec){0, "by_name", give_owner}, 1, &values[0]);
    qc_bind_builtins(qc, &(QcBuiltinSpec){90, "centerprint", give_owner, true}, 1, &values[2]);
    qc_bind_builtins(qc, &(QcBuiltinSpec){90, "tracebox", give_owner}, 1, &values[1]);
    assert_near(call_with(qc, "call_served", 0), 123, 0);
    assert_false(call_by_name(qc, "call_unserved"));
    assert_contains(qc_error(qc)->text, "builtin #2, never_served");
    qc_destroy(qc);
}

static void long_loops_finish_and_the_profile_names_them_first(void **state)
{
    Qc *qc = load();
    CapturedLog captured = {0};
    const Log log = captured_log(&captured);
    call_with(qc, "fibonacci", 10);
    call_with(qc, "count_to", 3000000);
    assert_near(qc_global(qc, "score", PROGS_FLOAT)->number, 3000000, 0);
    qc_print_profile(qc, &log, 10);
    char *rest;
    assert_between(strtol(captured_text(&captured), &rest, 10), 9000000, 15000010);
    assert_contains(rest, " count_to\n");
    assert_true(strstr(rest, "count_to") < strstr(rest, "fibonacci"));
    captured_free(&captured);
    qc_destroy(qc);
}

static void entities_keep_their_addresses_and_gain_added_fields(void **state)
{
    const QcAddedField added[] = {{"alpha", PROGS_FLOAT}, {"health", PROGS_FLOAT}};
    Qc *qc = load_compiled_machine("machine.dat", (QcDesc){.added_fields = added, .added_field_count = 2});
    assert_int_equal(qc->entity_words, qc->own_field_words + 1);
    assert_int_equal(qc_field_offset(qc, "alpha", PROGS_FLOAT), qc->own_field_words);
    assert_int_equal(qc_field_offset(qc, "origin", PROGS_FLOAT), -1);
    const QcWord *world = qc_entity(qc, 0);
    assert_true(qc_set_entity_count(qc, 32000));
    assert_ptr_equal(qc_entity(qc, 0), world);
    field(qc, 31999, "alpha")->number = 1;
    assert_true(qc_set_entity_count(qc, 10) && qc_set_entity_count(qc, 32000));
    assert_near(field(qc, 31999, "alpha")->number, 0, 0);
    assert_false(qc_set_entity_count(qc, QC_MAX_ENTITIES + 1));
    qc_destroy(qc);
}

static void strings_last_as_long_as_promised(void **state)
{
    Qc *qc = load();
    const QcString first = qc_string_temporary(qc, "first"), kept = qc_string_keep(qc, "Name");
    for (int i = 1; i < QC_TEMPORARY_STRINGS; i++)
        qc_string_temporary(qc, "later");
    assert_string_equal(qc_text(qc, first), "first");
    assert_int_equal(qc_string_keep(qc, "Name"), kept);
    assert_int_not_equal(qc_string_keep(qc, "name"), kept);

    const QcString allocated = qc_string_allocate(qc, "mine");
    qc_string_free(qc, kept);
    qc_string_free(qc, allocated);
    qc_string_free(qc, allocated);
    assert_string_equal(qc_text(qc, kept), "Name");
    assert_string_equal(qc_text(qc, allocated), "");
    assert_int_equal(qc_string_allocate(qc, "again"), allocated);
    assert_int_not_equal(qc_string_allocate(qc, "more"), allocated);
    qc_destroy(qc);
}

static EntityText open_block(const char *block)
{
    EntityText text = entity_text_over(block);
    assert_true(entity_text_next_block(&text));
    return text;
}

static void close_block(EntityText *text)
{
    Error error;
    assert_ok(entity_text_finish(text, &error), error);
}

static void map_entities_have_their_own_spellings(void **state)
{
    Qc *qc = load();
    EntityText text = open_block("{ \"angle\" \"90\" \"light\" \"300\" \"_health\" \"1\" \"unknown\" \"x\"\n"
                                 "\"origin \" \"1 -2\" \"health\" \" 2.5\" \"message\" \"a\\nb\" }");
    qc_read_map_block(qc, 1, &text);
    close_block(&text);
    CapturedLog captured = {0};
    const Log log = captured_log(&captured);
    qc_print_entity(qc, 1, &log);
    assert_string_equal(captured_text(&captured), "EDICT 1:\n"
                                                  "health           2.5\n"
                                                  "light_lev      300.0\n"
                                                  "origin         '  1.0  -2.0   0.0'\n"
                                                  "angles         '  0.0  90.0   0.0'\n"
                                                  "message        a\nb\n");
    captured_free(&captured);
    qc_destroy(qc);
}

static void saved_blocks_read_back_whole(void **state)
{
    static const char awkward[] = "say \"}\"\n\rC:\\new\\";
    Qc *qc = load(), *loaded = load();
    field(qc, 1, "message")->string = qc_global(qc, "motto", PROGS_STRING)->string = qc_string_temporary(qc, awkward);
    field(qc, 1, "enemy")->entity = qc_global(qc, "target", PROGS_ENTITY)->entity = 2;
    field(qc, 1, "think")->function = qc_find_function(qc, "walk2");
    field(qc, 1, "chosen")->bits = (uint32_t)qc_field_offset(qc, "health", PROGS_FLOAT);
    field(qc, 1, "pos_a")->number = 1.0f / 3;
    qc_write_vector(field(qc, 1, "origin"), vec3(0, -0.0f, 1e-7f));
    qc_write_vector(qc_global(qc, "heading", PROGS_VECTOR), vec3(1, 2, 3));

    Writer out = {0};
    qc_write_saved_globals(qc, &out);
    qc_write_saved_entity(qc, 1, &out);
    qc_write_saved_entity(qc, 2, &out);
    assert_null(strstr(writer_as_text(&out), "origin_z"));
    assert_null(strchr(writer_as_text(&out), '\r'));
    EntityText text = open_block(writer_as_text(&out));
    text.own_escapes = true;
    qc_read_saved_globals(loaded, &text);
    for (QcEntity entity = 1; entity <= 2; entity++)
        assert_true(entity_text_next_block(&text) && qc_read_saved_entity(loaded, entity, &text));
    close_block(&text);

    assert_string_equal(qc_text(loaded, field(loaded, 1, "message")->string), awkward);
    assert_string_equal(qc_text(loaded, qc_global(loaded, "motto", PROGS_STRING)->string), awkward);
    assert_int_equal(qc_global(loaded, "target", PROGS_ENTITY)->entity, 2);
    assert_vec3_near(qc_read_vector(qc_global(loaded, "heading", PROGS_VECTOR)), vec3(1, 2, 3), 0);
    field(qc, 1, "message")->string = field(loaded, 1, "message")->string;
    assert_memory_equal(qc_entity(loaded, 1), qc_entity(qc, 1), 2 * qc->entity_words * sizeof(QcWord));
    writer_free(&out);
    qc_destroy(qc);
    qc_destroy(loaded);
}

static void floats_are_written_short_and_exact(void **state)
{
    static const struct {
        float number;
        const char *text;
    } cases[] = {{0, "0"},
                 {-0.0f, "-0"},
                 {100, "100"},
                 {0.1f, "0.1"},
                 {-0.03125f, "-0.03125"},
                 {1.0f / 3, "0.33333334"},
                 {16777216, "16777216"},
                 {1e-7f, "0.0000001"},
                 {INFINITY, "inf"}};
    Writer out = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        writer_clear(&out);
        qc_write_float(cases[i].number, &out);
        assert_string_equal(writer_as_text(&out), cases[i].text);
    }
    Random random = {0};
    for (int i = 0; i < 100000; i++) {
        const QcWord word = {.bits = random_bits(&random)};
        writer_clear(&out);
        qc_write_float(word.number, &out);
        const QcWord back = {(float)strtod(writer_as_text(&out), NULL)};
        assert_true(back.bits == word.bits || (isnan(back.number) && isnan(word.number)));
        assert_null(strchr(writer_as_text(&out), 'e'));
    }
    writer_free(&out);
}

static void machines_share_a_program_but_not_its_state(void **state)
{
    Qc *first = load();
    const QcString kept = qc_string_keep(first, "kept"), made = qc_string_allocate(first, "made");
    const QcString temporary = qc_string_temporary(first, "temporary");
    qc_entity(first, 2)->number = 7;
    Qc *copy = qc_create_view(first);
    Writer snapshot = {0};
    qc_write_snapshot(first, &snapshot);
    qc_entity(first, 2)->number = 8;
    qc_set_tracing(first, true);
    Qc *second = load_compiled_machine("machine.dat", (QcDesc){.older = first});
    Qc *other = load_compiled_machine("library.dat", (QcDesc){.older = first});
    assert_ptr_equal(second->progs, first->progs);
    assert_ptr_not_equal(other->progs, first->progs);
    qc_destroy(first);

    assert_near(call_with(second, "fibonacci", 20), 6765, 0);
    assert_string_equal(qc_text(second, kept), "");
    qc_destroy(second);
    Reader in = reader_over(writer_bytes(&snapshot));
    assert_true(qc_view_snapshot(copy, &in));
    for (QcEntity entity = 0; entity <= 2; entity++)
        qc_view_next_entity(copy, &in);
    assert_near(qc_entity(copy, 0)->number, 7, 0);
    assert_string_equal(qc_text(copy, kept), "kept");
    assert_string_equal(qc_text(copy, made), "made");
    assert_string_equal(qc_text(copy, temporary), "temporary");
    assert_int_not_equal(qc_find_function(copy, "fibonacci"), 0);
    qc_destroy(copy);
    writer_free(&snapshot);
    qc_destroy(other);
}

static void run_backwards(void *count_run, JobFunction *job, void *context, size_t count)
{
    *(size_t *)count_run += count;
    while (count-- > 0)
        job(context, count);
}

static uint32_t pattern_at(const Qc *qc, size_t word)
{
    const bool is_dense = word / qc->entity_words < qc->entity_count / 2;
    return is_dense || word % 37 == 0 ? (uint32_t)word + 1 : 0;
}

static void a_large_snapshot_is_packed_in_spans_in_any_order(void **state)
{
    char names[64][8];
    QcAddedField added[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        text_format(names[i], sizeof names[i], "v%zu", i);
        added[i] = (QcAddedField){names[i], PROGS_VECTOR};
    }
    size_t spans = 0;
    Qc *qc = load_compiled_machine(
        "machine.dat",
        (QcDesc){.added_fields = added, .added_field_count = COUNT_OF(added), .jobs = {run_backwards, .pool = &spans}});
    assert_true(qc_set_entity_count(qc, 4000));
    const size_t words = (size_t)qc->entity_count * qc->entity_words;
    for (size_t word = 0; word < words; word++)
        qc->entities[word].bits = pattern_at(qc, word);
    Writer snapshot = {0};
    qc_write_snapshot(qc, &snapshot);
    assert_true(spans > 3 && snapshot.size < 3 * words);

    memset(qc->entities, 9, words * sizeof(QcWord));
    Reader in = reader_over(writer_bytes(&snapshot));
    qc_read_snapshot(qc, &in);
    assert_int_equal(reader_remaining(&in), 0);
    for (size_t word = 0; word < words; word++)
        assert_int_equal(qc->entities[word].bits, pattern_at(qc, word));

    Qc *view = qc_create_view(qc);
    in = reader_over(writer_bytes(&snapshot));
    assert_true(qc_view_snapshot(view, &in));
    for (QcEntity entity = 0; entity < qc->entity_count; entity++) {
        qc_view_next_entity(view, &in);
        assert_memory_equal(view->entities, qc_entity(qc, entity), qc->entity_words * sizeof(QcWord));
    }
    qc_destroy(view);
    writer_free(&snapshot);
    qc_destroy(qc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_snapshot_is_packed_in_spans_in_any_order),
        cmocka_unit_test(locals_survive_recursion_and_calls_through_the_engine),
        cmocka_unit_test(eight_parameters_of_mixed_sizes_arrive),
        cmocka_unit_test(a_frame_function_sets_frame_think_and_nextthink),
        cmocka_unit_test(a_fault_has_a_stack_trace_and_stops_only_its_own_machine),
        cmocka_unit_test(builtins_bind_by_number_or_name_and_fault_only_when_called),
        cmocka_unit_test(long_loops_finish_and_the_profile_names_them_first),
        cmocka_unit_test(entities_keep_their_addresses_and_gain_added_fields),
        cmocka_unit_test(strings_last_as_long_as_promised),
        cmocka_unit_test(machines_share_a_program_but_not_its_state),
        cmocka_unit_test(map_entities_have_their_own_spellings),
        cmocka_unit_test(saved_blocks_read_back_whole),
        cmocka_unit_test(floats_are_written_short_and_exact),
    };
    return RUN_TESTS(tests);
}
