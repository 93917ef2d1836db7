/* Builtins that split a string into tokens, and hand them out. */
#include "engine/base/text.h"
#include "engine/qclib/library.h"

#include <string.h>

enum { STEPS_A_TOKEN = 16 }; /* for qc_spend */

static const char *begin_tokens(Qc *qc, QcLib *lib)
{
    writer_clear(&lib->token_texts);
    lib->tokens.count = 0;
    qc_return_float(qc, 0);
    return qc_arg_text(qc, 0);
}

/* Its range takes in any quotes round its text. */
static void add_token(Qc *qc, QcLib *lib, const char *text, size_t length, ptrdiff_t start, ptrdiff_t end)
{
    const Token token = {lib->token_texts.size, (size_t)start, (size_t)end};
    writer_put(&lib->token_texts, text, length);
    writer_u8(&lib->token_texts, 0);
    if (lib->token_texts.failed || !array_push(&lib->tokens, token))
        qc_fault(qc, "out of memory");
    qc_spend(qc, STEPS_A_TOKEN);
    qc_return_float(qc, (float)lib->tokens.count);
}

static const char *skip_blanks(const char *text)
{
    while (*text && ((uint8_t)*text <= ' ' || text_starts(text, "//")))
        text += *text == '/' ? strcspn(text, "\n") : 1;
    return text;
}

/* Each of the `marks` is a token by itself. */
static void split(Qc *qc, QcLib *lib, const char *marks)
{
    const char *whole = begin_tokens(qc, lib);
    for (const char *at = skip_blanks(whole); *at && !qc->faulted;) {
        const bool quoted = *at == '"';
        const char *text = at + quoted;
        size_t length = quoted ? strcspn(text, "\"") : 1;
        if (!quoted && !strchr(marks, *text))
            while ((uint8_t)text[length] > ' ' && !strchr(marks, text[length]))
                length++;
        const char *end = text + length + (quoted && text[length]);
        add_token(qc, lib, text, length, at - whole, end - whole);
        at = skip_blanks(end);
    }
}

static void tokenize(Qc *qc, void *lib)
{
    split(qc, lib, "{}()'");
}

static void tokenize_console(Qc *qc, void *lib)
{
    split(qc, lib, "");
}

/* The length of the first of the separators that the text starts with, or 0. */
static size_t separator_length(Qc *qc, const char *text)
{
    for (uint32_t i = 1; i < qc->argument_count; i++) {
        const char *separator = qc_arg_text(qc, i);
        qc_spend(qc, STEPS_A_TOKEN);
        if (*separator && text_starts(text, separator))
            return strlen(separator);
    }
    return 0;
}

/* Two separators in a row have an empty token between them. */
static void tokenizebyseparator(Qc *qc, void *lib)
{
    const char *whole = begin_tokens(qc, lib), *start = whole;
    for (const char *at = whole; *whole && !qc->faulted;) {
        const size_t length = separator_length(qc, at);
        if (length > 0 || !*at) {
            add_token(qc, lib, start, (size_t)(at - start), start - whole, at - whole);
            start = at + length;
        }
        if (!*at)
            break;
        at += length ? length : 1;
    }
}

static void count_tokens(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    qc_return_float(qc, (float)lib->tokens.count);
}

/* A negative index counts from the end. NULL if there is no such token. */
static const Token *token_argument(const Qc *qc, const QcLib *lib)
{
    const int64_t count = (int64_t)lib->tokens.count, asked = qc_arg_int(qc, 0);
    const int64_t index = asked < 0 ? asked + count : asked;
    return index >= 0 && index < count ? &lib->tokens.items[index] : NULL;
}

static void get_token(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    const Token *token = token_argument(qc, lib);
    qclib_return_optional(qc, token ? (const char *)lib->token_texts.data + token->text : NULL);
}

static void argv_start_index(Qc *qc, void *lib)
{
    const Token *token = token_argument(qc, lib);
    qc_return_float(qc, token ? (float)token->start : -1);
}

static void argv_end_index(Qc *qc, void *lib)
{
    const Token *token = token_argument(qc, lib);
    qc_return_float(qc, token ? (float)token->end : -1);
}

static const QcBuiltinSpec builtins[] = {
    {441, "tokenize", tokenize},
    {442, "argv", get_token},
    {0, "tokenize_menuqc", tokenize},
    {479, "tokenizebyseparator", tokenizebyseparator},
    {514, "tokenize_console", tokenize_console},
    {515, "argv_start_index", argv_start_index},
    {516, "argv_end_index", argv_end_index},
    {0, "argc", count_tokens},
};

const QcBuiltinTable qclib_tokens = {"Tokens", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_TOKENIZEBYSEPARATOR")};
