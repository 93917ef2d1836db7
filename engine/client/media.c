#include "engine/client/media.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/client/media_peers.h"
#include "engine/console/cvar.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/sound/mixer.h"

typedef struct MediaAssets MediaAssets;
typedef ARRAY(const Model *) ModelList;

enum { MAX_PRECACHES = 65536 };

static const char *const engine_sound_names[ENGINE_SOUNDS] = {
    [SOUND_WIZARD_HIT] = "wizard/hit.wav",    [SOUND_KNIGHT_HIT] = "hknight/hit.wav",
    [SOUND_TINK] = "weapons/tink1.wav",       [SOUND_RICOCHET_1] = "weapons/ric1.wav",
    [SOUND_RICOCHET_2] = "weapons/ric2.wav",  [SOUND_RICOCHET_3] = "weapons/ric3.wav",
    [SOUND_EXPLOSION] = "weapons/r_exp3.wav", [SOUND_WATER] = "ambience/water1.wav",
    [SOUND_WIND] = "ambience/wind2.wav",      [SOUND_CHAT] = "misc/talk.wav",
};

static bool list_has(const char *list, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = list; *at; at += strspn(at, ", ")) {
        const size_t word = strcspn(at, ", ");
        if (word == length && text_starts_fold(at, name))
            return true;
        at += word;
    }
    return false;
}

static void apply_lists(const Media *media, MediaModel *entry)
{
    entry->snaps = entry->name && list_has(media->snap_list, entry->name);
    entry->no_shadow = entry->name && list_has(media->no_shadow_list, entry->name);
}

static void lists_changed(void *owner, const Cvar *cvar)
{
    Media *media = owner;
    for (size_t i = 0; i < media->held.models.count; i++)
        apply_lists(media, &media->held.models.items[i]);
    for (size_t i = 0; i < media->held.extras.count; i++)
        apply_lists(media, &media->held.extras.items[i]);
}

static const CvarSpec cvars[] = {
    {"r_nolerp_list",
     "progs/flame.mdl,progs/flame2.mdl,progs/braztall.mdl,progs/brazshrt.mdl,progs/longtrch.mdl,"
     "progs/flame_pyre.mdl,progs/v_saw.mdl,progs/v_xfist.mdl,progs/h2stuff/newfire.mdl",
     "Models whose poses do not blend", CVAR_FIELD(Media, snap_list), .changed = lists_changed},
    {"r_noshadow_list",
     "progs/flame2.mdl,progs/flame.mdl,progs/bolt1.mdl,progs/bolt2.mdl,progs/bolt3.mdl,progs/laser.mdl",
     "Models that cast no shadow", CVAR_FIELD(Media, no_shadow_list), .changed = lists_changed},
};

bool media_declare(Media *media, const ClientServices *services)
{
    media->services = services;
    media->peer = media;
    return cvar_declare(services->console, cvars, COUNT_OF(cvars), media);
}

/* Releases a reference, or gives it to `heir` if that is not NULL. Without the memory to note it there, the reference
 * is kept for good, which is safe. */
static void drop_model(Assets *assets, const Model *model, MediaAssets *heir)
{
    if (heir && model)
        (void)array_push(&heir->inherited_models, model);
    else
        assets_release_model(assets, model);
}

static void drop_sound(Assets *assets, const Sample *sample, MediaAssets *heir)
{
    if (heir && sample)
        (void)array_push(&heir->inherited_sounds, sample);
    else
        assets_release_sound(assets, sample);
}

/* `heir`, which may be NULL, takes over the references that it does not have under the same number. */
static void release_assets(Assets *assets, MediaAssets *held, Media *heir)
{
    MediaAssets *sound_heir = heir ? &heir->held : NULL, *model_heir = held->superseded ? NULL : sound_heir;
    for (size_t i = 0; i < held->models.count; i++) {
        const MediaModel *own = &held->models.items[i], *theirs = heir ? media_model(heir, i) : NULL;
        if (!own->inline_brush)
            drop_model(assets, own->model, theirs && theirs->model == own->model ? NULL : model_heir);
    }
    for (size_t i = 0; i < held->extras.count; i++)
        drop_model(assets, held->extras.items[i].model, model_heir);
    for (size_t i = 0; i < held->inherited_models.count; i++)
        drop_model(assets, held->inherited_models.items[i], model_heir);
    for (size_t i = 0; i < held->sounds.count; i++) {
        const Sample *own = held->sounds.items[i];
        drop_sound(assets, own, heir && media_sound(heir, i) == own ? NULL : sound_heir);
    }
    for (size_t i = 0; i < ENGINE_SOUNDS; i++) {
        const Sample *own = held->engine_sounds[i];
        drop_sound(assets, own, heir && heir->held.engine_sounds[i] == own ? NULL : sound_heir);
    }
    for (size_t i = 0; i < held->inherited_sounds.count; i++)
        drop_sound(assets, held->inherited_sounds.items[i], sound_heir);
    array_free(&held->inherited_models);
    array_free(&held->inherited_sounds);
    array_free(&held->models);
    array_free(&held->extras);
    array_free(&held->sounds);
    arena_free(&held->names);
    *held = (MediaAssets){0};
}

