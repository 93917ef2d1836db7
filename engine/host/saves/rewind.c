#include "engine/host/saves/rewind.h"

#include "engine/base/text.h"
#include "engine/client/rewind/client_history.h"
#include "engine/console/binds.h"
#include "engine/console/cvar.h"

enum { MOST_SECONDS = 600, MOST_MEBIBYTES = 2048 };

/* NULL if this game keeps a history. */
static const char *why_no_history(const Rewind *rewind)
{
    const Session *session = rewind->session;
    const ClientState *state = client_state(session->client);
    if (state->demo)
        return "this is a demo, in which the arrow keys go back";
    if (!server_active(session->server) || client_phase(session->client) != CLIENT_IN_GAME)
        return "no game of your own is running";
    if (server_has_remote_players(session->server))
        return "players on other machines are in the game";
    if (!session_can_freeze(session))
        return "the game is open to players on other machines";
    if (state->intermission != INTERMISSION_NONE)
        return "the level is over";
    if (rewind->seconds <= 0)
        return "rewind_seconds is 0";
    return rewind->short_of_memory ? "out of memory" : NULL;
}

/* The moment that the game would rest at, `seconds` before the present or as near as the history allows. It is one at
 * which a frame began, since only then had the clients acted on all that they were told. */
static bool find_moment(const Rewind *rewind, double seconds, uint32_t *moment)
{
    const ServerHistory history = server_history(rewind->session->server);
    const double ticks = fmin(round(seconds / timestep_tick_seconds(rewind->session->timestep)), history.present);
    return client_history_find(rewind->session->client, history.oldest, history.present - (uint32_t)ticks, moment);
}

static bool can_go_back(const Rewind *rewind)
{
    uint32_t oldest;
    return find_moment(rewind, MOST_SECONDS, &oldest) && oldest < server_history(rewind->session->server).present;
}

static bool check_possible(const Rewind *rewind)
{
    const char *why_not = why_no_history(rewind);
    if (!why_not && !rewind->is_rewinding && !can_go_back(rewind))
        why_not = "there is nothing earlier, or the level is too large for rewind_memory";
    if (why_not)
        log_warning(&rewind->session->log, "Cannot rewind: %s", why_not);
    return !why_not;
}

static void describe_offer(Rewind *rewind)
{
    Key key = KEY_NONE + 1;
    while (key < KEY_COUNT && !text_equal_fold(binds_command(rewind->session->console, key), "+rewind"))
        key++;
    if (key == KEY_COUNT)
        return;
    char name[NAME_SIZE];
    text_copy(name, sizeof name, key_name(key));
    if (key >= 'a' && key <= 'z')
        name[0] = (char)(key - 'a' + 'A');
    text_format(rewind->notice, sizeof rewind->notice, "Hold %s to rewind%s", name,
                saves_will_reload(rewind->saves) ? ", or fire to load" : "");
}

static bool are_all_dead(const Rewind *rewind)
{
    bool dead = true;
    for (LocalPlayer *player = NULL; local_players_next(rewind->session->players, &player);)
        dead &= client_state(player->client)->stats[STAT_HEALTH] <= 0;
    return dead;
}

static void end_rewinding(Rewind *rewind)
{
    rewind->is_rewinding = false;
    for (LocalPlayer *player = NULL; local_players_next(rewind->session->players, &player);)
        client_history_end_rewind(player->client);
}

void rewind_note_frame(Rewind *rewind)
{
    Session *session = rewind->session;
    rewind->notice[0] = '\0';
    rewind->short_of_memory &= rewind->loads == session->loads;
    const bool keeps = !why_no_history(rewind);
    if (!keeps || rewind->loads != session->loads) {
        end_rewinding(rewind);
        rewind->held = 0;
        rewind->jump_seconds = 0;
    }
    rewind->loads = session->loads;
    if (!server_keep_history(session->server, keeps ? rewind->seconds : 0, (size_t)rewind->memory << 20)) {
        log_warning(&session->log, "This level cannot be rewound: out of memory");
        rewind->short_of_memory = true;
    }
    if (!keeps || rewind->short_of_memory || rewind->is_rewinding)
        return;
    const ServerHistory history = server_history(session->server);
    for (LocalPlayer *player = NULL; local_players_next(session->players, &player);)
        client_history_note(player->client, history.oldest, history.present);
    if (are_all_dead(rewind) && ui_focus(session->ui) == FOCUS_GAME && can_go_back(rewind))
        describe_offer(rewind);
}

