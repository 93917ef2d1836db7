#include "engine/client/predict/prediction.h"

#include "engine/client/connection.h"
#include "engine/client/predict/predicted_move.h"
#include "engine/net/link.h"

/* Each packet repeats the moves before it, so the loss of a few costs no input. */
enum { REPEATED_MOVES = 3, NEW_MOVES_IN_A_PACKET = 3 };

/* A larger error is a teleport, which is shown at once. */
static const float largest_smoothed_error = 128;
static const float smoothing_seconds = 0.08f;
static const double longest_frame_seconds = 0.1;
/* A frame that is meant to be one tick may be a shade less. */
static const double tick_slack = 1e-4;

bool prediction_sends_moves(const Client *client)
{
    const Game *game = &client->game;
    return protocol_has_predinfo(game->protocol) && game_is_running(game) && !client->server.link->local;
}

/* How many of the moves that were sent the server has yet to run. */
static uint32_t count_pending(const Client *client)
{
    const Prediction *prediction = &client->game.prediction;
    const uint32_t last = client->sent.last, sent = prediction->first_move ? last - prediction->first_move + 1 : 0;
    const uint16_t since_run = (uint16_t)(last - prediction->last_run);
    return since_run < sent ? since_run : sent;
}

static bool is_idle(const MoveCommand *move)
{
    return move->forward == 0 && move->side == 0 && move->up == 0 && !move->buttons && !move->impulse;
}

/* Nothing is missed when an idle move is lost, so a player who stands still repeats none. Other engines get no repeats,
 * since FTEQW's server would obey an impulse each time. */
static void send_latest(Client *client, size_t new_moves)
{
    const SentMoves *sent = &client->sent;
    const size_t repeats = client->server.link->other_engine ? 0 : REPEATED_MOVES;
    const size_t count = size_max(size_min(count_pending(client), new_moves + repeats), new_moves);
    MoveCommand moves[NEW_MOVES_IN_A_PACKET + REPEATED_MOVES];
    bool all_idle = true;
    for (size_t i = 0; i < count; i++) {
        moves[i] = sent->moves[(sent->last + 1 - count + i) % PREDICTION_MOVES];
        all_idle &= is_idle(&moves[i]);
    }
    const size_t skipped = all_idle && client->game.prediction.motion.body.on_ground ? count - new_moves : 0;
    server_link_send_moves(&client->server, client->game.protocol, moves + skipped, count - skipped);
}

/* Makes and sends the moves that are due, and runs them on the predicted move, if there is one. */
static void make_moves(Client *client, double seconds, PredictedMove *predicted_move)
{
    Prediction *prediction = &client->game.prediction;
    const double step = prediction->motion.step;
    prediction->unspent += fmin(seconds, longest_frame_seconds);
    const int due = (int)(prediction->unspent / step + tick_slack);
    prediction->unspent -= due * step;
    for (int made = 1; made <= due; made++) {
        const uint32_t number = ++client->sent.last;
        MoveCommand *move = &client->sent.moves[number % PREDICTION_MOVES];
        *move = connection_take_move(client, &client->controls);
        prediction->first_move = prediction->first_move ? prediction->first_move : number;
        if (predicted_move)
            predicted_move_run(predicted_move, move);
        if (made == due || made % NEW_MOVES_IN_A_PACKET == 0)
            send_latest(client, (size_t)(made - 1) % NEW_MOVES_IN_A_PACKET + 1);
    }
}

/* When the server's result differs from the prediction for the same moves, records the error so that the view does not
 * jump. Being carried by a lift is not an error. */
static void absorb_error(Prediction *prediction, const PredictedMove *predicted_move, double seconds)
{
    Vec3 expected = prediction->guess;
    const Solid *ground = predicted_move_ground(predicted_move);
    if (ground && ground->entity == prediction->ground.entity)
        expected = vec3_add(expected, vec3_sub(ground->origin, prediction->ground.origin));
    const Vec3 error = vec3_add(prediction->error, vec3_sub(expected, predicted_move->body.origin));
    const bool is_smoothed = prediction->has_guess && vec3_length(error) < largest_smoothed_error;
    prediction->error = is_smoothed ? vec3_scale(error, expf(-(float)seconds / smoothing_seconds)) : vec3(0, 0, 0);
}

/* A lift is drawn a little behind where the server has it, and so is its rider. */
static Vec3 ride_lag(const Game *game, const Solid *ground)
{
    const Entity *lift = ground->entity < game->entities.all.count ? &game->entities.all.items[ground->entity] : NULL;
    if (!ground->entity || !lift || lift->sequence != game->timeline.sequence)
        return vec3(0, 0, 0);
    return vec3_scale(vec3_sub(lift->from_origin, lift->state.origin), 1 - game->timeline.blend);
}

/* The view is drawn part of the way through the move that is being built, so a key press shows in the very next frame.
 */
static void place_player(Client *client, const PredictedMove *predicted_move)
{
    Prediction *prediction = &client->game.prediction;
    const Solid *ground = predicted_move_ground(predicted_move);
    prediction->has_guess = prediction->shown = true;
    prediction->guess = predicted_move->body.origin;
    prediction->ground = ground ? *ground : (Solid){0};

    Controls untouched = client->controls;
    const MoveCommand coming = connection_take_move(client, &untouched);
    PredictedMove next = *predicted_move;
    predicted_move_run(&next, &coming);
    const float blend = float_clamp((float)prediction->unspent / prediction->motion.step, 0, 1);
    const Vec3 offset = vec3_add(prediction->error, ride_lag(&client->game, &prediction->ground));
    prediction->origin = vec3_add(vec3_lerp(predicted_move->body.origin, next.body.origin, blend), offset);
    prediction->velocity = vec3_lerp(predicted_move->body.velocity, next.body.velocity, blend);
    prediction->on_ground = predicted_move->body.on_ground;
}

static bool can_predict(const Client *client)
{
    const Game *game = &client->game;
    /* FTEQW's server acknowledges no move while it runs NetQuake's physics. */
    const bool is_acknowledged = game->prediction.last_run != 0 || !client->server.link->other_engine;
    return client->predict && is_acknowledged && game->prediction.motion.predictable && !game->state.paused &&
           !game->state.intermission && !game_aim_is_forced(game) && count_pending(client) < PREDICTION_MOVES;
}

static void gather_motion(Client *client)
{
    Game *game = &client->game;
    Prediction *prediction = &game->prediction;
    prediction->has_news = false;
    motion_gather(&prediction->motion, &prediction->guesses, game, !client->server.link->other_engine,
                  &client->sent.moves[prediction->last_run % PREDICTION_MOVES]);
    predicted_move_prepare(&prediction->motion, &game->media);
}

void prediction_advance(Client *client, double seconds)
{
    Prediction *prediction = &client->game.prediction;
    if (!prediction_sends_moves(client))
        return;
    if (prediction->has_news || prediction->motion.step == 0)
        gather_motion(client);
    if (!can_predict(client)) {
        prediction->has_guess = prediction->shown = false;
        make_moves(client, seconds, NULL);
        return;
    }

    const SentMoves *sent = &client->sent;
    PredictedMove predicted_move = predicted_move_from(&prediction->motion, &client->game.media);
    for (uint32_t left = count_pending(client); left > 0; left--)
        predicted_move_run(&predicted_move, &sent->moves[(sent->last + 1 - left) % PREDICTION_MOVES]);
    absorb_error(prediction, &predicted_move, seconds);
    make_moves(client, seconds, &predicted_move);
    place_player(client, &predicted_move);
}
