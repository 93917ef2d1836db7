#include "engine/server/level.h"

#include "engine/assets/assets.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/entity_world/candidates.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/qc/entity_text.h"
#include "engine/server/builtins/builtins.h"
#include "engine/server/builtins/builtins_particles.h"
#include "engine/server/builtins/extensions.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/physics/physics.h"
#include "engine/server/precache.h"
#include "engine/world/visibility.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_COORDINATE_LIMIT = 4096, NOT_ON_EASY = 256, NOT_IN_DEATHMATCH = 2048 };

static bool is_free(void *user, QcEntity entity)
{
    const Level *level = user;
    return level->is_free[entity];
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
        .log = *level_log(level),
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

static bool load_progs(Level *level, Error *error)
{
    if (!create_machine(level, error))
        return false;
    Qc *qc = level->qc;
    Server *server = level->server;
    level->globals = (Globals *)qc->globals;
    level->offsets.alpha = qc_field_offset(qc, "alpha", PROGS_FLOAT);
    level->offsets.scale = qc_field_offset(qc, "scale", PROGS_FLOAT);
    level->offsets.gravity = qc_field_offset(qc, "gravity", PROGS_FLOAT);
    level->offsets.items2 = qc_field_offset(qc, "items2", PROGS_FLOAT);

    const bool rerelease_lights = qc_find_global(qc, "EF_QUADLIGHT") &&
                                  (qc_find_global(qc, "EF_PENTLIGHT") || qc_find_global(qc, "EF_PENTALIGHT"));
    const int lights = EFFECT_QUAD_LIGHT | EFFECT_PENTAGRAM_LIGHT | EFFECT_CANDLE_LIGHT;
    level->effects_mask = (uint8_t)(rerelease_lights ? ~0 : ~lights);

    level->qclib = qclib_create(qc, &(QcLibDesc){.console = server->services.console,
                                                 .log = *qc_log(qc),
                                                 .random = &server->random,
                                                 .fine_angles = &server->settings.fine_angles,
                                                 .entity_is_free = is_free,
                                                 .user = level});
    level->data_files = data_files_create(qc, server->services.files, *qc_log(qc));
    level->is_free = calloc(qc->max_entities, sizeof *level->is_free);
    level->notes = calloc(qc->max_entities, sizeof *level->notes);
    level->frame_clocks = calloc(qc->max_entities, sizeof *level->frame_clocks);
    if (!level->qclib || !level->data_files || !level->is_free || !level->notes || !level->frame_clocks ||
        !candidates_init(level) || !qc_set_entity_count(qc, (uint32_t)level->max_clients + 1))
        return error_out_of_memory(error);
    builtins_bind(level);
    return true;
}

static Protocol choose_protocol(const Level *level)
{
    const int wanted = level_settings(level)->protocol;
    if (wanted == PROTOCOL_NETQUAKE || wanted == PROTOCOL_RMQ)
        return protocol_of_version(wanted);
    if (wanted != PROTOCOL_FITZQUAKE)
        log_warning(level_log(level), "sv_protocol must be 15, 666 or 999");

    const Box bounds = level->bsp->models[0].bounds;
    const Vec3 reach = box_reach(bounds);
    const bool is_wide = float_max(reach.x, float_max(reach.y, reach.z)) > SHORT_COORDINATE_LIMIT + 1;
    const bool scales =
        (uint32_t)level->offsets.scale < level->qc->own_field_words || strstr(level->bsp->entities, "\"scale\"");
    /* A large brush that turns needs angles finer than a byte. */
    return protocol_of_version(is_wide || scales || extensions_may_turn_brushes(level) ? PROTOCOL_RMQ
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
    level->bsp = model->bsp;
    level->protocol = choose_protocol(level);
    if (!precache_begin(level, file, model, error))
        return false;

    const size_t row_size = visibility_row_size(level->bsp);
    uint8_t *rows = arena_alloc(&level->arena, (size_t)level->max_clients + 1, row_size);
    level->name = arena_copy_text(&level->arena, map);
    if (!rows || !level->name || !area_init(&level->area, level->bsp->models[0].bounds, level->qc->max_entities))
        return error_out_of_memory(error);
    level->check.row = rows;
    for (int i = 0; i < level->max_clients; i++)
        level->sights[i].row = rows + (size_t)(i + 1) * row_size;
    return true;
}

Level *level_load_code(Server *server, int max_clients, Error *error)
{
    Level *level = calloc(1, sizeof *level);
    if (!level) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    level->server = server;
    level->dialect = server->dialect;
    level->max_clients = max_clients;
    level->time = 1;
    level->track = -1;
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
    precache_end(level);
    particles_free(level);
    data_files_destroy(level->data_files);
    qclib_destroy(level->qclib);
    qc_destroy(level->qc);
    free(level->is_free);
    free(level->notes);
    free(level->frame_clocks);
    skin_scratch_free(&level->skinning);
    area_free(&level->area);
    writer_free(&level->signon);
    writer_free(&level->datagram);
    writer_free(&level->broadcast);
    writer_free(&level->message);
    writer_free(&level->look);
    array_free(&level->signon_breaks);
    array_free(&level->nearby);
    array_free(&level->touched);
    array_free(&level->displaced);
    array_free(&level->sighted);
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
    level->skill = (int)float_clamp(settings->skill + 0.5f, 0, 3);
    cvar_set_number(console, cvar_find(console, "skill"), (float)level->skill);
    if (settings->coop != 0)
        cvar_set_number(console, cvar_find(console, "deathmatch"), 0);

    Globals *globals = level->globals;
    globals->coop = settings->coop;
    globals->deathmatch = settings->deathmatch;
    globals->serverflags = level->serverflags;
    globals->mapname = qc_string_keep(level->qc, level->name);
}

static void spawn_entity(Level *level, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    const int left_out = level->globals->deathmatch != 0 ? NOT_IN_DEATHMATCH : NOT_ON_EASY << int_min(level->skill, 2);
    if (entity && bits_any(fields->spawnflags, left_out)) {
        entity_free(level, entity);
        return;
    }

    const char *class_name = qc_text(level->qc, fields->classname);
    const QcFunction function = qc_find_function(level->qc, class_name);
    if (function) {
        level->globals->self = entity;
        qc_call(level->qc, function);
        return;
    }
    log_warning(level_log(level), "%s: the game has no \"%s\" (at %g %g %g)", level->name, class_name, fields->origin.x,
                fields->origin.y, fields->origin.z);
    if (entity)
        entity_free(level, entity);
}

static bool spawn_entities(Level *level, Error *error)
{
    const char *map_file = level->models.names.items[1];
    Fields *world = entity_fields(level, 0);
    world->model = qc_string_keep(level->qc, map_file);
    world->modelindex = 1;
    world->solid = SOLID_BSP;
    world->movetype = MOVETYPE_PUSH;
    level->globals->time = (float)level->time;

    EntityText text = entity_text_over(level->bsp->entities);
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
        const bool is_player = entity >= 1 && entity <= (QcEntity)level->max_clients;
        if (level->is_free[entity] || (!is_player && !state.model))
            continue;
        state.effects = 0;
        state.colormap = is_player ? (uint8_t)entity : 0;
        if (is_player)
            state.model = (uint16_t)precache_find(&level->models, "progs/player.mdl");
        level->notes[entity].baseline = net_fit_baseline(level->protocol, state);
        net_write_baseline(messages_signon(level), level->protocol, entity, &level->notes[entity].baseline);
    }
}

bool level_spawn(Level *level, Error *error)
{
    set_rules(level);
    qclib_follow_cvars(level->qclib);
    if (!spawn_entities(level, error))
        return false;
    qc_lock_world(level->qc, true);

    /* With shorter steps than these, first thinks come in another order, and items fall out of some maps. */
    level->step = 0.1;
    physics_run(level);
    physics_run(level);
    level->running = true;
    take_baselines(level);
    writer_clear(&level->datagram);
    return level_check(level, error);
}
