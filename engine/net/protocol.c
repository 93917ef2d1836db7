#include "engine/net/protocol.h"

enum {
    KNOWN_FLAGS = PROTOCOL_SHORT_ANGLES | PROTOCOL_FLOAT_ANGLES | PROTOCOL_24BIT_COORDS | PROTOCOL_FLOAT_COORDS |
                  PROTOCOL_ENTITY_SCALE | PROTOCOL_32BIT_COORDS,
    DARKPLACES_FIRST = 3500,
    DARKPLACES_LAST = 3505,
};

Protocol protocol_of_version(int version)
{
    return (Protocol){version, version == PROTOCOL_RMQ ? PROTOCOL_32BIT_COORDS | PROTOCOL_SHORT_ANGLES : 0};
}

bool protocol_check(Protocol protocol, Error *error)
{
    if (protocol.version >= DARKPLACES_FIRST && protocol.version <= DARKPLACES_LAST)
        return error_set(error, ERROR_UNSUPPORTED,
                         "uses DarkPlaces' own protocol %d; only 15, 666 and 999 are supported", protocol.version);
    if (protocol.version != PROTOCOL_NETQUAKE && protocol.version != PROTOCOL_FITZQUAKE &&
        protocol.version != PROTOCOL_RMQ)
        return error_set(error, ERROR_UNSUPPORTED, "uses protocol %d; only 15, 666 and 999 are supported",
                         protocol.version);
    if (protocol.flags & ~(uint32_t)KNOWN_FLAGS)
        return error_set(error, ERROR_UNSUPPORTED, "uses unknown protocol flags 0x%x",
                         (unsigned)(protocol.flags & ~(uint32_t)KNOWN_FLAGS));
    return true;
}

size_t protocol_max_precaches(Protocol protocol)
{
    return protocol.version == PROTOCOL_NETQUAKE ? 256 : 65536;
}

Protocol protocol_with_fine_angles(Protocol protocol)
{
    protocol.flags |= PROTOCOL_SHORT_ANGLES;
    return protocol;
}

static uint32_t nearest(double value)
{
    return (uint32_t)float_to_int(value + (value > 0 ? 0.5 : -0.5));
}

float net_read_float(Reader *in)
{
    const float value = reader_f32(in);
    return isfinite(value) ? value : 0;
}

void net_write_coord(Writer *out, Protocol protocol, float coord)
{
    if (protocol.flags & PROTOCOL_FLOAT_COORDS) {
        writer_f32(out, coord);
    } else if (protocol.flags & PROTOCOL_32BIT_COORDS) {
        writer_u32(out, nearest(coord * 16.0));
    } else if (protocol.flags & PROTOCOL_24BIT_COORDS) {
        const float whole = floorf(coord);
        writer_u16(out, (uint32_t)float_to_int(whole));
        writer_u8(out, nearest((coord - whole) * 255.0));
    } else {
        writer_u16(out, nearest(coord * 8.0));
    }
}

float net_read_coord(Reader *in, Protocol protocol)
{
    if (protocol.flags & PROTOCOL_FLOAT_COORDS)
        return net_read_float(in);
    if (protocol.flags & PROTOCOL_32BIT_COORDS)
        return (float)reader_i32(in) / 16;
    const float whole = reader_i16(in);
    return protocol.flags & PROTOCOL_24BIT_COORDS ? whole + (float)reader_u8(in) / 255 : whole / 8;
}

void net_write_angle(Writer *out, Protocol protocol, float degrees)
{
    if (protocol.flags & PROTOCOL_FLOAT_ANGLES)
        writer_f32(out, degrees);
    else if (protocol.flags & PROTOCOL_SHORT_ANGLES)
        writer_u16(out, nearest(degrees * 65536.0 / 360));
    else
        writer_u8(out, nearest(degrees * 256.0 / 360));
}

float net_read_angle(Reader *in, Protocol protocol)
{
    if (protocol.flags & PROTOCOL_FLOAT_ANGLES)
        return net_read_float(in);
    if (protocol.flags & PROTOCOL_SHORT_ANGLES)
        return (float)reader_i16(in) * (360.0f / 65536);
    return (float)reader_i8(in) * (360.0f / 256);
}

bool net_same_coord(Protocol protocol, float a, float b)
{
    if (a == b || (protocol.flags & (PROTOCOL_FLOAT_COORDS | PROTOCOL_24BIT_COORDS)))
        return a == b;
    const double steps = protocol.flags & PROTOCOL_32BIT_COORDS ? 16 : 8;
    return nearest(a * steps) == nearest(b * steps);
}

bool net_same_angle(Protocol protocol, float a, float b)
{
    if (a == b || (protocol.flags & PROTOCOL_FLOAT_ANGLES))
        return a == b;
    const uint32_t steps = protocol.flags & PROTOCOL_SHORT_ANGLES ? 65536 : 256;
    return (nearest(a * (double)steps / 360) - nearest(b * (double)steps / 360)) % steps == 0;
}

void net_write_position(Writer *out, Protocol protocol, Vec3 position)
{
    for (int axis = 0; axis < 3; axis++)
        net_write_coord(out, protocol, position.v[axis]);
}

Vec3 net_read_position(Reader *in, Protocol protocol)
{
    Vec3 position;
    for (int axis = 0; axis < 3; axis++)
        position.v[axis] = net_read_coord(in, protocol);
    return position;
}

void net_write_angles(Writer *out, Protocol protocol, Vec3 angles)
{
    for (int axis = 0; axis < 3; axis++)
        net_write_angle(out, protocol, angles.v[axis]);
}

Vec3 net_read_angles(Reader *in, Protocol protocol)
{
    Vec3 angles;
    for (int axis = 0; axis < 3; axis++)
        angles.v[axis] = net_read_angle(in, protocol);
    return angles;
}
