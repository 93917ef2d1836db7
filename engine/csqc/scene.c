/* The builtins that gather entities and lights, and make a view of them. */
#include "engine/base/angles.h"
#include "engine/csqc/program.h"
#include "engine/formats/models/mdl.h"
#include "engine/formats/models/skeletal.h"
#include "engine/scene/canvas_polygon.h"

/* In one frame. */
enum { MAX_VIEWS = 8, MAX_ENTITIES = 1 << 16, MAX_LIGHTS = 1 << 10, MAX_TRIANGLES = 1 << 17 };

enum { MASK_ENGINE = 1 << 0, MASK_WEAPON = 1 << 1 };

/* `renderflags`. */
enum {
    RENDER_VIEW_MODEL = 1 << 0,     /* placed relative to the eye */
    RENDER_EXTERNAL_MODEL = 1 << 1, /* the player's own body */
    RENDER_DEPTH_HACK = 1 << 2,
    RENDER_USE_AXES = 1 << 4, /* turned by v_forward, v_right and v_up */
    RENDER_NO_SHADOW = 1 << 5,
    RENDER_START_TIMES = 1 << 6, /* `frame1time` and `frame2time` say when the animations began */
};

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

static CyclePoint frame_pose(const Model *model, float frame, float time)
{
    return model->kind == MODEL_MDL ? mdl_pose_at(model->mdl, float_to_int(frame), qc_finite(time))
                                    : skeletal_pose_at(model->skeletal, float_to_int(frame), qc_finite(time));
}

static CyclePoint pose_of(const CsqcProgram *program, const QcWord *words, const Model *model, uint32_t flags)
{
    const CsqcFields *fields = &program->names.fields;
    const float now = program->names.globals.time->number, share = words[fields->lerpfrac].number;
    const float time = words[fields->frame1time].number, second_time = words[fields->frame2time].number;
    const bool are_starts = (flags & RENDER_START_TIMES) || program->for_darkplaces;
    const CyclePoint first = frame_pose(model, words[fields->frame].number, are_starts ? now - time : time);
    if (!(share > 0))
        return first;
    const CyclePoint second =
        frame_pose(model, words[fields->frame2].number, are_starts ? now - second_time : second_time);
    return share >= 1 ? second : (CyclePoint){first.current, second.current, share};
}

static Vec3 angles_of_globals(const WorldGlobals *globals, const Model *model)
{
    return csqc_flip_pitch(model, angles_facing_with_up(globals->v_forward, globals->v_up));
}

static void add_entity(CsqcProgram *program, QcEntity entity)
{
    const CsqcFields *fields = &program->names.fields;
    const QcWord *words = qc_entity(program->qc, entity);
    const uint32_t index = (uint32_t)float_to_int(words[fields->modelindex].number);
    const MediaModel *media = csqc_model(program, index);
    const float alpha = words[fields->alpha].number, scale = words[fields->scale].number;
    if (!media || !entity || alpha < 0)
        return;
    const Model *model = media->model;
    const uint32_t flags = (uint32_t)float_to_int(words[fields->renderflags].number);
    const bool has_poses = model->kind == MODEL_MDL || model->kind == MODEL_SKELETAL;
    const CsqcShown shown = {
        .entity = entity,
        .model = index,
        .render_flags = flags,
        .origin = qc_finite_vector(qc_read_vector(words + fields->origin)),
        .angles = qc_finite_vector(flags & RENDER_USE_AXES ? angles_of_globals(program->names.world_globals, model)
                                                           : qc_read_vector(words + fields->angles)),
        .colormod = vec3_max(qc_finite_vector(qc_read_vector(words + fields->colormod)), vec3(0, 0, 0)),
        .pose = has_poses ? pose_of(program, words, model, flags) : (CyclePoint){0},
        .alpha = alpha,
        .scale = scale > 0 ? float_min(scale, UINT8_MAX) : 1,
        .colormap = float_to_int(words[fields->colormap].number),
        .frame = (uint16_t)float_to_int(words[fields->frame].number),
        .skin = (uint8_t)float_to_int(words[fields->skin].number),
    };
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

SceneLight csqc_light_argument(const Qc *qc, uint32_t colour_argument)
{
    enum { LARGEST_RADIUS = 1 << 14, BRIGHTEST = 16 };
    const Vec3 colour = vec3_max(qc_arg_point(qc, colour_argument), vec3(0, 0, 0));
    return (SceneLight){qc_arg_point(qc, 0), float_clamp(qc_finite(qc_arg_float(qc, 1)), 0, LARGEST_RADIUS),
                        vec3_min(colour, vec3(BRIGHTEST, BRIGHTEST, BRIGHTEST))};
}

/* Takes the origin, the radius, the colour, and a light style if any. */
static void dynamiclight_add(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    const CsqcLight light = {csqc_light_argument(qc, 2), float_to_int(qc_arg_float_or(qc, 3, 0))};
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

static void show_entity(CsqcProgram *program, const SceneBuilder *builder, const CsqcShown *shown)
{
    const MediaModel *model = csqc_model(program, shown->model);
    const uint32_t flags = shown->render_flags;
    if ((flags & RENDER_EXTERNAL_MODEL) && !program->game->view.settings.chase)
        return;
    const EntityState state = {.skin = shown->skin, .alpha = shown->alpha > 0 ? net_encode_alpha(shown->alpha) : 0};
    const Animation animation = {.frame = shown->frame};
    EntityDesc desc = {.model = model,
                       .state = &state,
                       .origin = shown->origin,
                       .angles = shown->angles,
                       .animation = &animation,
                       .pose = model->model->kind == MODEL_SPRITE ? NULL : &shown->pose,
                       .light = &program->slots.items[shown->entity].light,
                       .key = KEY_CSQC + shown->entity,
                       .flags = (flags & (RENDER_VIEW_MODEL | RENDER_DEPTH_HACK) ? ENTITY_WEAPON : 0) |
                                (flags & RENDER_NO_SHADOW ? ENTITY_NO_SHADOW : 0),
                       .scale = shown->scale};
    if (flags & RENDER_VIEW_MODEL)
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

static void show_lights(const CsqcProgram *program, Scene *scene)
{
    const CsqcPending *pending = &program->pending;
    for (size_t i = 0; i < size_min(program->flash_count, CSQC_MAX_FLASHES); i++) {
        const CsqcFlash *flash = &program->flashes[i];
        SceneLight light = flash->light;
        light.radius *= 1 - float_max((float)(scene->time - flash->start), 0) / flash->seconds;
        if (light.radius > 0)
            (void)array_push(&scene->lights, light);
    }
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
    for (size_t i = 0; i < pending->entities.count; i++)
        show_entity(program, &builder, &pending->entities.items[i]);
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
    {301, "addentities", addentities},
    {302, "addentity", addentity},
    {304, "renderscene", renderscene},
    {305, "dynamiclight_add", dynamiclight_add},
};

const QcBuiltinTable csqc_scene_builtins = {"Scenes", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_RENDER_SCENE")};
