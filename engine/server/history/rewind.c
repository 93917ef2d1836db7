/* Takes a level back to a moment of its history, and tells the clients. */
#include "engine/base/text.h"
#include "engine/console/play_cvars.h"
#include "engine/net/extensions/stats.h"
#include "engine/qclib/qclib.h"
#include "engine/server/cheat_watch.h"
#include "engine/server/clients/bots.h"
#include "engine/server/clients/clients.h"
#include "engine/server/clients/messages.h"
#include "engine/server/clients/updates.h"
#include "engine/server/history/history.h"
#include "engine/server/server_private.h"

#include <string.h>

/* Fewer ticks cost less to run again than a keyframe does to take. */
enum { LEAST_SPACING = 3 };
/* A segment's spare keyframes take no more than one of so many parts of the history's memory. */
enum { SPARE_SHARE = 3 };
/* A longer way back is a jump, which others are not likely to follow. */
static const double longest_stride_seconds = 0.25;

static void replay_inputs(Level *level, ServerClient *client)
{
    Reader *in = &level->history->inputs;
    if (client->is_bot)
        bots_drive(level, client);
    while (reader_remaining(in) > 0 && in->bytes.data[in->at] == client->entity) {
        reader_skip(in, 1);
        const HistoryInput kind = reader_u8(in);
        const Bytes input = reader_take_sized(in);
        MoveCommand move;
        if (kind == HISTORY_MESSAGE) {
            clients_read_message(level, client, reader_over(input));
        } else {
            memcpy(&move, input.data, sizeof move);
            clients_take_move(level, client, move);
        }
    }
}

static uint32_t last_keyframe(const HistorySegment *segment)
{
    return segment->moment + (segment->keyframe_count - 1) * segment->spacing;
}

/* UINT32_MAX if it is to get no more. */
static uint32_t next_keyframe(const HistorySegment *segment)
{
    return segment->keyframe_count < segment->most_keyframes ? last_keyframe(segment) + segment->spacing : UINT32_MAX;
}

/* Takes the level to `goal`, which is in `segment`. Returns how much of the journal comes before that. */
static size_t replay(Level *level, HistorySegment *segment, uint32_t goal, bool adds_keyframes)
{
    LevelHistory *history = level->history;
    uint32_t moment = goal;
    Reader journal = history_restore_keyframe(level, segment, &moment);
    for (; reader_remaining(&journal) > 0 && !level->qc->faulted; moment++) {
        const size_t before = journal.at;
        history->inputs = reader_over(reader_take_sized(&journal));
        const Bytes cvars = reader_take_sized(&history->inputs);
        if (cvars.size > 0)
            play_cvars_read_snapshot(level->server->services.console, cvars);
        if (adds_keyframes && moment == next_keyframe(segment))
            history_add_keyframe(level, segment);
        if (moment == goal)
            return before;
        double step;
        reader_copy(&history->inputs, &step, sizeof step);
        level_run_tick(level, step, replay_inputs);
        clients_discard_tick(level);
    }
    return journal.at;
}

static void plan_keyframes(const LevelHistory *history, HistorySegment *segment, uint32_t end)
{
    if (segment->keyframe_count > 1)
        return;
    const size_t count = size_min(1 + history->budget / SPARE_SHARE / segment->keyframes[0].size, SEGMENT_KEYFRAMES);
    segment->most_keyframes = segment->most_keyframes ? segment->most_keyframes : (uint32_t)count;
    segment->spacing = (uint32_t)size_max((end - segment->moment) / count + 1, LEAST_SPACING);
}

/* Running backwards enters a segment at its end, which is the furthest from its keyframe. So that no frame waits for a
 * whole segment to run, each adds a keyframe or so to one that lies ahead, at the pace that finishes it in time. */
static void prepare_ahead(Level *level, uint32_t stride)
{
    LevelHistory *history = level->history;
    const HistorySegment *last = history_segment(history, history->count - 1);
    /* This moves on at each keyframe, so the work falls to a frame that has no ticks of its own to run. */
    const uint32_t reached = last_keyframe(last) + (history->moment > last_keyframe(last) ? last->spacing : 0);
    for (size_t index = history->count - 1; index-- > 0;) {
        HistorySegment *segment = history_segment(history, index);
        const uint32_t end = history_segment(history, index + 1)->moment;
        plan_keyframes(history, segment, end);
        const uint32_t next = next_keyframe(segment);
        if (next < end && end - next > reached - end) {
            const size_t more = size_min((stride - 1) / segment->spacing, (end - 1 - next) / segment->spacing);
            replay(level, segment, next + (uint32_t)more * segment->spacing, true);
            return;
        }
    }
}

static void replay_to(Level *level, uint32_t goal)
{
    LevelHistory *history = level->history;
    const uint32_t stride = history->moment - goal;
    const bool is_stepping = stride > 0 && stride * level->sim.step <= longest_stride_seconds;
    history_forget_after(history, goal);
    HistorySegment *last = history_segment(history, history->count - 1);
    if (is_stepping) {
        plan_keyframes(history, last, goal);
        /* A frame that must catch up with its own segment has enough to do. */
        if (goal < next_keyframe(last))
            prepare_ahead(level, stride);
    }
    history_cut_journal(history, replay(level, last, goal, is_stepping));
}

/* All that these ticks say and do outside the level has been said and done once already. */
static void replay_silently(Level *level, uint32_t goal)
{
    LevelNet *net = &level->net;
    const size_t signon = net->signon.size, breaks = net->signon_breaks.count, entities = net->signon_entities.count;
    level->scratch.is_replaying = true;
    qclib_set_replaying(level->qclib, true);
    replay_to(level, goal);
    qclib_set_replaying(level->qclib, false);
    level->scratch.is_replaying = false;
    net->signon.size = signon;
    net->signon_breaks.count = breaks;
    net->signon_entities.count = entities;
    clients_discard_tick(level);
}

/* Updates carry the rest. */
static void restate(Level *level)
{
    Writer *out = &level->net.broadcast;
    for (size_t style = 0; style < NET_MAX_LIGHT_STYLES; style++)
        if (!text_equal(level->history->shown_styles[style], level->sim.styles[style]))
            messages_light_style(out, &level->sim, style);
    messages_counts(out, level);
    messages_pause(out, &level->sim);
    net_write_clock_lead(out, level->net.clock_lead);
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        if (client->csqc.is_enabled)
            csqc_entities_enable(&client->csqc);
}

bool server_rewind(Server *server, uint32_t moment, double step, Error *error)
{
    Level *level = server->level;
    if (!level || !level->history)
        return true;
    LevelHistory *history = level->history;
    /* Acknowledgements and goodbyes count. What the moves do is undone with the rest. */
    level->net.is_rewinding = true;
    qc_reset_work(level->qc);
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        clients_read(level, client);
    if (history_follow_players(level) && history->count > 0 && moment >= history_segment(history, 0)->moment &&
        moment <= history->moment && !level->qc->faulted &&
        signon_marks_note(&history->signon, level, history->moment)) {
        const double clients_time = level_clients_time(level) + step;
        memcpy(history->shown_styles, level->sim.styles, sizeof history->shown_styles);
        replay_silently(level, moment);
        signon_marks_go_back(&history->signon, level, moment);
        level->sim.paused = false;
        level->sim.cheats |= REWOUND_IN_LEVEL;
        level->net.clock_lead = clients_time - level->sim.time;
        restate(level);
    }
    history_note_change(level);
    const bool sent = server_end_tick(server, step, error);
    if (sent)
        level->net.is_rewinding = false;
    return sent;
}
