#include "engine/client/viewer/viewer.h"

#include "engine/base/angles.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/world/pose.h"

enum { ORBIT_DEGREES_A_SECOND = 120, NEAREST = 6, FARTHEST = 1 << 16 };

/* The impulses that the number keys and the wheel send by default. */
enum {
    IMPULSE_EARLIER_POSE = 1,
    IMPULSE_LATER_POSE,
    IMPULSE_SKIN,
    IMPULSE_SKELETON,
    IMPULSE_BOUNDS,
    IMPULSE_NEXT_WEAPON = 10,
    IMPULSE_PREVIOUS_WEAPON = 12
};

static const Colour bone_colour = {255, 220, 60, 255}, bounds_colour = {90, 200, 255, 255};

static const SkeletalAnimation *current_clip(const Viewer *viewer)
{
    return &viewer->viewed_model.clips.items[viewer->clip];
}

static size_t wrap(int64_t index, size_t count)
{
    return (size_t)((index % (int64_t)count + (int64_t)count) % (int64_t)count);
}

static void choose_clip(Viewer *viewer, int64_t clip)
{
    viewer->clip = wrap(clip, viewer->viewed_model.clips.count);
    viewer->position = 0;
}

static void hold_pose(Viewer *viewer, int64_t pose)
{
    viewer->position = (double)wrap(pose, current_clip(viewer)->pose_count);
    viewer->playing = false;
}

bool viewer_open(Viewer *viewer, Media *media, const char *name, Error *error)
{
    if (!viewed_model_open(&viewer->viewed_model, media, name, error))
        return false;
    choose_clip(viewer, 0);
    const Box bounds = viewed_model_pose_bounds(&viewer->viewed_model, current_clip(viewer)->first_pose);
    viewer->playing = true;
    viewer->skin = 0;
    viewer->centre = box_centre(bounds);
    viewer->angles = vec3(10, 155, 0);
    viewer->distance = float_clamp(vec3_length(vec3_sub(bounds.maxs, bounds.mins)), NEAREST, FARTHEST);
    return true;
}

void viewer_free(Viewer *viewer)
{
    viewed_model_close(&viewer->viewed_model);
    array_free(&viewer->joints);
}

static void apply_impulse(Viewer *viewer, int impulse)
{
    Console *console = viewer->console;
    if (impulse == IMPULSE_EARLIER_POSE || impulse == IMPULSE_LATER_POSE)
        hold_pose(viewer, (int64_t)viewer->position + (impulse == IMPULSE_LATER_POSE ? 1 : -1));
    else if (impulse == IMPULSE_NEXT_WEAPON || impulse == IMPULSE_PREVIOUS_WEAPON)
        choose_clip(viewer, (int64_t)viewer->clip + (impulse == IMPULSE_NEXT_WEAPON ? 1 : -1));
    else if (impulse == IMPULSE_SKIN)
        viewer->skin = (viewer->skin + 1) % viewed_model_skin_count(&viewer->viewed_model);
    else if (impulse == IMPULSE_SKELETON)
        cvar_set_number(console, cvar_find(console, "viewer_skeleton"), !viewer->show_skeleton);
    else if (impulse == IMPULSE_BOUNDS)
        cvar_set_number(console, cvar_find(console, "viewer_bounds"), !viewer->show_bounds);
}

void viewer_apply_input(Viewer *viewer, Controls *controls, const ClientInput *input, float seconds)
{
    const Buttons *buttons = &controls->buttons;
    controls_turn(controls, input, seconds, &viewer->angles);
    const float right = buttons_axis(buttons, CONTROL_MOVE_RIGHT, CONTROL_MOVE_LEFT) + input->move_right;
    const float closer = buttons_axis(buttons, CONTROL_FORWARD, CONTROL_BACK) + input->move_forward;
    viewer->angles.v[YAW] += right * ORBIT_DEGREES_A_SECOND * seconds;
    viewer->distance = float_clamp(viewer->distance * exp2f(-2 * closer * seconds), NEAREST, FARTHEST);
    viewer->centre.z += buttons_axis(buttons, CONTROL_MOVE_UP, CONTROL_MOVE_DOWN) * viewer->distance * seconds / 2;

    viewer->playing ^= buttons->buttons[CONTROL_JUMP].pressed;
    apply_impulse(viewer, buttons->buttons[CONTROL_ATTACK].pressed ? IMPULSE_NEXT_WEAPON : buttons->impulse);
    controls_clear(controls);
}

void viewer_advance(Viewer *viewer, double seconds)
{
    const SkeletalAnimation *clip = current_clip(viewer);
    viewer->time += seconds;
    if (viewer->playing)
        viewer->position = fmod(viewer->position + seconds * clip->rate, clip->pose_count);
}

