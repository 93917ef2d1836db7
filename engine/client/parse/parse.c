#include "engine/client/parse/parse.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/client/parse/parse_message.h"
#include "engine/client/parse/player_messages.h"
#include "engine/console/console.h"
#include "engine/console/play_cvars.h"
#include "engine/net/effect_messages.h"
#include "engine/sound/mixer.h"

static const char *read_localized(const Message *message)
{
    return localization_text(message->game->services->localization, reader_text(message->in));
}

static double now(const Message *message)
{
    return timeline_event_time(&message->game->timeline);
}

static bool on_nothing(const Message *message)
{
    return true;
}

static bool on_disconnect(const Message *message)
{
    if (parse_is_distant(message->parser)) {
        log_info(&message->game->services->log, "The server has ended the connection");
        message->parser->farewell.was_said = true;
    }
    message->result->ended = true;
    return true;
}

static bool on_version(const Message *message)
{
    return protocol_check((Protocol){.version = reader_i32(message->in)}, message->error);
}

static bool on_server_info(const Message *message)
{
    enum { MOST_LEVELS_IN_PACKET = 4 };
    if (message->result->levels_begun++ == MOST_LEVELS_IN_PACKET)
        return error_set(message->error, ERROR_LIMIT, "is past the limit of %d levels begun in one packet",
                         MOST_LEVELS_IN_PACKET);
    Game *game = message->game;
    ServerInfo info;
    if (!net_read_server_info(message->in, &info, message->error))
        return false;
    if (parse_must_wait(message, &info))
        return true;
    info.level_name = localization_text(game->services->localization, info.level_name);
    /* A server in this process has done it already, before its game code set the new level's. */
    if (!message->parser->server->link || !message->parser->server->link->local)
        play_cvars_end(game->services->console, SCOPES_LEVEL);
    if (!game_begin_level(game, &info, message->in, message->error))
        return false;
    char title[CHARSET_GROWTH * LEVEL_NAME_SIZE];
    log_info(&game->services->log, "\n%s", charset_from_game(title, sizeof title, game->state.level_name));
    log_debug(&game->services->log, "Using protocol %d", info.protocol.version);
    return true;
}

static bool on_nehahra_fog(const Message *message)
{
    /* Nehahra's fog lets through exp(-(density × depth / 100)²), where ours divides by 64. */
    const float density_scale = 64.0f / 100;
    Atmosphere *atmosphere = &message->game->atmosphere;
    SceneFog fog = {0, atmosphere->fog.colour};
    if (reader_u8(message->in)) {
        fog.density = net_read_float(message->in) * density_scale;
        for (int i = 0; i < 3; i++)
            fog.colour.v[i] = (float)reader_u8(message->in) / UINT8_MAX;
    }
    atmosphere_fade_fog(atmosphere, fog.density, fog.colour, 0);
    return true;
}

static bool on_signon(const Message *message)
{
    const int stage = reader_u8(message->in);
    if (message->parser->waiting.is_waiting)
        return true;
    if (stage <= message->game->signon || stage > NET_SIGNON_STAGES)
        return error_set(message->error, ERROR_FORMAT, "stage %d after stage %d", stage, message->game->signon);
    const bool asks_to_spawn = stage >= 2 && message->game->signon < 2;
    message->game->signon = stage;
    string_commands_answer_signon(message->parser->string_commands, stage);
    if (asks_to_spawn)
        CLIENT_TELL(message->game, begin_level);
    return true;
}

static bool on_precache(const Message *message)
{
    const uint32_t index = reader_u16(message->in);
    const char *name = reader_text(message->in);
    if (message->parser->waiting.is_waiting)
        return true;
    if (protocol_has_deltas(message->game->protocol) && (index & NET_PRECACHE_EFFECT))
        return parse_effect_precache(message, index - NET_PRECACHE_EFFECT, name);
    if (name[0] && parse_is_distant(message->parser))
        waiting_level_note_late(&message->parser->waiting, &message->game->media, index, name);
    return !name[0] || (index & NET_PRECACHE_SOUND ? media_add_sound : media_add_model)(
                           &message->game->media, index % NET_PRECACHE_SOUND, name, message->error);
}

