#include "platform/folders.h"

#include "system/user_folder.h"

#include <SDL.h>

static const char *keep(char *sdl_text, Arena *arena)
{
    const char *kept = sdl_text ? arena_copy_text(arena, sdl_text) : NULL;
    SDL_free(sdl_text);
    return kept;
}

SearchRoots folders_describe(Arena *arena)
{
    SearchRoots roots = search_roots_describe(keep(SDL_GetBasePath(), arena), arena);
#ifdef _WIN32
    roots.user_root = keep(SDL_GetPrefPath("", "Sconce"), arena);
#else
    roots.user_root = user_folder_path(&roots, arena);
#endif
    return roots;
}
