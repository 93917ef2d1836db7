#include "engine/net/extensions/deltas.h"

/* A delta's fields come in the order of their bits, except for the few that are noted. */
enum {
    FIELD_FRAME = 1 << 0,
    FIELD_XY = 1 << 1,
    FIELD_Z = 1 << 2,
    FIELD_PITCH_ROLL = 1 << 3,
    FIELD_YAW = 1 << 4,
    FIELD_EFFECTS = DELTA_EFFECTS,
    FIELD_MOVEMENT = 1 << 6,
    FIELD_SECOND_BYTE = 1 << 7,
    FIELD_WIDE = 1 << 9, /* frames, models and skins have 16 bits */
    FIELD_MODEL = 1 << 10,
    FIELD_SKIN = 1 << 11,
    FIELD_COLORMAP = 1 << 12,
    FIELD_SOLID = 1 << 13,
    FIELD_FLAGS = 1 << 14,
    FIELD_THIRD_BYTE = 1 << 15,
    FIELD_ALPHA = 1 << 16,
    FIELD_SCALE = 1 << 17,
    FIELD_BONES = 1 << 18,
    FIELD_DRAW_FLAGS = 1 << 19,
    FIELD_TAG = 1 << 20,
    FIELD_LIGHT = 1 << 21,
    FIELD_PARTICLES = 1 << 22,
    FIELD_FOURTH_BYTE = 1 << 23,
    FIELD_COLORMOD = 1 << 24,
    FIELD_GLOW = 1 << 25,
    FIELD_FATNESS = 1 << 26,
    FIELD_SECOND_MODEL = 1 << 27,
    FIELD_GRAVITY_DIRECTION = 1 << 28,
    FIELD_WIDE_EFFECTS = 1 << 29, /* two bytes where FIELD_EFFECTS has one; with both bits, four */
    FIELD_INTERVAL = 1 << 30,     /* vkQuake's */
};

/* The byte that opens FIELD_MOVEMENT. */
enum {
    MOVEMENT_WISH = 1 << 0, /* three bits */
    MOVEMENT_TYPE = 1 << 3,
    MOVEMENT_VELOCITY_XY = 1 << 4,
    MOVEMENT_VELOCITY_Z = 1 << 5,
    MOVEMENT_AGE = 1 << 6,
    MOVEMENT_VIEW = 1 << 7, /* the weapon's frame, without PEXT2_PREDINFO */
};

enum { ENTRY_WIDE = 0x4000, ENTRY_REMOVED = 0x8000, ENTRY_NARROW_BITS = 14 };
enum { EFFECT_NUMBER_MASK = 0x3FFF, EFFECT_HAS_EMITTER = 0x8000 };
enum { PLAIN_COLORMOD = 32, SOLID_STEP = 8, SOLID_LOWEST_TOP = -32 };

static uint8_t scale_of(const DeltaState *entity)
{
    return entity->state.scale ? entity->state.scale : NET_SCALE_DEFAULT;
}

static uint8_t colormod_of(const EntityExtras *extras, int channel)
{
    return extras->has_colormod ? extras->colormod[channel] : PLAIN_COLORMOD;
}

static uint32_t place_changes(Protocol protocol, const EntityState *from, const EntityState *to)
{
    static const uint32_t origin_bits[3] = {FIELD_XY, FIELD_XY, FIELD_Z};
    static const uint32_t angle_bits[3] = {FIELD_PITCH_ROLL, FIELD_YAW, FIELD_PITCH_ROLL};
    uint32_t bits = 0;
    for (int axis = 0; axis < 3; axis++) {
        bits |= net_same_coord(protocol, from->origin.v[axis], to->origin.v[axis]) ? 0 : origin_bits[axis];
        bits |= net_same_angle(protocol, from->angles.v[axis], to->angles.v[axis]) ? 0 : angle_bits[axis];
    }
    return bits;
}

static uint32_t extras_changes(const EntityExtras *from, const EntityExtras *to)
{
    uint32_t bits = from->tag_entity != to->tag_entity || from->tag_index != to->tag_index ? FIELD_TAG : 0;
    bits |= from->trail_effect != to->trail_effect || from->emitted_effect != to->emitted_effect ? FIELD_PARTICLES : 0;
    for (int channel = 0; channel < 3; channel++)
        bits |= colormod_of(from, channel) != colormod_of(to, channel) ? FIELD_COLORMOD : 0;
    return bits;
}

