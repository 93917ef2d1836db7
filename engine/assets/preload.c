#include "engine/assets/preload.h"

#include "engine/assets/store.h"

/* Each model is loaded into a store of its own, which no other thread touches. */
typedef struct {
    const char *name;
    Assets *store;
    bool any_size;
    const Model *model;
    bool has_logged;
    bool too_large;
} LoadJob;

/* Workers do not see the memory budget. So they load in rounds, and stop after a round that meets a huge model. The map
 * is exempt, since it gains most and the budget does not count the largest asset. */
enum { ROUND = 32, LARGEST_BYTES = 16 << 20 };

static void note_logged(void *user, LogLevel level, const char *text)
{
    ((LoadJob *)user)->has_logged = true;
}

static void run_load_job(void *context, size_t index)
{
    LoadJob *job = (LoadJob *)context + index;
    Error error;
    if (job->store)
        job->model = assets_acquire_model(job->store, job->name, &error);
    job->too_large = job->model && !job->any_size && arena_size(&((const Asset *)job->model)->arena) > LARGEST_BYTES;
    if (job->too_large) {
        assets_destroy(job->store);
        *job = (LoadJob){.too_large = true};
    }
}

static void adopt(Assets *assets, Asset *loaded)
{
    Asset *asset = store_add(assets, ASSET_MODEL, loaded->name, loaded->stamp);
    if (asset) {
        asset->model = loaded->model;
        asset->skin_files = loaded->skin_files;
        asset->skins_stamp = loaded->skins_stamp;
        arena_adopt(&asset->arena, &loaded->arena);
    }
}

static bool preload_round(Assets *assets, const char *const *names, size_t count, bool starts_with_map)
{
    LoadJob loads[ROUND] = {0};
    bool all_small = true;
    NameMap seen = {0};
    for (size_t i = 0; i < count; i++)
        if (!name_map_find(&assets->names[ASSET_MODEL], names[i], NULL) && !name_map_find(&seen, names[i], NULL) &&
            files_find(assets->files, names[i], NULL) && name_map_set(&seen, names[i], 0))
            loads[i] = (LoadJob){names[i], store_create_like(assets, (Log){note_logged, &loads[i]})};
    name_map_free(&seen);
    loads[0].any_size = starts_with_map;

    jobs_run(&assets->jobs, run_load_job, loads, count);
    for (size_t i = 0; i < count; i++) {
        if (loads[i].model && !loads[i].has_logged)
            adopt(assets, (Asset *)loads[i].model);
        all_small &= !loads[i].too_large;
        assets_destroy(loads[i].store);
    }
    return all_small;
}

void assets_preload_models(Assets *assets, const char *const *names, size_t count)
{
    for (size_t done = 0; done < count && store_bytes_left(assets); done += ROUND)
        if (!preload_round(assets, names + done, size_min(count - done, ROUND), done == 0))
            return;
}
