#include "engine/host/tools/debug_view.h"

#include "engine/base/angles.h"
#include "engine/base/encoding.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/host/tools/text_panel.h"
#include "engine/server/inspect.h"

#include <string.h>

enum { LABEL_RANGE = 768, LABEL_SCREEN_HEIGHT = 540 };
/* The report leaves room for the console's messages above it, and the status bar below. */
enum { REPORT_COLUMNS = 44, REPORT_TOP = 40, REPORT_BOTTOM = 48, ARROW_LENGTH = 12 };

typedef struct {
    Scene *scene;
    Canvas canvas;
    Axes axes;
    bool through_walls;
} BoxPainter;

typedef struct {
    BoxPainter painter;
    Vec3 centre; /* of the entity that is pointed at */
    Writer *report;
} LinkPainter;

static bool read_trail(DebugView *view, const char *text)
{
    view->trail.count = 0;
    while (*text) {
        char line[128];
        const size_t length = strcspn(text, "\n");
        text_format(line, sizeof line, "%.*s", (int)size_min(length, sizeof line), text);
        text += length + (text[length] != '\0');
        Vec3 point;
        if (text_to_floats(line, point.v, 3) == 3 && !array_push(&view->trail, point))
            return false;
    }
    return true;
}

static void pointfile(void *owner, const Args *args)
{
    DebugView *view = owner;
    const Log *log = console_log(view->console);
    if (!server_active(view->server)) {
        log_error(log, "pointfile: start the map first");
        return;
    }
    char name[NAME_SIZE];
    text_copy(view->trail_map, sizeof view->trail_map, server_map_name(view->server));
    text_format(name, sizeof name, "maps/%s.pts", server_map_name(view->server));

    Arena scratch = {0};
    Bytes file;
    Error error;
    view->trail.count = 0;
    if (files_read(view->files, name, &scratch, &file, &error)) {
        const char *text = encoding_file_text(file, &scratch, &error);
        if (text && read_trail(view, text))
            log_info(log, "%zu points read", view->trail.count);
        else
            log_error(log, "%s: %s", name, text ? "out of memory" : error.text);
    } else {
        log_error(log, "%s", error.text);
    }
    arena_free(&scratch);
}

bool debug_view_init(DebugView *view, Console *console, const Files *files, Server *server)
{
    static const CvarSpec cvars[] = {
        {"r_showbboxes", "0", "Outlines and names entities in single player: 1 through walls, 2 not",
         CVAR_FIELD(DebugView, show_boxes)},
        {"r_showfields", "0", "Shows the fields and the target links of the entity that you point at, in single player",
         CVAR_FIELD(DebugView, show_fields)},
    };
    static const CommandSpec commands[] = {
        {"pointfile", pointfile, "Draws the map's .pts file, the way that a leak takes, as a line"},
    };
    view->console = console;
    view->files = files;
    view->server = server;
    return cvar_declare(console, cvars, COUNT_OF(cvars), view) &&
           command_declare(console, commands, COUNT_OF(commands), view);
}

void debug_view_free(DebugView *view)
{
    array_free(&view->trail);
    writer_free(&view->report);
}

static void add_line(Scene *scene, SceneLine line)
{
    /* With no memory left, the picture can do without it. */
    (void)array_push(&scene->lines, line);
}

static void outline(const BoxPainter *painter, Box box, Colour colour)
{
    scene_add_box(painter->scene, box, colour, painter->through_walls);
}

static void label(BoxPainter *painter, Vec3 point, const ServerBox *box, Colour colour)
{
    const SceneView *view = scene_first_view(painter->scene);
    const Vec3 gap = vec3_sub(point, view->origin);
    const float depth = vec3_dot(gap, painter->axes.forward);
    const float across = vec3_dot(gap, painter->axes.right) / (depth * tanf(radians(view->fov_x / 2)));
    const float up = vec3_dot(gap, painter->axes.up) / (depth * tanf(radians(view->fov_y / 2)));
    if (!(depth > 1 && depth < LABEL_RANGE && fabsf(across) < 1 && fabsf(up) < 1))
        return;

    Canvas *canvas = &painter->canvas;
    const float x = (float)view->viewport.x + (float)view->viewport.width * (1 + across) / 2;
    const float y = (float)view->viewport.y + (float)view->viewport.height * (1 - up) / 2;
    canvas->colour = colour;
    canvas_format(canvas, x / canvas->scale, y / canvas->scale - GLYPH_SIZE / 2.0f, TEXT_CENTRED, "%d %s", box->entity,
                  box->class_name);
}

