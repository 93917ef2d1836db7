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

/* So few ticks cost less to run again than a keyframe does to take. */
enum { FEW_TICKS = 4 };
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

/* The next call will probably ask for the moment before. A keyframe at each halfway point makes a run of such calls
 * cost a few ticks each, where it would cost half of a segment's. */
static uint32_t choose_keyframe(uint32_t moment, uint32_t goal)
{
    return goal - moment > FEW_TICKS ? moment + (goal - moment) / 2 : UINT32_MAX;
}

static void replay_to(Level *level, uint32_t goal)
{
    LevelHistory *history = level->history;
    const bool is_stepping = (history->moment - goal) * level->sim.step <= longest_stride_seconds;
    Reader journal = history_restore_keyframe(level, goal);
    uint32_t keyframe = is_stepping ? choose_keyframe(history->moment, goal) : UINT32_MAX;
    while (reader_remaining(&journal) > 0 && !level->qc->faulted) {
        const Bytes entry = reader_take_sized(&journal);
        history->inputs = reader_over(entry);
        const Bytes cvars = reader_take_sized(&history->inputs);
        if (cvars.size > 0)
            play_cvars_read_snapshot(level->server->services.console, cvars);
        if (history->moment == goal)
            break;
        if (history->moment == keyframe) {
            history_take_keyframe(level);
            keyframe = choose_keyframe(history->moment, goal);
        }
        double step;
        reader_copy(&history->inputs, &step, sizeof step);
        level_run_tick(level, step, replay_inputs);
        clients_discard_tick(level);
        history_add_entry(history, entry);
    }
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
        moment <= history->moment && !level->qc->faulted) {
        const double clients_time = level_clients_time(level) + step;
        memcpy(history->shown_styles, level->sim.styles, sizeof history->shown_styles);
        replay_silently(level, moment);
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
