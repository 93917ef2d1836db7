#include "engine/catalog/mods/readmes.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/base/writer.h"
#include "engine/catalog/downloads/download_name.h"
#include "engine/catalog/listing.h"
#include "engine/catalog/mods/installed_mod.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { TAB_COLUMNS = 8 };

typedef struct {
    const char *name;
    int rank;
} Document;

typedef struct {
    DownloadName game, download;
    ARRAY(Document) found;
} Search;

static bool has_any(const char *name, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_find_fold(name, words[i]))
            return true;
    return false;
}

static bool is_called_readme(const char *name)
{
    static const char *const words[] = {"readme", "read_me", "read me", "read-me", "read.me"};
    return has_any(path_leaf(name), words, COUNT_OF(words));
}

static bool needs_other_program(const char *name)
{
    static const char *const endings[] = {".htm", ".html", ".pdf", ".rtf", ".doc", ".docx", ".odt", NULL};
    return path_ends_with_any(name, endings);
}

bool readme_is_text(const char *name)
{
    static const char *const endings[] = {".txt", ".md", ".nfo", ".diz", ".1st", ".me", ".eng", ".rus", NULL};
    return path_ends_with_any(name, endings) || (is_called_readme(name) && !*path_extension(name));
}

/* Text that is there for the game to read. */
static bool is_game_data(const char *name)
{
    static const char *const starts[] = {"localization/", "particles/", "data/", "effectinfo", "wwheel.txt", "condump"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_fold(name, starts[i]))
            return true;
    return false;
}

/* Higher for a likelier readme. A download often carries the documents of the mod that it was built from, too. */
static int rank_of(const Search *search, const char *name)
{
    static const char *const sidelines[] = {"change", "credit", "licen", "copying", "gnu", "gpl", "todo", "devkit"};
    char stem[NAME_SIZE];
    path_with_extension(stem, sizeof stem, path_leaf(name), "");
    const DownloadName own = download_name_read(stem);
    const bool is_named_for_it = (*search->game.title && text_starts(own.title, search->game.title)) ||
                                 (*search->download.title && text_starts(own.title, search->download.title));
    const bool is_exact = text_equal_fold(stem, search->game.stem) || text_equal_fold(stem, search->download.stem) ||
                          text_equal_fold(stem, "readme");
    int rank = 3 * is_named_for_it + 2 * is_exact + 2 * is_called_readme(name) + text_ends_fold(name, ".txt");
    for (const char *at = name; *at; at++)
        rank -= 3 * (*at == '/');
    return rank - 4 * has_any(stem, sidelines, COUNT_OF(sidelines)) - 1000 * !readme_is_text(name);
}

static void note_file(void *user, const char *name, const FileInfo *info)
{
    Search *search = user;
    if ((readme_is_text(name) || needs_other_program(name)) && !is_game_data(name) && info->size)
        (void)array_push(&search->found, (Document){name, rank_of(search, name)});
}

static int compare_documents(const void *a, const void *b)
{
    const Document *first = a, *second = b;
    return first->rank != second->rank ? second->rank - first->rank : text_compare_fold(first->name, second->name);
}

void readmes_list(Catalog *list, const Files *files, const char *game)
{
    InstalledMod mod;
    installed_mod_describe(&mod, files, game);
    Search search = {download_name_read(game), download_name_read(mod.download)};
    Error ignored;
    Files *alone = *mod.folder ? installed_mod_open(files, game, &ignored) : NULL;
    if (alone)
        files_list(alone, "", "", note_file, &search);
    if (search.found.count)
        qsort(search.found.items, search.found.count, sizeof(Document), compare_documents);
    Listing listing = listing_begin(list, NULL);
    for (size_t i = 0; i < search.found.count; i++)
        listing_add(&listing, search.found.items[i].name);
    listing_end(&listing, NULL);
    array_free(&search.found);
    files_destroy(alone);
}

/* Frames that were drawn with DOS's line and block characters keep their shape in ASCII. */
static uint32_t plain_shape(uint32_t code)
{
    if (code >= 0x2580 && code <= 0x25A0)
        return '#';
    if (code < 0x2500 || code > 0x257F)
        return code;
    return code <= 0x2501 ? '-' : code == 0x2550 ? '=' : code <= 0x2503 || code == 0x2551 ? '|' : '+';
}

static void write_clean(Writer *out, const char *text)
{
    size_t column = 0;
    while (*text) {
        const uint32_t code = plain_shape(encoding_read_utf8(&text));
        const utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code);
        char bytes[UTF8_MAX_BYTES];
        if (code == '\n' || code == '\f' || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP) {
            writer_u8(out, '\n');
            column = 0;
        } else if (code == '\t') {
            do
                writer_u8(out, ' ');
            while (++column % TAB_COLUMNS);
        } else if (category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF) {
            writer_put(out, bytes, encoding_write_utf8(bytes, code));
            column += (size_t)utf8proc_charwidth((utf8proc_int32_t)code);
        }
    }
}

static const char *decode(Bytes file, Arena *scratch, Arena *arena, Error *error)
{
    bool is_cut = false;
    const char *text = encoding_normalise_newlines(encoding_decode(file, scratch, &is_cut, error));
    if (!text)
        return NULL;
    text = encoding_from_prose(text, scratch);
    Writer out = {0};
    write_clean(&out, text ? text : "");
    if (is_cut)
        writer_format(&out, "\n\n(The rest of this file is not text.)");
    const char *clean = writer_as_text(&out);
    clean = text && !out.failed ? arena_copy_text(arena, clean) : NULL;
    writer_free(&out);
    if (!clean)
        error_write(error, ERROR_MEMORY, "out of memory");
    return clean;
}

const char *readme_read(const Files *files, const char *game, const char *name, Arena *arena, Error *error)
{
    const size_t limit = (size_t)README_MAX_MIB << 20;
    Files *alone = installed_mod_open(files, game, error);
    Arena scratch = {0};
    Bytes file;
    const char *text = NULL;
    if (alone && files_read_part(alone, name, 0, limit + 1, &scratch, &file, error)) {
        if (file.size > limit)
            error_write(error, ERROR_LIMIT, "is past the limit of %d MiB", README_MAX_MIB);
        else
            text = decode(file, &scratch, arena, error);
        if (!text)
            error_prepend(error, "%s", name);
    }
    arena_free(&scratch);
    files_destroy(alone);
    return text;
}
