#include "engine/host/input/controllers.h"

#include "engine/console/cvar.h"
#include "engine/console/keys.h"

enum { KEYBOARD = -1, NOWHERE = -1, START_BIT = 1 << (KEY_PAD_START - KEY_PAD_A) };

/* A friend who picks up a controller tries a button or two before Start, so it takes longer to make it the first
 * player's. */
static const float takeover_seconds = 1, press_seconds = 0.35f;
static const float touch_travel = 0.5f;

#define DEVICE(name, player)                                                                                           \
    {                                                                                                                  \
        name, "0", "Identifies the controller that this player last had in split screen",                              \
            CVAR_FIELD(Controllers, ids[player]), CVAR_SAVED | CVAR_PLAYER_ONLY                                        \
    }

static const CvarSpec id_cvars[MAX_LOCAL_PLAYERS] = {DEVICE("joy_player1", 0), DEVICE("joy_player2", 1),
                                                     DEVICE("joy_player3", 2), DEVICE("joy_player4", 3)};

bool controllers_declare(Controllers *controllers)
{
    static const CvarSpec cvars[] = {
        {"joy_join", "1", "Start on a second controller adds a player, in split screen",
         CVAR_FIELD(Controllers, may_join), CVAR_SAVED | CVAR_PLAYER_ONLY},
    };
    return cvar_declare(controllers->console, cvars, COUNT_OF(cvars), controllers) &&
           cvar_declare(controllers->console, id_cvars, COUNT_OF(id_cvars), controllers);
}

static int place_of(const Controllers *controllers, int id)
{
    for (int place = 0; id > 0 && place < MAX_CONTROLLERS; place++)
        if (controllers->states[place].id == id)
            return place;
    return NOWHERE;
}

static bool is_playing(const Controllers *controllers, int player)
{
    return controllers->playing >> player & 1;
}

static bool is_split(const Controllers *controllers)
{
    return controllers->playing > 1;
}

static int place_of_later(const Controllers *controllers, int player)
{
    return controllers->ids[player] == controllers->main ? NOWHERE : place_of(controllers, controllers->ids[player]);
}

static bool is_taken(const Controllers *controllers, int place)
{
    for (int player = 1; player < MAX_LOCAL_PLAYERS; player++)
        if (is_playing(controllers, player) && place_of_later(controllers, player) == place)
            return true;
    return false;
}

static int place_of_first(const Controllers *controllers)
{
    const int main = place_of(controllers, controllers->main), touched = place_of(controllers, controllers->touched);
    if (main != NOWHERE && is_split(controllers))
        return main;
    if (touched != NOWHERE && !is_taken(controllers, touched))
        return touched;
    for (int place = 0; place < MAX_CONTROLLERS; place++)
        if (controllers->states[place].id && !is_taken(controllers, place))
            return place;
    return NOWHERE;
}

static int place_of_player(const Controllers *controllers, int player)
{
    return player == 0 ? place_of_first(controllers) : place_of_later(controllers, player);
}

static void store_id(Controllers *controllers, int player, int id)
{
    cvar_choose_number(controllers->console, cvar_find(controllers->console, id_cvars[player].name), (float)id);
}

static void give(Controllers *controllers, int player, int id)
{
    for (int other = 0; other < MAX_LOCAL_PLAYERS; other++)
        if (other != player && controllers->ids[other] == id)
            store_id(controllers, other, 0);
    store_id(controllers, player, id);
    controllers->playing |= 1U << player;
}

void controllers_forget(Controllers *controllers, int player)
{
    store_id(controllers, player, 0);
    controllers->playing &= ~(1U << player);
}

static bool has_main(const Controllers *controllers)
{
    return controllers->main == KEYBOARD || place_of(controllers, controllers->main) != NOWHERE;
}

static void note_use(Controllers *controllers, int id, float seconds)
{
    if (id == controllers->main) {
        controllers->rival_seconds = 0;
        return;
    }
    controllers->rival_seconds = (id == controllers->rival ? controllers->rival_seconds : 0) + seconds;
    controllers->rival = id;
    if (!has_main(controllers) || controllers->rival_seconds >= takeover_seconds) {
        controllers->main = id;
        controllers->rival_seconds = 0;
    }
}

static bool lacks_one(const Controllers *controllers, int player)
{
    return is_playing(controllers, player) && place_of_later(controllers, player) == NOWHERE;
}

static int count_lacking(const Controllers *controllers)
{
    int count = 0;
    for (int player = 1; player < MAX_LOCAL_PLAYERS; player++)
        count += lacks_one(controllers, player);
    return count;
}

/* In split screen the keyboard takes the first player's controller away only for a player who lacks one. */
void controllers_note_key(Controllers *controllers)
{
    if (!is_split(controllers) || !has_main(controllers) || count_lacking(controllers) > 0)
        note_use(controllers, KEYBOARD, press_seconds);
}

/* Whoever had this controller before, else a player who lacks one, else a new one. 0 if all four are playing. */
static int choose_player(const Controllers *controllers, int id)
{
    int best = 0, best_rank = 0;
    for (int player = 1; player < MAX_LOCAL_PLAYERS; player++) {
        const int rank = controllers->ids[player] == id   ? 3
                         : lacks_one(controllers, player) ? 2
                                                          : !is_playing(controllers, player);
        best = rank > best_rank ? player : best;
        best_rank = int_max(rank, best_rank);
    }
    return best;
}

