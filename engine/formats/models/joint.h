/* Where a joint of a skeleton stands: as a turn, a move and a scale, or as a matrix. */
#pragma once

#include "engine/base/vec.h"

/* Scales, then turns, then moves, into the parent's space. It is three vec4s, for a GPU or for SIMD. */
typedef struct {
    float rotation[4];    /* a unit quaternion: x, y, z, w */
    float translation[4]; /* the last of these and of `scale` is 0 */
    float scale[4];
} JointPose;

/* Coordinate i of the result is dot(rows[i], (x, y, z, 1)). */
typedef struct {
    float rows[3][4];
} JointMatrix;

static inline JointPose joint_at_rest(void)
{
    return (JointPose){{0, 0, 0, 1}, {0}, {1, 1, 1, 0}};
}

static inline JointMatrix joint_matrix(const JointPose *pose)
{
    const float x = pose->rotation[0], y = pose->rotation[1], z = pose->rotation[2], w = pose->rotation[3];
    const float *s = pose->scale, *t = pose->translation;
    return (JointMatrix){{
        {s[0] * (1 - 2 * (y * y + z * z)), s[1] * 2 * (x * y - w * z), s[2] * 2 * (x * z + w * y), t[0]},
        {s[0] * 2 * (x * y + w * z), s[1] * (1 - 2 * (x * x + z * z)), s[2] * 2 * (y * z - w * x), t[1]},
        {s[0] * 2 * (x * z - w * y), s[1] * 2 * (y * z + w * x), s[2] * (1 - 2 * (x * x + y * y)), t[2]},
    }};
}

/* Applies `inner`, then `outer`. */
static inline JointMatrix joint_multiply(const JointMatrix *outer, const JointMatrix *inner)
{
    static const float last_row[4] = {0, 0, 0, 1};
    JointMatrix product;
    for (int row = 0; row < 3; row++) {
        const float *by = outer->rows[row];
        for (int i = 0; i < 4; i++)
            product.rows[row][i] = (by[0] * inner->rows[0][i] + by[1] * inner->rows[1][i]) +
                                   (by[2] * inner->rows[2][i] + by[3] * last_row[i]);
    }
    return product;
}

/* Columns 0 to 2 are the joint's X, Y and Z axes, and column 3 is its origin. */
static inline Vec3 joint_column(const JointMatrix *matrix, int column)
{
    return vec3(matrix->rows[0][column], matrix->rows[1][column], matrix->rows[2][column]);
}

static inline Vec3 joint_turn(const JointMatrix *matrix, Vec3 direction)
{
    Vec3 turned;
    for (int row = 0; row < 3; row++)
        turned.v[row] = vec3_dot(vec3(matrix->rows[row][0], matrix->rows[row][1], matrix->rows[row][2]), direction);
    return turned;
}

static inline Vec3 joint_move(const JointMatrix *matrix, Vec3 point)
{
    return vec3_add(joint_turn(matrix, point), joint_column(matrix, 3));
}
