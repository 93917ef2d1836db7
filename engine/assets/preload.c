#include "engine/assets/preload.h"

#include "engine/assets/store.h"

/* Each model is loaded into a store of its own, which no other thread touches. */
typedef struct {
    const char *name;
    Assets *store;
    bool any_size;
    const Model *model;
    bool had_news;
    bool too_large;
} Errand;

/* Workers know nothing of store_bytes_left. So they work in rounds, and leave the rest once a model turns out to be
 * huge. The map may be, as it is the one that gains most, and the store does not count its largest asset. */
enum { ROUND = 32, LARGEST_BYTES = 16 << 20 };

static void note_news(void *user, LogLevel level, const char *text)
{
    ((Errand *)user)->had_news = true;
}

static void run_errand(void *context, size_t index)
{
    Errand *errand = (Errand *)context + index;
    Error error;
    if (errand->store)
        errand->model = assets_acquire_model(errand->store, errand->name, &error);
    errand->too_large =
        errand->model && !errand->any_size && arena_size(&((const Asset *)errand->model)->arena) > LARGEST_BYTES;
    if (errand->too_large) {
        assets_destroy(errand->store);
        *errand = (Errand){.too_large = true};
    }
}

static void adopt(Assets *assets, Asset *loaded)
{
    Asset *asset = store_add(assets, ASSET_MODEL, loaded->name, loaded->stamp);
    if (asset) {
        asset->model = loaded->model;
        arena_adopt(&asset->arena, &loaded->arena);
    }
}

static bool preload_round(Assets *assets, const char *const *names, size_t count, bool starts_with_map)
{
    Errand errands[ROUND] = {0};
    bool modest = true;
    NameMap met = {0};
    for (size_t i = 0; i < count; i++)
        if (!name_map_find(&assets->names[ASSET_MODEL], names[i], NULL) && !name_map_find(&met, names[i], NULL) &&
            files_find(assets->files, names[i], NULL) && name_map_set(&met, names[i], 0))
            errands[i] = (Errand){names[i], store_create_like(assets, (Log){note_news, &errands[i]})};
    name_map_free(&met);
    errands[0].any_size = starts_with_map;

    jobs_run(&assets->jobs, run_errand, errands, count);
    for (size_t i = 0; i < count; i++) {
        if (errands[i].model && !errands[i].had_news)
            adopt(assets, (Asset *)errands[i].model);
        modest &= !errands[i].too_large;
        assets_destroy(errands[i].store);
    }
    return modest;
}

void assets_preload_models(Assets *assets, const char *const *names, size_t count)
{
    for (size_t done = 0; done < count && store_bytes_left(assets); done += ROUND)
        if (!preload_round(assets, names + done, size_min(count - done, ROUND), done == 0))
            return;
}
