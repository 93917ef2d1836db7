/* A renderer in a hidden window, and a scene to fill in and draw. Any GL error or debug message fails the test.
 *
 *     static void a_line_is_drawn(void **state)
 *     {
 *         GlFixture *gl = gl_fixture_begin(state);
 *         ...
 *         gl_fixture_draw(gl);
 *         assert_pixel(gl, 64, 64, 255, 0, 0, 1);
 *     }
 */
#pragma once

#include "engine/base/arena.h"
#include "renderer_gl/gl_renderer.h"
#include "tests/support/test.h"

enum { GL_FIXTURE_SIZE = 128, GL_FIXTURE_MIDDLE = GL_FIXTURE_SIZE / 2, ALL_PIXELS = GL_FIXTURE_SIZE * GL_FIXTURE_SIZE };

/* The fixture's palette: indices up to 127 are greys of twice their value, and those above are magenta unless they are
 * named here. The BRIGHT ones are fullbright. */
enum {
    GREY_100 = 50,
    GREY_200 = 100,
    INDEX_WHITE = 128,
    INDEX_RED,
    INDEX_GREEN,
    INDEX_BLUE,
    INDEX_BRIGHT_YELLOW = PALETTE_FIRST_FULLBRIGHT,
    INDEX_BRIGHT_CYAN,
};

typedef struct {
    Renderer *renderer;
    bool minimum_limits;
    Palette palette;
    RenderSettings settings;
    ModelSettings model_settings;
    Scene scene;
    Arena arena; /* lasts until the next test */
    uint8_t pixels[GL_FIXTURE_SIZE][GL_FIXTURE_SIZE][4];
} GlFixture;

void gl_fixture_make_palette(Palette *palette);
/* For a test that makes a renderer of its own. */
GlFunction gl_fixture_find_function(const char *name);

/* Starts a test: no models, the cvars' defaults but for a black void, zeroed model settings, every style at 1, and an
 * eye at the origin that sees 90 degrees along +X. So at x = 64, a unit is a pixel. */
GlFixture *gl_fixture_begin(void **state);
/* `replacements` may be NULL. */
void gl_fixture_upload(GlFixture *gl, const Model *model, const Replacement *replacements);
/* Draws the scene into `pixels`. With SCONCE_TEST_SHOT set to a file's name, also saves it there as a PPM. */
RenderStats gl_fixture_draw(GlFixture *gl);
/* From the top left. */
Vec3 gl_fixture_pixel(const GlFixture *gl, int x, int y);
/* How many pixels are within `tolerance` of a colour in every channel. */
int gl_fixture_count(const GlFixture *gl, Vec3 colour, float tolerance);

#define assert_pixel(gl, x, y, red, green, blue, tolerance)                                                            \
    assert_vec3_near(gl_fixture_pixel(gl, x, y), vec3(red, green, blue), tolerance)

/* Runs the tests with the driver's own limits and every shortcut, and again with the least that GL 3.3 promises. */
#define RUN_GL_TESTS(tests)                                                                                            \
    ((cmocka_run_group_tests_name("driver's limits", tests, gl_fixture_open, gl_fixture_close) |                       \
      cmocka_run_group_tests_name("minimum limits", tests, gl_fixture_open_minimum, gl_fixture_close)) != 0)

int gl_fixture_open(void **state);
int gl_fixture_open_minimum(void **state);
int gl_fixture_open_with_compiler_threads(void **state);
int gl_fixture_close(void **state);
