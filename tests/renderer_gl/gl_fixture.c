#include "tests/renderer_gl/gl_fixture.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    GlFixture fixture;
    SDL_Window *window;
    SDL_GLContext context;
    uint32_t errors_reported;
} GlWindow;

GlFunction gl_fixture_find_function(const char *name)
{
    const void *address = SDL_GL_GetProcAddress(name);
    GlFunction function;
    memcpy(&function, &address, sizeof function);
    return function;
}

static void print_log(void *user, LogLevel level, const char *text)
{
    if (level >= LOG_DEBUG)
        fputs(text, stderr);
}

void gl_fixture_make_palette(Palette *palette)
{
    static const uint8_t named[][4] = {
        {INDEX_WHITE, 255, 255, 255},       {INDEX_RED, 255, 0, 0},
        {INDEX_GREEN, 0, 255, 0},           {INDEX_BLUE, 0, 0, 255},
        {INDEX_BRIGHT_YELLOW, 255, 255, 0}, {INDEX_BRIGHT_CYAN, 0, 255, 255},
    };
    for (int i = 0; i < PALETTE_COLOURS; i++) {
        const bool grey = i < INDEX_WHITE;
        memset(palette->colours[i], grey ? 2 * i : 255, 3);
        palette->colours[i][1] = grey ? (uint8_t)(2 * i) : 0;
        for (int shade = 0; shade < COLORMAP_SHADES; shade++) {
            const int shaded = int_min(i * (COLORMAP_SHADES - shade) / 32, INDEX_WHITE - 1);
            palette->shades[shade][i] = (uint8_t)(grey ? shaded : i);
        }
    }
    for (size_t i = 0; i < COUNT_OF(named); i++)
        memcpy(palette->colours[named[i][0]], &named[i][1], 3);
}

/* With no compiler threads, the shaders of an upload are all ready when it returns, on any driver. */
static GlFunction find_all_but_threads(const char *name)
{
    return strstr(name, "CompilerThreads") ? NULL : gl_fixture_find_function(name);
}

