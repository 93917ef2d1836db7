/* sprintf. Game code's format is never handed to the C library. */
#include "engine/base/text.h"
#include "engine/base/writer.h"
#include "engine/qclib/library.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_PRECISION = 6 };

typedef struct {
    Qc *qc;
    const char *at;
    uint32_t next_argument;
    Writer out;
} Formatter;

/* %[N$][flags][width][.precision][h or l]letter */
typedef struct {
    bool left, zeros, plus, space, alternate;
    bool raw_integer; /* the argument is an `int`, not a float */
    int width;
    int precision; /* negative if it has none */
    char letter;
    QcWord value[3];
} Directive;

static int read_digits(Formatter *formatter)
{
    int number = 0;
    for (; isdigit((unsigned char)*formatter->at); formatter->at++)
        number = int_min(number * 10 + (*formatter->at - '0'), QC_TEMPORARY_SIZE);
    return number;
}

/* "N$" names an argument. 0 if that does not come next. */
static uint32_t read_position(Formatter *formatter)
{
    const char *start = formatter->at;
    const int position = read_digits(formatter);
    const bool named = position > 0 && *formatter->at == '$';
    formatter->at = named ? formatter->at + 1 : start;
    return named ? (uint32_t)position : 0;
}

/* One that was not passed is zero. */
static void take_argument(Formatter *formatter, uint32_t position, QcWord value[3])
{
    const uint32_t index = position ? position : formatter->next_argument++;
    for (int word = 0; word < 3; word++)
        value[word] = index < formatter->qc->argument_count ? qc_parameter(formatter->qc, index)[word] : (QcWord){0};
}

static int read_size(Formatter *formatter)
{
    if (*formatter->at != '*')
        return read_digits(formatter);
    formatter->at++;
    QcWord value[3];
    take_argument(formatter, read_position(formatter), value);
    return int_clamp(float_to_int(value->number), -QC_TEMPORARY_SIZE, QC_TEMPORARY_SIZE);
}

static Directive read_directive(Formatter *formatter)
{
    const uint32_t position = read_position(formatter);
    Directive directive = {.precision = -1};
    for (; *formatter->at && strchr("-0+ #", *formatter->at); formatter->at++) {
        directive.left |= *formatter->at == '-';
        directive.zeros |= *formatter->at == '0';
        directive.plus |= *formatter->at == '+';
        directive.space |= *formatter->at == ' ';
        directive.alternate |= *formatter->at == '#';
    }
    const int width = read_size(formatter);
    directive.left |= width < 0;
    directive.width = int_max(width, -width);
    if (*formatter->at == '.') {
        formatter->at++;
        directive.precision = read_size(formatter);
    }
    const char size = *formatter->at;
    formatter->at += size == 'l' || size == 'h';
    directive.letter = *formatter->at;
    formatter->at += directive.letter != '\0';
    directive.raw_integer = size == 'l' || (size != 'h' && directive.letter == 'i');
    take_argument(formatter, position, directive.value);
    return directive;
}

static void repeat(Writer *out, char letter, int count)
{
    for (int i = 0; i < count; i++)
        writer_u8(out, (uint8_t)letter);
}

static void put_padded(Writer *out, const Directive *directive, const char *prefix, const char *body, size_t length)
{
    const int spare = directive->width - (int)(strlen(prefix) + length);
    repeat(out, ' ', directive->left || directive->zeros ? 0 : spare);
    writer_put(out, prefix, strlen(prefix));
    repeat(out, '0', directive->zeros && !directive->left ? spare : 0);
    writer_put(out, body, length);
    repeat(out, ' ', directive->left ? spare : 0);
}

static void put_number(Writer *out, const Directive *directive, const char *prefix, char *digits)
{
    for (char *digit = digits; *digit && isupper((unsigned char)directive->letter); digit++)
        *digit = (char)toupper((unsigned char)*digit);
    put_padded(out, directive, prefix, digits, strlen(digits));
}

static const char *sign_of(const Directive *directive, bool negative)
{
    if (negative)
        return "-";
    if (directive->plus)
        return "+";
    return directive->space ? " " : "";
}

static int32_t whole_value(const Directive *directive)
{
    return directive->raw_integer ? (int32_t)directive->value->bits : float_to_int(directive->value->number);
}

