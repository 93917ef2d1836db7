/* The builtins that gather entities and lights, and make a view of them. */
#include "engine/base/angles.h"
#include "engine/csqc/program.h"
#include "engine/scene/canvas_polygon.h"

/* In one frame. */
enum { MAX_VIEWS = 8, MAX_ENTITIES = 1 << 16, MAX_LIGHTS = 1 << 10, MAX_TRIANGLES = 1 << 17 };

enum { MAX_STATICS = 1 << 13 }; /* in one level */

enum { MASK_ENGINE = 1 << 0, MASK_WEAPON = 1 << 1 };

/* A `colormap` from here on holds a shirt and pants, and not a player's number. */
enum { COLORMAP_COLOURS = 1024 };

/* How far an entity goes before its light is sampled again: a quarter of a luxel. */
enum { LIGHT_STRIDE = 4 };

enum { STEPS_A_CANDIDATE = 2, STEPS_AN_ENTITY = 32 }; /* for qc_spend */

void csqc_clear_scene(void *user)
{
    CsqcProgram *program = user;
    CsqcPending *pending = &program->pending;
    pending->engine_parts = 0;
    pending->entities.count = pending->lights.count = pending->triangles.count = 0;
}

static void add_entity(CsqcProgram *program, QcEntity entity)
{
    CsqcShown shown;
    if (!csqc_appearance(program, entity, &shown))
        return;
    qc_spend(program->qc, STEPS_AN_ENTITY);
    if (program->pending.entities.count == MAX_ENTITIES)
        qc_fault(program->qc, "adds over %d entities to one scene", MAX_ENTITIES);
    else if (!array_push(&program->pending.entities, shown))
        qc_fault(program->qc, "out of memory");
}

static void addentity(Qc *qc, void *program)
{
    add_entity(program, qc_arg_entity(qc, 0));
}

/* The entity goes, and what it showed joins the map's own entities. Its animation plays by itself. */
static void makestatic(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    const QcEntity entity = qc_arg_entity(qc, 0);
    CsqcStatic made = {0};
    const bool shows = csqc_appearance(program, entity, &made.shown);
    if (program->statics.count == MAX_STATICS)
        qc_fault(qc, "makes over %d static entities", MAX_STATICS);
    else if (shows && !array_push(&program->statics, made))
        qc_fault(qc, "out of memory");
    qcui_remove(program->ui, entity);
}

/* `predraw` returns true to keep its entity out, except in DarkPlaces, where it returns nothing. */
static bool passes_predraw(CsqcProgram *program, QcEntity entity)
{
    const QcFunction predraw = CSQC_FIELD(program, entity, predraw)->function;
    if (!predraw)
        return true;
    csqc_call_on(program, entity, 0, predraw);
    return !program->world.is_free[entity] && (program->for_darkplaces || qc_result(program->qc)->number == 0);
}

static void addentities(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    const int32_t mask = qc_arg_int(qc, 0);
    program->pending.engine_parts |= (mask & MASK_ENGINE ? GAME_ENTITIES : 0) | (mask & MASK_WEAPON ? GAME_WEAPON : 0);
    const QcEntity count = qc->entity_count;
    qc_spend(qc, STEPS_A_CANDIDATE * (size_t)count);
    for (QcEntity entity = 1; entity < count && !qc->faulted; entity++)
        if (!program->world.is_free[entity] && bits_any(CSQC_FLOAT(program, entity, drawmask), mask) &&
            passes_predraw(program, entity))
            add_entity(program, entity);
}

static SceneLight light_argument(const Qc *qc)
{
    enum { LARGEST_RADIUS = 1 << 14, BRIGHTEST = 16 };
    const Vec3 colour = vec3_max(qc_arg_point(qc, 2), vec3(0, 0, 0));
    return (SceneLight){qc_arg_point(qc, 0), float_clamp(qc_finite(qc_arg_float(qc, 1)), 0, LARGEST_RADIUS),
                        vec3_min(colour, vec3(BRIGHTEST, BRIGHTEST, BRIGHTEST))};
}

