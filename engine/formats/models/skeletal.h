/* A model posed by a skeleton, from an IQM or MD5 file; or by keyframes, with tags for joints, from an MD3.
 *
 * Once parsed, every index is in range, every number is finite, and every count is above 0: a file with no joints
 * gets one that stands still, and a file with no frames gets its bind pose. engine/world/pose.h poses it. */
#pragma once

#include "engine/formats/images/image.h"
#include "engine/formats/models/cycle.h"
#include "engine/formats/models/joint.h"
#include "engine/formats/models/model.h"

enum { SKELETAL_WEIGHTS = 4, SKELETAL_MAX_JOINTS = 4096, SKELETAL_MAX_JOINT_POSES = 1 << 22 };
enum { SKELETAL_USUAL_RATE = 10 }; /* poses a second, where a file states none */

/* In the bind pose. */
typedef struct {
    Vec3 position, normal;
    float s, t;                        /* from the skin's top left; they repeat beyond 0 and 1 */
    uint16_t joints[SKELETAL_WEIGHTS]; /* in range even where the weight is 0 */
    float weights[SKELETAL_WEIGHTS];   /* the largest first; they add up to 1 */
} SkeletalVertex;

enum { KEYFRAME_ZERO = 32768, KEYFRAME_STEPS_PER_UNIT = 64 };

/* A vertex in one pose. */
typedef struct {
    uint16_t position[3];
    uint16_t normal; /* for md3_normal */
} KeyframePoint;

static inline Vec3 keyframe_position(KeyframePoint point)
{
    const Vec3 steps = vec3(point.position[0], point.position[1], point.position[2]);
    return vec3_scale(vec3_sub(steps, vec3(KEYFRAME_ZERO, KEYFRAME_ZERO, KEYFRAME_ZERO)),
                      1.0f / KEYFRAME_STEPS_PER_UNIT);
}

typedef struct {
    const char *material;
    uint32_t first_triangle, triangle_count; /* the count may be 0 */
    const char *name;                        /* only an MD3's has one */
} SkeletalMesh;

typedef struct {
    const char *name;
    uint32_t first_pose, pose_count;
    float rate; /* poses a second, above 0 */
    bool loops;
} SkeletalAnimation;

typedef struct Skeletal {
    const SkeletalVertex *vertices;
    const uint32_t *indices; /* three vertices a triangle, clockwise from the front */
    const SkeletalMesh *meshes;
    uint32_t vertex_count, triangle_count, mesh_count;
    /* NULL, or pose_count × vertex_count, pose by pose. These then place the vertices, and the joints move none. */
    const KeyframePoint *keyframes;

    const char *const *joint_names;
    const int32_t *parents;           /* -1, or below the joint's own index */
    const JointMatrix *inverse_binds; /* from the model's space in the bind pose to each joint's */
    const JointPose *poses;           /* pose_count × joint_count, pose by pose */
    const Box *pose_bounds;
    const float *pose_radii; /* from the model's origin */
    uint32_t joint_count, pose_count;
    Box bounds; /* of every pose */
    float radius;

    const SkeletalAnimation *animations; /* as the file names them */
    /* What an entity's frame picks: an animation, or where the model stands in for an MDL, that MDL's frame. */
    const SkeletalAnimation *frames;
    uint32_t animation_count, frame_count;

    /* A look is one material for each mesh: that of mesh m is materials[look * mesh_count + m]. It is to a skeletal
     * model what an image is to an MDL. A parser gives one look, of plain grey, and engine/assets finds the skins.
     * A colour image is never zeroed. If it is indexed, it has player colours and fullbrights as an MDL's has.
     * Materials that use the same file have the same `pixels`. */
    const Cycle *skins; /* runs of looks */
    const Replacement *materials;
    uint32_t skin_count, look_count;
} Skeletal;

/* Copies all that it keeps into `arena`. */
bool iqm_parse(Bytes file, Arena *arena, Skeletal *skeletal, Error *error);
bool iqm_recognise(Bytes file);

/* From a .md5mesh, and its .md5anim or no bytes. An error that lies in the second names it as `animation_name`. */
bool md5_parse(Bytes mesh, Bytes animation, const char *animation_name, Arena *arena, Skeletal *skeletal, Error *error);
bool md5_recognise(Bytes mesh);

/* Makes `frames` suit game code that was written for an MDL, which may be NULL if it is not at hand.
 * An MDL frame such as "run3" picks from the animation "run", if every frame can be matched so. Otherwise frames are
 * animations if there are as many of each, and else they are the poses in order. False when memory runs out. */
bool skeletal_fit_frames(Skeletal *skeletal, const Mdl *mdl, Arena *arena);

/* In these two, a frame or skin that is out of range counts as 0. */

/* The poses of an entity's frame, `time` seconds after it began. One that does not loop stays on its last pose. */
CyclePoint skeletal_pose_at(const Skeletal *skeletal, int frame, double time);
/* The look of an entity's skin at `time`. */
uint32_t skeletal_look_at(const Skeletal *skeletal, int skin, double time);

/* These match in any letter case, and give -1 if nothing has that name. */
int skeletal_find_joint(const Skeletal *skeletal, const char *name);
int skeletal_find_frame(const Skeletal *skeletal, const char *name);

/* In seconds; 0 for a frame that is out of range. */
float skeletal_frame_duration(const Skeletal *skeletal, int frame);
