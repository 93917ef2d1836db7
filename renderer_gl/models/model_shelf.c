#include "renderer_gl/models/model_shelf.h"

/* A change of level makes two or three. A skeletal model's skins are large, so it outlasts only one change. */
enum { MDL_RELEASES = 24, SKELETAL_RELEASES = 3 };

bool model_shelf_take(ModelStore *store, Gpu *gpu, StoredModel *wanted)
{
    const int releases = wanted->releases_left = wanted->model->kind == MODEL_MDL ? MDL_RELEASES : SKELETAL_RELEASES;
    StoredModel *shelved = wanted->id.slot < store->shelf.count ? &store->shelf.items[wanted->id.slot] : NULL;
    if (!shelved)
        return false;
    if (!handle_equal(shelved->id, wanted->id) || !wanted->is_reusable || shelved->normal_maps != wanted->normal_maps) {
        model_store_drop(shelved, gpu);
        return false;
    }
    *wanted = *shelved;
    wanted->releases_left = releases;
    *shelved = (StoredModel){0};
    return true;
}

void model_shelf_fill(ModelStore *store, Gpu *gpu)
{
    for (size_t i = 0; i < store->shelf.count; i++)
        if (store->shelf.items[i].model && --store->shelf.items[i].releases_left < 0)
            model_store_drop(&store->shelf.items[i], gpu);
    const bool has_room = array_extend(&store->shelf, store->models.count);
    for (size_t i = 0; i < store->models.count; i++) {
        StoredModel *stored = &store->models.items[i];
        if (stored->is_reusable && has_room)
            store->shelf.items[i] = *stored;
        else
            model_store_drop(stored, gpu);
    }
    array_free(&store->models);
}
