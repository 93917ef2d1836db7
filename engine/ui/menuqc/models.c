/* The builtins with which a menu shows models. Each scene is painted into a picture, so that it lies among the menu's
 * other pictures, and needs no level. */
#include "engine/base/angles.h"
#include "engine/ui/menuqc/state.h"
#include "engine/ui/painting.h"

enum { MOST_SCENES = 8, LONGEST_SIDE = 512, NEAREST = 4 };
/* For qc_spend. A model that fails to load is read again each time. */
enum { STEPS_A_MODEL = 1 << 12, STEPS_A_FAILURE = 1 << 24, STEPS_A_VERTEX = 32, STEPS_A_PIXEL = 8 };

static MenuScene *scene_of(void *menu)
{
    return &((MenuQc *)menu)->program->scene;
}

/* Release it. NULL, after a warning for the first, unless it is an MDL. */
static const Model *acquire(Qc *qc, MenuQc *menu, const char *name)
{
    if (!qcui_may_load(menu->program->ui, name))
        return NULL;
    Error error;
    const Model *model = assets_acquire_model(menu->context->assets, name, &error);
    qc_spend(qc, model ? STEPS_A_MODEL : STEPS_A_FAILURE);
    if (model && model->kind == MODEL_MDL)
        return model;
    if (model)
        error_write(&error, ERROR_UNSUPPORTED, "%s: a menu can show only MDL models", name);
    if (!menu->program->has_lacked_model)
        log_warning(qc_log(qc), MENUQC_FILE ": %s", error.text);
    menu->program->has_lacked_model = true;
    assets_release_model(menu->context->assets, model);
    return NULL;
}

static void precache_model(Qc *qc, void *owner)
{
    MenuQc *menu = owner;
    assets_release_model(menu->context->assets, acquire(qc, menu, qc_arg_text(qc, 0)));
    qc_return_string(qc, qc_arg_string(qc, 0));
}

/* A field that the program lacks reads as zero, and takes what is written. */
static QcWord *field_of(Qc *qc, const char *name, ProgsType type, QcWord spare[3])
{
    const int offset = qc_field_offset(qc, name, type);
    memset(spare, 0, 3 * sizeof *spare);
    return offset < 0 ? spare : qc_entity(qc, qc_arg_entity(qc, 0)) + offset;
}

static void setmodel(Qc *qc, void *owner)
{
    MenuQc *menu = owner;
    const Model *model = acquire(qc, menu, qc_arg_text(qc, 1));
    const Box bounds = model ? model->bounds : (Box){0};
    QcWord spare[3];
    field_of(qc, "model", PROGS_STRING, spare)->string = model ? qc_string_keep(qc, qc_arg_text(qc, 1)) : 0;
    qc_write_vector(field_of(qc, "mins", PROGS_VECTOR, spare), bounds.mins);
    qc_write_vector(field_of(qc, "maxs", PROGS_VECTOR, spare), bounds.maxs);
    assets_release_model(menu->context->assets, model);
}

QcScreen menuqc_describe_screen(void *menu)
{
    const Canvas canvas = menuqc_canvas(menu, NULL);
    return (QcScreen){vec3(canvas.width, canvas.height, 0),
                      vec3((float)canvas.clip.width, (float)canvas.clip.height, 0), .fov = 90};
}

void menuqc_clear_scene(void *menu)
{
    scene_of(menu)->model_count = 0;
}

static void addentity(Qc *qc, void *menu)
{
    MenuScene *scene = scene_of(menu);
    if (scene->model_count == MENUQC_MODELS) {
        qc_fault(qc, "adds over %d models to one scene", MENUQC_MODELS);
        return;
    }
    QcWord spare[3];
    MenuModel *model = &scene->models[scene->model_count];
    model->origin = qc_read_vector(field_of(qc, "origin", PROGS_VECTOR, spare));
    model->angles = qc_read_vector(field_of(qc, "angles", PROGS_VECTOR, spare));
    model->frames[0] = float_to_int(field_of(qc, "frame", PROGS_FLOAT, spare)->number);
    model->frames[1] = float_to_int(field_of(qc, "frame2", PROGS_FLOAT, spare)->number);
    model->blend = float_clamp(field_of(qc, "lerpfrac", PROGS_FLOAT, spare)->number, 0, 1);
    model->skin = float_to_int(field_of(qc, "skin", PROGS_FLOAT, spare)->number);
    const char *name = qc_text(qc, field_of(qc, "model", PROGS_STRING, spare)->string);
    qc_spend(qc, STEPS_A_MODEL);
    scene->model_count += *name && text_copy(model->name, sizeof model->name, name);
}

