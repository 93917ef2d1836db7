/* The builtins that ask about a model's joints and animations. */
#include "engine/entity_world/builtins/builtins.h"

#include "engine/base/text.h"
#include "engine/entity_world/entity_pose.h"
#include "engine/formats/models/mdl.h"

#include <string.h>

enum { STEPS_A_NAME = 4, STEPS_A_DESCRIPTION = 512 }; /* for qc_spend */

/* An argument that will be compared with `count` names. */
static const char *name_argument(Qc *qc, uint32_t index, size_t count)
{
    const char *name = qc_arg_text(qc, index);
    qc_spend(qc, count * (STEPS_A_NAME + strlen(name)));
    return name;
}

/* Tags are joints, counted from 1. The name is the argument after the entity. */
static float tag_argument(Qc *qc, EntityWorld *world, uint32_t first)
{
    const Skeletal *skeletal = entity_pose_skeleton(world, ENTITY_FLOAT(world, qc_arg_entity(qc, first), modelindex));
    return skeletal ? (float)(skeletal_find_joint(skeletal, name_argument(qc, first + 1, skeletal->joint_count)) + 1)
                    : 0;
}

static void gettagindex(Qc *qc, void *world)
{
    qc_return_float(qc, tag_argument(qc, world, 0));
}

/* A tag that the model lacks stands for the whole entity. */
static void setattachment(Qc *qc, void *world)
{
    const QcEntity entity = qc_arg_entity(qc, 0);
    const int parent_field = qc_field_offset(qc, "tag_entity", PROGS_ENTITY);
    const int tag_field = qc_field_offset(qc, "tag_index", PROGS_FLOAT);
    qc_spend(qc, STEPS_A_DESCRIPTION);
    if (entity && parent_field >= 0)
        qc_entity(qc, entity)[parent_field].entity = qc_arg_entity(qc, 1);
    if (entity && tag_field >= 0)
        qc_entity(qc, entity)[tag_field].number = tag_argument(qc, world, 1);
}

static void set_optional_vector(Qc *qc, const char *name, Vec3 value)
{
    QcWord *global = qc_global(qc, name, PROGS_VECTOR);
    if (global)
        qc_write_vector(global, value);
}

/* Fills the globals that describe a tag in its parent's space, for a program that declares them. */
static void describe_tag(EntityWorld *world, const EntityPose *pose, uint32_t joint, const JointMatrix *matrix)
{
    Qc *qc = world->qc;
    const bool exists = pose->skeletal && joint < pose->skeletal->joint_count;
    const int32_t parent = exists ? pose->skeletal->parents[joint] : -1;
    const JointMatrix base = entity_pose_joint(world, pose, (uint32_t)parent);
    qc_spend(qc, STEPS_A_DESCRIPTION);

    QcWord *global = qc_global(qc, "gettaginfo_parent", PROGS_FLOAT);
    if (global)
        global->number = (float)(parent + 1);
    global = qc_global(qc, "gettaginfo_name", PROGS_STRING);
    if (global)
        global->string = exists ? qc_string_keep(qc, pose->skeletal->joint_names[joint]) : 0;
    set_optional_vector(qc, "gettaginfo_offset", entity_pose_inverse_point(&base, joint_column(matrix, 3)));
    set_optional_vector(qc, "gettaginfo_forward", entity_pose_inverse_direction(&base, joint_column(matrix, 0)));
    set_optional_vector(qc, "gettaginfo_right",
                        vec3_scale(entity_pose_inverse_direction(&base, joint_column(matrix, 1)), -1));
    set_optional_vector(qc, "gettaginfo_up", entity_pose_inverse_direction(&base, joint_column(matrix, 2)));
}

/* A tag that does not exist stands for the entity itself. */
static void gettaginfo(Qc *qc, void *owner)
{
    EntityWorld *world = owner;
    const EntityPose pose = entity_pose_of(world, qc_arg_entity(qc, 0));
    const uint32_t joint = (uint32_t)qc_arg_int(qc, 1) - 1;
    const JointMatrix in_model = entity_pose_joint(world, &pose, joint);
    describe_tag(world, &pose, joint, &in_model);

    const JointMatrix in_world = joint_multiply(&pose.placement, &in_model);
    world->desc.globals->v_forward = joint_column(&in_world, 0);
    world->desc.globals->v_right = vec3_scale(joint_column(&in_world, 1), -1);
    world->desc.globals->v_up = joint_column(&in_world, 2);
    qc_return_vector(qc, joint_column(&in_world, 3));
}

static const Mdl *mdl_argument(const Qc *qc, const EntityWorld *world)
{
    const EntityModel *entry = entity_world_model(world, qc_arg_float(qc, 0));
    return entry && entry->model->kind == MODEL_MDL ? entry->model->mdl : NULL;
}

/* Where a skeletal model stands in for an MDL, the frames are still the MDL's. */
static void frameforname(Qc *qc, void *owner)
{
    EntityWorld *world = owner;
    const Mdl *mdl = mdl_argument(qc, world);
    const char *name = name_argument(qc, 1, mdl ? mdl->frame_count : 0);
    int frame = -1;
    for (uint32_t i = 0; mdl && frame < 0 && i < mdl->frame_count; i++)
        if (text_equal_fold(mdl->frames[i].name, name))
            frame = (int)i;
    const Skeletal *skeletal = frame < 0 ? entity_pose_skeleton(world, qc_arg_float(qc, 0)) : NULL;
    qc_return_float(
        qc, (float)(skeletal ? skeletal_find_frame(skeletal, name_argument(qc, 1, skeletal->frame_count)) : frame));
}

static void frametoname(Qc *qc, void *owner)
{
    EntityWorld *world = owner;
    const uint32_t frame = (uint32_t)qc_arg_int(qc, 1);
    const Mdl *mdl = mdl_argument(qc, world);
    const Skeletal *skeletal = mdl ? NULL : entity_pose_skeleton(world, qc_arg_float(qc, 0));
    const char *name = mdl && frame < mdl->frame_count ? mdl->frames[frame].name : NULL;
    if (skeletal && frame < skeletal->frame_count)
        name = skeletal->frames[frame].name;
    qc_return_string(qc, name ? qc_string_keep(qc, name) : 0);
}

static void frameduration(Qc *qc, void *owner)
{
    EntityWorld *world = owner;
    const int frame = qc_arg_int(qc, 1);
    const Mdl *mdl = mdl_argument(qc, world);
    const Skeletal *skeletal = entity_pose_skeleton(world, qc_arg_float(qc, 0));
    float seconds = 0;
    if (skeletal) {
        seconds = skeletal_frame_duration(skeletal, frame);
    } else if (mdl && (uint32_t)frame < mdl->frame_count) {
        const Cycle *poses = &mdl->frames[frame].poses;
        seconds = poses->count > 1 ? poses->ends[poses->count - 1] : 0.1f;
    }
    qc_return_float(qc, seconds);
}

static const QcBuiltinSpec builtins[] = {
    {276, "frameforname", frameforname},   {277, "frameduration", frameduration}, {284, "frametoname", frametoname},
    {443, "setattachment", setattachment}, {451, "gettagindex", gettagindex},     {452, "gettaginfo", gettaginfo},
};

const QcBuiltinTable entity_world_models = {"Models", QC_SPECS(builtins),
                                            QC_EXTENSIONS("DP_QC_GETTAGINFO", "SCONCE_SKELETAL")};
