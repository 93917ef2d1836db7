#include "engine/client/demo/recorder.h"

#include "engine/base/text.h"
#include "engine/client/effects/named_effects.h"
#include "engine/client/parse/mod_stats.h"
#include "engine/console/play_cvars.h"
#include "engine/files/disk.h"
#include "engine/net/demo.h"

#include <errno.h>

static void add_block(Recorder *recorder, const Game *game, Bytes message)
{
    demo_write_block(&recorder->unwritten, &(DemoBlock){game->state.view_angles, message});
}

static void flush_block(Recorder *recorder, const Game *game, Writer *block)
{
    add_block(recorder, game, writer_bytes(block));
    recorder->unwritten.failed |= block->failed;
    writer_clear(block);
}

static void end_stage(Recorder *recorder, const Game *game, Writer *block, uint32_t stage)
{
    writer_u8(block, SVC_SIGNON);
    writer_u8(block, stage);
    flush_block(recorder, game, block);
}

/* The first two stages of a signon. */
static void write_level(Recorder *recorder, const Game *game, Writer *block)
{
    Reader in = reader_over(writer_bytes(&game->setup));
    for (bool first = true; reader_remaining(&in) > 0 && !in.failed; first = false) {
        const size_t size = reader_u32(&in);
        if (block->size > 0 && block->size + size > NET_MAX_SIGNON_BYTES)
            flush_block(recorder, game, block);
        const uint8_t *message = reader_take(&in, size);
        writer_put(block, message, message ? size : 0);
        if (first)
            end_stage(recorder, game, block, 1);
    }
    for (uint32_t effect = 1; effect < game->effects.effectinfo.names.count; effect++) {
        if (block->size + NET_MAX_EFFECT_COMMENT_BYTES > NET_MAX_SIGNON_BYTES)
            flush_block(recorder, game, block);
        named_effects_restate(game, effect, block);
    }
    recorder->unwritten.failed |= game->setup.failed;
    end_stage(recorder, game, block, 2);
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
    write_indexed(out, SVC_MUSIC_TRACK, game->music_track);
    writer_u8(out, (uint32_t)game->music_track);
    for (int style = 0; style < NET_MAX_LIGHT_STYLES; style++) {
        if (game->styles.styles[style].length) {
            write_indexed(out, SVC_LIGHT_STYLE, style);
            writer_text(out, game->styles.styles[style].text);
        }
    }
}

static void write_look(Recorder *recorder, Game *game, Writer *block)
{
    Writer lines = {0};
    game_describe_look(game, SCOPES_LEVEL | SCOPES_RULES, &lines);
    for (const char *line = writer_as_text(&lines), *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        if (block->size + (size_t)(end - line) + 3 > NET_MAX_SIGNON_BYTES)
            flush_block(recorder, game, block);
        writer_u8(block, SVC_STUFF_TEXT);
        writer_put(block, line, (size_t)(end - line) + 1);
        writer_u8(block, 0);
    }
    block->failed |= lines.failed;
    writer_free(&lines);
}

/* The deltas that follow build on these. */
static void write_entities(Recorder *recorder, const Game *game, Writer *block)
{
    const DeltasHeader header = {game->prediction.last_run, (float)game->timeline.latest};
    net_write_deltas_header(block, game->protocol, header);
    net_write_removal(block, 0);
    for (size_t i = 0; i < game->entities.present.count; i++) {
        if (block->size + NET_MAX_DELTA_BYTES > NET_MAX_SIGNON_BYTES) {
            net_write_deltas_end(block);
            flush_block(recorder, game, block);
            net_write_deltas_header(block, game->protocol, header);
        }
        const uint32_t number = game->entities.present.items[i];
        const DeltaEntity *entity = &game->deltas.all.items[number];
        net_write_reset(block, game->protocol, number, &entity->baseline, &entity->state);
    }
    net_write_deltas_end(block);
    flush_block(recorder, game, block);
}