static void paint_model(Painting *painting, QcUi *ui, const MenuModel *shown, const Mdl *mdl, double time,
                        PaintedCorner *corners)
{
    const QcView *view = qcui_view(ui);
    const MdlPoint *poses[2];
    for (int i = 0; i < 2; i++)
        poses[i] = mdl->points + (size_t)mdl_pose_at(mdl, shown->frames[i], time).current * mdl->point_count;
    const Axes eye = angles_to_axes(view->angles);
    const Axes own = angles_to_axes(vec3(-shown->angles.x, shown->angles.y, shown->angles.z));
    const Vec3 to_light = axes_undo_turn(&own, axes_turn(&eye, vec3(-0.74f, 0.45f, 0.5f)));
    const Vec3 slopes = qcui_view_slopes(ui), offset = vec3_sub(shown->origin, view->origin);
    for (uint32_t i = 0; i < mdl->vertex_count; i++) {
        const MdlVertex *vertex = &mdl->vertices[i];
        const MdlPoint from = poses[0][vertex->point], to = poses[1][vertex->point];
        const Vec3 point = vec3_lerp(mdl_point_position(mdl, from), mdl_point_position(mdl, to), shown->blend);
        const Vec3 seen = axes_undo_turn(&eye, vec3_add(offset, axes_turn(&own, point)));
        const float nearness = seen.x >= NEAREST ? 1 / seen.x : NAN;
        corners[i] = (PaintedCorner){(float)painting->width / 2 * (1 - seen.y * nearness / slopes.x),
                                     (float)painting->height / 2 * (1 - seen.z * nearness / slopes.y),
                                     nearness,
                                     vertex->s,
                                     vertex->t,
                                     painting_shade(from, to_light)};
    }
    painting_add(painting, mdl, mdl_image_at(mdl, shown->skin, time), corners);
}

static void paint_models(Qc *qc, MenuQc *menu, Painting *painting, Arena *arena)
{
    const MenuScene *scene = scene_of(menu);
    const int64_t budget = painting->budget;
    for (size_t i = 0; i < scene->model_count && !qc->faulted; i++) {
        const Model *model = acquire(qc, menu, scene->models[i].name);
        PaintedCorner *corners = model ? ARENA_NEW(arena, PaintedCorner, model->mdl->vertex_count) : NULL;
        if (corners) {
            qc_spend(qc, STEPS_A_VERTEX * ((size_t)model->mdl->vertex_count + model->mdl->triangle_count));
            paint_model(painting, menu->program->ui, &scene->models[i], model->mdl, menu->context->time, corners);
        }
        assets_release_model(menu->context->assets, model);
    }
    qc_spend(qc, STEPS_A_PIXEL * (size_t)(budget - painting->budget));
}

static void renderscene(Qc *qc, void *owner)
{
    MenuQc *menu = owner;
    MenuScene *scene = scene_of(menu);
    const Vec3 corner = qcui_view(menu->program->ui)->corner, size = qcui_view(menu->program->ui)->size;
    Canvas canvas = *qcui_canvas(menu->program->ui);
    if (!canvas.list || !scene->model_count || !(size.x > 0 && size.y > 0))
        return;
    if (scene->painted == MOST_SCENES) {
        qc_fault(qc, "draws over %d scenes in one frame", MOST_SCENES);
        return;
    }
    const float scale = float_min(canvas.scale, LONGEST_SIDE / float_max(size.x, size.y));
    const int width = int_clamp(float_to_int(size.x * scale), 1, LONGEST_SIDE);
    const int height = int_clamp(float_to_int(size.y * scale), 1, LONGEST_SIDE);
    char name[NAME_SIZE];
    text_format(name, sizeof name, "*menu scene %d", scene->painted++);
    Arena arena = {0};
    Painting painting;
    if (painting_begin(&painting, assets_palette(menu->context->assets), width, height, &arena)) {
        paint_models(qc, menu, &painting, &arena);
        canvas.colour = COLOUR_WHITE;
        canvas_stretch(&canvas, (Area){corner.x, corner.y, size.x, size.y},
                       assets_make_picture(menu->context->assets, name, painting_image(&painting)));
    }
    arena_free(&arena);
}

static const QcBuiltinSpec builtins[] = {
    {0, "setmodel", setmodel},
    {0, "precache_model", precache_model},
    {0, "addentity", addentity},
    {0, "renderscene", renderscene},
};

const QcBuiltinTable menuqc_models = {"Models", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_RENDER_SCENE")};
