/* The interpreter. */
#include "engine/qc/machine.h"
#include "engine/qc/steps.h"

#include <string.h>

#if defined(__GNUC__) && !defined(QC_PORTABLE_DISPATCH)
#define THREADED 1
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define THREADED 0
#define UNLIKELY(condition) (condition)
#endif

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
/* The instruction gives what float_to_int does, with no comparisons. */
#define truncate_bits(number) _mm_cvttss_si32(_mm_set_ss(number))
#else
#define truncate_bits(number) float_to_int(number)
#endif

enum { STEPS_A_BUILTIN = 16 };

/* By its bits, since AND and OR are also given entities and strings, which look like denormal floats. */
static inline bool is_nonzero(QcWord word)
{
    return (word.bits & 0x7FFFFFFF) != 0;
}

static inline void copy_vector(QcWord *to, const QcWord *from)
{
    to[0] = from[0];
    to[1] = from[1];
    to[2] = from[2];
}

/* Comparing long strings uses up fuel, which lowers `horizon`. */
static inline bool strings_equal(const Qc *qc, QcString a, QcString b, int64_t *horizon)
{
    if (a == b)
        return true;
    const char *first = qc_text(qc, a), *second = qc_text(qc, b);
    if (*first != *second)
        return false;
    *horizon -= (int64_t)(strlen(first) / QC_LETTERS_A_STEP * STATEMENT_FUEL);
    return strcmp(first, second) == 0;
}

static bool set_state(Machine *machine, QcWord frame, QcWord think)
{
    Qc *qc = &machine->qc;
    if (!machine->state.self)
        qc_fault(qc, "a frame function needs self, time, .nextthink, .frame and .think");
    else if (!qc_has_entity(qc, machine->state.self->entity))
        qc_fault(qc, "self is entity %u, which does not exist", machine->state.self->entity);
    if (qc->faulted || !machine->state.self)
        return false;
    QcWord *fields = qc_entity(qc, machine->state.self->entity);
    fields[machine->state.nextthink].number = (float)(machine->state.time->number + 0.1);
    fields[machine->state.frame] = frame;
    fields[machine->state.think] = think;
    return true;
}

static void refuse_statement(Machine *machine, size_t index)
{
    char cause[ERROR_TEXT_SIZE];
    progs_describe_fault(&machine->progs.statements[index], cause, sizeof cause);
    qc_fault(&machine->qc, "%s", cause);
}

static void refuse_call(Machine *machine, QcFunction function)
{
    Qc *qc = &machine->qc;
    if (function == 0)
        qc_fault(qc, "called the null function");
    else if (function >= machine->progs.function_count)
        qc_fault(qc, "called function %u, but there are %zu", function, machine->progs.function_count);
    else
        qc_fault(qc, "called builtin #%u, %s, which this engine lacks", machine->progs.functions[function].builtin,
                 machine->progs.functions[function].name);
}

/* Most functions have a few locals, and a loop would cost more than the copying. */
static inline void copy_words(QcWord *to, const QcWord *from, size_t count)
{
    for (; UNLIKELY(count > 4); count--)
        to[count - 1] = from[count - 1];
    if (count > 0)
        to[0] = from[0];
    if (count > 1)
        to[1] = from[1];
    if (count > 2)
        to[2] = from[2];
    if (count > 3)
        to[3] = from[3];
}

/* `frame` is the first one not in use. */
static inline bool frame_has_room(const CallFrame *frame, const Callable *callable)
{
    return frame->depth <= QC_MAX_CALL_DEPTH &&
           frame->first_saved + (size_t)callable->local_count <= QC_MAX_SAVED_LOCALS;
}

static void refuse_frame(Qc *qc)
{
    qc_fault(qc, "stack overflow: the limits are %d nested calls and %d locals", QC_MAX_CALL_DEPTH,
             QC_MAX_SAVED_LOCALS);
}

/* `first_word` is that of the first argument. */
static inline void push_frame(Machine *machine, QcWord *globals, CallFrame *frame, Callable *callable, float first_word)
{
    QcWord *saved = machine->saved_locals + frame->first_saved, *locals = globals + callable->first_local;
    const size_t local_count = callable->local_count;
    frame->callable = callable;
    frame[1].first_saved = frame->first_saved + local_count;
    copy_words(saved, locals, local_count);
    if (callable->takes_one_word) {
        locals[0].number = first_word;
        return;
    }
    for (size_t i = 0; i < callable->parameter_words; i++)
        locals[i] = globals[callable->parameter_sources[i]];
}

