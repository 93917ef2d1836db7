#include "engine/host/saves/record_keeper.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"

LevelResult record_keeper_look(const Session *session)
{
    LevelResult result = {.score = server_score(session->server), .seconds = server_time(session->server)};
    text_copy(result.map, sizeof result.map, server_map_name(session->server));
    const ClientState *state = client_state(session->client);
    result.score.is_solo &= !session->dedicated && !state->demo;
    if (state->intermission != INTERMISSION_NONE)
        result.seconds = state->completed_time;
    return result;
}

void record_keeper_store(const Session *session, const Files *files, const LevelResult *result)
{
    const ServerScore *score = &result->score;
    const char *user_root = files_search_path(files)->user_root;
    if (!score->is_solo || !user_root)
        return;
    if (score->cheated) {
        log_info(&session->log, "No record for %s: cheats were used", result->map);
        return;
    }
    const LevelRun run = {files_game(files), result->map, int_clamp(score->skill, 0, SKILLS - 1),
                          (LevelRecord){true,
                                        result->seconds,
                                        {score->kills, score->monsters},
                                        {score->secrets_found, score->secrets},
                                        score->rewound}};
    LevelRecord before;
    Error error;
    const double least_gain = 0.01;
    if (!level_records_add(user_root, &run, &before, &error))
        log_error(&session->log, "The record was not stored: %s", error.text);
    else if (before.finished && result->seconds <= before.seconds - least_gain)
        log_info(&session->log, "Your best time in %s, by %.2f seconds%s", result->map,
                 before.seconds - result->seconds, score->rewound ? ", with rewind" : "");
}
