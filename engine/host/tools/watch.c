#include "engine/host/tools/watch.h"

#include "engine/assets/reload.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/client/reload.h"
#include "engine/files/changes.h"
#include "engine/files/file_cache.h"
#include "engine/host/tools/text_panel.h"
#include "engine/host/tools/watched.h"
#include "engine/server/player_position.h"

#include <stdlib.h>

enum { MOST_NAMED = 3, PANEL_TOP = 40 };

/* What it takes to show a change. */
typedef enum { NEEDS_NOTHING, NEEDS_UPLOAD, NEEDS_RESTART, NEEDS_SHADERS } Need;

typedef struct {
    char name[NAME_SIZE];
    bool is_new; /* or else it was refused before, and has another try since what it goes with may have changed */
    Need need;
    CachedFile *old;
    Error fault;
} Change;

/* The local game as it last ran. It is kept after a fault, so that mended game code takes the player back there. */
typedef struct {
    char map[NAME_SIZE]; /* "" for none */
    PlayerPosition player_position;
    Vec3 aim;
    unsigned errors; /* that had been logged by then */
} LastGame;

struct Watch {
    WatchSetup parts;
    FileCache copies;
    FileChanges *changes;
    uint32_t clearings;    /* of the copies, when `changes` began */
    ARRAY(Change) pending; /* between reloads, those that were refused */
    bool has_new_changes;
    Writer refusals;
    LastGame last_game;
};

Watch *watch_create(const WatchSetup *parts)
{
    Watch *watch = calloc(1, sizeof *watch);
    if (watch) {
        watch->parts = *parts;
        watch->copies.wants = watched_file;
        files_use_cache(parts->files, &watch->copies);
    }
    return watch;
}

void watch_destroy(Watch *watch)
{
    if (!watch)
        return;
    files_use_cache(watch->parts.files, NULL);
    changes_destroy(watch->changes);
    file_cache_clear(&watch->copies);
    array_free(&watch->pending);
    writer_free(&watch->refusals);
    free(watch);
}

static void follow_game(Watch *watch)
{
    const WatchSetup *parts = &watch->parts;
    LastGame *last_game = &watch->last_game;
    if (server_active(parts->session->server)) {
        text_copy(last_game->map, sizeof last_game->map, server_map_name(parts->session->server));
        last_game->player_position = player_position_of(parts->session->server);
        last_game->aim = client_state(parts->session->client)->view_angles;
        last_game->errors = parts->output->errors;
    } else if (last_game->errors == parts->output->errors ||
               client_phase(parts->session->client) != CLIENT_DISCONNECTED) {
        last_game->map[0] = '\0';
    }
}

static void add_change(void *user, const char *name)
{
    Watch *watch = user;
    Change *change = NULL;
    for (size_t i = 0; i < watch->pending.count && !change; i++)
        if (text_equal_fold(watch->pending.items[i].name, name))
            change = &watch->pending.items[i];
    change = change ? change : array_add(&watch->pending, 1);
    if (change) {
        text_copy(change->name, sizeof change->name, name);
        change->is_new = watch->has_new_changes = true;
    }
}

static Need find_need(const Watch *watch, const char *name)
{
    const WatchedKind kind = watched_kind(name);
    if (kind == WATCHED_SHADER)
        return watch->parts.video->renderer ? NEEDS_SHADERS : NEEDS_NOTHING;
    if (kind == WATCHED_IMAGE || kind == WATCHED_SKIN_LIST)
        return NEEDS_UPLOAD;
    if (kind == WATCHED_PROGRAM)
        return watch->last_game.map[0] ? NEEDS_RESTART : NEEDS_NOTHING;
    char owner[NAME_SIZE], map[NAME_SIZE];
    watched_owner(name, owner);
    text_format(map, sizeof map, "maps/%s.bsp", watch->last_game.map);
    if (kind != WATCHED_MAP_LIGHT && text_equal_fold(owner, map))
        return NEEDS_RESTART;
    return assets_uses_model(watch->parts.assets, owner) ? NEEDS_UPLOAD : NEEDS_NOTHING;
}

