#include "tests/pictures/picture_fixture.h"

#include "engine/base/path.h"
#include "engine/base/text.h"
#include "tests/formats/built_file.h"
#include "tests/formats/images/image_files.h"
#include "tests/formats/models/mdl_builder.h"

#include <string.h>

static void keep_the_frame(void *user)
{
}

/* No window may be this small, so the engine is shown a corner of one. */
static DisplayState read_corner(void *window)
{
    DisplayState state = window_display(window).state(window);
    state.pixel_width = state.pixel_height = GL_FIXTURE_SIZE;
    return state;
}

int picture_fixture_set_up(void **state)
{
    PictureFixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 0);
    fixture->window.debug = true;
    fixture->game.display = window_display(&fixture->window);
    fixture->game.display.present = keep_the_frame;
    fixture->game.display.state = read_corner;
    fixture->game.frame_seconds = 0.05;
    headless_use_progs(&fixture->game, "game");

    Palette palette;
    gl_fixture_make_palette(&palette);
    uint8_t colours[PALETTE_COLOURS][3];
    for (int i = 0; i < PALETTE_COLOURS; i++)
        memcpy(colours[i], palette.colours[i], 3);
    picture_fixture_write(fixture, "gfx/palette.lmp", (Bytes){colours[0], sizeof colours});
    picture_fixture_write(fixture, "gfx.wad", LITERAL("WAD2\0\0\0\0\14\0\0\0"));

    fixture->wall = picture_fixture_surface(fixture, "wall", 50);
    bsp_builder_box(&fixture->map, (Box){vec3(-128, -128, -128), vec3(128, 128, 128)}, CONTENTS_EMPTY, fixture->wall);
    bsp_builder_box(&fixture->map, (Box){vec3(-16, -16, -128), vec3(16, 16, -46)}, CONTENTS_SOLID, fixture->wall);
    return 0;
}

int picture_fixture_tear_down(void **state)
{
    PictureFixture *fixture = *state;
    headless_destroy(&fixture->game);
    /* The driver stays loaded: once it is gone, a leak checker cannot tell its memory from ours. */
    SDL_GL_LoadLibrary(NULL);
    window_close(&fixture->window);
    bsp_builder_free(&fixture->map);
    arena_free(&fixture->arena);
    free(fixture);
    return 0;
}

void picture_fixture_write(PictureFixture *fixture, const char *name, Bytes bytes)
{
    char path[PATH_SIZE];
    path_join(path, sizeof path, "game/id1", name);
    temp_write(&fixture->game.user, path, bytes);
}

void picture_fixture_write_image(PictureFixture *fixture, const char *name, uint8_t red, uint8_t green, uint8_t blue)
{
    enum { SIDE = 8 };
    uint8_t pixels[SIDE * SIDE][4];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        memcpy(pixels[i], (const uint8_t[]){red, green, blue, 255}, 4);
    ImageFileKind kind;
    assert_true(image_file_kind(strrchr(name, '.'), &kind));
    picture_fixture_write(fixture, name,
                          image_files_written((Image){SIDE, SIDE, IMAGE_RGBA, pixels[0]}, kind, &fixture->arena));
}

void picture_fixture_write_model(PictureFixture *fixture, const char *name, Box box, uint8_t colour)
{
    const MdlBuilder model = mdl_builder_boxes(&box, 1, colour, &fixture->arena);
    picture_fixture_write(fixture, name, mdl_builder_bytes(&model, &fixture->arena));
}

BuiltSurface picture_fixture_surface(PictureFixture *fixture, const char *texture, uint8_t index)
{
    /* Style 0 is "m", which is worth 264/256, and light is doubled. */
    return (BuiltSurface){bsp_builder_flat_texture(&fixture->map, texture, index), {{0, {124, 124, 124}}}, 1};
}

void picture_fixture_enter(PictureFixture *fixture, const char *world_keys, const char *entities)
{
    Writer text = {0};
    writer_format(&text, "{ \"classname\" \"worldspawn\" %s }\n", world_keys);
    writer_format(&text, "{ \"classname\" \"info_player_start\" \"origin\" \"0 0 -22\" }\n%s", entities);
    fixture->map.entities = arena_copy_text(&fixture->arena, writer_as_text(&text));
    writer_free(&text);
    picture_fixture_write(fixture, "maps/room.bsp", bsp_builder_bytes(&fixture->map));
    if (!fixture->game.host)
        headless_start(&fixture->game, temp_path(&fixture->game.user, "game"),
                       (const char *[]){"-window", "-width", "320", "-height", "200", NULL});
    picture_fixture_look(fixture,
                         "viewsize 120; crosshair 0; r_drawviewmodel 0; con_notifytime 0; fov_adapt 0; map room", 0.4);
}

void picture_fixture_look(PictureFixture *fixture, const char *text, double seconds)
{
    headless_type(&fixture->game, text);
    headless_run(&fixture->game, seconds);
    Renderer *renderer = fixture->window.renderer;
    assert_int_equal(fixture->game.host->screen.scene.width, GL_FIXTURE_SIZE);
    assert_int_equal(fixture->game.host->screen.scene.height, GL_FIXTURE_SIZE);
    renderer->read_frame(renderer, fixture->pixels[0][0]);
    if (renderer->stats(renderer).total_driver_errors > 0)
        fail_msg("the driver has complained:\n%s", captured_text(&fixture->game.log));
}

Vec3 picture_fixture_pixel(const PictureFixture *fixture, int x, int y)
{
    return vec3(fixture->pixels[y][x][0], fixture->pixels[y][x][1], fixture->pixels[y][x][2]);
}

int picture_fixture_count(const PictureFixture *fixture, Vec3 colour, float tolerance)
{
    int count = 0;
    for (int i = 0; i < ALL_PIXELS; i++) {
        const Vec3 pixel = picture_fixture_pixel(fixture, i % GL_FIXTURE_SIZE, i / GL_FIXTURE_SIZE);
        count += vec3_length(vec3_sub(pixel, colour)) <= tolerance;
    }
    return count;
}
