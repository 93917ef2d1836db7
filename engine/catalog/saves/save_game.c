#include "engine/base/text.h"
#include "engine/catalog/mods/installed_mod.h"
#include "engine/catalog/saves/save_files.h"
#include "engine/formats/save_text.h"

#include <math.h>

/* How badly a save fits the game code in folder `game`. It is infinite if the folder has none of its own. */
static float misfit_of(const Files *files, const char *game, const char *text)
{
    Error ignored;
    Files *alone = installed_mod_glance(files, game, &ignored);
    Arena arena = {0};
    Bytes file;
    Progs progs;
    const bool has_code =
        alone && files_read(alone, "progs.dat", &arena, &file, &ignored) && progs_parse(file, &arena, &progs, &ignored);
    const float misfit = has_code ? save_text_misfit(text, &progs) : INFINITY;
    arena_free(&arena);
    files_destroy(alone);
    return misfit;
}

bool save_find_game(const Files *files, const char *text, char game[NAME_SIZE])
{
    Catalog mods = {0};
    catalog_mods(&mods, files);
    const CatalogEntry *found = save_text_game(text, game, NAME_SIZE) ? catalog_find(&mods, game) : NULL;
    float least = SAVE_MOST_MISFIT;
    const bool was_named = found != NULL;
    for (size_t i = 0; i < mods.entries.count && !was_named; i++) {
        const CatalogEntry *mod = &mods.entries.items[i];
        const float misfit = misfit_of(files, mod->name, text);
        if (misfit < least || (misfit == least && mod->current)) {
            least = misfit;
            found = mod;
        }
    }
    text_copy(game, NAME_SIZE, found ? found->name : "");
    catalog_free(&mods);
    return *game;
}
