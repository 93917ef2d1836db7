#include "engine/server/history/history.h"

#include "engine/console/play_cvars.h"
#include "engine/server/server_private.h"
#include "engine/server/snapshot.h"

#include <stdlib.h>
#include <string.h>

/* A keyframe is taken when the ticks since the last have cost so many times what it does. That bounds both its share of
 * play, and the wait for those ticks to run again. */
static const double ticks_per_keyframe_cost = 30, least_keyframe_seconds = 0.5, most_keyframe_seconds = 16;
/* Pressing the key runs the newest ticks again all at once, so where ticks are slow there are interim keyframes too.
 * They are earned in the same way. Only the last few are kept, and only if the history has room for many. */
static const double least_interim_cost = 0.01;
enum { KEPT_INTERIMS = 3, INTERIM_SHARE = 16 };
/* The memory for the next keyframe is made ready over so many ticks. */
enum { TOUCHING_TICKS = 12 };

static double real_time(const Level *level)
{
    return clock_seconds(&level->server->services.clock);
}

void history_destroy(Level *level)
{
    LevelHistory *history = level->history;
    if (!history)
        return;
    block_pool_free(&history->pool);
    writer_free(&history->cvars);
    writer_free(&history->entry);
    writer_free(&history->keyframe);
    array_free(&history->signon.all);
    writer_free(&history->replayed);
    free(history);
    level->history = NULL;
}

bool server_keep_history(Server *server, double seconds, size_t budget)
{
    Level *level = server->level;
    if (!level)
        return true;
    if (level->history && (seconds <= 0 || level->history->budget != budget))
        history_destroy(level);
    if (seconds <= 0)
        return true;
    if (!level->history) {
        level->history = calloc(1, sizeof *level->history);
        if (!level->history || !block_pool_init(&level->history->pool, budget)) {
            history_destroy(level);
            return false;
        }
    }
    level->history->seconds = seconds;
    level->history->budget = budget;
    return true;
}

ServerHistory server_history(const Server *server)
{
    LevelHistory *history = server->level ? server->level->history : NULL;
    if (!history)
        return (ServerHistory){0};
    return (ServerHistory){history->count > 0 ? history_segment(history, 0)->moment : history->moment, history->moment,
                           block_pool_bytes_in_use(&history->pool), history->took_keyframe};
}

static void keep_keyframes(LevelHistory *history, HistorySegment *segment, uint32_t count)
{
    while (segment->keyframe_count > count)
        block_pool_release(&history->pool, &segment->keyframes[--segment->keyframe_count]);
}

static void release_segment(LevelHistory *history, size_t index)
{
    keep_keyframes(history, history_segment(history, index), 0);
    block_pool_release(&history->pool, &history_segment(history, index)->journal);
    history->count--;
}

static void drop_oldest(LevelHistory *history)
{
    release_segment(history, 0);
    history->first = (history->first + 1) % HISTORY_SEGMENTS;
}

static void drop_all(LevelHistory *history)
{
    while (history->count > 0)
        drop_oldest(history);
}

/* False if there were none. */
static bool drop_spare_keyframes(LevelHistory *history)
{
    const size_t bytes = block_pool_bytes_in_use(&history->pool);
    for (size_t index = 0; index < history->count; index++)
        keep_keyframes(history, history_segment(history, index), 1);
    return block_pool_bytes_in_use(&history->pool) < bytes;
}

/* `chain` is the newest segment's. Older ones give way to it, and at last that one goes too. */
static void store(LevelHistory *history, BlockChain *chain, Bytes bytes)
{
    while (history->count > 0 && !block_pool_append(&history->pool, chain, bytes))
        if (!drop_spare_keyframes(history))
            drop_oldest(history);
}

/* True if they are not as the journal has them. */
static bool look_at_cvars(LevelHistory *history, const Console *console)
{
    if (history->cvars.size > 0 && history->cvar_changes == play_cvars_count_changes(console))
        return false;
    history->cvar_changes = play_cvars_count_changes(console);
    writer_clear(&history->cvars);
    play_cvars_write_snapshot(console, &history->cvars);
    return true;
}

/* False when memory runs out. */
static bool write_keyframe(Level *level)
{
    LevelHistory *history = level->history;
    Writer *out = &history->keyframe;
    writer_clear(out);
    look_at_cvars(history, level->server->services.console);
    writer_put_sized(out, writer_bytes(&history->cvars));
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        writer_put(out, &client->wish, sizeof client->wish);
    snapshot_take(level, out);
    return !out->failed && !history->cvars.failed;
}

