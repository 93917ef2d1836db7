#include "engine/catalog/saves/last_game.h"

#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"

#define NOTE_FILE "last-game.txt"

enum { NOTE_SIZE = 2 * PATH_SIZE };

void last_game_prepare_note(LastGameNote *note, const Files *files, bool coop)
{
    const SearchPath *search = files_search_path(files);
    *note = (LastGameNote){.coop = coop};
    if (search->user_root)
        disk_resolve(note->path, search->user_root, NOTE_FILE);
    for (size_t i = 0; i < search->game_count; i++) {
        const size_t used = strlen(note->games);
        text_format(note->games + used, sizeof note->games - used, "game %s\n", search->games[i]);
    }
}

static char *read_note(const char *path, Arena *arena)
{
    DiskInfo info;
    Bytes file;
    Error ignored;
    return disk_stat(path, &info) && info.size <= NOTE_SIZE && disk_read(path, arena, &file, &ignored)
               ? encoding_file_text(file, arena, &ignored)
               : NULL;
}

bool last_game_store_note(const LastGameNote *note, const char *file, Error *error)
{
    if (!*note->path)
        return true;
    char text[NOTE_SIZE], name[NAME_SIZE];
    path_with_extension(name, sizeof name, file, "");
    text_format(text, sizeof text, "%ssave %s\n%s", note->games, name, note->coop ? "coop\n" : "");
    /* Each death loads the same save again, and need not wait for the disk. */
    Arena arena = {0};
    const char *stored = read_note(note->path, &arena);
    const bool is_stored = stored && text_equal(stored, text);
    arena_free(&arena);
    return is_stored || disk_write(note->path, bytes_of_text(text), error);
}

static void parse_note(ContinuePoint *last, char *text)
{
    while (text && *text) {
        const char *line = lines_cut(&text), *space = strchr(line, ' ');
        const char *name = space && files_name_is_safe(space + 1) ? space + 1 : NULL;
        if (name && text_starts(line, "game ") && last->game_count < LAST_GAME_MAX_FOLDERS)
            last->games[last->game_count++] = name;
        else if (name && text_starts(line, "save "))
            last->save = name;
        last->coop |= text_equal(line, "coop");
    }
}

static bool is_mounted(const ContinuePoint *last, const SearchPath *search)
{
    for (size_t i = 0; i < last->game_count && i < search->game_count; i++)
        if (!text_equal_fold(last->games[i], search->games[i]))
            return false;
    return last->game_count == search->game_count;
}

static bool take_newest(ContinuePoint *last, const Files *files)
{
    catalog_saves(&last->saves, files);
    last->coop = false;
    last->details = NULL;
    for (size_t i = 0; i < last->saves.entries.count && !last->details; i++)
        last->details = last->saves.entries.items[i].current ? &last->saves.entries.items[i] : NULL;
    last->save = last->details ? last->details->name : NULL;
    return last->save != NULL;
}

/* Mounting a mod lists all its files, so that is left for when the noted save has gone. */
static bool find_noted_save(ContinuePoint *last, const Files *files)
{
    const char *const *game = &last->games[last->game_count - 1];
    SearchPath alone = *files_search_path(files);
    char name[2 * NAME_SIZE + 8], path[PATH_SIZE];
    text_format(name, sizeof name, "%s/%s.sav", *game, last->save);
    if (disk_resolve(path, alone.user_root, name)) {
        catalog_one_save(&last->saves, path);
        last->details = last->saves.entries.count ? last->saves.entries.items : NULL;
        return true;
    }
    alone.games = game;
    alone.game_count = 1;
    Files *mod = files_create((Log){0});
    Error ignored;
    const bool found = mod && files_mount(mod, &alone, &ignored) && take_newest(last, mod);
    files_destroy(mod);
    return found;
}

static const char *find_missing_mod(ContinuePoint *last, const Files *files)
{
    for (size_t i = 1; i < last->game_count; i++) {
        catalog_one_mod(&last->mod, files, last->games[i]);
        if (!last->mod.entries.count && !files_has_game(files, last->games[i]))
            return last->games[i];
    }
    return NULL;
}

void last_game_find(ContinuePoint *last, const Files *files, bool mounted_only)
{
    const SearchPath *search = files_search_path(files);
    char path[PATH_SIZE];
    if (!search->game_count)
        return;
    if (search->user_root && disk_resolve(path, search->user_root, NOTE_FILE))
        parse_note(last, read_note(path, &last->arena));

    const bool is_here = is_mounted(last, search);
    const bool applies = last->save && last->game_count && text_equal_fold(last->games[0], search->games[0]) &&
                         (!mounted_only || text_equal_fold(last->games[last->game_count - 1], files_game(files)));
    last->missing_mod = applies && !mounted_only ? find_missing_mod(last, files) : NULL;
    const bool is_noted = applies && !last->missing_mod && find_noted_save(last, files);
    if (!is_noted)
        take_newest(last, files);
    if (!is_noted || is_here || mounted_only)
        last->game_count = 0;

    const char *game = last->game_count ? last->games[last->game_count - 1] : files_game(files);
    catalog_one_mod(&last->mod, files, game);
    last->title = last->mod.entries.count && *last->mod.entries.items->title ? last->mod.entries.items->title : game;
}

void last_game_free(ContinuePoint *last)
{
    catalog_free(&last->saves);
    catalog_free(&last->mod);
    arena_free(&last->arena);
}
