#include "engine/server/save/save_read.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/server/server.h"

#include <stdlib.h>
#include <string.h>

/* The next line that is not blank, trimmed. Empty at the end. */
static Bytes take_line(const char **at)
{
    const char *start = *at + strspn(*at, " \t\n");
    size_t length = strcspn(start, "\n");
    *at = start + length;
    while (length > 0 && (start[length - 1] == ' ' || start[length - 1] == '\t'))
        length--;
    return (Bytes){(const uint8_t *)start, length};
}

static bool take_text(Save *save, const char *what, const char **text, Error *error)
{
    const Bytes line = take_line(&save->at);
    if (!line.size)
        return error_set(error, ERROR_FORMAT, "is cut short before its %s", what);
    *text = arena_copy_text_n(&save->arena, (const char *)line.data, line.size);
    return *text || error_out_of_memory(error);
}

static bool take_number(Save *save, const char *what, double *number, Error *error)
{
    const char *text;
    char *end;
    if (!take_text(save, what, &text, error))
        return false;
    *number = strtod(text, &end);
    return !*end ||
           error_set(error, ERROR_FORMAT, "has \"%.*s\" where its %s should be", AT_MOST_BYTES(40, text), what);
}

/* The line lists game folders, with the one on top last. */
static bool check_game(Save *save, const Files *files, Error *error)
{
    const char *games;
    if (!take_text(save, "game", &games, error))
        return false;
    const char *last = strrchr(games, ';'), *game = last ? last + 1 : games;
    const bool both_base = text_equal_fold(game, "id1") && files_search_path(files)->game_count == 1;
    return both_base || text_equal_fold(game, files_game(files)) ||
           error_set(error, ERROR_MISMATCH, "belongs to the mod \"%.*s\": switch to that first",
                     AT_MOST_BYTES(64, game));
}

static bool read_header(Save *save, const Files *files, Error *error)
{
    double version, parm;
    const char *comment;
    if (!take_number(save, "version", &version, error))
        return error->kind != ERROR_MEMORY && error_set(error, ERROR_FORMAT, "is not a saved game");
    if (version != SAVE_VERSION && version != SAVE_VERSION_WITH_GAME)
        return error_set(error, ERROR_UNSUPPORTED, "is a save of version %g; versions 5 and 6 can be loaded", version);
    if ((version == SAVE_VERSION_WITH_GAME && !check_game(save, files, error)) ||
        !take_text(save, "title", &comment, error))
        return false;
    for (size_t i = 0; i < SPAWN_PARAMETERS; i++) {
        if (!take_number(save, "player's items", &parm, error))
            return false;
        save->parms[i] = (float)parm;
    }
    if (!take_number(save, "skill", &save->skill, error) || !take_text(save, "map", &save->map, error) ||
        !take_number(save, "time", &save->time, error))
        return false;
    if (!(save->time >= 0 && save->time <= INT32_MAX))
        return error_set(error, ERROR_FORMAT, "has a time of %g seconds", save->time);
    for (size_t i = 0; i < SAVE_HEADER_STYLES; i++)
        if (!take_text(save, "light styles", &save->styles[i], error))
            return false;
    return true;
}

EntityText save_open_blocks(const Save *save)
{
    EntityText text = entity_text_over(save->text);
    text.at = save->at;
    text.own_escapes = text_starts(save->at + strspn(save->at, " \t\n"), SAVE_ENTITY_COUNT);
    return text;
}

/* Finds what faults it can before any game code runs, since spawning a map may set cvars. */
static bool check_blocks(Save *save, Error *error)
{
    EntityText text = save_open_blocks(save);
    const char *end = save->at;
    int entities = -1;
    for (; entity_text_next_block(&text); entities++) {
        while (entity_text_next_pair(&text))
            save->filled |= entities >= 1 && entities <= SERVER_MAX_CLIENTS ? 1U << entities : 0;
        end = text.at;
    }
    if (!entity_text_finish(&text, error))
        return false;

    const char *first = save->at + strspn(save->at, " \t\n");
    const int stated = text_starts(first, SAVE_ENTITY_COUNT) ? text_to_int(first + strlen(SAVE_ENTITY_COUNT)) : 0;
    if (entities < stated && stated > 0)
        return error_set(error, ERROR_FORMAT, "is cut short: it has %d of its %d entities", int_max(entities, 0),
                         stated);
    save->entities = entities;
    if (entities > QC_MAX_ENTITIES)
        return error_set(error, ERROR_LIMIT, "has %d entities; the limit is %d", entities, QC_MAX_ENTITIES);
    const char *comment = strstr(end, "/*");
    save->extras = comment ? comment + 2 : "";
    return true;
}

bool save_next_extra(Extras *extras)
{
    const Bytes line = take_line(&extras->at);
    text_format(extras->line, sizeof extras->line, "%.*s", (int)size_min(line.size, sizeof extras->line - 1),
                (const char *)line.data);
    command_split(extras->line, &extras->args, extras->storage);
    return line.size > 0;
}

static bool read_players(Save *save, Error *error)
{
    uint32_t named = 0;
    save->max_clients = 1;
    for (Extras extras = {save->extras}; save_next_extra(&extras);) {
        const char *const *words = extras.args.words;
        const int number = text_to_int(words[1]);
        if (text_equal(words[0], SAVE_PLAYER) && number >= 1 && number <= save->max_clients) {
            named |= 1U << number;
        } else if (text_equal(words[0], SAVE_COOP)) {
            if (number < save->max_clients || number > SERVER_MAX_CLIENTS || number >= save->entities)
                return error_set(error, ERROR_FORMAT, "is a co-op game for %d players", number);
            save->max_clients = number;
            save->coop = text_to_float(words[2]);
            save->teamplay = text_to_float(words[3]);
        }
    }
    const uint32_t players = save->max_clients > 1 ? named : 1U << 1;
    return (players & save->filled) || error_set(error, ERROR_FORMAT, "has no player");
}

bool save_has_extra(const Save *save, const char *key)
{
    for (Extras extras = {save->extras}; save_next_extra(&extras);)
        if (text_equal(extras.args.words[0], key))
            return true;
    return false;
}

bool save_read(Save *save, const Files *files, Error *error)
{
    save->at = save->text;
    return read_header(save, files, error) && check_blocks(save, error) && read_players(save, error);
}
