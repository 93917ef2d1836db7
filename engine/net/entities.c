#include "engine/net/entities.h"

enum {
    UPDATE_SECOND_BYTE = 1 << 0,
    UPDATE_X = 1 << 1, /* then Y and Z */
    UPDATE_YAW = 1 << 4,
    UPDATE_STEPS = 1 << 5,
    UPDATE_FRAME = 1 << 6,
    UPDATE_PITCH = 1 << 8,
    UPDATE_ROLL = 1 << 9,
    UPDATE_MODEL = 1 << 10,
    UPDATE_COLORMAP = 1 << 11,
    UPDATE_SKIN = 1 << 12,
    UPDATE_EFFECTS = 1 << 13,
    UPDATE_WIDE_NUMBER = 1 << 14,
    UPDATE_THIRD_BYTE = 1 << 15,
    UPDATE_NEHAHRA_ALPHA = 1 << 15, /* what that bit means in protocol 15 */
    UPDATE_ALPHA = 1 << 16,
    UPDATE_FRAME_HIGH = 1 << 17,
    UPDATE_MODEL_HIGH = 1 << 18,
    UPDATE_INTERVAL = 1 << 19,
    UPDATE_SCALE = 1 << 20,
    UPDATE_FOURTH_BYTE = 1 << 23,
};

enum { BASELINE_WIDE_MODEL = 1 << 0, BASELINE_WIDE_FRAME = 1 << 1, BASELINE_ALPHA = 1 << 2, BASELINE_SCALE = 1 << 3 };

static const uint32_t angle_bits[3] = {UPDATE_PITCH, UPDATE_YAW, UPDATE_ROLL};

/* An entity that has moved less than this from its baseline is shown at the baseline. */
static const float least_move = 0.1f;

uint8_t net_encode_alpha(float alpha)
{
    return alpha == 0 ? NET_ALPHA_DEFAULT : (uint8_t)lroundf(float_clamp(alpha * 254 + 1, 1, 255));
}

float net_decode_alpha(uint8_t alpha)
{
    return alpha == NET_ALPHA_DEFAULT ? 1 : (float)(alpha - 1) / 254;
}

uint8_t net_encode_scale(float scale)
{
    return scale == 0 ? NET_SCALE_DEFAULT : (uint8_t)float_clamp(scale * NET_SCALE_DEFAULT, 1, 255);
}

static uint8_t plain_scale(uint8_t scale)
{
    return scale ? scale : NET_SCALE_DEFAULT;
}

float net_decode_scale(uint8_t scale)
{
    return (float)plain_scale(scale) / NET_SCALE_DEFAULT;
}

EntityState net_fit_baseline(Protocol protocol, EntityState state)
{
    state.effects = 0;
    state.scale = protocol.version == PROTOCOL_RMQ ? plain_scale(state.scale) : NET_SCALE_DEFAULT;
    if (protocol.version == PROTOCOL_NETQUAKE) {
        state.model = state.model > UINT8_MAX ? 0 : state.model;
        state.frame = state.frame > UINT8_MAX ? 0 : state.frame;
        state.alpha = NET_ALPHA_DEFAULT;
    }
    return state;
}

static uint32_t baseline_bits(const EntityState *state)
{
    return (state->model > UINT8_MAX ? BASELINE_WIDE_MODEL : 0) | (state->frame > UINT8_MAX ? BASELINE_WIDE_FRAME : 0) |
           (state->alpha != NET_ALPHA_DEFAULT ? BASELINE_ALPHA : 0) |
           (state->scale != NET_SCALE_DEFAULT ? BASELINE_SCALE : 0);
}

static void write_state(Writer *out, Protocol protocol, const EntityState *state)
{
    const uint32_t bits = baseline_bits(state);
    if (bits)
        writer_u8(out, bits);
    (bits & BASELINE_WIDE_MODEL ? writer_u16 : writer_u8)(out, state->model);
    (bits & BASELINE_WIDE_FRAME ? writer_u16 : writer_u8)(out, state->frame);
    writer_u8(out, state->colormap);
    writer_u8(out, state->skin);
    for (int axis = 0; axis < 3; axis++) {
        net_write_coord(out, protocol, state->origin.v[axis]);
        net_write_angle(out, protocol, state->angles.v[axis]);
    }
    if (bits & BASELINE_ALPHA)
        writer_u8(out, state->alpha);
    if (bits & BASELINE_SCALE)
        writer_u8(out, state->scale);
}

