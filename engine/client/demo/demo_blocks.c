#include "engine/client/demo/demo_blocks.h"

#include "engine/client/effects/named_effects.h"
#include "engine/client/parse/mod_stats.h"
#include "engine/console/play_cvars.h"
#include "engine/net/demo.h"
#include "engine/net/extensions/stats.h"

static void add_block(Writer *demo, const Game *game, Bytes message)
{
    demo_write_block(demo, &(DemoBlock){game->state.view_angles, message});
}

static void flush_block(Writer *demo, const Game *game, Writer *block)
{
    add_block(demo, game, writer_bytes(block));
    demo->failed |= block->failed;
    writer_clear(block);
}

static void end_stage(Writer *demo, const Game *game, Writer *block, uint32_t stage)
{
    writer_u8(block, SVC_SIGNON);
    writer_u8(block, stage);
    flush_block(demo, game, block);
}

/* The first two stages of a signon. */
static void write_level(Writer *demo, const Game *game, Writer *block)
{
    Reader in = reader_over(writer_bytes(&game->setup));
    for (bool first = true; reader_remaining(&in) > 0 && !in.failed; first = false) {
        const size_t size = reader_u32(&in);
        if (block->size > 0 && block->size + size > NET_MAX_SIGNON_BYTES)
            flush_block(demo, game, block);
        const uint8_t *message = reader_take(&in, size);
        writer_put(block, message, message ? size : 0);
        if (first)
            end_stage(demo, game, block, 1);
    }
    for (uint32_t effect = 1; effect < game->effects.effectinfo.names.count; effect++) {
        if (block->size + NET_MAX_EFFECT_COMMENT_BYTES > NET_MAX_SIGNON_BYTES)
            flush_block(demo, game, block);
        named_effects_restate(game, effect, block);
    }
    demo->failed |= game->setup.failed;
    end_stage(demo, game, block, 2);
}

static void write_indexed(Writer *out, ServerMessage kind, int index)
{
    writer_u8(out, kind);
    writer_u8(out, (uint32_t)index);
}

static void write_player_state(const Game *game, Writer *out)
{
    const ClientState *state = &game->state;
    writer_u8(out, SVC_SET_VIEW);
    writer_u16(out, (uint32_t)state->view_entity);
    for (int player = 0; player < state->max_players; player++) {
        const PlayerScore *score = &state->scores[player];
        write_indexed(out, SVC_UPDATE_NAME, player);
        writer_text(out, score->name);
        write_indexed(out, SVC_UPDATE_FRAGS, player);
        writer_u16(out, (uint32_t)score->frags);
        write_indexed(out, SVC_UPDATE_COLOURS, player);
        writer_u8(out, (uint32_t)score->shirt << 4 | score->pants);
    }
    for (int stat = STAT_TOTAL_SECRETS; stat <= STAT_MONSTERS; stat++) {
        write_indexed(out, SVC_UPDATE_STAT, stat);
        writer_u32(out, (uint32_t)state->stats[stat]);
    }
    (protocol_has_deltas(game->protocol) ? mod_stats_restate_extended : mod_stats_restate)(state, out);
    if (state->intermission == INTERMISSION_SCORES) {
        writer_u8(out, SVC_INTERMISSION);
    } else if (state->intermission) {
        writer_u8(out, state->intermission == INTERMISSION_FINALE ? SVC_FINALE : SVC_CUTSCENE);
        writer_text(out, state->centre_text);
    }
}

static void write_world_state(Game *game, Writer *out)
{
    net_write_time(out, game->protocol, (float)game->timeline.latest);
    if (game->state.clock_lead != 0)
        net_write_clock_lead(out, game->state.clock_lead);
    write_indexed(out, SVC_MUSIC_TRACK, game->music_track);
    writer_u8(out, (uint32_t)game->music_track);
    for (int style = 0; style < NET_MAX_LIGHT_STYLES; style++) {
        if (game->styles.styles[style].length) {
            write_indexed(out, SVC_LIGHT_STYLE, style);
            writer_text(out, game->styles.styles[style].text);
        }
    }
}

static void write_look(Writer *demo, Game *game, Writer *block, Writer *lines)
{
    writer_clear(lines);
    game_describe_look(game, SCOPES_LEVEL | SCOPES_RULES, lines);
    for (const char *line = writer_as_text(lines), *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        if (block->size + (size_t)(end - line) + 3 > NET_MAX_SIGNON_BYTES)
            flush_block(demo, game, block);
        writer_u8(block, SVC_STUFF_TEXT);
        writer_put(block, line, (size_t)(end - line) + 1);
        writer_u8(block, 0);
    }
    block->failed |= lines->failed;
}

/* The deltas that follow build on these. */
static void write_entities(Writer *demo, const Game *game, Writer *block)
{
    const DeltasHeader header = {game->prediction.last_run, (float)game->timeline.latest};
    net_write_deltas_header(block, game->protocol, header);
    net_write_removal(block, 0);
    for (size_t i = 0; i < game->entities.present.count; i++) {
        if (block->size + NET_MAX_DELTA_BYTES > NET_MAX_SIGNON_BYTES) {
            net_write_deltas_end(block);
            flush_block(demo, game, block);
            net_write_deltas_header(block, game->protocol, header);
        }
        const uint32_t number = game->entities.present.items[i];
        const DeltaEntity *entity = &game->deltas.all.items[number];
        net_write_reset(block, game->protocol, number, &entity->baseline, &entity->state);
    }
    net_write_deltas_end(block);
    flush_block(demo, game, block);
}

static void write_client_quakec_entities(Writer *demo, const Game *game, Writer *block)
{
    for (uint32_t next = 0; CLIENT_OFFER(game, restate_entity, &next, block);)
        if (block->size > NET_MAX_SIGNON_BYTES)
            flush_block(demo, game, block);
    if (block->size > 0 || block->failed)
        flush_block(demo, game, block);
}

void demo_blocks_write_opening(Writer *demo, Game *game, DemoScratch *scratch)
{
    Writer *block = &scratch->block;
    write_level(demo, game, block);
    write_world_state(game, block);
    write_look(demo, game, block, &scratch->lines);
    flush_block(demo, game, block);
    write_player_state(game, block);
    end_stage(demo, game, block, 3);
    if (protocol_has_deltas(game->protocol))
        write_entities(demo, game, block);
    write_client_quakec_entities(demo, game, block);
}

void demo_blocks_write_ending(Writer *demo)
{
    static const uint8_t goodbye[] = {SVC_DISCONNECT};
    demo_write_block(demo, &(DemoBlock){.message = {goodbye, sizeof goodbye}});
}

void demo_scratch_free(DemoScratch *scratch)
{
    writer_free(&scratch->block);
    writer_free(&scratch->lines);
}

/* A server in this process sends packets of any size, which other engines can read only in pieces. */
void demo_blocks_write_packet(Writer *demo, const Game *game, Bytes packet)
{
    const size_t limit = game_is_running(game) ? NET_MAX_MESSAGE_BYTES : NET_MAX_SIGNON_BYTES;
    const size_t *ends = game->message_ends.items;
    size_t start = 0;
    for (size_t i = 1; i < game->message_ends.count; i++) {
        if (ends[i] - start > limit) {
            add_block(demo, game, (Bytes){packet.data + start, ends[i - 1] - start});
            start = ends[i - 1];
        }
    }
    add_block(demo, game, start ? (Bytes){packet.data + start, packet.size - start} : packet);
}
