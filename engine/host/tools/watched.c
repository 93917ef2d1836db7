#include "engine/host/tools/watched.h"

#include "engine/assets/reload.h"
#include "engine/base/text.h"
#include "engine/files/files.h"
#include "engine/formats/progs.h"

#include <string.h>

typedef struct {
    const char *ending;
    WatchedKind kind;
    bool needed;
    const char *owner; /* its extension */
} Ending;

static const Ending endings[] = {
    {".png", WATCHED_IMAGE},
    {".tga", WATCHED_IMAGE},
    {".jpg", WATCHED_IMAGE},
    {".jpeg", WATCHED_IMAGE},
    {".dds", WATCHED_IMAGE},
    {".bmp", WATCHED_IMAGE},
    {".pcx", WATCHED_IMAGE},
    {".lmp", WATCHED_IMAGE},
    {".skin", WATCHED_SKIN_LIST},
    {".bsp", WATCHED_MODEL, .needed = true},
    {".mdl", WATCHED_MODEL, .needed = true},
    {".spr", WATCHED_MODEL, .needed = true},
    {".iqm", WATCHED_MODEL},
    {".md3", WATCHED_MODEL},
    {".md5mesh", WATCHED_MODEL},
    {".md5anim", WATCHED_ANIMATION, .owner = ".md5mesh"},
    {".ent", WATCHED_MAP_RULES, .owner = ".bsp"},
    {".vis", WATCHED_MAP_RULES, .owner = ".bsp"},
    {".lit", WATCHED_MAP_LIGHT, .owner = ".bsp"},
    {".lux", WATCHED_MAP_LIGHT, .owner = ".bsp"},
    {"csprogs.dat", WATCHED_PROGRAM},
    {"progs.dat", WATCHED_PROGRAM, .needed = true},
    {".vert", WATCHED_SHADER},
    {".frag", WATCHED_SHADER},
    {".glsl", WATCHED_SHADER},
};

static const Ending *ending_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_fold(name, endings[i].ending))
            return &endings[i];
    return NULL;
}

/* Not the pictures that the engine itself writes, of which those of saves lie in no folder; nor lumps of other data. */
static bool is_art(const char *name)
{
    static const char *const others[] = {"screenshots/", "autosave/", "gfx/palette.", "gfx/colormap.", "gfx/pop."};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_starts_fold(name, others[i]))
            return false;
    return path_leaf(name) != name;
}

bool watched_file(const char *name)
{
    const Ending *ending = ending_of(name);
    if (!ending)
        return false;
    return ending->kind == WATCHED_IMAGE     ? is_art(name)
           : ending->kind == WATCHED_PROGRAM ? text_equal_fold(name, ending->ending)
           : ending->kind == WATCHED_SHADER  ? text_starts_fold(name, WATCHED_SHADER_FOLDER)
                                             : true;
}

WatchedKind watched_kind(const char *name)
{
    return ending_of(name)->kind;
}

void watched_owner(const char *name, char owner[NAME_SIZE])
{
    const Ending *ending = ending_of(name);
    text_copy(owner, NAME_SIZE, name);
    char *checksum = strrchr(owner, '@');
    if (ending->kind == WATCHED_MAP_RULES && checksum && strlen(checksum) == strlen("@xxxx.ent"))
        text_copy(checksum, strlen(checksum) + 1, ending->ending);
    if (ending->owner)
        path_with_extension(owner, NAME_SIZE, owner, ending->owner);
}

static bool try_program(const Files *files, const char *name, Error *error)
{
    Arena scratch = {0};
    Bytes file;
    Progs progs;
    const bool sound = files_read(files, name, &scratch, &file, error) &&
                       (progs_parse(file, &scratch, &progs, error) || error_in(error, "%s", name));
    arena_free(&scratch);
    return sound;
}

bool watched_try(const Assets *assets, const Files *files, const char *name, Error *error)
{
    const Ending *ending = ending_of(name);
    if (!files_find(files, name, NULL))
        return !ending->needed || error_set(error, ERROR_MISSING, "%s: is gone", name);
    if (ending->kind == WATCHED_SKIN_LIST || ending->kind == WATCHED_SHADER)
        return true;
    if (ending->kind == WATCHED_IMAGE)
        return assets_try_image(assets, name, error);
    if (ending->kind == WATCHED_PROGRAM)
        return try_program(files, name, error);
    char owner[NAME_SIZE];
    watched_owner(name, owner);
    return assets_try_model(assets, owner, name, error);
}
