/* Builds a level from a save that has been read: spawns the map, and then replaces its entities with the saved ones. */
#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/console/play_cvars.h"
#include "engine/qc/entity_text.h"
#include "engine/qclib/qclib.h"
#include "engine/server/builtins/builtins_particles.h"
#include "engine/server/cheat_watch.h"
#include "engine/server/clients/bots.h"
#include "engine/server/clients/clients.h"
#include "engine/server/clients/reserved_slots.h"
#include "engine/server/clients/split_screen.h"
#include "engine/server/entities.h"
#include "engine/server/level.h"
#include "engine/server/precache.h"
#include "engine/server/save/player_counts.h"
#include "engine/server/save/save.h"
#include "engine/server/save/save_read.h"
#include "engine/server/server_private.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LOOK_BYTES = 1 << 16 };

/* A lone player's save goes on as co-op. */
static void reserve_first_slot(const Save *save, Level *level)
{
    ReservedSlot *reserved = &level->sim.reserved_slots[0];
    reserved->owner = level->server->first_local_player;
    text_copy(reserved->name, sizeof reserved->name, qc_text(level->qc, entity_fields(level, 1)->netname));
    memcpy(reserved->parms, save->parms, sizeof reserved->parms);
    reserved_slots_take_body(level, 1);
    level->globals->coop = level_settings(level)->coop;
    level->globals->deathmatch = 0;
}

static void reserve_slots(Save *save, Level *level)
{
    if (save->max_clients == 1 && level->info.max_clients > 1)
        reserve_first_slot(save, level);
    for (Extras extras = {save->extras}; save->max_clients > 1 && save_next_extra(&extras);) {
        const char *const *words = extras.args.words;
        const int number = text_to_int(words[1]);
        if (number < 1 || number > save->max_clients)
            continue;
        ReservedSlot *reserved = &level->sim.reserved_slots[number - 1];
        const bool has_body = text_equal(words[0], SAVE_PLAYER) && !level->world.is_free[number];
        if (text_equal(words[0], SAVE_IDENTITY)) {
            reserved->owner = player_id_parse(words[2], text_to_int(words[3]) != 0);
            if (*words[4])
                text_copy(reserved->name, sizeof reserved->name, words[4]);
        }
        if (reserved->kept || (!has_body && !text_equal(words[0], SAVE_ABSENT)))
            continue;
        reserved->kept = true;
        for (size_t i = 0; i < SPAWN_PARAMETERS; i++)
            reserved->parms[i] = text_to_float(words[2 + i]);
        text_copy(reserved->name, sizeof reserved->name,
                  qc_text(level->qc, entity_fields(level, (QcEntity)number)->netname));
        if (has_body)
            reserved_slots_take_body(level, (QcEntity)number);
    }
}

/* Precaching in the saved order, before game code does, keeps every model's index. */
static void prepare_spawn(Save *save, Level *level)
{
    for (Extras extras = {save->extras}; !level->qc->faulted && save_next_extra(&extras);) {
        const char *const *words = extras.args.words;
        if (text_equal(words[0], SAVE_MODEL) && (size_t)text_to_int(words[1]) >= level->precache.models.names.count)
            precache_model(level, words[2]);
        else if (text_equal(words[0], SAVE_SOUND))
            precache_sound(level, words[2]);
        else if (text_equal(words[0], SAVE_EFFECT))
            particles_number(level, words[2]);
        else if (text_equal(words[0], SAVE_SERVERFLAGS))
            level->info.serverflags = text_to_float(words[1]);
    }
}

static void restore_sky_room(const Args *args, Writer *out)
{
    writer_format(out, "skyroom \"");
    for (size_t i = 1; args->count > 3 && i <= SKY_ROOM_NUMBERS; i++)
        writer_format(out, "%g ", text_to_float(args->words[i]));
    writer_format(out, "\"\n");
}

/* A save is untrusted, so each console line is rebuilt from its parsed words. */
static void restore_look_line(Level *level, const Args *args)
{
    const char *const *words = args->words;
    Writer *out = &level->net.look;
    const bool is_name = !strchr(words[1], '"') && strlen(words[1]) < NAME_SIZE;
    if ((text_equal(words[0], "fog") || text_equal(words[0], "v_cshift")) && args->count >= 5)
        writer_format(out, "%s %f %f %f %f\n", words[0], text_to_float(words[1]), text_to_float(words[2]),
                      text_to_float(words[3]), text_to_float(words[4]));
    else if ((text_equal(words[0], "sky") || text_equal(words[0], "music")) && is_name)
        writer_format(out, "%s \"%s\"\n", words[0], words[1]);
    else if (text_equal(words[0], "skyroom"))
        restore_sky_room(args, out);
    else if (text_equal(words[0], "cd"))
        writer_format(out, "cd %s %d\n", text_equal(words[1], "loop") ? "loop" : "stop", text_to_int(words[2]));
    else if (text_equal(words[0], SAVE_CVAR))
        play_cvars_write_line(level->server->services.console, SCOPES_LEVEL, words[1], words[2], out);
    else if (text_equal(words[0], SAVE_TRACK))
        level->net.track = int_clamp(text_to_int(words[1]), 0, UINT8_MAX);
    else if (text_equal(words[0], SAVE_INTERMISSION))
        level->net.in_intermission = true;
}

