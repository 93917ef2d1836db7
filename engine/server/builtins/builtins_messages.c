/* The builtins that send something to clients: prints, sounds, particles, light styles and raw messages. */
#include "engine/server/builtins/builtins.h"

#include "engine/base/text.h"
#include "engine/net/messages.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/precache.h"
#include "engine/server/server_private.h"

enum { PRINT_SIZE = 2048, MAX_WAITING_BYTES = 16 << 20 };
enum { TO_ALL_UNRELIABLY, TO_ONE, TO_ALL, TO_SIGNON };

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

static Writer *with_room(Level *level, Writer *queue)
{
    if (queue->size > MAX_WAITING_BYTES)
        qc_fault(level->qc, "messages that wait to be sent are past the limit of %d MiB", MAX_WAITING_BYTES >> 20);
    return queue;
}

/* The reliable buffer of the client whose entity this is. For any other entity, a scratch buffer that is never sent. */
static Writer *queue_of(Level *level, QcEntity entity)
{
    ServerClient *client = level_client(level, entity);
    if (client)
        return with_room(level, &client->reliable);
    writer_clear(&level->scratch.message);
    return &level->scratch.message;
}

static void bprint(Qc *qc, void *level)
{
    char text[PRINT_SIZE];
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        with_room(level, &client->reliable);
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
        net_write_static_sound(with_room(level, messages_signon(level)), level->info.protocol, &ambient);
    else
        log_warning(level_log(level), "the sound \"%s\" was not precached", qc_arg_text(qc, 1));
}

static void particle(Qc *qc, void *owner)
{
    Level *level = owner;
    const ParticleSpray spray = {
        .origin = qc_arg_vector(qc, 0),
        .direction = qc_arg_vector(qc, 1),
        .colour = (uint8_t)qc_arg_int(qc, 2),
        .count = (uint8_t)qc_arg_int(qc, 3),
    };
    net_write_particles(with_room(level, &level->net.datagram), level->info.protocol, &spray);
}

/* Arcane Dimensions calls this on any engine with scripted particles, without checking for its extension. */
static void te_explosion2(Qc *qc, void *owner)
{
    Level *level = owner;
    const TempEntity blast = {TEMP_MAPPED_EXPLOSION, qc_arg_vector(qc, 0), .colour = (uint8_t)qc_arg_int(qc, 1),
                              .colour_count = (uint8_t)qc_arg_int(qc, 2)};
    net_write_temp_entity(&level->net.datagram, level->info.protocol, &blast);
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
            messages_light_style(with_room(level, &client->reliable), &level->sim, style);
}

static Writer *destination(Level *level)
{
    switch (qc_arg_int(level->qc, 0)) {
    case TO_ALL_UNRELIABLY:
        return with_room(level, &level->net.datagram);
    case TO_ONE:
        return queue_of(level, level->globals->msg_entity);
    case TO_ALL:
        return with_room(level, &level->net.broadcast);
    case TO_SIGNON:
        return with_room(level, &level->net.signon);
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

static const QcBuiltinSpec builtins[] = {
    {8, "sound", sound},
    {21, "stuffcmd", stuffcmd},
    {23, "bprint", bprint},
    {24, "sprint", sprint},
    {35, "lightstyle", lightstyle},
    {48, "particle", particle},
    {427, "te_explosion2", te_explosion2},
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

void builtins_bind_messages(Level *level)
{
    qc_bind_builtins(level->qc, builtins, COUNT_OF(builtins), level);
}
