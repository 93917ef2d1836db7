// Builds one joint's matrix in one palette, as pose_palette does on the CPU. An instance is a pose and a vertex is a
// joint, which walks up through its own ancestors, so that no joint waits for another.

layout(location = 0) in vec2 keyframes;
layout(location = 1) in float blend;

// Three texels to each joint. First come the inverse bind matrices; then, for each keyframe, a quaternion, a move
// with the parent's index in w, and a scale.
uniform sampler2D poses;
uniform int joint_count;

out vec4 row_x;
out vec4 row_y;
out vec4 row_z;

mat3x4 fetch_joint(int block, int joint)
{
    ivec3 at = 3 * (block * joint_count + joint) + ivec3(0, 1, 2);
    ivec3 x = at & 1023, y = at >> 10;
    return mat3x4(texelFetch(poses, ivec2(x.x, y.x), 0), texelFetch(poses, ivec2(x.y, y.y), 0),
                  texelFetch(poses, ivec2(x.z, y.z), 0));
}

void main()
{
    mat3x4 rows = fetch_joint(0, gl_VertexID);
    int joint = gl_VertexID;
    while (joint >= 0) {
        mat3x4 from = fetch_joint(int(keyframes.x) + 1, joint), to = fetch_joint(int(keyframes.y) + 1, joint);
        vec4 q = normalize(mix(from[0], dot(from[0], to[0]) < 0.0 ? -to[0] : to[0], blend));
        vec3 move = mix(from[1].xyz, to[1].xyz, blend), scale = mix(from[2].xyz, to[2].xyz, blend);

        vec3 x = vec3(0.5 - q.y * q.y - q.z * q.z, q.x * q.y - q.w * q.z, q.x * q.z + q.w * q.y);
        vec3 y = vec3(q.x * q.y + q.w * q.z, 0.5 - q.x * q.x - q.z * q.z, q.y * q.z - q.w * q.x);
        vec3 z = vec3(q.x * q.z - q.w * q.y, q.y * q.z + q.w * q.x, 0.5 - q.x * q.x - q.y * q.y);
        rows = rows * mat3(2.0 * scale * x, 2.0 * scale * y, 2.0 * scale * z);
        rows[0].w += move.x;
        rows[1].w += move.y;
        rows[2].w += move.z;
        joint = int(from[1].w);
    }
    row_x = rows[0];
    row_y = rows[1];
    row_z = rows[2];
    gl_Position = vec4(0.0);
}
