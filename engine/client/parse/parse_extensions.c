/* The messages that FTE's extensions add. */
#include "engine/base/text.h"
#include "engine/client/effects/named_effects.h"
#include "engine/client/parse/mod_stats.h"
#include "engine/client/parse/parse_message.h"
#include "engine/client/parse/player_messages.h"
#include "engine/net/extensions/stats.h"

bool parse_stat(const Message *message)
{
    Game *game = message->game;
    const StatMessage stat = net_read_stat(message->in, message->kind);
    if (stat.text)
        mod_stats_set_text(&game->state, stat.index, stat.text);
    else
        player_set_sent_stat(game, stat.index, stat.whole, stat.number);
    return true;
}

bool parse_effect_precache(const Message *message, uint32_t index, const char *name)
{
    EffectMessage note = {EFFECT_MESSAGE_NAME, index};
    text_copy(note.name, sizeof note.name, name);
    return index >= NET_MAX_EFFECTS || !net_is_effect_name(name) ||
           named_effects_take_note(message->game, &note, message->error);
}

bool parse_baseline_delta(const Message *message)
{
    Game *game = message->game;
    DeltaState state;
    const uint32_t number = net_read_baseline_delta(message->in, game->protocol, &state);
    DeltaEntity *delta = delta_entities_reach(&game->deltas, &game->entities, number, message->error);
    if (delta)
        delta->baseline = state;
    return delta != NULL;
}

bool parse_static_delta(const Message *message)
{
    Game *game = message->game;
    const DeltaState read = net_read_static_delta(message->in, game->protocol);
    const EntityState state = delta_entities_shown(&read);
    return static_entities_add(&game->statics, &game->media, &state) || error_out_of_memory(message->error);
}

static bool read_entries(const Message *message)
{
    Game *game = message->game;
    for (DeltaEntry entry; net_read_delta_entry(message->in, &entry);) {
        if (entry.removed && entry.number == 0) {
            delta_entities_remove_all(&game->deltas, &game->entities);
        } else if (entry.removed) {
            delta_entities_remove(&game->deltas, &game->entities, entry.number);
        } else {
            DeltaEntity *delta = delta_entities_reach(&game->deltas, &game->entities, entry.number, message->error);
            if (!delta)
                return false;
            net_read_delta(message->in, game->protocol, &delta->baseline, &delta->state);
            if (!delta_entities_show(&game->deltas, &game->entities, entry.number, &game->timeline))
                return error_out_of_memory(message->error);
        }
    }
    return true;
}

bool parse_entity_deltas(const Message *message)
{
    Game *game = message->game;
    const DeltasHeader header = net_read_deltas_header(message->in, game->protocol);
    const bool is_new = header.time != game->timeline.latest;
    if (is_new)
        game_begin_update(game, header.time);
    if (!read_entries(message))
        return false;
    /* A packet from the last level may come late. Its entities must not stay for good. */
    if (game->signon < NET_SIGNON_STAGES - 1) {
        delta_entities_remove_all(&game->deltas, &game->entities);
        return true;
    }
    game->signon = NET_SIGNON_STAGES;
    game->prediction.last_run = header.last_move;
    game->prediction.has_news = true;
    server_link_acknowledge(message->parser->server);
    player_follow_deltas(game, is_new);
    return true;
}

bool parse_turn_angle(const Message *message)
{
    Game *game = message->game;
    const Vec3 turn = net_read_angles(message->in, protocol_with_fine_angles(game->protocol));
    if (!game->state.demo)
        game->state.view_angles = vec3_add(game->state.view_angles, turn);
    return true;
}

/* We never ask for voice, but a demo of another engine may have it. */
bool parse_voice(const Message *message)
{
    reader_skip(message->in, 3);
    reader_skip(message->in, reader_u16(message->in));
    return true;
}

/* Only the game code that it is meant for knows such a message's length. */
bool parse_csqc_message(const Message *message)
{
    const ClientHooks *hooks = &message->game->hooks;
    if (!hooks->user)
        return error_set(message->error, ERROR_UNSUPPORTED, "is for a mod's client game code, which is not running");
    return (message->kind == SVC_CSQC_EVENT ? hooks->parse_event : hooks->parse_entities)(hooks->user, message->in,
                                                                                          message->error);
}