static inline void pop_frame(const Machine *machine, QcWord *globals, const CallFrame *frame)
{
    copy_words(globals + frame->callable->first_local, machine->saved_locals + frame->first_saved,
               frame->callable->local_count);
}

/* clang-format off */
#if THREADED
#pragma GCC diagnostic ignored "-Wpedantic"
#define HANDLE(name) do_##name:
#define DISPATCH(operation) goto *handlers[operation] /* NOLINT(bugprone-macro-parentheses) */
#define LABEL_PLAIN(name) &&do_##name,
#define LABEL_TEST(name) &&do_##name, &&do_##name##_IF, &&do_##name##_IFNOT,
#define LABEL_HELD(name, operand) &&do_##name##_##operand,
#define LABEL_PAIR(first, second) &&do_##first##_THEN_##second,
#define BEGIN_HANDLERS                                                                                                 \
    static const void *const handlers[OPERATION_COUNT] = {                                                             \
        PLAIN_INSTRUCTIONS(LABEL_PLAIN) TEST_INSTRUCTIONS(LABEL_TEST)                                                  \
        HELD_INSTRUCTIONS(LABEL_HELD) PAIRED_INSTRUCTIONS(LABEL_PAIR) &&do_TRACE};                                     \
    NEXT;
#else
#define HANDLE(name) case DO_##name:
#define DISPATCH(chosen) do { operation = (chosen); goto dispatch; } while (0)
#define BEGIN_HANDLERS int operation = OPERATION_OF(now); dispatch: switch (operation)
#endif
#define NEXT DISPATCH(OPERATION_OF(now))

