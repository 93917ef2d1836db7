/* The view's properties, and the builtins that go between the world and the screen. */
#include "engine/base/angles.h"
#include "engine/csqc/program.h"

enum { NEAR_PLANE = 4, FAR_PLANE = 1 << 16 };

/* The properties that are not simply kept. */
enum {
    PROPERTY_VIEWPORT = 7,
    PROPERTY_FOV = 8,
    PROPERTY_AIM = 33, /* and then its three parts */
    PROPERTY_ACTIVE_SEAT = 202,
    PROPERTY_CLASSIC_FOV = 203,
    PROPERTY_SCREEN_UNITS = 204,
    PROPERTY_SCREEN_PIXELS = 205,
};

/* A vector's parts have the numbers after its own. */
static const struct {
    int number, parts;
    size_t place;
} properties[] = {
    {1, 2, offsetof(CsqcView, corner)},
    {4, 2, offsetof(CsqcView, size)},
    {PROPERTY_FOV, 2, offsetof(CsqcView, fov)},
    {11, 3, offsetof(CsqcView, origin)},
    {15, 3, offsetof(CsqcView, angles)},
    {19, 0, offsetof(CsqcView, draws_world)},
    {20, 0, offsetof(CsqcView, draws_status_bar)},
    {21, 0, offsetof(CsqcView, draws_crosshair)},
    {23, 0, offsetof(CsqcView, near_plane)},
    {24, 0, offsetof(CsqcView, far_plane)},
    {PROPERTY_CLASSIC_FOV, 0, offsetof(CsqcView, classic_fov)},
};

typedef struct {
    float *values; /* NULL if there is no such property */
    int count;
} Property;

static Property part_of(float *values, int parts, int part)
{
    return part == 0 ? (Property){values, int_max(parts, 1)} : (Property){values + part - 1, 1};
}

static Property find_property(CsqcView *view, Vec3 *aim, int number)
{
    if (number >= PROPERTY_AIM && number <= PROPERTY_AIM + 3)
        return part_of(aim->v, 3, number - PROPERTY_AIM);
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        if (number >= properties[i].number && number <= properties[i].number + properties[i].parts)
            return part_of((float *)((char *)view + properties[i].place), properties[i].parts,
                           number - properties[i].number);
    return (Property){0};
}

void csqc_reset_view(CsqcProgram *program)
{
    const Canvas *canvas = &program->frame.canvas;
    const Placement eye = program->game->view.eye;
    program->view = (CsqcView){.size = vec3(canvas->width, canvas->height, 0),
                               .origin = eye.origin,
                               .angles = eye.angles,
                               .draws_world = true,
                               .near_plane = NEAR_PLANE,
                               .far_plane = FAR_PLANE};
}

static float slope_of(float whole_angle)
{
    return tanf(radians(float_clamp(whole_angle, 1, 179)) / 2);
}

static float angle_of(float slope)
{
    return (float)(atanf(slope) * 360 / PI);
}

/* The tangents of half the view's width and height. An angle that is not set keeps the picture's proportions. */
static Vec3 view_slopes(const CsqcProgram *program)
{
    const CsqcView *view = &program->view;
    const float shape = float_max(view->size.x, 1) / float_max(view->size.y, 1);
    float down = view->classic_fov > 0 ? slope_of(view->classic_fov) * 0.75f : program->frame.default_slope;
    if (view->fov.y > 0)
        down = slope_of(view->fov.y);
    else if (view->fov.x > 0)
        down = slope_of(view->fov.x) / shape;
    down = down > 0 ? down : 1;
    return vec3(view->fov.x > 0 ? slope_of(view->fov.x) : down * shape, down, 0);
}

static float near_plane(const CsqcView *view)
{
    return float_clamp(view->near_plane, 1, FAR_PLANE);
}

/* From units to pixels along a side of the player's part of the window, which no view may leave. */
static int to_pixels(float units, float all_units, int all_pixels)
{
    return (int)(float_clamp(units / float_max(all_units, 1), 0, 1) * (float)all_pixels + 0.5f);
}

