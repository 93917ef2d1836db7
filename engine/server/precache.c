#include "engine/server/precache.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/server/server_private.h"

bool precache_append(Level *level, Precache *list, const char *name)
{
    const char *copy = arena_copy_text(&level->arena, name);
    return copy && array_reserve(&list->names, list->names.count + 1) &&
           name_map_set(&list->indices, copy, (uint32_t)list->names.count) && array_push(&list->names, copy);
}

static bool append_model(Level *level, const char *name, EntityModel model)
{
    return array_reserve(&level->world.models, level->world.models.count + 1) &&
           precache_append(level, &level->precache.models, name) && array_push(&level->world.models, model);
}

bool precache_begin(Level *level, const char *map_file, const Model *map, Error *error)
{
    level->precache.models.indices.exact_case = level->precache.sounds.indices.exact_case = true;
    if (!precache_append(level, &level->precache.sounds, "") || !append_model(level, "", (EntityModel){0}) ||
        !append_model(level, map_file, (EntityModel){map, 0})) {
        assets_release_model(level->server->services.assets, map);
        return error_out_of_memory(error);
    }
    if (map->bsp->model_count >= protocol_max_precaches(level->info.protocol))
        return error_set(error, ERROR_LIMIT, "%s: has more brush models than protocol %d can name", map_file,
                         level->info.protocol.version);
    for (uint32_t part = 1; part < map->bsp->model_count; part++) {
        char name[16];
        text_format(name, sizeof name, "*%u", part);
        if (!append_model(level, name, (EntityModel){map, part}))
            return error_out_of_memory(error);
    }
    return true;
}

void precache_end(Level *level)
{
    for (size_t i = 0; i < level->world.models.count; i++) {
        const EntityModel *entry = &level->world.models.items[i];
        assets_release_model(level->server->services.assets, entry->part == 0 ? entry->model : NULL);
        assets_release_model(level->server->services.assets, entry->drawn);
    }
    array_free(&level->precache.models.names);
    array_free(&level->precache.sounds.names);
    name_map_free(&level->precache.models.indices);
    name_map_free(&level->precache.sounds.indices);
}

uint32_t precache_find(const Precache *list, const char *name)
{
    uint32_t index;
    return name_map_find(&list->indices, name, &index) ? index : 0;
}

static bool may_add(Level *level, const Precache *list, const char *kind, const char *name)
{
    if (list->names.count >= protocol_max_precaches(level->info.protocol)) {
        qc_fault(level->qc, "%s is one %s more than protocol %d can name", name, kind, level->info.protocol.version);
        return false;
    }
    if (level->sim.running)
        log_warning(level_log(level), "%s was precached after the map spawned", name);
    return true;
}

uint32_t precache_model(Level *level, const char *name)
{
    if (name_map_find(&level->precache.models.indices, name, NULL) ||
        !may_add(level, &level->precache.models, "model", name))
        return precache_find(&level->precache.models, name);

    Assets *assets = level->server->services.assets;
    Error error;
    const Model *model = assets_acquire_model(assets, name, &error);
    /* A missing model has an empty box, but one that is there must not get that by bad luck. */
    if (!model && error.kind == ERROR_MEMORY)
        qc_fault(level->qc, "%s", error.text);
    else if (!model) /* A player's own client warns of it, and shows a placeholder. */
        log_line(level_log(level), level->server->services.has_own_client ? LOG_DEBUG : LOG_WARNING, "%s", error.text);
    if (!append_model(level, name, (EntityModel){model, 0})) {
        assets_release_model(assets, model);
        qc_fault(level->qc, "out of memory");
    }
    return precache_find(&level->precache.models, name);
}

uint32_t precache_sound(Level *level, const char *name)
{
    if (!name_map_find(&level->precache.sounds.indices, name, NULL) &&
        may_add(level, &level->precache.sounds, "sound", name) &&
        !precache_append(level, &level->precache.sounds, name))
        qc_fault(level->qc, "out of memory");
    return precache_find(&level->precache.sounds, name);
}
