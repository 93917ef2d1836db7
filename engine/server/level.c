#include "engine/server/level.h"

#include "engine/assets/assets.h"
#include "engine/base/path.h"
#include "engine/base/sparse.h"
#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/entity_world/builtins/builtins.h"
#include "engine/entity_world/candidates.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/qc/entity_text.h"
#include "engine/qclib/qclib.h"
#include "engine/server/builtins/builtins.h"
#include "engine/server/builtins/builtins_particles.h"
#include "engine/server/builtins/extensions.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/history/history.h"
#include "engine/server/physics/physics.h"
#include "engine/server/precache.h"
#include "engine/server/server_private.h"
#include "engine/world/visibility.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_COORDINATE_LIMIT = 4096, NOT_ON_EASY = 256, NOT_IN_DEATHMATCH = 2048 };

static double read_clock(void *user)
{
    const Server *server = user;
    return clock_seconds(&server->services.clock) - server->created_at;
}

/* A tick that runs again has had its say. */
static void write_log(void *user, LogLevel log_level, const char *text)
{
    const Level *level = user;
    const Log *log = &level->server->services.log;
    if (log->write && !level->scratch.is_replaying)
        log->write(log->user, log_level, text);
}

static bool create_machine(Level *level, Error *error)
{
    static const QcAddedField added[] = {{"alpha", PROGS_FLOAT}, {"scale", PROGS_FLOAT}};
    const QcDesc desc = {
        .name = "progs.dat",
        .min_globals = sizeof(Globals) / sizeof(QcWord),
        .min_fields = sizeof(Fields) / sizeof(QcWord),
        .added_fields = added,
        .added_field_count = COUNT_OF(added),
        .log = {write_log, level},
        .jobs = level->server->services.jobs,
        .older = level->server->level ? level->server->level->qc : NULL,
    };
    Arena scratch = {0};
    Bytes file;
    if (files_read(level->server->services.files, desc.name, &scratch, &file, error))
        level->qc = qc_create(file, &desc, error);
    arena_free(&scratch);
    if (level->qc && level->qc->progs->header_crc != PROGS_SERVER_CRC)
        return error_set(error, ERROR_MISMATCH, "progs.dat: is not game code for Quake (its header's CRC is %u)",
                         level->qc->progs->header_crc);
    return level->qc != NULL;
}

static const Model *acquire_drawn_model(void *user, uint32_t index)
{
    const Level *level = user;
    return assets_acquire_drawn_model(level->server->services.assets, level->precache.models.names.items[index]);
}

/* The scale as clients see it, after the protocol has rounded it. */
static float drawn_scale(void *user, QcEntity entity)
{
    return net_decode_scale(entity_state(user, entity).scale);
}

static void link_and_touch(void *level, QcEntity entity)
{
    entity_link_and_touch(level, entity);
}

#define OFFSET(field) (offsetof(Fields, field) / sizeof(QcWord))

static bool create_world(Level *level)
{
    const EntityWorldDesc desc = {
        .layout = {.modelindex = OFFSET(modelindex),
                   .absmin = OFFSET(absolute),
                   .movetype = OFFSET(movetype),
                   .solid = OFFSET(solid),
                   .origin = OFFSET(origin),
                   .angles = OFFSET(angles),
                   .frame = OFFSET(frame),
                   .skin = OFFSET(skin),
                   .mins = OFFSET(box),
                   .size = OFFSET(size),
                   .groundentity = OFFSET(groundentity),
                   .flags = OFFSET(flags),
                   .owner = OFFSET(owner),
                   .ideal_yaw = OFFSET(ideal_yaw),
                   .yaw_speed = OFFSET(yaw_speed),
                   .idealpitch = OFFSET(idealpitch),
                   .enemy = OFFSET(enemy),
                   .goalentity = OFFSET(goalentity)},
        .globals = (WorldGlobals *)&level->globals->v_forward,
        .time = &level->sim.time,
        .always_dirty = (uint32_t)level->info.max_clients,
        .self = &level->globals->self,
        .random = &level->sim.random,
        .link_and_touch = link_and_touch,
        .acquire_drawn_model = acquire_drawn_model,
        .drawn_scale = drawn_scale,
        .user = level,
    };
    return entity_world_init(&level->world, level->qc, &desc);
}

