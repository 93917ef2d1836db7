/* Builtins that search, compare and convert strings. */
#include "engine/base/text.h"
#include "engine/qclib/info_string.h"
#include "engine/qclib/library.h"

#include <string.h>

/* Quake's characters: the upper half is red, and digits come in two golds as well. */
enum { RED = 128, LOW_GOLD_ZERO = 18, HIGH_GOLD_ZERO = 146, DIGITS = 10 };
enum { CASE_LOWER = 1, CASE_UPPER };
enum { INK_WHITE = 1, INK_RED, INK_LOW_GOLD, INK_HIGH_GOLD, INK_RED_FIRST, INK_WHITE_FIRST };
enum { STEPS_A_TRY = 4 }; /* for qc_spend */

/* On a mismatch only the last star needs to take more, since an earlier one could match nothing that it cannot. */
bool qclib_matches(Qc *qc, const char *pattern, const char *text)
{
    const char *after_star = NULL, *taken_to = text;
    while (*text && !qc->faulted) {
        qc_spend(qc, STEPS_A_TRY);
        if (*pattern == '*') {
            after_star = ++pattern;
            taken_to = text;
        } else if (*pattern == '?' ? *text != '/' : text_lower(*pattern) == text_lower(*text)) {
            pattern++;
            text++;
        } else if (after_star && *taken_to != '/') {
            pattern = after_star;
            text = ++taken_to;
        } else {
            return false;
        }
    }
    const size_t stars = strspn(pattern, "*");
    qc_spend(qc, stars);
    return !pattern[stars];
}

/* A string argument, less as many characters as the optional argument `offset` says. */
static const char *text_from(Qc *qc, uint32_t index, uint32_t offset)
{
    const char *text = qc_arg_text(qc, index);
    return offset < qc->argument_count ? text + size_min((size_t)int_max(qc_arg_int(qc, offset), 0), strlen(text))
                                       : text;
}

static void strstrofs(Qc *qc, void *owner)
{
    const char *found = strstr(text_from(qc, 0, 2), qc_arg_text(qc, 1));
    qc_return_float(qc, found ? (float)(found - qc_arg_text(qc, 0)) : -1);
}

static void compare_texts(Qc *qc, bool fold)
{
    const char *a = text_from(qc, 0, 3), *b = text_from(qc, 1, 4);
    const int32_t most = qc->argument_count > 2 ? qc_arg_int(qc, 2) : -1;
    int difference = 0;
    for (int32_t i = 0; i != most && !difference && (a[i] || b[i]); i++)
        difference = (uint8_t)(fold ? text_lower(a[i]) : a[i]) - (uint8_t)(fold ? text_lower(b[i]) : b[i]);
    qc_return_float(qc, (float)int_clamp(difference, -1, 1));
}

static void compare(Qc *qc, void *owner)
{
    compare_texts(qc, false);
}

static void compare_fold(Qc *qc, void *owner)
{
    compare_texts(qc, true);
}

static int convert_digit(int glyph, int ink)
{
    static const int zeros[] = {'0', '0' + RED, LOW_GOLD_ZERO, HIGH_GOLD_ZERO};
    for (size_t i = 0; i < COUNT_OF(zeros); i++)
        if (glyph >= zeros[i] && glyph < zeros[i] + DIGITS)
            return ink >= INK_WHITE && ink <= INK_HIGH_GOLD ? glyph - zeros[i] + zeros[ink - INK_WHITE] : glyph;
    return -1;
}

static int convert_other(int glyph, int letter_case, int ink, size_t place)
{
    int plain = glyph % RED;
    if (plain < ' ')
        return glyph;
    if (letter_case == CASE_LOWER)
        plain = (uint8_t)text_lower((char)plain);
    else if (letter_case == CASE_UPPER && plain >= 'a' && plain <= 'z')
        plain += 'A' - 'a';
    bool red = glyph >= RED;
    if (ink == INK_WHITE || ink == INK_RED)
        red = ink == INK_RED;
    else if (ink == INK_RED_FIRST || ink == INK_WHITE_FIRST)
        red = (place % 2 == 0) == (ink == INK_RED_FIRST);
    return red ? plain + RED : plain;
}

static void strconv(Qc *qc, void *owner)
{
    char text[QC_TEMPORARY_SIZE];
    qc_args_joined(qc, 3, text, sizeof text);
    for (size_t i = 0; text[i]; i++) {
        const int glyph = (uint8_t)text[i], digit = convert_digit(glyph, qc_arg_int(qc, 2));
        text[i] = (char)(digit >= 0 ? digit : convert_other(glyph, qc_arg_int(qc, 0), qc_arg_int(qc, 1), i));
    }
    qc_return_text(qc, text);
}

/* A negative width puts the spaces first. */
static void strpad(Qc *qc, void *owner)
{
    char text[QC_TEMPORARY_SIZE], padded[QC_TEMPORARY_SIZE];
    const int width = int_clamp(qc_arg_int(qc, 0), 1 - QC_TEMPORARY_SIZE, QC_TEMPORARY_SIZE - 1);
    text_format(padded, sizeof padded, "%*s", -width, qc_args_joined(qc, 1, text, sizeof text));
    qc_return_text(qc, padded);
}

static void infoget(Qc *qc, void *owner)
{
    char value[QC_TEMPORARY_SIZE];
    qc_return_text(qc, info_string_get(qc_arg_text(qc, 0), qc_arg_text(qc, 1), value, sizeof value));
}

/* What cannot be stored changes nothing. */
static void infoadd(Qc *qc, void *owner)
{
    const char *info = qc_arg_text(qc, 0);
    char value[QC_TEMPORARY_SIZE], changed[QC_TEMPORARY_SIZE];
    qc_args_joined(qc, 2, value, sizeof value);
    qc_return_text(qc, info_string_set(info, qc_arg_text(qc, 1), value, changed, sizeof changed) ? changed : info);
}

static const QcBuiltinSpec builtins[] = {
    {221, "strstrofs", strstrofs},     {224, "strconv", strconv},          {225, "strpad", strpad},
    {226, "infoadd", infoadd},         {227, "infoget", infoget},          {228, "strncmp", compare},
    {229, "strcasecmp", compare_fold}, {230, "strncasecmp", compare_fold},
};

const QcBuiltinTable qclib_parsing = {"Strings", QC_SPECS(builtins), QC_EXTENSIONS("FTE_STRINGS")};