static void join_old_interim(LevelHistory *history)
{
    if (history->count <= KEPT_INTERIMS)
        return;
    const size_t index = history->count - KEPT_INTERIMS;
    HistorySegment *interim = history_segment(history, index), *before = history_segment(history, index - 1);
    if (!interim->is_interim)
        return;
    block_pool_read(&history->pool, interim->journal, &history->replayed);
    if (history->replayed.failed)
        return;
    release_segment(history, index);
    for (size_t later = index; later < history->count; later++)
        *history_segment(history, later) = *history_segment(history, later + 1);
    keep_keyframes(history, before, 1);
    before->most_keyframes = 0;
    /* There is room in the blocks that were just released. */
    store(history, &before->journal, writer_bytes(&history->replayed));
}

static void begin_segment(Level *level, bool is_interim)
{
    LevelHistory *history = level->history;
    const double time = level->sim.time, began = real_time(level);
    if (!is_interim)
        history->keyframe_time = time;
    history->ticks_cost = 0;
    history->took_keyframe = true;
    if (history->count > 0 && history_segment(history, history->count - 1)->moment == history->moment)
        release_segment(history, history->count - 1);
    while (history->count == HISTORY_SEGMENTS ||
           (history->count > 1 && history_segment(history, 1)->time <= time - history->seconds))
        drop_oldest(history);
    join_old_interim(history);

    if (!write_keyframe(level)) {
        drop_all(history);
        return;
    }
    HistorySegment *segment = history_segment(history, history->count++);
    *segment = (HistorySegment){history->moment, time, .is_interim = is_interim, .keyframe_count = 1};
    store(history, &segment->keyframes[0], writer_bytes(&history->keyframe));
    /* One that was interrupted says little about the next. */
    const double cost = real_time(level) - began;
    history->keyframe_cost = history->keyframe_cost > 0 ? fmin(cost, 2 * history->keyframe_cost) : cost;
}

void history_add_keyframe(Level *level, HistorySegment *segment)
{
    LevelHistory *history = level->history;
    BlockChain *chain = &segment->keyframes[segment->keyframe_count];
    /* The segment before this one stays, since the host may be about to ask for it. */
    const bool is_written = write_keyframe(level);
    while (is_written && !block_pool_append(&history->pool, chain, writer_bytes(&history->keyframe)) &&
           history->count > 2 && history_segment(history, 1)->moment < segment->moment)
        drop_oldest(history);
    if (chain->size > 0)
        segment->keyframe_count++;
    else
        segment->most_keyframes = segment->keyframe_count;
}

/* Those up to and at `moment`. */
static uint32_t count_keyframes(const HistorySegment *segment, uint32_t moment)
{
    return segment->keyframe_count == 1
               ? 1
               : (uint32_t)size_min((moment - segment->moment) / segment->spacing + 1, segment->keyframe_count);
}

Reader history_restore_keyframe(Level *level, HistorySegment *segment, uint32_t *moment)
{
    LevelHistory *history = level->history;
    const uint32_t index = count_keyframes(segment, *moment) - 1;
    *moment = segment->moment + index * segment->spacing;
    block_pool_read(&history->pool, segment->keyframes[index], &history->keyframe);
    block_pool_read(&history->pool, segment->journal, &history->replayed);
    if (history->keyframe.failed || history->replayed.failed) {
        qc_fault(level->qc, "out of memory");
        return (Reader){0};
    }
    Reader in = reader_over(writer_bytes(&history->keyframe));
    play_cvars_read_snapshot(level->server->services.console, reader_take_sized(&in));
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        reader_copy(&in, &client->wish, sizeof client->wish);
    snapshot_restore(level, (Bytes){in.bytes.data + in.at, reader_remaining(&in)});

    Reader journal = reader_over(writer_bytes(&history->replayed));
    for (uint32_t skipped = segment->moment; skipped < *moment; skipped++)
        reader_take_sized(&journal);
    return journal;
}

void history_forget_after(LevelHistory *history, uint32_t moment)
{
    while (history->count > 1 && history_segment(history, history->count - 1)->moment > moment)
        release_segment(history, history->count - 1);
    HistorySegment *last = history_segment(history, history->count - 1);
    keep_keyframes(history, last, count_keyframes(last, moment));
    history->moment = moment;
}

void history_cut_journal(LevelHistory *history, size_t size)
{
    BlockChain *journal = &history_segment(history, history->count - 1)->journal;
    block_pool_release(&history->pool, journal);
    store(history, journal, (Bytes){history->replayed.data, size});
}

Writer history_lend_room(Level *level)
{
    if (!level->history)
        return (Writer){0};
    Writer room = level->history->keyframe;
    level->history->keyframe = (Writer){0};
    writer_clear(&room);
    return room;
}

