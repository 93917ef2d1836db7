/* Builtins that list the game's files. They tell names, sizes and dates, and never a path on disk. */
#include "engine/base/text.h"
#include "engine/files/files.h"
#include "engine/qclib/library.h"

#include <string.h>

enum { SEARCH_WITH_GAME_FOLDER = 2, SEARCH_SEVERAL = 16 };
enum { STEPS_A_FILE = 256 }; /* for qc_spend */

/* "" for a loose file, unless the game folder is asked for. */
static const char *package_name(const QcLib *lib, const FileInfo *info, bool with_game, char out[NAME_SIZE])
{
    const char *game = with_game ? files_search_path(lib->desc.files)->games[info->game] : "";
    const char *pack = info->packed ? path_leaf(info->source) : "";
    text_format(out, NAME_SIZE, "%s%s%s", game, *game && *pack ? "/" : "", pack);
    return out;
}

typedef struct {
    QcLib *lib;
    StringList *found;
    const char *pattern, *package;
} Search;

static void add_file(void *user, const char *name, const FileInfo *info)
{
    const Search *search = user;
    QcLib *lib = search->lib;
    char package[NAME_SIZE];
    qc_spend(lib->qc, STEPS_A_FILE);
    if (lib->qc->faulted || !qclib_matches(lib->qc, search->pattern, name))
        return;
    package_name(lib, info, search->found->flags & SEARCH_WITH_GAME_FOLDER, package);
    if (!*search->package || text_equal_fold(search->package, package))
        string_lists_set(lib->qc, &lib->lists, search->found, search->found->strings.count, name);
}

/* A search that finds nothing gives -1. With a flag, it takes several patterns between colons. */
static void search_begin(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    const int32_t number = string_lists_create(qc, &lib->lists, LIST_SEARCH);
    Search search = {lib, string_lists_find(&lib->lists, LIST_SEARCH, number), qc_arg_text(qc, 0),
                     qc->argument_count > 3 ? qc_arg_text(qc, 3) : ""};
    const uint32_t flags = (uint32_t)qc_arg_int(qc, 1);
    for (const char *next = search.pattern; search.found && next && !qc->faulted;) {
        char pattern[QC_TEMPORARY_SIZE], prefix[NAME_SIZE];
        const size_t length = strcspn(next, flags & SEARCH_SEVERAL ? ":" : "");
        text_format(pattern, sizeof pattern, "%.*s", (int)length, next);
        text_format(prefix, sizeof prefix, "%.*s", (int)strcspn(pattern, "*?"), pattern);
        next = next[length] ? next + length + 1 : NULL;
        qc_spend(qc, STEPS_A_FILE);
        search.pattern = pattern;
        search.found->flags = flags;
        files_list(lib->desc.files, prefix, "", add_file, &search);
        search.found->in_use = search.found->strings.count > 0;
    }
    qc_return_float(qc, search.found && search.found->in_use ? (float)number : -1);
}

static StringList *search_argument(const Qc *qc, const QcLib *lib)
{
    return string_lists_find(&lib->lists, LIST_SEARCH, qc_arg_int(qc, 0));
}

static void search_end(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    StringList *found = search_argument(qc, lib);
    if (!found)
        return;
    string_lists_empty(&lib->lists, found);
    found->in_use = false;
}

static void search_getsize(Qc *qc, void *lib)
{
    const StringList *found = search_argument(qc, lib);
    qc_return_float(qc, found ? (float)found->strings.count : 0);
}

static void search_getfilename(Qc *qc, void *lib)
{
    qclib_return_optional(qc, string_list_get(search_argument(qc, lib), qc_arg_int(qc, 1)));
}

static bool describe_result(Qc *qc, const QcLib *lib, FileInfo *info)
{
    const char *name = string_list_get(search_argument(qc, lib), qc_arg_int(qc, 1));
    qc_spend(qc, STEPS_A_FILE);
    return name && files_find(lib->desc.files, name, info);
}

static void search_getfilesize(Qc *qc, void *lib)
{
    FileInfo info;
    qc_return_float(qc, describe_result(qc, lib, &info) ? (float)info.size : 0);
}

static void search_getfilemtime(Qc *qc, void *lib)
{
    FileInfo info;
    if (describe_result(qc, lib, &info))
        qclib_return_date(qc, "%F %T", info.modified, true);
    else
        qc_return_string(qc, 0);
}

static void search_getpackagename(Qc *qc, void *lib)
{
    FileInfo info;
    char name[NAME_SIZE] = "";
    if (describe_result(qc, lib, &info))
        package_name(lib, &info, search_argument(qc, lib)->flags & SEARCH_WITH_GAME_FOLDER, name);
    qclib_return_optional(qc, *name ? name : NULL);
}

static void whichpack(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    FileInfo info;
    char name[NAME_SIZE];
    qc_spend(qc, STEPS_A_FILE);
    const bool exists = files_find(lib->desc.files, qc_arg_text(qc, 0), &info);
    qclib_return_optional(qc, exists ? package_name(lib, &info, info.packed, name) : NULL);
}

static const QcBuiltinSpec builtins[] = {
    {444, "search_begin", search_begin},
    {445, "search_end", search_end},
    {446, "search_getsize", search_getsize},
    {447, "search_getfilename", search_getfilename},
    {0, "search_getfilesize", search_getfilesize},
    {0, "search_getfilemtime", search_getfilemtime},
    {0, "search_getpackagename", search_getpackagename},
    {503, "whichpack", whichpack},
};

const QcBuiltinTable qclib_file_search = {"Files", QC_SPECS(builtins),
                                          QC_EXTENSIONS("DP_QC_FS_SEARCH", "DP_QC_WHICHPACK")};
