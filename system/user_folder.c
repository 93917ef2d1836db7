#include "system/user_folder.h"

const char *user_folder_path(const SearchRoots *roots, Arena *arena)
{
#if defined(_WIN32)
    /* The folder that SDL usually gives the game. */
    const char *below_home = "AppData/Roaming/Sconce", *data_home = NULL;
#elif defined(__APPLE__)
    const char *below_home = "Library/Application Support/Sconce", *data_home = NULL;
#else
    const char *below_home = ".local/share/sconce", *data_home = roots->data_home;
#endif
    char path[PATH_SIZE];
    const bool found = (data_home && path_join(path, sizeof path, data_home, "sconce")) ||
                       (roots->home && path_join(path, sizeof path, roots->home, below_home));
    return found ? arena_copy_text(arena, path) : NULL;
}
