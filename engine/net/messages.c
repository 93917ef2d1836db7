#include "engine/net/messages.h"

#include "engine/net/entities.h"
#include "engine/net/extensions/pext.h"

void net_write_server_info(Writer *out, const ServerInfo *info)
{
    writer_u8(out, SVC_SERVER_INFO);
    pext_write_protocol(out, info->protocol);
    if (protocol_has_predinfo(info->protocol))
        writer_text(out, info->game_folders ? info->game_folders : "");
    writer_u8(out, (uint32_t)info->max_players);
    writer_u8(out, info->deathmatch);
    writer_text(out, info->level_name);
}

bool net_read_server_info(Reader *in, ServerInfo *info, Error *error)
{
    if (!pext_read_protocol(in, &info->protocol, error))
        return false;
    info->game_folders = protocol_has_predinfo(info->protocol) ? reader_text(in) : NULL;
    info->max_players = reader_u8(in);
    info->deathmatch = reader_u8(in) != 0;
    info->level_name = reader_text(in);
    if (info->max_players < 1 || info->max_players > NET_MAX_PLAYERS)
        return error_set(error, ERROR_LIMIT, "is for %d players; the limit is %d", info->max_players, NET_MAX_PLAYERS);
    return true;
}

/* With PEXT2_PREDINFO the number of a move follows, which the next update states again. */
void net_write_time(Writer *out, Protocol protocol, float time)
{
    writer_u8(out, SVC_TIME);
    writer_f32(out, time);
    if (protocol_has_predinfo(protocol))
        writer_u16(out, 0);
}

float net_read_time(Reader *in, Protocol protocol)
{
    const float time = net_read_float(in);
    reader_skip(in, protocol_has_predinfo(protocol) ? sizeof(uint16_t) : 0);
    return time;
}

enum {
    DATA_VIEW_HEIGHT = 1 << 0,
    DATA_IDEAL_PITCH = 1 << 1,
    DATA_PUNCH = 1 << 2,    /* three bits */
    DATA_VELOCITY = 1 << 5, /* three bits */
    DATA_ITEMS = 1 << 9,    /* they are sent whether it is set or not */
    DATA_ON_GROUND = 1 << 10,
    DATA_IN_WATER = 1 << 11,
    DATA_WEAPON_FRAME = 1 << 12,
    DATA_ARMOUR = 1 << 13,
    DATA_WEAPON_MODEL = 1 << 14,
    DATA_THIRD_BYTE = 1 << 15,
    DATA_FIRST_HIGH_BYTE = 1 << 16, /* seven bits, in the order of wide_values */
    DATA_FOURTH_BYTE = 1 << 23,
    DATA_WEAPON_FRAME_HIGH = 1 << 24,
    DATA_WEAPON_ALPHA = 1 << 25,
};

enum { WIDE_VALUES = 8, VELOCITY_STEP = 16 };

/* The values that have a high byte in protocol 666, in the order that those bytes come. */
static void wide_values(ClientData *data, int *values[WIDE_VALUES])
{
    values[0] = &data->weapon_model;
    values[1] = &data->armour;
    values[2] = &data->ammo;
    for (int kind = 0; kind < NET_AMMO_KINDS; kind++)
        values[3 + kind] = &data->ammo_counts[kind];
    values[WIDE_VALUES - 1] = &data->weapon_frame;
}

static uint32_t high_byte_bit(int value)
{
    return value == WIDE_VALUES - 1 ? DATA_WEAPON_FRAME_HIGH : (uint32_t)DATA_FIRST_HIGH_BYTE << value;
}

static void write_signed_byte(Writer *out, float value)
{
    writer_u8(out, (uint32_t)(int)float_clamp(value, INT8_MIN, INT8_MAX));
}