void viewer_write_caption(const Viewer *viewer, char *out, size_t size)
{
    const SkeletalAnimation *clip = current_clip(viewer);
    char contents[64];
    viewed_model_describe(&viewer->viewed_model, contents, sizeof contents);
    text_format(out, size,
                "%.80s\n%s, skin %u/%u\n%.40s (%zu/%zu), frame %u/%u%s\n"
                "fire: next   jump: pause   1 2: step\n3: skin   4: skeleton   5: bounds",
                viewer->viewed_model.model.model->name, contents, viewer->skin + 1,
                viewed_model_skin_count(&viewer->viewed_model), clip->name, viewer->clip + 1,
                viewer->viewed_model.clips.count, (unsigned)viewer->position + 1, clip->pose_count,
                viewer->playing ? "" : ", paused");
}

static void add_skeleton(Viewer *viewer, const Skeletal *skeletal, CyclePoint pose, Scene *scene)
{
    if (!array_extend(&viewer->joints, skeletal->joint_count))
        return;
    const JointMatrix *joints = viewer->joints.items;
    pose_joints(skeletal, pose, viewer->joints.items);
    for (uint32_t joint = 0; joint < skeletal->joint_count; joint++) {
        const int32_t parent = skeletal->parents[joint];
        const Vec3 from = parent < 0 ? vec3(0, 0, 0) : joint_column(&joints[parent], 3);
        (void)array_push(&scene->lines, (SceneLine){from, joint_column(&joints[joint], 3), bone_colour, true});
    }
}

void viewer_build_scene(Viewer *viewer, const View *view, Rect viewport, Scene *scene)
{
    const Vec3 eye = vec3_add_scaled(viewer->centre, angles_to_axes(viewer->angles).forward, -viewer->distance);
    if (!view_add_to_scene(view, (Placement){eye, viewer->angles}, viewport, scene))
        return;
    scene->time = viewer->time;
    scene->clear_particles = true;

    const CyclePoint pose = viewed_model_clip_at(current_clip(viewer), viewer->position);
    const SceneBuilder builder = scene_builder_over(scene, 0);
    scene_builder_add(&builder, &(EntityDesc){.model = &viewer->viewed_model.model,
                                              .state = &(EntityState){.skin = (uint8_t)viewer->skin},
                                              .animation = &(Animation){0},
                                              .pose = &pose});
    const Model *model = viewer->viewed_model.model.model;
    if (viewer->show_skeleton && model->kind == MODEL_SKELETAL)
        add_skeleton(viewer, model->skeletal, pose, scene);
    if (viewer->show_bounds)
        scene_add_box(scene,
                      box_union(viewed_model_pose_bounds(&viewer->viewed_model, pose.previous),
                                viewed_model_pose_bounds(&viewer->viewed_model, pose.current)),
                      bounds_colour, false);
}

static bool check_open(const Viewer *viewer, const Args *args)
{
    if (!viewer_is_open(viewer))
        log_error(viewer->log, "%s: open a model with viewmodel first", args->words[0]);
    return viewer_is_open(viewer);
}

static void run_frame(void *owner, const Args *args)
{
    if (check_open(owner, args))
        hold_pose(owner, (int64_t)text_to_int(args->words[1]) - 1);
}

static void run_impulse(void *owner, const Args *args)
{
    if (check_open(owner, args))
        apply_impulse(owner, *(const int *)args->tag);
}

static void run_animation(void *owner, const Args *args)
{
    Viewer *viewer = owner;
    if (!check_open(viewer, args))
        return;
    for (size_t i = 0; i < viewer->viewed_model.clips.count; i++) {
        const SkeletalAnimation *clip = &viewer->viewed_model.clips.items[i];
        if (args->count == 1) {
            log_info(viewer->log, "%3zu %-24s %4u frames at %g a second", i + 1, clip->name, clip->pose_count,
                     clip->rate);
        } else if (text_equal_fold(args->words[1], clip->name) || text_to_int(args->words[1]) == (int)i + 1) {
            choose_clip(viewer, (int64_t)i);
            viewer->playing = true;
            return;
        }
    }
    if (args->count > 1)
        log_error(viewer->log, "%s has no animation %s", viewer->viewed_model.model.model->name, args->words[1]);
}

static const CommandSpec commands[] = {
    {"viewanim", run_animation, "[NAME|NUMBER]: list the animations of the model in the viewer, or play one"},
    {"viewframe", run_frame, "NUMBER: hold the viewer at a frame of its animation, from 1"},
    {"viewnext", run_impulse, "Step the viewer on by a frame", .tag = &(const int){IMPULSE_LATER_POSE}},
    {"viewprev", run_impulse, "Step the viewer back by a frame", .tag = &(const int){IMPULSE_EARLIER_POSE}},
    {"viewskin", run_impulse, "Show the next skin in the viewer", .tag = &(const int){IMPULSE_SKIN}},
};

static const CvarSpec cvars[] = {
    {"viewer_skeleton", "0", "Show the skeleton in the model viewer", CVAR_FIELD(Viewer, show_skeleton)},
    {"viewer_bounds", "0", "Show the frame's bounds in the model viewer", CVAR_FIELD(Viewer, show_bounds)},
};

bool viewer_declare(Viewer *viewer, const ClientServices *services)
{
    viewer->log = &services->log;
    viewer->console = services->console;
    return cvar_declare(services->console, cvars, COUNT_OF(cvars), viewer) &&
           command_declare(services->console, commands, COUNT_OF(commands), viewer);
}
