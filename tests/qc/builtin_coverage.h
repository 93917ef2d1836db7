/* Notes which builtins are called, across machines and levels. A zeroed Taps is ready, and must not move. */
#pragma once

#include "engine/base/path.h"
#include "engine/qc/builtin.h"

enum { MOST_TAPS = 1024 };

/* Stands between a program and one of its builtins. */
typedef struct {
    size_t number;
    char name[NAME_SIZE];
    QcBuiltin *run;
    void *owner;
    QcPureBuiltin *pure;
    bool called;
} Tap;

typedef struct {
    Tap all[MOST_TAPS];
    size_t count;
} Taps;

void taps_attach(Taps *taps, Qc *qc);
bool taps_saw(const Taps *taps, const QcBuiltinSpec *spec);
/* The builtins that the machine was offered, from 0 on; NULL after the last. */
const QcBuiltinSpec *taps_offered(const Qc *qc, size_t index);
