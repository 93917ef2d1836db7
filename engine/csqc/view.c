/* Places the program's view in the window, and has the builtins that go between the world and the screen. */
#include "engine/base/angles.h"
#include "engine/console/cvar.h"
#include "engine/csqc/program.h"

/* The height of the screen that programs for that engine lay themselves out on, whatever the window's. */
enum { DARKPLACES_UNITS = 480 };

/* Programs for DarkPlaces and FTEQW read the screen's size from these. */
static void publish_size(CsqcProgram *program, const char *name, float size)
{
    Console *console = program->game->services->console;
    Cvar *cvar = cvar_create(console, name, "0");
    if (cvar && cvar_number(cvar) != roundf(size)) {
        cvar_set_number(console, cvar, roundf(size));
        qclib_sync_cvars(program->library);
    }
}

void csqc_fit_screen(CsqcProgram *program, const Canvas *canvas, Rect place)
{
    CsqcFrame *frame = &program->frame;
    frame->canvas = *canvas;
    frame->place = place;
    if (!program->names.entries[CSQC_UPDATE_VIEW])
        return;
    if (program->for_darkplaces && canvas->height >= 1 && canvas->height < DARKPLACES_UNITS)
        frame->canvas = canvas_zoomed(canvas, canvas->height / DARKPLACES_UNITS);
    publish_size(program, "vid_conwidth", frame->canvas.width);
    publish_size(program, "vid_conheight", frame->canvas.height);
}

QcScreen csqc_describe_screen(void *user)
{
    const CsqcProgram *program = user;
    const CsqcFrame *frame = &program->frame;
    Game *game = program->game;
    return (QcScreen){.units = vec3(frame->canvas.width, frame->canvas.height, 0),
                      .pixels = vec3((float)frame->place.width, (float)frame->place.height, 0),
                      .fov = view_fov(&game->view),
                      .slope = frame->default_slope,
                      .origin = game->view.eye.origin,
                      .angles = game->view.eye.angles,
                      .aim = game->state.view_angles,
                      .own_aim = game->state.demo ? NULL : &game->state.view_angles};
}

static float near_plane(const QcView *view)
{
    return float_clamp(view->near_plane, 1, QCUI_FAR_PLANE);
}

/* From units to pixels along a side of the player's part of the window, which no view may leave. */
static int to_pixels(float units, float all_units, int all_pixels)
{
    return (int)(float_clamp(units / float_max(all_units, 1), 0, 1) * (float)all_pixels + 0.5f);
}

SceneView csqc_scene_view(const CsqcProgram *program)
{
    const QcView *view = qcui_view(program->ui);
    const Canvas *canvas = &program->frame.canvas;
    const Rect place = program->frame.place;
    const Vec3 fov = qcui_view_fov(program->ui), end = vec3_add(view->corner, view->size);
    const int left = to_pixels(view->corner.x, canvas->width, place.width);
    const int top = to_pixels(view->corner.y, canvas->height, place.height);
    return (SceneView){.origin = view->origin,
                       .angles = view->angles,
                       .fov_x = fov.x,
                       .fov_y = fov.y,
                       .viewport = {place.x + left, place.y + top, to_pixels(end.x, canvas->width, place.width) - left,
                                    to_pixels(end.y, canvas->height, place.height) - top},
                       .near_plane = near_plane(view),
                       .omits_world = view->draws_world == 0};
}

/* The result's z rises from -1 at the near plane towards 1, and is negative behind the eye. DarkPlaces gives the
 * distance ahead instead. */
static void project(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    const QcView *view = qcui_view(program->ui);
    const Axes axes = angles_to_axes(view->angles);
    const Vec3 slopes = qcui_view_slopes(program->ui), offset = vec3_sub(qc_arg_vector(qc, 0), view->origin);
    const float ahead = vec3_dot(offset, axes.forward), depth = 1 - 2 * near_plane(view) / ahead;
    const float across = vec3_dot(offset, axes.right) / (ahead * slopes.x);
    const float up = vec3_dot(offset, axes.up) / (ahead * slopes.y);
    qc_return_vector(qc, vec3(view->corner.x + view->size.x * (1 + across) / 2,
                              view->corner.y + view->size.y * (1 - up) / 2,
                              program->for_darkplaces ? ahead
                              : ahead < 0             ? -depth
                                                      : depth));
}

/* The argument's z runs from 0 at the near plane to 1 at the far one, or for DarkPlaces is the distance ahead. */
static void unproject(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    const QcView *view = qcui_view(program->ui);
    const Axes axes = angles_to_axes(view->angles);
    const Vec3 slopes = qcui_view_slopes(program->ui), point = qc_arg_point(qc, 0);
    const float nearest = near_plane(view), farthest = float_max(view->far_plane, 2 * nearest);
    const float ahead =
        program->for_darkplaces ? point.z : 1 / float_lerp(1 / nearest, 1 / farthest, float_clamp(point.z, 0, 1));
    const float across = (2 * (point.x - view->corner.x) / float_max(view->size.x, 1) - 1) * slopes.x;
    const float up = (1 - 2 * (point.y - view->corner.y) / float_max(view->size.y, 1)) * slopes.y;
    const Vec3 ray = vec3_add_scaled(vec3_add_scaled(axes.forward, axes.right, across), axes.up, up);
    qc_return_vector(qc, vec3_add_scaled(view->origin, ray, ahead));
}

static const QcBuiltinSpec builtins[] = {
    {310, "unproject", unproject},
    {311, "project", project},
};

const QcBuiltinTable csqc_view_builtins = {"The view", QC_SPECS(builtins)};
