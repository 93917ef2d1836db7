#include "engine/client/viewer/viewed_model.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/models/mdl.h"
#include "engine/formats/models/sprite.h"

/* The rate at which game code steps through frames. */
enum { USUAL_POSES_A_SECOND = 10 };

static bool add_clip(ViewedModel *viewed_model, const char *name, uint32_t first, uint32_t count, float rate)
{
    return array_push(&viewed_model->clips, (SkeletalAnimation){name, first, count, rate, true});
}

static float cycle_rate(const Cycle *cycle)
{
    return cycle->count > 1 ? (float)cycle->count / cycle->ends[cycle->count - 1] : USUAL_POSES_A_SECOND;
}

/* "run1" to "run6" make one clip, and so does a group. */
static bool add_mdl_clips(ViewedModel *viewed_model, const Mdl *mdl)
{
    const char *run = NULL; /* the name of the last clip, if more may join it */
    for (uint32_t i = 0; i < mdl->frame_count; i++) {
        const MdlFrame *frame = &mdl->frames[i];
        size_t length = strlen(frame->name);
        while (length > 0 && strchr("0123456789", frame->name[length - 1]))
            length--;
        const char *stem = arena_copy_text_n(&viewed_model->names, frame->name, length);
        if (!stem)
            return false;
        const bool continues = frame->poses.count == 1 && run && text_equal(stem, run);
        run = frame->poses.count == 1 ? stem : NULL;
        if (continues)
            viewed_model->clips.items[viewed_model->clips.count - 1].pose_count++;
        else if (!add_clip(viewed_model, stem, frame->poses.first, frame->poses.count, cycle_rate(&frame->poses)))
            return false;
    }
    return true;
}

static bool add_skeletal_clips(ViewedModel *viewed_model, const Skeletal *skeletal)
{
    for (uint32_t i = 0; i < skeletal->animation_count; i++) {
        const SkeletalAnimation *animation = &skeletal->animations[i];
        if (!add_clip(viewed_model, animation->name, animation->first_pose, animation->pose_count, animation->rate))
            return false;
    }
    return true;
}

static bool add_clips(ViewedModel *viewed_model)
{
    const Model *model = viewed_model->model.model;
    switch (model->kind) {
    case MODEL_MDL:
        return add_mdl_clips(viewed_model, model->mdl);
    case MODEL_SKELETAL:
        return add_skeletal_clips(viewed_model, model->skeletal);
    case MODEL_SPRITE:
        return add_clip(viewed_model, "images", 0, model->sprite->image_count, USUAL_POSES_A_SECOND);
    default:
        return add_clip(viewed_model, "still", 0, 1, USUAL_POSES_A_SECOND);
    }
}

bool viewed_model_open(ViewedModel *viewed_model, Media *media, const char *name, Error *error)
{
    const Model *checked = assets_acquire_model(media->services->assets, name, error);
    ViewedModel opened = {0};
    const bool done = checked && media_extra_model(media, name, &opened.model, error) &&
                      (add_clips(&opened) || error_out_of_memory(error));
    assets_release_model(media->services->assets, checked);
    viewed_model_close(done ? viewed_model : &opened);
    if (done)
        *viewed_model = opened;
    return done;
}

void viewed_model_close(ViewedModel *viewed_model)
{
    array_free(&viewed_model->clips);
    arena_free(&viewed_model->names);
    *viewed_model = (ViewedModel){0};
}

CyclePoint viewed_model_clip_at(const SkeletalAnimation *clip, double position)
{
    const double wrapped = fmod(position, clip->pose_count);
    const uint32_t index = (uint32_t)wrapped;
    const float blend = (float)(wrapped - index);
    const uint32_t pose = clip->first_pose + index;
    return (CyclePoint){pose, blend > 0 ? clip->first_pose + (index + 1) % clip->pose_count : pose, blend};
}

uint32_t viewed_model_skin_count(const ViewedModel *viewed_model)
{
    const Model *model = viewed_model->model.model;
    return model->kind == MODEL_MDL        ? model->mdl->skin_count
           : model->kind == MODEL_SKELETAL ? model->skeletal->skin_count
                                           : 1;
}

Box viewed_model_pose_bounds(const ViewedModel *viewed_model, uint32_t pose)
{
    const Model *model = viewed_model->model.model;
    if (model->kind != MODEL_MDL)
        return model->kind == MODEL_SKELETAL ? model->skeletal->pose_bounds[pose] : model->bounds;
    const Mdl *mdl = model->mdl;
    Box bounds = box_empty();
    for (size_t i = 0; i < mdl->point_count; i++)
        bounds = box_add_point(bounds, mdl_point_position(mdl, mdl->points[(size_t)pose * mdl->point_count + i]));
    return bounds;
}

void viewed_model_describe(const ViewedModel *viewed_model, char *out, size_t size)
{
    const Model *model = viewed_model->model.model;
    if (model->kind == MODEL_MDL)
        text_format(out, size, "%u triangles, %u poses", model->mdl->triangle_count, model->mdl->pose_count);
    else if (model->kind == MODEL_SKELETAL && model->skeletal->keyframes)
        text_format(out, size, "%u triangles, %u poses", model->skeletal->triangle_count, model->skeletal->pose_count);
    else if (model->kind == MODEL_SKELETAL)
        text_format(out, size, "%u triangles, %u joints", model->skeletal->triangle_count,
                    model->skeletal->joint_count);
    else if (model->kind == MODEL_SPRITE)
        text_format(out, size, "%u images", model->sprite->image_count);
    else
        text_format(out, size, "%u faces", model->bsp->face_count);
}
