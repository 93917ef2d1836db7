#include "tests/faults/frame_counts.h"

#include "engine/client/client.h"
#include "engine/console/console.h"
#include "tests/faults/heap.h"
#include "tests/support/test.h"

#include <glad/gl.h>
#include <limits.h>
#include <string.h>

enum { ARRIVAL_FRAMES = 3, FEWEST_FRAMES = 100, MOST_LOD_FRAMES = 20 };

/* X(name, parameters, arguments) */
/* clang-format off */
#define STATE_CALLS(X)                                                                                                 \
    X(UseProgram, (GLuint a), (a))                                                                                     \
    X(BindVertexArray, (GLuint a), (a))                                                                                \
    X(BindTexture, (GLenum a, GLuint b), (a, b))                                                                       \
    X(BindSampler, (GLuint a, GLuint b), (a, b))                                                                       \
    X(BindBuffer, (GLenum a, GLuint b), (a, b))                                                                        \
    X(BindBufferBase, (GLenum a, GLuint b, GLuint c), (a, b, c))                                                       \
    X(BindBufferRange, (GLenum a, GLuint b, GLuint c, GLintptr d, GLsizeiptr e), (a, b, c, d, e))                      \
    X(BindFramebuffer, (GLenum a, GLuint b), (a, b))                                                                   \
    X(VertexAttribPointer, (GLuint a, GLint b, GLenum c, GLboolean d, GLsizei e, const void *f), (a, b, c, d, e, f))   \
    X(Enable, (GLenum a), (a))                                                                                         \
    X(Disable, (GLenum a), (a))                                                                                        \
    X(DepthMask, (GLboolean a), (a))                                                                                   \
    X(DepthRange, (GLdouble a, GLdouble b), (a, b))                                                                    \
    X(BlendFunc, (GLenum a, GLenum b), (a, b))                                                                         \
    X(PolygonOffset, (GLfloat a, GLfloat b), (a, b))                                                                   \
    X(Viewport, (GLint a, GLint b, GLsizei c, GLsizei d), (a, b, c, d))

#define DROPPED_CALLS(X)                                                                                               \
    X(Clear, (GLbitfield a))                                                                                           \
    X(DrawArrays, (GLenum a, GLint b, GLsizei c))                                                                      \
    X(DrawArraysInstanced, (GLenum a, GLint b, GLsizei c, GLsizei d))                                                  \
    X(DrawElements, (GLenum a, GLsizei b, GLenum c, const void *d))                                                    \
    X(DrawElementsInstanced, (GLenum a, GLsizei b, GLenum c, const void *d, GLsizei e))                                \
    X(MultiDrawArrays, (GLenum a, const GLint *b, const GLsizei *c, GLsizei d))                                        \
    X(MultiDrawElements, (GLenum a, const GLsizei *b, GLenum c, const void *const *d, GLsizei e))

/* NOLINTBEGIN(bugprone-macro-parentheses, cppcoreguidelines-avoid-non-const-global-variables): GL takes no context */
#define DECLARE(name, parameters, arguments) void (GLAD_API_PTR *name) parameters;
static struct {
    STATE_CALLS(DECLARE)
    long calls;
} driver;

#define COUNT(name, parameters, arguments)                                                                             \
    static void GLAD_API_PTR count_##name parameters { driver.calls++; driver.name arguments; }
#define DROP(name, parameters) static void GLAD_API_PTR drop_##name parameters {}
STATE_CALLS(COUNT)
DROPPED_CALLS(DROP)
/* NOLINTEND(bugprone-macro-parentheses, cppcoreguidelines-avoid-non-const-global-variables) */

#define START_COUNTING(name, parameters, arguments) driver.name = glad_gl##name; glad_gl##name = count_##name;
#define START_DROPPING(name, parameters) glad_gl##name = drop_##name;

/* It lasts until the next renderer loads the driver's functions. */
static void stand_before_the_driver(void)
{
    if (glad_glEnable == count_Enable)
        return;
    STATE_CALLS(START_COUNTING)
    DROPPED_CALLS(START_DROPPING)
}
/* clang-format on */

static long most_of(long a, long b)
{
    return a > b ? a : b;
}

/* A program's stages are deleted once the driver has been asked how it went. Until then it may not cache them. */
static void assert_every_program_is_finished(uint32_t programs)
{
    enum { NAMES_IN_A_PROGRAM = 3 };
    for (GLuint name = 1; name <= NAMES_IN_A_PROGRAM * programs; name++)
        assert_false(glIsShader(name));
}

/* Returns how often it allocated. */
static long run_level(DeviceFixture *fixture, const FrameBudget *budget)
{
    Headless *game = &fixture->game;
    const Renderer *renderer = fixture->window.renderer;
    headless_run(game, ARRIVAL_FRAMES * game->frame_seconds);
    const uint32_t shaders = renderer->stats(renderer).total_shaders_compiled;
    FrameBudget used = {0};
    long allocations = 0;
    int lod_frames = 0;
    for (; used.frames < budget->frames; used.frames++) {
        const size_t printed = game->log.text.size;
        driver.calls = 0;
        fixture->lod_builds = 0;
        heap_fail_after(LONG_MAX, HEAP_FAIL_ONCE);
        headless_run(game, game->frame_seconds);
        const long requests = heap_recover();
        if (client_phase(game->host->client) != CLIENT_IN_GAME)
            break;
        const RenderStats stats = renderer->stats(renderer);
        assert_int_equal(stats.total_shaders_compiled, shaders);
        used.draws = most_of(used.draws, stats.draws);
        if (fixture->lod_builds > 0) {
            lod_frames++;
            continue;
        }
        if (game->log.text.size == printed && console_is_idle(game->host->console))
            allocations += requests;
        used.state_changes = most_of(used.state_changes, driver.calls);
        used.bytes_uploaded = most_of(used.bytes_uploaded, (long)stats.bytes_uploaded);
    }
    print_message("%s: at most %ld draws, %ld state changes and %ld bytes a frame; %ld allocations in %d frames\n",
                  budget->command, used.draws, used.state_changes, used.bytes_uploaded, allocations, used.frames);
    assert_true(used.frames >= FEWEST_FRAMES);
    assert_between(lod_frames, 0, MOST_LOD_FRAMES);
    assert_every_program_is_finished(shaders);
    assert_between(used.draws, 1, budget->draws);
    assert_between(used.state_changes, 1, budget->state_changes);
    assert_between(used.bytes_uploaded, 1, budget->bytes_uploaded);
    return allocations;
}

void frame_counts_check(DeviceFixture *fixture, const FrameBudget *budget)
{
    stand_before_the_driver();
    headless_type(&fixture->game, "con_notifytime 0; scr_conspeed 1000000; sv_autosave 0");
    headless_type(&fixture->game, budget->command);
    assert_between(run_level(fixture, budget), 0, budget->first_allocations);
    if (strstr(budget->command, "timedemo"))
        headless_type(&fixture->game, budget->command);
    assert_int_equal(run_level(fixture, budget), 0);
}