static void find_optional_fields(const Qc *qc, LevelInfo *info)
{
    info->offsets.alpha = qc_field_offset(qc, "alpha", PROGS_FLOAT);
    info->offsets.scale = qc_field_offset(qc, "scale", PROGS_FLOAT);
    info->offsets.gravity = qc_field_offset(qc, "gravity", PROGS_FLOAT);
    info->offsets.items2 = qc_field_offset(qc, "items2", PROGS_FLOAT);
    info->offsets.trail_effect = qc_field_offset(qc, "traileffectnum", PROGS_FLOAT);
    info->offsets.emitted_effect = qc_field_offset(qc, "emiteffectnum", PROGS_FLOAT);
    info->offsets.movement = qc_field_offset(qc, "movement", PROGS_VECTOR);
    info->offsets.custom_physics = qc_field_offset(qc, "customphysics", PROGS_FUNCTION);
    info->offsets.send_entity = qc_field_offset(qc, "SendEntity", PROGS_FUNCTION);
    info->offsets.send_flags = qc_field_offset(qc, "SendFlags", PROGS_FLOAT);
    info->offsets.pvs_flags = qc_field_offset(qc, "pvsflags", PROGS_FLOAT);
    info->offsets.tag_entity = qc_field_offset(qc, "tag_entity", PROGS_ENTITY);
    info->offsets.view_model_for = qc_field_offset(qc, "viewmodelforclient", PROGS_ENTITY);
    info->offsets.exterior_for = qc_field_offset(qc, "exteriormodeltoclient", PROGS_ENTITY);
    info->offsets.only_for = qc_field_offset(qc, "drawonlytoclient", PROGS_ENTITY);
    info->offsets.not_for = qc_field_offset(qc, "nodrawtoclient", PROGS_ENTITY);
    for (int i = 0; i < MOD_BUTTONS; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "button%d", i + 3);
        info->offsets.buttons[i] = qc_field_offset(qc, name, PROGS_FLOAT);
    }
}

static bool load_progs(Level *level, Error *error)
{
    if (!create_machine(level, error))
        return false;
    Qc *qc = level->qc;
    Server *server = level->server;
    level->globals = (Globals *)qc->globals;
    find_optional_fields(qc, &level->info);
    level->info.end_frame = qc_find_function(qc, "EndFrame");
    level->info.run_client_command = qc_find_function(qc, "SV_RunClientCommand");

    extensions_choose_effects(qc, &level->info);

    if (!create_world(level))
        return error_out_of_memory(error);
    level->qclib = qclib_create(qc, &(QcLibDesc){.console = server->services.console,
                                                 .log = *qc_log(qc),
                                                 .random = &level->sim.random,
                                                 .clock = {read_clock, server},
                                                 .files = server->services.files,
                                                 .fine_angles = &server->settings.fine_angles,
                                                 .is_free = level->world.is_free});
    level->net.baselines = sparse_calloc(qc->max_entities, sizeof *level->net.baselines);
    level->reserved_bodies = ARENA_NEW(&level->arena, QcWord, (size_t)level->info.max_clients * qc->entity_words);
    if (!level->qclib || !level->net.baselines || !level->reserved_bodies ||
        !qc_set_entity_count(qc, (uint32_t)level->info.max_clients + 1))
        return error_out_of_memory(error);
    level->effect_sink = particles_sink(level);
    qc_bind_tables(qc, qclib_effect_tables, &level->effect_sink);
    qc_bind_tables(qc, entity_world_tables, &level->world);
    qc_bind_tables(qc, builtins_tables, level);
    return true;
}