static void stop_and_release_all(const ClientServices *services)
{
    if (services->mixer)
        mixer_stop_all(services->mixer);
    if (services->renderer)
        services->renderer->release_models(services->renderer);
}

void media_unload(Media *media)
{
    if (!media_holds_anything(media))
        return;
    Media *heir = media_active_peer(media);
    if (!heir)
        stop_and_release_all(media->services);
    else if (!media->held.superseded)
        heir->held.static_sounds = size_max(heir->held.static_sounds, media->held.static_sounds);
    release_assets(media->services->assets, &media->held, heir);
    media->world = NULL;
}

static bool acquire_model(Media *media, const char *name, MediaModel *entry, Error *error)
{
    *entry = (MediaModel){.name = arena_copy_text(&media->held.names, name)};
    if (!entry->name)
        return error_out_of_memory(error);
    apply_lists(media, entry);
    if (name[0] != '*') {
        entry->model = assets_acquire_drawn_model(media->services->assets, name);
        return entry->model || error_out_of_memory(error);
    }
    const int submodel = text_to_int(name + 1);
    if (!media->world || submodel < 0 || (uint32_t)submodel >= media->world->bsp->model_count) {
        log_warning(&media->services->log, "The map has no model %s", name);
        return true;
    }
    entry->model = media->world;
    entry->submodel = (uint32_t)submodel;
    entry->inline_brush = true;
    return true;
}

static bool load_world(Media *media, const char *name, Error *error)
{
    if (!array_add(&media->held.models, 2))
        return error_out_of_memory(error);
    if (!name[0])
        return error_set(error, ERROR_FORMAT, "the level names no map");
    const Model *world = assets_acquire_model(media->services->assets, name, error);
    media->held.models.items[1].model = world;
    if (world && world->kind != MODEL_BRUSH)
        return error_set(error, ERROR_MISMATCH, "%s: not a map", name);
    media->world = world;
    return world != NULL;
}

static bool load_models(Media *media, Reader *in, Error *error)
{
    if (!load_world(media, reader_text(in), error))
        return false;
    for (const char *name = reader_text(in); name[0]; name = reader_text(in)) {
        if (media->held.models.count == MAX_PRECACHES)
            return error_set(error, ERROR_LIMIT, "the level names over %d models", MAX_PRECACHES);
        MediaModel *entry = array_add(&media->held.models, 1);
        if (!entry)
            return error_out_of_memory(error);
        if (!acquire_model(media, name, entry, error))
            return false;
    }
    return true;
}

static const Sample *acquire_sound(const Media *media, const char *name)
{
    return media->services->mixer ? assets_acquire_sound(media->services->assets, name) : NULL;
}

bool media_add_sound(Media *media, size_t index, const char *name, Error *error)
{
    if (index >= MAX_PRECACHES)
        return error_set(error, ERROR_LIMIT, "the level names over %d sounds", MAX_PRECACHES);
    if (!array_extend(&media->held.sounds, index + 1))
        return error_out_of_memory(error);
    if (!media->held.sounds.items[index])
        media->held.sounds.items[index] = acquire_sound(media, name);
    return true;
}

const Sample *media_extra_sound(Media *media, const char *name)
{
    const Sample *sample = acquire_sound(media, name);
    if (sample)
        drop_sound(media->services->assets, sample, &media->held);
    return sample;
}

static bool load_sounds(Media *media, Reader *in, Error *error)
{
    size_t index = 1;
    for (const char *name = reader_text(in); name[0]; name = reader_text(in))
        if (!media_add_sound(media, index++, name, error))
            return false;
    /* A game need not have these, so their absence is no cause for a warning. */
    for (size_t i = 0; i < ENGINE_SOUNDS; i++) {
        char path[NAME_SIZE];
        path_join(path, sizeof path, "sound", engine_sound_names[i]);
        if (files_find(media->services->files, path, NULL))
            media->held.engine_sounds[i] = acquire_sound(media, engine_sound_names[i]);
    }
    return true;
}

/* A client joins its peers if it loads their map and is not in that level already. Anything else is a change of level,
 * or a restart, which ends theirs. */
static void supersede_peers(Media *media, const Model *world)
{
    const Media *active = media_active_peer(media);
    if (!active || !active->world || (active->world == world && !(media_is_active(media) && media->world)))
        return;
    stop_and_release_all(media->services);
    for (Media *peer = media->peer; peer != media; peer = peer->peer)
        peer->held.superseded = media_holds_anything(peer);
}