void history_take_back_room(Level *level, Writer *room)
{
    if (level->history && !level->history->keyframe.data) {
        level->history->keyframe = *room;
        *room = (Writer){0};
    }
}

/* An entry starts with room for its size. */
static void add_entry(LevelHistory *history)
{
    writer_patch_u32(&history->entry, 0, (uint32_t)(history->entry.size - sizeof(uint32_t)));
    if (history->count > 0)
        store(history, &history_segment(history, history->count - 1)->journal, writer_bytes(&history->entry));
    history->moment++;
}

/* 0 while anyone is joining or leaving. */
static uint32_t list_players(const Level *level)
{
    uint32_t players = 0;
    for (ServerClient *client = NULL; level_next_client(level, &client);) {
        if (client->stage != CLIENT_PLAYING || client->leaving)
            return 0;
        players |= 1U << client->entity;
    }
    return players;
}

/* A connection cannot be taken back, so the history starts afresh when a player joins or leaves. */
bool history_follow_players(Level *level)
{
    LevelHistory *history = level->history;
    const uint32_t players = list_players(level);
    if (players != history->players) {
        drop_all(history);
        history_note_change(level);
    }
    history->players = players;
    return players != 0;
}

/* One that can wait does so while a save has borrowed its room. */
static bool is_keyframe_earned(const LevelHistory *history)
{
    return history->keyframe.data && history->ticks_cost >= ticks_per_keyframe_cost * history->keyframe_cost;
}

static bool is_keyframe_due(const LevelHistory *history, double time)
{
    const bool is_earned = is_keyframe_earned(history);
    return history->keyframe_time == 0 ||
           time - history->keyframe_time >= (is_earned ? least_keyframe_seconds : most_keyframe_seconds);
}

/* A change of cvars just before a keyframe is noted only there, so such a keyframe could not be dropped. */
static bool is_interim_due(LevelHistory *history, const Console *console)
{
    return is_keyframe_earned(history) && history->ticks_cost >= least_interim_cost && history->count > 0 &&
           history_segment(history, history->count - 1)->keyframes[0].size <= history->budget / INTERIM_SHARE &&
           history->cvar_changes == play_cvars_count_changes(console);
}

void history_begin_tick(Level *level, double step)
{
    LevelHistory *history = level->history;
    if (!history)
        return;
    history->took_keyframe = false;
    if (!history_follow_players(level) || step <= 0 || level->sim.paused)
        return;
    const bool is_lasting = is_keyframe_due(history, level->sim.time);
    if (is_lasting || is_interim_due(history, level->server->services.console))
        begin_segment(level, !is_lasting);
    if (!signon_marks_note(&history->signon, level, history->moment))
        drop_all(history);
    history->tick_began = real_time(level);
    history->is_noting = true;
    writer_clear(&history->entry);
    writer_u32(&history->entry, 0);
    const bool cvars_changed = look_at_cvars(history, level->server->services.console);
    writer_put_sized(&history->entry, cvars_changed ? writer_bytes(&history->cvars) : (Bytes){0});
    writer_put(&history->entry, &step, sizeof step);
}

static void note_input(Level *level, const ServerClient *client, HistoryInput kind, Bytes input)
{
    LevelHistory *history = level->history;
    if (!history || !history->is_noting || client->is_bot)
        return;
    writer_u8(&history->entry, client->entity);
    writer_u8(&history->entry, kind);
    writer_put_sized(&history->entry, input);
}

void history_note_move(Level *level, const ServerClient *client, const MoveCommand *move)
{
    note_input(level, client, HISTORY_MOVE, (Bytes){(const uint8_t *)move, sizeof *move});
}

void history_note_message(Level *level, const ServerClient *client, Bytes message)
{
    note_input(level, client, HISTORY_MESSAGE, message);
}

/* A tick that ends a pause has no entry, so nothing leads from the moment before it to the one after. The keyframe that
 * follows stands in for both. */
void history_end_tick(Level *level, bool time_passed)
{
    LevelHistory *history = level->history;
    if (!history)
        return;
    if (history->entry.failed || history->cvars.failed)
        drop_all(history);
    if (history->is_noting && time_passed)
        add_entry(history);
    else
        history_note_change(level);
    history->ticks_cost += history->is_noting ? real_time(level) - history->tick_began : 0;
    if (history->is_noting && !history->took_keyframe)
        block_pool_touch_ahead(&history->pool, history->keyframe.size, history->keyframe.size / TOUCHING_TICKS);
    history->is_noting = false;
    history_follow_players(level);
}

void history_note_change(Level *level)
{
    if (level->history)
        level->history->keyframe_time = 0;
}