/* Writes a rebuilt signon at the start of the demo, since the server sent its own before recording began. */
static void join_if_running(Recorder *recorder, Game *game)
{
    recorder->has_level = game_is_running(game);
    if (!recorder->has_level)
        return;
    Writer block = {0};
    write_level(recorder, game, &block);
    write_world_state(game, &block);
    write_look(recorder, game, &block);
    flush_block(recorder, game, &block);
    write_player_state(game, &block);
    end_stage(recorder, game, &block, 3);
    if (protocol_has_deltas(game->protocol))
        write_entities(recorder, game, &block);
    writer_free(&block);
}

static bool create_file(Recorder *recorder, Files *files, Error *error)
{
    char path[PATH_SIZE], folder[PATH_SIZE];
    if (!files_write_path(files, recorder->name, path, error))
        return false;
    if (!files_put_aside(files, recorder->name, recorder->log, error))
        return false;
    path_folder(folder, sizeof folder, path);
    recorder->file = disk_make_folders(folder, error) ? disk_open(path, "wb", error) : NULL;
    files_notice(files, recorder->name);
    return recorder->file != NULL;
}

static bool write_failed(const Recorder *recorder, Error *error)
{
    return error_set(error, ERROR_SYSTEM, "%s: cannot write: %s", recorder->name, strerror(errno));
}

/* Flushing keeps the recording if the program crashes. */
static bool write_out(Recorder *recorder, Files *files, Error *error)
{
    Writer *unwritten = &recorder->unwritten;
    if (unwritten->failed)
        return error_set(error, ERROR_MEMORY, "%s: out of memory", recorder->name);
    if (!recorder->file && !create_file(recorder, files, error))
        return false;
    if (fwrite(unwritten->data, 1, unwritten->size, recorder->file) != unwritten->size || fflush(recorder->file) != 0)
        return write_failed(recorder, error);
    writer_clear(unwritten);
    return true;
}

static bool keep_up(Recorder *recorder, Files *files, Error *error)
{
    if (!recorder->has_level || write_out(recorder, files, error))
        return true;
    recorder_free(recorder);
    files_notice(files, recorder->name);
    return false;
}

bool recorder_start(Recorder *recorder, Game *game, const char *name, int track, Error *error)
{
    char path[PATH_SIZE];
    if (!demo_file_name(recorder->name, sizeof recorder->name, name, error) ||
        !files_write_path(game->services->files, recorder->name, path, error))
        return false;
    recorder->recording = true;
    recorder->log = &game->services->log;
    demo_write_header(&recorder->unwritten, track);
    join_if_running(recorder, game);
    return keep_up(recorder, game->services->files, error);
}

/* A server in this process sends packets of any size, which other engines can read only in pieces. */
static void add_packet(Recorder *recorder, const Game *game, Bytes packet)
{
    const size_t limit = game_is_running(game) ? NET_MAX_MESSAGE_BYTES : NET_MAX_SIGNON_BYTES;
    const size_t *ends = game->message_ends.items;
    size_t start = 0;
    for (size_t i = 1; i < game->message_ends.count; i++) {
        if (ends[i] - start > limit) {
            add_block(recorder, game, (Bytes){packet.data + start, ends[i - 1] - start});
            start = ends[i - 1];
        }
    }
    add_block(recorder, game, start ? (Bytes){packet.data + start, packet.size - start} : packet);
}

bool recorder_add(Recorder *recorder, Game *game, Bytes packet, bool began_level, Error *error)
{
    if (!recorder->recording)
        return true;
    recorder->has_level |= began_level;
    if (recorder->has_level)
        add_packet(recorder, game, packet);
    else
        join_if_running(recorder, game);
    return keep_up(recorder, game->services->files, error);
}

bool recorder_finish(Recorder *recorder, Files *files, Error *error)
{
    static const uint8_t goodbye[] = {SVC_DISCONNECT};
    demo_write_block(&recorder->unwritten, &(DemoBlock){.message = {goodbye, sizeof goodbye}});
    const bool written =
        write_out(recorder, files, error) && (disk_sync(recorder->file) || write_failed(recorder, error));
    recorder_free(recorder);
    files_notice(files, recorder->name);
    return written;
}

void recorder_free(Recorder *recorder)
{
    if (recorder->file)
        fclose(recorder->file);
    recorder->file = NULL;
    writer_free(&recorder->unwritten);
    recorder->recording = recorder->has_level = false;
}
