#include "engine/host/commands/file_completion.h"

#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/console/completion.h"

static void offer_model(void *user, const char *name, const FileInfo *info)
{
    static const char *const extensions[] = {".mdl", ".iqm", ".md5mesh", ".spr"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_ends_fold(name, extensions[i]))
            completion_offer(user, name, "");
}

static void offer_sound(void *user, const char *name, const FileInfo *info)
{
    completion_offer(user, name + sizeof "sound/" - 1, "");
}

static void provide_names(void *owner, Completion kind, Completions *found)
{
    static void (*const fills[])(Catalog *, const Files *) = {
        [COMPLETE_DEMO] = catalog_demos,  [COMPLETE_SAVE] = catalog_saves,      [COMPLETE_MOD] = catalog_mods,
        [COMPLETE_MUSIC] = catalog_music, [COMPLETE_SKYBOX] = catalog_skyboxes,
    };
    const Mount *mount = owner;
    const Files *files = mount->files;
    Catalog list = {0};
    if (kind == COMPLETE_MAP)
        catalog_maps_so_far(&list, files, mount->maps, found->typed);
    else if (kind == COMPLETE_MODEL)
        files_list(files, found->typed, "", offer_model, found);
    else if (kind == COMPLETE_SOUND)
        files_list(files, "sound/", ".wav", offer_sound, found);
    else if (kind < COUNT_OF(fills) && fills[kind])
        fills[kind](&list, files);
    for (size_t i = 0; i < list.entries.count; i++)
        completion_offer(found, list.entries.items[i].name, list.entries.items[i].title);
    catalog_free(&list);
}

void file_completion_provide(Mount *mount)
{
    completion_set_provider(mount->console, provide_names, mount);
}