static void restore_looks(Save *save, Level *level)
{
    /* The format spells a style that was never set as "m". */
    for (size_t i = 0; i < SAVE_HEADER_STYLES; i++)
        if (*level->sim.styles[i] || !text_equal(save->styles[i], "m"))
            text_copy(level->sim.styles[i], LIGHT_STYLE_SIZE, save->styles[i]);
    /* A save that lists its models lists every further style that is set. Any other leaves them as they spawned. */
    if (save_has_extra(save, SAVE_MODEL))
        for (size_t i = SAVE_HEADER_STYLES; i < NET_MAX_LIGHT_STYLES; i++)
            level->sim.styles[i][0] = '\0';

    for (Extras extras = {save->extras}; save_next_extra(&extras);) {
        const char *const *words = extras.args.words;
        const int style = text_to_int(words[1]);
        if (text_equal(words[0], SAVE_STYLE) && style >= 0 && style < NET_MAX_LIGHT_STYLES)
            text_copy(level->sim.styles[style], LIGHT_STYLE_SIZE, words[2]);
        else if (level->net.look.size < MAX_LOOK_BYTES)
            restore_look_line(level, &extras.args);
    }
}

static bool restore_entities(const Save *save, Level *level, Error *error)
{
    Qc *qc = level->qc;
    for (QcEntity entity = 1; entity < qc->entity_count; entity++) {
        entity_free(level, entity);
        level->sim.entities[entity].freed_at = 0;
    }
    qc_set_entity_count(qc, 1);
    qc_clear_entity(qc, 0);

    EntityText text = save_open_blocks(save);
    entity_text_next_block(&text);
    qc_read_saved_globals(qc, &text);
    for (QcEntity entity = 0; entity_text_next_block(&text) && qc_set_entity_count(qc, entity + 1); entity++) {
        level->world.is_free[entity] = !qc_read_saved_entity(qc, entity, &text) && entity > 0;
        entity_link(&level->world, entity);
        if (entity == (QcEntity)save->max_clients)
            entity = (QcEntity)level->info.max_clients;
    }
    /* A save that has no lists leaves those that the map made as it spawned. */
    qclib_read_lists(level->qclib, save->extras);
    if (level->info.max_clients > save->max_clients &&
        !(qc_set_entity_count(qc, (uint32_t)(save->entities + level->info.max_clients - save->max_clients)) &&
          save_renumber_entities(save, level)))
        return error_set(error, ERROR_LIMIT, "has no room for more players");
    return entity_text_finish(&text, error) && level_check(level, error);
}

/* The cvars that affect the picture are sent to the client later, since loading the map would overwrite them. */
static void restore_cvars(const Save *save, Console *console)
{
    for (Extras extras = {save->extras}; save_next_extra(&extras);)
        if (text_equal(extras.args.words[0], SAVE_CVAR))
            play_cvars_set(console, SCOPES_RULES | SCOPES_PROGRESS, extras.args.words[1], extras.args.words[2]);
}

static bool rebuild_level(Save *save, Level *level, bool anyway, Error *error)
{
    Console *console = level->server->services.console;
    Writer before = {0};
    play_cvars_copy(console, SCOPES_SAVED, &before);
    /* A save that names its game code lists all that it had set. Any other leaves a mod's progress as it is. */
    play_cvars_end(console, save_has_extra(save, SAVE_PROGS) ? SCOPES_SAVED : SCOPES_LEVEL | SCOPES_RULES);
    const float coop = save->max_clients < level->info.max_clients ? 1 : save->coop;
    restore_cvars(save, console);
    struct {
        const char *name;
        float saved, old;
    } rules[] = {
        /* Engines have written 2 as 1.999. */
        {"skill", floorf(float_clamp((float)save->skill + 0.1f, 0, 3))},
        {"coop", save->is_private ? 0 : coop},
        {"teamplay", save->teamplay},
        {"deathmatch", 0},
    };
    /* The rules of a multiplayer game must not carry over into a lone player's. */
    const Server *server = level->server;
    const size_t count =
        level->info.max_clients > 1 || server->next_max_clients > 1 || server->is_private ? COUNT_OF(rules) : 1;
    split_screen_set_rules(server, false);
    for (size_t i = 0; i < count; i++) {
        rules[i].old = cvar_number(cvar_find(console, rules[i].name));
        cvar_set_number(console, cvar_find(console, rules[i].name), rules[i].saved);
    }
    split_screen_set_rules(server, save->is_private);
    prepare_spawn(save, level);
    const bool rebuilt = level_spawn(level, error) && restore_entities(save, level, error) &&
                         (anyway || save_fits_player(save, level, error));
    if (rebuilt) {
        reserve_slots(save, level);
        /* Spawning has set some of them as at the level's start. */
        restore_cvars(save, console);
    } else {
        for (size_t i = 0; i < count; i++)
            cvar_set_number(console, cvar_find(console, rules[i].name), rules[i].old);
        play_cvars_end(console, SCOPES_SAVED);
        play_cvars_put_back(console, writer_bytes(&before));
        split_screen_set_rules(server, server_is_private(server));
    }
    writer_free(&before);
    return rebuilt;
}

