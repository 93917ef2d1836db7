#include "engine/csqc/history.h"

#include "engine/csqc/snapshot.h"

#include <string.h>

/* A large program gets fewer keyframes, so that they cost about the same for each tick. */
enum { LEAST_KEYFRAME_TICKS = 36, KEYFRAME_BYTES_A_TICK = 4 << 10 };
/* Past this, the history gets shorter. */
enum { MOST_BYTES = 48 << 20 };

/* A longer stretch of time is taken in larger steps. */
enum { MOST_THINKS = 64 };
enum { DEMO_MOMENTS_A_SECOND = 72 };

static const double think_seconds = 0.1;
static const float longest_hold_seconds = 0.5f;

/* Its bytes come next. */
typedef struct {
    double time;
    uint32_t moment, size;
    uint32_t entry, number;
} MessageHeader;

void csqc_history_free(CsqcHistory *history)
{
    array_free(&history->keyframes);
    writer_free(&history->bytes);
}

static double level_time(const Game *game)
{
    return game->timeline.latest - game->state.clock_lead;
}

static CsqcKeyframe *last_keyframe(const CsqcHistory *history)
{
    return &history->keyframes.items[history->keyframes.count - 1];
}

static void forget_all(CsqcHistory *history)
{
    history->keyframes.count = 0;
    writer_clear(&history->bytes);
    history->earliest = history->moment + 1;
}

static void forget_first_half(CsqcHistory *history)
{
    CsqcKeyframe *keyframes = history->keyframes.items;
    const size_t dropped = history->keyframes.count / 2, start = keyframes[dropped].start;
    array_remove(&history->keyframes, 0, dropped);
    for (size_t i = 0; i < history->keyframes.count; i++)
        keyframes[i].start -= start;
    history->bytes.size -= start;
    memmove(history->bytes.data, history->bytes.data + start, history->bytes.size);
    history->earliest = keyframes[0].moment;
}

void csqc_history_add(CsqcProgram *program, CsqcEntry entry, uint32_t number, Bytes message)
{
    CsqcHistory *history = &program->history;
    if (history->keyframes.count == 0 || history->is_repeating)
        return;
    const MessageHeader header = {level_time(program->game), history->moment, (uint32_t)message.size, entry, number};
    writer_put(&history->bytes, &header, sizeof header);
    writer_put(&history->bytes, message.data, message.size);
    /* Nothing else shortens it once the game has stopped keeping a history. */
    if (history->bytes.failed || history->bytes.size > 2 * (size_t)MOST_BYTES)
        forget_all(history);
}

float csqc_history_steady_time(CsqcHistory *history, float time)
{
    if (history->is_repeating)
        return time;
    if (time > history->latest_seen || time < history->latest_seen - longest_hold_seconds)
        history->latest_seen = time;
    return history->latest_seen;
}

static void take_keyframe(CsqcProgram *program)
{
    CsqcHistory *history = &program->history;
    CsqcKeyframe keyframe = {history->moment, level_time(program->game), history->bytes.size};
    csqc_snapshot_take(program, &history->bytes);
    keyframe.size = history->bytes.size - keyframe.start;
    if (history->bytes.failed || !array_push(&history->keyframes, keyframe))
        forget_all(history);
}

uint32_t csqc_history_note_moment(void *user, uint32_t oldest, uint32_t present)
{
    CsqcProgram *program = csqc_running(user);
    if (!program || !program->started)
        return 0;
    CsqcHistory *history = &program->history;
    const size_t count = history->keyframes.count;
    if (present < history->moment) {
        forget_all(history);
        history->earliest = 0;
    } else if (count > 1 &&
               (history->keyframes.items[count / 2].moment <= oldest || history->bytes.size > MOST_BYTES)) {
        forget_first_half(history);
    }
    history->moment = present;
    if (history->keyframes.count == 0 ||
        present - last_keyframe(history)->moment >=
            size_max(LEAST_KEYFRAME_TICKS, last_keyframe(history)->size / KEYFRAME_BYTES_A_TICK))
        take_keyframe(program);
    return history->earliest;
}

/* Lets the program's entities think and move until `time`, or until a step short of it. */
static void advance_to(CsqcProgram *program, double time, bool exactly)
{
    Timeline *timeline = &program->game->timeline;
    const double goal = time + program->game->state.clock_lead;
    const double step = fmax(think_seconds, (goal - program->last_time) / MOST_THINKS);
    for (int i = 0; i <= MOST_THINKS && !program->stopped && goal - program->last_time > (exactly ? 0 : step); i++) {
        timeline->latest = fmin(program->last_time + step, goal);
        qc_reset_work(program->qc);
        csqc_advance(program);
    }
    timeline->latest = goal;
}

