/* A model on show outside the game, with its poses sorted into named animations whatever its kind. */
#pragma once

#include "engine/client/view/scene_builder.h"
#include "engine/formats/models/skeletal.h"

/* A zeroed one shows nothing. Its model is held by the Media, so close it when that is unloaded. */
typedef struct {
    MediaModel model;
    ARRAY(SkeletalAnimation) clips; /* at least one, and each loops; a sprite's poses are its images */
    Arena names;
} ViewedModel;

/* On failure `viewed_model` is unchanged. A faulty file is an error here, and gives no placeholder. */
bool viewed_model_open(ViewedModel *viewed_model, Media *media, const char *name, Error *error);
void viewed_model_close(ViewedModel *viewed_model);

/* `position` counts poses from the clip's start, and is not negative. A whole number shows that pose alone. */
CyclePoint viewed_model_clip_at(const SkeletalAnimation *clip, double position);
uint32_t viewed_model_skin_count(const ViewedModel *viewed_model);
Box viewed_model_pose_bounds(const ViewedModel *viewed_model, uint32_t pose);
/* Such as "1204 triangles, 75 joints". */
void viewed_model_describe(const ViewedModel *viewed_model, char *out, size_t size);