static int open_window(void **state, bool minimum_limits, bool compiler_threads)
{
    GlWindow *gl = calloc(1, sizeof *gl);
    *state = gl;
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 0);
    SDL_SetMainReady();
    /* The driver is held for good: once it is unloaded, a leak checker cannot tell its memory from ours. */
    if (!gl || SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || SDL_GL_LoadLibrary(NULL) != 0)
        return -1;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG | SDL_GL_CONTEXT_DEBUG_FLAG);
    for (SDL_GLattr channel = SDL_GL_RED_SIZE; channel <= SDL_GL_ALPHA_SIZE; channel++)
        SDL_GL_SetAttribute(channel, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    gl->window =
        SDL_CreateWindow("test", 0, 0, GL_FIXTURE_SIZE, GL_FIXTURE_SIZE, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    gl->context = gl->window ? SDL_GL_CreateContext(gl->window) : NULL;
    if (!gl->context) {
        fprintf(stderr, "No OpenGL 3.3 window: %s\n", SDL_GetError());
        return -1;
    }
    const GlRendererOptions options = {compiler_threads ? gl_fixture_find_function : find_all_but_threads,
                                       {print_log},
                                       .minimum_limits = minimum_limits,
                                       .debug = true,
                                       .any_anisotropy = true,
                                       .pace_frames = true,
                                       .like_nvidia = true};
    Error error;
    gl->fixture.minimum_limits = minimum_limits;
    gl->fixture.renderer = gl_renderer_create(&options, &error);
    if (!gl->fixture.renderer)
        fprintf(stderr, "%s\n", error.text);
    return gl->fixture.renderer ? 0 : -1;
}

int gl_fixture_open(void **state)
{
    return open_window(state, false, false);
}

int gl_fixture_open_with_compiler_threads(void **state)
{
    return open_window(state, false, true);
}

int gl_fixture_open_minimum(void **state)
{
    return open_window(state, true, false);
}

int gl_fixture_close(void **state)
{
    GlWindow *gl = *state;
    if (!gl)
        return 0;
    gl_renderer_destroy(gl->fixture.renderer);
    scene_free(&gl->fixture.scene);
    arena_free(&gl->fixture.arena);
    SDL_GL_DeleteContext(gl->context);
    SDL_DestroyWindow(gl->window);
    free(gl);
    return 0;
}

GlFixture *gl_fixture_begin(void **state)
{
    GlFixture *gl = *state;
    gl_fixture_make_palette(&gl->palette);
    gl->renderer->set_palette(gl->renderer, &gl->palette);
    arena_free(&gl->arena);
    gl->settings = (RenderSettings){
        .gamma = 1,
        .contrast = 1,
        .scale = 1,
        .water_warp = WATER_WARP_RIPPLE,
        .texture_mode = TEXTURE_LINEAR_MIPMAP_LINEAR,
        .anisotropy = 1,
        .overbright = true,
        .fullbrights = true,
        .dynamic_lights = true,
        .lit_liquids = true,
        .sky_alpha = 1,
        .gloss = 1,
        .bias_brush_entities = true,
        .draw_world = true,
        .draw_entities = true,
    };
    gl->model_settings = (ModelSettings){0};
    scene_free(&gl->scene);
    gl->scene = (Scene){
        .width = GL_FIXTURE_SIZE,
        .height = GL_FIXTURE_SIZE,
        .settings = &gl->settings,
        .model_settings = &gl->model_settings,
        .liquids = {1, 1, 1, 1},
        .clear_particles = true,
    };
    assert_non_null(scene_add_view(
        &gl->scene, (SceneView){.fov_x = 90, .fov_y = 90, .viewport = {0, 0, GL_FIXTURE_SIZE, GL_FIXTURE_SIZE}}));
    for (int i = 0; i < SCENE_LIGHT_STYLES; i++)
        gl->scene.styles[i] = 1;
    return gl;
}

static void assert_no_new_errors(GlFixture *fixture)
{
    GlWindow *gl = (GlWindow *)fixture;
    const uint32_t errors = fixture->renderer->stats(fixture->renderer).total_driver_errors;
    const uint32_t new_driver_errors = errors - gl->errors_reported;
    gl->errors_reported = errors;
    assert_true(new_driver_errors == 0);
}

void gl_fixture_upload(GlFixture *gl, const Model *model, const Replacement *replacements)
{
    Error error;
    const ModelUpload upload = {model, replacements};
    assert_ok(gl->renderer->upload_models(gl->renderer, &upload, 1, &gl->scene, &error), error);
    assert_no_new_errors(gl);
}

static void save_shot(const GlFixture *gl, const char *path)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fprintf(file, "P6 %d %d 255\n", GL_FIXTURE_SIZE, GL_FIXTURE_SIZE);
    for (int y = 0; y < GL_FIXTURE_SIZE; y++)
        for (int x = 0; x < GL_FIXTURE_SIZE; x++)
            fwrite(gl->pixels[y][x], 3, 1, file);
    fclose(file);
}

RenderStats gl_fixture_draw(GlFixture *gl)
{
    gl->renderer->draw(gl->renderer, &gl->scene);
    gl->renderer->read_frame(gl->renderer, (uint8_t *)gl->pixels);
    gl->scene.clear_particles = false;
    const char *shot = getenv("SCONCE_TEST_SHOT");
    if (shot)
        save_shot(gl, shot);
    assert_no_new_errors(gl);
    return gl->renderer->stats(gl->renderer);
}

Vec3 gl_fixture_pixel(const GlFixture *gl, int x, int y)
{
    const uint8_t *pixel = gl->pixels[y][x];
    return vec3(pixel[0], pixel[1], pixel[2]);
}

int gl_fixture_count(const GlFixture *gl, Vec3 colour, float tolerance)
{
    int count = 0;
    for (int i = 0; i < ALL_PIXELS; i++) {
        const Vec3 off = vec3_sub(gl_fixture_pixel(gl, i % GL_FIXTURE_SIZE, i / GL_FIXTURE_SIZE), colour);
        count += fabsf(off.x) <= tolerance && fabsf(off.y) <= tolerance && fabsf(off.z) <= tolerance;
    }
    return count;
}