static EntityState read_state(Reader *in, Protocol protocol, bool wide)
{
    const uint32_t bits = wide ? reader_u8(in) : 0;
    EntityState state = {0};
    state.model = bits & BASELINE_WIDE_MODEL ? reader_u16(in) : reader_u8(in);
    state.frame = bits & BASELINE_WIDE_FRAME ? reader_u16(in) : reader_u8(in);
    state.colormap = reader_u8(in);
    state.skin = reader_u8(in);
    for (int axis = 0; axis < 3; axis++) {
        state.origin.v[axis] = net_read_coord(in, protocol);
        state.angles.v[axis] = net_read_angle(in, protocol);
    }
    state.alpha = bits & BASELINE_ALPHA ? reader_u8(in) : NET_ALPHA_DEFAULT;
    state.scale = bits & BASELINE_SCALE ? reader_u8(in) : NET_SCALE_DEFAULT;
    return state;
}

void net_write_baseline(Writer *out, Protocol protocol, uint32_t number, const EntityState *state)
{
    const EntityState fitted = net_fit_baseline(protocol, *state);
    writer_u8(out, baseline_bits(&fitted) ? SVC_BASELINE_WIDE : SVC_BASELINE);
    writer_u16(out, number);
    write_state(out, protocol, &fitted);
}

uint32_t net_read_baseline(Reader *in, Protocol protocol, ServerMessage kind, EntityState *state)
{
    const uint32_t number = reader_u16(in);
    *state = read_state(in, protocol, kind == SVC_BASELINE_WIDE);
    return number;
}

void net_write_static(Writer *out, Protocol protocol, const EntityState *state)
{
    const EntityState fitted = net_fit_baseline(protocol, *state);
    writer_u8(out, baseline_bits(&fitted) ? SVC_STATIC_WIDE : SVC_STATIC);
    write_state(out, protocol, &fitted);
}

EntityState net_read_static(Reader *in, Protocol protocol, ServerMessage kind)
{
    return read_state(in, protocol, kind == SVC_STATIC_WIDE);
}

static uint32_t update_bits(Protocol protocol, const EntityState *baseline, const EntityUpdate *update)
{
    const EntityState *state = &update->state;
    uint32_t bits = update->steps ? UPDATE_STEPS : 0;
    for (int axis = 0; axis < 3; axis++) {
        bits |= fabsf(state->origin.v[axis] - baseline->origin.v[axis]) > least_move ? (uint32_t)UPDATE_X << axis : 0;
        bits |= state->angles.v[axis] != baseline->angles.v[axis] ? angle_bits[axis] : 0;
    }
    bits |= state->model != baseline->model ? UPDATE_MODEL : 0;
    bits |= state->frame != baseline->frame ? UPDATE_FRAME : 0;
    bits |= state->colormap != baseline->colormap ? UPDATE_COLORMAP : 0;
    bits |= state->skin != baseline->skin ? UPDATE_SKIN : 0;
    bits |= (uint8_t)state->effects != (uint8_t)baseline->effects ? UPDATE_EFFECTS : 0;
    bits |= update->number > UINT8_MAX ? UPDATE_WIDE_NUMBER : 0;

    if (protocol.version != PROTOCOL_NETQUAKE) {
        bits |= state->alpha != baseline->alpha ? UPDATE_ALPHA : 0;
        bits |= (bits & UPDATE_FRAME) && state->frame > UINT8_MAX ? UPDATE_FRAME_HIGH : 0;
        bits |= (bits & UPDATE_MODEL) && state->model > UINT8_MAX ? UPDATE_MODEL_HIGH : 0;
        bits |= update->has_interval ? UPDATE_INTERVAL : 0;
    }
    if (protocol.version == PROTOCOL_RMQ && plain_scale(state->scale) != plain_scale(baseline->scale))
        bits |= UPDATE_SCALE;
    bits |= bits > UINT16_MAX ? UPDATE_THIRD_BYTE : 0;
    return bits | (bits > UINT8_MAX ? UPDATE_SECOND_BYTE : 0);
}

static void write_byte_if(Writer *out, uint32_t present, uint32_t value)
{
    if (present)
        writer_u8(out, value);
}