static void go_to(Rewind *rewind, uint32_t moment, int ticks, bool goes_on)
{
    Session *session = rewind->session;
    rewind->is_rewinding = goes_on;
    session_rewind(session, moment, ticks, goes_on);
    saves_note_rewind(rewind->saves);
}

bool rewind_run(Rewind *rewind, double seconds)
{
    Session *session = rewind->session;
    const double jump_seconds = rewind->jump_seconds;
    const bool is_held = rewind->held && ui_focus(session->ui) == FOCUS_GAME;
    if (!is_held && !rewind->is_rewinding && jump_seconds == 0)
        return false;
    rewind->jump_seconds = 0;
    uint32_t moment;
    if (!find_moment(rewind, is_held && jump_seconds == 0 ? MOST_SECONDS : jump_seconds, &moment)) {
        end_rewinding(rewind);
        return false;
    }
    if (!is_held || jump_seconds > 0) {
        go_to(rewind, moment, 1, false);
        return true;
    }

    /* A slow frame takes all but its last tick in one stride, so that it does not make the next one slower. */
    const uint32_t oldest = moment, present = server_history(session->server).present;
    const uint32_t due = (uint32_t)timestep_take_ticks(session->timestep, seconds);
    rewind->began_at = rewind->is_rewinding ? rewind->began_at : present;
    rewind->is_rewinding = true;
    moment = present - (uint32_t)size_min(due, present - oldest);
    if (due > 1)
        go_to(rewind, present - (uint32_t)size_min(due - 1, present - oldest), (int)due - 1, true);
    if (due > 0)
        go_to(rewind, moment, 1, true);
    text_format(rewind->notice, sizeof rewind->notice, "%s %.1f s", moment == oldest ? "|<" : "<<",
                (rewind->began_at - moment) * timestep_tick_seconds(session->timestep));
    return true;
}

static void run_hold(void *owner, const Args *args)
{
    Rewind *rewind = owner;
    if (check_possible(rewind))
        rewind->held |= 1U << args->player;
}

static void run_release(void *owner, const Args *args)
{
    Rewind *rewind = owner;
    rewind->held &= ~(1U << args->player);
}

static void run_jump(void *owner, const Args *args)
{
    Rewind *rewind = owner;
    const float seconds = text_to_float(args->words[1]);
    if (!(seconds > 0))
        log_error(&rewind->session->log, "rewind needs a number of seconds, as in: rewind 10");
    else if (check_possible(rewind))
        rewind->jump_seconds += seconds;
}

static const CommandSpec commands[] = {
    {"+rewind", run_hold, "Run the game backwards while held", COMMAND_NOT_FROM_SERVER},
    {"-rewind", run_release, "End +rewind, and play on", COMMAND_NOT_FROM_SERVER},
    {"rewind", run_jump, "SECONDS: take the game back that far, or as far as it goes", COMMAND_NOT_FROM_SERVER},
};

#define FIELD(name) CVAR_FIELD(Rewind, name), .flags = CVAR_SAVED | CVAR_PLAYER_ONLY
static const CvarSpec cvars[] = {
    {"rewind_seconds", "60", "Seconds of play that are kept for rewinding; 0 keeps none", FIELD(seconds),
     .max = MOST_SECONDS},
    {"rewind_memory", "192", "The most MiB that those may take", FIELD(memory), .min = 1, .max = MOST_MEBIBYTES},
};

bool rewind_declare(Rewind *rewind)
{
    return cvar_declare(rewind->session->console, cvars, COUNT_OF(cvars), rewind) &&
           command_declare(rewind->session->console, commands, COUNT_OF(commands), rewind);
}
