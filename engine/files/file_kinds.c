#include "engine/files/file_kinds.h"

#include "engine/base/text.h"
#include "engine/files/files.h"

#include <string.h>

bool file_is_in_game_folder(const char *name)
{
    static const char *const folders[] = {"maps/", "progs/", "gfx/", "sound/", "textures/", "music/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (text_starts_fold(name, folders[i]))
            return true;
    return false;
}

bool file_marks_mod_root(const char *name)
{
    static const char *const files[] = {".pak", ".pk3", "progs.dat", "quake.rc", ".bsp", ".dem", NULL};
    return file_is_in_game_folder(name) || (!strchr(name, '/') && path_ends_with_any(name, files));
}

bool file_is_pack(const char *name)
{
    return text_ends_fold(name, ".pak") || text_ends_fold(name, ".pk3");
}

bool file_is_map_part(const char *name)
{
    static const char *const extensions[] = {".bsp", ".lit", ".lux", ".ent", ".vis", NULL};
    return path_ends_with_any(name, extensions);
}

bool file_is_level(const char *name)
{
    return text_starts_fold(name, "maps/") && path_leaf(name) == name + strlen("maps/") &&
           text_ends_fold(name, ".bsp") && !text_starts_fold(name, "maps/b_");
}

int file_pak_number(const char *name)
{
    char usual[32];
    const int number = text_starts_fold(name, "pak") ? text_to_int(name + strlen("pak")) : -1;
    return number >= 0 && text_format(usual, sizeof usual, "pak%d.pak", number) && text_equal_fold(name, usual) ? number
                                                                                                                : -1;
}

bool file_is_sold_game(const char *folder)
{
    static const char *const games[] = {"id1", "hipnotic", "rogue", "dopa", "mg1", "mg3", "q64", "malice"};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (text_equal_fold(path_leaf(folder), games[i]))
            return true;
    return false;
}

bool file_is_clutter(const char *name)
{
    static const char *const programs[] = {".exe", ".dll", ".so", ".dylib", ".bat",
                                           ".cmd", ".com", ".sh", ".lnk",   NULL};
    return !files_name_is_safe(name) || text_starts(name, "__MACOSX/") || path_ends_with_any(name, programs);
}
