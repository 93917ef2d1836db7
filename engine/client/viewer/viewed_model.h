/* A model on show outside the game, with its poses sorted into named animations whatever its kind. */
#pragma once

#include "engine/client/view/scene_builder.h"
#include "engine/formats/models/skeletal.h"

/* A zeroed one shows nothing. Its model is held by the Media, so close it when that is unloaded. */
typedef struct {
    MediaModel model;
    ARRAY(SkeletalAnimation) clips; /* at least one, and each loops; a sprite's poses are its images */
    Arena names;
} Exhibit;

/* On failure `exhibit` is as it was. A faulty file is an error here, not a placeholder. */
bool exhibit_open(Exhibit *exhibit, Media *media, const char *name, Error *error);
void exhibit_close(Exhibit *exhibit);

/* `position` counts poses from the clip's start, and is not negative. A whole number shows that pose alone. */
CyclePoint exhibit_clip_at(const SkeletalAnimation *clip, double position);
uint32_t exhibit_skin_count(const Exhibit *exhibit);
Box exhibit_pose_bounds(const Exhibit *exhibit, uint32_t pose);
/* Such as "1204 triangles, 75 joints". */
void exhibit_describe(const Exhibit *exhibit, char *out, size_t size);
