/* Single QuakeC values as text. */
#pragma once

#include "engine/base/writer.h"
#include "engine/qc/qc.h"

/* A value as people read it, cut to fit. Returns `out`. */
const char *qc_describe_value(const Qc *qc, ProgsType type, const QcWord *value, char *out, size_t size);

/* Sets a value from text. In a string, \n is a newline, and a backslash with any other character is one backslash.
 * With `own_escapes`, as in our saves, \r is also a carriage return and \' a double quote.
 * False, and no change, if the text names no function, field or entity. */
bool qc_parse_value(Qc *qc, ProgsType type, const char *text, bool own_escapes, QcWord *value);
/* Writes what qc_parse_value reads back, with no double quote in it. */
void qc_write_value(const Qc *qc, ProgsType type, const QcWord *value, Writer *out);

/* These write a float with no exponent and the fewest decimals that give back its bits, and a string's escapes. */
void qc_write_float(float number, Writer *out);
void qc_write_escaped(const char *text, Writer *out);
