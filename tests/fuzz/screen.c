#include "tests/fuzz/screen.h"

#include "engine/host/commands/settings_cvars.h"
#include "renderer_gl/gl_renderer.h"
#include "tests/fuzz/null_gl.h"
#include "tests/renderer_gl/gl_fixture.h"

enum { SIDE = 64 };

void fuzz_screen_open(void *state)
{
    FuzzScreen *screen = state;
    screen->console = console_create(NULL, (Log){0});
    assert_true(screen->console && render_cvars_declare(screen->console, &screen->settings) &&
                model_cvars_declare(screen->console, &screen->model_settings));
    screen->scene = (Scene){.settings = &screen->settings, .model_settings = &screen->model_settings};
    screen->renderer = null_gl_renderer();
    gl_fixture_make_palette(&screen->palette);
    screen->renderer->set_palette(screen->renderer, &screen->palette);
}

void fuzz_screen_close(void *state)
{
    FuzzScreen *screen = state;
    gl_renderer_destroy(screen->renderer);
    scene_free(&screen->scene);
    console_destroy(screen->console);
}

bool fuzz_screen_upload(FuzzScreen *screen, const Model *model, size_t cvars)
{
    static const struct {
        const char *name, *values[3];
    } sets[] = {
        {"r_softemu", {"0", "3", "1"}},
        {"r_novis", {"0", "1", "0"}},
        {"r_showtris", {"0", "0", "1"}},
        {"r_oit", {"0", "1", "0"}},
        {"r_shadows", {"0", "0", "1"}},
        {"r_coronas", {"0", "0", "1"}},
        {"r_pixellight", {"0", "0", "1"}},
        {"r_particle_style", {"0", "0", "1"}},
        {"r_bloom", {"0", "0", "1"}},
        {"r_softparticles", {"0", "0", "1"}},
        {"r_dither", {"0", "0", "1"}},
        {"r_relief", {"1", "1", "2"}},
        {"r_ambientocclusion", {"0", "0", "1"}},
        {"r_modellight", {"0", "0", "1"}},
        {"r_modelshadows", {"0", "0", "1"}},
        {"r_reflections", {"0", "0", "1"}},
    };
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        Cvar *cvar = cvar_find(screen->console, sets[i].name);
        assert_non_null(cvar);
        cvar_set(screen->console, cvar, sets[i].values[cvars % COUNT_OF(sets[i].values)]);
    }
    Error error;
    screen->renderer->release_models(screen->renderer);
    /* Each input's model has the same handle, so the renderer must not keep the last one. */
    screen->renderer->set_palette(screen->renderer, &screen->palette);
    return screen->renderer->upload_models(screen->renderer, &(ModelUpload){model}, 1,
                                           fuzz_screen_begin(screen, vec3(0, 0, 0), 0), &error);
}

Scene *fuzz_screen_begin(FuzzScreen *screen, Vec3 eye, double time)
{
    Scene *scene = &screen->scene;
    scene_begin(scene, SIDE, SIDE);
    scene->time = time;
    assert_non_null(
        scene_add_view(scene, (SceneView){.origin = eye, .fov_x = 120, .fov_y = 120, .viewport = {0, 0, SIDE, SIDE}}));
    scene->liquids = (LiquidAlphas){0.5f, 1, 1, 0.5f};
    for (int i = 0; i < SCENE_LIGHT_STYLES; i++)
        scene->styles[i] = 1;
    assert_true(array_push(&scene->lights, (SceneLight){.origin = eye, .radius = 300, .colour = vec3(1, 1, 1)}));
    return scene;
}

void fuzz_screen_draw(FuzzScreen *screen)
{
    screen->renderer->draw(screen->renderer, &screen->scene);
}