SceneView csqc_scene_view(const CsqcProgram *program)
{
    const CsqcView *view = &program->view;
    const Canvas *canvas = &program->frame.canvas;
    const Rect place = program->frame.place;
    const Vec3 slopes = view_slopes(program), end = vec3_add(view->corner, view->size);
    const int left = to_pixels(view->corner.x, canvas->width, place.width);
    const int top = to_pixels(view->corner.y, canvas->height, place.height);
    return (SceneView){.origin = view->origin,
                       .angles = view->angles,
                       .fov_x = angle_of(slopes.x),
                       .fov_y = angle_of(slopes.y),
                       .viewport = {place.x + left, place.y + top, to_pixels(end.x, canvas->width, place.width) - left,
                                    to_pixels(end.y, canvas->height, place.height) - top},
                       .near_plane = near_plane(view),
                       .omits_world = view->draws_world == 0};
}

static void setproperty(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    const int number = qc_arg_int(qc, 0);
    const Vec3 value = qc_arg_point(qc, 1);
    Vec3 ignored_aim;
    Vec3 *aim = program->game->state.demo ? &ignored_aim : &program->game->state.view_angles;
    const Property property = find_property(&program->view, aim, number);
    for (int i = 0; i < property.count; i++)
        property.values[i] = value.v[i];
    if (number == PROPERTY_VIEWPORT) {
        program->view.corner = value;
        program->view.size = qc_arg_point(qc, 2);
    }
    qc_return_float(qc,
                    property.values || number == PROPERTY_VIEWPORT || (number == PROPERTY_ACTIVE_SEAT && value.x == 0));
}

static void getproperty(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    const CsqcFrame *frame = &program->frame;
    const int number = qc_arg_int(qc, 0);
    const Vec3 slopes = view_slopes(program);
    CsqcView view = program->view;
    view.fov = vec3(angle_of(slopes.x), angle_of(slopes.y), 0);
    view.classic_fov = view.classic_fov > 0 ? view.classic_fov : view_fov(&program->game->view);
    Vec3 aim = program->game->state.view_angles, value = {0};
    const Property property = find_property(&view, &aim, number);
    for (int i = 0; i < property.count; i++)
        value.v[i] = property.values[i];
    if (number == PROPERTY_SCREEN_UNITS)
        value = vec3(frame->canvas.width, frame->canvas.height, 0);
    else if (number == PROPERTY_SCREEN_PIXELS)
        value = vec3((float)frame->place.width, (float)frame->place.height, 0);
    qc_return_vector(qc, value);
}

/* The result's z rises from -1 at the near plane towards 1, and is negative behind the eye. DarkPlaces gives the
 * distance ahead instead. */
static void project(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    const CsqcView *view = &program->view;
    const Axes axes = angles_to_axes(view->angles);
    const Vec3 slopes = view_slopes(program), offset = vec3_sub(qc_arg_vector(qc, 0), view->origin);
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
    const CsqcView *view = &program->view;
    const Axes axes = angles_to_axes(view->angles);
    const Vec3 slopes = view_slopes(program), point = qc_arg_point(qc, 0);
    const float nearest = near_plane(view), farthest = float_max(view->far_plane, 2 * nearest);
    const float ahead =
        program->for_darkplaces ? point.z : 1 / float_lerp(1 / nearest, 1 / farthest, float_clamp(point.z, 0, 1));
    const float across = (2 * (point.x - view->corner.x) / float_max(view->size.x, 1) - 1) * slopes.x;
    const float up = (1 - 2 * (point.y - view->corner.y) / float_max(view->size.y, 1)) * slopes.y;
    const Vec3 ray = vec3_add_scaled(vec3_add_scaled(axes.forward, axes.right, across), axes.up, up);
    qc_return_vector(qc, vec3_add_scaled(view->origin, ray, ahead));
}

static const QcBuiltinSpec builtins[] = {
    {303, "setproperty", setproperty},
    {309, "getproperty", getproperty},
    {310, "unproject", unproject},
    {311, "project", project},
};

const QcBuiltinTable csqc_view_builtins = {"The view", QC_SPECS(builtins)};