static uint32_t client_data_bits(Protocol protocol, const ClientData *data, int *const wide[WIDE_VALUES])
{
    uint32_t bits = DATA_ITEMS | DATA_WEAPON_MODEL;
    bits |= data->view_height != NET_DEFAULT_VIEW_HEIGHT ? DATA_VIEW_HEIGHT : 0;
    bits |= data->ideal_pitch != 0 ? DATA_IDEAL_PITCH : 0;
    for (int axis = 0; axis < 3; axis++) {
        bits |= data->punch_angles.v[axis] != 0 ? (uint32_t)DATA_PUNCH << axis : 0;
        bits |= data->velocity.v[axis] != 0 ? (uint32_t)DATA_VELOCITY << axis : 0;
    }
    bits |= (data->on_ground ? DATA_ON_GROUND : 0) | (data->in_water ? DATA_IN_WATER : 0);
    bits |= (data->weapon_frame ? DATA_WEAPON_FRAME : 0) | (data->armour ? DATA_ARMOUR : 0);
    if (protocol.version == PROTOCOL_NETQUAKE)
        return bits;

    for (int value = 0; value < WIDE_VALUES; value++)
        bits |= *wide[value] & 0xFF00 ? high_byte_bit(value) : 0;
    bits |= data->weapon_alpha != NET_ALPHA_DEFAULT ? DATA_WEAPON_ALPHA : 0;
    bits |= bits >> 24 ? DATA_FOURTH_BYTE : 0;
    return bits | (bits >> 16 ? DATA_THIRD_BYTE : 0);
}

void net_write_client_data(Writer *out, Protocol protocol, const ClientData *data)
{
    ClientData copy = *data;
    int *wide[WIDE_VALUES];
    wide_values(&copy, wide);
    const uint32_t bits = client_data_bits(protocol, data, wide);

    writer_u8(out, SVC_CLIENT_DATA);
    writer_u16(out, bits);
    if (bits & DATA_THIRD_BYTE)
        writer_u8(out, bits >> 16);
    if (bits & DATA_FOURTH_BYTE)
        writer_u8(out, bits >> 24);
    if (bits & DATA_VIEW_HEIGHT)
        write_signed_byte(out, data->view_height);
    if (bits & DATA_IDEAL_PITCH)
        write_signed_byte(out, data->ideal_pitch);
    for (int axis = 0; axis < 3; axis++) {
        if (bits & (uint32_t)DATA_PUNCH << axis)
            write_signed_byte(out, data->punch_angles.v[axis]);
        if (bits & (uint32_t)DATA_VELOCITY << axis)
            write_signed_byte(out, data->velocity.v[axis] / VELOCITY_STEP);
    }
    writer_u32(out, data->items);
    if (bits & DATA_WEAPON_FRAME)
        writer_u8(out, (uint32_t)data->weapon_frame);
    if (bits & DATA_ARMOUR)
        writer_u8(out, (uint32_t)data->armour);
    writer_u8(out, (uint32_t)data->weapon_model);
    writer_u16(out, (uint32_t)int_clamp(data->health, INT16_MIN, INT16_MAX));
    writer_u8(out, (uint32_t)data->ammo);
    for (int kind = 0; kind < NET_AMMO_KINDS; kind++)
        writer_u8(out, (uint32_t)data->ammo_counts[kind]);
    writer_u8(out, data->active_weapon);
    for (int value = 0; value < WIDE_VALUES; value++)
        if (bits & high_byte_bit(value))
            writer_u8(out, (uint32_t)*wide[value] >> 8);
    if (bits & DATA_WEAPON_ALPHA)
        writer_u8(out, data->weapon_alpha);
}