static bool on_time(const Message *message)
{
    game_begin_update(message->game, net_read_time(message->in, message->game->protocol));
    return true;
}

static bool on_update(const Message *message)
{
    Game *game = message->game;
    const UpdateHeader header = net_read_update_header(message->in, game->protocol, message->kind);
    Entity *entity = entities_reach(&game->entities, header.number, message->error);
    if (!entity)
        return false;
    EntityUpdate update;
    net_read_update(message->in, game->protocol, header, &entity->baseline, &update);
    /* Among deltas, only game code would write one, and nothing would remove its entity. */
    if (protocol_has_deltas(game->protocol))
        return true;
    if (!entities_apply_update(&game->entities, entity, &update, &game->timeline))
        return error_out_of_memory(message->error);
    if (header.number == (uint32_t)game->state.view_entity)
        player_follow_entity(game, entity);
    if (game->signon == NET_SIGNON_STAGES - 1)
        game->signon = NET_SIGNON_STAGES;
    return true;
}

static bool on_baseline(const Message *message)
{
    Game *game = message->game;
    EntityState state;
    const uint32_t number = net_read_baseline(message->in, game->protocol, message->kind, &state);
    if (protocol_has_deltas(game->protocol)) {
        DeltaEntity *delta = delta_entities_reach(&game->deltas, &game->entities, number, message->error);
        if (delta)
            delta->baseline = (DeltaState){state};
        return delta != NULL;
    }
    Entity *entity = entities_reach(&game->entities, number, message->error);
    if (entity)
        entity->baseline = state;
    return entity != NULL;
}

static bool on_static(const Message *message)
{
    Game *game = message->game;
    const EntityState state = net_read_static(message->in, game->protocol, message->kind);
    return static_entities_add(&game->statics, &game->media, &state) || error_out_of_memory(message->error);
}

static bool on_set_view(const Message *message)
{
    message->game->state.view_entity = reader_u16(message->in);
    return true;
}

static bool on_set_angle(const Message *message)
{
    player_force_aim(message->game, net_read_angles(message->in, message->game->protocol));
    return true;
}

static bool on_client_data(const Message *message)
{
    const ClientData data = net_read_client_data(message->in, message->game->protocol);
    if (!message->in->failed)
        player_set_data(message->game, &data);
    return true;
}

static bool on_tally(const Message *message)
{
    const Stat stat = message->kind == SVC_KILLED_MONSTER ? STAT_MONSTERS : STAT_SECRETS;
    player_set_stat(message->game, stat, int_min(message->game->state.stats[stat], INT32_MAX - 1) + 1);
    return true;
}

static bool on_damage(const Message *message)
{
    const Damage damage = net_read_damage(message->in, message->game->protocol);
    if (!CLIENT_OFFER(message->game, parse_damage, &damage))
        player_take_damage(message->game, &damage);
    return true;
}

static bool on_score(const Message *message)
{
    ClientState *state = &message->game->state;
    const int player = reader_u8(message->in);
    if (player >= state->max_players)
        return error_set(message->error, ERROR_FORMAT, "player %d in a game for %d", player + 1, state->max_players);
    PlayerScore *score = &state->scores[player];
    if (message->kind == SVC_UPDATE_NAME) {
        text_copy(score->name, sizeof score->name, reader_text(message->in));
    } else if (message->kind == SVC_UPDATE_FRAGS) {
        score->frags = reader_i16(message->in);
    } else {
        const uint8_t colours = reader_u8(message->in);
        score->shirt = colours >> 4;
        score->pants = colours & 15;
    }
    return true;
}

