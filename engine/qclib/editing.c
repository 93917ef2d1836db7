/* Builtins that give a changed copy of a string. */
#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/qclib/library.h"
#include "engine/qclib/percent.h"

#include <string.h>

static void replace_with(Qc *qc, bool (*starts)(const char *, const char *))
{
    const char *old = qc_arg_text(qc, 0), *replacement = qc_arg_text(qc, 1);
    const size_t old_length = strlen(old), replacement_length = strlen(replacement);
    Writer out = {0};
    for (const char *at = qc_arg_text(qc, 2); *at && out.size < QC_TEMPORARY_SIZE && !qc->faulted;) {
        const bool found = old_length > 0 && starts(at, old);
        writer_put(&out, found ? replacement : at, found ? replacement_length : 1);
        at += found ? old_length : 1;
        qc_spend(qc, old_length);
    }
    qclib_return_written(qc, &out);
}

static void strreplace(Qc *qc, void *owner)
{
    replace_with(qc, text_starts);
}

static void strireplace(Qc *qc, void *owner)
{
    replace_with(qc, text_starts_fold);
}

static void change_case(Qc *qc, char from, char to)
{
    char text[QC_TEMPORARY_SIZE];
    qc_args_joined(qc, 0, text, sizeof text);
    for (char *at = text; *at; at++)
        if (*at >= from && *at <= from + ('z' - 'a'))
            *at = (char)(*at - from + to);
    qc_return_text(qc, text);
}

static void strtolower(Qc *qc, void *owner)
{
    change_case(qc, 'A', 'a');
}

static void strtoupper(Qc *qc, void *owner)
{
    change_case(qc, 'a', 'A');
}

static void strtrim(Qc *qc, void *owner)
{
    static const char blanks[] = " \t\r\n";
    const char *text = qc_arg_text(qc, 0);
    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length > 0 && strchr(blanks, text[length - 1]))
        length--;
    Writer out = {0};
    writer_put(&out, text, length);
    qclib_return_written(qc, &out);
}

/* The length of the code for a colour or a style that the text starts with, or 0. */
static size_t code_length(const char *text)
{
    const bool is_style = text[0] == '^' && text[1] && strchr("abdhmrs", text[1]);
    return is_style ? 2 : charset_colour_code(text).length;
}

static Writer without_codes(const char *text)
{
    Writer out = {0};
    while (*text) {
        const size_t skipped = code_length(text);
        if (!skipped)
            writer_u8(&out, (uint8_t)*text);
        text += skipped ? skipped : 1U + text_starts(text, "^^");
    }
    return out;
}

static void strdecolorize(Qc *qc, void *owner)
{
    Writer out = without_codes(qc_arg_text(qc, 0));
    qclib_return_written(qc, &out);
}

static void strlennocol(Qc *qc, void *owner)
{
    Writer out = without_codes(qc_arg_text(qc, 0));
    if (out.failed)
        qc_fault(qc, "out of memory");
    qc_return_float(qc, (float)out.size);
    writer_free(&out);
}

static void uri_escape(Qc *qc, void *owner)
{
    char text[QC_TEMPORARY_SIZE];
    Writer out = {0};
    percent_encode(qc_args_joined(qc, 0, text, sizeof text), &out);
    qclib_return_written(qc, &out);
}

static void uri_unescape(Qc *qc, void *owner)
{
    const char *text = qc_arg_text(qc, 0);
    char plain[QC_TEMPORARY_SIZE];
    qc_return_text(qc, percent_decode(text, strlen(text), plain, sizeof plain));
}

static const QcBuiltinSpec builtins[] = {
    {476, "strlennocol", strlennocol}, {477, "strdecolorize", strdecolorize}, {480, "strtolower", strtolower},
    {481, "strtoupper", strtoupper},   {484, "strreplace", strreplace},       {485, "strireplace", strireplace},
    {510, "uri_escape", uri_escape},   {511, "uri_unescape", uri_unescape},   {0, "strtrim", strtrim},
};

const QcBuiltinTable qclib_editing = {
    "Strings", QC_SPECS(builtins),
    QC_EXTENSIONS("DP_QC_STRING_CASE_FUNCTIONS", "DP_QC_STRINGCOLORFUNCTIONS", "DP_QC_STRREPLACE", "DP_QC_URI_ESCAPE")};