static void put_whole(Writer *out, Directive directive)
{
    const int32_t value = whole_value(&directive);
    const unsigned bits = (unsigned)value;
    const char *prefix = "";
    char digits[QC_TEMPORARY_SIZE];
    if (directive.letter == 'o') {
        text_format(digits, sizeof digits, "%.*o", directive.precision, bits);
        prefix = directive.alternate && value ? "0" : "";
    } else if (text_lower(directive.letter) == 'x') {
        text_format(digits, sizeof digits, "%.*x", directive.precision, bits);
        if (directive.alternate && value)
            prefix = directive.letter == 'x' ? "0x" : "0X";
    } else if (directive.letter == 'u') {
        text_format(digits, sizeof digits, "%.*u", directive.precision, bits);
    } else {
        text_format(digits, sizeof digits, "%.*u", directive.precision, value < 0 ? 0 - bits : bits);
        prefix = sign_of(&directive, value < 0);
    }
    directive.zeros &= directive.precision < 0;
    put_number(out, &directive, prefix, digits);
}

static void put_real(Writer *out, const Directive *directive, QcWord word)
{
    const double value = directive->raw_integer ? (double)(int32_t)word.bits : (double)word.number;
    const int precision = directive->precision < 0 ? DEFAULT_PRECISION : directive->precision;
    const char letter = text_lower(directive->letter);
    char digits[QC_TEMPORARY_SIZE];
    if (letter == 'f')
        text_format(digits, sizeof digits, directive->alternate ? "%#.*f" : "%.*f", precision, fabs(value));
    else if (letter == 'e')
        text_format(digits, sizeof digits, directive->alternate ? "%#.*e" : "%.*e", precision, fabs(value));
    else
        text_format(digits, sizeof digits, directive->alternate ? "%#.*g" : "%.*g", precision, fabs(value));
    put_number(out, directive, sign_of(directive, value < 0), digits);
}

/* As one word of a console command. Text that cannot be one is left out. */
static void put_quoted(Formatter *formatter, const Directive *directive)
{
    const char *text = qc_text(formatter->qc, directive->value->string);
    char word[QC_TEMPORARY_SIZE];
    if (!text_format(word, sizeof word, "\"%.*s\"", QC_TEMPORARY_SIZE, text) || strpbrk(text, "\"\r\n")) {
        log_warning(qc_log(formatter->qc), "sprintf: %%S cannot quote a quotation mark, a line break or a long text");
        text_copy(word, sizeof word, "\"\"");
    }
    put_padded(&formatter->out, directive, "", word, strlen(word));
}

/* False for an unknown letter. */
static bool put_directive(Formatter *formatter, const Directive *directive)
{
    Writer *out = &formatter->out;
    const char letter = directive->letter;
    if (!letter)
        return false;
    if (strchr("diouxX", letter)) {
        put_whole(out, *directive);
    } else if (strchr("eEfFgG", letter)) {
        put_real(out, directive, directive->value[0]);
    } else if (text_lower(letter) == 'v') {
        for (int axis = 0; axis < 3; axis++) {
            repeat(out, ' ', axis > 0);
            put_real(out, directive, directive->value[axis]);
        }
    } else if (letter == 'c') {
        const char glyph = (char)(whole_value(directive) & 0xFF);
        put_padded(out, directive, "", &glyph, glyph != '\0');
    } else if (letter == 'S') {
        put_quoted(formatter, directive);
    } else if (letter == 's') {
        const char *text = qc_text(formatter->qc, directive->value->string);
        const int most = directive->precision < 0 ? QC_TEMPORARY_SIZE : directive->precision;
        const char *end = memchr(text, '\0', (size_t)most);
        put_padded(out, directive, "", text, (size_t)(end ? end - text : most));
    } else {
        return false;
    }
    return true;
}

static void format(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    Formatter formatter = {.qc = qc, .at = qc_arg_text(qc, 0), .next_argument = 1};
    while (*formatter.at && formatter.out.size < QC_TEMPORARY_SIZE && !formatter.out.failed) {
        const char letter = *formatter.at++;
        if (letter != '%' || *formatter.at == '%') {
            formatter.at += letter == '%';
            writer_u8(&formatter.out, (uint8_t)letter);
            continue;
        }
        const Directive directive = read_directive(&formatter);
        if (!put_directive(&formatter, &directive)) {
            log_debug(&lib->desc.log, "sprintf: \"%s\" is not a valid format", qc_arg_text(qc, 0));
            break;
        }
    }
    qclib_return_written(qc, &formatter.out);
}

static const QcBuiltinSpec builtins[] = {{627, "sprintf", format}};

const QcBuiltinTable qclib_formatting = {"Strings", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_SPRINTF")};
