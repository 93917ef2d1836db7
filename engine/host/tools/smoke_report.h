/* What a smoke run found, and its JSON form. docs/check.md describes the fields. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/array.h"
#include "engine/base/log.h"
#include "engine/base/writer.h"

enum { SMOKE_MAX_MESSAGES = 1000 };

/* Each text once, in the order that they came. */
typedef ARRAY(const char *) SmokeMessages;

/* A zeroed one is empty and ready. */
typedef struct {
    SmokeMessages errors, warnings, missing_files;
    ARRAY(double) frame_seconds;
    double load_seconds;
    const char *map; /* NULL if none was shown */
    int width, height;
    bool strict;     /* a warning fails the run too */
    bool incomplete; /* memory ran out */
    Arena arena;
} SmokeReport;

/* Keeps a line of the log if it is a warning or an error, and the file's name if it says that one is missing. */
void smoke_report_note(SmokeReport *report, LogLevel level, const char *text);
bool smoke_report_passed(const SmokeReport *report);
/* The result is UTF-8, whatever bytes the messages hold. */
void smoke_report_write(const SmokeReport *report, const char *version, Writer *out);
void smoke_report_free(SmokeReport *report);
