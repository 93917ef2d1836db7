#include "engine/client/rewind/static_messages.h"

#include "engine/client/game.h"
#include "engine/sound/mixer.h"

#include <string.h>

static bool is_sound(uint8_t kind)
{
    return kind == SVC_STATIC_SOUND || kind == SVC_STATIC_SOUND_WIDE;
}

void static_messages_note(Game *game, Bytes message)
{
    const uint8_t kind = message.data[0];
    const bool is_entity = kind == SVC_STATIC || kind == SVC_STATIC_WIDE || kind == SVC_STATIC_DELTA;
    if (game->setup.failed || !(is_entity || is_sound(kind)))
        return;
    const StaticMessage note = {(uint32_t)(game->setup.size - message.size), (uint32_t)message.size,
                                (uint32_t)game->statics.all.count};
    game->setup.failed = !array_push(&game->static_messages, note);
}

void static_messages_write_unmake(size_t count, Writer *out)
{
    writer_u8(out, SVC_STUFF_TEXT);
    writer_format(out, "//unmake %zu\n", count);
    writer_u8(out, 0);
}

/* Of several local players, the last to let go of a sound stops it. */
static void stop_sound(Game *game, Reader in)
{
    const uint8_t kind = reader_u8(&in);
    const SoundMessage sound = net_read_static_sound(&in, game->protocol, kind);
    const Sample *sample = media_sound(&game->media, sound.sound);
    if (sample && media_release_static_sound(&game->media))
        mixer_remove_static(game->services->mixer, sample, sound.origin);
}

void static_messages_unmake(Game *game, size_t count)
{
    StaticMessages *notes = &game->static_messages;
    if (count == 0 || notes->count == 0)
        return;
    for (; count > 0 && notes->count > 0; count--) {
        const StaticMessage *last = &notes->items[--notes->count];
        uint8_t *message = game->setup.data + last->start;
        if (is_sound(*message))
            stop_sound(game, reader_over((Bytes){message, last->size}));
        memset(message, SVC_NOP, last->size);
    }
    game->statics.all.count = notes->count > 0 ? notes->items[notes->count - 1].entity_count : 0;
    /* A demo's bookmarks tell by the size of the setup whether the statics have changed. */
    game_keep_message(game, (Bytes){(const uint8_t[]){SVC_NOP}, 1});
}