bool media_load(Media *media, Reader *in, Error *error)
{
    const ClientServices *services = media->services;
    /* The new level's assets are acquired first, so that those which both levels use are not read again. */
    Media next = *media;
    next.world = NULL;
    next.held = (MediaAssets){0};
    if (!load_models(&next, in, error) || !load_sounds(&next, in, error)) {
        release_assets(services->assets, &next.held, NULL);
        return false;
    }
    supersede_peers(media, next.world);
    media_unload(media);
    *media = next;
    assets_trim(services->assets);
    if (services->mixer) {
        mixer_set_ambient(services->mixer, AMBIENT_WATER, media->held.engine_sounds[SOUND_WATER]);
        mixer_set_ambient(services->mixer, AMBIENT_SKY, media->held.engine_sounds[SOUND_WIND]);
    }
    return true;
}

static int lighting_of(const Scene *scene)
{
    const RenderSettings *settings = scene ? scene->settings : NULL;
    if (!settings)
        return 0;
    const int relief = render_settings_light_pixels(settings) ? 1 + settings->normal_map : 0;
    return relief << 2 | settings->ambient_occlusion << 1 | settings->reflections;
}

static bool upload_models(const Media *media, const Model *const *models, size_t count, const Scene *settings,
                          Error *error)
{
    const ClientServices *services = media->services;
    if (!services->renderer || count == 0 || media->held.superseded)
        return true;
    Arena arena = {0};
    const Replacement **replacements = ARENA_NEW(&arena, const Replacement *, count);
    ModelUpload *uploads = ARENA_NEW(&arena, ModelUpload, count);
    bool done = (replacements && uploads) || error_out_of_memory(error);
    if (done) {
        assets_settings(services->assets)->normal_maps = lighting_of(settings) != 0;
        assets_load_replacements(services->assets, models, count, &arena, replacements);
        for (size_t i = 0; i < count; i++)
            uploads[i] = (ModelUpload){models[i], replacements[i]};
        done = services->renderer->upload_models(services->renderer, uploads, count, settings, error);
    }
    arena_free(&arena);
    return done;
}

static bool list_models(const MediaAssets *held, ModelList *list, Error *error)
{
    if (!array_reserve(list, list->count + held->models.count + held->extras.count + 1))
        return error_out_of_memory(error);
    for (size_t i = 0; i < held->models.count; i++)
        if (held->models.items[i].model && !held->models.items[i].inline_brush)
            list->items[list->count++] = held->models.items[i].model;
    for (size_t i = 0; i < held->extras.count; i++)
        if (held->extras.items[i].model)
            list->items[list->count++] = held->extras.items[i].model;
    return true;
}

/* The renderer skips those that it has. */
static bool upload_held(const Media *media, const Scene *settings, Error *error)
{
    ModelList models = {0};
    const bool done =
        list_models(&media->held, &models, error) && upload_models(media, models.items, models.count, settings, error);
    array_free(&models);
    return done;
}

bool media_upload(Media *media, const Scene *settings, Error *error)
{
    Renderer *renderer = media->services->renderer;
    if (!renderer)
        return true;
    renderer->release_models(renderer);
    bool done = true;
    Media *member = media;
    do {
        member->lighting = lighting_of(settings);
        done = done && upload_held(member, settings, error);
        member = member->peer;
    } while (member != media);
    return done;
}

bool media_upload_level(Media *media, const Scene *settings, Error *error)
{
    const Media *active = media_active_peer(media);
    if (!active || active->world != media->world)
        return media_upload(media, settings, error);
    media->lighting = active->lighting;
    return upload_held(media, settings, error);
}

void media_follow_lighting(Media *media, const Scene *scene)
{
    Error error;
    if (media->lighting != lighting_of(scene) && !media_upload(media, scene, &error))
        log_error(&media->services->log, "%s", error.text);
}

static bool acquire_and_upload(Media *media, const char *name, MediaModel *entry, Error *error)
{
    return acquire_model(media, name, entry, error) &&
           (!entry->model || entry->inline_brush ||
            upload_models(media, &entry->model, 1, media->services->settings, error));
}

bool media_add_model(Media *media, size_t index, const char *name, Error *error)
{
    if (index == 0 || media_model(media, index))
        return true;
    if (!array_extend(&media->held.models, index + 1))
        return error_out_of_memory(error);
    return acquire_and_upload(media, name, &media->held.models.items[index], error);
}

bool media_renew_model(Media *media, size_t index, const char *name, Error *error)
{
    const MediaModel *old = media_model(media, index);
    if (!old || old->inline_brush || !old->name || !text_equal(old->name, name))
        return true;
    drop_model(media->services->assets, old->model, &media->held);
    return acquire_and_upload(media, name, &media->held.models.items[index], error);
}

bool media_extra_model(Media *media, const char *name, MediaModel *found, Error *error)
{
    if (name[0] == '*')
        return error_set(error, ERROR_MISSING, "%s: not a file", name);
    for (size_t i = 0; i < media->held.extras.count; i++) {
        *found = media->held.extras.items[i];
        if (found->model && text_equal_fold(found->name, name))
            return true;
    }
    MediaModel *entry = array_add(&media->held.extras, 1);
    if (!entry)
        return error_out_of_memory(error);
    const bool done = acquire_and_upload(media, name, entry, error);
    *found = *entry;
    return done;
}
