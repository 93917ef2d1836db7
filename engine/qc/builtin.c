#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/qc/machine.h"

#include <string.h>

enum { STEPS_A_LETTER = 4 }; /* for qc_spend */

static void run_pure_builtin(Qc *qc, void *owner)
{
    const Callable *callable = owner;
    qc_return_float(qc, callable->pure(qc_arg_float(qc, 0)));
}

/* The name under which the function is served, or NULL if its number decides. */
static const char *name_to_serve(const QcNumbering *numbering, const ProgsFunction *function)
{
    if (!function->builtin)
        return function->name;
    for (size_t i = 0; numbering && i < numbering->number_count; i++)
        if (numbering->numbers[i].number == function->builtin)
            return numbering->numbers[i].name;
    for (size_t i = 0; numbering && i < numbering->range_count; i++)
        if (function->builtin >= numbering->own_ranges[i].first && function->builtin <= numbering->own_ranges[i].last)
            return function->name;
    return NULL;
}

void qc_bind_builtins(Qc *qc, const QcBuiltinSpec *specs, size_t count, void *owner)
{
    for (size_t i = 0; i < count; i++)
        if (!array_push(&machine_of(qc)->offered, specs[i]))
            qc_fault(qc, "out of memory");
    for (size_t i = 1; i < qc->progs->function_count; i++) {
        const ProgsFunction *function = &qc->progs->functions[i];
        Callable *callable = &machine_of(qc)->callables[i];
        const char *name = function->is_builtin ? name_to_serve(machine_of(qc)->numbering, function) : NULL;
        for (const QcBuiltinSpec *spec = specs; function->is_builtin && spec < specs + count; spec++) {
            if (!name && function->builtin != spec->number)
                continue;
            const bool by_name = name || spec->needs_name;
            if (by_name ? !spec->name || !text_equal(name ? name : function->name, spec->name)
                        : callable->bound_by_name)
                continue;
            callable->builtin = spec->pure ? run_pure_builtin : spec->run;
            callable->owner = spec->pure ? callable : owner;
            callable->pure = spec->pure;
            callable->bound_by_name = by_name;
        }
    }
}

void qc_bind_tables(Qc *qc, const QcBuiltinTable *const *tables, void *owner)
{
    for (; *tables; tables++) {
        qc_bind_builtins(qc, (*tables)->specs, (*tables)->count, owner);
        for (const char *const *name = (*tables)->extensions; name && *name; name++)
            if (!array_push(&machine_of(qc)->extensions, *name))
                qc_fault(qc, "out of memory");
    }
}

const char *qc_extension_name(const Qc *qc, size_t index)
{
    const Machine *machine = const_machine_of(qc);
    return index < machine->extensions.count ? machine->extensions.items[index] : NULL;
}

bool qc_has_extension(const Qc *qc, const char *name)
{
    size_t index = 0;
    while (qc_extension_name(qc, index) && !text_equal_fold(qc_extension_name(qc, index), name))
        index++;
    return qc_extension_name(qc, index) != NULL;
}

size_t qc_builtin_number(const Qc *qc, const char *name)
{
    const Machine *machine = const_machine_of(qc);
    for (size_t i = 0; i < machine->offered.count; i++)
        if (text_equal(machine->offered.items[i].name, name))
            return machine->offered.items[i].number;
    return 0;
}

bool qc_can_call(const Qc *qc, QcFunction function)
{
    return function > 0 && function < qc->progs->function_count &&
           (!qc->progs->functions[function].is_builtin || const_machine_of(qc)->callables[function].builtin);
}

void qc_print_builtins(const Qc *qc, const Log *log)
{
    const Machine *machine = const_machine_of(qc);
    for (size_t i = 0; i < machine->offered.count; i++)
        log_info(log, "#%-4zu %s", machine->offered.items[i].number, machine->offered.items[i].name);
    for (size_t i = 1; i < qc->progs->function_count; i++) {
        const ProgsFunction *function = &qc->progs->functions[i];
        if (function->is_builtin && !machine->callables[i].builtin)
            log_info(log, "#%-4u %s is declared, but missing", (unsigned)function->builtin, function->name);
    }
}

const char *qc_arg_text(Qc *qc, uint32_t index)
{
    const char *text = qc_text(qc, qc_arg_string(qc, index));
    qc_spend(qc, STEPS_A_LETTER * strlen(text));
    return text;
}

QcEntity qc_arg_entity(Qc *qc, uint32_t index)
{
    const QcEntity entity = qc_parameter(qc, index)->entity;
    if (qc_has_entity(qc, entity))
        return entity;
    qc_fault(qc, "argument %u is entity %u, which does not exist", index + 1, entity);
    return 0;
}

uint32_t qc_arg_field(Qc *qc, uint32_t index, uint32_t words)
{
    const uint32_t offset = qc_parameter(qc, index)->bits;
    if ((uint64_t)offset + words <= qc->entity_words)
        return offset;
    qc_fault(qc, "argument %u is field %u, which does not exist", index + 1, offset);
    return 0;
}

const char *qc_args_joined(Qc *qc, uint32_t first, char *out, size_t size)
{
    /* Game code counts in bytes, so the cut may fall inside a character. */
    size_t length = 0;
    for (uint32_t i = first; i < qc->argument_count; i++) {
        const char *part = qc_arg_text(qc, i);
        const size_t added = size_min(strlen(part), size - 1 - length);
        memmove(out + length, part, added);
        length += added;
    }
    out[length] = '\0';
    return out;
}

void qc_return_nothing(Qc *qc, void *owner)
{
    qc_return_vector(qc, vec3(0, 0, 0));
}