static bool on_print(const Message *message)
{
    const char *text = read_localized(message);
    if (message->game->seeking || message->parser->waiting.is_replaying ||
        CLIENT_OFFER(message->game, parse_print, text))
        return true;
    const ClientServices *services = message->game->services;
    if (*text == CHARSET_CHAT_MARK) {
        if (services->mixer)
            mixer_play_local(services->mixer, message->game->media.held.engine_sounds[SOUND_CHAT], 1);
        log_text(&services->log, text); /* as it was typed */
        return true;
    }
    Writer spare = {0};
    text = charset_without_colours(&spare, text);
    log_text(&services->log, text);
    text_copy(message->parser->farewell.reason, FAREWELL_SIZE, text);
    writer_free(&spare);
    return true;
}

static bool on_centre_print(const Message *message)
{
    ClientState *state = &message->game->state;
    const char *text = read_localized(message);
    if (message->kind == SVC_CENTRE_PRINT && CLIENT_OFFER(message->game, parse_centre_print, text))
        return true;
    text_copy(state->centre_text, sizeof state->centre_text, text);
    state->centre_time = now(message);
    return true;
}

static bool on_intermission(const Message *message)
{
    ClientState *state = &message->game->state;
    state->completed_time = now(message) - state->clock_lead;
    if (message->kind == SVC_INTERMISSION) {
        state->intermission = INTERMISSION_SCORES;
        state->centre_text[0] = '\0';
        return true;
    }
    state->intermission = message->kind == SVC_FINALE ? INTERMISSION_FINALE : INTERMISSION_CUTSCENE;
    return on_centre_print(message);
}

static bool on_sell_screen(const Message *message)
{
    console_queue(message->game->services->console, SOURCE_SERVER, "help");
    return true;
}

static bool on_pause(const Message *message)
{
    message->game->state.paused = reader_u8(message->in) != 0;
    return true;
}

static bool on_light_style(const Message *message)
{
    const uint8_t index = reader_u8(message->in);
    light_styles_set(&message->game->styles, index, reader_text(message->in));
    return true;
}

static bool on_bonus_flash(const Message *message)
{
    tint_flash_bonus(&message->game->tint);
    return true;
}

static bool on_skybox(const Message *message)
{
    atmosphere_set_sky(&message->game->atmosphere, reader_text(message->in));
    return true;
}

static bool on_fog(const Message *message)
{
    float shares[4];
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        shares[i] = (float)reader_u8(message->in) / UINT8_MAX;
    atmosphere_fade_fog(&message->game->atmosphere, shares[0], vec3(shares[1], shares[2], shares[3]),
                        (float)reader_i16(message->in) / 100);
    return true;
}

/* For achievements and Nehahra's pictures, which we have nowhere to show. */
static bool on_unused_text(const Message *message)
{
    log_debug(&message->game->services->log, "Passing over message %d, \"%s\"", message->kind,
              reader_text(message->in));
    if (message->kind == SVC_SHOW_PICTURE) {
        reader_text(message->in);
        reader_skip(message->in, 2);
    }
    return true;
}

enum {
    NEEDS_NO_LEVEL = 1 << 0,
    BUILDS_LEVEL = 1 << 1, /* what it says holds until the level ends */
};

enum { MAX_SETUP_BYTES = 16 << 20 };

typedef struct {
    const char *name;
    bool (*handle)(const Message *message);
    unsigned traits;
} Handler;

static const Handler update_handler = {"entity update", on_update};

