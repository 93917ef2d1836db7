#include "engine/server/downloads/program_art.h"

#include "engine/assets/assets.h"
#include "engine/base/name_map.h"
#include "engine/base/text.h"
#include "engine/formats/progs.h"
#include "engine/net/downloads/download_protocol.h"

typedef struct {
    const Files *files;
    void (*visit)(void *user, const char *name);
    void *user;
    NameMap prefixes; /* that have been listed */
    Arena arena;
} Search;

static void take_picture(void *user, const char *name, const FileInfo *info)
{
    const Search *search = user;
    if (download_kind(name) == DOWNLOAD_PICTURE)
        search->visit(search->user, name);
}

/* A name with no folder is one in gfx/. A bare top folder would bring all of the mod's menus. */
static void find_pictures(Search *search, const char *text)
{
    char stem[NAME_SIZE], prefix[NAME_SIZE];
    const char *slash = strchr(text, '/');
    if (!slash)
        text_format(prefix, sizeof prefix, "gfx/%s.", text);
    else if (download_kind(text) == DOWNLOAD_PICTURE && path_with_extension(stem, sizeof stem, text, "."))
        text_copy(prefix, sizeof prefix, stem);
    else
        text_format(prefix, sizeof prefix, "%.*s", (int)strcspn(text, "%"), text);
    slash = strchr(prefix, '/');
    if (!slash || !slash[1] || !files_has_prefix(search->files, prefix) ||
        name_map_find(&search->prefixes, prefix, NULL))
        return;
    const char *kept = arena_copy_text(&search->arena, prefix);
    if (kept && name_map_set(&search->prefixes, kept, 0))
        files_list(search->files, prefix, "", take_picture, search);
}

/* Programs name maps only to tell which one is running. */
static void find_art(Search *search, const char *text)
{
    char sound[NAME_SIZE];
    if (download_kind(text) == DOWNLOAD_MODEL && !text_starts_fold(text, "maps/"))
        search->visit(search->user, text);
    else if (*path_extension(text) && assets_find_sound(search->files, text, sound))
        search->visit(search->user, sound);
    else
        find_pictures(search, text);
}

void program_art_list(const Files *files, Bytes program, void (*visit)(void *user, const char *name), void *user)
{
    Search search = {files, visit, user};
    Progs progs;
    Error unusable;
    const size_t size = progs_parse(program, &search.arena, &progs, &unusable) ? progs.string_size : 0;
    for (size_t at = 0, length; at < size; at += length + 1) {
        length = strlen(progs.strings + at);
        if (length > 0 && length < NAME_SIZE)
            find_art(&search, progs.strings + at);
    }
    name_map_free(&search.prefixes);
    arena_free(&search.arena);
}