uint32_t net_delta_changes(Protocol protocol, const DeltaState *from, const DeltaState *to)
{
    const EntityState *old = &from->state, *new = &to->state;
    const bool moves = (from->velocity[0] | from->velocity[1] | from->velocity[2] | to->velocity[0] | to->velocity[1] |
                        to->velocity[2]) != 0;
    uint32_t bits = extras_changes(&from->extras, &to->extras);
    if (!vec3_equal(old->origin, new->origin) || !vec3_equal(old->angles, new->angles))
        bits |= place_changes(protocol, old, new);
    bits |= old->frame != new->frame ? FIELD_FRAME : 0;
    bits |= old->effects != new->effects || from->extras.model_flags != to->extras.model_flags ? FIELD_EFFECTS : 0;
    bits |= moves || from->move_type != to->move_type ? FIELD_MOVEMENT : 0;
    bits |= old->model != new->model ? FIELD_MODEL : 0;
    bits |= old->skin != new->skin ? FIELD_SKIN : 0;
    bits |= old->colormap != new->colormap ? FIELD_COLORMAP : 0;
    bits |= from->solid != to->solid ? FIELD_SOLID : 0;
    bits |= from->flags != to->flags ? FIELD_FLAGS : 0;
    bits |= old->alpha != new->alpha ? FIELD_ALPHA : 0;
    return bits | (scale_of(from) != scale_of(to) ? FIELD_SCALE : 0);
}

static uint32_t solid_steps(float units, float most)
{
    return (uint32_t)float_clamp(units / SOLID_STEP, 0, most);
}

uint16_t net_encode_solid(Box box)
{
    const float half_width = float_min(float_min(-box.mins.x, -box.mins.y), float_min(box.maxs.x, box.maxs.y));
    const uint32_t width = solid_steps(half_width, 31), depth = solid_steps(-box.mins.z, 31);
    const uint32_t top = solid_steps(box.maxs.z - SOLID_LOWEST_TOP, 63);
    return width && top ? (uint16_t)(width | depth << 5 | top << 10) : DELTA_SOLID_NOT;
}

Box net_decode_solid(uint16_t solid)
{
    const float half_width = (float)((solid & 31) * SOLID_STEP), depth = (float)((solid >> 5 & 31) * SOLID_STEP);
    return (Box){vec3(-half_width, -half_width, -depth),
                 vec3(half_width, half_width, (float)((solid >> 10) * SOLID_STEP + SOLID_LOWEST_TOP))};
}

/* Black stays just above zero, which would mean none. */
Vec3 net_decode_colormod(const EntityExtras *extras)
{
    Vec3 colour = {0};
    for (int channel = 0; channel < 3 && extras->has_colormod; channel++)
        colour.v[channel] = float_max((float)extras->colormod[channel] / PLAIN_COLORMOD, 1e-6f);
    return colour;
}

void net_encode_colormod(Vec3 colour, EntityExtras *extras)
{
    extras->has_colormod = !vec3_equal(colour, vec3(0, 0, 0));
    for (int channel = 0; channel < 3; channel++)
        extras->colormod[channel] = (uint8_t)float_clamp(colour.v[channel] * PLAIN_COLORMOD, 0, UINT8_MAX);
}

/* Without PEXT2_PREDINFO, an entity that has movement has finer angles. */
static Protocol angle_protocol(Protocol protocol, uint32_t bits)
{
    return (bits & FIELD_MOVEMENT) && !protocol_has_predinfo(protocol) ? protocol_with_fine_angles(protocol) : protocol;
}

static void write_place(Writer *out, Protocol protocol, uint32_t bits, const EntityState *state)
{
    if (bits & FIELD_XY) {
        net_write_coord(out, protocol, state->origin.x);
        net_write_coord(out, protocol, state->origin.y);
    }
    if (bits & FIELD_Z)
        net_write_coord(out, protocol, state->origin.z);
    if (bits & FIELD_PITCH_ROLL) {
        net_write_angle(out, protocol, state->angles.x);
        net_write_angle(out, protocol, state->angles.z);
    }
    if (bits & FIELD_YAW)
        net_write_angle(out, protocol, state->angles.y);
}

static void write_movement(Writer *out, const DeltaState *entity)
{
    const int16_t *velocity = entity->velocity;
    const bool level = velocity[0] || velocity[1];
    writer_u8(out, MOVEMENT_TYPE | (level ? MOVEMENT_VELOCITY_XY : 0) | (velocity[2] ? MOVEMENT_VELOCITY_Z : 0));
    writer_u8(out, entity->move_type);
    for (int axis = 0; axis < 3; axis++)
        if (axis < 2 ? level : velocity[axis] != 0)
            writer_u16(out, (uint32_t)velocity[axis]);
}

