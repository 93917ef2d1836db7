#include "engine/client/view/attachments.h"

#include "engine/base/angles.h"
#include "engine/client/game.h"
#include "engine/client/view/scene_builder.h"
#include "engine/world/pose.h"

enum { LONGEST_CHAIN = 8 };

/* Models are drawn with their pitch negated, and brushes are not. */
static float pitch_sign(const MediaModel *model)
{
    return model && model->model->kind == MODEL_BRUSH ? 1.0f : -1.0f;
}

static JointMatrix matrix_of(Vec3 origin, Vec3 angles, float sign, float scale)
{
    const Axes axes = angles_to_axes(vec3(sign * angles.x, angles.y, angles.z));
    JointMatrix matrix;
    for (int i = 0; i < 3; i++) {
        matrix.rows[i][0] = axes.forward.v[i] * scale;
        matrix.rows[i][1] = -axes.right.v[i] * scale;
        matrix.rows[i][2] = axes.up.v[i] * scale;
        matrix.rows[i][3] = origin.v[i];
    }
    return matrix;
}

/* Tags are joints, counted from 1. One that the model lacks stands for the whole entity. */
static JointMatrix tag_of(const Game *game, const Entity *parent, uint32_t tag)
{
    const MediaModel *model = media_model(&game->media, parent->state.model);
    const JointMatrix whole =
        matrix_of(parent->origin, parent->angles, pitch_sign(model), net_decode_scale(parent->state.scale));
    if (!model || model->model->kind != MODEL_SKELETAL || tag - 1 >= model->model->skeletal->joint_count)
        return whole;
    const double time = game->state.time;
    const CyclePoint pose = scene_builder_pose(model, &parent->animation, game->entities.blend_poses, time, time);
    const JointMatrix joint = pose_joint(model->model->skeletal, pose, tag - 1);
    return joint_multiply(&whole, &joint);
}

static void move_into(const Game *game, Entity *entity, const JointMatrix *space)
{
    const float sign = pitch_sign(media_model(&game->media, entity->state.model));
    const JointMatrix own = matrix_of(entity->origin, entity->angles, sign, 1), placed = joint_multiply(space, &own);
    const Vec3 origin = joint_column(&placed, 3);
    const Vec3 angles = angles_facing_with_up(joint_column(&placed, 0), joint_column(&placed, 2));
    if (!vec3_is_finite(origin) || !vec3_is_finite(angles)) {
        entity->anchor = ANCHOR_MISSING;
        return;
    }
    /* One that has just appeared starts its trail where it is. */
    if (vec3_equal(entity->previous_origin, entity->origin))
        entity->previous_origin = entity->trail_end = origin;
    entity->origin = origin;
    entity->angles = vec3(sign * angles.x, angles.y, angles.z);
}

static void place(Game *game, uint32_t number, int depth)
{
    Entity *entity = &game->entities.all.items[number];
    const DeltaState *state = delta_entities_find(&game->deltas, number);
    if (entity->anchor != ANCHOR_UNKNOWN)
        return;
    const uint32_t parent = state->extras.tag_entity, viewer = (uint32_t)game->state.view_entity;
    entity->anchor = ANCHOR_MISSING;
    if (parent && depth < LONGEST_CHAIN && delta_entities_find(&game->deltas, parent)) {
        place(game, parent, depth + 1);
        const Entity *above = &game->entities.all.items[parent];
        const JointMatrix space = tag_of(game, above, state->extras.tag_index);
        entity->anchor = parent == viewer ? ANCHOR_BODY : above->anchor;
        move_into(game, entity, &space);
    } else if (!parent && (state->flags & DELTA_FLAG_VIEW_MODEL)) {
        const JointMatrix space = matrix_of(game->view.weapon.origin, game->view.weapon.angles, -1, 1);
        entity->anchor = ANCHOR_EYE;
        move_into(game, entity, &space);
    } else if (!parent) {
        entity->anchor = ANCHOR_WORLD;
    }
    if (entity->anchor == ANCHOR_WORLD && (state->flags & DELTA_FLAG_EXTERIOR_MODEL))
        entity->anchor = ANCHOR_BODY;
}

void attachments_place(Game *game)
{
    const uint32_t *numbers = game->entities.present.items;
    const size_t count = game->deltas.has_attachments ? game->entities.present.count : 0;
    for (size_t i = 0; i < count; i++)
        game->entities.all.items[numbers[i]].anchor =
            delta_entities_find(&game->deltas, numbers[i]) ? ANCHOR_UNKNOWN : ANCHOR_WORLD;
    for (size_t i = 0; i < count; i++)
        place(game, numbers[i], 0);
}
