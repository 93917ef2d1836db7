/* The builtins that draw convex polygons, in the scene or flat on the screen. */
#include "engine/base/angles.h"
#include "engine/base/text.h"
#include "engine/qcui/state.h"
#include "engine/scene/canvas_polygon.h"

enum { MAX_TRIANGLES = 1 << 16 };
enum { FLAG_ADDS_LIGHT = 1 << 0, FLAG_FLAT = 1 << 2 };
enum { STEPS_A_TRIANGLE = 16, STEPS_TO_CLIP = 128 }; /* for qc_spend */

/* NULL draws plain colour. As in FTEQW, a name may leave out "textures/". */
static const Picture *find_picture(QcUi *ui, const char *name)
{
    const Picture *picture = qcui_picture(ui, name);
    char path[NAME_SIZE];
    if (!picture && *name && text_format(path, sizeof path, "textures/%s", name))
        picture = qcui_picture(ui, path);
    return picture;
}

/* Takes the picture, flags, and whether it is flat on the screen. */
static void begin_polygon(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    QcPolygon *polygon = &ui->polygon;
    const int32_t flags = float_to_int(qc_arg_float_or(qc, 1, 0));
    polygon->picture = find_picture(ui, qc_arg_text(qc, 0));
    polygon->is_flat = qc_arg_float_or(qc, 2, 0) != 0 || (flags & FLAG_FLAT);
    polygon->adds_light = flags & FLAG_ADDS_LIGHT;
    polygon->count = 0;
}

static uint8_t channel(float value)
{
    return (uint8_t)(float_clamp(qc_finite(value), 0, 1) * 255 + 0.5f);
}

/* The alpha is the argument after the colour. */
static Colour colour_argument(const Qc *qc, uint32_t index)
{
    const Vec3 rgb = qc_arg_vector(qc, index);
    return (Colour){channel(rgb.x), channel(rgb.y), channel(rgb.z), channel(qc_arg_float(qc, index + 1))};
}

/* Takes the position, the place in the picture, the colour and the alpha. */
static void add_vertex(Qc *qc, void *owner)
{
    QcPolygon *polygon = &((QcUi *)owner)->polygon;
    const Vec3 place = qc_arg_point(qc, 1);
    if (polygon->count == QCUI_MAX_CORNERS)
        qc_fault(qc, "a polygon is past the limit of %d corners", QCUI_MAX_CORNERS);
    else
        polygon->corners[polygon->count++] =
            (SceneCorner){qc_arg_point(qc, 0), place.x, place.y, colour_argument(qc, 2)};
}

static void draw_flat(QcUi *ui, const SceneCorner corners[3], const Picture *picture)
{
    qc_spend(ui->qc, STEPS_TO_CLIP);
    if (!qcui_may_draw(ui))
        return;
    DrawCorner flat[3];
    for (int i = 0; i < 3; i++)
        flat[i] =
            (DrawCorner){corners[i].position.x, corners[i].position.y, corners[i].s, corners[i].t, corners[i].colour};
    canvas_triangle(qcui_canvas(ui), flat, picture, ui->desc.corners);
}

static void add_triangle(QcUi *ui, SceneCorner a, SceneCorner b, SceneCorner c)
{
    const SceneTriangle triangle = {{a, b, c}, ui->polygon.picture, ui->polygon.adds_light};
    SceneTriangleList *triangles = ui->desc.triangles;
    qc_spend(ui->qc, STEPS_A_TRIANGLE);
    if (ui->polygon.is_flat)
        draw_flat(ui, triangle.corners, triangle.picture);
    else if (!triangles)
        qc_fault(ui->qc, "a menu's polygons must be flat");
    else if (triangles->count == MAX_TRIANGLES)
        qc_fault(ui->qc, "adds over %d triangles to one scene", MAX_TRIANGLES);
    else if (!array_push(triangles, triangle))
        qc_fault(ui->qc, "out of memory");
}

