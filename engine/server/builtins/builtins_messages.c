/* The builtins that send something to clients: prints, sounds, light styles and raw messages. */
#include "engine/server/builtins/builtins.h"

#include "engine/base/text.h"
#include "engine/net/messages.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/precache.h"
#include "engine/server/server_private.h"
#include "engine/world/visibility.h"

#include <string.h>

enum { PRINT_SIZE = 2048 };
enum { TO_ALL_UNRELIABLY, TO_ONE, TO_ALL, TO_SIGNON, TO_MULTICAST, TO_SENT_ENTITY };

/* The string arguments from `first` on, joined, or translated and filled in as the re-release has it. */
static const char *compose(const Level *level, uint32_t first, char out[PRINT_SIZE])
{
    const char *parts[PROGS_MAX_PARAMETERS];
    size_t count = 0;
    for (uint32_t i = first; i < level->qc->argument_count; i++)
        parts[count++] = qc_arg_text(level->qc, i);
    out[0] = '\0';
    if (count > 0)
        localization_format(level->info.dialect.localization, out, PRINT_SIZE, parts, count);
    return out;
}

/* The reliable buffer of the client whose entity this is. For any other entity, a scratch buffer that is never sent. */
static Writer *queue_of(Level *level, QcEntity entity)
{
    ServerClient *client = level_client(level, entity);
    if (client)
        return messages_with_room(level, &client->reliable);
    writer_clear(&level->scratch.message);
    return &level->scratch.message;
}

static void bprint(Qc *qc, void *level)
{
    char text[PRINT_SIZE];
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        messages_with_room(level, &client->reliable);
    messages_print_all(level, compose(level, 0, text));
}

static void sprint(Qc *qc, void *level)
{
    char text[PRINT_SIZE];
    messages_text(queue_of(level, qc_arg_entity(qc, 0)), SVC_PRINT, compose(level, 1, text));
}

static void centerprint(Qc *qc, void *level)
{
    char text[PRINT_SIZE];
    messages_text(queue_of(level, qc_arg_entity(qc, 0)), SVC_CENTRE_PRINT, compose(level, 1, text));
}

static void stuffcmd(Qc *qc, void *level)
{
    char text[PRINT_SIZE];
    messages_text(queue_of(level, qc_arg_entity(qc, 0)), SVC_STUFF_TEXT, qc_args_joined(qc, 1, text, sizeof text));
}

static void sound(Qc *qc, void *level)
{
    messages_sound(level, qc_arg_entity(qc, 0), qc_arg_int(qc, 1), qc_arg_text(qc, 2), qc_arg_float(qc, 3),
                   qc_arg_float(qc, 4));
}

static void pointsound(Qc *qc, void *level)
{
    messages_sound_at(level, 0, 0, qc_arg_vector(qc, 0), qc_arg_text(qc, 1), qc_arg_float(qc, 2), qc_arg_float(qc, 3));
}

static void localsound(Qc *qc, void *owner)
{
    Level *level = owner;
    const uint32_t index = precache_find(&level->precache.sounds, qc_arg_text(qc, 1));
    if (index)
        net_write_local_sound(queue_of(level, qc_arg_entity(qc, 0)), level->info.protocol, index);
}

static void ambientsound(Qc *qc, void *owner)
{
    Level *level = owner;
    const SoundMessage ambient = {
        .origin = qc_arg_vector(qc, 0),
        .sound = precache_find(&level->precache.sounds, qc_arg_text(qc, 1)),
        .volume = (uint8_t)(float_clamp(qc_arg_float(qc, 2), 0, 1) * 255),
        .attenuation = float_clamp(qc_arg_float(qc, 3), 0, 4),
    };
    if (ambient.sound)
        net_write_static_sound(messages_with_room(level, messages_signon(level)), level->info.protocol, &ambient);
    else
        log_warning(level_log(level), "the sound \"%s\" was not precached", qc_arg_text(qc, 1));
}