ClientData net_read_client_data(Reader *in, Protocol protocol)
{
    uint32_t bits = reader_u16(in);
    if (protocol.version != PROTOCOL_NETQUAKE && (bits & DATA_THIRD_BYTE))
        bits |= (uint32_t)reader_u8(in) << 16;
    if (bits & DATA_FOURTH_BYTE)
        bits |= (uint32_t)reader_u8(in) << 24;

    ClientData data = {.on_ground = (bits & DATA_ON_GROUND) != 0, .in_water = (bits & DATA_IN_WATER) != 0};
    data.view_height = (float)(bits & DATA_VIEW_HEIGHT ? reader_i8(in) : NET_DEFAULT_VIEW_HEIGHT);
    data.ideal_pitch = (float)(bits & DATA_IDEAL_PITCH ? reader_i8(in) : 0);
    for (int axis = 0; axis < 3; axis++) {
        data.punch_angles.v[axis] = (float)(bits & (uint32_t)DATA_PUNCH << axis ? reader_i8(in) : 0);
        data.velocity.v[axis] = (float)(bits & (uint32_t)DATA_VELOCITY << axis ? reader_i8(in) * VELOCITY_STEP : 0);
    }
    data.items = reader_u32(in);
    data.weapon_frame = bits & DATA_WEAPON_FRAME ? reader_u8(in) : 0;
    data.armour = bits & DATA_ARMOUR ? reader_u8(in) : 0;
    data.weapon_model = bits & DATA_WEAPON_MODEL ? reader_u8(in) : 0;
    data.health = reader_i16(in);
    data.ammo = reader_u8(in);
    for (int kind = 0; kind < NET_AMMO_KINDS; kind++)
        data.ammo_counts[kind] = reader_u8(in);
    data.active_weapon = reader_u8(in);

    int *wide[WIDE_VALUES];
    wide_values(&data, wide);
    for (int value = 0; value < WIDE_VALUES; value++)
        if (bits & high_byte_bit(value))
            *wide[value] |= reader_u8(in) << 8;
    data.weapon_alpha = bits & DATA_WEAPON_ALPHA ? reader_u8(in) : NET_ALPHA_DEFAULT;
    return data;
}

enum { SOUND_VOLUME = 1 << 0, SOUND_ATTENUATION = 1 << 1, SOUND_WIDE_ENTITY = 1 << 3, SOUND_WIDE_INDEX = 1 << 4 };
enum { SOUND_MORE_FLAGS = 1 << 2, SOUND_FINE_SPEED = 1 << 5, SOUND_DELAY = 1 << 6, SOUND_SPEED = 1 << 7 };
enum { CHANNEL_BITS = 3, NARROW_ENTITIES = 8192, ATTENUATION_STEPS = 64 };

static void write_attenuation(Writer *out, float attenuation)
{
    writer_u8(out, (uint32_t)float_clamp(attenuation * ATTENUATION_STEPS, 0, UINT8_MAX));
}

bool net_write_sound(Writer *out, Protocol protocol, const SoundMessage *sound)
{
    uint32_t bits = sound->entity >= NARROW_ENTITIES || sound->channel >> CHANNEL_BITS ? SOUND_WIDE_ENTITY : 0;
    bits |= sound->sound > UINT8_MAX ? SOUND_WIDE_INDEX : 0;
    if (bits && protocol.version == PROTOCOL_NETQUAKE)
        return false;
    bits |= (sound->volume != UINT8_MAX ? SOUND_VOLUME : 0) | (sound->attenuation != 1 ? SOUND_ATTENUATION : 0);

    writer_u8(out, SVC_SOUND);
    writer_u8(out, bits);
    if (bits & SOUND_VOLUME)
        writer_u8(out, sound->volume);
    if (bits & SOUND_ATTENUATION)
        write_attenuation(out, sound->attenuation);
    if (bits & SOUND_WIDE_ENTITY) {
        writer_u16(out, sound->entity);
        writer_u8(out, sound->channel);
    } else {
        writer_u16(out, sound->entity << CHANNEL_BITS | sound->channel);
    }
    (bits & SOUND_WIDE_INDEX ? writer_u16 : writer_u8)(out, sound->sound);
    net_write_position(out, protocol, sound->origin);
    return true;
}

/* The flags past the first byte are a number whose leading ones count its further bytes, highest first. Only its lowest
 * bit, for a velocity, adds to the message. */
static bool read_has_velocity(Reader *in)
{
    const uint8_t first = reader_u8(in);
    uint8_t last = first;
    for (unsigned bit = 0x80; first & bit; bit >>= 1)
        last = reader_u8(in);
    return last & 1;
}

