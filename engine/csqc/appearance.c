/* Reads from an entity's fields how it is posed, and where it is drawn. */
#include "engine/base/angles.h"
#include "engine/csqc/program.h"
#include "engine/entity_world/entity_pose.h"
#include "engine/formats/models/mdl.h"

enum { LONGEST_CHAIN = 8 };    /* of attachments */
enum { STEPS_A_PARENT = 256 }; /* for qc_spend */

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
    const bool are_starts = (flags & CSQC_RENDER_START_TIMES) || program->for_darkplaces;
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

static float scale_of(const CsqcProgram *program, const QcWord *words)
{
    const float scale = words[program->names.fields.scale].number;
    return scale > 0 ? float_min(scale, UINT8_MAX) : 1;
}

CyclePoint csqc_drawn_pose(void *user, QcEntity entity)
{
    const CsqcProgram *program = user;
    return pose_of(program, qc_entity(program->qc, entity), entity_model(&program->world, entity)->model,
                   (uint32_t)float_to_int(CSQC_FLOAT(program, entity, renderflags)));
}

float csqc_drawn_scale(void *user, QcEntity entity)
{
    const CsqcProgram *program = user;
    return scale_of(program, qc_entity(program->qc, entity));
}

/* The world if it is attached to nothing. */
static QcEntity parent_of(const CsqcProgram *program, QcEntity entity)
{
    const QcEntity parent = CSQC_FIELD(program, entity, tag_entity)->entity;
    return qc_has_entity(program->qc, parent) && !program->world.is_free[parent] ? parent : 0;
}

/* What hangs from a view model is one too. */
static void follow_attachments(CsqcProgram *program, const Model *model, CsqcShown *shown)
{
    Axes axes = angles_to_axes(csqc_flip_pitch(model, shown->angles));
    QcEntity child = shown->entity, parent;
    for (int i = 0; i < LONGEST_CHAIN && (parent = parent_of(program, child)) != 0; i++, child = parent) {
        const EntityPose pose = entity_pose_of(&program->world, parent);
        const uint32_t tag = (uint32_t)float_to_int(CSQC_FLOAT(program, child, tag_index));
        const JointMatrix joint = entity_pose_joint(&program->world, &pose, tag - 1);
        const JointMatrix place = joint_multiply(&pose.placement, &joint);
        shown->origin = qc_finite_vector(joint_move(&place, shown->origin));
        shown->scale = float_min(shown->scale * csqc_drawn_scale(program, parent), UINT8_MAX);
        shown->render_flags |= (uint32_t)float_to_int(CSQC_FLOAT(program, parent, renderflags)) &
                               (CSQC_RENDER_VIEW_MODEL | CSQC_RENDER_EXTERNAL_MODEL | CSQC_RENDER_DEPTH_HACK);
        axes.forward = vec3_normalize(joint_turn(&place, axes.forward));
        axes.up = vec3_normalize(joint_turn(&place, axes.up));
        qc_spend(program->qc, STEPS_A_PARENT);
    }
    shown->angles = qc_finite_vector(csqc_flip_pitch(model, angles_facing_with_up(axes.forward, axes.up)));
}

bool csqc_appearance(CsqcProgram *program, QcEntity entity, CsqcShown *shown)
{
    const CsqcFields *fields = &program->names.fields;
    const QcWord *words = qc_entity(program->qc, entity);
    const uint32_t index = (uint32_t)float_to_int(words[fields->modelindex].number);
    const MediaModel *media = csqc_model(program, index);
    const float alpha = words[fields->alpha].number;
    if (!media || !entity || alpha < 0)
        return false;
    const Model *model = media->model;
    const uint32_t flags = (uint32_t)float_to_int(words[fields->renderflags].number);
    const bool has_poses = model->kind == MODEL_MDL || model->kind == MODEL_SKELETAL;
    *shown = (CsqcShown){
        .entity = entity,
        .model = index,
        .render_flags = flags,
        .origin = qc_finite_vector(qc_read_vector(words + fields->origin)),
        .angles = qc_finite_vector(flags & CSQC_RENDER_USE_AXES ? angles_of_globals(program->names.world_globals, model)
                                                                : qc_read_vector(words + fields->angles)),
        .colormod = vec3_max(qc_finite_vector(qc_read_vector(words + fields->colormod)), vec3(0, 0, 0)),
        .pose = has_poses ? pose_of(program, words, model, flags) : (CyclePoint){0},
        .alpha = alpha,
        .scale = scale_of(program, words),
        .colormap = float_to_int(words[fields->colormap].number),
        .frame = (uint16_t)float_to_int(words[fields->frame].number),
        .skin = (uint8_t)float_to_int(words[fields->skin].number),
    };
    if (words[fields->tag_entity].entity)
        follow_attachments(program, model, shown);
    return true;
}