static void forget_assets(Assets *assets, const char *name)
{
    char owner[NAME_SIZE];
    watched_owner(name, owner);
    if (watched_kind(name) == WATCHED_IMAGE || watched_kind(name) == WATCHED_SKIN_LIST)
        assets_forget_image(assets, name);
    else
        assets_forget_model(assets, owner);
}

static bool is_taken(const Change *change, Need need)
{
    return change->need == need && change->fault.kind == ERROR_NONE;
}

static bool any_taken(const Watch *watch, Need need)
{
    for (size_t i = 0; i < watch->pending.count; i++)
        if (is_taken(&watch->pending.items[i], need))
            return true;
    return false;
}

/* A faulty file that was never read counts as absent. */
static void refuse(Watch *watch, Change *change, const Error *fault)
{
    change->fault = *fault;
    cached_file_destroy(file_cache_take(&watch->copies, change->name));
    if (change->old)
        file_cache_put(&watch->copies, change->old);
    else
        file_cache_add(&watch->copies, change->name, (FileInfo){0}, (Bytes){0});
    change->old = NULL;
}

/* For a fault that cannot be laid to one file. */
static void refuse_all(Watch *watch, Need need, const Error *fault)
{
    for (size_t i = 0; i < watch->pending.count; i++) {
        Change *change = &watch->pending.items[i];
        if (is_taken(change, need)) {
            refuse(watch, change, fault);
            forget_assets(watch->parts.assets, change->name);
        }
    }
}

static void validate_changes(Watch *watch)
{
    const WatchSetup *parts = &watch->parts;
    for (size_t i = 0; i < watch->pending.count; i++) {
        Change *change = &watch->pending.items[i];
        change->old = file_cache_take(&watch->copies, change->name);
        change->need = find_need(watch, change->name);
        change->fault.kind = ERROR_NONE;
    }
    for (WatchedKind kind = 0; kind < WATCHED_KINDS; kind++) {
        for (size_t i = 0; i < watch->pending.count; i++) {
            Change *change = &watch->pending.items[i];
            Error fault;
            if (watched_kind(change->name) != kind)
                continue;
            if (change->need == NEEDS_NOTHING || watched_try(parts->assets, parts->files, change->name, &fault))
                forget_assets(parts->assets, change->name);
            else
                refuse(watch, change, &fault);
        }
    }
}

typedef struct {
    const Files *files;
    ARRAY(ShaderText) texts;
    Arena arena;
} ShaderFolder;

static void read_shader(void *user, const char *name, const FileInfo *info)
{
    ShaderFolder *folder = user;
    Bytes file;
    Error error;
    if (!watched_file(name) || !files_read(folder->files, name, &folder->arena, &file, &error))
        return;
    const ShaderText shader = {path_leaf(name), encoding_file_text(file, &folder->arena, &error)};
    if (shader.text)
        (void)array_push(&folder->texts, shader);
    else
        log_warning(files_log(folder->files), "%s: %s", name, error.text);
}

static bool replace_shaders(const WatchSetup *parts, Error *error)
{
    ShaderFolder folder = {parts->files};
    files_list(parts->files, WATCHED_SHADER_FOLDER, "", read_shader, &folder);
    Renderer *renderer = parts->video->renderer;
    const bool replaced = renderer->replace_shaders(renderer, folder.texts.items, folder.texts.count, error);
    array_free(&folder.texts);
    arena_free(&folder.arena);
    return replaced;
}

static bool restart_level(Watch *watch, Error *error)
{
    const WatchSetup *parts = &watch->parts;
    const LastGame *last_game = &watch->last_game;
    const bool running = server_active(parts->session->server);
    const ServerStart how = running ? SERVER_RESTART : SERVER_NEW_GAME;
    if (!server_start(parts->session->server, last_game->map, how, error))
        return false;
    session_enter(parts->session, !running);
    saves_begin_level(parts->saves, how);
    if (!last_game->player_position.present)
        return true;
    player_position_restore(parts->session->server, last_game->player_position);
    client_set_aim(parts->session->client, last_game->aim);
    /* The picture lies between the last two updates, so both must be from the new place. */
    for (int update = 0; update < 2; update++)
        session_enter(parts->session, false);
    return true;
}

