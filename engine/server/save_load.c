#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/console/command.h"
#include "engine/console/cvar.h"
#include "engine/qc/entity_text.h"
#include "engine/server/clients.h"
#include "engine/server/entities.h"
#include "engine/server/level.h"
#include "engine/server/particles.h"
#include "engine/server/precache.h"
#include "engine/server/save.h"
#include "engine/server/save_format.h"
#include "engine/server/seats.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena arena;
    bool wary;
    const char *text;
    const char *at;     /* after the header, the blocks */
    const char *extras; /* the lines of the last comment */

    float parms[SPAWN_PARAMETERS];
    double skill, time;
    const char *map;
    const char *styles[SAVE_HEADER_STYLES];

    int entities;
    uint32_t filled; /* a bit for each of the first entities that has fields */
    int max_clients;
    float coop, teamplay;
} Save;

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
    return !*end || error_set(error, ERROR_FORMAT, "has \"%.40s\" where its %s should be", text, what);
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
           error_set(error, ERROR_MISMATCH, "belongs to the mod \"%.64s\": switch to that first", game);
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

static EntityText open_blocks(const Save *save)
{
    EntityText text = entity_text_over(save->text);
    text.at = save->at;
    text.own_escapes = text_starts(save->at + strspn(save->at, " \t\n"), SAVE_ENTITY_COUNT);
    return text;
}