static Protocol choose_protocol(const Level *level)
{
    const int wanted = level_settings(level)->protocol;
    if (wanted == PROTOCOL_NETQUAKE || wanted == PROTOCOL_RMQ)
        return protocol_of_version(wanted);
    if (wanted != PROTOCOL_FITZQUAKE)
        log_warning(level_log(level), "sv_protocol must be 15, 666 or 999");

    const Box bounds = level->info.bsp->models[0].bounds;
    const Vec3 reach = box_reach(bounds);
    const bool is_wide = float_max(reach.x, float_max(reach.y, reach.z)) > SHORT_COORDINATE_LIMIT + 1;
    const bool scales = (uint32_t)level->info.offsets.scale < level->qc->own_field_words ||
                        strstr(level->info.bsp->entities, "\"scale\"");
    /* A large brush that turns needs angles finer than a byte. */
    return protocol_of_version(is_wide || scales || extensions_may_turn_brushes(level->qc->progs) ? PROTOCOL_RMQ
                                                                                                  : PROTOCOL_FITZQUAKE);
}

bool level_load_map(Level *level, const char *map, Error *error)
{
    char file[NAME_SIZE];
    if (!text_format(file, sizeof file, "maps/%s.bsp", map))
        return error_set(error, ERROR_LIMIT, "the map's name is too long");
    Assets *assets = level->server->services.assets;
    const Model *model = assets_acquire_model(assets, file, error);
    if (!model)
        return false;
    if (model->kind != MODEL_BRUSH) {
        assets_release_model(assets, model);
        return error_set(error, ERROR_FORMAT, "%s: is a model, not a map", file);
    }
    level->info.bsp = model->bsp;
    level->info.sky_room = sky_room_of_map(model->bsp->entities);
    level->info.protocol = choose_protocol(level);
    if (!precache_begin(level, file, model, error))
        return false;

    const size_t row_size = visibility_row_size(level->info.bsp);
    uint8_t *rows = arena_alloc(&level->arena, (size_t)level->info.max_clients + 1, row_size);
    level->info.name = arena_copy_text(&level->arena, map);
    if (!rows || !level->info.name || !entity_world_set_map(&level->world, level->info.bsp))
        return error_out_of_memory(error);
    level->check_pvs = rows;
    for (int i = 0; i < level->info.max_clients; i++)
        level->net.player_pvs[i].row = rows + (size_t)(i + 1) * row_size;
    return true;
}

Level *level_load_code(Server *server, int max_clients, Error *error)
{
    Level *level = calloc(1, sizeof *level);
    if (!level) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    /* The player may still be in a distant game, whose files must not become part of this one. */
    files_clear_overlay(server->services.files);
    level->server = server;
    level->info.dialect = server->dialect;
    level->info.max_clients = max_clients;
    level->sim.time = 1;
    level->net.track = -1;
    if (load_progs(level, error))
        return level;
    level_destroy(level);
    return NULL;
}

Level *level_load(Server *server, const char *map, int max_clients, Error *error)
{
    Level *level = level_load_code(server, max_clients, error);
    if (!level || level_load_map(level, map, error))
        return level;
    level_destroy(level);
    return NULL;
}

void level_destroy(Level *level)
{
    if (!level)
        return;
    history_destroy(level);
    precache_end(level);
    offer_free(&level->offer);
    particles_free(level);
    qclib_destroy(level->qclib);
    qc_destroy(level->qc);
    entity_world_free(&level->world);
    free(level->net.baselines);
    writer_free(&level->net.signon);
    writer_free(&level->net.datagram);
    writer_free(&level->net.broadcast);
    writer_free(&level->net.multicast);
    writer_free(&level->scratch.message);
    writer_free(&level->net.look);
    array_free(&level->net.signon_breaks);
    array_free(&level->net.signon_entities);
    array_free(&level->scratch.touched);
    array_free(&level->scratch.pushed);
    writer_free(&level->net.updates);
    array_free(&level->net.written);
    array_free(&level->scratch.visible);
    arena_free(&level->arena);
    free(level);
}

bool level_check(const Level *level, Error *error)
{
    const Error *fault = qc_error(level->qc);
    if (!fault)
        return true;
    log_text(level_log(level), qc_stack_trace(level->qc));
    *error = *fault;
    return false;
}

