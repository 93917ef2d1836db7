#include "engine/console/console.h"
#include "engine/host/commands/settings_cvars.h"
#include "tests/support/test.h"

static void gl_texturemode_takes_names_and_numbers(void **state)
{
    static const struct {
        const char *text;
        TextureMode mode;
    } cases[] = {
        {"gl_nearest_mipmap_linear", TEXTURE_NEAREST_MIPMAP_LINEAR},
        {"GL_LINEAR", TEXTURE_LINEAR},
        {"1", TEXTURE_NEAREST},
        {"sharp", TEXTURE_LINEAR_MIPMAP_LINEAR},
    };
    Console *console = console_create(NULL, (Log){0});
    RenderSettings settings = {0};
    assert_true(console && render_cvars_declare(console, &settings));
    assert_int_equal(settings.texture_mode, TEXTURE_LINEAR_MIPMAP_LINEAR);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cvar_choose(console, cvar_find(console, "gl_texturemode"), cases[i].text);
        assert_int_equal(settings.texture_mode, cases[i].mode);
    }
    console_destroy(console);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gl_texturemode_takes_names_and_numbers),
    };
    return RUN_TESTS(tests);
}