static const Handler handlers[] = {
    [SVC_NOP] = {"nop", on_nothing, NEEDS_NO_LEVEL},
    [SVC_DISCONNECT] = {"disconnect", on_disconnect, NEEDS_NO_LEVEL},
    [SVC_UPDATE_STAT] = {"updatestat", parse_stat},
    [SVC_VERSION] = {"version", on_version, NEEDS_NO_LEVEL},
    [SVC_SET_VIEW] = {"setview", on_set_view},
    [SVC_SOUND] = {"sound", parse_sound},
    [SVC_TIME] = {"time", on_time},
    [SVC_PRINT] = {"print", on_print, NEEDS_NO_LEVEL},
    [SVC_STUFF_TEXT] = {"stufftext", parse_stuff_text, NEEDS_NO_LEVEL},
    [SVC_SET_ANGLE] = {"setangle", on_set_angle},
    [SVC_SERVER_INFO] = {"serverinfo", on_server_info, NEEDS_NO_LEVEL | BUILDS_LEVEL},
    [SVC_LIGHT_STYLE] = {"lightstyle", on_light_style},
    [SVC_UPDATE_NAME] = {"updatename", on_score},
    [SVC_UPDATE_FRAGS] = {"updatefrags", on_score},
    [SVC_CLIENT_DATA] = {"clientdata", on_client_data},
    [SVC_STOP_SOUND] = {"stopsound", parse_stop_sound},
    [SVC_UPDATE_COLOURS] = {"updatecolors", on_score},
    [SVC_PARTICLE] = {"particle", parse_particles},
    [SVC_DAMAGE] = {"damage", on_damage},
    [SVC_STATIC] = {"spawnstatic", on_static, BUILDS_LEVEL},
    [SVC_BASELINE] = {"spawnbaseline", on_baseline, BUILDS_LEVEL},
    [SVC_TEMP_ENTITY] = {"temp_entity", parse_temp_entity},
    [SVC_SET_PAUSE] = {"setpause", on_pause, NEEDS_NO_LEVEL},
    [SVC_SIGNON] = {"signonnum", on_signon},
    [SVC_CENTRE_PRINT] = {"centerprint", on_centre_print, NEEDS_NO_LEVEL},
    [SVC_KILLED_MONSTER] = {"killedmonster", on_tally},
    [SVC_FOUND_SECRET] = {"foundsecret", on_tally},
    [SVC_STATIC_SOUND] = {"spawnstaticsound", parse_static_sound, BUILDS_LEVEL},
    [SVC_INTERMISSION] = {"intermission", on_intermission},
    [SVC_FINALE] = {"finale", on_intermission},
    [SVC_MUSIC_TRACK] = {"cdtrack", parse_music_track, NEEDS_NO_LEVEL},
    [SVC_SELL_SCREEN] = {"sellscreen", on_sell_screen},
    [SVC_CUTSCENE] = {"cutscene", on_intermission},
    [SVC_SHOW_PICTURE] = {"showlmp", on_unused_text},
    [SVC_HIDE_PICTURE] = {"hidelmp", on_unused_text},
    [SVC_SKYBOX] = {"skybox", on_skybox},
    [SVC_BONUS_FLASH] = {"bf", on_bonus_flash},
    [SVC_FOG] = {"fog", on_fog},
    [SVC_BASELINE_WIDE] = {"spawnbaseline2", on_baseline, BUILDS_LEVEL},
    [SVC_STATIC_WIDE] = {"spawnstatic2", on_static, BUILDS_LEVEL},
    [SVC_STATIC_SOUND_WIDE] = {"spawnstaticsound2", parse_static_sound, BUILDS_LEVEL},
    [SVC_DOWNLOAD_DATA] = {"downloaddata", parse_download_data},
    [SVC_NEHAHRA_FOG] = {"nehahra fog", on_nehahra_fog},
    [SVC_ACHIEVEMENT] = {"achievement", on_unused_text},
    [SVC_PRECACHE] = {"precache", on_precache, BUILDS_LEVEL},
    [SVC_LOCAL_SOUND] = {"localsound", parse_local_sound},
    [SVC_CSQC_ENTITIES] = {"csqcentities", parse_csqc_message},
    [SVC_CSQC_EVENT] = {"cgamepacket", parse_csqc_message},
    [SVC_TRAIL_PARTICLES] = {"trailparticles", parse_effectinfo_effect},
    [SVC_POINT_PARTICLES] = {"pointparticles", parse_effectinfo_effect},
    [SVC_ONE_POINT_PARTICLE] = {"pointparticles1", parse_effectinfo_effect},
};

