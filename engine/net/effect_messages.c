#include "engine/net/effect_messages.h"

#include "engine/base/text.h"

#include <string.h>

enum { MOST_NUMBERS = 11, LARGEST_NUMBER = 1 << 20 };

/* A letter for each field: effect, emitted, entity, colour, origin, end, velocity, count. */
static const struct {
    const char *start, *fields;
} forms[NOTE_KINDS] = {
    [NOTE_NAME] = {"//fxname ", "f"},     [NOTE_POINT] = {"//fx ", "fonv"},     [NOTE_LINE] = {"//fxline ", "foe"},
    [NOTE_RAIN] = {"//fxrain ", "oevnc"}, [NOTE_SNOW] = {"//fxsnow ", "oevnc"}, [NOTE_ENTITY] = {"//fxon ", "#fm"},
};

/* Each gives NULL for a letter of the other's. */
static uint32_t *whole_field(EffectNote *note, char letter)
{
    uint32_t *const fields[] = {&note->effect, &note->emitted, &note->entity, &note->colour, NULL};
    return fields[strcspn("fm#c", (const char[]){letter, '\0'})];
}

static float *float_field(EffectNote *note, char letter)
{
    float *const fields[] = {note->origin.v, note->end.v, note->velocity.v, &note->count, NULL};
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

void net_write_effect_note(Writer *out, const EffectNote *note)
{
    EffectNote copy = *note;
    writer_u8(out, SVC_STUFF_TEXT);
    writer_put(out, forms[note->kind].start, strlen(forms[note->kind].start) - 1);
    for (const char *letter = forms[note->kind].fields; *letter; letter++) {
        const float *numbers = float_field(&copy, *letter);
        for (int i = 0; numbers && i < (*letter == 'n' ? 1 : 3); i++)
            writer_format(out, " %.6g", bounded(numbers[i]));
        if (!numbers)
            writer_format(out, " %u", (unsigned)*whole_field(&copy, *letter));
    }
    if (note->kind == NOTE_NAME)
        writer_format(out, " %s", note->name);
    writer_text(out, "\n");
}

static void check_effects(EffectNote *note)
{
    note->effect = note->effect < NET_MAX_EFFECTS ? note->effect : 0;
    note->emitted = note->emitted < NET_MAX_EFFECTS ? note->emitted : 0;
}

bool net_read_effect_note(const char *text, EffectNote *note)
{
    size_t kind = 0;
    while (kind < NOTE_KINDS && !text_starts(text, forms[kind].start))
        kind++;
    const size_t length = strcspn(text, "\n");
    if (kind == NOTE_KINDS || !text[length] || text[length + 1])
        return false;

    *note = (EffectNote){(NoteKind)kind};
    float numbers[MOST_NUMBERS];
    text_to_floats(text + strlen(forms[kind].start), numbers, MOST_NUMBERS);
    const float *next = numbers;
    for (const char *letter = forms[kind].fields; *letter; letter++) {
        float *field = float_field(note, *letter);
        for (int i = 0; field && i < (*letter == 'n' ? 1 : 3); i++)
            field[i] = bounded(*next++);
        if (!field)
            *whole_field(note, *letter) = (uint32_t)float_max(bounded(*next++), 0);
    }
    check_effects(note);
    if (kind == NOTE_NAME) {
        const char *name = strrchr(text, ' ') + 1;
        text_format(note->name, sizeof note->name, "%.*s", (int)size_min(strcspn(name, "\n"), sizeof note->name), name);
    }
    return kind != NOTE_NAME || net_is_effect_name(note->name);
}

static Vec3 read_vector(Reader *in, Protocol protocol)
{
    const Vec3 vector = net_read_position(in, protocol);
    return vec3(bounded(vector.x), bounded(vector.y), bounded(vector.z));
}

EffectNote net_read_effect_message(Reader *in, Protocol protocol, uint8_t kind)
{
    const bool weather = kind == TEMP_RAIN || kind == TEMP_SNOW;
    EffectNote note = {NOTE_POINT, .count = 1};
    if (weather)
        note.kind = kind == TEMP_RAIN ? NOTE_RAIN : NOTE_SNOW;
    if (kind == SVC_TRAIL_PARTICLES) {
        note.kind = NOTE_LINE;
        note.entity = reader_u16(in);
    }
    note.effect = weather ? 0 : reader_u16(in);
    note.origin = read_vector(in, protocol);
    if (note.kind != NOTE_POINT)
        note.end = read_vector(in, protocol);
    if (weather || kind == SVC_POINT_PARTICLES) {
        note.velocity = read_vector(in, protocol);
        note.count = reader_u16(in);
    }
    note.colour = weather ? reader_u8(in) : 0;
    check_effects(&note);
    return note;
}