/* Finds what faults it can before any game code runs, since spawning a map may set cvars. */
static bool check_blocks(Save *save, Error *error)
{
    EntityText text = open_blocks(save);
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

typedef struct {
    const char *at;
    Args args;
    char line[COMMAND_LINE_SIZE], storage[2 * COMMAND_LINE_SIZE];
} Extras;

static bool next_extra(Extras *extras)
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
    for (Extras extras = {save->extras}; next_extra(&extras);) {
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

static bool reserve_seats(Save *save, Level *level, Error *error)
{
    for (Extras extras = {save->extras}; level->max_clients > 1 && next_extra(&extras);) {
        const char *const *words = extras.args.words;
        const int number = text_to_int(words[1]);
        if (!text_equal(words[0], SAVE_PLAYER) || number < 1 || number > level->max_clients)
            continue;
        float parms[SPAWN_PARAMETERS];
        for (size_t i = 0; i < SPAWN_PARAMETERS; i++)
            parms[i] = text_to_float(words[2 + i]);
        if (!seats_reserve(level, (QcEntity)number, parms))
            return error_out_of_memory(error);
    }
    return true;
}

/* Precaching in the saved order, before game code does, keeps every model's index. */
static void prepare_spawn(Save *save, Level *level)
{
    for (Extras extras = {save->extras}; !level->qc->faulted && next_extra(&extras);) {
        const char *const *words = extras.args.words;
        if (text_equal(words[0], SAVE_MODEL) && (size_t)text_to_int(words[1]) >= level->models.names.count)
            precache_model(level, words[2]);
        else if (text_equal(words[0], SAVE_SOUND))
            precache_sound(level, words[2]);
        else if (text_equal(words[0], SAVE_EFFECT))
            particles_number(level, words[2]);
        else if (text_equal(words[0], SAVE_SERVERFLAGS))
            level->serverflags = text_to_float(words[1]);
    }
}

static bool has_extra(const Save *save, const char *key)
{
    for (Extras extras = {save->extras}; next_extra(&extras);)
        if (text_equal(extras.args.words[0], key))
            return true;
    return false;
}

static void restore_looks(Save *save, Level *level, SavedAtmosphere *atmosphere)
{
    /* The format spells a style that was never set as "m". */
    for (size_t i = 0; i < SAVE_HEADER_STYLES; i++)
        if (*level->styles[i] || !text_equal(save->styles[i], "m"))
            text_copy(level->styles[i], LIGHT_STYLE_SIZE, save->styles[i]);
    /* A save that lists its models lists every further style that is set. Any other leaves them as they spawned. */
    if (has_extra(save, SAVE_MODEL))
        for (size_t i = SAVE_HEADER_STYLES; i < NET_MAX_LIGHT_STYLES; i++)
            level->styles[i][0] = '\0';

    for (Extras extras = {save->extras}; next_extra(&extras);) {
        const char *const *words = extras.args.words;
        const int style = text_to_int(words[1]);
        if (text_equal(words[0], SAVE_STYLE) && style >= 0 && style < NET_MAX_LIGHT_STYLES)
            text_copy(level->styles[style], LIGHT_STYLE_SIZE, words[2]);
        else if (text_equal(words[0], "fog") && extras.args.count >= 5)
            text_format(atmosphere->fog, sizeof atmosphere->fog, "fog %f %f %f %f", text_to_float(words[1]),
                        text_to_float(words[2]), text_to_float(words[3]), text_to_float(words[4]));
        else if (text_equal(words[0], "sky") && !strchr(words[1], '"') && strlen(words[1]) < NAME_SIZE)
            text_format(atmosphere->sky, sizeof atmosphere->sky, "sky \"%s\"", words[1]);
    }
}

static bool restore_entities(const Save *save, Level *level, Error *error)
{
    Qc *qc = level->qc;
    for (QcEntity entity = 1; entity < qc->entity_count; entity++) {
        entity_free(level, entity);
        level->notes[entity].freed_at = 0;
    }
    qc_set_entity_count(qc, 1);
    qc_clear_entity(qc, 0);

    EntityText text = open_blocks(save);
    entity_text_next_block(&text);
    qc_read_saved_globals(qc, &text);
    for (QcEntity entity = 0; entity_text_next_block(&text) && qc_set_entity_count(qc, entity + 1); entity++) {
        level->is_free[entity] = !qc_read_saved_entity(qc, entity, &text) && entity > 0;
        entity_link(level, entity);
    }
    return entity_text_finish(&text, error) && level_check(level, error);
}

static bool rebuild_level(Save *save, Level *level, Error *error)
{
    Console *console = level->server->services.console;
    struct {
        const char *name;
        float saved, old;
    } rules[] = {
        /* Engines have written 2 as 1.999. */
        {"skill", floorf(float_clamp((float)save->skill + 0.1f, 0, 3))},
        {"coop", save->coop},
        {"teamplay", save->teamplay},
        {"deathmatch", 0},
    };
    /* The rules of a multiplayer game must not carry over into a lone player's. */
    const size_t count = save->max_clients > 1 || level->server->next_max_clients > 1 ? COUNT_OF(rules) : 1;
    for (size_t i = 0; i < count; i++) {
        rules[i].old = cvar_number(cvar_find(console, rules[i].name));
        cvar_set_number(console, cvar_find(console, rules[i].name), rules[i].saved);
    }
    prepare_spawn(save, level);
    if (level_spawn(level, error) && restore_entities(save, level, error) && reserve_seats(save, level, error))
        return true;
    for (size_t i = 0; i < count; i++)
        cvar_set_number(console, cvar_find(console, rules[i].name), rules[i].old);
    return false;
}

static bool load(Server *server, Save *save, SavedAtmosphere *atmosphere, Error *error)
{
    if (!save->text)
        return error_out_of_memory(error);
    if (!read_header(save, server->services.files, error) || !check_blocks(save, error) || !read_players(save, error))
        return false;
    if (save->wary && save->max_clients > 1 && server_max_clients(server) == 1)
        return error_set(error, ERROR_UNSUPPORTED,
                         "is a co-op game, which opens a network port: load it from the menu or the console");
    Level *level = level_load(server, save->map, save->max_clients, error);
    if (!level || !rebuild_level(save, level, error)) {
        level_destroy(level);
        return false;
    }
    restore_looks(save, level, atmosphere);
    writer_clear(&level->broadcast);
    level->time = save->time;
    if (level->max_clients > 1) {
        text_format(level->atmosphere, sizeof level->atmosphere, "%s\n%s\n", atmosphere->fog, atmosphere->sky);
        seats_open(level);
        return true;
    }
    level->from_save = level->paused = true;
    clients_enter_level(level, false);
    memcpy(server->clients[0].parms, save->parms, sizeof save->parms);
    return true;
}

static bool load_file(Server *server, Bytes file, bool wary, SavedAtmosphere *atmosphere, Error *error)
{
    Save save = {.wary = wary};
    *atmosphere = (SavedAtmosphere){0};
    save.text = save.at = encoding_clean_text(file, &save.arena);
    const bool ok = load(server, &save, atmosphere, error);
    arena_free(&save.arena);
    return ok;
}

bool save_load(Server *server, Bytes file, SavedAtmosphere *atmosphere, Error *error)
{
    return load_file(server, file, false, atmosphere, error);
}

bool save_load_warily(Server *server, Bytes file, SavedAtmosphere *atmosphere, Error *error)
{
    return load_file(server, file, true, atmosphere, error);
}
