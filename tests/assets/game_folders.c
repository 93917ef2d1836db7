#include "tests/assets/game_folders.h"

#include "engine/files/files.h"
#include "tests/formats/images/image_files.h"
#include "tests/support/test.h"

#include <string.h>

GameFolders *game_folders_create(void)
{
    GameFolders *game = calloc(1, sizeof *game);
    assert_non_null(game);
    game->temp = temp_create();
    Palette palette = {0};
    for (int i = 0; i < PALETTE_COLOURS; i++)
        memcpy(palette.colours[i], (uint8_t[]){(uint8_t)i, 0, (uint8_t)(255 - i)}, 3);
    temp_write(&game->temp, "id1/gfx/palette.lmp", (Bytes){palette.colours[0], sizeof palette.colours});
    temp_write(&game->temp, "id1/gfx/colormap.lmp", (Bytes){palette.shades[0], sizeof palette.shades});
    temp_write_text(&game->temp, "mod/readme.txt", "A mod.");
    game->files = files_create(captured_log(&game->log));
    return game;
}

Assets *game_folders_mount(GameFolders *game)
{
    Error error;
    assert_ok(files_mount(game->files, &(SearchPath){&game->temp.root, 1, (const char *[]){"id1", "mod"}, 2}, &error),
              error);
    if (!game->assets) {
        game->assets = assets_create(game->files, (Jobs){0}, captured_log(&game->log));
        assert_ok(assets_reset(game->assets, &error), error);
    }
    return game->assets;
}

void game_folders_image(GameFolders *game, const char *name, int side, uint8_t mark)
{
    uint8_t *pixels = arena_alloc(&game->arena, (size_t)side * side, 4);
    for (size_t i = 0; i < (size_t)side * side; i++)
        memcpy(pixels + 4 * i, (uint8_t[]){mark, 0, 0, 255}, 4);
    ImageFileKind kind;
    assert_true(image_file_kind(path_extension(name), &kind));
    temp_write(&game->temp, name, image_files_written((Image){side, side, IMAGE_RGBA, pixels}, kind, &game->arena));
}

void game_folders_destroy(GameFolders *game)
{
    assets_destroy(game->assets);
    files_destroy(game->files);
    captured_free(&game->log);
    temp_destroy(&game->temp);
    arena_free(&game->arena);
    free(game);
}
