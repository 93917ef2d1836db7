#include "tests/qc/builtin_coverage.h"

#include "engine/base/text.h"
#include "engine/qc/machine.h"
#include "tests/support/test.h"

static void pass_through(Qc *qc, void *owner)
{
    BuiltinHook *hook = owner;
    hook->called = true;
    if (hook->pure)
        qc_return_float(qc, hook->pure(qc_arg_float(qc, 0)));
    else
        hook->run(qc, hook->owner);
}

void builtin_coverage_attach(BuiltinCoverage *coverage, Qc *qc)
{
    for (size_t i = 1; i < qc->progs->function_count; i++) {
        Callable *callable = &machine_of(qc)->callables[i];
        if (!callable->builtin)
            continue;
        assert_true(coverage->count < BUILTIN_COVERAGE_MAX_HOOKS);
        BuiltinHook *hook = &coverage->all[coverage->count++];
        *hook = (BuiltinHook){qc->progs->functions[i].builtin, .run = callable->builtin, .owner = callable->owner,
                              .pure = callable->pure};
        text_copy(hook->name, sizeof hook->name, qc->progs->functions[i].name);
        callable->builtin = pass_through;
        callable->owner = hook;
        callable->pure = NULL;
    }
}

bool builtin_coverage_called(const BuiltinCoverage *coverage, const QcBuiltinSpec *spec)
{
    for (const BuiltinHook *hook = coverage->all; hook < coverage->all + coverage->count; hook++)
        if (hook->called && (spec->pure ? hook->pure == spec->pure : hook->run == spec->run) &&
            hook->number == spec->number && (spec->number || text_equal(hook->name, spec->name)))
            return true;
    return false;
}

const QcBuiltinSpec *builtin_coverage_offered(const Qc *qc, size_t index)
{
    const Machine *machine = const_machine_of(qc);
    return index < machine->offered.count ? &machine->offered.items[index] : NULL;
}
