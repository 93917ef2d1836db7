/* Notes which builtins are called, across machines and levels. A zeroed BuiltinCoverage is ready, and must not move. */
#pragma once

#include "engine/base/path.h"
#include "engine/qc/builtin.h"

enum { BUILTIN_COVERAGE_MAX_HOOKS = 2048 };

/* Stands between a program and one of its builtins. */
typedef struct {
    size_t number;
    char name[NAME_SIZE];
    QcBuiltin *run;
    void *owner;
    QcPureBuiltin *pure;
    bool called;
} BuiltinHook;

typedef struct {
    BuiltinHook all[BUILTIN_COVERAGE_MAX_HOOKS];
    size_t count;
} BuiltinCoverage;

void builtin_coverage_attach(BuiltinCoverage *coverage, Qc *qc);
bool builtin_coverage_called(const BuiltinCoverage *coverage, const QcBuiltinSpec *spec);
/* The builtins that the machine was offered, from 0 on; NULL after the last. */
const QcBuiltinSpec *builtin_coverage_offered(const Qc *qc, size_t index);