/* The mixer has no use for a speed, a delay or a velocity. */
static void skip_sound_extensions(Reader *in, uint32_t bits, bool has_velocity)
{
    reader_skip(in, bits & SOUND_SPEED ? 1 : 0);
    reader_skip(in, bits & SOUND_DELAY ? 2 : 0);
    reader_skip(in, has_velocity ? 6 : 0);
    reader_skip(in, bits & SOUND_FINE_SPEED ? 2 : 0);
}

SoundMessage net_read_sound(Reader *in, Protocol protocol)
{
    const uint32_t bits = reader_u8(in);
    const bool has_velocity = protocol_has_deltas(protocol) && (bits & SOUND_MORE_FLAGS) && read_has_velocity(in);
    SoundMessage sound = {0};
    sound.volume = bits & SOUND_VOLUME ? reader_u8(in) : UINT8_MAX;
    sound.attenuation = bits & SOUND_ATTENUATION ? (float)reader_u8(in) / ATTENUATION_STEPS : 1;
    if (protocol_has_deltas(protocol))
        skip_sound_extensions(in, bits, has_velocity);
    sound.entity = reader_u16(in);
    if (bits & SOUND_WIDE_ENTITY) {
        sound.channel = reader_u8(in);
    } else {
        sound.channel = sound.entity & ((1 << CHANNEL_BITS) - 1);
        sound.entity >>= CHANNEL_BITS;
    }
    sound.sound = bits & SOUND_WIDE_INDEX ? reader_u16(in) : reader_u8(in);
    sound.origin = net_read_position(in, protocol);
    return sound;
}

bool net_write_static_sound(Writer *out, Protocol protocol, const SoundMessage *sound)
{
    if (sound->sound >= protocol_max_precaches(protocol))
        return false;
    const bool wide = sound->sound > UINT8_MAX;
    writer_u8(out, wide ? SVC_STATIC_SOUND_WIDE : SVC_STATIC_SOUND);
    net_write_position(out, protocol, sound->origin);
    (wide ? writer_u16 : writer_u8)(out, sound->sound);
    writer_u8(out, sound->volume);
    write_attenuation(out, sound->attenuation);
    return true;
}

SoundMessage net_read_static_sound(Reader *in, Protocol protocol, ServerMessage kind)
{
    SoundMessage sound = {.origin = net_read_position(in, protocol)};
    sound.sound = kind == SVC_STATIC_SOUND_WIDE ? reader_u16(in) : reader_u8(in);
    sound.volume = reader_u8(in);
    sound.attenuation = (float)reader_u8(in) / ATTENUATION_STEPS;
    return sound;
}

bool net_write_local_sound(Writer *out, Protocol protocol, uint32_t sound)
{
    if (sound >= protocol_max_precaches(protocol))
        return false;
    writer_u8(out, SVC_LOCAL_SOUND);
    writer_u8(out, sound > UINT8_MAX ? SOUND_WIDE_INDEX : 0);
    (sound > UINT8_MAX ? writer_u16 : writer_u8)(out, sound);
    return true;
}

uint32_t net_read_local_sound(Reader *in)
{
    return reader_u8(in) & SOUND_WIDE_INDEX ? reader_u16(in) : reader_u8(in);
}

enum { DIRECTION_STEPS = 16 };

void net_write_particles(Writer *out, Protocol protocol, const ParticleSpray *spray)
{
    writer_u8(out, SVC_PARTICLE);
    net_write_position(out, protocol, spray->origin);
    for (int axis = 0; axis < 3; axis++)
        write_signed_byte(out, spray->direction.v[axis] * DIRECTION_STEPS);
    writer_u8(out, spray->count);
    writer_u8(out, spray->colour);
}

ParticleSpray net_read_particles(Reader *in, Protocol protocol)
{
    ParticleSpray spray = {.origin = net_read_position(in, protocol)};
    for (int axis = 0; axis < 3; axis++)
        spray.direction.v[axis] = (float)reader_i8(in) / DIRECTION_STEPS;
    spray.count = reader_u8(in);
    spray.colour = reader_u8(in);
    return spray;
}