/* Game code reads the rules from both cvars and globals, so they are made to agree. */
static void set_rules(Level *level)
{
    Console *console = level->server->services.console;
    const Settings *settings = level_settings(level);
    level->info.skill = (int)float_clamp(settings->skill + 0.5f, 0, 3);
    cvar_set_number(console, cvar_find(console, "skill"), (float)level->info.skill);
    if (settings->coop != 0)
        cvar_set_number(console, cvar_find(console, "deathmatch"), 0);

    Globals *globals = level->globals;
    globals->coop = settings->coop;
    globals->deathmatch = settings->deathmatch;
    globals->serverflags = level->info.serverflags;
    globals->mapname = qc_string_keep(level->qc, level->info.name);
}

static void spawn_entity(Level *level, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    const int left_out =
        level->globals->deathmatch != 0 ? NOT_IN_DEATHMATCH : NOT_ON_EASY << int_min(level->info.skill, 2);
    if (entity && bits_any(fields->spawnflags, left_out)) {
        entity_free(level, entity);
        return;
    }

    const char *class_name = qc_text(level->qc, fields->classname);
    char prefixed[NAME_SIZE];
    text_format(prefixed, sizeof prefixed, "spawnfunc_%s", class_name);
    const QcFunction preferred = qc_find_function(level->qc, prefixed);
    const QcFunction function = preferred ? preferred : qc_find_function(level->qc, class_name);
    if (function) {
        level->globals->self = entity;
        qc_call(level->qc, function);
        return;
    }
    log_warning(level_log(level), "%s: the game has no \"%s\" (at %g %g %g)", level->info.name, class_name,
                fields->origin.x, fields->origin.y, fields->origin.z);
    if (entity)
        entity_free(level, entity);
}

static bool spawn_entities(Level *level, Error *error)
{
    const char *map_file = level->precache.models.names.items[1];
    Fields *world = entity_fields(level, 0);
    world->model = qc_string_keep(level->qc, map_file);
    world->modelindex = 1;
    world->solid = SOLID_BSP;
    world->movetype = MOVETYPE_PUSH;
    level->globals->time = (float)level->sim.time;

    EntityText text = entity_text_over(level->info.bsp->entities);
    for (bool first = true; !level->qc->faulted && entity_text_next_block(&text); first = false) {
        const QcEntity entity = first ? 0 : entity_allocate(level);
        qc_read_map_block(level->qc, entity, &text);
        spawn_entity(level, entity);
    }
    return entity_text_finish(&text, error) || error_in(error, "%s", map_file);
}

static void take_baselines(Level *level)
{
    for (QcEntity entity = 0; entity < level->qc->entity_count; entity++) {
        EntityState state = entity_state(level, entity);
        const bool is_player = entity >= 1 && entity <= (QcEntity)level->info.max_clients;
        if (level->world.is_free[entity] || (!is_player && !state.model))
            continue;
        state.effects = 0;
        state.colormap = is_player ? (uint8_t)entity : 0;
        if (is_player)
            state.model = (uint16_t)precache_find(&level->precache.models, "progs/player.mdl");
        level->net.baselines[entity] = net_fit_baseline(level->info.protocol, state);
        net_write_baseline(messages_signon_entity(level), level->info.protocol, entity, &level->net.baselines[entity]);
    }
}

static bool spawn_and_settle(Level *level, Error *error)
{
    set_rules(level);
    qclib_sync_cvars(level->qclib);
    if (!spawn_entities(level, error))
        return false;
    qc_lock_world(level->qc, true);

    /* With shorter steps than these, first thinks come in another order, and items fall out of some maps. */
    level->sim.step = 0.1;
    physics_run(level);
    physics_run(level);
    level->sim.running = true;
    take_baselines(level);
    writer_clear(&level->net.datagram);
    return level_check(level, error);
}

bool level_spawn(Level *level, Error *error)
{
    /* One sequence of random numbers runs through all the levels that a server plays. */
    Server *server = level->server;
    Random *sequence = server->level ? &server->level->sim.random : &server->random;
    level->sim.random = *sequence;
    const bool spawned = spawn_and_settle(level, error);
    *sequence = level->sim.random;
    return spawned;
}