/* Takes the origin, the radius, the colour, and a light style if any. */
static void dynamiclight_add(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    const CsqcLight light = {light_argument(qc), float_to_int(qc_arg_float_or(qc, 3, 0))};
    qc_return_float(qc, (float)program->pending.lights.count);
    if (program->pending.lights.count == MAX_LIGHTS)
        qc_fault(qc, "adds over %d lights to one scene", MAX_LIGHTS);
    else if (light.light.radius > 0 && !array_push(&program->pending.lights, light))
        qc_fault(qc, "out of memory");
}

static void hold_before_eye(const SceneView *view, const Model *model, EntityDesc *desc)
{
    const Axes eye = angles_to_axes(view->angles), own = angles_to_axes(csqc_flip_pitch(model, desc->angles));
    desc->origin = vec3_add(view->origin, axes_turn(&eye, desc->origin));
    desc->angles = csqc_flip_pitch(model, angles_facing_with_up(axes_turn(&eye, own.forward), axes_turn(&eye, own.up)));
}

static void recolour(const ClientState *state, int colormap, SceneEntity *entity)
{
    const bool is_player = colormap >= 1 && colormap <= state->max_players;
    if (!is_player && colormap < COLORMAP_COLOURS)
        return;
    entity->flags |= ENTITY_RECOLOURED;
    entity->shirt = is_player ? state->scores[colormap - 1].shirt : (uint8_t)(colormap >> 4 & 15);
    entity->pants = is_player ? state->scores[colormap - 1].pants : (uint8_t)(colormap & 15);
}

/* `key` counts the program's entities, and then its statics. */
static void show_entity(CsqcProgram *program, const SceneBuilder *builder, const CsqcShown *shown, LightCache *light,
                        uint32_t key)
{
    const MediaModel *model = csqc_model(program, shown->model);
    const uint32_t flags = shown->render_flags;
    if (!model || ((flags & CSQC_RENDER_EXTERNAL_MODEL) && !program->game->view.settings.chase))
        return;
    const EntityState state = {.skin = shown->skin, .alpha = shown->alpha > 0 ? net_encode_alpha(shown->alpha) : 0};
    const Animation animation = {.frame = shown->frame};
    EntityDesc desc = {.model = model,
                       .state = &state,
                       .origin = shown->origin,
                       .angles = shown->angles,
                       .animation = &animation,
                       .pose = model->model->kind == MODEL_SPRITE || key != shown->entity ? NULL : &shown->pose,
                       .light = light,
                       .key = KEY_CSQC + key,
                       .flags = (flags & (CSQC_RENDER_VIEW_MODEL | CSQC_RENDER_DEPTH_HACK) ? ENTITY_WEAPON : 0) |
                                (flags & CSQC_RENDER_NO_SHADOW ? ENTITY_NO_SHADOW : 0),
                       .scale = shown->scale};
    if (flags & CSQC_RENDER_VIEW_MODEL)
        hold_before_eye(scene_last_view(builder->scene), model->model, &desc);
    const Vec3 moved = vec3_sub(desc.origin, desc.light->point);
    const bool keeps_light = desc.light->valid && vec3_dot(moved, moved) < LIGHT_STRIDE * LIGHT_STRIDE;
    desc.light_point = keeps_light ? desc.light->point : desc.origin;
    SceneEntity *added = scene_builder_add(builder, &desc);
    if (added)
        added->colormod = shown->colormod;
    if (added && shown->colormap)
        recolour(&program->game->state, shown->colormap, added);
}