void net_write_damage(Writer *out, Protocol protocol, const Damage *damage)
{
    writer_u8(out, SVC_DAMAGE);
    writer_u8(out, damage->armour);
    writer_u8(out, damage->blood);
    net_write_position(out, protocol, damage->from);
}

Damage net_read_damage(Reader *in, Protocol protocol)
{
    Damage damage = {.armour = reader_u8(in)};
    damage.blood = reader_u8(in);
    damage.from = net_read_position(in, protocol);
    return damage;
}

static bool is_beam(TempKind kind)
{
    return kind == TEMP_SHAMBLER_BOLT || kind == TEMP_PLAYER_BOLT || kind == TEMP_BOSS_BOLT ||
           kind == TEMP_GRAPPLE_BEAM;
}

void net_write_temp_entity(Writer *out, Protocol protocol, const TempEntity *temp)
{
    writer_u8(out, SVC_TEMP_ENTITY);
    writer_u8(out, temp->kind);
    if (is_beam(temp->kind))
        writer_u16(out, temp->owner);
    net_write_position(out, protocol, temp->origin);
    if (is_beam(temp->kind))
        net_write_position(out, protocol, temp->end);
    if (temp->kind == TEMP_MAPPED_EXPLOSION) {
        writer_u8(out, temp->colour);
        writer_u8(out, temp->colour_count);
    }
}

bool net_read_temp_entity(Reader *in, Protocol protocol, TempEntity *temp, Error *error)
{
    /* Nehahra adds an explosion with a colour and a beam that names its model. Each becomes the nearest of ours. */
    enum { NEHAHRA_EXPLOSION = 16, NEHAHRA_BEAM = 17 };
    const uint8_t sent = reader_u8(in);
    const int kind = sent == NEHAHRA_EXPLOSION ? TEMP_EXPLOSION : sent == NEHAHRA_BEAM ? TEMP_PLAYER_BOLT : sent;
    if (sent == NEHAHRA_BEAM)
        reader_text(in);
    if (kind >= TEMP_KINDS)
        return error_set(error, ERROR_UNSUPPORTED, "unknown temporary entity %d", kind);
    *temp = (TempEntity){.kind = (TempKind)kind};
    if (is_beam(temp->kind))
        temp->owner = reader_u16(in);
    temp->origin = net_read_position(in, protocol);
    if (is_beam(temp->kind))
        temp->end = net_read_position(in, protocol);
    if (sent == NEHAHRA_EXPLOSION)
        net_read_position(in, protocol);
    if (temp->kind == TEMP_MAPPED_EXPLOSION) {
        temp->colour = reader_u8(in);
        temp->colour_count = reader_u8(in);
    }
    return true;
}

/* Except in plain protocol 15, aim has at least 16 bits, whatever other angles have. */
static Protocol aim_protocol(Protocol protocol)
{
    const bool is_coarse = protocol.version == PROTOCOL_NETQUAKE && !protocol_has_predinfo(protocol);
    return is_coarse ? protocol : protocol_with_fine_angles(protocol);
}

static void write_speed(Writer *out, float speed)
{
    writer_u16(out, (uint32_t)(int)float_clamp(speed, INT16_MIN, INT16_MAX));
}

void net_write_move(Writer *out, Protocol protocol, const MoveCommand *move)
{
    writer_u8(out, CLC_MOVE);
    if (protocol_has_predinfo(protocol))
        writer_u16(out, move->number);
    writer_f32(out, move->time);
    net_write_angles(out, aim_protocol(protocol), move->angles);
    write_speed(out, move->forward);
    write_speed(out, move->side);
    write_speed(out, move->up);
    writer_u8(out, move->buttons);
    writer_u8(out, move->impulse);
}

MoveCommand net_read_move(Reader *in, Protocol protocol)
{
    MoveCommand move = {.number = protocol_has_predinfo(protocol) ? reader_u16(in) : 0};
    move.time = net_read_float(in);
    move.angles = net_read_angles(in, aim_protocol(protocol));
    move.forward = reader_i16(in);
    move.side = reader_i16(in);
    move.up = reader_i16(in);
    move.buttons = reader_u8(in);
    move.impulse = reader_u8(in);
    return move;
}