static void write_extras(Writer *out, uint32_t bits, const EntityExtras *extras)
{
    if (bits & FIELD_TAG) {
        writer_u16(out, extras->tag_entity);
        writer_u8(out, extras->tag_index);
    }
    if (bits & FIELD_PARTICLES) {
        writer_u16(out, extras->trail_effect | (extras->emitted_effect ? EFFECT_HAS_EMITTER : 0));
        if (extras->emitted_effect)
            writer_u16(out, extras->emitted_effect);
    }
    for (int channel = 0; channel < 3 && (bits & FIELD_COLORMOD); channel++)
        writer_u8(out, colormod_of(extras, channel));
}

static void write_fields(Writer *out, Protocol protocol, uint32_t bits, const DeltaState *entity)
{
    enum { SIZE_IN_16_BITS = 16 };
    const EntityState *state = &entity->state;
    if (((bits & FIELD_FRAME) && state->frame > UINT8_MAX) || ((bits & FIELD_MODEL) && state->model > UINT8_MAX))
        bits |= FIELD_WIDE;
    if ((bits & FIELD_EFFECTS) && entity->extras.model_flags)
        bits |= FIELD_WIDE_EFFECTS;
    else if ((bits & FIELD_EFFECTS) && state->effects > UINT8_MAX)
        bits ^= FIELD_EFFECTS | FIELD_WIDE_EFFECTS;
    bits |= bits >> 24 ? FIELD_FOURTH_BYTE : 0;
    bits |= bits >> 16 ? FIELD_THIRD_BYTE : 0;
    bits |= bits >> 8 ? FIELD_SECOND_BYTE : 0;
    for (int shift = 0; shift == 0 || (shift < 32 && bits >> shift); shift += 8)
        writer_u8(out, bits >> shift);

    void (*const write_index)(Writer *, uint32_t) = bits & FIELD_WIDE ? writer_u16 : writer_u8;
    if (bits & FIELD_FRAME)
        write_index(out, state->frame);
    write_place(out, angle_protocol(protocol, bits), bits, state);
    if (bits & (FIELD_EFFECTS | FIELD_WIDE_EFFECTS))
        (bits & FIELD_WIDE_EFFECTS ? writer_u16 : writer_u8)(out, state->effects);
    if ((bits & FIELD_EFFECTS) && (bits & FIELD_WIDE_EFFECTS))
        writer_u16(out, entity->extras.model_flags);
    if (bits & FIELD_MOVEMENT)
        write_movement(out, entity);
    if (bits & FIELD_MODEL)
        write_index(out, state->model);
    if (bits & FIELD_SKIN)
        write_index(out, state->skin);
    if (bits & FIELD_COLORMAP)
        writer_u8(out, state->colormap);
    if ((bits & FIELD_SOLID) && (protocol.extensions & PEXT2_NEWSIZEENCODING))
        writer_u8(out, SIZE_IN_16_BITS);
    if (bits & FIELD_SOLID)
        writer_u16(out, entity->solid);
    if (bits & FIELD_FLAGS)
        writer_u8(out, entity->flags);
    if (bits & FIELD_ALPHA)
        writer_u8(out, state->alpha - 1U);
    if (bits & FIELD_SCALE)
        writer_u8(out, scale_of(entity));
    write_extras(out, bits, &entity->extras);
}

static void write_entry(Writer *out, uint32_t number, uint32_t flag)
{
    writer_u16(out, number % ENTRY_WIDE | flag | (number >= ENTRY_WIDE ? ENTRY_WIDE : 0));
    if (number >= ENTRY_WIDE)
        writer_u8(out, number >> ENTRY_NARROW_BITS);
}

void net_write_deltas_header(Writer *out, Protocol protocol, DeltasHeader header)
{
    writer_u8(out, SVC_ENTITY_DELTAS);
    if (protocol_has_predinfo(protocol))
        writer_u16(out, header.last_move);
    writer_f32(out, header.time);
}

void net_write_delta(Writer *out, Protocol protocol, uint32_t number, uint32_t bits, const DeltaState *state)
{
    write_entry(out, number, 0);
    write_fields(out, protocol, bits, state);
}

void net_write_reset(Writer *out, Protocol protocol, uint32_t number, const DeltaState *baseline,
                     const DeltaState *state)
{
    net_write_delta(out, protocol, number, DELTA_RESET | net_delta_changes(protocol, baseline, state), state);
}