void net_write_update(Writer *out, Protocol protocol, const EntityState *baseline, const EntityUpdate *update)
{
    const EntityState *state = &update->state;
    const uint32_t bits = update_bits(protocol, baseline, update);
    writer_u8(out, bits | SVC_ENTITY_UPDATE);
    write_byte_if(out, bits & UPDATE_SECOND_BYTE, bits >> 8);
    write_byte_if(out, bits & UPDATE_THIRD_BYTE, bits >> 16);
    (bits & UPDATE_WIDE_NUMBER ? writer_u16 : writer_u8)(out, update->number);

    write_byte_if(out, bits & UPDATE_MODEL, state->model);
    write_byte_if(out, bits & UPDATE_FRAME, state->frame);
    write_byte_if(out, bits & UPDATE_COLORMAP, state->colormap);
    write_byte_if(out, bits & UPDATE_SKIN, state->skin);
    write_byte_if(out, bits & UPDATE_EFFECTS, (uint8_t)state->effects);
    for (int axis = 0; axis < 3; axis++) {
        if (bits & (uint32_t)UPDATE_X << axis)
            net_write_coord(out, protocol, state->origin.v[axis]);
        if (bits & angle_bits[axis])
            net_write_angle(out, protocol, state->angles.v[axis]);
    }
    write_byte_if(out, bits & UPDATE_ALPHA, state->alpha);
    write_byte_if(out, bits & UPDATE_SCALE, plain_scale(state->scale));
    write_byte_if(out, bits & UPDATE_FRAME_HIGH, state->frame >> 8);
    write_byte_if(out, bits & UPDATE_MODEL_HIGH, state->model >> 8);
    if (bits & UPDATE_INTERVAL)
        writer_u8(out, (uint32_t)lroundf(float_clamp(update->interval, 0, 1) * 255));
}

UpdateHeader net_read_update_header(Reader *in, Protocol protocol, uint8_t first_byte)
{
    uint32_t bits = first_byte & (SVC_ENTITY_UPDATE - 1);
    if (bits & UPDATE_SECOND_BYTE)
        bits |= (uint32_t)reader_u8(in) << 8;
    if (protocol.version != PROTOCOL_NETQUAKE && (bits & UPDATE_THIRD_BYTE))
        bits |= (uint32_t)reader_u8(in) << 16;
    if (bits & UPDATE_FOURTH_BYTE)
        bits |= (uint32_t)reader_u8(in) << 24;
    return (UpdateHeader){bits, bits & UPDATE_WIDE_NUMBER ? reader_u16(in) : reader_u8(in)};
}

static uint8_t read_nehahra_alpha(Reader *in)
{
    const float value_count = reader_f32(in);
    const float alpha = reader_f32(in);
    if (value_count == 2)
        reader_f32(in); /* whether it is full bright */
    return net_encode_alpha(alpha);
}

/* It fills the caller's update, since copying one that was just written a byte at a time stalls the processor. */
void net_read_update(Reader *in, Protocol protocol, UpdateHeader header, const EntityState *baseline,
                     EntityUpdate *update)
{
    const uint32_t bits = header.bits;
    update->number = header.number;
    update->state = *baseline;
    update->steps = (bits & UPDATE_STEPS) != 0;
    EntityState *state = &update->state;
    state->model = bits & UPDATE_MODEL ? reader_u8(in) : state->model;
    state->frame = bits & UPDATE_FRAME ? reader_u8(in) : state->frame;
    state->colormap = bits & UPDATE_COLORMAP ? reader_u8(in) : state->colormap;
    state->skin = bits & UPDATE_SKIN ? reader_u8(in) : state->skin;
    state->effects = bits & UPDATE_EFFECTS ? reader_u8(in) : state->effects;
    for (int axis = 0; axis < 3; axis++) {
        if (bits & (uint32_t)UPDATE_X << axis)
            state->origin.v[axis] = net_read_coord(in, protocol);
        if (bits & angle_bits[axis])
            state->angles.v[axis] = net_read_angle(in, protocol);
    }
    if (protocol.version == PROTOCOL_NETQUAKE && (bits & UPDATE_NEHAHRA_ALPHA))
        state->alpha = read_nehahra_alpha(in);
    state->alpha = bits & UPDATE_ALPHA ? reader_u8(in) : state->alpha;
    state->scale = bits & UPDATE_SCALE ? reader_u8(in) : plain_scale(state->scale);
    if (bits & UPDATE_FRAME_HIGH)
        state->frame = (uint16_t)((state->frame & UINT8_MAX) | reader_u8(in) << 8);
    if (bits & UPDATE_MODEL_HIGH)
        state->model = (uint16_t)((state->model & UINT8_MAX) | reader_u8(in) << 8);
    update->has_interval = (bits & UPDATE_INTERVAL) != 0;
    update->interval = update->has_interval ? (float)reader_u8(in) / 255 : 0;
}
