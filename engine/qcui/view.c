/* The builtins that start a scene, and set and read the properties of its view. */
#include "engine/base/angles.h"
#include "engine/qcui/state.h"

enum { NEAR_PLANE = 4 };
enum { STEPS_A_SCREEN = 64 }; /* for qc_spend */

/* The properties that are not simply kept. */
enum {
    PROPERTY_VIEWPORT = 7,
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
    {1, 2, offsetof(QcView, corner)},
    {4, 2, offsetof(QcView, size)},
    {8, 2, offsetof(QcView, fov)},
    {11, 3, offsetof(QcView, origin)},
    {15, 3, offsetof(QcView, angles)},
    {19, 0, offsetof(QcView, draws_world)},
    {20, 0, offsetof(QcView, draws_status_bar)},
    {21, 0, offsetof(QcView, draws_crosshair)},
    {23, 0, offsetof(QcView, near_plane)},
    {24, 0, offsetof(QcView, far_plane)},
    {PROPERTY_CLASSIC_FOV, 0, offsetof(QcView, classic_fov)},
};

typedef struct {
    float *values; /* NULL if there is no such property */
    int count;
} Property;

static Property part_of(float *values, int parts, int part)
{
    return part == 0 ? (Property){values, int_max(parts, 1)} : (Property){values + part - 1, 1};
}

static Property find_property(QcView *view, Vec3 *aim, int number)
{
    if (number >= PROPERTY_AIM && number <= PROPERTY_AIM + 3)
        return part_of(aim->v, 3, number - PROPERTY_AIM);
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        if (number >= properties[i].number && number <= properties[i].number + properties[i].parts)
            return part_of((float *)((char *)view + properties[i].place), properties[i].parts,
                           number - properties[i].number);
    return (Property){0};
}

static QcScreen screen_of(const QcUi *ui)
{
    qc_spend(ui->qc, STEPS_A_SCREEN);
    return ui->desc.hooks.describe_screen(ui->desc.hooks.user);
}

QcView *qcui_view(QcUi *ui)
{
    return &ui->view;
}

void qcui_reset_view(QcUi *ui)
{
    const QcScreen screen = screen_of(ui);
    ui->view = (QcView){.size = screen.units,
                        .origin = screen.origin,
                        .angles = screen.angles,
                        .draws_world = true,
                        .near_plane = NEAR_PLANE,
                        .far_plane = QCUI_FAR_PLANE};
}

static float slope_of(float whole_angle)
{
    return tanf(radians(float_clamp(whole_angle, 1, 179)) / 2);
}

/* An angle that is not set keeps the picture's proportions. */
Vec3 qcui_view_slopes(const QcUi *ui)
{
    const QcView *view = &ui->view;
    const QcScreen screen = screen_of(ui);
    const float shape = float_max(view->size.x, 1) / float_max(view->size.y, 1);
    float down = screen.slope;
    if (view->fov.y > 0)
        down = slope_of(view->fov.y);
    else if (view->fov.x > 0)
        down = slope_of(view->fov.x) / shape;
    else if (view->classic_fov > 0 || !(down > 0))
        down = slope_of(view->classic_fov > 0 ? view->classic_fov : screen.fov) * (shape < 1 ? 1 : 0.75f);
    return vec3(view->fov.x > 0 ? slope_of(view->fov.x) : down * shape, down, 0);
}

Vec3 qcui_view_fov(const QcUi *ui)
{
    const Vec3 slopes = qcui_view_slopes(ui);
    return vec3((float)(atanf(slopes.x) * 360 / PI), (float)(atanf(slopes.y) * 360 / PI), 0);
}

static void clearscene(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    ui->desc.hooks.clear_scene(ui->desc.hooks.user);
    qcui_reset_view(ui);
}

static void setproperty(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    const int number = qc_arg_int(qc, 0);
    const Vec3 value = qc_arg_point(qc, 1);
    QcScreen screen = screen_of(ui);
    const Property property = find_property(&ui->view, screen.own_aim ? screen.own_aim : &screen.aim, number);
    for (int i = 0; i < property.count; i++)
        property.values[i] = value.v[i];
    if (number == PROPERTY_VIEWPORT) {
        ui->view.corner = value;
        ui->view.size = qc_arg_point(qc, 2);
    } else if (number == PROPERTY_CLASSIC_FOV) {
        ui->view.fov = vec3(0, 0, 0);
    }
    qc_return_float(qc,
                    property.values || number == PROPERTY_VIEWPORT || (number == PROPERTY_ACTIVE_SEAT && value.x == 0));
}

static void getproperty(Qc *qc, void *owner)
{
    const QcUi *ui = owner;
    const int number = qc_arg_int(qc, 0);
    QcScreen screen = screen_of(ui);
    QcView view = ui->view;
    view.fov = qcui_view_fov(ui);
    view.classic_fov = view.classic_fov > 0 ? view.classic_fov : screen.fov;
    const Property property = find_property(&view, &screen.aim, number);
    Vec3 value = {0};
    for (int i = 0; i < property.count; i++)
        value.v[i] = property.values[i];
    qc_return_vector(qc, number == PROPERTY_SCREEN_UNITS    ? screen.units
                         : number == PROPERTY_SCREEN_PIXELS ? screen.pixels
                                                            : value);
}

static const QcBuiltinSpec builtins[] = {
    {300, "clearscene", clearscene}, {303, "setproperty", setproperty}, {309, "getproperty", getproperty}};

const QcBuiltinTable qcui_viewing = {"The view", QC_SPECS(builtins)};
