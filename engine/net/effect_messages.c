#include "engine/net/effect_messages.h"

#include "engine/base/text.h"

#include <string.h>

enum { MOST_NUMBERS = 11, LARGEST_NUMBER = 1 << 20 };

/* A letter for each field: effect, emitted, entity, colour, origin, end, velocity, count. */
static const struct {
    const char *start, *fields;
} forms[EFFECT_MESSAGE_KINDS] = {
    [EFFECT_MESSAGE_NAME] = {"//fxname ", "f"},     [EFFECT_MESSAGE_POINT] = {"//fx ", "fonv"},
    [EFFECT_MESSAGE_LINE] = {"//fxline ", "foe"},   [EFFECT_MESSAGE_RAIN] = {"//fxrain ", "oevnc"},
    [EFFECT_MESSAGE_SNOW] = {"//fxsnow ", "oevnc"}, [EFFECT_MESSAGE_ENTITY] = {"//fxon ", "#fm"},
};

/* These two give the field that a letter names, or NULL if it is of the other type. */
static uint32_t *whole_field(EffectMessage *message, char letter)
{
    uint32_t *const fields[] = {&message->effect, &message->emitted, &message->entity, &message->colour, NULL};
    return fields[strcspn("fm#c", (const char[]){letter, '\0'})];
}

static float *float_field(EffectMessage *message, char letter)
{
    float *const fields[] = {message->origin.v, message->end.v, message->velocity.v, &message->count, NULL};
    return fields[strcspn("oevn", (const char[]){letter, '\0'})];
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

void net_write_effect_comment(Writer *out, const EffectMessage *message)
{
    EffectMessage copy = *message;
    writer_u8(out, SVC_STUFF_TEXT);
    writer_put(out, forms[message->kind].start, strlen(forms[message->kind].start) - 1);
    for (const char *letter = forms[message->kind].fields; *letter; letter++) {
        const float *numbers = float_field(&copy, *letter);
        for (int i = 0; numbers && i < (*letter == 'n' ? 1 : 3); i++)
            writer_format(out, " %.6g", bounded(numbers[i]));
        if (!numbers)
            writer_format(out, " %u", (unsigned)*whole_field(&copy, *letter));
    }
    if (message->kind == EFFECT_MESSAGE_NAME)
        writer_format(out, " %s", message->name);
    writer_text(out, "\n");
}

static void check_effects(EffectMessage *message)
{
    message->effect = message->effect < NET_MAX_EFFECTS ? message->effect : 0;
    message->emitted = message->emitted < NET_MAX_EFFECTS ? message->emitted : 0;
}

bool net_read_effect_comment(const char *text, EffectMessage *message)
{
    size_t kind = 0;
    while (kind < EFFECT_MESSAGE_KINDS && !text_starts(text, forms[kind].start))
        kind++;
    const size_t length = strcspn(text, "\n");
    if (kind == EFFECT_MESSAGE_KINDS || !text[length] || text[length + 1])
        return false;

    *message = (EffectMessage){(EffectMessageKind)kind};
    float numbers[MOST_NUMBERS];
    text_to_floats(text + strlen(forms[kind].start), numbers, MOST_NUMBERS);
    const float *next = numbers;
    for (const char *letter = forms[kind].fields; *letter; letter++) {
        float *field = float_field(message, *letter);
        for (int i = 0; field && i < (*letter == 'n' ? 1 : 3); i++)
            field[i] = bounded(*next++);
        if (!field)
            *whole_field(message, *letter) = (uint32_t)float_max(bounded(*next++), 0);
    }
    check_effects(message);
    if (kind == EFFECT_MESSAGE_NAME) {
        const char *name = strrchr(text, ' ') + 1;
        text_format(message->name, sizeof message->name, "%.*s",
                    (int)size_min(strcspn(name, "\n"), sizeof message->name), name);
    }
    return kind != EFFECT_MESSAGE_NAME || net_is_effect_name(message->name);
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
