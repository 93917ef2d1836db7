/* What a skeletal model's frames and skins mean. */
#include "engine/formats/models/skeletal.h"

#include "engine/base/text.h"
#include "engine/formats/models/mdl.h"

static CyclePoint animation_at(const SkeletalAnimation *animation, double time)
{
    const uint32_t first = animation->first_pose, count = animation->pose_count;
    double step = isfinite(time * animation->rate) ? time * animation->rate : 0;
    if (animation->loops)
        step = fmod(fmod(step, count) + count, count);
    if (count == 1 || (!animation->loops && step >= count - 1))
        return (CyclePoint){first + count - 1, first + count - 1, 1};
    const uint32_t passed = step > 0 ? (uint32_t)step : 0;
    return (CyclePoint){first + passed, first + (passed + 1) % count, float_clamp((float)(step - passed), 0, 1)};
}

CyclePoint skeletal_pose_at(const Skeletal *skeletal, int frame, double time)
{
    return animation_at(&skeletal->frames[(uint32_t)frame < skeletal->frame_count ? frame : 0], time);
}

uint32_t skeletal_look_at(const Skeletal *skeletal, int skin, double time)
{
    return cycle_at(&skeletal->skins[(uint32_t)skin < skeletal->skin_count ? skin : 0], time).current;
}

int skeletal_find_joint(const Skeletal *skeletal, const char *name)
{
    for (uint32_t i = 0; name[0] && i < skeletal->joint_count; i++)
        if (text_equal_fold(skeletal->joint_names[i], name))
            return (int)i;
    return -1;
}

static int find_animation(const SkeletalAnimation *animations, uint32_t count, const char *name)
{
    for (uint32_t i = 0; name[0] && i < count; i++)
        if (text_equal_fold(animations[i].name, name))
            return (int)i;
    return -1;
}

int skeletal_find_frame(const Skeletal *skeletal, const char *name)
{
    return find_animation(skeletal->frames, skeletal->frame_count, name);
}

float skeletal_frame_duration(const Skeletal *skeletal, int frame)
{
    if ((uint32_t)frame >= skeletal->frame_count)
        return 0;
    return (float)skeletal->frames[frame].pose_count / skeletal->frames[frame].rate;
}

/* The animation named as the frame is, or as it is without its number; NULL if there is none. */
static const SkeletalAnimation *animation_for(const Skeletal *skeletal, const MdlFrame *frame)
{
    char name[sizeof frame->name];
    text_copy(name, sizeof name, frame->name);
    for (size_t length = strlen(name); length > 0; name[--length] = '\0') {
        const int found = find_animation(skeletal->animations, skeletal->animation_count, name);
        if (found >= 0)
            return &skeletal->animations[found];
        if (!strchr("0123456789_", name[length - 1]))
            break;
    }
    return NULL;
}

/* A run of MDL frames is spread over its animation, which may have more poses or fewer. */
static bool fit_by_name(const Skeletal *skeletal, const Mdl *mdl, SkeletalAnimation *frames)
{
    for (uint32_t first = 0, end; first < mdl->frame_count; first = end) {
        const SkeletalAnimation *animation = animation_for(skeletal, &mdl->frames[first]);
        if (!animation)
            return false;
        for (end = first + 1; end < mdl->frame_count && animation_for(skeletal, &mdl->frames[end]) == animation;)
            end++;
        /* A loop's last frame leads back to its first pose; any other animation must reach its last. */
        const uint64_t poses = animation->pose_count - !animation->loops;
        const uint64_t steps = size_max(1, end - first - !animation->loops);
        for (uint32_t i = first; i < end; i++) {
            frames[i] = *animation;
            if (mdl->frames[i].poses.count > 1) {
                frames[i].loops = true;
            } else {
                frames[i].first_pose += (uint32_t)((i - first) * poses / steps);
                frames[i].pose_count = 1;
            }
        }
    }
    return true;
}

static void fit_by_order(const Skeletal *skeletal, const Mdl *mdl, uint32_t count, SkeletalAnimation *frames)
{
    const bool keeps_groups = mdl && mdl->pose_count == skeletal->pose_count;
    for (uint32_t i = 0; i < count; i++) {
        frames[i] = (SkeletalAnimation){"", i < skeletal->pose_count ? i : 0, 1, SKELETAL_USUAL_RATE, true};
        if (!keeps_groups)
            continue;
        const Cycle *poses = &mdl->frames[i].poses;
        frames[i].first_pose = poses->first;
        frames[i].pose_count = poses->count;
        if (poses->count > 1)
            frames[i].rate = (float)poses->count / float_max(poses->ends[poses->count - 1], 0.001f);
    }
}

bool skeletal_fit_frames(Skeletal *skeletal, const Mdl *mdl, Arena *arena)
{
    const uint32_t count = mdl ? mdl->frame_count : skeletal->pose_count;
    SkeletalAnimation *frames = ARENA_NEW(arena, SkeletalAnimation, count);
    if (!frames)
        return false;
    if (!mdl || !fit_by_name(skeletal, mdl, frames)) {
        /* An MDL that stands still must not be set in motion by a lone animation. */
        if (count == skeletal->animation_count && (count > 1 || !mdl || mdl->pose_count > 1))
            memcpy(frames, skeletal->animations, count * sizeof *frames);
        else
            fit_by_order(skeletal, mdl, count, frames);
    }
    for (uint32_t i = 0; mdl && i < count; i++) {
        frames[i].name = arena_copy_text(arena, mdl->frames[i].name);
        if (!frames[i].name)
            return false;
    }
    skeletal->frames = frames;
    skeletal->frame_count = count;
    return true;
}