static void paint_box(void *user, const ServerBox *box)
{
    static const Colour trigger = {255, 200, 80, 255}, brush = {120, 200, 255, 255}, solid = {255, 110, 110, 255};
    const Colour colour = box->is_trigger ? trigger : box->is_brush ? brush : box->is_solid ? solid : COLOUR_WHITE;
    outline(user, box->box, colour);
    label(user, box_centre(box->box), box, colour);
}

static void add_arrow(const BoxPainter *painter, Vec3 from, Vec3 to, Colour colour)
{
    const Vec3 back = vec3_scale(vec3_normalize(vec3_sub(from, to)), ARROW_LENGTH);
    const Vec3 side = vec3_normalize(vec3_cross(back, vec3_sub(to, scene_first_view(painter->scene)->origin)));
    add_line(painter->scene, (SceneLine){from, to, colour, true});
    for (int barb = -1; barb <= 1; barb += 2)
        add_line(painter->scene, (SceneLine){vec3_add_scaled(vec3_add(to, back), side, (float)barb * ARROW_LENGTH / 3),
                                             to, colour, true});
}

static void paint_link(void *user, const EntityLink *link)
{
    static const Colour outgoing = {90, 255, 90, 255}, incoming = {255, 110, 255, 255};
    LinkPainter *links = user;
    if (!link->other) {
        writer_format(links->report, "%s: nothing is named %s\n", link->field, link->name);
        return;
    }
    writer_format(links->report, link->incoming ? "%s of %d %s\n" : "%s -> %d %s\n", link->field, link->other->entity,
                  link->other->class_name);
    const Colour colour = link->incoming ? incoming : outgoing;
    const Vec3 other = box_centre(link->other->box);
    add_arrow(&links->painter, link->incoming ? other : links->centre, link->incoming ? links->centre : other, colour);
    outline(&links->painter, link->other->box, colour);
    label(&links->painter, other, link->other, colour);
}

static void add_to_report(void *report, LogLevel level, const char *text)
{
    writer_format(report, "%s", text);
}

static void inspect(DebugView *view, BoxPainter painter)
{
    ServerBox box;
    if (!inspect_pick(view->server, scene_first_view(painter.scene)->origin, painter.axes.forward, &box))
        return;
    painter.through_walls = true;
    LinkPainter links = {painter, box_centre(box.box), &view->report};
    outline(&painter, box.box, (Colour){255, 255, 60, 255});
    inspect_links(view->server, box.entity, paint_link, &links);
    inspect_fields(view->server, box.entity, &(Log){add_to_report, &view->report});
}

static Canvas canvas_of(Scene *scene, const Picture *font)
{
    const float scale = canvas_whole_scale(scene->height, LABEL_SCREEN_HEIGHT);
    return canvas_over(&scene->overlay, font, scene->width, scene->height, scale);
}

void debug_view_draw(DebugView *view, Scene *scene, const Picture *font)
{
    writer_clear(&view->report);
    if (scene->views.count == 0 || !scene->world || !server_active(view->server))
        return;
    if (!text_equal(server_map_name(view->server), view->trail_map))
        view->trail.count = 0;
    for (size_t i = 1; i < view->trail.count; i++)
        add_line(scene, (SceneLine){view->trail.items[i - 1], view->trail.items[i], {255, 40, 40, 255}, true});

    if (!(view->show_boxes || view->show_fields) || server_max_clients(view->server) > 1)
        return;
    const BoxPainter painter = {scene, canvas_of(scene, font), angles_to_axes(scene_first_view(scene)->angles),
                                view->show_boxes != 2};
    BoxPainter boxes = painter;
    if (view->show_boxes)
        inspect_boxes(view->server, paint_box, &boxes);
    if (view->show_fields)
        inspect(view, painter);
}

void debug_view_draw_report(DebugView *view, Scene *scene, const Picture *font)
{
    if (view->report.size == 0)
        return;
    const Canvas canvas = canvas_of(scene, font);
    const Area area = {0, REPORT_TOP, canvas.width, canvas.height - REPORT_TOP - REPORT_BOTTOM};
    text_panel_draw(&canvas, area, REPORT_COLUMNS, writer_as_text(&view->report));
}
