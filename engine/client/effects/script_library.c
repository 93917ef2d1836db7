#include "engine/client/effects/script_library.h"

#include "engine/assets/assets.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/client/effects/stock_images.h"
#include "engine/files/files.h"

enum { MOST_SCRIPTS = 64, MOST_REDIRECTIONS = 5 };

static bool find_script(const Files *files, const char *name, char path[NAME_SIZE])
{
    return (text_format(path, NAME_SIZE, "particles/%s.cfg", name) && files_find(files, path, NULL)) ||
           (text_format(path, NAME_SIZE, "%s.cfg", name) && files_find(files, path, NULL));
}

/* Notes that a script has been looked for. False if it had been, or if there is no room for more. */
static bool is_first_try(ScriptLibrary *library, const char *name)
{
    if (library->tried.count > MOST_SCRIPTS || name_map_find(&library->tried, name, NULL))
        return false;
    const char *kept = arena_copy_text(&library->info->names, name);
    if (!kept || !name_map_set(&library->tried, kept, 0))
        return false;
    if (library->tried.count > MOST_SCRIPTS)
        log_warning(&library->services->log, "particles/%s.cfg: a level reads at most %d particle scripts", name,
                    MOST_SCRIPTS);
    return library->tried.count <= MOST_SCRIPTS;
}

bool script_library_read(ScriptLibrary *library, const char *name, ScriptReason reason)
{
    const ClientServices *services = library->services;
    char path[NAME_SIZE];
    /* These two are always there. */
    if (!*name || text_equal_fold(name, "classic") || text_starts_fold(name, "effectinfo") ||
        !is_first_try(library, name))
        return false;
    if (!find_script(services->files, name, path)) {
        if (reason != SCRIPT_OPTIONAL)
            log_warning(&services->log, "particles/%s.cfg: there is no such particle script", name);
        return false;
    }
    Arena arena = {0};
    ScriptFile file = {path, .space = name, .yields = reason == SCRIPT_NAMED,
                       .palette = assets_palette(services->assets), .log = &services->log};
    Error error;
    if (!files_read(services->files, path, &arena, &file.bytes, &error) ||
        !particle_scripts_parse(&file, &library->scripts, library->info, &error))
        log_warning(&services->log, "%s", error.text);
    arena_free(&arena);
    return true;
}

const char *script_library_redirect(const ScriptLibrary *library, const char *effect)
{
    for (int i = 0; i < MOST_REDIRECTIONS; i++) {
        const ScriptRule *rule = particle_scripts_rule(&library->scripts, RULE_REDIRECT, effect);
        if (!rule || !rule->to[0])
            break;
        effect = rule->to;
    }
    return effect;
}

bool script_library_read_for(ScriptLibrary *library, const char *effect)
{
    effect = script_library_redirect(library, effect);
    const char *dot = strchr(effect, '.');
    char name[EFFECT_NAME_SIZE];
    return dot && !particle_scripts_find(&library->scripts, library->info, effect) &&
           text_format(name, sizeof name, "%.*s", (int)(dot - effect), effect) &&
           script_library_read(library, name, SCRIPT_NAMED);
}

static const Picture *find_texture(const ScriptLibrary *library, const ScriptImage *image)
{
    const ClientServices *services = library->services;
    const Picture *picture = NULL;
    for (int place = 0; place < 2 && !picture && image->name[0]; place++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "%s%s", place == 0 ? "textures/" : "", image->name);
        /* A script may say .tga for what is now a PNG. */
        if (!files_find(services->files, name, NULL))
            path_with_extension(name, sizeof name, name, "");
        picture = assets_picture(services->assets, name);
    }
    if (!picture && !stock_image_is_named(image->name))
        log_warning(&services->log, "%s:%d: there is no texture \"%s\", so a plain one is shown", image->file,
                    image->line, image->name);
    return picture;
}

static bool load_images(ScriptLibrary *library)
{
    while (library->images.count < STOCK_IMAGES + library->scripts.images.count) {
        const size_t index = library->images.count;
        const Picture *stock =
            stock_image_picture(library->services->assets, index < STOCK_IMAGES ? (StockImage)index : STOCK_BALL);
        EffectImage image = {stock};
        if (index >= STOCK_IMAGES) {
            const ScriptImage *named = &library->scripts.images.items[index - STOCK_IMAGES];
            const Picture *own = find_texture(library, named);
            image = own ? (EffectImage){own, named->sharp} : image;
        }
        if (!stock || !array_push(&library->images, image))
            return false;
    }
    return true;
}

/* A script's image that is missing has the first stock picture in its place. */
static void choose_images(ScriptLibrary *library)
{
    for (size_t i = 0; i < library->info->layers.count; i++) {
        EffectLayer *layer = &library->info->layers.items[i];
        if (!layer->script.file || layer->script.image)
            continue;
        const uint32_t own = STOCK_IMAGES + layer->script.texture;
        layer->script.image = 1 + own;
        if (library->images.items[own].picture != library->images.items[STOCK_BALL].picture)
            continue;
        layer->script.image =
            1 + stock_image_for(layer->shape, library->scripts.images.items[layer->script.texture].name);
        layer->script.cell = (EffectCell){0, 0, 1, 1};
        layer->cells = (LayerRange){0, 1};
    }
}

static bool load_sounds(ScriptLibrary *library)
{
    Assets *assets = library->services->assets;
    while (library->sounds.count < library->scripts.sounds.count) {
        if (!array_reserve(&library->held, library->held.count + 1))
            return false;
        const char *name = library->scripts.sounds.items[library->sounds.count].name;
        const Sample *sample = library->services->mixer && *name ? assets_acquire_sound(assets, name) : NULL;
        size_t at = 0;
        while (at < library->held.count && library->held.items[at] != sample)
            at++;
        if (at < library->held.count)
            assets_release_sound(assets, sample);
        else
            (void)array_push(&library->held, sample);
        if (!array_push(&library->sounds, sample))
            return false;
    }
    return true;
}

bool script_library_finish(ScriptLibrary *library, Error *error)
{
    for (size_t i = 0; i < library->scripts.rules.count; i++) {
        const ScriptRule rule = library->scripts.rules.items[i];
        script_library_read_for(library, rule.to);
    }
    if (library->scripts.images.count == 0)
        return true;
    if (!load_images(library) || !load_sounds(library))
        return error_out_of_memory(error);
    choose_images(library);
    const size_t first_new = library->finished;
    library->finished = library->info->layers.count;
    return particle_scripts_link(library->info, first_new, &library->services->log, error);
}

void script_library_clear(ScriptLibrary *library)
{
    particle_scripts_free(&library->scripts);
    name_map_free(&library->tried);
    library->finished = library->images.count = library->sounds.count = 0;
}

void script_library_free(ScriptLibrary *library)
{
    script_library_clear(library);
    for (size_t i = 0; i < library->held.count; i++)
        assets_release_sound(library->services->assets, library->held.items[i]);
    array_free(&library->images);
    array_free(&library->sounds);
    array_free(&library->held);
}
