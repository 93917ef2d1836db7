#include "engine/catalog/installs/downloads_folder.h"

#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/catalog/metadata.h"
#include "engine/files/disk.h"

#define XDG_KEY "XDG_DOWNLOAD_DIR=\""

/* The line is for a shell: XDG_DOWNLOAD_DIR="$HOME/NAME", or an absolute path, with backslash escapes. */
static bool read_xdg_line(const char *line, const char *home, char folder[PATH_SIZE])
{
    line += strspn(line, " \t");
    if (!text_starts(line, XDG_KEY))
        return false;
    line += strlen(XDG_KEY);
    const bool is_in_home = text_starts(line, "$HOME");
    text_copy(folder, PATH_SIZE, is_in_home ? home : "");
    size_t length = strlen(folder);
    for (line += is_in_home ? strlen("$HOME") : 0; *line && *line != '"' && length + 1 < PATH_SIZE; line++) {
        line += line[0] == '\\' && line[1];
        folder[length++] = *line;
    }
    folder[length] = '\0';
    return true;
}

static bool ask_xdg(const SearchRoots *roots, char folder[PATH_SIZE])
{
    Arena arena = {0};
    char *text =
        metadata_read_text(roots->config_home ? roots->config_home : roots->home,
                           roots->config_home ? "user-dirs.dirs" : ".config/user-dirs.dirs", &arena, &(Log){0});
    bool found = false;
    while (roots->home && text && *text)
        found |= read_xdg_line(lines_cut(&text), roots->home, folder);
    arena_free(&arena);
    return found;
}

static bool ask_windows(const SearchRoots *roots, char folder[PATH_SIZE])
{
    return roots->read_registry &&
           roots->read_registry(roots->user, REGISTRY_USER,
                                "Software\\Microsoft\\Windows\\CurrentVersion\\Explorer\\User Shell Folders",
                                "{374DE290-123F-4565-9164-39C4925E467B}", folder);
}

bool downloads_folder_find(const SearchRoots *roots, char folder[PATH_SIZE])
{
    char named[PATH_SIZE];
    if ((ask_windows(roots, named) || ask_xdg(roots, named)) && disk_is_folder(named))
        return disk_absolute_as_given(folder, named);
    return roots->home && disk_resolve(named, roots->home, "Downloads") && disk_is_folder(named) &&
           disk_absolute_as_given(folder, named);
}
