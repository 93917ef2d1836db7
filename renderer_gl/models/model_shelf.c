#include "renderer_gl/models/model_shelf.h"

/* A change of level makes two or three. */
enum { MOST_RELEASES = 24 };

bool model_shelf_take(ModelStore *store, Gpu *gpu, StoredModel *wanted)
{
    StoredModel *shelved = wanted->id.slot < store->shelf.count ? &store->shelf.items[wanted->id.slot] : NULL;
    if (!shelved)
        return false;
    if (!handle_equal(shelved->id, wanted->id) || !wanted->is_reusable || shelved->normal_maps != wanted->normal_maps) {
        model_store_drop(shelved, gpu);
        return false;
    }
    *wanted = *shelved;
    wanted->releases = 0;
    *shelved = (StoredModel){0};
    return true;
}

void model_shelf_fill(ModelStore *store, Gpu *gpu)
{
    for (size_t i = 0; i < store->shelf.count; i++)
        if (store->shelf.items[i].model && ++store->shelf.items[i].releases > MOST_RELEASES)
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
