#include "engine/net/extensions/more_temp_entities.h"

#include "engine/net/effect_messages.h"

/* Indices into the palette. */
enum { SMOKE = 4, PLASMA = 40, BLOOD = 73, SPARK = 104, FLAME = 232 };
/* A client multiplies a spray's direction by this to get its velocity. */
enum { SPRAY_SPEED = 15 };

/* The fields have a letter each: origin, far corner, velocity, the same in bytes, count, 16-bit count and colour; and
 * for what is passed over, a byte (-), a coordinate (=) and a vector (#). */
static const struct {
    int kind;
    const char fields[8];
    MoreTempForm shown_as;
    uint8_t look; /* a TempKind, or a spray's colour */
} layouts[] = {
    {20, "o", MORE_TEMP_ENTITY, TEMP_EXPLOSION}, /* with QuakeWorld's sprite */
    {21, "-o", MORE_TEMP_ENTITY, TEMP_GUNSHOT},  /* several */
    {50, "obn", MORE_TEMP_SPRAY, BLOOD},
    {51, "obn", MORE_TEMP_SPRAY, SPARK},
    {52, "of=N", MORE_TEMP_SPRAY, BLOOD},           /* a shower */
    {53, "o---", MORE_TEMP_ENTITY, TEMP_EXPLOSION}, /* in a colour */
    {54, "ofvNc-=", MORE_TEMP_SPRAY},               /* a cube */
    {57, "o", MORE_TEMP_ENTITY, TEMP_GUNSHOT},      /* this and the next three, with quad damage */
    {58, "o", MORE_TEMP_ENTITY, TEMP_SPIKE},
    {59, "o", MORE_TEMP_ENTITY, TEMP_SUPER_SPIKE},
    {70, "o", MORE_TEMP_ENTITY, TEMP_EXPLOSION},
    {72, "o", MORE_TEMP_NOTHING},      /* a small flash */
    {73, "o-----", MORE_TEMP_NOTHING}, /* a flash of any size */
    {74, "ovn", MORE_TEMP_SPRAY, FLAME},
    {75, "o", MORE_TEMP_NOTHING},   /* a plasma burn */
    {76, "o##", MORE_TEMP_NOTHING}, /* a rail */
    {77, "o#n", MORE_TEMP_SPRAY, SMOKE},
    {78, "o", MORE_TEMP_ENTITY, TEMP_EXPLOSION},
    {79, "o#n", MORE_TEMP_SPRAY, PLASMA},
};

static Vec3 direction_of(Vec3 velocity)
{
    const Vec3 most = vec3(INT16_MAX, INT16_MAX, INT16_MAX);
    return vec3_scale(vec3_min(vec3_max(velocity, vec3_scale(most, -1)), most), 1.0f / SPRAY_SPEED);
}

static void read_field(Reader *in, Protocol protocol, char letter, ParticleSpray *spray)
{
    if (letter == 'o') {
        spray->origin = net_read_position(in, protocol);
    } else if (letter == 'f') {
        spray->origin = vec3_add_scaled(vec3_scale(spray->origin, 0.5f), net_read_position(in, protocol), 0.5f);
    } else if (letter == 'v') {
        spray->direction = direction_of(net_read_position(in, protocol));
    } else if (letter == 'b') {
        for (int axis = 0; axis < 3; axis++)
            spray->direction.v[axis] = (float)reader_i8(in) / SPRAY_SPEED;
    } else if (letter == 'n' || letter == 'N') {
        spray->count = (uint8_t)int_min(letter == 'n' ? reader_u8(in) : reader_u16(in), NET_PARTICLE_EXPLOSION - 1);
    } else if (letter == 'c') {
        spray->colour = reader_u8(in);
    } else if (letter == '=') {
        net_read_coord(in, protocol);
    } else if (letter == '#') {
        net_read_position(in, protocol);
    } else {
        reader_skip(in, 1);
    }
}

static size_t find_layout(uint8_t kind)
{
    size_t i = 0;
    while (i < COUNT_OF(layouts) && layouts[i].kind != kind)
        i++;
    return i;
}

bool net_knows_temp_entity(uint8_t kind)
{
    return kind < TEMP_KINDS || kind == TEMP_RAIN || kind == TEMP_SNOW || find_layout(kind) < COUNT_OF(layouts);
}

bool net_read_more_temp_entity(Reader *in, Protocol protocol, MoreTemp *temp)
{
    Reader ahead = *in;
    const size_t i = find_layout(reader_u8(&ahead));
    if (i == COUNT_OF(layouts))
        return false;
    *in = ahead;
    *temp = (MoreTemp){layouts[i].shown_as, .spray.colour = layouts[i].look};
    for (const char *letter = layouts[i].fields; *letter; letter++)
        read_field(in, protocol, *letter, &temp->spray);
    if (temp->shown_as == MORE_TEMP_ENTITY)
        temp->entity = (TempEntity){(TempKind)layouts[i].look, temp->spray.origin};
    return true;
}