static void lightstyle(Qc *qc, void *owner)
{
    Level *level = owner;
    const uint32_t style = (uint32_t)qc_arg_int(qc, 0);
    if (style >= NET_MAX_LIGHT_STYLES) {
        log_debug(level_log(level), "there is no light style %g", qc_arg_float(qc, 0));
        return;
    }
    text_copy(level->sim.styles[style], LIGHT_STYLE_SIZE, qc_arg_text(qc, 1));
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        if (client->stage >= CLIENT_SPAWNED)
            messages_light_style(messages_with_room(level, &client->reliable), &level->sim, style);
}

static Writer *destination(Level *level)
{
    switch (qc_arg_int(level->qc, 0)) {
    case TO_ALL_UNRELIABLY:
        return messages_with_room(level, &level->net.datagram);
    case TO_ONE:
        return queue_of(level, level->globals->msg_entity);
    case TO_ALL:
        return messages_with_room(level, &level->net.broadcast);
    case TO_SIGNON:
        return messages_with_room(level, &level->net.signon);
    case TO_MULTICAST:
    case TO_SENT_ENTITY:
        return messages_with_room(level, &level->net.multicast);
    default:
        qc_fault(level->qc, "there is no message destination %g", qc_arg_float(level->qc, 0));
        return queue_of(level, 0);
    }
}

static void write_byte(Qc *qc, void *level)
{
    writer_u8(destination(level), (uint32_t)qc_arg_int(qc, 1));
}

static void write_short(Qc *qc, void *level)
{
    writer_u16(destination(level), (uint32_t)qc_arg_int(qc, 1));
}

static void write_long(Qc *qc, void *level)
{
    writer_u32(destination(level), (uint32_t)qc_arg_int(qc, 1));
}

static void write_coord(Qc *qc, void *owner)
{
    Level *level = owner;
    net_write_coord(destination(level), level->info.protocol, qc_arg_float(qc, 1));
}

static void write_angle(Qc *qc, void *owner)
{
    Level *level = owner;
    net_write_angle(destination(level), level->info.protocol, qc_arg_float(qc, 1));
}

static void write_string(Qc *qc, void *owner)
{
    Level *level = owner;
    writer_text(destination(level), localization_text(level->info.dialect.localization, qc_arg_text(qc, 1)));
}

static void write_entity(Qc *qc, void *level)
{
    writer_u16(destination(level), qc_arg_entity(qc, 1));
}

static void write_unterminated_string(Qc *qc, void *level)
{
    const char *text = qc_arg_text(qc, 1);
    writer_put(destination(level), text, strlen(text));
}

/* A float or an `int`. */
static void write_word(Qc *qc, void *level)
{
    writer_u32(destination(level), qc_parameter(qc, 1)->bits);
}

static void write_double(Qc *qc, void *level)
{
    writer_u32(destination(level), qc_parameter(qc, 1)[0].bits);
    writer_u32(destination(level), qc_parameter(qc, 1)[1].bits);
}

static uint64_t wide_argument(const Qc *qc)
{
    return (uint64_t)qc_parameter(qc, 1)[1].bits << 32 | qc_parameter(qc, 1)[0].bits;
}

/* Big-endian. The first byte starts with a one for each byte that follows it. */
static void put_varying(Writer *out, uint64_t value)
{
    int more = 0;
    while (more < 8 && value >> (7 * (more + 1)) != 0)
        more++;
    writer_u8(out, 0xFF00U >> more | (more < 8 ? (uint32_t)(value >> (8 * more)) : 0));
    while (more-- > 0)
        writer_u8(out, (uint32_t)(value >> (8 * more)));
}

static void write_unsigned_wide(Qc *qc, void *level)
{
    put_varying(destination(level), wide_argument(qc));
}

/* The sign goes in the lowest bit, so that a small negative number is short too. */
static void write_wide(Qc *qc, void *level)
{
    const uint64_t bits = wide_argument(qc);
    put_varying(destination(level), bits >> 63 ? ~(bits << 1) : bits << 1);
}

