#include "engine/net/effect_messages.h"

#include "engine/base/decimal.h"
#include "engine/base/text.h"

#include <string.h>

enum { LARGEST_NUMBER = 1 << 20 };

/* A letter for each field: effect, emitted, entity, colour, origin, end, velocity, count, seconds. */
static const struct {
    const char *start, *fields;
} forms[EFFECT_MESSAGE_KINDS] = {
    [EFFECT_MESSAGE_NAME] = {"//fxname ", "f"},      [EFFECT_MESSAGE_POINT] = {"//fx ", "fonv"},
    [EFFECT_MESSAGE_LINE] = {"//fxline ", "foe"},    [EFFECT_MESSAGE_RAIN] = {"//fxrain ", "oevnc"},
    [EFFECT_MESSAGE_SNOW] = {"//fxsnow ", "oevnc"},  [EFFECT_MESSAGE_ENTITY] = {"//fxon ", "#fm"},
    [EFFECT_MESSAGE_FLASH] = {"//fxflash ", "ovns"},
};

/* These two give the field that a letter names, or NULL if it is of the other type. */
static uint32_t *whole_field(EffectMessage *message, char letter)
{
    return letter == 'f'   ? &message->effect
           : letter == 'm' ? &message->emitted
           : letter == '#' ? &message->entity
           : letter == 'c' ? &message->colour
                           : NULL;
}

static float *float_field(EffectMessage *message, char letter)
{
    return letter == 'o'                    ? message->origin.v
           : letter == 'e' || letter == 's' ? message->end.v
           : letter == 'v'                  ? message->velocity.v
           : letter == 'n'                  ? &message->count
                                            : NULL;
}

static float bounded(float number)
{
    return isnan(number) ? 0 : float_clamp(number, -LARGEST_NUMBER, LARGEST_NUMBER);
}

bool net_is_effect_name(const char *name)
{
    size_t length = 0;
    while (name[length] > ' ' && name[length] <= '~' && name[length] != '"' && name[length] != ';')
        length++;
    return length > 0 && length < NET_EFFECT_NAME_SIZE && !name[length];
}

/* To six figures, and at most nine decimals. */
static void write_number(float number, Writer *out)
{
    double size = fabs((double)number);
    int decimals = 0;
    for (; decimals < 9 && size < 1e5 && size != (double)(uint32_t)size; decimals++)
        size *= 10;
    uint32_t digits = (uint32_t)lrint(size);
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    writer_put(out, " -", number < 0 && digits ? 2 : 1);
    decimal_write(digits, decimals, out);
}

void net_write_effect_comment(Writer *out, const EffectMessage *message)
{
    EffectMessage copy = *message;
    writer_u8(out, SVC_STUFF_TEXT);
    writer_put(out, forms[message->kind].start, strlen(forms[message->kind].start) - 1);
    for (const char *letter = forms[message->kind].fields; *letter; letter++) {
        const float *numbers = float_field(&copy, *letter);
        for (int i = 0; numbers && i < (strchr("ns", *letter) ? 1 : 3); i++)
            write_number(bounded(numbers[i]), out);
        if (!numbers) {
            writer_u8(out, ' ');
            decimal_write(*whole_field(&copy, *letter), 0, out);
        }
    }
    if (message->kind == EFFECT_MESSAGE_NAME)
        writer_format(out, " %s", message->name);
    writer_text(out, "\n");
}

static float read_number(const char **text)
{
    const double number = decimal_read(*text, text);
    return (float)(fabs(number) <= LARGEST_NUMBER ? number : isfinite(number) ? copysign(LARGEST_NUMBER, number) : 0);
}

/* A large fight sends thousands of these in each update, and nearly all are a space and a few digits. */
static uint32_t read_whole(const char **text)
{
    const char *at = *text + (**text == ' ');
    uint32_t number = 0;
    for (; *at >= '0' && *at <= '9' && number < LARGEST_NUMBER / 10; at++)
        number = 10 * number + (uint32_t)(*at - '0');
    if ((*at != ' ' && *at != '\n') || at[-1] == ' ' || at == *text)
        return (uint32_t)float_max(read_number(text), 0);
    *text = at;
    return number;
}

