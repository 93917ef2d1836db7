// One corner of a GPU particle's quad. There are no attributes: gl_VertexID gives the particle and the corner.
#include "frame.glsl"
#include "gpu_particle_kinds.glsl"
#include "soft_vertex.glsl"

uniform samplerBuffer particles;
uniform float lead; // seconds since the last step

noperspective out vec2 from_centre; // the quad faces the eye
flat out uvec4 colour_and_shape; // the top half of each float: a pixel pays for every word that it is handed

// Less than this changes no pixel.
const float FAINTEST = 0.5 / 255.0;

uvec4 top_halves(vec4 values)
{
    return (floatBitsToUint(values) + 0x8000u) >> 16;
}

void main()
{
    int particle = gl_VertexID / 6, corner = gl_VertexID - 6 * particle;
    vec4 position_age = texelFetch(particles, 3 * particle);
    vec4 velocity_life = texelFetch(particles, 3 * particle + 1);
    vec4 look = texelFetch(particles, 3 * particle + 2);
    int kind = int(look.z);
    float age = position_age.w + lead;
    float spent = clamp(age / max(velocity_life.w, 1e-3), 0.0, 1.0);
    vec3 offset = position_age.xyz - frame.eye.xyz + velocity_life.xyz * min(lead, age);
    float depth = dot(offset, frame.forward.xyz);

    vec3 tint = vec3((ivec3(int(look.x)) >> ivec3(16, 8, 0)) & 255) / 255.0;
    float size = look.y, strength = 1.0 - spent, streak = 0.0;
    // The hardness of the edge, the depth of the hollow, the lumpiness, and the seed.
    vec4 shape = vec4(1.0, 0.0, 0.0, fract(6.28 * look.w));
    if (kind == SMOKE) {
        size *= 0.35 + 0.9 * sqrt(spent);
        strength *= 0.6 * min(0.2 + 12.0 * spent, 1.0);
        shape.z = 0.22;
    } else if (kind == FLAME) {
        size *= 0.5 + 0.7 * sqrt(spent);
        tint *= vec3(1.0, 1.25 - 0.9 * spent, 1.6 - 1.6 * spent);
        shape.z = 0.25;
    } else if (kind == BLOOD) {
        strength = min(4.0 * strength, 0.95);
        streak = 0.012;
        shape.x = 3.0;
    } else if (kind == BUBBLE) {
        tint = vec3(0.7, 0.8, 0.9);
        strength = min(4.0 * strength, 0.6);
        shape.xy = vec2(5.0, 0.9);
    } else {
        tint *= vec3(1.0, 1.0 - 0.6 * spent, 1.0 - spent);
        strength = min(2.5 * strength, 1.0) * (kind == EMBER ? 0.75 + 0.25 * sin(25.0 * age + 40.0 * look.w) : 1.0);
        streak = kind == SPARK ? 0.014 : 0.003;
        shape.x = 1.6;
    }

    // What is smaller than a pixel would flicker, so it is drawn wider and fainter. What nears the eye fades away.
    float least = 2.2 * depth * frame.up.w / frame.screen.y;
    strength *= min(size / max(least, 1e-3), 1.0) * clamp((depth - 4.0) / (1.5 * size + 4.0), 0.0, 1.0);
    size = max(size, least);

    vec2 motion = vec2(dot(velocity_life.xyz, frame.right.xyz), dot(velocity_life.xyz, frame.up.xyz)) * streak;
    float turn = 6.28 * look.w + age * (look.w - 0.5);
    vec2 along = dot(motion, motion) > 0.01 ? normalize(motion) : vec2(cos(turn), sin(turn));
    from_centre = vec2(corner == 1 || corner == 2 || corner == 4 ? 1.0 : -1.0, corner == 2 || corner >= 4 ? 1.0 : -1.0);
    // The quad ends where gpu_particle.frag has faded it to nothing.
    from_centre *= sqrt(max(1.0 - sqrt(FAINTEST / max(strength, FAINTEST)) / shape.x, 0.0));
    vec2 across = along * (from_centre.x * (size + length(motion))) + vec2(-along.y, along.x) * (from_centre.y * size);
    offset += frame.right.xyz * across.x + frame.up.xyz * across.y;

    offset = draw_nearer(offset, depth, size);
    bool alive = age >= 0.0 && age < velocity_life.w && strength > 0.004;
    gl_Position = alive ? project_offset(offset) : vec4(2.0, 2.0, 2.0, 1.0);
#if SOFT
    soften(gl_Position, kind == SMOKE || kind == FLAME ? size : 0.0);
#endif

    bool glows = kind == FLAME || kind == SPARK || kind == EMBER;
    vec4 colour = glows ? vec4(finish_additive(tint, depth), 0.0) : vec4(min(finish(tint, depth), 1.0), 1.0);
    colour_and_shape = top_halves(colour * strength) << 16 | top_halves(shape);
}