static Level *build_level(Server *server, Save *save, bool anyway, Error *error)
{
    /* Another mod's save is named as that, though its map may be missing too. */
    Level *level = level_load_code(server, split_screen_slots(server, save->max_clients), error);
    if (level && (anyway || save_fits_game_code(save, level, error)) && level_load_map(level, save->map, error) &&
        (anyway || save_fits_map(save, level, error)) && rebuild_level(save, level, anyway, error))
        return level;
    level_destroy(level);
    return NULL;
}

/* Another engine's save does not say, but its player may still have a cheat switched on. */
static void restore_cheats(const Save *save, Level *level)
{
    const Fields *player = entity_fields(level, 1);
    if (!save_has_extra(save, SAVE_PROGS) &&
        (bits_any(player->flags, FL_GODMODE | FL_NOTARGET) || player->movetype == MOVETYPE_NOCLIP))
        level->sim.cheats = CHEATED_IN_LEVEL;
    for (Extras extras = {save->extras}; save_next_extra(&extras);)
        if (text_equal(extras.args.words[0], SAVE_CHEATS))
            level->sim.cheats = (unsigned)text_to_int(extras.args.words[1]);
}

/* Another engine's save leaves the keys that the map set as it spawned. */
static void restore_infos(const Save *save, Level *level)
{
    if (save_has_extra(save, SAVE_PROGS))
        memset(level->sim.infos, 0, sizeof level->sim.infos);
    for (Extras extras = {save->extras}; save_next_extra(&extras);) {
        const int entity = text_equal(extras.args.words[0], SAVE_INFO) ? text_to_int(extras.args.words[1]) : -1;
        if (entity >= 0 && entity <= level->info.max_clients)
            text_copy(level->sim.infos[entity], INFO_SIZE, extras.args.words[2]);
    }
}

static void restore_bots(const Save *save, Level *level)
{
    for (Extras extras = {save->extras}; save_next_extra(&extras);) {
        const int entity = text_equal(extras.args.words[0], SAVE_BOT) ? text_to_int(extras.args.words[1]) : 0;
        if (entity >= 1 && entity <= level->info.max_clients && level->sim.reserved_slots[entity - 1].kept)
            bots_resume(level, &level->sim.reserved_slots[entity - 1], (uint8_t)text_to_int(extras.args.words[2]));
    }
}

/* A game from split screen opens no port, unless that is open already. */
static bool stays_private(const Server *server, const Save *save)
{
    if (server->services.dedicated || server_is_public(server))
        return false;
    return save->max_clients == 1 ? server->local_players > 1 : save_has_extra(save, SAVE_PRIVATE);
}

static bool load(Server *server, Save *save, unsigned flags, Error *error)
{
    if (!save->text || !save_read(save, server->services.files, error))
        return false;
    save->is_private = stays_private(server, save);
    if ((flags & LOAD_WARILY) && save->max_clients > 1 && !save->is_private && !server_is_public(server))
        return error_set(error, ERROR_UNSUPPORTED,
                         "is a co-op game, which opens a network port: load it from the menu or the console");
    Level *level = build_level(server, save, flags & LOAD_ANYWAY, error);
    if (!level)
        return false;
    if (flags & LOAD_IN_PLACE)
        save_carry_globals(save, server->level, level);
    player_counts_restore(save, level);
    server->is_private = save->is_private;
    restore_looks(save, level);
    restore_cheats(save, level);
    restore_infos(save, level);
    /* Other engines do not say which runes the level began with, so a restart keeps all that are held. */
    if (!save_has_extra(save, SAVE_SERVERFLAGS))
        level->info.serverflags = level->globals->serverflags;
    writer_clear(&server->entry_rules);
    for (Extras extras = {save->extras}; save_next_extra(&extras);) {
        if (text_equal(extras.args.words[0], SAVE_ENTRY_CVAR)) {
            writer_text(&server->entry_rules, extras.args.words[1]);
            writer_text(&server->entry_rules, extras.args.words[2]);
        }
    }
    writer_clear(&level->net.broadcast);
    memset(level->sim.sounds, 0, sizeof level->sim.sounds);
    level->sim.time = save->time;
    if (level->info.max_clients > 1) {
        reserved_slots_open(level);
        restore_bots(save, level);
        return true;
    }
    level->sim.from_save = level->sim.paused = true;
    clients_enter_level(level, false);
    memcpy(server->clients[0].parms, save->parms, sizeof save->parms);
    return true;
}

bool save_load(Server *server, Bytes file, unsigned flags, Error *error)
{
    Save save = {0};
    save.text = encoding_file_text(file, &save.arena, error);
    const bool ok = load(server, &save, flags, error);
    arena_free(&save.arena);
    return ok;
}

const char *save_loaded_look(const Server *server)
{
    return server->level ? writer_as_text(&server->level->net.look) : "";
}