void net_write_entry(Writer *out, uint32_t number)
{
    write_entry(out, number, 0);
}

void net_write_removal(Writer *out, uint32_t number)
{
    write_entry(out, number, ENTRY_REMOVED);
}

void net_write_deltas_end(Writer *out)
{
    write_entry(out, 0, 0);
}

void net_write_baseline_delta(Writer *out, Protocol protocol, uint32_t number, const DeltaState *state)
{
    writer_u8(out, SVC_BASELINE_DELTA);
    writer_u16(out, number);
    write_fields(out, protocol, net_delta_changes(protocol, &(DeltaState){0}, state), state);
}

void net_write_static_delta(Writer *out, Protocol protocol, const DeltaState *state)
{
    writer_u8(out, SVC_STATIC_DELTA);
    write_fields(out, protocol, net_delta_changes(protocol, &(DeltaState){0}, state), state);
}

DeltasHeader net_read_deltas_header(Reader *in, Protocol protocol)
{
    DeltasHeader header = {protocol_has_predinfo(protocol) ? reader_u16(in) : 0};
    header.time = net_read_float(in);
    return header;
}

bool net_read_delta_entry(Reader *in, DeltaEntry *entry)
{
    const uint32_t code = reader_u16(in);
    entry->removed = (code & ENTRY_REMOVED) != 0;
    entry->number = code % ENTRY_WIDE | (code & ENTRY_WIDE ? (uint32_t)reader_u8(in) << ENTRY_NARROW_BITS : 0);
    return (entry->number || entry->removed) && !in->failed;
}

/* Outside the list of entries, a number past 15 bits has a third byte, which is the lowest. */
static uint32_t read_entity_number(Reader *in)
{
    const uint32_t code = reader_u16(in);
    return code > INT16_MAX ? (code & INT16_MAX) << 8 | reader_u8(in) : code;
}

static uint16_t read_index(Reader *in, uint32_t bits)
{
    return bits & FIELD_WIDE ? reader_u16(in) : reader_u8(in);
}

static void read_place(Reader *in, Protocol protocol, uint32_t bits, EntityState *state)
{
    if (bits & FIELD_XY) {
        state->origin.x = net_read_coord(in, protocol);
        state->origin.y = net_read_coord(in, protocol);
    }
    if (bits & FIELD_Z)
        state->origin.z = net_read_coord(in, protocol);
    if (bits & FIELD_PITCH_ROLL) {
        state->angles.x = net_read_angle(in, protocol);
        state->angles.z = net_read_angle(in, protocol);
    }
    if (bits & FIELD_YAW)
        state->angles.y = net_read_angle(in, protocol);
}

static void read_effects(Reader *in, uint32_t bits, DeltaState *entity)
{
    entity->state.effects = bits & FIELD_WIDE_EFFECTS ? reader_u16(in) : reader_u8(in);
    entity->extras.model_flags = (bits & FIELD_WIDE_EFFECTS) && (bits & FIELD_EFFECTS) ? reader_u16(in) : 0;
}

static void read_movement(Reader *in, Protocol protocol, uint32_t bits, DeltaState *entity)
{
    const uint32_t parts = reader_u8(in);
    for (int axis = 0; axis < 3; axis++)
        reader_skip(in, parts & (uint32_t)MOVEMENT_WISH << axis ? 2 : 0);
    if (parts & MOVEMENT_TYPE)
        entity->move_type = reader_u8(in);
    for (int axis = 0; axis < 3; axis++)
        if (parts & (axis < 2 ? MOVEMENT_VELOCITY_XY : MOVEMENT_VELOCITY_Z))
            entity->velocity[axis] = reader_i16(in);
    reader_skip(in, parts & MOVEMENT_AGE ? 1 : 0);
    if ((parts & MOVEMENT_VIEW) && protocol_has_predinfo(protocol))
        reader_skip(in, (bits & FIELD_PITCH_ROLL ? 4U : 0) + (bits & FIELD_YAW ? 2U : 0));
    else if ((parts & MOVEMENT_VIEW) && reader_u8(in) > INT8_MAX)
        reader_skip(in, 1);
}

/* The newer form is only in demos, where nothing is predicted, so its other sizes are passed over. */
static uint16_t read_solid(Reader *in, Protocol protocol)
{
    const uint8_t form = protocol.extensions & PEXT2_NEWSIZEENCODING ? reader_u8(in) : 16;
    in->failed |= form > 3 && form != 16 && form != 32;
    reader_skip(in, form == 32 ? 4 : 0);
    return form == 16 ? reader_u16(in) : DELTA_SOLID_NOT;
}

