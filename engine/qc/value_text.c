#include "engine/qc/value_text.h"

#include "engine/base/decimal.h"
#include "engine/base/text.h"

#include <stdlib.h>
#include <string.h>

/* A carriage return is an arrow in Quake's font, and would be taken for a line's end. */
static const char escaped[] = "\\\n\r\"", escape_codes[] = "\\nr'";

static const char *field_name(const Qc *qc, uint32_t offset)
{
    for (size_t i = 0; i < qc->progs->field_definition_count; i++) {
        const ProgsDefinition *field = &qc->progs->field_definitions[i];
        if (field->offset == offset && *field->name)
            return field->name;
    }
    return "";
}

const char *qc_describe_value(const Qc *qc, ProgsType type, const QcWord *value, char *out, size_t size)
{
    switch (type) {
    case PROGS_STRING:
        text_copy(out, size, qc_text(qc, value->string));
        break;
    case PROGS_FLOAT:
        text_format(out, size, "%5.1f", value->number);
        break;
    case PROGS_VECTOR:
        text_format(out, size, "'%5.1f %5.1f %5.1f'", value[0].number, value[1].number, value[2].number);
        break;
    case PROGS_ENTITY:
        text_format(out, size, "entity %u", value->entity);
        break;
    case PROGS_FIELD:
        text_format(out, size, ".%s", field_name(qc, value->bits));
        break;
    case PROGS_FUNCTION:
        text_format(out, size, "%s()", qc_function_name(qc, value->function));
        break;
    default:
        text_format(out, size, "0x%08x", value->bits);
        break;
    }
    return out;
}

static QcString parse_string(Qc *qc, const char *text, bool own_escapes)
{
    if (!strchr(text, '\\'))
        return qc_string_keep(qc, text);
    char *plain = text_duplicate(text), *end = plain;
    if (!plain) {
        qc_fault(qc, "out of memory");
        return 0;
    }
    for (; *text; text++) {
        if (*text == '\\' && text[1]) {
            text++;
            const char *code = own_escapes || *text == 'n' ? strchr(escape_codes, *text) : NULL;
            *end++ = escaped[code ? code - escape_codes : 0];
        } else {
            *end++ = *text;
        }
    }
    *end = '\0';
    const QcString string = qc_string_keep(qc, plain);
    free(plain);
    return string;
}

/* Through a double, as other engines read it. Infinities and NaNs are game code's own, and pass. */
static float parse_float(const char **text)
{
    const double number = decimal_read(*text, text);
    while (**text && **text != ' ' && **text != '\t')
        ++*text;
    return (float)number;
}

bool qc_parse_value(Qc *qc, ProgsType type, const char *text, bool own_escapes, QcWord *value)
{
    switch (type) {
    case PROGS_STRING:
        value->string = parse_string(qc, text, own_escapes);
        return true;
    case PROGS_FLOAT:
    case PROGS_VECTOR:
        for (uint32_t i = 0; i < progs_type_words(type); i++)
            value[i].number = parse_float(&text);
        return true;
    case PROGS_ENTITY: {
        const int number = text_to_int(text);
        if (number < 0 || (uint32_t)number >= qc->max_entities)
            return false;
        value->entity = (QcEntity)number;
        return true;
    }
    case PROGS_FIELD: {
        const ProgsDefinition *field = qc_find_field(qc, text);
        if (field)
            value->bits = field->offset;
        return field != NULL;
    }
    case PROGS_FUNCTION: {
        const QcFunction function = qc_find_function(qc, text);
        if (!function && *text)
            return false;
        value->function = function;
        return true;
    }
    case PROGS_VOID:
        return false;
    default:
        value->bits = (uint32_t)strtoll(text, NULL, 10);
        return true;
    }
}

/* A save holds a great many numbers, and printf would be most of its cost. Both sides of the division are exact,
 * so the quotient is the very double that strtod reads from these digits. */
void qc_write_float(float number, Writer *out)
{
    enum { MAX_DECIMALS = 22, SMALLEST_FLOAT_DECIMALS = 46 };
    const double size = fabs((double)number), largest_digits = 1e15;
    double scale = 1;
    for (int decimals = 0; decimals <= MAX_DECIMALS && size * scale < largest_digits; decimals++) {
        /* The sum rounds to a whole number, and the first test spares most of the divisions. */
        const double scaled = size * scale, digits = scaled + 0x1p52 - 0x1p52;
        if (fabs(digits - scaled) <= scaled * 0x1p-23 && (float)(digits / scale) == size) {
            if (signbit(number))
                writer_u8(out, '-');
            decimal_write((uint64_t)digits, decimals, out);
            return;
        }
        scale *= 10;
    }
    writer_format(out, "%.*f", size < 1 ? SMALLEST_FLOAT_DECIMALS : 0, number);
}

void qc_write_escaped(const char *text, Writer *out)
{
    while (*text) {
        const size_t plain = strcspn(text, escaped);
        writer_put(out, text, plain);
        text += plain;
        if (*text) {
            writer_u8(out, '\\');
            writer_u8(out, (uint8_t)escape_codes[strchr(escaped, *text) - escaped]);
            text++;
        }
    }
}

void qc_write_value(const Qc *qc, ProgsType type, const QcWord *value, Writer *out)
{
    switch (type) {
    case PROGS_STRING:
        qc_write_escaped(qc_text(qc, value->string), out);
        break;
    case PROGS_FLOAT:
    case PROGS_VECTOR:
        for (uint32_t i = 0; i < progs_type_words(type); i++) {
            if (i > 0)
                writer_u8(out, ' ');
            qc_write_float(value[i].number, out);
        }
        break;
    case PROGS_FIELD:
        qc_write_escaped(field_name(qc, value->bits), out);
        break;
    case PROGS_FUNCTION:
        qc_write_escaped(qc_function_name(qc, value->function), out);
        break;
    default:
        decimal_write(value->bits, 0, out);
        break;
    }
}
