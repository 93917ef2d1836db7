/* The whole engine in a hidden window, on a game that the test writes: from files on disk, through the server and the
 * client, to pixels. The view is bare, 128 pixels square, and sees 90 degrees. Any GL error fails the test.
 *
 * `map` starts as a room that reaches 128 each way from the eye, which is at the origin and looks along +X. Its walls
 * are "wall", a grey of 100, under a light that neither brightens nor darkens them. The palette is the GL fixture's. */
#pragma once

#include "platform/window.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/host/headless.h"
#include "tests/renderer_gl/gl_fixture.h"

typedef struct {
    Headless game;
    Window window;
    BspBuilder map;
    BuiltSurface wall;
    Arena arena;
    uint8_t pixels[GL_FIXTURE_SIZE][GL_FIXTURE_SIZE][4];
} PictureFixture;

int picture_fixture_set_up(void **state);
int picture_fixture_tear_down(void **state);
#define PICTURE_FIXTURE_TEST(test)                                                                                     \
    cmocka_unit_test_setup_teardown(test, picture_fixture_set_up, picture_fixture_tear_down)

/* Names are below the game's folder. */
void picture_fixture_write(PictureFixture *fixture, const char *name, Bytes bytes);
/* A flat image, in the format that the name says. */
void picture_fixture_write_image(PictureFixture *fixture, const char *name, uint8_t red, uint8_t green, uint8_t blue);
/* An MDL of one box, in one colour of the palette. */
void picture_fixture_write_model(PictureFixture *fixture, const char *name, Box box, uint8_t colour);
#define PICTURE_FIXTURE_CUBE ((Box){vec3(-16, -16, -16), vec3(16, 16, 16)})
/* The wall's light on a flat texture. */
BuiltSurface picture_fixture_surface(PictureFixture *fixture, const char *texture, uint8_t index);

/* Writes `map` as maps/room.bsp, with these worldspawn keys and further entities, and plays it. */
void picture_fixture_enter(PictureFixture *fixture, const char *world_keys, const char *entities);
/* Runs console text, lets `seconds` pass, and reads the picture. */
void picture_fixture_look(PictureFixture *fixture, const char *text, double seconds);

Vec3 picture_fixture_pixel(const PictureFixture *fixture, int x, int y);
int picture_fixture_count(const PictureFixture *fixture, Vec3 colour, float tolerance);

#define assert_shown(fixture, x, y, red, green, blue)                                                                  \
    assert_vec3_near(picture_fixture_pixel(fixture, x, y), vec3(red, green, blue), 3)
#define assert_ahead(fixture, red, green, blue)                                                                        \
    assert_shown(fixture, GL_FIXTURE_MIDDLE, GL_FIXTURE_MIDDLE, red, green, blue)
