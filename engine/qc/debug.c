/* Faults, stack traces, tracing and the profile. */
#include "engine/base/text.h"
#include "engine/qc/machine.h"
#include "engine/qc/value_text.h"

#include <string.h>

enum { LINE_SIZE = 512, VALUE_SIZE = 96, MAX_TRACE_FRAMES = 32 };

static const ProgsFunction *function_of(const Machine *machine, const Callable *callable)
{
    return &machine->progs.functions[callable - machine->callables];
}

static void append_operand(const Machine *machine, uint16_t offset, int words, char line[LINE_SIZE])
{
    const Progs *progs = &machine->progs;
    const ProgsDefinition *found = NULL;
    for (size_t i = 0; i < progs->global_definition_count && !found; i++) {
        const ProgsDefinition *global = &progs->global_definitions[i];
        if (global->offset == offset && global->type != PROGS_VOID && (int)progs_type_words(global->type) == words)
            found = global;
    }
    char value[VALUE_SIZE], operand[LINE_SIZE];
    if (words == PROGS_JUMP)
        text_format(operand, sizeof operand, " %+d", (int16_t)offset);
    else if (found)
        text_format(operand, sizeof operand, " %s(%s)", found->name,
                    qc_describe_value(&machine->qc, found->type, machine->qc.globals + offset, value, sizeof value));
    else
        text_format(operand, sizeof operand, " @%u", offset);
    text_append(line, LINE_SIZE, operand);
}

static const char *describe_statement(const Machine *machine, size_t index, char line[LINE_SIZE])
{
    const ProgsStatement *statement = &machine->progs.statements[index];
    const uint16_t operands[] = {statement->a, statement->b, statement->c};
    text_format(line, LINE_SIZE, "%6zu %-10s", index, progs_opcode_name(statement->opcode));
    for (int i = 0; i < 3; i++) {
        const int words = progs_operand_words(statement->opcode, i);
        if (words != 0)
            append_operand(machine, operands[i], words, line);
    }
    return line;
}

void machine_trace(const Machine *machine, size_t statement)
{
    char line[LINE_SIZE];
    if (!machine->qc.faulted)
        log_info(&machine->log, "%s", describe_statement(machine, statement, line));
}

void qc_set_tracing(Qc *qc, bool on)
{
    Machine *machine = machine_of(qc);
    if (machine->tracing == on)
        return;
    machine->tracing = on;
    machine_decode(machine);
}

static void write_stack_trace(Machine *machine)
{
    Writer *out = &machine->stack_trace;
    const Instruction *at = machine->frames[machine->depth - 1].at;
    char line[LINE_SIZE];
    if (at)
        writer_format(out, "%s\n", describe_statement(machine, (size_t)(at - machine->code), line));
    for (uint32_t i = 0; i < machine->depth && i < MAX_TRACE_FRAMES; i++) {
        const ProgsFunction *function = function_of(machine, machine->frames[machine->depth - 1 - i].callable);
        writer_format(out, "%14s : %s\n", function->file, function->name);
    }
    if (machine->depth > MAX_TRACE_FRAMES)
        writer_format(out, "%14s   and %u more\n", "", machine->depth - MAX_TRACE_FRAMES);
    writer_u8(out, 0);
}

void machine_write_log(void *user, LogLevel level, const char *text)
{
    enum { STEPS_A_LINE = 2048, STEPS_A_LETTER = 8 };
    Machine *machine = user;
    if (machine->unmetered_log.write)
        machine->unmetered_log.write(machine->unmetered_log.user, level, text);
    if (machine->depth > 0)
        qc_spend(&machine->qc, STEPS_A_LINE + STEPS_A_LETTER * strlen(text));
}

const Log *qc_log(Qc *qc)
{
    return &machine_of(qc)->log;
}

void qc_fault(Qc *qc, const char *format, ...)
{
    Machine *machine = machine_of(qc);
    if (qc->faulted)
        return;
    qc->faulted = true;
    machine->error.kind = ERROR_GAME;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(machine->error.text, sizeof machine->error.text, format, arguments);
    va_end(arguments);
    if (machine->depth > 0) {
        error_prepend(&machine->error, "%s", function_of(machine, machine->frames[machine->depth - 1].callable)->name);
        write_stack_trace(machine);
    }
    error_prepend(&machine->error, "%s", machine->name);
}

const Error *qc_error(const Qc *qc)
{
    return qc->faulted ? &const_machine_of(qc)->error : NULL;
}

const char *qc_stack_trace(const Qc *qc)
{
    const Writer *trace = &const_machine_of(qc)->stack_trace;
    return trace->size > 0 && !trace->failed ? (const char *)trace->data : "";
}

QcFunction qc_running_function(const Qc *qc)
{
    const Machine *machine = const_machine_of(qc);
    return machine->depth > 0 ? (QcFunction)(machine->frames[machine->depth - 1].callable - machine->callables) : 0;
}

void qc_print_profile(Qc *qc, const Log *log, size_t count)
{
    Machine *machine = machine_of(qc);
    Callable *const end = machine->callables + machine->progs.function_count;
    for (size_t printed = 0; printed < count; printed++) {
        Callable *busiest = machine->callables;
        for (Callable *callable = machine->callables; callable < end; callable++)
            if (callable->fuel_used > busiest->fuel_used)
                busiest = callable;
        if (busiest->fuel_used <= 0)
            break;
        log_info(log, "%9lld %s", (long long)busiest->fuel_used / STATEMENT_FUEL, function_of(machine, busiest)->name);
        busiest->fuel_used = 0;
    }
    for (Callable *callable = machine->callables; callable < end; callable++)
        callable->fuel_used = 0;
}