static void check_effects(EffectMessage *message)
{
    message->effect = message->effect < NET_MAX_EFFECTS ? message->effect : 0;
    message->emitted = message->emitted < NET_MAX_EFFECTS ? message->emitted : 0;
}

bool net_read_effect_comment(const char *text, EffectMessage *message)
{
    if (!text_starts(text, "//fx"))
        return false;
    size_t kind = 0;
    while (kind < EFFECT_MESSAGE_KINDS && (text[4] != forms[kind].start[4] || !text_starts(text, forms[kind].start)))
        kind++;
    const char *line_end = strchr(text, '\n');
    if (kind == EFFECT_MESSAGE_KINDS || !line_end || line_end[1])
        return false;

    *message = (EffectMessage){(EffectMessageKind)kind};
    const char *next = text + strlen(forms[kind].start);
    for (const char *letter = forms[kind].fields; *letter; letter++) {
        float *field = float_field(message, *letter);
        for (int i = 0; field && i < (strchr("ns", *letter) ? 1 : 3); i++)
            field[i] = read_number(&next);
        if (!field)
            *whole_field(message, *letter) = read_whole(&next);
    }
    check_effects(message);
    if (kind == EFFECT_MESSAGE_NAME) {
        const char *name = strrchr(text, ' ') + 1;
        text_format(message->name, sizeof message->name, "%.*s",
                    (int)size_min(strcspn(name, "\n"), sizeof message->name), name);
    }
    return kind != EFFECT_MESSAGE_NAME || net_is_effect_name(message->name);
}

void net_write_darkplaces_effect(Writer *out, Protocol protocol, const EffectMessage *message)
{
    const bool is_point = message->kind == EFFECT_MESSAGE_POINT, is_line = message->kind == EFFECT_MESSAGE_LINE;
    const bool weather = message->kind == EFFECT_MESSAGE_RAIN || message->kind == EFFECT_MESSAGE_SNOW;
    if (!is_point && !is_line && !weather)
        return;
    writer_u8(out, weather ? SVC_TEMP_ENTITY : is_line ? SVC_TRAIL_PARTICLES : SVC_POINT_PARTICLES);
    if (is_line)
        writer_u16(out, message->entity);
    if (weather)
        writer_u8(out, message->kind == EFFECT_MESSAGE_RAIN ? TEMP_RAIN : TEMP_SNOW);
    else
        writer_u16(out, message->effect);
    net_write_position(out, protocol, message->origin);
    if (!is_point)
        net_write_position(out, protocol, message->end);
    if (!is_line) {
        net_write_position(out, protocol, message->velocity);
        writer_u16(out, (uint32_t)float_clamp(ceilf(bounded(message->count)), 0, INT16_MAX));
    }
    if (weather)
        writer_u8(out, message->colour);
}

static Vec3 read_vector(Reader *in, Protocol protocol)
{
    const Vec3 vector = net_read_position(in, protocol);
    return vec3(bounded(vector.x), bounded(vector.y), bounded(vector.z));
}

EffectMessage net_read_darkplaces_effect(Reader *in, Protocol protocol, uint8_t kind)
{
    const bool weather = kind == TEMP_RAIN || kind == TEMP_SNOW;
    EffectMessage message = {EFFECT_MESSAGE_POINT, .count = 1};
    if (weather)
        message.kind = kind == TEMP_RAIN ? EFFECT_MESSAGE_RAIN : EFFECT_MESSAGE_SNOW;
    if (kind == SVC_TRAIL_PARTICLES) {
        message.kind = EFFECT_MESSAGE_LINE;
        message.entity = reader_u16(in);
    }
    message.effect = weather ? 0 : reader_u16(in);
    message.origin = read_vector(in, protocol);
    if (message.kind != EFFECT_MESSAGE_POINT)
        message.end = read_vector(in, protocol);
    if (weather || kind == SVC_POINT_PARTICLES) {
        message.velocity = read_vector(in, protocol);
        message.count = reader_u16(in);
    }
    message.colour = weather ? reader_u8(in) : 0;
    check_effects(&message);
    return message;
}