static void skip_bones(Reader *in)
{
    enum { HAS_BASE_FRAME = 0x40, HAS_POSES = 0x80, POSE_BYTES = 14 };
    const uint8_t parts = reader_u8(in);
    reader_skip(in, parts & HAS_POSES ? (size_t)reader_u8(in) * POSE_BYTES : 0);
    reader_skip(in, parts & HAS_BASE_FRAME ? 3 : 0);
    in->failed |= (parts & ~(HAS_BASE_FRAME | HAS_POSES)) != 0;
}

static void read_extras(Reader *in, uint32_t bits, EntityExtras *extras)
{
    enum { OWN_LIGHT_LEVEL = 7, LIGHT_BYTES = 10, GLOW_BYTES = 5 };
    if (bits & FIELD_BONES)
        skip_bones(in);
    if ((bits & FIELD_DRAW_FLAGS) && (reader_u8(in) & OWN_LIGHT_LEVEL) == OWN_LIGHT_LEVEL)
        reader_skip(in, 1);
    if (bits & FIELD_TAG) {
        const uint32_t parent = read_entity_number(in);
        extras->tag_entity = parent < NET_MAX_ENTITIES ? (uint16_t)parent : 0;
        extras->tag_index = reader_u8(in);
    }
    reader_skip(in, bits & FIELD_LIGHT ? LIGHT_BYTES : 0);
    if (bits & FIELD_PARTICLES) {
        const uint16_t trail = reader_u16(in);
        extras->trail_effect = trail & EFFECT_NUMBER_MASK;
        extras->emitted_effect = trail & EFFECT_HAS_EMITTER ? reader_u16(in) & EFFECT_NUMBER_MASK : 0;
    }
    if (bits & FIELD_COLORMOD) {
        reader_copy(in, extras->colormod, sizeof extras->colormod);
        extras->has_colormod = true;
    }
    reader_skip(in, (bits & FIELD_GLOW ? GLOW_BYTES : 0U) + (bits & FIELD_FATNESS ? 1U : 0));
    if (bits & FIELD_SECOND_MODEL)
        read_index(in, bits);
    reader_skip(in, (bits & FIELD_GRAVITY_DIRECTION ? 2U : 0) + (bits & FIELD_INTERVAL ? 2U : 0));
}

void net_read_delta(Reader *in, Protocol protocol, const DeltaState *baseline, DeltaState *entity)
{
    uint32_t bits = reader_u8(in);
    for (int shift = 8; shift < 32 && (bits >> (shift - 1) & 1); shift += 8)
        bits |= (uint32_t)reader_u8(in) << shift;
    in->failed |= bits > INT32_MAX;
    if (bits & DELTA_RESET)
        *entity = *baseline;

    EntityState *state = &entity->state;
    state->frame = bits & FIELD_FRAME ? read_index(in, bits) : state->frame;
    read_place(in, angle_protocol(protocol, bits), bits, state);
    if (bits & (FIELD_EFFECTS | FIELD_WIDE_EFFECTS))
        read_effects(in, bits, entity);
    memset(entity->velocity, 0, sizeof entity->velocity);
    if (bits & FIELD_MOVEMENT)
        read_movement(in, protocol, bits, entity);
    state->model = bits & FIELD_MODEL ? read_index(in, bits) : state->model;
    state->skin = bits & FIELD_SKIN ? (uint8_t)read_index(in, bits) : state->skin;
    state->colormap = bits & FIELD_COLORMAP ? reader_u8(in) : state->colormap;
    entity->solid = bits & FIELD_SOLID ? read_solid(in, protocol) : entity->solid;
    entity->flags = bits & FIELD_FLAGS ? reader_u8(in) : entity->flags;
    state->alpha = bits & FIELD_ALPHA ? (uint8_t)(reader_u8(in) + 1) : state->alpha;
    state->scale = bits & FIELD_SCALE ? reader_u8(in) : scale_of(entity);
    if (bits >= FIELD_BONES)
        read_extras(in, bits, &entity->extras);
}

DeltaState net_read_static_delta(Reader *in, Protocol protocol)
{
    DeltaState state = {0};
    net_read_delta(in, protocol, &(DeltaState){0}, &state);
    return state;
}

uint32_t net_read_baseline_delta(Reader *in, Protocol protocol, DeltaState *state)
{
    const uint32_t number = read_entity_number(in);
    *state = net_read_static_delta(in, protocol);
    return number;
}
