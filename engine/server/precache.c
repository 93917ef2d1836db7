#include "engine/server/precache.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"

bool precache_append(Level *level, Precache *list, const char *name)
{
    const char *copy = arena_copy_text(&level->arena, name);
    return copy && array_reserve(&list->names, list->names.count + 1) &&
           name_map_set(&list->indices, copy, (uint32_t)list->names.count) && array_push(&list->names, copy);
}

static bool append_model(Level *level, const char *name, LevelModel model)
{
    return array_reserve(&level->model_data, level->model_data.count + 1) &&
           precache_append(level, &level->models, name) && array_push(&level->model_data, model);
}

bool precache_begin(Level *level, const char *map_file, const Model *map, Error *error)
{
    level->models.indices.exact_case = level->sounds.indices.exact_case = true;
    if (!precache_append(level, &level->sounds, "") || !append_model(level, "", (LevelModel){0}) ||
        !append_model(level, map_file, (LevelModel){map, 0})) {
        assets_release_model(level->server->services.assets, map);
        return error_out_of_memory(error);
    }
    if (map->bsp->model_count >= protocol_max_precaches(level->protocol))
        return error_set(error, ERROR_LIMIT, "%s: has more brush models than protocol %d can name", map_file,
                         level->protocol.version);
    for (uint32_t part = 1; part < map->bsp->model_count; part++) {
        char name[16];
        text_format(name, sizeof name, "*%u", part);
        if (!append_model(level, name, (LevelModel){map, part}))
            return error_out_of_memory(error);
    }
    return true;
}

void precache_end(Level *level)
{
    for (size_t i = 0; i < level->model_data.count; i++) {
        const LevelModel *entry = &level->model_data.items[i];
        assets_release_model(level->server->services.assets, entry->part == 0 ? entry->model : NULL);
        assets_release_model(level->server->services.assets, entry->drawn);
    }
    array_free(&level->model_data);
    array_free(&level->models.names);
    array_free(&level->sounds.names);
    name_map_free(&level->models.indices);
    name_map_free(&level->sounds.indices);
}

uint32_t precache_find(const Precache *list, const char *name)
{
    uint32_t index;
    return name_map_find(&list->indices, name, &index) ? index : 0;
}

static bool may_add(Level *level, const Precache *list, const char *kind, const char *name)
{
    if (list->names.count >= protocol_max_precaches(level->protocol)) {
        qc_fault(level->qc, "%s is one %s more than protocol %d can name", name, kind, level->protocol.version);
        return false;
    }
    if (level->running)
        log_warning(level_log(level), "%s was precached after the map spawned", name);
    return true;
}

uint32_t precache_model(Level *level, const char *name)
{
    if (name_map_find(&level->models.indices, name, NULL) || !may_add(level, &level->models, "model", name))
        return precache_find(&level->models, name);

    Assets *assets = level->server->services.assets;
    Error error;
    const Model *model = assets_acquire_model(assets, name, &error);
    /* A missing model has an empty box, but one that is there must not get that by bad luck. */
    if (!model && error.kind == ERROR_MEMORY)
        qc_fault(level->qc, "%s", error.text);
    else if (!model) /* A player's own client warns of it, and shows a placeholder. */
        log_line(level_log(level), level->server->services.has_own_client ? LOG_DEBUG : LOG_WARNING, "%s", error.text);
    if (!append_model(level, name, (LevelModel){model, 0})) {
        assets_release_model(assets, model);
        qc_fault(level->qc, "out of memory");
    }
    return precache_find(&level->models, name);
}

uint32_t precache_sound(Level *level, const char *name)
{
    if (!name_map_find(&level->sounds.indices, name, NULL) && may_add(level, &level->sounds, "sound", name) &&
        !precache_append(level, &level->sounds, name))
        qc_fault(level->qc, "out of memory");
    return precache_find(&level->sounds, name);
}
