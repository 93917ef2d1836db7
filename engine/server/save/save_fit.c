/* Checks that a save matches the game code and the map that are installed now. */
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/server/entities.h"
#include "engine/server/save/save_read.h"
#include "engine/server/server_private.h"
#include "engine/world/hull.h"

#include <stdlib.h>

static bool read_checksum(const Save *save, const char *key, uint32_t *checksum)
{
    char text[16];
    const bool stated = save_text_extra(save->text, key, text, sizeof text);
    *checksum = (uint32_t)strtoul(text, NULL, 16);
    return stated;
}

/* A mod that was updated or renamed still takes its saves. */
bool save_fits_game_code(const Save *save, const Level *level, Error *error)
{
    const Files *files = level->server->services.files;
    char game[NAME_SIZE];
    uint32_t checksum;
    const bool stated = read_checksum(save, SAVE_PROGS, &checksum);
    if (stated && checksum == level->qc->progs->checksum)
        return true;
    save_text_game(save->text, game, sizeof game);
    const bool is_ours = stated && text_equal_fold(game, files_game(files));
    if (is_ours || save_text_misfit(save->text, level->qc->progs) <= SAVE_MOST_MISFIT)
        return true;
    return error_set(error, ERROR_MISMATCH, "was saved with other game code than that of %s", files_game(files));
}

static bool refuse_map(const char *map, Error *error)
{
    return error_set(
        error, ERROR_FORMAT,
        "the map %s has changed since this was saved; add \"anyway\" to the command to load it all the same", map);
}

bool save_fits_map(const Save *save, const Level *level, Error *error)
{
    uint32_t checksum, brush_models = 0;
    if (read_checksum(save, SAVE_MAP, &checksum))
        return checksum == bsp_shape_checksum(level->info.bsp) || refuse_map(level->info.name, error);
    for (Extras extras = {save->extras}; save_next_extra(&extras);)
        brush_models += text_equal(extras.args.words[0], SAVE_MODEL) && extras.args.words[2][0] == '*';
    return !save_has_extra(save, SAVE_MODEL) || brush_models + 1 >= level->info.bsp->model_count ||
           refuse_map(level->info.name, error);
}

bool save_fits_player(const Save *save, const Level *level, Error *error)
{
    const Fields *player = entity_fields(level, 1);
    return save_has_extra(save, SAVE_MAP) || level->world.is_free[1] || player->movetype != MOVETYPE_WALK ||
           !vec3_is_finite(player->origin) || hull_point_contents(level->info.bsp, player->origin) != CONTENTS_SOLID ||
           refuse_map(level->info.name, error);
}
