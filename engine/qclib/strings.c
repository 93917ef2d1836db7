/* Builtins that make, join, cut and keep strings. */
#include "engine/base/text.h"
#include "engine/qc/value_text.h"
#include "engine/qclib/library.h"

#include <stdlib.h>
#include <string.h>

void qclib_return_written(Qc *qc, Writer *text)
{
    qc_return_text(qc, writer_as_text(text));
    if (text->failed)
        qc_fault(qc, "out of memory");
    writer_free(text);
}

static void return_described(Qc *qc, ProgsType type)
{
    char text[QC_TEMPORARY_SIZE];
    qc_return_text(qc, qc_describe_value(qc, type, qc_parameter(qc, 0), text, sizeof text));
}

static void ftos(Qc *qc, void *owner)
{
    const int32_t whole = qc_arg_int(qc, 0);
    if ((float)whole != qc_arg_float(qc, 0)) {
        return_described(qc, PROGS_FLOAT);
        return;
    }
    char text[16];
    text_format(text, sizeof text, "%d", whole);
    qc_return_text(qc, text);
}

static void vtos(Qc *qc, void *owner)
{
    return_described(qc, PROGS_VECTOR);
}

static void etos(Qc *qc, void *owner)
{
    return_described(qc, PROGS_ENTITY);
}

static void stof(Qc *qc, void *owner)
{
    qc_return_float(qc, text_to_float(qc_arg_text(qc, 0)));
}

/* Takes what vtos gives, quotes and all. */
static void stov(Qc *qc, void *owner)
{
    const char *text = qc_arg_text(qc, 0);
    Vec3 value;
    text_to_floats(text + strspn(text, " '"), value.v, 3);
    qc_return_vector(qc, value);
}

/* These four convert values of the type `int`. */
static void stoi(Qc *qc, void *owner)
{
    qc_result(qc)->bits = (uint32_t)strtoll(qc_arg_text(qc, 0), NULL, 10);
}

static void stoh(Qc *qc, void *owner)
{
    qc_result(qc)->bits = (uint32_t)strtoll(qc_arg_text(qc, 0), NULL, 16);
}

static void itos(Qc *qc, void *owner)
{
    char text[16];
    text_format(text, sizeof text, "%d", (int32_t)qc_parameter(qc, 0)->bits);
    qc_return_text(qc, text);
}

static void htos(Qc *qc, void *owner)
{
    char text[16];
    text_format(text, sizeof text, "%x", qc_parameter(qc, 0)->bits);
    qc_return_text(qc, text);
}

static void length(Qc *qc, void *owner)
{
    qc_return_float(qc, (float)strlen(qc_arg_text(qc, 0)));
}

static void join(Qc *qc, void *owner)
{
    char text[QC_TEMPORARY_SIZE];
    qc_return_text(qc, qc_args_joined(qc, 0, text, sizeof text));
}

/* A negative start counts from the end. A negative count stops that far from it, and -1 is the end itself. */
static void substring(Qc *qc, void *owner)
{
    const char *text = qc_arg_text(qc, 0);
    const int64_t size = (int64_t)strlen(text), count = qc_arg_int(qc, 2);
    int64_t start = qc_arg_int(qc, 1);
    if (start < 0)
        start += size;
    const int64_t end = count < 0 ? size + count + 1 : start + count < size ? start + count : size;
    if (start < 0)
        start = 0;
    char part[QC_TEMPORARY_SIZE] = "";
    if (start < end)
        memcpy(part, text + start, size_min((size_t)(end - start), sizeof part - 1));
    qc_return_text(qc, part);
}

/* It only copies, which qc_string_allocate charges for, so its arguments are not charged as well. */
static void strzone(Qc *qc, void *owner)
{
    Writer text = {0};
    for (uint32_t i = 0; i < qc->argument_count; i++) {
        const char *part = qc_text(qc, qc_arg_string(qc, i));
        writer_put(&text, part, strlen(part));
    }
    qc_return_string(qc, qc_string_allocate(qc, writer_as_text(&text)));
    if (text.failed)
        qc_fault(qc, "out of memory");
    writer_free(&text);
}

static void strunzone(Qc *qc, void *owner)
{
    qc_string_free(qc, qc_arg_string(qc, 0));
}

static void str2chr(Qc *qc, void *owner)
{
    const char *text = qc_arg_text(qc, 0);
    const int64_t size = (int64_t)strlen(text);
    int64_t index = qc->argument_count > 1 ? qc_arg_int(qc, 1) : 0;
    if (index < 0)
        index += size;
    qc_return_float(qc, index >= 0 && index < size ? (uint8_t)text[index] : 0);
}

static void chr2str(Qc *qc, void *owner)
{
    char text[PROGS_MAX_PARAMETERS + 1] = "";
    for (uint32_t i = 0; i < qc->argument_count; i++)
        text[i] = (char)(qc_arg_int(qc, i) & 0xFF);
    qc_return_text(qc, text);
}

static const QcBuiltinSpec builtins[] = {
    {26, "ftos", ftos},
    {27, "vtos", vtos},
    {65, "etos", etos},
    {81, "stof", stof},
    {114, "strlen", length},
    {115, "strcat", join},
    {116, "substring", substring},
    {117, "stov", stov},
    {118, "strzone", strzone},
    {119, "strunzone", strunzone},
    {222, "str2chr", str2chr},
    {223, "chr2str", chr2str},
    {259, "stoi", stoi},
    {260, "itos", itos},
    {261, "stoh", stoh},
    {262, "htos", htos},
};

const QcBuiltinTable qclib_strings = {
    "Strings", QC_SPECS(builtins),
    QC_EXTENSIONS("DP_QC_ETOS", "DP_QC_MULTIPLETEMPSTRINGS", "FTE_QC_INTCONV", "ZQ_QC_STRINGS")};
