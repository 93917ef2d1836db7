#include "engine/server/downloads/program_needs.h"

#include "engine/assets/assets.h"
#include "engine/base/name_map.h"
#include "engine/base/text.h"
#include "engine/formats/progs.h"
#include "engine/net/downloads/download_protocol.h"

enum { MOST_DEFAULTS_BYTES = 1 << 15 };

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

/* Reads nothing if the program is faulty. */
static Reader strings_of(Bytes program, Arena *arena)
{
    Progs progs;
    Error unusable;
    return reader_over(progs_parse(program, arena, &progs, &unusable)
                           ? (Bytes){(const uint8_t *)progs.strings, progs.string_size + 1}
                           : (Bytes){0});
}

void program_needs_list_art(const Files *files, Bytes program, void (*visit)(void *user, const char *name), void *user)
{
    Search search = {files, visit, user};
    for (Reader in = strings_of(program, &search.arena); reader_remaining(&in) > 0;) {
        const char *text = reader_text(&in);
        if (*text && strlen(text) < NAME_SIZE)
            find_art(&search, text);
    }
    name_map_free(&search.prefixes);
    arena_free(&search.arena);
}

void program_needs_write_defaults(const Console *console, Bytes program, Writer *out)
{
    static const char autocvar[] = "autocvar_";
    Arena arena = {0};
    for (Reader in = strings_of(program, &arena); reader_remaining(&in) > 0 && out->size < MOST_DEFAULTS_BYTES;) {
        const char *text = reader_text(&in);
        const Cvar *cvar = cvar_find(console, text + (text_starts(text, autocvar) ? strlen(autocvar) : 0));
        const char *value = cvar_default(cvar);
        if (!cvar_spec(cvar) && *value && strlen(value) < NAME_SIZE && !strpbrk(value, "\"\n"))
            writer_format(out, "//sconce_default %s \"%s\"\n", cvar_name(cvar), value);
    }
    arena_free(&arena);
}