#define HANDLE_PLAIN(name) HANDLE(name) STEP_##name; NEXT;
#define HANDLE_TEST(name)                                                                                              \
    HANDLE(name) STEP(C->number = HOLDS_##name); NEXT;                                                                 \
    HANDLE(name##_IF) TEST_AND_BRANCH(name, true); NEXT;                                                               \
    HANDLE(name##_IFNOT) TEST_AND_BRANCH(name, false); NEXT;
#define HANDLE_HELD(name, operand) HANDLE_PLAIN(name##_##operand)
#define HANDLE_PAIR(first, second) HANDLE(first##_THEN_##second) STEP_##first; STEP_##second; NEXT;
/* clang-format on */

/* Runs the top frame until it returns or the machine faults. It is one function so that its state stays in registers.
 * When control leaves a callable, it is charged the fuel used since control entered it. */
/* NOLINTNEXTLINE(readability-function-size) */
static void execute(Machine *machine)
{
    Qc *const qc = &machine->qc;
    QcWord *const globals = qc->globals, *const entities = qc->entities;
    const uint64_t entity_words = qc->entity_words, memory_words = entity_words * qc->max_entities;
    CallFrame *const outer_frame = &machine->frames[machine->depth - 1], *frame = outer_frame;
    const Instruction *at = machine->code + frame->callable->first_statement;
    Instruction now = *at, ahead;
    int64_t horizon = ADDRESS_OF(at) + machine->fuel, fuel_at_entry = machine->fuel;
    float number = 0, part_0 = 0, part_1 = 0, part_2 = 0;

    /* clang-format off */
    BEGIN_HANDLERS {
        PLAIN_INSTRUCTIONS(HANDLE_PLAIN)
        TEST_INSTRUCTIONS(HANDLE_TEST)
        HELD_INSTRUCTIONS(HANDLE_HELD)
        PAIRED_INSTRUCTIONS(HANDLE_PAIR)
        HANDLE(TRACE)
            machine_trace(machine, (size_t)(at - machine->code));
            const Operation plain = machine_plain_operation(machine->progs.statements[at - machine->code].opcode);
            DROP_HELD;
            DISPATCH(plain);
    }
    /* clang-format on */

call : {
    const QcFunction function = A->function;
    if (UNLIKELY(function >= machine->progs.function_count))
        goto no_function;
    Callable *callee = &machine->callables[function];
    /* The processor can start on the remembered callee while it still looks up the real one. */
    const Instruction *entry = machine->code + CALLEE_OF(now);
    if (UNLIKELY(callee->first_statement != CALLEE_OF(now))) {
        if (callee->pure) {
            qc->work += STEPS_A_BUILTIN;
            const float result = callee->pure(number);
            DROP_HELD;
            STEP(globals[PROGS_RETURN].number = number = result);
            NEXT;
        }
        if (callee->builtin) {
            SHOW_PLACE;
            qc->argument_count = ARGUMENT_COUNT_OF(now);
            machine->fuel = FUEL_AFTER_THIS;
            qc->work += STEPS_A_BUILTIN; /* checked when the engine's call ends */
            callee->builtin(qc, callee->owner);
            if (UNLIKELY(qc->faulted))
                goto stop;
            fuel_at_entry -= FUEL_AFTER_THIS - machine->fuel; /* what it ran is charged where it ran */
            horizon = ADDRESS_OF(at + 1) + machine->fuel;
            DROP_HELD;
            STEP(number = globals[PROGS_RETURN].number);
            NEXT;
        }
        if (callee->first_statement == NO_STATEMENT)
            goto no_function;
        machine->code[at - machine->code] = instruction_with_callee(now, callee->first_statement);
        entry = machine->code + callee->first_statement;
    }
    const int64_t fuel = FUEL_AFTER_THIS;
    if (UNLIKELY(fuel < 0))
        goto runaway;
    if (UNLIKELY(!frame_has_room(frame + 1, callee)))
        goto overflow;
    frame->at = at;
    at = entry;
    now = *at;
    frame->callable->fuel_used += fuel_at_entry - fuel;
    fuel_at_entry = fuel;
    horizon = ADDRESS_OF(at) + fuel;
    push_frame(machine, globals, ++frame, callee, number);
    NEXT;
}
leave : {
    const int64_t fuel = FUEL_AFTER_THIS;
    globals[PROGS_RETURN].number = number;
    globals[PROGS_RETURN + 1] = A[1];
    globals[PROGS_RETURN + 2] = A[2];
    frame->callable->fuel_used += fuel_at_entry - fuel;
    fuel_at_entry = fuel;
    if (UNLIKELY(frame == outer_frame)) {
        pop_frame(machine, globals, frame);
        machine->fuel = fuel;
        return;
    }
    at = frame[-1].at + 1;
    now = *at;
    horizon = ADDRESS_OF(at) + fuel;
    pop_frame(machine, globals, frame--);
    NEXT;
}

no_function:
    SHOW_PLACE;
    refuse_call(machine, globals[OPERAND_A(*at)].function);
    goto stop;
bad_statement:
    SHOW_PLACE;
    refuse_statement(machine, (size_t)(at - machine->code));
    goto stop;
bad_field:
    SHOW_PLACE;
    qc_fault(qc, "field %u of entity %u does not exist", globals[OPERAND_B(*at)].bits, globals[OPERAND_A(*at)].entity);
    goto stop;
bad_pointer:
    SHOW_PLACE;
    qc_fault(qc, "wrote through a pointer that leads outside the entities");
    goto stop;
locked_world:
    SHOW_PLACE;
    qc_fault(qc, "assignment to the world entity");
    goto stop;
overflow:
    SHOW_PLACE;
    refuse_frame(qc);
    goto stop;
runaway:
    SHOW_PLACE;
    qc_fault(qc, "runaway loop: past the limit of %d statements in one call", QC_MAX_STATEMENTS);
stop:
    frame->callable->fuel_used += fuel_at_entry - FUEL_AFTER_THIS;
    while (frame != outer_frame)
        pop_frame(machine, globals, frame--);
    pop_frame(machine, globals, frame);
}

bool qc_call(Qc *qc, QcFunction function)
{
    Machine *machine = machine_of(qc);
    if (qc->faulted)
        return false;
    Callable *callable = &machine->callables[function < machine->progs.function_count ? function : 0];
    if (callable->first_statement == NO_STATEMENT && !callable->builtin) {
        refuse_call(machine, function);
        return false;
    }
    if (machine->depth == 0)
        machine->fuel = (int64_t)QC_MAX_STATEMENTS * STATEMENT_FUEL;
    /* A builtin takes a frame too, so that one which calls itself through the engine meets the limit. */
    CallFrame *frame = machine->frames + machine->depth;
    if (!frame_has_room(frame, callable)) {
        refuse_frame(qc);
        return false;
    }
    push_frame(machine, qc->globals, frame, callable, qc->globals[PROGS_FIRST_PARAMETER].number);
    frame->at = NULL;
    machine->depth++;

    const uint32_t argument_count = qc->argument_count;
    if (callable->builtin) {
        qc->argument_count = 0;
        callable->builtin(qc, callable->owner);
        pop_frame(machine, qc->globals, frame);
    } else {
        execute(machine);
    }
    machine->depth = frame->depth - 1;
    qc->argument_count = argument_count;
    if (machine->depth == 0)
        qc_spend(qc, (size_t)(QC_MAX_STATEMENTS - machine->fuel / STATEMENT_FUEL));
    if (machine->depth == 0 && machine->tracing)
        qc_set_tracing(qc, false);
    return !qc->faulted;
}