/* With PEXT2_REPLACEMENTDELTAS, these come before the others. */
static const Handler extended_handlers[] = {
    [SVC_STATIC_DELTA] = {"fte_spawnstatic2", parse_static_delta, BUILDS_LEVEL},
    [SVC_STAT_BYTE] = {"updatestatbyte", parse_stat},
    [SVC_BASELINE_DELTA] = {"fte_spawnbaseline2", parse_baseline_delta, BUILDS_LEVEL},
    [SVC_STAT_TEXT] = {"updatestatstring", parse_stat},
    [SVC_STAT_FLOAT] = {"updatestatfloat", parse_stat},
    [SVC_VOICE] = {"voicechat", parse_voice},
    [SVC_TURN_ANGLE] = {"setangledelta", parse_turn_angle},
    [SVC_ENTITY_DELTAS] = {"updateentities", parse_entity_deltas},
};

static const Handler *handler_of(Protocol protocol, uint8_t kind)
{
    if (kind & SVC_ENTITY_UPDATE)
        return &update_handler;
    if (protocol_has_deltas(protocol) && kind < COUNT_OF(extended_handlers) && extended_handlers[kind].handle)
        return &extended_handlers[kind];
    return kind < COUNT_OF(handlers) && handlers[kind].handle ? &handlers[kind] : NULL;
}

bool parse_packet(Parser *parser, Bytes packet, bool trace, ParseResult *result, Error *error)
{
    Reader in = reader_over(packet);
    Message message = {parser, parser->game, &in, .result = result, .error = error};
    const char *last_name = "the start of a packet";
    *result = (ParseResult){0};
    parser->farewell = (Farewell){0};
    size_t kept_start = 0;
    message.game->message_ends.count = 0;
    while (reader_remaining(&in) > 0 && !result->ended) {
        const size_t start = in.at;
        message.kind = reader_u8(&in);
        const Handler *handler = handler_of(message.game->protocol, message.kind);
        if (!handler)
            return error_set(error, ERROR_FORMAT, "unknown message %d after %s", message.kind, last_name);
        if (trace)
            log_info(&message.game->services->log, "%5zu %s", start, handler->name);
        if (parser->waiting.is_waiting && !waiting_level_can_read(message.kind))
            break;
        kept_start = message.kind == SVC_SERVER_INFO ? start : kept_start;
        if (!(handler->traits & NEEDS_NO_LEVEL) && !message.game->media.world && !parser->waiting.is_waiting)
            return error_set(error, ERROR_FORMAT, "%s comes before any level", handler->name);
        const bool handled = handler->handle(&message);
        if (in.failed)
            return error_set(error, ERROR_FORMAT, "%s is cut short", handler->name);
        if (!handled)
            return message.kind == SVC_SERVER_INFO ? false : error_in(error, "%s", handler->name);
        if (handler->traits & BUILDS_LEVEL)
            game_keep_message(message.game, (Bytes){packet.data + start, in.at - start});
        if (message.game->setup.size > MAX_SETUP_BYTES)
            return error_set(error, ERROR_LIMIT,
                             "the level's precaches, baselines and statics are past the limit of %d MiB",
                             MAX_SETUP_BYTES >> 20);
        if (packet.size > NET_MAX_SIGNON_BYTES && !array_push(&message.game->message_ends, in.at))
            return error_out_of_memory(error);
        last_name = handler->name;
    }
    return !parser->waiting.is_waiting || (result->had_block && !result->levels_begun) ||
           waiting_level_keep(&parser->waiting, (Bytes){packet.data + kept_start, packet.size - kept_start}, error);
}