static void show_entities(CsqcProgram *program, const SceneBuilder *builder)
{
    const CsqcPending *pending = &program->pending;
    for (size_t i = 0; i < pending->entities.count; i++) {
        const CsqcShown *shown = &pending->entities.items[i];
        show_entity(program, builder, shown, &program->slots.items[shown->entity].light, shown->entity);
    }
    for (uint32_t i = 0; (pending->engine_parts & GAME_ENTITIES) && i < program->statics.count; i++) {
        CsqcStatic *made = &program->statics.items[i];
        show_entity(program, builder, &made->shown, &made->light, program->qc->max_entities + i);
    }
}

static void show_lights(const CsqcProgram *program, Scene *scene)
{
    const CsqcPending *pending = &program->pending;
    for (size_t i = 0; i < pending->lights.count; i++) {
        SceneLight light = pending->lights.items[i].light;
        const int style = pending->lights.items[i].style;
        if (style > 0 && style < SCENE_LIGHT_STYLES)
            light.colour = vec3_scale(light.colour, scene->styles[style]);
        (void)array_push(&scene->lights, light);
    }
}

static bool has_room(CsqcProgram *program)
{
    const CsqcFrame *frame = &program->frame;
    const CsqcPending *pending = &program->pending;
    const Scene *scene = frame->scene;
    if (frame->scene_count == MAX_VIEWS)
        qc_fault(program->qc, "renders over %d scenes in one frame", MAX_VIEWS);
    else if (scene->triangles.count - frame->first_triangle + pending->triangles.count > MAX_TRIANGLES)
        qc_fault(program->qc, "renders over %d triangles in one frame", MAX_TRIANGLES);
    return !program->qc->faulted;
}

/* All 2D drawing lies over all views, so what was drawn before a view has to make way for it. */
static void cover_drawing(CsqcFrame *frame, const QcView *view)
{
    const Area area = {view->corner.x, view->corner.y, view->size.x, view->size.y};
    draw_list_erase(&frame->quads, canvas_clipped(&frame->canvas, area).clip);
}

static void renderscene(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    CsqcFrame *frame = &program->frame;
    const CsqcPending *pending = &program->pending;
    Game *game = program->game;
    QcView *asked = qcui_view(program->ui);
    Scene *scene = frame->scene;
    if (!scene || !has_room(program))
        return;
    if (game->view.is_free && asked->draws_world != 0 && frame->scene_count == 0) {
        asked->origin = game->view.eye.origin;
        asked->angles = game->view.eye.angles;
    }
    const SceneView view = csqc_scene_view(program);
    if (view.viewport.width <= 0 || view.viewport.height <= 0)
        return;
    if (frame->scene_count++ == 0)
        csqc_play_effects(program);
    SceneBuilder builder;
    if (!game_add_view(game, view, pending->engine_parts, scene, &builder))
        return;
    show_entities(program, &builder);
    show_lights(program, scene);
    for (size_t i = 0; i < pending->triangles.count; i++)
        (void)array_push(&scene->triangles, pending->triangles.items[i]);

    cover_drawing(frame, asked);
    /* Making way may have cut each piece into four. */
    if (!qcui_may_draw(program->ui))
        return;
    frame->overlay.status_bar |= asked->draws_status_bar != 0;
    frame->overlay.intermission_scores |= frame->overlay.status_bar;
    frame->overlay.crosshair |= asked->draws_crosshair != 0;
    if (!view.omits_world && !game->listener.is_set)
        game->listener = (GameListener){true, view.origin, angles_to_axes(view.angles).right};
}

static const QcBuiltinSpec builtins[] = {
    {69, "makestatic", makestatic},    {301, "addentities", addentities},           {302, "addentity", addentity},
    {304, "renderscene", renderscene}, {305, "dynamiclight_add", dynamiclight_add},
};

const QcBuiltinTable csqc_scene_builtins = {
    "Scenes", QC_SPECS(builtins),
    QC_EXTENSIONS("DP_QC_RENDER_SCENE", "DP_ENT_ALPHA", "DP_ENT_COLORMOD", "DP_ENT_SCALE")};
