#include "engine/server/clients/messages.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/net/messages.h"
#include "engine/server/clients/updates.h"
#include "engine/server/entities.h"
#include "engine/server/precache.h"
#include "engine/server/server_private.h"

enum { PRINT_SIZE = 1024, LARGEST_SIGNON_MESSAGE = 96, MAX_WAITING_BYTES = 16 << 20 };

Writer *messages_with_room(Level *level, Writer *queue)
{
    if (queue->size > MAX_WAITING_BYTES)
        qc_fault(level->qc, "messages that wait to be sent are past the limit of %d MiB", MAX_WAITING_BYTES >> 20);
    return queue;
}

void messages_text(Writer *out, ServerMessage kind, const char *text)
{
    writer_u8(out, kind);
    writer_text(out, text);
}

void messages_print(ServerClient *client, const char *format, ...)
{
    char text[PRINT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    messages_text(&client->reliable, SVC_PRINT, text);
}

void messages_chat(ServerClient *listener, const char *name, const char *words)
{
    char spelled_name[CLIENT_NAME_SIZE], spelled_words[PRINT_SIZE];
    if (listener->link->other_engine) {
        name = charset_for_other_engines(spelled_name, sizeof spelled_name, name);
        words = charset_for_other_engines(spelled_words, sizeof spelled_words, words);
    }
    messages_print(listener, "%c%s: %s\n", CHARSET_CHAT_MARK, name, words);
}

void messages_print_all(Level *level, const char *text)
{
    if (level->server->services.dedicated)
        log_text(level_log(level), text);
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        if (client->stage == CLIENT_PLAYING)
            messages_text(&client->reliable, SVC_PRINT, text);
}

void messages_sound(Level *level, QcEntity entity, int channel, const char *name, float volume, float attenuation)
{
    messages_sound_at(level, entity, channel, entity_centre(entity_fields(level, entity)), name, volume, attenuation);
}

void messages_sound_at(Level *level, QcEntity entity, int channel, Vec3 origin, const char *name, float volume,
                       float attenuation)
{
    const SoundMessage sound = {
        .entity = entity,
        .channel = (uint32_t)channel & 7,
        .sound = precache_find(&level->precache.sounds, name),
        .origin = origin,
        .volume = (uint8_t)(float_clamp(volume, 0, 1) * 255),
        .attenuation = float_clamp(attenuation, 0, 4),
    };
    const uint32_t source = sound_source(entity, channel);
    if (sound.sound)
        level->sim.sounds[source % STARTED_SOUNDS] = (StartedSound){level->sim.time, source, sound.sound};
    if (sound.sound)
        net_write_sound(messages_with_room(level, &level->net.datagram), level->info.protocol, &sound);
    else
        log_debug(level_log(level), "the sound \"%s\" was not precached", name);
}

void messages_light_style(Writer *out, const Simulation *sim, size_t style)
{
    writer_u8(out, SVC_LIGHT_STYLE);
    writer_u8(out, (uint32_t)style);
    writer_text(out, sim->styles[style]);
}

void messages_pause(Writer *out, const Simulation *sim)
{
    writer_u8(out, SVC_SET_PAUSE);
    writer_u8(out, sim->paused);
}

void messages_counts(Writer *out, const Level *level)
{
    const Globals *globals = level->globals;
    const float counts[] = {globals->total_secrets, globals->total_monsters, globals->found_secrets,
                            globals->killed_monsters};
    for (uint32_t i = 0; i < COUNT_OF(counts); i++)
        updates_write_stat(out, STAT_TOTAL_SECRETS + i, counts[i]);
}

/* Every client gets the same scores, so one that runs another engine decides how a name is spelled. */
static const char *shown_name(const Level *level, const char *name, char spelled[CLIENT_NAME_SIZE])
{
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        if (client->link->other_engine)
            return charset_for_other_engines(spelled, CLIENT_NAME_SIZE, name);
    return name;
}

void messages_score(Writer *out, const Level *level, QcEntity player)
{
    const ServerClient *client = level_client(level, player);
    const uint32_t slot = player - 1;
    writer_u8(out, SVC_UPDATE_NAME);
    writer_u8(out, slot);
    char spelled[CLIENT_NAME_SIZE];
    writer_text(out, client ? shown_name(level, client->name, spelled) : "");
    writer_u8(out, SVC_UPDATE_FRAGS);
    writer_u8(out, slot);
    writer_u16(out, client ? (uint32_t)client->shown_frags : 0);
    writer_u8(out, SVC_UPDATE_COLOURS);
    writer_u8(out, slot);
    writer_u8(out, client ? client->colours : 0);
}

Writer *messages_signon(Level *level)
{
    const size_t count = level->net.signon_breaks.count;
    const size_t block = level->net.signon.size - (count ? level->net.signon_breaks.items[count - 1] : 0);
    if (block > NET_MAX_SIGNON_BYTES - LARGEST_SIGNON_MESSAGE &&
        !array_push(&level->net.signon_breaks, level->net.signon.size))
        qc_fault(level->qc, "out of memory");
    return &level->net.signon;
}

Writer *messages_signon_entity(Level *level)
{
    if (!array_push(&level->net.signon_entities, level->net.signon.size))
        qc_fault(level->qc, "out of memory");
    return messages_signon(level);
}
