#include "tests/qc/builtin_coverage.h"

#include "engine/base/text.h"
#include "engine/qc/machine.h"
#include "tests/support/test.h"

static void pass_through(Qc *qc, void *owner)
{
    Tap *tap = owner;
    tap->called = true;
    if (tap->pure)
        qc_return_float(qc, tap->pure(qc_arg_float(qc, 0)));
    else
        tap->run(qc, tap->owner);
}

void taps_attach(Taps *taps, Qc *qc)
{
    for (size_t i = 1; i < qc->progs->function_count; i++) {
        Routine *routine = &machine_of(qc)->routines[i];
        if (!routine->builtin)
            continue;
        assert_true(taps->count < MOST_TAPS);
        Tap *tap = &taps->all[taps->count++];
        *tap = (Tap){qc->progs->functions[i].builtin, .run = routine->builtin, .owner = routine->owner,
                     .pure = routine->pure};
        text_copy(tap->name, sizeof tap->name, qc->progs->functions[i].name);
        routine->builtin = pass_through;
        routine->owner = tap;
        routine->pure = NULL;
    }
}

bool taps_saw(const Taps *taps, const QcBuiltinSpec *spec)
{
    for (const Tap *tap = taps->all; tap < taps->all + taps->count; tap++)
        if (tap->called && (spec->pure ? tap->pure == spec->pure : tap->run == spec->run) &&
            tap->number == spec->number && (spec->number || text_equal(tap->name, spec->name)))
            return true;
    return false;
}

const QcBuiltinSpec *taps_offered(const Qc *qc, size_t index)
{
    const Machine *machine = const_machine_of(qc);
    return index < machine->offered.count ? &machine->offered.items[index] : NULL;
}
