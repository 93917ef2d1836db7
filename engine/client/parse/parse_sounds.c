#include "engine/client/parse/parse_message.h"
#include "engine/sound/mixer.h"

bool parse_sound(const Message *message)
{
    Game *game = message->game;
    const SoundMessage sound = net_read_sound(message->in, game->protocol);
    const Sample *sample = media_sound(&game->media, sound.sound);
    looping_sounds_note_start(&game->loops, &sound, sample && sample->loops && sound.volume > 0);
    if (game->services->mixer)
        mixer_start(game->services->mixer,
                    &(SoundStart){sample, (int)sound.entity, (int)sound.channel, sound.origin,
                                  (float)sound.volume / UINT8_MAX, sound.attenuation, game->services->player});
    return true;
}

bool parse_stop_sound(const Message *message)
{
    const int source = reader_u16(message->in);
    looping_sounds_note_stop(&message->game->loops, (uint32_t)source >> 3, (uint32_t)source & 7);
    if (message->game->services->mixer)
        mixer_stop(message->game->services->mixer, message->game->services->player, source >> 3, source & 7);
    return true;
}

bool parse_static_sound(const Message *message)
{
    Game *game = message->game;
    const SoundMessage sound = net_read_static_sound(message->in, game->protocol, message->kind);
    const Sample *sample = media_sound(&game->media, sound.sound);
    if (sample && media_claim_static_sound(&game->media) &&
        !mixer_add_static(game->services->mixer, sample, sound.origin, (float)sound.volume / UINT8_MAX,
                          sound.attenuation))
        log_debug(&game->services->log, "Static sound %u has no loop", (unsigned)sound.sound);
    return true;
}

bool parse_local_sound(const Message *message)
{
    const Sample *sample = media_sound(&message->game->media, net_read_local_sound(message->in));
    if (sample)
        mixer_play_local(message->game->services->mixer, sample, 1);
    return true;
}

bool parse_music_track(const Message *message)
{
    message->game->music_track = reader_u8(message->in);
    reader_u8(message->in); /* the track to loop, which is always the same one */
    message->result->named_track = true;
    return true;
}
