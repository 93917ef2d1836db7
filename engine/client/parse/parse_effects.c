/* The messages that make particles, beams and flashes. */
#include "engine/client/effects/named_effects.h"
#include "engine/client/parse/parse_message.h"
#include "engine/net/extensions/more_temp_entities.h"

bool parse_particles(const Message *message)
{
    Game *game = message->game;
    const ParticleSpray spray = net_read_particles(message->in, game->protocol);
    effects_add_spray(&game->effects, &spray, timeline_event_time(&game->timeline));
    return true;
}

static bool take_message(const Message *message, uint8_t kind)
{
    const EffectMessage note = net_read_darkplaces_effect(message->in, message->game->protocol, kind);
    return named_effects_take_note(message->game, &note, message->error);
}

bool parse_effectinfo_effect(const Message *message)
{
    return take_message(message, message->kind);
}

bool parse_temp_entity(const Message *message)
{
    if (CLIENT_OFFER(message->game, parse_temp_entity, message->in))
        return true;
    Reader ahead = *message->in;
    const uint8_t kind = reader_u8(&ahead);
    if (kind == TEMP_RAIN || kind == TEMP_SNOW)
        return take_message(message, reader_u8(message->in));
    Game *game = message->game;
    const double time = timeline_event_time(&game->timeline);
    MoreTemp temp = {MORE_TEMP_ENTITY};
    if (!net_read_more_temp_entity(message->in, game->protocol, &temp) &&
        !net_read_temp_entity(message->in, game->protocol, &temp.entity, message->error))
        return false;
    if (temp.shown_as == MORE_TEMP_SPRAY)
        effects_add_spray(&game->effects, &temp.spray, time);
    return temp.shown_as != MORE_TEMP_ENTITY ||
           effects_add_temp_entity(&game->effects, &game->media, &temp.entity, time, message->error);
}
