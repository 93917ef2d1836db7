#include "engine/client/parse/waiting_level.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/client/parse/parse_message.h"

enum { MOST_KEPT_BYTES = 8 << 20 };

bool parse_must_wait(const Message *message, const ServerInfo *info)
{
    WaitingLevel *waiting = &message->parser->waiting;
    if (!waiting->gate.admit || waiting->is_replaying || !parse_is_distant(message->parser))
        return false;
    Reader after = *message->in;
    for (int list = 0; list < 2; list++)
        while (*reader_text(&after))
            ;
    const Bytes names = {after.bytes.data + message->in->at, after.at - message->in->at};
    writer_clear(&waiting->packets);
    writer_clear(&waiting->late);
    waiting->is_let_in = false;
    waiting->is_waiting =
        !after.failed && !waiting->gate.admit(waiting->gate.user,
                                              &(ComingLevel){message->parser->server->link, info->game_folders, names});
    if (!waiting->is_waiting)
        return false;
    *message->in = after;
    game_end_level(message->game);
    message->game->protocol = info->protocol;
    message->game->state.max_players = info->max_players;
    return true;
}

/* Nehahra gives this number to the skybox's size, which is ignored, since ours is infinitely far away. */
bool parse_download_data(const Message *message)
{
    const WaitingLevel *waiting = &message->parser->waiting;
    DownloadBlock block;
    message->result->had_block = waiting->server_has_downloads && download_read_block(message->in, &block);
    if (!message->result->had_block)
        net_read_coord(message->in, message->game->protocol);
    else if (!waiting->is_replaying && waiting->gate.take_block)
        waiting->gate.take_block(waiting->gate.user, block);
    return true;
}

bool waiting_level_keep(WaitingLevel *waiting, Bytes packet, Error *error)
{
    if (waiting->packets.size + packet.size > MOST_KEPT_BYTES)
        return error_set(error, ERROR_LIMIT, "sent over the limit of %d MiB of messages while its level waited",
                         MOST_KEPT_BYTES >> 20);
    writer_u32(&waiting->packets, (uint32_t)packet.size);
    writer_put(&waiting->packets, packet.data, packet.size);
    return !waiting->packets.failed || error_out_of_memory(error);
}

bool waiting_level_can_read(uint8_t kind)
{
    static const uint8_t kinds[] = {
        SVC_NOP,          SVC_DISCONNECT,     SVC_VERSION,       SVC_PRINT,          SVC_STUFF_TEXT, SVC_SERVER_INFO,
        SVC_SET_PAUSE,    SVC_CENTRE_PRINT,   SVC_MUSIC_TRACK,   SVC_UPDATE_STAT,    SVC_SET_VIEW,   SVC_SOUND,
        SVC_SET_ANGLE,    SVC_LIGHT_STYLE,    SVC_UPDATE_NAME,   SVC_UPDATE_FRAGS,   SVC_STOP_SOUND, SVC_PARTICLE,
        SVC_TEMP_ENTITY,  SVC_UPDATE_COLOURS, SVC_SIGNON,        SVC_KILLED_MONSTER, SVC_FINALE,     SVC_FOUND_SECRET,
        SVC_INTERMISSION, SVC_CUTSCENE,       SVC_SKYBOX,        SVC_BONUS_FLASH,    SVC_FOG,        SVC_ACHIEVEMENT,
        SVC_PRECACHE,     SVC_LOCAL_SOUND,    SVC_DOWNLOAD_DATA, SVC_STAT_BYTE,      SVC_STAT_TEXT,  SVC_STAT_FLOAT,
        SVC_TURN_ANGLE,
    };
    return memchr(kinds, kind, sizeof kinds) != NULL;
}

bool waiting_level_take_line(WaitingLevel *waiting, const char *line, bool live)
{
    static const char *const names[] = {"cl_serverextension_download",
                                        "cl_downloadbegin",
                                        "cl_downloadfinished",
                                        "stopdownload",
                                        "sconce_mod",
                                        "sconce_map",
                                        "sconce_default"};
    line += text_starts(line, "//") ? 2 : 0;
    size_t i = 0;
    while (i < COUNT_OF(names) && !(text_starts(line, names[i]) && strchr(" ", line[strlen(names[i])])))
        i++;
    if (i == COUNT_OF(names))
        return false;
    waiting->server_has_downloads |= i == 0;
    if (live && !waiting->is_replaying && waiting->gate.take_line) {
        Args args;
        char storage[2 * COMMAND_LINE_SIZE];
        command_split(line, &args, storage);
        waiting->gate.take_line(waiting->gate.user, &args);
    }
    return true;
}

static bool note_if_missing(Writer *late, const Media *media, uint32_t index, const char *name)
{
    const Files *files = media->services->files;
    char path[NAME_SIZE];
    if (index & NET_PRECACHE_SOUND ? assets_find_sound(files, name, path) : files_find(files, name, NULL))
        return false;
    writer_u16(late, index);
    writer_text(late, name);
    return true;
}

void waiting_level_note_late(WaitingLevel *waiting, const Media *media, uint32_t index, const char *name)
{
    enum { MOST_LATE_BYTES = 1 << 18 };
    if (waiting->late.size < MOST_LATE_BYTES && note_if_missing(&waiting->late, media, index, name) &&
        waiting->gate.lack)
        waiting->gate.lack(waiting->gate.user, index & NET_PRECACHE_SOUND ? "sound" : "", name);
}

bool waiting_level_load_late(WaitingLevel *waiting, Media *media, Error *error)
{
    Writer late = waiting->late;
    waiting->late = (Writer){0};
    bool loaded = !late.failed || error_out_of_memory(error);
    for (Reader in = reader_over(writer_bytes(&late)); loaded && media->world && reader_remaining(&in) > 0;) {
        const uint32_t index = reader_u16(&in);
        const char *name = reader_text(&in);
        if (!note_if_missing(&waiting->late, media, index, name))
            loaded = (index & NET_PRECACHE_SOUND ? media_add_sound
                                                 : media_renew_model)(media, index % NET_PRECACHE_SOUND, name, error);
    }
    writer_free(&late);
    return loaded;
}

void waiting_level_end(WaitingLevel *waiting)
{
    writer_free(&waiting->late);
    writer_free(&waiting->packets);
    *waiting = (WaitingLevel){waiting->gate};
}
