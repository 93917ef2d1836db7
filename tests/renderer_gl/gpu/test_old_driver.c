#include "renderer_gl/gl_renderer.h"
#include "tests/support/test.h"

#include <string.h>

enum { NAME_OF_VERSION = 0x1F02 };

static const char *get_string(unsigned name)
{
    return name == NAME_OF_VERSION ? "2.1 Mesa" : "Old Card";
}

static GlFunction find_in_old_driver(const char *name)
{
    return strcmp(name, "glGetString") == 0 ? (GlFunction)get_string : NULL;
}

static GlFunction find_nothing(const char *name)
{
    return NULL;
}

static void a_driver_below_3_3_is_named_in_one_error(void **state)
{
    Error error;
    assert_null(gl_renderer_create(&(GlRendererOptions){find_in_old_driver}, &error));
    assert_string_equal(error.text, "OpenGL 3.3 is needed, but the driver (Old Card) offers only 2.1");
    assert_null(gl_renderer_create(&(GlRendererOptions){find_nothing}, &error));
    assert_contains(error.text, "offers no OpenGL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driver_below_3_3_is_named_in_one_error),
    };
    return RUN_TESTS(tests);
}
