#include "engine/server/downloads/wad_pictures.h"

#include "engine/base/text.h"
#include "engine/files/file_kinds.h"
#include "engine/formats/images/image_read.h"
#include "engine/formats/images/wad.h"
#include "engine/net/downloads/download_protocol.h"

#include <string.h>

enum { LMP_HEADER_BYTES = 8, MOST_LUMPS = 1024 };

static bool read_wad(const Files *files, Arena *arena, Wad *wad)
{
    Bytes file;
    Error unusable;
    return files_read(files, "gfx.wad", arena, &file, &unusable) && wad_parse(file, arena, wad, &unusable);
}

/* That of the base game, or of the official add-on that is mounted over it. It is left empty if they have none. */
static bool read_sold_wad(const Files *files, Arena *arena, Wad *wad)
{
    SearchPath sold = *files_search_path(files);
    const char **games = arena_alloc(arena, sold.game_count, sizeof *games);
    size_t count = 0;
    for (size_t i = 0; games && i < sold.game_count; i++)
        if (i == 0 || file_is_sold_game(sold.games[i]))
            games[count++] = sold.games[i];
    sold.games = games;
    sold.game_count = count;
    sold.is_shallow = true;
    Files *base = games ? files_create((Log){0}) : NULL;
    Error error;
    const bool is_known =
        base && files_mount(base, &sold, &error) && (!files_find(base, "gfx.wad", NULL) || read_wad(base, arena, wad));
    files_destroy(base);
    return is_known;
}

/* No bytes unless the lump is a picture. */
static Bytes picture_in(const WadLump *lump)
{
    Image image;
    Error other_kind;
    if (!lump || !image_read_lmp((Bytes){lump->bytes.data, lump->reach}, &image, &other_kind))
        return (Bytes){0};
    return (Bytes){lump->bytes.data, LMP_HEADER_BYTES + (size_t)image.width * image.height};
}

void wad_pictures_list(const Files *files, Arena *arena, void (*visit)(void *user, const char *name, Bytes picture),
                       void *user)
{
    Arena scratch = {0};
    Wad own = {0}, sold = {0};
    const bool are_read = read_sold_wad(files, &scratch, &sold) && read_wad(files, arena, &own);
    for (uint32_t i = 0; are_read && i < own.lump_count && i < MOST_LUMPS; i++) {
        const WadLump *lump = &own.lumps[i];
        const Bytes picture = picture_in(lump), original = picture_in(wad_find(&sold, lump->name));
        char name[NAME_SIZE];
        if (picture.size && (picture.size != original.size || memcmp(picture.data, original.data, picture.size) != 0) &&
            !text_equal_fold(lump->name, "conchars") &&
            text_format(name, sizeof name, DOWNLOAD_WAD_FOLDER "%s.lmp", lump->name))
            visit(user, name, picture);
    }
    arena_free(&scratch);
}