/* Forgets the messages from the present moment on, and tells the program the others if it is repeating. */
static void go_through_messages(CsqcProgram *program, const CsqcKeyframe *keyframe)
{
    CsqcHistory *history = &program->history;
    Reader in = {.bytes = writer_bytes(&history->bytes), .at = keyframe->start + keyframe->size};
    while (reader_remaining(&in) > 0) {
        MessageHeader header;
        reader_copy(&in, &header, sizeof header);
        if (header.moment >= history->moment) {
            history->bytes.size = in.at - sizeof header;
            return;
        }
        const Bytes message = {reader_take(&in, header.size), header.size};
        if (history->is_repeating) {
            advance_to(program, header.time, false);
            csqc_repeat_message(program, (CsqcEntry)header.entry, header.number, message);
        }
    }
}

static void repeat_from(CsqcProgram *program, const CsqcKeyframe *keyframe, double time)
{
    Game *game = program->game;
    const double latest = game->timeline.latest, last_time = program->last_time;
    const bool was_seeking = game->seeking;
    game->seeking = program->history.is_repeating = true;
    qclib_set_replaying(program->library, true);
    qc_reset_work(program->qc);
    csqc_snapshot_restore(program, (Bytes){program->history.bytes.data + keyframe->start, keyframe->size});
    /* Half of the hold is left for the clock's slips before the program is next taken back. */
    const float stored = program->names.globals.time->number;
    program->history.latest_seen = stored > time && stored < time + longest_hold_seconds / 2 ? stored : (float)time;
    program->last_time = keyframe->time + game->state.clock_lead;
    go_through_messages(program, keyframe);
    advance_to(program, time, true);
    qclib_set_replaying(program->library, false);
    program->history.is_repeating = false;
    game->seeking = was_seeking;
    game->timeline.latest = latest;
    program->last_time = last_time;
}

/* The player's fingers have not gone back. */
static void tell_of_keys(Csqc *csqc, const CsqcInput *held)
{
    CsqcProgram *program = csqc->program;
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++) {
        if (program->input.offered[key] && !held->offered[key])
            csqc_handle_input(csqc, &(InputEvent){INPUT_KEY_UP, key});
        program->input.offered[key] = held->offered[key];
    }
    program->scores_held = !program->scores_held;
    csqc_hold_scores(program, !program->scores_held);
}

void csqc_history_go_back(void *user, uint32_t moment, double time, bool goes_on)
{
    CsqcProgram *program = csqc_running(user);
    if (!program || program->history.keyframes.count == 0)
        return;
    CsqcHistory *history = &program->history;
    while (history->keyframes.count > 1 && last_keyframe(history)->moment > moment)
        history->bytes.size = history->keyframes.items[--history->keyframes.count].start;
    CsqcKeyframe *keyframe = last_keyframe(history);
    /* The first is as early as the program has been. */
    if (keyframe->moment > moment) {
        keyframe->moment = moment;
        keyframe->time = time;
    }
    history->moment = moment;

    /* A large program is spared the long runs until the game comes to rest. */
    if (goes_on && moment - keyframe->moment > 2 * LEAST_KEYFRAME_TICKS) {
        go_through_messages(program, keyframe);
        return;
    }
    const CsqcInput held = program->input;
    repeat_from(program, keyframe, time);
    if (csqc_check(program))
        tell_of_keys(user, &held);
}

/* A demo may go back as often as it likes, so a long run of messages is replaced by a keyframe once it is repeated. */
static void go_back_in_demo(Csqc *csqc, uint32_t moment, double time)
{
    csqc_history_go_back(csqc, moment, time, false);
    CsqcProgram *program = csqc_running(csqc);
    if (!program || program->history.keyframes.count == 0)
        return;
    const CsqcKeyframe *keyframe = last_keyframe(&program->history);
    if (program->history.bytes.size - keyframe->start > 2 * keyframe->size)
        take_keyframe(program);
}

void csqc_history_follow_demo(Csqc *csqc)
{
    const CsqcProgram *program = csqc_running(csqc);
    if (!program || !csqc->game->state.demo || !game_is_running(csqc->game))
        return;
    const double time = level_time(csqc->game);
    const uint32_t moment = (uint32_t)fmin(fmax(round(time * DEMO_MOMENTS_A_SECOND), 0), INT32_MAX);
    /* What came with this time has been noted under this moment, and is to be kept. */
    if (moment + 1 < program->history.moment)
        go_back_in_demo(csqc, moment + 1, time);
    else if (moment > program->history.moment)
        csqc_history_note_moment(csqc, 0, moment);
}