/* Leaves only the refused changes pending. */
static void report(Watch *watch)
{
    const Log *log = &watch->parts.session->log;
    size_t taken = 0, refused = 0;
    writer_clear(&watch->refusals);
    for (size_t i = 0; i < watch->pending.count; i++) {
        Change change = watch->pending.items[i];
        cached_file_destroy(change.old);
        if (change.fault.kind == ERROR_NONE) {
            if (change.need != NEEDS_NOTHING && taken++ < MOST_NAMED)
                log_info(log, "Reloaded %s", change.name);
            continue;
        }
        const bool is_named = text_starts_fold(change.fault.text, change.name);
        const size_t line = watch->refusals.size;
        writer_format(&watch->refusals, "Not reloaded: %s%s%s\n", is_named ? "" : change.name, is_named ? "" : ": ",
                      change.fault.text);
        if (change.is_new && !watch->refusals.failed)
            log_error(log, "%.*s", (int)(watch->refusals.size - line - 1), writer_as_text(&watch->refusals) + line);
        change.is_new = false;
        watch->pending.items[refused++] = change;
    }
    watch->pending.count = refused;
    if (taken > MOST_NAMED)
        log_info(log, "Reloaded %zu more files", taken - MOST_NAMED);
}

static void reload(Watch *watch)
{
    const WatchSetup *parts = &watch->parts;
    Error error;
    watch->has_new_changes = false;
    if (!files_refresh(parts->files, &error))
        log_warning(&parts->session->log, "%s", error.text);
    validate_changes(watch);
    if (any_taken(watch, NEEDS_SHADERS) && !replace_shaders(parts, &error))
        refuse_all(watch, NEEDS_SHADERS, &error);
    if (any_taken(watch, NEEDS_RESTART) && !restart_level(watch, &error))
        refuse_all(watch, NEEDS_RESTART, &error);
    if (any_taken(watch, NEEDS_UPLOAD))
        client_reload_sky(parts->session->client);
    /* A restart has uploaded everything. */
    if (any_taken(watch, NEEDS_UPLOAD) && !any_taken(watch, NEEDS_RESTART) &&
        !client_reload_media(parts->session->client, &error))
        log_error(&parts->session->log, "%s", error.text);
    report(watch);
    /* The time that it took is not the game's. */
    timestep_skip_to(parts->session->timestep, clock_seconds(&parts->session->clock));
}

static void add_shader(void *user, const char *name, const FileInfo *info)
{
    if (watched_file(name))
        add_change(user, name);
}

static void follow_mount(Watch *watch)
{
    const WatchSetup *parts = &watch->parts;
    changes_destroy(watch->changes);
    watch->changes = changes_create(parts->files, watched_file, parts->jobs);
    if (!watch->changes)
        log_error(&parts->session->log, "-watch: out of memory");
    watch->clearings = watch->copies.clearings;
    watch->pending.count = 0;
    watch->last_game = (LastGame){0};
    writer_clear(&watch->refusals);
    Error ignored;
    if (parts->video->renderer)
        parts->video->renderer->replace_shaders(parts->video->renderer, NULL, 0, &ignored);
    files_list(parts->files, WATCHED_SHADER_FOLDER, "", add_shader, watch);
}

void watch_update(Watch *watch)
{
    if (watch->clearings != watch->copies.clearings)
        follow_mount(watch);
    follow_game(watch);
    if (watch->changes)
        changes_poll(watch->changes, clock_seconds(&watch->parts.session->clock), add_change, watch);
    if (watch->has_new_changes)
        reload(watch);
}

void watch_draw(Watch *watch, const Canvas *canvas)
{
    const Area area = {canvas->width / 3, PANEL_TOP, canvas->width * 2 / 3, canvas->height - PANEL_TOP};
    Canvas red = *canvas;
    red.colour = (Colour){255, 130, 110, 255};
    text_panel_draw(&red, area, (size_t)int_max((int)area.width / GLYPH_SIZE - 1, 1), writer_as_text(&watch->refusals));
}