/* The next polygon may begin at once, with the same picture. */
static void end_polygon(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    QcPolygon *polygon = &ui->polygon;
    for (size_t i = 2; i < polygon->count; i++)
        add_triangle(ui, polygon->corners[0], polygon->corners[i - 1], polygon->corners[i]);
    polygon->count = 0;
}

/* Makes the corners the middle line of a strip that faces the eye. It takes half the strip's width, and how far the
 * place in the picture moves from one edge to the other. */
static void end_ribbon(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    QcPolygon *polygon = &ui->polygon;
    const SceneCorner *line = polygon->corners;
    const float radius = qc_finite(qc_arg_float(qc, 0));
    const Vec3 shift = qc_arg_point(qc, 1);
    SceneCorner last[2] = {0};
    for (size_t i = 0; i < polygon->count; i++) {
        const Vec3 along = vec3_sub(line[size_min(i + 1, polygon->count - 1)].position, line[i ? i - 1 : 0].position);
        const Vec3 to_eye = polygon->is_flat ? vec3(0, 0, 1) : vec3_sub(ui->view.origin, line[i].position);
        const Vec3 side = qc_finite_vector(vec3_scale(vec3_normalize(vec3_cross(along, to_eye)), radius));
        SceneCorner edges[2] = {line[i], line[i]};
        edges[0].position = vec3_sub(line[i].position, side);
        edges[1].position = vec3_add(line[i].position, side);
        edges[1].s += shift.x;
        edges[1].t += shift.y;
        if (i > 0) {
            add_triangle(ui, last[0], last[1], edges[1]);
            add_triangle(ui, last[0], edges[1], edges[0]);
        }
        memcpy(last, edges, sizeof last);
    }
    polygon->count = 0;
}

/* Takes a pivot, two corners relative to it, the picture, the colour, the alpha, and degrees clockwise. */
static void drawrotpic(Qc *qc, void *ui)
{
    const Picture *picture = qcui_picture(ui, qc_arg_text(qc, 3));
    const Vec3 pivot = qc_arg_point(qc, 0), low = qc_arg_point(qc, 1), high = qc_arg_point(qc, 2);
    const Axes axes = angles_to_axes(vec3(0, qc_finite(qc_arg_float(qc, 6)), 0));
    SceneCorner corners[4];
    for (int i = 0; i < 4; i++) {
        const int right = i & 1, bottom = i >> 1;
        const Vec3 offset = axes_turn(&axes, vec3((right ? high : low).x, (bottom ? high : low).y, 0));
        corners[i] = (SceneCorner){vec3_add(pivot, offset), (float)right, (float)bottom, colour_argument(qc, 4)};
    }
    for (int first = 0; picture && first < 2; first++)
        draw_flat(ui, corners + first, picture);
}

/* Takes the width, the two ends on the screen, the colour and the alpha. */
static void drawline(Qc *qc, void *ui)
{
    const Vec3 ends[2] = {qc_arg_point(qc, 1), qc_arg_point(qc, 2)};
    const Vec3 across = vec3_normalize(vec3(ends[0].y - ends[1].y, ends[1].x - ends[0].x, 0));
    const float width = float_max(qc_finite(qc_arg_float(qc, 0)), 1);
    SceneCorner corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (SceneCorner){vec3_add_scaled(ends[i >> 1], across, i & 1 ? width / 2 : -width / 2),
                                   .colour = colour_argument(qc, 3)};
    for (int first = 0; first < 2; first++)
        draw_flat(ui, corners + first, NULL);
}

static const QcBuiltinSpec builtins[] = {
    {306, "R_BeginPolygon", begin_polygon}, {307, "R_PolygonVertex", add_vertex}, {308, "R_EndPolygon", end_polygon},
    {0, "R_EndPolygonRibbon", end_ribbon},  {0, "drawrotpic", drawrotpic},        {315, "drawline", drawline},
};

const QcBuiltinTable qcui_polygons = {"Drawing", QC_SPECS(builtins)};