static bool asks_to_join(const Controllers *controllers, const ControllerFrame *frame, int id)
{
    if (id == controllers->main || !controllers->may_join)
        return false;
    if (count_lacking(controllers) > 0)
        return true;
    if (has_main(controllers))
        return frame->invites || controllers->main != KEYBOARD;
    return is_split(controllers) && id != controllers->ids[0] && place_of(controllers, controllers->ids[0]) != NOWHERE;
}

/* Gives a controller that nobody has touched to a player who lacks one. If there are enough, the first player is left
 * the first of them. */
static int hand_out_spare(Controllers *controllers)
{
    const int lacking = count_lacking(controllers);
    int spares[MAX_CONTROLLERS], count = 0;
    for (int place = 0; lacking > 0 && place < MAX_CONTROLLERS; place++) {
        const int id = controllers->states[place].id;
        if (id && id != controllers->main && id != controllers->ids[0] && !is_taken(controllers, place))
            spares[count++] = id;
    }
    const bool first_has_one =
        place_of(controllers, controllers->main) != NOWHERE || place_of(controllers, controllers->ids[0]) != NOWHERE;
    for (int player = 1; count > 0 && player < MAX_LOCAL_PLAYERS; player++) {
        if (lacks_one(controllers, player)) {
            give(controllers, player, spares[count > lacking && !first_has_one]);
            return player;
        }
    }
    return 0;
}

static float furthest_travel(const PadState *state)
{
    return float_max(float_max(hypotf(state->left.x, state->left.y), hypotf(state->right.x, state->right.y)),
                     float_max(state->left_trigger, state->right_trigger));
}

/* For a controller that no later player has. Returns the player whom it joins, or 0. */
static int follow_free(Controllers *controllers, const ControllerFrame *frame, const PadState *state,
                       const PadState *before)
{
    const uint32_t pressed = state->buttons & ~before->buttons;
    const int joiner =
        pressed & START_BIT && asks_to_join(controllers, frame, state->id) ? choose_player(controllers, state->id) : 0;
    if (joiner) {
        give(controllers, joiner, state->id);
        return joiner;
    }
    if (is_split(controllers) && place_of(controllers, controllers->main) != NOWHERE)
        return 0;
    const float travel = furthest_travel(state);
    if (pressed || (travel > touch_travel && travel != furthest_travel(before)))
        controllers->touched = state->id;
    if (pressed)
        note_use(controllers, state->id, frame->in_menu ? takeover_seconds : press_seconds);
    else if (travel > touch_travel && controllers->touched == state->id)
        note_use(controllers, state->id, frame->seconds);
    return 0;
}

ControllerNews controllers_update(Controllers *controllers, const ControllerFrame *frame)
{
    const Controller *devices = &controllers->devices;
    ControllerNews news = {0};
    controllers->playing = frame->playing;
    for (int place = 0; devices->read && place < MAX_CONTROLLERS; place++) {
        const PadState before = controllers->states[place];
        PadState *state = &controllers->states[place];
        *state = devices->read(devices->user, place);
        if (!state->id || is_taken(controllers, place))
            continue;
        if (news.joiner) /* a second Start in one frame counts in the next */
            state->buttons &= before.buttons | ~(uint32_t)START_BIT;
        else
            news.joiner = follow_free(controllers, frame, state, &before);
    }
    if (!news.joiner)
        news.joiner = hand_out_spare(controllers);
    if (is_split(controllers) && controllers->main > 0 && controllers->ids[0] != controllers->main)
        give(controllers, 0, controllers->main);

    const unsigned had = controllers->connected;
    controllers->connected = 0;
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++)
        if (is_playing(controllers, player) && !controllers_is_missing(controllers, player))
            controllers->connected |= 1U << player;
    news.unplugged = is_split(controllers) && (had & controllers->playing & ~controllers->connected);
    return news;
}

PadState controllers_state(const Controllers *controllers, int player)
{
    const int place = place_of_player(controllers, player);
    return place == NOWHERE ? (PadState){0} : controllers->states[place];
}

void controllers_rumble(const Controllers *controllers, int player, float low, float high, float seconds)
{
    const int place = place_of_player(controllers, player);
    if (place != NOWHERE && controllers->devices.rumble)
        controllers->devices.rumble(controllers->devices.user, place, low, high, seconds);
}

bool controllers_is_missing(const Controllers *controllers, int player)
{
    return player == 0 ? controllers->main != 0 && !has_main(controllers)
                       : place_of_later(controllers, player) == NOWHERE;
}

bool controllers_can_resume(const Controllers *controllers, int player)
{
    const int id = controllers->ids[player];
    return !is_playing(controllers, player) && place_of(controllers, id) != NOWHERE &&
           (id != controllers->main || place_of(controllers, controllers->ids[0]) != NOWHERE);
}

void controllers_resume(Controllers *controllers, int player)
{
    if (controllers->main == controllers->ids[player])
        controllers->main = controllers->ids[0];
}
