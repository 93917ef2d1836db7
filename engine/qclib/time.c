/* Builtins that tell the real time and date. Game code's format is never handed to the C library. */
#include "engine/qclib/library.h"

#include <stdio.h>
#include <time.h>

enum { STEPS_A_DATE = 2048, STEPS_A_PART = 256 }; /* for qc_spend */

/* Windows knows only the conversions of C89, so later ones are spelled in those. 0 for an unknown letter. */
static size_t format_part(char letter, const struct tm *date, char *out, size_t size)
{
    /* clang-format off */
#define PART(letter, format) case letter: return strftime(out, size, format, date)
    switch (letter) {
        PART('a', "%a"); PART('A', "%A"); PART('b', "%b"); PART('B', "%B"); PART('d', "%d"); PART('H', "%H");
        PART('I', "%I"); PART('j', "%j"); PART('m', "%m"); PART('M', "%M"); PART('p', "%p"); PART('S', "%S");
        PART('U', "%U"); PART('w', "%w"); PART('W', "%W"); PART('Y', "%Y"); PART('z', "%z"); PART('Z', "%Z");
        PART('%', "%%"); PART('n', "\n"); PART('t', "\t");
        PART('F', "%Y-%m-%d"); PART('R', "%H:%M"); PART('r', "%I:%M:%S %p"); PART('c', "%a %b %d %H:%M:%S %Y");
        case 'X': PART('T', "%H:%M:%S");
#undef PART
    /* clang-format on */
    case 'y':
        return (size_t)snprintf(out, size, "%02d", date->tm_year % 100);
    case 'e':
        return (size_t)snprintf(out, size, "%2d", date->tm_mday);
    case 'D':
    case 'x':
        return (size_t)snprintf(out, size, "%02d/%02d/%02d", date->tm_mon + 1, date->tm_mday, date->tm_year % 100);
    default:
        return 0;
    }
}

void qclib_return_date(Qc *qc, const char *format, int64_t seconds, bool local)
{
    const time_t moment = (time_t)seconds;
    const struct tm *date = local ? localtime(&moment) : gmtime(&moment);
    qc_spend(qc, STEPS_A_DATE);
    Writer out = {0};
    for (const char *at = format; date && *at && out.size < QC_TEMPORARY_SIZE; at++) {
        char part[NAME_SIZE];
        const size_t length = *at == '%' ? format_part(at[1], date, part, sizeof part) : 0;
        writer_put(&out, length ? part : at, length ? length : 1);
        qc_spend(qc, length ? STEPS_A_PART : 0);
        at += length > 0;
    }
    qclib_return_written(qc, &out);
}

static void format_date(Qc *qc, void *owner)
{
    char format[QC_TEMPORARY_SIZE];
    qclib_return_date(qc, qc_args_joined(qc, 1, format, sizeof format), time(NULL), qc_arg_float(qc, 0) != 0);
}

static void gettime(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    qc_spend(qc, STEPS_A_PART);
    qc_return_float(qc, (float)clock_seconds(&lib->desc.clock));
}

static const QcBuiltinSpec builtins[] = {{478, "strftime", format_date}, {519, "gettime", gettime}};

const QcBuiltinTable qclib_time = {"Time", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_STRFTIME")};