typedef enum { CAST_ALL, CAST_PHS, CAST_PVS, CAST_RELIABLE, CAST_ONE = 6, CAST_ONE_RELIABLE, CAST_SIGNON } Cast;

static bool hears(Level *level, const ServerClient *client, int cast)
{
    if (cast >= CAST_ONE)
        return client->entity == level->globals->msg_entity;
    const Vec3 eye = entity_eye(entity_fields(level, client->entity));
    const uint32_t leaf = cast % CAST_RELIABLE == CAST_PVS ? visibility_leaf_at(level->info.bsp, eye) : 0;
    return leaf == 0 || visibility_row_has(level->world.pvs_row, leaf);
}

/* Sends what was written to TO_MULTICAST. Sound carries everywhere, so the PHS is the whole map. */
static void multicast(Qc *qc, void *owner)
{
    enum { STEPS_A_CAST = 1024 };
    Level *level = owner;
    const Bytes message = writer_bytes(&level->net.multicast);
    const int cast = qc_arg_int(qc, 1);
    const bool is_reliable = cast >= CAST_RELIABLE && cast != CAST_ONE;
    if (cast < CAST_ALL || cast > CAST_SIGNON || level->net.multicast.failed)
        qc_fault(qc, level->net.multicast.failed ? "out of memory" : "multicast: there is no such destination");
    else if (cast == CAST_SIGNON)
        writer_put(messages_with_room(level, &level->net.signon), message.data, message.size);
    else if (cast % CAST_RELIABLE == CAST_PVS)
        visibility_row(level->info.bsp, visibility_leaf_at(level->info.bsp, qc_arg_vector(qc, 0)),
                       level->world.pvs_row);
    qc_spend(qc, STEPS_A_CAST + visibility_row_size(level->info.bsp) + message.size);
    for (ServerClient *client = NULL; !qc->faulted && cast != CAST_SIGNON && level_next_client(level, &client);)
        if (client->stage >= (is_reliable ? CLIENT_SPAWNED : CLIENT_PLAYING) && hears(level, client, cast))
            writer_put(messages_with_room(level, is_reliable ? &client->reliable : &client->unreliable), message.data,
                       message.size);
    writer_clear(&level->net.multicast);
}

static const QcBuiltinSpec builtins[] = {
    {8, "sound", sound},
    {21, "stuffcmd", stuffcmd},
    {23, "bprint", bprint},
    {24, "sprint", sprint},
    {35, "lightstyle", lightstyle},
    {52, "WriteByte", write_byte},
    {53, "WriteChar", write_byte},
    {54, "WriteShort", write_short},
    {55, "WriteLong", write_long},
    {56, "WriteCoord", write_coord},
    {57, "WriteAngle", write_angle},
    {58, "WriteString", write_string},
    {59, "WriteEntity", write_entity},
    {73, "centerprint", centerprint},
    {74, "ambientsound", ambientsound},
    {82, "multicast", multicast},
    {280, "WriteFloat", write_word},
    {456, "WriteUnterminatedString", write_unterminated_string},
    {483, "pointsound", pointsound},
    {0, "WriteInt", write_word},
    {0, "WriteUInt", write_word},
    {0, "WriteDouble", write_double},
    {0, "WriteInt64", write_wide},
    {0, "WriteUInt64", write_unsigned_wide},

    /* The re-release has numbered these in three ways. */
    {80, "localsound", localsound},
    {90, "centerprint", centerprint, .needs_name = true},
    {91, "bprint", bprint, .needs_name = true},
    {92, "sprint", sprint, .needs_name = true},
    {0, "ex_localsound", localsound},
    {0, "ex_centerprint", centerprint},
    {0, "ex_bprint", bprint},
    {0, "ex_sprint", sprint},
};

const QcBuiltinTable builtins_messages = {
    "Messages", QC_SPECS(builtins),
    QC_EXTENSIONS("DP_SV_POINTSOUND", "DP_SV_WRITEUNTERMINATEDSTRING", "FTE_QC_MULTICAST")};
