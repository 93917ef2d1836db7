/* A .md5anim file: a base pose, and for each frame the numbers that replace parts of it. */
#include "engine/formats/models/md5_text.h"

enum { CHANNELS = 6 }; /* a translation, and a quaternion's x, y and z */

typedef struct {
    uint32_t moving; /* a bit for each channel */
    uint32_t first_value;
    JointPose base;
} Track;

static void read_tracks(Md5Text *text, const Skeletal *model, uint32_t value_count, Arena *scratch, Track *tracks)
{
    md5_text_expect(text, "hierarchy");
    md5_text_expect(text, "{");
    for (uint32_t i = 0; i < model->joint_count && !text->failed; i++) {
        const char *name = md5_text_name(text, scratch);
        if (md5_text_index(text, "parent", -1, i) != model->parents[i])
            md5_text_fail(text, ERROR_MISMATCH, "joint \"%s\" has another parent than in the mesh", name);
        tracks[i].moving = (uint32_t)md5_text_index(text, "channel mask", 0, 1 << CHANNELS);
        int used = 0;
        for (int channel = 0; channel < CHANNELS; channel++)
            used += tracks[i].moving >> channel & 1;
        const int64_t limit = used ? (int64_t)value_count - used + 1 : INT32_MAX;
        tracks[i].first_value = (uint32_t)md5_text_index(text, "start index", used ? 0 : -1, limit);
    }
    md5_text_expect(text, "}");

    /* Exporters often leave these bounds stale, so they are worked out afresh. */
    if (md5_text_match(text, "bounds"))
        text->at += strcspn(text->at, "}");
    md5_text_match(text, "}");

    md5_text_expect(text, "baseframe");
    md5_text_expect(text, "{");
    for (uint32_t i = 0; i < model->joint_count; i++)
        tracks[i].base = md5_text_pose(text);
    md5_text_expect(text, "}");
}

static JointPose pose_track(const Track *track, const float *values)
{
    JointPose pose = track->base;
    uint32_t next = track->first_value;
    for (int channel = 0; channel < CHANNELS; channel++)
        if (track->moving >> channel & 1)
            (channel < 3 ? pose.translation : pose.rotation)[channel % 3] = values[next++];
    skeletal_restore_w(pose.rotation);
    return pose;
}

static void read_frames(Md5Text *text, SkeletalDraft *draft, const Track *tracks, float *values, uint32_t value_count)
{
    const Skeletal *model = draft->model;
    for (uint32_t frame = 0; frame < model->pose_count && !text->failed; frame++) {
        md5_text_expect(text, "frame");
        md5_text_number(text);
        md5_text_expect(text, "{");
        for (uint32_t i = 0; i < value_count; i++)
            values[i] = md5_text_number(text);
        md5_text_expect(text, "}");
        JointPose *poses = draft->poses + (size_t)frame * model->joint_count;
        for (uint32_t joint = 0; joint < model->joint_count && !text->failed; joint++) {
            poses[joint] = pose_track(&tracks[joint], values);
            if (!skeletal_settle_pose(&poses[joint]))
                md5_text_fail(text, ERROR_FORMAT, "joint %u is out of range", joint);
        }
    }
}

bool md5_read_animation(Bytes file, SkeletalDraft *draft, Arena *arena, Arena *scratch, Error *error)
{
    Skeletal *model = draft->model;
    Md5Text text = md5_text_open(file, scratch, error);
    model->pose_count = md5_text_count(&text, "numFrames");
    if (model->pose_count == 0)
        md5_text_fail(&text, ERROR_FORMAT, "has no frames");
    const uint32_t joint_count = md5_text_count(&text, "numJoints");
    if (joint_count != model->joint_count)
        md5_text_fail(&text, ERROR_MISMATCH, "has %u joints, but the mesh has %u", joint_count, model->joint_count);
    md5_text_expect(&text, "frameRate");
    const float rate = md5_text_number(&text);
    const uint32_t value_count = md5_text_count(&text, "numAnimatedComponents");
    if (text.failed || !skeletal_check_counts(joint_count, model->pose_count, error))
        return false;

    const SkeletalAnimation whole = {"", 0, model->pose_count, rate > 1e-6f ? rate : SKELETAL_USUAL_RATE, true};
    model->animations = arena_copy(arena, &whole, sizeof whole);
    draft->poses = ARENA_NEW(arena, JointPose, (size_t)model->pose_count * joint_count);
    Track *tracks = ARENA_NEW(scratch, Track, joint_count);
    float *values = ARENA_NEW(scratch, float, value_count);
    if (!model->animations || !draft->poses || !tracks || !values)
        return error_out_of_memory(error);
    read_tracks(&text, model, value_count, scratch, tracks);
    read_frames(&text, draft, tracks, values, value_count);
    return !text.failed;
}
