#include "engine/assets/reload.h"

#include "engine/assets/store.h"
#include "engine/base/text.h"
#include "engine/formats/images/image_read.h"

#include <string.h>

static bool is_model(const Asset *asset)
{
    return asset &&
           (asset->kind == ASSET_MODEL || asset->kind == ASSET_ENHANCED_MODEL || asset->kind == ASSET_PLACEHOLDER);
}

static bool share_stem(const char *a, const char *b)
{
    char first[NAME_SIZE], second[NAME_SIZE];
    return path_with_extension(first, sizeof first, a, "") && path_with_extension(second, sizeof second, b, "") &&
           text_equal_fold(first, second);
}

bool assets_uses_model(const Assets *assets, const char *file)
{
    for (size_t slot = 0; slot < assets->slots.count; slot++) {
        const Asset *asset = assets->slots.items[slot];
        if (is_model(asset) && asset->holders > 0 && share_stem(asset->name, file))
            return true;
    }
    return false;
}

bool assets_try_image(const Assets *assets, const char *name, Error *error)
{
    Arena scratch = {0};
    Bytes file;
    Image image;
    const bool is_valid = files_read(assets->files, name, &scratch, &file, error) &&
                          (image_read(file, &assets->palette, &scratch, &image, error) || error_in(error, "%s", name));
    arena_free(&scratch);
    return is_valid;
}

typedef struct {
    char opening[NAME_SIZE + 16]; /* how a warning that rejects the file begins */
    Error fault;
} TrialLoad;

static void catch_warning(void *user, LogLevel level, const char *text)
{
    TrialLoad *trial_load = user;
    /* What follows a semicolon is the fallback, which will not be needed. */
    if (level == LOG_WARNING && text_starts_fold(text, trial_load->opening))
        error_write(&trial_load->fault, ERROR_FORMAT, "%.*s", (int)strcspn(text, ";\n"), text);
}

bool assets_try_model(const Assets *assets, const char *model, const char *name, Error *error)
{
    /* A valid model may log warnings too, such as for a missing texture. Only those about `name` count. */
    TrialLoad trial_load = {0};
    text_format(trial_load.opening, sizeof trial_load.opening,
                text_equal_fold(model, name) ? "%s: is cut off" : "%s: ", name);
    Assets *trial = store_create_like(assets, (Log){catch_warning, &trial_load});
    if (!trial)
        return error_out_of_memory(error);
    const bool loaded = assets_acquire_model(trial, model, error) != NULL;
    assets_destroy(trial);
    if (loaded && trial_load.fault.kind != ERROR_NONE)
        *error = trial_load.fault;
    return loaded && trial_load.fault.kind == ERROR_NONE;
}

static void forget(Assets *assets, Asset *asset)
{
    name_map_remove(&assets->names[asset->kind], asset->name);
    asset->failed = false; /* so that it is collected */
}

void assets_forget_model(Assets *assets, const char *file)
{
    for (size_t slot = 0; slot < assets->slots.count; slot++)
        if (is_model(assets->slots.items[slot]) && share_stem(assets->slots.items[slot]->name, file))
            forget(assets, assets->slots.items[slot]);
}

void assets_forget_image(Assets *assets, const char *file)
{
    for (size_t slot = 0; slot < assets->slots.count; slot++) {
        Asset *asset = assets->slots.items[slot];
        if (!asset)
            continue;
        /* The images that replace those of other models are read at each upload. */
        if ((is_model(asset) && asset->model.kind == MODEL_SKELETAL) ||
            (asset->kind == ASSET_SKYBOX && text_find_fold(file, "env/")))
            forget(assets, asset);
        else if (asset->kind == ASSET_PICTURE && share_stem(path_leaf(asset->name), path_leaf(file)))
            store_reload_picture(assets, asset);
    }
}
